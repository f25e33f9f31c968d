"""The colours that the product drawings share."""

GREEN, DARK_GREEN, PAPER = "#5aa544", "#2f7a3b", "#fffaf0"
SHINE, SHADE = "#ffffff55", "#00000018"
