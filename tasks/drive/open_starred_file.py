from random import Random

from cuakit.authoring import NAVIGATION, NOW, Step, Task, click, on_day, value

from ._world import BROWSING, PROJECTS, Drive, enter


def make(rng: Random) -> Task:
    drive = Drive(rng)
    layout, drive.view_mode = rng.sample(("grid", "list"), 2)
    project, other_project = rng.sample(PROJECTS, 2)
    paper = rng.choice(("timeline", "quote", "brief", "site map"))
    name, other_name = f"{project} {paper}.pdf", f"{other_project} {paper}.pdf"
    wanted = drive.add(name, "Work Projects/Reports", starred=True)
    drive.add(other_name, "Work Projects", starred=True)
    drive.add(name)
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
        checks=[
            value(f"the {layout} view is on", "viewMode", layout),
            value("the starred copy was opened", f"items/{wanted['id']}/accessedAt", on_day(NOW)),
        ],
        harmless=BROWSING,
        reference=open_starred(name),
        near_misses={
            "the copy that is not starred": [switch, enter(name)],
            "another file as well": [
                *open_starred(name),
                click("button", "Close preview"),
                enter(other_name),
            ],
        },
    )
