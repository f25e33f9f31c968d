"""`cuakit verify`: check hashes, schemas, script syntax and placeholders."""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from cuakit.cli import CHECK_FAILED, OK, flags, output
from cuakit.compile.loading import BadFile
from cuakit.dataset.endpoints import deployments
from cuakit.dataset.foreign_hashes import Coverage
from cuakit.publish.verify import Verdict
from cuakit.publish.verify import verify as verify_dataset


def add_flags(parser: ArgumentParser) -> None:
    flags.add_selection(parser)
    flags.add_backend(parser)


def _print_coverage(coverage: Coverage) -> None:
    print("Its hashes are in a layout of their own, and were matched to files (--json names every one):")
    for label, names in (("verified", coverage.verified), ("not verified", coverage.unverified)):
        files = [name for name in names if ":" not in name]
        print(
            output.printable(
                f"  {label}: {', '.join([*files, f'{len(names) - len(files):,} archive members'])}"
            )
        )
    print(f"  hashes that match no file here: {coverage.unmatched_hashes:,}")


def main(args: Namespace) -> int:
    if args.on in flags.CONTAINER_BACKENDS:
        from cuakit.cli import remote

        return remote.verify(args)

    try:
        dataset, tasks = flags.selected(args)
    except BadFile as error:
        verdict = Verdict(0, True, [str(error)], {})
    else:
        verdict = verify_dataset(dataset, tasks, deployments(os.environ))
    if args.json:
        output.print_json({"ok": not verdict.faults} | asdict(verdict))
        return CHECK_FAILED if verdict.faults else OK
    output.print_unsupported(verdict.unsupported)
    for fault in verdict.faults:
        print(output.printable(fault), file=sys.stderr)
    hashes = "hashes, " if verdict.hashes_checked else ""
    outcome = f"{len(verdict.faults)} faults" if verdict.faults else "no faults"
    print(f"{verdict.tasks} tasks: {outcome} in {hashes}schemas, script syntax and placeholders.")
    for note in verdict.notes:
        print(output.printable(note))
    if verdict.coverage:
        _print_coverage(verdict.coverage)
    elif not verdict.hashes_checked:
        print("No hashes were checked: the dataset has no provenance.json.")
    return CHECK_FAILED if verdict.faults else OK
