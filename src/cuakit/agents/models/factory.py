"""Making the agent that `--agent model` names."""

from __future__ import annotations

import importlib
from dataclasses import asdict

from cuakit.agents.factory import AgentFactory
from cuakit.agents.models.model import ModelAgent, Provider
from cuakit.agents.profiles import DEFAULT, get_profile, profile_for
from cuakit.agents.profiles.profile import Profile
from cuakit.core.errors import InputError
from cuakit.core.extras import require
from cuakit.core.observation import ObservationSpec, Viewport
from cuakit.core.text import parse_object
from cuakit.llm.client import load_vendor
from cuakit.llm.config import (
    COMPATIBLE,
    DEFAULT_KEEP_SCREENS,
    TOOLS,
    ModelConfig,
    ModelOptions,
    find_key,
    split_model,
)

_CLASSES = {"anthropic": "Claude", "openai": "Responses", "google": "Gemini", COMPATIBLE: "Compatible"}
_MAY_CHANGE_ON_RESUME = ("key", "base_url", "request_retries", "price", "name", "vendor", "variables")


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


def _tool(vendor: str, name: str, given: str | None, has_screenshots: bool) -> str:
    if vendor == COMPATIBLE:
        return given or (profile_for(name) if has_screenshots else DEFAULT).name
    if given and given not in TOOLS[vendor]:
        raise InputError(f"--tool {given} is not one of this model's: use {', '.join(TOOLS[vendor])}")
    return given or TOOLS[vendor][0]


def _profile(vendor: str, tool: str) -> Profile | None:
    return get_profile(tool) if vendor == COMPATIBLE else None


def model_config(options: ModelOptions, *, has_screenshots: bool = True) -> ModelConfig:
    """Check the options, and find the model's key."""
    vendor, name = split_model(options.model, options.base_url)
    require("openai" if vendor == COMPATIBLE else vendor)
    profile = _profile(vendor, tool := _tool(vendor, name, options.tool, has_screenshots))
    if profile and profile.resize:
        require("profiles")
    config = ModelConfig(
        vendor,
        name,
        tool,
        find_key(vendor),
        options.base_url,
        keep_screens=options.keep_screens or (profile.screens if profile else DEFAULT_KEEP_SCREENS),
        system_prompt=options.system_prompt,
        max_tokens=options.max_tokens,
        request_retries=options.request_retries,
        logprobs=options.logprobs,
        price=_price(options.price),
        extra_body=parse_object(options.extra_body.encode(), "--extra-body"),
    )
    if options.max_cost_usd and config.cost(1, 1, 0, 0) is None:
        raise InputError(
            f"the price of {options.model} is not known, so --max-cost-usd needs --price INPUT,OUTPUT"
        )
    return config


def default_observe(config: ModelConfig) -> str:
    """Return what the model is shown unless `--observe` says otherwise."""
    profile = _profile(config.vendor, config.tool)
    return (
        "screenshot,dom"
        if config.tool == "browser_toolset" or (profile and profile.reads_text)
        else "screenshot"
    )


def model_factory(config: ModelConfig, observe: ObservationSpec, viewport: Viewport) -> AgentFactory:
    """Return a factory of agents that share one client of the model's provider."""
    profile = _profile(config.vendor, config.tool)
    if not (observe.screenshot or (profile and profile.reads_text)):
        raise InputError(f"--tool {config.tool} works from screenshots: leave out --observe")
    module = importlib.import_module(f"cuakit.agents.models.{config.vendor}")
    agent: type[ModelAgent] = getattr(module, _CLASSES[config.vendor])
    agent.check_screen(config, viewport.pixels)
    vendor = load_vendor(config.vendor)
    provider = Provider(config, vendor.connect(config), profile)
    identity = {"model": config.name if config.vendor == COMPATIBLE else f"{config.vendor}/{config.name}"}
    identity |= {key: value for key, value in asdict(config).items() if key not in _MAY_CHANGE_ON_RESUME}
    return AgentFactory(
        "model", lambda task: agent(provider), identity, lambda: vendor.disconnect(provider.client)
    )
