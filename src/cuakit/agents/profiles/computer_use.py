"""The function `computer_use`, which Qwen's models and those made from them call: its prompt and its calls."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from cuakit.agents.formats.calls import CLICKS
from cuakit.agents.profiles.prompts import ROLE
from cuakit.agents.profiles.writing import cannot_write, key_names, notches
from cuakit.core.actions import Action

Arguments = dict[str, Any]
ACTIONS = {
    "left_click": "click at `coordinate`",
    "right_click": "right-click at `coordinate`",
    "middle_click": "middle-click at `coordinate`",
    "double_click": "double-click at `coordinate`",
    "triple_click": "triple-click at `coordinate`",
    "mouse_move": "move the pointer to `coordinate`",
    "left_click_drag": "drag from the pointer to `coordinate`",
    "key": "press `keys` together",
    "type": "type `text` where the focus is",
    "scroll": "turn the wheel by `pixels` notches, where positive is up",
    "hscroll": "scroll sideways by `pixels` notches, where positive is right",
    "wait": "let `time` seconds pass",
    "answer": "finish, with `text` as the answer or as the reason why the task cannot be done",
    "terminate": "finish, with a `status`",
}
_TYPES = {
    "array": "coordinate keys",
    "string": "text url fact answer",
    "number": "pixels time",
    "boolean": "press_enter delete_existing_text",
}
_PARAMETERS: dict[str, Arguments] = {
    name: {"type": kind} for kind, names in _TYPES.items() for name in names.split()
}
_PARAMETERS["coordinate"]["description"] = "[x, y], from the top left corner"
_PARAMETERS["status"] = {"type": "string", "enum": ["success", "failure"]}
JSON_SYNTAX = '<tool_call>\n{"name": "computer_use", "arguments": {...}}\n</tool_call>'
SIZED = "The screen is {width}x{height}."


def prompt(actions: Mapping[str, str], screen: str, syntax: str, order: str) -> str:
    """Return a system prompt with the function's schema in it, as these models were given it."""
    meanings = "\n".join(f"* `{name}`: {meaning}." for name, meaning in actions.items())
    properties = {"action": {"type": "string", "enum": list(actions), "description": meanings}}
    properties |= {name: schema for name, schema in _PARAMETERS.items() if f"`{name}`" in meanings}
    function = {
        "name": "computer_use",
        "description": f"Use the mouse and the keyboard. Aim at the middle of what you click. {screen}".strip(),
        "parameters": {"type": "object", "properties": properties, "required": ["action"]},
    }
    schema = json.dumps({"type": "function", "function": function})
    return f"{ROLE}\n\n# Tools\n\n<tools>\n{schema}\n</tools>\n\nWrite a call like this:\n{syntax}\n\n{order}"


def prose(reply: str) -> str:
    """Return what a reply says before its calls, without the label `Action:`."""
    return re.sub(r"\AAction:\s*", "", reply.partition("<tool_call>")[0].strip())


def json_call(arguments: Arguments) -> str:
    call = json.dumps({"name": "computer_use", "arguments": arguments}, ensure_ascii=False)
    return f"<tool_call>\n{call}\n</tool_call>"


def arguments_for(action: Action, offered: Sequence[str]) -> list[Arguments]:
    """Return the calls that carry out an action. A model that has no `answer` gives it in its prose."""
    at = {} if action.x is None else {"coordinate": [action.x, action.y]}
    move = [{"action": "mouse_move", **at}] if at else []
    how = {key: value for key, value in action.to_dict().items() if key in ("button", "count")}
    calls: list[Arguments]
    match action.action:
        case "click" if kinds := [name for name, each in CLICKS.items() if each == how]:
            calls = [
                {"action": kinds[0], **at}
                | ({"text": "+".join(key_names(action.modifiers))} if action.modifiers else {})
            ]
        case "hover":
            calls = move
        case "drag":
            calls = [*move, {"action": "left_click_drag", "coordinate": [action.to_x, action.to_y]}]
        case "scroll":
            turns = (("scroll", -action.dy), ("hscroll", action.dx))
            calls = [*move, *({"action": name, "pixels": notches(by)} for name, by in turns if by)]
        case "key" | "key_down" | "key_up":
            calls = [{"action": action.action, "keys": key_names(action.keys)}] * action.count
        case "type":
            calls = [{"action": "type", "text": action.text}]
        case "wait":
            calls = [{"action": "wait", "time": action.seconds}]
        case "done" if action.text and "answer" in offered:
            calls = [{"action": "answer", "text": action.text}]
        case "done":
            calls = [
                {"action": "terminate", "status": "success" if action.status == "success" else "failure"}
            ]
        case _:
            calls = []
    if not calls or any(call["action"] not in offered for call in calls):
        raise cannot_write(action)
    return calls
