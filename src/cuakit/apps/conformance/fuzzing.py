"""Malformed states and random input, for finding what breaks an app."""

from __future__ import annotations

import copy
import json
from collections import Counter
from collections.abc import Iterator
from html.parser import HTMLParser
from random import Random
from typing import Any, NamedTuple

from cuakit.apps.store import File, State
from cuakit.apps.web.events import Event
from cuakit.apps.web.offers import EVENTS
from cuakit.apps.web.open_page import OpenPage
from cuakit.apps.web.records import ListOf, MapOf, _Object

ControlKind = tuple[str, str, str]
_EVENT_ATTRIBUTES = sorted(f"data-{event}" for event in (*EVENTS, "drop"))
MARKUP = '"\'><script>alert(1)</script><img src=x onerror="alert(2)"><x-canary>'
ODD_TEXT = (
    "",
    " ",
    "dangling-id",
    "a/b?c#d%",
    "W" * 400,
    "日本語のテキスト مرحبا 👍",
    MARKUP,
    "{{ 7*7 }}",
    "-1",
    "1e999",
)
TYPED = (
    *ODD_TEXT,
    "Plain words",
    "Plain words",
    "ann@example.com",
    "3",
    "12.50",
    "Mar 20, 2026",
    "2:30 PM",
    "9999-12-31",
)
ODD_VALUES: tuple[Any, ...] = (None, [], {}, 0, -5, 10**12, 1.5, True, [None], [{}], *ODD_TEXT)


def _places(value: Any) -> Iterator[tuple[Any, Any]]:
    for key in (
        list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    ):
        yield value, key
        yield from _places(value[key])


def spoil(state: State, rng: Random) -> State:
    """Return a copy of a state with some values missing, and some of the wrong type or otherwise odd."""
    spoiled: State = json.loads(json.dumps(state))
    rate = rng.choice((0.01, 0.05, 0.3))
    for parent, key in list(_places(spoiled)):
        if rng.random() < (0.08 if parent is spoiled else rate):
            if isinstance(parent, dict) and rng.random() < 0.4:
                del parent[key]
            else:
                odd = ODD_TEXT if isinstance(parent[key], str) and rng.random() < 0.7 else ODD_VALUES
                parent[key] = copy.deepcopy(rng.choice(odd))
    return spoiled


def records(value: Any, shape: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[tuple[Any, ...], State]]:
    """Yield the root, its settings objects and every record with an id, by a path that survives reordering."""
    while hasattr(shape, "_inner"):
        shape = shape._inner
    if isinstance(shape, _Object) and isinstance(value, dict):
        if len(path) == 0 or (len(path) == 1) != bool(shape.id_name):
            yield (*path, value.get(shape.id_name or "")), value
        for name, field in shape.fields.items():
            yield from records(value.get(name), field, (*path, name))
    elif isinstance(shape, MapOf) and isinstance(value, dict):
        for key, item in value.items():
            yield from records(item, shape.item, (*path, key))
    elif (
        isinstance(shape, ListOf)
        and isinstance(value, list)
        and (key := getattr(shape.item, "id_name", None))
    ):
        for item in (entry for entry in value if isinstance(entry, dict)):
            yield from records(item, shape.item, (*path, item.get(key)))


class _Input(NamedTuple):
    usual: list[str]  # its present value, or its options
    fixed: bool  # whether a user can only choose among those


class _Control(NamedTuple):
    token: str
    form: dict[str, _Input] | None
    own: _Input


class ParsedPage(HTMLParser):
    """What a page's HTML holds: its controls, each with the form around it, its links, tags and pictures."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.controls: list[_Control] = []
        self.links: list[str] = []
        self.drags: list[str] = []
        self.loads: list[str] = []
        self.tags: set[str] = set()  # with each attribute's name in brackets
        self._form: dict[str, _Input] | None = None
        self._select: list[str] | None = None
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        self.tags |= {tag, *(f"[{name}]" for name in given)}
        if tag == "form":
            self._form = {}
        usual = [given.get("value", "on" if given.get("type") == "checkbox" else "")]
        if tag == "select":
            usual = self._select = []
        elif tag == "option" and self._select is not None:
            self._select += usual
        name = given.get("name") or given.get("data-name")
        own = _Input(usual, tag == "select" or given.get("type") in ("checkbox", "radio", "hidden"))
        if name and self._form is not None and (first := self._form.setdefault(name, own)) is not own:
            first.usual.extend(usual)
        if tag == "a" and given.get("href", "").startswith(("/", "#/")):
            self.links.append(given["href"].removeprefix("#"))
        if "src" in given:
            self.loads.append(given["src"])
        if "data-drag" in given:
            self.drags.append(given["data-drag"])
        for event in _EVENT_ATTRIBUTES:
            if event in given and "disabled" not in given:
                self.controls.append(_Control(given[event], self._form, own))

    def handle_endtag(self, tag: str) -> None:
        if tag == "form":
            self._form = None


def _entry(rng: Random, field: _Input) -> str:
    keep = 0.97 if field.fixed else 0.8 if any(field.usual) else 0.2
    return rng.choice(field.usual) if field.usual and rng.random() < keep else rng.choice(TYPED)


def next_event(html: ParsedPage, page: OpenPage, rng: Random, used: Counter[ControlKind]) -> Event:
    """Return a random event. The kinds of control that were `used` least come first, so dialogs get filled in."""
    if html.links and rng.random() < 0.12:
        junk = rng.choice(("", "", "", "?q=%ff%00&page=-1&tab=x", "/nothing"))
        return Event(visit=rng.choice(html.links) + junk)
    kinds: dict[ControlKind, list[_Control]] = {}
    for control in html.controls:
        if offer := page.offer(control.token):
            kind = offer.action, str(offer.args.get("dialog")), str(offer.args.get("key"))[:4]
            kinds.setdefault(kind, []).append(control)
    if not kinds:
        return Event(visit="/")
    chosen = rng.choices(list(kinds), [1 / (1 + used[name]) ** 2 for name in kinds])[0]
    used[chosen] += 1
    token, form, own = rng.choice(kinds[chosen])
    return Event(
        token=token,
        dragged=rng.choice(html.drags) if html.drags else "",
        close_menu=rng.random() < 0.8,
        value=_entry(rng, own),
        form={name: [_entry(rng, field)] for name, field in (form or {}).items() if rng.random() < 0.97},
        point=(rng.random(), rng.random()),
        modifiers=frozenset(rng.sample(["shift", "ctrl"], rng.choice((0, 0, 0, 1)))),
        files=(
            File(
                rng.choice(("a.csv", MARKUP)),
                rng.choice(("text/csv", "image/png")),
                rng.choice((b"a,b\n1,2", b"\xff\0")),
            ),
        ),
    )
