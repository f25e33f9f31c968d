from random import Random

from cuakit.authoring import SEARCH, Person, Step, Task, click, element, exactly, fill, hover, select, value

from ._world import HARMLESS, Json, Workspace

SERVICES = ("catering", "translation", "photography", "printing", "venue", "shipping", "furniture", "signage")
REACTIONS = {"Like": ("👍", "thumbs up"), "Heart": ("❤️", "heart"), "Laugh": ("😂", "laugh")}


def make(rng: Random) -> Task:
    world = Workspace(rng)
    sender = world.people[0]
    service, other = rng.sample(SERVICES, 2)
    button = rng.choice(list(REACTIONS))
    emoji, reaction = REACTIONS[button]
    prices, channels = rng.sample(range(1200, 9900, 50), 5), rng.sample(world.channels, 5)

    def quote(person: Person, about: str, days: float) -> Json:
        content = f"The {about} quote now stands at ${prices.pop():,}, tax included."
        return world.say(channels.pop(), person, content, days + rng.random() / 4)

    older, target = quote(sender, service, 9), quote(sender, service, 6)
    namesakes = quote(world.namesake, service, 2)
    quote(sender, service, 12)
    quote(sender, other, 1)

    def keep(message: Json, person: Person = sender) -> list[Step]:
        post = element("article", message["content"])
        return [
            fill("Search", f"{service} quote\n"),
            select("From", person.name),
            click("link", message["content"]),
            hover("article", message["content"]),
            click("button", button, within=post),
            click("button", "More options", within=post),
            click("menuitem", "Save message"),
            hover("article", message["content"]),
            click("button", "More options", within=post),
            click("menuitem", "Pin message"),
        ]

    path = f"messages/{target['containerId']}/{target['messageId']}"
    mine = exactly({"emoji": emoji, "users": [world.id(world.me)]})
    return Task(
        split=SEARCH,
        difficulty="medium",
        instruction=(
            f"Find the most recent message from {sender.name} about the {service} quote. React to it with "
            f"a {reaction}, save it, and pin it in its channel."
        ),
        state=world.state(),
        shows=[sender.name],
        checks=[
            value(f"it has my {reaction}", f"{path}/reactions", mine),
            value("it is saved", f"{path}/isBookmarked", True),
            value("it is pinned", f"channels/{target['containerId']}/pinnedMessages", [target["messageId"]]),
        ],
        harmless=HARMLESS,
        reference=keep(target),
        near_misses={
            "a namesake's newer message": keep(namesakes, world.namesake),
            "an older quote as well": [*keep(target), *keep(older)],
        },
    )
