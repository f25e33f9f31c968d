"""`verify`, `validate` and `serve` with `--on`: the same command, in a container or a sandbox."""

from __future__ import annotations

import contextlib
import os
import secrets
import socket
from argparse import Namespace
from pathlib import Path
from typing import Any, cast

from cuakit.cli import flags, output
from cuakit.compile.selection import Selection
from cuakit.core.errors import InputError
from cuakit.core.options import Options
from cuakit.remote.backend import Requirements
from cuakit.remote.inputs import Inputs
from cuakit.remote.paths import remote_argument
from cuakit.remote.session import RemoteSession, container_backend, run_remote
from cuakit.store.folder import new_folder
from cuakit.store.transfer import read_files

_FIRST_UNPRIVILEGED_PORT, _DEFAULT_INNER_PORT = 1024, 8000
_SERVICE_JOBS = 4  # the size of its Daytona sandbox


def _inputs(args: Namespace, *, strict: bool = True) -> Inputs:
    selection, options = Selection(**flags.read_options(args, Selection)), flags.episode_options(args)
    return Inputs(selection, cast(Options, options), out=getattr(args, "out", None), strict=strict)


async def _start(session: RemoteSession, args: Namespace, inputs: Inputs, **changes: Any) -> None:
    """Start this command in the container, with some of its flags changed."""
    # JSON cannot say that a default was not given, so the options go as they were resolved here.
    given = vars(args) | flags.episode_options(args)
    given |= {"on": "local", "env_file": None, "dataset": inputs.upload.name} | changes
    paths = {name: {"path": remote_argument(path)} for name, path in given.items() if isinstance(path, Path)}
    await session.start("cuakit.cli.remote_main", given | paths, inputs)


def verify(args: Namespace) -> int:
    inputs = _inputs(args, strict=False)

    async def work(session: RemoteSession) -> int:
        await _start(session, args, inputs)
        return await session.follow()

    backend = container_backend(args.on, inputs.upload.programs, output.notify)
    return run_remote(backend, Requirements(network=False, jobs=1), work)


def validate(args: Namespace) -> int:
    inputs, out = _inputs(args), (args.out or new_folder("validate")).absolute()

    async def work(session: RemoteSession) -> int:
        await session.sync(out, read_files(out, "KNOWN_ISSUES.md"))  # what the user wrote in it is kept
        await _start(session, args, inputs, out=out)
        return await session.follow()

    backend = container_backend(args.on, inputs.upload.programs, output.notify)
    out.mkdir(parents=True, exist_ok=True)
    return run_remote(backend, Requirements(inputs.needs_network, jobs=args.jobs), work)


def _free_port(host: str, port: int) -> int:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as probe:
            return int(probe.getsockname()[1])
    except (OSError, OverflowError) as error:
        if isinstance(error, PermissionError) and port:  # the engine may be allowed what we are not
            return port
        raise InputError(f"cannot listen on {host}:{port} ({error}): choose another port") from None


def serve(args: Namespace) -> int:
    from cuakit.cli.commands.serve import greet
    from cuakit.integrations.http.client import Address, ServiceRegistry
    from cuakit.integrations.http.proxy import ServiceProxy
    from cuakit.integrations.http.server import Listening

    args.token = args.token or os.environ.get("CUAKIT_TOKEN")
    Listening(args.host, args.port, args.public_url, args.token)
    inputs, host = _inputs(args), "127.0.0.1" if args.host == "localhost" else args.host
    programs, port = tuple(args.program) or inputs.upload.programs, _free_port(host, args.port)
    # The same number where it can be, so that the addresses in observations hold outside too.
    inner_port = port if port >= _FIRST_UNPRIVILEGED_PORT else _DEFAULT_INNER_PORT
    reachable = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    address = Address.own(f"http://{reachable}:{port}", args.token or secrets.token_urlsafe(24))

    async def work(session: RemoteSession) -> int:
        proxy, connection = ServiceProxy(session), session.client.connection
        bound = host if connection.shares_loopback else "0.0.0.0" if connection.publishes else "127.0.0.1"
        listening = {"host": bound, "port": inner_port, "public_url": args.public_url or address.url}
        async with proxy.recording(args.out):
            await _start(session, args, inputs, **listening, token=address.token, json=True, show_token=True)
            return await proxy.serve(
                ServiceRegistry.of(args.on, programs), on_exit, lambda: greet(args, address)
            )

    backend = container_backend(args.on, programs, output.notify)
    with contextlib.ExitStack() as on_exit:
        return run_remote(backend, Requirements(publish=(host, port, inner_port), jobs=_SERVICE_JOBS), work)
