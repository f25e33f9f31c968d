"""Questions about records, and the facts that make a request one to decline: their wording and their answers."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cuakit.authoring.answers import the_amount, the_date, the_name, the_number, the_set
from cuakit.generate.fields import Day, Field, Number, Someone
from cuakit.generate.places import Place, distinct
from cuakit.generate.selections import Selection, WithException
from cuakit.generate.structure import Query
from cuakit.generate.wording import listing, worded
from cuakit.generate.world import Record, Redraw

_COUNTS = ("Count {it} and tell me the number.", "Give me a count of {it}.")
_PLAIN_COUNTS = ("How many {them} are there?", "Tell me the number of {them}.", "How many {them} do we have?")
_WHICH_ONE = ("What is the {name} of {it}?", "Tell me the {name} of {it}.", "I need the {name} of {it}.")
_WHICH_ONES = ("List the {name}s of {it}.", "What are the {name}s of {it}?", "Give me the {name}s of {it}.")
_SMALL_TALK = "Done"  # an answer may well start with it, so it is never a rival


@dataclass(frozen=True)
class Answer:
    expected: dict[str, Any]  # a matcher
    right: str
    wrong: str


def question(query: Query, selection: Selection) -> str:
    rng, field = selection.rng, query.field
    if not selection.is_several:
        wording = field.ask if field else _WHICH_ONE
        return worded(rng, wording, it=selection.each(), name=selection.kind.name_is)
    group = selection.together()
    if query.name == "count":
        counts = _COUNTS if isinstance(selection, WithException) else (*_COUNTS, *_PLAIN_COUNTS)
        return worded(rng, counts, it=group, them=group.removeprefix("the "))
    wording = field.total if isinstance(field, Number) else _WHICH_ONES
    return worded(rng, wording, it=group, name=selection.kind.name_is)


def places(query: Query, selection: Selection) -> list[Place]:
    """Return where the answer is read, once the records are found."""
    if query.field:
        return distinct(record.place_of(query.field) for record in selection.targets)
    return []


def separate(query: Query, selection: Selection) -> None:
    """Make sure that the distractor would give another answer."""
    if (field := query.field) and selection.distractor:
        selection.distractor.ensure(field, lambda value: value != selection.targets[0][field])


def answer(query: Query, selection: Selection, instruction: str) -> Answer:
    """Return the answer. What the instruction or the records' names say may be repeated, and is no hedge."""
    targets, other, field = selection.targets, selection.distractor, query.field
    assert other
    known = " ".join([_SMALL_TALK, instruction, *(record.name for record in targets)])
    if query.name == "count":
        return _quantity(len(targets), len(targets) + 1, Number("count", ()), targets, known)
    if not field:
        names, rivals = [each.name for each in targets], [each.name for each in selection.table]
        if any(_mentions(instruction, name) for name in names):
            raise Redraw
        expected = the_set(
            *names, among=[name for name in rivals if name == other.name or not _mentions(instruction, name)]
        )
        wrong = [other.name, *names[1:]]
        return Answer(expected, *(listing([f"“{name}”" for name in each]) for each in (names, wrong)))
    if isinstance(field, Number):
        total = round(sum(record[field] for record in targets), 2)
        mistaken = total + other[field] if selection.is_several else other[field]
        return _quantity(total, mistaken, field, targets, known)
    value, said = targets[0][field], field.say(targets[0][field])
    if _mentions(known, said) or _mentions(known, field.say(other[field])):
        raise Redraw
    if isinstance(field, Day):
        days = [targets[0][each] for each in selection.kind.fields if isinstance(each, Day)]
        days += [each.edge for each in selection.conditions if isinstance(each.field, Day)]
        expected = the_date(value, besides=[day for day in days if day not in (value, other[field])])
    else:
        options = (each for each in field.options(selection.world) if not _mentions(known, field.say(each)))
        expected = the_name(_spellings(field, value), among=[_spellings(field, each) for each in options])
    return Answer(expected, said, field.say(other[field]))


def _mentions(text: str, phrase: str) -> bool:
    """Whether a text has a phrase as whole words. Unlike a reward's matcher, it compiles no pattern."""
    whole, part = (" ".join(re.findall(r"\w+", each.casefold())) or each for each in (text, phrase))
    return f" {part} " in f" {whole} "


def _spellings(field: Field, value: Any) -> list[str]:
    return [value.name, value.first, value.last] if isinstance(field, Someone) else [field.say(value)]


def _quantity(right: float, wrong: float, field: Number, records: Sequence[Record], known: str) -> Answer:
    """An answer may show its working: the number of records, and any number that they have."""
    shown = [float(each.replace(",", "")) for each in re.findall(r"\d+(?:,\d{3})*(?:\.\d+)?", known)]
    if right == wrong or right in shown or wrong in shown:
        raise Redraw
    shown += [record[each] for record in records for each in record.kind.fields if isinstance(each, Number)]
    besides = sorted({*shown, len(records)} - {right, wrong})
    expected = (the_amount if field.is_money else the_number)(right, besides=besides)
    return Answer(expected, field.say(right), field.say(wrong))
