"""Samples of the long proofs, seeded by the commit. `SAMPLE_SEED` repeats a sample, and `PROVE_ALL=1` takes all."""

import os
import subprocess
from random import Random

from cuakit.core.text import sha256
from cuakit.dataset.datasets import builtin_root


def commit_seed(root):
    """A downloaded copy has no commits, so there the dataset's hashes stand in."""
    if (root / ".git").exists():
        return subprocess.check_output(
            ["git", "-c", "safe.directory=*", "rev-parse", "HEAD"], cwd=root, text=True
        )[:8]
    return sha256((root / "provenance.json").read_bytes())[:8]


EVERYTHING = os.environ.get("PROVE_ALL") == "1"
SEED = os.environ.get("SAMPLE_SEED") or commit_seed(builtin_root())


def sample(items, count, label):
    return list(items) if EVERYTHING else Random(f"{SEED}/{label}").sample(list(items), count)
