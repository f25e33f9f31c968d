"""Apps: the programs that tasks run on. `docs/writing-apps.md` is the guide to adding one.

`web_app` declares an app that is written on the framework in `cuakit.apps.web`. Any other program needs an
`AppSpec`, an `AppServer` and an `App`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from cuakit.apps.spec import AppSpec, Installer, program_folder, web_app
from cuakit.core.errors import Fault

if TYPE_CHECKING:
    from cuakit.apps.interface import App, AppServer, Request, Response

__all__ = [
    "App",
    "AppServer",
    "AppSpec",
    "Fault",
    "Installer",
    "Request",
    "Response",
    "program_folder",
    "web_app",
]


def __getattr__(name: str) -> Any:
    """Import the interface on first use, since it brings in aiohttp, which listing apps does without."""
    if name not in __all__:
        raise AttributeError(f"module 'cuakit.apps' has no attribute {name!r}")
    from cuakit.apps import interface

    return getattr(interface, name)
