"""Making the agent that `--agent model` names."""

from __future__ import annotations

import importlib

from cuakit.agents.models.model import ModelAgent
from cuakit.llm.config import COMPATIBLE

_CLASSES = {"anthropic": "Claude", "openai": "Responses", "google": "Gemini", COMPATIBLE: "Compatible"}


def agent_class(vendor: str) -> type[ModelAgent]:
    agent: type[ModelAgent] = getattr(
        importlib.import_module(f"cuakit.agents.models.{vendor}"), _CLASSES[vendor]
    )
    return agent
