"""`run --workers` and `run --on ray`: where a run's attempts are played, and what its agent needs there."""

from __future__ import annotations

import atexit
import contextlib
import math
import os
import shutil
import tempfile
from argparse import Namespace
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path

from cuakit.agents.factory import REFERENCES, AgentFactory, custom_factory, idle_factory
from cuakit.compile.trust import is_trusted
from cuakit.core.extras import require
from cuakit.llm.keys import ENDPOINT_VARIABLES
from cuakit.remote.process import Link, LocalLink
from cuakit.runs.scheduler import Run
from cuakit.runs.worker_messages import Brief, kit_identity
from cuakit.runs.worker_pool import CORES_PER_HAND, Crew, Place

_MAX_SIBLINGS = 10 * 2**20


def _model_variables(args: Namespace) -> dict[str, str]:
    """The keys and addresses of the run's model and judge, which another machine may not have."""
    from cuakit.llm.config import KEY_VARIABLES, find_key, split_model

    judge = getattr(args, "judge_model", None), getattr(args, "judge_base_url", None)
    vendors = [split_model(*named)[0] for named in ((args.model, args.base_url), judge) if named[0]]
    endpoints = {name: os.environ[name] for name in ENDPOINT_VARIABLES if vendors and name in os.environ}
    return endpoints | {KEY_VARIABLES[vendor][0]: find_key(vendor) for vendor in vendors}


def _agent_files(args: Namespace) -> dict[str, bytes]:
    """On another machine, the agent's file, and the modules beside it unless they are many."""
    path = Path(args.agent.rpartition(":")[0]).expanduser()
    if args.on != "ray" or not path.is_file():
        return {}
    beside = [other for other in path.parent.glob("*.py") if other.is_file()]
    few = sum(other.stat().st_size for other in beside) < _MAX_SIBLINGS
    return {each.name: each.read_bytes() for each in (path, *(beside if few else ()))}


def _player_there(args: Namespace, files: Mapping[str, bytes]) -> AgentFactory:
    if args.agent == "idle":
        return idle_factory()
    if args.agent == "model":
        from cuakit.cli.models import model_factory

        return model_factory(args, {"observe": args.observe} if "observe" in args else {})
    file, _, function = args.agent.rpartition(":")
    if files:
        folder = Path(tempfile.mkdtemp(prefix="cuakit-agent-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        for name, data in files.items():
            (folder / name).write_bytes(data)
        file = folder / Path(file).name
    return custom_factory(Path(file).expanduser(), function)


def _places(links: list[tuple[Callable[[], Link], int]], jobs: int) -> list[Place]:
    """Shares the jobs by cores, among no more hands than there are jobs."""
    links = links[:jobs]
    total = sum(cores for _, cores in links)
    return [Place(connect, math.ceil(jobs * cores / total)) for connect, cores in links]


@contextlib.contextmanager
def crew_for(args: Namespace, job: Run) -> Iterator[tuple[Crew | None, int]]:
    """With the number of episodes to play at once. There is no crew where this process can keep up alone."""
    cores = os.cpu_count() or 1
    with contextlib.ExitStack() as stack:
        links: list[tuple[Callable[[], Link], int]]
        if args.on == "ray":
            require("ray")
            from cuakit.remote.ray import RayLink, connected

            sizes = stack.enter_context(connected(args.ray_address))
            jobs, links = args.jobs or sum(sizes), [(partial(RayLink, size), size) for size in sizes]
        else:
            jobs = args.jobs or cores
            links = [(LocalLink, 1)] * (args.workers or math.ceil(min(jobs, cores) / CORES_PER_HAND))
            if len(links) == 1:
                yield None, jobs
                return
        player = None if args.agent in REFERENCES else partial(_player_there, args, _agent_files(args))
        trusted = is_trusted(job.dataset, args.trust_scripts)
        brief = Brief(
            job.player.name,
            player,
            job.settings,
            job.max_seconds,
            job.video,
            trusted,
            _model_variables(args),
            kit_identity(),
        )
        yield Crew(_places(links, jobs), brief, job.folder, job.dataset, job), jobs
