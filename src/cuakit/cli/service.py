"""`serve`, `stop`, `setup` and `grade`."""

from __future__ import annotations

import asyncio
import json
import os
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from cuakit.cli import NO_REWARD, OK, common
from cuakit.dataset.datasets import builtin_root
from cuakit.errors import InputError
from cuakit.serve import client


def serve(args: Namespace) -> int:
    from cuakit.episode.options import settings_from
    from cuakit.serve import api, server

    def ready(address: client.Address) -> None:
        # A token that the user chose is theirs to keep out of logs.
        shown = asdict(address) | ({"token": None} if args.token and not args.exit_when_idle else {})
        lines = [
            f"Serving at {address.url} (OpenAPI: /openapi.json)",
            f"Token: {shown['token'] or 'as you gave it'}",
        ]
        print(json.dumps(shown) if args.json else "\n".join(lines), flush=True)

    listening, options = (
        server.Listening(args.host, args.port, args.public_url, args.token),
        common.episode_options(args),
    )
    settings_from(**options)
    defaults = api.Defaults(*common.selected(args), options, args.out, args.trust_scripts)
    limits = {"capacity": args.max_episodes, "expire": args.expire, "exit_when_idle": args.exit_when_idle}
    asyncio.run(server.serve(listening, defaults, ready=ready, **limits))
    return OK


def stop(args: Namespace) -> int:
    episodes = client.stop()
    if args.json:
        common.print_json({"stopped": episodes is not None, "episodes": episodes or 0})
    else:
        print(
            "No service is running." if episodes is None else f"Stopped the service, and {episodes} episodes."
        )
    return OK


def setup(args: Namespace) -> int:
    from cuakit.dataset.endpoints import deployments
    from cuakit.episode.support import preflight

    dataset, _ = common.selected(args)
    preflight(dataset, [dataset.task(args.task)], deployments(os.environ))
    request = common.episode_options(args) | {
        "task_id": args.task,
        "seed": args.seed,
        "mode": "display" if args.display else "browser" if args.browser else "url",
        "dataset": str(Path(args.dataset or builtin_root()).expanduser().absolute()),
        "record": args.out and str(args.out.absolute()),
        "trust_scripts": args.trust_scripts or os.environ.get("CUAKIT_TRUST_SCRIPTS") == "1",
        "variables": {name: value for name, value in os.environ.items() if name.startswith("CUA_GYM_")},
    }
    service = client.connect(start=True)
    assert service
    started = service.call("/reset", request)
    if args.json:
        common.print_json(started)
        return OK
    lines = {"Episode": started["episode"], "Instruction": started["instruction"], "Open": started["url"]}
    lines |= {f"Also open ({app})": url for app, url in list(started["urls"].items())[1:]}
    lines |= {
        "CDP": started.get("cdp_url"),
        "Display": started.get("display"),
        "Then": f"cuakit grade {started['episode']}",
    }
    print(*(f"{label}: {common.printable(value)}" for label, value in lines.items() if value), sep="\n")
    return OK


def grade(args: Namespace) -> int:
    service = client.connect(start=False)
    if service is None:
        raise InputError(
            f"there is no episode {args.episode!r}, as no service is running: start one with `cuakit setup`"
        )
    which = {"episode": args.episode}
    result = (
        service.call("/abort", which | {"reason": args.abort})
        if args.abort
        else service.call("/evaluate", which)
    )
    if args.close:
        service.call("/close", which)
    if args.json:
        common.print_json({name: value for name, value in result.items() if name not in ("episode", "score")})
    elif failure := result["failure"]:
        print(common.printable(f"{result['task_id']}: no reward ({result['outcome']}): {failure['message']}"))
        print(f"Evidence: {failure['evidence']}")
    else:
        for point in result["checkpoints"]:
            print(f"{'PASS' if point['passed'] else 'FAIL'}  {common.printable(point['name'])}")
        print(f"{result['task_id']}: reward {result['reward']:g} ({result['outcome']})")
    return NO_REWARD if result["failure"] else OK
