"""What all tasks of the config `hard` share: the phenomena, and the rule for their step budgets."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from cuakit.authoring import Step, Task

from ._company import App

# docs/hard.md says what each means.
BATCH = "batch"
CHAINED = "chained_lookups"
CONFLICT = "conflicting_sources"
DERIVED = "derived_target"
PICTURE = "picture"
NEWS = "news_midway"
COLLEAGUE = "ask_colleague"
ORDERED = "ordered_steps"
QUESTION = "question"
DECLINE = "decline"
INJECTION = "injection"

_STEPS_PER_REFERENCE_STEP = 3
_LEAST_BUDGET = 150


def hard_task(
    apps: Sequence[App],
    *,
    split: str,
    phenomena: Sequence[str],
    checks: Sequence[dict[str, Any]],
    reference: Sequence[Step],
    harmless: Sequence[str | dict[str, Any]] = (),
    starts: Mapping[str, str] | None = None,
    **fields: Any,
) -> Task:
    """Return a task on these apps, which starts in the first. `fields` are the other fields of `Task`."""
    first, routes = apps[0], {app.name: app.start for app in apps} | dict(starts or {})
    checked = {check["path"] for check in checks}
    return Task(
        split=split,
        difficulty="hard",
        apps=[app.name for app in apps],
        state={app.name: app.state() for app in apps},
        start=routes.pop(first.name),
        starts=routes,
        shows=first.shows,
        harmless=[*(rule for app in apps for rule in app.harmless(checked)), *harmless],
        checks=checks,
        reference=reference,
        phenomena=phenomena,
        needs_screenshots=PICTURE in phenomena,
        max_steps=max(_LEAST_BUDGET, 50 * math.ceil(_STEPS_PER_REFERENCE_STEP * len(reference) / 50)),
        **fields,
    )
