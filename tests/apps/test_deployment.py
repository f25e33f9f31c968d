import contextlib

import pytest

from cuakit import EnvironmentFailure
from cuakit.authoring import click
from tests.support.commands import eventually

PAGE = """<p id=out></p><button onclick='
    new WebSocket(`ws://${location.host}/socket`).onerror = () => out.textContent = "Refused"'>Connect</button>"""


@pytest.mark.parametrize(("status", "reward", "kind"), [(404, 0, None), (500, None, "app_error")])
def test_only_a_server_error_in_a_websocket_handshake_is_a_fault(show, site, status, reward, kind):
    site.pages["/socket"] = status, "No"
    page = show(PAGE)
    with contextlib.suppress(EnvironmentFailure):
        page.do(click("button", "Connect"))
        eventually(lambda: "Refused" in page.act("screenshot").text)
    result = page.env.grade()
    assert (result.reward, result.failure and result.failure.kind) == (reward, kind)
    assert not kind or "HTTP 500 to the WebSocket at /socket" in result.failure.message
