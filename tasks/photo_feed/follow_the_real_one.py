# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import SEARCH, Step, Task, click, detour, element, fill, value

from ._world import HARMLESS, ME, Circle


def make(rng: Random) -> Task:
    circle = Circle(rng)
    person = circle.people[-1]
    stem = f"{person.first}{person.last}".lower()
    names = rng.sample([f"{stem}_official", f"the.{stem}", f"{stem}.photo", f"real_{stem}"], 4)
    city, *elsewhere = rng.sample(["Lisbon", "Oslo", "Nairobi", "Osaka", "Quito", "Leeds"], 4)
    target, fake, *_ = (
        circle.add_user(person, username=name, bio=f"Photographer based in {place}")
        for name, place in zip(names, (city, *elsewhere), strict=True)
    )

    def follow(user: dict[str, str]) -> list[Step]:
        found = click("link", user["username"], within=element("complementary", "Search"))
        return [
            click("button", "Search"),
            fill("Search people", person.name),
            found,
            click("button", "Follow"),
        ]

    return Task(
        split=SEARCH,
        difficulty="medium",
        instruction=f"Several accounts go by {person.name}. Follow the one whose bio says they're based in {city}.",
        state=circle.state(),
        shows=[circle.me["username"]],
        checks=[
            value("it is among those I follow", f'users/{ME}/following/"{target["id"]}"', target["id"]),
        ],
        harmless=HARMLESS,
        reference=follow(target),
        near_misses={"a namesake as well": follow(fake) + follow(target)},
        guesses={"a namesake": follow(fake)},
        detours={
            "a namesake is followed, then unfollowed": detour(
                slip=follow(fake), undo=[click("button", "Following")], finish=follow(target)
            )
        },
    )
