"""Checking an app's catalog against the app itself, in a browser."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from random import Random

from cuakit.agents.targets import Stuck
from cuakit.apps.conformance.headless import ConformanceError
from cuakit.authoring.task import Task
from cuakit.compile.bundles import Built, build_task
from cuakit.compile.generated import build_generated
from cuakit.env.async_env import AsyncEnv
from cuakit.generate.catalog import Account, Kind
from cuakit.generate.drawing import simplest_structures
from cuakit.generate.fields import Field, Note
from cuakit.generate.places import Navigator, Place, distinct
from cuakit.generate.registry import catalog_of
from cuakit.generate.world import World, draw_users
from cuakit.testing.plays import follow, play_each, problems_of

_NAME_START = 24  # characters of a name that a list must show
_PLANTED = "The last sentence is this one."


def _world(app: str, seed: int) -> World:
    rng = Random(seed)
    return World(catalog_of(app), rng, draw_users(rng), is_full=True)


def _visit(app: str, name: str, world: World, place: Place, shows: Sequence[str] = ()) -> Built:
    """Return a task whose reference only goes to a place, which must then show these words."""
    catalog, start = world.catalog, world.catalog.starts[-1]
    navigator = Navigator({app: start.place})
    navigator.go(app, place)
    task = Task(
        split="check",
        difficulty="easy",
        instruction="Look.",
        state=catalog.state(world),
        shows=shows,
        checks=[],
        reference=navigator.steps,
        near_misses={},
        start=start.route,
    )
    return build_task(app, name, 0, task)


def _list_visits(app: str, kind: Kind, seed: int) -> Iterator[Built]:
    records = (world := _world(app, seed))[kind]
    for number, place in enumerate(distinct(map(kind.listed, records))[:2], 1):
        names = [record.name[:_NAME_START] for record in records if kind.listed(record) == place]
        yield _visit(app, f"{kind.name} list {number}", world, place, names)


def _field_visits(app: str, kind: Kind, field: Field, seed: int) -> Iterator[Built]:
    """Yield visits to two worlds that differ only in one record's value of a field."""
    for is_changed in (False, True):
        record = (world := _world(app, seed))[kind][0]
        if is_changed:
            others = (each for each in record.free_options(field) if each != record[field])
            record[field] = f"{record[field]} {_PLANTED}" if isinstance(field, Note) else next(others)
        shows = [_PLANTED] if is_changed and isinstance(field, Note) else []
        name = f"{kind.name}.{field.name}{' changed' * is_changed}"
        yield _visit(app, name, world, record.place_of(field), shows)


def _is_read(field: Field) -> bool:
    return bool(
        field.can_filter or field.ask or field.of or any(getattr(field, n, ()) for n in ("can_rank", "total"))
    )


def visibility_problems(app: str, seed: int = 1, only: str = "*") -> list[str]:
    """Check that lists show all their records, and that each field which a task may need is seen where it says."""
    visits: list[Built] = []
    for kind in (kind for kind in catalog_of(app).kinds if not isinstance(kind, Account)):
        visits += _list_visits(app, kind, seed) if fnmatchcase(kind.name, only) else ()
        for field in filter(_is_read, kind.fields):
            visits += (
                _field_visits(app, kind, field, seed)
                if fnmatchcase(f"{kind.name}.{field.name}", only)
                else ()
            )
    problems, pages = [], {}

    async def look(env: AsyncEnv, visit: Built) -> None:
        name = visit.bundle.id
        await env.reset(name)
        try:
            await follow(env, visit.task.reference)
        except Stuck as error:
            problems.append(f"{name}: its place cannot be reached: {error}")
            return
        assert env.observation
        page = pages[name] = env.observation.dom or ""
        problems.extend(
            f"{name}: the page does not show {words!r}" for words in visit.task.shows if words not in page
        )

    if visits:
        play_each(visits, look)
    same = [name for name, page in pages.items() if pages.get(f"{name} changed") == page]
    return problems + [f"{name}: its place looks the same whatever its value is" for name in same]


def operation_problems(app: str, seed: int = 1, only: str = "*") -> list[str]:
    """Play each operation by mouse and keyboard, and once with a wrong value or else on a wrong record."""
    structures = [each for each in simplest_structures(app) if fnmatchcase(each.operations[0].name, only)]
    tasks = [build_generated(structure.name, seed) for structure in structures]

    async def prove(env: AsyncEnv, built: Built) -> list[str]:
        misses = sorted(built.task.near_misses, key=lambda name: name != "a wrong value")
        return [
            f"{built.bundle.id}: {each}" for each in await problems_of(env, built, ["pixels"], misses[:1])
        ]

    return [problem for found in play_each(tasks, prove) for problem in found] if tasks else []


def check_catalog(app: str, *, seed: int = 1) -> None:
    """Raise a `ConformanceError` that lists each operation that does not work, and each field that cannot be seen."""
    if problems := [*visibility_problems(app, seed), *operation_problems(app, seed)]:
        raise ConformanceError("\n".join(problems))
