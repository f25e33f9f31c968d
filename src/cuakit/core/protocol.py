"""The official protocol for training and testing, which `docs/training.md` explains."""

from __future__ import annotations

# Generated tasks leave these out by default, so that a test shows what a model can do on apps that it never saw.
HELD_OUT_APPS = ("grocery", "groupware", "issue_tracker", "payments", "pinboard")
# Published tasks carry it, so that they can be filtered out of a corpus, and found in a model that has read them.
CANARY = "CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5"
GENERATED_PREFIX = "gen-"


def is_generated(task_id: str) -> bool:
    return task_id.startswith(GENERATED_PREFIX)
