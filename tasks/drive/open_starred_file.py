# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import NAVIGATION, NOW, Step, Task, click, detour, on_day, only_if, value

from ._world import BROWSING, PROJECTS, Drive, act_on, enter


def make(rng: Random) -> Task:
    drive = Drive(rng)
    layout, drive.view_mode = rng.sample(("grid", "list"), 2)
    project, other_project = rng.sample(PROJECTS, 2)
    paper = rng.choice(("timeline", "quote", "brief", "site map"))
    name, other_name = f"{project} {paper}.pdf", f"{other_project} {paper}.pdf"
    wanted = drive.add(name, "Work Projects/Reports", starred=True)
    drive.add(other_name, "Work Projects", starred=True)
    drive.add(name)
    for third in rng.sample(
        [each for each in PROJECTS if each not in (project, other_project)], rng.randint(0, 5)
    ):
        drive.add(f"{third} {paper}.pdf", "Work Projects", starred=True)
    switch = click("button", f"{layout.title()} view")

    def open_starred(name: str) -> list[Step]:
        return [switch, click("link", "Starred"), enter(name)]

    return Task(
        split=NAVIGATION,
        difficulty="easy",
        instruction=(
            f"Switch my drive to the {layout} view, then open the copy of “{name}” that I starred. "
            "Don't open any other file."
        ),
        state=drive.state(),
        shows=["Work Projects", name],
        checks=only_if(
            value("the starred copy was opened", f"items/{wanted['id']}/accessedAt", on_day(NOW)),
            value(f"the {layout} view is on", "viewMode", layout),
        ),
        harmless=BROWSING,
        reference=open_starred(name),
        near_misses={
            "the view left as it was": open_starred(name)[1:],
            "another file as well": [
                *open_starred(name),
                click("button", "Close preview"),
                enter(other_name),
            ],
        },
        guesses={"the copy that is not starred": [switch, enter(name)]},
        detours={
            "the other copy starred, then unstarred": detour(
                slip=act_on(name, "Add to starred"),
                undo=act_on(name, "Remove from starred"),
                finish=open_starred(name),
            )
        },
    )
