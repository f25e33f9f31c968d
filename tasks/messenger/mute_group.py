from random import Random

from cuakit.authoring import NAVIGATION, Step, Task, click, value

from ._world import HARMLESS, Phone, open_from_list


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

    return Task(
        split=NAVIGATION,
        difficulty="easy",
        instruction=f"The {group['name']} group never stops buzzing. Mute it.",
        state=phone.state(),
        shows=[group["name"]],
        checks=[value("the group is muted", f"conversations/{group['groupId']}/isMuted", True)],
        harmless=HARMLESS,
        reference=switch(group["name"], "Mute"),
        near_misses={
            "the organizers' group": switch(other["name"], "Mute"),
            "pinned as well": switch(group["name"], "Mute", "Pin to top"),
        },
    )
