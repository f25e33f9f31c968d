from random import Random

from cuakit.authoring import RECORDS, Step, Task, any_of, click, created, element, fill, point, removed, text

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

    def move(*unwanted: Json) -> list[Step]:
        steps = [click("link", "Account"), click("button", "Add address")]
        steps += [*(fill(name, entry) for name, entry in fields.items()), click("button", "Save address")]
        for address in unwanted:
            steps += [click("button", "Delete address", within=element("listitem", address["street"]))]
            steps += [click("button", "Delete")]
        return steps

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
        checks=[
            created(
                "addresses",
                point("the address is saved", {"street": text(street)}, 2),
                point("it has its label", {"label": text(label)}),
                point("it has the suite", {"apt": any_of(text(f"Suite {suite}"), str(suite))}),
                point("it has the city, state and ZIP code", where),
                point("it has the instructions", {"deliveryInstructions": text(note)}),
            ),
            removed("the old address is gone", f"addresses/{old['id']}", 2),
        ],
        harmless=HARMLESS,
        reference=move(old),
        near_misses={"the other work address": move(lookalike), "both work addresses": move(old, lookalike)},
    )
