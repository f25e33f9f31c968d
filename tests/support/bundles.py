"""Bundles in the style that upstream's authors write: `requests`, a sid file, and a browser launch."""

import json
from textwrap import dedent

from cuakit.dataset.bundle import Bundle

SETUP = """
import os, subprocess, time, uuid
import requests

BASE_URL = "__CUA_GYM_{key}_URL__"
sid = {sid}
with open("/tmp/task_web_sid", "w") as f:
    f.write(sid)
response = requests.post(f"{{BASE_URL}}/post?sid={{sid}}", json={{"action": "set", "state": {state!r}}}, timeout=30)
response.raise_for_status()
assert requests.get(f"{{BASE_URL}}/go?sid={{sid}}", timeout=30).json()["initial_state"] is not None
subprocess.Popen(["google-chrome", f"{{BASE_URL}}{route}"], env={{**os.environ, "DISPLAY": ":0"}})
time.sleep(2)
print("GUI_READY: launched")
"""
READ = """
import requests

sid = open("/tmp/task_web_sid").read().strip()
try:
    states = requests.get("__CUA_GYM_{key}_URL__/go?sid=" + sid, timeout=30).json()
    initial, current = states["initial_state"], states["current_state"]
except Exception as error:
    print("FAIL: could not read the state", error)
    print("REWARD: 0.0")
    raise SystemExit
"""
COUNT_REWARD = 'print("REWARD:", min(1.0, (current["count"] - initial["count"]) / 2))'
STAR_REWARD = 'print("REWARD:", 1.0 if current["emails"][0].get("starred") else 0.0)'
INBOX = {"emails": [{"id": "m1", "subject": "Quarterly numbers", "from": {"name": "Ann"}}]}


def bundle(name, *, key="NOTES", state=None, reward=COUNT_REWARD, before="", after="", read=True, **options):
    """`before` and `after` are code to run around the usual setup."""
    route, sid = options.pop("route", "/?sid={sid}"), options.pop("sid", "str(uuid.uuid4())")
    setup = SETUP.format(key=key, state={"count": 0} if state is None else state, route=route, sid=sid)
    download = {"files": [{"url": "./initial_setup.py", "path": "/home/user/initial_setup.py"}]}
    spec = {
        "id": name,
        "instruction": "Do what the page asks.",
        "app_type": f"{key.lower()}_mock",
        "config": [
            {"type": "download", "parameters": download},
            {"type": "execute", "parameters": {"command": "python3 /home/user/initial_setup.py"}},
            {"type": "sleep", "parameters": {"seconds": 3}},
        ],
        "evaluator": {"type": "python", "url": "./reward.py"},
    } | options
    files = {
        "task.json": json.dumps(spec, indent=1),
        "initial_setup.py": dedent(before) + setup + dedent(after),
        "reward.py": (READ.format(key=key) if read else "") + dedent(reward),
    }
    return Bundle(name, {file: text.encode() for file, text in files.items()})


def mail_bundle(name, **options):
    """Passed by starring the one email."""
    return bundle(name, **{"key": "GMAIL", "state": INBOX, "reward": STAR_REWARD} | options)


def write(folder, *bundles):
    for each in bundles:
        (folder / each.id).mkdir(parents=True)
        for name, data in each.files.items():
            (folder / each.id / name).write_bytes(data)
    return folder
