"""A company's workspace: four teams, a dozen chats and two weeks of talk."""

from datetime import datetime, timedelta
from random import Random
from typing import Any

from cuakit.authoring import NOW, Person, iso, people

Json = dict[str, Any]
HARMLESS = ("chats/*/unreadCount", "channels/*/unreadCount", "notifications/*/isRead")
PROJECTS = (
    "Alder",
    "Bluebird",
    "Comet",
    "Dune",
    "Everest",
    "Falcon",
    "Glacier",
    "Juniper",
    "Kestrel",
    "Lumen",
)
ROOMS = ("Maple Room", "Harbor Room", "The Loft", "Studio B", "Boardroom", "Garden Room")
_TEAMS = (
    ("Product Engineering", "Builds and runs the product.", "#4b53bc", ("Releases", "Incidents", "Design")),
    ("Marketing", "Campaigns, events and the website.", "#c2410c", ("Campaigns", "Events", "Design")),
    ("Customer Success", "Keeps customers up and running.", "#047857", ("Escalations", "Onboarding")),
    ("Operations", "Offices, budgets and hiring.", "#0e7490", ("Budget", "Hiring", "Events")),
)
_JOBS = (
    ("Product Manager", "Product"),
    ("Software Engineer", "Engineering"),
    ("Designer", "Design"),
    ("Account Manager", "Sales"),
    ("Data Analyst", "Finance"),
    ("Support Lead", "Support"),
)
_POSTS = (
    "The {p} plan is ready for comments. Please read it before our next check-in.",
    "{p} went out to the pilot group this morning, and the first feedback is good.",
    "Who has the latest numbers for {p}? I need them for the monthly report.",
    "We are moving the {p} demo back a week to leave more time for testing.",
    "Notes from the {p} workshop are in the Files tab. Shout if I missed anything.",
    "Two customers asked about {p} today. Do we have a summary I can send them?",
    "Thanks to everyone who stayed late for {p}. It made a real difference.",
    "I need a second pair of eyes on the {p} checklist. Any volunteers?",
)
_REPLIES = ("I can take that.", "Thanks, reading it now.", "Good call.", "Adding it to the agenda.")
_TALK = (
    "Do you have ten minutes for {p} later?",
    "I left a few comments on the {p} draft.",
    "Sounds good, I will take a look after lunch.",
    "Is the {p} review still on this week?",
    "Thanks for covering for me yesterday!",
    "The {p} numbers look better than I expected.",
    "Can you send me the slides when they are ready?",
)
_MEETINGS = ("{p} check-in", "{p} design review", "{p} planning", "{p} customer call")
_FILES = {
    "roadmap.pptx": "application/vnd.ms-powerpoint",
    "budget.xlsx": "application/vnd.ms-excel",
    "brief.docx": "application/msword",
    "report.pdf": "application/pdf",
}


def ago(days: float) -> str:
    return iso(NOW - timedelta(minutes=round(days * 1440)))


def clock(moment: datetime) -> str:
    return f"{moment.hour % 12 or 12}:{moment.minute:02} {'AM' if moment.hour < 12 else 'PM'}"


def room_id(room: Json) -> str:
    return str(room.get("chatId") or room["channelId"])


def _kind(room: Json) -> str:
    return "chat" if "chatId" in room else "channel"


def _box(key: str, first_tab: str) -> Json:
    tabs = [{"tabId": f"tab_{t}_{key}", "displayName": t.title(), "type": t} for t in (first_tab, "files")]
    flags = {"isPinned": False, "isMuted": False, "unreadCount": 0}
    return flags | {"createdDateTime": ago(200), "pinnedMessages": [], "tabs": tabs}


class Workspace:
    """`people[0]` and `namesake` share a first name. Each of the first eight people has a chat."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.me, stranger, *self.people = people(rng, 16)
        self.namesake = Person(self.people[0].first, stranger.last)
        self.everyone = [self.me, *rng.sample([*self.people, self.namesake], 15)]
        self.teams: list[Json] = []
        self.channels: list[Json] = []
        self.chats: list[Json] = []
        self.notifications: list[Json] = []
        self.messages: dict[str, list[Json]] = {}
        for team in rng.sample(_TEAMS, 4):
            self._add_team(*team)
        self.direct = {person: self._add_chat([person]) for person in (*self.people[:8], self.namesake)}
        for project in rng.sample(PROJECTS, 3):
            self._add_chat(rng.sample(self.people, 3), f"{project} crew")
        rng.choice(self.chats)["isPinned"] = True
        for n, channel in enumerate(rng.sample(self.channels, 10)):
            message = self.say(channel, rng.choice(self.people[2:]), self._line(_POSTS), rng.uniform(0.02, 3))
            self.notify(rng.choice(("reply", "assignment")), channel, message, read=n > 3)

    def id(self, person: Person) -> str:
        return f"user_{self.everyone.index(person) + 1}"

    def team_of(self, channel: Json) -> Json:
        return next(team for team in self.teams if team["teamId"] == channel["teamId"])

    def say(self, room: Json, sender: Person, content: str, days: float, **fields: Any) -> Json:
        message = {
            "messageId": f"msg_{sum(map(len, self.messages.values())) + 1}",
            "containerId": room_id(room),
            "containerType": _kind(room),
            "senderId": self.id(sender),
            "content": content,
            "contentType": "text",
            "messageType": "message",
            "createdDateTime": ago(days),
            "importance": "normal",
            "subject": "",
            "isBookmarked": False,
            **dict.fromkeys(("lastEditedDateTime", "deletedDateTime", "replyToId")),
            **{name: [] for name in ("reactions", "mentions", "attachments")},
        } | fields
        self.messages.setdefault(room_id(room), []).append(message)
        return message

    def notify(self, kind: str, channel: Json, message: Json, *, read: bool = False) -> Json:
        notification = {
            "notificationId": f"notif_{len(self.notifications) + 1}",
            "type": kind,
            "actorId": message["senderId"],
            "targetMessageId": message["messageId"],
            "containerId": channel["channelId"],
            "containerType": "channel",
            "containerName": channel["displayName"],
            "teamName": self.team_of(channel)["displayName"],
            "previewText": message["content"],
            "timestamp": message["createdDateTime"],
            "isRead": read,
            "isActionable": True,
        }
        self.notifications.append(notification)
        return notification

    def _line(self, lines: tuple[str, ...]) -> str:
        return self.rng.choice(lines).format(p=self.rng.choice(PROJECTS))

    def _add_team(self, name: str, about: str, color: str, channels: tuple[str, ...]) -> None:
        team = {
            "teamId": f"team_{len(self.teams) + 1}",
            "displayName": name,
            "description": about,
            "avatar": "",
            "avatarColor": color,
            "avatarInitials": "".join(word[0] for word in name.split()),
            "visibility": self.rng.choice(("private", "public")),
            "isArchived": False,
            "isFavorite": not self.teams,
            "createdDateTime": ago(200),
            "members": [self.id(person) for person in self.everyone],
            "owners": ["user_1", self.id(self.rng.choice(self.people))],
            "settings": {"allowMemberCreateChannels": True, "allowMemberDeleteMessages": True}
            | {"allowGiphy": True, "allowStickers": True, "allowMemes": False},
        }
        team["channels"] = [self._add_channel(team, channel) for channel in ("General", *channels)]
        self.teams.append(team)

    def _add_channel(self, team: Json, name: str) -> str:
        rng, key = self.rng, f"ch_{len(self.channels) + 1}"
        channel = {
            "channelId": key,
            "teamId": team["teamId"],
            "displayName": name,
            "description": f"{name} news and questions for {team['displayName']}.",
            "membershipType": "standard",
            "isFavoriteByDefault": name == "General",
            "members": [],
        } | _box(key, "posts")
        self.channels.append(channel)
        for line in rng.sample(_POSTS, 5):
            days, fans = rng.uniform(0.1, 13), [self.id(fan) for fan in rng.sample(self.people, 3)]
            reactions = [{"emoji": rng.choice(("👍", "❤️")), "users": fans}] if rng.random() < 0.4 else []
            post = self.say(
                channel, rng.choice(self.everyone), self._line((line,)), days, reactions=reactions
            )
            for reply in rng.sample(_REPLIES, rng.choice((0, 0, 1, 2))):
                days -= 0.02
                self.say(channel, rng.choice(self.people), reply, days, replyToId=post["messageId"])
        return key

    def _add_chat(self, others: list[Person], topic: str = "") -> Json:
        key, members = f"chat_{len(self.chats) + 1}", [self.me, *others]
        chat = {
            "chatId": key,
            "chatType": "group" if topic else "oneOnOne",
            "topic": topic,
            "participants": [self.id(person) for person in members],
            "isHidden": False,
        } | _box(key, "chat")
        self.chats.append(chat)
        last = self.rng.choice((0, 0, 1, 2, 5)) + self.rng.uniform(0.02, 0.08)
        for n, line in enumerate(self.rng.sample(_TALK, 6)):
            self.say(chat, members[(n + 1) % len(members)], self._line((line,)), last + n // 3 + n * 0.003)
        return chat

    def _with_preview(self, room: Json) -> Json:
        history = self.messages[room_id(room)]
        history.sort(key=lambda message: message["createdDateTime"])
        last = next(message for message in reversed(history) if not message["replyToId"])
        preview = last["content"][:40] + "..." * (len(last["content"]) > 40)
        unread = 0 if last["senderId"] == "user_1" else self.rng.choice((0, 0, 1))
        room = room | {"lastMessageTimestamp": last["createdDateTime"], "unreadCount": unread}
        if _kind(room) == "chat":
            return room | {"lastMessagePreview": preview, "lastMessageSenderId": last["senderId"]}
        sender = next(person for person in self.everyone if self.id(person) == last["senderId"])
        return room | {"lastMessagePreview": f"{sender.name}: {preview}"}

    def _user(self, person: Person) -> Json:
        job, department = self.rng.choice(_JOBS)
        return {
            "userId": self.id(person),
            "displayName": person.name,
            "firstName": person.first,
            "lastName": person.last,
            "email": person.email,
            "avatar": "",
            "jobTitle": job,
            "department": department,
            "location": self.rng.choice(("London", "Lisbon", "Dublin", "Remote")),
            "phone": f"+1 555 01{self.rng.randint(10, 99)}",
            "timezone": "Europe/London",
            "statusMessage": "",
            "statusEmoji": "",
            "outOfOffice": False,
            "presence": self.rng.choice(("available", "available", "busy", "away", "offline")),
        }

    def _meeting(self, n: int) -> Json:
        rng, monday = self.rng, NOW.replace(hour=0, minute=0) - timedelta(days=NOW.weekday())
        start = monday + timedelta(weeks=n // 10, days=n % 5, hours=rng.randint(18, 33) / 2)
        host, *guests = (self.id(person) for person in rng.sample(self.people, 3))
        invited = [{"userId": user, "role": "attendee", "rsvp": "accepted"} for user in ("user_1", *guests)]
        return {
            "meetingId": f"meeting_{n + 1}",
            "subject": self._line(_MEETINGS),
            "startDateTime": iso(start),
            "endDateTime": iso(start + timedelta(minutes=rng.choice((30, 60, 90)))),
            "location": rng.choice(ROOMS),
            "organizer": host,
            "participants": [{"userId": host, "role": "organizer", "rsvp": "accepted"}, *invited],
            "chatId": None,
            "bodyPreview": "Progress, open questions and next steps.",
            "joinUrl": f"https://meet.example.com/{n + 101}",
        }

    def _call(self, n: int) -> Json:
        missed, days, minutes = n % 4 == 1, n + self.rng.uniform(0.02, 0.08), self.rng.randint(2, 25)
        return {
            "callId": f"call_{n + 1}",
            "callType": "oneOnOne",
            "direction": "incoming" if n % 2 else "outgoing",
            "participants": ["user_1", self.id(self.rng.choice(self.people))],
            "startDateTime": ago(days),
            "endDateTime": None if missed else ago(days - minutes / 1440),
            "duration": None if missed else minutes * 60,
            "status": "missed" if missed else "completed",
            "isVideoCall": n % 3 == 0,
        }

    def _file(self, n: int) -> Json:
        name, content_type = list(_FILES.items())[n % 4]
        room, owner = self.rng.choice(self.channels), self.id(self.rng.choice(self.people))
        return {
            "fileId": f"file_{n + 1}",
            "name": f"{PROJECTS[n % 10]} {name}",
            "contentType": content_type,
            "size": self.rng.randint(20_000, 4_000_000),
            "containerId": room["channelId"],
            "containerType": "channel",
            "sharedBy": owner,
            "sharedDateTime": ago(n + 6),
            "lastModifiedDateTime": ago(n + self.rng.uniform(0.8, 1)),
            "lastModifiedBy": owner,
            "thumbnailUrl": "",
            "downloadUrl": f"https://files.example.com/{n + 1}",
        }

    def state(self) -> Json:
        users = [self._user(person) for person in self.everyone]
        alerts = {"showMessagePreviews": True, "playSound": True, "showBadgeCount": True, "muteAll": False}
        quiet = {"quietHoursEnabled": False, "quietHoursStart": "22:00", "quietHoursEnd": "07:00"}
        return {
            "currentUser": dict(users[0]),
            "users": users,
            "teams": self.teams,
            "channels": [self._with_preview(channel) for channel in self.channels],
            "chats": [self._with_preview(chat) for chat in self.chats],
            "messages": self.messages,
            "meetings": [self._meeting(n) for n in range(20)],
            "calls": [self._call(n) for n in range(12)],
            "files": [self._file(n) for n in range(18)],
            "notifications": self.notifications,
            "settings": {
                "theme": "light",
                "language": "en-US",
                "notifications": alerts | quiet,
                "privacy": {"readReceipts": True, "showPresence": True},
                "display": {"density": "comfortable", "showChannelPreview": True},
            },
            "ui": {"activeView": "chat", "isThreadPanelOpen": False, "isDetailsPanelOpen": False}
            | dict.fromkeys(("activeTeamId", "activeChannelId", "activeChatId", "activeThreadMessageId"))
            | {"searchQuery": "", "searchResults": None},
        }
