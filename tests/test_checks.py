"""The repository's own checks can fail, and its samples rotate."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from cuakit.dataset.datasets import builtin_root
from tests.support.commands import needs
from tests.support.sampling import commit_seed

ROOT = builtin_root()
OLDER_FILES = [
    name[1:] for name in json.loads((ROOT / "biome.json").read_text())["files"]["includes"] if name[0] == "!"
]


@needs("npx")
def test_new_javascript_is_linted_and_older_files_are_not(tmp_path):
    for name in ("biome.json", ".gitignore"):
        shutil.copy(ROOT / name, tmp_path)
    older = tmp_path / OLDER_FILES[0]
    older.parent.mkdir(parents=True)
    for path, status in ((older, 0), (older.with_name("new.js"), 1)):
        path.write_text("debugger;\n")
        done = subprocess.run([ROOT / "scripts/lint-js"], cwd=tmp_path, capture_output=True, text=True)
        assert (done.returncode, "noDebugger" in done.stderr) == (status, bool(status)), done.stderr


def test_the_older_javascript_files_exist():
    assert [name for name in OLDER_FILES if not (ROOT / name).exists()] == []


def test_an_upward_import_inside_a_function_breaks_the_layers(tmp_path):
    shutil.copytree(ROOT / "src/cuakit", tmp_path / "cuakit", ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "cuakit/core/upward.py").write_text("def later():\n    import cuakit.cli.parser\n")
    command = [
        Path(sys.executable).with_name("lint-imports"),
        "--no-cache",
        "--config",
        ROOT / "pyproject.toml",
    ]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, "cuakit.core.upward -> cuakit.cli.parser" in done.stdout) == (1, True)


@needs("git")
def test_each_commit_draws_other_samples(tmp_path):
    git = ["git", "-c", "user.name=t", "-c", "user.email=t@example.com", "-C", tmp_path]
    subprocess.run([*git, "init", "-q"], check=True)
    seeds = []
    for _ in range(2):
        subprocess.run([*git, "commit", "-q", "--allow-empty", "-m", "."], check=True)
        seeds.append(commit_seed(tmp_path))
    assert seeds[0] != seeds[1] == commit_seed(tmp_path)
