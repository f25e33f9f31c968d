"""The kit's own prompts, for models that were not trained on one: `json`, `functions` and `qwen`."""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import partial

from cuakit.agents import tools
from cuakit.agents.formats import qwen
from cuakit.agents.profiles import replies
from cuakit.agents.profiles.profile import History, Message, Profile, Size, system, user
from cuakit.agents.profiles.prompts import ROLE
from cuakit.core.actions import Action

_BY_JSON = "\n".join(
    [
        'Each turn, reply with one JSON object, such as {"action": "click", "ref": "e12"}.',
        "The actions and their fields:",
        *(
            f"{name}({', '.join(tools.parameters(name)['properties'])}): {why}"
            for name, why in tools.PURPOSES.items()
        ),
    ]
)
_BY_QWEN = """The screen is 1000 by 1000, whatever its picture's size. Each turn, reply with one call, written as
<tool_call>{"name": "computer_use", "arguments": {"action": "left_click", "coordinate": [500, 300]}}</tool_call>
The actions: left_click, right_click, middle_click, double_click, triple_click, mouse_move and left_click_drag
(coordinate); type (text); key (keys, a list); scroll and hscroll (pixels: wheel notches, positive is up or right);
wait (time); and, once the task is finished, terminate (status), or answer (text) to give an answer
or to say why the task cannot be done."""
_FUNCTIONS = [
    {"type": "function", "function": {"name": name, "description": why, "parameters": tools.parameters(name)}}
    for name, why in tools.PURPOSES.items()
]


def _history(cue: str, history: History) -> list[Message]:
    messages, calls = [system(history.prompt)], list[Message]()
    for number, turn in enumerate(history.turns):
        seen, outcome = turn.seen, "Failed." if turn.seen.error else "Done."
        messages += [{"role": "tool", "tool_call_id": call["id"], "content": outcome} for call in calls]
        if number < history.first_shown:
            messages.append({"role": "user", "content": "(An earlier view of the page.)"})
        else:
            # A small model carries on from the last thing that it read, so that is the task and what to reply.
            text = f"{tools.as_text(seen, history.page_limit)}\n\nTask: {history.task}\n\n{cue}".strip()
            messages.append(user(turn.image, text) if seen.screenshot else {"role": "user", "content": text})
        if turn.reply is not None:
            calls = turn.tool_calls
            messages.append(
                {"role": "assistant", "content": turn.reply} | ({"tool_calls": calls} if calls else {})
            )
    return messages


def _write(actions: Sequence[Action], words: str, size: Size) -> str:
    written = [action.to_dict() for action in actions]
    return json.dumps(written if written[1:] else written[0], ensure_ascii=False)


JSON = Profile(
    name="json",
    prompt=f"{ROLE}\n{_BY_JSON}",
    parse=lambda text, seen: replies.actions_in(text),
    parse_call=replies.function_as_action,
    write=_write,
    history=partial(
        _history, 'What is the next action? Reply with only a JSON object that has an "action" field.'
    ),
    reads_text=True,
    drops_in_batches=True,
)
FUNCTIONS = Profile(
    name="functions",
    prompt=f"{ROLE}\nEach turn, call one function. Call done to finish.",
    parse=JSON.parse,
    parse_call=JSON.parse_call,
    history=partial(_history, "Call the function for the next action."),
    request={"tools": _FUNCTIONS},
    reads_text=True,
    drops_in_batches=True,
)
QWEN = Profile(
    name="qwen",
    prompt=f"{ROLE}\n{_BY_QWEN}",
    parse=lambda text, seen: qwen.unscaled(text),
    history=partial(_history, "What is the next action? Reply with one <tool_call>."),
    grid=1000,
    drops_in_batches=True,
)
