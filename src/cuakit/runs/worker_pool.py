"""A run's hands: sharing attempts among them, filing what comes back, and replacing those that are lost."""

from __future__ import annotations

import asyncio
import contextlib
import itertools
import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from cuakit.core.errors import Failure, InputError
from cuakit.core.files import safe_name
from cuakit.core.result import Result
from cuakit.dataset.datasets import Dataset
from cuakit.remote.process import Link
from cuakit.rollout.attempt import Attempt, Budget
from cuakit.runs.worker_messages import Brief, Order, Played, Ready, Refused, Spent, StopSpending
from cuakit.store.folder import RunFolder
from cuakit.store.losses import KIND, lost
from cuakit.store.trajectory import clear_for_try

# About an eighth of an episode's work is in the kit's own process, which can use one core.
CORES_PER_HAND = 6
_MAX_LOSSES = 3  # of one attempt, or of one place in a row before it was ready
_READY_TIMEOUT = 300


@dataclass(frozen=True)
class Place:
    connect: Callable[[], Link]
    jobs: int


@dataclass(eq=False)
class _Hand:
    link: Link
    jobs: int
    orders: dict[int, asyncio.Future[Played]] = field(default_factory=dict)


class Crew:
    def __init__(
        self, places: Sequence[Place], brief: Brief, folder: RunFolder, dataset: Dataset, budget: Budget
    ) -> None:
        self._places, self._brief, self._folder, self._dataset, self._budget = (
            places,
            brief,
            folder,
            dataset,
            budget,
        )
        self._ready: set[_Hand] = set()
        self._changed = asyncio.Event()
        self._tickets = itertools.count()
        self._fatal: BaseException | None = None

    async def __aenter__(self) -> Self:
        self._keepers = [asyncio.create_task(self._keep(place)) for place in self._places]
        return self

    async def __aexit__(self, *_: object) -> None:
        for keeper in self._keepers:
            keeper.cancel()
        await asyncio.gather(*self._keepers, return_exceptions=True)

    async def _keep(self, place: Place) -> None:
        """Keeps a hand at the place for as long as the run lasts."""
        failed_starts = 0
        while self._fatal is None:
            hand, loss = _Hand(place.connect(), place.jobs), ConnectionError()
            try:
                await hand.link.send(pickle.dumps(self._brief))
                while True:
                    await self._hear(hand, pickle.loads(await hand.link.receive()))
            except ConnectionError as error:
                loss = ConnectionError(f"{hand.link.name} was lost: {error}")
                failed_starts = 0 if hand in self._ready else failed_starts + 1
                if failed_starts == _MAX_LOSSES:
                    self._fatal = InputError(
                        f"{hand.link.name} keeps ending as it starts ({error}): run `cuakit doctor` there"
                    )
            except Exception as error:
                self._fatal = error
            finally:
                self._ready.discard(hand)
                for order in hand.orders.values():
                    if not order.done():
                        order.set_exception(self._fatal or loss)
                self._changed.set()
                await hand.link.close()

    async def _hear(self, hand: _Hand, message: object) -> None:
        match message:
            case Ready():
                self._ready.add(hand)
                self._changed.set()
            case Played(ticket) if ticket in hand.orders and not hand.orders[ticket].done():
                hand.orders[ticket].set_result(message)
            case Spent(dollars):
                self._budget.charge(dollars)
                for each in list(self._ready) if self._budget.out_of_money else ():
                    with contextlib.suppress(ConnectionError):
                        await each.link.send(pickle.dumps(StopSpending()))
            case Refused(reason):
                raise InputError(f"in {hand.link.name}: {reason}")

    async def _free_hand(self) -> _Hand:
        while True:
            if self._fatal:
                raise self._fatal
            if free := [hand for hand in self._ready if len(hand.orders) < hand.jobs]:
                return min(free, key=lambda hand: len(hand.orders) / hand.jobs)
            self._changed.clear()
            try:
                async with asyncio.timeout(None if self._ready else _READY_TIMEOUT):
                    await self._changed.wait()
            except TimeoutError:
                raise InputError(
                    f"no worker has been ready for {_READY_TIMEOUT} s: free some CPUs, then pass --resume"
                ) from None

    async def play(self, attempt: Attempt) -> Result | None:
        """An attempt whose hand is lost is played again from its start, whatever `--retries` says."""
        losses: list[Failure] = []
        reference = None if self._brief.player else self._dataset.reference(attempt.task)
        while len(losses) < _MAX_LOSSES:
            hand, ticket = await self._free_hand(), next(self._tickets)
            if self._budget.out_of_money:
                self._changed.set()
                return None
            hand.orders[ticket] = answer = asyncio.get_running_loop().create_future()
            try:
                with contextlib.suppress(ConnectionError):  # its keeper hears of that too, and says so here
                    await hand.link.send(pickle.dumps(Order(ticket, attempt, reference)))
                played = await answer
            except ConnectionError as error:
                losses.append(Failure("agent", KIND, str(error)))
                continue
            finally:
                del hand.orders[ticket]
                self._changed.set()
            result = await asyncio.to_thread(self._file, attempt, played)
            return result and replace(result, retries=losses)
        return replace(lost(attempt.task, attempt.bundle, attempt.number, losses[-1]), retries=losses[:-1])

    def _file(self, attempt: Attempt, played: Played) -> Result | None:
        own, result = self._folder.episode(attempt.task.id, attempt.number), played.result
        clear_for_try(own, attempt.retry)
        self._folder.keep_bundle(attempt.bundle)
        for name, data in played.files.items():
            path = own / safe_name(name, "a worker's files")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        if result and result.failure and result.failure.evidence:
            return replace(
                result, failure=replace(result.failure, evidence=str(own / result.failure.evidence))
            )
        return result
