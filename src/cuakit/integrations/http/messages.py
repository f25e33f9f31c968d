"""The bodies of the HTTP API's requests and answers, from which its OpenAPI document is made."""

from typing import Annotated, Any, Literal, Required, TypedDict

from cuakit.core.answer import STATUSES
from cuakit.core.fields import described
from cuakit.core.observation import Observation
from cuakit.core.options import Natural, Options
from cuakit.llm.keys import PROVIDER_VARIABLES

_KEYS = described(
    "Variables for the judge's provider. A reset without them uses the last ones given.",
    properties={name: {"type": "string", "pattern": "^[ -~]*$"} for name in PROVIDER_VARIABLES},
    required=[],
    additionalProperties=False,
)


class Reset(Options, total=False):
    task_id: Required[str]
    seed: Annotated[Natural | None, described("Above 0, a variant of the task.")]
    episode: Annotated[str | None, described("An episode to close first.")]
    mode: Annotated[
        Literal["steps", "url", "browser", "display"], described("Who drives; by default, /step.")
    ]
    dataset: Annotated[str | None, described("A folder on the server, or a Hub id.")]
    config: Annotated[str | None, described("One of the dataset's configs.")]
    record: Annotated[str | None, described("A run folder on the server.")]
    agent_name: Annotated[str | None, described("What the recorded results call the agent.")]
    trust_scripts: bool
    keys: Annotated[dict[str, Any], _KEYS]


class ForEpisode(TypedDict, total=False):
    episode: Annotated[str | None, described("May be left out while only one is live.")]


class Step(ForEpisode, total=False):
    action: Annotated[Any, described("A call, or a list of them. The body may also be the call itself.")]


class Record(ForEpisode, total=False):
    action: Required[Annotated[Any, described("The call that was made, or a list of them.")]]
    format: Annotated[str, described("canonical, or a vendor's, as in /step.")]
    screenshot: Annotated[str, described("What the page then showed: a PNG file, in base64.")]
    url: str
    message: Annotated[str, described("What the agent said.")]


class Evaluate(ForEpisode, total=False):
    answer: Annotated[str | None, described("The agent's final text, in place of that of a `done`.")]
    status: Annotated[str | None, described("What it said of its work.", enum=[*STATUSES, None])]


class Abort(ForEpisode):
    reason: str


class Empty(TypedDict):
    pass


class Started(TypedDict, total=False):
    episode: Required[str]
    task_id: str
    instruction: str
    url: Required[str]
    urls: dict[str, str]
    cdp_url: str
    display: str | None
    observation: Observation


class Stepped(TypedDict):
    episode: str
    observation: Observation


class Recorded(TypedDict, total=False):
    episode: str
    steps: int


class Scored(TypedDict, total=False):
    episode: str
    score: float | None


class Closed(TypedDict, total=False):
    closed: str


class Error(TypedDict):
    error: str


REQUESTS: dict[str, type] = {
    "reset": Reset,
    "step": Step,
    "record": Record,
    "evaluate": Evaluate,
    "abort": Abort,
    "close": ForEpisode,
    "stop": Empty,
}
