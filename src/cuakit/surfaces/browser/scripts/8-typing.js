// Our pages answer a text field's content and not its keys, so a run of text can go in at once.
kit.takesText = () => {
  const element = focusedElement();
  return Boolean(element?.isContentEditable || element?.matches("textarea, input:not([type]), [type=text], [type=search]"));
};

// Keys go into a date's parts in the locale's order, so 2026-03-14 would come out as 60314-02-02.
const DATE_FORMS = {
  date: [/^\d{4}-\d\d-\d\d$/, "2026-03-14"],
  "datetime-local": [/^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d)?$/, "2026-03-14T09:30"],
  month: [/^\d{4}-\d\d$/, "2026-03"],
  week: [/^\d{4}-W\d\d$/, "2026-W11"],
  time: [/^\d\d:\d\d(:\d\d)?$/, "14:30"],
};
const AS_ON_SCREEN = /^(0[1-9]|1[0-2])\/?\d\d\/?\d{4}|^\d\d?:?\d\d ?[ap]m?$/i;

// Puts `text` into the focused date or time field. `whole` says that it is meant as the field's whole value.
// Gives "set", an error, or nothing if the text is to be typed key by key.
kit.typeDate = (text, whole) => {
  const input = focusedElement();
  const [form, example] = (input instanceof HTMLInputElement && !input.readOnly && DATE_FORMS[input.type]) || [];
  // Half past two may be followed by PM.
  if (!form || (!whole && input.type === "time" && /^(0[1-9]|1[0-2])/.test(text))) return null;
  const us = input.type === "date" && /^(\d\d?)\/(\d\d?)\/(\d{4})$/.exec(text);
  const value = us ? [us[3], us[1].padStart(2, "0"), us[2].padStart(2, "0")].join("-") : text.replace(" ", "T");
  const trial = Object.assign(document.createElement("input"), { type: input.type, value });
  if (form.test(value) && trial.value) return assign(input, value) ?? "set";
  const refused = us || /^\d{4}-/.test(text) || (whole && !AS_ON_SCREEN.test(text));
  return refused ? `the field does not take "${text.slice(0, 40)}": give a value such as ${example}` : null;
};

kit.focused = (name, args) => (globalThis === top || document.hasFocus() ? kit[name](...args) : null);
