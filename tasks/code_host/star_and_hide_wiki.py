# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import NAVIGATION, Task, click, detour, value

from ._world import SHOWS, Team, open_tab


def make(rng: Random) -> Task:
    team = Team(rng)
    starred, changed = rng.sample(list(team.repos.values()), 2)
    star, save = click("button", "Star"), click("button", "Save changes")
    hide = [*team.open(changed, "Settings"), click("checkbox", "Wiki"), save]
    solution = [*team.open(starred), star, *hide]
    return Task(
        split=NAVIGATION,
        difficulty="easy",
        instruction=f"Star my repository {starred['name']}, and turn off the wiki of {changed['name']}.",
        state=team.state(),
        shows=SHOWS,
        checks=[
            value("the repository is starred", f"repos/{starred['id']}/stars", starred["stars"] + 1),
            value("the other one's wiki is off", f"repos/{changed['id']}/hasWiki", False),
        ],
        reference=solution,
        near_misses={
            "the setting is not saved": solution[:-1],
            "both in one repository": [*team.open(starred), star, open_tab("Settings"), *hide[-2:]],
            "both are starred": [*solution, star],
        },
        detours={
            "the wrong one, unstarred": detour(
                slip=[*team.open(changed), star], undo=[click("button", "Unstar")], finish=solution
            )
        },
    )
