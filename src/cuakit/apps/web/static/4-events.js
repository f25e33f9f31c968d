// Turns what the user does into the events that the templates offer with on.click(...) and the like.
const fire = (() => {
  const CONTROLS = "a[href], button, input, select, textarea, label, [contenteditable], [popover], dialog";
  const openMenu = () => page.root.querySelector("[data-menu]");
  let dragged = null;

  function valueOf(element) {
    if (element.isContentEditable) return element.innerHTML;
    if (element.matches("[type=checkbox], [type=radio]")) return element.checked ? element.value : "";
    return typeof element.value === "string" ? element.value : "";
  }

  function fieldsOf(form) {
    const fields = {};
    const add = (name, value) => (fields[name] ??= []).push(value);
    for (const [name, value] of new FormData(form)) if (typeof value === "string") add(name, value);
    for (const editor of form.querySelectorAll("[contenteditable][data-name]")) add(editor.dataset.name, editor.innerHTML);
    return fields;
  }

  const readFile = (file) => new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, type: file.type, data: reader.result.split(",")[1] ?? "" });
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });

  function pointer(event, element) {
    const box = element.getBoundingClientRect();
    return {
      point: [(event.clientX - box.x) / (box.width || 1), (event.clientY - box.y) / (box.height || 1)],
      modifiers: [event.shiftKey && "shift", (event.ctrlKey || event.metaKey) && "ctrl"].filter(Boolean),
    };
  }

  function bodyOf(element, kind) {
    const form = element.closest("form");
    const stays = kind === "input" || kind === "blur" || (kind !== "submit" && element.closest("[data-stay], [data-menu] form"));
    return { token: element.dataset[kind], value: valueOf(element), form: form ? fieldsOf(form) : {}, closeMenu: !stays };
  }

  function fire(element, kind, extra = {}) {
    page.send({ ...bodyOf(element, kind), ...extra }, element, kind);
  }

  // The later clicks of a double click land before or after the answer to the first, as timing has it. So that
  // the outcome is the same, they go to the control that the first one pressed, if the answer leaves it there.
  let pressed = null;
  const labelOf = (element) => element.ariaLabel ?? element.textContent;

  function repeatClick(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
    const { element, label, extra } = pressed;
    const reachable = () => ([...page.root.querySelectorAll("dialog:modal")].at(-1) ?? page.root).contains(element);
    const repeats = () => reachable() && !element.disabled && labelOf(element) === label && element.dataset.click;
    if (extra) page.send(() => repeats() && { ...bodyOf(element, "click"), ...extra }, element, "click");
  }

  addEventListener("click", (event) => {
    if (event.detail > 1 && pressed) return repeatClick(event);
    if (!event.detail) return;
    const element = event.target.closest(`[data-click], ${CONTROLS}`);
    const submits = element?.form && element.type === "submit";
    const once = submits || element?.matches("a[href], [data-opens]");
    const extra = !once && element?.dataset.click && pointer(event, element);
    pressed = once || extra ? { element, label: labelOf(element), extra } : null;
  }, true);

  function follow(link, event) {
    const address = new URL(link.href);
    if (link.hasAttribute("download") && !link.closest(".prose")) return;
    if (address.pathname.startsWith("/files/") && address.origin === location.origin) return;
    event.preventDefault();
    if (address.origin !== location.origin || link.isContentEditable) return;
    const route = page.routeOf(address);
    if (event.ctrlKey || event.metaKey || event.button === 1) open(page.addressOf(route));
    else page.send({ visit: route });
  }

  addEventListener("click", (event) => {
    const target = event.target.closest(`[data-click], ${CONTROLS}`);
    const menu = openMenu();
    if (menu && target?.dataset.opens === menu.dataset.menu) return page.send({ closeMenu: true });
    if (target?.dataset.click) {
      if (target.matches("a")) event.preventDefault();
      if ("opens" in target.dataset && !target.closest("[data-menu]")) layers.anchorAt(target.getBoundingClientRect());
      if ("copy" in target.dataset) navigator.clipboard?.writeText(target.dataset.copy).catch(() => {});
      fire(target, "click", pointer(event, target));
    } else if (target?.matches("a[href]")) follow(target, event);
    else if (menu && !menu.contains(event.target) && event.target.isConnected) page.send({ closeMenu: true });
  });

  addEventListener("auxclick", (event) => {
    const link = event.target.closest("a[href]");
    if (link && event.button === 1) follow(link, event);
  });

  addEventListener("dblclick", (event) => {
    const target = event.target.closest(`[data-dblclick], ${CONTROLS}`);
    if (target?.dataset.dblclick) fire(target, "dblclick", pointer(event, target));
  });

  addEventListener("contextmenu", (event) => {
    const target = event.target.closest("[data-context]");
    if (!target) return;
    event.preventDefault();
    layers.anchorAt(new DOMRect(event.clientX, event.clientY));
    fire(target, "context");
  });

  addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.target.dataset.submit) fire(event.target, "submit");
  });

  addEventListener("input", ({ target }) => target.dataset.input && fire(target, "input"));

  addEventListener("change", ({ target }) => {
    if (!target.dataset.change) return;
    if (target.type !== "file") return fire(target, "change");
    fire(target, "change", { files: Promise.all([...target.files].map(readFile)) });
    target.value = "";
  });

  // Removing a focused field also blurs it, and that is not the user leaving it.
  addEventListener("focusout", ({ target }) => {
    if (target.dataset?.blur) queueMicrotask(() => target.isConnected && fire(target, "blur"));
  });

  function escape(target) {
    const dialog = [...page.root.querySelectorAll("dialog:modal")].at(-1);
    if (target.dataset.escape) fire(target, "escape");
    else if (openMenu()) page.send({ closeMenu: true });
    else [...(dialog ?? page.root).querySelectorAll("[data-dismiss]")].at(-1)?.click();
  }

  addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.defaultPrevented || target.closest("option")) return;
    if (key === "Escape") escape(target);
    else if (key === "Enter" && !event.shiftKey && target.dataset.enter) fire(target, "enter");
    else if (key === "Enter" && !event.shiftKey && "submits" in target.dataset) target.closest("form").requestSubmit();
    else if ((key === "Enter" || key === " ") && target.dataset.click && !target.matches(CONTROLS)) target.click();
    else if ((key === "ArrowDown" || key === "ArrowUp") && openMenu() && !target.matches("input, select, textarea")) {
      const items = [...openMenu().querySelectorAll("button:enabled, a")];
      const index = items.indexOf(target);
      items.at(key === "ArrowDown" ? (index + 1) % items.length : Math.max(index, 0) - 1)?.focus();
    } else return;
    event.preventDefault();
  });

  const zoneAt = (target) => dragged && target.closest?.(`[data-accepts="${dragged.kind}"]`);
  function highlight(zone) {
    for (const other of page.root.querySelectorAll(".drop-here")) other.classList.remove("drop-here");
    zone?.classList.add("drop-here");
  }
  addEventListener("dragstart", (event) => {
    const source = event.target.closest?.("[data-drag]");
    dragged = source && { token: source.dataset.drag, kind: source.dataset.kind };
    if (source) event.dataTransfer.setData("text/plain", "");
  });
  for (const name of ["dragenter", "dragover"]) {
    addEventListener(name, (event) => {
      const zone = zoneAt(event.target);
      highlight(zone);
      if (zone) event.preventDefault();
    });
  }
  addEventListener("drop", (event) => {
    const zone = zoneAt(event.target);
    if (!zone) return;
    event.preventDefault();
    fire(zone, "drop", { dragged: dragged.token, ...pointer(event, zone) });
  });
  addEventListener("dragend", () => highlight((dragged = null)));

  return fire;
})();
