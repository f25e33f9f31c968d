"""Plays a task's reference solution through the same observations and actions that a model has."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from typing import Any

from cuakit.agents.agent import Agent
from cuakit.agents.targets import Stuck, Target, describe, find
from cuakit.core.actions import Turn
from cuakit.core.observation import Element, Observation
from cuakit.formats.reference import Step

Play = Generator[dict[str, Any], None, None]
# Where in a pane to turn the wheel. A pane inside it may take the turn, so several places are tried.
_WHEEL_SPOTS = (
    (0.5, 0.5),
    (0.5, 0.5),
    (0.5, 0.5),
    (0.97, 0.5),
    (0.03, 0.5),
    (0.5, 0.05),
    (0.5, 0.95),
    (0.5, 0.5),
)


class Reference(Agent):
    """The agent that plays a reference solution. With `pixels`, it uses only the mouse and the keyboard."""

    _seen: Observation

    def __init__(self, steps: Sequence[Step], *, pixels: bool = False) -> None:
        self._doing = ""
        self._actions = self._play(steps, pixels)

    async def act(self, observation: Observation) -> Turn:
        return Turn(self.next_action(observation), message=self._doing)

    def next_action(self, observation: Observation) -> dict[str, Any]:
        self._seen = observation
        try:
            if observation.error and self._doing:
                raise Stuck(observation.error)
            return next(self._actions, {"action": "done"})
        except Stuck as stuck:
            raise Stuck(f"{self._doing}: {stuck}") from None

    def _play(self, steps: Sequence[Step], pixels: bool) -> Play:
        for step in steps:
            self._doing = f"{step['do']} {describe(step['target']) if 'target' in step else ''}".strip()
            rest = {key: value for key, value in step.items() if key not in ("do", "target", "to")}
            if pixels and step["do"] == "switch_tab":
                yield {"action": "key", "keys": f"ctrl+{step['tab'] + 1}"}
            elif "target" not in step:
                yield {"action": step["do"], **rest}
            else:
                yield from (self._by_hand if pixels else self._by_ref)(step, rest)
        self._doing = "done"

    def _find(self, target: Target) -> Element:
        return find(target, self._seen.elements)

    def _by_ref(self, step: Step, rest: dict[str, Any]) -> Play:
        action = {"action": step["do"], "ref": self._find(step["target"]).ref, **rest}
        if step["do"] == "fill":
            action |= {"action": "type", "clear": True}
        elif step["do"] == "drag":
            action["to_ref"] = self._find(step["to"]).ref
        yield action

    def _by_hand(self, step: Step, rest: dict[str, Any]) -> Play:
        target = step["target"]
        if step["do"] == "drag":
            yield from self._bring_into_view(step["to"])
        yield from self._bring_into_view(target)
        element, at = self._find(target), self._point(target)
        if step["do"] == "fill":
            yield {"action": "click", **at}
            if element.value:
                yield {"action": "key", "keys": "ctrl+a"}
            yield {"action": "type", **rest} if rest["text"] else {"action": "key", "keys": "Backspace"}
        elif step["do"] == "select":
            yield {"action": "click", **at}
            option = {"role": "option", "name": [rest["option"]], "within": target}
            yield from self._bring_into_view(option)
            yield {"action": "click", **self._point(option)}
        elif step["do"] == "drag":
            yield {"action": "drag", **at, **{f"to_{axis}": v for axis, v in self._point(step["to"]).items()}}
        else:
            yield {"action": step["do"], **at, **rest}

    def _point(self, target: Target) -> dict[str, float]:
        point = self._find(target).point
        if point is None:
            raise Stuck(f"the mouse cannot reach {describe(target)}")
        return {"x": point[0], "y": point[1]}

    def _bring_into_view(self, target: Target) -> Play:
        for across, down in _WHEEL_SPOTS:
            element = self._find(target)
            box, pane = element.box, element.pane
            if pane is None:
                return
            x, y = pane.x + pane.width * across, pane.y + pane.height * down
            middle = pane.y + pane.height / 2
            # The list of a select is no element, so it is found by the options that it shows.
            if shown := [
                e.point for e in self._seen.elements if e.point and e.role == element.role == "option"
            ]:
                x, y = shown[len(shown) // 2]
                middle = y
            beside = not pane.x <= box.x + box.width / 2 <= pane.x + pane.width
            dx = box.x + box.width / 2 - pane.x - pane.width / 2 if beside else 0
            dy = 0 if beside else box.y + box.height / 2 - middle
            yield {"action": "scroll", "x": round(x), "y": round(y), "dx": round(dx), "dy": round(dy)}
