"""Running the real command, and watching the processes that it starts."""

import json
import os
import shutil
import subprocess
import sys
import time

import psutil
import pytest

CUAKIT = (sys.executable, "-m", "cuakit")


def needs(*programs):
    """Skips a test on a machine that lacks a program, but never in CI."""
    missing = [name for name in programs if not shutil.which(name)]
    return pytest.mark.skipif(
        bool(missing) and not os.environ.get("CI"), reason=f"needs {', '.join(missing)}"
    )


def cuakit(*args, status=0, env=None, cwd=None):
    done = subprocess.run(
        [*CUAKIT, *map(str, args)], capture_output=True, text=True, env=os.environ | (env or {}), cwd=cwd
    )
    assert done.returncode == status, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done


def cuakit_json(*args, **options):
    return json.loads(cuakit(*args, "--json", **options).stdout)


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.05)
    return outcome


def own_processes(*words, parent=None):
    """The descendants of this process, or of `parent`, whose command line holds every word."""
    found = []
    for process in psutil.Process(parent).children(recursive=True):
        try:
            if all(word in " ".join(process.cmdline()) for word in words):
                found.append(process)
        except psutil.Error:
            continue
    return found


def alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def kill(processes):
    assert processes
    for process in processes:
        if alive(process):
            process.kill()
    eventually(lambda: not any(map(alive, processes)))
