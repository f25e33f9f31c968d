"""A busy messenger: thirty contacts, twenty chats, four groups and a fortnight of moments."""

from datetime import timedelta
from random import Random
from typing import Any

from cuakit.authoring import NOW, Person, Step, click, element, iso, people

ME = "user_1"
CITIES = ("Shanghai", "Hangzhou", "Chengdu", "Shenzhen", "Singapore", "Vancouver")
GROUPS = (
    "Badminton Thursdays",
    "Building 7 Neighbors",
    "Product Standup",
    "Family Dinners",
    "Book Swap",
    "Ski Trip",
)
_TALK = (
    *(
        "Are you around later?",
        "Running ten minutes late",
        "Thanks again for yesterday",
        "Did the parcel arrive?",
    ),
    *("Let me check and get back to you", "That works for me", "See you there", "Can you send the address?"),
    *("Just landed", "Happy to help", "Lunch tomorrow?", "I'll bring the charger"),
)
_MOMENTS = (
    *("Morning hike before work", "Finally tried that ramen place", "The cat approves of the new sofa"),
    *("City lights from the rooftop", "First flowers in the garden", "Sunday bike ride"),
    *(
        "Baked a cake, mostly on purpose",
        "Pine forest weekend",
        "Coffee and a long book",
        "Sunset over the hills",
    ),
)


class Phone:
    """The first sixteen contacts have chats. `spare` people are not contacts."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.me, *everyone = people(rng, 36)
        self.people, self.spare = everyone[:30], everyone[30:]
        self.contacts: list[dict[str, Any]] = []
        self.chats: dict[str, dict[str, Any]] = {}
        self.messages: dict[str, list[dict[str, Any]]] = {}
        for person in self.people:
            self.add_contact(person)
        for contact in self.contacts[:16]:
            self._small_talk(contact["userId"], [contact["userId"]])
        self.groups = [self._group(name) for name in rng.sample(GROUPS, 4)]
        self.moments: list[dict[str, Any]] = []
        for text in _MOMENTS:
            self.add_moment(rng.choice(self.contacts[8:]), text, rng.uniform(2, 300))

    def key(self) -> str:
        return str(self.rng.randrange(10**11, 10**12))

    def add_contact(self, person: Person, **fields: Any) -> dict[str, Any]:
        rng = self.rng
        self.contacts.append(
            {
                "userId": f"user_{self.key()}",
                "nickname": person.name,
                "avatar": "",
                "signature": "",
                "gender": "",
            }
            | {
                "wechatId": f"{person.first.lower()}_{rng.randint(10, 99)}",
                "phone": f"555-01{rng.randint(10, 99)}",
            }
            | {"region": rng.choice(CITIES), "tag": rng.choice(["朋友", "同事", "家人"]), "isStar": False}
            | fields
        )
        return self.contacts[-1]

    def _group(self, name: str) -> dict[str, Any]:
        members, group = (
            [contact["userId"] for contact in self.rng.sample(self.contacts, 5)],
            f"group_{self.key()}",
        )
        self._small_talk(group, members)
        made = {
            "createdAt": iso(NOW - timedelta(days=90)),
            "createdBy": ME,
            "description": "",
            "announcement": "",
        }
        return {"groupId": group, "name": name, "avatar": "", "members": [ME, *members], **made}

    def _small_talk(self, chat: str, others: list[str]) -> None:
        hours = self.rng.uniform(6, 240)
        for turn, text in enumerate(self.rng.sample(_TALK, self.rng.randint(3, 6))):
            self.say(chat, ME if turn % 2 else self.rng.choice(others), text, hours - turn / 20)
        self.chats[chat]["unreadCount"] = self.rng.choice((0, 0, 0, 1))

    def say(self, chat: str, sender: str, text: str, hours: float) -> None:
        """Add a message from `hours` ago, wherever in the history that falls."""
        message = {
            "messageId": self.key(),
            "senderId": sender,
            "content": text,
            "type": "text",
            "isSelf": sender == ME,
        }
        history = self.messages.setdefault(chat, [])
        history.append(message | {"timestamp": iso(NOW - timedelta(minutes=round(hours * 60)))})
        history.sort(key=lambda each: each["timestamp"])
        new = {"contactId": chat, "unreadCount": 0, "isGroup": chat.startswith("group"), "isPinned": False}
        self.chats.setdefault(chat, new | {"isMuted": False, "draft": ""})
        self.chats[chat].update(lastMessage=history[-1]["content"], lastTime=history[-1]["timestamp"])

    def add_moment(self, contact: dict[str, Any], text: str, hours: float) -> dict[str, Any]:
        key, rng = self.key(), self.rng
        self.moments.append(
            {"postId": key, "userId": contact["userId"], "content": text, "location": "", "comments": []}
            | {"images": [f"https://images.example.com/{key}/{n}.jpg" for n in range(rng.randint(1, 3))]}
            | {"likes": [each["userId"] for each in rng.sample(self.contacts, rng.randint(0, 3))]}
            | {"timestamp": iso(NOW - timedelta(minutes=round(hours * 60)))}
        )
        return self.moments[-1]

    def state(self) -> dict[str, Any]:
        return {
            "user": {"userId": ME, "nickname": self.me.name, "avatar": "", "wechatId": self.me.first.lower()}
            | {"signature": "", "region": "Shanghai", "gender": "女", "coverImage": "", "phone": "555-0100"},
            "contacts": self.contacts,
            "conversations": sorted(self.chats.values(), key=lambda chat: chat["lastTime"], reverse=True),
            "messages": self.messages,
            "moments": sorted(self.moments, key=lambda moment: moment["timestamp"], reverse=True),
            "groups": self.groups,
            "favorites": [],
        }


def open_from_list(name: str) -> Step:
    return click("link", name, within=element("region", "List"))
