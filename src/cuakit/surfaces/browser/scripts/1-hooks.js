// Runs before any of the page's own script. These files share one scope, in which `kit` is the driver's handle.
if (globalThis.__cuakit) return; // a popup's first document inherits the window of its blank one
Object.defineProperty(globalThis, "__cuakit", { value: kit });

const isOurs = () => typeof globalThis.cuakitIdle === "function";
const listen = EventTarget.prototype.addEventListener;

// Nothing in the DOM tells which elements have a listener, or what a closed shadow root holds.
const PRESSES = new Set(["click", "dblclick", "mousedown", "mouseup", "pointerdown", "pointerup"]);
const listening = new WeakSet();
EventTarget.prototype.addEventListener = function (type, ...rest) {
  if (PRESSES.has(type) && this instanceof Element) listening.add(this);
  return listen.call(this ?? globalThis, type, ...rest);
};

const STILLS = `
  input, textarea, [contenteditable] { caret-color: transparent !important; caret-animation: manual !important; }
  select:not([multiple], [size], [data-cuakit-arrow=""]), ::picker(select) { appearance: base-select !important; }
  select[data-cuakit-arrow="own"]::picker-icon { display: none; }
  select[data-cuakit-arrow="stacked"]::picker-icon { float: inline-end; margin-top: -1lh; }
  :root:not([data-route]), :root:not([data-route]) *, :host * { scroll-behavior: auto !important; }`;
const sheets = new WeakMap();
function still(root) {
  if ((root.ownerDocument ?? root) !== document) return;
  if (!sheets.has(document)) sheets.set(document, new CSSStyleSheet()).get(document).replaceSync(STILLS);
  if (!root.adoptedStyleSheets.includes(sheets.get(document))) root.adoptedStyleSheets.push(sheets.get(document));
}
still(document);

// That look adds an arrow, which would double one that the page draws, or fall below the text of a block.
function placeArrows() {
  for (const select of document.querySelectorAll("select:not([data-cuakit-arrow])")) {
    select.dataset.cuakitArrow = "";
    const { appearance, display } = getComputedStyle(select);
    select.dataset.cuakitArrow = appearance === "none" ? "own" : display === "block" ? "stacked" : "beside";
  }
}

const shadows = new WeakMap();
const shadowRoots = new Set();
kit.addShadowRoot = (root) => {
  if (shadows.has(root.host)) return;
  shadows.set(root.host, root);
  shadowRoots.add(new WeakRef(root));
  still(root);
};
const { attachShadow } = Element.prototype;
Element.prototype.attachShadow = function (options) {
  const root = attachShadow.call(this, options);
  kit.addShadowRoot(root);
  return root;
};
// The parser also makes shadow roots, from markup. Only the driver can find the closed ones.
let parsedMarkup = true;
for (const owner of [Element.prototype, ShadowRoot.prototype]) {
  const { setHTMLUnsafe } = owner;
  owner.setHTMLUnsafe = function (...args) {
    parsedMarkup = true;
    return setHTMLUnsafe.apply(this, args);
  };
}
const shadowOf = (element) => shadows.get(element) ?? element.shadowRoot;

// The clock keeps running on other people's pages, because their debouncing depends on it.
const RealDate = Date;
let clockOffset = kit.clockOffset;
const shiftedNow = () => RealDate.now() + clockOffset;
globalThis.Date = new Proxy(RealDate, {
  construct: (target, args, subclass) => Reflect.construct(target, args.length ? args : [shiftedNow()], subclass),
  apply: () => new RealDate(shiftedNow()).toString(),
  get: (target, name) => (name === "now" ? shiftedNow : target[name]),
});
kit.setClock = (shift) => { clockOffset = kit.clockOffset + Math.round(shift); };

// The driver shrinks the real window, which nobody sees.
kit.window?.forEach((side, index) => {
  Object.defineProperty(globalThis, index ? "outerHeight" : "outerWidth", { value: side, configurable: true, writable: true });
});

// Each episode has a clipboard of its own, which the driver keeps. The browser's shared one is never pasted.
let copied = "";
for (const type of ["copy", "cut"]) {
  listen.call(globalThis, type, (event) => { copied = event.clipboardData?.getData("text/plain") || String(getSelection()); });
}
listen.call(globalThis, "paste", (event) => {
  if (!event.isTrusted) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}, true);
// Whether the page leaves the pasting to the browser.
kit.offerPaste = (text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  const event = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true, composed: true });
  return (focusedElement() ?? document).dispatchEvent(event);
};
if (navigator.clipboard) navigator.clipboard.writeText = async (text) => { copied = String(text); };

let refused = false;
let threw = "";
listen.call(globalThis, "error", (event) => { threw ||= event.message ?? ""; });
listen.call(globalThis, "unhandledrejection", (event) => { threw ||= String(event.reason); });
