"""One question to a model, outside any episode's conversation: what judges need."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from cuakit.core.errors import Fault
from cuakit.core.extras import require
from cuakit.llm.client import Refused, back_off, load_vendor
from cuakit.llm.config import COMPATIBLE, ModelConfig, find_key, split_model

_TRIES = 4


def configure(
    model: str, base_url: str | None, variables: Mapping[str, str], max_tokens: int = 1024
) -> ModelConfig:
    """Return a model's configuration. It raises `InputError` for a wrong name, extra or key."""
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
    """Ask one question of texts and PNG or JPEG pictures. `variables` win over the environment's."""
    config = configure(model, base_url, variables or {}, max_tokens)
    vendor = load_vendor(config.vendor)
    client, tries = vendor.connect(config), 0
    try:
        while True:
            try:
                return await vendor.answer(client, config, parts)
            except Refused as refusal:
                if not refusal.passing or tries + 1 == _TRIES:
                    raise Fault(
                        "provider_error", f"{model} did not answer ({refusal.summary(config)})"
                    ) from None
                await back_off(refusal, tries)
                tries += 1
    finally:
        await vendor.disconnect(client)
