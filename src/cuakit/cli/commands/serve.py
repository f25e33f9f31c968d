"""`cuakit serve`: run the service and its HTTP API."""

from __future__ import annotations

import asyncio
import json
import os
from argparse import SUPPRESS, ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from cuakit.cli import OK, flags
from cuakit.cli.flags import AMOUNT, COUNT, at_least
from cuakit.episode.settings import settings_from
from cuakit.integrations.http import api, client, server


def add_flags(parser: ArgumentParser) -> None:
    flags.add_selection(parser)
    flags.add_episode_options(parser)
    flags.add_view_options(parser)
    flags.add_backend(parser)
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="beyond loopback, a token must be given")
    add("--port", type=at_least(0), default=0, help="default: a free one")
    add("--public-url", metavar="URL", help="the origin at which browsers reach this port")
    add("--token", help="default: CUAKIT_TOKEN, else a new one")
    add("--out", type=Path, metavar="DIR", help="record every episode in this run folder")
    add("--max-episodes", type=COUNT, default=64, metavar="N", help="live at once (default: 64)")
    add(
        "--expire",
        type=AMOUNT,
        default=3600,
        metavar="S",
        help="end an episode unused for this long (default: 3600)",
    )
    add("--exit-when-idle", action="store_true", help=SUPPRESS)
    add("--show-token", action="store_true", help=SUPPRESS)
    add("--program", action="append", default=[], help=SUPPRESS)


def greet(args: Namespace, address: client.Address) -> None:
    # A token that the user chose is theirs to keep out of logs.
    shown = asdict(address) | ({"token": None} if args.token and not args.show_token else {})
    serving = f"Serving at {address.url} (OpenAPI: /openapi.json)"
    print(
        json.dumps(shown) if args.json else f"{serving}\nToken: {shown['token'] or 'as you gave it'}",
        flush=True,
    )


def main(args: Namespace) -> int:
    if args.on in flags.CONTAINER_BACKENDS:
        from cuakit.cli import remote

        return remote.serve(args)

    args.token = args.token or os.environ.get("CUAKIT_TOKEN")
    listening = server.Listening(args.host, args.port, args.public_url, args.token)
    options = flags.episode_options(args)
    settings_from(**options)
    defaults = api.Defaults(*flags.selected(args), options, args.out, args.trust_scripts)
    limits = {"capacity": args.max_episodes, "expire": args.expire, "exit_when_idle": args.exit_when_idle}
    asyncio.run(server.serve(listening, defaults, ready=lambda address: greet(args, address), **limits))
    return OK
