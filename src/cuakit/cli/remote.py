"""`run`, `verify`, `validate` and `serve` with `--on`: the same command, in a container or a sandbox."""

from __future__ import annotations

import contextlib
import io
import os
import secrets
import socket
import sys
from argparse import Namespace
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path

from cuakit.cli import BAD_INPUT, NO_REWARD, OK, detach, flags, output
from cuakit.cli.figures import conclude
from cuakit.core.errors import InputError
from cuakit.episode.settings import settings_from
from cuakit.remote import file_sync, inputs
from cuakit.remote.rpc import Needs, PlaceFailed
from cuakit.remote.session import Visit, pay_visit, prepare, show
from cuakit.runs import write_off
from cuakit.store import run_registry
from cuakit.store.folder import RunFolder, new_folder

_INTERRUPTED = 130
_DAYTONA_JOBS = 4  # a sandbox is sized by its jobs, and sees more cores than it is given
_FIRST_FREE_PORT, _PORT_INSIDE = 1024, 8000


@dataclass
class _Trip:
    """Made before an image is built, so that most bad input is refused at once."""

    args: Namespace
    strict: bool = True

    def __post_init__(self) -> None:
        args = self.args
        options = flags.episode_options(args)
        settings_from(**{name: value for name, value in options.items() if not name.startswith("judge_")})
        self.cargo = inputs.cargo(
            args.dataset,
            args.config,
            args.split,
            args.task_filter,
            strict=self.strict,
            out=getattr(args, "out", None),
        )
        agent, modules = inputs.agent_files(getattr(args, "agent", ""))
        self._files = self.cargo.files | modules | inputs.named_files(args)
        self._flags = vars(args) | {"dataset": self.cargo.name} | ({"agent": agent} if agent else {})
        if getattr(args, "ready_fd", None) is not None:  # its one JSON document says where the run is
            self._flags["json"] = False
        self._environment = inputs.variables(args)
        jobs = getattr(args, "jobs", 1) or _DAYTONA_JOBS
        if args.on == "daytona" and "jobs" in args:
            self._flags["jobs"] = jobs
        self.needs = Needs(self.strict and inputs.needs_network(args, self._environment), jobs=jobs)

    def take(self, work: Callable[[Visit], Awaitable[int]], programs: tuple[str, ...] = ()) -> int:
        return pay_visit(prepare(self.args.on, programs or self.cargo.programs), self.needs, work)

    async def start(self, visit: Visit, **flags: object) -> None:
        await visit.carry(self._files)
        await visit.start(Namespace(**self._flags | flags), self._environment)


def verify(args: Namespace) -> int:
    trip = _Trip(args, strict=False)

    async def work(visit: Visit) -> int:
        await trip.start(visit)
        return await visit.follow()

    return trip.take(work)


def validate(args: Namespace) -> int:
    trip, out = _Trip(args), (args.out or new_folder("validate")).absolute()
    issues = out / "KNOWN_ISSUES.md"  # what the user has written in it is kept

    async def work(visit: Visit) -> int:
        out.mkdir(parents=True, exist_ok=True)
        await visit.mirror(out, {issues.name: issues.read_bytes()} if issues.exists() else {})
        await trip.start(visit, out=out)
        return await visit.follow()

    return trip.take(work)


def run(args: Namespace) -> int:
    if args.resume and not args.out:
        raise InputError("--resume needs --out, the folder of the run to finish")
    if args.detach and args.ready_fd is None and not args.dry_run:
        return detach.start_in_background()
    trip = _Trip(args)
    label = Path(args.agent.rpartition(":")[0] or args.agent).name.partition(".")[0]
    folder = RunFolder(args.out or new_folder(label))
    with contextlib.ExitStack() as on_exit:
        if not args.dry_run:
            on_exit.callback(_remove_if_unused, folder)
            folder.claim()
            on_exit.callback(folder.release)
        if folder.exists and not args.resume:
            raise InputError(
                f"{folder.path}: already holds a run; pass --resume to finish it, or use another --out"
            )
        status = _Run(args, trip, folder, on_exit).play()
    if args.report and status in (OK, NO_REWARD) and not args.dry_run:
        from cuakit.analysis.report.page import write_report

        # Here, since a resumed run's earlier episodes were never carried in.
        print(f"Report: {write_report([folder])}", file=sys.stderr if args.json else sys.stdout)
    return status


def _remove_if_unused(folder: RunFolder) -> None:
    with contextlib.suppress(OSError):
        if [path.name for path in folder.path.iterdir()] in ([], [".lock"]) and not folder.live:
            (folder.path / ".lock").unlink(missing_ok=True)
            folder.path.rmdir()


@dataclass
class _Run:
    args: Namespace
    trip: _Trip
    folder: RunFolder
    on_exit: contextlib.ExitStack
    announced: bool = False

    def play(self) -> int:
        """A place that fails is replaced as often as `--retries` allows."""
        for left in reversed(range(self.args.retries + 1)):
            try:
                return self.trip.take(self._work)
            except PlaceFailed as error:
                if self.args.dry_run:
                    raise
                failure = error
                print(output.printable(f"cuakit: {error}{'; trying again' if left else ''}"), file=sys.stderr)
        return self._write_off(failure)

    async def _work(self, visit: Visit) -> int:
        given, summary = write_off.to_resume(self.folder), io.BytesIO()
        self._had = given.get("results.jsonl", b"").count(b"\n")
        await visit.mirror(self.folder.path, given, self._delivered, once_started=True)
        await self.trip.start(
            visit, out=self.folder.path, resume=bool(given), detach=False, ready_fd=None, report=False
        )

        def on_output(number: int, text: bytes) -> None:
            if not number:
                summary.write(text)  # held back, or a place that fails at the last would leave two
            elif not (self.announced and self.args.detach and text.startswith(b"[")):  # the log has those
                show(number, text)

        status = await visit.follow(on_output)
        if status not in (OK, BAD_INPUT, NO_REWARD, _INTERRUPTED):
            raise PlaceFailed(f"the kit ended with status {status} in {visit.remote.link.name}")
        show(0, summary.getvalue())
        return status

    def _delivered(self, names: set[str]) -> None:
        if file_sync.STARTED in names and not self.announced:
            self.announced = True
            self.on_exit.enter_context(run_registry.announced(self.folder, self._had, detach.command_line()))
            if self.args.detach:
                detach.daemonize(self.args, self.folder)

    def _write_off(self, error: PlaceFailed) -> int:
        from cuakit.compile.variants import Variants

        args, folder = self.args, self.folder
        with contextlib.redirect_stderr(io.StringIO()):
            dataset, tasks = flags.selected(args)
        if args.seed:
            dataset = Variants(dataset, tasks, args.seed)
            tasks = dataset.tasks
        asked = {"agent": Path(args.agent).name, "attempts": args.attempts}
        stats, planned = write_off.write_off(folder, dataset, tasks, asked, error.failure)
        run_registry.remember(folder)
        run_registry.log(folder, output.printable(str(error)))
        print(f"To play the rest, run the same command with --resume --out {folder.path}", file=sys.stderr)
        return conclude(folder, stats, planned, as_json=args.json and not (self.announced and args.detach))


def _free_port(host: str, port: int) -> int:
    try:
        with socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        ) as probe:
            return int(probe.getsockname()[1])
    except (OSError, OverflowError) as error:
        if isinstance(error, PermissionError) and port:  # the engine may be allowed what we are not
            return port
        raise InputError(f"cannot listen on {host}:{port} ({error}): choose another port") from None


def serve(args: Namespace) -> int:
    from cuakit.cli.commands.serve import greet
    from cuakit.integrations.http.client import Address, Registry
    from cuakit.integrations.http.proxy import Desk
    from cuakit.integrations.http.server import Listening

    args.token = args.token or os.environ.get("CUAKIT_TOKEN")
    Listening(args.host, args.port, args.public_url, args.token)
    trip, host = _Trip(args), "127.0.0.1" if args.host == "localhost" else args.host
    programs, port = tuple(args.program) or trip.cargo.programs, _free_port(host, args.port)
    # The same number where it can be, so that the addresses in observations hold outside too.
    inside = port if port >= _FIRST_FREE_PORT else _PORT_INSIDE
    trip.needs = Needs(publish=(host, port, inside), jobs=4)
    reachable = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    origin, token = f"http://{reachable}:{port}", args.token or secrets.token_urlsafe(24)

    async def work(visit: Visit) -> int:
        desk, link = Desk(visit), visit.remote.link
        bound = (
            "0.0.0.0"
            if link.publishes and not link.shares_loopback
            else host
            if link.publishes
            else "127.0.0.1"
        )
        async with desk.recording(args.out):
            await trip.start(
                visit,
                host=bound,
                port=inside,
                public_url=args.public_url or origin,
                token=token,
                json=True,
                show_token=True,
            )
            return await desk.serve(
                Registry.of(args.on, programs), on_exit, lambda: greet(args, Address.own(origin, token))
            )

    with contextlib.ExitStack() as on_exit:
        return trip.take(work, programs)
