# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    any_of,
    click,
    created,
    detour,
    element,
    fill,
    naming,
    point,
    type_text,
)

from ._world import HARMLESS, ME, Circle

TRAILS = ("Heron Loop", "Miller's Spur", "Juniper Steps", "Otter Bend", "Larch Traverse", "Signal Rock")


def make(rng: Random) -> Task:
    circle = Circle(rng)
    index = rng.randrange(7)
    friend, chat = circle.others[index], circle.chats[index]
    planned, walked = rng.sample(TRAILS, 2)
    circle.say(chat, friend, f"Shall we do {planned} for the sunrise hike?", 4)
    circle.say(chat, friend, f"{planned} is closed, so it's {walked} instead", 3.5)
    circle.say(chat, circle.me, "Great walk, thanks for finding it", 2)
    post = circle.add_post(circle.me, "Sunrise hike with good company")
    asker, other = rng.sample(circle.others[8:], 2)
    circle.comment(post, other, "Which camera was this?")
    question = circle.comment(post, asker, "Which trail is this?")

    def reply(to: str, words: str) -> list[Step]:
        return [
            click("link", "Profile"),
            click("link", "Sunrise hike"),
            click("button", "Reply", within=element("listitem", to)),
            type_text(f"It's {words}"),
            click("button", "Post"),
        ]

    look_up = [
        click("link", "Messages"),
        fill("Search chats", friend["username"]),
        click("link", friend["username"]),
    ]
    return Task(
        split=RECORDS,
        difficulty="hard",
        instruction=(
            "Someone asked which trail my sunrise hike post is from. Check my chat with "
            f"{friend['username']} for the one we ended up walking, and reply to their comment with its name."
        ),
        state=circle.state(),
        shows=[circle.me["username"]],
        checks=[
            created(
                f"posts/{post['id']}/comments",
                point(
                    "there is a comment of mine, under nobody else's",
                    {"userId": ME, "replyToId": any_of(question["id"], None)},
                ),
                point("it names that trail", {"text": naming(walked, among=TRAILS)}, required=True),
                point("it is a reply to the question", {"replyToId": question["id"]}),
            )
        ],
        harmless=HARMLESS,
        reference=[*look_up, *reply("Which trail", walked)],
        near_misses={
            "the camera question instead": reply("Which camera", walked),
            "the camera question too": reply("Which trail", walked) + reply("Which camera", walked),
        },
        guesses={
            "the trail that was closed": reply("Which trail", planned),
            "every other trail too": reply(
                "Which trail", ", ".join(each for each in TRAILS if each != planned)
            ),
        },
        detours={
            "the closed trail is named, and that reply deleted": detour(
                slip=reply("Which trail", planned),
                undo=[click("button", "Delete")],
                finish=reply("Which trail", f"{walked}! {planned} was closed."),
            )
        },
    )
