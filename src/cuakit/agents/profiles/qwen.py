"""Qwen3-VL, Qwen3.5, Qwen2.5-VL and EvoCUA."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from cuakit.agents.formats import qwen
from cuakit.agents.formats.calls import Canonical
from cuakit.agents.formats.messages import done_with
from cuakit.agents.profiles import computer_use
from cuakit.agents.profiles.computer_use import ACTIONS, JSON_SYNTAX, SIZED, Arguments, prose
from cuakit.agents.profiles.profile import History, Message, Profile, Resize, Size, assistant, system, user
from cuakit.core.actions import Action
from cuakit.core.observation import Observation

_MOST_TURNS = 100  # of Qwen3.5's history
_ACTION_FIRST = (
    "Reply with a line that starts with `Action:` and says in one sentence what you do, and then the call."
)
_PROSE_ANSWER = " When you terminate, give any answer in the words before the call."
_XML_SYNTAX = """<tool_call>
<function=computer_use>
<parameter=NAME>
VALUE
</parameter>
</function>
</tool_call>
Write a list as JSON, and text without quotes. On a click or a scroll, `text` names keys to hold, as in ctrl+shift."""
_FEWER = {
    name: meaning for name, meaning in ACTIONS.items() if name not in ("triple_click", "hscroll", "answer")
}
_EVOCUA = _FEWER | {
    "triple_click": ACTIONS["triple_click"],
    "key_down": "hold `keys` down",
    "key_up": "release `keys`",
}


def _parse(text: str, seen: Observation) -> list[Canonical]:
    """A model that terminates without `answer` has given its answer in the words before the call."""
    return [
        action | done_with(prose(text)) if action["action"] == "done" and not action["text"] else action
        for action in qwen.unscaled(text)
    ]


def _parse_evocua(text: str, seen: Observation) -> list[Canonical]:
    """EvoCUA escapes line breaks and tabs twice."""

    def unescaped(typed: object) -> str:
        return re.sub(r"\\([nt\\])", lambda found: {"n": "\n", "t": "\t"}.get(found[1], "\\"), str(typed))

    return [
        each | {"text": unescaped(each["text"])} if each["action"] == "type" else each
        for each in _parse(text, seen)
    ]


def _xml_call(arguments: Arguments) -> str:
    values = {
        name: value if isinstance(value, str) else json.dumps(value) for name, value in arguments.items()
    }
    parameters = "".join(f"<parameter={name}>\n{value}\n</parameter>\n" for name, value in values.items())
    return f"<tool_call>\n<function=computer_use>\n{parameters}</function>\n</tool_call>"


def _write(
    actions: Sequence[Action],
    words: str,
    size: Size,
    *,
    offered: Mapping[str, str] = ACTIONS,
    label: str = "Action: ",
    is_xml: bool = False,
) -> str:
    calls = [call for action in actions for call in computer_use.arguments_for(action, list(offered))]
    answer = actions[-1].text if calls[-1]["action"] == "terminate" else ""
    said = f"{label}{answer or words}" if label or answer else ""
    return "\n".join([said, *map(_xml_call if is_xml else computer_use.json_call, calls)]).strip()


def _write_evocua(actions: Sequence[Action], words: str, size: Size) -> str:
    typed = [
        replace(each, text=each.text.replace("\\", "\\\\")) if each.action == "type" else each
        for each in actions
    ]
    return _write(typed, words, size, offered=_EVOCUA)


def _task(history: History, first: int) -> str:
    """Return the task, with a sentence for each step that comes before the first one that is sent."""
    steps = [
        f"Step {n}: {prose(turn.reply or '') or turn.summary}"
        for n, turn in enumerate(history.turns[:first], 1)
    ]
    return f"Choose the next move.\n\nInstruction: {history.task}\n\nPrevious actions:\n" + (
        "\n".join(steps) or "None"
    )


def _recent(history: History) -> list[Message]:
    messages, first = [system(history.prompt)], history.first_shown
    for number, turn in enumerate(history.turns[first:]):
        messages += [
            user(turn.image, "" if number else _task(history, first), turn.note),
            *assistant(turn.reply),
        ]
    return messages


def _tool_responses(history: History) -> list[Message]:
    """The template refuses a history whose user messages are all tool responses, so the first is never one."""
    messages, first = [system(history.prompt)], max(0, len(history.turns) - _MOST_TURNS)
    for number, turn in enumerate(history.turns[first:], first):
        screen = turn.image if number >= history.first_shown else "(An earlier screenshot.)"
        if number == first:
            messages.append(user(screen, _task(history, first), turn.note))
        else:
            messages.append(user("<tool_response>\n", screen, turn.note, "\n</tool_response>"))
        messages += assistant(turn.reply)
    return messages


QWEN3_VL = Profile(
    name="qwen3-vl",
    models=r"qwen-?3-?vl",
    prompt=computer_use.prompt(ACTIONS, SIZED, JSON_SYNTAX, _ACTION_FIRST),
    parse=_parse,
    write=_write,
    history=_recent,
    screens=5,
    resize=Resize(32, 3136, 13_107_200),
    grid=1000,
    request={"temperature": 0, "top_p": 0.9},
)
QWEN3_5 = replace(
    QWEN3_VL,
    name="qwen3.5",
    models=r"qwen-?3[._]5",
    prompt=computer_use.prompt(ACTIONS, SIZED, _XML_SYNTAX, _ACTION_FIRST),
    write=partial(_write, is_xml=True),
    history=_tool_responses,
    screens=20,
)
QWEN2_5_VL = replace(
    QWEN3_VL,
    name="qwen2.5-vl",
    models=r"qwen-?2[._]5-?vl",
    prompt=computer_use.prompt(_FEWER, "", JSON_SYNTAX, f"Reply with one call.{_PROSE_ANSWER}"),
    write=partial(_write, offered=_FEWER, label=""),
    resize=Resize(28, 3136, 1_003_520),
    grid=None,
    request={"temperature": 0.5, "top_p": 0.9},
)
EVOCUA = replace(
    QWEN3_VL,
    name="evocua",
    models="evocua",
    prompt=computer_use.prompt(_EVOCUA, SIZED, JSON_SYNTAX, _ACTION_FIRST + _PROSE_ANSWER),
    parse=_parse_evocua,
    write=_write_evocua,
    request={"temperature": 0.01, "top_p": 0.9},
)
