"""Steps as the requests of a model's profile: as they were sent, or rendered from any run."""

from __future__ import annotations

import base64
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from cuakit.agents.conversation import Conversation
from cuakit.core.observation import Dialog, Observation, TabInfo
from cuakit.formats.traces import Frame, Step, Trace
from cuakit.publish.training import chat, grounding
from cuakit.publish.training.episodes import ORIGIN, EpisodeFilter
from cuakit.publish.training.parquet import Column, Row

_ASIDES = ("tool_calls", "tool_call_id", "reasoning_content")
AS_SENT_COLUMNS: dict[str, Column] = {
    "messages": [
        {
            "role": "string",
            "content": [{"type": "string", "text": "string"}],
            **dict.fromkeys(_ASIDES, "string"),
        }
    ],
    "images": ["image"],
    **dict.fromkeys(("request", "error", "stop_reason"), "string"),
    **{name: ["int64"] for name in ("prompt_token_ids", "completion_token_ids")},
    "logprobs": ["float64"],
    **ORIGIN,
}


def _with_images(messages: Sequence[Mapping[str, Any]]) -> Row:
    """Return chat messages in TRL's layout, in which the pictures stand apart."""
    images, written = [], []
    for message in messages:
        content = message.get("content") or ""
        parts: list[Any] = [{"text": content}] if isinstance(content, str) else content
        for part in (part for part in parts if "text" not in part):
            images.append(
                part["path"].read_bytes()
                if "path" in part
                else base64.b64decode(part["image_url"]["url"].partition(",")[2])
            )
        texts = [{"type": "text" if "text" in part else "image", "text": part.get("text")} for part in parts]
        written.append({"role": message.get("role", "assistant"), "content": texts})
    return {"messages": written, "images": images}


def _asides(message: Mapping[str, Any]) -> dict[str, Any]:
    calls = json.dumps(message["tool_calls"], ensure_ascii=False) if message.get("tool_calls") else None
    reasoning = message.get("reasoning_content") or message.get("reasoning")
    return dict(zip(_ASIDES, (calls, message.get("tool_call_id"), reasoning), strict=True))


def as_sent(selection: EpisodeFilter) -> Iterator[Row]:
    """Yield every request with its reply, whether or not the reply held an action."""
    for episode in selection:
        for step in episode.trace.steps:
            if not (sent := step.exchange):
                selection.left_out["steps whose request was not recorded"] += 1
                continue
            messages = [*sent.messages, sent.reply]
            row = _with_images(messages)
            row["messages"] = [
                each | _asides(message) for each, message in zip(row["messages"], messages, strict=True)
            ]
            row |= {
                "request": json.dumps(sent.fields),
                "error": step.error or None,
                "stop_reason": sent.stop_reason,
            }
            yield episode.origin(step) | row | sent.tokens


def _observation(trace: Trace, frame: Frame, with_text: bool) -> Observation:
    width, height = frame.size or trace.size or Observation.size
    return Observation(
        instruction=trace.instruction,
        url=frame.url,
        screenshot=frame.image.read_bytes() if frame.image else None,
        dom=frame.text if with_text and frame.text else None,
        tabs=[TabInfo(index, "", title, "", is_front) for index, (title, is_front) in enumerate(frame.tabs)],
        dialog=Dialog(*frame.dialog) if frame.dialog else None,
        size=(int(width), int(height)),
    )


def _words(step: Step) -> str:
    words = grounding.describe(step, step.calls[0]) if step.calls[0].name in grounding.VERBS else None
    return f"{words.rstrip('.')}." if words else ""


def rendered(
    selection: EpisodeFilter, new_conversation: Callable[[], Conversation], *, pixels: bool
) -> Iterator[Row]:
    """Yield each step as a profile would have asked for it, with the reply that takes the step's actions."""
    for episode in selection:
        trace, conversation = episode.trace, new_conversation()
        with_text = conversation.profile.reads_text and not pixels
        steps = list(selection.sound_steps(trace))
        for number, step in enumerate(steps):
            seen = _observation(trace, step.before, with_text)
            try:
                if not (seen.screenshot or seen.dom):
                    raise ValueError("there is nothing to show")
                request = conversation.request(seen)
                reply = conversation.write(chat.actions_of(step, pixels=not seen.dom) or [], _words(step))
            except ValueError:
                # The later steps would follow a history with a gap in it.
                selection.left_out["steps from one on that the profile cannot express"] += len(steps) - number
                break
            conversation.read(reply)
            yield episode.origin(step) | _with_images(
                [*request["messages"], {"role": "assistant", "content": reply}]
            )
