# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import SEARCH, Step, Task, click, detour, element, value

from ._world import HARMLESS, PROJECTS, Drive, act_on, search

CLIPS = ("teaser", "interview", "walkthrough", "rough cut", "site visit", "outtakes", "launch film")
PLACES = ("", "Work Projects", "Work Projects/Design Assets", "Photos", "Clients")


def make(rng: Random) -> Task:
    drive = Drive(rng)
    project, other_project = rng.sample(PROJECTS, 2)
    year, other_year = rng.sample(("2024", "2025", "2026"), 2)
    names = [f"{project} {clip}.mp4" for clip in rng.sample(CLIPS, 5)]
    videos = [drive.add(name, place) for name, place in zip(names[:4], rng.sample(PLACES, 4), strict=True)]
    binned = videos[-1]
    binned["trashed"] = True
    drive.add(names[4], owner=rng.choice(drive.others))
    drive.add(f"{project} voiceover.mp3", "Work Projects")
    drive.add(f"{project} video script", "Work Projects", "doc")
    drive.add(f"{project} poster frame.png", "Work Projects/Design Assets")
    drive.add(f"{project} raw footage.zip", "Archive")
    drive.add(f"{project} storyboard.pdf", "Work Projects", trashed=True)
    drive.add(f"{other_project} teaser.mp4", "Work Projects")
    drive.add(f"{other_project} interview.mp4", trashed=True)
    target = drive.folder(f"Archive/{year}/Footage")
    drive.folder(f"Archive/{other_year}/Footage")

    def move_to(place: str) -> list[Step]:
        return [click("radio", place), click("button", "Move", within=element("dialog"))]

    restore = [click("link", "Trash"), *act_on(binned["name"], "Restore")]
    footage = f"Archive / {year} / Footage"

    def gather(chosen: list[str], year: str) -> list[Step]:
        return [
            *restore,
            search(project),
            click("button", "Type"),
            click("menuitemcheckbox", "Video"),
            *(click("checkbox", "Select", within=element("row", name)) for name in chosen),
            click("button", "Move"),
            *move_to(f"Archive / {year} / Footage"),
        ]

    return Task(
        split=SEARCH,
        difficulty="hard",
        instruction=(
            f"Move every video that I own with “{project}” in its name into Archive > {year} > Footage. I put one "
            "of them in the trash by mistake, so restore that one and move it too."
        ),
        state=drive.state(),
        shows=["Work Projects", "Archive"],
        checks=[
            value("the trashed video is restored", f"items/{binned['id']}/trashed", False),
            *(value(f"{v['name']} is moved", f"items/{v['id']}/parentId", target["id"]) for v in videos),
        ],
        harmless=HARMLESS,
        reference=gather(names[:4], year),
        near_misses={
            "another year's folder": gather(names[:4], other_year),
            "a colleague's video too": gather(names, year),
        },
        guesses={
            "everything with the name": [
                *restore,
                search(project),
                click("button", "Select all"),
                click("button", "Move"),
                *move_to(footage),
            ]
        },
        detours={
            "a colleague's video moved, then moved back": detour(
                slip=[search(project), *act_on(names[4], "Move"), *move_to(footage)],
                undo=[*act_on(names[4], "Move"), *move_to("My Drive")],
                finish=gather(names[:4], year),
            )
        },
    )
