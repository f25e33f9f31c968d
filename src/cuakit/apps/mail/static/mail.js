// The formatting buttons act on the editor's selection, so pressing one must not take the focus.
addEventListener("mousedown", (event) => event.target.closest("[data-format]") && event.preventDefault());
addEventListener("click", (event) => {
  const button = event.target.closest("[data-format]");
  if (!button) return;
  button.form.querySelector("[contenteditable]").focus();
  document.execCommand(button.dataset.format);
});
