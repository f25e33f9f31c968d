"""Samples of the long proofs. They change with each commit; `SAMPLE_SEED` repeats one, and `PROVE_ALL=1` takes all."""

import os
import shutil
import subprocess
from pathlib import Path
from random import Random

EVERYTHING = os.environ.get("PROVE_ALL") == "1"


def _commit():
    if not shutil.which("git"):
        return ""
    asked = subprocess.run(
        ["git", "rev-parse", "--short", "HEAD"], cwd=Path(__file__).parent, capture_output=True, text=True
    )
    return asked.stdout.strip()


SEED = os.environ.get("SAMPLE_SEED") or _commit() or "0"


def sample(items, count, label):
    return list(items) if EVERYTHING else Random(f"{SEED}/{label}").sample(list(items), count)
