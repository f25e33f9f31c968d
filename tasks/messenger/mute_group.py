# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import (
    NAVIGATION,
    Step,
    Task,
    click,
    detour,
    element,
    fill,
    value,
)

from ._world import Phone, open_from_list


def make(rng: Random) -> Task:
    phone = Phone(rng)
    group, other = rng.sample(phone.groups, 2)
    stem = f"{rng.choice(['Class of', 'Marathon', 'Reunion', 'Hackathon'])} {rng.randint(2008, 2024)}"
    group["name"], other["name"] = f"{stem} Chat", f"{stem} Organizers"

    def switch(name: str, *settings: str) -> list[Step]:
        return [
            open_from_list(name),
            click("button", "Chat info"),
            *(click("switch", each) for each in settings),
        ]

    def send_and(choice: str) -> list[Step]:
        options = click("button", "Message options", within=element("listitem", "Mute this"))
        return [fill("Message", "Mute this\n"), options, click("menuitem", choice)]

    return Task(
        split=NAVIGATION,
        difficulty="easy",
        instruction=f"The {group['name']} group never stops buzzing. Mute it.",
        state=phone.state(),
        shows=[group["name"]],
        checks=[value("the group is muted", f"conversations/{group['groupId']}/isMuted", True)],
        reference=switch(group["name"], "Mute"),
        near_misses={
            "pinned as well": switch(group["name"], "Mute", "Pin to top"),
            "a message deleted only on my side": [
                *switch(group["name"], "Mute"),
                *send_and("Delete for me"),
            ],
        },
        guesses={"the organizers' group": switch(other["name"], "Mute")},
        detours={
            "the organizers muted, then unmuted": detour(
                slip=switch(other["name"], "Mute"),
                undo=[click("switch", "Mute")],
                finish=switch(group["name"], "Mute"),
            ),
            "a message sent, then recalled": detour(
                slip=[open_from_list(group["name"]), send_and("Recall")[0]],
                undo=send_and("Recall")[1:],
                finish=switch(group["name"], "Mute"),
            ),
        },
    )
