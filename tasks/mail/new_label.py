# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import RECORDS, Step, Task, click, created, detour, element, fill, point, text

from ._world import HARMLESS, PROJECTS, Mailbox

COLORS = {"Orange": "#f97316", "Green": "#22c55e", "Purple": "#8b5cf6", "Pink": "#ec4899", "Gray": "#6b7280"}


def make(rng: Random) -> Task:
    mailbox = Mailbox(rng)
    name = f"{rng.choice(PROJECTS)} {rng.choice(['launch', 'contracts', 'research'])}"
    color, other_color = rng.sample(list(COLORS), 2)

    def create(name: str, color: str) -> list[Step]:
        return [
            click("button", "Create new label"),
            fill("Label name", name),
            click("radio", color),
            click("button", "Create"),
        ]

    return Task(
        split=RECORDS,
        difficulty="easy",
        instruction=f"Create a label called “{name}” and make it {color.lower()}.",
        state=mailbox.state(),
        shows=[mailbox.newest()["subject"]],
        checks=[
            created(
                "labels",
                point("the label exists", {"name": text(name)}, 2),
                point(f"it is {color.lower()}", {"color": COLORS[color]}),
            )
        ],
        harmless=HARMLESS,
        reference=create(name, color),
        near_misses={
            "the wrong color": create(name, other_color),
            "a stray second label": create(name, color) + create("Untitled", color),
        },
        detours={
            "a wrongly named label, deleted": detour(
                slip=create("Untitled", color),
                undo=[
                    click("button", "Options for Untitled"),
                    click("menuitem", "Delete label"),
                    click("button", "Delete", within=element("dialog")),
                ],
                finish=create(name, color),
            )
        },
    )
