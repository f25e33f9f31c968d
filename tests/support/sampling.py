"""Samples of the long proofs, seeded by the commit. `SAMPLE_SEED` repeats a sample, and `PROVE_ALL=1` takes all."""

import os
import shutil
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


def changed_paths():
    """The files that the last commit touched, one a line, where there is one to ask."""
    if not shutil.which("git"):
        return ""
    command = ["git", "diff", "--name-only", "HEAD~1"]
    return subprocess.run(command, cwd=builtin_root(), capture_output=True, text=True).stdout


def sample_apps(names, count, label):
    """A sample, and the apps whose code the last commit touched."""
    changed, chosen = changed_paths(), sample(names, count, label)
    return [name for name in names if name in chosen or f"/apps/{name}/" in changed]


# A whole proof of one of these takes minutes, so they take turns. The others get a quick one.
WHOLLY_PROVEN = sample(["hard", "erp", "desktop"], 1, "whole")
