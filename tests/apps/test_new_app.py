"""`cuakit new-app`: its package is installed with pip, and then works in every part of the kit."""

import json
import os
import re
import shutil
import site
import subprocess
import sys
import venv

import pytest
import requests

from cuakit.dataset.datasets import builtin_root
from tests.support.commands import CUAKIT, cuakit, cuakit_json, lines
from tests.support.containers import engine  # noqa: F401

pytestmark = pytest.mark.slow
TASK = "help-desk-reassign-ticket"
BRANCH = f"""
import cuakit
from cuakit.authoring import click
from cuakit.testing import AppDriver

def closed(env):
    return sum(ticket["status"] == "closed" for ticket in env.state()["current_state"]["tickets"])

with cuakit.Env("tasks", observe=("dom",)) as env:
    page = AppDriver(env, "{TASK}").do(click("button", "Close ticket", nth=0))
    snapshot = env.snapshot()
    page.do(click("button", "Close ticket", nth=0))
    counts = [closed(env)]
    first, second = env.reset_group(snapshot, 2)
    AppDriver(first, snapshot).do(click("link", "Closed"), click("button", "Reopen ticket", nth=0))
    print(*counts, closed(first), closed(second))
"""


def call(*command, status=0, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("new app") / "my project"
    assert cuakit_json("new-app", "help_desk", "--out", folder)["path"] == str(folder)
    return folder


@pytest.fixture(scope="module")
def installed(written, tmp_path_factory):
    """The variables of a Python that has the package. It was installed from a copy, which is then gone."""
    target, copy = tmp_path_factory.mktemp("site"), written.with_name("copy")
    call(sys.executable, "-m", "pip", "install", "--target", target, shutil.copytree(written, copy))
    shutil.rmtree(copy)
    return {"PYTHONPATH": str(target)}


@pytest.fixture(scope="module")
def built(written, installed):
    assert cuakit_json("build", written, env=installed)["tasks"] == 1
    return written


def test_its_task_proves(built, installed):
    assert cuakit_json("build", built, "--prove", env=installed)["proven"] == 1
    (receipt,) = lines(built / "validation/receipts.jsonl")
    rewards = ("idle_reward", "reference_reward", "pixel_reward", "near_miss_rewards", "detour_rewards")
    assert [receipt[name] for name in rewards] == [0, 1, 1, [0, 0.5], [1]]
    assert [app["name"] for app in receipt["apps"]] == ["help_desk"]
    cuakit("verify", "--dataset", built, env=installed)


def test_it_runs_as_built_and_as_variants(built, installed, tmp_path):
    by_refs = cuakit_json("run", "--dataset", built, "--agent", "reference", env=installed, cwd=tmp_path)
    assert by_refs["passed"] == 1
    variants = ("--dataset", built / "tasks", "--seed", "1-2", "--out", tmp_path / "run")
    cuakit("run", "--agent", "reference-pixels", *variants, env=installed)
    results = lines(tmp_path / "run/results.jsonl")
    assert sorted((r["task_id"], r["reward"]) for r in results) == [(f"{TASK}-s1", 1), (f"{TASK}-s2", 1)]


def test_tasks_are_generated_from_its_catalog(installed, tmp_path):
    flags = ("--app", "help_desk", "--app", "mail", "--count", 6, "--level", 2, "--out", tmp_path / "data")
    assert set(cuakit_json("generate", *flags, env=installed)["apps"]) == {"help_desk", "mail"}
    flags = ("--dataset", tmp_path / "data", "--agent", "reference", "--out", tmp_path / "run")
    assert cuakit_json("run", *flags, env=installed)["passed"] == 6


def test_snapshots_branch(written, installed):
    assert call(sys.executable, "-c", BRANCH, cwd=written, env=os.environ | installed).split() == [
        "4",
        "2",
        "3",
    ]


def test_its_own_tests_pass(written, installed):
    said = call(
        sys.executable, "-m", "unittest", "discover", "tests", cwd=written, env=os.environ | installed
    )
    assert "Ran 3 tests" in said


def test_the_guides_python_examples_run(written, installed):
    guide = (builtin_root() / "docs/writing-apps.md").read_text().replace("help-desk/", "")
    code = "\n".join(["__file__ = 'app.py'", *re.findall(r"```python\n(.*?)```", guide, re.DOTALL)])
    said = call(sys.executable, "-c", code, cwd=written, env=os.environ | installed)
    assert "check_reversal_coverage 3" in said


def test_it_is_served_on_a_free_port(installed):
    command = [*CUAKIT, "apps", "help_desk"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | installed) as server:
        try:
            variable, origin = server.stdout.readline().strip().split("=")
            requests.post(f"{origin}/post?sid=a", json={"state": {"tickets": [{"title": "Out of ink"}]}})
            assert (variable, "Out of ink" in requests.get(f"{origin}/?sid=a").text) == (
                "CUA_GYM_HELP_DESK_URL",
                True,
            )
        finally:
            server.kill()


def test_a_new_task_in_another_folder_starts_from_the_packages_own(installed, tmp_path):
    for name in ("second", "third"):
        cuakit("new-task", name, "--app", "help_desk", "--out", tmp_path, env=installed)
    folder = tmp_path / "tasks/help_desk"
    assert (folder / "second.py").read_text() == (folder / "third.py").read_text()
    flags = ("--dataset", "tasks", "--task-filter", "*third", "--quick")
    assert cuakit_json("validate", *flags, env=installed, cwd=tmp_path)["proven"] == 1


def test_an_editable_install_is_the_same_app_and_follows_its_sources(built, installed, tmp_path):
    project, python = shutil.copytree(built, tmp_path / "project"), tmp_path / "venv/bin/python"
    venv.create(tmp_path / "venv", symlinks=True)
    (own,) = (tmp_path / "venv").glob("lib/*/site-packages")
    (own / "kit.pth").write_text(f"import site; site.addsitedir({site.getsitepackages()[0]!r})\n")
    call(python, "-m", "pip", "install", "--editable", project)
    call(python, "-m", "cuakit", "build", project, "--check")
    image = ("-c", "from cuakit.remote.image import ImageSpec; print(ImageSpec(('help_desk',)).digest)")
    assert call(python, *image) == call(sys.executable, *image, env=os.environ | installed)
    run = call(
        python, "-m", "cuakit", "run", "--dataset", project, "--agent", "reference", "--json", cwd=tmp_path
    )
    assert '"passed": 1' in run

    code = project / "src/help_desk/app.py"
    code.write_text(f"int(None)\n{code.read_text()}")
    refusal = call(python, "-m", "cuakit", "build", project, status=2)
    assert refusal.startswith(f"cuakit: the app help_desk did not load ({code}, line 1: TypeError")


@pytest.mark.timeout(1500)
def test_it_goes_into_the_container(engine, built, installed, tmp_path):  # noqa: F811
    for flags in (("--dataset", built), ("--dataset", built / "tasks", "--seed", 1)):
        run = cuakit_json(
            "run", "--on", "docker", "--agent", "reference", *flags, env=installed, cwd=tmp_path
        )
        assert run["passed"] == 1


@pytest.mark.timeout(1500)
def test_its_harbor_package_is_solved_and_hides_the_app(engine, built, installed, tmp_path):  # noqa: F811
    cuakit("export", "harbor", "--dataset", built, "--out", tmp_path, env=installed)
    engine.build(tmp_path / TASK / "environment", "Dockerfile", "cuakit-harbor-new-app")
    flags = ("--detach", "--network", "none", "--label", engine.label)
    name = engine("run", *flags, "cuakit-harbor-new-app").stdout.strip()
    for folder in ("solution", "tests"):
        engine("cp", tmp_path / TASK / folder, f"{name}:/{folder}")
    engine("exec", name, "install", "-d", "-m", "777", "/logs/verifier")
    engine("exec", "--user", "agent", name, "sh", "-c", "browser start && /solution/solve.sh")
    engine("exec", name, "/tests/test.sh")
    assert float(engine("exec", name, "cat", "/logs/verifier/reward.txt").stdout) == 1
    peek = engine("exec", "--user", "agent", name, "cat", "/opt/cuakit/src/help_desk/app.py", status=1)
    assert "Permission denied" in peek.stderr
    engine("kill", name)


def test_a_task_whose_app_is_not_installed_says_so(built, tmp_path):
    assert "there is no app 'help_desk': install its package" in cuakit("build", built, status=2).stderr
    refusal = cuakit("run", "--dataset", built, "--agent", "idle", status=2, cwd=tmp_path).stderr
    assert "install the package of the app help_desk" in refusal


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("mail", "the app mail already answers to it"),
        ("gmail", "the app mail already answers to it"),
        ("help_desk", "the app help_desk already answers to it"),
        ("asana", "CUA-Gym's tasks use it"),
        ("gimp", "CUA-Gym's tasks use it"),
        ("class", "Python keyword"),
        ("web", "the kit reserves"),
        ("tasks", "the kit reserves"),
        ("notes_mock", "the kit reserves"),
        ("email", "shadow the Python module"),
        ("flask", "shadow the Python module"),
        ("cuakit", "shadow the Python module"),
        ("Notes", "lower-case words"),
        ("help-desk", "such as help_desk"),
        ("../up", "lower-case words"),
    ],
)
def test_a_bad_name_is_refused(installed, tmp_path, name, reason):
    assert reason in cuakit("new-app", name, "--out", tmp_path / "out", status=2, env=installed).stderr
    assert not (tmp_path / "out").exists()


def test_only_a_new_or_empty_folder_is_written_to(tmp_path):
    (tmp_path / "notes/.git").mkdir(parents=True)
    assert json.loads(cuakit("new-app", "notes", "--json", cwd=tmp_path).stdout)["app"] == "notes"
    readme = tmp_path / "notes/README.md"
    for out in (tmp_path / "notes", readme):
        assert "is not an empty folder" in cuakit("new-app", "memos", "--out", out, status=2).stderr
    assert readme.read_text().startswith("# Notes\n")
