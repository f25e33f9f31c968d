"""The palettes of labels, backgrounds and covers, with the name of each colour."""

from cuakit.apps.web import Color

LABEL_COLORS = {
    "#eb5a46": "Red",
    "#0079bf": "Blue",
    "#61bd4f": "Green",
    "#ff9f1a": "Orange",
    "#c377e0": "Purple",
    "#f2d600": "Yellow",
    "#5ba4cf": "Light blue",
    "#29cce5": "Sky",
    "#6deca9": "Lime",
    "#ff78cb": "Pink",
    "#344563": "Navy",
    "#b3bac5": "Gray",
    "#172b4d": "Black",
    "#505f79": "Slate",
}
BACKGROUNDS = {
    "#0079BF": "Blue",
    "#D29034": "Orange",
    "#519839": "Green",
    "#B04632": "Red",
    "#89609E": "Purple",
    "#CD5A91": "Pink",
    "#4BBF6B": "Lime",
    "#00AECC": "Sky",
}
COVERS = {
    "#7BC86C": "Green",
    "#F5DD29": "Yellow",
    "#FFAF3F": "Orange",
    "#EF7564": "Red",
    "#CD8DE5": "Purple",
    "#5BA4CF": "Blue",
    "#29CCE5": "Sky",
    "#6DECA9": "Lime",
    "#FF8ED4": "Pink",
    "#172B4D": "Navy",
}
DEFAULT_LABEL_COLOR = "#61bd4f"
DEFAULT_BACKGROUND = "#0079BF"
_NAMES = {color.lower(): name for color, name in (LABEL_COLORS | BACKGROUNDS | COVERS).items()}


def color_name(color: str) -> str:
    return _NAMES.get(color.lower(), color)


def as_color(value: str) -> str | None:
    """Return a background or a cover if it is a colour, and None if it is a picture's address."""
    color: str | None = Color("").parse(value, lambda: None)
    return color


def fill_name(value: str) -> str:
    return color_name(value) if as_color(value) else "Photo"
