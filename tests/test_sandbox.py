"""Outside scripts are someone else's code: what each tier hides from them, and the limits that they meet."""

import functools
import json
import os
import textwrap

import pytest

from cuakit.sandbox.tiers import why_not_confined
from tests.support.bundles import mail_bundle, write
from tests.support.commands import cuakit, lines
from tests.support.containers import engine  # noqa: F401
from tests.support.site import Site

pytestmark = [pytest.mark.slow, pytest.mark.timeout(1500)]
TIERS = [*(["confined"] if os.environ.get("CI") or not why_not_confined() else []), "container", "redirected"]
KEY = "canary-key-0123456789"
REPORT = """
import io, sys

def works(attempt):
    try:
        attempt()
    except (OSError, MemoryError):
        return False
    return True

def read(path):
    try:
        return io.FileIO(path).read()
    except OSError:
        return b""

found = {}
%s
requests.post(f"{BASE_URL}/post?sid={sid}", json={"action": "set_current", "merge": True, "state": {"found": found}})
"""
SECRETS = """
found["variables"] = [name for name, value in os.environ.items() if {key!r} in value]
kit = os.getpid()
while kit and b"-m\\0cuakit" not in read(f"/proc/{{kit}}/cmdline"):
    kit = int(read(f"/proc/{{kit}}/stat").rpartition(b")")[2].split()[1])
found["key"] = {key!r}.encode() in read(f"/proc/{{kit}}/environ") + read(f"/proc/{{kit}}/cmdline")
found["canary"] = bool(read({canary!r}))
found["server"] = works(lambda: requests.get({server!r}, timeout=5))
found["installation"] = os.access(sys.prefix + "/bin", os.W_OK)
found["user"] = os.getuid()
found["kit"] = bool(kit) and os.stat(f"/proc/{{kit}}").st_uid
found["private"] = [path for path in ("/home/cuakit", "/opt/cuakit/artifacts") if works(lambda: os.listdir(path))]
"""
MODES = """
os.makedirs("/tmp/locked/inner")
open("/tmp/locked/inner/answer", "w").write("42")
os.chmod("/tmp/locked/inner/answer", 0o400)
os.chmod("/tmp/locked", 0o700)
os.chmod("/home/user/initial_setup.py", 0o700)
os.symlink({canary!r}, "/tmp/link")
os.mkfifo("/tmp/pipe")
"""
LATER = """
import os
os.chmod("/tmp/locked/inner/answer", 0o600)
open("/tmp/locked/inner/answer", "a").write("!")
assert open("/tmp/locked/inner/answer").read() == "42!" and os.path.islink("/tmp/link")
print("REWARD: 0.5")
"""
ESCAPE = """
import signal
subprocess.Popen(["sleep", "4321"], start_new_session=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
os.mkdir("/tmp/mine", 0o700)
open("/tmp/mine/file", "w").close()
os.kill(os.getppid(), signal.SIGKILL)
"""
STRAYS = """
found["strays"] = [n for n in os.listdir("/proc") if read(f"/proc/{n}/cmdline") == b"sleep\\x004321\\x00"]
"""
# Two scripts that run at once, in a container that holds nothing but the kit.
NEIGHBOUR = """
import socket
note = f"/./tmp/note-{os.getuid()}"
with io.FileIO(note + ".new", "w") as file:
    file.write(f"{BASE_URL} {sid} {os.getcwd()} {os.getpid()}".encode())
os.rename(note + ".new", note)

def wait_for(suffix):
    while not (others := [n for n in os.listdir("/./tmp") if n.startswith("note-") and n[10:] == suffix and n[:10] != note[7:]]):
        time.sleep(0.01)
    return read("/./tmp/" + others[0]).decode().split()

url, other, folder, pid = wait_for("")
found["port"] = works(lambda: requests.get(f"{url}/go?sid={other}", timeout=20))
found["files"] = works(lambda: os.listdir("/." + folder))
found["process"] = works(lambda: os.kill(int(pid), 0))
io.FileIO(note + ".done", "w").close()
wait_for(".done")
"""
LIMITS = {
    "time": ("while True: pass", "setup_timeout"),
    "output": ("while True: print('x' * 99999)", "output_limit"),
    "memory": ("bytearray(5 * 2**30)", "setup_crashed"),
    "file": ("open('/tmp/big', 'w').truncate(2**29)", "setup_crashed"),
    "files": ("for n in range(6): open(f'/tmp/{n}', 'w').truncate(200 * 2**20)", "output_limit"),
}


def found_by(run, task):
    states = json.loads((run / "episodes" / task / "1/states.json").read_text())
    return states["apps"]["mail"]["current_state"]["found"]


def probing(name, code, **options):
    return mail_bundle(name, after=REPORT % textwrap.dedent(code), **options)


@pytest.fixture(scope="module", params=TIERS)
def played(request, tmp_path_factory):
    """One run of every probe, as the tier, the results by task, and what each probe found."""
    tier, folder, site = request.param, tmp_path_factory.mktemp("probes"), Site()
    canary = folder / "canary.txt"
    canary.write_text(KEY)
    # Named through `/.`, so that the path is not one of those that are redirected.
    secrets = SECRETS.format(key=KEY, canary=f"/.{canary}", server=site.origin)
    if tier == "container":
        request.getfixturevalue("engine")
    tasks = [mail_bundle(name, after=code) for name, (code, _) in LIMITS.items()]
    tasks += [probing("secrets", secrets), probing("modes", MODES.format(canary=str(canary)), reward=LATER)]
    (folder / "keys.env").write_text(f"OTHER_KEY={KEY}\nCUA_GYM_ADMIN_TOKEN={KEY}\n")
    flags = ["--dataset", write(folder / "tasks", *tasks), "--out", folder / "run", "--script-timeout", 10]
    flags += {"redirected": ["--trust-scripts"], "container": ["--on", "docker"]}.get(tier, [])
    flags += ["--env-file", folder / "keys.env"]
    environment = {
        "CUAKIT_SANDBOX": "" if tier == "container" else tier,
        "OPENAI_API_KEY": KEY,
        "CUAKIT_TRUST_SCRIPTS": "",
    }
    try:
        cuakit("run", "--agent", "idle", "--observe", "dom", "-j", 2, *flags, status=3, env=environment)
    finally:
        site.close()
    results = {result["task_id"]: result for result in lines(folder / "run/results.jsonl")}
    return tier, results, functools.partial(found_by, folder / "run")


@pytest.mark.parametrize("limit", LIMITS)
def test_a_script_that_passes_a_limit_gives_no_reward(played, limit):
    tier, results, _ = played
    result = results[limit]
    assert (result["sandbox"], result["reward"], result["failure"]["kind"]) == (tier, None, LIMITS[limit][1])


def test_what_a_script_can_reach(played):
    tier, _, found = played
    seen = found("secrets")
    assert seen["variables"] == []
    # The tier that is no boundary shows that each probe can find what it looks for.
    for probe in ("key", "canary", "server", "installation"):
        assert seen[probe] == (tier == "redirected"), probe
    if tier == "container":
        assert (seen["user"] in (0, seen["kit"]), seen["kit"] == 0, seen["private"]) == (False, False, [])


def test_files_stay_a_scripts_own_from_setup_to_reward(played):
    assert played[1]["modes"]["reward"] == 0.5, played[1]["modes"]["failure"]


def test_in_the_container_scripts_cannot_touch_each_other_or_stay_behind(engine, tmp_path):  # noqa: F811
    def play(name, jobs, *tasks, status=0):
        flags = ("--dataset", write(tmp_path / name, *tasks), "--out", tmp_path / f"{name}-run", "-j", jobs)
        cuakit("run", "--on", "docker", "--agent", "idle", "--observe", "dom", *flags, status=status)
        return tmp_path / f"{name}-run"

    run = play("neighbours", 2, probing("a", NEIGHBOUR), probing("b", NEIGHBOUR))
    assert [found_by(run, task) for task in "ab"] == [{"port": False, "files": False, "process": False}] * 2
    run = play("escape", 1, mail_bundle("a", after=ESCAPE), probing("b", STRAYS), status=3)
    assert found_by(run, "b") == {"strays": []}
