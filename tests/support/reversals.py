"""Runs an app's actions without a browser, for the test that an action and its reverse leave no damage."""

from functools import partial

from cuakit.apps import registry
from cuakit.apps.store import Clock, Session
from cuakit.apps.web.events import Event
from cuakit.apps.web.tabs import Tab
from cuakit.authoring import NOW
from cuakit.authoring.scripts.damage import Comparison


class HeadlessApp:
    def __init__(self, name, state):
        self.site, self.session = registry.get(name).load_site(), Session("sid")
        self.session.put(state, baseline=True, merge=False)
        self.tab = Tab(self.site, self.session, Clock(NOW))
        self.tab.visit("/")
        self.used = set()

    @property
    def state(self):
        return self.session.current

    @property
    def view(self):
        return self.tab._view

    def visit(self, route):
        self.tab.visit(route)

    def do(self, action, /, *, form=None, value="", files=(), point=(0.5, 0.5), **args):
        """Run an action with the arguments that a template would give it. One that is refused fails the test."""
        fields = {name: given if isinstance(given, list) else [given] for name, given in (form or {}).items()}
        event = Event(form=fields, value=value, files=tuple(files), point=point)
        self.tab._refusal = None
        destination = self.tab._run(partial(self.site.actions[action], **args), event, ticks=True)
        assert self.tab._refusal is None, f"{action} was refused: {self.tab._refusal.message}"
        self.used.add(action)
        if destination is not None:
            self.tab.visit(destination)

    def damage(self, harmless=(), since=None):
        before, rules = since or self.session.initial, self.site.damage_rules()
        irreversible = () if since else self.session.irreversible
        return Comparison(before, self.state, rules, list(harmless), irreversible).damage(set())
