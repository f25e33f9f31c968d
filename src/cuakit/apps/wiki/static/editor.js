// The block editor's keys. The server splits, joins and converts blocks. Whatever is typed before it has answered
// is held, and then entered in order, so that the outcome does not depend on timing.
(() => {
  const FIELDS = "textarea[data-editor]";
  const held = [];
  // Each field's text before the caret, as it was before the latest edit.
  const previous = new WeakMap();
  let waiting = false;
  let caretSerial = null;

  const around = (field) => ({
    before: [field.value.slice(0, field.selectionStart)],
    after: [field.value.slice(field.selectionEnd)],
  });
  const isCode = (field) => field.dataset.editor === "code";

  // Holds further input until every event that was sent so far is answered.
  function wait() {
    waiting = true;
    page.send(() => {
      waiting = false;
      while (held.length && !waiting) {
        const step = held.shift();
        if (document.activeElement.matches(FIELDS)) step(document.activeElement);
      }
      return null;
    });
  }

  function inTurn(...steps) {
    held.push(...steps);
    if (!waiting) wait();
  }

  function sendKey(field, key) {
    fire(field, "call", { value: key, form: around(field), closeMenu: false });
    // The server's text may be what it was before the shortcut was typed, which alone would not reset the field.
    if (key === "Text" && field.dataset.editor === "gap") field.value = "";
    else if (key === "Text") field.defaultValue = field.value;
    wait();
  }

  function edited(field) {
    const shortcut = field.dataset.shortcuts && new RegExp(field.dataset.shortcuts);
    const typedShortcut = shortcut?.test?.(around(field).before[0]) && !shortcut.test(previous.get(field) ?? "");
    layers.anchorAt(field.getBoundingClientRect());
    if (field.dataset.editor === "gap" ? field.value : typedShortcut) sendKey(field, "Text");
    else if (field.dataset.input) fire(field, "input", { form: around(field) });
  }

  function insert(field, text) {
    previous.set(field, around(field).before[0]);
    field.setRangeText(text, field.selectionStart, field.selectionEnd, "end");
    edited(field);
    if (!waiting) wait();
  }

  function focusAt(field, offset) {
    field.focus();
    field.setSelectionRange(offset, offset);
  }

  function moveToNeighbor(field, forward) {
    const fields = [...page.root.querySelectorAll(FIELDS)];
    const next = fields[fields.indexOf(field) + (forward ? 1 : -1)];
    if (next) focusAt(next, forward ? 0 : next.value.length);
  }

  function moveCaret(field, forward, unit) {
    const [start, end] = [field.selectionStart, field.selectionEnd];
    const direction = forward ? "forward" : "backward";
    if (unit === "line") getSelection().modify("move", direction, "lineboundary");
    const atEdge = forward ? field.selectionStart === field.value.length : field.selectionEnd === 0;
    field.setSelectionRange(start, end);
    if (atEdge) moveToNeighbor(field, forward);
    else getSelection().modify("move", direction, unit);
  }

  function erase(field, key) {
    const atEdge = key === "Backspace" ? field.selectionEnd === 0 : field.selectionStart === field.value.length;
    if (!atEdge) document.execCommand(key === "Backspace" ? "delete" : "forwardDelete");
    else if (key === "Backspace" && field.matches(".gap:not(.after-divider)")) moveToNeighbor(field, false);
    else sendKey(field, key);
  }

  function moveVertically(field, key) {
    if (page.root.querySelector('[data-menu="command"]')) sendKey(field, key);
    else moveCaret(field, key === "ArrowDown", "line");
  }

  function enter(field, _key, { shiftKey, ctrlKey, metaKey } = {}) {
    const breaksLine = isCode(field) ? !(ctrlKey || metaKey) : shiftKey && field.dataset.editor === "block";
    if (breaksLine) insert(field, "\n");
    else sendKey(field, "Enter");
  }

  const KEYS = {
    Enter: enter,
    Backspace: erase,
    Delete: erase,
    ArrowUp: moveVertically,
    ArrowDown: moveVertically,
    ArrowLeft: (field) => moveCaret(field, false, "character"),
    ArrowRight: (field) => moveCaret(field, true, "character"),
    Home: () => getSelection().modify("move", "backward", "lineboundary"),
    End: () => getSelection().modify("move", "forward", "lineboundary"),
    // Blocks do not nest, but an indented line must not send the text after it to some button. Shift+Tab leaves.
    Tab: (field) => isCode(field) && insert(field, "\t"),
    Escape: () => page.send({ closeMenu: true }),
  };

  addEventListener("keydown", (event) => {
    const { key, target } = event;
    const command = event.ctrlKey || event.metaKey;
    if (command && (key === "k" || key === "p")) {
      event.preventDefault();
      page.root.querySelector("[data-opens-search]")?.click();
    }
    if (!target.matches(FIELDS) || event.isComposing) return;
    const modified = (command || event.altKey || event.shiftKey) && key !== "Enter";
    if (!Object.hasOwn(KEYS, key) || modified) return;
    event.preventDefault();
    inTurn((field) => KEYS[key](field, key, event));
  }, true);

  addEventListener("beforeinput", (event) => {
    const { target, data } = event;
    if (!target.matches(FIELDS)) return;
    if (!waiting && !data?.includes("\n")) return previous.set(target, around(target).before[0]);
    if (!data || !event.cancelable) return;
    event.preventDefault();
    const runs = data.split(/\r?(\n)/).filter(Boolean);
    inTurn(...runs.map((run) => (field) => (run === "\n" ? enter(field) : insert(field, run))));
  }, true);

  addEventListener("input", (event) => {
    if (!event.target.matches(FIELDS)) return;
    event.stopPropagation();
    if (!event.isComposing) edited(event.target);
  }, true);

  addEventListener("compositionend", ({ target }) => target.matches(FIELDS) && edited(target));

  page.afterDraw(() => {
    const field = page.root.querySelector("[data-caret]");
    if (!field || field.dataset.serial === caretSerial) return;
    caretSerial = field.dataset.serial;
    focusAt(field, [...field.value].slice(0, Number(field.dataset.caret)).join("").length);
    const menu = page.root.querySelector('[data-menu="command"]');
    if (menu) layers.place(menu, field.getBoundingClientRect(), "start");
  });
})();
