"""Drawn photographs that suit their subject, and a small library to pick from where nothing can be uploaded."""

from __future__ import annotations

import re
from functools import lru_cache

from cuakit.apps.web.pictures import picture

_SCENES = {
    "mountains": "mountain peak alpine summit ridge glacier hike",
    "forest": "forest pine wood trail cabin fern",
    "city": "city skyline street rooftop downtown night",
    "hills": "hill meadow valley dune vineyard sunset sunrise field",
}
_OBJECTS = {
    "coffee": "coffee latte espresso",
    "croissant": "croissant bakery pastry sourdough",
    "cake-slice": "cake tart dessert",
    "soup": "soup ramen noodle stew",
    "salad": "salad",
    "pizza": "pizza",
    "cat": "cat kitten",
    "dog": "dog puppy",
    "bike": "bike bicycle cycling",
    "flower-2": "flower bloom garden",
    "sprout": "plant herb",
    "armchair": "chair sofa nook",
    "lamp": "lamp lighting",
    "shirt": "shirt outfit jacket linen",
    "palette": "paint watercolor",
    "book-open": "book",
    "scissors": "craft sewing",
}
LIBRARY = {
    f"https://images.example.com/library/{name.lower().replace(' ', '-')}.jpg": name
    for name in (
        *("Mountain ridge", "Pine forest", "City skyline", "Rolling hills"),
        *("Coffee cup", "Sleeping cat", "Bicycle", "Garden flowers"),
    )
}


def _subject(words: set[str], subjects: dict[str, str]) -> str | None:
    return next((name for name, hints in subjects.items() if not words.isdisjoint(hints.split())), None)


@lru_cache(maxsize=4096)
def photo(address: str | None, caption: str = "") -> str:
    """Return an `src` for a drawn photograph. The address decides the subject, else the caption."""
    for text in (address or "", caption):
        words = {word.removesuffix("s") for word in re.findall(r"[a-z]+", text[:300].lower())}
        icon, scene = _subject(words, _OBJECTS), _subject(words, _SCENES)
        if icon or scene:
            return picture(address, scene=scene, icon=icon)
    return picture(address)
