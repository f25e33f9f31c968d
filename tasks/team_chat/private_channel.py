# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import (
    RECORDS,
    Person,
    Step,
    Task,
    click,
    created,
    detour,
    element,
    exactly,
    fill,
    hover,
    new_id,
    only_if,
    point,
    select,
    text,
)

from ._world import HARMLESS, PROJECTS, Workspace

PURPOSES = {
    "Pricing": "Working out what to charge",
    "Launch": "Everything for launch week",
    "Contracts": "Drafts and legal review",
    "Research": "Interview notes and findings",
}
OPENERS = (
    "Please add your open questions by {}",
    "First drafts are due on {}",
    "We will compare notes on {}",
)


def make(rng: Random) -> Task:
    world = Workspace(rng)
    team, other_team = rng.sample(world.teams, 2)
    purpose = rng.choice(list(PURPOSES))
    name, about = f"{rng.choice(PROJECTS)} {purpose}", PURPOSES[purpose]
    members = world.people[:3]
    subject = rng.choice(("Getting started", "Ground rules", "First steps"))
    post = rng.choice(OPENERS).format(rng.choice(("Monday", "Tuesday", "Thursday", "Friday")))

    def write(words: str) -> list[Step]:
        return [
            click("button", "Add a subject"),
            fill("Subject", subject),
            fill("Start a new post", words),
            click("button", "Mark as important"),
            click("button", "Send"),
        ]

    def set_up(team_name: str, invited: list[Person], words: str = post) -> list[Step]:
        return [
            click("link", "Teams"),
            click("button", f"Add channel to {team_name}"),
            fill("Channel name", name),
            fill("Description", about),
            select("Privacy", "Private"),
            *(click("checkbox", person.name) for person in invited),
            click("button", "Create"),
            *write(words),
        ]

    right = set_up(team["displayName"], members)
    return Task(
        split=RECORDS,
        difficulty="hard",
        instruction=(
            f'In the {team["displayName"]} team, create a private channel called "{name}" with the '
            f'description "{about}", for me, {members[0].name}, {members[1].name} and {members[2].name}. '
            f'Then post "{post}" there with the subject "{subject}", marked as important.'
        ),
        state=world.state(),
        shows=[world.me.name],
        checks=only_if(
            created(
                "channels",
                point("the team has the channel", {"displayName": text(name), "teamId": team["teamId"]}, 2),
                point("it has the description", {"description": text(about)}),
                point("it is private", {"membershipType": "private"}),
                point(
                    "it has those members",
                    {"members": exactly(*map(world.id, (world.me, *members)))},
                    2,
                    required=True,
                ),
            ),
            created(
                "messages",
                point(
                    "it has the post", exactly({"content": text(post), "containerId": new_id("channels")}), 2
                ),
                point("the post has the subject", exactly({"subject": text(subject)})),
                point("the post is important", exactly({"importance": "high"})),
            ),
        ),
        harmless=HARMLESS,
        reference=right,
        near_misses={
            "in another team": set_up(other_team["displayName"], members),
            "a namesake is let in": set_up(team["displayName"], [world.namesake, *members[1:]]),
            "posted twice": [*right, fill("Start a new post", f"{post}\n")],
        },
        detours={
            "a wrong post, deleted": detour(
                slip=set_up(team["displayName"], members, "Wrong words"),
                undo=[
                    hover("article", "Wrong words"),
                    click("button", "More options"),
                    click("menuitem", "Delete"),
                ],
                finish=write(post),
            ),
            "a channel in another team, deleted": detour(
                slip=set_up(other_team["displayName"], members),
                undo=[
                    click("button", "Channel options"),
                    click("menuitem", "Delete channel"),
                    click("button", "Delete", within=element("dialog")),
                ],
                finish=right,
            ),
        },
    )
