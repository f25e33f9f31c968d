"""Turning a task into a CUA-Gym bundle and its reference solution."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from cuakit.apps import registry
from cuakit.authoring.scripts import matching, reward
from cuakit.authoring.task import Task, iso
from cuakit.core.text import dump
from cuakit.dataset.bundle import Bundle
from cuakit.dataset.datasets import DEFAULT_CONFIG
from cuakit.dataset.endpoints import placeholder
from cuakit.formats.reference import SOLUTION, Solution

_REWARD_SCRIPTS = {"state": "reward.py", "books": "books_reward.py"}
_OWN_IMPORT = re.compile(r"^from cuakit\.authoring\.scripts\.(\w+) import (?:\([^)]*\)|.*)\n", re.MULTILINE)


@dataclass(frozen=True)
class Built:
    """A task source that has been built with one seed."""

    bundle: Bundle
    reference: bytes
    app: str
    template_id: str
    seed: int
    task: Task

    @property
    def config(self) -> str:
        return registry.get(self.app).config or DEFAULT_CONFIG


def start_template(start: str) -> str:
    """A route with the `{sid}` that a launch adds, which goes before any fragment."""
    route, mark, fragment = start.partition("#")
    return f"{route}{'&' if '?' in route else '?'}sid={{sid}}{mark}{fragment}"


def _json_literal(document: Any, indent: int | None = None) -> str:
    # An apostrophe is escaped, so that no text can end the raw string.
    return "r'''" + json.dumps(document, indent=indent, allow_nan=False).replace("'''", "'\\u0027'") + "'''"


@cache
def _source(name: str) -> str:
    """Return a script with our modules that it imports written out in it, so that it stands alone."""
    included = set[str]()

    def text_of(file: str) -> str:
        source = Path(reward.__file__).with_name(file).read_text(encoding="utf-8")
        return _OWN_IMPORT.sub(include, source)

    def include(found: re.Match[str]) -> str:
        if found[1] in included:
            return ""
        included.add(found[1])
        return text_of(f"{found[1]}.py").partition('"""\n\n')[2] + "\n\n"

    return text_of(name)


def _script(name: str, **constants: str) -> bytes:
    source = _source(name)
    for constant, literal in constants.items():
        source = source.replace(f'\n{constant} = ""\n', f"\n{constant} = {literal}\n", 1)
    return source.encode()


def faults(app: str, task: Task) -> Iterator[str]:
    """Yield what is wrong with a task, as far as that can be told without playing it."""
    if not (task.checks and task.reference and task.shows):
        yield "needs `checks`, `reference` and `shows`"
    if task.difficulty not in ("easy", "medium", "hard"):
        yield "`difficulty` must be easy, medium or hard"
    if not task.split.isidentifier():
        yield "`split` must be a name of letters, digits and underscores"
    if task.checks and all(check["kind"] == "condition" for check in task.checks):
        yield "needs a check that pays: a `condition` has no weight"
    if shared := set(task.guesses) & set(task.near_misses):
        yield f"{min(shared)!r} names both a guess and a near miss"
    for check in task.checks:
        first = check["points"][0]
        if check["kind"] != "condition" and any(point["weight"] <= 0 for point in check["points"]):
            yield f"the checkpoint {first['name']!r} needs weights above 0"
        if ("path" in check) == (registry.get(app).reward == "books"):
            module = "cuakit.authoring.books" if "path" in check else "cuakit.authoring"
            yield f"the checkpoint {first['name']!r} is not one for {app}: use those of {module}"
        if "path" not in check:
            continue
        steps = matching.split(check["path"])
        if (
            matching.lookup(task.state, steps if check["kind"] == "removed" else steps[:-1])
            is matching.MISSING
        ):
            yield f"the checkpoint {first['name']!r} names {check['path']}, which is not in the starting state"
        if check["kind"] == "value" and matching.matches(
            matching.lookup(task.state, steps), reward.with_new_ids(first["expected"], task.state, task.state)
        ):
            yield f"the checkpoint {first['name']!r} already holds in the starting state"


def build_task(app: str, template_id: str, seed: int, task: Task) -> Built:
    task_id = f"{template_id}-s{seed}" if seed else template_id
    declared = registry.get(app)
    origin = json.dumps(placeholder(declared.keys[0]))
    setup_path = "/home/user/initial_setup.py"
    spec = {
        "id": task_id,
        "instruction": task.instruction,
        "app_type": declared.app_type,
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
    start = json.dumps(start_template(task.start))
    checks: dict[str, Any] = {"checks": task.checks, "harmless": task.harmless}
    if declared.site:
        checks["app"] = declared.load_site().damage_rules()
    files = {
        "task.json": dump(spec),
        "initial_setup.py": _script(
            "initial_setup.py", ORIGIN=origin, START=start, STATE=_json_literal(task.state)
        ),
        "reward.py": _script(
            _REWARD_SCRIPTS[declared.reward], ORIGIN=origin, SPEC=_json_literal(checks, indent=1)
        ),
    }
    near_misses = {**task.near_misses, **task.guesses}
    solution = Solution(task.shows, task.reference, near_misses, list(task.guesses), task.detours)
    return Built(Bundle(task_id, files), SOLUTION.dump(solution), app, template_id, seed, task)
