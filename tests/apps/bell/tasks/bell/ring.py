from cuakit.authoring import RECORDS, Task, click, value


def make(rng):
    return Task(
        split=RECORDS,
        difficulty="easy",
        instruction="Ring the bell once.",
        state={"rings": 2},
        shows=["Rung 2 times"],
        checks=[value("it rang", "rings", 3)],
        reference=[click("button", "Ring")],
        near_misses={},
    )
