"""Everything that can be checked of a dataset without running it."""

from __future__ import annotations

import warnings
from collections.abc import Iterator

from cuakit.dataset.bundle import Bundle
from cuakit.dataset.datasets import Task


def syntax_faults(bundle: Bundle) -> Iterator[str]:
    for name, data in bundle.files.items():
        if name.endswith(".py"):
            try:
                with warnings.catch_warnings(action="ignore"):
                    compile(data, name, "exec", dont_inherit=True)
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                yield f"{bundle.id}/{name}: has a syntax error: {error}"


def row_faults(task: Task, bundle: Bundle) -> Iterator[str]:
    if str(bundle.spec.get("instruction")).strip() != task.instruction.strip():
        spec = f"{task.id}/{bundle.spec_file}"
        yield f"{task.where}: its instruction differs from that in {spec}; build the dataset again"
