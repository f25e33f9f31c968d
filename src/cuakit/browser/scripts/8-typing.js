// Our pages answer a text field's content and not its keys, so a run of text can go in at once.
kit.takesText = () => {
  const element = focusedElement();
  return Boolean(element?.isContentEditable || element?.matches("textarea, input:not([type]), [type=text], [type=search]"));
};
