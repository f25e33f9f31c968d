"""Apps: the programs that tasks run on. `AppSpec` and `web_app` declare one; `docs/apps.md` is the guide."""

from cuakit.apps.spec import AppSpec, Installer, web_app

__all__ = ["AppSpec", "Installer", "web_app"]
