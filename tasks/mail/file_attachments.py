# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import SEARCH, Person, Step, Task, any_of, click, detour, element, exactly, fill, value

from ._world import HARMLESS, Mailbox, pdf

DOCUMENTS = (
    "Signed lease",
    "Insurance renewal",
    "Quarterly forecast",
    "Expense summary",
    "Audit letter",
    "Tax forms",
    "Vendor list",
    "Payroll report",
    "Floor plan",
    "Service contract",
)


def make(rng: Random) -> Task:
    mailbox = Mailbox(rng)
    sender = mailbox.people[0]
    namesake = Person(sender.first, mailbox.people[1].last)
    misleading, *subjects = rng.sample(DOCUMENTS, 10)
    wanted, bare = subjects[:4], subjects[4:]
    label_id, label = rng.choice([("l1", "Work"), ("l4", "Finance")])
    targets = [
        mailbox.add(sender, subject, "Attached, as promised.", attachments=pdf(f"{subject}.pdf"))
        for subject in wanted
    ]
    for subject in bare:
        mailbox.add(sender, subject, "I will send the file over once it is signed.")
    mailbox.add(namesake, misleading, "Attached, as promised.", attachments=pdf(f"{misleading}.pdf"))

    def file_away(query: str, subjects: list[str]) -> list[Step]:
        ticks = [click("checkbox", "Select", within=element("row", subject)) for subject in subjects]
        tools = element("toolbar")
        return [
            fill("Search mail", f"{query}\n"),
            *ticks,
            click("button", "Labels", within=tools),
            click("menuitemcheckbox", label),
            click("button", "Archive", within=tools),
        ]

    archived = any_of("archive", "all-mail")
    return Task(
        split=SEARCH,
        difficulty="hard",
        instruction=(
            f"Put the {label} label on every email from {sender.name} that has an attachment, "
            "then archive those emails."
        ),
        state=mailbox.state(),
        shows=[mailbox.newest()["subject"]],
        checks=[
            check
            for email in targets
            for check in (
                value(f"“{email['subject']}” is labelled", f"emails/{email['id']}/labels", exactly(label_id)),
                value(f"“{email['subject']}” is archived", f"emails/{email['id']}/folder", archived),
            )
        ],
        harmless=HARMLESS,
        reference=file_away(sender.name, wanted),
        near_misses={
            "one is missed": file_away(sender.name, wanted[1:]),
            "a namesake's email too": file_away(sender.first, [*wanted, misleading]),
        },
        guesses={
            "every email from the sender": file_away(sender.name, subjects),
            "the namesake's email": file_away(namesake.name, [misleading]),
        },
        detours={
            "one with no attachment filed, then brought back": detour(
                slip=file_away(sender.name, bare[:1]),
                undo=[
                    click("row", bare[0]),
                    click("button", f"Remove label {label}"),
                    click("button", "Move to"),
                    click("menuitem", "Inbox"),
                ],
                finish=file_away(sender.name, wanted),
            )
        },
    )
