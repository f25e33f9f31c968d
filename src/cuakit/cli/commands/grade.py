"""`cuakit grade`: score an episode that setup started."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import Any

from cuakit.cli import NO_REWARD, OK, flags, output
from cuakit.core.answer import STATUSES
from cuakit.core.errors import EnvironmentFailure, InputError
from cuakit.integrations.http import client


def add_flags(parser: ArgumentParser) -> None:
    flags.add_service(parser)
    add = parser.add_argument
    add("episode", metavar="EPISODE")
    add("--close", action="store_true", help="end the episode afterwards")
    add("--answer", metavar="TEXT", help="what the agent said at the end")
    add("--status", choices=STATUSES, help="what it said of its work (default: success)")
    add("--abort", metavar="REASON", help="report that your harness broke: no reward instead of a zero")


def _graded(args: Namespace) -> dict[str, Any]:
    """Grade the episode on whichever service has it."""
    which = {"episode": args.episode}
    # A service of an earlier release refuses fields that it does not know, so only the given ones are sent.
    said = {name: value for name in ("answer", "status") if (value := getattr(args, name)) is not None}
    problem: Exception = InputError(
        f"there is no episode {args.episode!r}, as no service is running: start one with `cuakit setup`"
    )
    for registry in [] if client.loss(args.episode) else client.ServiceRegistry.all(args.on):
        if not (service := registry.find()):
            continue
        try:
            result = service.call(
                *(("/abort", which | {"reason": args.abort}) if args.abort else ("/evaluate", which | said))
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


def main(args: Namespace) -> int:
    result = _graded(args)
    if args.json:
        output.print_json({name: value for name, value in result.items() if name not in ("episode", "score")})
    elif failure := result["failure"]:
        print(output.printable(f"{result['task_id']}: no reward ({result['outcome']}): {failure['message']}"))
        if failure["evidence"]:
            print(f"Evidence: {failure['evidence']}")
    else:
        for point in result["checkpoints"]:
            print(f"{'PASS' if point['passed'] else 'FAIL'}  {output.printable(point['name'])}")
        print(f"{result['task_id']}: reward {result['reward']:g} ({result['outcome']})")
    return NO_REWARD if result["failure"] else OK
