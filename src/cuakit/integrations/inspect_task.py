"""The kit as the task `cuakit/bench` of Inspect. See `docs/trainers.md#inspect`."""

import asyncio
import contextlib
import itertools
import json
from functools import partial
from typing import Any

import anyio
from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import (
    ChatMessage,
    ChatMessageAssistant,
    ChatMessageSystem,
    ChatMessageTool,
    ChatMessageUser,
    ContentImage,
    ContentReasoning,
    ContentText,
    GenerateConfig,
    ModelOutput,
    get_model,
)
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import ToolCall, ToolInfo
from inspect_ai.util import LimitExceededError

from cuakit._version import __version__
from cuakit.agents.conversation import Conversation
from cuakit.agents.profiles import get_profile, profile_for
from cuakit.core.errors import EnvironmentFailure
from cuakit.core.result import Result
from cuakit.integrations.task_choice import EnvPool, ModelEpisode, RequestTooLong, TaskChoice

_RESULT = "cuakit"  # its key in a sample's store
_GENERATED_COUNT = 100


def _part(part: dict[str, Any]) -> ContentText | ContentImage:
    is_text = part["type"] == "text"
    return ContentText(text=part["text"]) if is_text else ContentImage(image=part["image_url"]["url"])


def _message(message: dict[str, Any]) -> ChatMessage:
    """Convert a chat message. Inspect's own converter needs OpenAI's package, which its other providers do not."""
    role, content = message["role"], message["content"]
    content = content if isinstance(content, str) else [_part(part) for part in content]
    if role == "tool":
        return ChatMessageTool(content=content, tool_call_id=message["tool_call_id"])
    if role == "assistant":
        calls = [
            ToolCall(call["id"], call["function"]["name"], json.loads(call["function"]["arguments"]))
            for call in message.get("tool_calls", ())
        ]
        return ChatMessageAssistant(content=content, tool_calls=calls or None)
    return (ChatMessageSystem if role == "system" else ChatMessageUser)(content=content)


def _completion(output: ModelOutput) -> dict[str, Any]:
    said = output.message
    thoughts = [part.reasoning for part in said.content if isinstance(part, ContentReasoning)]
    calls = [
        {
            "id": call.id,
            "type": "function",
            "function": {"name": call.function, "arguments": json.dumps(call.arguments)},
        }
        for call in said.tool_calls or ()
    ]
    message = {"role": "assistant", "content": said.text, "reasoning": "".join(thoughts), "tool_calls": calls}
    ending = "length" if output.stop_reason == "max_tokens" else output.stop_reason
    return {"choices": [{"message": message, "finish_reason": ending}]}


async def _ask(state: TaskState, request: dict[str, Any]) -> dict[str, Any]:
    model = get_model()
    state.messages = [_message(message) for message in request.pop("messages")]
    tools = [ToolInfo(**tool["function"]) for tool in request.pop("tools", ())]
    known = {name: request.pop(name) for name in GenerateConfig.model_fields if name in request}
    # What the user has set, such as --temperature, wins over the profile.
    config = GenerateConfig(**known | {"extra_body": request or None}).merge(model.config)
    output = await model.generate(state.messages, tools, config=config)
    if output.stop_reason == "model_length":
        raise RequestTooLong(output.error or output.completion)
    state.output = output
    state.messages.append(output.message)
    return _completion(output)


async def _grade(episode: ModelEpisode, state: TaskState) -> None:
    with anyio.CancelScope(shield=True):
        state.store.set(_RESULT, (await episode.grade()).to_dict())


@solver
def play(
    dataset: str | None,
    config: str | None,
    options: dict[str, Any],
    profile: str | None,
    system_prompt: str | None,
    keep_screens: int | None,
) -> Solver:
    """Play and grade the task that a sample's id names."""
    pool = EnvPool(dataset, config, options)
    chosen = get_profile(profile) if profile else None

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        conversation = Conversation(
            chosen or profile_for(state.model.name),
            system_prompt=system_prompt,
            keep_screens=keep_screens,
        )
        with contextlib.closing(ModelEpisode(pool)) as episode:
            try:
                with contextlib.suppress(EnvironmentFailure):  # the grade reports it
                    await episode.start(str(state.sample_id))
                    await episode.play(conversation, partial(_ask, state))
            except (LimitExceededError, asyncio.CancelledError):
                # A model that runs out of tokens, messages or time is graded on what it has done.
                if episode.has_begun:
                    await _grade(episode, state)
                raise
            await _grade(episode, state)
        return state

    return solve


def _score(state: TaskState, *, all_or_nothing: bool) -> Score:
    stored = state.store.get(_RESULT)
    if stored is None:
        return Score.unscored(reason="aborted", explanation="The episode was stopped before it was graded.")
    result = Result.from_dict(stored)
    if result.failure:
        return Score.unscored(reason=result.failure.kind, explanation=result.failure.message)
    value = float(result.outcome == "passed") if all_or_nothing else result.reward
    return Score(value=value, answer=result.answer)


@scorer(metrics=[mean(), stderr()])
def passed() -> Scorer:
    """1 if the task was done in full, and otherwise 0."""

    async def score(state: TaskState, target: Target) -> Score:
        return _score(state, all_or_nothing=True)

    return score


@scorer(metrics=[mean(), stderr()])
def reward() -> Scorer:
    """The task's own reward, which gives partial credit."""

    async def score(state: TaskState, target: Target) -> Score:
        return _score(state, all_or_nothing=False)

    return score


@task
def bench(
    dataset: str | None = None,
    config: str | None = None,
    split: str | None = None,
    task_filter: str | None = None,
    generated: bool = False,
    apps: list[str] | str | None = None,
    levels: list[int] | list[str] | int | None = None,
    seed: int = 0,
    count: int | None = None,
    profile: str | None = None,
    system_prompt: str | None = None,
    keep_screens: int | None = None,
    options: dict[str, Any] | None = None,
) -> Task:
    """Computer-use tasks on the kit's web apps: a dataset's, or generated ones. `count` takes the first few."""
    # From the command line, one value is not in a list, and several numbers are a list of texts.
    choice = TaskChoice(
        dataset=dataset,
        config=config,
        split=split,
        task_filter=task_filter,
        generated=generated,
        apps=[apps] if isinstance(apps, str) else apps or (),
        levels=[levels] if isinstance(levels, int) else [int(level) for level in levels or ()],
        seed=seed,
    )
    task_ids = itertools.islice(choice.task_ids(), count or (_GENERATED_COUNT if generated else None))
    return Task(
        # The input is never sent, as the profile builds every request.
        dataset=[Sample(id=task_id, input=task_id) for task_id in task_ids],
        solver=play(dataset, config, options or {}, profile, system_prompt, keep_screens),
        scorer=[passed(), reward()],
        fail_on_error=False,
        version=__version__,
    )
