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

function focusedElement() {
  let element = document.activeElement;
  while (element && shadowOf(element)?.activeElement) element = shadowOf(element).activeElement;
  return element;
}
