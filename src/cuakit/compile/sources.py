"""Finding task sources, `<app>/<name>.py` or `<config>/<name>.py`, and running them."""

from __future__ import annotations

import importlib
import sys
import traceback
import types
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path
from random import Random

from cuakit.apps import registry
from cuakit.authoring.checks import ANSWER
from cuakit.authoring.scripts.joint_reward import joint_score
from cuakit.authoring.steps import Step
from cuakit.authoring.task import Task
from cuakit.compile.bundles import Built, build_task, faults
from cuakit.core.errors import InputError
from cuakit.core.protocol import CANARY
from cuakit.core.text import sha256
from cuakit.dataset.datasets import DEFAULT_CONFIG, InMemory

_MAX_DRAWS = 200
_CONFIG_FILE = "_config.py"  # marks a folder that is a config of its own, whose tasks name their apps


def _is_config(folder: Path) -> bool:
    return (folder / _CONFIG_FILE).exists() and not registry.find(folder.name)


def _is_solved_by(task: Task, last_step: Step) -> bool:
    """Whether only a task's answer is checked, and the one that this step gives earns the whole reward."""
    if not (task.checks and all(check.get("path", "").startswith(ANSWER) for check in task.checks)):
        return False
    said = {"text": last_step.get("text", ""), "status": last_step.get("status", "success")}
    return joint_score({"checks": task.checks, "harmless": []}, {}, said)[0] == 1


def _differs(task: Task, published: Task) -> bool:
    """Whether a variant asks for something else, which the published answer does not give."""
    return (
        task.instruction != published.instruction
        and task.reference != published.reference
        and not any(_is_solved_by(task, step) for step in published.reference[-1:])
    )


@dataclass(frozen=True)
class Source:
    """One task's source file."""

    path: Path

    @property
    def app(self) -> str | None:
        """The app whose folder it is in, or None in a config's own folder."""
        return None if _is_config(self.path.parent) else self.path.parent.name

    @property
    def config(self) -> str:
        return (registry.get(self.app).config or DEFAULT_CONFIG) if self.app else self.path.parent.name

    @property
    def id(self) -> str:
        return f"{self.path.parent.name}-{self.path.stem}".replace("_", "-")

    def published(self) -> Task:
        return self._make("0")

    def build(self, seed: int = 0) -> Built:
        """Build the task. Seed 0 is the published one; another is drawn until it asks for something else."""
        task = published = self.published()
        for draw in range(_MAX_DRAWS if seed else 0):
            task = self._make(f"{seed}/{draw}")
            if _differs(task, published):
                break
        else:
            if seed:
                raise InputError(
                    f"{self.path}: every seed gives the same task; draw its names or values from `rng`"
                )
        if not (app := self.app or next(iter(task.apps), None)):
            raise InputError(f"{self.path}: is in a config's own folder, so its task must name its `apps`")
        if fault := next(faults(app, task), None):
            raise InputError(f"{self.path}, seed {seed}: {fault}")
        try:
            built = build_task(app, self.id, seed, task, self.config)
            return replace(built, canary=CANARY) if CANARY.encode() in self.path.read_bytes() else built
        except InputError:
            raise
        except (TypeError, ValueError) as error:
            raise InputError(
                f"{self.path}: its state and checks must be JSON ({error}); write times with iso()"
            ) from None

    def _make(self, seed: str) -> Task:
        # Each folder is a package of its own, so that its tasks can share a world by relative import.
        package = f"_cuakit_tasks_{sha256(bytes(self.path.parent))[:16]}"
        if package not in sys.modules:
            sys.modules[package] = types.ModuleType(package)
            sys.modules[package].__path__ = [str(self.path.parent)]
        try:
            task = importlib.import_module(f"{package}.{self.path.stem}").make(Random(f"{self.id}/{seed}"))
        except Exception as error:
            own = [
                f
                for f in traceback.extract_tb(error.__traceback__)
                if Path(f.filename).is_relative_to(self.path.parent)
            ]
            where = f"{own[-1].filename}, line {own[-1].lineno}" if own else self.path
            raise InputError(f"{where}: {type(error).__name__}: {error}") from None
        if not isinstance(task, Task):
            raise InputError(f"{self.path}: make() must return a cuakit.authoring.Task")
        return task


def all_sources(folder: Path) -> list[Source]:
    """The tasks under a `tasks` folder, or in one of its folders. Files that start with `_` are shared code."""
    folder = folder.resolve()
    paths = sorted(folder.glob("*.py" if registry.find(folder.name) or _is_config(folder) else "*/*.py"))
    sources = [Source(path) for path in paths if not path.name.startswith(("_", "."))]
    for source in sources:
        try:
            if source.app:
                registry.get(source.app)
        except InputError as error:
            raise InputError(
                f"{source.path.parent}: is not named after an app, and has no {_CONFIG_FILE}; {error}"
            ) from None
    return sources


def find_sources(folder: Path, config: str | None = None) -> list[Source]:
    """Return one config's sources: those of the named one, else the default one, else the only one."""
    by_config: dict[str, list[Source]] = {}
    for source in all_sources(folder):
        by_config.setdefault(source.config, []).append(source)
    if config is None:
        return by_config.get(DEFAULT_CONFIG) or next(iter(by_config.values()), [])
    if config not in by_config:
        raise InputError(f"{folder} has no config {config!r}: use one of {', '.join(sorted(by_config))}")
    return by_config[config]


def as_dataset(name: str, built: Sequence[Built], sources: Path | None = None) -> InMemory:
    dataset = InMemory(
        name, [each.bundle for each in built], {each.bundle.id: each.reference for each in built}
    )
    dataset.sources, dataset.config = sources, None if built[0].config == DEFAULT_CONFIG else built[0].config
    return dataset


def _matching(sources: Sequence[Source], patterns: Sequence[str]) -> list[Source]:
    found: list[Source] = []
    for pattern in patterns:
        matched = [source for source in sources if fnmatchcase(source.id, pattern) or source.app == pattern]
        if not matched:
            raise InputError(f"no task or app matches {pattern!r}: `cuakit list` shows them")
        found += matched
    return found


def build_selection(
    root: Path,
    *,
    config: str | None,
    split: str | None,
    task_filter: Sequence[str],
    hold_out: Sequence[str],
    variants: int | None,
) -> list[Built]:
    """Build the chosen sources of a `tasks` folder, or that many variants of each."""
    everything = all_sources(root)
    # A selection is of one config, as in the other commands; a filter may name any config's tasks.
    whole = not config and (task_filter or not (variants or hold_out or split))
    offered = everything if whole else find_sources(root, config)
    wanted, held_out = _matching(offered, task_filter) or offered, _matching(everything, hold_out)
    sources = [source for source in everything if source in wanted and source not in held_out]
    built = [
        source.build(seed) for source in sources for seed in (range(1, variants + 1) if variants else [0])
    ]
    if not (built := [task for task in built if split in (None, task.task.split)]):
        raise InputError(f"{root}: no task sources are there or selected; `cuakit new-task` writes one")
    return built
