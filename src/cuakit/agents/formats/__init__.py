"""Action formats. A translator is a pure function from one of a vendor's calls to canonical actions."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from cuakit.agents.formats import anthropic, google, openai, pyautogui, qwen, uitars
from cuakit.agents.formats.messages import done_with, final_message
from cuakit.core.actions import MAX_BATCH, Action, parse_action
from cuakit.core.errors import ActionError, InputError
from cuakit.core.observation import Observation

Translator = Callable[[Any, Observation], Mapping[str, Any] | Sequence[Mapping[str, Any]]]
_BUILT_IN: dict[str, Translator] = {
    "canonical": lambda call, seen: [call],
    "anthropic": anthropic.translate,
    "openai": openai.translate,
    "google": google.translate,
    "qwen": qwen.translate,
}
_OWN_GRID = ("google", "qwen")
_WITH_MESSAGES = ("anthropic", "openai", "google")
# These came after `register_format`, so a program may have taken their names for its own.
TEXT_FORMATS: dict[str, Translator] = {"pyautogui": pyautogui.translate, "uitars": uitars.translate}
_translators = _BUILT_IN | TEXT_FORMATS


def register_format(name: str, parser: Translator) -> None:
    """Add a format. `parser(call, observation)` returns canonical actions, or raises ValueError for a bad call."""
    if name in _BUILT_IN:
        raise InputError(f"{name!r} is a built-in format: choose another name")
    _translators[name] = parser


def check_format(name: str) -> None:
    if name not in _translators:
        raise InputError(f"there is no action format {name!r}: use one of {', '.join(_translators)}")


def translate(
    calls: Any, name: str, seen: Observation, grid: tuple[float, float] | None
) -> list[Action | ActionError]:
    """Return a turn's actions up to the first bad call, whose error comes last."""
    actions: list[Action | ActionError] = []
    calls = (calls if isinstance(calls, list | tuple) else [calls])[: MAX_BATCH + 1]
    if grid and _translators[name] is pyautogui.translate:  # its relative moves start from the pointer
        seen = replace(
            seen, cursor=(seen.cursor[0] * grid[0] / seen.size[0], seen.cursor[1] * grid[1] / seen.size[1])
        )
    try:
        if name in _WITH_MESSAGES and (message := final_message(calls)):
            return [parse_action(done_with(message))]
        for call in calls:
            translated = _translators[name](call, seen)
            for raw in translated if isinstance(translated, list | tuple) else [translated]:
                action = parse_action(raw)
                if grid and name not in _OWN_GRID:
                    action = action.scaled(seen.size[0] / grid[0], seen.size[1] / grid[1])
                actions.append(action)
    except (ActionError, ValueError) as error:
        actions.append(ActionError(str(error)))
    return actions
