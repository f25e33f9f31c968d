"""Figures as rows of text, for the terminal and for Markdown."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from cuakit.store.stats import RunStats, figures

Figures = dict[str, Any]
GROUPINGS = ("split", "app", "exposure", "phenomenon")


def percent(value: float | None) -> str:
    return "-" if value is None else f"{value:.1%}"


def span(ends: Sequence[float] | None, form: str = ".0%") -> str:
    return f"{ends[0]:{form}} to {ends[1]:{form}}" if ends else "-"


def groups(stats: RunStats, kind: str) -> Iterator[tuple[dict[str, str], Figures]]:
    """The labels and figures of each group of one of the `GROUPINGS`, or of each task or checkpoint."""
    if kind in GROUPINGS:
        found = stats.by(kind)
        whole = {"all": figures(stats.tasks.values())} if found or kind in ("split", "app") else {}
        for name, group in (*found.items(), *whole.items()):
            yield {kind: name}, group
        return
    for name in sorted(stats.tasks):
        task = stats.task_figures(name)
        if kind == "task":
            yield {"task": name}, task
        else:
            yield from (({"task": name, kind: point}, rate) for point, rate in task["checkpoints"].items())


def score_columns(group: Figures, whole: Figures) -> dict[str, object]:
    """Ranges, injected text and cost have a column only where the whole run has something to put in it."""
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
    if whole["injected"]:
        row["obeyed injected text"] = (
            f"{group['obeyed']} of {group['injected']}" if group["injected"] else "-"
        )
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


def difference_rows(comparison: Figures) -> list[dict[str, object]]:
    missing, rows = (comparison["a"]["no_reward"], comparison["b"]["no_reward"]), []
    for title, name, form in (("pass rate", "pass_rate", ".1%"), ("mean reward", "mean_reward", ".3f")):
        figure = comparison[name]
        if figure["difference"] is not None:
            row: dict[str, object] = {
                "figure": title,
                "A": f"{figure['a']:{form}}",
                "B": f"{figure['b']:{form}}",
            }
            row["B - A"], row["95% interval"] = (
                f"{figure['difference']:+{form}}",
                span(figure["interval"], f"+{form}"),
            )
            row["no reward (A, B)"] = f"{missing[0]}, {missing[1]}"
            rows.append(row | ({"range": span(figure["range"], f"+{form}")} if any(missing) else {}))
    return rows


def flipped_rows(comparison: Figures) -> list[dict[str, object]]:
    return [
        {
            "task": task["task_id"],
            **{
                f"passed in {side.upper()}": f"{task[side]['passed']}/{task[side]['graded']}" for side in "ab"
            },
            "B is": "better" if task["difference"] > 0 else "worse",
        }
        for task in comparison["flipped"]
    ]


def pairing(comparison: Figures) -> str:
    """Which tasks the difference rests on, and what it shows."""
    interval = comparison["pass_rate"]["interval"]
    counts = {
        "have no reward in one of the runs": len(comparison["unscored"]),
        "are only in A": len(comparison["a"]["only_here"]),
        "are only in B": len(comparison["b"]["only_here"]),
    }
    left_out = ", ".join(f"{count} that {why}" for why, count in counts.items() if count)
    sure = interval and not interval[0] <= 0 <= interval[1]
    variants = comparison["paired_tasks"]
    pooled = f", from {variants} variants" if variants != comparison["paired"] else ""
    return (
        f"Paired tasks: {comparison['paired']}{pooled}{f' (left out: {left_out})' if left_out else ''}. "
        f"B is better on {comparison['better']} and worse on {comparison['worse']} "
        f"(sign test p = {comparison['sign_test_p']:.2g}). "
        + ("The interval leaves out zero." if sure else "Chance could account for the difference.")
    )
