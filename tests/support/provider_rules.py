"""What each provider's service is documented to refuse. A rule yields the message of an HTTP 400."""

import base64
import hashlib
import json
import math
import struct

_TAB_CALLS = ("new_tab", "switch_tab", "close_tab", "list_tabs")


def nested(value, kind):
    """Every object of this `type`, at any depth."""
    if isinstance(value, dict) and value.get("type") == kind:
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from nested(inner, kind)


def signature(request, turns=None):
    """Claude's thinking is signed together with all that came before it."""
    before = request.get("system"), request.get("tools"), request["messages"][:turns]
    return hashlib.sha256(json.dumps(before, sort_keys=True).encode()).hexdigest()


def _claude_result(call, result):
    kinds = [block["type"] for block in result["content"]]
    name = call["input"].get("action") or call["name"]
    if result.get("toolset_name") != call.get("toolset_name"):
        yield "toolset_name must be that of the call"
    if result.get("is_error"):
        if set(kinds) != {"text"}:
            yield "an error result holds only text"
    elif name in _TAB_CALLS:
        if kinds != ["browser_state"]:
            yield f"{name} is answered by one browser_state block alone"
        elif name == "new_tab":
            (state,) = result["content"]
            active = [
                {"type": "tab_opened", "tab_id": tab["tab_id"]} for tab in state["tabs"] if tab["active"]
            ]
            if state.get("state_changes") != active:
                yield "new_tab needs one tab_opened, for the active tab"
    elif name in ("screenshot", "zoom") and kinds.count("image") != 1:
        yield f"{name} is answered by an image"


def anthropic(request, headers, most_images):
    messages = request["messages"]
    if "context_management" in request and "context-management-2025-06-27" not in headers.get(
        "anthropic-beta", ""
    ):
        yield "context_management: Extra inputs are not permitted"
    images = list(nested(messages, "image"))
    if len(images) > (most_images or 100):
        yield "too many images in one request"
    for image in images:
        if image["source"]["media_type"] == "image/png":
            width, height = struct.unpack(
                ">II", base64.b64decode(image["source"]["data"][:32]).ljust(24, b"\0")[16:24]
            )
            if max(width, height) > 2576 or math.ceil(width / 28) * math.ceil(height / 28) > 4784:
                yield "an image is too large for the toolset"
    if any(not block["text"].strip() for block in nested(messages, "text")):
        yield "text content blocks must be non-empty"
    for number, message in enumerate(messages):
        if any(block["signature"] != signature(request, number) for block in nested(message, "thinking")):
            yield f"messages.{number}: the thinking block is bound to a different conversation"
        calls = list(nested(message, "tool_use"))
        answers = messages[number + 1]["content"][: len(calls)] if calls else []
        if [answer.get("tool_use_id") for answer in answers] != [call["id"] for call in calls]:
            yield f"messages.{number}: tool_use ids were found without tool_result blocks immediately after"
        else:
            for call, result in zip(calls, answers, strict=True):
                yield from _claude_result(call, result)


def responses(request, headers, most_images):
    """As for an account that stores nothing."""
    items, tools = request["input"], [tool["type"] for tool in request.get("tools", ())]
    for number, item in enumerate(items):
        kind = item.get("type")
        if "id" in item or (kind == "reasoning" and not item.get("encrypted_content")):
            yield f"input[{number}] was not found: items are not persisted"
        if "pending_safety_checks" in item and tools == ["computer"]:
            yield f"Unknown parameter: input[{number}].pending_safety_checks"
        if kind == "reasoning" and items[number + 1].get("type") not in ("message", "computer_call"):
            yield f"input[{number}] of type reasoning was provided without its required following item"
    calls, outputs = (
        [item["call_id"] for item in nested(items, kind)]
        for kind in ("computer_call", "computer_call_output")
    )
    if calls != outputs:
        yield "No tool output found for a computer call"


def gemini(request, headers, most_images):
    turns = request["contents"]
    for number, turn in enumerate(turns):
        calls = [part for part in turn["parts"] if "functionCall" in part]
        if calls and not calls[0].get("thoughtSignature"):
            yield "Function call is missing a thought_signature"
        answers = (
            [part["functionResponse"] for part in turns[number + 1]["parts"] if "functionResponse" in part]
            if calls
            else []
        )
        if len(answers) != len(calls) or not all("url" in answer["response"] for answer in answers):
            yield "each function call needs a function response with the page's url"


def chat(request, headers, most_images):
    messages = request["messages"]
    if most_images and len(list(nested(messages, "image_url"))) > most_images:
        yield f"At most {most_images} image(s) may be provided in one prompt."
    calls = [call for message in messages for call in message.get("tool_calls", ())]
    for call in calls:
        try:
            json.loads(call["function"]["arguments"])
        except ValueError as error:
            yield str(error)
    if [call["id"] for call in calls] != [m["tool_call_id"] for m in messages if m["role"] == "tool"]:
        yield "each tool call needs a tool message"


def refusal(path, request, headers, most_images):
    rules = {
        "/messages": anthropic,
        "/responses": responses,
        ":generateContent": gemini,
        "/chat/completions": chat,
    }
    rule = next(rule for ending, rule in rules.items() if path.partition("?")[0].endswith(ending))
    return next(rule(request, headers, most_images), None)
