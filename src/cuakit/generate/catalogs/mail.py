"""The catalog of `mail`: the emails in an inbox, labels and settings."""

from __future__ import annotations

from typing import Any

from cuakit.authoring import (
    NOW,
    Step,
    any_of,
    click,
    containing,
    created,
    element,
    exactly,
    fill,
    hover,
    on_day,
    point,
    select,
    text,
    value,
)
from cuakit.generate import (
    ELSEWHERE,
    Account,
    Catalog,
    Change,
    Choice,
    Day,
    Flag,
    Kind,
    Link,
    Note,
    Place,
    Record,
    Someone,
    Start,
    Text,
    User,
    World,
)
from cuakit.generate.catalogs.shared import BACKGROUNDS, REMARKS, ago, at, combined

COLORS = {"red": "#ef4444", "orange": "#f97316", "green": "#22c55e", "blue": "#3b82f6", "purple": "#8b5cf6"}
SUBJECTS = combined(
    ("{} kickoff notes", "{} budget review", "Timeline for {}", "Feedback on {}", "{} contract")
)
SNOOZES = {"tomorrow": NOW.replace(day=12), "next week": NOW.replace(day=16)}

INBOX = Place([click("link", "Inbox")])
SETTINGS = Place([click("link", "Settings")])
TOOLS = element("toolbar")


def opened(email: Record) -> Place:
    return Place([click("row", email.name)], INBOX)


COLOR = Choice("color", list(COLORS), noun="color")
LABEL = Kind(
    "label",
    nouns=("label", "labels"),
    names="Clients Receipts Hiring Legal Vendors Planning Events Reading Training Expenses Partners".split(),
    called=("the label “{name}”", "my “{name}” label"),
    listed=lambda label: INBOX,
    fields=[COLOR],
    count=(4, 5),
)
LABEL_NAME = LABEL.new_name("label name")

SENDER = Someone(
    "sender",
    noun="sender",
    that=("from {value}", "sent by {value}"),
    ask=("Who sent {it}?", "Who is the sender of {it}?"),
    of=("the person who sent {it}", "the sender of {it}"),
)
RECEIVED = Day(
    "received",
    range(-40, 0),
    above=("received after {value}", "that arrived after {value}"),
    below=("received before {value}", "dated before {value}"),
    most=("newest {noun}", "most recent {noun}", "latest {noun}"),
    least=("oldest {noun}", "earliest {noun}"),
    ask=("On what date did I receive {it}?", "What is the date of {it}?"),
)
LABELED = Link(
    "label",
    LABEL,
    noun="label",
    that=("labeled “{value}”", "with the “{value}” label"),
    ask=("Which label is on {it}?", "What label did I give {it}?"),
    of="the label that is on {it}",
)
STARRED = Flag("starred", yes=("starred {noun}", "with a star"), no=("without a star", "unstarred {noun}"))
IMPORTANT = Flag("important", yes="marked as important", share=0.2)
ATTACHMENT = Flag(
    "attachment", yes=("with an attachment", "that {has} an attachment"), no="without an attachment"
)
EMAIL = Kind(
    "email",
    nouns=("email", "emails"),
    scope="in my inbox",
    names=SUBJECTS,
    name_is="subject",
    called=("the email “{name}”", "the email with the subject “{name}”", "the “{name}” email"),
    listed=lambda email: INBOX,
    fields=[
        SENDER,
        RECEIVED,
        LABELED,
        STARRED,
        IMPORTANT,
        ATTACHMENT,
        Note("body", BACKGROUNDS, shown=opened),
    ],
    count=(9, 15),
)
RECIPIENT = Someone("recipient", noun="recipient", by_address=True)
WORDS = Text("words", REMARKS, noun="wording")

DENSITY = Choice("density", ("Default", "Comfortable", "Compact"), noun="density")
UNDO = Choice("undo", ("5 seconds", "10 seconds", "20 seconds", "30 seconds"), noun="undo period")
ACCOUNT = Account(DENSITY, UNDO)


def _toggle(email: Record, button: str, field: str, to: bool) -> Change:
    check = value(f"“{email.name}” is {'' if to else 'not '}{field}", f"emails/{email.id}/{field}", to)
    return Change(INBOX, [click("button", button, within=element("row", email.name))], [check])


@EMAIL.operation("star {it}", "put a star on {it}", "add a star to {it}", needs={STARRED: False})
def star(email: Record) -> Change:
    return _toggle(email, "Star", "starred", True)


@EMAIL.operation("unstar {it}", "take the star off {it}", "remove the star from {it}", needs={STARRED: True})
def unstar(email: Record) -> Change:
    return _toggle(email, "Star", "starred", False)


@EMAIL.operation("mark {it} as important", "flag {it} as important", needs={IMPORTANT: False})
def mark_important(email: Record) -> Change:
    return _toggle(email, "Important", "important", True)


@EMAIL.operation(
    "add the label “{label}” to {it}",
    "tag {it} with the “{label}” label",
    sets=LABELED,
    indirect="tag {it} with {label}",
)
def add_label(email: Record, label: Record) -> Change:
    steps = [click("button", "Labels", within=TOOLS), click("menuitemcheckbox", label.name)]
    both = exactly(email.label.id, label.id)
    return Change(
        opened(email), steps, [value(f"“{email.name}” is labeled", f"emails/{email.id}/labels", both)]
    )


@EMAIL.operation("take the label off {it}", "remove the label from {it}", touches=[LABELED])
def remove_label(email: Record) -> Change:
    check = value(f"“{email.name}” has no label", f"emails/{email.id}/labels", [])
    return Change(opened(email), [click("button", "Remove label")], [check])


def _move(email: Record, button: str, *folders: str) -> Change:
    check = value(f"“{email.name}” is in {folders[0]}", f"emails/{email.id}/folder", any_of(*folders))
    return Change(opened(email), [click("button", button, within=TOOLS)], [check], then=INBOX)


@EMAIL.operation("archive {it}", "move {it} to the archive", final=True)
def archive(email: Record) -> Change:
    return _move(email, "Archive", "archive", "all-mail")


@EMAIL.operation("move {it} to the trash", "put {it} in the trash", alone=True)
def trash(email: Record) -> Change:
    return _move(email, "Delete", "trash")


@EMAIL.operation("report {it} as spam", "mark {it} as spam", alone=True)
def report_spam(email: Record) -> Change:
    return _move(email, "Report spam", "spam")


@EMAIL.operation("snooze {it} until {when}", takes=[Choice("when", list(SNOOZES))], final=True)
def snooze(email: Record, when: str) -> Change:
    path = f"emails/{email.id}"
    checks = [
        value(f"“{email.name}” is snoozed", f"{path}/folder", "snoozed"),
        value(f"“{email.name}” returns {when}", f"{path}/snoozedUntil", on_day(SNOOZES[when])),
    ]
    steps = [click("button", "Snooze", within=TOOLS), click("menuitem", when.capitalize())]
    return Change(opened(email), steps, checks, then=INBOX)


def _sent_to(person: User) -> dict[str, Any]:
    only = {"to": exactly({"email": text(person.email)}), "cc": [], "bcc": []}
    return {"folder": "sent", "scheduledFor": None, **only}


# A reply joins the conversation, whose row then shows the reply's date and sender.
@EMAIL.operation(
    "reply to {it} with “{words}”",
    "answer {it} with the words “{words}”",
    takes=[WORDS],
    indirect="reply to {it} with {words}",
    final=True,
)
def reply(email: Record, words: str) -> Change:
    identity = _sent_to(email.sender) | {"threadId": f"t-{email.id}", "body": containing(words)}
    steps = [click("button", "Reply to this message"), fill("Reply body", words), click("button", "Send")]
    return Change(opened(email), steps, [created("emails", point(f"“{email.name}” is answered", identity))])


@EMAIL.operation(
    "forward {it} to {recipient}",
    takes=[RECIPIENT],
    indirect="forward {it} to {recipient}",
    unlike=[SENDER],
)
def forward(email: Record, recipient: User) -> Change:
    identity = _sent_to(recipient) | {"subject": containing("Fwd", email.name)}
    steps = [click("button", "Forward"), fill("To", recipient.email), click("button", "Send")]
    return Change(opened(email), steps, [created("emails", point(f"“{email.name}” is forwarded", identity))])


def _editing(label: Record) -> list[Step]:
    name = label.name
    return [hover("link", name), click("button", f"Options for {name}"), click("menuitem", "Edit label")]


@LABEL.operation(
    "rename {it} to “{name}”",
    "change the name of {it} to “{name}”",
    sets=LABEL_NAME,
    indirect="rename {it} to {name}",
)
def rename_label(label: Record, name: str) -> Change:
    steps = [*_editing(label), fill("Label name", name), click("button", "Save")]
    return Change(
        INBOX, steps, [value(f"the label is called “{name}”", f"labels/{label.id}/name", text(name))]
    )


@LABEL.operation(
    "make {it} {color}", "change the color of {it} to {color}", sets=COLOR, indirect="give {it} {color}"
)
def recolor_label(label: Record, color: str) -> Change:
    steps = [*_editing(label), click("radio", color.title()), click("button", "Save")]
    return Change(
        INBOX, steps, [value(f"“{label.name}” is {color}", f"labels/{label.id}/color", COLORS[color])]
    )


@ACCOUNT.operation(
    "create a label called “{name}” in {color}",
    "add a new label, “{name}”, and make it {color}",
    takes=[LABEL_NAME, COLOR],
    adds=[LABEL],
)
def create_label(account: Record, name: str, color: str) -> Change:
    steps = [click("button", "Create new label"), fill("Label name", name), click("radio", color.title())]
    check = created(
        "labels",
        point(f"“{name}” exists", {"name": text(name)}),
        point(f"it is {color}", {"color": COLORS[color]}),
    )
    return Change(INBOX, [*steps, click("button", "Create", within=element("dialog"))], [check])


@ACCOUNT.operation(
    "send {recipient} an email with the subject “{subject}” and the text “{words}”",
    "email “{words}” to {recipient} with the subject “{subject}”",
    takes=[
        RECIPIENT,
        Text("subject", ("Quick update", "Following up", "About next week", "One more thought")),
        WORDS,
    ],
    indirect="send an email with the subject “{subject}” and the text “{words}” to {recipient}",
)
def send(account: Record, recipient: User, subject: str, words: str) -> Change:
    steps = [
        click("button", "Compose"),
        fill("To", recipient.email),
        fill("Subject", subject),
        fill("Message body", words),
    ]
    check = created(
        "emails",
        point(f"an email is sent to {recipient.name}", _sent_to(recipient)),
        point("it has the subject", {"subject": text(subject)}),
        point("it has the text", {"body": containing(words)}),
    )
    return Change(INBOX, [*steps, click("button", "Send")], [check])


def _setting(step: Step, key: str, expected: Any) -> Change:
    check = value(f"the setting {key} is changed", f"settings/{key}", expected)
    return Change(SETTINGS, [step, click("button", "Save changes")], [check], then=INBOX)


@ACCOUNT.operation(
    "set the density of my mail to {density}",
    "switch the inbox to the {density} density",
    sets=DENSITY,
    indirect="switch the inbox to {density}",
)
def set_density(account: Record, density: str) -> Change:
    return _setting(click("radio", density), "density", density.lower())


@ACCOUNT.operation(
    "set the undo send period to {undo}", "change the send cancellation period to {undo}", sets=UNDO
)
def set_undo_period(account: Record, undo: str) -> Change:
    return _setting(select("Send cancellation period", undo), "undoSend", int(undo.split()[0]))


@ACCOUNT.operation(
    "replace my email signature with “{signature}”",
    "change my signature to just “{signature}”",
    takes=[
        Text(
            "signature", ("Sent from the road", "Warm regards", "With thanks", "Talk soon"), noun="signature"
        )
    ],
    indirect="replace my email signature with {signature}",
)
def set_signature(account: Record, signature: str) -> Change:
    return _setting(fill("Signature", signature), "signature", text(signature))


def _address(person: User) -> dict[str, str]:
    return {"name": person.name, "email": person.email}


def _message(key: str, sender: User, to: User, subject: str, body: str, **fields: Any) -> dict[str, Any]:
    return {
        "id": key,
        "threadId": f"t-{key}",
        "from": _address(sender),
        "to": [_address(to)],
        "cc": [],
        "bcc": [],
        "subject": subject,
        "body": f"<p>Hi {to.first},</p><p>{body}</p><p>{sender.first}</p>",
        "snippet": f"Hi {to.first}, {body}"[:60],
        "read": True,
        "starred": False,
        "important": False,
        "labels": [],
        "category": "primary",
        "folder": "inbox",
        "attachments": [],
    } | fields


def _email(email: Record) -> dict[str, Any]:
    file = {"id": f"a-{email.id}", "name": "Notes.pdf", "size": "61 KB", "type": "application/pdf", "url": ""}
    return _message(email.id, email.sender, email.world.me, email.name, email.body) | {
        "timestamp": at(email.received, 8 + email.number % 9, email.number * 7 % 60),
        "read": email.number % 4 > 0,
        "starred": email.starred,
        "important": email.important,
        "labels": [email.label.id],
        "attachments": [file] * email.attachment,
    }


def state(world: World) -> dict[str, Any]:
    me, (account,) = world.me, world[ACCOUNT]
    # Everybody has been written to, so that each address can be found.
    sent = [
        _message(f"sent-{person.id}", me, person, "Catching up", "Are you free this week?", folder="sent")
        | {"timestamp": ago(45 + number)}
        for number, person in enumerate(world.people)
    ]
    return {
        "user": {"userId": "u1", "username": me.name, "email": me.email, "avatar": ""},
        "emails": sorted(
            [*map(_email, world[EMAIL]), *sent], key=lambda email: email["timestamp"], reverse=True
        ),
        "labels": [
            {"id": label.id, "name": label.name, "color": COLORS[label.color]} for label in world[LABEL]
        ],
        "drafts": [],
        "settings": {
            "density": account.density.lower(),
            "undoSend": int(account.undo.split()[0]),
            "signature": f"--\n{me.name}",
            "categoryTabs": {
                "primary": True,
                "social": False,
                "promotions": False,
                "updates": False,
                "forums": False,
            },
            "replyBehavior": "Reply",
            "language": "English (US)",
            "sysLabelShown": {},
            "userLabelShown": {},
        },
    }


CATALOG = Catalog(
    kinds=[LABEL, EMAIL, ACCOUNT],
    state=state,
    starts=[
        Start("/", INBOX, lambda world: world[EMAIL][0].name),
        Start("/#/sent", ELSEWHERE, lambda world: world.people[0].name),
    ],
    where="in my mail",
    harmless=["emails/*/read"],
)
