"""`cuakit export hub`: write a snapshot of the dataset and the kit, ready to upload."""

from __future__ import annotations

import shlex
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from cuakit.cli import CHECK_FAILED, OK, output
from cuakit.dataset.datasets import builtin_root
from cuakit.publish import hub


def add_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="DIR")
    add("--dataset", type=Path, metavar="DIR", help="a folder that `cuakit build` wrote (default: built in)")


def main(args: Namespace) -> int:

    root = (args.dataset or builtin_root()).expanduser()
    files = hub.contents(root)
    if faults := hub.faults(root):
        print(
            *map(output.printable, faults),
            "Nothing was written: run `cuakit build` first.",
            sep="\n",
            file=sys.stderr,
        )
    else:
        hub.write(files, args.out.expanduser().absolute())
    configs, size = hub.configs(root), sum(path.stat().st_size for path in files.values())
    if args.json:
        written = {"out": str(args.out), "configs": configs, "files": len(files), "bytes": size}
        output.print_json({"ok": not faults, "faults": faults} | ({} if faults else written))
    elif not faults:
        print(f"Wrote {len(files)} files ({size / 1e6:.1f} MB; configs: {', '.join(configs)}) to {args.out}")
        print(f"Upload it:  hf upload OWNER/NAME {shlex.quote(str(args.out))} . --repo-type dataset")
    return CHECK_FAILED if faults else OK
