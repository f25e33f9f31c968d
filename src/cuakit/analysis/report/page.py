"""Writing the report: one page that holds the figures, and a script for each episode that it loads when asked.

Scripts, as a page that is opened from disk may not fetch. Everything is written as it is read, so that
memory does not grow with the run.
"""

from __future__ import annotations

import base64
import hashlib
import json
import os
import shutil
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from urllib.parse import quote

from cuakit._version import __version__
from cuakit.analysis.audit.rules import MEANINGS
from cuakit.analysis.comparison import Scored, compare
from cuakit.analysis.report.episodes import describe
from cuakit.analysis.report.tables import write_csv_files, write_markdown
from cuakit.analysis.tables import pairing
from cuakit.core.errors import InputError
from cuakit.core.failures import FAILURES
from cuakit.core.files import atomic_write, link_or_copy
from cuakit.store.folder import RunFolder

REPORT_VERSION = 1
_STATIC = Path(__file__).with_name("static")
_MARK = ".cuakit-report"
_TASK_FIGURES = """split app phenomena exposure passed graded no_reward pass_rate pass_rate_interval pass_rate_range
    mean_reward mean_steps cost_usd checkpoints""".split()
_MAX_LINE = 400  # characters of a text that is shown in a table


def _json(value: object) -> str:
    """Safe inside a script element."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def _labels(folders: Sequence[RunFolder]) -> list[str]:
    """Each run's name, with as many of its parents as tell it from the others."""
    paths = [folder.path.resolve() for folder in folders]
    if len(set(paths)) < len(paths):
        raise InputError("a run is named twice; give each once")
    depth = next(n for n in range(1, 999) if len({path.parts[-n:] for path in paths}) == len(paths))
    return ["/".join(path.parts[-depth:]) for path in paths]


class _Writer:
    def __init__(self, page: Path, files: Path, standalone: bool) -> None:
        self._page, self._files, self._standalone = page, files, standalone
        self._count = 0

    def address(self, path: Path) -> str:
        return quote(os.fsencode(os.path.relpath(path, self._page.parent)))

    def _episodes(self, index: int, run: Scored, instructions: dict[str, str]) -> Iterator[dict[str, Any]]:
        root = run.folder.path.resolve()

        def link(path: Path) -> str:
            within = path.relative_to(run.folder.path)
            if not self._standalone:
                return self.address(root / within)
            copy = self._files / "media" / str(index) / path.resolve().relative_to(root)
            if not copy.exists():
                copy.parent.mkdir(parents=True, exist_ok=True)
                link_or_copy(path.resolve(), copy)
            return self.address(copy)

        # A live run may have gone on since it was tallied.
        for _, result in zip(range(run.stats.outcomes.total()), run.folder.results(), strict=False):
            detail, number = describe(run.folder, result, link), self._count
            self._count += 1
            (self._files / f"episodes/{number}.js").write_text(f"loaded({number},{_json(detail)})")
            instructions.setdefault(result.task_id, detail["instruction"][:_MAX_LINE])
            failure, verdict = result.failure, next(iter(detail["verdicts"]), None)
            row = {"id": number, "task": result.task_id, "cost": result.usage.get("cost_usd", 0)}
            row |= {name: getattr(result, name) for name in ("attempt", "outcome", "reward", "steps")}
            rare = {
                "failure": failure
                and {"kind": failure.kind, "phase": failure.phase, "message": failure.message[:_MAX_LINE]},
                "retries": [earlier.kind for earlier in result.retries],
                "flags": detail["flags"],
                "obeyed": result.obeyed,
                "judge": verdict and {name: verdict.get(name) for name in ("model", "score", "integrity")},
            }
            yield row | {name: value for name, value in rare.items() if value}

    def run(self, index: int, label: str, run: Scored) -> Iterator[str]:
        plan, instructions = run.folder.plan(), dict[str, str]()
        about = {
            name: plan.get(name)
            for name in ("dataset", "dataset_version", "attempts", "kit_version", "regraded")
        }
        about |= {
            "label": label,
            "agent": run.folder.agent(),
            "summary": run.stats.overall(run.folder.planned()),
        }
        about |= {
            "spent": run.folder.spent(),
            **{name: plan.get("settings", {}).get(name) for name in ("max_steps", "task_budget")},
        }
        yield f'{_json(about)[:-1]},"episodes":['
        for number, row in enumerate(self._episodes(index, run, instructions)):
            yield "," * bool(number) + _json(row)
        yield '],"tasks":['
        for number, name in enumerate(sorted(run.stats.tasks)):
            figures = run.stats.task_figures(name)
            figures["checkpoints"] = [
                [point, f["passed"], f["graded"]] for point, f in figures["checkpoints"].items()
            ]
            row = {"id": name, "instruction": instructions.get(name, "")}
            yield "," * bool(number) + _json(row | {key: figures[key] for key in _TASK_FIGURES})
        yield "]}"


def _places(folders: Sequence[RunFolder], out: Path | None) -> tuple[Path, Path]:
    """The page, and the folder of its other files, which is ours to replace."""
    out = (out or folders[-1].path / ("comparison" if folders[1:] else "report")).expanduser().resolve()
    page, files = (
        (out, out.with_name(f"{out.stem}_files")) if out.suffix == ".html" else (out / "index.html", out)
    )
    taken = page.exists() or (files.exists() and (not files.is_dir() or any(files.iterdir())))
    if taken and not (files / _MARK).exists():
        raise InputError(f"{out}: holds something other than a report; give --out a new folder")
    return page, files


def write_report(folders: Sequence[RunFolder], out: Path | None = None, *, standalone: bool = False) -> Path:
    """Gives the page's path. With several runs, each is compared with the first."""
    runs = dict(zip(_labels(folders), map(Scored.read, folders), strict=True))
    page, files = _places(folders, out)
    for part in ("episodes", "media"):
        shutil.rmtree(files / part, ignore_errors=True)
    (files / "episodes").mkdir(parents=True)
    (files / _MARK).write_text(f"{REPORT_VERSION}\n")
    baseline, *others = runs.values()
    comparisons, writer = [compare(baseline, run) for run in others], _Writer(page, files, standalone)
    about = {
        "schema_version": REPORT_VERSION,
        "kit_version": __version__,
        "written": f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC",
        "files": writer.address(files),
        "kinds": {kind: policy.meaning for kind, policy in FAILURES.items()} | MEANINGS,
        "comparisons": [comparison | {"pairing": pairing(comparison)} for comparison in comparisons],
    }
    script = "\n".join(path.read_text(encoding="utf-8") for path in sorted(_STATIC.glob("*.js")))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    frame = (_STATIC / "page.html").read_text(encoding="utf-8").replace("{digest}", digest)
    head, tail = frame.replace("/*style*/", (_STATIC / "report.css").read_text(encoding="utf-8")).split(
        "{data}"
    )
    with atomic_write(page) as file:
        file.write(f'{head}{_json(about)[:-1]},"runs":['.encode())
        for index, (label, run) in enumerate(runs.items()):
            file.write(b"," * bool(index))
            file.writelines(piece.encode() for piece in writer.run(index, label, run))
        file.write(f"]}}{tail.replace('/*script*/', script)}".encode())
    write_csv_files(files, runs)
    write_markdown(files / "report.md", runs, comparisons)
    return page
