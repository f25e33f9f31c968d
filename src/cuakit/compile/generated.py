"""Generated tasks: making one from its id, and drawing them for training."""

from __future__ import annotations

import contextlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from cuakit.compile.bundles import Built, build_task, faults
from cuakit.compile.overlap import footprint, published_footprints
from cuakit.core.errors import InputError
from cuakit.core.protocol import HELD_OUT_APPS
from cuakit.dataset.datasets import DEFAULT_CONFIG
from cuakit.generate.compose import Draft, draft
from cuakit.generate.drawing import ENDINGS, draw_structure
from cuakit.generate.levels import LEVELS, SHARES
from cuakit.generate.registry import apps_with_catalogs, catalog_of
from cuakit.generate.structure import parse, split_id
from cuakit.generate.world import Redraw

_DRAWS_PER_APP, _APPS_TRIED = 100, 100


def _build(drawn: Draft, seed: int) -> Built:
    task, structure = drawn.task(), drawn.structure
    if fault := next(faults(structure.app, task), None):
        raise InputError(f"{structure.name}-s{seed}: {fault}; mend the catalog of {structure.app}")
    return build_task(structure.app, structure.name, seed, task, DEFAULT_CONFIG)


def build_generated(task_id: str, seed: int | None = None) -> Built:
    """Make the task that an id names or, with a `seed`, another of the same structure."""
    name, own_seed = split_id(task_id)
    seed = own_seed if seed is None else seed
    try:
        return _build(draft(parse(name), seed), seed)
    except Redraw:
        raise InputError(f"{name} gives no task for the seed {seed}: use another") from None


def _is_like_a_published_task(drawn: Draft) -> bool:
    published = published_footprints(drawn.structure.app)
    return bool(drawn.changes) and footprint(drawn.changes, drawn.state) in published


@dataclass(frozen=True, kw_only=True)
class Curriculum:
    """An endless, repeatable series of generated tasks. `Env.reset` takes it in place of a task's id.

    Without `apps`, it uses all that have a catalog, except the held-out ones. Without `levels`, it uses all five.
    `unrestricted` lifts the protocol: the held-out apps, and the structures of published tasks, may then occur.
    """

    apps: Sequence[str] = ()
    levels: Sequence[int] = ()
    seed: int = 0
    unrestricted: bool = False

    def __post_init__(self) -> None:
        if isinstance(self.apps, str) or not isinstance(self.levels, Sequence):
            raise InputError("`apps` and `levels` are lists, such as apps=['mail'] and levels=[1, 2]")
        if unknown := [level for level in self.levels if level not in LEVELS]:
            raise InputError(f"there is no level {unknown[0]!r}: use {min(LEVELS)} to {max(LEVELS)}")
        for app in self.apps:
            catalog_of(app)

    @cached_property
    def _apps(self) -> list[str]:
        usual = (app for app in apps_with_catalogs() if self.unrestricted or app not in HELD_OUT_APPS)
        return sorted(set(self.apps or usual))

    def _draw(self, index: int) -> tuple[Draft, int]:
        rng, levels = Random(f"{self.seed}/{index}"), sorted(set(self.levels or LEVELS))
        for _ in range(_APPS_TRIED):
            app, (level,) = rng.choice(self._apps), rng.choices(levels, [SHARES[each] for each in levels])
            (ending,) = rng.choices(list(ENDINGS), list(ENDINGS.values()))
            for _ in range(_DRAWS_PER_APP):
                if structure := draw_structure(rng, app, level, ending, self._apps):
                    with contextlib.suppress(Redraw):
                        drawn = draft(structure, seed := rng.randrange(1, 10**9))
                        if (
                            drawn.length in LEVELS[level]
                            and len(drawn.reference) > 1
                            and (self.unrestricted or not _is_like_a_published_task(drawn))
                        ):
                            return drawn, seed
        raise InputError(
            f"{', '.join(self._apps)} give no task at the levels {levels}: choose more of either"
        )

    def task_id(self, index: int | None = None) -> str:
        """Return the id of the task at this place in the series or, without an `index`, of a fresh one."""
        drawn, seed = self._draw(secrets.randbits(64) if index is None else index)
        return f"{drawn.structure.name}-s{seed}"

    def build(self, index: int) -> Built:
        return _build(*self._draw(index))
