# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import RECORDS, Step, Task, any_of, click, created, detour, fill, point, text

from ._world import HARMLESS, Town

CITIES = (
    ("Portland", "OR", "Oregon", 97201),
    ("Reno", "NV", "Nevada", 89501),
    ("Tacoma", "WA", "Washington", 98402),
)
NOTES = (
    "Leave it with the front desk",
    "Use the side gate",
    "Call from the lobby",
    "Knock, the bell is broken",
)


def make(rng: Random) -> Task:
    town = Town(rng)
    label = f"{town.people[0].first}'s place"
    street, unit = (
        f"{rng.randint(100, 4800)} {town.streets.pop()}",
        f"{rng.randint(2, 19)}{rng.choice('ABCD')}",
    )
    city, state, state_name, first_zip = rng.choice(CITIES)
    zip_code, note = str(first_zip + rng.randint(0, 8)), rng.choice(NOTES)

    def add(label: str, state: str) -> list[Step]:
        fields = {"Label": label, "Street address": street, "Apt": f"Apt {unit}", "City": city}
        fields |= {"State": state, "ZIP code": zip_code, "Drop-off instructions": note}
        return [
            click("link", "Account"),
            click("button", "Add address"),
            *(fill(name, entry) for name, entry in fields.items()),
            click("button", "Save address"),
        ]

    where = {"city": text(city), "state": any_of(text(state), text(state_name)), "zip": zip_code}
    return Task(
        split=RECORDS,
        difficulty="medium",
        instruction=(
            f"Save a new address labelled “{label}”: {street}, Apt {unit}, {city}, {state} {zip_code}, with the "
            f"drop-off instructions “{note}”. Keep Home as the address that I am delivering to for now."
        ),
        state=town.state(),
        shows=[town.restaurants[0]["name"]],
        checks=[
            created(
                "user/addresses",
                point("the address is saved", {"street": text(street)}, 2),
                point("it has its label", {"label": text(label)}),
                point("it has the apartment", {"apt": any_of(text(f"Apt {unit}"), text(unit))}),
                point("it has the city, state and ZIP code", where),
                point("it has the instructions", {"instructions": text(note)}),
            )
        ],
        harmless=HARMLESS,
        reference=add(label, state),
        near_misses={
            "the state is left as it was": add(label, "CA"),
            "it is selected too": [*add(label, state), click("radio", label)],
        },
        detours={
            "the state is left as it was, then corrected": detour(
                slip=add(label, "CA"),
                undo=[click("button", f"Edit {label}"), fill("State", f"{state}\n")],
                finish=[],
            ),
            "saved under a wrong label, then deleted": detour(
                slip=add("Friend", state),
                undo=[click("button", "Delete Friend"), click("button", "Delete")],
                finish=add(label, state),
            ),
        },
    )
