"""`cuakit setup`: start an episode for your own browser."""

from __future__ import annotations

import glob
import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from cuakit.cli import OK, flags, output
from cuakit.cli.flags import at_least
from cuakit.dataset.datasets import builtin_root
from cuakit.dataset.endpoints import deployment_variables, deployments
from cuakit.integrations.http import client


def add_flags(parser: ArgumentParser) -> None:
    flags.add_selection(parser)
    flags.add_episode_options(parser)
    flags.add_backend(parser)
    add = parser.add_argument
    add("task", metavar="TASK")
    add("--out", type=Path, metavar="DIR", help="record it in this run folder")
    add("--agent-name", metavar="NAME", help="what the recorded results call the agent")
    add("--seed", type=at_least(0), metavar="N", help="a variant of the task")
    add("--browser", action="store_true", help="also start a browser for it alone, and give its CDP endpoint")
    add("--display", action="store_true", help="open that browser on a virtual X display")


def _local_service(args: Namespace) -> tuple[client.Address, str]:
    from cuakit.apps.support import preflight

    dataset, _ = flags.selected(args)
    preflight(dataset, [dataset.task(args.task)], deployments(os.environ))
    return client.ServiceRegistry().find_or_start(), dataset.source


def _remote_service(args: Namespace) -> tuple[client.Address, str]:
    from cuakit.core.envfile import saved_variables
    from cuakit.remote.inputs import dataset_upload
    from cuakit.remote.session import container_backend

    upload = dataset_upload(args.dataset, args.config, args.split, [glob.escape(args.task)])
    folder = Path(args.dataset or builtin_root()).expanduser().absolute()
    source = upload.dataset.source if upload.dataset else folder
    registry = client.ServiceRegistry.of(args.on, upload.programs)
    if not registry.find():
        container_backend(args.on, upload.programs, output.notify)  # here, where the user sees the build
        print(f"Starting the service on {args.on}", file=sys.stderr, flush=True)
    flags = ["--on", args.on, *(f"--program={name}" for name in upload.programs)]
    key = os.environ.get("DAYTONA_API_KEY") or saved_variables().get("DAYTONA_API_KEY")
    return registry.find_or_start(flags, {"DAYTONA_API_KEY": key} if key else {}), str(source)


def main(args: Namespace) -> int:
    from cuakit.llm.keys import provider_variables

    service, source = _local_service(args) if args.on == "local" else _remote_service(args)
    options = flags.episode_options(args)
    request = options | {
        "task_id": args.task,
        "seed": args.seed,
        "mode": "display" if args.display else "browser" if args.browser else "url",
        "dataset": source,
        "config": args.config,
        "record": args.out and str(args.out.expanduser().absolute()),
        **({"agent_name": args.agent_name} if args.agent_name else {}),
        "trust_scripts": args.trust_scripts or os.environ.get("CUAKIT_TRUST_SCRIPTS") == "1",
        "variables": deployment_variables(),
        "keys": provider_variables() if options.get("judge_model") else {},
    }
    started = service.call("/reset", request)
    lines = {"Episode": started["episode"], "Instruction": started["instruction"], "Open": started["url"]}
    lines |= {f"Also open ({app})": url for app, url in list(started["urls"].items())[1:]}
    lines |= {
        "CDP": started.get("cdp_url"),
        "Display": started.get("display"),
        "Container": started.get("container"),
        "Then": f"cuakit grade {started['episode']}",
    }
    output.print_answer(args.json, started, *(f"{k}: {output.printable(v)}" for k, v in lines.items() if v))
    return OK
