"""A container engine that works on this machine, and the kit's image in it, made once for all test processes."""

import contextlib
import functools
import os
import shutil
import ssl
import subprocess
import tempfile
from pathlib import Path

import pytest
from filelock import FileLock

from cuakit.core.errors import InputError
from cuakit.remote.container import Engine
from cuakit.remote.image import ImageSpec
from tests.support.commands import CUAKIT, eventually

BASE = "localhost/cuakit-test-base"
_FOLDER = Path(tempfile.gettempdir(), f"cuakit-containers-{os.getuid()}")
_CA = "/usr/local/share/host-ca.crt"
_LIMITS = ("nofile=4096:4096", "nproc=4096:4096")


def _unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def _make_base():
    """From Debian's packages, as a test machine may reach no image registry. It trusts what this machine does."""
    if subprocess.run(["podman", "image", "exists", BASE]).returncode == 0:
        return
    with tempfile.TemporaryDirectory() as root:
        Path(root).chmod(0o755)
        subprocess.run(
            ["debootstrap", "--variant=minbase", "bookworm", root], check=True, capture_output=True
        )
        shutil.copy(ssl.get_default_verify_paths().cafile or "/etc/ssl/certs/ca-certificates.crt", root + _CA)
        trust = [f"--change=ENV {name}={_CA}" for name in ("PIP_CERT", "NODE_EXTRA_CA_CERTS")]
        with subprocess.Popen(["tar", "-C", root, "-c", "."], stdout=subprocess.PIPE) as tar:
            subprocess.run(
                ["podman", "import", *trust, "-", BASE], stdin=tar.stdout, check=True, capture_output=True
            )


@functools.cache
def _settings():
    """Root with Podman and debootstrap is CI, which is itself in a sandbox. Others use their engine as it is."""
    _FOLDER.mkdir(exist_ok=True)
    if os.geteuid() or not all(map(shutil.which, ("podman", "runc", "debootstrap"))):
        return {}
    with FileLock(_FOLDER / "lock"):
        conf = _FOLDER / "containers.conf"
        if not conf.exists():
            # A bridge adds an interface to this machine, at which other tests' browsers drop their connections.
            containers = f'default_ulimits = {list(_LIMITS)}\nnetns = "slirp4netns"'
            conf.write_text(f'[containers]\n{containers}\n[engine]\nruntime = "runc"\n')
        _make_base()
    build = ["--network host --pull=never", *(f"--ulimit {limit}" for limit in _LIMITS)]
    return {
        "CONTAINERS_CONF": str(conf),
        "CUAKIT_ENGINE": "podman",
        "CUAKIT_BASE_IMAGE": BASE,
        "CUAKIT_BUILD_ARGS": " ".join(build),
    }


def use_engine(patch):
    """Sets this machine's variables, and gives the engine and the name of the image."""
    for name, value in _settings().items():
        patch.setenv(name, value)
    patch.delenv("CUAKIT_TRUST_SCRIPTS", raising=False)
    try:
        engine = Engine.find("docker")
    except InputError as error:
        _unavailable(str(error))
    with FileLock(_FOLDER / "lock"):
        return engine, engine.image(ImageSpec())


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    """`engine(*arguments)` runs the engine's command. Containers that the kit starts carry `engine.label`."""
    with pytest.MonkeyPatch.context() as patch:
        found, image = use_engine(patch)

        def call(*arguments, status=0, **options):
            done = subprocess.run(
                [found.program, *map(str, arguments)], capture_output=True, text=True, **options
            )
            assert status is None or done.returncode == status, done.stdout + done.stderr
            return done

        call.program, call.image, call.label = found.program, image, f"cuakit-test={os.getpid()}"
        call.containers = lambda: call(
            "ps", "--all", "--quiet", "--filter", f"label={call.label}"
        ).stdout.split()
        call.build = lambda context, dockerfile, name: call(
            "build",
            *os.environ.get("CUAKIT_BUILD_ARGS", "").split(),
            *(["--format", "docker"] if found.program == "podman" else []),
            "--file",
            Path(context, dockerfile),
            "--tag",
            name,
            context,
        )
        patch.setenv("CUAKIT_RUN_ARGS", f"{os.environ.get('CUAKIT_RUN_ARGS', '')} --label {call.label}")
        yield call
        if left := call.containers():
            call("kill", *left, status=None)
            call("rm", "--force", *left, status=None)


STALLS = """
import os, threading

episodes = []

def act(observation):
    episodes.append(1)
    if episodes[1:] and not os.environ.get("GO_ON"):
        threading.Event().wait()
    return {"action": "done"}
"""
STALLING = (
    "--agent",
    "stalls.py:act",
    "--task-filter",
    "mail-new-label",
    "--attempts",
    3,
    "-j",
    1,
    "--out",
    "run",
)


@contextlib.contextmanager
def stalled(folder, backend):
    """A run of three episodes that has one result, and will get no more by itself."""
    (folder / "stalls.py").write_text(STALLS)
    command, results = [*CUAKIT, "run", "--on", backend, *map(str, STALLING)], folder / "run/results.jsonl"
    with subprocess.Popen(command, cwd=folder) as process:
        try:
            eventually(
                lambda: process.poll() is not None or (results.exists() and results.stat().st_size), 600
            )
            yield process
        finally:
            process.kill()
