"""Serves scripts that build each app's address from its name, with the URL template."""

from __future__ import annotations

from collections.abc import Mapping
from urllib.parse import unquote

from aiohttp import web
from yarl import URL

from cuakit.core.errors import Fault
from cuakit.dataset.endpoints import BY_NAME, app_key
from cuakit.gateway.proxy import AppProxy, Script


class ByName:
    """A router at the first app's port: `/_app/<name>/go` is `/go` of the app with that name."""

    def __init__(self, proxies: Mapping[str, AppProxy]) -> None:
        self._proxies, self._first = proxies, next(iter(proxies.values()))

    def route(self, address: str) -> tuple[AppProxy | None, str]:
        """Return the app that a path and query are meant for, and the rest of them."""
        if not address.startswith(BY_NAME):
            return self._first, address
        rest = address.removeprefix(BY_NAME)
        name = rest.partition("/")[0].partition("?")[0].partition("#")[0]
        return self._proxies.get(app_key(unquote(name))), "/" + rest.removeprefix(name).removeprefix("/")

    async def for_script(self, script: Script, incoming: web.BaseRequest) -> web.Response:
        proxy, address = self.route(incoming.raw_path)
        if proxy is None:
            asked = incoming.path.removeprefix(BY_NAME).partition("/")[0]
            message = f"its script asked for the app {asked!r:.60}: name that in the task's `app_type`"
            self._first.fault = self._first.fault or Fault("needs_app", message)
            return web.Response(status=404)
        return await proxy.for_script(script, incoming.clone(rel_url=URL(address, encoded=True)))
