# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import (
    SEARCH,
    Step,
    Task,
    click,
    condition,
    created,
    detour,
    element,
    fill,
    lacking,
    only_if,
    point,
)

from ._world import ME, Phone, open_from_list


def make(rng: Random) -> Task:
    phone = Phone(rng)
    contact = rng.choice(phone.contacts[:16])
    place = rng.choice(["studio", "garage", "storage room", "office"])
    old, new = (f"The {place} door code is {code}" for code in rng.sample(range(1000, 9999), 2))
    chat = contact["userId"]
    phone.say(chat, chat, old, 900)
    phone.say(chat, chat, new, 500)
    # How far up the history the latest code stands differs with the seed.
    for number in range(rng.randint(2, 14)):
        line = ("On my way", "Almost there", "Made it")[number % 3]
        phone.say(chat, (ME, chat)[number % 2], line, rng.uniform(250, 890) if number % 3 else 480 - number)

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
        checks=only_if(
            condition("the old code is not kept", "favorites", lacking({"content": old})),
            created(
                "favorites", point("the latest code is kept", {"content": new, "source": contact["nickname"]})
            ),
        ),
        reference=keep(new),
        near_misses={"kept twice": keep(new, new)},
        guesses={"the old code": keep(old), "both codes": keep(old, new)},
        detours={
            "the old code kept, then removed": detour(
                slip=keep(old),
                undo=[
                    click("link", "Me", within=element("navigation")),
                    click("link", "Favorites"),
                    click("button", "Remove from Favorites"),
                ],
                finish=[click("link", "Chats"), *keep(new)],
            )
        },
    )
