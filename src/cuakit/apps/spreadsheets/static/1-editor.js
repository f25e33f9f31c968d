// Typing into the grid. Keys become commands about "the active cell", which the server carries out in order.
// The script never needs to know where the cursor is, so nothing depends on how quickly answers come.
window.sheet = (() => {
  const editor = Object.assign(document.createElement("textarea"), {
    className: "editor",
    ariaLabel: "Cell editor",
    spellcheck: false,
  });
  document.body.append(editor);
  const bar = () => document.getElementById("formula-bar");
  const MOVES = /^(Arrow(Up|Down|Left|Right)|Page(Up|Down)|Home|End|Enter|Tab)$/;
  const SHORTCUTS = {
    a: "select_all",
    b: "bold",
    d: "fill_down",
    f: "open_find",
    h: "open_find",
    i: "italic",
    k: "link",
    u: "underline",
    y: "redo",
    z: "undo",
    "\\": "clear_formatting",
  };
  // The edit in progress: its field and text, whether arrows move the caret, and whether the cell's own text
  // is still to come from the server.
  let edit = null;
  let unanswered = 0;

  function command(name, value = "", form = {}, event = {}) {
    const offer = page.root.querySelector(`[data-command="${name}"]`);
    if (!offer) return;
    const fields = Object.fromEntries(Object.entries(form).map(([key, part]) => [key, part ? [String(part)] : []]));
    const modifiers = [event.shiftKey && "shift", (event.ctrlKey || event.metaKey) && "ctrl"].filter(Boolean);
    send(offer, { value, form: fields, modifiers, closeMenu: true });
  }

  function send(element, body) {
    fire(element, "call", body);
    unanswered++;
    window.cuakitIdle().then(() => {
      unanswered--;
      if (!unanswered) show();
    });
  }

  function place() {
    const cell = document.getElementById("active") ?? bar();
    const box = cell.getBoundingClientRect();
    const [top, left, minWidth, minHeight] = [box.top, box.left, box.width, box.height].map((size) => `${size}px`);
    Object.assign(editor.style, { top, left, minWidth, minHeight, fontSize: `${13 * cell.currentCSSZoom}px` });
  }

  function show() {
    editor.hidden = !bar();
    if (!bar()) edit = null;
    if (edit?.appends && !unanswered) Object.assign(edit, { appends: false, text: bar().defaultValue + edit.text });
    const inCell = edit?.field === editor;
    editor.classList.toggle("editing", inCell);
    if (inCell) place();
    else editor.removeAttribute("style");
    const texts = [inCell ? edit.text : "", edit ? edit.text : bar()?.defaultValue];
    [editor, bar()].forEach((field, index) => {
      if (field && field.value !== texts[index]) field.value = texts[index];
    });
  }

  function begin(field) {
    if (edit) Object.assign(edit, { field, caretKeys: true });
    else edit = { field, text: "", caretKeys: true, appends: true };
    show();
    field.focus();
  }

  function finish(key = "", event = {}) {
    if (!edit) return;
    const { text, appends, home } = edit;
    edit = null;
    command("enter_text", text, { key, appends, ...home }, { shiftKey: event.shiftKey && !key.startsWith("Arrow") });
    show();
  }

  function insert(text) {
    edit.field.setRangeText(text, edit.field.selectionStart, edit.field.selectionEnd, "end");
    edit.text = edit.field.value;
    show();
  }

  const openTab = () => page.root.querySelector("[role=tab][aria-selected=true]");

  // The formula goes on in the formula bar while other sheets are shown, and returns to its own cell at the end.
  function leaveSheet() {
    edit.home ??= { home_sheet: openTab()?.dataset.sheet, home_cell: bar().dataset.cell };
    begin(bar());
    bar().setSelectionRange(edit.text.length, edit.text.length);
  }

  function insertReference(area) {
    const isElsewhere = edit.home && edit.home.home_sheet !== openTab().dataset.sheet;
    insert(isElsewhere ? `'${openTab().textContent.replaceAll("'", "''")}'!${area}` : area);
  }

  function whileEditing(event) {
    const { key } = event;
    if (key === "Escape") edit = null;
    else if (key === "F2") edit.caretKeys = !edit.caretKeys;
    else if (key === "Enter" && (event.altKey || event.ctrlKey || event.metaKey)) insert("\n");
    else if (key === "Enter" || key === "Tab" || (key.startsWith("Arrow") && !edit.caretKeys)) finish(key, event);
    else return false;
    show();
    if (!edit) editor.focus();
    return true;
  }

  function whileSelecting(event) {
    const { key, shiftKey } = event;
    const shortcut = (event.ctrlKey || event.metaKey) && SHORTCUTS[key.toLowerCase()];
    if (shortcut) command(shortcut === "undo" && shiftKey ? "redo" : shortcut);
    else if (MOVES.test(key)) command("move", key, {}, event);
    else if (key === "Delete" || key === "Backspace") command("clear_cells");
    else if (key === "F2") begin(editor);
    else if (key === "Escape" && !page.root.querySelector("[data-menu]")) command("dismiss");
    else return false;
    return true;
  }

  // The name box and the font size are sent on Enter, and the grid has the keys again at once.
  function inField({ key, target }) {
    const isTitle = target.closest("[data-title]");
    if (!(target.matches("[data-field]") || isTitle) || (key !== "Enter" && key !== "Escape")) return false;
    if (!isTitle && key === "Enter") send(target, { value: target.value });
    if (!isTitle) target.value = target.defaultValue;
    editor.focus();
    return true;
  }

  document.addEventListener("keydown", (event) => {
    if (event.isComposing || !bar()) return;
    const { target, key } = event;
    const isFree = !target.closest("input, select, textarea, dialog, .find, [data-menu]");
    // After a click on a button, typing goes on in the grid even before the click is answered.
    if (isFree && key.length === 1 && key !== " ") editor.focus();
    const inGrid = document.activeElement === editor || target === bar();
    if (inGrid ? (edit ? whileEditing : whileSelecting)(event) : inField(event)) event.preventDefault();
  });

  document.addEventListener("input", ({ target, isComposing }) => {
    if (target !== editor && target !== bar()) return;
    const starts = !edit && target === editor && !isComposing;
    edit ??= { field: target, caretKeys: target !== editor || target.value.startsWith("=") };
    edit.text = target.value;
    show();
    // A field with no size leaves its caret before the first text that it is given.
    if (starts) editor.setSelectionRange(edit.text.length, edit.text.length);
  });

  document.addEventListener("focusin", ({ target }) => {
    if (target === bar()) begin(target);
    else if (target !== editor) finish();
    if (target.matches("[data-field]")) target.select();
  });

  document.addEventListener("change", ({ target }) => {
    const isLeft = target.dataset.field === "" && target.value !== target.defaultValue;
    if (isLeft) send(target, { value: target.value });
  });

  addEventListener("popstate", () => finish());

  const hasGridKeys = () => document.activeElement === editor && !edit;
  let copiesForMenu = false;
  for (const kind of ["copy", "cut"]) {
    document.addEventListener(kind, (event) => {
      if (!(hasGridKeys() || copiesForMenu)) return;
      event.preventDefault();
      const text = document.getElementById("window").dataset.copyText || " ";
      event.clipboardData.setData("text/plain", text);
      if (!copiesForMenu) command(kind, text);
    });
  }

  document.addEventListener("click", ({ target }) => {
    copiesForMenu = Boolean(target.closest("[data-copies]"));
    if (copiesForMenu) document.execCommand("copy");
    copiesForMenu = false;
  });

  // A paste event does not say which keys are down.
  let valuesOnly = false;
  for (const kind of ["keydown", "keyup"]) {
    document.addEventListener(kind, (event) => {
      valuesOnly = event.shiftKey && (event.ctrlKey || event.metaKey);
    });
  }

  document.addEventListener("paste", (event) => {
    if (!hasGridKeys()) return;
    event.preventDefault();
    command(valuesOnly ? "paste_values" : "paste", event.clipboardData.getData("text/plain"));
  });

  page.afterDraw(() => {
    show();
    for (const field of page.root.querySelectorAll("[data-field]:not(:focus)")) field.value = field.defaultValue;
    const keepsFocus = "textarea, select, input:not([type=checkbox]), .find *, [data-menu] *";
    if (!document.activeElement.matches(keepsFocus) && !page.root.querySelector(":modal, [data-menu]")) editor.focus();
  });

  // Whether a formula is being typed, and a reference would fit at the caret.
  const wantsReference = () =>
    Boolean(edit) && /^=(.*[(,+\-*/^&<>=:])?\s*$/s.test(edit.text.slice(0, edit.field.selectionStart));

  return { editor, command, begin, finish, insertReference, leaveSheet, wantsReference };
})();
