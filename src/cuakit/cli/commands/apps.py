"""`cuakit apps`: serve web apps with their state API open, as upstream does."""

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
        help="the first app's port; 0 picks free ones (default: each app's own, else a free one)",
    )


def main(args: Namespace) -> int:
    origins = {}
    if not args.names:
        print(*(f"cuakit: {error}\n" for error in registry.load_errors()), sep="", end="", file=sys.stderr)
    apps = [registry.get(name) for name in args.names] or [app for app in registry.all_apps() if app.site]
    for index, app in enumerate(apps):
        if not app.site:
            raise InputError(f"{app.name} runs only inside episodes: start one with `cuakit setup`")
        if args.names:
            app.load_site()  # so that an app which does not load says so now, and not on its first page
        port = (app.port or 0) if args.port is None else args.port and args.port + index
        try:
            server = listen(standalone(app.name), port)
        except (OSError, OverflowError) as error:
            raise InputError(f"cannot listen on port {port} ({error}): choose others with --port") from None
        threading.Thread(target=server.run, daemon=True).start()
        origins[variable(app.keys[0])] = f"http://127.0.0.1:{server.effective_port}"
    output.print_answer(args.json, origins, *(f"{name}={origin}" for name, origin in origins.items()))
    threading.Event().wait()
    return OK
