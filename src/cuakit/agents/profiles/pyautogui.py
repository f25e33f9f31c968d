"""Models that write pyautogui code: any that is prompted as in OSWorld, and OpenCUA."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence

from cuakit.agents.formats import pyautogui
from cuakit.agents.formats.calls import Canonical
from cuakit.agents.profiles.profile import History, Message, Profile, Resize, Size, assistant, system, user
from cuakit.agents.profiles.prompts import ROLE
from cuakit.agents.profiles.writing import cannot_write, key_names, notches
from cuakit.core.actions import Action
from cuakit.core.observation import Observation

_RULES = (
    "Use only pyautogui's mouse and keyboard functions, with plain values. The code cannot take screenshots or search "
    "for pictures, and nothing is kept from one step to the next."
)
_PROMPT = f"""{ROLE}

At each step you get a screenshot of {{width}}x{{height}} pixels. Say briefly what you see, and then act with Python
in a fenced block, such as:
```python
pyautogui.click(100, 200)
```
{_RULES}

In place of code, a block may hold one word: WAIT to let time pass, DONE once the task is finished, or FAIL if it
cannot be done. Give any answer, or the reason for failing, in the words before that block."""
_FUNCTIONS = {
    "computer.triple_click": ("Click three times.", {"x": {"type": "number"}, "y": {"type": "number"}}),
    "computer.wait": ("Let 20 seconds pass.", {}),
    "computer.terminate": (
        "End the task, with the answer if it asked for one.",
        {"status": {"type": "string", "enum": ["success", "failure"]}, "answer": {"type": "string"}},
    ),
}
_SCHEMAS = "\n".join(
    "- "
    + json.dumps(
        {"name": name, "description": purpose, "parameters": {"type": "object", "properties": fields}}
    )
    for name, (purpose, fields) in _FUNCTIONS.items()
)
_OPENCUA_PROMPT = f"""{ROLE}

Reply to each screenshot in three sections:

## Thought:
What the last action did, what is left, and why the next action helps.
## Action:
One sentence that says what you do and to which element, without coordinates.
## Code:
A fenced block of Python. {_RULES} You can also call these:
{_SCHEMAS}"""
_CLICKS = {
    ("left", 1): "click",
    ("left", 2): "doubleClick",
    ("left", 3): "tripleClick",
    ("right", 1): "rightClick",
}


def _lines(action: Action) -> list[str]:
    at, keys = "" if action.x is None else f"x={action.x}, y={action.y}", key_names(action.keys)
    move = [f"moveTo({at})"] if at else []
    match action.action:
        case "click" if (action.button, action.count) in _CLICKS:
            calls = [f"{_CLICKS[action.button, action.count]}({at})"]
        case "hover" if at:
            calls = move
        case "drag":
            calls = [*move, f"dragTo(x={action.to_x}, y={action.to_y})"]
        case "scroll":
            turns = (("scroll", -action.dy), ("hscroll", action.dx))
            calls = [*move, *(f"{name}({notches(by)})" for name, by in turns if by)]
        case "key":
            calls = [f"{'hotkey' if keys[1:] else 'press'}({', '.join(map(repr, keys))})"] * action.count
        case "type" if "```" not in action.text:
            calls = [f"write({action.text!r})"]
        case "wait":
            return [f"time.sleep({action.seconds:g})"]
        case _:
            raise cannot_write(action)
    held = key_names(action.modifiers)
    calls = [*(f"keyDown({key!r})" for key in held), *calls, *(f"keyUp({key!r})" for key in held)]
    return [f"pyautogui.{call}" for call in calls]


def _block(actions: Sequence[Action], ending: str) -> str:
    lines = [line for action in actions for line in ([ending] if action.action == "done" else _lines(action))]
    return "\n".join(["```python", *lines, "```"])


def _write(actions: Sequence[Action], words: str, size: Size) -> str:
    last = actions[-1]
    said = last.text if last.action == "done" and last.text else words
    return f"{said}\n{_block(actions, 'DONE' if last.status == 'success' else 'FAIL')}"


def _write_opencua(actions: Sequence[Action], words: str, size: Size) -> str:
    last = actions[-1]
    answer = f", answer={last.text!r}" if last.text else ""
    ending = f"computer.terminate(status={'success' if last.status == 'success' else 'failure'!r}{answer})"
    return f"## Thought:\n{words}\n\n## Action:\n{words}\n\n## Code:\n{_block(actions, ending)}"


def _section(reply: str, name: str) -> str:
    found = re.search(rf"## {name}:?(.*?)(?=\n#|\Z)", reply, re.DOTALL)
    return found[1].strip() if found else ""


def _parse_opencua(text: str, seen: Observation) -> list[Canonical]:
    return pyautogui.actions_in(pyautogui.blocks_in(text)[-1:], seen, _section(text, "Action"))


def _opencua_history(history: History) -> list[Message]:
    *past, present = history.turns
    steps = [
        f"# Step {number}:\n## Action:\n{_section(turn.reply or '', 'Action') or turn.summary}\n"
        for number, turn in enumerate(past, 1)
    ]
    first = history.first_shown
    messages = [system(history.prompt), *assistant("\n".join(steps[:first]) or None)]
    for turn, step in zip(past[first:], steps[first:], strict=True):
        messages += [user(turn.image), *assistant(step)]
    return [
        *messages,
        user(present.image, present.note, f"# Task Instruction:\n{history.task}\n\nGive the next step."),
    ]


PYAUTOGUI = Profile(
    name="pyautogui",
    prompt=_PROMPT,
    parse=pyautogui.translate,
    write=_write,
    screens=4,
    request={"temperature": 0.5, "top_p": 0.9},
)
OPENCUA = Profile(
    name="opencua",
    models="opencua",
    prompt=_OPENCUA_PROMPT,
    parse=_parse_opencua,
    write=_write_opencua,
    history=_opencua_history,
    resize=Resize(28, 3136, 12_845_056),
    request={"temperature": 0, "top_p": 0.9},
)
