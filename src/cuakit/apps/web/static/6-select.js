// Typing in an open select moves to the first option that starts with the text. The browser's own search would take
// the space in a name such as "Ann Lee" as a choice.
(() => {
  let typed = "";
  addEventListener("click", () => {
    typed = "";
  });
  addEventListener("keydown", (event) => {
    const select = event.target.closest("select:open");
    if (event.key === "Shift") return;
    if (!select || event.key.length > 1 || event.ctrlKey || event.metaKey || (event.key === " " && !typed)) {
      typed = "";
      return;
    }
    event.preventDefault();
    typed += event.key.toLowerCase();
    const starts = (text) => [...select.options].find((option) => option.text.toLowerCase().startsWith(text));
    if (!starts(typed) && starts(typed.at(-1))) typed = typed.at(-1);
    starts(typed)?.focus();
  });
})();
