"""The differences between two texts, and between two branches' files."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher

# Matching lines takes quadratic time at worst, so longer changed stretches count as wholly replaced.
_MOST_PAIRS = 4_000_000
_CONTEXT = 3


@dataclass(frozen=True)
class Line:
    kind: str  # added, removed or same
    old: int | None  # its numbers before and after
    new: int | None
    text: str


def _blocks(old: list[str], new: list[str]) -> list[tuple[int, int, int]]:
    """Return the stretches that both sides share, each as its two starts and its length."""
    shortest = min(len(old), len(new))
    head = next((n for n in range(shortest) if old[n] != new[n]), shortest)
    tail = next((n for n in range(shortest - head) if old[-1 - n] != new[-1 - n]), shortest - head)
    left, right = old[head : len(old) - tail], new[head : len(new) - tail]
    middle = (
        SequenceMatcher(None, left, right).get_matching_blocks()
        if len(left) * len(right) <= _MOST_PAIRS
        else []
    )
    shared = [(head + a, head + b, size) for a, b, size in middle if size]
    return [(0, 0, head), *shared, (len(old) - tail, len(new) - tail, tail)]


def diff(before: str, after: str) -> Iterator[Line]:
    """Yield every line of both texts, in order."""
    old, new = before.splitlines(), after.splitlines()
    old_at = new_at = 0
    for a, b, size in _blocks(old, new):
        yield from (Line("removed", n + 1, None, old[n]) for n in range(old_at, a))
        yield from (Line("added", None, n + 1, new[n]) for n in range(new_at, b))
        yield from (Line("same", a + n + 1, b + n + 1, old[a + n]) for n in range(size))
        old_at, new_at = a + size, b + size


def changed_lines(base: Mapping[str, str], compare: Mapping[str, str]) -> list[tuple[str, Line]]:
    """Return the changed lines with some around them, each with its path. Both sides map paths to contents.

    A branch stores only some of its files, so one that `compare` lacks is not taken to be deleted.
    """
    shown = []
    for path in sorted(compare):
        if compare[path] != base.get(path):
            lines = list(diff(base.get(path, ""), compare[path]))
            changed = (n for n, line in enumerate(lines) if line.kind != "same")
            near = {n + step for n in changed for step in range(-_CONTEXT, _CONTEXT + 1)}
            shown += [(path, line) for n, line in enumerate(lines) if n in near]
    return shown
