"""The files of a run folder that say what was asked for and what came of it."""

import re
from typing import Annotated, Any, NotRequired, TypedDict

from cuakit.core.errors import InputError
from cuakit.core.fields import described
from cuakit.core.result import Result
from cuakit.formats.versions import Document, Format


class Plan(TypedDict):
    """`run.json`: what a run was asked to do. An agent adds fields of its own, such as a model's settings."""

    agent: str
    agent_name: NotRequired[Annotated[str, described("What the user has named the agent.")]]
    kit_version: NotRequired[str]
    model: NotRequired[str | None]
    dataset: NotRequired[str]
    dataset_version: NotRequired[str | None]
    attempts: NotRequired[int]
    planned: NotRequired[Annotated[int | None, described("Episodes, if not the tasks times the attempts.")]]
    settings: NotRequired[dict[str, Any]]
    apps: NotRequired[Annotated[dict[str, str], described("The hash of each app's code.")]]
    tasks: NotRequired[Annotated[dict[str, str], described("The hash of each task's bundle.")]]
    started: NotRequired[Annotated[bool, described("False if the run's backend never came up.")]]
    regraded: NotRequired[
        Annotated[dict[str, str], described("The run that this one was scored again from.")]
    ]


class Spent(TypedDict):
    """`spent.json`: what a model has cost so far, including episodes that have no result."""

    cost_usd: float


class Process(TypedDict):
    """`process.json`: the process that last wrote the run."""

    pid: int
    host: str
    began: Annotated[float, described("In seconds since 1970.")]
    had: Annotated[int, described("The episodes that were finished when it began.")]
    command: list[str]
    cwd: str


def _outcome(outcome: Any, reward: Any, failure: str) -> dict[str, Any]:
    return {"properties": {"outcome": outcome, "reward": reward, "failure": {"type": failure}}}


PLAN = Format(Plan, "a run's plan", "copy the file again")
SPENT = Format(Spent, "an amount", "copy the file again")
PROCESS = Format(Process, "a record of a process", "delete the file")
RESULT = Format(
    Result,
    "a result",
    "remove the line and resume the run",
    rules={
        "required": "schema_version task_id split attempt steps outcome reward failure bundle_sha256".split(),
        "oneOf": [
            _outcome({"const": "passed"}, {"const": 1}, "null"),
            _outcome({"const": "model_failure"}, {"type": "number", "exclusiveMaximum": 1}, "null"),
            _outcome(
                {"enum": ["environment_failure", "harness_failure", "unsupported"]},
                {"type": "null"},
                "object",
            ),
        ],
    },
)


def read_result(document: Document, where: str) -> Result:
    """Read a result, and check what its readers rely on beyond the types of its fields."""
    result = RESULT.read(document, where)
    checks = {
        "its task_id is not a name": re.fullmatch(r"\w[^/\\\0]*", result.task_id),
        "its reward does not fit its outcome": (result.outcome in ("passed", "model_failure"))
        == (result.reward is not None),
        "its cost is not an amount": 0 <= result.usage.get("cost_usd", 0) < 1e9,
        "one of its apps has no name": all("name" in app for app in result.apps),
    }
    if fault := next((fault for fault, holds in checks.items() if not holds), None):
        raise InputError(f"{where}: is not {RESULT.noun} ({fault}); {RESULT.advice}")
    return result
