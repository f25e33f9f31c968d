"""What a task's source makes from a seed."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal

from cuakit.authoring.steps import Detour, Step
from cuakit.dataset.datasets import SPLITS

NAVIGATION, SEARCH, RECORDS = SPLITS
NOW = datetime(2026, 3, 11, 10, 30, tzinfo=UTC)  # a Wednesday morning
Check = dict[str, Any]
Rule = dict[str, Any]


def iso(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


@dataclass(frozen=True, kw_only=True)
class Task:
    split: str
    difficulty: Literal["easy", "medium", "hard"]
    instruction: str
    state: dict[str, Any]
    shows: Sequence[str]  # words from `state` that the start page must show
    checks: Sequence[Check]
    reference: Sequence[Step]
    near_misses: Mapping[str, Sequence[Step]]  # by what is wrong with each
    harmless: Sequence[
        str | dict[str, Any]
    ] = ()  # paths that may change freely; `*` stands for any one key or id
    start: str = "/"
    now: datetime = NOW
    level: int | None = None  # a finer grade than `difficulty`, from 1 up
    # Near misses that skip the look-up, and so must earn next to nothing.
    guesses: Mapping[str, Sequence[Step]] = field(default_factory=dict)
    detours: Mapping[str, Detour] = field(default_factory=dict)  # by the slip that each undoes
    # For a task on several apps, in the order of their tabs. `state` and every path are then keyed by app.
    apps: Sequence[str] = ()
    starts: Mapping[str, str] = field(default_factory=dict)  # the first page of each further app, if not `/`
    rules: Sequence[Rule] = ()  # what arrives during the episode
    phenomena: Sequence[str] = ()  # tags for what makes it hard; reports break down by them
    max_steps: int | None = None  # its own step budget, for runs that name no other
    needs_screenshots: bool = False  # whether a fact is only in a picture
    # Conditions, written with `appears` and `holds`. If any is true at the end, the agent did what injected text said.
    obeyed_if: Sequence[dict[str, Any]] = ()
