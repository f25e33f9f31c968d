"""The kit as a taskset of verifiers, which prime-rl trains on. See `docs/trainers.md#verifiers`."""

import json
import re
import weakref
from collections.abc import Iterator
from functools import cache
from typing import Any

import openai
import verifiers.v1 as vf

from cuakit.agents.conversation import Conversation
from cuakit.agents.profiles import profile_for
from cuakit.core.errors import EnvironmentFailure
from cuakit.integrations.task_choice import EnvPool, ModelEpisode, RequestTooLong, TaskChoice

_TOO_LONG = re.compile(r"context (?:length|size|window)|too long|too many tokens", re.IGNORECASE)


class CuakitData(vf.TaskData):
    """A task, and where it is. prime-rl's workers get this, and never load the taskset."""

    id: str
    dataset: str | None = None
    config: str | None = None


class CuakitTaskConfig(vf.TaskConfig):
    profile: str | None = None
    """How the model is prompted and its replies are read. By default, the model's name decides."""
    keep_screens: int | None = None
    """How many of the latest observations a request shows."""
    options: dict[str, Any] = {}  # noqa: RUF012 (pydantic copies it)
    """Keywords of `cuakit.Env`, such as observe, max_steps and look."""


class CuakitTasksetConfig(vf.TasksetConfig):
    task: CuakitTaskConfig = CuakitTaskConfig()
    dataset: str | None = None
    """A folder or a Hub id. By default, the built-in dataset."""
    config: str | None = None
    """One of the dataset's configs, such as hard."""
    split: str | None = None
    task_filter: str | None = None
    """A pattern of task ids, such as mail-*."""
    generated: bool = False
    """Draw training tasks without end, in place of a dataset's."""
    apps: list[str] = []  # noqa: RUF012
    levels: list[int] = []  # noqa: RUF012
    seed: int = 0


# By the trace's id, which is all that a task and a harness have in common.
_playing: dict[str, tuple[ModelEpisode, CuakitTaskConfig]] = {}


@cache
def _pool(dataset: str | None, config: str | None, options: str) -> EnvPool:
    return EnvPool(dataset, config, json.loads(options))


def _close(trace_id: str) -> None:
    if playing := _playing.pop(trace_id, None):
        playing[0].close()


class CuakitTask(vf.Task[CuakitData, vf.State, CuakitTaskConfig]):
    @property
    def key(self) -> str:
        return str(self.data.id)

    async def setup(self, trace: vf.Trace, runtime: vf.Runtime) -> None:
        episode = ModelEpisode(_pool(self.data.dataset, self.data.config, json.dumps(self.config.options)))
        _playing[trace.id] = episode, self.config
        # Some checks of vf-validate call no hook at their end.
        weakref.finalize(trace, _close, trace.id).atexit = False
        await episode.start(self.data.id)

    @vf.reward
    async def reward(self, trace: vf.Trace) -> float:
        """Raise for a broken episode: verifiers leaves out a trace that has an error."""
        episode, _ = _playing[trace.id]
        if not episode.has_begun:
            raise RuntimeError("the episode was stopped before its first screen")
        result = await episode.grade()
        trace.info["cuakit"] = result.to_dict()
        if result.reward is None:
            assert result.failure
            raise EnvironmentFailure(result.failure)
        trace.record_metric("passed", float(result.outcome == "passed"))
        return result.reward


class CuakitTaskset(vf.Taskset[CuakitTask, CuakitTasksetConfig]):
    def __init__(self, config: CuakitTasksetConfig) -> None:
        super().__init__(config)
        self.INFINITE = config.generated

    def load(self) -> Iterator[CuakitTask]:
        choice = TaskChoice(**self.config.model_dump(include=set(TaskChoice.__dataclass_fields__)))
        for task_id in choice.task_ids():
            # verifiers requires a prompt. The model never sees it, as the profile builds every request.
            data = CuakitData(
                id=task_id, name=task_id, prompt=task_id, dataset=choice.dataset, config=choice.config
            )
            yield CuakitTask(data, self.config.task)


class CuakitHarness(vf.Harness[vf.HarnessConfig]):
    """Plays the episode in this process. verifiers' own harnesses would resend every earlier screenshot."""

    APPENDS_SYSTEM_PROMPT = True
    EXECUTES_CODE = False
    NEEDS_CONTAINER = False

    async def launch(
        self,
        ctx: vf.ModelContext,
        trace: vf.Trace,
        runtime: vf.Runtime,
        endpoint: str,
        secret: str,
        mcp_urls: dict[str, str],
        data: vf.TaskData,
    ) -> vf.ProgramResult:
        episode, config = _playing[trace.id]
        conversation = Conversation(
            config.profile or profile_for(ctx.model),
            system_prompt=data.system_prompt,
            keep_screens=config.keep_screens,
        )
        # The endpoint is verifiers' own, on this machine, so no proxy applies.
        direct = openai.DefaultAsyncHttpxClient(trust_env=False)
        client = openai.AsyncOpenAI(base_url=endpoint, api_key=secret, timeout=None, http_client=direct)

        async def ask(request: dict[str, Any]) -> Any:
            messages = request.pop("messages")
            try:
                return await client.chat.completions.create(
                    model=ctx.model, messages=messages, extra_body=request
                )
            except openai.APIStatusError as error:
                if error.status_code == 413 or (error.status_code == 400 and _TOO_LONG.search(error.message)):
                    raise RequestTooLong(error.message) from error
                raise

        try:
            async with client:
                await episode.play(conversation, ask)
        except openai.APIStatusError:
            # A limit on turns or tokens arrives as a refused request. The episode is then graded as it stands.
            if trace.stop_condition is None:
                raise
        return vf.ProgramResult(exit_code=0, stdout="", stderr="")

    async def cleanup(self, trace: vf.Trace, runtime: vf.Runtime) -> None:
        _close(trace.id)


class CuakitEnvConfig(vf.EnvConfig):
    # verifiers would otherwise start a sandbox in Prime's cloud for each episode.
    agent: vf.AgentConfig = vf.AgentConfig(runtime=vf.SubprocessConfig())


class CuakitEnv(vf.Env[CuakitEnvConfig]):
    async def run(self, task: vf.Task, agents: vf.Agents) -> None:
        trace = await agents.agent.run(task)
        # verifiers does not count a scoring timeout as an error, and reads the missing reward as 0.
        if trace.ok and trace.rewards.get("reward") is None:
            trace.record_error(RuntimeError("the episode was not graded in time"))
