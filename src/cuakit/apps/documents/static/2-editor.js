// The open document: its lines, the selection, and the history of edits.
// A position is { line, at }. The selection is kept here too, so that it outlives a visit to a menu or a dialog.
const editor = (() => {
  const HISTORY = 200;
  // The size that pasting and replacing may bring a document to, and a step that is too small to be either.
  const LIMITS = { chars: [30_000, 500], lines: [2000, 20], html: [300_000, 5000] };
  const START = { line: 0, at: 0 };
  const self = { element: null, lines: [], from: START, to: START, pending: null };
  const watchers = [];
  let [past, future, stored, lastKind] = [[], [], "", null];

  const same = (a, b) => a.line === b.line && a.at === b.at;
  const announce = () => watchers.forEach((watcher) => watcher());
  const hasCaret = () => self.element?.contains(getSelection().anchorNode) && self.element.contains(getSelection().focusNode);
  const pointOf = ({ line, at }) => self.lines[line].chars[at - 1]?.end ?? self.lines[line].start;

  function positionOf(node, offset) {
    const point = new Range();
    point.setStart(node, offset);
    const passed = (place) => point.comparePoint(...place) <= 0;
    const line = Math.max(0, self.lines.findLastIndex(({ start }) => passed(start)));
    return { line, at: self.lines[line].chars.filter(({ end }) => passed(end)).length };
  }

  function spanOf(range) {
    const [from, to] = [positionOf(range.startContainer, range.startOffset), positionOf(range.endContainer, range.endOffset)];
    // A triple click runs on to the start of the next line, which nobody means to select.
    const lineEnd = to.at === 0 && to.line > from.line && self.endOf(to.line - 1);
    return { from, to: lineEnd && !same(lineEnd, from) ? lineEnd : to };
  }

  function sync() {
    if (!hasCaret()) return;
    const { from, to } = spanOf(getSelection().getRangeAt(0));
    if (!same(from, self.from) || !same(to, self.to)) [self.from, self.to, self.pending, lastKind] = [from, to, null, null];
  }

  function show(html) {
    morph.apply(self.element, html, new Set());
    self.lines = markup.read(self.element);
  }

  function select(from, to, { focus = true } = {}) {
    const fit = ({ line, at }) => (self.lines[line] ? { line, at: Math.min(at, self.lines[line].chars.length) } : self.endOf(self.lines.length - 1));
    [self.from, self.to] = [fit(from), fit(to)];
    if (focus) self.element.focus({ preventScroll: true });
    if (focus || hasCaret()) getSelection().setBaseAndExtent(...pointOf(self.from), ...pointOf(self.to));
    self.lines[self.from.line].start[0].scrollIntoView({ block: "nearest" });
    announce();
  }

  function save() {
    const html = markup.write(self.lines);
    if (html !== stored) fire(page.root.querySelector("#saver"), "input", { value: (stored = html) });
  }

  const snapshot = () => ({ html: markup.write(self.lines, true), from: self.from, to: self.to });

  const sizeOf = (html) => ({ chars: self.lines.reduce((sum, { chars }) => sum + chars.length, 0), lines: self.lines.length, html: html.length });

  // Says so in the page if an edit from one size to the other is too large.
  function refuses(before, after) {
    const refused = Object.entries(LIMITS).some(([name, [most, step]]) => after[name] > most && after[name] - before[name] > step);
    if (refused) fire(page.root.querySelector("#saver"), "call");
    return refused;
  }

  // Runs `change` on the lines. A run of edits of one `kind` is undone together.
  function edit(change, { kind = null, focus = true } = {}) {
    if (!self.element?.isContentEditable) return;
    sync();
    const before = snapshot();
    const size = sizeOf(before.html);
    change();
    const { html } = snapshot();
    if (refuses(size, sizeOf(html))) {
      show(before.html);
      return select(before.from, before.to, { focus });
    }
    if (html !== before.html) {
      if (!kind || kind !== lastKind) past = [...past.slice(-HISTORY), before];
      [future, lastKind] = [[], kind];
    }
    show(html);
    select(self.from, self.to, { focus });
    save();
  }

  function travel(source, destination) {
    if (!source.length) return;
    destination.push(snapshot());
    const { html, from, to } = source.pop();
    lastKind = null;
    show(html);
    select(from, to);
    save();
  }

  // For text that the browser put in itself, as it does while an input method composes.
  function adopt() {
    past.push(snapshot());
    self.lines = markup.read(self.element);
    edit(() => {});
  }

  page.afterDraw(() => {
    const element = page.root.querySelector("#text");
    const fresh = element !== self.element;
    if (fresh) Object.assign(self, { element, from: START, to: START, pending: null });
    if (!element) return;
    if (fresh || !element.isContentEditable) self.lines = markup.read(element);
    if (fresh && element.isContentEditable) {
      show(markup.write(self.lines, true));
      [past, future, stored] = [[], [], markup.write(self.lines)];
      if (stored === "<p></p>" && !page.root.querySelector("dialog, [autofocus]")) select(START, START);
    }
    announce();
  });

  document.addEventListener("selectionchange", () => {
    if (!hasCaret() || self.composing) return;
    sync();
    announce();
  });

  return Object.assign(self, {
    edit, select, sync, adopt, spanOf, positionOf,
    hasRoomFor: (count) => !refuses(sizeOf(""), { chars: sizeOf("").chars + count }),
    undo: () => travel(past, future),
    redo: () => travel(future, past),
    watch: (watcher) => watchers.push(watcher),
    collapsed: () => same(self.from, self.to),
    endOf: (line) => ({ line, at: self.lines[line].chars.length }),
    selectedLines: () => self.lines.slice(self.from.line, self.to.line + 1),
    // The selected characters of each selected line.
    selectedRuns: () => self.selectedLines().map((line, n, all) =>
      line.chars.slice(n ? 0 : self.from.at, n === all.length - 1 ? self.to.at : undefined)),
    selectedText: () => self.selectedRuns().map(markup.textOf).join("\n"),
    rangeOf({ from, to }) {
      const range = new Range();
      range.setStart(...pointOf(from));
      range.setEnd(...pointOf(to));
      return range;
    },
  });
})();
