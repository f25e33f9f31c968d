"""The workplace apps, filled with many records. Each module here is named after an app, and has:

- `state(count)`, a realistic state with that many of the app's main records, as many as can be in one place;
- `ROUTES`, the pages that grow with the state. The first is where `STEPS` start;
- `STEPS`, everyday steps that work at any count and can be repeated. At least half of them change the state.
"""

import importlib
from types import ModuleType

from cuakit.apps.builtin import WEB_APPS

NAMES = [app.name for app in WEB_APPS if app.config == "workplace"]
FEW = 50


def load(name: str) -> ModuleType:
    return importlib.import_module(f"{__name__}.{name}")


def many(name: str) -> int:
    """Return how many records fill the app. A spreadsheet's are rows, each of several cells."""
    return 1000 if name == "spreadsheets" else 2000
