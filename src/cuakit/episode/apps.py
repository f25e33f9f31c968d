"""Which App serves a site that a task names, and the servers behind them."""

from __future__ import annotations

from collections.abc import Mapping

import aiohttp

from cuakit.apps import catalog
from cuakit.apps.builtin import AppHost, BuiltinApp
from cuakit.apps.deployment import Deployment
from cuakit.apps.interface import App
from cuakit.episode.settings import Settings
from cuakit.episode.support import deployment_for
from cuakit.erp.app import ErpApp
from cuakit.erp.host import ErpHost


class Apps:
    def __init__(self, environment: Mapping[str, str], clock_offset: float) -> None:
        self.host = AppHost(environment, clock_offset)
        self.erp = ErpHost(clock_offset)
        self._http = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0), cookie_jar=aiohttp.DummyCookieJar()
        )

    def new(self, key: str, settings: Settings) -> App:
        name = catalog.builtin_for(key) or key.lower()
        if origin := deployment_for(key, settings.deployments):
            return Deployment(name, self._http, origin, settings.admin_token)
        if name in catalog.PROGRAMS:
            return ErpApp(name, self.erp)
        return BuiltinApp(name, self._http, self.host)

    async def close(self) -> None:
        await self._http.close()
        await self.host.close()
        await self.erp.close()
