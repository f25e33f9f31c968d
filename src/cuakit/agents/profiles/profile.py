"""What a family of models was trained to be sent, and to reply."""

from __future__ import annotations

import io
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from cuakit.core.actions import Action
from cuakit.core.extras import require
from cuakit.core.observation import Observation
from cuakit.llm.client import data_url

Message = dict[str, Any]
Size = tuple[int, int]


@dataclass(frozen=True)
class Resize:
    """How a model's processor sizes pictures: each side is a multiple of `factor`, and the area is within limits."""

    factor: int
    min_pixels: int
    max_pixels: int

    def size_for(self, size: Size) -> Size:
        factor, area = self.factor, math.prod(size)
        width, height = (max(factor, round(side / factor) * factor) for side in size)
        if width * height > self.max_pixels:
            shrink = math.sqrt(area / self.max_pixels)
            width, height = (max(factor, math.floor(side / shrink / factor) * factor) for side in size)
        elif width * height < self.min_pixels:
            grow = math.sqrt(self.min_pixels / area)
            width, height = (math.ceil(side * grow / factor) * factor for side in size)
        return width, height


@dataclass
class Exchange:
    """One observation, and what the model replied to it. The latest has no reply yet."""

    seen: Observation
    size: Size  # of the picture that is sent
    reply: str | None = None  # without its reasoning
    tool_calls: list[Message] = field(default_factory=list)
    summary: str = "Nothing was done."  # of its actions, for where the reply has no sentence of its own

    @cached_property
    def image(self) -> Message:
        """The screenshot, as a part of a message."""
        picture = self.seen.screenshot or b""
        if self.size != self.seen.size:
            require("profiles")
            from PIL import Image

            resized = Image.open(io.BytesIO(picture)).resize(self.size, Image.Resampling.BICUBIC)
            resized.save(encoded := io.BytesIO(), "PNG", compress_level=1)
            picture = encoded.getvalue()
        return {"type": "image_url", "image_url": {"url": data_url(picture)}}

    @property
    def note(self) -> str:
        """What the screenshot cannot tell: that the last action failed."""
        return f"Your last action failed: {self.seen.error}" if self.seen.error else ""


@dataclass(frozen=True)
class History:
    """What a request is made from."""

    prompt: str
    turns: Sequence[Exchange]
    first_shown: int  # the first turn whose screenshot is to be sent
    page_limit: int  # characters of a page's text

    @property
    def task(self) -> str:
        return self.turns[-1].seen.instruction


def system(text: str) -> Message:
    return {"role": "system", "content": text}


def user(*parts: str | Message) -> Message:
    """Return a user's message of texts and pictures. Empty texts are left out."""
    return {
        "role": "user",
        "content": [{"type": "text", "text": p} if isinstance(p, str) else p for p in parts if p],
    }


def assistant(text: str | None) -> list[Message]:
    """Return the model's message, or none for a turn that has no reply yet."""
    return [] if text is None else [{"role": "assistant", "content": text}]


def recent_turns(history: History) -> list[Message]:
    """The plainest history: the prompt with the task, and then each recent screenshot and its reply."""
    messages = [system(f"{history.prompt}\n\nThe task: {history.task}")]
    for turn in history.turns[history.first_shown :]:
        messages += [
            user(turn.note, "This is the screen now. What do you do next?", turn.image),
            *assistant(turn.reply),
        ]
    return messages


@dataclass(frozen=True, kw_only=True)
class Profile:
    """A family's prompt, history, image resizing, coordinates and parser. `docs/open-models.md` is the guide."""

    name: str
    prompt: str  # `{width}` and `{height}` stand for the size of the space that points are in
    # From a reply to canonical actions whose points are in that space. It raises `ValueError` for a bad reply.
    parse: Callable[[str, Observation], Sequence[Mapping[str, Any]]]
    # The reverse, for demonstrations: from actions, a sentence about them and the screen's size to a reply.
    write: Callable[[Sequence[Action], str, Size], str] | None = None
    history: Callable[[History], list[Message]] = recent_turns
    models: str = ""  # a regular expression for the names of the models that get it by default
    screens: int = 3  # screenshots in a request, the present one included
    resize: Resize | None = None
    grid: int | None = None  # points run from 0 to this; without it, they are pixels of the picture as sent
    request: Mapping[str, Any] = field(
        default_factory=dict
    )  # more fields of each request, such as temperature
    reads_text: bool = False  # whether it is shown the page's text, and so can do without screenshots
    drops_in_batches: bool = (
        False  # whether old screens go several at a time, so that a prompt cache mostly holds
    )
    # For a call that the server has parsed, by its name and arguments. By default `parse` gets it in `<tool_call>`.
    parse_call: Callable[[str, str], Mapping[str, Any]] | None = None

    @property
    def has_own_points(self) -> bool:
        return bool(self.grid or self.resize)
