"""`cuakit stop`: stop the service, and its episodes."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from cuakit.cli import OK, flags, output
from cuakit.integrations.http import client


def add_flags(parser: ArgumentParser) -> None:
    flags.add_service(parser)


def main(args: Namespace) -> int:
    counts = [
        count for registry in client.ServiceRegistry.all(args.on) if (count := registry.stop()) is not None
    ]
    which = f"{len(counts)} services" if counts[1:] else "the service"
    done = f"Stopped {which}, and {sum(counts)} episodes." if counts else "No service is running."
    output.print_answer(args.json, {"stopped": bool(counts), "episodes": sum(counts)}, done)
    return OK
