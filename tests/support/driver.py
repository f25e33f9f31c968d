"""Drives an app in real Chromium with the steps that reference solutions are written in."""

from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

from cuakit.agents.reference import Reference
from cuakit.agents.targets import find
from cuakit.authoring import NAVIGATION, Task
from cuakit.authoring.scripts.matching import entries, same
from cuakit.compile.bundles import build_task
from cuakit.dataset.datasets import InMemory, task_from_spec
from cuakit.env.sync import _wait


def changes(before, after, at=()):
    """The places where two states differ. A list that was missing counts as an empty one."""
    kinds = {type(side) for side in (before, after) if side is not None}
    if kinds == {list} or (isinstance(before, dict) and isinstance(after, dict)):
        old, new = entries(before), entries(after)
        for key in old | new:
            one_sided = (key in old) != (key in new) and not isinstance(
                old.get(key, new.get(key)), list | None
            )
            yield from [(*at, key)] if one_sided else changes(old.get(key), new.get(key), (*at, key))
    elif not same(after, before):
        yield at


def bundle_for(app, name, state, route="/"):
    task = Task(
        split=NAVIGATION,
        difficulty="easy",
        instruction="Try the app.",
        state=state,
        start=route,
        shows=(),
        checks=(),
        reference=(),
        near_misses={},
    )
    return build_task(app, name, 0, task).bundle


class GrowingDataset(InMemory):
    def __init__(self):
        super().__init__("tests", [bundle_for("mail", "first", {"emails": []})], {})

    def add(self, bundle):
        self._bundles[bundle.id] = bundle
        self._tasks[bundle.id] = task_from_spec(bundle.spec, bundle.id, bundle.id)
        return bundle.id

    def add_state(self, app, state, route):
        return self.add(bundle_for(app, f"case-{len(self._tasks)}", state, route))


class AppDriver:
    def __init__(self, env, task_id):
        self.env = env
        self.seen = env.reset(task_id)

    def do(self, *steps, pixels=False):
        """Play steps such as `click("button", "Save")`. One that cannot be played fails the test."""
        player = Reference(steps, pixels=pixels)
        while (action := player.next_action(self.seen))["action"] != "done":
            self.seen = self.env.step(action)
        return self

    def act(self, action, **fields):
        """Send one canonical action, such as `act("upload", name="a.txt", text="hi")`."""
        self.seen = self.env.step({"action": action, **fields})
        assert self.seen.error is None, self.seen.error
        return self

    def go(self, route):
        return self.act("navigate", url=route)

    def find(self, target):
        """The observed element for `element("button", "Save")`."""
        return find(target, self.seen.elements)

    def names(self, role):
        return [element.name for element in self.seen.elements if element.role == role]

    @property
    def text(self):
        return self.seen.dom

    @property
    def route(self):
        parts = urlsplit(self.seen.url)
        query = urlencode([pair for pair in parse_qsl(parts.query) if pair[0] != "sid"])
        return parts._replace(scheme="", netloc="", query=query).geturl()

    @property
    def state(self):
        return self.env.state()["current_state"]

    @property
    def changed(self):
        """The paths that differ from the starting state, such as `{"emails/m1/read"}`."""
        states = self.env.state()
        return {"/".join(path) for path in changes(states["initial_state"], states["current_state"])}

    def screenshot(self, path):
        Path(path).write_bytes(_wait(self.env._env._loop.episode.surface.evidence())["screenshot.png"])
        return self
