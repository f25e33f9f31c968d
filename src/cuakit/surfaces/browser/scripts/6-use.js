// What the driver does with a ref. A refusal is worded to follow the ref: "e7 is disabled".
class Refusal extends Error {}

function usable(element) {
  if (!element.checkVisibility({ visibilityProperty: true })) throw new Refusal("is no longer visible");
  if ((element.control ?? element).matches(":disabled")) throw new Refusal("is disabled");
  return element;
}

function announce(element) {
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new Event("change", { bubbles: true }));
}

// Through the prototype, because frameworks replace the element's own setter to ignore scripted values.
function assign(input, value) {
  Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set.call(input, value);
  announce(input);
}

const USES = {
  exists() {},

  aim(target, purpose) {
    if (purpose === "click") usable(target);
    const element = editorAround(target) ?? target;
    const find = () => [...element.getClientRects()].map((box) => overlap(box, screenBox())).filter(hasArea)
      .map((box) => reach(element, box)).find(Boolean);
    // In a frame, the element may be in view while the frame is not.
    if (globalThis !== top) element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    let point = find();
    if (!point) {
      element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
      point = find();
    }
    if (point) return point;
    const box = element.getBoundingClientRect();
    if (!hasArea(box)) throw new Refusal("is no longer visible");
    if (purpose === "drop") return [box.x + box.width / 2, box.y + box.height / 2];
    throw new Refusal("is covered by something else: close that first");
  },

  async focus(element) {
    const field = element.matches("input, textarea") || element.isContentEditable || element.editContext;
    if (!field || ["button", "checkbox", "radio"].includes(declaredRole(element))) throw new Refusal("is not a text field");
    if (element.readOnly) throw new Refusal("is read-only");
    if (focusedElement() === element) return;
    USES.aim(element, "click");
    element.focus();
    // The field that was left may have the form redrawn, which would undo the first keys.
    if (!isOurs()) await watch(0);
    if (element.editContext || editorAround(element)) return; // it keeps its own caret
    if (element.isContentEditable) getSelection().selectAllChildren(element), getSelection().collapseToEnd();
    else getSelection().modify("move", "forward", "documentboundary");
  },

  select(element, wanted) {
    if (element.tagName !== "SELECT") throw new Refusal("is not a select: click it, then click the option");
    const options = [...element.options];
    const option = options.find((o) => o.label === wanted) ?? options.find((o) => o.value === wanted)
      ?? options.find((o) => o.label.toLowerCase() === wanted.trim().toLowerCase());
    if (!option || option.disabled) throw new Refusal(`has no option "${wanted}"; it has: ${options.map((o) => o.label).join(" | ")}`);
    USES.aim(element, "click");
    element.focus();
    if (option.selected) return;
    option.selected = true;
    announce(element);
  },

  // Sets what cannot be typed, or says which input does the job.
  setValue(element, value) {
    const subject = element.control ?? element;
    if (subject.tagName === "SELECT") return USES.select(subject, value);
    if (/checkbox|radio|switch/.test(declaredRole(subject) ?? "")) {
      return statesOf(subject).includes("checked") === ["true", "on", "1"].includes(value.toLowerCase()) ? null : "click";
    }
    if (!/^(date|time|datetime-local|month|week|range|color)$/.test(subject.type)) return "type";
    USES.aim(element, "click");
    assign(subject, value);
    if (value && !subject.value) throw new Refusal(`does not take "${value}"`);
    return null;
  },
};

kit.use = async (name, ref, args) => {
  const element = nodeOfRef.get(ref);
  if (!element?.isConnected) return null;
  try {
    return { value: await USES[name](element, ...args) };
  } catch (error) {
    if (error instanceof Refusal) return { error: error.message };
    throw error;
  }
};
