// What an element is, what it is called and what state it is in.
const TAG_ROLES = {
  BUTTON: "button", SUMMARY: "button", TEXTAREA: "textbox", OPTION: "option", IFRAME: "iframe", DIALOG: "dialog",
  TR: "row", ARTICLE: "article", NAV: "navigation", CANVAS: "canvas", VIDEO: "video",
  H1: "heading", H2: "heading", H3: "heading", H4: "heading", H5: "heading", H6: "heading",
};
const NAMED_TAG_ROLES = { SECTION: "region", FORM: "form", FIELDSET: "group", TABLE: "table", ASIDE: "complementary", UL: "list", LI: "listitem", IMG: "img", TD: "cell" };
const INPUT_ROLES = { checkbox: "checkbox", radio: "radio", range: "slider", number: "spinbutton", search: "searchbox", button: "button", submit: "button", reset: "button", image: "button", file: "button", color: "button" };
const UNLISTED_ROLES = new Set(["presentation", "none", "generic", "separator", "rowgroup"]);
const CONTROL_ROLES = new Set(["button", "link", "textbox", "searchbox", "checkbox", "radio", "switch", "combobox", "listbox", "slider", "spinbutton", "option", "tab", "menuitem", "menuitemcheckbox", "menuitemradio", "treeitem", "clickable"]);
const UNNAMED_BY_CONTENT = new Set(["textbox", "searchbox", "combobox", "listbox", "dialog", "navigation", "grid", "table", "menu", "list", "tablist", "toolbar", "search", "scrollable"]);
const squeeze = (text) => text.replace(/[\s\0]+/g, " ").trim();
const isEditor = (element) => Boolean(element.editContext) || (element.isContentEditable && !element.parentElement?.isContentEditable);

function labelOf(element) {
  const ids = element.getAttribute("aria-labelledby");
  const root = element.getRootNode();
  const own = ids?.split(/\s+/).map((id) => root.getElementById(id)?.textContent ?? "").join(" ")
    || element.getAttribute("aria-label") || element.getAttribute("alt");
  if (own) return squeeze(own);
  if (element.labels?.length) {
    const words = (node) => (node === element ? "" : node.contains(element) ? [...node.childNodes].map(words).join(" ") : node.textContent);
    return squeeze([...element.labels].map(words).join(" "));
  }
  if (element.tagName === "INPUT" && INPUT_ROLES[element.type] === "button") return element.value || element.type;
  return squeeze(element.getAttribute("placeholder") ?? "");
}

// The heading of the column that an element stands in. In a grid it is the only label that a cell or a field has.
function columnOf(element) {
  const cell = element.closest("td");
  const headings = cell?.closest("table").tHead?.rows[0]?.cells;
  const heading = headings?.length === cell?.parentElement.cells.length ? headings?.[cell.cellIndex] : null;
  return heading?.checkVisibility() ? squeeze(heading.textContent) : "";
}

// For a control with no words at all: its tooltip, or whatever its markup lets slip.
function hintOf(element) {
  const { parentElement: parent } = element;
  const titled = element.matches("[title]") ? element : element.querySelector("[title], title") ?? (parent?.title ? parent : null);
  const classes = [element, element.querySelector("svg, i")].map((part) => part?.getAttribute("class") ?? "").join(" ");
  const glyph = /\b(?:lucide|fa|icon|bi|mdi|glyphicon)-([\w-]+)/.exec(classes)?.[1];
  const name = /-id-\d/.test(element.getAttribute("name")) ? null : element.getAttribute("name"); // not a generated one
  const word = element.tagName === "IMG" && /^[a-z-]+$/.exec(element.className || parent?.className)?.[0];
  return squeeze(titled?.getAttribute("title") ?? titled?.textContent ?? glyph ?? name ?? (word || ""));
}

function declaredRole(element) {
  const explicit = element.getAttribute("role")?.split(" ")[0];
  if (explicit && !UNLISTED_ROLES.has(explicit)) return explicit;
  const tag = element.tagName;
  if (tag === "A") return element.hasAttribute("href") ? "link" : null;
  if (tag === "INPUT") return INPUT_ROLES[element.type] ?? "textbox";
  if (tag === "SELECT") return element.multiple || element.size > 1 ? "listbox" : "combobox";
  if (isEditor(element)) return "textbox";
  return TAG_ROLES[tag] ?? (NAMED_TAG_ROLES[tag] && labelOf(element) ? NAMED_TAG_ROLES[tag] : null);
}

function looksClickable(element, style, parentCursor) {
  if (element.control || element === document.body) return false;
  return (style.cursor === "pointer" && parentCursor !== "pointer") || element.getAttribute("draggable") === "true"
    || Boolean(element.onclick || element.onmousedown || element.ondblclick) || listening.has(element)
    || element.hasAttribute("data-click") || element.hasAttribute("data-drop") || element.hasAttribute("data-dblclick");
}

const ARIA_STATES = ["checked", "selected", "pressed", "expanded", "disabled", "invalid", "readonly"];
function statesOf(element, focused) {
  const states = ARIA_STATES.filter((state) => element.getAttribute(`aria-${state}`) === "true");
  if (element.checked === true) states.push("checked");
  if (element.tagName === "OPTION" && element.selected) states.push("selected");
  if (element.matches('[role="tab"]:not([aria-selected]):is(.active, .active > *)')) states.push("selected");
  if (element.matches(":disabled")) states.push("disabled");
  if (element.readOnly) states.push("readonly");
  if (element.tagName === "SELECT" && element.matches(":open")) states.push("expanded");
  if ((element.getAttribute("aria-current") ?? "false") !== "false") states.push("current");
  if (element.getAttribute("draggable") === "true") states.push("draggable");
  if (element === focused) states.push("focused");
  // Some toolkits mark every tab that was ever opened as expanded.
  return [...new Set(states)].filter((state) => state !== "expanded" || element.role !== "tab");
}

function valueOf(element, role) {
  if (element.tagName === "SELECT") return [...element.selectedOptions].map((option) => option.label).join(", ");
  if (element.editContext) return null; // it draws its own text
  if (isEditor(element)) return element.innerText.replace(/\u00a0/g, " ").replace(/\n$/, "");
  if (element.type === "password") return "•".repeat(element.value.length);
  const holdsText = element.matches("input, textarea") && !["button", "checkbox", "radio", "switch"].includes(role);
  return holdsText ? element.value : null;
}
