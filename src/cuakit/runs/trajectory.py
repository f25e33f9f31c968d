"""Recording an episode as an ATIF trajectory, with its screenshots and states beside it."""

from __future__ import annotations

import contextlib
import json
import shutil
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from cuakit._version import __version__
from cuakit.agents.agent import Turn
from cuakit.browser.actions import Action
from cuakit.browser.observation import Observation
from cuakit.dataset.text import dump
from cuakit.episode.episode import Episode
from cuakit.episode.result import Result
from cuakit.errors import EnvironmentFailure
from cuakit.runs.folder import RunFolder

ATIF_VERSION = "ATIF-v1.8"
STATES_VERSION = 1
_METRICS = ("prompt_tokens", "completion_tokens", "cached_tokens", "cost_usd")


class Recorder:
    def __init__(
        self, run: RunFolder, task_id: str, attempt: int, agent: str, model: str | None = None
    ) -> None:
        self.folder = run.episode(task_id, attempt)
        self._run, self._attempt = run, attempt
        self._agent = {"name": agent, "version": __version__} | ({"model_name": model} if model else {})
        self._steps: list[dict[str, Any]] = []
        shutil.rmtree(self.folder / "images", ignore_errors=True)  # of an earlier try
        (self.folder / "images").mkdir(parents=True)

    def _add(self, source: str, **fields: Any) -> None:
        stamp = datetime.now(UTC).isoformat(timespec="milliseconds")
        self._steps.append({"step_id": len(self._steps) + 1, "timestamp": stamp, "source": source, **fields})

    def _content(self, seen: Observation) -> list[dict[str, Any]]:
        parts: list[dict[str, Any]] = [{"type": "text", "text": seen.dom}] if seen.dom else []
        if seen.screenshot:
            path = f"images/{len(self._steps) + 1:03d}.png"
            (self.folder / path).write_bytes(seen.screenshot)
            parts.append({"type": "image", "source": {"media_type": "image/png", "path": path}})
        return parts

    def start(self, seen: Observation) -> None:
        message = [{"type": "text", "text": seen.instruction}, *self._content(seen)]
        self._add("user", message=message, extra={"url": seen.url, "size": seen.size})

    def step(self, turn: Turn, actions: Sequence[Action], before: Observation, after: Observation) -> None:
        number = len(self._steps) + 1
        calls = [_call(f"c{number}.{index}", action, before) for index, action in enumerate(actions, 1)]
        error = [{"type": "text", "text": f"Error: {after.error}"}] if after.error else []
        seen: dict[str, Any] = {"content": error + self._content(after) or ""}
        fields: dict[str, Any] = {"message": turn.message, "observation": {"results": [seen]}}
        fields["extra"] = {"url": after.url, "error": after.error}
        if turn.format != "canonical" or not calls:
            fields["extra"] |= {"format": turn.format, "sent": _as_json(turn.actions)}
        if calls:
            fields["tool_calls"], seen["source_call_id"] = calls, calls[-1]["tool_call_id"]
        if turn.reasoning:
            fields["reasoning_content"] = turn.reasoning
        if turn.usage:
            fields["metrics"] = {
                name: turn.usage[name] for name in _METRICS if name in turn.usage
            } | turn.tokens
        elif self._agent["name"] in ("idle", "reference"):
            fields["llm_call_count"] = 0
        self._add("agent", **fields)

    async def finish(self, result: Result, episode: Episode) -> Result:
        with contextlib.suppress(EnvironmentFailure):
            states = {app: await episode.state(app) for app in episode.urls}
            (self.folder / "states.json").write_text(
                json.dumps({"schema_version": STATES_VERSION, "apps": states})
            )
        if not self._steps:
            self._add("user", message=episode.task.instruction)
        totals = {f"total_{name}": result.usage[name] for name in _METRICS if name in result.usage}
        trajectory = {
            "schema_version": ATIF_VERSION,
            "session_id": episode.id,
            "agent": self._agent,
            "steps": self._steps,
            "final_metrics": totals | {"total_steps": len(self._steps)},
            "extra": {"task_id": result.task_id, "outcome": result.outcome, "reward": result.reward},
        }
        path = self.folder / "trajectory.json"
        path.write_bytes(dump(trajectory))
        return replace(result, attempt=self._attempt, trajectory=path.relative_to(self._run.path).as_posix())


def _call(call_id: str, action: Action, seen: Observation) -> dict[str, Any]:
    arguments = action.to_dict()
    call = {"tool_call_id": call_id, "function_name": arguments.pop("action"), "arguments": arguments}
    target = next((element for element in seen.elements if element.ref == action.ref), None)
    if target:
        call["extra"] = {"role": target.role, "name": target.name, "box": target.box, "point": target.point}
    return call


def _as_json(sent: object) -> Any:
    """Whatever an agent sent, in a form that can be stored."""
    try:
        return json.loads(json.dumps(sent, default=repr, allow_nan=False))
    except (TypeError, ValueError, RecursionError):
        return f"{type(sent).__name__}, which is not JSON"
