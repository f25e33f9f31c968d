"""Drawn stand-ins for pictures that cannot load. The same address always gives the same drawing."""

from __future__ import annotations

import zlib
from collections.abc import Callable
from functools import lru_cache
from random import Random
from urllib.parse import quote

from cuakit.apps.web.icons import icon_paths

_TINTS = ("#c2410c", "#b45309", "#4d7c0f", "#047857", "#0e7490", "#1d4ed8", "#6d28d9", "#a21caf", "#be123c")
# Sky top, sky bottom, sun, and the hue of the land.
_LIGHTS = (
    ("#4b9be0", "#d8eefb", "#fffbe0", 140),
    ("#54408c", "#fbb276", "#ffe9b0", 285),
    ("#f08a6b", "#fde6b8", "#fff6dd", 18),
    ("#14234b", "#5672a8", "#f1f4ff", 222),
    ("#7cc4c9", "#f3f1dc", "#ffffff", 175),
    ("#e9a3b8", "#fdebd9", "#fffaf0", 330),
)


def _number(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def tint(text: str) -> str:
    """Return a colour that is always the same for a name, and dark enough for white letters."""
    return _TINTS[_number(text) % len(_TINTS)]


def svg_uri(body: str, width: int = 400, height: int = 400) -> str:
    """Return SVG markup as an `src`. The picture fills its box, and is cropped to it."""
    start = f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}'"
    svg = f"{start} preserveAspectRatio='xMidYMid slice'>{body}</svg>"
    return "data:image/svg+xml," + quote(svg, safe=" =:/,.'()-")


def _ridge(rng: Random, top: int, fill: str) -> str:
    points = " ".join(f"{x},{top + rng.randint(-45, 35)}" for x in range(-20, 460, rng.randint(45, 75)))
    return f"<polygon points='-20,400 {points} 460,400' fill='{fill}'/>"


def _hill(rng: Random, top: int, fill: str) -> str:
    a, b, c = (top + rng.randint(-50, 40) for _ in range(3))
    return f"<path d='M0 {top}C130 {a} 250 {b} 400 {c}V400H0z' fill='{fill}'/>"


def _skyline(rng: Random, top: int, fill: str) -> str:
    roofs = "".join(f"V{top + rng.randint(-70, 30)}h{rng.randint(22, 44)}" for _ in range(18))
    return f"<path d='M0 400{roofs}V400z' fill='{fill}'/>"


def _forest(rng: Random, top: int, fill: str) -> str:
    tops = ((x + rng.randint(-10, 10), top - rng.randint(20, 70)) for x in range(0, 420, 38))
    trees = "".join(f"M{x} {y}l16 38h-8l18 60h-52l18-60h-8z" for x, y in tops)
    return f"<path d='{trees}' fill='{fill}'/><path d='M0 {top + 25}H400V400H0z' fill='{fill}'/>"


_LAYERS: dict[str, Callable[[Random, int, str], str]] = {
    "mountains": _ridge,
    "hills": _hill,
    "city": _skyline,
    "forest": _forest,
}


def _scene(rng: Random, kind: str | None) -> str:
    top, bottom, sun, hue = rng.choice(_LIGHTS)
    layer = _LAYERS[kind or rng.choice(list(_LAYERS))]
    sky = f"<stop stop-color='{top}'/><stop offset='.7' stop-color='{bottom}'/>"
    land = (layer(rng, 205 + 55 * n, f"hsl({hue},{22 + 5 * n}%,{62 - 19 * n}%)") for n in range(3))
    return (
        f"<linearGradient id='s' x2='0' y2='1'>{sky}</linearGradient>"
        "<rect width='400' height='400' fill='url(#s)'/>"
        f"<circle cx='{rng.randint(70, 330)}' cy='{rng.randint(95, 160)}' r='28' fill='{sun}'/>{''.join(land)}"
    )


def _object(rng: Random, name: str) -> str:
    hue = rng.randrange(360)
    return (
        f"<rect width='400' height='400' fill='hsl({hue},60%,91%)'/>"
        f"<circle cx='200' cy='200' r='112' fill='hsl({hue},65%,83%)'/>"
        f"<g transform='translate(128 128) scale(6)' fill='hsl({hue},70%,96%)' stroke='hsl({hue},50%,32%)' "
        f"stroke-width='1.2' stroke-linecap='round' stroke-linejoin='round'>{icon_paths(name)}</g>"
    )


def can_load(address: str | None) -> bool:
    """Return whether a picture's address loads offline."""
    return (address or "").startswith(("data:image/", "/files/"))


@lru_cache(maxsize=4096)
def picture(address: str | None, seed: str = "", *, scene: str | None = None, icon: str | None = None) -> str:
    """Return `address` if it loads offline, else the `src` of a drawn landscape or of a drawn `icon`."""
    if address and can_load(address):
        return address
    rng = Random(_number(f"{address} {seed}"))
    return svg_uri(_object(rng, icon) if icon else _scene(rng, scene))
