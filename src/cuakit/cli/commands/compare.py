"""`cuakit compare`: pair two runs by task, and give B's difference from A."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from cuakit.analysis import comparison
from cuakit.analysis.tables import difference_rows, flipped_rows, pairing
from cuakit.cli import OK, output
from cuakit.cli.figures import print_rows, print_warnings
from cuakit.cli.flags import RUN_HELP
from cuakit.core.errors import InputError
from cuakit.store.run_registry import find_run


def add_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("a", metavar="A", help=RUN_HELP)
    add("b", metavar="B")


def main(args: Namespace) -> int:
    found = comparison.compare(*(comparison.Scored.read(find_run(name)) for name in (args.a, args.b)))
    if not found["paired"]:
        raise InputError("no task has a reward in both runs, so there is nothing to pair; choose other runs")
    if args.json:
        output.print_json(found)
        return OK
    for side in "ab":
        print(output.printable(f"{side.upper()}: {found[side]['agent']}, {found[side]['run']}"))
    print_warnings(found["warnings"])
    print()
    print_rows(difference_rows(found))
    print(f"\n{pairing(found)}\n")
    print_rows(flipped_rows(found))
    return OK
