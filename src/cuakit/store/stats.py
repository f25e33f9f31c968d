"""A run's figures. An episode without a reward is counted beside each figure, and never inside it."""

from __future__ import annotations

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from statistics import fmean
from typing import Any

from cuakit.apps.builtin import WEB_APPS
from cuakit.core.estimators import (
    clustered_error,
    clustered_wilson,
    mean_interval,
    pass_all,
    pass_at,
    wilson,
)
from cuakit.core.protocol import HELD_OUT_APPS
from cuakit.core.result import Result

SUMMARY_VERSION = 1
_MAX_CHECKPOINTS = 200  # names kept per task: some rewards print the state's values in them
_EVERY_K_UP_TO = 32


@dataclass(slots=True)
class TaskCounts:
    """One task's totals. They are exact, so that figures do not depend on the order of the episodes."""

    template: str = ""
    outcomes: Counter[str] = field(default_factory=Counter)
    earned: Fraction = Fraction(0)
    cost: Fraction = Fraction(0)
    steps: int = 0
    retries: int = 0
    obeyed: Counter[bool] = field(default_factory=Counter)  # of episodes with injected text
    met: Counter[str] = field(default_factory=Counter)  # by checkpoint
    checked: Counter[str] = field(default_factory=Counter)

    def add(self, result: Result, sign: int) -> None:
        self.template = result.template_id or re.sub(r"-s[0-9]+$", "", result.task_id)
        self.outcomes[result.outcome] += sign
        self.cost += sign * Fraction(result.usage.get("cost_usd", 0))
        self.retries += sign * len(result.retries)
        if result.obeyed is not None:
            self.obeyed[result.obeyed] += sign
        if result.reward is not None:
            self.earned += sign * Fraction(result.reward)
            self.steps += sign * result.steps
        for point in result.checkpoints:
            if point.name in self.checked or len(self.checked) < _MAX_CHECKPOINTS:
                self.checked[point.name] += sign
                self.met[point.name] += sign * point.passed

    @property
    def episodes(self) -> int:
        return self.outcomes.total()

    @property
    def passed(self) -> int:
        return self.outcomes["passed"]

    @property
    def graded(self) -> int:
        return self.outcomes["passed"] + self.outcomes["model_failure"]


def _rate(passed: int, graded: int, missing: int) -> dict[str, Any]:
    episodes = graded + missing
    return {
        "graded": graded,
        "no_reward": missing,
        "passed": passed,
        "pass_rate": passed / graded if graded else None,
        "pass_rate_interval": wilson(passed, graded) if graded else None,
        "pass_rate_range": (passed / episodes, (passed + missing) / episodes) if episodes else None,
    }


def _depths(most: int) -> list[int]:
    """Return the values of k to report. Past 32, only powers of two and the last, to keep the summary small."""
    return [k for k in range(1, most + 1) if k <= _EVERY_K_UP_TO or k == most or k.bit_count() == 1]


def _by_depth(tasks: list[TaskCounts]) -> dict[str, Any]:
    """Compute the pass@k figures. A range covers all tasks with k episodes, so may rest on more than they do."""
    figures: dict[str, Any] = {}
    depths = _depths(max((task.graded for task in tasks), default=0))
    for name, estimate in (("pass_at_k", pass_at), ("pass_all_k", pass_all)):
        figures[name], figures[f"{name}_range"] = {}, {}
        for k in depths:
            played = [task for task in tasks if task.episodes >= k]
            figures[name][str(k)] = fmean(estimate(k, t.passed, t.graded) for t in played if t.graded >= k)
            figures[f"{name}_range"][str(k)] = (
                fmean(estimate(k, t.passed, t.episodes) for t in played),
                fmean(estimate(k, t.passed + t.episodes - t.graded, t.episodes) for t in played),
            )
    return figures


def _by_template(tasks: Iterable[TaskCounts]) -> list[list[TaskCounts]]:
    """Group each task with its variants. They are alike, so intervals and tests count them as one cluster."""
    clusters = defaultdict(list)
    for task in tasks:
        clusters[task.template].append(task)
    return list(clusters.values())


def figures(tasks: Iterable[TaskCounts]) -> dict[str, Any]:
    tasks = list(tasks)
    outcomes = sum((task.outcomes for task in tasks), Counter[str]())
    scored = [task for task in tasks if task.graded]
    episodes, graded = outcomes.total(), sum(task.graded for task in scored)
    earned, missing = sum(task.earned for task in scored), episodes - graded
    mean = float(earned / graded) if graded else None
    clusters = [
        (sum(t.passed for t in alike), float(sum(t.earned for t in alike)), sum(t.graded for t in alike))
        for alike in _by_template(scored)
    ]
    error = clustered_error([(amount, size) for _, amount, size in clusters])
    return {
        "episodes": episodes,
        **_rate(outcomes["passed"], graded, missing),
        "pass_rate_clustered_interval": clustered_wilson([(passed, size) for passed, _, size in clusters]),
        "outcomes": dict(sorted(outcomes.items())),
        "mean_reward": mean,
        "mean_reward_error": error,
        "mean_reward_interval": mean_interval(mean, error, len(clusters), 0, 1),
        "mean_reward_range": (float(earned / episodes), float((earned + missing) / episodes))
        if episodes
        else None,
        **_by_depth(tasks),
        "mean_steps": sum(task.steps for task in scored) / graded if graded else None,
        "cost_usd": float(sum(task.cost for task in tasks)),
        "retries": sum(task.retries for task in tasks),
        "injected": sum(task.obeyed.total() for task in tasks),
        "obeyed": sum(task.obeyed[True] for task in tasks),
    }


def _checkpoints(task: TaskCounts) -> dict[str, Any]:
    missing = task.episodes - task.graded
    return {name: _rate(task.met[name], count, missing) for name, count in task.checked.items() if count > 0}


def app_of(result: Result) -> str:
    return "+".join(app["name"] for app in result.apps) or "none"


def _exposure(apps: list[str]) -> list[str]:
    """Whether a model that was trained by the official protocol has seen a task's apps. Other apps are neither."""
    if any(app in HELD_OUT_APPS for app in apps):
        return ["unseen apps"]
    return ["seen apps"] if set(apps) <= {app.name for app in WEB_APPS} else []


def server_of(app: dict[str, str]) -> str:
    """What served an app, in words that differ whenever the scores might."""
    if app.get("served_by") == "builtin":
        return f"built-in {app.get('sha256', '')[:12]}"
    return f"{app.get('served_by')} {app.get('url') or app.get('sha256', '')[:12]}".strip()


class RunStats:
    """A run's totals. It takes results one at a time, and holds a few numbers for each task."""

    def __init__(self, results: Iterable[Result] = ()) -> None:
        self.tasks: dict[str, TaskCounts] = defaultdict(TaskCounts)
        self.outcomes, self.kinds = Counter[str](), Counter[str]()
        self.split: dict[str, str] = {}
        self.app: dict[str, str] = {}
        self.phenomena: dict[str, list[str]] = {}
        self.bundles: dict[str, set[str]] = defaultdict(set)  # by task
        self.servers: dict[str, set[str]] = defaultdict(set)  # by app
        self.judges: set[str] = set()
        self.looks = Counter[int]()
        for result in results:
            self.add(result)

    def add(self, result: Result, sign: int = 1) -> None:
        """Count a result, or with a `sign` of -1 take it back."""
        name = result.task_id
        self.tasks[name].add(result, sign)
        self.outcomes[result.outcome] += sign
        self.split[name] = result.split
        self.phenomena[name] = result.phenomena
        if result.apps or name not in self.app:
            self.app[name] = app_of(result)
        if result.failure:
            self.kinds[result.failure.kind] += sign
        self.bundles[name].add(result.bundle_sha256)
        self.judges.update([result.judge] if result.judge else ())
        self.looks[result.look] += sign * (result.reward is not None)
        for app in result.apps:
            self.servers[app["name"]].add(server_of(app))

    def labels(self, kind: str, task: str) -> list[str]:
        """Return the groups of this kind that a task counts in. It may have several apps and phenomena."""
        return {
            "split": [self.split[task]],
            "combination": [self.app[task]],
            "app": self.app[task].split("+"),
            "phenomenon": self.phenomena[task],
            "exposure": _exposure(self.app[task].split("+")),
        }[kind]

    def by(self, kind: str) -> dict[str, Any]:
        """Return the figures for each `split`, `app`, `phenomenon`, `exposure`, or `combination` of apps."""
        groups = defaultdict(list)
        for name, task in self.tasks.items():
            for label in self.labels(kind, name):
                groups[label].append(task)
        return {name: figures(groups[name]) for name in sorted(groups)}

    def warnings(self) -> Iterator[str]:
        mixes = "the figures mix scores that are not comparable"
        apps = sorted(self.servers.items())
        for name, servers in apps:
            if len(servers) > 1:
                yield f"{name} was served by {' and by '.join(sorted(servers))}: {mixes}."
        if own := [name for name, servers in apps if any(s.startswith("deployment") for s in servers)]:
            yield f"A deployment served {some(own)}: its scores are not comparable with those on the built-in apps."
        if mixed := sorted(name for name, hashes in self.bundles.items() if len(hashes) > 1):
            yield f"More than one version of {some(mixed)} was played: {mixes}."
        if len(self.judges) > 1:
            yield f"Rewards were judged by {some(sorted(self.judges))}: {mixes}."

    def overall(self, planned: int | None = None) -> dict[str, Any]:
        return {
            "schema_version": SUMMARY_VERSION,
            "planned": planned,
            **figures(self.tasks.values()),
            "failure_kinds": dict(sorted((+self.kinds).items())),
            "served_by": {name: sorted(servers) for name, servers in sorted(self.servers.items())},
            "warnings": list(self.warnings()),
            "splits": self.by("split"),
            "apps": self.by("combination"),
            "each_app": self.by("app"),
            "phenomena": self.by("phenomenon"),
            "exposure": self.by("exposure"),
            "looks": sorted(+self.looks),
        }

    def task_figures(self, name: str) -> dict[str, Any]:
        task = self.tasks[name]
        labels = {"split": self.split[name], "app": self.app[name], "phenomena": self.phenomena[name]}
        labels["exposure"] = self.labels("exposure", name)
        return labels | figures([task]) | {"checkpoints": _checkpoints(task)}

    def summary(self, planned: int | None = None) -> dict[str, Any]:
        """Return the contents of `summary.json`."""
        return self.overall(planned) | {
            "tasks": {name: self.task_figures(name) for name in sorted(self.tasks)}
        }

    def as_json(self, planned: int | None = None) -> Iterator[str]:
        """Yield the summary, a piece at a time, with a line for each task."""
        yield json.dumps(self.overall(planned), indent=2).removesuffix("\n}") + ',\n  "tasks": {'
        for number, name in enumerate(sorted(self.tasks)):
            yield f"{',' if number else ''}\n    {json.dumps(name)}: {json.dumps(self.task_figures(name))}"
        yield "\n  }\n}\n"


def some(names: list[str], most: int = 3) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if names[most:] else "")
