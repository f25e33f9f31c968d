#!/usr/bin/env python3
"""The `cuakit` command, run from a checkout or a downloaded snapshot."""

import importlib.util
import os
import sys
from pathlib import Path

# In the Hub's cache each file is a link to a blob, so a link is followed only while it is outside the kit.
SCRIPT = Path(__file__).absolute()
while SCRIPT.is_symlink() and not (SCRIPT.parent.parent / "src/cuakit").is_dir():
    SCRIPT = SCRIPT.parent / SCRIPT.readlink()
ROOT = SCRIPT.parent.resolve().parent
NEEDED = (
    "aiohttp",
    "arro3",
    "dotenv",
    "filelock",
    "flask",
    "huggingface_hub",
    "jsonschema",
    "lucide",
    "msgspec",
    "nh3",
    "playwright",
    "tomli_w",
    "waitress",
    "zstandard",
)


def main() -> int:
    if not all(map(importlib.util.find_spec, NEEDED)):
        venv = Path(os.environ.get("CUAKIT_VENV") or ROOT / ".venv")
        if (venv / "bin/python").exists() and Path(sys.prefix).resolve() != venv.resolve():
            os.execv(venv / "bin/python", [str(venv / "bin/python"), *sys.argv])
        print(
            f"cuakit: its dependencies are missing: run `pip install {ROOT}`, or scripts/quickstart",
            file=sys.stderr,
        )
        return 2
    sys.path.insert(0, str(ROOT / "src"))
    # The service is another process, and must run this same code.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, (sys.path[0], os.environ.get("PYTHONPATH"))))
    from cuakit.cli import main as cli

    return cli()


if __name__ == "__main__":
    sys.exit(main())
