"""A run's figures on the terminal."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from cuakit.cli import NO_REWARD, OK, common
from cuakit.runs.folder import RunFolder
from cuakit.runs.statistics import Tally
from cuakit.runs.wording import groups, pass_at_rows, score_columns, span

_MAX_LISTED = 20


def print_rows(rows: Sequence[dict[str, Any]]) -> None:
    if rows:
        common.print_table(list(rows[0]), [list(row.values()) for row in rows])


def print_warnings(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"Warning: {common.printable(warning)}")


def print_summary(
    folder: RunFolder, tally: Tally, planned: int | None, by: Sequence[str] = ("split",)
) -> None:
    summary = tally.overall(planned)
    for number, kind in enumerate(by):
        print("\n" if number else "", end="")
        print_rows([labels | score_columns(figures, summary) for labels, figures in groups(tally, kind)])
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
            print(common.printable(f"  {name}: {failure.kind}: {failure.message}"))
    print("\n" if summary["warnings"] else "", end="")
    print_warnings(summary["warnings"])
    print("\n`cuakit runs info --by` gives figures by app, task or checkpoint, and `cuakit report` a page.")
    print(f"Results: {folder.results_file}")


def conclude(folder: RunFolder, tally: Tally, planned: int | None, *, as_json: bool) -> int:
    """Print the figures, and give the exit status that they call for."""
    if as_json:
        sys.stdout.writelines(tally.as_json(planned))
    else:
        print_summary(folder, tally, planned)
    return exit_status(tally, planned)


def exit_status(tally: Tally, planned: int | None) -> int:
    graded = tally.outcomes["passed"] + tally.outcomes["model_failure"]
    return NO_REWARD if graded < (planned or tally.outcomes.total()) else OK
