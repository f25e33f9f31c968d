"""`cuakit.run`, and the config that it shares with `cuakit run`."""

import asyncio
import contextlib
import functools
import json
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path

import pytest

import cuakit
from cuakit.cli.parser import build_parser
from cuakit.runs.config import RunConfig
from cuakit.store import run_registry
from cuakit.store.folder import RunFolder
from tests.support import providers
from tests.support.bundles import mail_bundle, write
from tests.support.commands import cuakit_json, eventually, lines

pytestmark = pytest.mark.slow

SCRIPT = """
import os, cuakit

class Star:
    def act(self, seen):
        assert __name__ != "__main__", "it is to run in a worker"
        return [{"action": "click", "ref": next(e.ref for e in seen.elements if e.name == "Star")}, {"action": "done"}]

if __name__ == "__main__" or "UNGUARDED" in os.environ:
    print(cuakit.run(Star, dataset="bundles", workers=2, jobs=1).summary["passed"])
"""


def star(seen, name="Star"):
    return [
        {"action": "click", "ref": next(e.ref for e in seen.elements if e.name == name)},
        {"action": "done"},
    ]


class Clicker:
    def __init__(self, name="Star"):
        self.name = name

    def act(self, seen):
        return star(seen, self.name)


@pytest.fixture(autouse=True)
def _here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "bundles", mail_bundle("a"))


def test_it_gives_what_the_command_stores_prints_nothing_and_resumes(tmp_path, capfd):
    write(tmp_path / "bundles", mail_bundle("broken", before="1 / 0"))
    options = {"dataset": tmp_path / "bundles", "out": "run", "max_steps": 7}
    handlers = [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)]
    run = cuakit.run(agent=star, report=True, **options)
    assert capfd.readouterr() == ("", "")
    assert [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)] == handlers
    assert (run.path, run.report.is_file()) == (tmp_path / "run", True)
    assert {result.task_id: result.reward for result in run.results} == {"a": 1, "broken": None}
    assert [result.to_dict() for result in run.results] == lines(run.path / "results.jsonl")
    assert json.loads(json.dumps(run.summary)) == json.loads((run.path / "summary.json").read_text())

    with pytest.raises(cuakit.InputError, match="already holds a run"):
        cuakit.run(star, **options)
    assert cuakit.run(star, resume=True, **options).results == run.results
    flags = "--dataset", "bundles", "--out", "run", "--max-steps", 7, "--resume", "--dry-run"
    assert (
        cuakit_json(
            "run", "--agent", f"{__file__}:star", *flags, env={"PYTHONPATH": str(Path(__file__).parents[1])}
        )["left"]
        == 0
    )


def test_it_runs_in_an_event_loop_and_on_other_threads_with_any_kind_of_agent():
    async def in_a_notebook():
        return cuakit.run(functools.partial(Clicker, name="Star"), dataset="bundles")

    with ThreadPoolExecutor() as pool:
        on_a_thread = pool.submit(cuakit.run, Clicker(), dataset="bundles")
        runs = asyncio.run(in_a_notebook()), on_a_thread.result()
    assert [(run.plan["agent"], run.summary["passed"]) for run in runs] == [("Clicker", 1)] * 2


def test_a_model_gets_its_key_from_env_file_which_does_not_stay_in_the_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "the user's own")
    (tmp_path / "keys.env").write_text(f"OPENAI_API_KEY={providers.KEY}\nONLY_HERE=1\n")
    before = dict(os.environ)
    with contextlib.closing(providers.Provider()) as provider:
        provider.replies = [providers.chat('{"action": "done"}')]
        model = {"model": "m", "base_url": provider.origin, "price": (1000, 0), "extra_body": {"top_p": 0.5}}
        run = cuakit.run("model", dataset="bundles", env_file="keys.env", observe=["dom"], **model)
    [request] = provider.requests
    assert (request["_headers"]["authorization"], request["top_p"]) == (f"Bearer {providers.KEY}", 0.5)
    assert run.summary["cost_usd"] == 1
    with pytest.raises(cuakit.InputError, match="there is no agent"):
        cuakit.run("nobody", env_file="keys.env")
    assert dict(os.environ) == before


def test_a_dry_run_takes_seeds_and_writes_nothing(tmp_path):
    run = cuakit.run("reference", task_filter="calendar-jump-to-day", seed=range(2), dry_run=True)
    assert list(run.plan["tasks"]) == ["calendar-jump-to-day", "calendar-jump-to-day-s1"]
    assert (run.results, run.summary["planned"], (tmp_path / "runs").exists()) == ([], 2, False)


def test_a_scripts_own_class_is_played_by_workers(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    script = functools.partial(subprocess.run, [sys.executable, "script.py"], capture_output=True, text=True)
    done = script()
    assert (done.stdout, done.stderr) == ("1\n", "")
    assert "put that call under `if __name__" in script(env=os.environ | {"UNGUARDED": "1"}).stderr


def test_a_detached_run_goes_on_by_itself():
    with pytest.raises(cuakit.InputError, match="there is no agent"):
        cuakit.run("nobody", detach=True)
    run = cuakit.run("idle", dataset="bundles", detach=True, report=True)
    eventually(lambda: list(run.path.rglob("*.html")))
    assert [result["reward"] for result in lines(run.path / "results.jsonl")] == [0]


def test_stopping_a_run_interrupts_only_its_caller(tmp_path):
    playing, release = threading.Event(), threading.Event()

    def stalls(seen):
        playing.set()
        release.wait()

    with ThreadPoolExecutor() as pool:
        running = pool.submit(cuakit.run, stalls, dataset="bundles", out="run")
        try:
            assert playing.wait(120)
            assert run_registry.stop(RunFolder(tmp_path / "run"), 60)
        finally:
            release.set()
    assert isinstance(running.exception(), KeyboardInterrupt)
    assert json.loads((tmp_path / "run/summary.json").read_text())["episodes"] == 0


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"agent": None}, "agent cannot be None"),
        ({"agent": 3}, "agent cannot be 3"),
        ({"task_filters": "a"}, "did you mean 'task_filter'"),
        ({"episode": {}}, "there is no option 'episode'"),
        ({"attempts": "2"}, "attempts cannot be '2': Expected `int`"),
        ({"attempts": 0}, "attempts cannot be 0: .* >= 1"),
        ({"jobs": True}, "jobs cannot be True"),
        ({"resume": "no"}, "resume cannot be 'no'"),
        ({"out": 3}, "out cannot be 3: Expected a path"),
        ({"task_filter": [1]}, r"task_filter cannot be \[1\]"),
        ({"seed": -1}, "seed cannot be -1"),
        ({"seed": "3-1"}, "a range such as 1-20"),
        ({"on": "moon"}, "on cannot be 'moon'"),
        ({"max_steps": 2.5}, "max_steps cannot be 2.5"),
        ({"max_seconds": float("nan")}, "max_seconds cannot be nan"),
        ({"variables": {"CUA_GYM_X_URL": 1}}, "variables cannot be"),
        ({"extra_body": {"a": object()}}, "extra_body cannot be"),
        ({"viewport": (1, 2, 3)}, "such as 1280x800"),
        ({"resume": True}, "--resume needs --out"),
        ({"model": "openai/m"}, "go with --agent model"),
        ({"env_file": "missing.env"}, "missing.env: cannot be read"),
        ({"agent": lambda seen: None, "workers": 2}, "top level of a .py file"),
        ({"agent": Clicker(), "on": "docker"}, "top level of a .py file"),
    ],
)
def test_bad_input(tmp_path, keywords, message):
    with pytest.raises(cuakit.InputError, match=message):
        cuakit.run(**{"agent": "idle", "dataset": "bundles"} | keywords)
    assert not (tmp_path / "runs").exists()


def test_every_flag_is_a_keyword():
    flags = "--observe=dom --coordinate-space=9 --viewport=9x9 --scale=1 --now=2026-01-01 --script-timeout=1"
    flags += " --page-timeout=1 --judge-model=m --judge-base-url=u --seed=1-2 --seed=7"
    given = vars(build_parser().parse_args(["run", "--agent=idle", *flags.split()]))
    keywords = {
        name: value for name, value in given.items() if name not in ("subcommand", "json", "ready_fd")
    }
    assert RunConfig.from_keywords(keywords).seed == [1, 2, 7]


def test_a_config_survives_json():
    natural = {"copy": Path("data"), "task_filter": ("a", "b"), "seed": 3, "viewport": (640, 480)}
    natural |= {"now": datetime(2026, 3, 11, tzinfo=UTC), "max_steps": None, "split": None}
    config = RunConfig.from_keywords({"agent": star, **natural})
    assert (config.copy, config.seed, config.episode["max_steps"]) == ([Path("data")], [3], None)
    copy = RunConfig.from_keywords(json.loads(json.dumps(config.to_keywords())))
    assert (copy, copy.agent) == (config.portable(), f"{__file__}:star")
