from random import Random

from cuakit.authoring import SEARCH, Step, Task, click, created, element, fill, point, text, value

from ._world import HARMLESS, ME, Phone


def make(rng: Random) -> Task:
    phone = Phone(rng)
    friend, other = rng.sample(phone.contacts[:8], 2)
    race = rng.choice(["half marathon", "triathlon", "trail race"])
    training = phone.add_moment(friend, f"Last long run before the {race}", 280)
    target = phone.add_moment(friend, f"Crossed the finish line of my first {race}", 190)
    phone.add_moment(other, f"Finished the {race} too, never again", 185)
    words = rng.choice(["So proud of you", "What a result", "You earned this"])

    def cheer(moment: dict[str, str]) -> list[Step]:
        card = element("article", moment["content"])
        return [
            click("button", "Like", within=card),
            click("button", "Comment", within=card),
            fill("Your comment", f"{words}\n"),
        ]

    path, go = f"moments/{target['postId']}", click("link", "Discover")
    return Task(
        split=SEARCH,
        difficulty="medium",
        instruction=f"Find {friend['nickname']}'s moment about finishing the {race}, like it, and comment “{words}”.",
        state=phone.state(),
        shows=[friend["nickname"]],
        checks=[
            value("it is liked", f'{path}/likes/"{ME}"', ME),
            created(
                f"{path}/comments", point("it has the comment", {"userId": ME, "content": text(words)}, 2)
            ),
        ],
        harmless=HARMLESS,
        reference=[go, *cheer(target)],
        near_misses={
            "the training run": [go, *cheer(training)],
            "both moments": [go, *cheer(target), *cheer(training)],
        },
    )
