# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import RECORDS, Step, Task, click, detour, element, select, value

from ._world import CLOSED, SHOWS, STAGES, Json, Team, confirm, day, name_of


def make(rng: Random) -> Task:
    team = Team(rng)
    leaver, closer, qualifier = rng.sample(team.users[1:], 3)
    deals, leads = team.tables["opportunities"], team.tables["leads"]
    for record in (*deals, *leads):
        if record["ownerId"] == leaver["userId"]:
            record["ownerId"] = "user-1"
    their_deals, their_leads = rng.sample(deals, 5), rng.sample(leads, 5)
    for deal, stage in zip(their_deals, [*rng.sample(list(STAGES), 3), *CLOSED], strict=True):
        deal.update(ownerId=leaver["userId"], stage=stage, probability=(STAGES | CLOSED)[stage])
        deal["closeDate"] = str(day(rng.randint(5, 60) * (-1 if stage in CLOSED else 1)))
    marks = (("New", "Hot"), ("Working", "Hot"), ("Unqualified", "Hot"), ("New", "Warm"), ("Working", "Cold"))
    for lead, (status, rating) in zip(their_leads, marks, strict=True):
        lead.update(ownerId=leaver["userId"], status=status, rating=rating)

    def give(records: list[Json], to: Json, owner: Json = leaver) -> list[Step]:
        tab = "Leads" if "leadId" in records[0] else "Opportunities"
        return [
            click("link", tab, within=element("navigation", "Main")),
            select("Filter by owner", name_of(owner)),
            *(click("checkbox", f"Select {record.get('name') or name_of(record)}") for record in records),
            click("button", "Change owner"),
            select("Owner", name_of(to)),
            confirm(),
        ]

    move_deals, move_leads = give(their_deals[:3], closer), give(their_leads[:2], qualifier)
    return Task(
        split=RECORDS,
        difficulty="hard",
        instruction=(
            f"{name_of(leaver)} is leaving. Give their opportunities that are still open to {name_of(closer)}, and "
            f"their hot leads, except unqualified ones, to {name_of(qualifier)}. Leave the rest as it is."
        ),
        state=team.state(),
        shows=SHOWS,
        checks=[
            *(
                value(
                    f"{deal['name']} is handed over",
                    f"opportunities/{deal['opportunityId']}/ownerId",
                    closer["userId"],
                )
                for deal in their_deals[:3]
            ),
            *(
                value(
                    f"{name_of(lead)} is handed over", f"leads/{lead['leadId']}/ownerId", qualifier["userId"]
                )
                for lead in their_leads[:2]
            ),
        ],
        reference=[*move_deals, *move_leads],
        near_misses={
            "the unqualified lead too": [*move_deals, *give(their_leads[:3], qualifier)],
            "the leads to the same person": [*move_deals, *give(their_leads[:2], closer)],
        },
        guesses={"everything": [*give(their_deals, closer), *give(their_leads, qualifier)]},
        detours={
            "a closed one, given back": detour(
                slip=give(their_deals[3:4], closer),
                undo=give(their_deals[3:4], leaver, closer),
                finish=[*move_deals, *move_leads],
            )
        },
    )
