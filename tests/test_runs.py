"""`cuakit run`: its results, its failures, and what it leaves behind."""

import json
import signal
import statistics
import subprocess
from textwrap import dedent

import atif
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from cuakit.core.estimators import clustered_error, pass_all, pass_at, wilson
from cuakit.formats.schema import schema_faults
from tests.support.bundles import bundle, mail_bundle, write
from tests.support.commands import CUAKIT, alive, cuakit, cuakit_json, eventually, lines, own_processes

pytestmark = pytest.mark.slow

AGENTS = """
    import pathlib, sys, time

    def star(obs):
        print("thinking aloud")
        return [{"action": "click", "ref": next(e.ref for e in obs.elements if e.name == "Star")}, {"action": "done"}]

    class Counting:
        turns = 0
        async def __call__(self, obs):
            self.turns += 1
            return star(obs) if self.turns == 2 else None

    def sleepy(obs):
        time.sleep(9999)

    def crashes(obs):
        sys.exit("out of memory")

    def flaky(obs):
        marker = pathlib.Path(__file__).with_name("tried")
        if not marker.exists():
            marker.touch()
            raise ConnectionError("try again")
        return star(obs)
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "agents.py").write_text(dedent(AGENTS))

    def start(agent, *flags, tasks=(), **options):
        write(
            tmp_path / "bundles", *(tasks or ([] if (tmp_path / "bundles").exists() else [mail_bundle("a")]))
        )
        agent = agent if agent == "idle" else f"{tmp_path / 'agents.py'}:{agent}"
        done = cuakit(
            "run",
            "--agent",
            agent,
            "--dataset",
            tmp_path / "bundles",
            "--out",
            tmp_path / "run",
            *flags,
            **options,
        )
        return done, lines(tmp_path / "run/results.jsonl")

    return start


def test_a_broken_task_stays_out_of_the_mean(run, tmp_path):
    tasks = [
        mail_bundle("a"),
        mail_bundle("b", reward="print('REWARD: 0.37')"),
        mail_bundle("c", before="1 / 0"),
        bundle("d", key="ASANA"),
    ]
    done, results = run("star", "--json", tasks=tasks, status=3)
    assert {result["task_id"]: (result["outcome"], result["reward"]) for result in results} == {
        "a": ("passed", 1),
        "b": ("model_failure", 0.37),
        "c": ("environment_failure", None),
        "d": ("unsupported", None),
    }
    summary = json.loads(done.stdout)
    assert summary == json.loads((tmp_path / "run/summary.json").read_text())
    assert (summary["mean_reward"], summary["no_reward"], summary["pass_rate_range"]) == (
        0.685,
        2,
        [0.25, 0.75],
    )
    for result in results:
        assert schema_faults("result", result, "result") == []
        atif.Trajectory.model_validate_json((tmp_path / "run" / result["trajectory"]).read_text())
    assert len(list((tmp_path / "run/episodes/a/1/images").iterdir())) == 2
    assert (tmp_path / "bundles/a/reward.py").read_bytes() == tasks[0].files["reward.py"]


def test_each_episode_gets_its_own_instance_of_a_class(run):
    _, results = run("Counting", "--attempts", 3)
    assert sorted((result["attempt"], result["reward"], result["steps"]) for result in results) == [
        (n, 1, 2) for n in (1, 2, 3)
    ]


def test_an_agent_that_sleeps_past_its_time_is_graded(run):
    _, (result,) = run("sleepy", "--max-seconds", 0.5)
    assert (result["outcome"], result["reward"], result["ended_by"]) == ("model_failure", 0, "max_seconds")


def test_an_agent_whose_code_breaks_is_a_harness_failure(run):
    done, (result,) = run("crashes", status=3)
    assert (result["outcome"], result["reward"]) == ("harness_failure", None)
    assert "out of memory" in done.stdout


def test_retries_are_recorded(run):
    _, (result,) = run("flaky", "--retries", 1)
    assert (result["reward"], [failure["kind"] for failure in result["retries"]]) == (1, ["agent_crashed"])


def test_resume_finishes_exactly_once_and_refuses_changes(run, tmp_path):
    run("star", "--attempts", 3)
    file = tmp_path / "run/results.jsonl"
    first, second, _ = file.read_text().splitlines(keepends=True)
    file.write_text(first + second[:40])
    assert "--resume" in cuakit("run", "--agent", "idle", "--out", tmp_path / "run", status=2).stderr
    _, results = run("star", "--attempts", 3, "--resume")
    assert (sorted(result["attempt"] for result in results), results[0]) == ([1, 2, 3], json.loads(first))
    assert (
        "agent was agents.py:star and is now idle"
        in run("idle", "--attempts", 3, "--resume", status=2)[0].stderr
    )
    with (tmp_path / "bundles/a/reward.py").open("a") as reward:
        reward.write(" ")
    assert "tasks.a was" in run("star", "--attempts", 3, "--resume", status=2)[0].stderr


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--agent", "nobody"], "there is no agent"),
        (["--agent", "missing.py:f"], "is not a Python file"),
        (["--agent", "idle", "--observe", "smell"], "observe takes"),
        (["--agent", "idle", "--viewport", "wide"], "such as 1280x800"),
        (["--agent", "idle", "--now", "soon"], "is not an ISO time"),
        (["--agent", "idle", "-j", "0"], "from 1 up"),
    ],
)
def test_bad_flags(tmp_path, flags, message):
    assert message in cuakit("run", *flags, cwd=tmp_path, status=2).stderr
    assert not list(tmp_path.iterdir())


# SIGTERM is raised again as SIGINT, so each tier needs only one of the two.
@pytest.mark.parametrize(
    ("tier", "stop"),
    [
        ("auto", signal.SIGINT),
        ("redirected", signal.SIGTERM),
        ("auto", signal.SIGKILL),
        ("redirected", signal.SIGKILL),
    ],
)
def test_nothing_outlives_a_run(tmp_path, monkeypatch, stop, tier):
    monkeypatch.setenv("CUAKIT_SANDBOX", tier)
    (tmp_path / "agents.py").write_text(dedent(AGENTS))
    stuck = "import subprocess; subprocess.Popen(['sleep', '87654'], start_new_session=True).wait()"
    write(tmp_path / "bundles", mail_bundle("a"), mail_bundle("b", before=stuck))
    flags = [
        "run",
        "--agent",
        "agents.py:sleepy",
        "--dataset",
        "bundles",
        "--out",
        "run",
        "-j",
        "2",
        "--trust-scripts",
    ]
    with subprocess.Popen([*CUAKIT, *flags], cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        try:
            eventually(
                lambda: (
                    own_processes("sleep 87654", parent=process.pid) and list(tmp_path.glob("run/**/*.png"))
                )
            )
            if stop == signal.SIGINT:
                assert "another process" in cuakit(*flags, "--resume", cwd=tmp_path, status=2).stderr
            children = psutil.Process(process.pid).children(recursive=True)
            process.send_signal(stop)
            assert "Traceback" not in process.communicate(timeout=60)[1]
        finally:
            process.kill()
    eventually(lambda: not any(map(alive, children)), 20)
    assert not (tmp_path / "run/results.jsonl").exists()


def test_doctor(tmp_path):
    assert cuakit_json("doctor")["ok"] is True
    nowhere = {"PATH": "", "PLAYWRIGHT_BROWSERS_PATH": str(tmp_path), "CUAKIT_CHROMIUM": ""}
    assert "no Chromium was found" in cuakit("doctor", env=nowhere, status=1).stdout
    assert (
        "no Chromium was found"
        in cuakit("run", "--agent", "idle", cwd=tmp_path, env=nowhere, status=2).stderr
    )


@given(st.integers(0, 50), st.integers(0, 50), st.integers(1, 9))
def test_estimators_agree_with_scipy(passed, failed, k):
    total = passed + failed + 9
    assert wilson(passed, total) == pytest.approx(
        stats.binomtest(passed, total).proportion_ci(method="wilson"), abs=1e-9
    )
    draws = stats.hypergeom(total, passed, k)
    assert (pass_at(k, passed, total), pass_all(k, passed, total)) == pytest.approx(
        (draws.sf(0), draws.pmf(k))
    )


@given(st.lists(st.lists(st.floats(0, 1), min_size=3, max_size=3), min_size=2))
def test_the_clustered_error_of_equal_clusters_is_that_of_their_means(clusters):
    assert clustered_error([(sum(each), len(each)) for each in clusters]) == pytest.approx(
        stats.sem([statistics.fmean(c) for c in clusters]), abs=1e-9
    )
