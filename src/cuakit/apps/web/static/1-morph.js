// Brings the page in line with new HTML while keeping focus, half-typed text and scroll positions.
"use strict";
const morph = (() => {
  // A node is reused only for the same record or control, so a reference to it never comes to mean another.
  const KEYS = ["id", "data-key", "data-submit", "data-click", "data-change", "data-input", "data-drag", "name", "href"];
  const keyOf = (node) => {
    if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
    const name = KEYS.find((key) => node.hasAttribute(key));
    return `${node.nodeName} ${name ? node.getAttribute(name) : ""}`;
  };
  const ownedByScript = (element, name) =>
    (name === "open" && element.matches("dialog")) || (name === "style" && element.matches("[popover]"));

  function copyAttributes(old, next) {
    for (const { name } of [...old.attributes]) {
      if (!next.hasAttribute(name) && !ownedByScript(old, name)) old.removeAttribute(name);
    }
    for (const { name, value } of next.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
  }

  // What the server last said a control holds. The user's entry stands until that changes.
  function served(element) {
    if (element.matches("select")) return element.querySelector("option[selected]")?.value;
    if (element.matches("[type=checkbox], [type=radio]")) return element.defaultChecked;
    if (element.matches("input, textarea")) return element.defaultValue;
    return undefined;
  }

  function restore(element) {
    const value = served(element);
    if (typeof value === "boolean") element.checked = value;
    else if (element.matches("select") && value === undefined) element.selectedIndex = 0;
    else if (value !== undefined && element.value !== value) element.value = value;
  }

  function update(old, next, typing) {
    if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
      return;
    }
    if (old.isEqualNode(next)) return;
    const before = served(old);
    // An editor's content is the user's until the server raises its data-rev.
    const edited = old.isContentEditable && next.hasAttribute("contenteditable") && old.dataset.rev === next.dataset.rev;
    copyAttributes(old, next);
    if (!edited) children(old, next, typing);
    if (served(old) !== before && !typing.has(old)) restore(old);
  }

  function children(parent, source, typing) {
    const spare = Map.groupBy([...parent.childNodes].filter((node) => !node.matches?.(".date-picker")), keyOf);
    const pairs = [...source.childNodes].map((next) => [spare.get(keyOf(next))?.shift(), next]);
    for (const unused of spare.values()) for (const node of unused) node.remove();
    let cursor = parent.firstChild;
    for (const [old, next] of pairs) {
      // Whitespace is cheap to move; an element that moved would lose its focus and scroll position.
      while (old?.nodeType === Node.ELEMENT_NODE && cursor !== old && cursor?.nodeType === Node.TEXT_NODE) {
        const text = cursor;
        cursor = cursor.nextSibling;
        text.remove();
      }
      if (old === cursor) cursor = cursor.nextSibling;
      else parent.insertBefore(old ?? next, cursor);
      if (old) update(old, next, typing);
    }
  }

  return {
    restore,
    apply(root, html, typing) {
      const template = document.createElement("template");
      template.innerHTML = html;
      children(root, template.content, typing);
    },
  };
})();
