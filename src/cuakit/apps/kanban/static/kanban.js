// A press beside the open card closes it. The backdrop is part of the dialog, so only the place tells them apart.
addEventListener("click", ({ target, clientX, clientY, detail }) => {
  if (detail !== 1 || !target.matches(".card-back") || page.root.querySelector("[data-menu]")) return;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  const inside = clientX >= left && clientX <= right && clientY >= top && clientY <= bottom;
  if (!inside && getSelection().isCollapsed) target.querySelector("[data-dismiss]").click();
});
