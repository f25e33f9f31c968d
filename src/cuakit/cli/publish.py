"""`export harbor` and `export hub`."""

from __future__ import annotations

import shlex
import sys
from argparse import Namespace

from cuakit.cli import CHECK_FAILED, OK, common
from cuakit.dataset.datasets import builtin_root


def harbor(args: Namespace) -> int:
    from cuakit.harbor.packages import Terms, export

    terms = Terms(args.org, args.max_steps, args.max_seconds)
    packages, reasons = export(*common.selected(args), args.out.expanduser(), terms)
    if args.json:
        common.print_json(
            {"out": str(args.out), "tasks": [path.name for path in packages], "unsupported": reasons}
        )
        return OK
    common.print_unsupported(reasons)
    print(f"Wrote {len(packages)} Harbor tasks to {args.out}")
    print(f"Try them:  harbor run --path {shlex.quote(str(args.out))} --agent oracle")
    return OK


def hub(args: Namespace) -> int:
    from cuakit.authoring import snapshot

    root = (args.dataset or builtin_root()).expanduser()
    files = snapshot.contents(root)
    if faults := snapshot.faults(root):
        print(
            *map(common.printable, faults),
            "Nothing was written: run `cuakit build` first.",
            sep="\n",
            file=sys.stderr,
        )
    else:
        snapshot.write(files, args.out.expanduser().absolute())
    configs, size = snapshot.configs(root), sum(path.stat().st_size for path in files.values())
    if args.json:
        written = {"out": str(args.out), "configs": configs, "files": len(files), "bytes": size}
        common.print_json({"ok": not faults, "faults": faults} | ({} if faults else written))
    elif not faults:
        print(f"Wrote {len(files)} files ({size / 1e6:.1f} MB; configs: {', '.join(configs)}) to {args.out}")
        print(f"Upload it:  hf upload OWNER/NAME {shlex.quote(str(args.out))} . --repo-type dataset")
    return CHECK_FAILED if faults else OK
