"""Which app serves each site that a task names, and what keeps a task from running here."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from cuakit.apps import catalog
from cuakit.dataset import endpoints
from cuakit.dataset.bundle import Bundle
from cuakit.dataset.datasets import Dataset, Task
from cuakit.errors import Fault


def deployment_for(key: str, deployments: Mapping[str, str]) -> str | None:
    """A built-in app's variable can be spelled with upstream's name or with ours."""
    name = catalog.builtin_for(key)
    spellings = (key, catalog.site_key(name), name.upper()) if name else (key,)
    return next((deployments[spelling] for spelling in spellings if spelling in deployments), None)


def standalone_origins(bundle: Bundle, deployments: Mapping[str, str]) -> dict[str, str]:
    """Where the task's apps are outside an episode: the user's deployments, else `cuakit apps`."""
    origins = {}
    for key in bundle.app_keys:
        name = catalog.builtin_for(key)
        if origin := deployment_for(key, deployments) or (
            name and name in catalog.UPSTREAM and f"http://127.0.0.1:{catalog.default_port(name)}"
        ):
            origins[key] = origin
    return origins


def unsupported(
    bundle: Bundle, deployments: Mapping[str, str], *, judged: bool = False, stored: bool = False
) -> Fault | None:
    """Why the task cannot be scored here. A placeholder that names no known site is bad input instead.

    With `stored`, its reward is given stored states, so no program need be installed.
    """
    if bundle.needs_desktop:
        return Fault("needs_desktop", "it needs a desktop program, or names no web app")
    origins = standalone_origins(bundle, deployments)
    declared = {
        endpoints.app_key(name) for name in (bundle.spec.get("app_type") or "").split(",") if "_mock" in name
    } | {key for data in bundle.files.values() for key in endpoints.literal_keys(data)}
    elsewhere = [key for key in bundle.app_keys if key not in origins]
    programs = {key: name for key in elsewhere if (name := catalog.builtin_for(key))}
    lacking = [key for key in elsewhere if key in (endpoints.UPSTREAM_KEYS | declared) - programs.keys()]
    bundle.materialized(
        origins | dict.fromkeys([*lacking, *programs], "http://127.0.0.1"), "http://127.0.0.1"
    )
    if lacking:
        variable = endpoints.variable(lacking[0])
        return Fault(
            "needs_app", f"no built-in app stands in for {lacking[0].lower()}: set {variable} to a deployment"
        )
    if not stored and (advice := next(filter(None, map(catalog.why_missing, programs.values())), None)):
        return Fault("needs_app", advice)
    if bundle.needs_judge and not judged:
        return Fault("needs_judge", "its reward asks a model to judge the work: name one with --judge-model")
    return None


def preflight(dataset: Dataset, tasks: Iterable[Task], deployments: Mapping[str, str]) -> None:
    """Raise for any bad input among the tasks, before the first of them runs."""
    for task in tasks:
        unsupported(dataset.bundle(task), deployments)
