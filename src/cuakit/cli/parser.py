"""The command tree."""

from __future__ import annotations

import importlib
import re
from argparse import ArgumentParser
from collections.abc import Sequence
from types import ModuleType

from cuakit._version import __version__

# Each command and its purpose. Its module in `cuakit.cli.commands` has the same name, with underscores.
COMMANDS = {
    "list": "list the tasks",
    "verify": "check hashes, schemas, script syntax and placeholders",
    "extract": "write out the bundles",
    "validate": "prove tasks without a model",
    "run": "evaluate an agent",
    "runs": "list, follow and stop runs",
    "runs list": "list your runs, newest first",
    "runs info": "show a run's plan, state and figures",
    "runs watch": "follow a run until it ends",
    "runs logs": "print a run's log",
    "runs stop": "stop a run, which --resume can finish",
    "report": "write a run's report, or a comparison of several",
    "compare": "pair two runs by task, and give B's difference from A",
    "regrade": "score a run again from its states, into a new run",
    "audit": "flag cheating, false claims and loops in trajectories",
    "export": "write runs as training data, or tasks for Harbor or the Hub",
    "export harbor": "write tasks as Harbor task packages",
    "export hub": "write a snapshot of the dataset and the kit, ready to upload",
    "export chat": "runs as chat-format steps, for fine-tuning",
    "export grounding": "runs as instructions with a screenshot and a point",
    "setup": "start an episode for your own browser",
    "grade": "score an episode that setup started",
    "serve": "run the service and its HTTP API",
    "mcp": "give an MCP client the browser of one episode",
    "stop": "stop the service, and its episodes",
    "apps": "serve web apps with their state API open, as upstream does",
    "build": "build a dataset from task sources",
    "generate": "write a training dataset of generated tasks",
    "new-task": "scaffold a task that builds and proves as it is",
    "new-app": "write a package with a small app and one task",
    "install": "set up real software that a config's tasks run on",
    "doctor": "say what this machine lacks, and how to get it",
}
_GROUPS = {name.partition(" ")[0] for name in COMMANDS if " " in name}
_STATUS = (
    "Exit status: 0 done; 1 a check did not hold; 2 bad input; 3 done, but some episodes have no reward."
)


def command_module(name: str) -> ModuleType:
    return importlib.import_module(f"cuakit.cli.commands.{re.sub('[ -]', '_', name)}")


def build_parser(words: Sequence[str] | None = None) -> ArgumentParser:
    """Return the parser. Given a command line, it imports only that command, so that quick ones stay quick."""
    parser = ArgumentParser(
        prog="cuakit", description="Proven browser tasks for computer-use agents.", epilog=_STATUS
    )
    parser.add_argument("--version", action="version", version=f"cuakit {__version__}")
    groups = {"": parser.add_subparsers(title="commands", metavar="COMMAND", required=True)}
    for name, purpose in COMMANDS.items():
        group, _, word = name.rpartition(" ")
        command = groups[group].add_parser(
            word, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}."
        )
        if name in _GROUPS:
            groups[name] = command.add_subparsers(title="commands", metavar="COMMAND", required=True)
        elif words is None or name in (*words[:1], " ".join(words[:2])):
            command.set_defaults(subcommand=name)
            command.add_argument("--json", action="store_true", help="print one JSON document")
            command_module(name).add_flags(command)
    return parser
