"""One JSON request and one answer, over a Unix socket."""

from __future__ import annotations

import json
import socket
from typing import Any


def ask(path: str, request: object) -> dict[str, Any]:
    """Send a request and return its answer. Raises `OSError` if the episode server is gone."""
    with socket.socket(socket.AF_UNIX) as line:
        line.connect(path)
        line.sendall(json.dumps(request).encode() + b"\n")
        with line.makefile("rb") as answers:
            answer = answers.readline()
    if not answer.endswith(b"\n"):
        raise ConnectionError("it hung up")
    return dict(json.loads(answer))
