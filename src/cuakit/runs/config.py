"""`RunConfig`: everything that `cuakit run` and `cuakit.run` are asked to do, as one value."""

from __future__ import annotations

import contextlib
import difflib
import json
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self, cast

import msgspec

from cuakit.compile.selection import Selection
from cuakit.core.errors import InputError
from cuakit.core.options import (
    DEFAULT_MAX_STEPS,
    Amount,
    Count,
    Natural,
    Options,
    option,
    option_fields,
    with_step_limit,
)
from cuakit.llm.config import ModelOptions

CONTAINER_BACKENDS = ("docker", "podman", "daytona")
if TYPE_CHECKING:
    AgentSpec = Any  # a name, or the user's own function, class or object
else:
    AgentSpec = str  # flags and JSON hold only names


@dataclass(frozen=True, kw_only=True)
class RunConfig(ModelOptions, Selection):
    """A run's options. Each annotated field is a flag of `cuakit run` and a keyword of `cuakit.run`."""

    agent: Annotated[
        AgentSpec,
        option("idle, reference, reference-pixels (by mouse and keyboard), model, command, or file.py:name"),
    ]
    command: Annotated[
        str | None, option("with --agent command, a shell command that plays one episode", "COMMAND")
    ] = None
    agent_name: Annotated[str | None, option("what results and reports call the agent", "NAME")] = None
    out: Annotated[Path | None, option("the run folder (default: a new one under runs/)", "DIR")] = None
    attempts: Annotated[Count, option("episodes per task", "N")] = 1
    seed: Annotated[Sequence[Natural], option("play these variants; may be repeated", "N|N-M")] = ()
    max_seconds: Annotated[Amount, option("the agent's own time", "S")] = 1800
    retries: Annotated[Natural, option("of environment and harness failures", "N")] = 0
    resume: Annotated[bool, option("finish the run in --out")] = False
    dry_run: Annotated[bool, option("check everything and print the plan, but play nothing")] = False
    detach: Annotated[bool, option("go on in the background; see `cuakit runs`")] = False
    video: Annotated[bool, option("also keep each episode as video.mp4")] = False
    report: Annotated[bool, option("end by writing the run's report")] = False
    trust_scripts: Annotated[bool, option("run outside scripts without a sandbox")] = False
    on: Annotated[
        Literal["local", "docker", "podman", "daytona", "ray"],
        option("where to run; docker is Docker or Podman, whichever works"),
    ] = "local"
    jobs: Annotated[Count | None, option("episodes at once (default: one per core)")] = None
    workers: Annotated[
        Count | None, option("processes to share them among (default: one per 6 cores in use)", "N")
    ] = None
    ray_address: Annotated[
        str | None,
        option("with --on ray (default: RAY_ADDRESS, else the cluster of this machine)", "ADDRESS"),
    ] = None
    copy: Annotated[
        Sequence[Path],
        option("a file or folder that your agent reads, to take into the container; may be repeated", "PATH"),
    ] = ()
    # The episode options that were given. Their flags and keywords stand beside the others.
    episode: Options = field(default_factory=lambda: Options(max_steps=DEFAULT_MAX_STEPS, task_budget=True))

    def __post_init__(self) -> None:
        if self.resume and not self.out:
            raise InputError("--resume needs --out, the folder of the run to finish")
        if self.on != "ray" and self.ray_address:
            raise InputError("--ray-address goes with --on ray")
        if (self.agent == "command") != bool(self.command and self.command.strip()) and self.agent != "":
            raise InputError("--agent command and --command 'PROGRAM ...' go together")
        if self.agent != "model" and (self.model or self.base_url):
            raise InputError("--model and --base-url go with --agent model")

    @classmethod
    def from_keywords(cls, keywords: Mapping[str, Any]) -> Self:
        """Check keywords and make a config of them. None is the default, except that it lifts `max_steps`."""
        own, given = _FIELDS, with_step_limit(keywords)
        names = [*own, *option_fields(Options)]
        if unknown := next((name for name in given if name not in names), None):
            close = difflib.get_close_matches(unknown, names, 1)
            advice = f"did you mean {close[0]!r}?" if close else "the keywords are the flags of `cuakit run`"
            raise InputError(f"there is no option {unknown!r}: {advice}")
        agent = given.pop("agent", None)
        if not (isinstance(agent, str) or callable(agent) or callable(getattr(agent, "act", None))):
            raise InputError(f"agent cannot be {agent!r:.80}: give an agent's name, a function or a class")
        values = {
            name: _plain(name, value)
            for name, value in given.items()
            if name == "max_steps" or not (value is None or (name in own and value is own[name].default))
        }
        episode = {name: values.pop(name) for name in list(values) if name not in own}
        name = agent if isinstance(agent, str) else ""
        try:
            config = msgspec.convert(values | {"agent": name, "episode": episode}, cls, dec_hook=_path)
        except msgspec.ValidationError as error:
            if not (found := re.fullmatch(r"(.*?) - at .*`\$(?:\.episode)?\.(\w+).*", str(error))):
                raise InputError(str(error)) from None
            raise InputError(f"{found[2]} cannot be {given[found[2]]!r:.80}: {found[1]}") from None
        return replace(config, agent=agent)

    def portable(self) -> Self:
        """Return the config with an agent that another process can load."""
        from cuakit.agents.custom import import_path

        if not (agent := self.agent if isinstance(self.agent, str) else import_path(self.agent)):
            raise InputError(
                "this agent cannot be loaded by another process, as workers, on and detach need: "
                "define it at the top level of a .py file"
            )
        return replace(self, agent=agent)

    def to_keywords(self) -> dict[str, Any]:
        """Return the config as JSON values, from which `from_keywords` makes it again in another process."""
        config, own = self.portable(), _FIELDS
        values = {name: value for name in own if (value := getattr(config, name)) != own[name].default}
        return {name: _plain(name, value) for name, value in (values | dict(self.episode)).items()}


_FIELDS = option_fields(cast(Any, RunConfig))


def _parse_seeds(text: str) -> range:
    """Parse `N` or `N-M`."""
    first, _, last = text.partition("-")
    if not (first.isdecimal() and (last or first).isdecimal() and 0 <= int(last or first) - int(first) < 1e6):
        raise InputError(f"seed must be a whole number, or a range such as 1-20, not {text!r}")
    return range(int(first), int(last or first) + 1)


def _path(kind: type, value: Any) -> Path:
    if not isinstance(value, str):
        raise TypeError(f"Expected a path, got `{type(value).__name__}`")
    return Path(value)


def _plain(name: str, value: Any) -> Any:
    """Turn the forms in which Python code may give an option into the JSON value of its field."""
    if isinstance(value, float) and not abs(value) < 1e9:
        raise InputError(f"{name} cannot be {value}: give a number below a billion")
    if isinstance(value, Mapping):
        with contextlib.suppress(TypeError, ValueError):  # the field's own check refuses what is not JSON
            return json.dumps(dict(value)) if name == "extra_body" else dict(value)
        return value
    many = isinstance(value, Iterable) and not isinstance(value, str | bytes)
    items = [
        os.fspath(each) if isinstance(each, os.PathLike) else each for each in (value if many else [value])
    ]
    if name == "seed":
        return [seed for each in items for seed in (_parse_seeds(each) if isinstance(each, str) else [each])]
    if name == "price" and many:
        return ",".join(map(str, items))
    if many or name in ("task_filter", "copy"):
        return items
    return value.isoformat() if isinstance(value, date) else items[0]
