"""Drawings of loose food in a given color, each about 160 units across and centred on the origin."""

from cuakit.apps.grocery.colors import DARK_GREEN, GREEN, PAPER, SHADE, SHINE
from cuakit.apps.web.svg import dot, moved, oval, patch, slab, stroke

_STALK = "#6b4423"


def _leaf(x: float, y: float) -> str:
    return moved(patch("M0 0Q10-26 38-18Q28 6 0 0", GREEN), x, y)


def apple(color: str) -> str:
    body = patch("M0-36C40-64 80-24 56 34C42 70 16 72 0 64C-16 72-42 70-56 34C-80-24-40-64 0-36", color)
    return (
        body + stroke("M0-34Q-2-52 6-64", _STALK, 6) + _leaf(5, -48) + stroke("M-44 4Q-48-22-28-28", SHINE, 8)
    )


def citrus(color: str) -> str:
    segments = stroke("M-27 0H27M0-27V27M-19-19L19 19M19-19L-19 19", PAPER, 3)
    half = dot(0, 0, 37, color) + dot(0, 0, 32, PAPER) + dot(0, 0, 28, color) + segments
    whole = dot(-16, 6, 56, color) + stroke("M-54 0Q-52-26-28-34", SHINE, 7) + _leaf(-12, -48)
    return whole + dot(38, 34, 39, SHADE) + moved(half, 41, 34)


def tomato(color: str) -> str:
    calyx = patch("M0-46L-30-50L-12-36L-28-20L-2-30L14-14L14-34L36-40L10-46L6-62z", DARK_GREEN)
    return oval(0, 12, 66, 57, color) + stroke("M-48 14Q-48-8-36-16", SHINE, 8) + calyx


def banana(color: str) -> str:
    one = patch("M44-56C66 20 0 74-70 36L-72 26C-10 32 26 4 32-54z", color)
    one += stroke("M38-40C42 16-6 52-64 32", SHADE, 3) + stroke("M38-55l2-10", _STALK, 11)
    return moved(one, -10, -16, 16) + moved(one, 6, 12)


def berries(color: str) -> str:
    berry = dot(0, 0, 19, SHADE) + dot(0, -1, 18, color) + dot(-6, -7, 4, SHINE)
    spots = ((-18, -26), (16, -28), (-44, 0), (44, 0), (-14, 2), (16, 0))
    punnet = patch("M-68 8H68L56 70H-56z", "#7fb7a4") + stroke("M-30 28v26M0 28v26M30 28v26", SHADE, 7)
    return (
        _leaf(10, -42) + "".join(moved(berry, x, y) for x, y in spots) + punnet + slab(4, 142, 10, "#9bcbba")
    )


def strawberry(color: str) -> str:
    seeds = "".join(
        oval(x, y, 2, 3, "#ffe6a1") for x, y in ((-20, -6), (0, 0), (20, -6), (-11, 18), (11, 18), (0, 36))
    )
    one = patch("M0 54C-50 24-52-36 0-32C52-36 50 24 0 54", color) + seeds
    one += patch("M0-20L-16-14L-14-26L-34-30L-10-38L0-52L10-38L34-30L14-26L16-14z", DARK_GREEN)
    return moved(one, -32, -4, 18) + moved(one, 32, 16, -16)


def grapes(color: str) -> str:
    grape = dot(0, 0, 18, SHADE) + dot(0, -1, 17, color) + dot(-5, -6, 4, SHINE)
    rows = (
        moved(grape, n * 29 - (3 - row) * 14.5, row * 26 - 26) for row in range(4) for n in range(4 - row)
    )
    return stroke("M0-36L-6-66", _STALK, 6) + _leaf(0, -48) + "".join(rows)


def avocado(color: str) -> str:
    skin = "M0-62C30-62 28-20 42 8C62 80-62 80-42 8C-28-20-30-62 0-62"
    half = patch(skin, color) + moved(patch(skin, "#d6e48a"), 0, 0, 0, 0.87) + dot(0, 22, 21, "#8a5329")
    return moved(patch(skin, "#2c4a24"), -28, -2, -16) + moved(half + dot(-7, 15, 5, SHINE), 24, 6, 12)


def carrot(color: str) -> str:
    one = stroke("M0-36L-12-68M0-36V-74M0-36L12-68", GREEN, 7) + patch(
        "M-17-34Q0-48 17-34Q14 30 0 74Q-14 30-17-34", color
    )
    one += stroke("M-14-14h12M4 8h8M-9 28h8", SHADE, 3)
    return moved(one, -20, -4, 22) + moved(one, 22, 4, 34)


def florets(color: str) -> str:
    heads = ((-42, -6, 28), (42, -6, 28), (-20, -36, 30), (22, -36, 30), (0, -4, 28))
    crown = "".join(dot(x, y, size, color) + dot(x - 6, y - 8, size / 3, "#ffffff22") for x, y, size in heads)
    return patch("M-40 4H40Q14 30 18 70H-18Q-14 30-40 4", "#a9cf72") + crown


def leaves(color: str) -> str:
    leaf = patch("M0 10C-46-10-34-70 0-84C34-70 46-10 0 10", color) + stroke(
        "M0 44V-62M0-16l-15-16M0-30l15-16", "#c4e39a", 4
    )
    bunch = "".join(moved(moved(leaf, 0, -28), 0, 50, turn) for turn in (-28, 28, 0))
    return bunch + slab(44, 26, 9, "#d9534a")


def pepper(color: str) -> str:
    lobes = oval(-28, 14, 31, 54, color) + oval(28, 14, 31, 54, color) + oval(0, 16, 31, 56, SHADE)
    stem = stroke("M0-38Q-2-60 14-64", DARK_GREEN, 11)
    return lobes + oval(0, 16, 28, 56, color) + stem + stroke("M-46 10Q-47-14-38-24", SHINE, 6)


def bulb(color: str) -> str:
    body = patch("M-8-64H8C10-30 62-30 62 18C62 84-62 84-62 18C-62-30-10-30-8-64", color)
    return body + stroke("M-3-44C-44 0-40 44-14 64M3-44C44 0 40 44 14 64M0-40V64", SHADE, 3)


def tuber(color: str) -> str:
    one = (
        oval(0, 0, 55, 37, SHADE)
        + oval(0, -1, 53, 35, color)
        + stroke("M-26-8h5M12 12h5M22-14h4", "#0003", 4)
    )
    return moved(one, -18, -12, -24) + moved(one, 18, 32, 8)


def cucumber(color: str) -> str:
    whole = slab(-78, 42, 156, color, 21) + stroke("M-8-58V58M8-50V50", "#ffffff30", 4)
    cut = dot(0, 0, 26, color) + dot(0, 0, 22, "#e4f2c0") + dot(0, 0, 11, "#c4df93")
    return moved(whole, -8, -2, 44) + moved(cut, 42, 44)


def mushroom(color: str) -> str:
    one = slab(-6, 34, 54, "#f1e4cf", 13) + patch("M-48 6C-52-58 52-58 48 6Q0 16-48 6", color)
    return moved(one, -24, -4, -14) + moved(one, 34, 26, 12, 0.85)


def eggs(color: str) -> str:
    row = "".join(oval(x, -2, 21, 28, color) + oval(x - 7, -12, 4, 7, SHINE) for x in (-46, 0, 46))
    cups = "".join(moved(slab(14, 44, 46, "#b9b5a7", 13), x, 0) for x in (-46, 0, 46))
    return slab(-52, 144, 66, "#a39f90", 10) + row + cups + slab(8, 152, 14, "#cfcbbd")


def cheese(color: str) -> str:
    top = "M-72 0L26-48Q66-34 72 0z"
    holes = dot(-36, 28, 10, SHADE) + dot(8, 40, 7, SHADE) + dot(42, 22, 12, SHADE)
    return slab(-1, 144, 60, color) + patch(top, color) + patch(top, SHINE) + holes


def loaf(color: str) -> str:
    body = patch("M-76 40C-88-62 88-62 76 40Q74 58 50 58H-50Q-74 58-76 40", color)
    return body + slab(42, 136, 16, SHADE, 8) + stroke("M-44 10l18-28M-8 10l18-34M28 12l16-28", "#fbe7bd", 9)


def ring(color: str) -> str:
    one = stroke("M0-34a40 34 0 1 0 .1 0", color, 36) + stroke(
        "M-42-12l5-5M-14-38h7M22-34l6 3M44 4v6M-22 30l6 3", PAPER, 3
    )
    return moved(one, 0, 12, 0, 1.15)


def _tray(food: str) -> str:
    return (
        slab(-48, 164, 112, "#30353a", 14)
        + slab(-40, 148, 96, "#454c53", 9)
        + food
        + moved(slab(0, 42, 22, PAPER, 3), 48, 30)
    )


def meat(color: str) -> str:
    cut = "M-58 0C-62-40 10-34 46-28C78-16 52 28 12 28C-14 56-56 44-58 0"
    marbling = stroke("M-34-6Q-12 6-22 28M-8-16Q14 4 36-8", SHINE, 3)
    return _tray(patch(cut, "#fbe9dd") + moved(patch(cut, color), 0, 0, 0, 0.89) + marbling)


def fish(color: str) -> str:
    fillet = slab(-17, 122, 35, color, 14) + stroke(
        "M-42-12q12 12 0 24M-16-12q12 12 0 24M10-12q12 12 0 24M36-12q12 12 0 24", SHINE, 3
    )
    return _tray(moved(fillet, 0, -13, -4) + moved(fillet, -4, 28, -4))
