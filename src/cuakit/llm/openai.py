"""The client for OpenAI's Responses API."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

import openai

from cuakit.llm.client import REQUEST_TIMEOUT, Refused, data_url, retry_after
from cuakit.llm.config import ModelConfig


def connect(config: ModelConfig) -> Any:
    return openai.AsyncOpenAI(
        api_key=config.key,
        base_url=config.base_url or config.variables.get("OPENAI_BASE_URL"),
        organization=config.variables.get("OPENAI_ORG_ID"),
        project=config.variables.get("OPENAI_PROJECT_ID"),
        max_retries=0,
        timeout=REQUEST_TIMEOUT,
    )


async def disconnect(client: Any) -> None:
    await client.close()


@contextlib.contextmanager
def refusals() -> Iterator[None]:
    try:
        yield
    except openai.APIStatusError as error:
        status = 404 if error.code == "model_not_found" else error.status_code
        raise Refused(status, error.message, retry_after(error.response.headers)) from None
    except openai.APIConnectionError as error:
        raise Refused(None, f"{error.request.url.host} cannot be reached: {error.message}") from None


async def answer(client: Any, config: ModelConfig, parts: Sequence[str | bytes]) -> str:
    content = [
        {"type": "input_text", "text": part}
        if isinstance(part, str)
        else {"type": "input_image", "image_url": data_url(part), "detail": "auto"}
        for part in parts
    ]
    with refusals():
        reply = await client.responses.create(
            model=config.name,
            input=[{"role": "user", "content": content}],
            max_output_tokens=config.max_tokens,
        )
    return str(reply.output_text)
