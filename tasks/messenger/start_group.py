# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    click,
    created,
    detour,
    element,
    exactly,
    fill,
    point,
    text,
)

from ._world import CITIES, ME, Phone


def make(rng: Random) -> Task:
    phone = Phone(rng)
    *others, twin = rng.sample(phone.contacts, 4)
    elsewhere = rng.choice([city for city in CITIES if city != twin["region"]])
    namesake = phone.add_contact(phone.spare[0], nickname=twin["nickname"], region=elsewhere)
    rng.shuffle(phone.contacts)  # namesakes are listed in stored order
    name = f"{rng.choice(['Spring', 'April', 'Weekend'])} {rng.choice(['Picnic', 'Potluck', 'Road Trip'])}"
    notice = f"We meet at {rng.randint(8, 11)} by the east gate"

    def start(*members: dict[str, str]) -> list[Step]:
        return [
            click("button", "New"),
            click("menuitem", "New group"),
            fill("Group name", name),
            *(click("checkbox", f"{member['nickname']}, {member['region']}") for member in members),
            click("button", "Create group"),
            click("button", "Chat info"),
            click("button", "Edit group"),
            fill("Announcement", notice),
            click("button", "Save"),
        ]

    invited = ", ".join(member["nickname"] for member in others)
    return Task(
        split=RECORDS,
        difficulty="hard",
        instruction=(
            f"Start a group called “{name}” with {invited} and the {twin['nickname']} who lives in {twin['region']}. "
            f"Set its announcement to “{notice}”, and don't send any messages yet."
        ),
        state=phone.state(),
        shows=[phone.groups[0]["name"]],
        checks=[
            created(
                "groups",
                point("the group exists", {"name": text(name)}),
                point(
                    "it has those members",
                    {"members": exactly(ME, *(m["userId"] for m in (*others, twin)))},
                    2,
                    required=True,
                ),
                point("it has the announcement", {"announcement": text(notice)}),
            )
        ],
        reference=start(*others, twin),
        near_misses={"a message is sent": [*start(*others, twin), fill("Message", "Hello all\n")]},
        guesses={"the namesake": start(*others, namesake), "both namesakes": start(*others, twin, namesake)},
        detours={
            "a group with the namesake, disbanded": detour(
                slip=start(*others, namesake),
                undo=[click("button", "Disband group"), click("button", "Disband", within=element("dialog"))],
                finish=start(*others, twin),
            )
        },
    )
