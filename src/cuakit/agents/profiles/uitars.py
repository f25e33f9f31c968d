"""UI-TARS 1.5."""

from __future__ import annotations

import re
from collections.abc import Sequence

from cuakit.agents.formats import uitars
from cuakit.agents.profiles.profile import History, Message, Profile, Resize, Size, assistant, user
from cuakit.agents.profiles.prompts import ROLE
from cuakit.agents.profiles.writing import cannot_write, key_names
from cuakit.core.actions import Action

_BOX = "'<|box_start|>(x1,y1)<|box_end|>'"
_PROMPT = f"""{ROLE}

## Output Format
```
Thought: ...
Action: ...
```

## Action Space
click(start_box={_BOX})
left_double(start_box={_BOX})
right_single(start_box={_BOX})
drag(start_box={_BOX}, end_box={_BOX.replace("1", "2")})
hotkey(key='ctrl c') # Keys are in lower case, with spaces between them.
type(content='') # End the content with \\n to press Enter.
scroll(start_box={_BOX}, direction='down or up or right or left')
wait() # Lets 5 seconds pass.
finished(content='') # The content is the answer, or the reason why the task cannot be done.

## Note
- Think in English. End the thought with one sentence on what you do next."""
_CLICKS = {("left", 1): "click", ("left", 2): "left_double", ("right", 1): "right_single"}


def _with_box_tokens(reply: str) -> str:
    """Servers drop these special tokens from a reply, and the model expects them in its history."""
    return re.sub(r"(?<=_box=')(\([\d., ]+\))(?=')", r"<|box_start|>\1<|box_end|>", reply)


def _history(history: History) -> list[Message]:
    messages = [user(f"{history.prompt}\n\n## User Instruction\n{history.task}")]
    for number, turn in enumerate(history.turns):
        messages += [user(turn.image, turn.note)] if number >= history.first_shown else []
        messages += assistant(turn.reply and _with_box_tokens(turn.reply))
    return messages


def _call(action: Action) -> str:
    start = f"start_box='({action.x},{action.y})'" if action.x is not None else ""
    content = action.text.replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n")
    match action.action:
        case "click" if start and not action.modifiers and (action.button, action.count) in _CLICKS:
            return f"{_CLICKS[action.button, action.count]}({start})"
        case "drag" if start:
            return f"drag({start}, end_box='({action.to_x},{action.to_y})')"
        case "scroll":
            way = ("down" if action.dy > 0 else "up") if action.dy else ("right" if action.dx > 0 else "left")
            return f"scroll({start}{', ' * bool(start)}direction='{way}')"
        case "key" if "'" not in action.keys:
            return "\n\n".join([f"hotkey(key='{' '.join(key_names(action.keys))}')"] * action.count)
        case "type":
            return f"type(content='{content}')"
        case "wait":
            return "wait()"
        case "done":
            return f"finished(content='{content}')"
    raise cannot_write(action)


def _write(actions: Sequence[Action], words: str, size: Size) -> str:
    return _with_box_tokens(f"Thought: {words}\nAction: " + "\n\n".join(map(_call, actions)))


UI_TARS = Profile(
    name="ui-tars",
    models=r"ui-?tars",
    prompt=_PROMPT,
    parse=uitars.translate,
    write=_write,
    history=_history,
    screens=5,
    resize=Resize(28, 78_400, 12_845_056),
    request={"temperature": 0},
)
