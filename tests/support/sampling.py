"""Samples of the long proofs. They change with any task or app; `SAMPLE_SEED` picks others, and `PROVE_ALL=1` all."""

import os
from random import Random

from cuakit.core.text import sha256
from cuakit.dataset.datasets import builtin_root

EVERYTHING = os.environ.get("PROVE_ALL") == "1"
SEED = os.environ.get("SAMPLE_SEED") or sha256((builtin_root() / "provenance.json").read_bytes())[:8]


def sample(items, count, label):
    return list(items) if EVERYTHING else Random(f"{SEED}/{label}").sample(list(items), count)
