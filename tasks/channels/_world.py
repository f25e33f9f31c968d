"""A software company's workspace: twelve people, ten channels and about three hundred messages."""

from datetime import timedelta
from random import Random
from typing import Any

from cuakit.authoring import NOW, Step, click, element, fill, iso, people

Json = dict[str, Any]

ME = "user_1"
HARMLESS = ("channels/*/unreadCount", "dms/*/unreadCount", "notifications/*/read")
COMPANIES = ("Larkfield Labs", "Tidewater Works", "Brightmoor", "Copperline", "Northgate Studio")
PROJECTS = (
    "alder",
    "bramble",
    "cinder",
    "estuary",
    "fennel",
    "gannet",
    "heron",
    "kestrel",
    "osprey",
    "sorrel",
)
CUSTOMERS = ("Marlow Foods", "Pinecrest Dental", "Oakhaven Books", "Redfern Freight", "Solway Clinics")
ROOMS = ("Aspen", "Birch", "Cedar", "Hazel", "Linden", "Maple", "Rowan", "Willow")
_TITLES = """Product Manager, Backend Engineer, Designer, Office Manager, Support Lead, Account Executive,
Data Analyst, Frontend Engineer, Marketing Lead, Recruiter, QA Engineer, Controller"""
_FEATURES = (
    "saved searches",
    "bulk export",
    "team invites",
    "usage reports",
    "the audit log",
    "offline sync",
)
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday")
_PROJECT_TALK = (
    "Scope for {feature} is written up. Comments by {day}, please.",
    "{customer} would like to join the pilot.",
    "We are {n} days behind on {feature}, mostly because of reviews.",
    "Stand-up moves to the {room} room on {day}.",
    "The demo of {feature} went well. Two small bugs came out of it.",
    "I split the work on {feature} into {n} tickets.",
)
# Each channel's description, and what people say in it.
_CHANNELS = {
    "general": (
        "News for the whole company",
        (
            "Reminder: timesheets are due on {day}.",
            "Great news: **{customer}** has renewed for another year.",
            "Notes from the all-hands are at https://wiki.example.com/all-hands/{n}",
            "We have {n} open roles. Referrals are welcome!",
            "The customer story about {feature} goes out on {day}.",
            "Thanks to everyone who helped {customer} get started this week.",
        ),
    ),
    "engineering": (
        "Builds, reviews and releases",
        (
            "Could someone review my change to {feature}? It is about {n}0 lines.",
            "The flaky test in {feature} was a race. Fixed in `build-{n}4`.",
            "Staging will be down for {n} minutes on {day}.",
            "Latency of {feature} is down {n}% since the index went in.",
            "I am on call from {day}. Send alerts my way.",
            "{customer} hit a timeout in {feature}. I am looking into it.",
        ),
    ),
    "design": (
        "Critique and research",
        (
            "New mockups for {feature} are ready for critique.",
            "{n} people in the study missed the button for {feature}.",
            "Critique is in the {room} room on {day}.",
            "I rewrote the empty state of {feature}. Shorter, and _much_ clearer.",
        ),
    ),
    "support": (
        "Tickets that need more eyes",
        (
            "{customer} asks when {feature} will reach their plan.",
            "The queue is down to {n} tickets.",
            "I updated the help article on {feature}.",
            "Call with {customer} on {day}. Does anyone from engineering want to join?",
        ),
    ),
    "office": (
        "Rooms, deliveries and visitors",
        (
            "The screen in the {room} room works again.",
            "{n} parcels are waiting at reception.",
            "Visitors from {customer} arrive on {day}.",
            "The fridge will be emptied on {day}.",
        ),
    ),
    "random": (
        "Everything else",
        (
            "Who is up for a run on {day}?",
            "There is cake outside the {room} room.",
            "The quiz team needs {n} more people for {day}.",
            "Somebody left a scarf in the {room} room.",
        ),
    ),
}
_REPLIES = (
    "Thanks for the heads-up.",
    "I can help with that tomorrow.",
    "Added to the agenda for our next sync.",
    "Good to know. I will pass it on.",
    "Is there anything you need from my side?",
    "Noted, thank you!",
)
_DM_TALK = (
    "Do you have ten minutes today?",
    "Yes, after lunch works.",
    "I sent you the notes.",
    "Got them, thanks!",
)


def _in_office_hours(days_ago: float) -> str:
    """Return that time, moved into its day's office hours in a way that keeps the order of any two."""
    moment = NOW - timedelta(days=days_ago)
    start = moment.replace(hour=0, minute=0, second=0, microsecond=0)
    opens, ends = start + timedelta(hours=8), min(start + timedelta(days=1), NOW)
    closes = min(start + timedelta(hours=18), NOW)
    return iso((opens + (closes - opens) * ((moment - start) / (ends - start))).replace(microsecond=0))


class Company:
    """A workspace that a task adds its own messages to."""

    def __init__(self, rng: Random) -> None:
        self.rng, self.name = rng, rng.choice(COMPANIES)
        self.people = {f"user_{n}": person for n, person in enumerate(people(rng, 12), 1)}
        self.colleagues = list(self.people)[1:]
        self.channels: dict[str, Json] = {}
        self.dms: list[Json] = []
        self.messages: dict[str, list[Json]] = {}
        self.threads: dict[str, Json] = {}
        self._ids = iter(rng.sample(range(1000, 9999), 1000))
        for name, (description, talk) in _CHANNELS.items():
            self.add_channel(name, description, talk, count=48 if name == "engineering" else 28)
        self.projects = [f"proj-{name}" for name in rng.sample(PROJECTS, 4)]
        for name in self.projects:
            self.add_channel(name, f"Planning for {name[5:].title()}", joined=name in self.projects[:2])
        for other in rng.sample(self.colleagues, 4):
            dm_id = self.dm_with(other)
            for n, words in enumerate(_DM_TALK[: rng.randint(2, 4)]):
                self.post(dm_id, ME if n % 2 else other, words, 6 - n / 50)

    def add_channel(
        self,
        name: str,
        description: str,
        talk: tuple[str, ...] = _PROJECT_TALK,
        count: int = 10,
        joined: bool = True,
    ) -> Json:
        rng = self.rng
        others = self.colleagues if name in _CHANNELS else rng.sample(self.colleagues, rng.randint(4, 8))
        self.channels[name] = {
            "channelId": name,
            "name": name,
            "description": description,
            "topic": "",
            "isPrivate": False,
            "isStarred": False,
            "members": [ME, *others] if joined else list(others),
            "createdBy": others[0],
            "createdAt": iso(NOW - timedelta(days=rng.randint(90, 400))),
            "pinnedMessages": [],
            "unreadCount": rng.choice((0, 0, 1, 3)) if joined and name != "general" else 0,
        }
        for n in range(count):
            blanks = {
                "feature": _FEATURES,
                "day": _DAYS,
                "customer": CUSTOMERS,
                "room": ROOMS,
                "n": range(2, 10),
            }
            words = talk[n % len(talk)].format(**{key: rng.choice(values) for key, values in blanks.items()})
            days = 0.2 + 30 * (n + rng.random()) / count
            message = self.post(name, rng.choice(others), words, days)
            if rng.random() < 0.25:
                message["reactions"] = [{"emoji": rng.choice("👍🎉👀"), "users": rng.sample(others, 2)}]
            if rng.random() < 0.15:
                self.chatter(name, message, days, rng.randint(1, 3))
        return self.channels[name]

    def dm_with(self, other: str) -> str:
        """Return the id of the user's direct message with this colleague, which is made if there is none."""
        if not any(other in dm["participants"] for dm in self.dms):
            self.dms.append(
                {"dmId": f"dm_{len(self.dms) + 1}", "participants": [ME, other], "unreadCount": 0}
            )
        return next(str(dm["dmId"]) for dm in self.dms if other in dm["participants"])

    def post(
        self, place: str, sender: str, content: str, days_ago: float, parent: Json | None = None
    ) -> Json:
        message: Json = {
            "messageId": f"msg_{next(self._ids)}",
            "senderId": sender,
            "content": content,
            "timestamp": _in_office_hours(days_ago),
            "threadId": None,
            "reactions": [],
            "isEdited": False,
            "attachments": [],
        }
        if parent:
            thread_id = message["threadId"] = parent["messageId"].replace("msg", "thread")
            about = {
                "threadId": thread_id,
                "parentMessageId": parent["messageId"],
                "channelId": place,
                "dmId": None,
            }
            thread = self.threads.setdefault(
                thread_id, about | {"replies": [], "followers": [parent["senderId"]]}
            )
            thread["replies"].append(message["messageId"])
        self.messages.setdefault(place, []).append(message)
        return message

    def chatter(self, place: str, parent: Json, days_ago: float, count: int) -> None:
        """Add replies that say nothing, in the hour after `days_ago`."""
        for n, words in enumerate(self.rng.sample(_REPLIES, count), 1):
            sender = self.rng.choice([user for user in self.channels[place]["members"] if user != ME])
            self.post(place, sender, words, days_ago - n / 150, parent)

    def state(self) -> Json:
        titles = [title.strip() for title in _TITLES.split(",")]
        users = [
            {
                "userId": user_id,
                "fullName": person.name,
                "displayName": person.first,
                "email": person.email,
                "avatar": "",
                "title": title,
                "status": "online"
                if user_id == ME
                else self.rng.choice(("online", "online", "away", "offline")),
                "statusMessage": "",
                "statusEmoji": "",
                "timeZone": "Europe/London",
            }
            for (user_id, person), title in zip(self.people.items(), titles, strict=True)
        ]
        for messages in self.messages.values():
            messages.sort(key=lambda message: message["timestamp"])
        for dm in self.dms:
            last = self.messages[dm["dmId"]][-1]
            dm.update(lastMessage=last["content"], lastTime=last["timestamp"])
        return {
            "currentUser": dict(users[0]),
            "workspace": {"workspaceId": "ws_1", "workspaceName": self.name, "icon": ""},
            "users": users,
            "channels": self.rng.sample(list(self.channels.values()), len(self.channels)),
            "dms": self.rng.sample(self.dms, len(self.dms)),
            "messages": self.messages,
            "threads": self.threads,
            "bookmarkedMessages": [],
            "callHistory": [],
            "invitations": [],
            "notifications": [],
            "settings": {
                "theme": "light",
                "notifications": "all",
                "displayDensity": "comfortable",
                "showAvatars": True,
                "use24Hour": False,
            },
        }


def open_conversation(name: str) -> Step:
    return click("link", name, within=element("navigation", "Workspace"))


def search(words: str) -> Step:
    return fill("Search", f"{words}\n")


def message_action(words: str, action: str) -> list[Step]:
    """Choose from the menu of the message whose sender or first words hold `words`."""
    return [click("button", "More actions", within=element("article", words)), click("menuitem", action)]


def delete_message(words: str) -> list[Step]:
    return [*message_action(words, "Delete message"), click("button", "Delete")]
