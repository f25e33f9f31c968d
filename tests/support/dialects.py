"""Says a canonical mouse or keyboard action the way each vendor's model would."""

NOTCH = 120
_CLICKS = {
    ("left", 1): "left_click",
    ("right", 1): "right_click",
    ("left", 2): "double_click",
    ("left", 3): "triple_click",
}


def _kind(action):
    return _CLICKS[action.get("button", "left"), action.get("count", 1)]


def _held(action):
    held = action.get("modifiers") or []
    return [held] if isinstance(held, str) else list(held)


def _direction(action):
    dx, dy = action["dx"], action["dy"]
    return ("right" if dx > 0 else "left", abs(dx)) if dx else ("down" if dy > 0 else "up", abs(dy))


def _grid(x, y):
    return [round((x + 0.5) / 1.28), round((y + 0.5) / 0.8)]


def _anthropic(action):
    at = {"coordinate": [action["x"], action["y"]]} if "x" in action else {}
    match action["action"]:
        case "click":
            return _kind(action), at | ({"text": "+".join(_held(action))} if _held(action) else {})
        case "hover":
            return "mouse_move", at
        case "scroll":
            direction, distance = _direction(action)
            return "scroll", at | {
                "scroll_direction": direction,
                "scroll_amount": max(1, round(distance / NOTCH)),
            }
        case "drag":
            return "left_click_drag", {
                "start_coordinate": at["coordinate"],
                "coordinate": [action["to_x"], action["to_y"]],
            }
    return action["action"], {"text": action.get("text") or action["keys"].replace("Enter", "Return")}


def anthropic_tool(action):
    name, given = _anthropic(action)
    return [{"type": "tool_use", "name": "computer", "input": {"action": name, **given}}]


def anthropic_computer(action):
    name, given = _anthropic(action)
    return [{"type": "tool_use", "toolset_name": "computer", "name": name, "input": given}]


def anthropic_browser(action):
    name, given = _anthropic(action)
    for old, new in (("coordinate", "target"), ("start_coordinate", "from")):
        if old in given:
            given[new] = dict(zip(("type", "x", "y"), ("coordinate", *given.pop(old)), strict=True))
    if name.endswith("click") and "text" in given:
        given["modifiers"] = given.pop("text")
    if name == "scroll":
        given["scroll_amount"] = min(given["scroll_amount"], 10)
    return [{"type": "tool_use", "toolset_name": "browser", "name": name, "input": given}]


def openai(action):
    at = {axis: action[axis] for axis in "xy" if axis in action} | {
        "keys": [key.upper() for key in _held(action)] or None
    }
    match action["action"]:
        case "click" if action.get("count") == 2:
            return [{"type": "double_click", **at}]
        case "click":
            return [{"type": "click", "button": action.get("button", "left"), **at}]
        case "hover":
            return [{"type": "move", **at}]
        case "scroll":
            return [{"type": "scroll", **at, "scroll_x": action["dx"], "scroll_y": action["dy"]}]
        case "drag":
            return [
                {
                    "type": "drag",
                    "path": [{"x": action[f"{end}x"], "y": action[f"{end}y"]} for end in ("", "to_")],
                }
            ]
        case "key":
            return [{"type": "keypress", "keys": action["keys"].upper().split("+")}]
    return [{"type": "type", "text": action["text"]}]


def google(action):
    at = dict(zip("xy", _grid(action["x"], action["y"]), strict=True)) if "x" in action else {}
    match action["action"]:
        case "click":
            down, up = (
                [{"name": name, "args": {"key": key}} for key in _held(action)]
                for name in ("key_down", "key_up")
            )
            return [*down, {"name": _kind(action).removeprefix("left_"), "args": at}, *up]
        case "hover":
            return [{"name": "move", "args": at}]
        case "scroll":
            direction, distance = _direction(action)
            return [
                {"name": "scroll", "args": at | {"direction": direction, "magnitude_in_pixels": distance}}
            ]
        case "drag":
            ends = (*at.values(), *_grid(action["to_x"], action["to_y"]))
            return [
                {
                    "name": "drag_and_drop",
                    "args": dict(zip(("start_x", "start_y", "end_x", "end_y"), ends, strict=True)),
                }
            ]
        case "key":
            return [
                {"name": "hotkey", "args": {"keys": action["keys"].replace("ctrl", "control").split("+")}}
            ]
    return [
        {
            "name": "type",
            "args": {"text": action["text"].removesuffix("\n"), "press_enter": action["text"].endswith("\n")},
        }
    ]


def qwen(action):
    def amount(pixels):
        return pixels / 120 if abs(pixels) <= 30 else pixels

    held = {"text": "+".join(_held(action))} if _held(action) else {}
    at = {"coordinate": _grid(action["x"], action["y"])} if "x" in action else {}
    match action["action"]:
        case "click":
            calls = [{"action": _kind(action), **at, **held}]
        case "hover":
            calls = [{"action": "mouse_move", **at}]
        case "scroll":
            turn = (
                {"action": "hscroll", "pixels": amount(action["dx"])}
                if action["dx"]
                else {"action": "scroll", "pixels": amount(-action["dy"])}
            )
            calls = [{"action": "mouse_move", **at}, turn]
        case "drag":
            calls = [
                {"action": "mouse_move", **at},
                {"action": "left_click_drag", "coordinate": _grid(action["to_x"], action["to_y"])},
            ]
        case "key":
            calls = [{"action": "key", "keys": action["keys"].lower().split("+")}]
        case _:
            calls = [{"action": "type", "text": action["text"]}]
    return [{"name": "computer_use", "arguments": call} for call in calls]


# Each vendor's dialects, with which the tasks take turns.
VENDORS = {
    "anthropic": (anthropic_computer, anthropic_tool, anthropic_browser),
    "openai": (openai,),
    "google": (google,),
    "qwen": (qwen,),
}
