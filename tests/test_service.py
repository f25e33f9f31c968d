"""`setup`, `grade` and the HTTP API, driven from outside as a harness would."""

import base64
import contextlib
import json
import os
import subprocess

import jsonschema
import psutil
import pytest
import requests
from openapi_spec_validator import validate
from playwright.sync_api import sync_playwright

from cuakit.surfaces.browser.locate import find_chromium
from tests.support import providers
from tests.support.bundles import bundle, mail_bundle, write
from tests.support.commands import (
    CUAKIT,
    alive,
    cuakit,
    cuakit_json,
    eventually,
    kill,
    lines,
    needs,
    own_processes,
)
from tests.support.site import NOISE

pytestmark = pytest.mark.slow


@pytest.fixture
def bundles(tmp_path):
    return write(
        tmp_path / "bundles", mail_bundle("star"), bundle("notes"), mail_bundle("broken", before="1 / 0")
    )


@pytest.fixture
def setup(bundles, tmp_path, monkeypatch):
    monkeypatch.setenv("CUAKIT_HOME", str(tmp_path / "home"))
    yield lambda *args, **options: cuakit_json("setup", "--dataset", bundles, *args, **options)
    cuakit("stop")


def service_pid(tmp_path):
    return json.loads((tmp_path / "home/service.json").read_text())["pid"]


@contextlib.contextmanager
def served(*flags):
    with subprocess.Popen([*CUAKIT, "serve", "--json", *map(str, flags)], stdout=subprocess.PIPE) as process:
        try:
            address = json.loads(process.stdout.readline())

            def call(path, status=200, **body):
                answer = requests.post(address["url"] + path, json=body, headers=call.headers)
                assert answer.status_code == status, answer.text
                return answer.json()

            call.url, call.headers = address["url"], {"Authorization": f"Bearer {address['token']}"}
            yield call
        finally:
            process.terminate()
    assert process.returncode == 0


def test_a_path_that_cannot_be_one_is_bad_input():
    with served() as call:
        for field in ("dataset", "record"):
            for path in ("a\0b", "/" + "x" * 5000, "\ud800"):
                assert call("/reset", 400, task_id="mail-new-label", **{field: path})["error"]


def test_each_episode_keeps_the_judges_key_and_address_that_it_was_given(tmp_path):
    reward = "import reward_judge; print('REWARD:', reward_judge.call_llm_judge('a', 'b', 'c'))"
    write(tmp_path, mail_bundle("t", reward=reward))
    judges = {"sk-first": providers.Provider(), "sk-second": providers.Provider()}
    with served("--dataset", tmp_path) as call:
        episodes = []
        for key, judge in judges.items():
            judge.replies = [providers.openai()]
            keys = {"OPENAI_API_KEY": key, "OPENAI_BASE_URL": judge.origin}
            episodes.append(call("/reset", task_id="t", judge_model="openai/m", keys=keys)["episode"])
        for episode in episodes:
            call("/evaluate", episode=episode)
    for key, judge in judges.items():
        judge.close()
        assert [request["_headers"]["authorization"] for request in judge.requests] == [f"Bearer {key}"]


def test_any_browser_can_play_what_setup_prints(setup, site, tmp_path):
    solved, untouched = setup("star", "--out", tmp_path / "run"), setup("star", "--out", tmp_path / "run")
    theirs = setup("notes", env={"CUA_GYM_NOTES_URL": site.origin})
    assert solved["urls"] == {"mail": solved["url"]}
    with sync_playwright() as playwright:
        context = playwright.chromium.launch(executable_path=find_chromium()).new_context()
        pages = [context.new_page() for _ in range(3)]
        for page, episode in zip(pages, (solved, untouched, theirs), strict=True):
            page.goto(episode["url"])
        pages[0].get_by_role("button", name="Star", exact=True).click()
        pages[2].get_by_role("button").click()
        assert cuakit_json("grade", theirs["episode"])["reward"] == 0.5
    assert [
        cuakit_json("grade", episode["episode"])["reward"] for episode in (solved, untouched, solved)
    ] == [1, 0, 1]
    assert (
        cuakit_json("grade", untouched["episode"], "--abort", "it froze", "--close", status=3)["outcome"]
        == "harness_failure"
    )
    assert [result["reward"] for result in lines(tmp_path / "run/results.jsonl")] == [1, None]
    assert requests.get(untouched["url"]).status_code == 404
    assert "there is no episode" in cuakit("grade", untouched["episode"], status=2).stderr


def test_a_setup_that_fails_says_why_and_stop_leaves_nothing(setup, bundles, tmp_path):
    assert "ZeroDivisionError" in cuakit("setup", "broken", "--dataset", bundles, status=3).stderr
    episode = setup("star")["episode"]
    service = psutil.Process(service_pid(tmp_path))
    processes = [service, *service.children(recursive=True)]
    assert (tmp_path / "home/service.json").stat().st_mode & 0o077 == 0
    assert cuakit_json("stop") == {"stopped": True, "episodes": 1}
    eventually(lambda: not any(map(alive, processes)), 20)
    assert "no service is running" in cuakit("grade", episode, status=2).stderr


def test_plain_playwright_over_cdp(setup, tmp_path):
    episode, doomed = setup("star", "--browser"), setup("star", "--browser")
    with sync_playwright() as playwright:
        (context,) = playwright.chromium.connect_over_cdp(episode["cdp_url"]).contexts
        (page,) = context.pages
        assert page.evaluate("[innerWidth, innerHeight]") == [1280, 800]
        page.get_by_role("button", name="Star", exact=True).click()
    assert cuakit_json("grade", episode["episode"], "--close")["reward"] == 1
    kill(own_processes("--remote-debugging-port", parent=service_pid(tmp_path)))
    assert cuakit_json("grade", doomed["episode"], status=3)["failure"]["kind"] == "browser_died"


@needs("Xvfb", "xdotool", "chromium")
def test_xdotool_on_a_display(setup, tmp_path):
    episode = setup("star", "--display")
    with sync_playwright() as playwright:
        page = playwright.chromium.connect_over_cdp(episode["cdp_url"]).contexts[0].pages[0]
        box = page.get_by_role("button", name="Star", exact=True).bounding_box()
    screen = os.environ | {"DISPLAY": episode["display"]}
    subprocess.run(
        ["xdotool", "mousemove", str(round(box["x"] + 12)), str(round(box["y"] + 12)), "click", "1"],
        env=screen,
        check=True,
    )
    eventually(lambda: cuakit_json("grade", episode["episode"])["reward"] == 1, 20)
    service = psutil.Process(service_pid(tmp_path))
    children = service.children(recursive=True)
    assert any(child.name() == "Xvfb" for child in children)
    kill([service])
    eventually(lambda: not any(map(alive, children)), 30)


def test_the_http_api(bundles, site):
    with served("--dataset", bundles, "--max-episodes", 2) as call:
        document = requests.get(f"{call.url}/openapi.json").json()
        validate(document)

        def documented(path, **body):
            schema = document["paths"][path]["post"]["responses"]["200"]["content"]["application/json"][
                "schema"
            ]
            answer = call(path, **body)
            jsonschema.validate(answer, schema | {"components": document["components"]})
            return answer

        assert [row["id"] for row in requests.get(f"{call.url}/tasks", headers=call.headers).json()] == [
            "broken",
            "notes",
            "star",
        ]
        assert "reset first" in call("/step", 400, action="wait")["error"]
        assert "did you mean star" in call("/reset", 400, task_id="stra")["error"]
        assert "task_id" in call("/reset", 400, task="star")["error"]
        assert call("/reset", 502, task_id="broken")["failure"]["kind"] == "setup_crashed"

        first = documented("/reset", task_id="star")
        x, y = next(
            element["point"] for element in first["observation"]["elements"] if element["name"] == "Star"
        )
        grid = [round(x / 1.28), round(y / 0.8)]
        for number, (path, body) in enumerate(
            [
                ("/step", {"action": "click", "x": x, "y": y}),
                ("/step", {"action": [{"action": "click", "x": x, "y": y}]}),
                ("/step/anthropic", {"action": "left_click", "coordinate": [x, y]}),
                (
                    "/step/openai",
                    {
                        "type": "computer_call",
                        "actions": [{"type": "click", "button": "left", "x": x, "y": y}],
                    },
                ),
                ("/step/google", {"name": "click_at", "args": {"x": grid[0], "y": grid[1]}}),
                (
                    "/step/qwen",
                    {"name": "computer_use", "arguments": {"action": "left_click", "coordinate": grid}},
                ),
            ],
            1,
        ):
            assert documented(path, **body)["observation"]["error"] is None
            assert documented("/evaluate")["score"] == number % 2
        assert "unknown action" in call("/step", action="fly")["observation"]["error"]

        site.pages["/"] = NOISE
        second = call(
            "/reset", task_id="notes", viewport=[1920, 1080], variables={"CUA_GYM_NOTES_URL": site.origin}
        )
        assert (
            "Row 4999" in second["observation"]["dom"],
            len(second["observation"]["screenshot"]) > 4_000_000,
        ) == (True, True)
        assert "full" in call("/reset", 503, task_id="star")["error"]
        assert "say which" in call("/evaluate", 400)["error"]
        assert call("/close", episode=second["episode"]) == {"closed": second["episode"]}
        call("/evaluate", 404, episode=second["episode"])
        assert requests.get(f"{call.url}/health").json()["episodes"] == 1

        key = first["url"].partition("sid=")[2]
        assert call.headers["Authorization"].split()[1] not in requests.get(first["url"]).text + json.dumps(
            first
        )
        for headers in ({}, {"Authorization": "Bearer wrong"}, {"Authorization": f"Bearer {key}"}):
            assert requests.post(f"{call.url}/evaluate", headers=headers).status_code == 401
        assert "score" not in requests.post(f"{call.url}/evaluate?sid={key}").text


def test_an_abandoned_episode_expires_without_a_score(bundles, tmp_path):
    with served("--dataset", bundles, "--expire", 1, "--out", tmp_path / "run") as call:
        episode = call("/reset", task_id="star")["episode"]
        eventually((tmp_path / "run/summary.json").exists)
        assert "expired" in call("/evaluate", 404, episode=episode)["error"]
    assert [result["outcome"] for result in lines(tmp_path / "run/results.jsonl")] == ["harness_failure"]


def test_listening_beyond_loopback_needs_a_token():
    assert "needs a token" in cuakit("serve", "--host", "0.0.0.0", env={"CUAKIT_TOKEN": ""}, status=2).stderr


def test_a_harness_records_the_steps_that_it_takes_in_its_own_browser(bundles, tmp_path, monkeypatch):
    monkeypatch.setenv("CUAKIT_HOME", str(tmp_path / "home"))
    with served("--dataset", bundles, "--out", tmp_path / "run") as call, sync_playwright() as playwright:
        assert "has no configs" in call("/reset", 400, task_id="star", config="other")["error"]
        page = playwright.chromium.launch(executable_path=find_chromium()).new_page()
        page.goto(call("/reset", task_id="star", mode="url")["url"])
        page.mouse.click(5, 6)
        picture, click = page.screenshot(), {"type": "click", "button": "left", "x": 5, "y": 6}
        assert "PNG" in call("/record", 400, action=click, screenshot="no picture")["error"]
        call(
            "/record",
            action=click,
            format="openai",
            screenshot=base64.b64encode(picture).decode(),
            message="Hm.",
        )
        result = call("/evaluate")
    path = tmp_path / "run" / result["trajectory"]
    step = json.loads(path.read_text())["steps"][-1]
    assert (result["steps"], step["message"], step["tool_calls"][0]["function_name"]) == (1, "Hm.", "click")
    assert (
        path.parent / step["observation"]["results"][0]["content"][0]["source"]["path"]
    ).read_bytes() == picture
