"""Hashes in files whose layout we do not know: each is used as far as it can be tied to a file."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

HASH_FILES = ("provenance.json", "environment/lock.json")
# The archives of outside datasets that publish no hashes, by repository and revision.
PINNED = {
    ("xlangai/CUA-Gym", "3c021d06e2b01bbb6ad28cfddec41d856e4a78c5"): {
        "artifacts/cua_gym_tasks_v1.tar.zst": "2198e335a8670297cad10405e58b06f3ee7acd8cceaf2d572a5c005e3736f79e"
    }
}
_HASH = re.compile(r"(?:sha-?256[:=-])?([0-9a-f]{64})", re.IGNORECASE)
_PLAIN_KEYS = ("sha256", "hash", "digest", "checksum")
_ID_KEYS = ("id", "task_id")


@dataclass(frozen=True)
class Coverage:
    """Which files had a hash that could be checked. Members are named `<archive>:<member>`."""

    verified: list[str] = field(default_factory=list)
    unverified: list[str] = field(default_factory=list)
    wrong: list[str] = field(default_factory=list)
    unmatched_hashes: int = 0


def _claims(node: object, names: tuple[str, ...] = (), task: str = "") -> Iterator[tuple[str, list[str]]]:
    """Each hash in a document, with the paths that it plainly claims to be the hash of."""
    if isinstance(node, str) and (found := _HASH.fullmatch(node.strip())):
        yield found[1].lower(), [*names, *(f"{task}/{name.removeprefix('./')}" for name in names if task)]
    elif isinstance(node, list):
        for item in node:
            yield from _claims(item, (), task)
    elif isinstance(node, dict):
        task = next((node[key] for key in _ID_KEYS if isinstance(node.get(key), str)), task)
        texts = [value for value in node.values() if isinstance(value, str) and not _HASH.fullmatch(value)]
        paths = [text for text in texts if re.search(r"\.[a-z]\w*$", text)]
        own = (*names, *paths) if len(paths) == 1 else names
        for key, value in node.items():
            # Beside a path, a hash under any other key may be that of something else, such as its source.
            if key.lower() in _PLAIN_KEYS:
                yield from _claims(value, own, task)
            else:
                yield from _claims(value, (key,), task)


def _endings(path: str) -> Iterator[str]:
    """The path, then what is left without each leading folder, down to the last folder and its file."""
    parts = path.removeprefix("./").split("/")
    return ("/".join(parts[start:]) for start in range(max(1, len(parts) - 1)))


def match(
    documents: list[object], files: Mapping[str, str], members: Mapping[str, Mapping[str, str]]
) -> Coverage:
    """Match another publisher's hashes to the actual ones, which `files` and `members` (by archive) hold.

    A file whose hash stands anywhere is verified, unless that hash is plainly another file's. It is wrong
    only if a hash plainly names it, so that an unknown layout cannot raise a false alarm.
    """
    inside = {f"{archive}:{name}": name for archive, hashes in members.items() for name in hashes}
    found = {
        **files,
        **{f"{a}:{name}": digest for a, hashes in members.items() for name, digest in hashes.items()},
    }
    labels = {name: label for label, name in inside.items()} | {name: name for name in files}
    claimed: dict[str | None, set[str]] = defaultdict(set)
    for digest, paths in _claims(documents):
        named = (labels[ending] for path in paths for ending in _endings(path) if ending in labels)
        claimed[next(named, None)].add(digest)
    matching = {
        label for label, digest in found.items() if digest in claimed[label] or digest in claimed[None]
    }
    wrong = [label for label in found if claimed[label] and label not in matching]
    # An archive's hash speaks for all that is in it.
    matching |= {label for label in inside if label.partition(":")[0] in matching and label not in wrong}
    return Coverage(
        verified=[label for label in found if label in matching],
        unverified=[label for label in found if label not in matching and not claimed[label]],
        wrong=wrong,
        unmatched_hashes=len(claimed[None] - set(found.values())),
    )
