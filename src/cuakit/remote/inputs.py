"""What a command in a container needs from this machine: files, variables and servers on loopback.

Nothing here runs task sources or an agent's file. They are only copied.
"""

from __future__ import annotations

import contextlib
import ipaddress
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from cuakit.agents.factory import REFERENCES, split_agent
from cuakit.apps import registry
from cuakit.compile.loading import BadFile, holds_sources, open_dataset
from cuakit.compile.selection import Selection
from cuakit.core.envfile import saved_variables
from cuakit.core.errors import InputError
from cuakit.core.options import Options
from cuakit.dataset.datasets import BareBundles, Dataset, Task, builtin_root, spec_in
from cuakit.dataset.hub import is_cache_link, is_hub_id
from cuakit.episode.settings import settings_from
from cuakit.llm.keys import provider_variables
from cuakit.remote.image import files_under, programs_for, programs_for_sources
from cuakit.remote.paths import HUB_CACHE, remote_argument, remote_path

_SCRIPTED = ("idle", *REFERENCES)  # agents that ask no model
_NOT_DATA = ("runs", "node_modules")


@dataclass(frozen=True)
class DatasetUpload:
    name: str | None  # the `--dataset` that opens it in the container; None for the image's own
    files: dict[str, Path]  # by their paths in the container
    programs: tuple[str, ...]  # the real software that its tasks need in the image
    dataset: Dataset | None  # None if it was not opened here


def _dataset_files(root: Path, leave_out: Path | None) -> Iterator[Path]:
    """Yield a dataset's files. Its folder is often a project's too, so runs and environments are left out."""
    for top in sorted(root.glob("[!.]*")):
        is_clutter = (top / "pyvenv.cfg").exists() or (top / "run.json").exists() or top.name in _NOT_DATA
        if spec_in(top) or not (is_clutter or (leave_out and top.resolve() == leave_out.resolve())):
            found = (Path(folder, name) for folder, _, names in os.walk(top) for name in names)
            yield from (path for path in (top, *found) if path.is_file())


def _read_bundles(dataset: Dataset, tasks: Sequence[Task], *, strict: bool) -> tuple[str, ...]:
    """Read the bundles, which downloads them and refuses unsafe links, and return the programs that they need."""
    if strict:
        return programs_for(map(dataset.bundle, tasks))
    for task in tasks:
        if dataset.task_faults(task) and isinstance(dataset, BareBundles):
            dataset.unchecked_bundle(task)
    _ = dataset.hash_faults
    return ()


def dataset_upload(
    name: str | None,
    config: str | None,
    split: str | None = None,
    patterns: Sequence[str] = (),
    *,
    strict: bool = True,
    out: Path | None = None,
) -> DatasetUpload:
    """Return what to upload for a dataset. Without `strict`, its faults are left for the command to report."""
    root, dataset = None if name is None or is_hub_id(name) else Path(name).expanduser(), None
    programs = tuple(app.name for app in registry.programs() if config and app.config == config)
    if not (root and holds_sources(root)):
        with contextlib.suppress(*(() if strict or root is None else (BadFile,))):
            dataset = open_dataset(name, config)
            programs = _read_bundles(dataset, dataset.select(split, patterns), strict=strict) or programs
    else:
        programs = programs_for_sources(root, config)
    if dataset and dataset.revision and dataset.root:
        cache = dataset.root.parents[2]
        files = {f"{HUB_CACHE}/{p.relative_to(cache)}": p for p in dataset.root.rglob("*") if p.is_file()}
        return DatasetUpload(dataset.source, files, programs, dataset)
    if root is None or root.resolve() == builtin_root().resolve():
        return DatasetUpload(None, {}, programs, dataset)
    paths = _dataset_files(root, out)
    if isinstance(dataset, BareBundles):  # a link in someone's bundle must not upload a file of the user's
        bounds = root.resolve().parent if spec_in(root) else root.resolve()
        paths = (path for path in paths if is_cache_link(path) or path.resolve().is_relative_to(bounds))
    return DatasetUpload(remote_argument(root), {remote_path(p): p for p in paths}, programs, dataset)


def _agent_files(file: Path) -> list[Path]:
    """Return an agent's file, and the modules and packages beside it, which it may import."""
    if not file.is_file():
        raise InputError(
            f"{file}: is not a Python file; --agent takes idle, reference, model or file.py:name"
        )
    packages = [marker.parent for marker in file.parent.glob("[!.]*/__init__.py")]
    return [
        file,
        *file.parent.glob("*.py"),
        *(path for package in packages for path in package.rglob("*.py")),
    ]


def _variables(env_file: Path | None) -> dict[str, str]:
    named = saved_variables(env_file) if env_file else {}
    return {
        name: value
        for name, value in os.environ.items()
        if name.startswith("CUA_GYM_")
        or name == "CUAKIT_TRUST_SCRIPTS"
        or (name in named and not name.startswith(("DAYTONA_", "HF_", "CUAKIT_")))
    }


def loopback_address(url: object) -> tuple[str, int] | None:
    """Return the host and port of a URL on this machine's loopback address, and None for any other value."""
    with contextlib.suppress(ValueError):
        parts = urlsplit(url.strip() if isinstance(url, str) else "")
        if (host := parts.hostname) and parts.scheme in ("http", "https", "ws", "wss"):
            if host in ("localhost", "0.0.0.0"):
                return "localhost", parts.port or 80
            if ipaddress.ip_address(host).is_loopback:
                return host, parts.port or 80
    return None


class Inputs:
    """A command's inputs. They are gathered before an image is built, so that most bad input is refused at once."""

    def __init__(
        self,
        selection: Selection,
        options: Options,
        *,
        agent: str = "idle",
        base_url: str | None = None,
        copy: Sequence[Path] = (),
        out: Path | None = None,
        strict: bool = True,
    ) -> None:
        settings_from(**options | {"judge_model": None, "judge_base_url": None})
        self.upload = dataset_upload(
            selection.dataset,
            selection.config,
            selection.split,
            selection.task_filter,
            strict=strict,
            out=out,
        )
        file, name = split_agent(agent)
        self.agent = f"{remote_argument(file)}:{name}" if file else agent  # as it is named in the container
        paths, named = _agent_files(file) if file else [], list(copy)
        if receipts := selection.skip_broken:
            named.append(receipts / "receipts.jsonl" if receipts.is_dir() else receipts)
        if missing := next((path for path in named if not path.exists()), None):
            raise InputError(f"{missing}: does not exist; give a file or a folder")
        paths += [path for top in named for path in files_under(top)]
        self.files = self.upload.files | {remote_path(path): path for path in paths if path.is_file()}

        # Keys go only to a command that may ask a model.
        judged, judge_url = bool(options.get("judge_model")), options.get("judge_base_url")
        self.environment = _variables(selection.env_file)
        self.environment |= provider_variables() if judged or agent not in _SCRIPTED else {}

        variables = options.get("variables", self.environment)
        servers: list[object] = [url for key, url in variables.items() if re.fullmatch("CUA_GYM_.*_URL", key)]
        servers += [base_url] * (agent == "model") + [judge_url] * judged
        self.urls = [*servers, *self.environment.values()]
        self.needs_network = agent not in (*_SCRIPTED, "model") or not all(map(loopback_address, servers))
