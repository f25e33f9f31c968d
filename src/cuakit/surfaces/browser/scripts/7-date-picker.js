// The browser draws the calendar of a date input outside the page, where no screenshot sees it. This one is inside.
let picker = null;
function closePicker() {
  picker?.remove();
  picker = null;
}

function drawPicker(input, year, month) {
  const day = (number) => new RealDate(RealDate.UTC(year, month, number));
  const words = (date, options) => date.toLocaleDateString("en-US", { timeZone: "UTC", ...options });
  const part = (tag, text, css, label, onclick) => {
    const element = Object.assign(document.createElement(tag), { textContent: text, ariaLabel: label, onclick });
    element.style.cssText = `all:unset;height:28px;line-height:28px;text-align:center;${css}`;
    return element;
  };
  const turn = (text, label, by) => part("button", text, "", label, () => drawPicker(input, year, month + by));
  const days = Array.from({ length: 42 }, (_, index) => {
    const date = day(1 - day(1).getUTCDay() + index);
    const iso = date.toISOString().slice(0, 10);
    const value = { date: iso, month: iso.slice(0, 7), "datetime-local": iso + (input.value.slice(10) || "T00:00") }[input.type];
    const look = input.value.startsWith(iso) ? "background:#0b57d0;color:#fff" : date.getUTCMonth() === day(1).getUTCMonth() ? "" : "color:#888";
    const button = part("button", date.getUTCDate(), look, words(date, { dateStyle: "long" }), () => {
      closePicker();
      assign(input, value);
    });
    button.disabled = Boolean((input.min && value < input.min) || (input.max && value > input.max));
    if (button.disabled) button.style.color = "#ccc";
    return button;
  });
  picker.replaceChildren(
    turn("«", "Previous year", -12), turn("‹", "Previous month", -1),
    part("b", words(day(1), { month: "short", year: "numeric" }), "grid-column:span 3;font-weight:bold"),
    turn("›", "Next month", 1), turn("»", "Next year", 12),
    ...[..."SMTWTFS"].map((letter) => Object.assign(part("span", letter, "color:#666"), { ariaHidden: "true" })), ...days,
  );
}

function openPicker(input) {
  closePicker();
  picker = Object.assign(document.createElement("div"), { popover: "manual", role: "dialog", ariaLabel: "Choose a date" });
  picker.dataset.cuakitPicker = "";
  const box = input.getBoundingClientRect();
  const top = box.bottom + 244 > innerHeight ? Math.max(0, box.top - 244) : box.bottom;
  picker.style.cssText = `all:initial;position:fixed;left:${Math.min(box.left, innerWidth - 230)}px;top:${top}px;display:grid;`
    + "grid-template-columns:repeat(7,30px);padding:8px;border:1px solid #aaa;background:#fff;color:#000;font:13px sans-serif";
  // The page must not take a click on the calendar for a click outside its own popup.
  for (const type of PRESSES) listen.call(picker, type, (event) => { event.stopPropagation(); event.preventDefault(); });
  (input.closest(":modal") ?? document.documentElement).append(picker);
  const shown = input.value ? new RealDate(input.value.slice(0, 10)) : new Date();
  drawPicker(input, shown.getUTCFullYear(), shown.getUTCMonth());
  picker.showPopover();
}

const takesDate = (node) => node instanceof HTMLInputElement && /^(date|datetime-local|month)$/.test(node.type) && !node.readOnly;
listen.call(globalThis, "click", (event) => {
  const [target] = event.composedPath();
  if (picker?.contains(target)) return;
  closePicker();
  if (!takesDate(target)) return;
  event.preventDefault();
  openPicker(target);
}, true);
listen.call(globalThis, "keydown", closePicker, true);
const { showPicker } = HTMLInputElement.prototype;
HTMLInputElement.prototype.showPicker = function () { return takesDate(this) ? openPicker(this) : showPicker.call(this); };
