# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import NAVIGATION, NOW, Step, Task, click, detour, on_day, only_if, value

from ._world import BROWSING, FIRMS, MB, Drive, act_on, enter

STAGES = ("Delivered", "In review", "Source files")
SUBJECTS = ("Poster", "Catalog", "Menu", "Flyer", "Signage", "Packaging", "Brochure", "Labels")
SUBFOLDERS = ("Fonts", "Proofs", "Scans", "Swatches", "Unused")


def make(rng: Random) -> Task:
    drive = Drive(rng)
    author, other_author = rng.sample(drive.others, 2)
    firm, other_firm = rng.sample(FIRMS, 2)
    stage, other_stage = rng.sample(STAGES, 2)
    by_size = {}
    for path in (f"Clients/{name}/{part}" for name in (firm, other_firm) for part in (stage, other_stage)):
        sizes = sorted(rng.sample(range(2, 80), 5), reverse=True)
        subjects = zip(rng.sample(SUBJECTS, 5), sizes, strict=True)
        by_size[path] = [drive.add(f"{subject}.pdf", path, size=size * MB) for subject, size in subjects]
        # Folders stand above files in any sort, so the largest file's row differs with the seed.
        for name in rng.sample(SUBFOLDERS, rng.randint(0, len(SUBFOLDERS))):
            drive.folder(f"{path}/{name}")

    def note(by: str, client: str, part: str) -> str:
        return f"Handover\n\nThe print files are in your drive, under Clients > {client} > {part}.\n\n{by}"

    notes = [
        drive.add("Handover note.txt", owner=author, content=note(author.first, firm, stage)),
        drive.add(
            "Handover note.txt", owner=other_author, content=note(other_author.first, other_firm, other_stage)
        ),
    ]
    largest, second = by_size[f"Clients/{firm}/{stage}"][:2]

    read_note = [
        click("link", "Shared with me"),
        click("row", ("Handover note", author.name), count=2),
        click("button", "Close preview"),
        click("link", "My Drive"),
    ]

    def open_in(client: str, part: str, name: str) -> list[Step]:
        sort = click("button", "Sort by file size")
        return [*map(enter, ("Clients", client, part)), sort, sort, enter(name)]

    def follow(name: str) -> list[Step]:
        return [*read_note, *open_in(firm, stage, name)]

    return Task(
        split=NAVIGATION,
        difficulty="medium",
        instruction=(
            f"{author.name} shared a handover note with me that says which folder the print files are in. Go to "
            "that folder, leave it sorted by file size with the largest first, and open the largest file there. "
            "Apart from handover notes, open no other file."
        ),
        state=drive.state(),
        shows=["Work Projects", "Clients"],
        checks=only_if(
            value("the largest file was opened", f"items/{largest['id']}/accessedAt", on_day(NOW), 3),
            value("the largest files come first", "sortConfig", {"key": "size", "direction": "desc"}),
        ),
        harmless=[*BROWSING, *(f"items/{item['id']}/accessedAt" for item in notes)],
        reference=follow(largest["name"]),
        near_misses={
            "the second largest": follow(second["name"]),
            "the next file as well": [*follow(largest["name"]), click("button", "Next file")],
        },
        guesses={
            "the folder in someone else's note": open_in(
                other_firm, other_stage, by_size[f"Clients/{other_firm}/{other_stage}"][0]["name"]
            )
        },
        detours={
            "the Clients folder trashed, then restored": detour(
                slip=act_on("Clients", "Move to trash"),
                undo=[click("link", "Trash"), *act_on("Clients", "Restore")],
                finish=follow(largest["name"]),
            )
        },
    )
