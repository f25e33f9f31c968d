# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    any_of,
    click,
    condition,
    detour,
    element,
    exactly,
    fill,
    including,
    lacking,
    only_if,
    text,
    value,
)

from ._world import HARMLESS, Json, Market

CITIES = (("Berkeley", 94702), ("Alameda", 94501), ("Hayward", 94541), ("Richmond", 94804))
NOTES = (
    "Sign in at reception",
    "Use the loading dock",
    "Take the rear elevator",
    "Leave it in the mail room",
)


def make(rng: Random) -> Task:
    market = Market(rng)
    old, lookalike = rng.sample(market.addresses[1:], 2)
    for address in market.addresses[1:]:
        address["label"] = "Work" if address in (old, lookalike) else "Parents"
    street, suite = market.street(), rng.randrange(110, 900, 5)
    (city, zip_code), note = rng.choice(CITIES), rng.choice(NOTES)
    label = f"{rng.choice(('New', 'Main', city))} office"
    fields = {"Label": label, "Street address": street, "Apt": f"Suite {suite}", "City": city, "State": "CA"}
    fields |= {"ZIP code": str(zip_code), "Delivery instructions": note}

    typed = [*(fill(name, entry) for name, entry in fields.items()), click("button", "Save address")]

    def delete(address: Json) -> list[Step]:
        row = element("listitem", address["street"])
        return [click("button", "Delete address", within=row), click("button", "Delete")]

    def move(*unwanted: Json) -> list[Step]:
        added = [click("link", "Account"), click("button", "Add address"), *typed]
        return added + [step for address in unwanted for step in delete(address)]

    def saved(name: str, weight: float = 1, /, **parts: object) -> Json:
        return value(name, "addresses", including({"street": text(street), **parts}), weight)

    # Editing the old address into the new one is as good as replacing it, so the list is judged as a whole.
    others = [address for address in market.addresses if address is not old]
    intact = any_of(exactly(*others), exactly(*others, {}), exactly(*others, old, {}))
    parts = ("label", "street", "apt", "city", "state", "zip")
    retype = [fill(name, lookalike[part]) for name, part in zip(fields, parts, strict=False)]
    where = {"city": text(city), "state": any_of(text("CA"), text("California")), "zip": str(zip_code)}
    return Task(
        split=RECORDS,
        difficulty="medium",
        instruction=(
            f"My team has moved. Save {street}, Suite {suite}, {city}, CA {zip_code} as “{label}”, with the "
            f"delivery instructions “{note}”, and delete my old work address on {old['street'].split(' ', 1)[1]}. "
            "My groceries should still go to Home."
        ),
        state=market.state(),
        shows=[market.home["name"]],
        checks=only_if(
            condition("the other addresses are as they were", "addresses", intact),
            saved("the address is saved", 2),
            saved("it has its label", label=text(label)),
            saved("it has the suite", apt=any_of(text(f"Suite {suite}"), str(suite))),
            saved("it has the city, state and ZIP code", **where),
            saved("it has the instructions", deliveryInstructions=text(note)),
            value("the old address is gone", "addresses", lacking({"street": old["street"]}), 2),
        ),
        harmless=HARMLESS,
        reference=move(old),
        near_misses={"the other work address": move(lookalike), "both work addresses": move(old, lookalike)},
        detours={
            "the other work address is deleted and typed again, and the old one edited": detour(
                slip=[click("link", "Account"), *delete(lookalike)],
                undo=[click("button", "Add address"), *retype, click("button", "Save address")],
                finish=[click("button", "Edit address", within=element("listitem", old["street"])), *typed],
            )
        },
    )
