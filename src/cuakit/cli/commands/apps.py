"""`cuakit apps`: serve built-in apps with their state API open, as upstream does."""

from __future__ import annotations

import sys
import threading
from argparse import ArgumentParser, Namespace

from cuakit.apps import registry
from cuakit.apps.host import listen, standalone
from cuakit.cli import OK, output
from cuakit.cli.flags import at_least
from cuakit.core.errors import InputError
from cuakit.dataset.endpoints import variable


def add_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("names", nargs="*", metavar="APP", help="default: all")
    add(
        "--port",
        type=at_least(0),
        help="the first app's port; 0 picks free ones (default: those in the lock)",
    )


def main(args: Namespace) -> int:
    origins = {}
    apps = {app.name: app for app in registry.all_apps() if app.site}
    for index, name in enumerate(args.names or apps):
        if name not in apps:
            raise InputError(f"there is no app {name!r}: use any of {', '.join(apps)}")
        port = (apps[name].port or 0) if args.port is None else args.port and args.port + index
        try:
            server = listen(standalone(name), port)
        except (OSError, OverflowError) as error:
            raise InputError(f"cannot listen on port {port} ({error}): choose others with --port") from None
        threading.Thread(target=server.run, daemon=True).start()
        origins[variable(apps[name].keys[0])] = f"http://127.0.0.1:{server.effective_port}"
    if args.json:
        output.print_json(origins)
    else:
        print(*(f"{name}={origin}" for name, origin in origins.items()), sep="\n")
    sys.stdout.flush()
    threading.Event().wait()
    return OK
