"""Inspect runs the task `cuakit/bench`."""

import json
import math
import subprocess
import tomllib
from pathlib import Path

import pytest

from cuakit.dataset.datasets import builtin_root
from tests.support import providers
from tests.support.bundles import mail_bundle, write
from tests.support.commands import alive, eventually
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
THREE_EVALUATIONS = """
import sys
from inspect_ai import eval

def run(name, model, task_args, **settings):
    eval("cuakit/bench", model=f"scripted/{{model}}", model_base_url=sys.argv[1], task_args=task_args,
         log_dir=name, log_format="json", display="none", **settings)

run("generated", "Qwen3-VL-8B", {{"generated": True, "count": 1, **{series}}}, temperature=1)
run("published", "any", {{"config": "hard", "count": 1, "profile": "functions"}}, token_limit=150)
run("stopped", "any", {{"dataset": sys.argv[2]}}, time_limit=1)
"""


@pytest.fixture
def options(tmp_path):
    """Options for Inspect's process. It names a task after its package only if that is in `site-packages`."""
    (tmp_path / "site-packages").symlink_to(builtin_root())
    site = tmp_path / "plugins"
    (record := site / "cua_bench_kit-0.dist-info").mkdir(parents=True)
    project = tomllib.loads((builtin_root() / "pyproject.toml").read_text())["project"]
    points = project["entry-points"]["inspect_ai"] | {"scripted": "inspect_provider"}
    (record / "METADATA").write_text("Name: cua-bench-kit\nVersion: 0\n")
    (record / "entry_points.txt").write_text(
        "[inspect_ai]\n" + "".join(f"{k} = {v}\n" for k, v in points.items())
    )
    (site / "inspect_provider.py").symlink_to(Path(__file__).with_name("inspect_provider.py"))
    variables = environment(tmp_path / "site-packages/src", site) | {"XDG_DATA_HOME": str(tmp_path / "data")}
    return {"env": variables, "cwd": tmp_path}


def read_log(folder):
    (path,) = folder.glob("*bench*.json")
    log = json.loads(path.read_text())
    assert log["status"] == "success", log.get("error")
    return log


def test_a_broken_episode_is_unscored_and_one_chromium_plays_them_all(tmp_path, options):
    server = ModelServer(StarModel())
    server.run(
        *(trainer("inspect") / "inspect", "eval", "cuakit/bench", "--max-samples", 1),
        *("-T", f"dataset={write_tasks(tmp_path / 'tasks')}"),
        *("--model", "scripted/any", "--model-base-url", server.url),
        *("--log-dir", "logs", "--log-format", "json", "--display", "none"),
        **options,
    )

    log = read_log(tmp_path / "logs")
    samples = {sample["id"]: sample for sample in log["samples"]}
    assert [samples[name]["scores"]["reward"]["value"] for name in ("task-passes", "task-fails")] == [1, 0]
    for name, kind in [("task-setup-crashes", "setup_crashed"), ("task-reward-crashes", "reward_crashed")]:
        scores = samples[name]["scores"].values()
        assert [(math.isnan(score["value"]), score["reason"]) for score in scores] == [(True, kind)] * 2
    assert "403" in samples["task-model-refuses"]["error"]["message"]
    means = {score["name"]: score["metrics"]["mean"]["value"] for score in log["results"]["scores"]}
    assert means == {"passed": 0.5, "reward": 0.5}
    assert all(map(images, server.requests))
    (browser,) = server.browsers
    eventually(lambda: not alive(browser))


def test_generated_and_published_tasks_are_played_within_inspects_limits(tmp_path, options):
    task_id, replies = pixel_solution()
    script = iter(map(providers.chat, replies))
    server = ModelServer(lambda request: next(script, providers.chat("", ("wait", '{"seconds": 1}'))))
    slow = write(
        tmp_path / "tasks", mail_bundle("slow", before="import select\nselect.select([], [], [], 3)\n")
    )
    code = THREE_EVALUATIONS.format(series=SERIES)
    server.run(trainer("inspect") / "python", "-c", code, server.url, slow, **options)

    (generated,) = read_log(tmp_path / "generated")["samples"]
    assert (generated["id"], generated["scores"]["passed"]["value"]) == (task_id, 1)
    assert images(server.requests[0])[0].startswith("data:image/png;base64,")
    assert (server.requests[0]["temperature"], server.requests[0]["top_p"]) == (1, 0.9)

    (published,) = read_log(tmp_path / "published")["samples"]
    assert published["id"].startswith("hard-")
    assert (published["limit"]["type"], published["scores"]["reward"]["value"]) == ("token", 0)
    assert "wait" in server.requests[-1]["tools"]
    assert server.requests[-1]["messages"][-2] == {"role": "tool", "content": [{"text": "Done."}]}

    (stopped,) = read_log(tmp_path / "stopped")["samples"]
    assert (stopped["limit"]["type"], stopped["scores"]["reward"]["reason"]) == ("time", "aborted")
    assert len(server.browsers) == 1


def test_inspect_lists_the_task(options):
    file = "site-packages/src/cuakit/integrations/inspect_task.py"
    listed = subprocess.check_output(
        [trainer("inspect") / "inspect", "list", "tasks", file], text=True, **options
    )
    assert listed.strip().endswith("inspect_task.py@bench")
