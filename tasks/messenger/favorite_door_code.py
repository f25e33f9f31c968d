from random import Random

from cuakit.authoring import SEARCH, Step, Task, click, created, element, fill, point

from ._world import HARMLESS, ME, Phone, open_from_list


def make(rng: Random) -> Task:
    phone = Phone(rng)
    contact = rng.choice(phone.contacts[:16])
    place = rng.choice(["studio", "garage", "storage room", "office"])
    old, new = (f"The {place} door code is {code}" for code in rng.sample(range(1000, 9999), 2))
    chat = contact["userId"]
    phone.say(chat, chat, old, 900)
    phone.say(chat, chat, new, 500)
    for number in range(12):
        phone.say(
            chat,
            (ME, chat)[number % 2],
            ("On my way", "Almost there", "Made it")[number % 3],
            480 - number * 19,
        )

    def keep(*texts: str) -> list[Step]:
        menus = (click("button", "Message options", within=element("listitem", text)) for text in texts)
        steps = [step for menu in menus for step in (menu, click("menuitem", "Add to Favorites"))]
        return [fill("Search", contact["nickname"]), open_from_list(contact["nickname"]), *steps]

    return Task(
        split=SEARCH,
        difficulty="medium",
        instruction=(
            f"{contact['nickname']} has sent me the {place} door code more than once. "
            "Add the message with the latest one to my Favorites."
        ),
        state=phone.state(),
        shows=[contact["nickname"]],
        checks=[
            created(
                "favorites", point("the latest code is kept", {"content": new, "source": contact["nickname"]})
            )
        ],
        harmless=HARMLESS,
        reference=keep(new),
        near_misses={"the old code": keep(old), "both codes": keep(old, new)},
    )
