"""Spoils states the way careless task authors do, and uses whatever a page offers, at random."""

import copy
import json
from html.parser import HTMLParser

from cuakit.apps.store import File
from cuakit.apps.web.events import Event
from cuakit.apps.web.offers import EVENTS
from cuakit.apps.web.records import ListOf, MapOf, _Object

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
ODD_VALUES = (None, [], {}, 0, -5, 10**12, 1.5, True, [None], [{}], *ODD_TEXT)
UNKNOWN = "x-unknown"


def places(value):
    for key in (
        list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    ):
        yield value, key
        yield from places(value[key])


def spoil(state, rng):
    state = json.loads(json.dumps(state))
    rate = rng.choice((0.01, 0.05, 0.3))
    for parent, key in list(places(state)):
        if rng.random() < (0.08 if parent is state else rate):
            if isinstance(parent, dict) and rng.random() < 0.4:
                del parent[key]
            else:
                odd = ODD_TEXT if isinstance(parent[key], str) and rng.random() < 0.7 else ODD_VALUES
                parent[key] = copy.deepcopy(rng.choice(odd))
    return state


def records(value, shape, path=()):
    """The root, its settings objects and every record with an id, by a path that survives reordering."""
    while hasattr(shape, "_inner"):
        shape = shape._inner
    if isinstance(shape, _Object) and isinstance(value, dict):
        if len(path) == 0 or (len(path) == 1) != bool(shape.id_name):
            yield (*path, value.get(shape.id_name)), value
        for name, field in shape.fields.items():
            yield from records(value.get(name), field, (*path, name))
    elif isinstance(shape, MapOf) and isinstance(value, dict):
        for key, item in value.items():
            yield from records(item, shape.item, (*path, key))
    elif isinstance(shape, ListOf) and isinstance(value, list) and getattr(shape.item, "id_name", None):
        for item in value:
            yield from records(item, shape.item, (*path, item.get(shape.item.id_name)))


class Page(HTMLParser):
    """What a drawn page offers: its events, each with the form around it, and its links."""

    def __init__(self, html):
        super().__init__()
        self.controls, self.links, self.drags, self.tags, self.loads = [], [], [], set(), []
        self._form, self._select = None, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = {name: value or "" for name, value in attrs}
        self.tags |= {tag, *(f"[{name}]" for name in attrs)}
        if tag == "form":
            self._form = {}
        usual = [attrs.get("value", "on" if attrs.get("type") == "checkbox" else "")]
        if tag == "select":
            usual = self._select = []
        elif tag == "option" and self._select is not None:
            self._select += usual
        name = attrs.get("name") or attrs.get("data-name")
        fixed = tag == "select" or attrs.get("type") in ("checkbox", "radio", "hidden")
        if name and self._form is not None:
            known = self._form.setdefault(name, (usual, fixed))[0]
            known += [] if known is usual else usual
        if tag == "a" and attrs.get("href", "").startswith(("/", "#/")):
            self.links.append(attrs["href"].removeprefix("#"))
        if "src" in attrs:
            self.loads.append(attrs["src"])
        if "data-drag" in attrs:
            self.drags.append(attrs["data-drag"])
        for event in sorted({*EVENTS, "drop"}):
            if f"data-{event}" in attrs and "disabled" not in attrs:
                self.controls.append((attrs[f"data-{event}"], self._form, (usual, fixed)))

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None


def _entry(rng, usual, fixed):
    keep = 0.97 if fixed else 0.8 if any(usual) else 0.2
    return rng.choice(usual) if usual and rng.random() < keep else rng.choice(TYPED)


def next_event(page, tab, rng, used):
    """Prefers the kinds of control that have been used least, so that it gets into dialogs and forms."""
    if page.links and rng.random() < 0.12:
        junk = rng.choice(("", "", "", "?q=%ff%00&page=-1&tab=x", "/nothing"))
        return Event(visit=rng.choice(page.links) + junk)
    if not page.controls:
        return Event(visit="/")

    def kind(control):
        offer = tab._offer(control[0])
        return offer.action, str(offer.args.get("dialog")), str(offer.args.get("key"))[:4]

    kinds = {}
    for control in page.controls:
        kinds.setdefault(kind(control), []).append(control)
    chosen = rng.choices(list(kinds), [1 / (1 + used[name]) ** 2 for name in kinds])[0]
    used[chosen] += 1
    token, form, own = rng.choice(kinds[chosen])
    return Event(
        token=token,
        dragged=rng.choice(page.drags) if page.drags else "",
        close_menu=rng.random() < 0.8,
        value=_entry(rng, *own),
        form={name: [_entry(rng, *field)] for name, field in (form or {}).items() if rng.random() < 0.97},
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
