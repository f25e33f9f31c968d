"""What an outside task's own reward tells of the task: how it spells a value, and which day it takes for today."""

from datetime import date

import pytest

from cuakit.authoring import click, element, hover
from cuakit.dataset import dates, endpoints
from tests.support.bundles import mail_bundle, write
from tests.support.commands import cuakit, lines
from tests.support.driver import AppDriver

DAY = date(2026, 2, 3)


@pytest.mark.parametrize("folder", ["archive", "all-mail"])
def test_a_value_is_spelled_as_the_reward_spells_it(make_env, folder):
    reward = (
        f"# 'archive' or 'all-mail'\nprint('REWARD:', float(current['emails'][0]['folder'] == {folder!r}))"
    )
    page = AppDriver(make_env(mail_bundle("t", reward=reward)), "t")
    page.do(hover("row"), click("button", "Archive", within=element("row")))
    assert page.env.grade().reward == 1


@pytest.mark.parametrize(
    ("instruction", "reward", "today"),
    [
        ("Log a call.", "TODAY = '2026-02-03'", DAY),
        ("Log a call.", "today_str: str = date(2026, 2, 3).isoformat()", DAY),
        ("Book it.", "TOMORROW = datetime(2026, 2, 4, 9)", DAY),
        ("Book it.", "DUE = '2026-02-04'  # tomorrow", DAY),
        ("Book it for tomorrow.", "ok = start.startswith('2026-02-04')", DAY),
        ("Move tomorrow's call to March 20.", "ok = start.startswith('2026-03-20')", None),
        ("Book it for today.", "TODAY = date.today().isoformat() or '2026-02-03'", None),
        ("Book it.", "ok = start.startswith('2026-02-04')", None),
        ("Book it.", "TODAY = '2026-02-31'", None),
    ],
)
def test_the_day_that_a_reward_takes_for_today(instruction, reward, today):
    assert dates.assumed_today(instruction, reward, "") == today


def test_validate_names_rewards_that_hard_code_the_day(tmp_path):
    zero = "\nprint('REWARD: 0')"
    write(
        tmp_path / "bundles",
        mail_bundle("named", reward="TODAY = '2026-02-03'" + zero),
        mail_bundle(
            "unnamed", reward="due = '2026-02-13'" + zero, instruction="Snooze it until next Friday."
        ),
    )
    said = cuakit("validate", "--dataset", tmp_path / "bundles", "--out", tmp_path / "out", status=1)
    named, unnamed = lines(tmp_path / "out/receipts.jsonl")
    assert (named["assumed_today"], named["problems"]) == ("2026-02-03", [])
    assert "give the day it means as --now" in unnamed["problems"][0]
    assert "no problem found" not in said.stderr


@pytest.mark.parametrize(
    ("script", "keys"),
    [
        ("for app in ['gmail', 'google-calendar']: put(app)", ["GMAIL", "GOOGLE_CALENDAR"]),
        ("put('hubspot_mock', {'days': ['monday', 'tuesday'], 'source': 'linkedin'})", ["HUBSPOT"]),
        ("mock_name = 'gmail'; label = 'Monday'", ["GMAIL"]),
        ("print 'old'", []),
    ],
)
def test_the_apps_that_a_script_puts_into_the_url_template(script, keys):
    assert endpoints.keys_named_in([script.encode()]) == keys
