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
    including,
    lacking,
    only_if,
    point,
    text,
    value,
)

from ._world import ME, Phone


def make(rng: Random) -> Task:
    phone = Phone(rng)
    friend, other = rng.sample(phone.contacts[:8], 2)
    race = rng.choice(["half marathon", "triathlon", "trail race"])
    hours = rng.uniform(10, 260)
    training = phone.add_moment(friend, f"Last long run before the {race}", hours + rng.uniform(30, 90))
    target = phone.add_moment(friend, f"Crossed the finish line of my first {race}", hours)
    rival = phone.add_moment(other, f"Finished the {race} too, never again", hours + rng.uniform(-8, 8))
    words = rng.choice(["So proud of you", "What a result", "You earned this"])

    def cheer(moment: dict[str, str]) -> list[Step]:
        card = element("article", moment["content"])
        return [
            click("button", "Like", within=card),
            click("button", "Comment", within=card),
            fill("Your comment", f"{words}\n"),
        ]

    path, go = f"moments/{target['postId']}", click("link", "Discover")
    marks = ({"likes": including(ME)}, {"comments": including({"userId": ME})})
    strays = [{"postId": each["postId"]} | mark for each in (training, rival) for mark in marks]
    return Task(
        split=SEARCH,
        difficulty="medium",
        instruction=f"Find {friend['nickname']}'s moment about finishing the {race}, like it, and comment “{words}”.",
        state=phone.state(),
        shows=[friend["nickname"]],
        checks=only_if(
            condition(
                "the other moments are left alone",
                "moments",
                lacking(*strays),
            ),
            value("it is liked", f'{path}/likes/"{ME}"', ME),
            created(
                f"{path}/comments", point("it has the comment", {"userId": ME, "content": text(words)}, 2)
            ),
        ),
        reference=[go, *cheer(target)],
        near_misses={
            "only liked": [go, cheer(target)[0]],
            "commented twice": [go, *cheer(target), *cheer(target)[1:]],
        },
        guesses={
            "the training run": [go, *cheer(training)],
            "someone else's finish": [go, *cheer(rival)],
            "both moments": [go, *cheer(target), *cheer(training)],
        },
        detours={
            "the training run cheered, then taken back": detour(
                slip=[go, *cheer(training)],
                undo=[cheer(training)[0], click("button", "Delete comment")],
                finish=cheer(target),
            )
        },
    )
