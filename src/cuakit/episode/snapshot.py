"""A moment of an episode on the built-in apps, from which others can start."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime

from cuakit.formats.states import Prepared


@dataclass(frozen=True)
class Snapshot:
    """A saved moment of an episode. It can be pickled, and given to `reset` wherever the dataset is the same."""

    task_id: str
    bundle_sha256: str
    now: datetime = field(repr=False)  # when the episode began
    prepared: Prepared = field(repr=False)
    saved: dict[str, bytes] = field(repr=False)  # by app: both states, uploads and the clock
    routes: dict[str, str] = field(repr=False)  # by app, first the one in front
    loaded: bool = True  # whether a page had been opened yet
    seed: int | None = None
