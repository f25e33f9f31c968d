# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import SEARCH, Step, Task, click, created, detour, element, fill, point, value

from ._world import CAPTIONS, HARMLESS, ME, Circle


def make(rng: Random) -> Task:
    circle = Circle(rng)
    tag = rng.choice(["#goldenhour", "#shotonfilm", "#weekendwander", "#slowtravel", "#nofilter"])
    authors, captions = rng.sample(circle.others, 4), rng.sample(CAPTIONS[:12], 4)
    best, runner_up, *_ = (
        circle.add_post(author, f"{caption} {tag}", likes)
        for author, caption, likes in zip(authors, captions, (13, 12, 7, 4), strict=True)
    )
    # Explore lists the most liked first, so the number of these moves the target there.
    for caption in rng.sample(CAPTIONS, rng.randint(1, 8)):
        circle.add_post(rng.choice(circle.others), f"{caption} #throwback", rng.randint(14, 15))
    index = rng.randrange(7)
    friend, chat = circle.others[index], circle.chats[index]
    group = circle.add_chat(friend, circle.others[7])
    circle.say(group, friend, "Anyone free on Sunday?", 3)
    group_name = f"{friend['username']}, {circle.others[7]['username']}"

    def look_at(post: dict[str, str]) -> list[Step]:
        found = click("link", post["caption"], within=element("complementary", "Search"))
        return [click("button", "Search"), fill("Search people", tag), found]

    def keep_and_send(to: str) -> list[Step]:
        return [
            click("button", "Save"),
            click("button", "Share"),
            click("radio", to),
            click("button", "Send"),
        ]

    return Task(
        split=SEARCH,
        difficulty="hard",
        instruction=(
            f"Find the most liked post tagged {tag}. Save it, and share it with {friend['username']} "
            "in our one-to-one chat."
        ),
        state=circle.state(),
        shows=[circle.me["username"]],
        checks=[
            value("it is in my saved posts", f'posts/{best["id"]}/saved/"{ME}"', ME, 2),
            created(
                "messages",
                point("there is a message in that chat", {"conversationId": chat["id"]}),
                point("it shares that post", {"sharedPostId": best["id"]}, required=True),
            ),
        ],
        harmless=HARMLESS,
        reference=[*look_at(runner_up), *look_at(best), *keep_and_send(friend["username"])],
        near_misses={
            "the group chat": [*look_at(best), *keep_and_send(group_name)],
            "liked as well": [*look_at(best), click("button", "Like"), *keep_and_send(friend["username"])],
        },
        guesses={"the runner-up": [*look_at(runner_up), *keep_and_send(friend["username"])]},
        detours={
            "the runner-up is saved and shared, then unsaved and unsent": detour(
                slip=[*look_at(runner_up), *keep_and_send(group_name)],
                undo=[
                    click("button", "Save"),
                    click("link", "Messages"),
                    click("link", group_name),
                    click("button", "Unsend"),
                ],
                finish=[*look_at(best), *keep_and_send(friend["username"])],
            )
        },
    )
