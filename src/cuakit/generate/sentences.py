"""Writing a task's instruction from its parts."""

from __future__ import annotations

import re
from collections.abc import Sequence
from random import Random

from cuakit.generate.arguments import Call
from cuakit.generate.catalog import Account
from cuakit.generate.selections import ByName, Selection
from cuakit.generate.wording import capitalized, each_of, filled, tidied, uncapitalized, worded

_OPENINGS = (
    *["{request}."] * 5,
    *["Please {request}."] * 4,
    "Could you {request}?",
    "Can you {request}?",
    "Would you {request}, please?",
    "I need you to {request}.",
    "I'd like you to {request}.",
    "When you have a moment, {request}.",
    "Do me a favor and {request}.",
)
_FOLLOWING = ("Also, {request}.", "Then {request}.", "After that, {request}.", "Next, {request}.")
_CLOSING = ("Finally, {request}.", "Lastly, {request}.", "And one more thing: {request}.")
_LIST_HEADINGS = ("A few things, please:", "Here is what I need:", "Please take care of these:", "To do:")
_QUESTIONS = ("{question}", "{question}", "{question}", "Quick one: {question}")
_LATER_QUESTIONS = ("Finally, {question}", "Once that is done, {question}", "One more thing: {question}")
_BARE_ANSWERS = ("Reply with just the answer.", "Put only the answer in your reply.")
_ONLY_IF = (
    "Go ahead only if that {kind}'s {field} is {value}. If not, change nothing and tell me the actual {field}.",
    "But first check that the {kind}'s {field} is {value}. If it isn't, leave everything as it is and tell me the "
    "{field} that you found.",
    "That {kind}'s {field} should be {value}. If you find another, don't change anything, and just tell me the "
    "{field}.",
)
_ONLY_ONE = (
    "If more than one {kind} fits, change nothing and give me their {name}s.",
    "There should be just one such {kind}. If there are more, leave them alone and tell me their {name}s.",
)
_LONG_DESCRIPTION = 9  # words, from which the records are found in a sentence of their own


def _pronoun(selection: Selection, is_clear: bool) -> tuple[str, str]:
    """Return how to refer to the records again, and the possessive. Unless it `is_clear`, "it" needs the noun."""
    one, many = selection.kind.nouns
    if selection.is_several:
        return selection.rng.choice(("each of them", "each one")) if is_clear else f"each of those {many}", ""
    if not is_clear:
        return f"that {one}", ""
    return ("them", "their") if selection.kind.is_person else ("it", "its")


def _wordings(call: Call, looked_up: str | None, *, for_description: bool) -> list[str]:
    """A description of records needs a wording that shows where it ends, which "give {it} 2 stars" does not."""
    wordings = each_of(call.operation.indirect if looked_up else call.operation.wording)
    return [each for each in wordings if not (for_description and re.search(r"give {it} |{it} [“{]", each))]


def _operation(rng: Random, call: Call, looked_up: str | None, it: str, its: str | None) -> str:
    """`its` is None where `it` is a description, and not a pronoun."""
    operation = call.operation
    values = {argument.name: argument.say(call.values[argument.name]) for argument in operation.arguments}
    values |= {operation.arguments[0].name: looked_up} if looked_up else {}
    wording = worded(rng, _wordings(call, looked_up, for_description=its is None))
    if its:
        wording = re.sub(r"\bthe (\w+(?: \w+)?) of {it}", rf"{its} \1", wording)
    return filled(wording, it=it, **values)


def request(selection: Selection, calls: Sequence[Call], looked_up: str | None) -> list[str]:
    """Return what to do with some records, as one or more imperatives without their capital and full stop."""
    rng, described = selection.rng, selection.each()
    is_long = len(described.split()) >= _LONG_DESCRIPTION or described.endswith(",")
    is_chosen = not isinstance(selection, ByName) and not isinstance(selection.kind, Account)
    is_found_first = is_chosen and rng.random() < (0.9 if is_long else 0.15)
    is_found_first |= not _wordings(calls[0], None if calls[1:] else looked_up, for_description=True)
    phrases = []
    for number, call in enumerate(calls):
        is_clear = not any(earlier.values for earlier in calls[:number])
        it = _pronoun(selection, is_clear) if number or is_found_first else (described, None)
        phrases.append(_operation(rng, call, looked_up if call is calls[-1] else None, *it))
    if len(phrases) == 2 and sum(map(len, phrases)) < 130:
        is_plain = not any(" and " in phrase or "," in phrase for phrase in phrases)
        phrases = [
            rng.choice((" and ", ", and then ", ", then ") if is_plain else (", and then ",)).join(phrases)
        ]
    elif len(phrases) > 2:
        phrases = [", and ".join(phrases[:2]), *phrases[2:]]
    phrases[1:] = [f"{rng.choice(('also', 'then'))} {phrase}" for phrase in phrases[1:]]
    if not is_found_first:
        return phrases
    if selection.is_several:
        return [
            f"{rng.choice(('find all', 'find', 'go through', 'look up'))} {selection.together()}",
            *phrases,
        ]
    return [f"{rng.choice(('find', 'find', 'look for', 'locate'))} {described}", *phrases]


def only_if(selection: Selection, field: str, value: str) -> str:
    return worded(selection.rng, _ONLY_IF, kind=selection.kind.nouns[0], field=field, value=value)


def only_one(selection: Selection) -> str:
    return worded(selection.rng, _ONLY_ONE, kind=selection.kind.nouns[0], name=selection.kind.name_is)


def _sentences(frame: str, imperatives: Sequence[str]) -> str:
    first, *rest = imperatives
    return " ".join([capitalized(filled(frame, request=first)), *(f"{capitalized(each)}." for each in rest)])


def instruction(
    rng: Random, requests: Sequence[Sequence[str]], question: str | None, guard: str | None
) -> str:
    if len(requests) > 1 and rng.random() < 0.2 * len(requests):
        lines = [f"- {_sentences('{request}.', each)}" for each in requests]
        parts, joint = [rng.choice(_LIST_HEADINGS), *lines], "\n"
    else:
        frames = [rng.choice(_OPENINGS), *rng.sample(_FOLLOWING, 2)]
        if len(requests) > 2 and not question:
            frames[2] = rng.choice(_CLOSING)
        parts = [_sentences(frame, each) for frame, each in zip(frames, requests, strict=False)]
        joint = "\n\n" if requests[1:] and any(each[1:] for each in requests) else " "
    if question:
        asked = worded(rng, _LATER_QUESTIONS if requests else _QUESTIONS, question=uncapitalized(question))
        parts.append(capitalized(asked) + (f" {rng.choice(_BARE_ANSWERS)}" if requests else ""))
    return tidied(joint.join([*parts, *filter(None, [guard])]))
