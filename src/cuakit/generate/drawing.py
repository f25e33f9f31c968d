"""Drawing structures at random, and listing the simplest ones that cover a catalog."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from cuakit.generate.catalog import Account, Kind, Operation
from cuakit.generate.registry import catalog_of
from cuakit.generate.selections import WAYS, ByName, WholeApp
from cuakit.generate.structure import Clause, Source, Structure, guards, questions, sources

# For each level, the numbers of operations that its clauses may have.
_SHAPES: dict[int, list[tuple[int, ...]]] = {
    1: [(1,)],
    2: [(1,), (1,), (1,), (2,), (1, 1)],
    3: [(1,), (1,), (2,), (2,), (3,), (1, 1), (2, 1)],
    4: [(1,), (2,), (2,), (3,), (1, 1), (2, 1), (1, 2), (1, 1, 1)],
    5: [(2,), (3,), (1, 1), (2, 1), (2, 2), (3, 1), (1, 1, 1), (2, 1, 1)],
}
_LOOKUP_SHARE, _CROSS_APP_SHARE = 0.3, 0.6
_ACCOUNT_WEIGHT = 0.4  # its operations choose no record, so they teach less
# How a task ends, and how often.
ENDINGS = {"change": 76, "question": 12, "guard": 12}


def _draw_source(
    rng: Random, app: str, kind: Kind, operation: Operation, apps: Sequence[str]
) -> Source | None:
    holder = rng.choice(apps) if rng.random() < _CROSS_APP_SHARE else app
    found = list(sources(app, kind, operation, [holder])) if rng.random() < _LOOKUP_SHARE else []
    return rng.choice(found) if found else None


def _draw_clause(rng: Random, app: str, size: int, is_question: bool, apps: Sequence[str]) -> Clause | None:
    kinds = catalog_of(app).kinds
    weights = [
        (len(k.operations) + is_question) * (_ACCOUNT_WEIGHT if isinstance(k, Account) else 1) for k in kinds
    ]
    (kind,) = rng.choices(kinds, weights)
    ways = {way: choices for way in WAYS.values() if (choices := list(way.choices(kind)))}
    way = rng.choice(list(ways))
    clause = Clause(kind, way, rng.choice(ways[way]))
    if is_question:
        asked = list(questions(kind, way))
        return replace(clause, question=rng.choice(asked)) if asked else None
    if len(kind.operations) < size:
        return None
    operations = tuple(sorted(rng.sample(kind.operations, size), key=lambda operation: operation.final))
    return replace(clause, operations=operations, source=_draw_source(rng, app, kind, operations[-1], apps))


def draw_structure(rng: Random, app: str, level: int, ending: str, apps: Sequence[str]) -> Structure | None:
    """Draw a structure that may suit a level, or return None if this draw is unsound. `apps` may hold values."""
    shape, asks = rng.choice(_SHAPES[level]), ending == "question"
    shape = shape[:1] if ending == "guard" else shape
    drawn = [_draw_clause(rng, app, size, asks and n == len(shape), apps) for n, size in enumerate(shape, 1)]
    if len(clauses := [clause for clause in drawn if clause]) < len(shape):
        return None
    if ending == "guard":
        if not (possible := list(guards(clauses[0].kind, clauses[0].way))):
            return None
        clauses = [replace(clauses[0], guard=rng.choice(possible), source=None)]
    structure = Structure(app, tuple(clauses))
    return structure if structure.is_sound() else None


def simplest_structures(app: str) -> Iterator[Structure]:
    """Yield a structure for each operation of an app, on a record that is chosen by name."""
    for kind in catalog_of(app).kinds:
        for operation in kind.operations:
            yield Structure(
                app, (Clause(kind, WholeApp if isinstance(kind, Account) else ByName, (), (operation,)),)
            )
