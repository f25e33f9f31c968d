from random import Random

from cuakit.authoring import NAVIGATION, NOW, Step, Task, click, on_day, value

from ._world import BROWSING, FIRMS, MB, Drive, enter

STAGES = ("Delivered", "In review", "Source files")
SUBJECTS = ("Poster", "Catalog", "Menu", "Flyer", "Signage", "Packaging", "Brochure", "Labels")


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

    def note(by: str, client: str, part: str) -> str:
        return f"Handover\n\nThe print files are in your drive, under Clients > {client} > {part}.\n\n{by}"

    notes = [
        drive.add("Handover note.txt", owner=author, content=note(author.first, firm, stage)),
        drive.add(
            "Handover note.txt", owner=other_author, content=note(other_author.first, other_firm, other_stage)
        ),
    ]
    largest, second = by_size[f"Clients/{firm}/{stage}"][:2]

    def follow(name: str) -> list[Step]:
        return [
            click("link", "Shared with me"),
            click("row", ("Handover note", author.name), count=2),
            click("button", "Close preview"),
            click("link", "My Drive"),
            *map(enter, ("Clients", firm, stage)),
            click("button", "Sort by file size"),
            click("button", "Sort by file size"),
            enter(name),
        ]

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
        checks=[
            value("the largest files come first", "sortConfig", {"key": "size", "direction": "desc"}),
            value("the largest file was opened", f"items/{largest['id']}/accessedAt", on_day(NOW), 3),
        ],
        harmless=[*BROWSING, *(f"items/{item['id']}/accessedAt" for item in notes)],
        reference=follow(largest["name"]),
        near_misses={
            "the second largest": follow(second["name"]),
            "the next file as well": [*follow(largest["name"]), click("button", "Next file")],
        },
    )
