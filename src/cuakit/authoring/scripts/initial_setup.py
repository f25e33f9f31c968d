"""Gives the app its starting state, and opens the start page."""

import json
import os
import shutil
import subprocess
import urllib.request
import uuid
from pathlib import Path

ORIGIN = ""
START = ""
STATE = ""


def main() -> None:
    sid = str(uuid.uuid4())
    Path("/tmp/task_web_sid").write_text(sid)
    body = json.dumps({"action": "set", "state": json.loads(STATE)}).encode()
    request = urllib.request.Request(f"{ORIGIN}/post?sid={sid}", body, {"Content-Type": "application/json"})
    with urllib.request.urlopen(request, timeout=60) as response:
        response.read()
    url = ORIGIN + START.replace("{sid}", sid)
    if shutil.which("google-chrome"):
        quiet = subprocess.DEVNULL
        subprocess.Popen(
            ["google-chrome", url], env={"DISPLAY": ":0", **os.environ}, stdout=quiet, stderr=quiet
        )
    print(f"GUI_READY: {url}")


if __name__ == "__main__":
    main()
