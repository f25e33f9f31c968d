"""Figures as rows of text, for the terminal and for Markdown."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from cuakit.runs.statistics import Tally, figures

Figures = dict[str, Any]


def percent(value: float | None) -> str:
    return "-" if value is None else f"{value:.1%}"


def span(ends: Sequence[float] | None, form: str = ".0%") -> str:
    return f"{ends[0]:{form}} to {ends[1]:{form}}" if ends else "-"


def groups(tally: Tally, kind: str) -> Iterator[tuple[dict[str, str], Figures]]:
    """The labels and figures of each split, app, task or checkpoint."""
    if kind in ("split", "app"):
        whole = {"all": figures(tally.tasks.values())}
        for name, group in (*tally.by(tally.split if kind == "split" else tally.app).items(), *whole.items()):
            yield {kind: name}, group
        return
    for name in sorted(tally.tasks):
        task = tally.task_figures(name)
        if kind == "task":
            yield {"task": name}, task
        else:
            yield from (({"task": name, kind: point}, rate) for point, rate in task["checkpoints"].items())


def score_columns(group: Figures, whole: Figures) -> dict[str, object]:
    """Ranges and cost have a column only where the whole run has something to put in it."""
    rate = f"{percent(group['pass_rate'])} ({span(group['pass_rate_interval'])})" if group["graded"] else "-"
    row: dict[str, object] = {
        "episodes": group["graded"] + group["no_reward"],
        "passed": group["passed"],
        "no reward": group["no_reward"],
        "pass rate (95% interval)": rate,
    }
    if whole["no_reward"]:
        row["rate's range"] = span(group["pass_rate_range"])
    if "mean_reward" not in group:
        return row
    mean, error = group["mean_reward"], group["mean_reward_error"]
    row["mean reward"] = "-" if mean is None else f"{mean:.3f}" + ("" if error is None else f" ± {error:.3f}")
    if whole["no_reward"]:
        row["reward's range"] = span(group["mean_reward_range"], ".2f")
    row["steps"] = "-" if mean is None else f"{group['mean_steps']:.1f}"
    if whole["cost_usd"]:
        row["cost"] = f"${group['cost_usd']:.2f}"
    return row


def pass_at_rows(whole: Figures) -> list[dict[str, object]]:
    """For k = 1, 2, 4, … and the last. With one attempt there are none."""
    depths, rows = list(whole["pass_at_k"]), []
    for k in depths if depths[1:] else ():
        if int(k).bit_count() == 1 or k == depths[-1]:
            row: dict[str, object] = {"k": k, "no reward": whole["no_reward"]}
            for title, name in (("pass@k", "pass_at_k"), ("pass^k", "pass_all_k")):
                row[title] = percent(whole[name][k])
                if whole["no_reward"]:
                    row[f"{title}'s range"] = span(whole[f"{name}_range"][k])
            rows.append(row)
    return rows
