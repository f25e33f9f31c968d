// An event starts in the slot under the pointer, so its picture hangs from the pointer while it is dragged.
addEventListener("dragstart", (event) => {
  if (!event.target.matches?.(".block")) return;
  event.dataTransfer.setDragImage(event.target, event.clientX - event.target.getBoundingClientRect().x, 4);
});
// Lets a drop reach the slot under other events. Doing this on dragstart would cancel the drag.
addEventListener("dragenter", () => document.body.classList.add("dragging"));
addEventListener("drop", () => document.body.classList.remove("dragging"));
addEventListener("dragend", () => document.body.classList.remove("dragging"));
