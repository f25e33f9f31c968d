# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import (
    NAVIGATION,
    Person,
    Step,
    Task,
    click,
    detour,
    element,
    value,
)

from ._world import PROJECTS, Json, Workspace


def make(rng: Random) -> Task:
    world = Workspace(rng)
    sender, me = world.people[0], world.me
    project, other = rng.sample(PROJECTS, 2)

    def mention(person: Person, about: str) -> Json:
        channel, tag = rng.choice(world.channels), f"@{me.name}"
        mentions = [{"userId": world.id(me), "displayName": me.name, "mentionText": tag}]
        content = f"{tag} could you sign off the {about} estimate?"
        message = world.say(channel, person, content, rng.uniform(0.02, 3), mentions=mentions)
        return world.notify("mention", channel, message)

    target = mention(sender, project)
    mention(sender, other)
    mention(world.namesake, project)

    def open_from(person: Person, about: str) -> list[Step]:
        return [click("link", "Activity"), click("button", (f"{person.name} mentioned", f"{about} estimate"))]

    return Task(
        split=NAVIGATION,
        difficulty="easy",
        instruction=(
            f"In my activity feed, open the notification where {sender.name} mentioned me about the "
            f"{project} estimate. Leave my other notifications unread."
        ),
        state=world.state(),
        shows=[sender.name],
        checks=[value("the mention is read", f"notifications/{target['notificationId']}/isRead", True)],
        harmless=("chats/*/unreadCount", "channels/*/unreadCount"),
        reference=open_from(sender, project),
        near_misses={"the other estimate as well": [*open_from(sender, project), *open_from(sender, other)]},
        guesses={
            "a namesake's mention": open_from(world.namesake, project),
            "the other estimate": open_from(sender, other),
            "everything marked read": [click("link", "Activity"), click("button", "Mark all as read")],
        },
        detours={
            "the other estimate opened, then marked unread": detour(
                slip=open_from(sender, other),
                undo=[
                    click("link", "Activity"),
                    click("button", "Mark as unread", within=element("group", f"{other} estimate")),
                ],
                finish=open_from(sender, project),
            )
        },
    )
