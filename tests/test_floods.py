"""No action turns a zero into no reward. `benchmarks/soak.py random` plays the same policy for much longer."""

import pytest

from cuakit.authoring import click, element
from tests.support import random_policy
from tests.support.bundles import mail_bundle
from tests.support.driver import AppDriver
from tests.support.sampling import SEED

pytestmark = pytest.mark.slow

SLOW = "const until = performance.now() + 100; while (performance.now() < until); out.append('x')"


@pytest.mark.parametrize(
    "action",
    [
        {"action": "click", "ref": "e1", "count": 100},
        {"action": "type", "ref": "e1", "text": "a\n" * 500},
        {"action": "key", "keys": "enter", "count": 100},
    ],
)
def test_an_action_that_runs_too_long_is_stopped_with_an_error(show, action):
    page = show(f'<input autofocus onclick="{SLOW}" onkeydown="{SLOW}"><p id=out></p>', page_timeout=4)
    seen = page.env.step(action)
    assert "was stopped after" in seen.error
    assert 1 < seen.dom.splitlines()[-1].count("x") < 100
    assert page.env.grade().reward == 0


@pytest.mark.parametrize(
    ("action", "inputs"),
    [
        ({"action": "click", "ref": "e1", "count": 25}, 25),
        ({"action": "type", "ref": "e1", "text": "a\n" * 12}, 24),
        ({"action": "key", "keys": "enter", "count": 25}, 25),
    ],
)
def test_an_action_of_ordinary_size_is_finished_however_slow_the_machine(show, action, inputs):
    slower = SLOW.replace("100", "200")  # so all inputs together take longer than the timeout
    page = show(f'<input autofocus onclick="{slower}" onkeydown="{slower}"><p id=out></p>', page_timeout=4)
    seen = page.env.step(action)
    assert not seen.error
    assert "x" * inputs in seen.dom


def test_a_chord_of_thousands_of_keys_is_refused(show):
    assert "at most 32 keys" in show("<p>Keys</p>").env.step({"action": "key", "keys": ["a"] * 50_000}).error


def test_an_app_refuses_what_is_too_large_in_the_page(make_env):
    page = AppDriver(make_env(mail_bundle("t")), "t").do(click("button", "Compose"))
    body = page.find(element("textbox", "Message body")).ref
    for _ in range(4):  # each is stored twice, and as escapes of 12 bytes
        page.act("type", ref=body, text="👍" * 10_000)
    assert "storage is full" in page.text
    assert page.env.grade().reward == 0


def test_a_double_click_submits_once(open_app):
    page = open_app("mail", {"emails": [{"id": "m1", "subject": "Hello"}], "labels": []})
    for number in range(5):
        page.do(click("button", "Create new label")).act("type", text=f"Label {number}")
        page.do(click("button", "Create", within=element("dialog"), count=2))
    assert page.changed == {f"labels/{label['id']}" for label in page.state["labels"]}
    assert (len(page.state["labels"]), page.route) == (5, "/#/inbox")


def test_every_episode_of_a_random_policy_is_graded():
    counts, lost = random_policy.play(episodes=4, steps=15, seed=SEED, floods=0.06)
    assert (lost, counts["graded"], counts["steps"]) == ([], 4, 60)
