"""Profiles: how each family of open models is prompted, and how its replies are read."""

from __future__ import annotations

import re
from pathlib import Path

from cuakit.agents.custom import load_name
from cuakit.agents.profiles import fara, generic, pyautogui, qwen, uitars
from cuakit.agents.profiles.profile import Profile
from cuakit.core.errors import InputError

DEFAULT = generic.JSON
# Where a model's name fits several, the later one wins. So those that were made from Qwen come after it.
_BUILT_IN = (
    *(generic.JSON, generic.FUNCTIONS, generic.QWEN),
    *(qwen.QWEN2_5_VL, qwen.QWEN3_VL, qwen.QWEN3_5, qwen.EVOCUA),
    *(uitars.UI_TARS, pyautogui.PYAUTOGUI, pyautogui.OPENCUA, fara.FARA, fara.FARA_1_5),
)
PROFILES = {profile.name: profile for profile in _BUILT_IN}


def register_profile(profile: Profile) -> None:
    """Add a profile, for `tool=` and `Conversation` to take by its name. Its `models` win over the built-in ones."""
    if any(profile.name == each.name for each in _BUILT_IN):
        raise InputError(f"{profile.name!r} is a built-in profile: choose another name")
    PROFILES[profile.name] = profile


def get_profile(name: str) -> Profile:
    """Return the profile of this name, or the one that `file.py:name` defines."""
    file, _, variable = name.rpartition(":")
    if file.endswith(".py"):
        if not isinstance(found := load_name(Path(file).expanduser(), variable), Profile):
            raise InputError(f"{file}: has no cuakit.Profile named {variable!r}")
        return found
    if name not in PROFILES:
        raise InputError(f"there is no profile {name!r}: use one of {', '.join(PROFILES)}, or file.py:name")
    return PROFILES[name]


def profile_for(model: str) -> Profile:
    """Return the profile that a model's name suggests, or else the kit's own."""
    fitting = [
        each for each in PROFILES.values() if each.models and re.search(each.models, model, re.IGNORECASE)
    ]
    return fitting[-1] if fitting else DEFAULT
