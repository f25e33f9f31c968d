"""The company's chat: team and project channels, and the user's direct messages, over three months."""

from collections.abc import Collection, Sequence
from typing import Any

from cuakit.authoring import (
    Step,
    appears,
    arrival_time,
    arrives,
    arriving,
    becomes,
    click,
    element,
    fill,
    including,
    iso,
    when,
)

from .app import App, Json
from .dates import ago, day
from .directory import Employee

# Each channel's description, the teams that talk in it, and what they say.
_CHANNELS = {
    "general": (
        "News for the whole company",
        (),
        (
            "The customer story about {customer} is on the blog.",
            "Slides from the all-hands are in the wiki.",
            "Thanks to {colleague} for the talk on {feature}!",
            "We have {n} open roles. Referrals are welcome.",
            "{project} gets a demo at the next all-hands.",
        ),
    ),
    "finance": (
        "Billing, payables and the monthly close",
        ("Finance",),
        (
            "{customer} asked for a copy of an old invoice. Sent.",
            "The statement from {vendor} is filed.",
            "The bank feed was slow this morning, but it has caught up.",
            "Does anyone still use the old expense template?",
            "I walked {colleague} through the refund screen today.",
            "The auditors liked our write-up of the payment run.",
        ),
    ),
    "sales": (
        "Deals, leads and renewals",
        ("Sales",),
        (
            "Good demo of {feature} for {customer} today.",
            "Does anyone have a recent deck on the {product}?",
            "{customer} is happy to be a reference.",
            "The webinar on {feature} had {n}0 sign-ups.",
            "I refreshed the renewal slides. Same content, new photos.",
            "{colleague} gave a great talk on handling discount requests.",
        ),
    ),
    "support": (
        "Cases that need more eyes",
        ("Support",),
        (
            "{customer} sent a nice note about {colleague}.",
            "I updated the help article on {feature}.",
            "Quiet morning. Only {n} calls so far.",
            "Walked {customer} through {feature} on a call.",
            "The {product} guide has new pictures.",
        ),
    ),
    "engineering": (
        "Builds, reviews and releases",
        ("Engineering", "Product"),
        (
            "The flaky test in {feature} was a race in the test itself.",
            "Builds are {n} minutes faster since the cache went in.",
            "I wrote up how {feature} works, for the new starters.",
            "Reading group on {day} is about release trains.",
            "Nice review comments from {colleague} this week.",
            "The staging data for {project} has been refreshed.",
        ),
    ),
    "people": (
        "Hiring, onboarding and time off",
        ("People", "Operations"),
        (
            "The careers page has new photos.",
            "{colleague} ran a great onboarding session.",
            "The engagement survey has {n}0 answers so far.",
            "I rewrote the interview guide's introduction.",
        ),
    ),
    "office": (
        "Rooms, equipment, deliveries and visitors",
        (),
        (
            "Somebody left a scarf in the {room} room.",
            "{n} parcels are waiting at reception.",
            "The driver from {vendor} says hello.",
            "The plants by the {room} room have been watered.",
        ),
    ),
    "random": (
        "Everything else",
        (),
        (
            "Who is up for a run on {day}?",
            "There is cake outside the {room} room.",
            "The quiz team needs {n} more.",
        ),
    ),
}
_PROJECT_TALK = (
    "The demo of {feature} went well.",
    "I added sketches for {feature} to the wiki.",
    "{customer} gave useful feedback on the prototype.",
    "Thanks to {colleague} for pairing today.",
)
_REPLIES = (
    "Thanks for sharing. By the way, is anyone going to the talk on {day}?",
    "Nice work! {colleague} said the same this morning.",
    "Good to know. While you are here: I still have your charger.",
    "I will pass it on. Unrelated, the {room} room has new chairs.",
    "Ha, same here. It came up at lunch on {day} too.",
)
_POSTS_SHOWN = 20  # on one page of a channel
_DM_TALK = ("Do you have ten minutes today?", "Yes, after lunch works.", "That helped, thanks!")


class Chat(App):
    """A conversation is named by its channel's name, or by the colleague of a direct message."""

    name, shows = "channels", ("Fernway", "general")
    browsing = ("channels/*/unreadCount", "dms/*/unreadCount", "notifications/*/read")

    def _fill(self) -> None:
        rng, company = self._rng, self.company
        self.channels: dict[str, Json] = {}
        self.dms: dict[Employee, Json] = {}
        self.messages: dict[str, list[Json]] = {}
        self.threads: dict[str, Json] = {}
        for name, (about, teams, talk) in _CHANNELS.items():
            members = [one for team in teams for one in company.team(team)] or company.colleagues
            self._add_talk(self.channel(name, about), members, talk, 42)
        for project, lead in list(company.projects.items())[:4]:
            members = [lead, *rng.sample(company.team("Engineering"), 4)]
            self._add_talk(
                self.channel(f"proj-{project.lower()}", f"Work on {project}"), members, _PROJECT_TALK, 12
            )
        for colleague in rng.sample(company.colleagues, 5):
            days = rng.uniform(20, 70)
            for n, words in enumerate(_DM_TALK):
                self.post(colleague, company.me if n % 2 else colleague, words, days - n / 50)

    def _add_talk(self, channel: Json, members: Sequence[Employee], talk: Sequence[str], count: int) -> None:
        rng, others = self._rng, [one for one in members if one != self.company.me]
        for n in range(count):
            days = 0.3 + 90 * (n + rng.random()) / count
            message = self.post(channel["name"], rng.choice(others), self._say(talk), days)
            for number, words in enumerate(rng.sample(_REPLIES, rng.choice((0, 0, 0, 0, 1, 2))), 1):
                self.post(
                    channel["name"],
                    rng.choice(others),
                    self._remarks([words], 1)[0],
                    days - number / 100,
                    parent=message,
                )

    def user_id(self, employee: Employee) -> str:
        return f"user_{employee.number}"

    def channel(self, name: str, description: str, **fields: Any) -> Json:
        self.messages[name] = []
        self.channels[name] = {
            "channelId": name,
            "name": name,
            "description": description,
            "topic": "",
            "isPrivate": False,
            "isStarred": False,
            "members": [self.user_id(one) for one in self.company.staff],
            "createdBy": "user_3",
            "createdAt": iso(ago(400)),
            "pinnedMessages": [],
            "unreadCount": 0,
        } | fields
        return self.channels[name]

    def place(self, conversation: str | Employee) -> str:
        """Return a conversation's id. A direct message that is not there yet is made, with an old exchange in it."""
        if isinstance(conversation, str):
            return conversation
        if conversation not in self.dms:
            members = ["user_1", self.user_id(conversation)]
            self.dms[conversation] = {
                "dmId": f"dm_{conversation.number}",
                "participants": members,
                "unreadCount": 0,
            }
            self.post(
                conversation, conversation, "Thanks for the coffee earlier!", self._rng.uniform(80, 110)
            )
        return str(self.dms[conversation]["dmId"])

    def messages_in(self, conversation: str | Employee) -> str:
        """Return the path of a conversation's messages, with its thread replies."""
        return self.path("messages", self.place(conversation))

    def _record(self, sender: Employee, content: str, timestamp: Any) -> Json:
        return {
            "messageId": self._id("msg_"),
            "senderId": self.user_id(sender),
            "content": content,
            "timestamp": timestamp,
            "threadId": None,
            "reactions": [],
            "isEdited": False,
            "attachments": [],
        }

    def post(
        self,
        conversation: str | Employee,
        sender: Employee,
        content: str,
        days: float,
        parent: Json | None = None,
    ) -> Json:
        """Add a message from `days` ago, or with `parent` a reply in its thread."""
        place, message = self.place(conversation), self._record(sender, content, iso(ago(days)))
        if parent:
            key = message["threadId"] = parent["messageId"].replace("msg", "thread")
            where = {
                "channelId": None,
                "dmId": None,
                "channelId" if place in self.channels else "dmId": place,
            }
            about = {"threadId": key, "parentMessageId": parent["messageId"], **where}
            thread = self.threads.setdefault(key, about | {"replies": [], "followers": [parent["senderId"]]})
            thread["replies"].append(message["messageId"])
        self.messages.setdefault(place, []).append(message)
        return message

    def in_passing(self, channel: str, sender: Employee, words: str | None, days: float) -> Json:
        """Add an everyday post whose thread has `words` among its replies, and return the post."""
        talk = _CHANNELS[channel][2] if channel in _CHANNELS else _PROJECT_TALK
        poster, *others = self._rng.sample([one for one in self.company.colleagues if one != sender], 3)
        parent, replies = self.post(channel, poster, self._say(talk), days + 0.03), self._remarks(_REPLIES, 3)
        self.post(channel, others[0], replies[0], days + 0.01, parent)
        self.post(channel, sender, words or replies[1], days, parent)
        self.post(channel, others[1], replies[2], days - 0.01, parent)
        return parent

    def arrives(self, conversation: str | Employee, sender: Employee, content: str) -> list[Json]:
        """Return the changes by which a rule posts a message, and marks its conversation as unread."""
        place = self.place(conversation)
        unread = self.path("channels" if place in self.channels else "dms", place, "unreadCount")
        message = self._record(sender, content, arrival_time())
        return [arrives(self.messages_in(conversation), message), becomes(unread, 1)]

    def answers(self, colleague: Employee, reply: str, about: Any = None) -> Json:
        """Return the rule by which a colleague replies to a direct message: to any, or to one that matches `about`."""
        asked = {"senderId": "user_1"} | ({} if about is None else {"content": about})
        return when(
            appears(self.messages_in(colleague), asked), then=self.arrives(colleague, colleague, reply)
        )

    def harmless(self, checked: Collection[str]) -> list[str | Json]:
        """Asking a colleague directly is no damage, except where the task checks what is written to them."""
        own, places = {"senderId": "user_1"}, [self.messages_in(colleague) for colleague in self.dms]
        return [
            *super().harmless(checked),
            *(arriving(place, own) for place in places if place not in checked),
            arriving(self.path("dms"), {}),
            arriving(self.path("messages"), including(own)),
            arriving(self.path("threads"), {}),  # a reply is also a message, which is judged by itself
            self.path("threads/*/replies"),
            self.path("threads/*/followers"),
        ]

    def state(self) -> Json:
        users = [
            {"userId": self.user_id(one), "fullName": one.name, "displayName": one.first, "email": one.email}
            | {"avatar": "", "title": one.title, "status": "online", "timeZone": "UTC"}
            for one in self.company.staff
        ]
        for messages in self.messages.values():
            messages.sort(key=lambda message: message["timestamp"])
        for dm in self.dms.values():
            last = self.messages[dm["dmId"]][-1]
            dm.update(lastMessage=last["content"], lastTime=last["timestamp"])
        return {
            "currentUser": dict(users[0]),
            "workspace": {"workspaceId": "ws_1", "workspaceName": self.company.name, "icon": ""},
            "users": users,
            "channels": list(self.channels.values()),
            "dms": sorted(self.dms.values(), key=lambda dm: dm["lastTime"], reverse=True),
            "messages": self.messages,
            "threads": self.threads,
            **{name: [] for name in ("bookmarkedMessages", "callHistory", "invitations", "notifications")},
        }

    def open(self, conversation: str | Employee) -> Step:
        name = conversation if isinstance(conversation, str) else conversation.name
        return click("link", name, within=element("navigation", "Workspace"))

    def search(self, words: str) -> Step:
        return fill("Search", f"{words}\n")

    def open_thread(self, words: str) -> Step:
        """Open the replies to the shown message whose sender or first words hold `words`."""
        return click("link", "repl", within=element("article", words))

    def read_threads(self, channel: str, days: float) -> list[Step]:
        """Open every thread that was started in the open channel in the last `days`, the newest first."""
        parents = {thread["parentMessageId"] for thread in self.threads.values()}
        recent = [each for each in self.messages[channel] if each["timestamp"] >= iso(ago(days))]
        count = sum(each["messageId"] in parents for each in recent)
        return [click("link", "Last reply", nth=-n) for n in range(1, count + 1)]

    def read_since(self, channel: str, first: int) -> list[Step]:
        """Go to a channel, and open each thread from `day(first)` on, turning to earlier messages as needed."""
        parents, since = {thread["parentMessageId"] for thread in self.threads.values()}, iso(day(first))
        posts = [
            each for each in self.messages[channel] if not each["threadId"] and each["timestamp"] >= since
        ]
        posts.sort(key=lambda post: post["timestamp"], reverse=True)
        steps, opened = [self.tab, self.open(channel)], 0
        for n, post in enumerate(posts):
            if n > 1 and n % (_POSTS_SHOWN - 1) == 1:
                # The earlier page ends with the post that this one begins with.
                steps.append(click("button", "Load earlier messages"))
                opened = int(posts[n - 1]["messageId"] in parents)
            if post["messageId"] in parents:
                opened += 1
                steps.append(click("link", "Last reply", nth=-opened))
        return steps

    def send(self, conversation: str | Employee, words: str) -> list[Step]:
        name = f"#{conversation}" if isinstance(conversation, str) else conversation.name
        return [self.open(conversation), fill(f"Message {name}", f"{words}\n")]

    def delete(self, words: str) -> list[Step]:
        menu = click("button", "More actions", within=element("article", words))
        return [menu, click("menuitem", "Delete message"), click("button", "Delete")]
