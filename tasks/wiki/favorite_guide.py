# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import NAVIGATION, Task, click, detour, fill, value

from ._world import HARMLESS, Wiki, open_below, open_top


def make(rng: Random) -> Task:
    wiki = Wiki(rng)
    team, other = rng.sample(wiki.teams, 2)
    guide = wiki.child(team, rng.choice(("Onboarding checklist", "Ways of working", "Quarterly goals")))
    star = click("button", "Add to Favorites")
    solve, wrong = ([open_top(each), open_below(guide), star] for each in (team, other))
    return Task(
        split=NAVIGATION,
        difficulty="easy",
        instruction=f"Add the {team['title']} team's “{guide['title']}” page to my favorites.",
        state=wiki.state(),
        shows=[wiki.name, team["title"]],
        checks=[value("the page is a favorite", f"pages/{guide['id']}/favorite", True)],
        harmless=HARMLESS,
        reference=solve,
        near_misses={
            "another team's page of that name": wrong,
            "the team's own page": [open_top(team), star],
            "renamed on the way": [*solve, fill("Page title", "Favorite")],
        },
        detours={
            "another team's page, taken back": detour(
                slip=wrong, undo=[click("button", "Remove from Favorites")], finish=solve
            )
        },
    )
