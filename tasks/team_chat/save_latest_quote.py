# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import (
    SEARCH,
    Person,
    Step,
    Task,
    click,
    detour,
    element,
    exactly,
    fill,
    hover,
    select,
    value,
)

from ._world import HARMLESS, Json, Workspace

SERVICES = ("catering", "translation", "photography", "printing", "venue", "shipping", "furniture", "signage")
REACTIONS = {"Like": ("👍", "thumbs up"), "Heart": ("❤️", "heart"), "Laugh": ("😂", "laugh")}
CHASERS = (
    "Has anyone in finance looked at the {} quote yet?",
    "I have put the {} quote on Thursday's agenda.",
    "Who needs to sign the {} quote?",
    "Please keep the {} quote out of the public deck.",
    "I am still waiting for comments on the {} quote.",
)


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
    oldest = quote(sender, service, 12)
    quote(sender, other, 1)
    # How many newer messages stand above the target in a search differs with the seed.
    for line in rng.sample(CHASERS, rng.randint(0, len(CHASERS))):
        world.say(rng.choice(world.channels), sender, line.format(service), rng.uniform(0.5, 5.5))

    def keep(message: Json, person: Person = sender, undo: bool = False) -> list[Step]:
        post = element("article", message["content"])
        return [
            fill("Search", f"{service} quote\n"),
            select("From", person.name),
            click("link", message["content"]),
            hover("article", message["content"]),
            click("button", f"{button} {emoji}", within=post),
            hover("article", message["content"]),
            click("button", "More options", within=post),
            click("menuitem", "Unsave message" if undo else "Save message"),
            hover("article", message["content"]),
            click("button", "More options", within=post),
            click("menuitem", "Unpin message" if undo else "Pin message"),
        ]

    path = f"messages/{target['containerId']}/{target['messageId']}"
    mine = exactly({"emoji": emoji, "users": [world.id(world.me)]})
    return Task(
        split=SEARCH,
        difficulty="medium",
        instruction=(
            f"Find the most recent message in which {sender.name} gives the amount of the {service} quote. "
            f"React to it with a {reaction}, save it, and pin it in its channel."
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
        near_misses={"an older quote as well": [*keep(target), *keep(older)]},
        guesses={
            "a namesake's newer message": keep(namesakes, world.namesake),
            "every amount": [*keep(target), *keep(older), *keep(oldest)],
        },
        detours={
            "an older quote, taken back": detour(
                slip=keep(older), undo=keep(older, undo=True), finish=keep(target)
            )
        },
    )
