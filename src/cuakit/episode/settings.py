"""How an episode is run."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Any

from cuakit.browser.pool import Screen
from cuakit.browser.window import Senses
from cuakit.errors import InputError


@dataclass(frozen=True)
class Judge:
    """The model behind `reward_judge`."""

    model: str
    base_url: str | None = None
    variables: Mapping[str, str] = field(
        default_factory=dict, repr=False, hash=False
    )  # its own key and address


@dataclass(frozen=True)
class Settings:
    senses: Senses = field(default_factory=Senses)
    screen: Screen = field(default_factory=Screen)
    coordinate_space: tuple[float, float] | None = None  # the grid that points are given on; None is pixels
    max_steps: int | None = None
    now: datetime | None = None  # for tasks that do not say
    script_timeout: float = 180
    page_timeout: float = 30
    deployments: Mapping[str, str] = field(default_factory=dict)
    admin_token: str | None = field(default=None, repr=False)  # of hardened deployments
    judge: Judge | None = None

    def describe(self) -> dict[str, Any]:
        """What a run's plan holds: JSON, without secrets, and without a judge where there is none."""
        described = asdict(self) | {"now": self.now and self.now.isoformat()}
        described["judge"] = self.judge and {"model": self.judge.model, "base_url": self.judge.base_url}
        left_out = {"admin_token"} if self.judge else {"admin_token", "judge"}
        return {name: value for name, value in described.items() if name not in left_out}

    def __post_init__(self) -> None:
        limits = {
            "max_steps": self.max_steps,
            "script_timeout": self.script_timeout,
            "page_timeout": self.page_timeout,
        }
        for name, value in limits.items():
            if value is not None and not (isinstance(value, int | float) and value > 0):
                raise InputError(f"{name} must be a number above 0, not {value!r}")
        if self.max_steps and self.max_steps % 1 > 0:
            raise InputError(f"max_steps must be a whole number, not {self.max_steps!r}")
