// Edits to characters: typing, deleting, marks and the clipboard.
const typing = (() => {
  let copied = [];
  const caret = (line, at) => { editor.from = editor.to = { line, at }; };
  const charsOf = (text, marks) => [...text].map((char) => ({ text: char, marks }));

  // What typed text would look like. It continues the text before it, but does not lengthen a link.
  function marksHere() {
    if (editor.pending) return editor.pending;
    const { chars } = editor.lines[editor.from.line];
    const { at } = editor.from;
    const marks = ((editor.collapsed() && chars[at - 1]) || chars[at])?.marks ?? {};
    return { ...marks, a: at > 0 && chars[at]?.marks.a === marks.a && marks.a };
  }

  function selectedMarks() {
    const chars = editor.selectedRuns().flat();
    return chars.length ? chars.map(({ marks }) => marks) : [marksHere()];
  }

  function setMarks(changes) {
    if (editor.collapsed()) editor.pending = { ...marksHere(), ...changes };
    for (const char of editor.selectedRuns().flat()) char.marks = { ...char.marks, ...changes };
  }

  function clearFormatting() {
    if (editor.collapsed()) editor.pending = {};
    for (const char of editor.selectedRuns().flat()) char.marks = {};
    for (const line of editor.selectedLines()) line.style = {};
    blocks.setTag("p");
  }

  function erase() {
    const { lines, from, to } = editor;
    const [first, last, runs] = [lines[from.line], lines[to.line], editor.selectedRuns()];
    const everything = lines.length > 1 && runs.length === lines.length && !from.at && to.at === last.chars.length;
    if (everything) editor.lines = [blocks.blank()];
    else if (blocks.cellOf(first) === blocks.cellOf(last)) {
      first.chars = [...first.chars.slice(0, from.at), ...last.chars.slice(to.at)];
      if (first.tag === "hr" && first !== last) first.tag = last.tag === "hr" ? "p" : last.tag;
      lines.splice(from.line + 1, to.line - from.line);
    } else editor.selectedLines().forEach((line, n) => line.chars.splice(n ? 0 : from.at, runs[n].length));
    caret(from.line, from.at);
  }

  function put(chars) {
    erase();
    const { line, at } = editor.from;
    if (editor.lines[line].tag === "hr") editor.lines.splice(line, 0, blocks.blank());
    const old = editor.lines[line].chars;
    editor.lines[line].chars = [...old.slice(0, at), ...chars, ...old.slice(at)];
    caret(line, at + chars.length);
    editor.pending = null;
  }

  function split() {
    const { line: index, at } = editor.from;
    const line = editor.lines[index];
    const chars = line.chars.splice(at);
    const plain = !chars.length && line.tag !== "p";
    editor.lines.splice(index + 1, 0, { tag: plain ? "p" : line.tag, style: plain ? {} : { ...line.style }, path: blocks.nextPath(line), chars });
    if (!at && chars.length) line.tag = "p";
    caret(index + 1, 0);
  }

  function enter() {
    erase();
    const line = editor.lines[editor.from.line];
    if (line.tag === "pre") {
      const leaves = editor.from.at === line.chars.length && line.chars.at(-1)?.text === "\n";
      if (!leaves) return put(charsOf("\n", {}));
      line.chars.pop();
    } else if (!line.chars.length && blocks.lift(line)) return;
    split();
  }

  function write(text) {
    const marks = marksHere();
    text.split(/\r?\n/).forEach((part, n) => {
      if (n) split();
      put(charsOf(part, marks));
    });
  }

  // Backspace is -1 and Delete is 1. `reach` is the browser's idea of the character or word to remove.
  function remove(direction, reach) {
    if (!editor.collapsed()) return erase();
    const { lines, from } = editor;
    const [line, neighbour] = [lines[from.line], lines[from.line + direction]];
    if (from.at !== (direction < 0 ? 0 : line.chars.length)) Object.assign(editor, reach);
    else if (direction < 0 && blocks.lift(line)) return;
    else if (!neighbour || blocks.cellOf(neighbour) !== blocks.cellOf(line)) return;
    else {
      const upper = Math.min(from.line, from.line + direction);
      const [above, below] = lines.slice(upper);
      caret(upper, above.chars.length);
      if (below.tag !== "hr" && (above.tag === "hr" || (!above.chars.length && below.chars.length))) lines.splice(upper, 1);
      else above.chars.push(...lines.splice(upper + 1, 1)[0].chars);
    }
    erase();
  }

  const copiedText = () => copied.map(({ chars }) => markup.textOf(chars)).join("\n");

  function copy() {
    editor.sync();
    if (editor.collapsed()) return;
    const lines = editor.selectedLines();
    copied = editor.selectedRuns().map((chars, n) => ({ chars, tag: chars.length === lines[n].chars.length && lines[n].tag }));
  }

  // Text from elsewhere comes in plain. What was copied here keeps its formatting.
  function paste(text = copiedText()) {
    if (text !== copiedText()) return write(text);
    copied.forEach(({ chars, tag }, n) => {
      if (n) split();
      put(chars.map((char) => ({ ...char })));
      const line = editor.lines[editor.from.line];
      if (tag && tag !== "hr" && line.chars.length === chars.length) line.tag = tag;
    });
  }

  // With only a caret in a link, the whole link is meant.
  function widenToLink() {
    const { line, at } = editor.from;
    const { chars } = editor.lines[line];
    const href = editor.collapsed() && chars[at]?.marks.a;
    if (!href) return;
    editor.from = { line, at: chars.findLastIndex((char, n) => n < at && char.marks.a !== href) + 1 };
    editor.to = { line, at: [...chars, { marks: {} }].findIndex((char, n) => n > at && char.marks.a !== href) };
  }

  function link({ href, text }) {
    if (!text) widenToLink();
    const keepsText = !editor.collapsed() && (!text || text === editor.selectedText().trim());
    if (keepsText || !href) setMarks({ a: href });
    else put(charsOf(text || href, { ...marksHere(), a: href }));
  }

  return {
    write, enter, remove, erase, copy, copiedText, paste, link, setMarks, selectedMarks, clearFormatting, charsOf,
    lineBreak: () => put(charsOf("\n", marksHere())),
    image: (image) => put([{ image, marks: {} }]),
    toggle: (mark) => setMarks({ ...(/^su[bp]$/.test(mark) && { sub: false, sup: false }), [mark]: !selectedMarks().every((marks) => marks[mark]) }),
  };
})();
