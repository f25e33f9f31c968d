"""Chooses a product's drawing by the words of its name."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from random import Random

from cuakit.apps.grocery import fresh, packs
from cuakit.apps.grocery.colors import SHADE
from cuakit.apps.web import svg_uri
from cuakit.apps.web.svg import moved, oval, slab

_COLORS = {
    "red": "#dc3f32",
    "wine": "#8e2f56",
    "pink": "#f0a79b",
    "coral": "#f5865a",
    "orange": "#f6941f",
    "yellow": "#f7ce3e",
    "gold": "#d9a04b",
    "tan": "#ddb98c",
    "brown": "#7a4a2b",
    "cream": "#f3e7cf",
    "lime": "#9bc53d",
    "green": "#3c8a41",
    "blue": "#4b56a5",
    "sky": "#a8d8ee",
    "white": "#e6ebef",
}
# For each drawing, runs of "color: the words that are drawn in it".
_LOOSE: dict[Callable[[str], str], str] = {
    fresh.apple: "red: apple fruit; lime: pear; coral: peach mango nectarine; wine: plum",
    fresh.citrus: "orange: orange clementine grapefruit; yellow: lemon pineapple; lime: lime melon kiwi",
    fresh.tomato: "red: tomato",
    fresh.banana: "yellow: banana",
    fresh.berries: "blue: blueberries berries blackberries; red: raspberries cherries",
    fresh.strawberry: "red: strawberries strawberry",
    fresh.grapes: "wine: grape",
    fresh.avocado: "green: avocado",
    fresh.carrot: "orange: carrot",
    fresh.florets: "green: broccoli produce vegetable; cream: cauliflower",
    fresh.leaves: "green: spinach kale basil cilantro parsley herb greens; lime: lettuce romaine salad celery",
    fresh.pepper: "red: pepper",
    fresh.bulb: "gold: onion; cream: garlic",
    fresh.tuber: "tan: potato ginger; gold: roll bun croissant muffin",
    fresh.cucumber: "green: cucumber zucchini",
    fresh.mushroom: "tan: mushroom",
    fresh.eggs: "tan: egg",
    fresh.cheese: "yellow: cheese swiss deli; orange: cheddar; cream: parmesan mozzarella feta",
    fresh.loaf: "gold: bread loaf baguette sourdough bakery",
    fresh.ring: "gold: bagel donut",
    fresh.meat: "red: beef steak meat lamb bacon salami; pink: chicken turkey pork ham sausage breast thigh",
    fresh.fish: "coral: salmon shrimp seafood; cream: cod fish tilapia",
}
_PACKED: dict[Callable[[str, str, str], str], str] = {
    packs.carton: "white: milk cream creamer dairy; gold: broth",
    packs.bottle: (
        "orange: juice beverage kombucha; lime: oil; sky: water; yellow: lemonade mustard; red: ketchup; "
        "wine: wine vinegar; brown: syrup cola beer; blue: detergent"
    ),
    packs.can: "brown: beans; tan: chickpeas tuna; red: soup soda; yellow: corn; sky: seltzer",
    packs.jar: "red: sauce salsa marinara; wine: jam; gold: honey peanut; green: pesto pickles olives; orange: vitamin",
    packs.box: (
        "gold: cereal crackers granola waffles breakfast bars; yellow: pasta spaghetti penne; tan: oats oatmeal; "
        "green: tea; red: pizza; brown: cookies; white: tissues diapers wipes baby"
    ),
    packs.bag: (
        "yellow: chips popcorn snacks; brown: coffee almonds nuts pretzels pet food; cream: rice flour sugar "
        "quinoa tortillas; lime: peas frozen"
    ),
    packs.tub: "sky: yogurt; tan: hummus; pink: gelato ice",
    packs.block: "yellow: butter; brown: chocolate; cream: tofu",
    packs.pump: "lime: soap cleaner; sky: shampoo lotion health toothpaste",
    packs.rolls: "white: towels paper household",
}
# Names in which the last word would mislead.
_PHRASES = {"peanut butter": "peanut", "ice cream": "gelato", "canned tomatoes": "sauce"}
_INKS = ("#1f5f9e", "#2c7a57", "#b8402f", "#27808c", "#a8671a", "#56508f", "#33475b", "#8c3a55")
_BOARDS = ("#f6e3c0", "#dcebd2", "#f8d9cd", "#d8e6ea", "#ece0ef")


def _words(runs: str) -> Iterable[tuple[str, str]]:
    for run in runs.split("; "):
        color, _, words = run.partition(": ")
        yield from ((word, _COLORS[color]) for word in words.split())


_LOOSE_BY_WORD = {word: (draw, color) for draw, runs in _LOOSE.items() for word, color in _words(runs)}
_PACKED_BY_WORD = {word: (draw, color) for draw, runs in _PACKED.items() for word, color in _words(runs)}


def _body(name: str, brand: str) -> str:
    """The last known word names the thing: orange juice is juice."""
    text, ink = name.lower(), Random(ascii((name, brand))).choice(_INKS)
    for phrase, word in _PHRASES.items():
        text = text.replace(phrase, word)
    words = re.findall("[a-z]+", text)
    for word in reversed(words):
        for stem in (word, word.removesuffix("s"), word.removesuffix("es")):
            if stem in _LOOSE_BY_WORD:
                draw, color = _LOOSE_BY_WORD[stem]
                return draw(color)
            if stem in _PACKED_BY_WORD:
                pack, color = _PACKED_BY_WORD[stem]
                return pack(color, ink, word.title())
    return packs.box(_COLORS["gold"], ink, words[-1][:12].title() if words else "Larderly")


@lru_cache(maxsize=2048)
def drawn(name: str, brand: str = "") -> str:
    return svg_uri(oval(90, 163, 58, 6, SHADE) + moved(_body(name, brand), 90, 88), 180, 180)


@lru_cache(maxsize=256)
def spread(*names: str) -> str:
    """A recipe's first ingredients, set out on a counter."""
    body = f"<rect width='480' height='240' fill='{_BOARDS[len(''.join(names)) % len(_BOARDS)]}'/>"
    body += moved(slab(0, 480, 70, "#d9b382", 0) + slab(0, 480, 5, SHADE, 0), 240, 172)
    spots = ((240, 140, 1.0), (112, 134, 0.85), (368, 134, 0.85))
    placed = [
        moved(_body(name, ""), x, y, 0, scale) for name, (x, y, scale) in zip(names, spots, strict=False)
    ]
    return svg_uri(body + "".join(reversed(placed)), 480, 240)
