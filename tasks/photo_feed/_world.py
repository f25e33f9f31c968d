"""A small circle of photographers: sixteen accounts, their posts and stories, and a few chats."""

from datetime import timedelta
from random import Random
from typing import Any

from cuakit.authoring import NOW, Person, iso, people

ME = "user_admin"
HARMLESS = ("stories/*/viewed", "notifications/*/read", "conversations/*/unreadCount")
PLACES = (
    "Alder Ridge",
    "Port Selwyn",
    "Marrow Bay",
    "Fennick",
    "Lake Orrin",
    "Tallow Creek",
    "Eastmere",
    "Corvin Pass",
)
CAPTIONS = (
    *("Above the clouds on the summit", "First light on the ridge", "Last peak of the season"),
    *("Pine forest after the rain", "A quiet trail, all to ourselves", "Cabin weekend"),
    *("Skyline from the ferry", "Rooftop at closing time", "City lights on the walk home"),
    *("Sunset over the vineyard", "The meadow in March", "Fog in the valley"),
    *("Slow morning coffee", "Sourdough, attempt nine", "Ramen worth the queue", "Birthday cake duty"),
    *("The cat has claimed my desk", "Puppy's first beach day", "New bike, old route", "Garden is waking up"),
)
_REMARKS = (
    "This is gorgeous",
    "The colors!",
    "Need to go here",
    "Framing this one",
    "So good",
    "Take me next time",
)
_CHATTER = (
    "Did you get home okay?",
    "Yes, thanks!",
    "That light was unreal",
    "Same time next week?",
    "Works for me",
)
_BIOS = ("Film and long walks", "Mostly mountains", "Baker, cyclist, early riser", "Small moments, big skies")


def handle(person: Person) -> str:
    return f"{person.first}.{person.last}".lower()


class Circle:
    """Of `others`, the first eight are followed, and the rest are not."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        me, *self.people = people(rng, 20)
        self.users: dict[str, dict[str, Any]] = {}
        self.me = self.add_user(me, id=ME)
        self.others = [self.add_user(person) for person in self.people[:15]]
        for user in self.others[:8]:
            self.follow(self.me, user)
        for user in self.others:
            for other in rng.sample([each for each in self.users.values() if each is not user], 5):
                self.follow(user, other)
        self.posts: list[dict[str, Any]] = []
        for number, caption in enumerate(rng.sample(CAPTIONS, len(CAPTIONS)) * 2):
            self.add_post([self.me, *self.others][number % 16], caption)
        self.stories = [self._story(user, n) for user in self.others[:8] for n in range(rng.randint(1, 2))]
        self.chats: list[dict[str, Any]] = []
        self.messages: list[dict[str, Any]] = []
        for user in self.others[:7]:
            chat = self.add_chat(user)
            hours = rng.uniform(5, 200)
            for turn, text in enumerate(_CHATTER[: rng.randint(2, 5)]):
                self.say(chat, self.me if turn % 2 else user, text, hours - turn / 10)

    def key(self, prefix: str) -> str:
        return f"{prefix}_{self.rng.getrandbits(32):08x}"

    def add_user(self, person: Person, **fields: Any) -> dict[str, Any]:
        user = {
            "id": self.key("user"),
            "username": handle(person),
            "name": person.name,
            "avatar": "",
            "bio": self.rng.choice(_BIOS),
            "website": "",
            "followers": [],
            "following": [],
            "isVerified": False,
            "isPrivate": False,
        } | fields
        self.users[user["id"]] = user
        return user

    @staticmethod
    def follow(user: dict[str, Any], other: dict[str, Any]) -> None:
        user["following"].append(other["id"])
        other["followers"].append(user["id"])

    def add_post(
        self, user: dict[str, Any], caption: str, likes: int | None = None, **fields: Any
    ) -> dict[str, Any]:
        rng, key = self.rng, self.key("post")
        post = {
            "id": key,
            "userId": user["id"],
            "images": [f"https://images.example.com/{key}/{n}.jpg" for n in range(rng.choice((1, 1, 1, 3)))],
            "caption": caption,
            "location": rng.choice(PLACES),
            "likes": [each["id"] for each in rng.sample(self.others, likes or rng.randint(1, 9))],
            "saved": [],
            "comments": [],
            "created": iso(NOW - timedelta(minutes=rng.randint(90, 40_000))),
        } | fields
        for text in rng.sample(_REMARKS, rng.randint(0, 3)):
            self.comment(post, rng.choice(self.others), text)
        self.posts.append(post)
        return post

    def comment(self, post: dict[str, Any], user: dict[str, Any], text: str) -> dict[str, Any]:
        made = iso(NOW - timedelta(minutes=80 - len(post["comments"])))
        post["comments"].append(
            {"id": self.key("c"), "userId": user["id"], "text": text, "created": made, "likes": []}
        )
        return post["comments"][-1]

    def _story(self, user: dict[str, Any], number: int) -> dict[str, Any]:
        key, made = self.key("story"), NOW - timedelta(hours=12 - 2 * number)
        times = {"created": iso(made), "expires": iso(made + timedelta(days=1))}
        return {
            "id": key,
            "userId": user["id"],
            "image": f"https://images.example.com/{key}.jpg",
            "viewed": False,
            **times,
        }

    def give_stories(self, user: dict[str, Any], count: int) -> list[dict[str, Any]]:
        """Replaces the person's stories, which keep their place in the tray."""
        place = next(n for n, story in enumerate(self.stories) if story["userId"] == user["id"])
        made = [self._story(user, number) for number in range(count)]
        self.stories = [story for story in self.stories if story["userId"] != user["id"]]
        self.stories[place:place] = made
        return made

    def add_chat(self, *members: dict[str, Any]) -> dict[str, Any]:
        self.chats.append(
            {
                "id": self.key("conv"),
                "participants": [ME, *(user["id"] for user in members)],
                "unreadCount": 0,
            }
        )
        return self.chats[-1]

    def say(self, chat: dict[str, Any], user: dict[str, Any], text: str, hours: float) -> None:
        made = iso(NOW - timedelta(minutes=round(hours * 60)))
        message = {"id": self.key("msg"), "conversationId": chat["id"], "senderId": user["id"], "text": text}
        self.messages.append(
            message | {"type": "text", "imageUrl": None, "sharedPostId": None, "created": made}
        )
        chat.update(lastMessage=text, lastMessageTime=made)

    def state(self) -> dict[str, Any]:
        mine = [post for post in self.posts if post["userId"] == ME]
        notifications = [
            {
                "id": f"notif_{n}",
                "type": "like",
                "fromUserId": post["likes"][0],
                "postId": post["id"],
                "commentId": None,
            }
            | {
                "text": "liked your photo.",
                "read": n > 1,
                "created": iso(NOW - timedelta(minutes=20 * (n + 1))),
            }
            for n, post in enumerate(mine)
        ]
        return {
            "users": dict(sorted(self.users.items(), key=lambda item: item[1]["username"])),
            "posts": sorted(self.posts, key=lambda post: post["created"], reverse=True),
            "stories": self.stories,
            "notifications": notifications,
            "conversations": self.chats,
            "messages": self.messages,
            "savedPostIds": [],
        }
