"""`install`."""

from __future__ import annotations

import sys
from argparse import Namespace

from cuakit.cli import OK, common
from cuakit.erp.install import install as install_erp


def install(args: Namespace) -> int:
    folder = install_erp(lambda doing: print(f"{doing}...", file=sys.stderr))
    if args.json:
        common.print_json({"program": args.program, "path": str(folder)})
    else:
        print(f"The ERP is installed in {folder}\nTry it:  cuakit run --config erp --agent reference")
    return OK
