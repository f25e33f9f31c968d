"""`compare`."""

from __future__ import annotations

from argparse import Namespace

from cuakit.cli import OK, common
from cuakit.cli.figures import print_rows, print_warnings
from cuakit.errors import InputError
from cuakit.runs import comparison
from cuakit.runs.presence import find_run
from cuakit.runs.wording import difference_rows, flipped_rows, pairing


def compare(args: Namespace) -> int:
    found = comparison.compare(*(comparison.Scored.read(find_run(name)) for name in (args.a, args.b)))
    if not found["paired"]:
        raise InputError("no task has a reward in both runs, so there is nothing to pair; choose other runs")
    if args.json:
        common.print_json(found)
        return OK
    for side in "ab":
        print(common.printable(f"{side.upper()}: {found[side]['agent']}, {found[side]['run']}"))
    print_warnings(found["warnings"])
    print()
    print_rows(difference_rows(found))
    print(f"\n{pairing(found)}\n")
    print_rows(flipped_rows(found))
    return OK
