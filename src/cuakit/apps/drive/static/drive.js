// Keyboard shortcuts press the control that names them, and a download starts once, when it is drawn.
addEventListener("keydown", (event) => {
  if (event.target.matches("textarea, select, option, input:not([type=checkbox])")) return;
  const keys = `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.key}`;
  const layer = [...page.root.querySelectorAll("dialog:modal")].at(-1) ?? page.root;
  const control = layer.querySelector(`[data-keys="${CSS.escape(keys)}"]:enabled`);
  if (!control) return;
  event.preventDefault();
  control.click();
});

page.afterDraw((() => {
  const started = new WeakSet();
  return () => {
    const link = page.root.querySelector("a[download]");
    if (link && !started.has(link) && started.add(link)) link.click();
  };
})());
