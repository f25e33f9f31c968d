"""Rewriting an app's stylesheet for a look."""

from __future__ import annotations

import re
from collections.abc import Callable

from cuakit.apps.looks.colors import PATTERN, Color
from cuakit.apps.looks.layouts import LAYOUTS
from cuakit.apps.looks.look import Look

_RULE = re.compile(r"([^{}]*){([^{}]*)}")
_DECLARATION = re.compile(r"([\w-]+):\s*([^;]+)")
_PIXELS = re.compile(r"(?<![\w.-])(\d+(?:\.\d+)?)px")
_NEAR_HUE = 35  # degrees from the accent within which a colour belongs to the app's theme
# A colour with one of these in its selector or its property means something, so its hue is kept.
_MEANINGS = re.compile(
    r"data-(?:tone|color)|\b(?:danger|good|bad|error|urgent|love|added|removed|epic|story|middling|open|merged"
    r"|red|orange|yellow|green|blue|purple|pink)\b"
)
_ROW_HEIGHTS, _PANEL_WIDTHS = (34, 56), (160, 300)


def _scaled(value: str, factor: float, limits: tuple[float, float] = (0, 60)) -> str:
    def scale(found: re.Match[str]) -> str:
        size = float(found[1])
        return f"{round(size * factor * 2) / 2:g}px" if limits[0] <= size <= limits[1] else found[0]

    return _PIXELS.sub(scale, value)


def _vertical_padding(value: str, factor: float) -> str:
    sides = value.split()
    if len(sides) == 1 or "(" in value:
        return value
    return " ".join(
        side if number % 2 else _scaled(side, factor, (0, 24)) for number, side in enumerate(sides)
    )


def _resized(selector: str, declarations: str, name: str, value: str, look: Look) -> str:
    if name in ("font", "font-size"):
        return _scaled(value, look.font_scale)
    if name == "padding":
        return _vertical_padding(value, look.spacing)
    if name in ("height", "min-height", "--row") and not re.search(r"(?<![\w-])width:", declarations):
        return _scaled(value, look.spacing, _ROW_HEIGHTS)
    if name.endswith("radius"):
        return _scaled(value, look.rounding)
    is_panel = name == "width" and re.search(r"\.side(?:bar)?\s*$", selector)
    if is_panel or (name.startswith("grid-template") and "minmax(0, 1fr)" in value):
        return _scaled(value, look.panel_scale, _PANEL_WIDTHS)
    return value


def _recolorer(css: str, look: Look, is_dark: bool) -> Callable[[str, str], str]:
    accent = Color.parse(re.findall(r"--accent: (?:light-dark\()?(#\w+)", css)[1]).hue

    def recolored(where: str, value: str) -> str:
        def change(found: re.Match[str]) -> str:
            color = Color.parse(found[0])
            if abs((color.hue - accent + 180) % 360 - 180) < _NEAR_HUE and not _MEANINGS.search(where):
                color = color.turned(look.hue)
            is_shade = re.search("shadow|::backdrop", where) and color.alpha < 1
            is_mark = re.search(r" (?:color|fill|--star)$", where) and color.is_vivid  # such as a gold star
            if is_shade or is_mark or "::highlight" in where or not is_dark:
                return str(color)
            # Both are given, so that a part of the page can stay light by its `color-scheme` alone.
            return f"light-dark({color}, {color.for_dark()})"

        return PATTERN.sub(change, value)

    return recolored


def restyle(app: str, css: str, look: Look) -> str:
    layout = LAYOUTS[app]
    is_dark = look.is_dark and not layout.has_theme
    recolored = _recolorer(css, look, is_dark)

    def rewrite(rule: re.Match[str]) -> str:
        selector, declarations = rule.groups()

        def change(found: re.Match[str]) -> str:
            name, value = found.groups()
            return f"{name}: {recolored(f'{selector} {name}', _resized(selector, declarations, name, value, look))}"

        return f"{selector}{{{_DECLARATION.sub(change, declarations)}}}"

    rules = [_RULE.sub(rewrite, re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL))]
    if look.font:
        rules.append(f":root {{ --font: {look.font}; }}")
    if is_dark:
        light = "color-scheme: light; color: var(--text);"
        rules.append(f':root {{ color-scheme: dark; }} :where([style*="background"]) {{ {light} }}')
        rules.append(f":where({layout.light}) {{ {light} background: var(--surface); }}")
    if look.is_mirrored:
        rules.append(
            f":is({layout.columns}) {{ direction: rtl; }} :is({layout.columns}) > * {{ direction: ltr; }}"
        )
    return "\n".join(rules)
