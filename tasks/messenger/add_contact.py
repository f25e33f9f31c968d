from random import Random

from cuakit.authoring import RECORDS, Step, Task, any_of, click, created, fill, point, select, text

from ._world import CITIES, HARMLESS, Phone, open_from_list


def make(rng: Random) -> Task:
    phone = Phone(rng)
    friend, newcomer = rng.choice(phone.contacts[:16]), phone.spare[0]
    mistyped, number = (f"555-01{digits}" for digits in rng.sample(range(10, 99), 2))
    city, chat = rng.choice(CITIES), friend["userId"]
    phone.say(chat, chat, f"Our new designer is {newcomer.name}, based in {city}. Phone is {mistyped}", 5)
    phone.say(chat, chat, f"Sorry, typo. It's {number}", 4.9)
    phone.say(chat, chat, "Say hi when you get a chance", 4.8)

    def add(digits: str) -> list[Step]:
        fields = [
            fill("Name", newcomer.name),
            fill("Phone", digits),
            fill("Region", city),
            select("Tag", "Colleagues"),
        ]
        return [click("button", "New"), click("menuitem", "Add contact"), *fields, click("button", "Add")]

    return Task(
        split=RECORDS,
        difficulty="hard",
        instruction=(
            f"{friend['nickname']} messaged me about our new designer. Add them as a contact with their full name, "
            "phone number and city as the region, tagged as a colleague."
        ),
        state=phone.state(),
        shows=[friend["nickname"]],
        checks=[
            created(
                "contacts",
                point("the contact exists", {"nickname": text(newcomer.name)}),
                point(
                    "the number is the corrected one", {"phone": any_of(number, number.replace("-", ""))}, 2
                ),
                point("the region is right", {"region": text(city)}),
                point("they are a colleague", {"tag": "同事"}),
            )
        ],
        harmless=HARMLESS,
        reference=[open_from_list(friend["nickname"]), *add(number)],
        near_misses={"the mistyped number": add(mistyped), "added twice": add(number) + add(number)},
    )
