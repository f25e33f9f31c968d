"""The routes through which task scripts set and read an app's state. They answer as CUA-Gym's sites do."""

from __future__ import annotations

import io
import json
from typing import Any, NoReturn

from flask import Blueprint, Response, abort, g, request, send_file

from cuakit.apps.store import MAX_STATE_BYTES, File, LimitError, Session, check_depth, state_diff

api = Blueprint("state_api", __name__)


def json_response(body: object, status: int = 200) -> Response:
    # Not `jsonify`: it sorts keys, and rewards rely on the order of id-keyed maps.
    return Response(json.dumps(body, separators=(",", ":")), status, mimetype="application/json")


def _session(sid: str | None = None) -> Session:
    session: Session = g.scope.session(g.app_name, sid or request.args.get("sid"))
    return session


def _refuse(message: str, status: int = 400) -> NoReturn:
    abort(json_response({"error": message}, status))


def _not_json(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not JSON")


def _read_body() -> dict[str, Any]:
    if (request.content_length or 0) > MAX_STATE_BYTES:
        raise LimitError(f"the state is larger than {MAX_STATE_BYTES // 2**20} MB")
    try:
        body = json.loads(request.get_data(), parse_constant=_not_json)
    except RecursionError:
        raise LimitError("the state is nested too deeply") from None
    except ValueError as error:
        _refuse(f"Invalid JSON: {error}")
    if not isinstance(body, dict):
        _refuse("Invalid JSON: the body must be an object")
    return body


@api.errorhandler(LimitError)
def past_limit(error: LimitError) -> Response:
    return json_response({"error": str(error)}, 413)


@api.post("/post")
def post() -> Response:
    body = _read_body()
    action = body.get("action") or "set"
    if action == "reset":
        _session().reset()
        return json_response({"success": True, "message": "State reset."})
    if action not in ("set", "set_current"):
        _refuse(f"Unknown action {action!r}: use set, set_current or reset")
    state = body.get("state")
    if not isinstance(state, dict):
        _refuse("`state` must be an object")
    check_depth(state)
    stored = _session().put(state, baseline=action == "set", merge=bool(body.get("merge")))
    return json_response({"success": True, "message": "State stored.", "state": stored})


@api.get("/state")
def state() -> Response:
    stored = _session().current
    return json_response(
        {"stored_state": stored, "has_custom_state": stored is not None, "sid": request.args.get("sid")}
    )


@api.get("/go")
def go() -> Response:
    session = _session()
    current = session.current or {}
    initial = current if session.initial is None else session.initial
    states = {"initial_state": initial, "current_state": current, "state_diff": state_diff(initial, current)}
    return json_response(states | ({"irreversible": session.irreversible} if session.irreversible else {}))


@api.post("/upload")
def upload() -> Response:
    parts = [part for _, part in request.files.items(multi=True)]
    if not parts:
        _refuse("No files: send multipart/form-data")
    files = [File(p.filename or "file", p.mimetype or "application/octet-stream", p.read()) for p in parts]
    return json_response({"success": True, "files": [_session().keep(file) for file in files]})


@api.get("/files/<sid>/<name>")
def download(sid: str, name: str) -> Response:
    file = _session(sid).files.get(name)
    if file is None:
        _refuse("No such file", 404)
    shown = "".join(c for c in file.name if c.isprintable()) or name
    return send_file(io.BytesIO(file.data), file.content_type, as_attachment=True, download_name=shown)
