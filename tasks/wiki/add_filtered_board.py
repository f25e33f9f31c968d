# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    any_of,
    click,
    created,
    detour,
    exactly,
    fill,
    point,
    press,
    select,
    text,
)

from ._world import HARMLESS, Wiki, open_top


def make(rng: Random) -> Task:
    wiki = Wiki(rng)
    team, other = (each["title"] for each in rng.sample(wiki.teams, 2))
    name = f"{team} priorities"
    add = [click("button", "Add view"), click("menuitem", "Board")]
    arrange = [
        click("button", "View settings"),
        fill("View name", name),
        click("menuitemcheckbox", "Group by Priority"),
    ]

    def keep(wanted: str) -> list[Step]:
        return [
            click("button", "Filter"),
            click("menuitem", "Team"),
            select("Team value", wanted),
            press("Escape"),
        ]

    start = open_top(wiki.projects)
    rule = {"propertyId": "team", "operator": any_of("is", "contains"), "value": team}
    return Task(
        split=RECORDS,
        difficulty="medium",
        instruction=(
            f"In the Projects database, add a board view named “{name}”. Group it by Priority, and give it one "
            f"filter: Team is {team}. Leave the existing views as they are."
        ),
        state=wiki.state(),
        shows=[wiki.name, "Projects"],
        checks=[
            created(
                f"pages/{wiki.projects['id']}/views",
                point("there is a new board", {"type": "board"}),
                point("it has the name", {"name": text(name)}),
                point("it is grouped by priority", {"groupBy": "priority"}),
                point("it shows only that team", {"filters": exactly(rule)}, 2),
            )
        ],
        harmless=HARMLESS,
        reference=[start, *add, *arrange, *keep(team)],
        near_misses={
            "another team": [start, *add, *arrange, *keep(other)],
            "the table filtered too": [start, *keep(team), *add, *arrange, *keep(team)],
        },
        detours={
            "the table filtered, then cleared": detour(
                slip=[start, *keep(team)],
                undo=[click("button", "Filter"), click("button", "Remove Team filter"), press("Escape")],
                finish=[*add, *arrange, *keep(team)],
            )
        },
    )
