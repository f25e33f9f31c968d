"""A site as a Flask application: its pages, the route that takes their events, and the state API."""

from __future__ import annotations

import base64
import hashlib
import json
from urllib.parse import quote, urlencode

from flask import Flask, Response, g, request

from cuakit.apps.state_api import api, json_response
from cuakit.apps.store import MAX_UPLOAD_BYTES
from cuakit.apps.web.events import parse_event
from cuakit.apps.web.open_page import OpenPage
from cuakit.apps.web.rendering import bundle, environment
from cuakit.apps.web.site import Site

SCOPE = "cuakit.scope"  # the WSGI environ key under which the host passes the request's `Scope`


def _policy(site: Site) -> str:
    script = base64.b64encode(hashlib.sha256(bundle(site, ".js").encode()).digest()).decode()
    return (
        f"default-src 'none'; script-src 'sha256-{script}'; style-src 'unsafe-inline'; "
        "img-src 'self' data:; connect-src 'self'; form-action 'none'; base-uri 'none'"
    )


def create_app(site: Site) -> Flask:
    app = Flask(f"cuakit.apps.{site.name}", static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_UPLOAD_BYTES
    app.url_map.merge_slashes = False
    app.register_blueprint(api)
    headers = {"Content-Security-Policy": _policy(site), "Cache-Control": "no-store"}

    @app.before_request
    def enter_scope() -> None:
        g.scope, g.app_name = request.environ[SCOPE], site.name

    @app.get("/", defaults={"path": ""})
    @app.get("/<path:path>")
    def page(path: str) -> Response:
        if request.headers.get("Sec-Fetch-Dest", "document") not in ("document", "iframe", "empty"):
            return Response(status=404)
        tab = OpenPage(site, g.scope.session(site.name, request.args.get("sid")), g.scope.clock)
        query = urlencode([pair for pair in request.args.items(multi=True) if pair[0] != "sid"])
        tab.visit(f"/{quote(path)}{'?' if query else ''}{query}")
        g.scope.update()
        document = environment(site).get_template("document.html")
        html = document.render(tab.draw(), tab=tab.id, css=bundle(site, ".css"), js=bundle(site, ".js"))
        return Response(html.encode(errors="replace"), mimetype="text/html", headers=headers)

    @app.post("/_event")
    def event() -> Response:
        pages = g.scope.session(site.name, request.args.get("sid")).pages
        tab = pages.tabs.get(request.args.get("tab")) if pages else None
        if tab is None:
            return json_response({"error": "This page is out of date: reload it."}, 409)
        try:
            sent = parse_event(json.loads(request.get_data()))
        except (ValueError, RecursionError) as error:
            return json_response({"error": str(error)}, 400)
        tab.handle(sent)
        g.scope.update()
        return json_response(tab.draw())

    return app
