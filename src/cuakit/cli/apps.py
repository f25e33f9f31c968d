"""`apps`."""

from __future__ import annotations

import sys
import threading
from argparse import Namespace

from cuakit.apps import catalog
from cuakit.apps.host import listen, standalone
from cuakit.cli import OK, common
from cuakit.dataset.endpoints import variable
from cuakit.errors import InputError


def serve_apps(args: Namespace) -> int:
    origins = {}
    for index, name in enumerate(args.names or catalog.UPSTREAM):
        if name not in catalog.UPSTREAM:
            raise InputError(f"there is no app {name!r}: use any of {', '.join(catalog.UPSTREAM)}")
        port = catalog.default_port(name) if args.port is None else args.port and args.port + index
        try:
            server = listen(standalone(name), port)
        except (OSError, OverflowError) as error:
            raise InputError(f"cannot listen on port {port} ({error}): choose others with --port") from None
        threading.Thread(target=server.run, daemon=True).start()
        origins[variable(catalog.site_key(name))] = f"http://127.0.0.1:{server.effective_port}"
    if args.json:
        common.print_json(origins)
    else:
        print(*(f"{name}={origin}" for name, origin in origins.items()), sep="\n")
    sys.stdout.flush()
    threading.Event().wait()
    return OK
