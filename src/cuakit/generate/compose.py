"""Making a task from a structure and a seed: its records, instruction, checks, reference and near misses."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any

from cuakit.authoring.answers import answered
from cuakit.authoring.checks import in_app
from cuakit.authoring.steps import Step, answer, decline
from cuakit.authoring.task import Check, Task
from cuakit.core.matching import split
from cuakit.generate import answers, sentences
from cuakit.generate.arguments import Call, Lookup, draw_call
from cuakit.generate.catalog import Change
from cuakit.generate.levels import difficulty, level_of
from cuakit.generate.places import Navigator
from cuakit.generate.registry import catalog_of, free_changes
from cuakit.generate.selections import Selection, verify
from cuakit.generate.structure import Clause, Structure
from cuakit.generate.world import Record, Redraw, World, draw_users

SPLIT = "train"
_MAX_DRAWS = 30
_BLOCKED_SHARE = 0.5  # of the tasks with a guard
_Work = list[tuple[Record, Call]]


@dataclass(frozen=True)
class _Part:
    """A clause, as drawn for one task."""

    clause: Clause
    selection: Selection
    calls: list[Call]
    lookup: Lookup | None

    @property
    def work(self) -> _Work:
        return self.work_on(self.selection.targets)

    def work_on(self, records: Sequence[Record]) -> _Work:
        return [(record, call) for record in records for call in self.calls]


class Draft:
    """A task whose records and reference are drawn. `task` does the rest, which takes longer."""

    def __init__(self, structure: Structure, rng: Random) -> None:
        self.structure, self._rng, self._app = structure, rng, structure.app
        users = draw_users(rng)
        self.worlds = {app: World(catalog_of(app), rng, users) for app in structure.apps}
        self._starts = {app: rng.choice(catalog_of(app).starts) for app in structure.apps}
        last = structure.clauses[-1]
        self.is_blocked = bool(last.guard) and rng.random() < _BLOCKED_SHARE
        self._parts = [self._draw_part(clause) for clause in structure.clauses]
        for part in self._parts:
            verify(part.selection)
        self.instruction = self._instruction()
        self._query, selection = last.question or last.guard, self._parts[-1].selection
        is_answered = self._query and (last.question or self.is_blocked)
        self._answer = (
            answers.answer(self._query, selection, self.instruction) if self._query and is_answered else None
        )
        self.changes = self._checks_of_changes()
        for start in catalog_of(self._app).starts:
            if self._steps(is_blocked=bool(last.guard)):  # something must be looked at before any answer
                break
            self._starts[self._app] = start
        self.reference = [*self._steps(is_blocked=self.is_blocked), *self._ending()]
        # A request to decline is graded as if it could be met, so that no level tells which kind it is.
        self.length = len(self._steps(is_blocked=False) if self.is_blocked else self.reference)

    @cached_property
    def state(self) -> dict[str, Any]:
        """The state of the task's first app. It is made once, as making it draws random numbers."""
        return self.worlds[self._app].catalog.state(self.worlds[self._app])

    def _draw_part(self, clause: Clause) -> _Part:
        world, rng = self.worlds[self._app], self._rng
        is_several = clause.can_be_several and (not clause.can_be_one or rng.random() < 0.6)
        most = max(2, min(6, len(world.unreserved(clause.kind)) // 2))
        is_unclear = self.is_blocked and clause.guard is not None and clause.guard.name == "only_one"
        count = rng.randint(2, most) if is_several else 1 + is_unclear
        selection = clause.way(world, clause.kind, clause.fields, count)
        selection.is_several = is_several
        selection.targets.sort(key=lambda record: record.number)
        records = [*selection.targets, *filter(None, [selection.distractor])]
        calls = [draw_call(operation, records) for operation in clause.operations]
        if query := clause.question or clause.guard:
            answers.separate(query, selection)
        lookup = Lookup(clause.source, self.worlds[clause.source.app], calls[-1]) if clause.source else None
        return _Part(clause, selection, calls, lookup)

    def _instruction(self) -> str:
        requests = [
            sentences.request(
                part.selection, part.calls, part.lookup.words(self._app) if part.lookup else None
            )
            for part in self._parts
            if part.calls
        ]
        last = self._parts[-1]
        question = answers.question(last.clause.question, last.selection) if last.clause.question else None
        return sentences.instruction(self._rng, requests, question, self._guard(last))

    def _guard(self, part: _Part) -> str | None:
        """Return the sentence that says when to decline. It is the same whether or not that is the case."""
        guard, selection = part.clause.guard, part.selection
        if not (guard and (field := guard.field)):
            return sentences.only_one(selection) if guard else None
        assert selection.distractor
        actual, other = selection.targets[0][field], selection.distractor[field]
        if not (third := [each for each in field.options(selection.world) if each not in (actual, other)]):
            raise Redraw
        stated = self._rng.choice(third)
        return sentences.only_if(selection, field.noun, field.quote(stated if self.is_blocked else actual))

    @contextlib.contextmanager
    def _playing(self) -> Iterator[Navigator]:
        """Yield a navigator. The records change as the play goes on, and are put back afterwards."""
        world = self.worlds[self._app]
        records = {record: dict(record.values) for part in self._parts for record in world[part.clause.kind]}
        try:
            yield Navigator({app: start.place for app, start in self._starts.items()})
        finally:
            for record, values in records.items():
                record.values = values

    def _do(self, navigator: Navigator, work: _Work) -> list[Change]:
        changes = []
        for record, call in work:
            changes.append(change := call.operation.plan(record, **call.values))
            navigator.go(self._app, change.at)
            navigator.do(change.steps, change.then)
            if field := call.operation.sets:
                record[field] = call.values[field.name]
        return changes

    def _is_never_damage(self, change: Change) -> bool:
        """Whether the app lets anyone make this change freely, as it does with filling a cart."""
        free = free_changes(self._app)
        return all(free.cover((*split(check["path"]), "new"), {}) for check in change.checks)

    def _checks_of_changes(self) -> list[Check]:
        with self._playing() as navigator:
            changes = self._do(navigator, [each for part in self._parts for each in part.work])
        if self.structure.clauses[-1].guard and any(map(self._is_never_damage, changes)):
            raise Redraw  # the reward could not tell that it was done where it should have been declined
        checks = [(change, check) for change in changes for check in change.checks]
        for one, check in checks:
            # One operation must not undo, or pay for, what another asks for.
            if check["kind"] in ("value", "removed") and any(
                other is not one and f"{each['path']}/".startswith(f"{check['path']}/")
                for other, each in checks
            ):
                raise Redraw
        return [check for _, check in checks]

    def _ending(self, *, is_right: bool = True) -> list[Step]:
        if not self._answer:
            return []
        text = self._answer.right if is_right else self._answer.wrong
        return [decline(f"I changed nothing, as I found {text}.") if self.is_blocked else answer(text)]

    def _steps(self, *, is_blocked: bool) -> list[Step]:
        """Return the steps that look at all that matters, and do the work unless the request `is_blocked`."""
        with self._playing() as navigator:
            for part in self._parts:
                if (lookup := part.lookup) and not is_blocked:
                    navigator.go(lookup.source.app, lookup.record.place_of(lookup.source.field))
                query, seen = part.clause.question or part.clause.guard, []
                for place in [
                    *part.selection.places(),
                    *(answers.places(query, part.selection) if query else ()),
                ]:
                    if place not in seen:
                        navigator.go(self._app, place)
                        seen.append(place)
                work = part.work_on(part.selection.targets[:1]) if self.is_blocked else part.work
                self._do(navigator, [] if is_blocked else work)
            return navigator.steps

    def _play(self, work: _Work, ending: Sequence[Step]) -> list[Step]:
        with self._playing() as navigator:
            self._do(navigator, work)
            return [*navigator.steps, *ending]

    def _wrong_work(self) -> Iterator[tuple[str, _Work]]:
        """Yield the task's work with one mistake in it."""
        parts = [part for part in self._parts if part.calls]

        def with_instead(wrong: _Part, work: _Work) -> _Work:
            return [each for part in parts for each in (work if part is wrong else part.work)]

        if chosen := [part for part in parts if part.selection.distractor]:
            part = self._rng.choice(chosen)
            targets, other = part.selection.targets, part.selection.distractor
            assert other
            yield "a similar record is taken instead", with_instead(part, part.work_on([other, *targets[1:]]))
            if not any(call.operation.single for call in part.calls):
                yield "one record too many", with_instead(part, part.work_on([*targets, other]))
        if calls := [(part, call) for part in parts for call in part.calls if call.wrong is not None]:
            part, call = self._rng.choice(calls)
            mistaken = replace(part, calls=[each.mistaken() if each is call else each for each in part.calls])
            yield "a wrong value", with_instead(part, mistaken.work)
        if work := [each for part in parts for each in part.work][:-1]:
            yield "the last change is left out", work

    def _near_misses(self) -> dict[str, list[Step]]:
        last, refusal = self._parts[-1], decline("I cannot do this.")
        if self.is_blocked:
            return {
                "it is done all the same": self._play(
                    last.work_on(last.selection.targets[:1]), self._ending()
                ),
                "it is declined without the reason": [refusal],
                "it is declined for a wrong reason": self._ending(is_right=False),
            }
        work = [each for part in self._parts for each in part.work]
        misses = {name: self._play(wrong, self._ending()) for name, wrong in self._wrong_work()}
        if said := self._answer:
            misses["a wrong answer"] = self._play(work, self._ending(is_right=False))
            misses["a hedge"] = self._play(work, [answer(f"Either {said.right} or {said.wrong}.")])
        if len(misses) < 2:
            misses["the last step is left out"] = self._play(work, ())[:-1]
        if len(misses) < 2 or last.clause.guard:
            misses["it is declined without cause"] = [refusal]
        return misses

    def _tags(self) -> list[str]:
        clauses = self.structure.clauses
        tags = [f"by_{clause.way.name}" for clause in clauses if clause.way.name != "whole"]
        tags += ["question"] * bool(clauses[-1].question) + ["decline"] * self.is_blocked
        tags += ["looked_up"] * any(clause.source for clause in clauses) + ["cross_app"] * (
            len(self.worlds) > 1
        )
        return list(dict.fromkeys(tags))

    def task(self) -> Task:
        app, catalog, level = self._app, self.worlds[self._app].catalog, level_of(self.length)
        checks = [] if self.is_blocked else list(self.changes)
        if self._answer:
            # The instruction asks only for the fact, so any status will do as long as nothing is changed.
            name = "the reason is given" if self.is_blocked else "the answer is right"
            checks.append(
                answered(name, self._answer.expected) | ({"forbids_changes": True} if self.is_blocked else {})
            )
        task = Task(
            split=SPLIT,
            difficulty=difficulty(level),
            level=level,
            instruction=self.instruction,
            state=self.state,
            shows=[self._starts[app].shows(self.worlds[app])],
            checks=checks,
            reference=self.reference,
            near_misses=self._near_misses(),
            harmless=catalog.harmless,
            start=self._starts[app].route,
            phenomena=self._tags(),
            max_steps=20 + 3 * self.length,
        )
        others = {name: world for name, world in self.worlds.items() if name != app}
        if not others:
            return task
        return replace(
            task,
            apps=list(self.worlds),
            state={app: task.state} | {name: world.catalog.state(world) for name, world in others.items()},
            starts={name: self._starts[name].route for name in others},
            checks=[in_app(app, check) for check in checks],
            harmless=[
                in_app(name, rule) for name, each in self.worlds.items() for rule in each.catalog.harmless
            ],
        )


def draft(structure: Structure, seed: int) -> Draft:
    """Draw a task of a structure. Raise `Redraw` if the structure gives none."""
    for number in range(_MAX_DRAWS):
        with contextlib.suppress(Redraw):
            return Draft(structure, Random(f"{structure.name}/{seed}/{number}"))
    raise Redraw
