"""`cuakit doctor`: say what this machine lacks, and how to get it."""

from __future__ import annotations

import asyncio
import platform
import shutil
from argparse import ArgumentParser, Namespace
from dataclasses import asdict, dataclass

from cuakit.apps import registry
from cuakit.cli import CHECK_FAILED, OK, output
from cuakit.compile.loading import open_dataset
from cuakit.core import extras
from cuakit.core.errors import Fault, InputError
from cuakit.core.observation import Viewport
from cuakit.sandbox.tiers import why_not_confined
from cuakit.surfaces.browser.install import install_attempts, install_bubblewrap
from cuakit.surfaces.browser.locate import HOW_TO_GET, find_chromium
from cuakit.surfaces.browser.pool import BrowserPool


def add_flags(parser: ArgumentParser) -> None:
    parser.add_argument("--install", action="store_true", help="get a Chromium if there is none")


@dataclass(frozen=True)
class Finding:
    name: str
    ok: bool
    detail: str
    required: bool = False


async def _browser_version() -> str:
    pool = BrowserPool("127.0.0.1:9", {})
    try:
        return (await pool.lease(Viewport())).version
    finally:
        await pool.close()


def _chromium() -> Finding:
    try:
        version = asyncio.run(_browser_version())
    except InputError as error:
        return Finding("chromium", False, str(error), True)
    except Fault as fault:
        reason = fault.evidence.get("browser.txt", "").splitlines()[:1]
        return Finding("chromium", False, f"{fault.message} ({''.join(reason)}), so {HOW_TO_GET}", True)
    return Finding("chromium", True, f"{version} ({find_chromium() or 'downloaded by Playwright'})", True)


def _dataset() -> Finding:
    try:
        dataset = open_dataset()
        fault = next(iter(dataset.hash_faults or ()), None)
    except InputError as error:
        return Finding("dataset", False, str(error), True)
    return Finding("dataset", not fault, fault or f"{len(dataset.tasks)} tasks", True)


def _optional() -> list[Finding]:
    reason = why_not_confined()
    sandbox = f"{reason}: outside datasets need it, or --trust-scripts" if reason else "bubblewrap"
    screen = bool(shutil.which("Xvfb") and find_chromium(headed=True))
    findings = [
        Finding("sandbox", not reason, sandbox),
        Finding(
            "screen", screen, "Xvfb" if screen else "for --display, install the xvfb and chromium packages"
        ),
    ]
    for app in registry.programs():
        advice = app.why_missing()
        findings.append(Finding(app.name, not advice, advice or "installed"))
    findings += [Finding("app package", False, error) for error in registry.load_errors()]
    for extra in extras.EXTRAS:
        there = extras.installed(extra)
        findings.append(Finding(f"{extra} extra", there, "installed" if there else extras.how_to_get(extra)))
    return findings


def main(args: Namespace) -> int:
    chromium = _chromium()
    if args.install and not chromium.ok and "CUAKIT_CHROMIUM is" not in chromium.detail:
        for _ in install_attempts():
            if (chromium := _chromium()).ok:
                break
    if args.install:
        install_bubblewrap()
    if args.install and not args.json:
        if reason := why_not_confined():
            print(f"Outside datasets will need --trust-scripts or --on docker, because {reason}.")
        print(
            f"Chromium {chromium.detail}"
            if chromium.ok
            else chromium.detail.replace("run `cuakit doctor --install`, ", "")
        )
        return OK if chromium.ok else CHECK_FAILED
    findings = [Finding("python", True, platform.python_version(), True), chromium, _dataset(), *_optional()]
    healthy = all(finding.ok for finding in findings if finding.required)
    if args.json:
        output.print_json({"ok": healthy, "checks": [asdict(finding) for finding in findings]})
    else:
        rows = [
            (f.name, "ok" if f.ok else "MISSING" if f.required else "optional", f.detail) for f in findings
        ]
        output.print_table(("check", "status", "detail"), rows)
    return OK if healthy else CHECK_FAILED
