"""verifiers' own commands run the taskset `cuakit-verifiers`."""

import json
import subprocess

import pytest

from tests.support import providers
from tests.support.commands import alive, eventually, lines
from tests.support.tools import trainer
from tests.support.trainers import (
    SERIES,
    ModelServer,
    StarModel,
    environment,
    images,
    pixel_solution,
    write_tasks,
)

pytestmark = pytest.mark.slow


def evaluate(server, folder, *flags):
    """Run `vf-eval` one episode after another, and return each task's trace."""
    server.run(
        *(trainer("verifiers") / "vf-eval", "cuakit-verifiers", "--no-push", "--no-rich", "-c", 1),
        *("--client.base-url", server.url, "--client.api-key-var", "NO_KEY"),
        *("-o", folder, "--run.name", "run", *flags),
        env=environment(),
        cwd=folder,
    )
    return {episode["task"]["key"]: episode["traces"][0] for episode in lines(folder / "run/traces.jsonl")}


def test_a_broken_episode_is_an_error_and_one_chromium_plays_them_all(tmp_path):
    server, record = ModelServer(StarModel()), tmp_path / "record"
    traces = evaluate(
        *(server, tmp_path, "-m", "scripted", "--env.taskset.dataset", write_tasks(tmp_path / "tasks")),
        *("--env.taskset.task.options", json.dumps({"record": str(record)})),
    )

    rewards = {name: trace["rewards"]["reward"]["score"] for name, trace in traces.items() if trace["ok"]}
    assert rewards == {"task-passes": 1, "task-fails": 0}
    assert traces["task-passes"]["metrics"] == {"passed": 1}
    for name, cause in [
        ("task-setup-crashes", "setup_crashed"),
        ("task-reward-crashes", "reward_crashed"),
        ("task-model-refuses", "The key has expired"),
    ]:
        assert cause in traces[name]["errors"][-1]["message"]
        assert not traces[name]["rewards"].get("reward")
    recorded = {result["task_id"]: result["reward"] for result in lines(record / "results.jsonl")}
    assert recorded == dict.fromkeys(traces) | rewards
    (browser,) = server.browsers
    eventually(lambda: not alive(browser))


def test_a_generated_task_is_passed_from_screenshots_and_a_turn_limit_is_no_error(tmp_path):
    task_id, replies = pixel_solution()
    script = iter(replies)
    server = ModelServer(lambda request: providers.chat(next(script, "Let me think.")))
    traces = evaluate(
        *(server, tmp_path, "-m", "Qwen/Qwen3-VL-8B-Instruct", "-n", 2, "--env.taskset.generated"),
        *(word for name, value in SERIES.items() for word in (f"--env.taskset.{name}", json.dumps(value))),
        *("--env.agent.max-turns", len(replies), "--sampling.temperature", 1),
    )

    assert traces.pop(task_id)["rewards"]["reward"]["score"] == 1
    (stopped,) = traces.values()
    assert (stopped["ok"], stopped["stop_condition"]) == (True, "max_turns")
    assert stopped["rewards"]["reward"]["score"] == 0
    assert images(server.requests[0])[0].startswith("data:image/png;base64,")
    assert (server.requests[0]["temperature"], server.requests[0]["top_p"]) == (1, 0.9)


def test_vf_validate_finds_that_a_published_task_is_not_passed_untouched(tmp_path):
    command = [trainer("verifiers") / "vf-validate", "cuakit-verifiers", "--runtime.type", "subprocess"]
    command += ["--taskset.config", "hard", "-n", "1", "--no-rich", "-o", tmp_path, "--run.name", "run"]
    subprocess.run(command, env=environment(), cwd=tmp_path, check=True)

    (row,) = lines(tmp_path / "run/results.jsonl")
    assert row["name"].startswith("hard-")
    assert (row["noop"]["reason"], row["noop"]["reward"], row["gold"]["reason"]) == ("valid", 0, "unchecked")
