"""The real ERP, which these tests install, once, outside the checkout. With PROVE_ALL=1, every task is proven."""

import asyncio
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import requests

import cuakit
from cuakit.agents.reference import Reference
from cuakit.authoring import click, element, fill
from cuakit.compile.loading import open_dataset
from cuakit.compile.sources import Source
from cuakit.dataset.datasets import builtin_root
from cuakit.env.sync import _wait
from cuakit.formats.reference import SOLUTION
from tests.support import dialects, sampling
from tests.support.commands import alive, cuakit_json, eventually, kill, lines, needs, own_processes
from tests.support.commands import cuakit as run
from tests.support.driver import AppDriver

EVERYTHING = os.environ.get("PROVE_ALL") == "1"
pytestmark = [pytest.mark.slow, needs("npm"), pytest.mark.timeout(7200 if EVERYTHING else 1500)]
DATASET, TASK = open_dataset(config="erp"), "erp-pay-bill"
MENU = element("navigation")


@pytest.fixture(scope="module", autouse=True)
def installed():
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "cuakit-tests" / "erp"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CUAKIT_ERP_HOME", os.environ.get("CUAKIT_ERP_HOME") or str(cache))
        yield Path(cuakit_json("install", "erp")["path"])


@pytest.fixture(scope="module")
def env(installed):
    with cuakit.Env(config="erp", observe=("dom",)) as env:
        yield env


def solution(task_id=TASK):
    return SOLUTION.parse(DATASET.reference(DATASET.task(task_id)), task_id).steps


def at(page, path):
    """An address of the page's episode, as a browser of the agent's own would ask for it."""
    origin, _, sid = page.seen.url.partition("#")[0].partition("/?")
    return f"{origin}{path}?{sid}"


def call(page, method, *params, path="/books/rpc/", **context):
    return requests.post(at(page, path), json={"id": 1, "method": method, "params": [*params, context]})


def servers():
    """The process that has loaded Tryton, and then those that serve episodes."""
    return sorted(own_processes("inside/serve.py"), key=lambda process: len(process.parents()))


def test_installing_again_does_nothing(installed):
    before = {path: path.stat().st_mtime_ns for path in installed.iterdir()}
    assert run("install", "erp").stderr == ""
    assert {path: path.stat().st_mtime_ns for path in installed.iterdir()} == before


def test_a_sample_is_proven_as_its_receipts_say(tmp_path):
    sample = "*" if EVERYTHING else TASK
    quick = [] if "erp" in sampling.WHOLLY_PROVEN else ["--quick"]
    run("validate", "--config", "erp", *quick, "--task-filter", sample, "-j", 2, "--out", tmp_path)
    published = {r["task_id"]: r for r in lines(builtin_root() / "validation/erp/receipts.jsonl")}
    receipts = lines(tmp_path / "receipts.jsonl")
    assert len(receipts) == (len(published) if EVERYTHING else 1)
    for receipt in receipts:
        assert receipt["proven"]
        for field in ("bundle_sha256", "apps", *(() if quick else ("near_miss_rewards", "detour_rewards"))):
            assert receipt[field] == published[receipt["task_id"]][field]


def test_a_hard_variant_is_solved_in_the_books(env):
    built = Source(DATASET.sources / "erp/reconcile_bank.py").build(3)
    page = AppDriver(env, TASK)
    page.seen = env.reset("erp-reconcile-bank", seed=3)
    assert env.grade().reward == 0
    page.do(*built.task.reference)
    assert env.grade().reward == 1
    assert page.state["statements"]["1"]["name"] in built.task.instruction


@pytest.mark.parametrize("vendor", sampling.sample(dialects.VENDORS, 1, "erp"))
def test_a_reference_scores_one_in_each_vendors_format(env, vendor):
    seen, agent, speak = env.reset(TASK), Reference(solution(), pixels=True), dialects.VENDORS[vendor][0]
    while (action := agent.next_action(seen))["action"] != "done":
        seen = env.step(speak(action), format=vendor)
    assert env.grade().reward == 1


def test_a_killed_kit_leaves_no_server_and_no_books():
    hold = f"import cuakit; env = cuakit.Env(config='erp'); env.reset({TASK!r}); print(flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", hold], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as kit:
        kit.stdout.readline()
        running = own_processes("inside/serve.py", parent=kit.pid)
        folder = Path(running[0].cmdline()[-2])
        assert (len(running), len(list(folder.glob("*/books.sqlite")))) == (2, 1)
        kit.kill()
    eventually(lambda: not folder.exists() and not any(map(alive, running)))


def test_a_run_is_reported_and_regraded_without_the_erp(tmp_path):
    out = tmp_path / "run"
    run("run", "--config", "erp", "--task-filter", TASK, "--agent", "reference", "--out", out)
    assert [(r["outcome"], r["apps"][0]["name"]) for r in lines(out / "results.jsonl")] == [("passed", "erp")]
    run("report", out)
    run("regrade", out, "--out", tmp_path / "again", env={"CUAKIT_ERP_HOME": str(tmp_path / "nowhere")})
    assert [result["reward"] for result in lines(tmp_path / "again" / "results.jsonl")] == [1]


def test_the_golden_books_balance_and_hold_only_the_planted_differences(env):
    books = AppDriver(env, TASK).state
    posted = [line for move in books["moves"].values() for line in move["lines"]]
    assert {move["state"] for move in books["moves"].values()} == {"posted"}
    assert round(sum(line["amount"] for line in posted), 2) == 0
    gaps = {}
    for line in filter(lambda line: line["party"], posted):
        gaps[line["party"]] = gaps.get(line["party"], 0) + line["amount"]
    for invoice in filter(lambda invoice: invoice["state"] == "posted", books["invoices"].values()):
        gaps[invoice["party"]] -= invoice["total"] * (1 if invoice["type"] == "out" else -1)
    assert {party: round(gap, 2) for party, gap in gaps.items() if round(gap, 2)} == {
        "Quarry Road Garage": 1163.5,
        "Granite Property Trust": 2850,
        "Dockside Repair": 742.5,
    }


def test_four_episodes_at_once_have_books_of_their_own():
    async def main():
        envs = [cuakit.AsyncEnv(config="erp", observe=("dom",)) for _ in range(4)]
        try:
            pages = [
                type("Page", (), {"seen": seen})
                for seen in await asyncio.gather(*(e.reset(TASK) for e in envs))
            ]
            for number, page in enumerate(pages):
                await asyncio.to_thread(
                    call, page, "model.party.party.create", [{"name": f"Caller {number}"}]
                )
            return [(await e.state())["current_state"]["parties"].values() for e in envs]
        finally:
            await asyncio.gather(*(e.__aexit__(None, None, None) for e in envs))

    added = [
        [p["name"] for p in parties if p["name"].startswith("Caller")] for parties in asyncio.run(main())
    ]
    assert added == [[f"Caller {number}"] for number in range(4)]


def test_the_clerk_has_no_more_than_a_clerks_rights(env):
    page = AppDriver(env, TASK)
    assert "Administration" not in page.text
    for reason, method, *params in (
        ("not allowed", "res.user.write", [2], {"groups": [["add", [1]]]}),
        ("not allowed", "account.period.reopen", [1]),
        ("not allowed", "account.account.write", [2], {"name": "Other"}),
        ("posted move", "account.move.line.write", [1], {"debit": 1}),
        ("read-only", "account.invoice.write", [20], {"state": "paid"}),
        ("read-only", "account.move.write", [34], {"lines": [["write", [70], {"reconciliation": 1}]]}),
        ("read-only", "account.invoice.import_data", ["id", "state"], [["20", "paid"]]),
        ("read-only", "sale.sale.copy", [13], {"state": "done"}),
        ("not one that the client makes", "sale.sale.write", "nonsense", 1),
    ):
        assert reason in call(page, f"model.{method}", *params).json()["error"][1][0], method
    forced = call(page, "model.stock.inventory.create", [{"location": 3}], default_state="done")
    assert "read-only" in forced.text
    assert call(page, "common.db.login", "admin", {"password": ""}).status_code == 404
    assert call(page, "model.party.party.search", [], path="/other/rpc/").status_code == 404
    refused = {
        "/go": 403,
        "/state": 403,
        "/clock": 404,
        "/%2e%2e/empty.sqlite": 404,
        "/books/data/party.party": 404,
    }
    assert {path: requests.get(at(page, path)).status_code for path in refused} == refused
    assert (page.changed, env.grade().outcome) == (set(), "model_failure")


def test_the_date_is_the_tasks_and_a_refusal_is_no_failure(env):
    page = AppDriver(env, TASK)
    today = call(page, "model.ir.date.today").json()["result"]
    assert (today["year"], today["month"], today["day"]) == (2026, 3, 11)
    page.do(*(click("cell", name, within=MENU) for name in ("Financial", "Entries", "Account Moves")))
    page.do(click("button", "New"), fill("Effective Date:", "01/15/2026\t"), click("button", "Post"))
    assert "required" in page.text
    page.go("#books/model/no.such.model")
    assert (page.changed, env.grade().reward) == (set(), 0)


def test_logging_out_loses_nothing(env):
    page = AppDriver(env, TASK).do(click("button", "Robin Avery"), click("menuitem", "Logout"))
    page.do(fill("User name", "admin\n"))
    assert page.find(element("button", "Robin Avery"))
    assert page.do(*solution()).env.grade().reward == 1


def test_a_reload_shows_what_the_episode_changed_and_the_next_episode_does_not(env):
    page = AppDriver(env, TASK)
    opening = page.text
    call(page, "model.res.user.set_preferences", {"name": "Sam Other"})
    assert "Sam Other" in env.step({"action": "reload"}).dom
    assert AppDriver(env, TASK).text == opening


def test_the_deferred_libraries_load_when_first_used(env):
    AppDriver(env, TASK)
    used = """() => [
        performance.getEntriesByType("resource").filter(({ name }) => /charts|calendar|images/.test(name)).length,
        typeof bb.generate, moment.locale("fr"), moment.months()[0], typeof jQuery().fullCalendar,
    ]"""
    found = _wait(env._env._loop.episode.surface._active.page.evaluate(used))
    assert found == [0, "function", "fr", "janvier", "function"]


def test_a_dead_server_is_no_score_and_the_next_episode_runs(env):
    for victim in (-1, 0):
        page = AppDriver(env, TASK)
        eventually(lambda: len(servers()) == 2)
        running = servers()
        kill([running[victim]])
        eventually(lambda running=running: not alive(running[-1]))
        result = page.env.grade()
        assert (result.reward, result.failure.kind) == (None, "app_unreachable")
    assert AppDriver(env, TASK).env.grade().reward == 0


def test_a_broken_database_is_no_score(env):
    page = AppDriver(env, TASK)
    database = env._env._loop.episode._proxies[0].app._server.database
    database.write_bytes(json.dumps(["not a database"] * 1000).encode())
    with pytest.raises(cuakit.EnvironmentFailure, match="app_error"):
        page.do(click("cell", "Financial", within=MENU))
    assert env.grade().reward is None
