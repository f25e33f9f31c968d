"""Annotations for the fields of stored models."""

from typing import Annotated, Any

from msgspec import Meta


def described(description: str | None = None, **schema: Any) -> Meta:
    """Describe a field. `schema` goes into its JSON Schema, and is not enforced when a file is read."""
    return Meta(description=description, extra_json_schema=schema)


Reward = Annotated[float, Meta(ge=0, le=1)]
Sha256 = Annotated[str, described(pattern="^[0-9a-f]{64}$")]
