"""The variables by which models' providers are reached."""

from __future__ import annotations

import os
from pathlib import Path

from cuakit.agents.models.config import KEY_VARIABLES

_KEYS = tuple(dict.fromkeys(name for names in KEY_VARIABLES.values() for name in names))
PROVIDER_VARIABLES = (
    *_KEYS,
    *(
        "ANTHROPIC_BASE_URL",
        "GOOGLE_GEMINI_BASE_URL",
        "OPENAI_BASE_URL",
        "OPENAI_ORG_ID",
        "OPENAI_PROJECT_ID",
    ),
)


def provider_variables() -> dict[str, str]:
    """Those that a command would find here, for one that runs in another process or place."""
    from dotenv import dotenv_values

    saved = dotenv_values(Path(".env"), encoding="utf-8-sig")
    found = {name: saved.get(name) for name in _KEYS}
    found |= {name: os.environ[name] for name in PROVIDER_VARIABLES if os.environ.get(name)}
    return {name: value for name, value in found.items() if value}
