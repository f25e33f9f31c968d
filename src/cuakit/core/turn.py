"""One turn of an agent: its actions, and what is recorded with them."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Turn:
    actions: Any  # an action or a list of them, in `format`
    format: str = "canonical"
    message: str = ""
    reasoning: str = ""
    error: str | None = None  # why the model's reply gave no action
    usage: dict[str, float] = field(default_factory=dict)
    tokens: dict[str, list[Any]] = field(default_factory=dict)  # ids and log probabilities, for training
    stop_reason: str | None = None  # why the reply ended, in the provider's word
    ends: str | None = None  # the result's `ended_by`, if the model cannot or will not go on
    waited: float = 0  # seconds of backoff, which are not the agent's own time
