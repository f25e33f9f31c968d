"""The published tasks, proven again. With PROVE_ALL=1, the samples become everything."""

import asyncio

import pytest

import cuakit
from cuakit.agents.reference import Reference
from cuakit.agents.targets import Stuck
from cuakit.compile.loading import open_dataset
from cuakit.compile.sources import all_sources
from cuakit.core.parallel import for_each
from cuakit.dataset.datasets import builtin_root, in_config
from cuakit.formats.reference import SOLUTION
from cuakit.publish.build import RECEIPTS
from tests.support import dialects
from tests.support.commands import cuakit as run
from tests.support.commands import lines
from tests.support.sampling import EVERYTHING, WHOLLY_PROVEN, changed_paths, sample

DATASETS = {config: open_dataset(config=config) for config in ("default", "workplace", "hard")}
SOURCES = {source.id: source for source in all_sources(builtin_root() / "tasks")}
SHORT = ("default", "workplace")
pytestmark = [pytest.mark.slow, pytest.mark.timeout(7200 if EVERYTHING else 1500)]


@pytest.fixture(params=DATASETS)
def config(request):
    return request.param


def fewer_if_long(config, count):
    return count if config in SHORT else count // 3


def solution(config, name):
    dataset = DATASETS[config]
    return SOLUTION.parse(dataset.reference(dataset.task(name)), name).steps


def receipts_in(config):
    return builtin_root() / in_config(RECEIPTS, config)


def changed_lately(config):
    names = changed_paths().replace("_", "-").replace("/", "-")
    return [task for task in DATASETS[config].tasks if f"{task.id}.py" in names]


async def play(env, seen, steps, *, speak=None, vendor="canonical"):
    agent = Reference(steps, pixels=bool(speak))
    while (action := agent.next_action(seen))["action"] != "done":
        seen = await env.step(speak(action) if speak else action, format=vendor)
    return (await env.grade(answer=action.get("text"), status=action.get("status"))).reward


def failures(config, cases, check):
    """What `check(env, *case)` complains of, two cases at a time."""
    found = []

    async def one(case):
        env = await idle.get()
        try:
            complaint = await check(env, *case)
        except (Stuck, cuakit.EnvironmentFailure) as error:
            complaint = str(error)
        found.extend([f"{case}: {complaint}"] if complaint else [])
        print(case, complaint or "holds", flush=True)
        idle.put_nowait(env)

    async def everything():
        options = {"config": config, "observe": ("dom",)}
        async with cuakit.AsyncEnv(**options) as first, cuakit.AsyncEnv(**options) as second:
            for env in (first, second):
                idle.put_nowait(env)
            await for_each(cases, 2, one)

    idle = asyncio.Queue()
    asyncio.run(everything())
    print(f"{len(cases) - len(found)} of {len(cases)} hold")
    return found


def test_references_end_in_the_states_that_their_receipts_record(config, tmp_path):
    chosen = {task.id for task in sample(DATASETS[config].tasks, fewer_if_long(config, 5), "references")}
    run(
        "validate",
        "--config",
        config,
        "--quick",
        "--out",
        tmp_path,
        "-j",
        4,
        *(f"--task-filter={name}" for name in chosen),
    )

    def outcomes(path):
        return {r["task_id"]: (r["proven"], r["evidence"]["reference"]["state_sha256"]) for r in lines(path)}

    committed = outcomes(receipts_in(config))
    assert outcomes(tmp_path / "receipts.jsonl") == {name: committed[name] for name in chosen}


@pytest.mark.parametrize("config", [name for name in DATASETS if name in (*SHORT, *WHOLLY_PROVEN)])
def test_the_whole_proof_of_changed_tasks_and_a_sample(config, tmp_path):
    changed = changed_lately(config)
    changed = sample(changed, min(len(changed), fewer_if_long(config, 2)), "changed")
    others = sample(DATASETS[config].tasks, fewer_if_long(config, 2) or 1, "proof")
    chosen = {task.id for task in (*changed, *others)}
    run("validate", "--config", config, "--out", tmp_path, *(f"--task-filter={name}" for name in chosen))
    committed = {receipt["task_id"]: receipt for receipt in lines(receipts_in(config))}
    receipts = lines(tmp_path / "receipts.jsonl")
    assert {receipt["task_id"] for receipt in receipts} == chosen
    for receipt in receipts:
        assert receipt["proven"]
        assert set(receipt["detour_rewards"]) == {1}
        assert receipt["near_miss_rewards"] == committed[receipt["task_id"]]["near_miss_rewards"]


def test_variants_are_solvable_and_not_by_the_published_solution(config):
    async def check(env, name, seed):
        variant = SOLUTION.parse(SOURCES[name].build(seed).reference, name)
        seen = await env.reset(name, seed=seed)
        if unseen := [words for words in variant.shows if words not in seen.dom]:
            return f"does not show {unseen}"
        if (idle := (await env.grade()).reward) != 0:
            return f"idle scored {idle}"
        if (reward := await play(env, seen, variant.steps)) != 1:
            return f"its reference scored {reward}"
        try:
            memorised = await play(env, await env.reset(name, seed=seed), solution(config, name))
        except Stuck:
            memorised = (await env.grade()).reward
        return f"the published solution scored {memorised}" if memorised in (1, None) else None

    seeds = range(1, 11 if config in SHORT else 4)
    cases = [(task.id, seed) for task in DATASETS[config].tasks for seed in seeds]
    assert failures(config, sample(cases, fewer_if_long(config, 3), "variants"), check) == []


@pytest.mark.parametrize("config", SHORT)
@pytest.mark.parametrize("vendor", dialects.VENDORS)
def test_references_score_one_in_each_vendors_format(config, vendor):
    async def check(env, name, turn):
        speak = dialects.VENDORS[vendor][turn % len(dialects.VENDORS[vendor])]
        reward = await play(env, await env.reset(name), solution(config, name), speak=speak, vendor=vendor)
        return None if reward == 1 else f"scored {reward}"

    cases = sample([(task.id, turn) for turn, task in enumerate(DATASETS[config].tasks)], 1, vendor)
    assert failures(config, cases, check) == []
