"""What an app declares to the generator: its kinds of record, and the operations on them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, TypeVar

from cuakit.authoring.steps import Step
from cuakit.authoring.task import Check
from cuakit.generate.fields import Field, Link, Name, Ordered
from cuakit.generate.places import ELSEWHERE, Place
from cuakit.generate.wording import Wording, each_of
from cuakit.generate.world import Record, World

Plan = TypeVar("Plan", bound=Callable[..., "Change"])
_NAME_PATTERN = r"(?!s\d+$)[a-z][a-z0-9]*(?:_[a-z0-9]+)*"
_TAKEN = {"ask", "count", "total", "which", "only_if", "only_one"}  # these name other parts of a structure
_ATTRIBUTES = {"id", "name", "number", "kind", "world", "values"}
_SPARE_NAMES = 4


@dataclass(frozen=True)
class Change:
    """One operation on one record: the place to start from, the steps, and the checks of the result."""

    at: Place
    steps: Sequence[Step]
    checks: Sequence[Check]
    then: Place | None = None  # where the steps end, if not at `at`


@dataclass(frozen=True, eq=False, kw_only=True)
class Operation:
    """See `Kind.operation`."""

    plan: Callable[..., Change]
    wording: Wording
    sets: Field | None
    takes: Sequence[Field]
    indirect: Wording
    needs: Mapping[Field, Any]
    unlike: Sequence[Field]
    touches: Sequence[Field]
    adds: Sequence[Kind]
    single: bool
    final: bool
    alone: bool

    @property
    def name(self) -> str:
        return self.plan.__name__

    @property
    def arguments(self) -> list[Field]:
        return [self.sets, *self.takes] if self.sets else list(self.takes)

    @property
    def fields(self) -> set[Field]:
        """The fields of the record that it depends on or changes."""
        return {*self.needs, *self.unlike, *self.touches, *([self.sets] if self.sets else [])}


@dataclass(frozen=True, eq=False)
class Kind:
    """A kind of record, such as an email."""

    name: str
    _: KW_ONLY
    nouns: tuple[str, str]  # singular and plural
    names: Sequence[str]  # none may be a part of another
    called: Wording  # "the email “{name}”"; it may use the record's other fields too
    listed: Callable[[Record], Place]  # where a record is seen among the others
    fields: Sequence[Field] = ()
    count: tuple[int, int] = (8, 13)  # the fewest and the most in a task
    scope: str = ""  # "in the inbox", if the app has others that the same noun would fit
    name_is: str = ""  # "subject". Without it, no task asks for a record's name.
    is_person: bool = False  # whether to say "them" for "it"
    operations: list[Operation] = field(default_factory=list, init=False)

    def new_name(self, noun: str) -> Name:
        """Return an argument, `name`, whose value is a name that no record of this kind has."""
        return Name("name", self.names, self, noun=noun)

    def operation(
        self,
        *wording: str,
        sets: Field | None = None,
        takes: Sequence[Field] = (),
        indirect: Wording = (),
        needs: Mapping[Field, Any] | None = None,
        unlike: Sequence[Field] = (),
        touches: Sequence[Field] = (),
        adds: Sequence[Kind] = (),
        single: bool = False,
        final: bool = False,
        alone: bool = False,
    ) -> Callable[[Plan], Plan]:
        """Declare an operation. The function takes a record, and each argument by its name, and returns a `Change`.

        `wording` is an imperative, such as "assign {it} to {owner}". The arguments are the field that it `sets`,
        which always gets a new value, and those that it `takes`. `indirect` is the wording for when the first
        argument must be looked up, and so is a phrase such as "the owner of the deal “X”".

        `needs` gives the value, or a list of values, that a field must have beforehand. No argument equals the
        record's value of a field in `unlike`. `touches` are other fields that change, and `adds` the kinds that
        gain a record.

        A `single` operation is never asked for several records. Nothing follows a `final` one, such as archiving.
        One that is `alone`, such as deleting, is also the only one on its record.
        """
        renames = isinstance(sets, Name)

        def declare(plan: Plan) -> Plan:
            operation = Operation(
                plan=plan,
                wording=wording,
                sets=sets,
                takes=takes,
                indirect=indirect,
                needs=needs or {},
                unlike=unlike,
                touches=touches,
                adds=adds,
                single=single or renames,
                final=final or alone or renames,
                alone=alone,
            )
            self.operations.append(operation)
            return plan

        return declare

    def faults(self) -> Iterator[str]:
        folded = [name.casefold() for name in self.names]
        if inside := [a for n, a in enumerate(folded) if any(a in b for b in folded[:n] + folded[n + 1 :])]:
            yield f"the name {inside[0]!r} is a part of another"
        if len(self.names) < self.count[1] + _SPARE_NAMES and not isinstance(self, Account):
            yield f"it needs {self.count[1] + _SPARE_NAMES} names or more"
        for names in ([each.name for each in self.fields], [each.name for each in self.operations]):
            for name in (self.name, *names):
                if not re.fullmatch(_NAME_PATTERN, name) or name in _TAKEN or names.count(name) > 1:
                    yield f"{name!r} is reserved, is used twice, or is not lower-case words joined by underscores"
        for name in sorted(_ATTRIBUTES.intersection(each.name for each in self.fields)):
            yield f"every record has a {name!r} already, so give the field another name"
        for operation in self.operations:
            yield from (f"{operation.name}: {fault}" for fault in self._operation_faults(operation))

    def _operation_faults(self, operation: Operation) -> Iterator[str]:
        for each in operation.fields:
            if each not in self.fields and not isinstance(each, Name):
                yield f"{each.name!r} is not one of the kind's `fields`"
        wanted = {each.name for each in operation.arguments} | (
            set() if isinstance(self, Account) else {"it"}
        )
        for wording in (*each_of(operation.wording), *each_of(operation.indirect)):
            if set(re.findall(r"{(\w+)}", wording)) != wanted:
                yield f"{wording!r} must have the placeholders {sorted(wanted)}, and no others"
        if not operation.wording or (operation.indirect and not all(a.noun for a in operation.arguments[:1])):
            yield "it needs a wording, and with `indirect` a `noun` on its first argument"


class Account(Kind):
    """The app as a whole. Its fields are the settings, and its operations, such as creating, choose no record."""

    def __init__(self, *fields: Field) -> None:
        super().__init__(
            "account",
            nouns=("account", "accounts"),
            names=["account"],
            called="",
            listed=lambda record: ELSEWHERE,
            fields=fields,
            count=(1, 1),
        )


@dataclass(frozen=True)
class Start:
    """A page on which a task may begin."""

    route: str
    place: Place  # `ELSEWHERE`, if no kind is listed there
    shows: Callable[[World], str]  # words of the state that are on the page


@dataclass(frozen=True, eq=False, kw_only=True)
class Catalog:
    """All that the generator knows of one app."""

    kinds: Sequence[Kind]
    state: Callable[[World], dict[str, Any]]  # turns the drawn records into the app's state
    starts: Sequence[Start]  # with two or more, no question is answered by the first page alone
    where: str  # "in my mail", for tasks on another app that refer to this one
    harmless: Sequence[str | dict[str, Any]] = ()  # as in `Task`

    def faults(self) -> Iterator[str]:
        """Yield what is wrong with the declaration, as far as that can be told without playing it."""
        for position, kind in enumerate(self.kinds):
            yield from (f"{kind.name}: {fault}" for fault in kind.faults())
            for each in kind.fields:
                if isinstance(each, Link) and each.kind not in self.kinds[:position]:
                    yield f"{kind.name}: {each.name} links to {each.kind.name}, which must come before it"
                if isinstance(each, Ordered) and each.size < 2 * kind.count[1]:
                    yield f"{kind.name}: {each.name} needs {2 * kind.count[1]} values or more"
        if len({kind.name for kind in self.kinds}) < len(self.kinds):
            yield "two kinds have the same name"
        if not (self.starts and any(kind.operations for kind in self.kinds)):
            yield "it needs a start and an operation"
