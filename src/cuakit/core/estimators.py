"""Intervals and errors, all at 95%. Attempts at one task are a cluster: they are not independent."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache
from statistics import NormalDist

Interval = tuple[float, float]
_Z = NormalDist().inv_cdf(0.975)


def wilson(passed: float, total: float) -> Interval:
    """The score interval for a proportion (Wilson, 1927)."""
    centre = (passed + _Z**2 / 2) / (total + _Z**2)
    half = _Z * math.sqrt(max(0.0, passed * (total - passed) / total) + _Z**2 / 4) / (total + _Z**2)
    return max(0.0, centre - half) if passed else 0.0, min(1.0, centre + half) if passed < total else 1.0


def clustered_error(clusters: Sequence[tuple[float, int]]) -> float | None:
    """The standard error of a mean, from each cluster's sum and size. One cluster gives none."""
    count, total = len(clusters), sum(size for _, size in clusters)
    if count < 2:
        return None
    mean = math.fsum(amount for amount, _ in clusters) / total
    spread = math.fsum((amount - mean * size) ** 2 for amount, size in clusters)
    return math.sqrt(spread * count / (count - 1)) / total


def clustered_wilson(clusters: Sequence[tuple[int, int]]) -> Interval | None:
    """Wilson's interval at the effective sample size: the episodes, divided by the design effect.

    That size is kept from the number of tasks to the number of episodes. Where the design effect cannot be
    estimated, each task counts once.
    """
    if not clusters:
        return None
    total = sum(size for _, size in clusters)
    rate, error = sum(passed for passed, _ in clusters) / total, clustered_error(clusters)
    if error is None or rate in (0, 1):
        size = float(len(clusters))
    else:
        size = min(total, max(len(clusters), rate * (1 - rate) / error**2)) if error else total
    return wilson(rate * size, size)


@cache
def t_quantile(freedom: int) -> float:
    """The 97.5% point of Student's t, by bisection on the finite series for its distribution."""

    def within(angle: float) -> float:
        odd, square = freedom % 2, math.cos(angle) ** 2
        term, total = math.cos(angle) if odd else 1.0, 0.0
        for power in range(odd, freedom - 1, 2):
            total += term
            term *= square * (power + 1) / (power + 2)
        return 2 / math.pi * (angle + math.sin(angle) * total) if odd else math.sin(angle) * total

    low, high = 0.0, math.pi / 2
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if within(middle) < 0.95 else (low, middle)
    return math.sqrt(freedom) * math.tan(low)


def mean_interval(
    mean: float | None, error: float | None, clusters: int, low: float, high: float
) -> Interval | None:
    """Student's interval, cut off at the values that the mean can take.

    Clusters that all agree do not prove that no other differs: Wilson's bound says how many might.
    """
    if mean is None or error is None:
        return None
    if error < 1e-12:
        unseen = wilson(0, clusters)[1]
        return mean - unseen * (mean - low), mean + unseen * (high - mean)
    half = t_quantile(clusters - 1) * error
    return max(low, mean - half), min(high, mean + half)


def sign_test(better: int, worse: int) -> float:
    """The exact two-sided chance of so uneven a count, if either were as likely. On pairs, McNemar's test."""
    total = better + worse
    return min(1.0, 2 * sum(math.comb(total, count) for count in range(min(better, worse) + 1)) / 2**total)


def pass_at(k: int, passed: int, attempts: int) -> float:
    """The unbiased estimate of the chance that any of k attempts passes."""
    return 1 - math.comb(attempts - passed, k) / math.comb(attempts, k)


def pass_all(k: int, passed: int, attempts: int) -> float:
    """The unbiased estimate of the chance that all of k attempts pass."""
    return math.comb(passed, k) / math.comb(attempts, k)
