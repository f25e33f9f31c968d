"""`task.json`, as CUA-Gym writes it."""

from typing import Annotated, Any, NotRequired, TypedDict

from msgspec import Meta

from cuakit.core.fields import described


class Download(TypedDict):
    url: str
    path: str


class Parameters(TypedDict, total=False):
    command: str | list[str]
    files: list[Download]


class SetupStep(Parameters):
    """One step of setup. Its parameters may also stand in the step itself."""

    type: str
    parameters: NotRequired[Parameters | None]


class Evaluator(TypedDict, total=False):
    type: str
    url: str


class TaskFile(TypedDict):
    """A CUA-Gym task. Fields that are not named here are kept and ignored."""

    id: NotRequired[str | None]
    instruction: Annotated[str, Meta(min_length=1)]
    app_type: NotRequired[str | None]
    now: NotRequired[Annotated[str | None, described("Where the episode's clock starts, in ISO 8601.")]]
    config: NotRequired[list[SetupStep] | None]
    evaluator: Evaluator
    cuakit_rules: NotRequired[Annotated[list[dict[str, Any]], described("What arrives during an episode.")]]
    cuakit_phenomena: NotRequired[Annotated[list[str], described("Tags for what makes the task hard.")]]
    cuakit_max_steps: NotRequired[Annotated[int, Meta(ge=1), described("The task's own step budget.")]]
