"""The user's mailbox: four months of mail from colleagues, customers and vendors."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from cuakit.authoring import (
    NOW,
    Person,
    Step,
    arrival_time,
    arrives,
    back,
    click,
    element,
    exactly,
    fill,
    iso,
    text,
)

from .app import App, Json
from .dates import ago, day
from .directory import Contact, Employee

LABELS = {"Customers": "#3b82f6", "Finance": "#eab308", "People": "#22c55e", "Vendors": "#ef4444"}
_FROM_COLLEAGUES = (
    ("{project} weekly notes", "Most of the week went on {feature}. The full notes are in the wiki."),
    ("Slides for the {project} review", "I trimmed them to {n} slides. Shout if the order feels wrong."),
    ("Visit to {customer}", "Their dispatchers showed us how they use {feature}. Well worth the trip."),
    ("Survey results on {feature}", "People like it, but want it faster. I will go through it on {day}."),
    ("Invoice template wording", "I tidied the footer of the invoice template. Nothing else is different."),
    ("Renewal deck for {customer}", "The first draft of the deck is with {colleague} for comments."),
    (
        "Interview practice on {day}",
        "We are running a practice round for new interviewers in the {room} room.",
    ),
    ("Expense tool tips", "You can photograph several receipts in one go. It saved me {n} minutes."),
    ("Budget workshop recap", "Thanks for coming. {colleague} is collecting feedback on the format."),
    ("Release notes draft: {feature}", "Could you read this for tone? Support has already seen it."),
)
_FROM_CUSTOMERS = (
    ("Question about {feature}", "Is there a guide to {feature} that I can pass to our dispatchers?"),
    ("Thanks for the training", "The session on {feature} was useful. Our drivers had {n} good questions."),
    ("Invoice received", "This confirms that your invoice reached our accounts team."),
    ("Feedback on the {product}", "The crews are getting on well with it. The mounting was easy."),
    ("Notes from our call", "Good to talk. We will try {feature} with one depot first."),
)
_FROM_VENDORS = (
    ("Our spring catalog", "The new catalog is on our website. I am happy to walk you through it."),
    ("How did we do?", "We would value two minutes of feedback on your last order."),
    ("Thank you for your order", "It has been a pleasure working with your team again."),
    ("Invitation to our open day", "Drop in on {day} to meet the people behind your account."),
)
# What people add further down a message.
_REMARKS = (
    "While I have you: I am out on {day} afternoon, so anything that is not urgent can wait until I am back.",
    "On another note, thank you for the introduction to {colleague}. We had a good talk.",
    "One more thing. The link in my last message was broken, but I gather that you found the page anyway.",
    "By the way, our parking lot is being repaved, so allow {n} more minutes if you drop by.",
    "Separately, I enjoyed the piece about {feature} in the newsletter, and have passed it on.",
    "Before I forget: the photos from the winter party have finally turned up.",
    "I also meant to say that the new phone menu is a great improvement.",
    "It has been a long week here, with half the team down with a cold. We are slowly catching up.",
    "Nothing is needed from you on this. I only wanted to keep you in the picture.",
    "Unrelated, but if you know a good place for lunch near the station, I am all ears.",
    "We talked about it again on {day}, and nobody had anything to add.",
    "I may have left a notebook in the {room} room. It is no great loss if not.",
)


def address(person: Person) -> Json:
    return {"name": person.name, "email": person.email}


def addressed(*people: Person) -> Json:
    """Match a message's `to` or `cc` if it holds exactly these people."""
    return exactly(*({"email": text(person.email)} for person in people))


class Mail(App):
    name, shows, browsing = "mail", ("Customers", "Vendors"), ("emails/*/read",)

    def _fill(self) -> None:
        rng, company = self._rng, self.company
        self.emails: list[Json] = []
        for number in range(260):
            days, blanks = 0.05 + 120 * (number + rng.random()) / 260, self._blanks()
            sender, labels, topics = rng.choices(
                (
                    (rng.choice(company.colleagues), [], _FROM_COLLEAGUES),
                    (rng.choice(company.customers).contact, ["Customers"], _FROM_CUSTOMERS),
                    (rng.choice(company.vendors).contact, ["Vendors"], _FROM_VENDORS),
                ),
                (5, 4, 2),
            )[0]
            subject, words = (part.format(**blanks) for part in rng.choice(topics))
            words = "\n\n".join([words, *self._remarks(_REMARKS, self._wording.randint(2, 3))])
            folder = "inbox" if days < 14 or rng.random() < 0.3 else "archive"
            email = self.add(sender, subject, words, days, labels=labels, folder=folder)
            if rng.random() < 0.1:
                self.reply(email, company.me, "Thank you, that is good to know.", days - 0.02, to=[sender])

    def _record(self, sender: Person, subject: str, body: str, **fields: Any) -> Json:
        key, me = self._id(""), self.company.me
        paragraphs = "".join(part if part[:1] == "<" else f"<p>{part}</p>" for part in body.split("\n\n"))
        first_words = body.partition("\n\n")[0].partition("<")[0]
        return {
            "id": f"m{key}",
            "threadId": f"t{key}",
            "from": address(sender),
            "to": [address(one) for one in fields.pop("to", [me])],
            "cc": [address(one) for one in fields.pop("cc", [])],
            "bcc": [],
            "subject": subject,
            "body": f"<p>Hi,</p>{paragraphs}<p>Best,<br>{sender.first}</p>",
            "snippet": f"Hi, {first_words}"[:100],
            "read": True,
            "starred": False,
            "important": False,
            "labels": [self.label_id(name) for name in fields.pop("labels", [])],
            "category": "primary",
            "folder": "sent" if sender == me else "inbox",
            "attachments": [],
        } | fields

    def add(self, sender: Person, subject: str, body: str, days: float, **fields: Any) -> Json:
        """Add a message from `days` ago. A blank line parts paragraphs, and one that starts with a tag is HTML.

        `to` and `cc` take people, and `labels` takes names.
        """
        self.emails.append(self._record(sender, subject, body, timestamp=iso(ago(days)), **fields))
        return self.emails[-1]

    def in_passing(self, sender: Contact, words: str | None, days: float, **fields: Any) -> Json:
        """Add a message on an everyday subject that says `words` further down. With None, it says nothing of note."""
        is_vendor = any(sender.domain == vendor.contact.domain for vendor in self.company.vendors)
        topics, labels = (_FROM_VENDORS, ["Vendors"]) if is_vendor else (_FROM_CUSTOMERS, ["Customers"])
        if isinstance(sender, Employee):
            topics, labels = _FROM_COLLEAGUES, []
        blanks = self._blanks()
        subject, opening = (part.format(**blanks) for part in self._rng.choice(topics))
        first, second, last = self._remarks(_REMARKS, 3)
        body = "\n\n".join([opening, first, words or second, last])
        return self.add(sender, subject, body, days, **{"labels": labels} | fields)

    def reply(self, email: Json, sender: Person, body: str, days: float, **fields: Any) -> Json:
        subject = f"Re: {email['subject'].removeprefix('Re: ')}"
        place = {} if sender == self.company.me or email["folder"] == "sent" else {"folder": email["folder"]}
        return self.add(sender, subject, body, days, **{"threadId": email["threadId"]} | place | fields)

    def arrives(self, sender: Person, subject: str, body: str, **fields: Any) -> Json:
        """Return the change by which a rule delivers a message."""
        email = self._record(sender, subject, body, timestamp=arrival_time(), read=False, **fields)
        return arrives(self.path("emails"), email, first=True)

    def label_id(self, name: str) -> str:
        return f"l{list(LABELS).index(name) + 1}"

    def sent_to(self, *people: Person) -> Json:
        """Match a message that has gone out to exactly these people."""
        return {"folder": "sent", "scheduledFor": None, "to": addressed(*people)}

    def state(self) -> Json:
        me = self.company.me
        return {
            "user": {"userId": "u1", "username": me.name, "email": me.email, "avatar": ""},
            "emails": sorted(self.emails, key=lambda email: email["timestamp"], reverse=True),
            "labels": [{"id": self.label_id(name), "name": name, "color": LABELS[name]} for name in LABELS],
            "drafts": [],
            "settings": {"signature": f"--\n{me.name}"},
        }

    def search(self, words: str) -> Step:
        return fill("Search mail", f"{words}\n")

    def open(self, *words: str) -> Step:
        """Open the listed conversation whose sender, subject and first words hold all of `words`."""
        return click("row", words)

    def count_listed(self, days: float) -> int:
        """Return how many of the inbox's conversations have a message from the last `days`."""
        recent = (
            each for each in self.emails if each["timestamp"] >= iso(ago(days)) and each["folder"] == "inbox"
        )
        return len({each["threadId"] for each in recent})

    def read_listed(self, count: int) -> list[Step]:
        """Open each of the first conversations of the list, and come back to it."""
        return [step for n in range(count) for step in (click("row", nth=n), back())]

    def read_inbox(self, first: int) -> list[Step]:
        """Go to the inbox, and open each conversation that has a message from `day(first)` on."""
        return [self.tab, *self.read_listed(self.count_listed((NOW - day(first)) / timedelta(days=1)))]

    def send(self, to: Sequence[Person], subject: str, body: str, cc: Sequence[Person] = ()) -> list[Step]:
        copies = [click("button", "Cc Bcc"), fill("Cc", ", ".join(one.email for one in cc))] if cc else []
        return [
            click("button", "Compose"),
            fill("To", ", ".join(one.email for one in to)),
            *copies,
            fill("Subject", subject),
            fill("Message body", body),
            click("button", "Send", within=element("dialog")),
        ]
