"""Turning a task into a CUA-Gym bundle and its reference solution."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from cuakit.agents.reference import REFERENCE_VERSION
from cuakit.apps import catalog
from cuakit.authoring.scripts import reward
from cuakit.authoring.task import Task, iso
from cuakit.dataset.bundle import Bundle
from cuakit.dataset.datasets import DEFAULT_CONFIG
from cuakit.dataset.endpoints import placeholder
from cuakit.dataset.text import dump


@dataclass(frozen=True)
class Built:
    bundle: Bundle
    reference: bytes
    app: str
    template_id: str
    seed: int
    task: Task

    @property
    def config(self) -> str:
        return catalog.config_of(self.app) or DEFAULT_CONFIG


def start_template(start: str) -> str:
    """A route with the `{sid}` that a launch adds, which goes before any fragment."""
    route, mark, fragment = start.partition("#")
    return f"{route}{'&' if '?' in route else '?'}sid={{sid}}{mark}{fragment}"


def _json_literal(document: Any, indent: int | None = None) -> str:
    # An apostrophe is escaped, so that no text can end the raw string.
    return "r'''" + json.dumps(document, indent=indent, allow_nan=False).replace("'''", "'\\u0027'") + "'''"


@cache
def _source(name: str) -> str:
    """A bundle's script stands alone, so one that imports the matchers is given their text instead."""
    source = Path(reward.__file__).with_name(name).read_text(encoding="utf-8")
    if borrowed := re.search(rf"^from {re.escape(reward.__name__)} import .*\n", source, re.MULTILINE):
        matchers = _source("reward.py").partition('"""\n\n')[2].partition("def with_new_ids")[0]
        return source.partition("import json")[0] + matchers + source[borrowed.end() :].lstrip()
    return source


def _script(name: str, **constants: str) -> bytes:
    source = _source(name)
    for constant, literal in constants.items():
        source = source.replace(f'\n{constant} = ""\n', f"\n{constant} = {literal}\n", 1)
    return source.encode()


def faults(app: str, task: Task) -> Iterator[str]:
    """What makes a task unfit, that can be told without playing it."""
    if not (task.checks and task.reference and task.shows):
        yield "needs `checks`, `reference` and `shows`"
    if task.difficulty not in ("easy", "medium", "hard"):
        yield "`difficulty` must be easy, medium or hard"
    if not task.split.isidentifier():
        yield "`split` must be a name of letters, digits and underscores"
    for check in task.checks:
        first = check["points"][0]
        if any(point["weight"] <= 0 for point in check["points"]):
            yield f"the checkpoint {first['name']!r} needs weights above 0"
        if ("path" in check) == (app in catalog.PROGRAMS):
            module = "cuakit.authoring.books" if "path" in check else "cuakit.authoring"
            yield f"the checkpoint {first['name']!r} is not one for {app}: use those of {module}"
        if "path" not in check:
            continue
        steps = reward.split(check["path"])
        if reward.lookup(task.state, steps if check["kind"] == "removed" else steps[:-1]) is reward.MISSING:
            yield f"the checkpoint {first['name']!r} names {check['path']}, which is not in the starting state"
        if check["kind"] == "value" and reward.matches(
            reward.lookup(task.state, steps), reward.with_new_ids(first["expected"], task.state, task.state)
        ):
            yield f"the checkpoint {first['name']!r} already holds in the starting state"


def build_task(app: str, template_id: str, seed: int, task: Task) -> Built:
    task_id = f"{template_id}-s{seed}" if seed else template_id
    origin = json.dumps(placeholder(catalog.site_key(app)))
    setup_path = "/home/user/initial_setup.py"
    spec = {
        "id": task_id,
        "instruction": task.instruction,
        "app_type": catalog.app_type(app),
        "split": task.split,
        "difficulty": task.difficulty,
        **({"level": task.level} if task.level else {}),
        "now": iso(task.now),
        "config": [
            {
                "type": "download",
                "parameters": {"files": [{"url": "./initial_setup.py", "path": setup_path}]},
            },
            {"type": "execute", "parameters": {"command": f"python3 {setup_path}"}},
        ],
        "evaluator": {"type": "python", "url": "./reward.py"},
    }
    start, checks = json.dumps(start_template(task.start)), {"checks": task.checks, "harmless": task.harmless}
    scoring = "books_reward.py" if app in catalog.PROGRAMS else "reward.py"
    files = {
        "task.json": dump(spec),
        "initial_setup.py": _script(
            "initial_setup.py", ORIGIN=origin, START=start, STATE=_json_literal(task.state)
        ),
        "reward.py": _script(scoring, ORIGIN=origin, SPEC=_json_literal(checks, indent=1)),
    }
    solution = {"shows": task.shows, "steps": task.reference, "near_misses": dict(task.near_misses)}
    reference = dump({"schema_version": REFERENCE_VERSION, **solution})
    return Built(Bundle(task_id, files), reference, app, template_id, seed, task)
