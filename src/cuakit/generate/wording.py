"""Filling in wordings, and putting modifiers around a noun."""

from __future__ import annotations

import re
from collections.abc import Sequence
from random import Random

Wording = str | Sequence[str]
NOUN = "{noun}"
_PREPOSITIONS = {"about", "at", "by", "for", "from", "in", "on", "to", "under"}
_PLURAL_VERBS = {"is": "are", "has": "have", "was": "were", "does": "do"}


def each_of(wording: Wording) -> Sequence[str]:
    return [wording] if isinstance(wording, str) else wording


def filled(wording: str, /, **values: str) -> str:
    """Return a wording with these placeholders filled, and any others left in it."""
    return re.sub(r"{(\w+)}", lambda found: values.get(found[1], found[0]), wording)


def worded(rng: Random, wording: Wording, /, **values: str) -> str:
    return filled(rng.choice(each_of(wording)), **values)


def _position(modifier: str) -> int:
    """English puts "from Ada" before "due in May", and both before "with a star"."""
    if (first := modifier.split()[0]) == "of":  # after another modifier, it would seem to belong to that
        return -1
    return 0 if first in _PREPOSITIONS else 3 if first == "that" else 2 if first.startswith("with") else 1


def modified(noun: str, modifiers: Sequence[str], *, is_plural: bool = False) -> str:
    """Return a noun with its modifiers. One that holds `{noun}` goes around it, and the others after it."""
    for modifier in (each for each in modifiers if NOUN in each):
        noun = modifier.replace(NOUN, noun)
    after = sorted((each for each in modifiers if each and NOUN not in each), key=_position)
    for before, modifier in zip([None, *after], after, strict=False):
        is_negated = modifier.startswith("without ") and before is not None and _position(before) > 0
        if before and (is_negated or _position(before) == _position(modifier) > 0):
            first, _, rest = modifier.partition(" ")
            is_repeated = first in ("with", "that") and before.startswith(f"{first} ")
            is_repeated &= not (rest.startswith("I ") or before.startswith("that I "))
            modifier = f"and {rest if is_repeated else modifier}"
        noun += f" {modifier}"
    return filled(noun, **{one: many if is_plural else one for one, many in _PLURAL_VERBS.items()})


def listing(parts: Sequence[str]) -> str:
    return " and ".join(parts) if len(parts) < 3 else f"{', '.join(parts[:-1])} and {parts[-1]}"


def tidied(text: str) -> str:
    """Drop the comma that closes an aside, and a second full stop, where other punctuation is there already."""
    return re.sub(r"([.?!]”)\.", r"\1", re.sub(r",([,.?:])", r"\1", text))


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def uncapitalized(text: str) -> str:
    return text if text.startswith(("I ", "I'")) else text[:1].lower() + text[1:]
