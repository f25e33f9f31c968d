// Pressing a formatting button must leave the selection in the editor.
addEventListener("mousedown", (event) => {
  if (event.target.closest("[data-command]")) event.preventDefault();
});
addEventListener("click", ({ target }) => {
  const button = target.closest("[data-command]");
  if (!button) return;
  button.form.querySelector(".editor").focus();
  document.execCommand(button.dataset.command);
});

// An end date that agreed with the start date moves along with it.
addEventListener("change", ({ target }) => {
  const follower = target.form?.querySelector(`[data-follows="${target.name}"]`);
  if (!follower) return;
  if (follower.value === (follower.followed ?? target.defaultValue)) follower.value = target.value;
  follower.followed = target.value;
});

// An event starts at the time under the pointer, so its picture hangs from the pointer while it is dragged.
addEventListener("dragstart", (event) => {
  if (!event.target.matches?.(".timed")) return;
  event.dataTransfer.setDragImage(event.target, event.clientX - event.target.getBoundingClientRect().x, 4);
});
