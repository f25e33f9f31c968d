"""Drawings of packaged goods: `color` is the product's own, `ink` its pack's, and `word` is on the label."""

from cuakit.apps.grocery.colors import PAPER, SHADE, SHINE
from cuakit.apps.web.svg import dot, moved, oval, patch, slab, stroke

_METAL, _GLASS = "#c3c9cf", "#e3edf1"


def _word(word: str, y: float, width: float, fill: str) -> str:
    size = min(20, round(width * 1.5 / len(word)))
    style = f"font-family='Inter,Arial,sans-serif' font-weight='800' font-size='{size}' fill='{fill}'"
    return f"<text y='{y}' text-anchor='middle' {style}>{word}</text>"


def _emblem(y: float, radius: float, color: str) -> str:
    leaf = patch("M0 0Q4-12 16-9Q12 3 0 0", "#5aa544")
    return dot(0, y, radius, PAPER) + dot(0, y + 1, radius * 0.62, color) + moved(leaf, 0, y - radius * 0.5)


def carton(color: str, ink: str, word: str) -> str:
    body = (
        slab(-40, 80, 114, "#eef2f5", 3)
        + patch("M-40-38L-32-66H32L40-38z", ink)
        + slab(-76, 64, 11, "#d5dce2", 2)
    )
    drop = patch("M0 20C-26 52-12 64 0 64S26 52 0 20", color)
    return (
        body
        + patch("M-40 14Q-20 0 0 10T40 6V74H-40z", ink)
        + drop
        + _word(word, -10, 70, ink)
        + dot(14, -52, 8, PAPER)
    )


def bottle(color: str, ink: str, word: str) -> str:
    body = patch("M-12-64H12V-46Q34-32 34-8V66Q34 74 26 74H-26Q-34 74-34 66V-8Q-34-32-12-46z", color)
    label = (
        slab(2, 68, 50, PAPER, 0)
        + slab(2, 68, 8, ink, 0)
        + slab(46, 68, 6, ink, 0)
        + _word(word, 33, 60, ink)
    )
    return body + slab(-78, 30, 16, ink, 3) + stroke("M-24-8Q-23-24-12-32", SHINE, 5) + label


def can(color: str, ink: str, word: str) -> str:
    body = slab(-52, 92, 124, _METAL, 8) + slab(-44, 92, 108, ink, 0) + oval(0, -52, 46, 8, "#dfe3e7")
    return body + oval(0, -52, 37, 4, _METAL) + _word(word, -12, 80, PAPER) + _emblem(28, 25, color)


def jar(color: str, ink: str, word: str) -> str:
    body = slab(-46, 100, 120, _GLASS, 20) + slab(-36, 92, 106, color, 17) + slab(-64, 88, 22, ink)
    return body + slab(-6, 100, 50, PAPER, 2) + _word(word, 25, 86, ink) + stroke("M-36-16v-8", SHINE, 6)


def box(color: str, ink: str, word: str) -> str:
    side = patch("M46-70L60-62V68L46 74z", ink) + patch("M46-70L60-62V68L46 74z", "#0004")
    bowl = "".join(dot(x, y, 11, color) for x, y in ((-20, 22), (20, 22), (-8, 12), (9, 13), (0, 24)))
    bowl += patch("M-34 26H34C32 66-32 66-34 26", PAPER)
    return moved(
        slab(-70, 96, 144, ink, 2) + side + slab(-52, 96, 34, PAPER, 0) + _word(word, -29, 84, ink) + bowl,
        -6,
        0,
    )


def bag(color: str, ink: str, word: str) -> str:
    body = patch("M-54-68H54Q44-40 52 0T54 72H-54Q-60 40-52 0T-54-68", ink)
    seams = slab(-72, 110, 11, ink, 2) + slab(-64, 106, 3, SHINE, 0) + slab(62, 108, 10, SHADE, 0)
    return body + seams + _word(word, -24, 88, PAPER) + _emblem(20, 31, color)


def tub(color: str, ink: str, word: str) -> str:
    body = patch("M-60-28H60L48 72H-48z", "#eef2f5") + patch("M-57-4H57L51 46H-51z", ink)
    return body + slab(-44, 130, 19, color) + slab(-29, 130, 4, SHADE, 2) + _word(word, 28, 92, PAPER)


def block(color: str, ink: str, word: str) -> str:
    top = patch("M-76-8L-58-32H58L76-8z", color) + patch("M-76-8L-58-32H58L76-8z", SHINE)
    return top + slab(-8, 152, 66, color, 3) + slab(-8, 104, 66, ink, 0) + _word(word, 32, 92, PAPER)


def pump(color: str, ink: str, word: str) -> str:
    spout = stroke("M0-46V-70H-26", "#8b949c", 9) + slab(-52, 28, 18, ink, 3)
    return spout + slab(-36, 80, 110, color, 20) + slab(-4, 66, 48, PAPER, 10) + _word(word, 25, 58, ink)


def rolls(color: str, ink: str, word: str) -> str:
    roll = slab(-58, 58, 130, color, 8) + oval(0, -58, 29, 9, "#f8fafb") + oval(0, -58, 9, 3, "#a9957a")
    return moved(roll, -30, 0) + moved(roll, 30, 0) + slab(-10, 120, 52, ink, 3) + _word(word, 23, 100, PAPER)
