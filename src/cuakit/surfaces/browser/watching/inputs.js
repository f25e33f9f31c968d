// Reports each input to the page as a canonical action, and each move of the focus, which ends a run of typing.
// It runs in a world of its own, and only listens.
(() => {
  if (window !== top || globalThis.isWatching) return;
  globalThis.isWatching = true;

  const DRAG_FROM = 8; // CSS pixels
  const BUTTONS = ["left", "middle", "right"];
  const HELD = { ctrlKey: "Control", altKey: "Alt", metaKey: "Meta", shiftKey: "Shift" };
  const typedValues = new WeakMap();
  let pressed = null;
  let character = ""; // of a key that is down and has put no text into a field
  let real = null; // the outermost real event, during which any made-up one is the page's own

  const report = (action) => globalThis.reportInput(JSON.stringify(action));
  const scaled = (value) => Math.round(value * devicePixelRatio);
  const pointOf = (event) => ({ x: scaled(event.clientX), y: scaled(event.clientY) });
  const heldIn = (event) => Object.keys(HELD).filter((name) => event[name]).map((name) => HELD[name]);
  const dragTo = ({ x, y }) => report({ action: "drag", ...pressed, to_x: x, to_y: y });

  const isHandling = () => Boolean(real?.eventPhase);

  function listen(type, onReal, onMadeUp) {
    const handle = (event) => {
      if (event.isTrusted) {
        if (!isHandling()) real = event;
        onReal?.(event);
      } else if (!isHandling()) onMadeUp?.(event.target);
    };
    addEventListener(type, handle, { capture: true, passive: true });
  }

  // These are no inputs of their own, but a page may answer them with a click or a change.
  for (const type of ["mousedown", "mouseup", "dblclick", "auxclick", "contextmenu", "keypress"]) listen(type);
  for (const type of ["paste", "cut", "drop", "submit", "reset", "focus", "blur", "focusout"]) listen(type);

  listen("pointerdown", (event) => {
    pressed = pointOf(event);
  });
  listen("dragend", (event) => dragTo(pointOf(event)));
  listen("pointerup", (event) => {
    const at = pointOf(event);
    if (pressed && Math.hypot(at.x - pressed.x, at.y - pressed.y) > scaled(DRAG_FROM)) dragTo(at);
    else report({ action: "click", ...at, button: BUTTONS[event.button] ?? "left", modifiers: heldIn(event) });
  });
  listen(
    "click",
    (event) => event.detail > 1 && report({ action: "click", ...pointOf(event), count: event.detail }),
    (element) => {
      if (element.closest?.("select")) return; // part of how Selenium chooses an option, which is a `select`
      const box = element.getBoundingClientRect?.();
      if (box) report({ action: "click", x: scaled(box.x + box.width / 2), y: scaled(box.y + box.height / 2) });
    },
  );
  listen("wheel", (event) => report({ action: "scroll", ...pointOf(event), dx: event.deltaX, dy: event.deltaY }));

  // A key's name need not be the text that it types: browser-use sends "a" with Shift, and then the text "A".
  function reportCharacter() {
    if (character) report({ action: "type", text: character });
    character = "";
  }
  listen("keydown", (event) => {
    reportCharacter();
    const held = heldIn(event);
    if ([...event.key].length === 1 && held.every((key) => key === "Shift")) character = event.key;
    else if (event.key && !Object.values(HELD).includes(event.key)) report({ action: "key", keys: [...held, event.key] });
  });
  for (const type of ["keyup", "pagehide"]) listen(type, reportCharacter);
  listen("beforeinput", ({ inputType, data, target }) => {
    if (inputType !== "insertText" || !data) return;
    const replacesAll = Boolean(target.value) && target.selectionEnd - target.selectionStart === target.value.length;
    report({ action: "type", text: data, clear: replacesAll && !character });
    character = "";
  });
  listen("focusin", () => globalThis.reportInput("focus"));

  function reportValue(field) {
    if (!("value" in field) || typedValues.get(field) === field.value) return;
    typedValues.set(field, field.value);
    if (field.localName === "select") report({ action: "select", option: field.selectedOptions[0]?.text ?? "" });
    else if (field.value === "") report({ action: "type", text: "", clear: true }); // the typing that follows joins it
    else report({ action: "set_value", text: String(field.value) });
  }
  for (const type of ["input", "change"]) listen(type, ({ target }) => typedValues.set(target, target.value), reportValue);
})();
