"""Action formats. A translator is a pure function from one of a vendor's calls to canonical actions."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from cuakit.browser.actions import Action, parse_action
from cuakit.browser.observation import Observation
from cuakit.errors import ActionError, InputError

Translator = Callable[[Any, Observation], Mapping[str, Any] | Sequence[Mapping[str, Any]]]
_TRANSLATORS: dict[str, Translator] = {"canonical": lambda call, observation: [call]}


def translate(calls: Any, name: str, seen: Observation, grid: tuple[float, float] | None) -> list[Action]:
    return [parse_action(call) for call in (calls if isinstance(calls, list | tuple) else [calls])]


def check_format(name: str) -> None:
    if name not in _TRANSLATORS:
        raise InputError(f"there is no action format {name!r}: use one of {', '.join(_TRANSLATORS)}")
