// The calendar under a date field. It is part of the page, so screenshots show it.
(() => {
  const format = (day, options) => day.toLocaleDateString("en-US", { timeZone: "UTC", ...options });
  const short = (day) => format(day, { month: "short", day: "numeric", year: "numeric" });
  const utc = (year, month, day) => new Date(Date.UTC(year, month, day));
  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };
  let picker = null;

  function close() {
    picker?.remove();
    picker = null;
  }

  function choose(input, day) {
    input.value = short(day);
    close();
    for (const name of ["input", "change"]) input.dispatchEvent(new Event(name, { bubbles: true }));
  }

  function draw(input, year, month) {
    const first = utc(year, month, 1);
    const turn = (label, sign, by) =>
      make("button", { type: "button", className: "icon-btn", ariaLabel: label, onclick: () => draw(input, year, month + by) }, sign);
    const days = Array.from({ length: 42 }, (_, index) => {
      const day = utc(year, month, 1 - first.getUTCDay() + index);
      return make("button", {
        type: "button",
        className: day.getUTCMonth() === first.getUTCMonth() ? "" : "muted",
        ariaLabel: format(day, { month: "long", day: "numeric", year: "numeric" }),
        ariaPressed: short(day) === input.value ? "true" : null,
        ariaCurrent: short(day) === short(new Date()) ? "date" : null,
        onclick: () => choose(input, day),
      }, day.getUTCDate());
    });
    const weekdays = [..."SMTWTFS"].map((letter) => make("span", { className: "muted", ariaHidden: "true" }, letter));
    picker.replaceChildren(
      make("header", {}, turn("Previous month", "‹", -1), format(first, { month: "long", year: "numeric" }), turn("Next month", "›", 1)),
      make("div", { className: "days" }, ...weekdays, ...days),
    );
  }

  addEventListener("click", ({ target }) => {
    if (picker?.contains(target)) return;
    close();
    if (!target.matches("[data-date]")) return;
    picker = make("div", { className: "date-picker", popover: "manual", role: "dialog", ariaLabel: "Choose a date" });
    picker.addEventListener("mousedown", (event) => event.preventDefault());
    picker.addEventListener("click", (event) => event.stopPropagation());
    (target.closest("dialog") ?? document.body).append(picker);
    const typed = new Date(`${target.value} UTC`);
    const shown = target.value && !Number.isNaN(typed.getTime()) ? typed : new Date();
    draw(target, shown.getUTCFullYear(), shown.getUTCMonth());
    picker.showPopover();
    layers.place(picker, target.getBoundingClientRect(), "start");
  }, true);

  addEventListener("keydown", (event) => {
    if (picker?.isConnected && event.key === "Escape") event.preventDefault();
    close();
  }, true);
})();
