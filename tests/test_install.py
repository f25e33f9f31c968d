"""The kit as users get it: by the quick start, as a wheel, and from a git URL."""

import json
import os
import shutil
import subprocess
import sys

import pytest

import cuakit
from cuakit.dataset.datasets import builtin_root
from cuakit.remote.image import ImageSpec
from tests.support.commands import needs

pytestmark = [pytest.mark.slow, pytest.mark.timeout(1500), needs("git")]
ONE_TASK = ("--task-filter", "mail-new-label")


def call(*command, cwd, **environment):
    done = subprocess.run(
        list(map(str, command)), cwd=cwd, capture_output=True, text=True, env=os.environ | environment
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A repository of the files as they are now, committed or not."""
    folder = tmp_path_factory.mktemp("a checkout")
    ignored = shutil.ignore_patterns(".venv", ".git", ".*_cache", "__pycache__")
    shutil.copytree(builtin_root(), folder, dirs_exist_ok=True, ignore=ignored)
    shutil.rmtree(folder / "runs", ignore_errors=True)
    for command in (["init"], ["add", "."], ["commit", "-m", "."]):
        call("git", "-c", "user.name=t", "-c", "user.email=t@example.com", *command, cwd=folder)
    return folder


def test_the_quick_start(checkout, tmp_path):
    table = call(checkout / "scripts/quickstart", *ONE_TASK, cwd=tmp_path, CUAKIT_VENV=str(tmp_path / "venv"))
    assert table.splitlines()[2].split()[:3] == ["record_form_create", "1", "1"]


def test_a_wheel_and_a_git_url_carry_the_dataset(checkout, tmp_path):
    call(sys.executable, "-m", "build", "--outdir", tmp_path, checkout, cwd=tmp_path)
    call(os.environ.get("WHEEL_PYTHON", sys.executable), "-m", "venv", "venv", cwd=tmp_path)
    pip, command = tmp_path / "venv/bin/pip", tmp_path / "venv/bin/cuakit"
    for source in (next(tmp_path.glob("*.whl")), f"git+{checkout.as_uri()}"):
        call(pip, "uninstall", "-y", "cua-bench-kit", cwd=tmp_path)
        call(pip, "install", source, cwd=tmp_path)
        assert json.loads(call(command, "verify", "--json", cwd=tmp_path))["tasks"] == len(cuakit.tasks())
        assert (
            json.loads(call(command, "run", "--agent", "reference", *ONE_TASK, "--json", cwd=tmp_path))[
                "passed"
            ]
            == 1
        )
    assert "proven" in call(command, "validate", "--quick", "--seed", 3, *ONE_TASK, cwd=tmp_path)
    # The image and a snapshot are made from the wheel just as from the checkout.
    digest = "from cuakit.remote.image import ImageSpec; print(ImageSpec().digest)"
    assert call(tmp_path / "venv/bin/python", "-c", digest, cwd=tmp_path).strip() == ImageSpec().digest
    call(command, "export", "hub", "--out", "snapshot", cwd=tmp_path)
    assert "no faults" in call(
        tmp_path / "venv/bin/python", "snapshot/scripts/runtime.py", "verify", cwd=tmp_path
    )
    refusal = subprocess.run([command, "mcp", "mail-new-label"], capture_output=True, text=True)
    assert (refusal.returncode, "`mcp` extra" in refusal.stderr) == (2, True)
