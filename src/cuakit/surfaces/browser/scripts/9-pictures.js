// A screenshot that the driver has added to, as a JPEG. Both are in base64.
kit.toJpeg = async (png, quality) => {
  const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]));
  const canvas = Object.assign(document.createElement("canvas"), { width: picture.width, height: picture.height });
  canvas.getContext("2d").drawImage(picture, 0, 0);
  picture.close();
  return canvas.toDataURL("image/jpeg", quality / 100).split(",")[1];
};

// A hash of all in one of our pages that decides its picture, beyond the inputs that it was given.
kit.digest = () => {
  const fields = [...document.querySelectorAll("input, textarea, select")].map((field) => `${field.value} ${field.checked}`);
  const places = [...document.querySelectorAll("*")].map((element) =>
    (element === document.activeElement ? "focus" : "") + (element.scrollTop || element.scrollLeft ? `${element.scrollTop} ${element.scrollLeft}` : ""));
  const text = [document.getElementById("root").outerHTML, ...fields, places].join("\n");
  let [low, high] = [0x811c9dc5, text.length];
  for (let index = 0; index < text.length; index++) {
    low = Math.imul(low ^ text.charCodeAt(index), 0x01000193);
    high = (Math.imul(high, 31) + (low >>> 7)) | 0;
  }
  return [low, high];
};
