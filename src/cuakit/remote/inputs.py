"""What a command needs of this machine: its dataset, its agent, its variables, and servers on loopback."""

from __future__ import annotations

import contextlib
import ipaddress
import os
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from cuakit.agents.factory import REFERENCES
from cuakit.apps import registry
from cuakit.cli.remote_main import path_inside
from cuakit.compile.loading import BadFile, open_dataset
from cuakit.core.envfile import saved_variables
from cuakit.core.errors import InputError
from cuakit.dataset.datasets import BareBundles, Dataset, Task, builtin_root, spec_in, specs_under
from cuakit.dataset.hub import is_cache_link, is_hub_id
from cuakit.llm.keys import provider_variables
from cuakit.remote.file_sync import inner
from cuakit.remote.image import files_under, programs_for, programs_for_sources

HUB_CACHE = "/home/cuakit/hub"
_SCRIPTED = ("idle", *REFERENCES)  # agents that ask no model
_NOT_DATA = ("runs", "node_modules")


@dataclass
class Cargo:
    """A dataset, as it is carried in."""

    name: str | None = None  # the `--dataset` that opens it inside; None for the image's own
    files: dict[str, Path] = field(default_factory=dict)
    programs: tuple[str, ...] = ()
    dataset: Dataset | None = None


def _dataset_files(root: Path, leave_out: Path | None = None) -> Iterator[Path]:
    """A dataset's folder is often a project's too."""
    for top in sorted(root.glob("[!.]*")):
        is_clutter = (top / "pyvenv.cfg").exists() or (top / "run.json").exists() or top.name in _NOT_DATA
        if spec_in(top) or not (is_clutter or (leave_out and top.resolve() == leave_out.resolve())):
            found = (Path(folder, name) for folder, _, names in os.walk(top) for name in names)
            yield from (path for path in (top, *found) if path.is_file())


def _holds_sources(root: Path) -> bool:
    return root.is_dir() and not (any(root.glob("data/*")) or specs_under(root))


def _fetched(dataset: Dataset, tasks: Sequence[Task], *, strict: bool) -> tuple[str, ...]:
    """Reading the bundles downloads what they need, and refuses the links that a folder may not hold."""
    if strict:
        return programs_for(map(dataset.bundle, tasks))
    for task in tasks:
        faults = dataset.task_faults(task)
        if isinstance(dataset, BareBundles) and faults:
            dataset.unchecked_bundle(task)
    _ = dataset.hash_faults
    return ()


def cargo(
    name: str | None,
    config: str | None,
    split: str | None = None,
    patterns: Sequence[str] = (),
    *,
    strict: bool = True,
    out: Path | None = None,
) -> Cargo:
    """Without `strict`, a dataset's faults are left for the command inside to name."""
    root = None if name is None or is_hub_id(name) else Path(name).expanduser()
    dataset, programs = (
        None,
        tuple(app.name for app in registry.programs() if config and app.config == config),
    )
    # Opening task sources runs them, which is for inside.
    if not (root and _holds_sources(root) and "tasks" in root.resolve().parts[-2:]):
        with contextlib.suppress(*(() if strict or root is None else (BadFile,))):
            dataset = open_dataset(name, config)
            programs = _fetched(dataset, dataset.select(split, patterns), strict=strict) or programs
    elif root:
        programs = programs_for_sources(root, config)
    if dataset and dataset.revision and dataset.root:
        cache = dataset.root.parents[2]
        files = {f"{HUB_CACHE}/{p.relative_to(cache)}": p for p in dataset.root.rglob("*") if p.is_file()}
        return Cargo(dataset.source, files, programs, dataset)
    if root is None or root.resolve() == builtin_root().resolve():
        return Cargo(None, {}, programs, dataset)
    paths = _dataset_files(root, out)
    if isinstance(dataset, BareBundles):  # a link in someone's bundle must not send a file of the user's away
        bounds = root.resolve().parent if spec_in(root) else root.resolve()
        paths = (path for path in paths if is_cache_link(path) or path.resolve().is_relative_to(bounds))
    return Cargo(path_inside(root), {inner(path): path for path in paths}, programs, dataset)


def agent_files(agent: str) -> tuple[str, dict[str, Path]]:
    """`--agent` as it is inside; and a file's neighbours, which it may import."""
    file, _, function = agent.rpartition(":")
    if not file:
        return agent, {}
    path = Path(file).expanduser()
    if not path.is_file():
        raise InputError(
            f"{path}: is not a Python file; --agent takes idle, reference, model or file.py:name"
        )
    packages = [marker.parent for marker in path.parent.glob("[!.]*/__init__.py")]
    modules = [path, *path.parent.glob("*.py"), *(p for package in packages for p in package.rglob("*.py"))]
    return f"{path_inside(path)}:{function}", {
        inner(module): module for module in modules if module.is_file()
    }


def named_files(args: Namespace) -> dict[str, Path]:
    paths = list(getattr(args, "copy", ()))
    if receipts := args.skip_broken:
        paths.append(receipts / "receipts.jsonl" if receipts.is_dir() else receipts)
    if missing := next((path for path in paths if not path.exists()), None):
        raise InputError(f"{missing}: does not exist; give a file or a folder")
    return {inner(path): path for top in paths for path in files_under(top) if path.is_file()}


def variables(args: Namespace) -> dict[str, str]:
    """Keys go only to a command that may ask a model. All of `--env-file` goes, as it was named for this one."""
    named = saved_variables(args.env_file) if args.env_file else {}
    found = {
        name: value
        for name, value in os.environ.items()
        if name.startswith("CUA_GYM_")
        or name == "CUAKIT_TRUST_SCRIPTS"
        or (name in named and not name.startswith(("DAYTONA_", "HF_", "CUAKIT_")))
    }
    asks = getattr(args, "agent", "idle") not in _SCRIPTED or getattr(args, "judge_model", None)
    return found | (provider_variables() if asks else {})


def loopback_addresses(values: Iterable[object]) -> set[tuple[str, int]]:
    return {address for value in values if (address := _loopback(value))}


def _loopback(url: object) -> tuple[str, int] | None:
    with contextlib.suppress(ValueError):
        parts = urlsplit(url.strip() if isinstance(url, str) else "")
        host = parts.hostname
        if host and parts.scheme in ("http", "https", "ws", "wss"):
            if host in ("localhost", "0.0.0.0"):
                return "localhost", parts.port or 80
            if ipaddress.ip_address(host).is_loopback:
                return host, parts.port or 80
    return None


def needs_network(args: Namespace, environment: dict[str, str]) -> bool:
    """Whether anything that the command talks to lies beyond this machine."""
    agent = getattr(args, "agent", "idle")
    urls: list[object] = [
        value for name, value in environment.items() if name.startswith("CUA_GYM_") and name.endswith("_URL")
    ]
    urls += [args.base_url] if agent == "model" else []
    urls += [getattr(args, "judge_base_url", None)] if getattr(args, "judge_model", None) else []
    return agent not in (*_SCRIPTED, "model") or not all(map(_loopback, urls))
