"""A counter app and a surface that live in memory, for testing the episode's logic without a browser."""

import json

from cuakit.apps.interface import App, Response
from cuakit.apps.spec import AppSpec
from cuakit.core.errors import ActionError
from cuakit.core.observation import Observation
from cuakit.surfaces.interface import Surface

SPEC = AppSpec(
    name="counter",
    server=f"{__name__}:CounterServer",
    surface=f"{__name__}:MemoryProvider",
    code_files=dict,
    snapshots=True,
)
apps, surfaces = [], []  # the newest is last
breaks = {}  # by the name of a surface's method, the exception that it raises


class CounterApp(App):
    def __init__(self, http):
        super().__init__("counter", http)
        self.states, self.waited, self.released = {}, 0, False

    def describe(self):
        return {"name": self.name, "served_by": "builtin"}

    async def open(self, episode, now): ...

    async def check_health(self): ...

    async def release(self):
        self.released = True

    async def advance_clock(self, seconds):
        self.waited += seconds

    async def send(self, request):
        if request.path == "/post":
            state = json.loads(request.body)["state"]
            self.states = {"initial_state": state, "current_state": dict(state)}
        return Response(200, [("Content-Type", "application/json")], await self.save(request.sid))

    async def save(self, sid):
        return json.dumps(self.states).encode()

    async def load(self, sid, saved):
        before, self.states = self.states, json.loads(saved)
        return before != self.states


class CounterServer:
    def __init__(self, environment, clock_offset): ...

    def new_app(self, spec, http):
        apps.append(CounterApp(http))
        return apps[-1]

    async def close(self): ...


class MemorySurface(Surface):
    """A click adds one to the count, which the app learns of only at a flush. Any ref is unknown."""

    def __init__(self):
        self.calls, self.unsaved, self.closed_intact = [], 0, None

    def _called(self, name):
        self.calls.append(name)
        if name in breaks:
            raise breaks[name]

    async def prepare(self):
        self._called("prepare")
        self.apps_at_prepare = len(apps)

    async def open(self, start):
        self._called("open")
        self.app, self.start, self.version = apps[-1], start, "memory 1"

    async def act(self, action, *, framed=True):
        self._called("act")
        if action.ref:
            raise ActionError(f"there is no {action.ref}")
        self.unsaved += action.action == "click"

    async def observe(self, spec):
        self._called("observe")
        return Observation(dom=f"Count {self.app.states['current_state']['count'] + self.unsaved}")

    async def flush(self):
        self._called("flush")
        self.app.states["current_state"]["count"] += self.unsaved
        self.unsaved = 0

    async def evidence(self):
        return {"screen.txt": b"what was shown"}

    async def close(self, *, intact):
        self.closed_intact = intact


class MemoryProvider:
    def __init__(self, gateway, environment, clock_offset): ...

    def new_surface(self, viewport, timeout):
        surfaces.append(MemorySurface())
        return surfaces[-1]

    def warm_up(self, viewport): ...

    async def close(self): ...
