# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import NAVIGATION, Step, Task, click, detour, select, value

from ._world import HARMLESS, Mailbox


def make(rng: Random) -> Task:
    mailbox = Mailbox(rng)
    box = rng.choice(["Snoozed", "Important", "Spam"])
    (label_id, label), (_, other_label) = rng.sample(
        [("l2", "Personal"), ("l3", "Travel"), ("l4", "Finance")], 2
    )
    seconds = rng.choice([5, 20, 30])

    def save(*hidden: str) -> list[Step]:
        return [
            click("link", "Settings"),
            select("Send cancellation period", f"{seconds} seconds"),
            click("radio", "Reply all"),
            *(click("checkbox", name) for name in hidden),
            click("button", "Save changes"),
        ]

    return Task(
        split=NAVIGATION,
        difficulty="medium",
        instruction=(
            f"I never use {box} or my {label} label, so hide both from the sidebar without deleting anything. "
            f"While you're in there, give me {seconds} seconds to undo a send and make Reply all the default."
        ),
        state=mailbox.state(),
        shows=[mailbox.newest()["subject"]],
        checks=[
            value(f"{box} is hidden", f"settings/sysLabelShown/sys_{box.lower()}", False),
            value(f"the {label} label is hidden", f"settings/userLabelShown/{label_id}", False),
            value(f"undo send lasts {seconds} seconds", "settings/undoSend", seconds),
            value("Reply all is the default", "settings/replyBehavior", "Reply all"),
        ],
        harmless=HARMLESS,
        reference=save(box, label),
        near_misses={
            "another label hidden": save(box, other_label),
            "Drafts hidden as well": save(box, label, "Drafts"),
        },
        detours={
            "a wrong label hidden, then shown again": detour(
                slip=save(other_label), undo=save(other_label), finish=save(box, label)
            )
        },
    )
