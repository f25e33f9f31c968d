"""An app's pages and dialogs, and the steps that lead from one to another."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from cuakit.authoring.steps import Step, switch_to


@dataclass(frozen=True)
class Place:
    """A page, a panel or a dialog.

    `enter` leads to it from its `parent` or, if it has none, from any page of the app. A place that covers the
    page has `leave`, which leads back to its parent.
    """

    enter: Sequence[Step]
    parent: Place | None = None
    leave: Sequence[Step] = ()

    @property
    def path(self) -> list[Place]:
        return [*(self.parent.path if self.parent else ()), self]


ELSEWHERE = Place(())  # some page that no dialog covers


def distinct(places: Iterable[Place]) -> list[Place]:
    """Return each place once, with those that share a parent side by side."""
    found: list[Place] = []
    for place in places:
        if place not in found:
            found.append(place)
    parents = [place.parent for place in found]
    return sorted(found, key=lambda place: parents.index(place.parent))


class Navigator:
    """Collects the steps of one play. It knows where each tab is, and leaves out steps that would go nowhere."""

    def __init__(self, starts: Mapping[str, Place]) -> None:
        self.steps: list[Step] = []
        self._at, self._app = dict(starts), next(iter(starts))

    def go(self, app: str, place: Place) -> None:
        if app != self._app:
            self.steps.append(switch_to(app))
        self._app, here, path = app, self._at[app], place.path
        for cover in reversed(here.path):
            if cover.leave and here not in path:
                self.steps += cover.leave
                here = cover.parent or ELSEWHERE
        for each in path[path.index(here) + 1 :] if here in path else path:
            self.steps += each.enter
        self._at[app] = place

    def do(self, steps: Sequence[Step], then: Place | None) -> None:
        self.steps += steps
        self._at[self._app] = then or self._at[self._app]
