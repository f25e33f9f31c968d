"""A run's figures on the terminal."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from cuakit.analysis.tables import groups, pass_at_rows, score_columns, span
from cuakit.cli import NO_REWARD, OK, output
from cuakit.store.folder import RunFolder
from cuakit.store.stats import RunStats

_MAX_LISTED = 20


def print_rows(rows: Sequence[dict[str, Any]]) -> None:
    if rows:
        output.print_table(list(rows[0]), [list(row.values()) for row in rows])


def print_warnings(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"Warning: {output.printable(warning)}")


def print_summary(
    folder: RunFolder, stats: RunStats, planned: int | None, by: Sequence[str] = ("split",)
) -> None:
    summary = stats.overall(planned)
    for number, kind in enumerate(by):
        rows = [labels | score_columns(figures, summary) for labels, figures in groups(stats, kind)]
        print("\n" if number and rows else "", end="")
        print_rows(rows)
    if rows := pass_at_rows(summary):
        print()
        print_rows(rows)
        clustered = span(summary["pass_rate_clustered_interval"])
        print(
            f"\nAttempts at one task are alike. Allowing for that, the pass rate's interval is {clustered}."
        )
    if summary["no_reward"]:
        low, high = summary["pass_rate_range"]
        print(
            f"\n{summary['no_reward']} without a reward are left out. With them, the rate is {low:.1%} to {high:.1%}."
        )
        broken = ((result.task_id, result.failure) for result in folder.results() if result.failure)
        for name, failure in islice(broken, _MAX_LISTED):
            print(output.printable(f"  {name}: {failure.kind}: {failure.message}"))
    print("\n" if summary["warnings"] else "", end="")
    print_warnings(summary["warnings"])
    print("\n`cuakit runs info --by` gives figures by app, task and more, and `cuakit report` a page.")
    print(f"Results: {folder.results_file}")


def conclude(folder: RunFolder, stats: RunStats, planned: int | None, *, as_json: bool) -> int:
    """Print the figures, and give the exit status that they call for."""
    if as_json:
        sys.stdout.writelines(stats.as_json(planned))
    else:
        print_summary(folder, stats, planned)
    return exit_status(stats, planned)


def exit_status(stats: RunStats, planned: int | None) -> int:
    graded = stats.outcomes["passed"] + stats.outcomes["model_failure"]
    return NO_REWARD if graded < (planned or stats.outcomes.total()) else OK
