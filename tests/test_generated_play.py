"""Generated tasks in Chromium. The samples rotate with the commit, and `benchmarks/generated.py` has the long proof."""

import asyncio
import threading
from dataclasses import replace
from random import Random

import pytest

import cuakit
from cuakit.apps.builtin import WEB_APPS
from cuakit.authoring import click
from cuakit.compile import generated
from cuakit.core.protocol import CANARY
from cuakit.formats.reference import SOLUTION
from cuakit.generate import Place
from cuakit.generate.registry import catalog_of
from cuakit.testing import ConformanceError, catalogs, check_catalog
from cuakit.testing.plays import follow, grade_after, play_each, problems_of
from tests.support.commands import cuakit as run
from tests.support.commands import cuakit_json, lines
from tests.support.sampling import EVERYTHING, SEED, sample

pytestmark = pytest.mark.slow
APPS = [app.name for app in WEB_APPS]
# The tasks that the long proof has played, so that a failure here means that something has changed.
PROVEN = cuakit.Curriculum(unrestricted=True)


@pytest.mark.timeout(7200 if EVERYTHING else 900)
def test_a_sample_of_generated_tasks_is_proven():
    places = {index: PROVEN.build(index) for index in sample(range(2000), 12, "generated")}
    tasks, by_pixels = (
        list(places.values()),
        [task.bundle.id for index, task in places.items() if index < 300],
    )

    async def prove(env, task):
        near_miss = Random(task.seed).choice(list(task.task.near_misses))
        found = await problems_of(
            env, task, ["pixels" if task.bundle.id in by_pixels else "refs"], [near_miss]
        )
        return [f"{task.bundle.id}: {problem}" for problem in found]

    assert [problem for found in play_each(tasks, prove) for problem in found] == [], SEED


@pytest.mark.parametrize("app", APPS if EVERYTHING else ["mail"])
def test_each_operation_works_and_each_field_can_be_seen(app):
    check_catalog(app)


def test_the_check_finds_an_operation_that_fails_and_a_field_that_is_not_shown(monkeypatch):
    _, email, _ = catalog_of("mail").kinds
    star = email.operations[0]
    wrong = Place([click("link", "Sent")])

    def star_(record):
        return replace(plan(record), steps=[click("link", "Sent")])

    plan, star_.__name__ = star.plan, "star"
    monkeypatch.setitem(vars(star), "plan", star_)
    monkeypatch.setitem(vars(email.fields[0]), "shown", lambda record: wrong)
    monkeypatch.setattr(
        catalogs, "simplest_structures", lambda app: [generated.parse("gen-mail-email.name-star")]
    )
    monkeypatch.setattr(catalogs, "_is_read", lambda field: field is email.fields[0])
    with pytest.raises(ConformanceError, match=r"(?s)sender: its place looks the same.*by pixels scored 0"):
        check_catalog("mail")


def test_the_clicks_of_one_seed_do_not_solve_the_next():
    tasks = [
        generated.build_generated("gen-mail-email.all.sender-mark_important", seed) for seed in (1, 3, 5)
    ]

    async def replay(env, task):
        await env.reset(task.bundle.id)
        actions = await follow(env, task.task.reference, pixels=True)
        own = (await env.grade()).reward
        await env.reset(task.bundle.id, seed=task.seed + 1)
        await env.step(actions)
        return own, (await env.grade()).reward < 1

    assert play_each(tasks, replay) == [(1, True)] * 3


def test_an_env_draws_fresh_tasks_in_a_thread_and_without_a_build(monkeypatch):
    curriculum, threads = cuakit.Curriculum(apps=["mail"], levels=[1]), set()
    draft = generated.draft
    monkeypatch.setattr(generated, "draft", lambda *args: threads.add(threading.get_ident()) or draft(*args))

    async def play():
        async with cuakit.AsyncEnv(observe="dom") as env:
            ids = []
            for seed in (None, None, 7, 7):
                await env.reset(curriculum, seed=seed)
                ids.append(env.task.id)
            first, second = await env.reset_group(await env.snapshot(), 2)
            reference = (await asyncio.to_thread(generated.build_generated, ids[-1])).reference
            results = [await grade_after(first, SOLUTION.parse(reference, "it").steps), await second.grade()]
            return ids, [result.reward for result in results]

    ids, rewards = asyncio.run(play())
    assert (len(set(ids)), ids[2], rewards) == (3, ids[3], [1, 0])
    assert threads
    assert threading.get_ident() not in threads


def test_a_generated_dataset_validates_runs_regrades_and_exports(tmp_path):
    data = tmp_path / "data"
    run("generate", "--count", 3, "--level", 1, "--app", "mail", "--app", "kanban", "--out", data)
    assert cuakit_json("validate", "--dataset", data, "--out", tmp_path / "proof")["proven"] == 3
    flags = ("--dataset", data, "--agent", "reference-pixels", "--look", 2)
    summary = cuakit_json("run", *flags, "--out", tmp_path / "run")
    assert (summary["passed"], summary["looks"], list(summary["exposure"])) == (3, [2], ["seen apps"])
    templates = {row["template_id"] for row in lines(data / "data/train.jsonl")}
    assert {result["template_id"] for result in lines(tmp_path / "run/results.jsonl")} == templates
    assert cuakit_json("run", *flags, "--seed", 9, "--out", tmp_path / "variants")["passed"] == len(templates)
    run("regrade", tmp_path / "run", "--out", tmp_path / "again")
    assert [(each["reward"], each["look"]) for each in lines(tmp_path / "again/results.jsonl")] == [
        (1, 2)
    ] * 3
    exported = cuakit_json("export", "chat", tmp_path / "run", "--pixels", "--out", tmp_path / "steps")
    assert (exported["episodes"], exported["warnings"]) == (3, [])
    assert CANARY not in (tmp_path / "steps/README.md").read_text()
