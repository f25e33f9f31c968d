"""What a run and its hands say to each other. Both ends run the same kit, so these travel as pickles."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from cuakit._version import __version__
from cuakit.agents.factory import AgentFactory
from cuakit.apps import registry
from cuakit.core.result import Result
from cuakit.episode.settings import Settings
from cuakit.rollout.attempt import Attempt


def kit_identity() -> dict[str, str]:
    return {"cua-bench-kit": __version__} | {app.name: app.sha256 for app in registry.all_apps()}


@dataclass(frozen=True)
class Brief:
    """The first message to a hand."""

    agent: str
    player: (
        Callable[[], AgentFactory] | None
    )  # None for the reference agents, whose solutions come with each order
    settings: Settings
    max_seconds: float
    video: bool
    trusted: bool
    variables: Mapping[str, str] = field(repr=False)  # the keys of its model and judge
    identity: dict[str, str]


@dataclass(frozen=True)
class Order:
    ticket: int
    attempt: Attempt
    reference: bytes | None


class StopSpending:
    pass


class Ready:
    pass


@dataclass(frozen=True)
class Spent:
    dollars: float


@dataclass(frozen=True)
class Played:
    """The result's evidence path, like the files' names, is relative to the episode's folder."""

    ticket: int
    result: Result | None
    files: Mapping[str, bytes]


@dataclass(frozen=True)
class Refused:
    """The run's input or the hand's machine is wrong, and no other episode would fare better."""

    reason: str
