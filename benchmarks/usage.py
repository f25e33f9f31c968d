"""What this process and its descendants use, leaving out `others`."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Container

import psutil


def _total(measure: Callable[[psutil.Process], float], others: Container[psutil.Process]) -> float:
    total, own = 0.0, psutil.Process()
    for process in (own, *own.children(recursive=True)):
        if process not in others:
            with contextlib.suppress(psutil.Error):
                total += measure(process)
    return total


def pss_megabytes(others: Container[psutil.Process] = ()) -> float:
    return _total(lambda process: process.memory_full_info().pss / 2**20, others)


def cpu_seconds(others: Container[psutil.Process] = ()) -> float:
    """Those of children that have ended included."""
    return _total(lambda process: sum(process.cpu_times()[:4]), others)


def open_files(others: Container[psutil.Process] = ()) -> float:
    return _total(lambda process: process.num_fds(), others)
