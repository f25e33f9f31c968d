// A document as a flat list of lines, read from the page and written as HTML.
// A line is { tag, style, path, chars }. `path` holds the boxes around it (lists, items, quotes, cells), and
// neighbours that hold the same box object are in the same element. A char is { text or image, marks }.
const markup = (() => {
  const LINES = /^(p|h[1-6]|pre)$/;
  const BOXES = /^(ul|ol|li|blockquote|table|thead|tbody|tfoot|tr|td|th)$/;
  const WRAPPERS = /^(div|article|aside|header|footer|center|figure|figcaption|details|summary|dl|dt|dd|caption)$/;
  const PLAIN_MARKS = ["strong", "code", "em", "s", "u", "sub", "sup"];
  const SPELLINGS = { b: "strong", i: "em", strike: "s", del: "s", ins: "u" };
  const TEXT_STYLES = ["color", "font-family", "font-size"];

  const escape = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll("\u00a0", "&nbsp;");
  const attributesOf = (element) => Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value]));
  const pointAfter = (node) => [node.parentNode, [...node.parentNode.childNodes].indexOf(node) + 1];
  const css = (style) => Object.entries(style).filter(([, value]) => value).map((pair) => pair.join(": ")).join("; ");
  const startTag = (tag, attributes = {}) => `<${tag}${Object.entries(attributes).filter(([, value]) => value)
    .map(([name, value]) => ` ${name}="${escape(value).replaceAll('"', "&quot;")}"`).join("")}>`;

  // From the attribute's text, because the parsed style respells colours.
  function styleOf(element) {
    const pairs = (element.getAttribute("style") ?? "").matchAll(/([\w-]+)\s*:\s*([^;]+)/g);
    const style = Object.fromEntries([...pairs].map(([, name, value]) => [name, value.trim()]));
    return element.hasAttribute("align") ? { "text-align": element.getAttribute("align"), ...style } : style;
  }

  function marksOf(element) {
    const tag = SPELLINGS[element.localName] ?? element.localName;
    const style = { color: element.getAttribute("color"), "font-family": element.getAttribute("face"), ...styleOf(element) };
    const marks = {
      ...Object.fromEntries(TEXT_STYLES.map((name) => [name, style[name] !== "inherit" && style[name]])),
      a: tag === "a" && element.getAttribute("href"),
      mark: style["background-color"] ?? element.dataset.color ?? tag === "mark",
      strong: /bold|[6-9]00/.test(style["font-weight"]),
      em: style["font-style"] === "italic",
      u: /underline/.test(style["text-decoration"]),
      s: /line-through/.test(style["text-decoration"]),
      ...(PLAIN_MARKS.includes(tag) && { [tag]: true }),
    };
    return Object.fromEntries(Object.entries(marks).filter(([, value]) => value));
  }

  function read(root) {
    const lines = [];
    let open = null;

    function begin(tag, style, path, start) {
      close();
      lines.push((open = { tag, style, path, chars: [], start }));
    }

    // A last break only holds the line open, and a last newline is the source's own layout.
    function close() {
      if (open?.chars.at(-1)?.filler) open.chars.pop();
      open = null;
    }

    function add(char, node, { path, style }) {
      if (!open) begin("p", { ...style }, path, [node.parentNode, pointAfter(node)[1] - 1]);
      open.chars.push(char);
    }

    function addText(node, around) {
      if (!open && !node.data.trim()) return;
      const exact = open?.tag === "pre";
      for (const { 0: token, index } of node.data.matchAll(exact ? /[^]/gu : /[ \t]*\r?\n\s*|[^]/gu)) {
        const filler = !exact && token.includes("\n");
        if (filler && !open?.chars.at(-1)?.text?.trim()) continue;
        add({ text: filler ? " " : token, filler, marks: around.marks, end: [node, index + token.length] }, node, around);
      }
    }

    function walk(node, around) {
      if (node.nodeType === Node.TEXT_NODE) return addText(node, around);
      if (node.nodeType !== Node.ELEMENT_NODE || node.matches("[role=checkbox]")) return;
      const tag = node.localName;
      const inside = (changes) => node.childNodes.forEach((child) => walk(child, { ...around, ...changes }));
      if (tag === "br") return add({ text: "\n", filler: true, marks: around.marks, end: pointAfter(node) }, node, around);
      if (tag === "img") return add({ image: attributesOf(node), marks: around.marks, end: pointAfter(node) }, node, around);
      if (LINES.test(tag) || tag === "hr") {
        begin(tag, { ...around.style, ...styleOf(node) }, around.path, [node, 0]);
        inside();
      } else if (BOXES.test(tag)) {
        close();
        const box = { tag, attributes: { ...attributesOf(node), style: css(styleOf(node)) } };
        const count = lines.length;
        inside({ path: [...around.path, box] });
        if (lines.length === count && /^(li|td|th|blockquote)$/.test(tag)) begin("p", {}, [...around.path, box], [node, 0]);
      } else if (WRAPPERS.test(tag)) {
        close();
        inside({ style: { ...around.style, ...styleOf(node) } });
      } else return inside({ marks: { ...around.marks, ...marksOf(node) } });
      close();
    }

    root.childNodes.forEach((child) => walk(child, { path: [], marks: {}, style: {} }));
    if (!lines.length) begin("p", {}, [], [root, 0]);
    close();
    return lines;
  }

  function markTags(marks) {
    const style = css(Object.fromEntries(TEXT_STYLES.map((name) => [name, marks[name]])));
    const tinted = typeof marks.mark === "string" && { "data-color": marks.mark, style: `background-color: ${marks.mark}; color: inherit` };
    return [
      marks.a && startTag("a", { href: marks.a }),
      style && startTag("span", { style }),
      ...PLAIN_MARKS.map((tag) => marks[tag] && `<${tag}>`),
      marks.mark && startTag("mark", tinted || {}),
    ].filter(Boolean);
  }

  // Writes each item inside its own stack of wrappers, sharing those that its neighbour has too.
  function nest(items, stackOf, start, end, body) {
    let [html, stack] = ["", []];
    for (const item of [...items, null]) {
      const next = item ? stackOf(item) : [];
      let shared = 0;
      while (shared < stack.length && stack[shared] === next[shared]) shared++;
      html += stack.slice(shared).reverse().map(end).join("") + next.slice(shared).map((wrapper) => start(wrapper, item)).join("");
      if (item) html += body(item);
      stack = next;
    }
    return html;
  }

  const textOf = (chars) => chars.map((char) => char.text ?? "").join("");

  function writeChar({ text, image }, live) {
    if (!image) return text === "\n" ? "<br>" : escape(text);
    const { src, "data-src": stored, ...rest } = image;
    return startTag("img", live ? image : { src: stored ?? src, ...rest });
  }

  function writeLine({ tag, style, chars }, live) {
    if (tag === "hr") return "<hr>";
    const holder = live && (!chars.length || chars.at(-1).text === "\n") ? "<br>" : "";
    const inner = tag === "pre" ? `<code>${escape(textOf(chars))}${holder}</code>`
      : nest(chars, (char) => markTags(char.marks), (open) => open, (open) => `</${/\w+/.exec(open)}>`, (char) => writeChar(char, live)) + holder;
    return `${startTag(tag, { style: css(style) })}${inner}</${tag}>`;
  }

  // `live` is for the page: with caret holders, checkboxes and drawn pictures, none of which is stored.
  function write(lines, live = false) {
    function startBox({ tag, attributes }, line) {
      const checked = attributes["data-checked"];
      const box = { role: "checkbox", contenteditable: "false", "aria-checked": checked, "aria-label": textOf(line.chars) || "Task" };
      return startTag(tag, attributes) + (live && checked ? `${startTag("span", box)}</span>` : "");
    }
    return nest(lines, (line) => line.path, startBox, (box) => `</${box.tag}>`, (line) => writeLine(line, live));
  }

  return { read, write, textOf };
})();
