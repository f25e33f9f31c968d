"""`cuakit.Env`, and the Gymnasium and MCP ways in."""

import asyncio
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from mcp import Client, StdioServerParameters

import cuakit
from cuakit.authoring import click, element, fill
from tests.support.bundles import bundle, mail_bundle, write
from tests.support.commands import lines
from tests.support.driver import AppDriver
from tests.support.site import NOISE

pytestmark = pytest.mark.slow

GYM_ID = "cuakit.gym:CuaBench-v0"
STAR = click("button", "Star")


def test_importing_the_package_loads_nothing_heavy():
    code = "import cuakit, sys; cuakit.tasks(); print(sorted({'playwright', 'flask', 'aiohttp', 'jsonschema'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"


def test_the_sync_api_works_inside_a_loop_and_across_threads(make_env):
    async def in_a_notebook():
        return first.reset("t")

    def in_a_thread(work):
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(work).result()

    first, second = make_env(mail_bundle("t")), make_env(mail_bundle("t"))
    assert asyncio.run(in_a_notebook()).instruction == "Do what the page asks."
    page = in_a_thread(lambda: AppDriver(second, "t"))
    in_a_thread(lambda: page.do(STAR))
    assert (in_a_thread(first.grade).reward, in_a_thread(second.grade).reward) == (0, 1)
    in_a_thread(first.close)
    assert second.grade().reward == 1


def test_grading_changes_nothing(make_env):
    page = AppDriver(make_env(mail_bundle("t")), "t").do(STAR, fill("Search mail", "half"))
    before, state = page.seen, page.env.state()
    assert page.env.grade().reward == page.env.grade().reward == 1
    page.act("screenshot")
    assert (page.seen.url, page.seen.dom, page.env.state()) == (before.url, before.dom, state)
    assert page.find(element("textbox")).value == "half"


def test_a_debounced_save_lands_before_grading(show, site):
    site.pages["/app.js"] = site.pages["/app.js"].replace("300", "1500")
    page = show("<div id=root></div><script src=/app.js></script>").do(click("button", "Add"))
    assert page.env.grade().reward == 0.5


def test_a_seed_gives_a_variant_and_resets_are_alike(make_env):
    with cuakit.Env() as env:
        with pytest.raises(cuakit.InputError, match="reset"):
            env.grade()
        published, variant, again = (env.reset("mail-new-label", seed=seed) for seed in (None, 7, 7))
        assert published.instruction != variant.instruction
        assert (variant.dom, variant.screenshot) == (again.dom, again.screenshot)
        assert env.grade().task_id == "mail-new-label-s7"


def test_a_recording_holds_each_episode_once(make_env, tmp_path):
    def harness():
        with make_env(mail_bundle("t"), record=tmp_path) as env:
            page = AppDriver(env, "t")
            env.grade()
            page.do(STAR).env.grade()
            env.reset("t")
            env.reset("t")
            raise KeyError("my harness broke")

    with pytest.raises(KeyError):
        harness()
    outcomes = [(result["attempt"], result["outcome"]) for result in lines(tmp_path / "results.jsonl")]
    assert outcomes == [(1, "passed"), (2, "model_failure"), (3, "harness_failure")]
    assert json.loads((tmp_path / "summary.json").read_text())["pass_rate"] == 0.5


def test_gymnasiums_checker():
    with gymnasium.make(GYM_ID, task_filter="mail-*", render_mode="rgb_array") as env:
        check_env(env.unwrapped)
        assert env.reset(options={"task_id": "mail-new-label"})[0]["screenshot"].shape == (800, 1280, 3)


def test_a_broken_episode_in_a_spawned_vector_is_flagged(tmp_path):
    write(
        tmp_path,
        mail_bundle("good"),
        mail_bundle("setup", before="1 / 0"),
        mail_bundle("reward", reward="1 / 0"),
    )
    vector = gymnasium.make_vec(GYM_ID, 3, dataset=str(tmp_path), observe=("dom",))
    try:
        seeds = {gymnasium.utils.seeding.np_random(seed)[0].integers(3): seed for seed in range(30)}
        seen, info = vector.reset(seed=[seeds[n] for n in range(3)])
        assert (list(info["task_id"]), list(info["broken"])) == (
            ["good", "reward", "setup"],
            [False, False, True],
        )
        star = next(line.split()[0] for line in seen["dom"][0].splitlines() if '"Star"' in line)
        _, rewards, terminated, truncated, info = vector.step(
            [[{"action": "click", "ref": star}, {"action": "done"}]] * 3
        )
        assert (list(rewards), list(info["broken"])) == ([1, 0, 0], [False, True, True])
        assert all(terminated | truncated)
        assert len(vector.step(vector.action_space.sample())[1]) == 3
    finally:
        vector.close()


def test_mcp_with_the_real_client(tmp_path, site):
    site.pages["/"] = f"<div id=root></div><script src=/app.js></script>{NOISE}"
    write(tmp_path / "bundles", bundle("t"))
    flags = [
        "-m",
        "cuakit",
        "mcp",
        "t",
        "--dataset",
        str(tmp_path / "bundles"),
        "--out",
        str(tmp_path / "run"),
        "--viewport",
        "1920x1080",
    ]

    async def session():
        server = StdioServerParameters(
            command=sys.executable, args=flags, env=os.environ | {"CUA_GYM_NOTES_URL": site.origin}
        )
        async with Client(server) as client:
            names = {tool.name for tool in (await client.list_tools()).tools}
            assert "click" in names
            assert not names & {"grade", "evaluate", "state", "reset"}
            text, image = (await client.call_tool("screenshot", {})).content
            assert ("Row 4999" in text.text, len(image.data) > 4_000_000) == (True, True)
            assert (await client.call_tool("navigate", {"url": "/go"})).is_error
            assert (await client.call_tool("grade", {})).is_error
            await client.call_tool("click", {"ref": "e1"})
            assert "reward" not in (await client.call_tool("done", {})).content[0].text.lower()

    asyncio.run(session())
    assert [result["reward"] for result in lines(tmp_path / "run/results.jsonl")] == [0.5]
