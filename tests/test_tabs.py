"""An agent that has only screenshots can see an episode's tabs, and switch between them."""

import io
import json

import pytest
from PIL import Image

from cuakit.authoring import click
from tests.support import dialects
from tests.support.bundles import mail_bundle
from tests.support.driver import AppDriver

CALENDAR = """
requests.post(f"__CUA_GYM_GOOGLE_CALENDAR_URL__/post?sid={sid}", json={"action": "set", "state": {"events": []}})
"""
TWO_APPS = mail_bundle("t", app_type="gmail_mock,google_calendar_mock", after=CALENDAR)
WHITE, GREY = (255, 255, 255), (71, 77, 87)


def front(seen):
    """Which tab the picture shows in front, by the colours of the bar."""
    picture = Image.open(io.BytesIO(seen.screenshot)).convert("RGB")
    assert picture.size == seen.size
    scale = seen.size[0] / 1280
    colors = [picture.getpixel((round(x * scale), round(770 * scale))) for x in (230, 470)]
    assert sorted(colors) == [GREY, WHITE]
    return colors.index(WHITE)


@pytest.mark.parametrize("vendor", dialects.VENDORS)
def test_in_each_vendors_format(make_env, vendor):
    env, speak = make_env(TWO_APPS, observe=("screenshot",)), dialects.VENDORS[vendor][0]
    assert front(env.reset("t")) == 0
    for action, tab in (
        ({"action": "click", "x": 360, "y": 784}, 1),
        ({"action": "key", "keys": "ctrl+Tab"}, 0),
        ({"action": "key", "keys": "ctrl+2"}, 1),
        ({"action": "key", "keys": "ctrl+shift+Tab"}, 0),
    ):
        seen = env.step(speak(action), format=vendor)
        assert (seen.error, front(seen), seen.tabs[tab].active) == (None, tab, True)


@pytest.mark.parametrize("scale", [1, 1.5])
def test_the_bar_covers_nothing(make_env, scale):
    page = AppDriver(make_env(TWO_APPS, scale=scale), "t")
    assert max(e.box.y + e.box.height for e in page.seen.elements if e.point) <= 766 * scale
    assert front(page.do(click("button", "Star"), pixels=True).seen) == 0
    assert page.env.grade().reward == 1


def test_the_bar_comes_and_goes_with_a_second_tab(make_env):
    env = make_env(mail_bundle("t"))
    alone = env.reset("t")

    def press(keys):
        return env.step({"action": "key", "keys": keys})

    assert "only one tab" in press("ctrl+tab").error
    assert "no tab 2" in press("cmd+2").error
    assert "stays open" in press("ctrl+w").error
    assert front(press("ctrl+t")) == 1
    held = env.step(
        [
            {"action": "key_down", "keys": "ctrl"},
            {"action": "key", "keys": "tab"},
            {"action": "key_up", "keys": "ctrl"},
        ]
    )
    assert front(held) == 0
    assert front(press("ctrl+9")) == 1
    assert press("ctrl+w").screenshot == alone.screenshot


def test_waiting_moves_the_clock_of_two_apps_once(make_env):
    env = make_env(TWO_APPS, now="2026-03-11T10:00:00Z")
    env.reset("t")
    env.step({"action": "wait", "seconds": 3600})
    assert json.loads(env.snapshot().saved["mail"])["now"].startswith("2026-03-11T11:00")
