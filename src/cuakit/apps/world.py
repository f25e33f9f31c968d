"""A task's rules: what arrives in its apps once their state comes to match, or the clock passes a time.

`cuakit.authoring.rules` writes the rules as JSON. Each fires once, and changes the baseline along with the current
state, so that a reward takes what arrived neither for the agent's work nor for damage.
"""

from __future__ import annotations

import json
from datetime import datetime, timedelta
from typing import Any

from cuakit.apps.store import Scope, Session, State
from cuakit.apps.web.times import epoch_ms, iso
from cuakit.core.matching import MISSING, entries, id_field, lookup, matches, split

Json = dict[str, Any]


def _filled(value: Any, now: datetime, trigger: Any) -> Any:
    """Return `value` with its placeholders replaced by the time, and by fields of the record that was made."""
    if isinstance(value, list):
        return [_filled(part, now, trigger) for part in value]
    if not isinstance(value, dict):
        return value
    if "$time" in value:
        return {"iso": iso(now), "ms": epoch_ms(now), "seconds": epoch_ms(now) // 1000}[value["$time"]]
    if "$trigger" in value:
        found = lookup(trigger, split(value["$trigger"]))
        return None if found is MISSING else found
    return {key: _filled(part, now, trigger) for key, part in value.items()}


def _apply(state: State, effect: Json, value: Any) -> None:
    """Make one change in place. It is left out if the agent has deleted the record that it is for."""
    *steps, last = split(effect["path"])
    parent = lookup(state, tuple(steps))
    if effect["kind"] == "becomes":
        if isinstance(parent, dict):
            parent[last] = value
        return
    target = parent.setdefault(last, []) if isinstance(parent, dict) else None
    if isinstance(target, list):
        target.insert(0 if effect["first"] else len(target), value)
    elif isinstance(target, dict) and (name := id_field(value)):
        target[str(value[name])] = value


class World:
    """The rules of one episode, and how far each has come."""

    def __init__(self, scope: Scope, rules: list[Json]) -> None:
        self._scope, self._rules = scope, rules
        # By a rule's number, once it is triggered: when it is due, the record that did it, and whether it has fired.
        self.progress: dict[str, Json] = {}

    def update(self) -> None:
        """Fire the rules that are due, and then those that they trigger."""
        while sum(self._advance(str(number), rule) for number, rule in enumerate(self._rules)):
            pass

    def _session(self, path: str) -> tuple[Session | None, str]:
        app, _, rest = path.partition("/")
        return self._scope.started(app), rest

    def _advance(self, number: str, rule: Json) -> bool:
        now = self._scope.clock.now()
        if number not in self.progress and (met := self._trigger(rule["when"], now)):
            due = met[0] + timedelta(seconds=rule["delay"])
            self.progress[number] = {"due": due.isoformat(), "trigger": met[1], "fired": False}
        progress = self.progress.get(number)
        if not progress or progress["fired"] or (due := datetime.fromisoformat(progress["due"])) > now:
            return False
        for effect in rule["then"]:
            session, path = self._session(effect["path"])
            if session:
                value = _filled(effect["value"], due, progress["trigger"])
                states = [json.loads(json.dumps(state)) for state in (session.initial, session.current)]
                for state in states:
                    _apply(state, effect | {"path": path}, json.loads(json.dumps(value)))
                session.initial, session.current = states
        progress["fired"] = True
        return True

    def _trigger(self, conditions: list[Json], now: datetime) -> tuple[datetime, Any] | None:
        """Return since when all conditions hold, with the first new record among them. Return None if one fails."""
        times = [datetime.fromisoformat(each["time"]) for each in conditions if each["kind"] == "time"]
        if any(time > now for time in times):
            return None
        made = []
        for condition in (each for each in conditions if each["kind"] != "time"):
            session, path = self._session(condition["path"])
            if session is None:
                return None
            found = lookup(session.current, split(path))
            if condition["kind"] == "holds":
                if not matches(found, condition["expected"]):
                    return None
                continue
            old = entries(lookup(session.initial, split(path)))
            new = (record for key, record in entries(found).items() if key not in old)
            if (record := next((each for each in new if matches(each, condition["expected"])), None)) is None:
                return None
            made.append(record)
        return max(times) if len(times) == len(conditions) else now, next(iter(made), None)
