"""Writes a release's pins. Run it once, with that release's source first on the path:

PYTHONPATH=<release>/src:. python -m tests.released.write tests/released/<commit>
"""

import json
import shutil
import sys
import tarfile
import tempfile
from pathlib import Path

from cuakit.cli.parser import build_parser
from cuakit.integrations.http.openapi import document
from tests.released import interface
from tests.support.commands import cuakit


def _anonymous(member):
    if "__pycache__" in member.name:
        return None
    return member.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)


def main(out):
    out.mkdir(exist_ok=True)
    pins = {
        "python": interface.python_names(),
        "commands": interface.command_tree(build_parser()),
        "openapi": interface.without_prose(document()),
    }
    for name, pin in pins.items():
        (out / f"{name}.json").write_text(json.dumps(pin, sort_keys=True) + "\n")

    work = Path(tempfile.gettempdir()) / "stored"
    work.mkdir()
    small = ("--viewport", "1000x700", "-j", 1)
    for app in ("mail", "work_boards"):
        cuakit("new-task", "my-first", "--app", app, "--out", "dataset", cwd=work)
    cuakit("build", "dataset", "--prove", cwd=work)
    cuakit("validate", "--dataset", "dataset", "--out", "receipts", cwd=work)
    cuakit("run", "--dataset", "dataset", "--agent", "reference", "--out", "run", *small, cwd=work)
    built_in = ("--task-filter", "mail-star-latest-invoice", "--task-filter", "mail-new-label")
    cuakit("run", *built_in, "--agent", "reference", "--out", "built-in-run", *small, cwd=work)
    with tarfile.open(out / "stored.tar.gz", "w:gz") as archive:
        for folder in sorted(work.iterdir()):
            archive.add(folder, folder.name, filter=_anonymous)
    shutil.rmtree(work)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
