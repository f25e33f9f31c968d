# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import NAVIGATION, Step, Task, click, detour, element, value

from ._world import ME, Wall


def make(rng: Random) -> Task:
    wall = Wall(rng)
    friend, other = rng.sample(wall.others, 2)
    first, second = rng.sample(wall.pins, 2)
    first["userId"] = second["userId"] = ME
    notices = []
    for user, pin in ((friend, first), (friend, second), (other, first)):
        wall.comment(pin, user, "Trying this at the weekend")
        notices.append(wall.notify(pin, f"{user['name']} commented on “{pin['title']}”", user))

    def open_up(notice: dict[str, str]) -> list[Step]:
        return [click("button", "Notifications"), click("menuitem", notice["message"])]

    return Task(
        split=NAVIGATION,
        difficulty="easy",
        instruction=(
            f"Open the notification about {friend['name']}'s comment on “{first['title']}”, "
            "and leave my other notifications unread."
        ),
        state=wall.state(),
        shows=[wall.pins[0]["title"]],
        checks=[value("that notification was opened", f"notifications/{notices[0]['id']}/read", True)],
        harmless=("searchQuery", "selectedCategory"),
        reference=open_up(notices[0]),
        near_misses={
            "all were marked": [click("button", "Notifications"), click("menuitem", "Mark all as read")],
        },
        guesses={"the comment on another Pin": open_up(notices[1])},
        detours={
            "another is opened, then marked as unread": detour(
                slip=open_up(notices[1]),
                undo=[
                    click("button", "Notifications"),
                    click("button", "Mark as unread", within=element("group", notices[1]["message"])),
                ],
                finish=[click("menuitem", notices[0]["message"])],
            )
        },
    )
