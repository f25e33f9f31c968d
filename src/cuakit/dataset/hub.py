"""Datasets on the Hugging Face Hub: one commit's files, fetched into the Hub's own cache as they are needed."""

from __future__ import annotations

import glob
import hashlib
import os
import re
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from cuakit.core.errors import InputError

_ID = re.compile(r"(?P<repo>\w[\w.-]*/\w[\w.-]*)(?:@(?P<revision>\S+))?", re.ASCII)
# Enough to list the tasks and to learn which other files they need.
_FIRST = (
    "data/*.jsonl",
    "data/*.parquet",
    "provenance.json",
    "environment/lock.json",
    "artifacts/*references.tar.zst",
    "validation/*receipts.jsonl",
)


def is_hub_id(name: object) -> bool:
    """Return whether this is `owner/name`. If `owner` is a folder here, it is taken for a mistyped path."""
    return isinstance(name, str) and bool(_ID.fullmatch(name)) and not Path(name.partition("/")[0]).exists()


@dataclass(frozen=True)
class HubRevision:
    repo: str
    root: Path

    @classmethod
    def open(cls, name: str) -> HubRevision:
        repo, _, revision = name.partition("@")
        return cls(repo, _download(repo, revision or None, _FIRST))

    @property
    def revision(self) -> str:
        return self.root.name

    def fetch(self, names: Iterable[str]) -> None:
        if missing := [name for name in names if not (self.root / name).exists()]:
            self.fetch_matching([glob.escape(name) for name in missing])
            for name in missing:
                self._check(name)

    def fetch_matching(self, patterns: Sequence[str]) -> None:
        _download(self.repo, self.revision, patterns)

    def _check(self, name: str) -> None:
        """Check a large file against the SHA-256 that the cache names it by; the client checks only its
        length.

        The hash is the name of the snapshot's link, which may lead on to a store that uses Xet's own hashes.
        """
        link = self.root / name
        if not (link.is_symlink() and link.exists()):
            return
        blob = link.parent / link.readlink()
        if not re.fullmatch(r"[0-9a-f]{64}", blob.name):
            return
        with blob.open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() == blob.name:
                return
        for path in (blob.resolve(), blob, link):
            path.unlink(missing_ok=True)
        raise InputError(f"{self.repo}: {name} was damaged on its way here; run the command again")


def is_cache_link(path: Path) -> bool:
    """Whether this is a file of a snapshot in the Hub's cache: a link to one of its own repository's blobs."""
    if not path.is_symlink():
        return False
    folder = path.parent.resolve()
    blobs = (folder / path.readlink()).parent.resolve()
    return blobs.name == "blobs" and folder.is_relative_to(blobs.with_name("snapshots"))


def _download(repo: str, revision: str | None, patterns: Sequence[str]) -> Path:
    from huggingface_hub import errors, snapshot_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    if not sys.stderr.isatty() and "HF_HUB_DISABLE_PROGRESS_BARS" not in os.environ:
        disable_progress_bars()
    log_in = "log in with `hf auth login`, or set HF_TOKEN"
    try:
        return Path(
            snapshot_download(repo, repo_type="dataset", revision=revision, allow_patterns=[*patterns])
        )
    except errors.GatedRepoError:
        problem = f"is gated: accept its terms on its page at the Hub, then {log_in}"
    except (errors.RepositoryNotFoundError, errors.HFValidationError):
        problem = f"is not a folder, nor a dataset on the Hub: check the name, and for a private one {log_in}"
    except errors.RevisionNotFoundError:
        problem = f"has no revision {revision!r}: give a branch, a tag or a commit after the @"
    except (errors.LocalEntryNotFoundError, errors.OfflineModeIsEnabled):
        problem = (
            "is not a folder, the Hub cannot be reached, and the cache lacks files that are needed: "
            "connect once, with HF_HUB_OFFLINE unset"
        )
    except Exception as error:  # the client lets its transport's errors through
        reason = " ".join(str(error).split())[:300] or type(error).__name__
        problem = f"could not be downloaded ({reason}): run the command again, which keeps what has arrived"
    raise InputError(f"{repo}: {problem}")
