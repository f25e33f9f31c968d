"""The environment variables that hold providers' keys and addresses."""

from __future__ import annotations

import os

from cuakit.core.envfile import saved_variables
from cuakit.llm.config import KEY_VARIABLES

_KEYS = tuple(dict.fromkeys(name for names in KEY_VARIABLES.values() for name in names))
ENDPOINT_VARIABLES = (
    "ANTHROPIC_BASE_URL",
    "GOOGLE_GEMINI_BASE_URL",
    "OPENAI_BASE_URL",
    "OPENAI_ORG_ID",
    "OPENAI_PROJECT_ID",
)
PROVIDER_VARIABLES = (*_KEYS, *ENDPOINT_VARIABLES)


def provider_variables() -> dict[str, str]:
    """Return the ones that are set here, for a command that runs in another process or a container."""
    saved = saved_variables()
    found = {name: saved.get(name) for name in _KEYS}
    found |= {name: os.environ[name] for name in PROVIDER_VARIABLES if os.environ.get(name)}
    return {name: value for name, value in found.items() if value}
