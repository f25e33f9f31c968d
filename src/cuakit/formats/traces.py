"""Reading an ATIF trajectory, ours or anyone's, as the agent's steps with the screen before and after each."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from cuakit.core.errors import InputError
from cuakit.core.text import parse_object, read_file

T = TypeVar("T")
Point = tuple[float, float]
_MAX_NESTING = 8


def _as(kind: type[T], value: object) -> T:
    """Return a value if it has this type, else an empty one. Other people's files may hold anything."""
    return value if isinstance(value, kind) else kind()


def _objects(value: object) -> list[dict[str, Any]]:
    return [item for item in _as(list, value) if isinstance(item, dict)]


def numbers(value: object, count: int) -> tuple[float, ...] | None:
    items = _as(list, value)
    plain = all(isinstance(n, int | float) and not isinstance(n, bool) and -1e9 < n < 1e9 for n in items)
    return tuple(items) if len(items) == count and plain else None


def _point(*candidates: object) -> Point | None:
    return next(((pair[0], pair[1]) for each in candidates if (pair := numbers(each, 2))), None)


@dataclass(frozen=True)
class Frame:
    text: str = ""
    image: Path | None = None
    url: str = ""
    size: Point | None = None  # if it is known to differ from the first
    tabs: tuple[
        tuple[str, bool], ...
    ] = ()  # if there are several, each one's title and whether it is in front
    dialog: tuple[str, str] | None = None  # its type and message


@dataclass(frozen=True)
class Exchange:
    """A request to a model, and its reply. A picture in a message is a part with a `path`."""

    messages: list[dict[str, Any]]
    fields: dict[str, Any]
    reply: dict[str, Any]
    stop_reason: str | None
    tokens: dict[str, list[Any]]


@dataclass(frozen=True)
class Call:
    name: str
    arguments: dict[str, Any]
    target: dict[str, Any] = field(default_factory=dict)  # the element's role, name, box and point

    @property
    def point(self) -> Point | None:
        """Where on the screenshot it acted."""
        given = self.arguments
        return _point([given.get("x"), given.get("y")], given.get("coordinate"), self.target.get("point"))

    @property
    def end(self) -> Point | None:
        given = self.arguments
        return _point([given.get("to_x"), given.get("to_y")], _as(dict, self.target.get("to")).get("point"))

    @property
    def box(self) -> tuple[float, ...] | None:
        return numbers(self.target.get("box"), 4)

    @property
    def element(self) -> str:
        role, name = _as(str, self.target.get("role")), " ".join(_as(str, self.target.get("name")).split())
        return f'{role} "{name}"' if name else role

    def __str__(self) -> str:
        given = {key: value for key, value in self.arguments.items() if key != "ref" or not self.element}
        fields = (f"{key}={json.dumps(value, ensure_ascii=False)}" for key, value in given.items())
        element = self.element if len(self.element) <= 90 else f'{self.element[:88]}…"'
        return " ".join(filter(None, (self.name, element, *fields)))


@dataclass(frozen=True)
class Step:
    id: int  # ATIF's step_id, in which the task is step 1
    message: str
    reasoning: str
    calls: list[Call]
    error: str
    before: Frame
    after: Frame
    sent: Any = None  # the agent's own form of the calls, where that differs
    exchange: Exchange | None = None


@dataclass(frozen=True)
class Trace:
    path: Path
    instruction: str
    first: Frame
    size: Point | None
    steps: list[Step]
    extra: dict[str, Any]
    delegated: list[Trace] = field(default_factory=list)

    @property
    def last(self) -> Frame:
        return self.steps[-1].after if self.steps else self.first


def _image(source: object, folder: Path) -> Path | None:
    """Return a picture's path, only if it lies beside the trajectory: it may be shown, exported or sent."""
    try:
        path = folder / _as(str, _as(dict, source).get("path"))
        return path if path.is_file() and path.resolve().is_relative_to(folder.resolve()) else None
    except (OSError, ValueError, RuntimeError):
        return None


def _content(content: object, folder: Path) -> tuple[list[str], Path | None]:
    if isinstance(content, str):
        return [content] if content else [], None
    parts = _objects(content)
    images = [_image(part.get("source"), folder) for part in parts if part.get("type") == "image"]
    return [text for part in parts if (text := _as(str, part.get("text")))], images[-1] if images else None


def _calls(step: dict[str, Any]) -> Iterator[Call]:
    for call in _objects(step.get("tool_calls")):
        yield Call(
            _as(str, call.get("function_name")),
            _as(dict, call.get("arguments")),
            _as(dict, call.get("extra")),
        )


def _frame(text: str, image: Path | None, extra: dict[str, Any], size: Point | None) -> Frame:
    tabs = tuple((_as(str, tab.get("title")), bool(tab.get("active"))) for tab in _objects(extra.get("tabs")))
    dialog = _as(dict, extra.get("dialog"))
    words = (_as(str, dialog.get("type")), _as(str, dialog.get("message"))) if dialog else None
    return Frame(text, image, _as(str, extra.get("url")), size, tabs, words)


class _Requests:
    """Reads the requests that `store/requests.py` has written, in order."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._messages: list[dict[str, Any] | None] = []
        self._fields: dict[str, Any] = {}

    def _message(self, stored: object) -> dict[str, Any] | None:
        """Return a message, or None if it or one of its pictures is missing."""
        if not isinstance(stored, dict):
            return (
                self._messages[stored] if type(stored) is int and 0 <= stored < len(self._messages) else None
            )
        message: dict[str, Any] | None = stored
        if isinstance(stored.get("content"), list):
            parts = [
                part
                if isinstance(part.get("text"), str)
                else {"path": _image(part.get("source"), self._folder)}
                for part in _objects(stored["content"])
            ]
            message = None if {"path": None} in parts else stored | {"content": parts}
        self._messages.append(message)
        return message

    def read(self, raw: dict[str, Any]) -> Exchange | None:
        extra, metrics = _as(dict, raw.get("extra")), _as(dict, raw.get("metrics"))
        request = _as(dict, extra.get("request"))
        self._fields = _as(dict, request.get("fields", self._fields))
        messages = [self._message(each) for each in _as(list, request.get("messages"))]
        if not messages or None in messages:
            return None
        tokens = {
            name: _as(list, metrics.get(name))
            for name in ("prompt_token_ids", "completion_token_ids", "logprobs")
        }
        stop_reason = _as(str, extra.get("stop_reason")) or None
        return Exchange(_objects(messages), self._fields, _as(dict, extra.get("reply")), stop_reason, tokens)


def _step(raw: dict[str, Any], number: int, before: Frame, folder: Path, requests: _Requests) -> Step:
    extra = _as(dict, raw.get("extra"))
    error = _as(str, extra.get("error"))
    seen = [
        _content(r.get("content"), folder) for r in _objects(_as(dict, raw.get("observation")).get("results"))
    ]
    text = "\n".join(text for texts, _ in seen for text in texts if not (error and text == f"Error: {error}"))
    image = next((image for _, image in reversed(seen) if image), None)
    return Step(
        _as(int, raw.get("step_id")) or number,
        "\n".join(_content(raw.get("message"), folder)[0]),
        _as(str, raw.get("reasoning_content")),
        list(_calls(raw)),
        error,
        before,
        _frame(text, image, extra, _point(extra.get("size")) or before.size),
        extra.get("sent"),
        requests.read(raw),
    )


def _trace(document: dict[str, Any], path: Path, depth: int = 0) -> Trace:
    instruction, size, steps = "", None, list[Step]()
    first = screen = Frame()
    requests = _Requests(path.parent)
    for number, raw in enumerate(_objects(document.get("steps")), 1):
        if raw.get("source") == "agent":
            steps.append(_step(raw, number, screen, path.parent, requests))
            screen = steps[-1].after
        elif raw.get("source") == "user":
            (texts, image), extra = _content(raw.get("message"), path.parent), _as(dict, raw.get("extra"))
            if not instruction and texts:
                instruction, size = texts.pop(0), _point(extra.get("size"))
            screen = _frame("\n".join(texts), image or screen.image, extra, None)
            first = first if steps else screen
    inner = _objects(document.get("subagent_trajectories")) if depth < _MAX_NESTING else []
    delegated = [_trace(each, path, depth + 1) for each in inner]
    return Trace(path, instruction, first, size, steps, _as(dict, document.get("extra")), delegated)


def read_trace(path: Path) -> Trace:
    document = parse_object(read_file(path), str(path))
    if not (
        str(document.get("schema_version", "ATIF")).startswith("ATIF")
        and isinstance(document.get("steps"), list)
    ):
        raise InputError(f"{path}: is not an ATIF trajectory, which has a schema_version and a list of steps")
    return _trace(document, path)
