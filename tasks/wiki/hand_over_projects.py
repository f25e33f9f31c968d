# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import SEARCH, Step, Task, click, detour, element, exactly, fill, press, value

from ._world import HARMLESS, Json, Wiki, open_top, search_for


def make(rng: Random) -> Task:
    wiki = Wiki(rng)
    leaver, first_choice, successor, *rest = rng.sample(wiki.colleagues, len(wiki.colleagues))
    name = {key: person.name for key, person in wiki.people.items()}
    for row in wiki.rows:
        if row["properties"]["owner"] == [leaver]:
            row["properties"]["owner"] = [rng.choice(rest)]
    # One of them is always past the table's first page.
    blocked = [*rng.sample(wiki.rows[:25], 2), rng.choice(wiki.rows[25:])]
    kept = rng.sample([row for row in wiki.rows if row not in blocked], 3)
    for row, status in zip(
        [*blocked, *kept], [*["Blocked"] * 3, "Done", "In Progress", "Not started"], strict=True
    ):
        row["properties"].update(owner=[leaver], status=status)
    later, earlier = (wiki.syncs[n] for n in sorted(rng.sample(range(len(wiki.syncs)), 2)))
    wiki.write(
        earlier,
        "bullet-list",
        f"{name[leaver]} goes on leave soon. {name[first_choice]} will take the blocked projects.",
    )
    wiki.write(
        later,
        "bullet-list",
        f"Change of plan for the leave of {name[leaver]}: the blocked projects go to {name[successor]}.",
    )

    def swap(row: Json, old: str, new: str) -> list[Step]:
        picks = [click("menuitemcheckbox", name[each]) for each in (new, old)]
        return [click("button", "Owner:", within=element("row", row["title"])), *picks, press("Escape")]

    look_up = [*search_for(f"{name[leaver]} leave"), click("link", later["title"]), open_top(wiki.projects)]

    def hand_over(to: str, rows: list[Json]) -> list[Step]:
        return [fill("Search rows", name[leaver]), *(step for row in rows for step in swap(row, leaver, to))]

    solve = hand_over(successor, blocked)
    return Task(
        split=SEARCH,
        difficulty="hard",
        instruction=(
            f"{name[leaver]} is going on leave. Find in the meeting notes who we last agreed would take over their "
            f"blocked projects. In the Projects database, make that person the only owner of each project of "
            f"{wiki.people[leaver].first}'s whose status is Blocked. Leave the other projects as they are."
        ),
        state=wiki.state(),
        shows=[wiki.name, "Projects"],
        checks=[
            value(
                f"{row['title']} has its new owner", f"pages/{row['id']}/properties/owner", exactly(successor)
            )
            for row in blocked
        ],
        # Filtering or sorting a view is a fair way to find the rows.
        harmless=(*HARMLESS, "pages/*/views/*/filters", "pages/*/views/*/sorts"),
        reference=[*look_up, *solve],
        near_misses={
            "only those on the first page": [*look_up, *hand_over(successor, blocked[:2])],
            "a finished project too": [*look_up, *hand_over(successor, [*blocked, kept[0]])],
        },
        guesses={"the first plan": [open_top(wiki.projects), *hand_over(first_choice, blocked)]},
        detours={
            "a finished project, handed back": detour(
                slip=[*look_up, *hand_over(successor, kept[:1])],
                undo=[fill("Search rows", kept[0]["title"]), *swap(kept[0], successor, leaver)],
                finish=solve,
            )
        },
    )
