"""The options of `--agent model`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated

from cuakit.core.options import Amount, Count, Natural, option


@dataclass(frozen=True, kw_only=True)
class ModelOptions:
    model: Annotated[
        str | None,
        option("anthropic/NAME, openai/NAME or google/NAME; with --base-url, the server's name for it"),
    ] = None
    base_url: Annotated[
        str | None, option("of an OpenAI-compatible server, such as http://127.0.0.1:8000/v1", "URL")
    ] = None
    tool: Annotated[
        str | None, option("the vendor's tool; for a compatible server, json (default), functions or qwen")
    ] = None
    max_cost_usd: Annotated[Amount | None, option("send no request once this much is spent", "USD")] = None
    price: Annotated[
        str | None, option("dollars per million tokens, for a model whose price is not known", "IN,OUT")
    ] = None
    keep_screens: Annotated[Count, option("recent observations kept", "N")] = 3
    max_tokens: Annotated[Count, option("per reply", "N")] = 4096
    request_retries: Annotated[Natural, option("of a failed request", "N")] = 6
    logprobs: Annotated[bool, option("ask a compatible server for token ids and log probabilities")] = False
    extra_body: Annotated[str, option("more fields for each request, such as temperature", "JSON")] = "{}"
