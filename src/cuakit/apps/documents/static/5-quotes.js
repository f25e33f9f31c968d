// Where a comment's words are. It holds the words, and how many times they occur before the place that it is on.
const quotes = (() => {
  const plain = (text) => text.replaceAll("\u00a0", " ");

  // The document as one string, and the position of each of its code units. A quote may span lines.
  function flatten() {
    const places = [];
    const text = editor.lines.map(({ chars }, line) => {
      chars.forEach((char, at) => places.push(...Array(char.text?.length ?? 0).fill({ line, at })));
      places.push({ line, at: chars.length - 1 });
      return markup.textOf(chars);
    }).join("\n");
    return { text: plain(text), places };
  }

  function spansOf(words, { text, places }) {
    const [wanted, spans] = [plain(words), []];
    for (let index = wanted ? text.indexOf(wanted) : -1; index >= 0; index = text.indexOf(wanted, index + 1)) {
      const last = places[index + wanted.length - 1];
      spans.push({ from: places[index], to: { line: last.line, at: last.at + 1 } });
    }
    return spans;
  }

  function locate(stored) {
    const flat = stored.length && flatten();
    return stored.flatMap(([words, number]) => {
      const spans = spansOf(words, flat);
      return spans[number] ?? spans.at(-1) ?? [];
    });
  }

  const isBeforeSelection = ({ from }) => (from.line - editor.from.line || from.at - editor.from.at) < 0;
  return { locate, numberOfSelected: (words) => (words ? spansOf(words, flatten()).filter(isBeforeSelection).length : 0) };
})();
