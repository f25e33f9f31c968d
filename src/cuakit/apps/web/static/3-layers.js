// Things that float above the page or take the focus: dialogs, menus, toasts and tooltips.
const layers = (() => {
  const seen = new WeakSet();
  const fresh = (element) => !seen.has(element) && seen.add(element);
  const clamp = (value, size, limit) => Math.max(8, Math.min(value, limit - size - 8));
  let anchor = new DOMRect();
  let tooltip = null;

  function place(layer, box, align) {
    const { width, height } = layer.getBoundingClientRect();
    const left = { end: box.right - width, side: box.right, center: box.x + (box.width - width) / 2 }[align] ?? box.left;
    const below = align === "side" ? box.top : box.bottom + 4;
    const top = below + height > innerHeight - 8 && box.top - height > 12 ? box.top - height - 4 : below;
    layer.style.left = `${clamp(left, width, innerWidth)}px`;
    layer.style.top = `${clamp(top, height, innerHeight)}px`;
  }

  function hideTooltip() {
    tooltip?.remove();
    tooltip = null;
  }

  addEventListener("pointerover", ({ target }) => {
    hideTooltip();
    const owner = target.closest?.("[data-tip]");
    if (!owner || owner.ariaExpanded === "true" || owner === document.activeElement) return;
    tooltip = Object.assign(document.createElement("div"), { className: "tooltip", popover: "manual", ariaHidden: "true" });
    tooltip.textContent = owner.dataset.tip || owner.ariaLabel;
    document.body.append(tooltip);
    tooltip.showPopover();
    place(tooltip, owner.getBoundingClientRect(), "center");
  });
  addEventListener("pointerdown", hideTooltip);

  page.afterDraw(() => {
    const all = (selector) => page.root.querySelectorAll(selector);
    for (const dialog of all("dialog[data-modal]:not(:modal)")) {
      dialog.removeAttribute("open");
      dialog.tabIndex = -1;
      dialog.showModal();
      if (!dialog.querySelector("[autofocus]")) dialog.focus();
    }
    for (const menu of all("[data-menu]:not(:popover-open)")) {
      menu.showPopover();
      place(menu, anchor, menu.dataset.align);
    }
    for (const toast of all(".toast")) {
      toast.togglePopover(false);
      toast.showPopover();
    }
    for (const field of [...all("[autofocus]")].filter(fresh)) {
      field.focus();
      if ("caretAtEnd" in field.dataset) field.setSelectionRange(field.value.length, field.value.length);
      else if (field.matches("input")) field.select();
    }
    for (const element of [...all("[data-reveal]")].filter(fresh)) {
      element.scrollIntoView({ block: element.dataset.reveal || "nearest" });
    }
  });

  return { place, anchorAt: (box) => { anchor = box; } };
})();
