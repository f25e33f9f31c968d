"""The report's tables as CSV and Markdown. Text from tasks and models stays text in both."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from cuakit.analysis.comparison import Scored
from cuakit.analysis.tables import (
    GROUPINGS,
    difference_rows,
    flipped_rows,
    groups,
    pairing,
    pass_at_rows,
    score_columns,
)
from cuakit.store.stats import app_of

Row = dict[str, Any]


def _cell(value: object) -> object:
    """A spreadsheet runs a cell that starts like a formula."""
    if isinstance(value, str) and (value[:1] in ("\t", "\r") or value.lstrip()[:1] in ("=", "+", "-", "@")):
        return f"'{value}"
    return value


def _write_csv(path: Path, rows: Iterable[Row]) -> None:
    with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
        writer = csv.writer(file)
        for number, row in enumerate(rows):
            writer.writerows([[*row], map(_cell, row.values())][bool(number) :])


def _episode_rows(runs: dict[str, Scored]) -> Iterator[Row]:
    for label, run in runs.items():
        for result in run.folder.results():
            yield {
                "run": label,
                "task_id": result.task_id,
                "app": app_of(result),
                **{
                    name: getattr(result, name)
                    for name in ("split", "attempt", "outcome", "reward", "steps", "ended_by")
                },
                "cost_usd": result.usage.get("cost_usd"),
                "retries": len(result.retries),
                "failure_kind": result.failure and result.failure.kind,
                "failure_message": result.failure and result.failure.message,
                "bundle_sha256": result.bundle_sha256,
                "status": result.status,
                "answer": result.answer,
                "obeyed": result.obeyed,
            }


def _figure_rows(runs: dict[str, Scored], kinds: Sequence[str]) -> Iterator[Row]:
    for label, run in runs.items():
        for kind in kinds:
            for names, figures in groups(run.stats, kind):
                row: Row = {"run": label, **({"by": kind, "name": names[kind]} if kinds[1:] else names)}
                for name, value in figures.items():
                    if name.endswith(("_interval", "_range")) and not isinstance(value, dict):
                        row[f"{name}_low"], row[f"{name}_high"] = value or (None, None)
                    elif isinstance(value, list):
                        row[name] = " ".join(value)
                    elif not isinstance(value, dict):
                        row[name] = value
                yield row


def write_csv_files(folder: Path, runs: dict[str, Scored]) -> None:
    _write_csv(folder / "summary.csv", _figure_rows(runs, list(GROUPINGS)))
    _write_csv(folder / "tasks.csv", _figure_rows(runs, ["task"]))
    _write_csv(folder / "checkpoints.csv", _figure_rows(runs, ["checkpoint"]))
    _write_csv(folder / "episodes.csv", _episode_rows(runs))


def _plain(text: object) -> str:
    line = "".join(c if c.isprintable() else " " for c in str(text))
    return (
        re.sub(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])|:(?=//)", r"\\\g<0>", line)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
    )


def _table(title: str, rows: Iterable[Row]) -> Iterator[str]:
    for number, row in enumerate(rows):
        if not number:
            yield f"\n### {title}\n\n| {' | '.join(row)} |\n|{'---|' * len(row)}"
        yield f"| {' | '.join(map(_plain, row.values()))} |"


def _markdown(runs: dict[str, Scored], comparisons: list[dict[str, Any]]) -> Iterator[str]:
    yield "# CUA-Bench Kit report"
    baseline, *others = map(_plain, runs)
    for label, comparison in zip(others, comparisons, strict=True):
        yield f"\n## {label} (B) against {baseline} (A)\n\n{pairing(comparison)}"
        yield from (f"\n> Warning: {_plain(warning)}" for warning in comparison["warnings"])
        yield from _table("Difference", difference_rows(comparison))
        yield from _table("Tasks that flipped", flipped_rows(comparison))
    for label, run in runs.items():
        whole = run.stats.overall(run.folder.planned())
        yield f"\n## {_plain(label)}\n\nAgent: {_plain(run.folder.agent())}."
        yield f"Episodes: {whole['episodes']}" + (f" of {whole['planned']}." if whole["planned"] else ".")
        yield from (f"\n> Warning: {_plain(warning)}" for warning in whole["warnings"])
        yield from _table("Attempts", pass_at_rows(whole))
        for kind in (*GROUPINGS, "task"):
            yield from _table(f"By {kind}", (n | score_columns(f, whole) for n, f in groups(run.stats, kind)))
        broken = ((result, result.failure) for result in run.folder.results() if result.failure)
        yield from _table(
            "Episodes without a reward",
            (
                {"task": r.task_id, "attempt": r.attempt, "kind": f.kind, "message": f.message}
                for r, f in broken
            ),
        )


def write_markdown(path: Path, runs: dict[str, Scored], comparisons: list[dict[str, Any]]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in _markdown(runs, comparisons))
