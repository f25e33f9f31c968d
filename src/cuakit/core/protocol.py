"""The official protocol for training and testing, which `docs/training.md` explains."""

from __future__ import annotations

# Generated tasks leave these out by default, so that a test shows what a model can do on apps that it never saw.
HELD_OUT_APPS = ("grocery", "groupware", "issue_tracker", "payments", "pinboard")
GENERATED_PREFIX = "gen-"


def is_generated(task_id: str) -> bool:
    return task_id.startswith(GENERATED_PREFIX)
