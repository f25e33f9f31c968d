from random import Random

from cuakit.authoring import SEARCH, Step, Task, click, created, element, fill, point, value

from ._world import CAPTIONS, HARMLESS, ME, Circle


def make(rng: Random) -> Task:
    circle = Circle(rng)
    tag = rng.choice(["#goldenhour", "#shotonfilm", "#weekendwander", "#slowtravel", "#nofilter"])
    authors, captions = rng.sample(circle.others, 4), rng.sample(CAPTIONS[:12], 4)
    best, runner_up, *_ = (
        circle.add_post(author, f"{caption} {tag}", likes)
        for author, caption, likes in zip(authors, captions, (13, 12, 7, 4), strict=True)
    )
    circle.add_post(rng.choice(circle.others), f"{rng.choice(CAPTIONS)} #throwback", 15)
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
            value("it is in my saved posts", f'savedPostIds/"{best["id"]}"', best["id"]),
            value("the post records the save", f"posts/{best['id']}/saved", [ME]),
            created(
                "messages",
                point(
                    "it was shared in that chat",
                    {"sharedPostId": best["id"], "conversationId": chat["id"]},
                    2,
                ),
            ),
        ],
        harmless=(*HARMLESS, "conversations/*/lastMessage", "conversations/*/lastMessageTime"),
        reference=[*look_at(runner_up), *look_at(best), *keep_and_send(friend["username"])],
        near_misses={
            "the runner-up": [*look_at(runner_up), *keep_and_send(friend["username"])],
            "the group chat": [*look_at(best), *keep_and_send(group_name)],
            "liked as well": [*look_at(best), click("button", "Like"), *keep_and_send(friend["username"])],
        },
    )
