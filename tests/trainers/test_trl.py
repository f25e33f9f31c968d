"""TRL's real `GRPOTrainer` trains on the kit's tasks."""

import json
import subprocess
from pathlib import Path

import pytest

import cuakit
from cuakit.agents.reference import Reference
from cuakit.compile.generated import build_generated
from tests.support.commands import lines
from tests.support.tools import trainer
from tests.support.trainers import SERIES, environment, write_tasks

OVER = "The episode is over. Make no more calls."
# Rewards of 1 and 0 lie 0.5 from their mean, with a standard deviation of 0.707. A third of 0 would change both.
MASKED = pytest.approx([0.707, -0.707, 0], abs=0.001)


def pixel_actions():
    task_id, actions = cuakit.Curriculum(**SERIES).task_id(0), []
    reference = Reference(build_generated(task_id).task.reference, pixels=True)
    with cuakit.Env(observe="dom") as env:
        seen = env.reset(task_id)
        while not seen.terminated:
            actions.append(reference.next_action(seen))
            seen = env.step(actions[-1])
    return actions


def tool_results(completion):
    return [message["content"] for message in completion if message["role"] == "tool"]


@pytest.mark.slow
def test_broken_episodes_get_no_advantage_and_training_goes_on(tmp_path):
    script = trainer("trl") / "python", Path(__file__).with_name("trl_training.py")
    arguments = write_tasks(tmp_path / "tasks"), tmp_path, json.dumps(SERIES), json.dumps(pixel_actions())
    # The tokenizer comes from the Hub.
    variables = environment() | {"HF_HUB_OFFLINE": "0", "USE_HUB_KERNELS": "0", "OMP_NUM_THREADS": "1"}
    done = subprocess.run([*script, *arguments], env=variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    report = json.loads((tmp_path / "report.json").read_text())

    in_reset, mixed, in_reward = report["text"]["steps"]
    assert (in_reset["rewards"], in_reset["advantages"], in_reset["change"]) == ([None] * 3, [0] * 3, 0)
    assert (mixed["rewards"], mixed["advantages"]) == ([1, 0, None], MASKED)
    assert mixed["change"] > 0
    assert (in_reward["rewards"], in_reward["advantages"]) == ([None] * 3, [0] * 3)
    assert mixed["prompts"][0][-1]["content"].startswith("Task: task-passes\nPage:\n[e1]")
    passed, failed, broken = map(tool_results, mixed["completions"])
    assert passed[1:] == [OVER, OVER]
    assert failed[0].startswith("Error: ")
    assert broken[2:] == [OVER]
    stored = [result["reward"] for result in lines(tmp_path / "run/results.jsonl")]
    assert (len(stored), [reward for reward in stored if reward is not None]) == (9, [1, 0])

    (step,) = report["screenshots"]["steps"]
    assert (step["rewards"], step["advantages"]) == ([1, 0, None], MASKED)
    assert step["change"] > 0
    screen = {"type": "image", "image": [1280, 800]}
    assert [prompt[-1]["content"][-1] for prompt in step["prompts"]] == [screen] * 3
    assert step["prompts"][2][-1]["content"][-2]["text"] == OVER
    assert tool_results(step["completions"][0])[0][-1] == screen

    browsers = report["text"]["browsers"] + report["screenshots"]["browsers"]
    assert max(map(len, browsers)) == 1
    assert len({pid for pids in browsers for pid in pids}) == 2  # the one that was killed, and the next
    assert report["erp"] == [task.id for task in cuakit.tasks(config="erp")[:2]]
