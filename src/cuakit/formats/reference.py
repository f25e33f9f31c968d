"""`reference.json`: the plays that prove a task."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

from cuakit.core.fields import described
from cuakit.formats.versions import Format

Step = Mapping[str, Any]
Detour = Annotated[Mapping[str, Sequence[Step]], described(required=["slip", "undo", "finish"])]


@dataclass(frozen=True)
class Solution:
    """A task's reference solution, and the other plays that test its reward."""

    shows: Annotated[Sequence[str], described("The task's own data, as the start page must show it.")]
    steps: Sequence[Step]
    near_misses: Annotated[Mapping[str, Sequence[Step]], described("Plays that must score less than 1.")]
    guesses: Annotated[list[str], described("Near misses that skip the look-up.")] = field(
        default_factory=list
    )
    detours: Mapping[str, Detour] = field(default_factory=dict)


SOLUTION = Format(Solution, "a reference solution", "run `cuakit build` again")
