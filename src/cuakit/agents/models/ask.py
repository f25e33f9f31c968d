"""One question to a model, outside any episode's conversation: what judges need."""

from __future__ import annotations

import importlib
from collections.abc import Mapping, Sequence

from cuakit.agents.models.config import COMPATIBLE, ModelConfig, find_key, split_model
from cuakit.agents.models.model import ModelAgent, Provider, Refused, back_off
from cuakit.errors import Fault
from cuakit.extras import require

_CLASSES = {"anthropic": "Claude", "openai": "Responses", "google": "Gemini", COMPATIBLE: "Compatible"}
_TRIES = 4


def agent_class(vendor: str) -> type[ModelAgent]:
    agent: type[ModelAgent] = getattr(
        importlib.import_module(f"cuakit.agents.models.{vendor}"), _CLASSES[vendor]
    )
    return agent


def configure(
    model: str, base_url: str | None, variables: Mapping[str, str], max_tokens: int = 1024
) -> ModelConfig:
    """Raises `InputError` for a name, an extra or a key that is wrong, so call it before any long work."""
    vendor, name = split_model(model, base_url)
    require("openai" if vendor == COMPATIBLE else vendor)
    return ModelConfig(
        vendor, name, "", find_key(vendor, variables), base_url, max_tokens=max_tokens, variables=variables
    )


async def ask(
    model: str,
    base_url: str | None,
    parts: Sequence[str | bytes],
    max_tokens: int,
    variables: Mapping[str, str] | None = None,
) -> str:
    """`parts` are texts, and PNG or JPEG pictures. `variables` win over the environment's."""
    config = configure(model, base_url, variables or {}, max_tokens)
    kind = agent_class(config.vendor)
    agent, tries = kind(Provider(config, kind.connect(config))), 0
    try:
        while True:
            try:
                return await agent.answer(parts)
            except Refused as refusal:
                if not refusal.passing or tries + 1 == _TRIES:
                    raise Fault(
                        "provider_error", f"{model} did not answer ({refusal.summary(config)})"
                    ) from None
                await back_off(refusal, tries)
                tries += 1
    finally:
        await kind.disconnect(agent.client)
