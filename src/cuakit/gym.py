"""The Gymnasium environment, `gymnasium.make("cuakit.gym:CuaBench-v0")`. Naming the module works in any process."""

from __future__ import annotations

import io
import json
from collections.abc import Sequence
from functools import partial
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AsyncVectorEnv
from PIL import Image

from cuakit.agents.formats import check_format
from cuakit.compile.loading import DatasetName, open_dataset
from cuakit.core.errors import EnvironmentFailure
from cuakit.core.observation import Observation
from cuakit.core.options import with_step_limit
from cuakit.core.result import Result
from cuakit.env.sync import Env
from cuakit.episode.settings import settings_from

Seen = dict[str, Any]
_TEXTS = ("instruction", "url", "dom", "error")


class AnyText(spaces.Space[str]):
    """A space of any text. Gymnasium's own `Text` needs a list of its characters."""

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)

    def sample(self, mask: Any = None, probability: Any = None) -> str:
        return "".join(map(chr, self.np_random.integers(32, 127, size=8)))

    @property
    def is_np_flattenable(self) -> bool:
        return False

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


class Actions(AnyText):
    """An action or a list of them, as they are or as JSON text. A sample is a click."""

    def contains(self, x: Any) -> bool:
        return isinstance(x, str | dict | list)

    def sample(self, mask: Any = None, probability: Any = None) -> str:
        x, y = map(int, self.np_random.integers(200, size=2))
        return json.dumps({"action": "click", "x": x, "y": y})


def _route(url: str) -> str:
    """Return an address without its port and key, which differ between otherwise equal episodes."""
    parts = urlsplit(url)
    query = urlencode([pair for pair in parse_qsl(parts.query) if pair[0] != "sid"])
    return parts._replace(scheme="", netloc="", query=query).geturl()


class BrowserEnv(gymnasium.Env[Seen, Any]):
    """The Gymnasium environment. The reward comes with the last step, unless `info["broken"]` is set."""

    metadata: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        dataset: DatasetName = None,
        *,
        config: str | None = None,
        split: str | None = None,
        task_filter: str | None = None,
        action_format: str = "canonical",
        render_mode: str | None = None,
        record: str | None = None,
        trust_scripts: bool = False,
        **options: Any,
    ) -> None:
        check_format(action_format)
        options = with_step_limit(options)
        opened, settings = open_dataset(dataset, config), settings_from(**options)
        self._tasks: Sequence[str] = [
            task.id for task in opened.select(split, [task_filter] if task_filter else [])
        ]
        self._env = Env(opened, record=record, trust_scripts=trust_scripts, **options)
        self._format, self.render_mode = action_format, render_mode
        self._size = settings.viewport.pixels if settings.observe.screenshot else None
        self._task, self._seen = "", Observation()
        fields: dict[str, spaces.Space[Any]] = {name: AnyText() for name in _TEXTS}
        if self._size:
            fields["screenshot"] = spaces.Box(0, 255, (self._size[1], self._size[0], 3), np.uint8)
        self.observation_space, self.action_space = spaces.Dict(fields), Actions()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Seen, dict[str, Any]]:
        """Start `options["task_id"]`, or a task that `seed` picks. `options["variant"]` is the task's own
        seed.
        """
        super().reset(seed=seed)
        options = options or {}
        self._task = options.get("task_id") or self._tasks[int(self.np_random.integers(len(self._tasks)))]
        try:
            self._seen = self._env.reset(self._task, seed=options.get("variant"))
        except EnvironmentFailure:
            self._seen = Observation()
            return self._observation(), self._info(self._env.grade())
        return self._observation(), self._info(None)

    def step(self, action: Any) -> tuple[Seen, float, bool, bool, dict[str, Any]]:
        if isinstance(action, str) and action.lstrip().startswith(("{", "[")):
            try:
                action = json.loads(action)
            except (ValueError, RecursionError):
                action = action.strip()  # the step reports it as the agent's error
        try:
            self._seen = self._env.step(action, format=self._format)
        except EnvironmentFailure:
            return self._observation(), 0.0, False, True, self._info(self._env.grade())
        seen = self._seen
        result = self._env.grade() if seen.terminated or seen.truncated else None
        reward = (result and result.reward) or 0.0
        return self._observation(), reward, seen.terminated, seen.truncated, self._info(result)

    def _info(self, result: Result | None) -> dict[str, Any]:
        failure = result and result.failure
        outcome = {"outcome": result.outcome if result else "", "failure": failure.kind if failure else ""}
        return {"task_id": self._task, "broken": bool(failure), **outcome}

    def _observation(self) -> Seen:
        seen: Seen = {name: getattr(self._seen, name) or "" for name in _TEXTS} | {
            "url": _route(self._seen.url)
        }
        return seen | ({"screenshot": self._pixels(self._size)} if self._size else {})

    def _pixels(self, size: tuple[int, int]) -> Any:
        png = self._seen.screenshot
        picture = Image.open(io.BytesIO(png)).convert("RGB") if png else Image.new("RGB", size)
        return np.array(picture.crop((0, 0, *size)))  # a zoomed picture may be narrower

    def render(self) -> Any:
        return self._pixels(self._size) if self.render_mode and self._size else None

    def close(self) -> None:
        self._env.close()


def make_vector(num_envs: int, **options: Any) -> AsyncVectorEnv:
    """Return a vector environment with a process for each. Text cannot go through shared memory."""
    return AsyncVectorEnv([partial(BrowserEnv, **options)] * num_envs, shared_memory=False, context="spawn")


gymnasium.register("CuaBench-v0", "cuakit.gym:BrowserEnv", vector_entry_point="cuakit.gym:make_vector")
