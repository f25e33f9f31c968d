"""Preparing a task that has several apps, an answer or rules. Its paths all start with an app's name."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from cuakit.apps import registry
from cuakit.authoring.checks import ANSWER, in_app
from cuakit.authoring.steps import Step
from cuakit.authoring.task import Rule, Task
from cuakit.core.matching import MISSING, lookup, split

_MOST_APPS = 8  # tabs that ctrl+1 to ctrl+8 reach


def is_joint(task: Task) -> bool:
    """Whether a task needs more than the plain reward, which reads one app's state and nothing else."""
    written = json.dumps(task.checks, default=str)
    return bool(
        task.apps or task.rules or task.obeyed_if or f'"{ANSWER}' in written or '"$stating"' in written
    )


def _rule_under(app: str, rule: Rule) -> Rule:
    return rule | {part: [in_app(app, each) for each in rule[part]] for part in ("when", "then")}


def by_app(app: str, task: Task) -> Task:
    """Return the task with its state and paths keyed by app, as they are in one that names its `apps`."""
    if task.apps:
        return task
    return replace(
        task,
        apps=(app,),
        state={app: task.state},
        checks=[in_app(app, check) for check in task.checks],
        harmless=[in_app(app, rule) for rule in task.harmless],
        rules=[_rule_under(app, rule) for rule in task.rules],
        obeyed_if=[in_app(app, sign) for sign in task.obeyed_if],
    )


def damage_rules(apps: Sequence[str]) -> dict[str, Any]:
    joined: dict[str, Any] = {}
    for app in apps:
        for kind, rules in registry.get(app).load_site().damage_rules().items():
            if isinstance(rules, Mapping):
                joined.setdefault(kind, {}).update(
                    {in_app(app, path): value for path, value in rules.items()}
                )
            else:
                joined.setdefault(kind, []).extend(in_app(app, rule) for rule in rules)
    return joined


def with_tabs(steps: Sequence[Step], apps: Sequence[str]) -> list[Step]:
    """Return the steps with each app that they switch to replaced by the index of its tab."""
    return [step | {"tab": apps.index(step["tab"])} if step.get("tab") in apps else step for step in steps]


def with_arrivals(task: Task) -> dict[str, Any]:
    """Return the starting state with all that may arrive later, which checks may name too."""
    state: dict[str, Any] = json.loads(json.dumps(task.state))
    for effect in (each for rule in task.rules for each in rule["then"] if each["kind"] == "arrives"):
        target, record = lookup(state, split(effect["path"])), effect["value"]
        if isinstance(target, list):
            target.append(record)
        elif isinstance(target, dict) and isinstance(record, dict) and isinstance(record.get("id"), str):
            target[record["id"]] = record
    return state | {ANSWER: {}}


def faults(app: str, task: Task) -> Iterator[str]:
    """Yield what is wrong with the apps and rules of a task that `by_app` has returned."""
    if task.apps[0] != app or len(set(task.apps)) != len(task.apps) or len(task.apps) > _MOST_APPS:
        yield f"`apps` must name up to {_MOST_APPS} different apps, starting with {app}, whose folder it is in"
    for name in task.apps:
        if not ((spec := registry.find(name)) and spec.site):
            yield f"{name!r} is no installed web app, which several apps, answers and rules need"
    if set(task.state) != set(task.apps) or not set(task.starts) <= set(task.apps[1:]):
        yield "`state` must have one key for each of `apps`, and `starts` may have one for each but the first"
    plays = [task.reference, *task.near_misses.values(), *task.guesses.values()]
    plays += [part for detour in task.detours.values() for part in detour.values()]
    for tab in (step["tab"] for steps in plays for step in steps if isinstance(step.get("tab"), str)):
        if tab not in task.apps:
            yield f"a step switches to {tab!r}, which is not one of `apps`"
    known = with_arrivals(task)
    for sign in task.obeyed_if:
        if sign.get("kind") not in ("appears", "holds"):
            yield "`obeyed_if` takes conditions made by `appears` and `holds`"
        elif lookup(known, split(sign["path"])[:-1]) is MISSING:
            yield f"`obeyed_if` names {sign['path']}, which is not in the starting state"
    for rule in task.rules:
        if not (rule["when"] and rule["then"]) or rule["delay"] < 0:
            yield "a rule needs a condition, a change, and a delay of 0 or more"
        if '"$new_id"' in (written := json.dumps(rule["when"])) or '"$stating"' in written:
            yield "a rule's condition cannot use `new_id` or a matcher such as `the_number`: use `containing`"
        for path in (part["path"] for part in (*rule["when"], *rule["then"]) if "path" in part):
            if len(split(path)) < 2 or lookup(known, split(path)[:-1]) is MISSING:
                yield f"a rule names {path}, which is not in the starting state"
