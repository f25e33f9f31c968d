"""A loopback stand-in for the Hugging Face Hub, and datasets laid out as upstream's are."""

import hashlib
import io
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote, unquote, urlsplit

import pyarrow
import pyarrow.parquet

from cuakit.dataset.archive import pack

APPLE_DOUBLE = b"\x00\x05\x16\x07\x00\x02\x00\x00Mac OS X" + bytes(range(128, 256))

# As `sitecustomize.py`, this replaces the transfer of a Xet file's bytes. All else of the client is real.
XET_TRANSFER = """
import sys

if "cuakit" in sys.orig_argv:
    import urllib.request
    from huggingface_hub import file_download

    def xet_get(*, incomplete_path, xet_file_data, headers, **rest):
        request = urllib.request.Request(xet_file_data.refresh_route, headers=headers)
        incomplete_path.write_bytes(urllib.request.urlopen(request).read())

    file_download.xet_get = xet_get
"""


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def row(bundle, archive):
    name = bundle.id
    return {
        "id": name,
        "instruction": bundle.spec["instruction"],
        "app_type": bundle.spec.get("app_type"),
        "archive_path": archive,
        "archive_member": name,
        "task_json_member": f"{name}/task.json",
        "reward_member": f"{name}/reward.py",
        "setup_file_members": [f"{name}/initial_setup.py"],
    }


def members(bundles):
    return {f"{each.id}/{name}": data for each in bundles for name, data in each.files.items()}


def selection(*bundles):
    """The files of a dataset like `ishagarg1103/cua-bench`."""
    archive = "artifacts/original_tasks.tar.zst"
    rows = "".join(json.dumps(row(each, archive)) + "\n" for each in bundles)
    return {"data/search_workflows.jsonl": rows.encode(), archive: pack(members(bundles), ".zst")}


def full(*bundles, change=lambda rows: None):
    """The files of a dataset like `xlangai/CUA-Gym`."""
    archive, table = "artifacts/cua_gym_tasks_v1.tar.zst", io.BytesIO()
    rows = [
        row(each, archive) | {"app_family": None, "platform": "web", "difficulty": None} for each in bundles
    ]
    change(rows)
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), table)
    files = members(bundles)
    files |= {name.replace("/", "/._"): APPLE_DOUBLE for name in files}
    return {"data/tasks.parquet": table.getvalue(), archive: pack(files, ".zst")}


class Hub:
    """`spoil` maps a file's name to a function of its bytes, which is sent under the right length.

    As on the Hub, large kinds of file are Xet-backed, and have a Xet hash that is not their SHA-256.
    """

    def __init__(self):
        self.repos, self.gated, self.spoil, self.downloads = {}, set(), {}, []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def push(self, repo, files, commit=None):
        commit = commit or sha256(repr(files).encode())[:40]
        self.repos.setdefault(repo, {}).update({"main": (commit, files), commit: (commit, files)})
        return commit

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def answer(self, method, path, token):
        found = re.fullmatch(r"(?:/api)?/datasets/([^/]+/[^/]+)/(revision|tree|resolve)/([^/]+)/?(.*)", path)
        if not found or found[1] not in self.repos:
            return 401, {"X-Error-Code": "RepoNotFound"}, b""
        repo, verb, revision, name = found.groups()
        if revision not in self.repos[repo]:
            return 404, {"X-Error-Code": "RevisionNotFound"}, b""
        commit, files = self.repos[repo][revision]
        if verb == "revision":
            return (
                200,
                {},
                json.dumps(
                    {"id": repo, "sha": commit, "siblings": [{"rfilename": n} for n in files]}
                ).encode(),
            )
        if verb == "tree":
            tree = [
                {"type": "file", "path": n, "size": len(data), "oid": sha256(data)[:40]}
                for n, data in files.items()
            ]
            return 200, {}, json.dumps(tree).encode()
        if repo in self.gated and not token:
            return 401, {"X-Error-Code": "GatedRepo"}, b""
        if method == "GET":
            self.downloads.append(name)
        data = files[name]
        large = name.endswith((".zst", ".gz", ".parquet", ".png", ".jpg"))
        tag = sha256(data) if large else sha256(data)[:40]
        headers = {"X-Repo-Commit": commit, "ETag": f'"{tag}"', "Content-Length": len(data)}
        if large:
            headers |= {"X-Xet-Hash": sha256(b"xet" + data), "X-Xet-Refresh-Route": self.origin + quote(path)}
        return 200, headers, self.spoil.get(name, bytes)(data)

    def _handler(hub):
        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                path = unquote(urlsplit(self.path).path)
                status, headers, body = hub.answer(self.command, path, self.headers.get("Authorization"))
                self.send_response(status)
                for name, value in ({"Content-Length": len(body)} | headers).items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(b"" if self.command == "HEAD" else body)

            do_HEAD = do_GET

            def log_message(self, *args):
                pass

        return Handler
