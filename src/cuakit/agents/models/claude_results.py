"""The `tool_result` blocks that answer Claude's calls."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from cuakit.agents.models import model
from cuakit.agents.tools import page_in_view
from cuakit.core.observation import Observation
from cuakit.llm.anthropic import block

Block = dict[str, Any]
_MAX_PAGE = 45_000  # characters; the toolset takes 50,000, and its refs are longer than ours
_MAX_FOUND = 20
_MAX_TAB_TEXT = 500
_PICTURES = ("screenshot", "zoom")
# The service takes nothing but a `browser_state` block in answer to these.
_TAB_CALLS = ("new_tab", "switch_tab", "close_tab", "list_tabs")


def _name(call: Block) -> str:
    return str(call["input"].get("action") or call["name"])


def _page(seen: Observation) -> str:
    return re.sub(r"(?m)^( *)\[e([0-9]+)\]", r"\1[ref_\2]", page_in_view(seen, _MAX_PAGE))


def _found(query: str, seen: Observation) -> str:
    words = set(re.findall(r"\w+", query.casefold()))
    scored = [
        (len(words & set(re.findall(r"\w+", f"{e.role} {e.name}".casefold()))), e) for e in seen.elements
    ]
    best = [e for score, e in sorted(scored, key=lambda pair: -pair[0]) if score][:_MAX_FOUND]
    return "\n".join(f'[ref_{e.ref[1:]}] {e.role} "{e.name}"' for e in best)


def _answer(call: Block, seen: Observation) -> str | bytes:
    match _name(call):
        case name if name in _PICTURES:
            return seen.screenshot or b""
        case "cursor_position":
            return f"X={seen.cursor[0]}, Y={seen.cursor[1]}"
        case "read_page" if call["input"].get("filter") == "interactive":
            lines = [line for line in _page(seen).splitlines() if "[ref_" in line]
            return "\n".join(lines) or "The page has no controls."
        case "read_page" | "get_page_text":
            return _page(seen) or "The page is empty."
        case "find":
            return _found(str(call["input"].get("query")), seen) or "Nothing matches."
    return "Done."


def _browser_state(call: Block, seen: Observation) -> Block:
    def line(text: str) -> str:
        return " ".join("".join(c if c.isprintable() else " " for c in text).split())[:_MAX_TAB_TEXT]

    tabs = [
        {"tab_id": t.id, "title": line(t.title), "url": line(t.url), "active": t.active} for t in seen.tabs
    ]
    state: Block = {"type": "browser_state", "tabs": tabs}
    if _name(call) == "new_tab":
        state["state_changes"] = [{"type": "tab_opened", "tab_id": t.id} for t in seen.tabs if t.active]
    return state


def _result(call: Block, error: str | None, seen: Observation) -> Block:
    result: Block = {"type": "tool_result", "tool_use_id": call["id"]}
    if toolset := call.get("toolset_name"):
        result["toolset_name"] = toolset
    if error:
        return result | {"content": [block(error)], "is_error": True}
    if toolset != "browser":
        return result | {"content": [block(_answer(call, seen))]}
    answer = [] if _name(call) in _TAB_CALLS else [block(_answer(call, seen))]
    return result | {"content": [*answer, _browser_state(call, seen)]}


def results(calls: Sequence[Block], seen: Observation) -> list[Block]:
    """Each call's result, as of its own place in the batch, and the screen as the batch left it."""
    outcomes = model.outcomes(calls, "anthropic", seen)
    content = [_result(call, *outcome) for call, outcome in zip(calls, outcomes, strict=True)]
    screen, last = block(seen.screenshot or b""), _name(calls[-1])
    if seen.error or last in _TAB_CALLS:
        content.append(screen)
    elif last not in _PICTURES:
        # Inside a result, the service can clear it later.
        content[-1]["content"].insert(1, screen)
    return content
