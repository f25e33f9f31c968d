"""Turning the options that users give, in Python, on the command line or over HTTP, into settings."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import TypedDict, Unpack

from cuakit.browser.pool import Screen
from cuakit.browser.window import Senses
from cuakit.dataset.bundle import parse_time
from cuakit.dataset.endpoints import ADMIN_TOKEN, deployments
from cuakit.episode.settings import Judge, Settings
from cuakit.errors import InputError


class Options(TypedDict, total=False):
    observe: Sequence[str]
    max_steps: int | None
    coordinate_space: str | float | Sequence[float] | None
    viewport: Sequence[int]
    scale: float
    now: datetime | str | None
    script_timeout: float
    page_timeout: float
    variables: Mapping[str, str]
    judge_model: str | None
    judge_base_url: str | None


def _senses(names: Sequence[str]) -> Senses:
    wanted = set(names.split(",") if isinstance(names, str) else names)
    if not wanted <= {"screenshot", "dom", "marks"}:
        raise InputError(f"observe takes screenshot, dom and marks, not {names!r}")
    return Senses(bool(wanted & {"screenshot", "marks"}), "dom" in wanted, "marks" in wanted)


def _pair(name: str, value: object) -> tuple[float, float]:
    sides = value.lower().split("x") if isinstance(value, str) else value
    try:
        width, height = map(float, sides if isinstance(sides, list | tuple) else (sides, sides))
    except (TypeError, ValueError):
        width = height = 0
    if not (0 < width < 1e6 and 0 < height < 1e6):
        raise InputError(f"{name} must be a width and a height, such as 1280x800, not {value!r}")
    return width, height


def _grid(space: object) -> tuple[float, float] | None:
    if space in (None, "pixels"):
        return None
    return _pair("coordinate_space", int(space) if isinstance(space, str) and space.isdecimal() else space)


def _judge(model: str | None, base_url: str | None, keys: Mapping[str, str]) -> Judge | None:
    if not model:
        if base_url:
            raise InputError("--judge-base-url goes with --judge-model, the server's name for the model")
        return None
    from cuakit.agents.models.ask import configure

    try:
        configure(model, base_url, keys)
    except InputError as error:
        raise InputError(re.sub(r"--(model|base-url)", r"--judge-\1", str(error))) from None
    return Judge(model, base_url, keys)


def settings_from(keys: Mapping[str, str] | None = None, /, **options: Unpack[Options]) -> Settings:
    """`keys` are provider variables for the judge, which win over the environment's."""
    if unknown := sorted(options.keys() - Options.__annotations__.keys()):
        raise InputError(f"there is no option {unknown[0]!r}: use {', '.join(Options.__annotations__)}")
    width, height = _pair("viewport", options.get("viewport", (1280, 800)))
    now, variables = options.get("now"), options.get("variables", os.environ)
    return Settings(
        senses=_senses(options.get("observe", ("screenshot", "dom"))),
        screen=Screen(int(width), int(height), _pair("scale", options.get("scale", 1))[0]),
        coordinate_space=_grid(options.get("coordinate_space")),
        max_steps=options.get("max_steps"),
        now=parse_time(str(now), "now") if now else None,
        script_timeout=options.get("script_timeout", Settings.script_timeout),
        page_timeout=options.get("page_timeout", Settings.page_timeout),
        deployments=deployments(variables),
        admin_token=variables.get(ADMIN_TOKEN, "").strip() or None,
        judge=_judge(options.get("judge_model"), options.get("judge_base_url"), keys or {}),
    )
