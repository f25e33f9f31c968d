"""The registry of apps: the built-in ones, and those that installed packages offer as entry points."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from cuakit.apps import builtin
from cuakit.apps.spec import AppSpec
from cuakit.core.errors import InputError

ENTRY_POINT_GROUP = "cuakit.apps"


def _register(apps: dict[str, AppSpec], spec: object) -> None:
    if not isinstance(spec, AppSpec):
        raise TypeError(f"it is a {type(spec).__name__}, and must be a cuakit.apps.AppSpec")
    if other := next((other for other in apps.values() if set(other.keys) & set(spec.keys)), None):
        raise ValueError(f"the app {other.name} already has its name, or stands in for the same site")
    apps[spec.name] = spec


@cache
def _load() -> tuple[dict[str, AppSpec], list[str]]:
    from importlib.metadata import entry_points

    apps, errors = dict[str, AppSpec](), []
    for spec in builtin.APPS:
        _register(apps, spec)
    for point in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda point: point.name):
        try:
            _register(apps, point.load())
        except Exception as error:  # one broken package must not stop the other apps
            reason = f"{type(error).__name__}: {error}"
            errors.append(
                f"the app {point.name} ({point.value}) did not load ({reason}): mend or uninstall it"
            )
    return apps, errors


def all_apps() -> Iterator[AppSpec]:
    """Yield every app. The built-in ones come first, so that finding one of them scans no packages."""
    yield from builtin.APPS
    yield from list(_load()[0].values())[len(builtin.APPS) :]


def load_errors() -> list[str]:
    """Return a message for each installed app that could not be registered."""
    return _load()[1]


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
