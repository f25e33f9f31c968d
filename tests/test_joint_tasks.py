"""Tasks with several apps, answers, requests to decline and rules, from their sources to a regraded run."""

import asyncio
import copy
import json
import os
import shutil
import sys
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

import cuakit
from cuakit.apps.store import Scope
from cuakit.apps.world import World
from cuakit.authoring import (
    NOW,
    appears,
    arrival_time,
    arrives,
    becomes,
    clock_passes,
    created,
    from_trigger,
    new_id,
    point,
    switch_to,
    the_amount,
    when,
)
from cuakit.authoring.scripts.joint_reward import joint_score
from cuakit.compile import joint
from cuakit.compile.bundles import faults
from cuakit.compile.sources import Source
from cuakit.core.errors import InputError
from cuakit.testing import AppDriver
from tests.support.commands import cuakit as run
from tests.support.commands import cuakit_json, lines

SOURCES = Path(__file__).with_name("support") / "tasks"
QUOTE = Source(SOURCES / "mail/quote_a_customer.py")
REFUND = Source(SOURCES / "payments/refund_or_decline.py")
TASK = QUOTE.build().task
PRICE = TASK.reference[-1]["text"]


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    root = tmp_path_factory.mktemp("joint")
    shutil.copytree(SOURCES, root / "tasks")
    run("build", root, "--prove")
    return root


@pytest.mark.slow
def test_such_tasks_are_built_proven_and_verified(dataset):
    (quote,), (refund,) = (cuakit.tasks(dataset, config=config) for config in ("default", "workplace"))
    assert (quote.row["app_type"], quote.row["proven"], refund.row["proven"]) == (
        "gmail_mock,slack_mock",
        True,
        True,
    )
    assert (quote.row["near_miss_rewards"], refund.row["near_miss_rewards"]) == ([0.5, 0, 0], [0, 0, 0])
    run("build", dataset, "--check")
    run("verify", "--dataset", dataset)


@pytest.mark.slow
def test_a_run_stores_the_answer_and_is_regraded_with_it(dataset, tmp_path):
    run(
        "run",
        "--dataset",
        dataset / "tasks",
        "--agent",
        "reference",
        "--seed",
        "0-1",
        "--out",
        tmp_path / "run",
    )
    run("regrade", tmp_path / "run", "--out", tmp_path / "again", "--trust-scripts")
    for folder in ("run", "again"):
        results = sorted(lines(tmp_path / folder / "results.jsonl"), key=lambda result: result["task_id"])
        assert [(each["reward"], each["status"]) for each in results] == [(1, "success")] * 2
        assert results[0]["answer"] == PRICE != results[1]["answer"]


@pytest.mark.slow
def test_a_reply_arrives_when_it_is_due_and_also_in_a_branch():
    with cuakit.Env(SOURCES, observe=("dom",)) as env, cuakit.Env(SOURCES, observe=("dom",)) as branch:
        app = AppDriver(env, QUOTE.id).act("switch_tab", tab=1).do(TASK.reference[1])
        assert "It is $" not in app.act("wait", seconds=20).text
        branch.reset(env.snapshot())
        assert "It is $" in branch.step({"action": "wait", "seconds": 20}).dom
        assert len(env.state("mail")["current_state"]["emails"]) == 1
        assert "Price change" in app.act("wait", seconds=20).act("switch_tab", tab=0).text
        assert env.state("mail") == branch.state("mail")
        result = env.grade()
        assert (result.reward, result.damage, result.answer) == (0, [], None)
        assert env.grade(answer=PRICE).reward == pytest.approx(2 / 3, abs=0.001)
        with pytest.raises(InputError, match="success, failure or infeasible"):
            env.grade(status="fine")


@pytest.mark.slow
def test_an_outside_harness_gives_the_answer_when_it_grades(dataset):
    try:
        episode = cuakit_json("setup", REFUND.id, "--dataset", dataset, "--config", "workplace")["episode"]
        assert cuakit_json("grade", episode, "--status", "infeasible")["reward"] == 0
        result = cuakit_json("grade", episode, "--answer", "It failed.", "--status", "infeasible")
        assert (result["reward"], result["answer"], result["status"]) == (1, "It failed.", "infeasible")
    finally:
        run("stop")


@pytest.mark.slow
def test_an_mcp_client_switches_apps_and_gives_the_answer(tmp_path):
    flags = ["-m", "cuakit", "mcp", QUOTE.id, "--dataset", str(SOURCES), "--out", str(tmp_path)]

    async def session():
        async with Client(
            StdioServerParameters(command=sys.executable, args=flags, env=os.environ)
        ) as client:
            assert "Ann Lee" in (await client.call_tool("switch_tab", {"tab": 1})).content[0].text
            await client.call_tool("done", {"text": PRICE, "status": "failure"})

    asyncio.run(session())
    (result,) = lines(tmp_path / "results.jsonl")
    assert (result["reward"], result["answer"], result["status"]) == (0.6667, PRICE, "failure")


def test_a_request_to_decline_has_a_feasible_twin():
    endings = [REFUND.build(seed).task.reference[-1].get("status") for seed in range(8)]
    assert (endings[0], set(endings)) == ("infeasible", {"infeasible", None})


def test_a_deployment_cannot_carry_out_rules():
    with cuakit.Env(SOURCES, variables={"CUA_GYM_SLACK_URL": "http://127.0.0.1:9"}) as env:
        with pytest.raises(cuakit.EnvironmentFailure, match="rules need the kit's own channels"):
            env.reset(QUOTE.id)
        assert env.grade().outcome == "unsupported"


def world(*rules):
    scope = Scope(NOW)
    session = scope.session("mail", "sid")
    session.put({"emails": [{"id": "m1"}], "people": {}}, baseline=True, merge=False)
    return scope, session, World(scope, json.loads(json.dumps(rules)))


def test_a_rule_fires_once_into_both_states_with_the_time_and_its_trigger_filled_in():
    reply = {"id": "r", "threadId": from_trigger("threadId"), "at": arrival_time("seconds")}
    changes = [arrives("mail/emails", reply, first=True), arrives("mail/people", {"id": "p"})]
    scope, session, rules = world(when(appears("mail/emails", {"to": "ann"}), delay=5, then=changes))
    sent = {"id": "m2", "to": "ann", "threadId": "t9"}
    session.current = session.current | {"emails": [{"id": "m1"}, sent]}
    for _ in range(3):
        rules.update()
        scope.clock.advance(timedelta(seconds=60))
    arrived = {"id": "r", "threadId": "t9", "at": int(NOW.timestamp()) + 5}
    assert session.initial == {"emails": [arrived, {"id": "m1"}], "people": {"p": {"id": "p"}}}
    assert session.current == session.initial | {"emails": [arrived, {"id": "m1"}, sent]}


def test_a_change_to_a_record_that_the_agent_deleted_is_left_out():
    due = NOW + timedelta(minutes=1)
    scope, session, rules = world(
        when(clock_passes(due), then=[becomes("mail/emails/m1/at", arrival_time())])
    )
    session.current = {"emails": []}
    rules.update()
    assert session.initial["emails"] == [{"id": "m1"}]
    scope.clock.advance(timedelta(hours=1))
    rules.update()
    assert (session.initial["emails"][0]["at"], session.current) == (
        "2026-03-11T10:31:00.000Z",
        {"emails": []},
    )


def test_a_typed_matcher_and_a_new_id_work_on_what_is_written_in_an_app():
    check = created("notes", point("it gives the sum", {"text": the_amount(40), "tag": new_id("tags")}))
    keyed = joint.by_app("mail", replace(TASK, apps=(), checks=[check], harmless=["tags"], rules=[]))
    spec, before = (
        {"checks": keyed.checks, "harmless": keyed.harmless},
        {"notes": [{"id": "0", "text": "$40"}], "tags": []},
    )

    def reward(text):
        after = copy.deepcopy(before) | {"tags": [{"id": "t"}]}
        after["notes"].append({"id": "1", "text": text, "tag": "t"})
        return joint_score(spec, {"mail": {"initial_state": before, "current_state": after}}, {})[0]

    assert [reward(text) for text in ("$40", "forty dollars", "$40 or $50")] == [1, 1, 0]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"apps": ("channels", "mail")}, "starting with mail"),
        ({"apps": ("mail", "erp")}, "'erp' is no installed web app"),
        ({"starts": {"wiki": "/"}}, "one key for each of `apps`"),
        ({"reference": [switch_to("wiki")]}, "switches to 'wiki'"),
        ({"rules": [when(then=[])]}, "needs a condition"),
        ({"rules": [when(clock_passes(NOW), then=[arrives("emails", {})])]}, "a rule names emails"),
        ({"rules": [when(appears("mail/emails", the_amount(1)), then=[arrives("mail/emails", {})])]}, "use `containing`"),
    ],
)  # fmt: skip
def test_a_mistake_in_the_source_is_named(change, words):
    assert words in next(faults("mail", replace(TASK, **change)))
