"""Levels, which grade generated tasks by the length of their reference."""

from __future__ import annotations

from typing import Literal

LEVELS = {1: range(2, 5), 2: range(5, 9), 3: range(9, 15), 4: range(15, 25), 5: range(25, 41)}
SHARES = {1: 25, 2: 32, 3: 25, 4: 12, 5: 6}  # how often each is drawn, relative to the others


def level_of(actions: int) -> int:
    return next((level for level, lengths in LEVELS.items() if actions < lengths.stop), max(LEVELS))


def difficulty(level: int) -> Literal["easy", "medium", "hard"]:
    return "easy" if level <= 2 else "medium" if level == 3 else "hard"
