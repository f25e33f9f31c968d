"""An office account: three weeks of mail, a month of meetings, an address book and a task list."""

from datetime import datetime, timedelta
from random import Random
from typing import Any

from cuakit.authoring import NOW, Person, any_of, iso, people

Json = dict[str, Any]

BROWSING = (
    "messages/*/isRead",
    "selectedFolderId",
    "selectedMessageId",
    "selectedModule",
    "searchQuery",
    "settingsOpen",
    "settingsSection",
    "folderPaneCollapsed",
    "calendarDate",
)
HARMLESS = (*BROWSING, "calendarView")
TODAY = NOW.replace(hour=0, minute=0)
PROJECTS = (
    "Alder",
    "Bramble",
    "Cobalt",
    "Dunlin",
    "Estuary",
    "Fennel",
    "Garnet",
    "Heron",
    "Indigo",
    "Juniper",
)
COMPANIES = ("Quarry Lane Print", "Tern Logistics", "Mossbank Legal", "Wrenfield Labs", "Saltmarsh Media")
JOBS = ("Account Manager", "Data Analyst", "Design Lead", "Buyer", "Operations Director", "Support Engineer")
ROOMS = ("Aspen Room", "Birch Room", "Cedar Room", "Larch Room", "Maple Room", "Rowan Room")
COLORS = {"Blue": "#0078D4", "Green": "#107C10", "Orange": "#FF8C00"}
COLORS |= {"Purple": "#8764B8", "Red": "#D13438", "Yellow": "#FFB900"}

_TEAMS = ("Design", "Sales", "Support", "Finance", "Research", "Marketing", "Legal", "Platform")
_SYSTEM = {
    "inbox": ("Inbox", "inbox"),
    "drafts": ("Drafts", "drafts"),
    "sentitems": ("Sent Items", "send"),
    "deleteditems": ("Deleted Items", "trash"),
    "junkemail": ("Junk Email", "warning"),
    "archive": ("Archive", "archive"),
}
_TOPICS = (
    ("{} budget check", "We are a little under plan so far. Can we go through the contractor line together?"),
    ("{} launch checklist", "Four items are still open, and two of them need a decision from you."),
    ("Slides for the {} review", "I cut the deck to twelve slides. Tell me if the risks page is too blunt."),
    ("{} pilot results", "Nine of the ten pilot sites finished. The summary is in the team folder."),
    ("Staffing on {}", "We can borrow an analyst until the end of April if we ask this week."),
    ("{} contract wording", "Legal would like a shorter notice period. I see no reason to object."),
)
_BULLETINS = (
    ("Facilities", "Lift maintenance on Friday"),
    ("Learning Hub", "Five short courses for spring"),
    ("Ledger Weekly", "What changed in expense rules"),
    ("Travel Desk", "Rail fares for April are open"),
    ("Canteen", "Next week's menu"),
)
_MEETINGS = ("sync", "planning", "demo", "check-in", "budget review")
_CHORES = ("Review the {} budget", "Send the {} update", "Book a room for {}", "Approve {} timesheets")


def who(sender: Person | str) -> Json:
    if isinstance(sender, Person):
        return {"name": sender.name, "email": sender.email}
    return {"name": sender, "email": f"{sender.lower().replace(' ', '.')}@example.com"}


def phone(rng: Random) -> str:
    return f"{rng.choice((206, 312, 415, 503, 617, 720))}-555-01{rng.randrange(100):02}"


def spellings(number: str) -> Json:
    """The usual ways of writing a phone number."""
    forms = [*(number.replace("-", mark) for mark in ("-", "", " ", ".")), f"({number[:3]}) {number[4:]}"]
    return any_of(*(prefix + form for prefix in ("", "+1", "+1 ", "+1-") for form in forms))


def said(day: datetime) -> str:
    return f"{day:%B} {day.day}, {day.year}"


def hour(moment: datetime) -> str:
    return f"{moment.hour % 12 or 12}:{moment.minute:02} {'AM' if moment.hour < 12 else 'PM'}"


class Office:
    """The first four of `people` have no mail and no contact card, and are left for a task's own use."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.me, *self.people = people(rng, 31)
        self.colleagues = self.people[4:]
        self.teams = [f"{team} team" for team in rng.sample(_TEAMS, 3)]
        self.messages: list[Json] = []
        self.contacts: list[Json] = []
        self.events: list[Json] = []
        own = {"default": "Calendar"} | {f"team{n}": name for n, name in enumerate(self.teams)}
        names = own | {"holidays": "Holidays", "birthdays": "Birthdays"}
        colors = ("#0078D4", "#8764B8", "#D13438", "#038387", "#107C10", "#FF8C00")
        self.calendars = [
            {"id": f"cal-{key}", "name": name, "color": color, "isVisible": True}
            | {"isDefault": key == "default", "canEdit": key in own}
            for (key, name), color in zip(names.items(), colors, strict=True)
        ]
        for person in self.colleagues:
            self.add_contact(person, isFavorite=rng.random() < 0.15)
        self._fill_mail()
        self._fill_calendar()
        chores = rng.sample([chore.format(project) for chore in _CHORES for project in PROJECTS], 12)
        self.tasks = [
            {"id": self._id("task"), "title": title, "dueDate": iso(TODAY + timedelta(rng.randint(-3, 14)))}
            | {"completed": rng.random() < 0.25, "importance": rng.choice(("normal", "normal", "high"))}
            | {"categories": self._categories()}
            for title in chores
        ]

    def _id(self, prefix: str) -> str:
        return f"{prefix}-{self.rng.getrandbits(32):08x}"

    def _categories(self) -> list[str]:
        return [f"{self.rng.choice(list(COLORS))} category"] if self.rng.random() < 0.2 else []

    def _fill_mail(self) -> None:
        rng = self.rng
        for project, (subject, text) in rng.sample([(p, topic) for p in PROJECTS for topic in _TOPICS], 42):
            folder = rng.choices(("inbox", "archive", "projects", "deleteditems"), (26, 7, 7, 2))[0]
            marks = {"flag": {"flagStatus": "flagged"}} if rng.random() < 0.1 else {}
            sender, tags = rng.choice(self.colleagues), self._categories()
            self.add_mail(sender, subject.format(project), text, folder=folder, categories=tags, **marks)
        for sender, subject in _BULLETINS:
            self.add_mail(
                sender, subject, "The details are on the staff pages.", inferenceClassification="other"
            )
        self.add_mail("Travel Desk", "Your hotel receipt", "Two nights, paid by card.", folder="expenses")
        self.add_mail("Lucky Draw", "Collect your voucher", "It expires tonight.", folder="junkemail")
        for folder, project in zip(
            ("sentitems", "sentitems", "drafts"), rng.sample(PROJECTS, 3), strict=True
        ):
            own = {
                "toRecipients": [who(rng.choice(self.colleagues))],
                "isRead": True,
                "isDraft": folder == "drafts",
            }
            self.add_mail(self.me, f"{project} next steps", "Here is what I propose.", folder=folder, **own)

    def _fill_calendar(self) -> None:
        rng = self.rng
        days = [day for n in range(-9, 24) if (day := TODAY + timedelta(n)).weekday() < 5]
        for project, kind in rng.sample([(p, kind) for p in PROJECTS for kind in _MEETINGS], 28):
            start = rng.choice(days) + timedelta(minutes=30 * rng.randint(18, 32))
            self._add_event(
                f"{project} {kind}", start, rng.choice((30, 60, 90)), rng.choice(self.calendars[:4])
            )
        weekly = {"recurrence": {"pattern": "weekly"}}
        self._add_event("Weekly stand-up", days[0].replace(hour=9), 30, self.calendars[0], **weekly)
        whole = {"isAllDay": True, "attendees": [], "location": {"displayName": ""}, "showAs": "free"}
        self._add_event("First day of spring", TODAY.replace(day=20), 1440, self.calendars[4], **whole)
        for person in self.colleagues[:2]:
            self._add_event(f"{person.first}'s birthday", rng.choice(days), 1440, self.calendars[5], **whole)

    def _add_event(self, subject: str, start: datetime, minutes: int, calendar: Json, **fields: Any) -> None:
        guests = self.rng.sample(self.colleagues, 2)
        event = {
            "id": self._id("evt"),
            "subject": subject,
            "calendarId": calendar["id"],
            "color": calendar["color"],
            "body": {"contentType": "text", "content": ""},
            "start": {"dateTime": iso(start), "timeZone": "UTC"},
            "end": {"dateTime": iso(start + timedelta(minutes=minutes)), "timeZone": "UTC"},
            "location": {"displayName": self.rng.choice(ROOMS)},
            "organizer": who(self.me),
            "attendees": [who(guest) | {"status": "accepted", "type": "required"} for guest in guests],
            **dict.fromkeys(("isAllDay", "isCancelled", "isOnlineMeeting", "hasAttachments"), False),
            "onlineMeetingUrl": None,
            "importance": "normal",
            "showAs": "busy",
            "sensitivity": "normal",
            "categories": [],
            "recurrence": None,
            "reminderMinutesBefore": 15,
            "responseStatus": "organizer",
        }
        self.events.append(event | fields)

    def add_mail(
        self,
        sender: Person | str,
        subject: str,
        text: str,
        days: float = 0,
        folder: str = "inbox",
        **fields: Any,
    ) -> Json:
        """Add a message that arrived `days` ago, or else at some time in the last three weeks."""
        when = iso(NOW - timedelta(minutes=round(1440 * (days or self.rng.uniform(0.02, 21)))))
        name = who(sender)["name"]
        message = {
            "id": self._id("msg"),
            "conversationId": self._id("conv"),
            "parentFolderId": f"folder-{folder}",
            "subject": subject,
            "bodyPreview": text[:255],
            "body": {
                "contentType": "html",
                "content": f"<p>Hello,</p><p>{text}</p><p>Regards,<br>{name}</p>",
            },
            "from": who(sender),
            "sender": who(sender),
            "toRecipients": [who(self.me)],
            "ccRecipients": [],
            "bccRecipients": [],
            "receivedDateTime": when,
            "sentDateTime": when,
            "isRead": self.rng.random() < 0.7,
            "isDraft": False,
            "isPinned": False,
            "hasAttachments": "attachments" in fields,
            "importance": "high" if self.rng.random() < 0.08 else "normal",
            "flag": {"flagStatus": "notFlagged"},
            "inferenceClassification": "focused",
            "categories": [],
            "attachments": [],
        } | fields
        self.messages.append(message)
        return message

    def add_contact(self, person: Person, **fields: Any) -> Json:
        rng = self.rng
        contact = {
            "id": self._id("contact"),
            "displayName": person.name,
            "givenName": person.first,
            "surname": person.last,
            "emailAddresses": [{"address": person.email, "name": person.name}],
            "businessPhones": [phone(rng)],
            "homePhones": [],
            "categories": self._categories(),
            "mobilePhone": phone(rng),
            "jobTitle": rng.choice(JOBS),
            "companyName": rng.choice(COMPANIES),
            "department": rng.choice(_TEAMS),
            "officeLocation": f"Floor {rng.randint(1, 6)}",
            **dict.fromkeys(("birthday", "businessAddress", "homeAddress")),
            "personalNotes": "",
            "initials": person.first[0] + person.last[0],
            "avatarColor": rng.choice(("#0078D4", "#107C10", "#8764B8", "#D13438", "#038387", "#CA5010")),
            "isFavorite": False,
        } | fields
        self.contacts.append(contact)
        return contact

    def newest(self) -> str:
        """The subject at the top of the inbox."""
        inbox = (m for m in self.messages if m["parentFolderId"] == "folder-inbox")
        focused = (m for m in inbox if m["inferenceClassification"] == "focused")
        return str(max(focused, key=lambda message: message["receivedDateTime"])["subject"])

    def _folder(self, key: str) -> Json:
        name, icon = _SYSTEM.get(key, (key.title(), "folder"))
        inside = [message for message in self.messages if message["parentFolderId"] == f"folder-{key}"]
        return {
            "id": f"folder-{key}",
            "displayName": name,
            "parentFolderId": None,
            "wellKnownName": key if key in _SYSTEM else None,
            "totalItemCount": len(inside),
            "unreadItemCount": sum(not message["isRead"] for message in inside),
            "isSystem": key in _SYSTEM,
            "isFavorite": key in ("inbox", "expenses", "invoices"),
            "childFolders": [],
            "icon": icon,
        }

    def state(self) -> Json:
        me, signature = self.me, f"<p>{self.me.name}<br>Programme Manager, Halyard Works</p>"
        return {
            "user": {"id": "user-1", "displayName": me.name, "email": me.email, "signature": signature}
            | {"initials": me.first[0] + me.last[0], "avatarColor": "#8764B8", "timezone": "UTC"}
            | {"jobTitle": "Programme Manager", "company": "Halyard Works"},
            "folders": [self._folder(key) for key in (*_SYSTEM, "expenses", "invoices", "projects")],
            "messages": sorted(self.messages, key=lambda message: message["receivedDateTime"], reverse=True),
            "calendars": self.calendars,
            "events": self.events,
            "contacts": sorted(self.contacts, key=lambda contact: contact["id"]),
            "categories": [
                {
                    "id": f"cat-{name.lower()}",
                    "displayName": f"{name} category",
                    "color": color,
                    "presetIndex": n,
                }
                for n, (name, color) in enumerate(COLORS.items())
            ],
            "tasks": self.tasks,
            "settings": {
                "readingPanePosition": "right",
                "density": "medium",
                "theme": "light",
                **dict.fromkeys(("conversationView", "focusedInbox", "previewText"), True),
                "weekStart": "Sunday",
                "autoReply": {"enabled": False, "internalMessage": "", "externalMessage": ""},
                "signature": {"name": "Work", "html": signature, "useForNew": True, "useForReply": False},
                "workingHours": {"start": "08:00", "end": "17:00", "days": [1, 2, 3, 4, 5]},
            },
            "selectedFolderId": "folder-inbox",
            "selectedMessageId": None,
            "selectedModule": "mail",
            "calendarView": "month",
            "calendarDate": iso(NOW),
            "searchQuery": "",
            "settingsOpen": False,
            "settingsSection": "accounts",
            "folderPaneCollapsed": False,
            "composeState": None,
        }
