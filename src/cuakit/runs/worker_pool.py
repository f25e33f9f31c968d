"""A run's workers: sharing attempts among them, storing what they send back, and replacing lost ones."""

from __future__ import annotations

import asyncio
import contextlib
import math
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from cuakit._version import __version__
from cuakit.agents.factory import REFERENCES, split_agent
from cuakit.compile.trust import is_trusted
from cuakit.core.errors import Failure, InputError
from cuakit.core.extras import require
from cuakit.core.result import Result
from cuakit.dataset.datasets import Dataset
from cuakit.dataset.endpoints import deployment_variables
from cuakit.formats.run import Plan
from cuakit.llm.config import KEY_VARIABLES, find_key, split_model
from cuakit.llm.keys import ENDPOINT_VARIABLES
from cuakit.remote import rpc
from cuakit.remote.backend import Backend, BackendFailure, Requirements
from cuakit.remote.process import ProcessBackend
from cuakit.remote.ray import RayBackend, join_cluster
from cuakit.rollout.attempt import Attempt
from cuakit.rollout.loop import Budget
from cuakit.runs.config import RunConfig
from cuakit.runs.worker import AttemptResult, WorkerConfig
from cuakit.store.folder import RunFolder
from cuakit.store.losses import LOST, TaskInfo, lost_result
from cuakit.store.transfer import receive_episode

# About an eighth of an episode's work is in the kit's own process, which can use one core.
_CORES_PER_WORKER = 6
_MAX_LOSSES = 3  # of one attempt, or in a row of one slot's workers before they were ready
_READY_TIMEOUT = 300
_MAX_AGENT_BYTES = 10 * 2**20
Slot = tuple[Backend, int]  # where a worker runs, and how many episodes it plays at once


@contextlib.contextmanager
def worker_slots(config: RunConfig) -> Iterator[tuple[list[Slot], int]]:
    """Yield a slot for each worker, and the run's number of jobs. There is none if one process is enough."""
    with contextlib.ExitStack() as stack:
        if config.on == "ray":
            require("ray")
            nodes = stack.enter_context(join_cluster(config.ray_address))
            counts = [(cores, math.ceil(cores / _CORES_PER_WORKER)) for cores in nodes]
            sizes = [cores // count for cores, count in counts for _ in range(count)]
            jobs = config.jobs or sum(sizes)
        else:
            cores = os.cpu_count() or 1
            jobs = config.jobs or cores
            # An agent that was given as an object may hold state, so it leaves this process only on request.
            usual = math.ceil(min(jobs, cores) / _CORES_PER_WORKER) if isinstance(config.agent, str) else 1
            count = config.workers or usual
            sizes = [1] * count if count > 1 else []
        sizes = sizes[:jobs]
        backends = [RayBackend(size) if config.on == "ray" else ProcessBackend() for size in sizes]
        shares = [math.ceil(jobs * size / sum(sizes)) for size in sizes]
        yield list(zip(backends, shares, strict=True)), jobs


def _worker_config(config: RunConfig, dataset: Dataset, identity: dict[str, str]) -> WorkerConfig:
    """Return the run's config, with what a worker on another machine would not find in its environment."""
    config = replace(config.portable(), trust_scripts=is_trusted(dataset, config.trust_scripts))
    judge = config.episode.get("judge_model"), config.episode.get("judge_base_url")
    vendors = [split_model(*named)[0] for named in ((config.model, config.base_url), judge) if named[0]]
    variables = {name: os.environ[name] for name in ENDPOINT_VARIABLES if vendors and name in os.environ}
    variables |= {KEY_VARIABLES[vendor][0]: find_key(vendor) for vendor in vendors}
    files = {}
    if config.on == "ray" and (file := split_agent(config.agent)[0]):
        beside = [other for other in file.parent.glob("*.py") if other.is_file()]
        few = sum(other.stat().st_size for other in beside) < _MAX_AGENT_BYTES
        files = {each.name: each.read_bytes() for each in (file, *(beside if few else ()))}
    return WorkerConfig(
        {"variables": deployment_variables()} | config.to_keywords(), variables, files, identity
    )


@dataclass(eq=False)
class _WorkerHandle:
    client: rpc.Client
    jobs: int
    busy: int = 0
    spent: float = 0

    async def call(self, method: str, returns: Any = None, **arguments: Any) -> Any:
        try:
            return await self.client.call(method, returns, slow=True, **arguments)
        except InputError as error:
            raise InputError(f"in {self.client.connection.name}: {error}") from None


class WorkerPool:
    def __init__(
        self,
        slots: Sequence[Slot],
        config: RunConfig,
        dataset: Dataset,
        folder: RunFolder,
        budget: Budget,
        plan: Plan,
    ) -> None:
        self._slots, self._dataset, self._folder, self._budget = slots, dataset, folder, budget
        self._config = _worker_config(config, dataset, {"cua-bench-kit": __version__} | plan["apps"])
        self._plays_references = config.agent in REFERENCES
        self._ready: set[_WorkerHandle] = set()
        self._changed = asyncio.Event()
        self._fatal: Exception | None = None

    async def __aenter__(self) -> Self:
        self._supervisors = [asyncio.create_task(self._supervise(*slot)) for slot in self._slots]
        return self

    async def __aexit__(self, *_: object) -> None:
        for supervisor in self._supervisors:
            supervisor.cancel()
        await asyncio.gather(*self._supervisors, return_exceptions=True)

    async def _supervise(self, backend: Backend, jobs: int) -> None:
        """Keep one worker running for as long as the run lasts."""
        failed_starts = 0
        while self._fatal is None:
            failed_starts += 1
            try:
                async with rpc.connect(backend, "cuakit.runs.worker", Requirements()) as client:
                    worker = _WorkerHandle(client, jobs)
                    await worker.call("configure", config=self._config)
                    failed_starts = 0
                    await self._use(worker)
            except BackendFailure as failure:
                if failed_starts == _MAX_LOSSES:
                    self._fatal = InputError(
                        f"a worker keeps ending as it starts ({failure}): run `cuakit doctor` there"
                    )
            except Exception as error:
                self._fatal = error
        self._changed.set()

    async def _use(self, worker: _WorkerHandle) -> None:
        """Make a worker available, and follow its spending, until it is lost."""
        self._ready.add(worker)
        self._changed.set()
        try:
            while True:
                await self._charge(worker, await worker.call("next_charge", float))
        finally:
            self._ready.discard(worker)
            self._changed.set()

    async def _charge(self, worker: _WorkerHandle, spent: float) -> None:
        if (dollars := spent - worker.spent) > 0:
            worker.spent = spent
            self._budget.charge(dollars)
            if self._budget.out_of_money:
                calls = [each.call("stop_spending") for each in self._ready]
                await asyncio.gather(*calls, return_exceptions=True)

    async def _free_worker(self) -> _WorkerHandle:
        while not self._fatal:
            if free := [each for each in self._ready if each.busy < each.jobs and each.client.connected]:
                return min(free, key=lambda worker: worker.busy / worker.jobs)
            self._changed.clear()
            try:
                async with asyncio.timeout(None if self._ready else _READY_TIMEOUT):
                    await self._changed.wait()
            except TimeoutError:
                raise InputError(
                    f"no worker has been ready for {_READY_TIMEOUT} s: free some CPUs, then pass --resume"
                ) from None
        raise self._fatal

    async def play(self, attempt: Attempt) -> Result | None:
        """Play an attempt on a free worker. If that is lost it starts again, whatever `--retries` says."""
        losses: list[Failure] = []
        while len(losses) < _MAX_LOSSES:
            worker = await self._free_worker()
            worker.busy += 1
            try:
                result = None if self._budget.out_of_money else await self._play_on(worker, attempt)
                return result and replace(result, retries=losses)
            except BackendFailure as failure:
                losses.append(Failure("agent", LOST, str(failure)))
            finally:
                worker.busy -= 1
                self._changed.set()
        task = TaskInfo.of(attempt.task, attempt.bundle)
        return replace(lost_result(task, attempt.number, losses[-1]), retries=losses[:-1])

    async def _play_on(self, worker: _WorkerHandle, attempt: Attempt) -> Result | None:
        task, folder = attempt.task, self._folder
        reference = self._dataset.reference(task) if self._plays_references else None
        reply: AttemptResult = await worker.call("play", AttemptResult, attempt=attempt, reference=reference)
        await self._charge(worker, reply.spent)
        async with worker.client.download(reply.files) as archive:
            await asyncio.to_thread(folder.keep_bundle, attempt.bundle)
            await asyncio.to_thread(receive_episode, archive, folder, task.id, attempt.number, attempt.retry)
        result = Result.from_dict(reply.result) if reply.result else None
        if result and (failure := result.failure) and failure.evidence:
            evidence = folder.episode(task.id, attempt.number) / Path(failure.evidence).name
            return replace(result, failure=replace(failure, evidence=str(evidence)))
        return result
