"""Scripts run as written, and each tier keeps its promise."""

import asyncio
import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cuakit
from cuakit.authoring import click
from cuakit.core.errors import Fault
from cuakit.core.result import Checkpoint
from cuakit.dataset.bundle import Bundle
from cuakit.dataset.datasets import InMemory
from cuakit.sandbox.score import read_checkpoints, read_score
from cuakit.sandbox.tiers import why_not_confined
from tests.support.bundles import INBOX, bundle, mail_bundle, write
from tests.support.commands import own_processes
from tests.support.driver import AppDriver

TIERS = ["confined", "redirected"] if os.environ.get("CI") or not why_not_confined() else ["redirected"]
STAR = click("button", "Star")


@pytest.fixture(scope="module", params=TIERS)
def tier(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CUAKIT_SANDBOX", request.param)
        patch.delenv("CUAKIT_TRUST_SCRIPTS", raising=False)
        patch.setenv("CANARY_KEY", "secret")
        with cuakit.Env(InMemory("warm", [mail_bundle("warm")], {})) as warm:
            warm.reset("warm")
            yield request.param


def env_of(*bundles, **options):
    return cuakit.Env(InMemory("tests", bundles, {}), observe=("dom",), **options)


def solves(task):
    with env_of(task) as env:
        page = AppDriver(env, task.id)
        assert env.grade().reward == 0
        page.do(STAR)
        result = env.grade()
        assert result.reward == 1, result.failure
        return page, result


@pytest.mark.parametrize(
    "config",
    [
        [{"type": "execute", "command": "python3 /home/user/initial_setup.py"}],
        [{"type": "execute", "parameters": {"command": ["python", "initial_setup.py"]}}],
        [
            {
                "type": "execute",
                "parameters": {"command": "cd /home/user && python3 /home/user/initial_setup.py > /tmp/log"},
            }
        ],
        [
            {
                "type": "download",
                "parameters": {"files": [{"url": "oss://b/x/initial_setup.py", "path": "/root/s.py"}]},
            },
            {"type": "execute", "parameters": {"command": "python3 /root/s.py"}},
        ],
    ],
)
def test_every_form_of_config(tier, config):
    page, result = solves(
        mail_bundle("t", config=config, route="/?sid={sid}#/all-mail", evaluator={"url": "reward.py"})
    )
    assert (result.sandbox, page.route) == (tier, "/#/all-mail")


def test_setup_and_reward_share_scratch_files(tier):
    keep = """
        import pathlib, shutil, sys
        os.makedirs("/home/user/Desktop/a", exist_ok=True)
        pathlib.Path("/tmp/helper.py").write_text("ANSWER = 41")
        shutil.copy("/tmp/helper.py", "/home/user/Desktop/a/")
        os.system("echo 1 > /tmp/from_shell")
        unclosed = open("/tmp/unclosed", "w"); unclosed.write("yes")
    """
    reward = """
        import glob, os, sys
        sys.path.insert(0, "/tmp")
        import helper
        assert helper.ANSWER + int(open("/tmp/from_shell").read()) == 42
        assert glob.glob("/home/user/Desktop/*/*.py") and open("/tmp/unclosed").read() == "yes"
        assert os.path.exists("task.json") and not os.path.exists("/tmp/graded")
        open("/tmp/graded", "w").close()
        os.remove("/tmp/task_web_sid")
        requests.post("__CUA_GYM_GMAIL_URL__/post?sid=" + sid, json={"action": "reset"})
        print("REWARD:", float(current["emails"][0].get("starred", 0)))
    """
    solves(mail_bundle("t", after=keep, reward=reward))


def test_the_sleep_after_a_launch_is_skipped(tier):
    solves(mail_bundle("t", after="time.sleep(100_000)"))


def test_episodes_with_one_hard_coded_sid_stay_apart(tier, site):
    tasks = InMemory("tests", [mail_bundle("ours", sid="'fixed'"), bundle("theirs", sid="'fixed'")], {})

    async def play(number):
        async with cuakit.AsyncEnv(
            tasks, observe=("dom",), variables={"CUA_GYM_NOTES_URL": site.origin}
        ) as env:
            seen = await env.reset("ours" if number < 4 else "theirs")
            await everyone_ready.wait()
            ref = next(element.ref for element in seen.elements if element.name in ("Star", "Add"))
            if number % 2:
                await env.step({"action": "click", "ref": ref})
            await everyone_ready.wait()
            return (await env.grade()).reward

    async def together():
        return await asyncio.gather(*map(play, range(8)))

    everyone_ready = asyncio.Barrier(8)
    assert asyncio.run(together()) == [0, 1, 0, 1, 0, 0.5, 0, 0.5]
    assert site.states == {}


def test_nothing_passes_from_one_episode_to_the_next(tier):
    probe = """
        import builtins, os, requests, subprocess
        assert not hasattr(requests, "left") and not hasattr(builtins, "left")
        assert "LEFT" not in os.environ and "CANARY_KEY" not in os.environ
        assert not os.path.exists("/tmp/task_web_sid") and not os.path.exists("/home/user/left")
        requests.left = builtins.left = os.environ["LEFT"] = "x"
        open("/home/user/left", "w").close()
        subprocess.Popen(["sleep", "98765"], start_new_session=True)
    """
    with env_of(mail_bundle("t", before=probe)) as env:
        for _ in range(3):
            assert "Quarterly numbers" in env.reset("t").dom
            assert not own_processes("sleep 98765")


def test_only_the_confined_tier_hides_the_machine(tier, tmp_path, site):
    canary = tmp_path / "canary.txt"
    canary.write_text("secret")
    probe = f"""
        import posix, sys
        def works(attempt):
            try:
                attempt()
            except Exception:
                return False
            return True
        import io, pathlib
        found = [works(lambda: io.FileIO({str(canary)!r})), works(lambda: requests.get({site.origin!r}, timeout=5))]
        if {tier!r} == "confined":
            found += [works(lambda: open(path, "w")) for path in (sys.prefix + "/bin/x", "/x", "/dev/shm/x", "/proc/1/mem")]
        requests.post(f"{{BASE_URL}}/post?sid={{sid}}", json={{"action": "set_current", "merge": True, "state": {{"found": found}}}})
    """
    with env_of(mail_bundle("t", after=probe)) as env:
        env.reset("t")
        assert set(env.state()["current_state"]["found"]) == {tier == "redirected"}


def test_an_outside_dataset_needs_a_sandbox_or_a_flag(tier, tmp_path):
    folder = write(tmp_path, mail_bundle("t"))
    cuakit.Env(folder, trust_scripts=True).close()
    if tier == "redirected":
        with pytest.raises(cuakit.InputError, match="--trust-scripts"):
            cuakit.Env(folder)


def test_a_cross_app_task_gets_a_tab_for_each_app(tier, site):
    second = "requests.post('http://__CUA_GYM_NOTES_HOST__/post?sid=' + sid, json={'state': {'count': 7}})"
    task = mail_bundle("t", app_type="notes_mock,gmail_mock", after=second)
    with env_of(task, variables={"CUA_GYM_NOTES_URL": site.origin}) as env:
        page = AppDriver(env, "t")
        assert [tab.title for tab in page.seen.tabs] == ["Inbox - Larkmail", "Notes"]
        assert "Count 7" in page.act("switch_tab", tab=1).text
        assert env.state("notes")["current_state"] == {"count": 7}
        assert env.state()["current_state"] == INBOX


def test_the_pipelines_literal_origin_is_rewritten():
    script = b'A = "https://cua-gym-google-docs.xlang.ai/x"; B = "https://__CUA_GYM_NOTION_MOCK_HOST__"; C = "https://a.example/p.png"'
    task = Bundle("t", {"task.json": json.dumps({"app_type": "mock_websites"}).encode(), "s.py": script})
    assert task.app_keys == ["GOOGLE_DOCS", "NOTION"]
    runtime = task.materialized({"GOOGLE_DOCS": "http://127.0.0.1:1", "NOTION": "http://127.0.0.1:2"})
    assert (
        runtime.files["s.py"]
        == b'A = "http://127.0.0.1:1/x"; B = "http://127.0.0.1:2"; C = "https://a.example/p.png"'
    )


@pytest.mark.parametrize(
    ("output", "score"),
    [
        ("PASS: é\nREWARD: 0.35\n", 0.35),
        ("0.5\n", 0.5),
        ("checked\n1\n\n", 1),
        ("reward:0.5", 0.5),
        ("Final REWARD: 0.25 (2 of 8)", 0.25),
        ("REWARD: 0.0\nREWARD: 0.75", 0.75),
        ("Total score: 0.6", 0.6),
        ("Total score: 0.6/1.0\nREWARD: 0.4\npartial reward: 0.1", 0.4),
        ("REWARD: 0.9999999999999999", 1),
        ("REWARD: 1e-1\r\n", 0.1),
    ],
)
def test_every_way_of_printing_a_score(output, score):
    assert read_score(output) == score


@pytest.mark.parametrize(
    "output", ["", "3 checks", "REWARD: None", "REWARD: 0.0\nREWARD: None", "REWARD: inf", "7"]
)
def test_what_is_not_a_score(output):
    with pytest.raises(Fault):
        read_score(output)


@given(st.text(), st.floats(0, 0.999))
def test_the_last_marker_wins_whatever_came_before(noise, score):
    assert read_score(f"{noise}\nREWARD: {score}\n") == score


def test_checkpoints_are_read():
    assert read_checkpoints("✓ PASS: a (weight 0.2500)\nnoise\n[FAIL] b") == [
        Checkpoint("a", True, 0.25),
        Checkpoint("b", False),
    ]
