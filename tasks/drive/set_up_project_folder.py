# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import RECORDS, Step, Task, click, created, detour, exactly, fill, point, text

from ._world import COLORS, FIRMS, HARMLESS, PROJECTS, Drive, act_on, enter, invite


def make(rng: Random) -> Task:
    drive = Drive(rng)
    firms = rng.sample(FIRMS, 5)
    for firm in firms:
        drive.add("Agreement.pdf", f"Clients/{firm}")
    firm = firms[0]
    drive.folder(f"Archive/{firm}")
    name = f"{rng.choice(PROJECTS)} {rng.choice(['rebrand', 'campaign', 'website'])}"
    color = rng.choice(list(COLORS))
    description = f"Due in {rng.choice(['April', 'May', 'June', 'July'])}, order {rng.randint(1000, 9999)}"
    editor, guest = rng.sample(drive.others, 2)
    role = rng.choice(("viewer", "commenter"))

    def set_up(top: str, role: str) -> list[Step]:
        return [
            enter(top),
            enter(firm),
            click("button", "New"),
            click("menuitem", "New folder"),
            fill("Folder name", name),
            click("button", "Create"),
            *act_on(name, color.title(), "menuitemradio"),
            *act_on(name, "Details"),
            fill("Description", description),
            click("button", "Save description"),
            click("button", "Manage access"),
            *invite(editor, "editor"),
            *invite(guest, role),
            click("button", "Done"),
        ]

    shares = ({"userId": drive.id_of(editor), "role": "editor"}, {"userId": drive.id_of(guest), "role": role})
    return Task(
        split=RECORDS,
        difficulty="hard",
        instruction=(
            f"In Clients > {firm}, create a folder called “{name}”. Color it {color}, give it the description "
            f"“{description}”, and share it with {editor.name} as an editor and {guest.name} as a {role}."
        ),
        state=drive.state(),
        shows=["Work Projects", "Clients"],
        checks=[
            created(
                "items",
                point("the folder exists", {"name": text(name), "type": "folder", "trashed": False}),
                point(
                    "it is in the client's folder",
                    {"parentId": drive.folder(f"Clients/{firm}")["id"]},
                    required=True,
                ),
                point(f"it is {color}", {"color": COLORS[color]}),
                point("it has the description", {"description": text(description)}),
                point("it is shared with those two", {"sharedWith": exactly(*shares)}, 2),
            )
        ],
        harmless=HARMLESS,
        reference=set_up("Clients", role),
        near_misses={
            "in the archived folder": set_up("Archive", role),
            "two editors": set_up("Clients", "editor"),
            "a stray document too": [
                *set_up("Clients", role),
                click("button", "New"),
                click("menuitem", "Document"),
            ],
        },
        detours={
            "made in the archived folder, then trashed": detour(
                slip=set_up("Archive", role),
                undo=[
                    *act_on(name, "Move to trash"),
                    click("button", "Close details"),
                    click("link", "My Drive", nth=0),
                ],
                finish=set_up("Clients", role),
            )
        },
    )
