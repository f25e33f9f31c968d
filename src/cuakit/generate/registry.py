"""Loading the catalogs that apps' specs name."""

from __future__ import annotations

import pkgutil
from functools import cache

from cuakit.apps import registry
from cuakit.apps.spec import describe_error
from cuakit.authoring.scripts.damage import Paths
from cuakit.core.errors import InputError
from cuakit.generate.catalog import Catalog


def apps_with_catalogs() -> list[str]:
    return [spec.name for spec in registry.all_apps() if spec.catalog]


@cache
def catalog_of(app: str) -> Catalog:
    if not (name := registry.get(app).catalog):
        raise InputError(f"the app {app} declares no catalog: use one of {', '.join(apps_with_catalogs())}")
    try:
        catalog = pkgutil.resolve_name(name)
    except Exception as error:
        raise InputError(f"the catalog {name} did not load ({describe_error(error)}): mend it") from error
    if not isinstance(catalog, Catalog):
        raise InputError(f"{name} is a {type(catalog).__name__}, and must be a cuakit.generate.Catalog")
    if faults := list(catalog.faults()):
        raise InputError(f"the catalog {name} needs mending: {'; '.join(faults)}")
    return catalog


@cache
def free_changes(app: str) -> Paths:
    """Return the places in an app's state where no change counts as damage."""
    spec = registry.get(app)
    rules = spec.load_site().damage_rules() if spec.site else {}
    return Paths([*rules.get("bookkeeping", ()), *rules.get("unfinished", ()), *catalog_of(app).harmless])
