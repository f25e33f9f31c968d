"""The registry of apps: the built-in ones, and those that installed packages offer as entry points."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from cuakit.apps import builtin
from cuakit.apps.spec import AppSpec, describe_error
from cuakit.core.errors import InputError

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINT_GROUP = "cuakit.apps"


def _checked(spec: object, others: Sequence[AppSpec]) -> AppSpec:
    if not isinstance(spec, AppSpec):
        raise TypeError(f"it is a {type(spec).__name__}, and must be a cuakit.apps.AppSpec")
    if other := next((other for other in others if set(other.keys) & set(spec.keys)), None):
        raise ValueError(f"the app {other.name} already has its name, or stands in for the same site")
    return spec


@cache
def _outside() -> tuple[dict[AppSpec, EntryPoint], list[str]]:
    from importlib.metadata import entry_points

    apps: dict[AppSpec, EntryPoint] = {}
    errors = []
    for point in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda point: point.name):
        try:
            apps[_checked(point.load(), [*builtin.APPS, *apps])] = point
        except (Exception, SystemExit) as error:  # one broken package must not stop the other apps
            errors.append(
                f"the app {point.name} ({point.value}) did not load ({describe_error(error)}): "
                f"mend or uninstall {point.dist.name if point.dist else 'it'}"
            )
    return apps, errors


def all_apps() -> Iterator[AppSpec]:
    """Yield every app. The built-in ones come first, so that finding one of them scans no packages."""
    yield from builtin.APPS
    yield from _outside()[0]


def entry_point(spec: AppSpec) -> EntryPoint | None:
    """Return the entry point that offers an app, or None for a built-in one."""
    return None if spec in builtin.APPS else _outside()[0][spec]


def load_errors() -> list[str]:
    """Return a message for each installed app that could not be registered."""
    return _outside()[1]


def find(name: str) -> AppSpec | None:
    return next((spec for spec in all_apps() if spec.name == name), None)


def get(name: str) -> AppSpec:
    """Return the app of this name, or raise an `InputError` that lists the apps."""
    if spec := find(name):
        return spec
    names = ", ".join(spec.name for spec in all_apps())
    advice = f"there is no app {name!r}: install its package, or use one of {names}"
    raise InputError("; ".join([advice, *load_errors()]))


def for_key(key: str) -> AppSpec | None:
    """Return the app that serves the `<APP>` of a placeholder, under upstream's name or its own."""
    return next((spec for spec in all_apps() if key in spec.keys), None)


def name_for(key: str) -> str:
    """Return what results call the app behind a placeholder, even if only a deployment serves it."""
    return spec.name if (spec := for_key(key)) else key.lower()


def programs() -> list[AppSpec]:
    """Return the apps that `cuakit install` has to set up."""
    return [spec for spec in all_apps() if spec.installer]
