"""Whether a dataset's scripts may run on this machine."""

from __future__ import annotations

import os

from cuakit.core.errors import InputError
from cuakit.dataset.datasets import Dataset
from cuakit.sandbox.tiers import choose_tier, why_not_confined, why_not_container
from cuakit.sandbox.users import script_users


def is_trusted(dataset: Dataset, trust_scripts: bool) -> bool:
    return dataset.trusted or trust_scripts or os.environ.get("CUAKIT_TRUST_SCRIPTS") == "1"


def check_trust(dataset: Dataset, trust_scripts: bool) -> None:
    if not is_trusted(dataset, trust_scripts):
        check_scripts_may_run(dataset.name)


def check_scripts_may_run(name: str) -> None:
    if choose_tier() == "redirected":
        reason = why_not_container() if script_users() else why_not_confined()
        reason = reason or "CUAKIT_SANDBOX is redirected"
        raise InputError(
            f"{name} has scripts of its own, which would run with your permissions because {reason}: "
            "run it --on docker, or pass --trust-scripts (trust_scripts=True) if you trust them"
        )
