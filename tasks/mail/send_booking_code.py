# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import RECORDS, Step, Task, click, created, detour, exactly, fill, naming, point, text

from ._world import HARMLESS, Mailbox

CITIES = ("Lisbon", "Kyoto", "Denver", "Oslo", "Nairobi", "Montreal")
NOTICES = (
    ("Parking", "Spaces under the hotel can be reserved at the front desk."),
    ("Airport transfers", "A shuttle leaves every half hour."),
    ("A room upgrade", "A larger room is available for a small charge."),
    ("Dinner reservations", "Our restaurant fills up early at weekends."),
    ("Late check-out", "You may keep your room until two on request."),
)


def make(rng: Random) -> Task:
    mailbox = Mailbox(rng)
    colleague, manager = mailbox.people[:2]
    city, other_city = rng.sample(CITIES, 2)
    code, cancelled, other = ("".join(rng.choices("ACDEFHJKMNPRTWXY34679", k=6)) for _ in range(3))
    terms = "Check-in is from 3 pm and breakfast is included. Please bring photo ID and the card that you paid with."
    for subject, number, days in (
        (f"Your {city} booking has been changed", code, 15),
        (f"Your {city} booking is confirmed", cancelled, 19),
        (f"Your {other_city} booking is confirmed", other, 11),
    ):
        replaces = " This replaces your earlier reference." if number == code else ""
        body = f"{terms}</p><p>Your booking reference is <b>{number}</b>.{replaces}"
        mailbox.add("Lantern Hotels", subject, body, days, folder="archive", labels=["l3"])
    # How many newer messages stand above the change in a search differs with the seed.
    for topic, notice in rng.sample(NOTICES, rng.randint(1, len(NOTICES))):
        heading = f"{topic} for your {city} booking"
        notice += " Please quote your booking reference."
        mailbox.add("Lantern Hotels", heading, notice, rng.uniform(3, 14), folder="archive", labels=["l3"])
    subject = f"{city} hotel"

    def send(reference: str) -> list[Step]:
        return [
            click("button", "Compose"),
            fill("To", colleague.email),
            click("button", "Cc Bcc"),
            fill("Cc", manager.email),
            fill("Subject", subject),
            fill("Message body", f"The booking reference is {reference}."),
            click("button", "Send"),
        ]

    look_up = [fill("Search mail", f"{city} booking\n"), click("row", "has been changed")]
    return Task(
        split=RECORDS,
        difficulty="hard",
        instruction=(
            f"Look up the current reference for my hotel booking in {city} and send it in a new email to "
            f"{colleague.email}, copying {manager.email}, with the subject “{subject}”."
        ),
        state=mailbox.state(),
        shows=[mailbox.newest()["subject"]],
        checks=[
            created(
                "emails",
                point(
                    "it was sent to the colleague",
                    {"folder": "sent", "scheduledFor": None, "to": exactly({"email": text(colleague.email)})},
                ),
                point(
                    "only the manager is copied", {"cc": exactly({"email": text(manager.email)}), "bcc": []}
                ),
                point("the subject is right", {"subject": text(subject)}),
                point(
                    "it gives the current reference",
                    {"body": naming(code, among=[cancelled, other])},
                    3,
                    required=True,
                ),
            )
        ],
        harmless=HARMLESS,
        reference=[*look_up, *send(code)],
        near_misses={
            "the superseded reference": send(cancelled),
            "sent twice": [*send(code), *send(code)],
        },
        guesses={
            "an invented reference": send("Q8Z5B2"),
            "every reference": send(f"{cancelled}, {code} or {other}"),
        },
        detours={
            "a draft to the wrong person, discarded": detour(
                slip=[click("button", "Compose"), fill("To", manager.email), fill("Subject", subject)],
                undo=[click("button", "Discard draft")],
                finish=[*look_up, *send(code)],
            )
        },
    )
