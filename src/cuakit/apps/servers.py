"""The app servers that the episodes of one event loop share."""

from __future__ import annotations

import pkgutil
from collections.abc import Mapping

import aiohttp

from cuakit.apps import registry
from cuakit.apps.deployment import Deployment
from cuakit.apps.interface import App, AppServer
from cuakit.apps.support import deployment_for


class AppServers:
    """Gives each episode its `App` for a site, and starts each kind of server when it is first needed."""

    def __init__(self, environment: Mapping[str, str], clock_offset: float) -> None:
        self._environment, self._clock_offset = environment, clock_offset
        self._servers: dict[str, AppServer] = {}
        self._http = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0), cookie_jar=aiohttp.DummyCookieJar()
        )

    def new_app(self, key: str, deployments: Mapping[str, str], admin_token: str | None) -> App:
        """Return the user's deployment of the site if there is one, else the registered app."""
        name = registry.name_for(key)
        if origin := deployment_for(key, deployments):
            return Deployment(name, self._http, origin, admin_token)
        spec = registry.get(name)
        if spec.server not in self._servers:
            self._servers[spec.server] = pkgutil.resolve_name(spec.server)(
                self._environment, self._clock_offset
            )
        return self._servers[spec.server].new_app(spec, self._http)

    async def close(self) -> None:
        await self._http.close()
        for server in self._servers.values():
            await server.close()
