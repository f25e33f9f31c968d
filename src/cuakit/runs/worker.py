"""A process that plays attempts for a run elsewhere, and sends their files back. It ends when the run hangs up."""

from __future__ import annotations

import asyncio
import contextlib
import os
import shutil
import sys
import tempfile
import threading
from dataclasses import replace
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path

from cuakit.agents.factory import AgentFactory, reference_agent
from cuakit.compile.trust import check_scripts_may_run
from cuakit.core.errors import InputError
from cuakit.episode.runtime import Runtime
from cuakit.rollout.attempt import AttemptRunner
from cuakit.runs.worker_messages import (
    Brief,
    Order,
    Played,
    Ready,
    Refused,
    Spent,
    StopSpending,
    kit_identity,
)
from cuakit.store.folder import RunFolder

_GRACE = 15  # seconds to close browsers in, once the run has gone


class Hand:
    def __init__(self, run: Connection, brief: Brief, folder: Path) -> None:
        self._run, self._brief, self._folder = run, brief, folder
        self.out_of_money = False

    def charge(self, dollars: float) -> None:
        self._run.send(Spent(dollars))

    async def serve(self) -> None:
        brief, inbox, loop = self._brief, asyncio.Queue[object](), asyncio.get_running_loop()
        if differing := [name for name, own in kit_identity().items() if brief.identity.get(name) != own]:
            raise InputError(f"its {differing[0]} differs from the run's: install the same kit everywhere")
        if not brief.trusted:
            check_scripts_may_run("the dataset")
        os.environ.update(brief.variables)
        player = brief.player() if brief.player else None

        def listen() -> None:
            with contextlib.suppress(EOFError, OSError):
                while True:
                    loop.call_soon_threadsafe(inbox.put_nowait, self._run.recv())
            with contextlib.suppress(RuntimeError):  # the loop may have ended first
                loop.call_soon_threadsafe(inbox.put_nowait, None)
            threading.Event().wait(_GRACE)
            os._exit(1)

        threading.Thread(target=listen, daemon=True).start()
        async with contextlib.AsyncExitStack() as stack:
            runtime = await stack.enter_async_context(Runtime())
            if player and player.close:
                stack.push_async_callback(player.close)
            playing = await stack.enter_async_context(asyncio.TaskGroup())
            self._run.send(Ready())
            while message := await inbox.get():
                if isinstance(message, Order):
                    playing.create_task(self._play(runtime, player, message))
                self.out_of_money |= isinstance(message, StopSpending)
            raise EOFError

    async def _play(self, runtime: Runtime, player: AgentFactory | None, order: Order) -> None:
        brief, attempt = self._brief, order.attempt
        run = RunFolder(self._folder / str(order.ticket))
        solve = partial(reference_agent, data=order.reference, pixels=brief.agent != "reference")
        player = player or AgentFactory(brief.agent, solve)
        stage = AttemptRunner(run, player, brief.settings, brief.max_seconds, brief.video)
        result = await stage.play(runtime, attempt, self)
        own = run.episode(attempt.task.id, attempt.number)
        files = {
            path.relative_to(own).as_posix(): path.read_bytes() for path in own.rglob("*") if path.is_file()
        }
        if result and result.failure and result.failure.evidence:
            result = replace(
                result, failure=replace(result.failure, evidence=Path(result.failure.evidence).name)
            )
        shutil.rmtree(run.path)
        self._run.send(Played(order.ticket, result, files))


def main() -> None:
    run = Connection(int(sys.argv[1]))
    os.set_inheritable(run.fileno(), False)
    with tempfile.TemporaryDirectory(prefix="cuakit-hand-") as folder:
        try:
            asyncio.run(Hand(run, run.recv(), Path(folder)).serve())
        except* (EOFError, ConnectionError):
            pass
        except* (InputError, OSError) as errors:
            with contextlib.suppress(ConnectionError):
                run.send(Refused(str(errors.exceptions[0])))


if __name__ == "__main__":
    main()
