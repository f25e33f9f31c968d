"""`serve`, `stop`, `setup` and `grade`."""

from __future__ import annotations

import asyncio
import glob
import json
import os
import sys
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path
from typing import Any

from cuakit.cli import NO_REWARD, OK, common
from cuakit.dataset.datasets import builtin_root
from cuakit.errors import EnvironmentFailure, InputError
from cuakit.serve import client


def greet(args: Namespace, address: client.Address) -> None:
    # A token that the user chose is theirs to keep out of logs.
    shown = asdict(address) | ({"token": None} if args.token and not args.show_token else {})
    lines = [
        f"Serving at {address.url} (OpenAPI: /openapi.json)",
        f"Token: {shown['token'] or 'as you gave it'}",
    ]
    print(json.dumps(shown) if args.json else "\n".join(lines), flush=True)


def serve(args: Namespace) -> int:
    from cuakit.episode.options import settings_from
    from cuakit.serve import api, server

    args.token = args.token or os.environ.get("CUAKIT_TOKEN")
    listening, options = (
        server.Listening(args.host, args.port, args.public_url, args.token),
        common.episode_options(args),
    )
    settings_from(**options)
    defaults = api.Defaults(*common.selected(args), options, args.out, args.trust_scripts)
    limits = {"capacity": args.max_episodes, "expire": args.expire, "exit_when_idle": args.exit_when_idle}
    asyncio.run(server.serve(listening, defaults, ready=lambda address: greet(args, address), **limits))
    return OK


def stop(args: Namespace) -> int:
    counts = [count for registry in client.Registry.all(args.on) if (count := registry.stop()) is not None]
    if args.json:
        common.print_json({"stopped": bool(counts), "episodes": sum(counts)})
    else:
        which = f"{len(counts)} services" if counts[1:] else "the service"
        print(f"Stopped {which}, and {sum(counts)} episodes." if counts else "No service is running.")
    return OK


def _local_service(args: Namespace) -> tuple[client.Address, str]:
    from cuakit.dataset.endpoints import deployments
    from cuakit.episode.support import preflight

    dataset, _ = common.selected(args)
    preflight(dataset, [dataset.task(args.task)], deployments(os.environ))
    return client.Registry().find_or_start(), dataset.source


def _service_elsewhere(args: Namespace) -> tuple[client.Address, str]:
    from cuakit.envfile import saved_variables
    from cuakit.places.luggage import cargo
    from cuakit.places.visit import prepare

    carried = cargo(args.dataset, args.config, args.split, [glob.escape(args.task)])
    source = (
        carried.dataset.source
        if carried.dataset
        else Path(args.dataset or builtin_root()).expanduser().absolute()
    )
    registry = client.Registry.of(args.on, carried.programs)
    if not registry.find():
        prepare(args.on, carried.programs)  # here, where the user sees the build
        print(f"Starting the service on {args.on}", file=sys.stderr, flush=True)
    flags = ["--on", args.on, *(f"--program={name}" for name in carried.programs)]
    key = os.environ.get("DAYTONA_API_KEY") or saved_variables().get("DAYTONA_API_KEY")
    return registry.find_or_start(flags, {"DAYTONA_API_KEY": key} if key else {}), str(source)


def setup(args: Namespace) -> int:
    from cuakit.serve.keys import provider_variables

    service, source = _local_service(args) if args.on == "local" else _service_elsewhere(args)
    options = common.episode_options(args)
    request = options | {
        "task_id": args.task,
        "seed": args.seed,
        "mode": "display" if args.display else "browser" if args.browser else "url",
        "dataset": source,
        "config": args.config,
        "record": args.out and str(args.out.expanduser().absolute()),
        "trust_scripts": args.trust_scripts or os.environ.get("CUAKIT_TRUST_SCRIPTS") == "1",
        "variables": {name: value for name, value in os.environ.items() if name.startswith("CUA_GYM_")},
        "keys": provider_variables() if options.get("judge_model") else {},
    }
    started = service.call("/reset", request)
    if args.json:
        common.print_json(started)
        return OK
    lines = {"Episode": started["episode"], "Instruction": started["instruction"], "Open": started["url"]}
    lines |= {f"Also open ({app})": url for app, url in list(started["urls"].items())[1:]}
    lines |= {
        "CDP": started.get("cdp_url"),
        "Display": started.get("display"),
        "Container": started.get("container"),
        "Then": f"cuakit grade {started['episode']}",
    }
    print(*(f"{label}: {common.printable(value)}" for label, value in lines.items() if value), sep="\n")
    return OK


def _graded(args: Namespace) -> dict[str, Any]:
    """By whichever service has the episode."""
    which = {"episode": args.episode}
    problem: Exception = InputError(
        f"there is no episode {args.episode!r}, as no service is running: start one with `cuakit setup`"
    )
    for registry in [] if client.loss(args.episode) else client.Registry.all(args.on):
        if not (service := registry.find()):
            continue
        try:
            result = service.call(
                *(("/abort", which | {"reason": args.abort}) if args.abort else ("/evaluate", which))
            )
        except client.NotFound as error:
            problem = error
        except (client.Silent, EnvironmentFailure) as error:
            problem = error
            registry.wait_until_gone()
        else:
            if args.close:
                service.call("/close", which)
            return result
    if lost := client.loss(args.episode):
        return lost
    raise problem


def grade(args: Namespace) -> int:
    result = _graded(args)
    if args.json:
        common.print_json({name: value for name, value in result.items() if name not in ("episode", "score")})
    elif failure := result["failure"]:
        print(common.printable(f"{result['task_id']}: no reward ({result['outcome']}): {failure['message']}"))
        if failure["evidence"]:
            print(f"Evidence: {failure['evidence']}")
    else:
        for point in result["checkpoints"]:
            print(f"{'PASS' if point['passed'] else 'FAIL'}  {common.printable(point['name'])}")
        print(f"{result['task_id']}: reward {result['reward']:g} ({result['outcome']})")
    return NO_REWARD if result["failure"] else OK
