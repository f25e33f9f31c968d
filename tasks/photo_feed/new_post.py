# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    click,
    containing,
    created,
    detour,
    element,
    exactly,
    fill,
    point,
    text,
)

from ._world import HARMLESS, ME, PLACES, Circle

PHOTOS = {
    "Mountain ridge": "Worth every switchback",
    "Pine forest": "Nothing but birdsong",
    "City skyline": "Home from above",
    "Rolling hills": "The long way round",
}


def make(rng: Random) -> Task:
    circle = Circle(rng)
    photo, other_photo = rng.sample(list(PHOTOS), 2)
    caption, place = PHOTOS[photo], rng.choice(PLACES)

    def post(name: str, place: str = place) -> list[Step]:
        return [
            click("button", "Create"),
            click("radio", name),
            fill("Caption", caption),
            fill("Location", place),
            click("switch", "Hide the like count"),
            click("button", "Share", within=element("dialog")),
        ]

    options = click("button", "Post options", nth=0)
    return Task(
        split=RECORDS,
        difficulty="medium",
        instruction=(
            f"Post my “{photo}” photo with the caption “{caption}” and {place} as the location. "
            "I don't want the like count to show on it."
        ),
        state=circle.state(),
        shows=[circle.me["username"]],
        checks=[
            created(
                "posts",
                point("the post has the caption", {"userId": ME, "caption": text(caption)}),
                point("it shows that photo", {"images": exactly(containing(photo.replace(" ", "-")))}),
                point("it has the location", {"location": text(place)}),
                point("its like count is hidden", {"hideLikes": True}),
            )
        ],
        harmless=HARMLESS,
        reference=post(photo),
        near_misses={"another photo": post(other_photo), "posted twice": post(photo) + post(photo)},
        detours={
            "another photo is posted, and deleted": detour(
                slip=post(other_photo),
                undo=[options, click("menuitem", "Delete post"), click("button", "Delete")],
                finish=post(photo),
            ),
            "a wrong location is edited": detour(
                slip=post(photo, "Home"),
                undo=[options, click("menuitem", "Edit post"), fill("Location", f"{place}\n")],
                finish=[],
            ),
        },
    )
