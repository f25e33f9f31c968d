// The composer's formatting buttons put their marks around the selected text, which only the browser knows.
addEventListener("click", ({ target }) => {
  const button = target.closest("[data-before]");
  if (!button) return;
  const { before, after } = button.dataset;
  const field = button.form.querySelector("textarea");
  const { selectionStart: start, selectionEnd: end } = field;
  field.setRangeText(before + field.value.slice(start, end) + after, start, end);
  field.focus();
  field.setSelectionRange(start + before.length, end + before.length);
  field.dispatchEvent(new Event("input", { bubbles: true }));
});
