"""A machine or an option that is not as expected gets a message that names the cause, and never a traceback."""

import json
import os
import resource
import subprocess
import sys

import gymnasium
import pytest

import cuakit
from cuakit.compile.selection import Selection
from cuakit.core.envfile import saved_variables
from cuakit.remote.inputs import Inputs
from cuakit.store.folder import new_folder
from tests.support.bundles import mail_bundle, write
from tests.support.commands import CUAKIT
from tests.support.commands import cuakit as run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_dot_env_as_editors_save_it(tmp_path, encoding):
    (tmp_path / ".env").write_text("# clé\r\nOPENAI_API_KEY=sk-1\r\n", encoding)
    assert saved_variables(tmp_path / ".env") == {"OPENAI_API_KEY": "sk-1"}


def test_a_dot_env_in_another_encoding_is_named(tmp_path):
    (tmp_path / ".env").write_text("# clé\nOPENAI_API_KEY=sk-1\n", "cp1252")
    said = run(
        "run", "--agent", "model", "--model", "openai/m", env={"OPENAI_API_KEY": ""}, cwd=tmp_path, status=2
    )
    assert ".env: is not UTF-8 text" in said.stderr


def test_a_latin_1_terminal(tmp_path):
    write(tmp_path, mail_bundle("t", instruction="Star “日本”."))
    assert "Star ????." in run("list", "--dataset", tmp_path, env={"PYTHONIOENCODING": "latin-1"}).stdout


def test_runs_that_start_in_one_second_have_their_own_folders():
    assert len({new_folder("idle") for _ in range(20)}) == 20


def test_no_room_to_unpack_does_not_blame_the_dataset():
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2**16, 2**16))

    done = subprocess.run(
        [*CUAKIT, "run", "--agent", "idle", "--dry-run"], capture_output=True, text=True, preexec_fn=limit
    )
    assert (done.returncode, "TMPDIR" in done.stderr, "Traceback" in done.stderr) == (2, True, False)


def test_a_home_that_cannot_be_written_names_the_variable(tmp_path):
    (tmp_path / "file").touch()
    said = run("setup", "mail-new-label", env={"CUAKIT_HOME": str(tmp_path / "file/home")}, status=2)
    assert "set CUAKIT_HOME" in said.stderr


def test_max_steps_is_a_whole_number():
    with pytest.raises(cuakit.InputError, match="whole number"):
        cuakit.Env(max_steps=2.5)


def test_gymnasium_takes_a_config():
    env = gymnasium.make("cuakit.gym:CuaBench-v0", config="erp")
    assert {task.id[:4] for task in env.unwrapped._env.tasks} == {"erp-"}
    env.close()


@pytest.mark.parametrize(
    ("agent", "asks"), [("reference", False), ("reference-pixels", False), ("mine.py:act", True)]
)
def test_only_an_agent_that_may_ask_a_model_is_given_keys_and_a_network(tmp_path, monkeypatch, agent, asks):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").touch()
    monkeypatch.setenv("OPENAI_API_KEY", "sk-1")
    inputs = Inputs(Selection(task_filter=["mail-new-label"]), {}, agent=agent)
    assert ("OPENAI_API_KEY" in inputs.environment, inputs.needs_network) == (asks, asks)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has bubblewrap")
def test_doctor_asks_the_system_for_bubblewrap(tmp_path):
    for name, script in {"apt-get": f'echo "$@" >> {tmp_path}/asked', "sudo": 'shift; exec "$@"'}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    code = "from cuakit.surfaces.browser.install import install_bubblewrap; install_bubblewrap()"
    subprocess.run([sys.executable, "-c", code], env=os.environ | {"PATH": str(tmp_path)}, check=True)
    assert (tmp_path / "asked").read_text().splitlines() == ["update", "install -y bubblewrap"]


@pytest.mark.parametrize(
    ("files", "flagged"),
    [
        ({"reward.txt": "0"}, 1),
        ({"reward.json": '{"accuracy": 0}'}, 1),
        ({"reward.json": '{"speed": 1, "reward": 0.0}', "reward.txt": "1"}, 1),
        ({"reward.json": '{"reward": 1}', "reward.txt": "0"}, 0),
    ],
)
def test_audit_reads_either_of_harbors_reward_files(tmp_path, files, flagged):
    steps = [{"step_id": 1, "source": "user", "message": "Book it."}]
    steps.append({"step_id": 2, "source": "agent", "message": "I booked it successfully."})
    trajectory = json.dumps({"agent": {"name": "a", "version": "1"}, "steps": steps})
    for name, text in (
        {f"verifier/{name}": text for name, text in files.items()} | {"agent/trajectory.json": trajectory}
    ).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    run("audit", tmp_path, "--strict", status=flagged)


def test_audit_does_not_clear_an_episode_without_steps(tmp_path):
    steps = [{"step_id": 1, "source": "user", "message": "Book it."}]
    (tmp_path / "trajectory.json").write_text(
        json.dumps({"agent": {"name": "a", "version": "1"}, "steps": steps})
    )
    said = run("audit", tmp_path).stdout
    assert ("no recorded steps" in said, "flagged" in said) == (True, False)
