"""What the `runs` commands share: a run's status, and the advice for one that has stopped."""

from __future__ import annotations

import shlex
import time
from collections import deque
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from cuakit.cli import output
from cuakit.runs.progress import seconds_left
from cuakit.store import run_registry
from cuakit.store.folder import RunFolder
from cuakit.store.stats import RunStats, figures


def read_status(folder: RunFolder) -> tuple[dict[str, Any], RunStats]:
    live, plan, planned = folder.live, folder.plan(), folder.planned()
    stats, process = RunStats(folder.results()), run_registry.last_process(folder)
    whole, done = figures(stats.tasks.values()), stats.outcomes.total()
    began = datetime.fromtimestamp((folder.path / "run.json").stat().st_mtime, UTC)
    return {
        "run": str(folder.path),
        "status": "running" if live else "stopped" if done < (planned or 0) else "finished",
        "agent": folder.agent(),
        "dataset": plan.get("dataset"),
        "began": began.isoformat(timespec="seconds"),
        "planned": planned,
        **{name: whole[name] for name in ("episodes", "passed", "no_reward", "pass_rate")},
        "cost_usd": max(folder.spent(), whole["cost_usd"]),
        "pid": process["pid"] if live and process else None,
        "seconds_left": seconds_left(planned, done, process["had"], process["began"])
        if live and process
        else None,
    }, stats


def how_to_resume(folder: RunFolder) -> str:
    process = run_registry.last_process(folder)
    if not process:
        return f"repeat its command with --resume --out {folder.path}"
    if not process["command"]:
        return output.printable(f"call cuakit.run again, with resume=True and out={str(folder.path)!r}")
    words = iter(process["command"])
    # The value of an --out is dropped with it, as the run may have been moved.
    kept = [
        w for w in words if not (w == "--resume" or w.startswith("--out=") or (w == "--out" and next(words)))
    ]
    command = shlex.join(["cuakit", *kept, "--resume", "--out", str(folder.path)])
    return output.printable(f"cd {shlex.quote(process['cwd'])} && {command}")


def print_how_it_ended(folder: RunFolder) -> None:
    """Print the log's last line, which says why a detached run stopped, and how to resume."""
    if folder.log_file.exists():
        with folder.log_file.open(encoding="utf-8", errors="replace") as file:
            print(f"Its log ends: {output.printable(''.join(deque(file, 1))).strip()}")
    print(f"To finish it: {how_to_resume(folder)}")


def while_live(folder: RunFolder) -> Iterator[None]:
    """Yield at intervals while the run is live, and once after it, so that its last output is not missed."""
    while folder.live:
        yield
        time.sleep(run_registry.POLL_SECONDS)
    yield
