# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    click,
    created,
    detour,
    element,
    fill,
    including,
    new_id,
    only_if,
    point,
    text,
)

from ._world import HARMLESS, Json, Wiki, open_top

ITEMS = ("Book the room", "Send the agenda", "Order lunch", "Test the projector", "Print name badges")


def make(rng: Random) -> Task:
    wiki = Wiki(rng)
    team, other = rng.sample(wiki.teams, 2)
    title = (
        f"{rng.choice(('Spring', 'Summer', 'Autumn'))} {rng.choice(('offsite', 'workshop', 'planning day'))}"
    )
    heading, items = rng.choice(("Before the day", "To arrange")), rng.sample(ITEMS, 3)

    def write(parent: Json, mark: str = "[] ") -> list[Step]:
        lines = [title, f"## {heading}", *(mark + item for item in items)]
        return [open_top(parent), click("button", "Add subpage"), fill("Page title", "\n".join(lines))]

    page = created(
        "pages",
        point("the page is under the team", {"title": text(title), "parentId": team["id"]}),
        point("it holds the new blocks", {"blockIds": including(*[new_id("blocks")] * 4)}, required=True),
    )
    blocks = [
        created("blocks", point("the heading is there", {"type": "heading-2", "content": text(heading)})),
        *(
            created(
                "blocks",
                point(
                    f"“{item}” is an open to-do",
                    {"type": "todo", "content": text(item), "properties/checked": False},
                ),
            )
            for item in items
        ),
    ]
    move = [click("button", "Page actions"), click("menuitem", "Move to"), fill("Find a page", team["title"])]
    return Task(
        split=RECORDS,
        difficulty="medium",
        instruction=(
            f"Create a page called “{title}” directly inside the {team['title']} page. Give it a Heading 2 that reads "
            f"“{heading}”, and three unticked to-dos: “{items[0]}”, “{items[1]}” and “{items[2]}”."
        ),
        state=wiki.state(),
        shows=[wiki.name, team["title"]],
        checks=[*only_if(page, *blocks)],
        harmless=HARMLESS,
        reference=write(team),
        near_misses={
            "under another team": write(other),
            "bullets in place of to-dos": write(team, "- "),
            "an extra line": [*write(team), fill("Add a block", "More to come")],
        },
        detours={
            "under another team, then moved": detour(
                slip=write(other),
                undo=[*move, click("menuitem", team["title"], within=element("dialog", "Move to"))],
                finish=[],
            )
        },
    )
