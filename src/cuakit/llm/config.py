"""Which model to ask, with which key, at what price."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from cuakit.core.envfile import saved_variables
from cuakit.core.errors import InputError
from cuakit.core.options import Amount, Count, Natural, option

COMPATIBLE = "compatible"
DEFAULT_KEEP_SCREENS = 3
KEY_VARIABLES = {
    "anthropic": ("ANTHROPIC_API_KEY",),
    "openai": ("OPENAI_API_KEY",),
    "google": ("GEMINI_API_KEY", "GOOGLE_API_KEY"),
    COMPATIBLE: ("OPENAI_API_KEY",),
}
# Each vendor's tools, first the default. A compatible server's are the profiles.
TOOLS = {
    "anthropic": (
        "computer_toolset",
        "browser_toolset",
        "computer_20251124",
        "computer_20250124",
        "computer_20241022",
    ),
    "openai": ("computer", "computer_use_preview"),
    "google": ("computer_use",),
}


@dataclass(frozen=True, kw_only=True)
class ModelOptions:
    """The options of `--agent model`."""

    model: Annotated[
        str | None,
        option("anthropic/NAME, openai/NAME or google/NAME; with --base-url, the server's name for it"),
    ] = None
    base_url: Annotated[
        str | None, option("of an OpenAI-compatible server, such as http://127.0.0.1:8000/v1", "URL")
    ] = None
    tool: Annotated[
        str | None,
        option("the vendor's tool; for a compatible server, a profile (default: by the model's name)"),
    ] = None
    system_prompt: Annotated[str | None, option("in place of the kit's or the profile's", "TEXT")] = None
    max_cost_usd: Annotated[Amount | None, option("send no request once this much is spent", "USD")] = None
    price: Annotated[
        str | None, option("dollars per million tokens, for a model whose price is not known", "IN,OUT")
    ] = None
    keep_screens: Annotated[
        Count | None, option("recent observations kept, if not as in the profile", "N")
    ] = None
    max_tokens: Annotated[Count, option("per reply", "N")] = 4096
    request_retries: Annotated[Natural, option("of a failed request", "N")] = 6
    logprobs: Annotated[bool, option("ask a compatible server for token ids and log probabilities")] = False
    extra_body: Annotated[str, option("more fields for each request, such as temperature", "JSON")] = "{}"


@dataclass(frozen=True)
class ModelConfig:
    vendor: str
    name: str
    tool: str
    key: str = field(repr=False)
    base_url: str | None = None
    keep_screens: int = DEFAULT_KEEP_SCREENS
    max_tokens: int = ModelOptions.max_tokens
    request_retries: int = ModelOptions.request_retries
    logprobs: bool = False
    price: tuple[float, ...] | None = None  # per million tokens: input, output, cache reads, cache writes
    extra_body: dict[str, Any] = field(default_factory=dict)
    system_prompt: str | None = None
    # The provider's variables, such as its address, where they are not the environment's.
    variables: Mapping[str, str] = field(default_factory=dict, repr=False)

    def redact(self, text: str) -> str:
        """Remove the key from a text. Providers quote a wrong key back in their errors."""
        return text.replace(self.key, "[key]") if len(self.key) > 7 else text

    def cost(self, prompt: int, completion: int, cached: int, cache_written: int) -> float | None:
        """Return a request's price, or None if unknown. `prompt` counts every input token, cached or not."""
        if self.price:
            fresh, output, read, write = (*self.price, self.price[0], self.price[0])[:4]
            plain = prompt - cached - cache_written
            return (plain * fresh + cached * read + cache_written * write + completion * output) / 1e6
        if self.vendor == COMPATIBLE:
            return None
        from genai_prices import Usage, calc_price

        usage = Usage(
            input_tokens=prompt,
            output_tokens=completion,
            cache_read_tokens=cached,
            cache_write_tokens=cache_written,
        )
        try:
            return float(calc_price(usage, self.name, provider_id=self.vendor).total_price)
        except LookupError:
            return None


def split_model(model: str | None, base_url: str | None) -> tuple[str, str]:
    if not model:
        raise InputError(
            "--agent model needs --model, such as anthropic/<name>, openai/<name> or google/<name>"
        )
    if base_url:
        if not base_url.startswith(("http://", "https://")):
            raise InputError("--base-url must be a URL, such as http://127.0.0.1:8000/v1")
        return COMPATIBLE, model
    vendor, _, name = model.partition("/")
    if vendor not in ("anthropic", "openai", "google") or not name:
        raise InputError(
            f"--model {model}: start it with anthropic/, openai/ or google/, or give a server's --base-url"
        )
    return vendor, name


def find_key(vendor: str, given: Mapping[str, str] | None = None) -> str:
    """Look for a key in the `given` variables, then the environment, then `.env`."""
    names = KEY_VARIABLES[vendor]

    def first(source: Mapping[str, str]) -> str:
        return next(filter(None, (source.get(name, "").strip() for name in names)), "")

    key = first(given or {}) or first(os.environ) or first(saved_variables())
    if not key and vendor != COMPATIBLE:
        raise InputError(f"there is no key for {vendor}: set {names[0]} in the environment, or in .env")
    return key or "none"


@dataclass(frozen=True)
class Judge:
    """The model behind `reward_judge`."""

    model: str
    base_url: str | None = None
    variables: Mapping[str, str] = field(default_factory=dict, repr=False, hash=False)  # its key and address
