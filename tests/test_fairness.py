"""What every shipped task must have, so that slips cost nothing and guesses earn nothing."""

import pytest

import cuakit
from cuakit.agents.reference import Reference
from cuakit.apps import registry
from cuakit.authoring import SEARCH
from cuakit.compile.sources import all_sources
from cuakit.dataset.datasets import builtin_root
from tests.support.sampling import sample

# tests/test_hard.py checks the same of the tasks that belong to no one app.
SOURCES = [source for source in all_sources(builtin_root() / "tasks") if source.app]
BUILT = {source.id: (source, source.build().task) for source in SOURCES}
LOOK_UPS = [name for name, (source, task) in BUILT.items() if task.guesses and source.app != "erp"]
SEEDS = range(1, 7)


@pytest.mark.parametrize("name", BUILT)
def test_a_task_has_a_detour_and_a_look_up_has_a_guess(name):
    task = BUILT[name][1]
    assert task.detours
    assert task.guesses or task.split != SEARCH


@pytest.mark.slow
@pytest.mark.parametrize("name", sample(LOOK_UPS, 2, "places"))
def test_the_place_of_a_target_varies_with_the_seed(name):
    """Or a script that types what the instruction says, and clicks where it always does, would pass."""
    places = []
    with cuakit.Env(config=registry.get(BUILT[name][0].app).config, observe=("dom",)) as env:
        for seed in SEEDS:
            seen, clicked = env.reset(name, seed=seed), []
            agent = Reference(BUILT[name][0].build(seed).task.reference, pixels=True)
            while (action := agent.next_action(seen))["action"] != "done":
                if "x" in action:
                    clicked.append((action["x"] // 100, action["y"] // 20))
                seen = env.step(action)
            places.append(tuple(clicked))
    assert max(map(places.count, places)) <= len(SEEDS) // 2, places
