// Connects the keyboard, the toolbar and the menus to the editor, and shows its state in them.
(() => {
  const all = (selector) => page.root.querySelectorAll(selector);
  const inText = (event) => editor.element?.contains(event.target);
  const MAX_PAINTED = 1000;
  const SIZES = { h1: 24, h2: 18, h3: 14, h4: 12, pre: 10 };
  const EDITS = {
    mark: typing.toggle, clear: typing.clearFormatting, write: typing.write, image: typing.image, link: typing.link,
    block: blocks.setTag, list: blocks.toggleList, quote: blocks.toggleQuote, rule: blocks.insertRule, table: blocks.editTable,
    color: (color) => typing.setMarks({ color }),
    highlight: (color) => typing.setMarks({ mark: color === "plain" || color }),
    font: (font) => typing.setMarks({ "font-family": font }),
    size: (size) => typing.setMarks({ "font-size": `${size}pt` }),
    unlink: () => typing.link({ href: "" }),
    align: (side) => blocks.setStyle("text-align", side === "left" ? "" : side),
    spacing: (height) => blocks.setStyle("line-height", height),
    indent: (steps) => blocks.indent(Number(steps)),
    grid: (size) => blocks.insertTable(size.split("x").map(Number)),
    task: () => blocks.toggleTask(),
    cut() { typing.copy(); typing.erase(); },
    paste: () => typing.paste(),
  };
  const MOVES = {
    undo: editor.undo, redo: editor.redo, copy: typing.copy, replace: finder.replaceOne, replaceAll: finder.replaceAll,
    seek: (direction) => finder.seek(Number(direction)),
    selectAll: () => editor.select({ line: 0, at: 0 }, editor.endOf(editor.lines.length - 1)),
    deselect: () => editor.select(editor.to, editor.to, { focus: false }),
    heading(n) {
      const line = editor.lines.indexOf(editor.lines.filter(({ tag }) => /^h\d$/.test(tag))[n]);
      if (line < 0) return;
      editor.select(editor.endOf(line), editor.endOf(line));
      editor.lines[line].start[0].scrollIntoView({ block: "start" });
    },
    quoted(quote) {
      const [match] = quotes.locate([JSON.parse(quote)]);
      if (match) editor.lines[match.from.line].start[0].scrollIntoView({ block: "center" });
    },
  };
  const run = (command, argument) => (command in MOVES ? MOVES[command](argument) : editor.edit(() => EDITS[command](argument)));

  addEventListener("beforeinput", (event) => {
    if (!inText(event) || !event.cancelable) return;
    event.preventDefault();
    const { inputType: type, data } = event;
    const [reach] = event.getTargetRanges().map(editor.spanOf);
    if (type === "insertText") editor.edit(() => typing.write(data ?? ""), { kind: "typing" });
    else if (type === "insertParagraph") editor.edit(typing.enter);
    else if (type === "insertLineBreak") editor.edit(typing.lineBreak);
    else if (/^delete.*ward$/.test(type)) editor.edit(() => typing.remove(type.endsWith("Backward") ? -1 : 1, reach), { kind: "deleting" });
  });
  addEventListener("compositionstart", (event) => { editor.composing = inText(event); });
  addEventListener("compositionend", (event) => {
    editor.composing = false;
    if (inText(event)) editor.adopt();
  });
  addEventListener("input", (event) => inText(event) && !event.isComposing && editor.adopt());

  for (const name of ["copy", "cut"]) {
    addEventListener(name, (event) => {
      if (!inText(event) || getSelection().isCollapsed) return;
      event.preventDefault();
      typing.copy();
      event.clipboardData.setData("text/plain", typing.copiedText());
      if (name === "cut") editor.edit(typing.erase);
    });
  }
  addEventListener("paste", (event) => {
    if (!inText(event)) return;
    event.preventDefault();
    editor.edit(() => typing.paste(event.clipboardData.getData("text/plain") || undefined));
  });

  const SHORTCUTS = {
    B: ["mark", "strong"], I: ["mark", "em"], U: ["mark", "u"], "Shift+X": ["mark", "s"], Period: ["mark", "sup"], Comma: ["mark", "sub"],
    Z: ["undo"], Y: ["redo"], "Shift+Z": ["redo"], Backslash: ["clear"], Enter: ["task"],
    "Shift+L": ["align", "left"], "Shift+E": ["align", "center"], "Shift+R": ["align", "right"], "Shift+J": ["align", "justify"],
    "Shift+7": ["list", "ol"], "Shift+8": ["list", "ul"], "Shift+9": ["list", "tasks"],
    BracketLeft: ["indent", -1], BracketRight: ["indent", 1],
    ...Object.fromEntries([0, 1, 2, 3, 4, 5, 6].map((level) => [`Alt+${level}`, ["block", level ? `h${level}` : "p"]])),
  };
  addEventListener("keydown", (event) => {
    if (!editor.element || page.root.querySelector("dialog")) return;
    const keys = `${event.altKey ? "Alt+" : ""}${event.shiftKey ? "Shift+" : ""}${event.code.replace(/^(Key|Digit)/, "")}`;
    const held = event.ctrlKey || event.metaKey;
    const control = held && page.root.querySelector(`[data-keys~="${keys}"]:enabled`);
    if (control) control.click();
    else if (held && inText(event) && keys in SHORTCUTS) run(...SHORTCUTS[keys]);
    else if (event.key === "Tab" && inText(event) && editor.element.isContentEditable) editor.edit(() => blocks.tab(event.shiftKey ? -1 : 1));
    else return;
    event.preventDefault();
  });

  // Pressing a tool must leave the selection where it is.
  addEventListener("mousedown", (event) => {
    editor.sync();
    if (event.target.closest(".chrome button, #text [role=checkbox]")) event.preventDefault();
  });
  addEventListener("click", ({ target }) => {
    const control = target.closest("button[data-command]");
    if (control) run(control.dataset.command, control.dataset.argument);
    if (control?.closest("[data-menu]")) page.send({ closeMenu: true });
    if (target.matches("#text [role=checkbox]")) {
      const { line } = editor.positionOf(target.nextSibling, 0);
      editor.select(editor.endOf(line), editor.endOf(line));
      run("task");
    }
    if (target.closest("[data-keys~=F]")) page.root.querySelector("#find input")?.select();
  });
  addEventListener("change", ({ target }) => target.matches("select[data-command]") && run(target.dataset.command, target.value));
  // A list that closes hands the focus to its select, where typing would choose another option.
  let listOpen = false;
  addEventListener("pointerdown", ({ target }) => { listOpen &&= Boolean(target.closest("option")); });
  addEventListener("focusin", ({ target }) => {
    if (target.matches(".tools option")) listOpen = true;
    if (!listOpen || !target.matches(".tools select")) return;
    listOpen = false;
    editor.select(editor.from, editor.to);
  });
  addEventListener("submit", ({ target }) => target.matches(".composer") && target.elements.content.value.trim() && run("deselect"));

  function showTools() {
    const [marks, lines] = [typing.selectedMarks(), editor.selectedLines()];
    const common = (values) => (new Set(values).size === 1 ? values[0] : "");
    const now = {
      block: common(lines.map(({ tag }) => tag)),
      list: common(lines.map(blocks.listKind)),
      align: common(lines.map(({ style }) => style["text-align"] || "left")),
      font: common(marks.map((each) => each["font-family"] || "Arial")),
      size: common(marks.map((each) => String(parseInt(each["font-size"]) || SIZES[lines[0].tag] || 11))),
    };
    for (const select of all("select[data-command]:not(:open)")) select.value = now[select.dataset.command];
    for (const button of all("[data-command][aria-pressed]")) {
      const { command, argument } = button.dataset;
      button.ariaPressed = String(command === "mark" ? marks.every((each) => each[argument]) : now[command] === argument);
    }
    for (const item of all("[data-command=table]")) item.disabled = !editor.element.isContentEditable || !blocks.cellOf(lines[0]);
  }

  function showSelection() {
    const paint = (name, spans) => CSS.highlights.set(name, new Highlight(...spans.map(editor.rangeOf)));
    paint("commented", quotes.locate(JSON.parse(editor.element.dataset.quotes)));
    paint("found", finder.matches().slice(0, MAX_PAINTED));
    paint("kept", [editor]);
    for (const count of all("#find output")) count.textContent = finder.status();
    const text = editor.selectedText().trim();
    for (const quote of all(".composer .quote")) {
      quote.hidden = !text;
      quote.querySelector("q").textContent = quote.querySelector("input").value = text;
      quote.querySelector("[name=quoteNumber]").value = quotes.numberOfSelected(text);
    }
  }
  editor.watch(showTools);
  editor.watch(showSelection);

  let [obeyed, finding] = [null, false];
  page.afterDraw(() => {
    const order = page.root.querySelector("#saver")?.dataset.order;
    const fresh = order && order !== obeyed;
    obeyed = order;
    if (fresh) run(JSON.parse(order).command, JSON.parse(order).argument);
    const wasFinding = finding;
    finding = Boolean(page.root.querySelector("#find"));
    if (wasFinding && !finding && editor.element) editor.select(editor.from, editor.to);
  });
})();
