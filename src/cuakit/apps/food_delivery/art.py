"""Chooses a drawing by the words of a name, and sets it on a table."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from random import Random

from cuakit.apps.food_delivery import dishes
from cuakit.apps.web import can_load, svg_uri

Drawing = Callable[[Random], str]

_KEYWORDS: dict[Drawing, str] = {
    dishes.pizza: "pizza margherita pepperoni calzone",
    dishes.burger: "burger cheeseburger hamburger slider american",
    dishes.sushi: "sushi roll nigiri sashimi maki japanese",
    dishes.ramen: "ramen pho udon noodle laksa thai mein japchae vietnamese asian",
    dishes.pasta: "pasta spaghetti penne linguine fettuccine carbonara lasagna ravioli rigatoni mac italian",
    dishes.taco: "taco nacho quesadilla mexican",
    dishes.wrap: "burrito wrap shawarma gyro enchilada",
    dishes.curry: "curry masala korma vindaloo dal paneer tikka tofu indian",
    dishes.rice_bowl: "bowl rice poke bibimbap biryani risotto korean",
    dishes.salad: "salad greens slaw coleslaw edamame guacamole kimchi healthy vegan vegetarian",
    dishes.soup: "soup chowder bisque stew chili hummus",
    dishes.dumplings: "dumpling gyoza wonton bao potsticker bun chinese",
    dishes.fried: "chicken wing tender drumstick",
    dishes.fritters: "falafel samosa nugget meatball arancini ring tempura fritter mediterranean",
    dishes.fries: "fries chips wedge tots",
    dishes.sandwich: "sandwich sub panini club melt blt deli",
    dishes.steak: "steak beef rib brisket pork lamb kebab bulgogi bbq grill",
    dishes.fish: "fish salmon tuna cod shrimp seafood",
    dishes.pancakes: "pancake waffle crepe toast breakfast brunch",
    dishes.cake: "cake cheesecake tiramisu brownie pie tart baklava dessert",
    dishes.ice_cream: "gelato sundae sorbet cream mochi kulfi",
    dishes.pastry: "cookie donut muffin croissant churro cannoli bakery",
    dishes.flatbread: "bread naan pita roti focaccia knot",
    dishes.coffee: "coffee latte espresso cappuccino mocha chai cafe",
    dishes.drink: "drink beverage soda cola lemonade juice tea smoothie shake milkshake lassi horchata water",
}
_BY_WORD = {word: drawing for drawing, words in _KEYWORDS.items() for word in words.split()}
_TABLES = ("#f6d9b8", "#f4c7bb", "#cfe3d0", "#f7e2a3", "#c9dde6", "#e6d3c3", "#dcd3ea")
_CLOTHS = ("#b9472f", "#1f5a52", "#e0a53a", "#33415c", "#8a5a3c", "#6b8f5a", "#7b3548", "#d9825b")


def _drawing(*names: str) -> Drawing:
    """The last known word names the dish: a chicken burrito is a burrito."""
    for name in names:
        for word in reversed(re.findall("[a-z]+", name.lower().partition(" with ")[0])):
            for stem in (word, word.removesuffix("s"), word.removesuffix("es")):
                if stem in _BY_WORD:
                    return _BY_WORD[stem]
    return dishes.rice_bowl


@lru_cache(maxsize=256)
def sticker(name: str) -> str:
    """The drawing alone, on nothing."""
    return svg_uri(dishes.placed(_drawing(name)(Random(ascii(name))), 100, 100), 200, 200)


@lru_cache(maxsize=2048)
def dish_picture(name: str, category: str = "", address: str = "") -> str:
    if can_load(address):
        return address
    rng = Random(ascii(name))
    table = f"<rect width='220' height='220' fill='{rng.choice(_TABLES)}'/>"
    return svg_uri(table + dishes.placed(_drawing(name, category)(rng), 110, 110), 220, 220)


@lru_cache(maxsize=512)
def cover(name: str, cuisine: str, menu: tuple[str, ...], *, wide: bool = False) -> str:
    """A spread of a restaurant's food, with its first dish in the middle."""
    rng, width = Random(ascii(name)), 1180 if wide else 440
    kinds = list(dict.fromkeys(_drawing(dish, cuisine, name) for dish in menu)) or [_drawing(cuisine, name)]
    body = f"<rect width='{width}' height='220' fill='{rng.choice(_CLOTHS)}'/>"
    body += f"<path d='M0 55H{width}M0 110H{width}M0 165H{width}' stroke='#fff1' stroke-width='22'/>"
    rest = kinds[1:] or kinds
    rng.shuffle(rest)
    for n, offset in enumerate((-180, 180, -345, 345, -510, 510) if wide else (-172, 172)):
        body += dishes.placed(rest[n % len(rest)](rng), width / 2 + offset, rng.choice((78, 142)), 0, 0.76)
    return svg_uri(body + dishes.placed(kinds[0](rng), width / 2, 110, 0, 1.05), width, 220)
