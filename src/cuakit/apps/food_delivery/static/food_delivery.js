(() => {
  // A screen cannot write, so the tracking page asks for the stage that has fallen due.
  const asked = new WeakSet();
  page.afterDraw(() => {
    const due = page.root.querySelector("[data-due]");
    if (due && !asked.has(due) && asked.add(due)) fire(due, "call");
  });

  addEventListener("click", ({ target }) => {
    const jump = target.closest("[data-jump]");
    if (jump) document.getElementById(jump.dataset.jump)?.scrollIntoView();
  });
})();
