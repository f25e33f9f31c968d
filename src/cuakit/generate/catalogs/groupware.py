"""The catalog of `groupware`: the messages in an inbox, the contacts who sent them, and tasks."""

from __future__ import annotations

from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from cuakit.authoring import (
    NOW,
    Step,
    any_of,
    at_time,
    click,
    containing,
    created,
    element,
    exactly,
    fill,
    iso,
    on_day,
    point,
    removed,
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
from cuakit.generate.catalogs.shared import BACKGROUNDS, COMPANIES, CONTACTS, REMARKS, ago, at, combined

CATEGORIES = {"Billing": "#0078D4", "Legal": "#8764B8", "Staffing": "#107C10", "Travel": "#FF8C00"}
SYSTEM_FOLDERS = {
    "inbox": "Inbox",
    "drafts": "Drafts",
    "sentitems": "Sent Items",
    "deleteditems": "Deleted Items",
    "junkemail": "Junk Email",
    "archive": "Archive",
}
OWN_FOLDERS = ("Approvals", "Newsletters", "Reference", "Suppliers")
SLOTS = {
    "10:00 AM to 11:00 AM": (time(10), time(11)),
    "1:30 PM to 2:15 PM": (time(13, 30), time(14, 15)),
    "3:00 PM to 4:30 PM": (time(15), time(16, 30)),
}

DIALOG = element("dialog")
SAVE = click("button", "Save", within=DIALOG)


def _module(name: str) -> Place:
    return Place([click("button", name, within=element("navigation", "Modules"))])


INBOX, CALENDAR, PEOPLE, TASKS = map(_module, ("Mail", "Calendar", "People", "Tasks"))
# Each setting is stored as it is changed, and Save only closes the panel.
SETTINGS = Place([click("button", "Settings")], leave=[SAVE])


def opened(message: Record) -> Place:
    return Place([click("row", message.name)], INBOX)


def card(contact: Record) -> Place:
    return Place([click("row", contact.name)], PEOPLE)


COMPANY = Choice(
    "company",
    COMPANIES[::9],
    noun="company",
    that=("at {value}", "working at {value}"),
    ask=("Which company does {it} work for?", "Where does {it} work?"),
    of="the company of {it}",
)
JOB = Choice(
    "job",
    ("Architect", "Copywriter", "Paralegal", "Surveyor", "Treasurer"),
    noun="job title",
    that="with the job title “{value}”",
    ask="What is the job title of {it}?",
    of="the job title of {it}",
)
FAVORITE = Flag("favorite", yes=("favorite {noun}", "in my favorites"), no="that {is} not in my favorites")
CONTACT = Kind(
    "contact",
    nouns=("contact", "contacts"),
    names=CONTACTS,
    name_is="name",
    is_person=True,
    called=("the contact {name}", "my contact {name}"),
    listed=lambda contact: PEOPLE,
    fields=[
        COMPANY,
        JOB,
        FAVORITE,
        Note("notes", BACKGROUNDS, shown=card, of="the {noun} given in my notes on {it}"),
    ],
    count=(6, 9),
)

CATEGORY = Choice(
    "category",
    list(CATEGORIES),
    noun="category",
    that=("in the “{value}” category", "categorized as “{value}”"),
    ask=("Which category is on {it}?", "What is the category of {it}?"),
    of="the category of {it}",
)
SENDER = Link(
    "sender",
    CONTACT,
    noun="sender",
    that=("from {value}", "sent by {value}"),
    through="from {it}",
    ask="What is the full name of the sender of {it}?",
)
COPIED = Someone(
    "copied",
    noun="Cc recipient",
    shown=opened,
    that=("with {value} on Cc", "copied to {value}"),
    ask=("Who is on Cc in {it}?", "Who was copied on {it}?"),
    of="the person on Cc in {it}",
)
RECEIVED = Day(
    "received",
    range(-35, 0),
    above=("received after {value}", "dated after {value}"),
    below=("received before {value}", "that came in before {value}"),
    most=("newest {noun}", "most recent {noun}"),
    least=("oldest {noun}", "earliest {noun}"),
    ask=("On what date did I get {it}?", "What is the date of {it}?"),
)
FLAGGED = Flag("flagged", yes=("flagged {noun}", "with a flag"), no=("unflagged {noun}", "without a flag"))
MESSAGE = Kind(
    "message",
    nouns=("message", "messages"),
    scope="in my inbox",
    names=combined(("Quote for {}", "{} site visit", "Revised {} schedule", "{} purchase order")),
    name_is="subject",
    called=("the message “{name}”", "the email “{name}”", "the message with the subject “{name}”"),
    listed=lambda message: INBOX,
    fields=[
        SENDER,
        COPIED,
        RECEIVED,
        CATEGORY,
        FLAGGED,
        Flag("attachment", yes="with an attachment", no="without an attachment"),
        Note("body", BACKGROUNDS, shown=opened),
    ],
)
WORDS = Text("words", REMARKS, noun="wording")

DUE = Day(
    "due",
    range(1, 36),
    noun="due date",
    above="due after {value}",
    below="due before {value}",
    most="with the latest due date",
    least="with the earliest due date",
    ask=("On what date is {it} due?", "What is the due date of {it}?"),
    of="the due date of {it}",
)
IMPORTANT = Flag("important", yes=("important {noun}", "starred as important"), no="that {is} not important")
TASK = Kind(
    "task",
    nouns=("task", "tasks"),
    names=combined(("Proofread the {} flyer", "Renew the {} permit", "Order {} samples")),
    name_is="title",
    called=("the task “{name}”", "my “{name}” task"),
    listed=lambda task: TASKS,
    fields=[DUE, CATEGORY, IMPORTANT],
    count=(7, 11),
)
ACCOUNT = Account()


def _command(name: str) -> Step:
    return click("button", name, within=element("toolbar", "Commands"))


def _typed(day: date) -> str:
    return f"{day:%b} {day.day}, {day.year}"


def _email_of(contact: Record) -> str:
    return f"{contact.name.replace(' ', '.')}@example.org".lower()


@MESSAGE.operation("flag {it}", "flag {it} for follow-up", needs={FLAGGED: False})
def flag(message: Record) -> Change:
    check = value(f"“{message.name}” is flagged", f"messages/{message.id}/flag/flagStatus", "flagged")
    return Change(opened(message), [_command("Flag")], [check])


@MESSAGE.operation("pin {it}", "pin {it} to the top of the list")
def pin(message: Record) -> Change:
    check = value(f"“{message.name}” is pinned", f"messages/{message.id}/isPinned", True)
    return Change(opened(message), [_command("Pin")], [check])


@MESSAGE.operation(
    "add the category “{category}” to {it}",
    "give {it} “{category}” as a second category",
    sets=CATEGORY,
    indirect="give {it} {category} as a second category",
)
def categorize(message: Record, category: str) -> Change:
    both = exactly(message.category, category)
    check = value(f"“{message.name}” is categorized", f"messages/{message.id}/categories", both)
    return Change(opened(message), [_command("Categorize"), click("menuitemcheckbox", category)], [check])


def _move(message: Record, steps: list[Step], folder: str) -> Change:
    check = value(f"“{message.name}” is moved", f"messages/{message.id}/parentFolderId", f"folder-{folder}")
    return Change(opened(message), steps, [check], then=INBOX)


@MESSAGE.operation(
    "move {it} to the “{folder}” folder",
    "file {it} under “{folder}”",
    takes=[Choice("folder", OWN_FOLDERS, noun="mail folder")],
    indirect="move {it} to {folder}",
    final=True,
)
def file_message(message: Record, folder: str) -> Change:
    return _move(message, [_command("Move to"), click("menuitem", folder)], folder.lower())


@MESSAGE.operation("move {it} to Junk Email", "mark {it} as junk", alone=True)
def junk(message: Record) -> Change:
    return _move(message, [_command("Junk")], "junkemail")


def _respond(message: Record, button: str, step: Step, to: str, sent: dict[str, Any]) -> Change:
    only = {"toRecipients": exactly({"email": text(to)}), "bccRecipients": []}
    identity = {"parentFolderId": "folder-sentitems", **only, **sent}
    steps = [click("button", button, within=element("article", message.sender.name)), step]
    check = created("messages", point(f"“{message.name}” gets a {button.lower()}", identity))
    return Change(opened(message), [*steps, click("button", "Send")], [check])


@MESSAGE.operation(
    "reply to {it} with “{words}”",
    "send “{words}” in reply to {it}",
    takes=[WORDS],
    indirect="reply to {it} with {words}",
)
def reply(message: Record, words: str) -> Change:
    sent = {
        "conversationId": f"conv-{message.id}",
        "ccRecipients": any_of([], exactly({"email": message.copied.email})),
        "body/content": containing(words),
    }
    return _respond(message, "Reply", fill("Message body", words), _email_of(message.sender), sent)


@MESSAGE.operation(
    "forward {it} to {recipient}",
    "pass {it} on to {recipient} by forwarding",
    takes=[Someone("recipient", noun="recipient", by_address=True)],
    indirect="forward {it} to {recipient}",
)
def forward(message: Record, recipient: User) -> Change:
    sent = {"subject": containing("Fw", message.name), "ccRecipients": []}
    return _respond(message, "Forward", fill("To", recipient.email), recipient.email, sent)


@CONTACT.operation("add {it} to my favorites", "mark {it} as a favorite", needs={FAVORITE: False})
def favorite(contact: Record) -> Change:
    check = value(f"{contact.name} is a favorite", f"contacts/{contact.id}/isFavorite", True)
    return Change(card(contact), [_command("Add to favorites")], [check])


@CONTACT.operation(
    "change the company of {it} to “{company}”",
    "record “{company}” as the company of {it}",
    sets=COMPANY,
    indirect="change the company of {it} to {company}",
)
def change_company(contact: Record, company: str) -> Change:
    check = value(f"{contact.name} is at {company}", f"contacts/{contact.id}/companyName", text(company))
    return Change(card(contact), [_command("Edit"), fill("Company", company), SAVE], [check])


@CONTACT.operation("delete {it} from my address book", "remove {it} from my contacts", alone=True)
def delete_contact(contact: Record) -> Change:
    steps = [_command("Delete"), click("button", "Delete", within=DIALOG)]
    check = removed(f"{contact.name} is deleted", f"contacts/{contact.id}")
    return Change(card(contact), steps, [check], then=PEOPLE)


# Readers would disagree on whether a task that is done still counts.
@TASK.operation("check {it} off", "mark {it} as completed", final=True)
def complete(task: Record) -> Change:
    check = value(f"“{task.name}” is completed", f"tasks/{task.id}/completed", True)
    return Change(TASKS, [click("checkbox", "Completed", within=element("row", task.name))], [check])


@TASK.operation("mark {it} as important", "give {it} high importance", needs={IMPORTANT: False})
def mark_important(task: Record) -> Change:
    check = value(f"“{task.name}” is important", f"tasks/{task.id}/importance", "high")
    return Change(TASKS, [click("button", "High importance", within=element("row", task.name))], [check])


@TASK.operation(
    "make {it} due on {due}",
    "change the due date of {it} to {due}",
    sets=DUE,
    indirect="make {it} due on {due}",
)
def change_due_date(task: Record, due: date) -> Change:
    steps = [click("button", task.name), fill("Due date", _typed(due), within=DIALOG), SAVE]
    return Change(TASKS, steps, [value(f"“{task.name}” is moved", f"tasks/{task.id}/dueDate", on_day(due))])


@TASK.operation(
    "rename {it} to “{name}”",
    "change the title of {it} to “{name}”",
    sets=TASK.new_name("task title"),
    indirect="rename {it} to {name}",
)
def rename_task(task: Record, name: str) -> Change:
    check = value(f"the task is called “{name}”", f"tasks/{task.id}/title", text(name))
    return Change(TASKS, [click("button", task.name), fill("Title", name), SAVE], [check])


@ACCOUNT.operation(
    "add a task called “{name}” that is due on {due}",
    "put “{name}” on my task list, due {due}",
    takes=[DUE, TASK.new_name("task title")],
    indirect="add a task called “{name}” that is due on {due}",
    adds=[TASK],
)
def add_task(account: Record, due: date, name: str) -> Change:
    check = created(
        "tasks",
        point(f"“{name}” exists", {"title": text(name), "completed": False}),
        point("it has the due date", {"dueDate": on_day(due)}),
    )
    steps = [fill("New task", name), fill("Due date", _typed(due)), click("button", "Add task")]
    return Change(TASKS, steps, [check])


@ACCOUNT.operation(
    "add {name} to my contacts, with the job title “{job}” and the company “{company}”",
    "create a contact for {name}, who works at “{company}” with the job title “{job}”",
    takes=[COMPANY, CONTACT.new_name("name"), JOB],
    indirect="create a contact for {name}, with the job title “{job}” and {company}",
    adds=[CONTACT],
)
def add_contact(account: Record, company: str, name: str, job: str) -> Change:
    first, last = name.split()
    steps = [
        _command("New contact"),
        fill("First name", first),
        fill("Last name", last),
        fill("Job title", job),
        fill("Company", company),
        SAVE,
    ]
    check = created(
        "contacts",
        point(f"{name} is a contact", {"displayName": text(name)}),
        point("the contact has the job title", {"jobTitle": text(job)}),
        point("the contact has the company", {"companyName": text(company)}),
    )
    return Change(PEOPLE, steps, [check])


@ACCOUNT.operation(
    "schedule an event called “{title}” with {attendee} on {day} from {hours}",
    "invite {attendee} to a new event, “{title}”, on {day} from {hours}",
    takes=[
        Someone("attendee", noun="attendee", by_address=True),
        Text("title", ("Contract walkthrough", "Portfolio review", "Intro call", "Floor plan chat")),
        Day("day", range(1, 21)),
        Choice("hours", list(SLOTS)),
    ],
    indirect="schedule an event called “{title}” on {day} from {hours}, and invite {attendee} to it",
)
def schedule_event(account: Record, attendee: User, title: str, day: date, hours: str) -> Change:
    typed_start, typed_end = hours.split(" to ")
    start, end = (at_time(datetime.combine(day, each, UTC)) for each in SLOTS[hours])
    steps = [
        _command("New event"),
        fill("Title", title),
        fill("Attendees", attendee.email),
        fill("Start date", _typed(day)),
        fill("Start time", typed_start),
        fill("End time", typed_end),
        SAVE,
    ]
    check = created(
        "events",
        point(f"“{title}” exists", {"subject": text(title), "recurrence": None}),
        point(f"{attendee.name} is invited", {"attendees": exactly({"email": text(attendee.email)})}),
        point("it is at the right time", {"start/dateTime": start, "end/dateTime": end}),
    )
    return Change(CALENDAR, steps, [check])


@ACCOUNT.operation(
    "turn on automatic replies, with “{notice}” as the reply inside my organization",
    "switch automatic replies on and have the internal one say “{notice}”",
    takes=[
        Text(
            "notice",
            ("Away until Monday", "At a conference this week", "On leave, back soon", "Traveling today"),
            noun="out-of-office text",
        )
    ],
    indirect="turn on automatic replies, with {notice} as the reply inside my organization",
)
def set_automatic_reply(account: Record, notice: str) -> Change:
    checks = [
        value("automatic replies are on", "settings/autoReply/enabled", True),
        value("the reply has the text", "settings/autoReply/internalMessage", text(notice)),
    ]
    return Change(SETTINGS, [click("switch", "Send automatic replies"), fill("Reply inside", notice)], checks)


def _who(person: User) -> dict[str, str]:
    return {"name": person.name, "email": person.email}


def _letter(key: str, sender: dict[str, str], to: User, subject: str, body: str) -> dict[str, Any]:
    return {
        "id": key,
        "conversationId": f"conv-{key}",
        "parentFolderId": "folder-inbox",
        "subject": subject,
        "bodyPreview": f"Dear {to.first}, {body}",
        "body": {
            "contentType": "html",
            "content": f"<p>Dear {to.first},</p><p>{body}</p><p>{sender['name']}</p>",
        },
        "from": sender,
        "toRecipients": [_who(to)],
        "ccRecipients": [],
        "bccRecipients": [],
        "isRead": True,
        "isDraft": False,
        "isPinned": False,
        "flag": {"flagStatus": "notFlagged"},
        "categories": [],
        "attachments": [],
    }


def _message(message: Record) -> dict[str, Any]:
    sender = {"name": message.sender.name, "email": _email_of(message.sender)}
    file = {"id": f"att-{message.id}", "name": "Summary.pdf", "size": 48200, "contentType": "application/pdf"}
    return _letter(message.id, sender, message.world.me, message.name, message.body) | {
        "ccRecipients": [_who(message.copied)],
        "receivedDateTime": at(message.received, 8 + message.number % 9, message.number * 11 % 60),
        "isRead": message.number % 3 > 0,
        "flag": {"flagStatus": "flagged" if message.flagged else "notFlagged"},
        "categories": [message.category],
        "hasAttachments": message.attachment,
        "attachments": [file] * message.attachment,
    }


def _contact(contact: Record) -> dict[str, Any]:
    first, last = contact.name.split()
    return {
        "id": contact.id,
        "displayName": contact.name,
        "givenName": first,
        "surname": last,
        "emailAddresses": [{"address": _email_of(contact), "name": contact.name}],
        "businessPhones": [f"555-01{contact.number * 7:02}"],
        "jobTitle": contact.job,
        "companyName": contact.company,
        "personalNotes": contact.notes,
        "isFavorite": contact.favorite,
    }


def _task(task: Record) -> dict[str, Any]:
    return {
        "id": task.id,
        "title": task.name,
        "dueDate": at(task.due, 0),
        "completed": False,
        "importance": "high" if task.important else "normal",
        "categories": [task.category],
    }


def _event(me: User, subject: str, days: int) -> dict[str, Any]:
    day = NOW.date() + timedelta(days=days)
    span = {side: {"dateTime": at(day, hour), "timeZone": "UTC"} for side, hour in (("start", 8), ("end", 9))}
    return {
        "id": f"evt-{days}",
        "subject": subject,
        "organizer": _who(me),
        "responseStatus": "organizer",
    } | span


def state(world: World) -> dict[str, Any]:
    me = world.me
    # Everybody has been written to, so that each address can be found.
    sent = [
        _letter(f"sent-{person.id}", _who(me), person, "Office hours", "My door is open on Tuesdays.")
        | {"parentFolderId": "folder-sentitems", "receivedDateTime": ago(40 + number)}
        for number, person in enumerate(world.people)
    ]
    folders = SYSTEM_FOLDERS | {name.lower(): name for name in OWN_FOLDERS}
    return {
        "user": {
            "id": "user-1",
            "displayName": me.name,
            "email": me.email,
            "initials": me.first[0] + me.last[0],
            "jobTitle": "Project Lead",
            "company": "Tallowmere",
            "timezone": "UTC",
        },
        "folders": [
            {"id": f"folder-{key}", "displayName": name, "isSystem": key in SYSTEM_FOLDERS}
            | {"isFavorite": key == "inbox"}
            for key, name in folders.items()
        ],
        "messages": [*map(_message, world[MESSAGE]), *sent],
        "events": [_event(me, "Team breakfast", 1), _event(me, "Fire drill", 6)],
        "contacts": [*map(_contact, world[CONTACT])],
        "categories": [
            {"id": f"cat-{name.lower()}", "displayName": name, "color": color}
            for name, color in CATEGORIES.items()
        ],
        "tasks": [*map(_task, world[TASK])],
        "settings": {
            "focusedInbox": False,
            "autoReply": {"enabled": False, "internalMessage": "", "externalMessage": ""},
        },
        "calendarDate": iso(NOW),
    }


CATALOG = Catalog(
    kinds=[CONTACT, MESSAGE, TASK, ACCOUNT],
    state=state,
    starts=[
        Start("/", INBOX, lambda world: world[MESSAGE][0].name),
        Start("/tasks", TASKS, lambda world: world[TASK][0].name),
        Start("/calendar", ELSEWHERE, lambda world: "Team breakfast"),
    ],
    where="in Keelson",
    harmless=[
        "messages/*/isRead",
        "selectedFolderId",
        "selectedMessageId",
        "selectedModule",
        "searchQuery",
        "settingsOpen",
        "settingsSection",
        "folderPaneCollapsed",
        "calendarDate",
        "calendarView",
    ],
)
