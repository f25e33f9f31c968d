"""The optional parts of the kit, and what each one needs installed."""

from importlib.util import find_spec

from cuakit.core.errors import InputError

EXTRAS = {
    "anthropic": ("anthropic", "genai_prices"),
    "openai": ("openai", "genai_prices"),
    "google": ("google", "google.genai", "genai_prices"),
    "profiles": ("PIL",),
    "gym": ("gymnasium", "PIL"),
    "mcp": ("mcp",),
    "daytona": ("daytona",),
    "ray": ("ray",),
    "video": ("av", "PIL"),
    "display": ("pyvirtualdisplay",),
}


def installed(extra: str) -> bool:
    """Return whether an extra is there, without importing it: a broken one must not look missing."""
    return all(map(find_spec, EXTRAS[extra]))


def how_to_get(extra: str) -> str:
    return f'run `pip install ".[{extra}]"` in the kit\'s checkout'


def require(extra: str) -> None:
    if not installed(extra):
        raise InputError(f"this needs the `{extra}` extra: {how_to_get(extra)}")
