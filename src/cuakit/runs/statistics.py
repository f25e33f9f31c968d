"""A run's figures. An episode without a reward is counted beside each figure, and never inside it."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import NormalDist, fmean
from typing import Any

from cuakit.episode.result import Result

SUMMARY_VERSION = 1
_Z = NormalDist().inv_cdf(0.975)


def wilson(passed: float, total: int) -> tuple[float, float]:
    """The 95% score interval for a proportion (Wilson, 1927)."""
    centre = (passed + _Z**2 / 2) / (total + _Z**2)
    half = _Z * math.sqrt(passed * (total - passed) / total + _Z**2 / 4) / (total + _Z**2)
    return max(0.0, centre - half), min(1.0, centre + half)


def clustered_error(clusters: list[list[float]]) -> float | None:
    """The standard error of the mean of all values, when those of one cluster are not independent.

    With one value in each cluster it is the usual standard error. One cluster gives none.
    """
    count, total = len(clusters), sum(map(len, clusters))
    if count < 2:
        return None
    mean = sum(map(sum, clusters)) / total
    spread = sum((sum(cluster) - mean * len(cluster)) ** 2 for cluster in clusters)
    return math.sqrt(spread * count / (count - 1)) / total


def pass_at(k: int, passed: int, attempts: int) -> float:
    """The unbiased estimate of the chance that any of k attempts passes."""
    return 1 - math.comb(attempts - passed, k) / math.comb(attempts, k)


def pass_all(k: int, passed: int, attempts: int) -> float:
    """The unbiased estimate of the chance that all of k attempts pass."""
    return math.comb(passed, k) / math.comb(attempts, k)


@dataclass
class Group:
    rewards: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))  # by task
    outcomes: Counter[str] = field(default_factory=Counter)
    steps: int = 0
    cost: float = 0

    def add(self, result: Result) -> None:
        self.outcomes[result.outcome] += 1
        self.cost += result.usage.get("cost_usd", 0)
        if result.reward is not None:
            self.rewards[result.task_id].append(result.reward)
            self.steps += result.steps

    def figures(self) -> dict[str, Any]:
        tasks = list(self.rewards.values())
        episodes, graded, passed = self.outcomes.total(), sum(map(len, tasks)), self.outcomes["passed"]
        earned, missing = sum(map(sum, tasks)), episodes - graded
        depths = range(1, max(map(len, tasks), default=0) + 1)
        counts = [(rewards.count(1), len(rewards)) for rewards in tasks]
        return {
            "episodes": episodes,
            "graded": graded,
            "no_reward": missing,
            "passed": passed,
            "outcomes": dict(self.outcomes),
            "pass_rate": passed / graded if graded else None,
            "pass_rate_interval": wilson(passed, graded) if graded else None,
            "pass_rate_range": (passed / episodes, (passed + missing) / episodes) if episodes else None,
            "mean_reward": earned / graded if graded else None,
            "mean_reward_error": clustered_error(tasks),
            "mean_reward_range": (earned / episodes, (earned + missing) / episodes) if episodes else None,
            "pass_at_k": {str(k): fmean(pass_at(k, *c) for c in counts if c[1] >= k) for k in depths},
            "pass_all_k": {str(k): fmean(pass_all(k, *c) for c in counts if c[1] >= k) for k in depths},
            "mean_steps": self.steps / graded if graded else None,
            "cost_usd": self.cost,
        }


def summarize(results: Iterable[Result], planned: int | None = None) -> dict[str, Any]:
    overall, kinds = Group(), Counter[str]()
    splits, apps = defaultdict[str, Group](Group), defaultdict[str, Group](Group)
    for result in results:
        for group in (
            overall,
            splits[result.split],
            apps["+".join(app["name"] for app in result.apps) or "none"],
        ):
            group.add(result)
        if result.failure:
            kinds[result.failure.kind] += 1
    return {
        "schema_version": SUMMARY_VERSION,
        "planned": planned,
        **overall.figures(),
        "failure_kinds": dict(kinds),
        "splits": {name: group.figures() for name, group in splits.items()},
        "apps": {name: apps[name].figures() for name in sorted(apps)},
    }
