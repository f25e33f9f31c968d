"""Fara-7B and Fara 1.5."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from urllib.parse import urlsplit

from cuakit.agents.formats import qwen
from cuakit.agents.formats.calls import LOOK, Canonical, Fields, point
from cuakit.agents.formats.messages import done_with
from cuakit.agents.profiles import computer_use
from cuakit.agents.profiles.computer_use import ACTIONS, JSON_SYNTAX, SIZED, Arguments, prose
from cuakit.agents.profiles.profile import History, Message, Profile, Resize, Size, assistant, system, user
from cuakit.core.actions import Action, number
from cuakit.core.errors import ActionError
from cuakit.core.observation import Observation

_SCROLL = 400  # pixels, whatever amount Fara-7B gives
_THOUGHTS_FIRST = "Reply with your thoughts, and then the call."
_SHARED = {name: ACTIONS[name] for name in ("left_click", "mouse_move", "key", "wait")} | {
    "visit_url": "open `url`, which must be in the app",
    "history_back": "go back",
    "pause_and_memorize_fact": "note a `fact` for later",
}
_ACTIONS_7B = _SHARED | {
    "type": "click `coordinate` and type `text`, after emptying the field if `delete_existing_text`; "
    "Enter follows unless `press_enter` is false",
    "scroll": "scroll up if `pixels` is positive, and down if it is negative",
    "terminate": "finish, with a `status`; give any answer in your thoughts",
}
_ACTIONS_1_5 = (
    _SHARED
    | {
        name: ACTIONS[name]
        for name in ("double_click", "right_click", "triple_click", "left_click_drag", "type")
    }
    | {
        "scroll": "scroll by `pixels` thousandths of the screen, where positive is up",
        "hscroll": "scroll sideways by `pixels` thousandths of the screen, where positive is right",
        "terminate": "finish, with the `answer`",
    }
)


def _actions(given: Fields, said: str, size: Size, is_7b: bool) -> list[Canonical]:
    match given["action"]:
        case "type" if is_7b:
            click = [{"action": "click", **point(given["coordinate"])}] if "coordinate" in given else []
            clear = [
                {"action": "key", "keys": keys}
                for keys in ("ctrl+a", "backspace")
                if given.get("delete_existing_text")
            ]
            return [
                *click,
                *clear,
                {"action": "type", "text": str(given["text"]) + "\n" * bool(given.get("press_enter", True))},
            ]
        case "scroll" if is_7b:
            return [{"action": "scroll", "dy": -math.copysign(_SCROLL, number(given["pixels"]))}]
        case "scroll":
            return [{"action": "scroll", "dy": -number(given["pixels"]) * size[1] / 1000}]
        case "hscroll":
            return [{"action": "scroll", "dx": number(given["pixels"]) * size[0] / 1000}]
        case "visit_url":
            return [{"action": "navigate", "url": given["url"]}]
        case "history_back":
            return [{"action": "back"}]
        case "pause_and_memorize_fact" | "read_page_answer_question":
            return [LOOK]
        case "web_search" | "ask_user_question":
            raise ActionError(
                "there is no web search and nobody to ask: all that you need is in the open app"
            )
        case "terminate":
            status = "success" if given.get("status", "success") == "success" else "failure"
            return [done_with(str(given.get("answer", said))) | {"status": status}]
    return qwen.unscaled(given)


def _parse(text: str, seen: Observation, *, is_7b: bool) -> list[Canonical]:
    return [
        action for given in qwen.calls_in(text) for action in _actions(given, prose(text), seen.size, is_7b)
    ]


def _calls(action: Action, size: Size, is_7b: bool) -> list[Arguments]:
    if action.action == "navigate":
        return [{"action": "visit_url", "url": action.url}]
    if action.action == "back":
        return [{"action": "history_back"}]
    calls = computer_use.arguments_for(action, list(_ACTIONS_7B if is_7b else _ACTIONS_1_5))
    thousandths = {"scroll": -action.dy / size[1] * 1000, "hscroll": action.dx / size[0] * 1000}
    for call in calls:
        if "pixels" in call:
            call["pixels"] = (
                int(math.copysign(_SCROLL, -action.dy)) if is_7b else round(thousandths[call["action"]])
            )
        elif call["action"] == "type" and is_7b:
            call |= {"text": action.text.removesuffix("\n"), "press_enter": action.text.endswith("\n")}
        elif call["action"] == "terminate" and not is_7b:
            call["answer"] = action.text
    return calls


def _write(actions: Sequence[Action], words: str, size: Size, *, is_7b: bool) -> str:
    calls = [call for action in actions for call in _calls(action, size, is_7b)]
    answer = actions[-1].text if calls[-1]["action"] == "terminate" else ""
    return "\n".join([answer or words, *map(computer_use.json_call, calls)])


def _history(history: History) -> list[Message]:
    messages = [system(history.prompt)]
    for position, turn in enumerate(history.turns):
        image = [turn.image] if position >= history.first_shown else []
        # The query holds the episode's key, which differs from run to run.
        url = urlsplit(turn.seen.url)._replace(query="").geturl()
        words = f"Current URL: {url}\nThis is the screen now." if position else history.task
        messages += [user(*image, words, turn.note), *assistant(turn.reply)]
    return messages


FARA = Profile(
    name="fara",
    models=r"\bfara\b",
    prompt=computer_use.prompt(_ACTIONS_7B, SIZED, JSON_SYNTAX, _THOUGHTS_FIRST),
    parse=partial(_parse, is_7b=True),
    write=partial(_write, is_7b=True),
    history=_history,
    resize=Resize(28, 3136, 12_845_056),
    request={"temperature": 0},
)
FARA_1_5 = Profile(
    name="fara-1.5",
    models=r"fara-?1[._]5",
    prompt=computer_use.prompt(_ACTIONS_1_5, SIZED, JSON_SYNTAX, _THOUGHTS_FIRST),
    parse=partial(_parse, is_7b=False),
    write=partial(_write, is_7b=False),
    history=_history,
    grid=1000,
    request={"temperature": 0},
)
