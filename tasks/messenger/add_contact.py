# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    any_of,
    click,
    condition,
    created,
    detour,
    fill,
    lacking,
    only_if,
    point,
    select,
    text,
)

from ._world import CITIES, Phone, open_from_list


def make(rng: Random) -> Task:
    phone = Phone(rng)
    friend, newcomer = rng.choice(phone.contacts[:16]), phone.spare[0]
    mistyped, number = (f"555-01{digits}" for digits in rng.sample(range(10, 99), 2))
    city, chat = rng.choice(CITIES), friend["userId"]
    hours = rng.uniform(2, 200)
    phone.say(chat, chat, f"Our new designer is {newcomer.name}, based in {city}. Phone is {mistyped}", hours)
    phone.say(chat, chat, f"Sorry, typo. It's {number}", hours - 0.1)
    phone.say(chat, chat, "Say hi when you get a chance", hours - 0.2)

    def add(digits: str, tag: str = "Colleagues") -> list[Step]:
        fields = [
            fill("Name", newcomer.name),
            fill("Phone", digits),
            fill("Region", city),
            select("Tag", tag),
        ]
        return [click("button", "New"), click("menuitem", "Add contact"), *fields, click("button", "Add")]

    read = open_from_list(friend["nickname"])
    spellings = any_of(*(number.replace("-", gap) for gap in ("-", "", " ", ".")))
    return Task(
        split=RECORDS,
        difficulty="hard",
        instruction=(
            f"{friend['nickname']} messaged me about our new designer. Add them as a contact with their full name, "
            "phone number and city as the region, tagged as a colleague."
        ),
        state=phone.state(),
        shows=[friend["nickname"]],
        checks=only_if(
            condition(
                "the mistyped number is not saved",
                "contacts",
                lacking({"nickname": text(newcomer.name), "phone": mistyped}),
            ),
            created(
                "contacts",
                point("the contact exists", {"nickname": text(newcomer.name)}),
                point("the number is the corrected one", {"phone": spellings}, 2, required=True),
                point("the region is right", {"region": text(city)}),
                point("they are a colleague", {"tag": "同事"}),
            ),
        ),
        reference=[read, *add(number)],
        near_misses={"tagged as a friend": add(number, "Friends"), "added twice": add(number) + add(number)},
        guesses={
            "the mistyped number": add(mistyped),
            "both numbers": add(f"{mistyped} or {number}"),
            "a contact for each number": add(mistyped) + add(number),
        },
        detours={
            "the mistyped number, corrected": detour(
                slip=[read, *add(mistyped)],
                undo=[click("button", "Edit contact"), fill("Phone", f"{number}\n")],
                finish=[],
            )
        },
    )
