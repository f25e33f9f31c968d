"""Peak memory of `run`, `report` and `export` at two sizes of run, and how quick the report's page is.

    python benchmarks/memory.py [--episodes 500 5000] [--folder DIR]

The episodes are real and short: 100 tasks on the mail app, one click each, at 640x400. "own" is the peak resident
size of the command's process. "all" adds its browsers, app server and scripts, as the peak of their proportional
sizes, sampled each second. Runs that are already in --folder are read, and not played again. It needs Linux.
"""

import argparse
import contextlib
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from cuakit.surfaces.browser.locate import find_chromium

TASKS = 100
AGENT = """
def star(obs):
    ref = next(element.ref for element in obs.elements if element.name == "Star")
    return [{"action": "click", "ref": ref}, {"action": "done"}]

def star_even(obs):
    return star(obs) if obs.instruction[-2] in "02468" else {"action": "done"}
"""
# What the kernel tells a parent would include the child's own children, such as Chromium.
COMMAND = """
import pathlib, re, sys
from cuakit.cli import main
status = main()
pathlib.Path("peak.txt").write_text(re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])
sys.exit(status)
"""
CALL = """
import json, urllib.request
def call(route, body=None):
    url = "__CUA_GYM_GMAIL_URL__" + route + "?sid=own"
    request = urllib.request.Request(url, body and json.dumps(body).encode(), {"Content-Type": "application/json"})
    return json.load(urllib.request.urlopen(request))
"""


def write_tasks(folder):
    (folder / "agent.py").write_text(AGENT)
    for number in range(TASKS):
        state = {"emails": [{"id": "m1", "subject": f"Invoice {number}", "from": {"name": "Ann"}}]}
        spec = {
            "instruction": f"Star the email about invoice {number}.",
            "app_type": "gmail_mock",
            "config": [{"type": "execute", "parameters": {"command": "python3 /home/user/initial_setup.py"}}],
            "evaluator": {"type": "python", "url": "./reward.py"},
        }
        files = {
            "task.json": json.dumps(spec),
            "initial_setup.py": f"{CALL}call('/post', {{'action': 'set', 'state': {state}}})",
            "reward.py": f"{CALL}print('REWARD:', int(call('/go')['current_state']['emails'][0].get('starred', 0)))",
        }
        (task := folder / f"bundles/star-{number:03d}").mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            (task / name).write_text(text)


def proportional_size(process):
    with contextlib.suppress(psutil.Error):
        return process.memory_full_info().pss
    return 0


def measure(folder, *arguments):
    """Megabytes of the command's own process and of all of them, and seconds."""
    began, samples, over = time.perf_counter(), [0], threading.Event()
    with (folder / "output.txt").open("w") as output:
        command = [sys.executable, "-c", COMMAND, *map(str, arguments)]
        child = psutil.Popen(command, cwd=folder, stdout=output, stderr=subprocess.STDOUT)

    def sample():
        while not over.wait(1):
            with contextlib.suppress(psutil.Error):
                samples.append(sum(map(proportional_size, [child, *child.children(recursive=True)])))

    threading.Thread(target=sample, daemon=True).start()
    status = child.wait()
    over.set()
    if status:
        sys.exit((folder / "output.txt").read_text()[-2000:])
    own = 1024 * int((folder / "peak.txt").read_text())
    return {"own": own / 2**20, "all": max(samples) / 2**20, "seconds": time.perf_counter() - began}


def time_page(path):
    """Milliseconds to open the report, to sort its episodes, and to open one of them."""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_chromium()).new_page()
        times = {}
        for name, act, shows in (
            ("open", lambda: page.goto(f"{path.as_uri()}#episodes"), "tbody tr"),
            ("sort", lambda: page.click("th >> text=Reward"), "th[aria-sort=ascending]"),
            ("episode", lambda: page.click("tbody tr"), ".shot img"),
        ):
            began = time.perf_counter()
            act()
            page.wait_for_selector(shows)
            times[name] = round(1000 * (time.perf_counter() - began))
        return times


def at_size(folder, episodes, jobs):
    run, kept = folder / f"run-{episodes}", folder / f"run-{episodes}.json"
    if not kept.exists():
        flags = (
            "--agent=agent.py:star",
            "--dataset=bundles",
            "--viewport=640x400",
            "--trust-scripts",
            "--retries=2",
        )
        played = measure(folder, "run", *flags, "-j", jobs, "--attempts", episodes // TASKS, "--out", run)
        kept.write_text(json.dumps(played))
    figures = {"run": json.loads(kept.read_text()), "report": measure(folder, "report", run)}
    for kind in ("chat", "grounding"):
        with tempfile.TemporaryDirectory(dir=folder) as out:
            figures[f"export {kind}"] = measure(folder, "export", kind, run, "--out", out)
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--episodes", type=int, nargs=2, default=[500, 5000], help=f"multiples of {TASKS}")
    parser.add_argument("--folder", type=Path, help="keep the runs here")
    parser.add_argument("-j", "--jobs", type=int, default=2)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (args.folder or Path(scratch)).absolute()
        folder.mkdir(parents=True, exist_ok=True)
        os.environ["CUAKIT_HOME"] = scratch
        write_tasks(folder)
        small, large = (at_size(folder, episodes, args.jobs) for episodes in args.episodes)
        print(f"{'':24}{args.episodes[0]:>10}{args.episodes[1]:>10}{'ratio':>8}")
        for name in small:
            for figure in ("own", "all", "seconds") if name == "run" else ("own", "seconds"):
                a, b = small[name][figure], large[name][figure]
                print(
                    f"{f'{name}, {figure}':<26}{a:8.1f}{b:10.1f}{b / a:8.2f}{' MB' * (figure != 'seconds')}"
                )
        for episodes in args.episodes:
            print(f"page at {episodes}, ms:", time_page(folder / f"run-{episodes}/report/index.html"))


if __name__ == "__main__":
    main()
