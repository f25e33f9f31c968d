"""`--on daytona`, through the real SDK."""

import os
import signal
import subprocess
import sys

import pytest
import requests

from tests.support import providers
from tests.support.commands import CUAKIT, cuakit, cuakit_json, eventually, lines
from tests.support.containers import engine, stalled  # noqa: F401
from tests.support.daytona import KEY, LOOPBACK_ONLY, Daytona

pytestmark = [pytest.mark.slow, pytest.mark.timeout(1500)]
RUN = ("run", "--on", "daytona", "--task-filter", "mail-new-label", "--out", "run")


@pytest.fixture(scope="module")
def service(engine):  # noqa: F811
    stand_in = Daytona(engine)
    yield stand_in
    stand_in.close()


@pytest.fixture
def daytona(service, engine, tmp_path, monkeypatch):  # noqa: F811
    (tmp_path / "guard").mkdir()
    (tmp_path / "guard/sitecustomize.py").write_text(LOOPBACK_ONLY)
    monkeypatch.chdir(tmp_path)
    for name in [
        name for name in os.environ if name.lower().endswith("_proxy") or name.startswith("DAYTONA_")
    ]:
        monkeypatch.delenv(name)
    variables = {
        "DAYTONA_API_KEY": KEY,
        "DAYTONA_V2_API_URL": service.origin,
        "CUAKIT_HOME": tmp_path / "home",
    }
    for name, value in (
        variables | {"PYTHONPATH": tmp_path / "guard", "REFUSED": tmp_path / "refused"}
    ).items():
        monkeypatch.setenv(name, str(value))
    service.boots_as, service.refuse, service.user = "running", {}, None
    service.created.clear()
    yield service
    assert not (tmp_path / "refused").exists()
    assert (service.undeleted, engine.containers()) == ([], [])


def test_the_guard_refuses_other_addresses(daytona, tmp_path):
    event = "import sys; sys.audit('socket.connect', None, ('example.invalid', 443))"
    assert subprocess.run([sys.executable, "-c", event], capture_output=True).returncode == 1
    assert (tmp_path / "refused").read_text() == "example.invalid\n"
    (tmp_path / "refused").unlink()


def test_a_model_plays_in_a_sandbox_over_a_connection_that_drops(daytona, tmp_path):
    daytona.user = "root"  # the other tests run as the image's own user
    provider = providers.Provider()
    provider.replies = [providers.chat('{"action": "done"}')]
    daytona.cut_streams, daytona.refuse = 3, {"stdin": [503], "after_stdin": True, "delete": [500]}
    model = ("--agent", "model", "--model", "m", "--base-url", provider.origin)
    try:
        summary = cuakit_json(*RUN, *model, env={"OPENAI_API_KEY": providers.KEY})
    finally:
        provider.close()
    [result], [created] = lines(tmp_path / "run/results.jsonl"), daytona.created
    assert (summary["graded"], result["reward"], result["sandbox"]) == (1, 0, "container")
    assert (tmp_path / "run" / result["trajectory"]).exists()
    assert [request["_headers"]["authorization"] for request in provider.requests] == [
        f"Bearer {providers.KEY}"
    ]
    assert providers.KEY not in str([created, daytona.commands])
    assert (created["lifecycle_policy"]["on_timeout"], created["network_policy"]["block_all"]) == (
        "delete",
        True,
    )
    assert daytona.renewals[-1] == created["lifecycle_policy"]
    assert not any(daytona.refuse.values())


def test_a_sandbox_that_never_starts_is_an_environment_failure(daytona, tmp_path):
    daytona.boots_as = "failed"
    summary = cuakit_json(*RUN, "--agent", "reference", "--retries", 1, status=3)
    [result] = lines(tmp_path / "run/results.jsonl")
    assert (result["outcome"], result["reward"], summary["no_reward"]) == ("environment_failure", None, 1)
    assert len(daytona.created) == 2
    daytona.boots_as = "running"
    resumed = cuakit(*RUN, "--agent", "reference", "--resume")
    assert [result["reward"] for result in lines(tmp_path / "run/results.jsonl")] == [1]
    assert "Building" not in resumed.stderr


def test_a_sandbox_that_dies_keeps_what_had_ended(daytona, engine, tmp_path):  # noqa: F811
    with stalled(tmp_path, "daytona") as process:
        engine("kill", *daytona.undeleted)
        assert process.wait(120) == 3
    assert [result["reward"] for result in lines(tmp_path / "run/results.jsonl")] == [0, None, None]


def test_an_interrupt_while_it_is_created_still_deletes_it(daytona, tmp_path):
    daytona.answer_creates.clear()
    with subprocess.Popen([*CUAKIT, *RUN, "--agent", "idle"], stderr=subprocess.DEVNULL) as process:
        try:
            eventually(lambda: daytona.created, 600)
            process.send_signal(signal.SIGINT)
        finally:
            daytona.answer_creates.set()
        assert process.wait(120) == 130
    assert not (tmp_path / "run").exists()


def test_a_harness_here_drives_an_episode_there(daytona):
    try:
        started = cuakit_json("setup", "mail-new-label", "--on", "daytona")
        assert "Larkmail" in requests.get(started["url"]).text
        assert cuakit_json("grade", started["episode"])["reward"] == 0
    finally:
        cuakit("stop")


@pytest.mark.parametrize(("key", "words"), [("", "set DAYTONA_API_KEY"), ("wrong", "check DAYTONA_API_KEY")])
def test_a_key_that_is_missing_or_wrong(daytona, tmp_path, key, words):
    assert words in cuakit(*RUN, "--agent", "idle", status=2, env={"DAYTONA_API_KEY": key}).stderr
    assert not (tmp_path / "run").exists()
