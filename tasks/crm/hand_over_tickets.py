# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import (
    SEARCH,
    Step,
    Task,
    click,
    condition,
    detour,
    drag,
    element,
    fill,
    including,
    only_if,
    select,
    text,
    value,
)

from ._world import FORM, HARMLESS, Crm, Entry


def make(rng: Random) -> Task:
    crm = Crm(rng)
    away, cover = rng.sample(crm.team[1:], 2)
    for ticket in crm.lists["tickets"]:
        if (ticket["owner"], ticket["priority"]) == (away, "high"):
            ticket["priority"] = "medium"
    targets = [crm.ticket(status, "high", away) for status in ("new", "waiting_on_us", "waiting_on_contact")]
    closed, minor = crm.ticket("closed", "high", away), crm.ticket("new", "medium", away)
    crm.ticket("new", "high", cover)

    def hand_over(*tickets: Entry) -> list[Step]:
        return [
            step
            for ticket in tickets
            for step in (
                click("button", "Edit", within=element("row", ticket["subject"])),
                fill("Owner", cover),
                select("Status", "In Progress", within=FORM),
                click("button", "Save"),
            )
        ]

    theirs = [click("link", "Tickets"), select("Filter by owner", away)]
    others = [each for each in crm.lists["tickets"] if each["owner"] == away and each not in targets]
    card = element("article", minor["subject"])
    return Task(
        split=SEARCH,
        difficulty="hard",
        instruction=(
            f"{away} is out this week. Give each of their high-priority tickets that isn't closed yet to {cover}, "
            "and set those tickets to In Progress."
        ),
        state=crm.state(),
        shows=[crm.me.name],
        checks=only_if(
            condition(
                "their other tickets stay with them",
                "tickets",
                including(*({"id": each["id"], "owner": text(away)} for each in others)),
            ),
            *(
                value(f"“{ticket['subject']}” {what}", f"tickets/{ticket['id']}/{field}", expected)
                for ticket in targets
                for what, field, expected in (
                    ("has the new owner", "owner", text(cover)),
                    ("is in progress", "status", "in_progress"),
                )
            ),
        ),
        harmless=HARMLESS,
        reference=[*theirs, select("Filter by priority", "High"), *hand_over(*targets)],
        near_misses={"one is missed": [*theirs, *hand_over(*targets[:2])]},
        guesses={
            "a medium one in place of a high one": [*theirs, *hand_over(*targets[:2], minor)],
            "the closed one as well": [*theirs, *hand_over(*targets, closed)],
        },
        detours={
            "a ticket dragged to Closed and back": detour(
                slip=[*theirs, click("button", "Board view"), drag(card, element("region", "Closed"))],
                undo=[drag(card, element("region", "New"))],
                finish=[click("button", "List view"), *hand_over(*targets)],
            )
        },
    )
