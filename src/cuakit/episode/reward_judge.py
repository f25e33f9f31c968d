"""The module that CUA-Gym rewards import, copied into their scratch folders. The kit asks the model for it."""

from __future__ import annotations

import base64
import json
import os
import urllib.request
from pathlib import Path
from typing import Any

PORT = 0
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff")
_MEDIA = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".mp4", ".webm", ".mov", ".avi", ".mkv")


def _send(question: dict[str, Any]) -> float:
    request = urllib.request.Request(f"http://127.0.0.1:{PORT}/", json.dumps(question, default=str).encode())
    with urllib.request.urlopen(request) as answer:
        return float(json.load(answer))


def _picture(value: object) -> bytes | None:
    if isinstance(value, str | os.PathLike) and os.fspath(value).lower().endswith(_MEDIA):
        value = Path(value).read_bytes() if Path(value).is_absolute() or Path(value).exists() else None
    if isinstance(value, bytes) and not value.startswith(_PICTURES):
        raise ValueError("only PNG and JPEG pictures can be judged")
    return value if isinstance(value, bytes) else None


def call_llm_judge(*args: Any, **named: Any) -> float:
    fields = dict(zip(("task_instruction", "success_criteria", "state_excerpt"), args, strict=False)) | named
    fields.pop("max_tokens", None)
    return _send({"fields": fields, "pictures": []})


def call_vision_judge(*args: Any, **named: Any) -> float:
    """Ask the judge about pictures, which may stand anywhere among the arguments, as paths or bytes."""
    fields: dict[str, list[Any]] = {}
    pictures = []
    for name, given in {**{f"argument_{n}": value for n, value in enumerate(args, 1)}, **named}.items():
        for value in given if isinstance(given, list | tuple) else [given]:
            try:
                picture = _picture(value)
            except (OSError, ValueError) as error:
                return _send({"error": str(error)})
            pictures += [base64.b64encode(picture).decode()] if picture else []
            fields.setdefault(name, []).append(f"(picture {len(pictures)})" if picture else value)
    return _send(
        {"fields": fields, "pictures": pictures} if pictures else {"error": "it was given no picture"}
    )


call_video_vision_judge = call_vision_judge


def __getattr__(name: str) -> Any:
    if name.startswith("__"):
        raise AttributeError(name)
    return _send({"error": f"the script wants reward_judge.{name}, which the kit does not have"})
