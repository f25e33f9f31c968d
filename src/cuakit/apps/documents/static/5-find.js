// Find and replace. The current match is the selection, so it can be formatted or commented on.
const finder = (() => {
  const bar = () => page.root.querySelector("#find");

  function occurrences(text, matchCase = true) {
    const fold = (char) => (matchCase ? char : char?.toLowerCase())?.replace("\u00a0", " ");
    const wanted = [...text].map(fold);
    const found = [];
    editor.lines.forEach(({ chars }, line) => {
      for (let at = 0; wanted.length && at + wanted.length <= chars.length; at++) {
        if (!wanted.every((char, n) => char === fold(chars[at + n].text))) continue;
        found.push({ from: { line, at }, to: { line, at: at + wanted.length } });
        at += wanted.length - 1;
      }
    });
    return found;
  }

  const matches = () => (bar() ? occurrences(bar().elements.find.value, bar().elements.case.checked) : []);
  const order = (a, b) => a.line - b.line || a.at - b.at;
  const isSelected = ({ from, to }) => !order(from, editor.from) && !order(to, editor.to);

  // 1 is the next match, -1 the one before, and 0 the first from the caret on.
  function seek(direction) {
    const all = matches();
    const match = direction < 0 ? all.findLast(({ from }) => order(from, editor.from) < 0) ?? all.at(-1)
      : all.find(({ from }) => order(from, direction ? editor.to : editor.from) >= 0) ?? all[0];
    editor.select(match?.from ?? editor.from, match?.to ?? editor.from, { focus: false });
  }

  function replace(chosen) {
    const { find, replacement } = bar().elements;
    if (!editor.hasRoomFor(chosen.length * (replacement.value.length - find.value.length))) return;
    editor.edit(() => {
      for (const { from, to } of chosen.toReversed()) {
        const { chars } = editor.lines[from.line];
        const added = typing.charsOf(replacement.value, chars[from.at].marks);
        chars.splice(from.at, to.at - from.at, ...added);
        editor.from = editor.to = { line: from.line, at: from.at + added.length };
      }
    }, { focus: false });
  }

  function replaceOne() {
    if (!matches().some(isSelected)) seek(0);
    replace(matches().filter(isSelected));
    seek(1);
  }

  function status() {
    const all = matches();
    return bar().elements.find.value ? `${all.findIndex(isSelected) + 1} of ${all.length}` : "";
  }

  addEventListener("input", ({ target }) => target.matches("#find [name=find], #find [name=case]") && seek(0));
  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("#find input")) return;
    event.preventDefault();
    if (event.target.name === "replacement") replaceOne();
    else seek(event.shiftKey ? -1 : 1);
  });

  return { matches, seek, status, replaceOne, replaceAll: () => replace(matches()) };
})();
