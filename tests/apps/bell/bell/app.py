import asyncio
import sys

from cuakit.apps import App, Request, program_folder


class BellServer:
    def __init__(self, environment, clock_offset):
        self._environment = environment

    def new_app(self, spec, http):
        return BellApp(spec, http, self._environment)

    async def close(self):
        """Each episode ends its own process."""


class BellApp(App):
    def __init__(self, spec, http, environment):
        super().__init__(spec.name, http)
        self._spec, self._environment, self._process = spec, environment, None

    def describe(self):
        return {"name": self.name, "served_by": "program", "sha256": self._spec.sha256}

    async def open(self, episode, now):
        command = sys.executable, program_folder(self.name) / "program.py"
        self._process = await asyncio.create_subprocess_exec(
            *command, stdout=asyncio.subprocess.PIPE, env=self._environment
        )
        self._origin = f"http://127.0.0.1:{int(await self._process.stdout.readline())}"

    async def release(self):
        if self._process and self._process.returncode is None:
            self._process.kill()
            await self._process.wait()

    async def send(self, request):
        return await self.forward(self._origin, request)

    async def check_health(self):
        await self.send(Request("GET", "/go"))
