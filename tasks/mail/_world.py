"""A working mailbox: about seventy messages over three weeks."""

from datetime import timedelta
from random import Random
from typing import Any

from cuakit.authoring import NOW, Person, iso, people

HARMLESS = ("emails/*/read",)
PROJECTS = ("Atlas", "Beacon", "Cascade", "Driftwood", "Ember", "Foxglove", "Granite", "Harbor")
VENDORS = ("Brightline Print", "Copperleaf Catering", "Fernhill Supplies", "Oakmere Freight", "Pinecrest IT")

_WORK = (
    (
        "{p} kickoff notes",
        "Thanks for joining today. I wrote up what we agreed for {p} and who owns each part.",
    ),
    (
        "Design review for {p}",
        "Could you look over the new screens before Thursday? The checkout flow changed most.",
    ),
    (
        "{p} timeline update",
        "We are moving the {p} beta by one week to leave room for accessibility testing.",
    ),
    (
        "Question about {p} metrics",
        "The weekly numbers look lower than the dashboard. Did the definition change?",
    ),
    (
        "Hiring plan for {p}",
        "I would like to open two roles next month. The draft descriptions are nearly ready.",
    ),
    (
        "Customer feedback on {p}",
        "Three customers asked for bulk export this week. Worth raising at planning.",
    ),
    ("{p} retrospective", "Please add one thing that went well and one that did not before we meet."),
)
_PERSONAL = (
    ("Dinner on Saturday?", "We were thinking of the new noodle place at seven. Are you free?", "l2"),
    ("Photos from the hike", "Finally sorted them. The one at the ridge came out really well.", "l2"),
    ("Book club pick", "We chose a short one this month. See you at mine on the last Tuesday.", "l2"),
    ("Cabin for the long weekend", "It sleeps six and is ten minutes from the lake. Shall I book it?", "l3"),
    ("Train times for the offsite", "The 8:12 gets us there with half an hour to spare.", "l3"),
    ("Splitting the electricity bill", "It came to a little less than last quarter. No rush.", "l4"),
)
_BULK = (
    ("social", "Circlet", "You have 4 new connection requests"),
    ("social", "Trailmates", "Your group posted a new weekend route"),
    ("social", "Snapfolio", "Your photo was added to a collection"),
    ("promotions", "Hearth & Loom", "Spring linens, 25% off this week"),
    ("promotions", "Skyway Deals", "Fares to the coast from $89"),
    ("promotions", "Bean Parade", "A new roast, and free shipping"),
    ("updates", "Parcelpost", "Your parcel is out for delivery"),
    ("updates", "Northgate Bank", "Your monthly statement is ready"),
    ("forums", "Home Bakers", "Digest: rye starters and oven steam"),
)


class Mailbox:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.me, *self.people = people(rng, 22)
        self.emails: list[dict[str, Any]] = []
        topics = [(project, *topic) for project in PROJECTS for topic in _WORK]
        for project, subject, text in rng.sample(topics, 44):
            folder = rng.choices(("inbox", "archive", "trash"), (36, 6, 2))[0]
            labels = ["l1"] if rng.random() < 0.3 else []
            self.add(
                self.someone(),
                subject.format(p=project),
                text.format(p=project),
                folder=folder,
                labels=labels,
            )
        for subject, text, label in _PERSONAL:
            self.add(self.someone(), subject, text, labels=[label], starred=rng.random() < 0.4)
        for category, sender, subject in _BULK:
            self.add(sender, subject, f"{subject}. Open your account to see more.", category=category)
        self.add("Prize Desk", "You have been selected", "Claim your reward today.", folder="spam")
        for project in rng.sample(PROJECTS, 4):
            text = f"Here is where {project} stands this week."
            self.add(
                self.me, f"{project} status", text, folder="sent", read=True, to=[address(self.someone())]
            )

    def someone(self) -> Person:
        """One of the everyday senders. The first six of `people` are left for a task's own use."""
        return self.rng.choice(self.people[6:])

    def add(
        self, sender: Person | str, subject: str, text: str, days: float | None = None, **fields: Any
    ) -> dict[str, Any]:
        """Add a message that arrived `days` ago."""
        age = timedelta(minutes=round(1440 * (self.rng.uniform(0.02, 21) if days is None else days)))
        key = f"{self.rng.getrandbits(32):08x}"
        signed = sender.first if isinstance(sender, Person) else sender
        email = {
            "id": f"m{key}",
            "threadId": f"t{key}",
            "from": address(sender),
            "to": [address(self.me)],
            "cc": [],
            "bcc": [],
            "subject": subject,
            "body": f"<p>Hi,</p><p>{text}</p><p>Best,<br>{signed}</p>",
            "snippet": f"Hi, {text}"[:100],
            "timestamp": iso(NOW - age),
            "read": self.rng.random() < 0.7,
            "starred": False,
            "important": self.rng.random() < 0.15,
            "labels": [],
            "category": "primary",
            "folder": "inbox",
            "attachments": [],
        } | fields
        self.emails.append(email)
        return email

    def newest(self) -> dict[str, Any]:
        """The message at the top of the inbox."""
        listed = (
            email for email in self.emails if (email["folder"], email["category"]) == ("inbox", "primary")
        )
        return max(listed, key=lambda email: email["timestamp"])

    def state(self) -> dict[str, Any]:
        labels = {"Work": "#ef4444", "Personal": "#3b82f6", "Travel": "#22c55e", "Finance": "#eab308"}
        return {
            "user": {"userId": "u1", "username": self.me.name, "email": self.me.email, "avatar": ""},
            "emails": sorted(self.emails, key=lambda email: email["timestamp"], reverse=True),
            "labels": [
                {"id": f"l{n}", "name": name, "color": labels[name]} for n, name in enumerate(labels, 1)
            ],
            "drafts": [],
            "settings": {
                "density": "default",
                "undoSend": 10,
                "signature": f"--\n{self.me.name}",
                "categoryTabs": {
                    "primary": True,
                    "social": True,
                    "promotions": True,
                    "updates": False,
                    "forums": False,
                },
                "replyBehavior": "Reply",
                "language": "English (US)",
                "sysLabelShown": {},
                "userLabelShown": {},
            },
        }


def address(sender: Person | str) -> dict[str, str]:
    if isinstance(sender, Person):
        return {"name": sender.name, "email": sender.email}
    return {"name": sender, "email": f"hello@{''.join(filter(str.isalpha, sender.lower()))}.example"}


def pdf(name: str) -> list[dict[str, str]]:
    return [{"id": f"a-{name}", "name": name, "size": "84.2 KB", "type": "application/pdf", "url": ""}]
