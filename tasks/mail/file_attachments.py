from random import Random

from cuakit.authoring import SEARCH, Person, Step, Task, any_of, click, element, exactly, fill, value

from ._world import HARMLESS, Mailbox, pdf

DOCUMENTS = (
    "Signed lease",
    "Insurance renewal",
    "Quarterly forecast",
    "Expense summary",
    "Audit letter",
    "Tax forms",
    "Vendor list",
)


def make(rng: Random) -> Task:
    mailbox = Mailbox(rng)
    sender = mailbox.people[0]
    namesake = Person(sender.first, mailbox.people[1].last)
    *wanted, bare, misleading = rng.sample(DOCUMENTS, 6)
    label_id, label = rng.choice([("l1", "Work"), ("l4", "Finance")])
    targets = [
        mailbox.add(sender, subject, "Attached, as promised.", days, attachments=pdf(f"{subject}.pdf"))
        for subject, days in zip(wanted, (2.4, 9.3, 13.1, 19.6), strict=True)
    ]
    mailbox.add(sender, bare, "I will send the file over once it is signed.", 6)
    mailbox.add(namesake, misleading, "Attached, as promised.", 8, attachments=pdf(f"{misleading}.pdf"))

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
    )
