"""What an agent says when it ends an episode."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, get_args

Status = Literal["success", "failure", "infeasible"]
STATUSES: tuple[Status, ...] = get_args(Status)
ANSWER_FILE = "/tmp/task_answer.json"  # where a reward script finds it


@dataclass(frozen=True)
class Answer:
    status: Status = "success"
    text: str = ""
