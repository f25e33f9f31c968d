"""Measures the task generator.

python benchmarks/generated.py diversity    # how many structures and wordings there are, and how fast they come
python benchmarks/generated.py prove        # 2,000 tasks drawn at random, 300 of them by pixels too
python benchmarks/generated.py transfer     # whether the clicks that solve one seed solve another
python benchmarks/generated.py looks        # references by pixels, each in another look
"""

import argparse
import itertools
import json
import re
import statistics
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random
from typing import Any

import cuakit
from cuakit.compile.bundles import Built
from cuakit.compile.generated import build_generated
from cuakit.formats.reference import SOLUTION
from cuakit.generate.registry import apps_with_catalogs, catalog_of
from cuakit.generate.selections import WAYS
from cuakit.generate.structure import parse
from cuakit.testing.plays import follow, play_each, problems_of

Figures = dict[str, Any]


def draw(args: argparse.Namespace, *, unrestricted: bool = True) -> list[Built]:
    curriculum = cuakit.Curriculum(apps=args.app, seed=args.seed, unrestricted=unrestricted)
    return [curriculum.build(index) for index in range(args.count)]


def coverage(tasks: Sequence[Built], apps: Sequence[str]) -> Figures:
    structures = [parse(task.template_id) for task in tasks]
    # An operation counts only where the reference carries it out.
    played = {
        operation
        for task, structure in zip(tasks, structures, strict=True)
        for operation in structure.operations
        if "decline" not in task.task.phenomena
    }
    declared = {
        f"{app}.{operation.name}": operation
        for app in apps
        for kind in catalog_of(app).kinds
        for operation in kind.operations
    }
    ways = Counter(clause.way.name for structure in structures for clause in structure.clauses)
    return {
        "operations": len(declared),
        "operations_missing": [name for name, operation in declared.items() if operation not in played],
        "ways": {name: ways[name] for name in WAYS},
        "tags": dict(Counter(tag for task in tasks for tag in task.task.phenomena)),
        "levels": dict(sorted(Counter(task.task.level for task in tasks).items())),
    }


def fixed_share(one: str, other: str) -> float:
    """Return the share of one instruction's words that another has too."""
    first, second = (Counter(re.findall(r"\w+", text.lower())) for text in (one, other))
    return (first & second).total() / first.total()


def diversity(args: argparse.Namespace) -> Figures:
    started = time.perf_counter()
    tasks = draw(args, unrestricted=False)
    seconds = time.perf_counter() - started
    outlines = {
        (
            task.app,
            *((clause.way, frozenset(clause.operations)) for clause in parse(task.template_id).clauses),
        )
        for task in tasks
    }
    families = [
        [build_generated(task.template_id, seed).task for seed in range(1, 6)] for task in tasks[:200]
    ]
    shared = [
        statistics.fmean(
            fixed_share(a.instruction, b.instruction) for a, b in itertools.permutations(family, 2)
        )
        for family in families
    ]
    lengths = [len(task.task.reference) for task in tasks]
    return coverage(tasks, sorted({task.app for task in tasks})) | {
        "tasks": len(tasks),
        "seconds_per_1000": round(1000 * seconds / len(tasks), 1),
        "structures": len({task.template_id for task in tasks}),
        "by_operations_and_way_alone": len(outlines),
        "instructions": len({task.task.instruction for task in tasks}),
        "actions": {"least": min(lengths), "median": statistics.median(lengths), "most": max(lengths)},
        "median_share_of_words_in_common": round(statistics.median(shared), 2),
        "share_of_one_length": statistics.fmean(
            len({len(t.reference) for t in each}) == 1 for each in families
        ),
    }


def report(task: Built, problems: Sequence[str]) -> bool:
    for problem in problems:
        print(f"{task.bundle.id}: {problem}", file=sys.stderr, flush=True)
    return not problems


def covering(args: argparse.Namespace) -> list[Built]:
    """Draw the tasks, and add from further on in the series one for each operation that they lack."""
    curriculum, tasks = cuakit.Curriculum(apps=args.app, seed=args.seed, unrestricted=True), draw(args)
    apps = args.app or apps_with_catalogs()
    missing = set(coverage(tasks, apps)["operations_missing"])
    for task in map(curriculum.build, range(args.count, 20 * args.count)):
        if not missing:
            break
        if (left := missing.intersection(coverage([task], apps)["operations_missing"])) != missing:
            tasks, missing = [*tasks, task], left
    return tasks


def prove(args: argparse.Namespace) -> Figures:
    tasks = covering(args)
    by_pixels = {task.bundle.id for task in tasks[: args.count * 3 // 20]}

    async def holds(env: cuakit.AsyncEnv, task: Built) -> bool:
        modes = ["refs", "pixels"] if task.bundle.id in by_pixels else ["refs"]
        near_miss = Random(task.seed).choice(list(task.task.near_misses))
        return report(task, await problems_of(env, task, modes, [near_miss]))

    failed = len(tasks) - sum(play_each(tasks, holds, jobs=args.jobs))
    counts = {"tasks": len(tasks), "by_pixels": len(by_pixels), "failed": failed}
    return coverage(tasks, args.app or apps_with_catalogs()) | counts


def transfer(args: argparse.Namespace) -> Figures:
    """Replay the very clicks and keys of one seed, with its answer, on the next seed of the same structure."""
    tasks = draw(args)
    others = {task.bundle.id: build_generated(task.template_id, task.seed + 1) for task in tasks}

    async def replay(env: cuakit.AsyncEnv, task: Built) -> float | None:
        await env.reset(task.bundle.id)
        *actions, done = await follow(env, SOLUTION.parse(task.reference, "it").steps, pixels=True)
        await env.reset(others[task.bundle.id].bundle.id)
        for action in actions:
            await env.step(action)
        return (await env.grade(answer=done.get("text"), status=done.get("status"))).reward

    rewards = play_each(tasks, replay, jobs=args.jobs)
    solved = [task.template_id for task, reward in zip(tasks, rewards, strict=True) if reward == 1]
    return {
        "tasks": len(tasks),
        "solved": solved,
        "mean_reward": statistics.fmean(each or 0 for each in rewards),
    }


def looks(args: argparse.Namespace) -> Figures:
    by_look = defaultdict(list)
    for number, task in enumerate(draw(args)):
        by_look[1 + number % 12].append(task)

    async def holds(env: cuakit.AsyncEnv, task: Built) -> bool:
        return report(task, await problems_of(env, task, ["pixels"], []))

    failed = {
        look: play_each(tasks, holds, jobs=args.jobs, look=look).count(False)
        for look, tasks in by_look.items()
    }
    return {"tasks": args.count, "failed": sum(failed.values()), "failed_by_look": failed}


def main() -> int:
    measures = {
        each.__name__: (each, count)
        for each, count in ((diversity, 10_000), (prove, 2000), (transfer, 200), (looks, 240))
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--count", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--app", action="append", default=[])
    parser.add_argument("-j", "--jobs", type=int, default=4)
    args = parser.parse_args()
    measure, usual_count = measures[args.measure]
    args.count = args.count or usual_count
    figures = measure(args)
    print(json.dumps(figures, indent=2))
    return 1 if figures.get("failed") or (measure is prove and figures["operations_missing"]) else 0


if __name__ == "__main__":
    sys.exit(main())
