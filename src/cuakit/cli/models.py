"""`--agent model`: from its flags to a player."""

from __future__ import annotations

from argparse import Namespace
from dataclasses import asdict
from typing import Any

from cuakit.agents.factory import AgentFactory
from cuakit.agents.models.factory import agent_class
from cuakit.agents.models.model import Provider
from cuakit.core.errors import InputError
from cuakit.core.extras import require
from cuakit.core.text import parse_object
from cuakit.episode.settings import settings_from
from cuakit.llm.client import load_vendor
from cuakit.llm.config import COMPATIBLE, TOOLS, ModelConfig, find_key, split_model

_FREE_TO_CHANGE = ("key", "base_url", "request_retries", "price", "name", "vendor", "variables")


def _price(text: str | None) -> tuple[float, ...] | None:
    try:
        price = tuple(map(float, text.split(","))) if text else None
    except ValueError:
        price = ()
    if price is not None and (len(price) not in (2, 3, 4) or not all(0 <= part < 1e6 for part in price)):
        raise InputError(
            f"--price {text}: give dollars per million tokens as INPUT,OUTPUT, and optionally ,CACHE_READ,CACHE_WRITE"
        )
    return price


def model_factory(args: Namespace, options: dict[str, Any]) -> AgentFactory:
    """Also sets what the model observes in `options`, unless the user has."""
    vendor, name = split_model(args.model, args.base_url)
    require("openai" if vendor == COMPATIBLE else vendor)
    tool = args.tool or TOOLS[vendor][0]
    if tool not in TOOLS[vendor]:
        raise InputError(f"--tool {tool} is not one of this model's: use {', '.join(TOOLS[vendor])}")
    observe = options.setdefault(
        "observe", "screenshot,dom" if tool in ("browser_toolset", "json", "functions") else "screenshot"
    )
    if tool not in ("json", "functions") and observe == "dom":
        raise InputError(f"--tool {tool} works from screenshots: leave out --observe")
    config = ModelConfig(
        vendor,
        name,
        tool,
        find_key(vendor),
        args.base_url,
        keep_screens=args.keep_screens,
        max_tokens=args.max_tokens,
        request_retries=args.request_retries,
        logprobs=args.logprobs,
        price=_price(args.price),
        extra_body=parse_object(args.extra_body.encode(), "--extra-body"),
    )
    if args.max_cost_usd and config.cost(1, 1, 0, 0) is None:
        raise InputError(
            f"the price of {args.model} is not known, so --max-cost-usd needs --price INPUT,OUTPUT"
        )
    agent = agent_class(vendor)
    agent.check_screen(config, settings_from(**options).viewport.pixels)
    provider = Provider(config, load_vendor(vendor).connect(config))
    identity = {"model": args.model} | {
        key: value for key, value in asdict(config).items() if key not in _FREE_TO_CHANGE
    }
    return AgentFactory(
        "model",
        lambda task: agent(provider),
        identity,
        lambda: load_vendor(vendor).disconnect(provider.client),
    )
