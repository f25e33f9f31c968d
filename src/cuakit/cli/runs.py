"""`runs list`, `info`, `watch`, `logs` and `stop`."""

from __future__ import annotations

import shlex
import time
from argparse import Namespace
from collections import deque
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from cuakit.cli import CHECK_FAILED, OK, common
from cuakit.cli.figures import conclude, print_summary
from cuakit.cli.progress import Progress, duration, seconds_left
from cuakit.errors import InputError
from cuakit.runs import presence
from cuakit.runs.folder import RunFolder
from cuakit.runs.statistics import Tally, figures
from cuakit.runs.wording import percent


def _standing(folder: RunFolder) -> tuple[dict[str, Any], Tally]:
    live, plan, planned = folder.live, folder.plan(), folder.planned()
    tally, process = Tally(folder.results()), presence.last_process(folder)
    whole, done = figures(tally.tasks.values()), tally.outcomes.total()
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
        "pid": process.get("pid") if live else None,
        "seconds_left": seconds_left(planned, done, process["had"], process["began"])
        if live and process
        else None,
    }, tally


def _listed(folder: RunFolder) -> dict[str, Any]:
    """One damaged run must not hide the others."""
    try:
        return _standing(folder)[0]
    except InputError as error:
        return {"run": str(folder.path), "status": "unreadable", "error": str(error)}


def _cells(run: dict[str, Any]) -> list[object]:
    if "error" in run:
        return [run["run"], run["status"], *"------"]
    episodes = f"{run['episodes']}/{run['planned']}" if run["planned"] else run["episodes"]
    scores = percent(run["pass_rate"]), run["no_reward"], f"${run['cost_usd']:.2f}"
    return [run["run"], run["status"], run["agent"], episodes, *scores, run["began"][:16].replace("T", " ")]


def list_runs(args: Namespace) -> int:
    if missing := [path for path in args.folders if not path.is_dir()]:
        raise InputError(f"{missing[0]}: is not a folder")
    runs = [_listed(folder) for folder in presence.known_runs(*args.folders)]
    if args.json:
        common.print_json(runs)
    elif runs:
        header = ("run", "status", "agent", "episodes", "pass rate", "no reward", "cost", "began (UTC)")
        common.print_table(header, [_cells(run) for run in runs])
    else:
        print("No runs were found. `cuakit run` starts one.")
    return OK


def _how_to_resume(folder: RunFolder) -> str:
    process = presence.last_process(folder)
    if not process:
        return f"repeat its command with --resume --out {folder.path}"
    words = iter(process["command"])
    # The value of an --out is dropped with it, as the run may have been moved.
    kept = [
        w for w in words if not (w == "--resume" or w.startswith("--out=") or (w == "--out" and next(words)))
    ]
    command = shlex.join(["cuakit", *kept, "--resume", "--out", str(folder.path)])
    return common.printable(f"cd {shlex.quote(process['cwd'])} && {command}")


def _print_how_it_ended(folder: RunFolder) -> None:
    """A detached run has had nowhere else to say why it stopped."""
    if folder.log_file.exists():
        with folder.log_file.open(encoding="utf-8", errors="replace") as file:
            print(f"Its log ends: {common.printable(''.join(deque(file, 1))).strip()}")
    print(f"To finish it: {_how_to_resume(folder)}")


def info(args: Namespace) -> int:
    folder = presence.find_run(args.run)
    run, tally = _standing(folder)
    if args.json:
        tasks = {name: tally.task_figures(name) for name in sorted(tally.tasks)}
        common.print_json(
            run | {"plan": folder.plan(), "summary": tally.overall(run["planned"]) | {"tasks": tasks}}
        )
        return OK
    rows = {name: run[name] for name in ("status", "agent", "dataset", "began", "pid") if run[name]}
    rows["episodes"] = f"{run['episodes']} of {run['planned']}" if run["planned"] else run["episodes"]
    rows |= {"spent": f"${run['cost_usd']:.2f}"} if run["cost_usd"] else {}
    rows |= {"time left": duration(run["seconds_left"])} if run["seconds_left"] else {}
    common.print_table(("run", run["run"]), list(rows.items()))
    print()
    print_summary(folder, tally, run["planned"], args.by or ("split", "app"))
    if run["status"] == "stopped":
        _print_how_it_ended(folder)
    return OK


def _while_live(folder: RunFolder) -> Iterator[None]:
    """Once more after the run has ended, so that nothing it wrote last is missed."""
    while folder.live:
        yield
        time.sleep(presence.POLL_SECONDS)
    yield


def watch(args: Namespace) -> int:
    folder, tally, read = presence.find_run(args.run), Tally(), 0
    planned, process = folder.planned(), presence.last_process(folder)
    for place, result in folder.placed_results():
        tally.add(result)
        read = place.stop
    progress = Progress(
        tally, planned, process.get("had", tally.outcomes.total()), process.get("began", time.time())
    )
    with progress.shown(folder.spent()):
        for _ in _while_live(folder):
            if planned is None:  # an outside harness may grade an episode again, which moves later lines
                continue
            for place, result in folder.placed_results(read):
                tally.add(result)
                read = place.stop
                progress.show(result, folder.spent())
    status = conclude(folder, Tally(folder.results()), planned, as_json=args.json)
    if tally.outcomes.total() < (planned or 0) and not args.json:
        _print_how_it_ended(folder)
    return status


def logs(args: Namespace) -> int:
    folder = presence.find_run(args.run)
    if args.json and args.follow:
        raise InputError("--follow prints lines as they come, and --json one document: use one of them")
    if not folder.log_file.exists():
        raise InputError(f"{folder.path}: has no run.log; only `cuakit run` keeps one")
    with folder.log_file.open(encoding="utf-8", errors="replace", newline="\n") as file:
        lines = deque(file, args.lines) if args.lines else file
        if args.json:
            common.print_json([line.rstrip("\n") for line in lines])
            return OK
        for _ in _while_live(folder) if args.follow else [None]:
            for line in lines:
                end = "\n" if line.endswith("\n") else ""
                print(common.printable(line.rstrip("\n")), end=end, flush=True)
            lines = file
    return OK


def _only_live_run() -> RunFolder:
    live = [folder for folder in presence.known_runs() if folder.live]
    if len(live) != 1:
        raise InputError(f"{len(live)} runs are running: name one from `cuakit runs list`")
    return live[0]


def stop(args: Namespace) -> int:
    folder = presence.find_run(args.run) if args.run else _only_live_run()
    was_live = folder.live
    if was_live and folder.planned() is None:
        raise InputError(f"{folder.path}: is recorded by your own harness; end that, or run `cuakit stop`")
    ended = presence.stop(folder, args.timeout)
    if args.json:
        common.print_json(_standing(folder)[0])
    elif not ended:
        process = presence.last_process(folder)
        who = f"process {process.get('pid')} on {process.get('host')}"
        print(common.printable(f"It has not ended yet. Killing {who} loses only the episodes under way."))
    elif was_live:
        print(f"Stopped. To finish it: {_how_to_resume(folder)}")
    else:
        print(f"{folder.path} is not running.")
    return OK if ended else CHECK_FAILED
