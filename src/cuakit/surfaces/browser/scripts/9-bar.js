// Draws the bar of tabs and downloads on a canvas that is no part of the page, and gives its pixels in base64.
kit.drawBar = (width, height, scale, tabWidth, tabs, [download]) => {
  const pen = new OffscreenCanvas(width, height).getContext("2d");
  pen.scale(scale, scale);
  const [right, bottom] = [width / scale, height / scale];
  const fill = (color, x, y, w, h, radii = 0) => {
    pen.fillStyle = color;
    pen.beginPath();
    pen.roundRect(x, y, w, h, radii);
    pen.fill();
  };
  const write = (text, color, x, room, weight = 400) => {
    Object.assign(pen, { fillStyle: color, font: `${weight} 13px Inter, sans-serif`, textBaseline: "middle" });
    const letters = [...text].slice(0, 80);
    while (letters.length > 1 && pen.measureText(letters.join("")).width > room) letters.splice(-2, 2, "…");
    pen.fillText(letters.join(""), x, bottom / 2);
  };
  fill("#2b2f36", 0, 0, right + 1, bottom + 1);
  tabs.forEach(([title, active], index) => {
    const x = index * tabWidth;
    fill(active ? "#fff" : "#474d57", x + 2, 0, tabWidth - 4, bottom - 3, [0, 0, 8, 8]);
    write(`${index + 1}  ${title}`, active ? "#111" : "#f1f3f5", x + 12, tabWidth - 22, active ? 600 : 400);
  });
  const used = tabs.length * tabWidth + 12;
  if (download !== undefined) write(`Downloaded ${download}`, "#9be3a8", used, right - used - 8, 600);
  else if (right - used > 260) write("Click a tab, or press Ctrl+Tab", "#b6bcc6", used, right - used);
  const { data } = pen.getImageData(0, 0, width, height);
  let bytes = "";
  for (let at = 0; at < data.length; at += 8192) bytes += String.fromCharCode(...data.subarray(at, at + 8192));
  return btoa(bytes);
};
