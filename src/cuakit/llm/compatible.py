"""The client for any server that speaks OpenAI's chat completions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from cuakit.llm import openai
from cuakit.llm.client import Refused, data_url, split_thinking
from cuakit.llm.config import ModelConfig

connect, disconnect = openai.connect, openai.disconnect


def first_choice(reply: Any) -> Any:
    if not getattr(reply, "choices", None):
        raise Refused(502, f"its answer is not a chat completion: {reply!r:.200}")
    return reply.choices[0]


def _content_part(part: str | bytes) -> dict[str, Any]:
    if isinstance(part, str):
        return {"type": "text", "text": part}
    return {"type": "image_url", "image_url": {"url": data_url(part)}}


async def answer(client: Any, config: ModelConfig, parts: Sequence[str | bytes]) -> str:
    texts = [part for part in parts if isinstance(part, str)]
    content = "\n\n".join(texts) if len(texts) == len(parts) else [_content_part(part) for part in parts]
    with openai.refusals():
        reply = await client.chat.completions.create(
            model=config.name,
            messages=[{"role": "user", "content": content}],
            max_tokens=config.max_tokens,
        )
    return split_thinking(first_choice(reply).message.content or "")[1]
