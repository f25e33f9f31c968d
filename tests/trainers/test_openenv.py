"""OpenEnv's client and validator use the kit's server."""

import base64
import contextlib
import json
import socket
import subprocess
from pathlib import Path

import pytest
import requests

import cuakit
from cuakit.integrations.task_choice import TaskChoice
from tests.support.commands import alive, eventually, kill
from tests.support.tools import trainer
from tests.support.trainers import SERIES, STAR, browsers, environment, write_tasks

DONE = {"action": {"action": "done"}}


@contextlib.contextmanager
def running(*command, **options):
    with subprocess.Popen(list(map(str, command)), env=environment(), text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def is_listening(server, port):
    assert server.poll() is None
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.slow
def test_a_broken_episode_has_no_reward_and_one_chromium_serves_every_session(tmp_path):
    tools, tasks = trainer("openenv"), write_tasks(tmp_path / "tasks")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url, seen_browsers = f"http://127.0.0.1:{port}", set()
    with contextlib.ExitStack() as stack:
        serve = ("-m", "cuakit.integrations.openenv", "--dataset", tasks, "--port", port)
        server = stack.enter_context(running(tools / "python", *serve, "--task-filter", "task-passes"))
        eventually(lambda: is_listening(server, port), seconds=400)
        report = subprocess.check_output(
            [tools / "openenv", "validate", "--json", "--url", url], env=environment()
        )
        assert json.loads(report)["passed"]
        assert requests.post(f"{url}/step", json={"action": DONE}).status_code == 400

        script, pipes = Path(__file__).with_name("openenv_client.py"), subprocess.PIPE
        client = stack.enter_context(running(tools / "python", script, url, stdin=pipes, stdout=pipes))

        def call(method, data):
            print(json.dumps([method, data]), file=client.stdin, flush=True)
            answer = json.loads(client.stdout.readline())
            seen_browsers.update(browsers(server.pid))
            return answer

        seen = call("reset", {"seed": 7})
        assert (seen["instruction"], seen["done"]) == ("task-passes", False)
        assert base64.b64decode(seen["screenshot"]).startswith(b"\x89PNG")
        seen = call("step", {"action": {"action": "click", "ref": STAR.search(seen["dom"])[1]}})
        assert (seen["error"], seen["done"], seen["reward"]) == (None, False, None)
        seen = call("step", DONE)
        assert (seen["done"], seen["reward"], seen["failure"]) == (True, 1, None)
        assert "no episode is under way" in call("step", DONE)["refused"]

        # The environment of the last episode is used again, and must not be stepped after a refused reset.
        assert "has no task" in call("reset", {"task_id": "task-missing"})["refused"]
        assert "no episode is under way" in call("step", DONE)["refused"]

        assert call("reset", {"task_id": cuakit.Curriculum(**SERIES).task_id(0)})["dom"]
        seen = call("step", DONE)
        assert (seen["reward"], seen["failure"], seen["result"]["outcome"]) == (0, None, "model_failure")

        broken = {"setup_crashed": call("reset", {"task_id": "task-setup-crashes"})}
        call("reset", {"task_id": "task-reward-crashes"})
        broken["reward_crashed"] = call("step", DONE)
        call("reset", {})
        assert len(seen_browsers) == 1
        kill(seen_browsers)
        broken["browser_died"] = call("step", {"action": {"action": "reload"}})
        for kind, seen in broken.items():
            assert (seen["done"], seen["reward"], seen["failure"].split()[0]) == (True, None, kind)
        assert call("reset", {})["dom"]
    eventually(lambda: not any(map(alive, seen_browsers)))


def test_a_seed_chooses_from_a_published_config_or_from_the_generated_series():
    hard = [task.id for task in cuakit.tasks(config="hard")]
    assert TaskChoice(config="hard").task_id(len(hard) + 1) == hard[1]
    assert TaskChoice(generated=True, **SERIES).task_id(2) == cuakit.Curriculum(**SERIES).task_id(2)


@pytest.mark.parametrize("mixed", [{"generated": True, "config": "hard"}, {"apps": ["mail"]}])
def test_settings_that_would_be_ignored_are_refused(mixed):
    with pytest.raises(cuakit.InputError, match="generated"):
        TaskChoice(**mixed)
