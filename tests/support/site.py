"""A small site that keeps and saves its state the way the upstream sites do, and that can be made to misbehave."""

import json
import secrets
import threading
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

NOTES = """<!doctype html><title>Notes</title><div id=root></div><script src="/app.js"></script>"""
NOTES_SCRIPT = """
const sid = new URLSearchParams(location.search).get("sid");
let state, timer;
const save = () => fetch("/post?sid=" + sid, {method: "POST", body: JSON.stringify({action: "set_current", state})});
const draw = () => {
  if (!root.firstChild) root.innerHTML = `<p></p><button>Add</button> <a href="/go?sid=${sid}">Debug</a>`;
  root.firstChild.textContent = `Count ${state.count}`;
};
fetch("/state?sid=" + sid).then((r) => r.json()).then((r) => { state = r.stored_state; draw(); save(); });
onclick = (event) => {
  if (!event.target.matches("button")) return;
  state.count++; draw(); clearTimeout(timer); timer = setTimeout(save, 300);
};
"""
# A picture that does not compress, above 5,000 rows: the largest observation that a transport should meet.
NOISE = """<canvas width=1920 height=1080></canvas><table></table><script>
const pen = document.querySelector("canvas").getContext("2d"), noise = pen.createImageData(1920, 1080);
noise.data.forEach((_, n) => { noise.data[n] = n % 4 == 3 ? 255 : Math.random() * 256 }); pen.putImageData(noise, 0, 0);
document.querySelector("table").innerHTML = Array.from({length: 5000}, (_, n) => `<tr><td>Row ${n}`).join("")</script>"""


class Site:
    """`pages` maps a path to its body, to `(status, body)`, or to a function that gives either."""

    def __init__(self):
        self.pages = {"/": NOTES, "/app.js": NOTES_SCRIPT}
        self.states, self.requests = {}, []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self._server.handle_error = lambda *_: None
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def receive(self, path, query, body, headers):
        return *self.answer(path, query.get("sid", ""), body), {}

    def answer(self, path, sid, body):
        self.requests.append(path)
        if path in self.pages:
            page = self.pages[path]() if callable(self.pages[path]) else self.pages[path]
            return page if isinstance(page, tuple) else (200, page)
        initial, current = self.states.get(sid, (None, None))
        if path == "/post" and body.get("action") == "reset":
            self.states.pop(sid, None)
        elif path == "/post":
            first = initial is None and body.get("action", "set") == "set"
            self.states[sid] = body["state"] if first else initial, body["state"]
        answers = {
            "/post": {"success": True, "state": body.get("state")},
            "/state": {"stored_state": current, "has_custom_state": current is not None, "sid": sid},
            "/go": {"initial_state": initial or {}, "current_state": current or {}, "state_diff": {}},
        }
        return (200, answers[path]) if path in answers else (404, "Not found")

    def _handler(site):
        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                url = urlsplit(self.path)
                sent = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
                query = {name: values[0] for name, values in parse_qs(url.query).items()}
                status, body, headers = site.receive(url.path, query, sent, self.headers)
                kind = "text/javascript" if url.path.endswith(".js") else "text/html; charset=utf-8"
                data = (body if isinstance(body, str) else json.dumps(body)).encode()
                self.send_response(status)
                self.send_header("Content-Type", kind if isinstance(body, str) else "application/json")
                self.send_header("Content-Length", str(len(data)))
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(data)

            do_POST = do_GET

            def log_message(self, *args):
                pass

        return Handler


class HardenedSite(Site):
    """Its pages are known by a cookie, which a single-use launch URL sets, and never by their sid."""

    token = "admin-0123456789"

    def __init__(self):
        self._launches, self._sessions, self.token_seen_from_page = {}, {}, False
        super().__init__()

    def receive(self, path, query, body, headers):
        admin = headers.get_all("X-CUA-Admin-Token") == [self.token]
        self.token_seen_from_page |= admin and "Chrome" in headers.get("User-Agent", "")
        if path == "/launch":
            if query.get("token") not in self._launches:
                return 403, "Spent", {}
            session = secrets.token_hex(8)
            self._sessions[session] = self._launches.pop(query["token"])
            return 302, "", {"Location": "/?sid=session", "Set-Cookie": f"notes={session}; HttpOnly; Path=/"}
        action = body.get("action", "set") if path == "/post" else None
        if not admin and (path == "/go" or action in ("set", "reset")):
            return 403, {"error": "admin token required"}, {}
        cookies = SimpleCookie(headers.get("Cookie", ""))
        own = (
            "notes" in cookies
            and query.get("sid") == "session"
            and self._sessions.get(cookies["notes"].value)
        )
        if not (admin or own) and path in ("/state", "/post"):
            return 401, {"error": "no session"}, {}
        status, answer = self.answer(path, own or query.get("sid", ""), body)
        if action == "set":
            self._launches[token := secrets.token_hex(8)] = query["sid"]
            answer["launch_url"] = f"/launch?token={token}"
        return status, answer, {}
