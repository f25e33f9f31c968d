"""Two runs, paired by task. A difference is the second run's less the first's.

A task counts once, together with its variants.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from statistics import fmean, mean
from typing import Any

from cuakit.core.estimators import clustered_error, mean_interval, sign_test
from cuakit.store.folder import RunFolder
from cuakit.store.stats import RunStats, TaskCounts, some

COMPARISON_VERSION = 1
_RULES = ("max_steps", "task_budget", "max_seconds", "screen", "senses", "look", "now")
Pairs = list[tuple[TaskCounts, TaskCounts]]
Amount = Callable[[TaskCounts], Fraction | int]


@dataclass(frozen=True)
class Scored:
    folder: RunFolder
    stats: RunStats

    @staticmethod
    def read(folder: RunFolder) -> Scored:
        return Scored(folder, RunStats(folder.results()))


def _rates(pairs: Pairs, amount: Amount) -> list[tuple[Fraction, Fraction]]:
    """Each run's mean, for each template that has a task with a reward in both."""
    by_template = defaultdict(list)
    for a, b in pairs:
        if a.graded and b.graded:
            by_template[a.template].append((Fraction(amount(a), a.graded), Fraction(amount(b), b.graded)))
    return [(mean(a for a, _ in rates), mean(b for _, b in rates)) for rates in by_template.values()]


def _difference(pairs: Pairs, amount: Amount) -> dict[str, Any]:
    if not (scored := _rates(pairs, amount)):
        return dict.fromkeys(("a", "b", "difference", "error", "interval", "range"))
    gaps = [float(b - a) for a, b in scored]
    error = clustered_error([(gap, 1) for gap in gaps])

    def worst(task: TaskCounts) -> float:
        return float(amount(task) / task.episodes)

    def best(task: TaskCounts) -> float:
        return worst(task) + 1 - task.graded / task.episodes

    def overall(gap: Callable[[TaskCounts, TaskCounts], float]) -> float:
        by_template = defaultdict(list)
        for a, b in pairs:
            by_template[a.template].append(gap(a, b))
        return fmean(map(fmean, by_template.values()))

    return {
        "a": fmean(a for a, _ in scored),
        "b": fmean(b for _, b in scored),
        "difference": fmean(gaps),
        "error": error,
        "interval": mean_interval(fmean(gaps), error, len(gaps), -1, 1),
        "range": (overall(lambda a, b: worst(b) - best(a)), overall(lambda a, b: best(b) - worst(a))),
    }


def _warnings(a: Scored, b: Scored, shared: list[str]) -> Iterator[str]:
    unlike = "their scores are not comparable"
    if changed := [name for name in shared if a.stats.bundles[name] != b.stats.bundles[name]]:
        yield f"The task's hash differs between the runs for {some(changed)}: {unlike}."
    for name in sorted(a.stats.servers.keys() & b.stats.servers.keys()):
        first, second = (" and ".join(sorted(run.stats.servers[name])) for run in (a, b))
        if first != second:
            yield f"{name} was served by {first} in one run and by {second} in the other: {unlike}."
    if a.stats.judges and b.stats.judges and a.stats.judges != b.stats.judges:
        yield f"Rewards were judged by different models ({some(sorted(a.stats.judges | b.stats.judges))}): {unlike}."
    rules = [run.folder.plan().get("settings", {}) for run in (a, b)]
    if all(rules) and (differ := [name for name in _RULES if rules[0].get(name) != rules[1].get(name)]):
        yield f"The runs had different settings: {', '.join(differ)}."
    for run in (a, b):
        name, done, planned = run.folder.path.name, run.stats.outcomes.total(), run.folder.planned()
        if planned and done < planned:
            yield f"{name} is not finished: it has {done} of {planned} episodes."
        yield from (f"In {name}: {warning}" for warning in run.stats.warnings())


def compare(a: Scored, b: Scored) -> dict[str, Any]:
    first, second = a.stats.tasks, b.stats.tasks
    shared = sorted(first.keys() & second.keys())
    pairs = [(first[name], second[name]) for name in shared]
    unscored = [
        name for name, pair in zip(shared, pairs, strict=True) if not all(task.graded for task in pair)
    ]
    flipped: list[dict[str, Any]] = [
        {
            "task_id": name,
            "a": {"passed": x.passed, "graded": x.graded},
            "b": {"passed": y.passed, "graded": y.graded},
            "difference": y.passed / y.graded - x.passed / x.graded,
        }
        for name, (x, y) in zip(shared, pairs, strict=True)
        if x.passed * y.graded != y.passed * x.graded
    ]
    rates = _rates(pairs, lambda task: task.passed)
    better, worse = sum(y > x for x, y in rates), sum(y < x for x, y in rates)
    sides = {
        side: {
            "run": str(run.folder.path),
            "agent": run.folder.agent(),
            "no_reward": sum(
                run.stats.tasks[name].episodes - run.stats.tasks[name].graded for name in shared
            ),
            "only_here": sorted(run.stats.tasks.keys() - shared),
        }
        for side, run in (("a", a), ("b", b))
    }
    return {
        "schema_version": COMPARISON_VERSION,
        **sides,
        "paired": len(rates),
        "paired_tasks": len(shared) - len(unscored),
        "unscored": unscored,
        "pass_rate": _difference(pairs, lambda task: task.passed),
        "mean_reward": _difference(pairs, lambda task: task.earned),
        "better": better,
        "worse": worse,
        "sign_test_p": sign_test(better, worse),
        "flipped": sorted(flipped, key=lambda task: task["difference"]),
        "warnings": list(_warnings(a, b, shared)),
    }
