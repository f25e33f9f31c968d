// Where on the screen an element can be reached.
const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.getRootNode().host ?? null;

function holds(outer, node) {
  while (node && node !== outer) node = parentOf(node);
  return Boolean(node);
}

function hitAt(x, y) {
  let hit = document.elementFromPoint(x, y);
  for (let inner; hit && (inner = shadowOf(hit)?.elementFromPoint(x, y)) && inner !== hit;) hit = inner;
  return hit;
}

const overlap = (a, b) => ({
  left: Math.max(a.left, b.left), top: Math.max(a.top, b.top), right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom),
});
const hasArea = (box) => box.right - box.left >= 1 && box.bottom - box.top >= 1;
const screenBox = () => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });
const SPOTS = [[.5, .5], [.25, .5], [.75, .5], [.5, .15], [.5, .85], [.06, .5], [.94, .5], [.06, .1], [.94, .9], [.94, .1], [.06, .9]];

// A point of `box` at which the pointer meets the element itself, or failing that something inside it.
function reach(element, box) {
  let fallback = null;
  for (const [across, down] of SPOTS) {
    const x = Math.floor(box.left + (box.right - box.left) * across);
    const y = Math.floor(box.top + (box.bottom - box.top) * down);
    const hit = hitAt(x, y);
    if (!holds(element, hit) && hit?.closest("label")?.control !== element) continue;
    const control = hit.closest("a[href], button, input, select, textarea, [data-click]");
    if (!control || control === element || !holds(element, control)) return [x, y];
    fallback ??= [x, y];
  }
  return fallback;
}

const SPECK = 4; // pixels: nobody points at a control that is smaller
const isSpeck = (box) => box.width < SPECK || box.height < SPECK || box.right + scrollX <= 0 || box.bottom + scrollY < -2000;

// The label that people see and press in place of a hidden input, as with a styled checkbox.
function labelFor(control) {
  if (!control?.labels?.length) return null;
  if (control.checkVisibility()) {
    if (isOurs() || !control.matches("[type=checkbox], [type=radio], [type=file]")) return null;
    const { opacity, visibility, clip, clipPath, pointerEvents } = getComputedStyle(control);
    const hidden = Number(opacity) < .1 || visibility !== "visible" || clip !== "auto" || clipPath !== "none" || pointerEvents === "none";
    if (!hidden && !isSpeck(control.getBoundingClientRect())) return null;
  }
  return [...control.labels].find((label) => hasArea(label.getBoundingClientRect())) ?? null;
}

// A code editor draws its own text, and takes keys in a hidden field. People point at the editor around that field.
function editorAround(field) {
  if (isOurs() || !(field.editContext || field.tagName === "TEXTAREA")) return null;
  const box = field.getBoundingClientRect();
  const { zIndex, opacity } = getComputedStyle(field);
  if (!isSpeck(box) && !(Number(zIndex) < 0) && Number(opacity)) return null;
  for (let outer = parentOf(field); outer && outer !== document.body; outer = parentOf(outer)) {
    if (!isSpeck(outer.getBoundingClientRect())) return getComputedStyle(field).position === "absolute" ? outer : null;
  }
  return null;
}

// From a frame's own coordinates to this document's, through whatever scales or turns the frame.
function frameMatrix(frame) {
  let linear = new DOMMatrix().scale(frame.currentCSSZoom);
  for (let element = frame; element; element = parentOf(element)) {
    const { transform, scale, rotate } = getComputedStyle(element);
    const own = new DOMMatrix(transform === "none" ? undefined : transform);
    if (scale !== "none") own.preMultiplySelf(new DOMMatrix().scale(...scale.split(" ").slice(0, 2).map(Number)));
    if (/^\S+deg$/.test(rotate)) own.preMultiplySelf(new DOMMatrix().rotate(parseFloat(rotate)));
    linear = new DOMMatrix([own.a, own.b, own.c, own.d, 0, 0]).multiply(linear);
  }
  // However it is transformed, the frame's centre is the centre of its bounding box.
  const [box, { paddingLeft, paddingTop }] = [frame.getBoundingClientRect(), getComputedStyle(frame)];
  return new DOMMatrix().translate(box.x + box.width / 2, box.y + box.height / 2).multiply(linear).translate(
    frame.clientLeft + parseFloat(paddingLeft) - frame.offsetWidth / 2, frame.clientTop + parseFloat(paddingTop) - frame.offsetHeight / 2);
}

// `outer` is this document's own matrix, as six numbers.
kit.frameMatrix = (frame, outer) => {
  const { a, b, c, d, e, f } = new DOMMatrix(outer).multiply(frameMatrix(frame));
  return [a, b, c, d, e, f];
};

// A point of the frame as a point of this document, and whether the pointer meets the frame there.
kit.outOfFrame = (frame, [x, y]) => {
  const point = frameMatrix(frame).transformPoint({ x, y });
  return [point.x, point.y, hitAt(point.x, point.y) === frame];
};

function focusedElement() {
  let element = document.activeElement;
  while (element && shadowOf(element)?.activeElement) element = shadowOf(element).activeElement;
  return element;
}
