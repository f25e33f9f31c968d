# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import RECORDS, Step, Task, all_of, click, containing, detour, fill, naming, value

from ._world import HARMLESS, ME, ROOMS, Company, message_action, open_conversation


def make(rng: Random) -> Task:
    company = Company(rng)
    workshop, other = rng.sample(("pricing", "onboarding", "accessibility", "roadmap", "security"), 2)
    old, booked, elsewhere, outdated = rng.sample(ROOMS, 4)
    keeper, place = rng.choice(company.colleagues), rng.choice(company.projects[:2])

    def announcement(room: str) -> str:
        return f"The {workshop} workshop is on March 19 at 2 PM in the {room} room. Bring a laptop."

    mine = company.post(place, ME, announcement(old), rng.uniform(2, 12))
    company.post(place, ME, f"The {other} workshop is on March 20 at 10 AM in the {elsewhere} room.", 1.5)
    company.post(
        "office", keeper, f"Draft plan: the {workshop} workshop may get {outdated}.", rng.uniform(3, 6)
    )
    bookings = [f"{workshop.title()} workshop: {booked}", f"{other.title()} workshop: {elsewhere}"]
    listed = "\n".join(rng.sample([*bookings, f"Board meeting: {old}"], 3))
    pinned = company.post("office", keeper, f"**Confirmed rooms for next week**\n{listed}", rng.uniform(1, 2))
    visitors = company.post("office", keeper, "Visitors must sign in at reception.", 25)
    company.channels["office"]["pinnedMessages"] = [visitors["messageId"], pinned["messageId"]]
    look_up = [open_conversation("office"), click("tab", "Pins")]

    def edit(room: str) -> list[Step]:
        return [
            open_conversation(place),
            *message_action(f"The {workshop} workshop", "Edit message"),
            fill("Edit message", f"{announcement(room)}\n"),
        ]

    rest = containing(f"{workshop} workshop", "March 19", "2 PM", "Bring a laptop", without=[old])
    return Task(
        split=RECORDS,
        difficulty="medium",
        instruction=(
            f"My announcement of the {workshop} workshop in #{place} names the wrong room. The confirmed rooms "
            "are pinned in #office. Edit my message so that it names only the right room, and leave the rest of "
            "it as it is."
        ),
        state=company.state(),
        shows=(company.name, "engineering"),
        checks=[
            value(
                "the announcement names the confirmed room",
                f"messages/{place}/{mine['messageId']}/content",
                all_of(rest, naming(booked, among=[room for room in ROOMS if room != booked])),
            )
        ],
        harmless=HARMLESS,
        reference=[*look_up, *edit(booked)],
        near_misses={
            "a new message instead": [
                open_conversation(place),
                fill("Message #", f"{announcement(booked)}\n"),
            ],
            "a stray message too": [*edit(booked), fill("Message #", "Updated.\n")],
        },
        guesses={
            "the room in the draft plan": edit(outdated),
            "two rooms": edit(f"{booked} or {outdated}"),
        },
        detours={
            "the draft plan's room, then put back": detour(
                slip=edit(outdated), undo=edit(old), finish=[*look_up, *edit(booked)]
            )
        },
    )
