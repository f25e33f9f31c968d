"""An issue's or pull request's assignees, labels and milestone, which a state may hold by name or by id."""

from __future__ import annotations

from dataclasses import dataclass

from cuakit.apps.code_host.common import records_of
from cuakit.apps.code_host.state import ITEM_KEYS, site
from cuakit.apps.web import Ctx, Record

FIELDS = ("assignees", "labels", "milestone")
STOCK_LABELS = {
    "bug": "#d73a4a",
    "enhancement": "#3fb6c6",
    "documentation": "#0075ca",
    "good first issue": "#7057ff",
    "help wanted": "#008672",
    "question": "#d876e3",
}


@dataclass(frozen=True)
class Choice:
    """A user, label or milestone. A label that is offered but not stored has no id."""

    name: str
    id: str = ""
    color: str = "#8b949e"
    description: str = ""


def _choices(state: Record, repo_id: str, field: str) -> list[Choice]:
    if field == "assignees":
        users = (state.currentUser, *state.users)
        return [Choice(user.username or user.id, user.id, description=user.name) for user in users]
    if field == "milestone":
        milestones = sorted(records_of(state, "milestones", repo_id), key=lambda each: each.state == "closed")
        return [Choice(each.title, each.id) for each in milestones]
    own = [
        Choice(each.name, each.id, each.color, each.description)
        for each in records_of(state, "labels", repo_id)
    ]
    return own + [Choice(name, color=color) for name, color in STOCK_LABELS.items()]


def stored_references(item: Record, field: str) -> list[str]:
    return list(filter(None, [item.milestone] if field == "milestone" else item[field]))


class Choices:
    """What one field can hold in a repository."""

    def __init__(self, state: Record, repo_id: str, field: str) -> None:
        self.field, self._state, self._repo_id = field, state, repo_id
        self.by_name: dict[str, Choice] = {}
        for choice in _choices(state, repo_id, field):
            self.by_name.setdefault(choice.name, choice)
        self._by_id = {choice.id: choice for choice in self.by_name.values() if choice.id}

    def get(self, reference: str) -> Choice:
        return self.by_name.get(reference) or self._by_id.get(reference) or Choice(reference)

    def of(self, item: Record) -> list[Choice]:
        return [self.get(reference) for reference in stored_references(item, self.field)]

    def names(self, item: Record) -> list[str]:
        return [choice.name for choice in self.of(item)]

    def menu(self, chosen: list[str] | None = None) -> dict[str, str]:
        """Return a menu's labels by name. Those that are chosen come first, so that a long menu shows them."""
        choices = [self.get(name) for name in (*(chosen or ()), *self.by_name, *self._in_use())]
        if self.field != "assignees":
            return {choice.name: choice.name for choice in choices}
        return {each.name: " · ".join(filter(None, (each.name, each.description))) for each in choices}

    def _in_use(self) -> dict[str, None]:
        """Return what the repository's items refer to, since a state need not store those records."""
        items = items_of(self._state, self._repo_id)
        return dict.fromkeys(each for item in items for each in stored_references(item, self.field))

    def spell(self, ctx: Ctx, name: str) -> str:
        """Return what to store for a choice: its id or its name, as the starting state's records do."""
        choice, slot = self.get(name), f"uses ids/{self._repo_id}/{self.field}"
        if choice.id and slot not in ctx.memory:
            ctx.memory[slot] = self._uses_ids(site.baseline(ctx))
        return choice.id if choice.id and ctx.memory[slot] else choice.name

    def _uses_ids(self, start: Record) -> bool:
        items = [item for key in ITEM_KEYS for item in start[key]]
        known: dict[str, Choices] = {}
        for item in sorted(items, key=lambda each: each.repoId != self._repo_id):
            for reference in stored_references(item, self.field):
                if item.repoId not in known:
                    known[item.repoId] = Choices(start, item.repoId, self.field)
                choice = known[item.repoId].get(reference)
                if choice.id and choice.id != choice.name:
                    return reference == choice.id
        return self.field == "assignees"


def choices_of(state: Record, repo_id: str) -> dict[str, Choices]:
    return {field: Choices(state, repo_id, field) for field in FIELDS}


def items_of(state: Record, repo_id: str) -> list[Record]:
    return [item for key in ITEM_KEYS for item in records_of(state, key, repo_id)]


def rename_references(state: Record, repo_id: str, field: str, old: str, new: str | None) -> None:
    """Change a label or milestone on all of a repository's issues and pull requests. None takes it off."""
    for item in items_of(state, repo_id):
        held = stored_references(item, field)
        if old in held:
            kept = list(dict.fromkeys(filter(None, (new if each == old else each for each in held))))
            item[field] = new if field == "milestone" else kept
