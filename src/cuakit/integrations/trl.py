"""Tasks for TRL's `GRPOTrainer`: an environment for `environment_factory`, and the rows for `train_dataset`."""

from __future__ import annotations

import io
import itertools
import logging
from typing import Any, Literal

from datasets import Dataset
from PIL import Image

from cuakit.core.errors import EnvironmentFailure, InputError
from cuakit.core.observation import Observation
from cuakit.integrations.task_choice import EnvPool, TaskChoice

SYSTEM_PROMPT = (
    "You do a task in a web browser. Call `act` once in each turn, and you will be shown the page again. "
    "When the task is finished, or cannot be done, use the action `done`."
)
_OVER = "The episode is over. Make no more calls."
_log = logging.getLogger(__name__)

Content = str | list[dict[str, Any]]
ActionName = Literal[
    "click",
    "type",
    "key",
    "scroll",
    "select",
    "hover",
    "drag",
    "upload",
    "dialog",
    "navigate",
    "back",
    "switch_tab",
    "wait",
    "done",
]


def task_rows(count: int | None = None, *, system_prompt: str = SYSTEM_PROMPT, **choice: Any) -> Dataset:
    """Return a row for each task, up to `count`. The other keywords are the fields of `TaskChoice`."""
    tasks = TaskChoice(**choice)
    if tasks.generated and count is None:
        raise InputError("generated tasks have no end: give a `count`")
    # TRL adds what `reset` returns to the last message.
    prompt = [{"role": "system", "content": system_prompt}, {"role": "user", "content": ""}]
    task_ids = itertools.islice(tasks.task_ids(), count)
    return Dataset.from_list([{"prompt": prompt, "task_id": task_id} for task_id in task_ids])


class BrowserEnvironment:
    """Plays one rollout at a time. It takes the arguments of `cuakit.Env`, but shows only page text by default.

    TRL offers every other public method to the model as a tool, so there is no `close`: use `env.close()`,
    or leave it to the process's exit. While it stays open, it keeps the shared Chromium running.
    """

    def __init__(self, dataset: str | None = None, *, config: str | None = None, **options: Any) -> None:
        options.setdefault("observe", "dom")
        self.env = EnvPool(dataset, config, options).take()
        self._shows_images = any(part in options["observe"] for part in ("screenshot", "marks"))
        self._points_are_pixels = not options.get("coordinate_space")
        self._is_over = True
        self._reward: float | None = None

    def reset(self, task_id: str, **other_columns: Any) -> Content:
        """Start a row's task, and return the instruction with the first page."""
        self._is_over, self._reward = True, None
        try:
            seen = self.env.reset(task_id)
        except InputError:
            raise
        except Exception as error:
            _log.warning("An episode has no reward: %s", error)
            if not self._shows_images:
                return _OVER
            # TRL cannot batch a prompt that has no image with prompts that have one.
            return _with_image(_OVER, Image.new("RGB", Observation.size))
        self._is_over = False
        lines = [f"Task: {seen.instruction}"]
        if seen.screenshot and self._points_are_pixels:
            lines.append(f"The screen is {seen.size[0]} by {seen.size[1]} pixels.")
        return _content(seen, *lines)

    # TRL makes the tool's schema from this signature and docstring.
    def act(
        self,
        action: ActionName,
        ref: str | None = None,
        x: float | None = None,
        y: float | None = None,
        text: str | None = None,
        clear: bool | None = None,
        keys: str | None = None,
        dx: float | None = None,
        dy: float | None = None,
        option: str | None = None,
        to_ref: str | None = None,
        to_x: float | None = None,
        to_y: float | None = None,
        count: int | None = None,
        button: str | None = None,
        name: str | None = None,
        accept: bool | None = None,
        url: str | None = None,
        tab: int | None = None,
        seconds: float | None = None,
        status: str | None = None,
    ) -> Content:
        """Take one action in the browser. Its target is either `ref`, or `x` and `y`.

        Args:
            action: What to do.
            ref: An element in the page's text, such as e12.
            x: A point's distance from the left.
            y: A point's distance from the top.
            text: What to type, the contents of an upload, or the answer for done.
            clear: For type, empty the field first.
            keys: For key, such as enter or ctrl+a.
            dx: For scroll, pixels to the right.
            dy: For scroll, pixels down.
            option: For select, the option's name.
            to_ref: For drag, the element to drop on.
            to_x: For drag, the x to drop at.
            to_y: For drag, the y to drop at.
            count: For click, 2 is a double click.
            button: For click, left, right or middle.
            name: For upload, the file's name.
            accept: For dialog, whether to accept it.
            url: For navigate, a path within the app.
            tab: For switch_tab, the tab's index.
            seconds: For wait, how long.
            status: For done, success, failure or infeasible.
        """
        fields = {field: value for field, value in locals().items() if field != "self" and value is not None}
        if self._is_over:
            return _OVER
        try:
            seen = self.env.step(fields)
            if not (seen.terminated or seen.truncated):
                return _content(seen)
        except Exception as error:  # TRL would show it to the model, and go on to score the rollout
            self.env.abort(repr(error))
        # It is graded now, since the rest of the batch may play for long, and the browser may die meanwhile.
        self.get_reward()
        return _OVER

    def get_reward(self) -> float | None:
        """End the episode, and return its reward. A broken one has None, which TRL leaves out of its group."""
        if not self._is_over:
            self._is_over = True
            result = self.env.grade()
            self._reward = result.reward
            if result.failure:
                _log.warning("An episode has no reward: %s", EnvironmentFailure(result.failure))
        return self._reward


def _content(seen: Observation, *opening: str) -> Content:
    lines = [*opening, f"Error: {seen.error}"] if seen.error else list(opening)
    if len(seen.tabs) > 1:
        lines += [f"Tab {tab.index}{' (in front)' if tab.active else ''}: {tab.title}" for tab in seen.tabs]
    if seen.dialog:
        lines.append(f"A dialog ({seen.dialog.type}) is open: {seen.dialog.message}")
    text = "\n".join([*lines, "Page:", seen.dom or ""])
    return _with_image(text, Image.open(io.BytesIO(seen.screenshot))) if seen.screenshot else text


def _with_image(text: str, image: Image.Image) -> Content:
    return [{"type": "text", "text": text}, {"type": "image", "image": image.convert("RGB")}]
