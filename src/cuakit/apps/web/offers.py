"""The actions that a page offers. The page gets a token for each, and can ask for no other."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Container
from dataclasses import dataclass
from functools import partial
from typing import Any

from markupsafe import Markup

EVENTS = frozenset(
    {"click", "dblclick", "context", "change", "input", "submit", "enter", "escape", "blur", "call"}
)


@dataclass(frozen=True)
class Offer:
    event: str
    action: str  # for a drag, the kind of thing dragged
    args: dict[str, Any]
    accepts: str | None = None


class Offers:
    """The template variable `on`, which binds events to actions: `<button {{ on.click("archive", id=mail.id) }}>`."""

    def __init__(self, actions: Container[str]) -> None:
        self._actions = actions
        self.by_token: dict[str, Offer] = {}

    def _attribute(self, offer: Offer) -> str:
        if offer.event != "drag" and offer.action not in self._actions:
            raise KeyError(f"no action is named {offer.action}")
        identity = ascii((offer.event, offer.action, offer.args, offer.accepts))
        token = hashlib.blake2s(identity.encode(), digest_size=6).hexdigest()
        self.by_token[token] = offer
        return f'data-{offer.event}="{token}"'

    def _event(self, event: str, action: str, /, **args: Any) -> Markup:
        return Markup(self._attribute(Offer(event, action, args)))

    def __getattr__(self, event: str) -> Callable[..., Markup]:
        if event not in EVENTS:
            raise AttributeError(event)
        return partial(self._event, event)

    def drag(self, kind: str, /, **args: Any) -> Markup:
        """Make an element draggable. `args` are passed to the action of the place where it is dropped."""
        return Markup(f'draggable="true" data-kind="{kind}" {self._attribute(Offer("drag", kind, args))}')

    def drop(self, action: str, /, *, accepts: str, **args: Any) -> Markup:
        return Markup(f'data-accepts="{accepts}" {self._attribute(Offer("drop", action, args, accepts))}')
