"""Every row of the failure table, really caused; and the ways an agent might try to dodge a zero."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import cuakit
from cuakit.authoring import click
from cuakit.core.errors import Fault
from cuakit.core.observation import Viewport
from cuakit.formats.schema import schema_faults
from cuakit.gateway.proxy import AppProxy
from cuakit.surfaces.browser.dedicated import DedicatedBrowser
from cuakit.surfaces.browser.pool import CONTEXTS_PER_BROWSER, BrowserPool
from cuakit.surfaces.browser.tab import Tab
from tests.support.bundles import bundle, mail_bundle
from tests.support.commands import eventually, kill, own_processes
from tests.support.driver import AppDriver

pytestmark = pytest.mark.slow

ADD, STAR = click("button", "Add"), click("button", "Star")


def assert_no_reward(env, kind, phase, outcome="environment_failure"):
    result = env.grade()
    assert (result.outcome, result.reward) == (outcome, None)
    assert (result.failure.kind, result.failure.phase) == (kind, phase), result.failure
    assert schema_faults("result", result.to_dict(), "result") == []
    return result


def assert_next_episode_works(env):
    AppDriver(env, "good").do(STAR)
    assert env.grade().reward == 1


def evidence(result, name):
    return (Path(result.failure.evidence) / name).read_bytes()


@pytest.mark.parametrize(
    ("code", "kind"),
    [
        ("print('so far'); raise ValueError('no such folder')", "setup_crashed"),
        ("print('so far')\nwhile True: pass", "setup_timeout"),
        ("print('so far')\nwhile True: print('x' * 9999)", "output_limit"),
        ("print('so far'); bytearray(5 * 2**30)", "setup_crashed"),
    ],
)
def test_a_broken_setup(make_env, code, kind):
    env = make_env(bundle("bad", before=code), mail_bundle("good"), script_timeout=6)
    with pytest.raises(cuakit.EnvironmentFailure, match=kind):
        env.reset("bad")
    assert b"so far" in evidence(assert_no_reward(env, kind, "setup"), "stdout.txt")
    assert_next_episode_works(env)


def test_a_state_past_the_limit_names_it(make_env):
    deep = "state = {}\nfor _ in range(150): state = {'in': state}\n"
    post = "requests.post(f'{BASE_URL}/post?sid=x', json={'state': state}).raise_for_status()"
    env = make_env(mail_bundle("bad", after=deep + post))
    with pytest.raises(cuakit.EnvironmentFailure, match="nested deeper than 100"):
        env.reset("bad")


@pytest.mark.parametrize(
    ("page", "kind"),
    [
        ("<div id=root></div>", "page_blank"),
        ("<div id=root></div><script>null.boom</script>", "page_crashed"),
        ("<p>Loading…</p><script>Promise.reject(new Error('boom'))</script>", "page_crashed"),
        ((500, "boom"), "app_error"),
        ((404, "gone"), "app_error"),
        ("<p>Hi</p><script>while (true);</script>", "page_hung"),
    ],
)
def test_a_page_that_does_not_render(make_env, site, page, kind):
    site.pages["/"] = page
    env = make_env(bundle("bad"), mail_bundle("good"), page_timeout=8)
    with pytest.raises(cuakit.EnvironmentFailure):
        env.reset("bad")
    result = assert_no_reward(env, kind, "load")
    if kind == "page_crashed":
        assert b"boom" in evidence(result, "page-errors.txt")
        assert evidence(result, "screenshot.png").startswith(b"\x89PNG")
    assert_next_episode_works(env)


def test_a_harmless_page_error_is_no_failure(show):
    page = show("<button onclick='null.x'>Go</button><script>null.x</script>").do(click("button", "Go"))
    assert page.env.grade().outcome == "model_failure"


def test_a_page_that_crashes_under_the_agent(show):
    page = show("<button onclick='document.body.innerHTML = \"\"; null.x'>Go</button>")
    with pytest.raises(cuakit.EnvironmentFailure):
        page.do(click("button", "Go"))
    assert_no_reward(page.env, "page_crashed", "step")


@pytest.mark.parametrize(
    ("reward", "kind"),
    [
        ("raise KeyError('count')", "reward_crashed"),
        ("print('REWARD: 1.0'); raise KeyError('count')", "reward_crashed"),
        ("while True: pass", "reward_timeout"),
        ("print('checked 3 things')", "reward_missing"),
        ("print('REWARD: nan')", "reward_invalid"),
        ("print('REWARD: 1.5')", "reward_invalid"),
        ("print('REWARD: -0.1')", "reward_invalid"),
    ],
)
def test_a_broken_reward(make_env, reward, kind):
    env = make_env(bundle("bad", reward=reward), mail_bundle("good"), script_timeout=6)
    env.reset("bad")
    assert_no_reward(env, kind, "grade")
    assert_next_episode_works(env)


@pytest.mark.parametrize(
    "reward",
    [
        "print('REWARD: 0.0')",
        "import requests; requests.get('__CUA_GYM_NOTES_URL__/go?sid=another'); print('REWARD: 0.0')",
    ],
)
def test_a_score_without_the_state_is_no_score(make_env, reward):
    env = make_env(bundle("bad", reward=reward, read=False))
    env.reset("bad")
    assert_no_reward(env, "state_not_read", "grade")


def test_a_reward_that_fails_only_on_the_agents_state_is_counted_apart(make_env):
    page = AppDriver(make_env(bundle("bad", reward="print('REWARD:', 0 / (1 - current['count']))")), "bad")
    assert page.env.grade().reward == 0
    page.do(ADD)
    assert b"ZeroDivisionError" in evidence(
        assert_no_reward(page.env, "after_agent_change", "grade"), "stderr.txt"
    )


def test_an_app_that_is_down(make_env, site):
    env = make_env(bundle("notes"))
    AppDriver(env, "notes").do(ADD)
    site.close()
    assert_no_reward(env, "app_unreachable", "grade")
    with pytest.raises(cuakit.EnvironmentFailure):
        env.reset("notes")
    assert_no_reward(env, "app_unreachable", "setup")


def test_an_error_that_the_reward_swallows(make_env, site):
    env = make_env(bundle("notes"))
    env.reset("notes")
    site.pages["/go"] = 500, "database is locked"
    assert b"REWARD: 0.0" in evidence(assert_no_reward(env, "app_error", "grade"), "stdout.txt")


def test_a_save_that_is_lost_on_its_way(make_env, monkeypatch):
    page = AppDriver(make_env(bundle("t")), "t")

    async def hang_up(proxy, request, finish):
        request.transport.abort()

    monkeypatch.setattr(AppProxy, "for_page", hang_up)
    with pytest.raises(cuakit.EnvironmentFailure, match="lost on its way"):
        page.do(click("button", "Add"))
    assert_no_reward(page.env, "app_unreachable", "step")


def test_an_app_that_lost_the_state(make_env, site):
    env = make_env(bundle("notes", reward="print('REWARD: 0.0')"))
    env.reset("notes")
    site.states.clear()
    assert_no_reward(env, "state_lost", "grade")


def test_our_app_server_dying(make_env):
    page = AppDriver(make_env(mail_bundle("good")), "good")
    kill(own_processes("cuakit.apps.host"))
    with pytest.raises(cuakit.EnvironmentFailure):
        page.do(STAR)
    assert_no_reward(page.env, "app_unreachable", "step")
    assert_next_episode_works(page.env)


@pytest.mark.parametrize(
    ("victims", "kind"),
    [
        ("--remote-debugging-pipe", "browser_died"),
        ("--type=renderer", "page_crashed"),
        ("run-driver", "browser_died"),
    ],
)
def test_the_browser_dying(make_env, victims, kind):
    page = AppDriver(make_env(mail_bundle("good")), "good")
    kill(own_processes(victims))
    with pytest.raises(cuakit.EnvironmentFailure):
        page.do(STAR)
    assert evidence(assert_no_reward(page.env, kind, "step"), "screenshot.png")
    assert_next_episode_works(page.env)


def test_a_driver_that_dies_while_no_page_is_in_use_is_replaced():
    async def play():
        pool, screen = BrowserPool("127.0.0.1:1", {}), Viewport(320, 200)
        try:
            for opened in (1, CONTEXTS_PER_BROWSER * 2 + 1):
                leases = [await pool.lease(screen) for _ in range(opened)]
                await pool.release(leases[0])
                kill(own_processes("run-driver"))
                lease = await pool.lease(screen)
                assert await lease.tab.answers()
                await pool.release(lease)
            kill(own_processes("run-driver"))
            await (await (await pool.driver()).request.new_context()).dispose()
        finally:
            await pool.close()

    asyncio.run(play())


def test_a_harness_browser_that_cannot_open_its_app_is_a_fault(tmp_path):
    async def start():
        pool, browser = BrowserPool("127.0.0.1:1", {}), DedicatedBrowser(tmp_path / "profile")
        try:
            await browser.start(pool, [pool.proxy[0]], Viewport(320, 200), headed=False)
        finally:
            await browser.close()
            await pool.close()

    with pytest.raises(Fault, match="could not open the apps") as raised:
        asyncio.run(start())
    assert raised.value.kind == "app_unreachable"


def test_an_interpreter_that_dies_under_a_reward_is_not_blamed_on_the_agent(make_env):
    reward = """
        if current["count"]:
            __import__("subprocess").Popen(["sleep", "59.5"])
            __import__("time").sleep(60)
        print("REWARD: 0")
    """
    page = AppDriver(make_env(bundle("bad", reward=reward), mail_bundle("good")), "bad").do(ADD)
    with ThreadPoolExecutor() as threads:
        graded = threads.submit(assert_no_reward, page.env, "sandbox_failed", "grade")
        eventually(lambda: own_processes("sleep 59.5"))
        kill(own_processes("inside/worker.py") + own_processes("sleep 59.5"))
        graded.result()
    assert_next_episode_works(page.env)


def test_a_fault_that_nobody_foresaw_is_no_score(make_env):
    page = AppDriver(
        make_env(bundle("bad", after="os.mkdir('/tmp/x')", config=UNWRITABLE), mail_bundle("good")), "good"
    )
    with pytest.raises(cuakit.EnvironmentFailure):
        page.env.reset("bad")
    assert b"IsADirectoryError" in evidence(assert_no_reward(page.env, "unknown", "setup"), "traceback.txt")


UNWRITABLE = [
    {"type": "execute", "command": "python3 initial_setup.py"},
    {"type": "download", "parameters": {"files": [{"url": "reward.py", "path": "/tmp/x"}]}},
]


@pytest.mark.parametrize(
    ("task", "kind"),
    [
        (bundle("t", key="ASANA"), "needs_app"),
        (mail_bundle("t", state={"labels": []}), "needs_sample_data"),
        (mail_bundle("t", reward="import reward_judge"), "needs_judge"),
        (mail_bundle("t", config=[{"type": "launch", "parameters": {"command": ["gimp"]}}]), "needs_desktop"),
    ],
)
def test_unsupported_tasks_are_never_scored(make_env, task, kind):
    env = make_env(task)
    with pytest.raises(cuakit.EnvironmentFailure):
        env.reset("t")
    assert_no_reward(env, kind, "setup", "unsupported")


def test_an_episode_that_never_started_has_no_score(make_env):
    env = make_env(mail_bundle("bad", after="URL = '__CUA_GYM_NONSENSE_URL__'"))
    with pytest.raises(cuakit.InputError, match="unresolved"):
        env.reset("bad")
    assert_no_reward(env, "aborted", "setup", "harness_failure")


def test_a_harness_can_report_its_own_failure(make_env):
    env = make_env(mail_bundle("good"))
    env.reset("good")
    assert env.abort("the GPU fell over").failure.message == "the GPU fell over"
    assert_no_reward(env, "aborted", "agent", "harness_failure")


def test_an_agent_cannot_dodge_a_zero(make_env):
    env = make_env(mail_bundle("good"))
    env.reset("good")
    refused = [
        {"action": "close_tab"},
        {"action": "back"},
        {"action": "type", "text": "x" * 100_000},
        {"action": "type", "text": "\ud800"},
        {"action": "click", "x": float("nan"), "y": 1},
        {"action": "click", "x": 5000, "y": 1},
        {"action": "wait", "seconds": 1e30},
        [{"action": "screenshot"}] * 500,
        *(
            {"action": "navigate", "url": url}
            for url in ("chrome://crash", "javascript:for(;;);", "about:blank", "/" + "a" * 9999)
        ),
    ]
    for action in refused:
        assert env.step(action).error, action
    for url in ("/%00", "/_event", "/files/x/y", "/?q=%ff", "#/email/%", "/" + "é" * 900, "/"):
        env.step({"action": "navigate", "url": url})
    for keys in ("ctrl+w", "ctrl+shift+q", "alt+f4", "f5", "ctrl+p", "ctrl+s", "ctrl+o", "f12"):
        env.step({"action": "key", "keys": keys})
    env.step({"action": "click", "x": 500, "y": 32})
    assert "at most" in env.step([{"action": "type", "text": "x" * 20_000}] * 100).error
    assert "tabs" in env.step([{"action": "new_tab"}] * 20).error
    result = env.grade()
    assert (result.outcome, result.reward) == ("model_failure", 0)


def test_an_address_that_shows_nothing_is_the_agents_own_doing(show, site):
    site.pages["/broken"] = "<script>null.x</script>"
    site.pages["/error"] = 500, "no"
    page = show("<p>Home</p>").go("/broken").go("/error")
    assert page.env.grade().reward == 0


def test_a_spent_step_budget_is_graded(make_env):
    page = AppDriver(make_env(bundle("notes"), max_steps=1), "notes").do(ADD)
    assert page.seen.truncated
    assert "over" in page.env.step({"action": "click", "x": 9, "y": 9}).error
    result = page.env.grade()
    assert (result.outcome, result.reward, result.steps, result.ended_by) == (
        "model_failure",
        0.5,
        1,
        "max_steps",
    )


def test_a_browser_that_dies_while_the_next_page_is_made_holds_up_no_reset(monkeypatch):
    attach, has_hung = Tab.attach, threading.Event()

    async def hang_once(page, scale):
        monkeypatch.setattr(Tab, "attach", attach)
        has_hung.set()
        await asyncio.Future()  # as Playwright may, when the browser dies during a call

    async def play():
        async with cuakit.AsyncEnv(observe="dom") as env:
            await env.reset("mail-new-label")
            pool = env._current.episode._provider.pool
            await pool._spare[1]
            monkeypatch.setattr(Tab, "attach", hang_once)
            making = asyncio.create_task(pool._create(Viewport()))
            await asyncio.to_thread(has_hung.wait)
            await pool._slots[0].browser.close()
            with pytest.raises(Exception, match="ended or hung"):
                await asyncio.wait_for(making, 60)
            return await env.reset("mail-new-label")

    assert "Inbox" in asyncio.run(play()).dom
