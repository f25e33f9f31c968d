"""Fonts, named colours, and a cell's style as CSS."""

from __future__ import annotations

from cuakit.apps.spreadsheets.state import SIDES
from cuakit.apps.spreadsheets.viewport import font_pixels
from cuakit.apps.spreadsheets.workbook import clamp
from cuakit.apps.web import Record

FONTS = {
    **dict.fromkeys(("Arial", "Calibri", "Helvetica", "Roboto", "Trebuchet MS", "Verdana"), "sans-serif"),
    "Comic Sans MS": "cursive",
    "Courier New": "monospace",
    **dict.fromkeys(("Georgia", "Times New Roman"), "serif"),
}
_GRAYS = {"#000000": "Black", "#434343": "Charcoal", "#666666": "Dark gray", "#999999": "Gray"}
_GRAYS |= {"#CCCCCC": "Silver", "#E8EAED": "Light gray", "#F3F3F3": "Pale gray", "#FFFFFF": "White"}
_HUES = ("red", "orange", "yellow", "green", "cyan", "blue", "purple", "magenta")
_SHADES = {
    "": "FF0000 FF9900 FFFF00 00FF00 00FFFF 0000FF 9900FF FF00FF",
    "light": "F4CCCC FCE5CD FFF2CC D9EAD3 D0E0E3 CFE2F3 D9D2E9 EAD1DC",
    "medium": "EA4335 FF6D01 FBBC04 34A853 46BDC6 4285F4 8E7CC3 C27BA0",
    "dark": "990000 B45F06 BF9000 38761D 134F5C 0B5394 351C75 741B47",
}
PALETTE = _GRAYS | {
    f"#{digits}": f"{shade} {hue}".strip().capitalize()
    for shade, colors in _SHADES.items()
    for hue, digits in zip(_HUES, colors.split(), strict=True)
}
_ALIGNMENTS = {"top": "start", "middle": "center", "bottom": "end"}


def emphasis(style: Record) -> dict[str, str]:
    """Return the CSS for the parts of a style that a conditional format can have too."""
    lines = " ".join(["underline"] * style.underline + ["line-through"] * style.strikethrough)
    parts = {
        "font-weight": style.bold and "700",
        "font-style": style.italic and "italic",
        "text-decoration": lines,
        "color": style.color,
        "background": style.bg,
    }
    return {name: value for name, value in parts.items() if value}


def cell_css(style: Record) -> dict[str, str]:
    css = emphasis(style) | {
        "align-items": _ALIGNMENTS[style.verticalAlign],
        "font-size": f"{font_pixels(style)}px",
    }
    if style.fontFamily != "Arial" and style.fontFamily in FONTS:
        css["font-family"] = f"'{style.fontFamily}', {FONTS[style.fontFamily]}"
    for side in SIDES if style.borders else ():
        if line := style.borders[side]:
            width = 3 if line.style == "double" else clamp(line.width, 1, 4)
            css[f"border-{side}"] = f"{width}px {line.style} {line.color}"
    if style.textRotation:
        css |= {"--turn": f"{-clamp(style.textRotation, -90, 90)}deg", "align-items": "center"}
    return css


def inline(css: dict[str, str]) -> str:
    return ";".join(f"{name}:{value}" for name, value in css.items())
