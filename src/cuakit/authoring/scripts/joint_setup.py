"""Gives each app its starting state, and opens its start page."""

import json
import os
import shutil
import subprocess
import urllib.request
import uuid
from pathlib import Path

APPS = ""


def main() -> None:
    sid, urls = str(uuid.uuid4()), []
    Path("/tmp/task_web_sid").write_text(sid)
    for app in json.loads(APPS):
        body = json.dumps({"action": "set", "state": app["state"]}).encode()
        headers = {"Content-Type": "application/json"}
        request = urllib.request.Request(f"{app['origin']}/post?sid={sid}", body, headers)
        with urllib.request.urlopen(request, timeout=60) as response:
            response.read()
        urls.append(app["origin"] + app["start"].replace("{sid}", sid))
    if shutil.which("google-chrome"):
        quiet = subprocess.DEVNULL
        subprocess.Popen(
            ["google-chrome", *urls], env={"DISPLAY": ":0", **os.environ}, stdout=quiet, stderr=quiet
        )
    print(f"GUI_READY: {urls[0]}")


if __name__ == "__main__":
    main()
