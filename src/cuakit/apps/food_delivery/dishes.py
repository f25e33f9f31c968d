"""Drawings of food, each about 180 units across and centred on the origin."""

from __future__ import annotations

import math
from random import Random

from cuakit.apps.web.svg import oval, patch, slab, stroke

HERB, LEAF, TOMATO, YOLK, CRUST, CREAM = "#3f8f3a", "#7cbf4a", "#dd3b2a", "#fbc33c", "#dc9a45", "#fff6e3"
_LEAF_BIT = f"<path d='M-8 0Q0-9 8 0Q0 8-8 0' fill='{HERB}'/>"
_SEED = f"<ellipse rx='3' ry='1.5' fill='{CREAM}'/>"
_SHADOW = "#0002"


def _disc(radius: float, fill: str, x: float = 0, y: float = 0) -> str:
    return f"<circle cx='{x}' cy='{y}' r='{radius}' fill='{fill}'/>"


def _bar(y: float, width: float, height: float, fill: str, corner: float = 7) -> str:
    return slab(y, width, height, fill, corner)


def placed(body: str, x: float, y: float, turn: float = 0, scale: float = 1) -> str:
    return f"<g transform='translate({x:.0f} {y:.0f})rotate({turn:.0f})scale({scale})'>{body}</g>"


def _scatter(rng: Random, piece: str, count: int, reach: float) -> str:
    """Spread evenly, as the seeds of a sunflower are."""
    start = rng.uniform(0, math.tau)
    spots = ((reach * math.sqrt((n + 0.5) / count), start + n * 2.4) for n in range(count))
    return "".join(
        placed(piece, far * math.cos(to), far * math.sin(to), rng.randrange(180)) for far, to in spots
    )


def _plate() -> str:
    return _disc(90, _SHADOW, 3, 5) + _disc(90, "#fff") + _disc(72, "#f3f1ec")


def _bowl(rng: Random, filling: str) -> str:
    glaze = rng.choice(("#27415f", "#2b2b2e", "#fff", "#2f6f68"))
    return _disc(86, _SHADOW, 4, 6) + _disc(86, glaze) + _disc(77, "#f6f0e4") + _disc(71, filling)


def _saucer() -> str:
    return oval(2, 62, 90, 19, _SHADOW) + oval(0, 57, 90, 19, "#fff")


def _strands(rng: Random, count: int) -> str:
    curl = "M-24 4Q-8-24 20-8M-21 11Q-6-15 18-1"
    return _scatter(rng, stroke(curl, "#dfa73f", 6) + stroke(curl, "#fbdc83", 3.5), count, 42)


def _egg(x: float, y: float) -> str:
    return oval(x, y, 19, 15, "#fff") + _disc(9, "#f7a21b", x, y)


def pizza(rng: Random) -> str:
    base = _disc(88, _SHADOW, 3, 5) + _disc(88, CRUST) + _disc(77, "#cf4426") + _disc(71, "#fbd36b")
    topping = _disc(11, rng.choice(("#c1301f", TOMATO))) + _disc(2, "#f3997a", 3, 2)
    cuts = stroke("M-80 0H80M0-80V80M-57-57L57 57M57-57L-57 57", "#b8742e", 1.5)
    melted = _scatter(rng, oval(0, 0, 13, 9, "#fff0bd"), 7, 60)
    return base + melted + cuts + _scatter(rng, topping, 11, 64) + _scatter(rng, _LEAF_BIT, 7, 60)


def burger(rng: Random) -> str:
    layers = _bar(34, 128, 26, CRUST, 13) + _bar(13, 138, 25, "#5d3220", 12)
    layers += patch("M-66 9H66L44 29L22 17L-4 34L-32 17L-50 26z", YOLK) + _bar(-1, 126, 12, TOMATO)
    lettuce = stroke("M-68-3q8 9 17 0t17 0t17 0t17 0t17 0t17 0t17 0t17 0", LEAF, 9)
    bun = patch("M-66-8C-70-82 70-82 66-8z", "#e8a548") + stroke("M-44-36Q-34-50-16-53", "#f6c97e", 5)
    return _saucer() + layers + lettuce + bun + placed(_scatter(rng, _SEED, 8, 22), 10, -36)


def sushi(rng: Random) -> str:
    filling = _disc(8, rng.choice(("#f4794d", "#d8434e"))) + _disc(4, LEAF, 5, 4)
    roll = _disc(22, "#1f3326") + _disc(18, "#fff") + filling
    stripes = stroke("M-12-14l24-7M-12 0l24-7M-12 14l24-7", "#ffd0b3", 2.5)
    nigiri = _bar(-28, 36, 56, "#fff", 15) + _bar(-31, 30, 58, "#f8834f", 11) + stripes
    board = _bar(-63, 180, 138, _SHADOW, 12) + _bar(-69, 178, 138, "#c99359", 12)
    return board + "".join(placed(roll, x, 38) + placed(nigiri, x, -26, 14) for x in (-54, 0, 54))


def ramen(rng: Random) -> str:
    pork = _disc(19, "#a75f3c") + _disc(15, "#efbd9c") + stroke("M-7 3a7 7 0 1 1 9 4", "#d28e6c", 2)
    toppings = placed(pork, -38, 22) + placed(pork, -16, 42) + _egg(34, 28) + _egg(42, -4)
    chopsticks = stroke("M-84-36L84-76M-82-24L88-62", "#8a4b26", 5)
    onions = _scatter(rng, _disc(4, LEAF), 8, 26)
    return _bowl(rng, "#d9903f") + _strands(rng, 8) + toppings + onions + chopsticks


def pasta(rng: Random) -> str:
    sauce = _scatter(rng, oval(0, 0, 15, 11, "#cf3f24"), 6, 20) + _scatter(rng, _SEED, 7, 26)
    return _plate() + _disc(52, "#e9b652") + _strands(rng, 13) + sauce + _scatter(rng, _LEAF_BIT, 4, 34)


def taco(rng: Random) -> str:
    colors = (LEAF, "#7a3f22", TOMATO, HERB, "#7a3f22", CREAM, LEAF, TOMATO, HERB)
    heap = "".join(placed(_disc(11, color, -52), 0, 26, 14 + n * 19) for n, color in enumerate(colors))
    shell = heap + patch("M-58 32C-58-40 58-40 58 32z", "#f6c452")
    shell += placed(_scatter(rng, _disc(2, CRUST), 6, 22), 0, 8)
    return _plate() + placed(shell, -10, -24, -14) + placed(shell, 10, 24, -14)


def wrap(rng: Random) -> str:
    filling = _scatter(rng, _disc(5, TOMATO) + _disc(4, HERB, 7) + _disc(4, CREAM, 0, 7), 4, 14)
    half = (
        _bar(-36, 56, 96, "#efcf94", 22) + _bar(14, 58, 48, "#c9ced4", 12) + stroke("M-18 4l34-10", CRUST, 3)
    )
    half += oval(0, -34, 28, 25, "#fbe6b8") + oval(0, -34, 23, 20, "#7a3f22") + placed(filling, -1, -35)
    return _plate() + placed(half, -30, 0, -12) + placed(half, 32, 2, 14)


def curry(rng: Random) -> str:
    chunks = _scatter(rng, _bar(-8, 21, 17, "#b5451b") + _bar(-6, 13, 7, "#ee9a4d"), 8, 54)
    rice = patch("M-12-70C-42-30 0 10-34 62A71 71 0 0 1-12-70", "#fffaf0")
    cream = stroke("M4 14C44 24 50-30 14-24", CREAM, 3)
    sauce = rng.choice(("#e0701f", "#d95a26", "#e69a26"))
    return _bowl(rng, sauce) + chunks + rice + cream + _scatter(rng, _LEAF_BIT, 5, 44)


def rice_bowl(rng: Random) -> str:
    colors = ("#ee6c4a", LEAF, "#8a4526", "#f59a2c", "#8b3d7c")
    heaps = (placed(_scatter(rng, _bar(-7, 17, 14, color, 4), 5, 19), 43, 0) for color in colors)
    return _bowl(rng, "#fffaf0") + "".join(placed(h, 0, 0, n * 72) for n, h in enumerate(heaps)) + _egg(0, 0)


def salad(rng: Random) -> str:
    leaves = _scatter(rng, oval(0, 0, 24, 14, LEAF) + stroke("M-16 0H16", "#b9e07f", 2), 11, 58)
    tomatoes = _scatter(rng, _disc(10, TOMATO) + _disc(6, "#f47a58"), 5, 56)
    cucumber = _scatter(rng, _disc(11, "#2f7434") + _disc(9, "#dff0b8"), 4, 48)
    return _bowl(rng, HERB) + leaves + cucumber + tomatoes + _scatter(rng, _bar(-4, 9, 9, CREAM, 2), 7, 54)


def soup(rng: Random) -> str:
    swirl = stroke("M0 0c14-14 28 10 8 22s-44-10-28-36s58-18 60 16", CREAM, 4)
    croutons = _scatter(rng, _bar(-5, 11, 11, "#f3cd82", 2), 5, 52)
    return _bowl(rng, "#e5712f") + swirl + croutons + _scatter(rng, _LEAF_BIT, 4, 44)


def dumplings(rng: Random) -> str:
    pleats = stroke("M-12-10l3 10M0-14v12M12-10l-3 10", "#d9b87e", 2)
    piece = patch("M-28 12C-26-26 26-26 28 12Q0 26-28 12", "#dfa653") + patch(
        "M-28 9C-26-26 26-26 28 9Q0 19-28 9", "#fdeecb"
    )
    ring = "".join(placed(placed(piece + pleats, 0, -49), 0, 0, turn) for turn in range(0, 360, 72))
    steamer = _disc(88, _SHADOW, 3, 5) + _disc(88, "#d3a35f") + _disc(78, "#9c6a30") + _disc(74, "#5f9f45")
    return steamer + ring + _disc(21, "#fff") + _disc(16, "#54271a") + _scatter(rng, _SEED, 3, 9)


def fried(rng: Random) -> str:
    bone = stroke("M0 14V38", CREAM, 8) + _disc(5, CREAM, -4, 41) + _disc(5, CREAM, 4, 41)
    leg = bone + patch("M-7 24C-42-16-16-34 0-34S42-16 7 24z", "#c9681f") + oval(-4, -14, 12, 11, "#e3943c")
    legs = placed(leg, -40, -8, 20) + placed(leg, 8, -30, -30) + placed(leg, 6, 34, 70)
    dip = _disc(21, "#fff", 52, 12) + _disc(16, TOMATO, 52, 12)
    return _plate() + _scatter(rng, oval(0, 0, 26, 15, LEAF), 5, 52) + legs + dip


def fritters(rng: Random) -> str:
    ball = _disc(19, "#a85f22") + _disc(15, "#d68f36", -2, -2) + _disc(2, "#f6cf87", 4, -5)
    greens = _scatter(rng, oval(0, 0, 26, 15, LEAF), 6, 54)
    return _plate() + greens + _scatter(rng, ball, 7, 52) + _scatter(rng, _LEAF_BIT, 4, 44)


def fries(rng: Random) -> str:
    sticks = "".join(
        placed(_bar(rng.randint(-80, -58), 12, 100, ("#fbd05a", "#efb338")[n % 2], 2), n * 9, 0, n * 4)
        for n in (-4, 4, -3, 3, -2, 2, -1, 1, 0)
    )
    return _saucer() + sticks + patch("M-54-18Q0 22 54-18L40 62H-40z", TOMATO) + _disc(13, CREAM, 0, 32)


def sandwich(rng: Random) -> str:
    meat = rng.choice(("#e98f86", "#a8572f"))
    fillings = _bar(17, 160, 13, meat) + patch("M-72 12H72L50 26L20 16L-10 28L-44 16z", YOLK)
    lettuce = stroke("M-78 0q10 10 20 0t20 0t20 0t20 0t20 0t20 0t20 0t18 0", LEAF, 9)
    top = patch("M-80-4C-84-58 84-58 80-4z", "#e8a548") + stroke(
        "M-44-22l14-12M-8-22l14-14M28-20l14-12", CREAM, 5
    )
    return _saucer() + _bar(29, 156, 28, CRUST, 14) + fillings + _bar(4, 146, 10, TOMATO) + lettuce + top


def _grilled(rng: Random, edge: str, middle: str) -> str:
    cut = _bar(-30, 108, 60, edge, 24) + _bar(-27, 100, 49, middle, 22)
    cut += stroke("M-34 12l16-32M-10 14l16-34M14 14l16-34", edge, 4)
    sides = stroke("M-44 44l66 8M-42 53l58 8M-48 34l68 8", HERB, 6) + _disc(15, YOLK, 48, 30)
    return _plate() + sides + placed(cut + _scatter(rng, _LEAF_BIT, 2, 16), 0, -16, -12)


def steak(rng: Random) -> str:
    return _grilled(rng, "#4f2617", "#8f4a2b")


def fish(rng: Random) -> str:
    return _grilled(rng, "#d2602f", "#f79560")


def pancakes(rng: Random) -> str:
    stack = "".join(_bar(y, 132, 21, "#f6d089", 10) + _bar(y + 13, 128, 8, CRUST) for y in (38, 19, 0, -19))
    syrup = (
        oval(0, -19, 64, 15, "#e6a64b")
        + oval(0, -19, 46, 10, "#a9561b")
        + stroke("M-28-14V14M26-14V2", "#a9561b", 9)
    )
    berries = placed(_scatter(rng, _disc(7, "#43408c") + _disc(7, TOMATO, 11), 2, 12), 26, -30)
    return _saucer() + stack + syrup + placed(_bar(0, 26, 13, "#ffe98f", 3), -12, -34) + berries


def cake(rng: Random) -> str:
    sponge = rng.choice(("#5d3220", "#b9743a"))
    side = _bar(-16, 128, 76, sponge, 4) + _bar(4, 128, 9, CREAM, 0) + _bar(31, 128, 9, CREAM, 0)
    top = patch("M-64-12L36-52Q62-40 64-12z", "#f8dfc4") + stroke("M-62-14H62", "#fff", 7)
    return _saucer() + side + top + _disc(14, "#fff", 28, -40) + _disc(10, "#c81e3a", 28, -56)


def ice_cream(rng: Random) -> str:
    first, second, third = rng.sample(("#f7a1b5", "#fff1cf", "#7b4630", "#b5dc9a", "#fbc05c"), 3)
    scoops = _disc(33, third, 0, -42) + _disc(33, first, -27, -8) + _disc(33, second, 27, -8)
    cup = patch("M-64 2H64L48 66H-48z", "#3d8f9e") + _bar(-2, 136, 11, "#fff")
    return (
        oval(2, 67, 62, 9, _SHADOW)
        + stroke("M30-40L52-78", CRUST, 10)
        + scoops
        + cup
        + _disc(8, TOMATO, 0, -76)
    )


def pastry(rng: Random) -> str:
    cookie = (
        _disc(38, "#c98537")
        + _disc(35, "#e5ad5e", -1, -2)
        + _scatter(rng, _bar(-3, 9, 8, "#4f2617", 3), 6, 28)
    )
    return _plate() + placed(cookie, -28, -20) + placed(cookie, 32, -10) + placed(cookie, -4, 32)


def flatbread(rng: Random) -> str:
    bread = oval(0, 0, 66, 42, "#e2b267") + oval(0, -2, 62, 37, "#f6dba0")
    bread += _scatter(rng, oval(0, 0, 7, 4, "#b9743a"), 7, 34)
    return (
        _plate() + placed(bread, -4, -18, -20) + placed(bread + _scatter(rng, _LEAF_BIT, 4, 30), 4, 18, -10)
    )


def coffee(rng: Random) -> str:
    cup = placed(_bar(-11, 44, 22, "#fff", 10), 62, 22, 20) + _disc(60, _SHADOW, 2, 3) + _disc(59, "#fff")
    heart = patch("M0 28C-52-6-16-38 0-14C16-38 52-6 0 28", CREAM)
    saucer = _disc(86, _SHADOW, 3, 5) + _disc(86, rng.choice(("#2f6f68", "#c9553d")))
    return saucer + cup + _disc(51, "#8a4b26") + _disc(44, "#c48546") + heart


def drink(rng: Random) -> str:
    juice = patch("M-39-36H39L31 68H-31z", rng.choice(("#f9b233", "#f06a5b", "#f4d24b")))
    ice = placed(_scatter(rng, _bar(-9, 19, 19, "#fff7", 4), 4, 24), 0, 0)
    glass = (
        _disc(20, LEAF, -40, -54) + _disc(15, "#e4f3b5", -40, -54) + patch("M-44-56H44L35 74H-35z", "#fffb")
    )
    return oval(2, 74, 48, 8, _SHADOW) + glass + juice + stroke("M6 40L22-72L44-80", "#2f6f68", 6) + ice
