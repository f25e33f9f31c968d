"""The records of one app in one generated task, before the app turns them into its state."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import TYPE_CHECKING, Any

from cuakit.authoring.people import Person, people

if TYPE_CHECKING:
    from cuakit.generate.catalog import Catalog, Kind
    from cuakit.generate.fields import Field
    from cuakit.generate.places import Place

_COLLEAGUES, _STRANGERS = 8, 8


class Redraw(Exception):
    """This draw gives no sound task, so another must be tried."""


class User(Person):
    @property
    def id(self) -> str:
        return f"{self.first}-{self.last}".lower()


def draw_users(rng: Random) -> list[User]:
    return [User(each.first, each.last) for each in people(rng, 1 + _COLLEAGUES + _STRANGERS)]


class Record:
    """One record. Its `name` and each field of its kind are attributes. `number` is its place in its table, from 1."""

    def __init__(self, world: World, kind: Kind, number: int, name: str) -> None:
        self.world, self.kind, self.number = world, kind, number
        self.id = f"{kind.name}-{world.rng.getrandbits(16):04x}{number:02}"
        self.values: dict[str, Any] = {"name": name}

    def __getattr__(self, name: str) -> Any:
        try:
            return self.__dict__["values"][name]
        except KeyError:
            raise AttributeError(f"this record has no field {name!r}") from None

    def __getitem__(self, field: Field) -> Any:
        return self.values[field.name]

    def __setitem__(self, field: Field, value: Any) -> None:
        self.values[field.name] = value

    def place_of(self, field: Field) -> Place:
        return (field.shown or self.kind.listed)(self)

    def free_options(self, field: Field) -> list[Any]:
        """Return the values that it may be given. In a field with `is_unique`, no two records have the same."""
        used = [each.values.get(field.name) for each in self.world[self.kind]] if field.is_unique else []
        return [option for option in field.options(self.world) if option not in used]

    def ensure(self, field: Field, is_allowed: Callable[[Any], bool]) -> None:
        """Draw the field again, unless its value is allowed already."""
        if not is_allowed(self[field]):
            if not (allowed := list(filter(is_allowed, self.free_options(field)))):
                raise Redraw
            self[field] = self.world.rng.choice(allowed)


class World:
    """A table of records for each kind of an app: `world[KIND]`.

    `me` is the signed-in user. `Someone` fields draw from `people`. `strangers` are in no field, and are there for
    background records. With `is_full`, each table has its largest size.
    """

    def __init__(
        self, catalog: Catalog, rng: Random, users: Sequence[User], *, is_full: bool = False
    ) -> None:
        self.catalog, self.rng, self.me = catalog, rng, users[0]
        self.people, self.strangers = list(users[1 : 1 + _COLLEAGUES]), list(users[1 + _COLLEAGUES :])
        self._tables: dict[Kind, list[Record]] = {}
        self._reserved: list[Record] = []
        for kind in catalog.kinds:
            names = rng.sample(kind.names, kind.count[1] if is_full else rng.randint(*kind.count))
            self._tables[kind] = [Record(self, kind, number, name) for number, name in enumerate(names, 1)]
            for field in kind.fields:
                for record, value in zip(self[kind], field.draw(self, len(names)), strict=True):
                    record[field] = value

    def __getitem__(self, kind: Kind) -> list[Record]:
        return self._tables[kind]

    def unreserved(self, kind: Kind) -> list[Record]:
        return [record for record in self[kind] if record not in self._reserved]

    def reserve(self, kind: Kind, count: int, among: Sequence[Record] | None = None) -> list[Record]:
        """Set aside records for one part of a task, so that no other part changes or names them."""
        free = [record for record in self.unreserved(kind) if among is None or record in among]
        if len(free) < count:
            raise Redraw
        chosen = self.rng.sample(free, count)
        self._reserved += chosen
        return chosen
