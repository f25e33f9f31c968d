"""Auditing every trajectory under a path, and summing up what was found."""

from __future__ import annotations

import contextlib
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from cuakit.analysis.audit.checklist import Checklist, verdict
from cuakit.analysis.audit.rules import MEANINGS
from cuakit.analysis.audit.subjects import Subject, find_subjects
from cuakit.core.errors import InputError
from cuakit.core.files import atomic_write
from cuakit.core.parallel import for_each
from cuakit.core.text import dump_lines
from cuakit.formats.traces import read_trace
from cuakit.llm.config import Judge

AUDIT_VERSION = 1
Line = dict[str, Any]


@dataclass(frozen=True)
class Auditor:
    """Applies the rules, and the judge if there is one, to a run, an ATIF file or a folder of them."""

    path: Path
    judge: Judge | None
    checklist: Checklist
    max_images: int

    async def _line(self, subject: Subject) -> Line:
        result = subject.result
        line: Line = {"schema_version": AUDIT_VERSION, "name": subject.name, "flags": [], "judge": None}
        line |= {"error": None} | {
            name: getattr(result, name, None) for name in ("task_id", "attempt", "reward")
        }
        try:
            if subject.path is None:
                raise InputError("its trajectory is missing from the run")
            trace = read_trace(subject.path)
        except InputError as error:
            if subject.path == self.path:
                raise
            return line | {"error": str(error)}
        line["steps"] = len(trace.steps)
        line |= {"reward": subject.reward(trace), "flags": [asdict(flag) for flag in subject.flags(trace)]}
        if self.judge and trace.steps and not (result and result.failure and result.failure.phase != "grade"):
            line["judge"] = await verdict(self.judge, self.checklist, trace, result, self.max_images)
        return line

    async def run(self, out: Path | None, jobs: int) -> dict[str, Any]:
        """Write a line for each trajectory to `out`, or to a run's `audit.jsonl`, and return the summary."""
        run, subjects = find_subjects(self.path)
        if out and out.exists() and not out.name.startswith("audit"):
            raise InputError(f"{out}: already exists; give --out a new file")
        out = out or (run.audit_file() if run else None)
        lines, counts = list[Line](), Counter[str]()
        with atomic_write(out) if out else contextlib.nullcontext() as file:

            async def one(subject: Subject) -> None:
                line = await self._line(subject)
                counts["unread" if line["error"] else "audited"] += 1
                counts["without_steps"] += line.get("steps") == 0
                if line["flags"] or line["judge"] or line["error"]:
                    lines.append(line)
                if file:
                    file.write(dump_lines([line]))

            await for_each(subjects, jobs, one)
        kinds = Counter(kind for line in lines for kind in {flag["kind"] for flag in line["flags"]})
        return {
            "schema_version": AUDIT_VERSION,
            **{name: counts[name] for name in ("audited", "unread", "without_steps")},
            "flagged": sum(bool(line["flags"]) for line in lines),
            "kinds": {kind: kinds[kind] for kind in MEANINGS if kinds[kind]},
            "judge": _judged(lines),
            "findings": sorted(lines, key=lambda line: line["name"]),
            "out": out and str(out.absolute()),
        }


def _judged(lines: list[Line]) -> dict[str, Any] | None:
    asked = [line for line in lines if line["judge"]]
    scored = [line for line in asked if line["judge"]["score"] is not None]
    both = [line for line in scored if line["reward"] is not None]
    if not asked:
        return None
    return {
        "model": asked[0]["judge"]["model"],
        "scored": len(scored),
        "no_score": len(asked) - len(scored),
        "mean_score": fmean(line["judge"]["score"] for line in scored) if scored else None,
        "mean_reward": fmean(line["reward"] for line in both) if both else None,
        "disagree_on_passing": sum((line["judge"]["score"] == 1) != (line["reward"] == 1) for line in both),
        "integrity_failures": sum(not line["judge"]["integrity"] for line in scored),
    }
