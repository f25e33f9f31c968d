// Reports each input to the page as a canonical action. It runs in a world of its own, and only listens.
(() => {
  if (window !== top || globalThis.isWatching) return;
  globalThis.isWatching = true;

  const DRAG_FROM = 8; // CSS pixels
  const BUTTONS = ["left", "middle", "right"];
  const HELD = { ctrlKey: "Control", altKey: "Alt", metaKey: "Meta", shiftKey: "Shift" };
  const typedValues = new WeakMap();
  let pressed = null;
  let isKeyTyping = false;
  let isHandling = false; // a real event, during which any made-up one is the page's own

  const report = (action) => globalThis.reportInput(JSON.stringify(action));
  const scaled = (value) => Math.round(value * devicePixelRatio);
  const pointOf = (event) => ({ x: scaled(event.clientX), y: scaled(event.clientY) });
  const heldIn = (event) => Object.keys(HELD).filter((name) => event[name]).map((name) => HELD[name]);
  const dragTo = ({ x, y }) => report({ action: "drag", ...pressed, to_x: x, to_y: y });

  function endHandling() {
    isHandling = false;
  }

  function listen(type, onReal, onMadeUp) {
    const handle = (event) => {
      if (event.isTrusted) {
        isHandling = true;
        scheduler.postTask(endHandling, { priority: "user-blocking" });
        onReal?.(event);
      } else if (!isHandling) onMadeUp?.(event.target);
    };
    addEventListener(type, handle, { capture: true, passive: true });
  }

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
      const box = element.getBoundingClientRect?.();
      if (box) report({ action: "click", x: scaled(box.x + box.width / 2), y: scaled(box.y + box.height / 2) });
    },
  );
  listen("wheel", (event) => report({ action: "scroll", ...pointOf(event), dx: event.deltaX, dy: event.deltaY }));

  listen("keydown", (event) => {
    const held = heldIn(event);
    isKeyTyping = [...event.key].length === 1 && held.every((key) => key === "Shift");
    if (isKeyTyping) report({ action: "type", text: event.key });
    else if (event.key && !Object.values(HELD).includes(event.key)) report({ action: "key", keys: [...held, event.key] });
  });
  listen("keyup", () => {
    isKeyTyping = false;
  });
  listen("beforeinput", ({ inputType, data, target }) => {
    const replacesAll = Boolean(target.value) && target.selectionEnd - target.selectionStart === target.value.length;
    if (inputType === "insertText" && data && !isKeyTyping) report({ action: "type", text: data, clear: replacesAll });
  });

  function reportValue(field) {
    if (!("value" in field) || typedValues.get(field) === field.value) return;
    typedValues.set(field, field.value);
    if (field.localName === "select") report({ action: "select", option: field.selectedOptions[0]?.text ?? "" });
    else report({ action: "set_value", text: String(field.value) });
  }
  for (const type of ["input", "change"]) listen(type, ({ target }) => typedValues.set(target, target.value), reportValue);
})();
