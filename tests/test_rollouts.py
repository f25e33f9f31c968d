"""What RL needs: groups, branches, and speed that costs no truth. `benchmarks/soak.py` runs the same at full size."""

import asyncio
import pickle

import pytest

import cuakit
from benchmarks import soak
from cuakit.agents.reference import Reference
from cuakit.authoring import click
from cuakit.surfaces.browser import pool
from tests.support.bundles import bundle, mail_bundle
from tests.support.commands import lines
from tests.support.driver import AppDriver
from tests.support.sampling import sample

pytestmark = pytest.mark.slow

RANDOM_SUBJECT = """
state = requests.get(f"{BASE_URL}/state?sid={sid}").json()["stored_state"]
state["emails"][0]["subject"] = subject = uuid.uuid4().hex
requests.post(f"{BASE_URL}/post?sid={sid}", json={"action": "set_current", "state": state})
open("/tmp/subject", "w").write(subject)
"""
SAME_SUBJECT = 'assert current["emails"][0]["subject"] == open("/tmp/subject").read()\nprint("REWARD:", int(current["emails"][0].get("starred", 0)))'


def star(seen):
    return {
        "action": "click",
        "ref": next(e.ref for e in seen.elements if "star" in e.name.lower() and e.role != "link"),
    }


def play(env, steps):
    agent = Reference(steps)
    while (action := agent.next_action(env.observation))["action"] != "done":
        env.step(action)


def test_a_group_shares_one_setup_and_nothing_after_it(make_env, tmp_path):
    env = make_env(mail_bundle("t", after=RANDOM_SUBJECT, reward=SAME_SUBJECT), record=tmp_path)
    group = env.reset_group("t", 4)
    assert len({(seen.dom, seen.screenshot) for seen in group.observations}) == 1
    action = star(group.observations[0])
    group.step([action, None, action, None])
    group[3].step(action)
    assert [result.reward for result in group.grade()] == [1, 0, 1, 1]
    first = group.observations[1].dom
    assert env.reset_group("t", 1).observations[0].dom != first
    with pytest.raises(cuakit.InputError, match="no episode"):
        group[0].grade()
    env.close()
    assert sorted((r["attempt"], r["reward"]) for r in lines(tmp_path / "results.jsonl")) == [
        (1, 1),
        (2, 0),
        (3, 1),
        (4, 1),
        (5, 0),
    ]


def test_a_rollout_that_breaks_leaves_the_rest_of_its_group(make_env, site):
    site.pages["/app.js"] += "addEventListener('keydown', () => { for (;;); })"
    group = make_env(bundle("t"), page_timeout=4).reset_group("t", 3)
    add = {"action": "click", "ref": next(e.ref for e in group.observations[0].elements if e.name == "Add")}

    async def hang_one_and_play_another():
        hanging = asyncio.ensure_future(
            asyncio.to_thread(group.step, [{"action": "key", "keys": "a"}, None, None])
        )
        await asyncio.to_thread(group[1].step, [add, add])
        assert not hanging.done()
        return await hanging

    assert [seen is None for seen in asyncio.run(hang_one_and_play_another())] == [True, False, False]
    results = group.grade()
    assert ([result.reward for result in results], results[0].failure.kind) == ([None, 1, 0], "page_hung")


def test_bad_groups_and_snapshots_are_refused(make_env):
    env = make_env(bundle("notes"), mail_bundle("mail"), mail_bundle("broken", before="1 / 0"))
    with pytest.raises(cuakit.InputError, match="from 1 to"):
        env.reset_group("mail", 0)
    with pytest.raises(cuakit.InputError, match="a list of 2 actions"):
        env.reset_group("mail", 2).step({"action": "done"})
    with pytest.raises(cuakit.EnvironmentFailure, match="setup_crashed"):
        env.reset_group("broken", 2)
    env.reset("notes")
    with pytest.raises(cuakit.InputError, match="snapshots are of built-in apps"):
        env.snapshot()
    assert env.grade().reward == 0
    env.reset("mail")
    with pytest.raises(cuakit.InputError, match="another version of mail"):
        make_env(mail_bundle("mail", after="pass")).reset(env.snapshot())


@pytest.mark.parametrize("app", ["documents", "drive", "mail", "team_chat"])
def test_a_branch_has_the_state_and_address_of_its_snapshot(app):
    task = max((t for t in cuakit.tasks() if t.row["app"] == app), key=lambda t: t.row["reference_length"])
    with cuakit.Env(observe=("dom",)) as env, cuakit.Env(observe=("dom",)) as other:
        env.reset(task)
        before = env.snapshot()
        play(env, soak.solution(task).steps)
        after = pickle.loads(pickle.dumps(env.snapshot()))
        for _ in range(2):
            branch = AppDriver(other, after)
            assert other.state() == env.state()
            assert other.grade().reward == 1
        assert branch.seen.url.split("sid=")[0] == env.observation.url.split("sid=")[0]
        # The clock and the ids that it gives go back too.
        other.reset(before)
        assert other.grade().reward == 0
        play(other, soak.solution(task).steps)
        assert other.state() == env.state()


def test_a_snapshot_carries_its_variant_and_its_uploads():
    with cuakit.Env(observe=("dom",)) as env:
        env.reset(next(t for t in cuakit.tasks() if t.row["app"] == "mail"), seed=3)
        instruction = env.observation.instruction
        play(env, [click("button", "Compose")])
        upload = next(
            e for e in env.observation.elements if "attach" in e.name.lower() and e.role == "button"
        )
        assert not env.step({"action": "upload", "ref": upload.ref, "name": "a.txt", "text": "carried"}).error
        group = env.reset_group(env.snapshot(), 2)
        assert [seen.instruction for seen in group.observations] == [instruction] * 2
        assert b"Y2FycmllZA==" in group[1].snapshot().saved["mail"]


LEAVES_TRACES = """<button onclick="localStorage.a = sessionStorage.a = name = document.cookie = 'a=trace';
history.pushState(1, '', '#trace'); navigator.clipboard.writeText('trace'); indexedDB.open('trace')">Leave</button>
<input aria-label=Field><p></p><script>const visited = history.length;
indexedDB.databases().then((found) => document.querySelector("p").textContent =
JSON.stringify([localStorage, sessionStorage, name, document.cookie, visited, history.state, found]))</script>"""


def test_nothing_in_the_browser_passes_to_the_next_episode(show):
    page = show(LEAVES_TRACES)
    clean = page.text
    page.do(click("button", "Leave")).act("reload")
    assert page.text.count("trace") == 4
    page = AppDriver(page.env, "page")
    assert page.text == clean
    assert "trace" not in page.do(click("textbox", "Field")).act("key", keys="ctrl+v").text


def test_a_large_batch_of_pages_is_kept_for_the_next_and_freed_if_none_comes(monkeypatch):
    monkeypatch.setattr(pool, "CONTEXTS_PER_BROWSER", 2)

    async def play():
        async with cuakit.AsyncEnv(observe="dom") as env:
            batches = []
            for _ in range(2):
                group = await env.reset_group("mail-new-label", 4)
                await group.step([[]] * 4)
                batches.append([each._loop.episode.surface._lease.context for each in group])
            browsers = group[0]._loop.episode._provider.pool
            browsers._expiry.cancel()  # it is waiting for the first batch's time to be up
            await asyncio.wait([browsers._expiry])
            monkeypatch.setattr(pool, "_IDLE_LIFE", 0)
            await env._end_episodes()
            await browsers._expiry
            return set(batches[0]) == set(batches[1]), sum(bool(each.pages) for each in batches[1])

    assert asyncio.run(play()) == (True, 2)


def test_a_reused_page_starts_as_a_new_one_does():
    task, other = (next(t for t in cuakit.tasks() if t.row["app"] == app) for app in ("mail", "documents"))
    with cuakit.Env() as env:
        new = env.reset(task)
        env.reset(other)
        play(env, soak.solution(other).steps)
        env.step([{"action": "key", "keys": "ctrl+a"}, {"action": "key", "keys": "ctrl+c"}])
        reused = env.reset(task)
        assert (reused.dom, reused.screenshot) == (new.dom, new.screenshot)
        assert "no page to go back" in env.step({"action": "back"}).error
        search = next(e for e in reused.elements if e.role in ("textbox", "searchbox"))
        pasted = env.step([{"action": "click", "ref": search.ref}, {"action": "key", "keys": "ctrl+v"}])
        assert not next(e for e in pasted.elements if e.ref == search.ref).value


def test_observations_are_those_of_a_second_later():
    assert (
        asyncio.run(soak.settled(sample([t for t in soak.WEB_TASKS if "apps" not in t.row], 3, "settled")))
        == []
    )


def test_a_crowd_scores_as_one_at_a_time():
    assert asyncio.run(soak.crowd(8)) == []


def test_kills_lose_and_spoil_no_result():
    assert asyncio.run(soak.kills("[dm][ra]*", pause=1)) == []


def test_many_short_episodes_with_kills_score_as_their_agent_deserves():
    assert asyncio.run(soak.endurance(100, pause=2)) == []
