"""Forty-odd pins in six topics, ten people, and a handful of boards."""

from random import Random
from typing import Any

from cuakit.authoring import NOW, Person, Step, click, element, people

ME = "u1"
HARMLESS = ("searchQuery", "selectedCategory", "notifications/*/read")
_NOW_MS = int(NOW.timestamp() * 1000)
TITLES = {
    "interior": (
        "Window reading nook",
        "Green velvet sofa",
        "Paper lamp trio",
        "Hallway plant shelf",
        "Rattan chair corner",
        "Small space book wall",
        "Layered bedroom lighting",
    ),
    "food": (
        "Miso ramen at home",
        "Lemon olive oil cake",
        "Overnight sourdough",
        "Crunchy peanut salad",
        "Skillet pizza",
        "Brown butter pastry",
        "Iced coffee bar",
    ),
    "travel": (
        "Alpine lake loop",
        "Rooftop views guide",
        "Cabin in the pines",
        "Vineyard weekend",
        "Night market streets",
        "Glacier day hike",
        "Desert dune camp",
    ),
    "fashion": (
        "Linen shirt five ways",
        "Rainy day jacket",
        "Capsule office outfit",
        "Vintage denim jacket",
        "Oversized shirt dress",
        "Weekend cycling kit",
        "Autumn layering outfit",
    ),
    "diy": (
        "Kitchen herb planters",
        "Easy sewing pouch",
        "Pressed flower frames",
        "Paper craft garland",
        "Painted plant pots",
        "Cat window perch",
        "Bike wall mount",
    ),
    "art": (
        "Loose watercolor skies",
        "Ink forest study",
        "Gouache city blocks",
        "Sketch book prompts",
        "Meadow in pastels",
        "Linocut mountain print",
        "Abstract paint pours",
    ),
}
BOARDS = {
    "interior": "Living Room",
    "food": "Weeknight Dinners",
    "travel": "Someday Trips",
    "diy": "Rainy Day Projects",
}


class Wall:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.people = people(rng, 12)
        self.users: list[dict[str, Any]] = []
        self.me, *self.others = (self.add_user(person) for person in self.people[:10])
        self.pins: list[dict[str, Any]] = []
        self.comments: list[dict[str, Any]] = []
        self.notifications: list[dict[str, Any]] = []
        self.boards: list[dict[str, Any]] = []
        for tag, titles in TITLES.items():
            for title in titles:
                self.add_pin(title, tag)
        rng.shuffle(self.pins)
        for tag, name in BOARDS.items():
            self.add_board(name, [pin for pin in self.pins if tag in pin["tags"]][:3])
        for pin in self.pins[:3]:
            self.notify(pin, f"We think you'll like “{pin['title']}”", None, read=True)

    def _key(self, prefix: str) -> str:
        return f"{prefix}{self.rng.getrandbits(32):08x}"

    def _earlier(self) -> int:
        return _NOW_MS - self.rng.randint(2, 900) * 3_600_000

    def add_user(self, person: Person) -> dict[str, Any]:
        self.users.append(
            {"id": self._key("u") if self.users else ME, "username": f"{person.first}_{person.last}".lower()}
            | {"name": person.name, "avatar": "", "bio": "Collecting good ideas", "website": ""}
            | {
                "followers": [],
                "following": [],
                "monthlyViews": self.rng.randint(40, 9000),
                "createdAt": self._earlier(),
            }
        )
        return self.users[-1]

    def add_pin(self, title: str, tag: str, **fields: Any) -> dict[str, Any]:
        rng, key = self.rng, self._key("p")
        pin = (
            {
                "id": key,
                "userId": rng.choice(self.others)["id"],
                "title": title,
                "description": "One to come back to.",
            }
            | {
                "image": f"https://images.example.com/{key}.jpg",
                "imageWidth": 400,
                "imageHeight": rng.randint(300, 560),
            }
            | {
                "url": f"https://ideas.example.com/{key}",
                "boardId": None,
                "sectionId": None,
                "altText": "",
                "tags": [tag],
            }
            | {"likes": rng.randint(0, 90), "commentCount": 0, "saves": rng.randint(3, 400), "likedBy": []}
            | {"createdAt": self._earlier(), **fields}
        )
        self.pins.append(pin)
        return pin

    def add_board(self, name: str, pins: list[dict[str, Any]]) -> dict[str, Any]:
        board = {"id": self._key("b"), "userId": ME, "name": name, "description": "", "privacy": "public"}
        board |= {
            "coverPinId": None,
            "pins": [pin["id"] for pin in pins],
            "sections": [],
            "collaborators": [],
        }
        for pin in pins:
            pin["boardId"] = pin["boardId"] or board["id"]
        self.boards.append(board | {"createdAt": self._earlier(), "updatedAt": self._earlier()})
        return self.boards[-1]

    def comment(self, pin: dict[str, Any], user: dict[str, Any], text: str) -> None:
        pin["commentCount"] += 1
        comment = {"id": self._key("c"), "pinId": pin["id"], "userId": user["id"], "text": text}
        self.comments.append(comment | {"likes": 0, "likedBy": [], "createdAt": self._earlier()})

    def notify(
        self, pin: dict[str, Any], message: str, user: dict[str, Any] | None, read: bool = False
    ) -> dict[str, Any]:
        self.notifications.append(
            {
                "id": self._key("n"),
                "type": "comment" if user else "recommendation",
                "fromUserId": user and user["id"],
            }
            | {
                "targetId": pin["id"],
                "thumbnail": None,
                "message": message,
                "read": read,
                "createdAt": self._earlier(),
            }
        )
        return self.notifications[-1]

    def state(self) -> dict[str, Any]:
        return {
            "currentUser": dict(self.me),
            "users": self.users,
            "pins": self.pins,
            "boards": self.boards,
            "comments": self.comments,
            "notifications": sorted(self.notifications, key=lambda notice: -notice["createdAt"]),
            "searchQuery": "",
            "searchFilters": [],
            "selectedCategory": None,
            "lastUsedBoardId": self.boards[0]["id"],
        }


def open_pin(*words: str) -> Step:
    return click("link", "Open", within=element("article", words))


def open_board(name: str) -> list[Step]:
    return [click("link", "Your profile"), click("link", name)]


def save_to(board: str) -> list[Step]:
    return [click("button", "Choose a board", within=element("region", "This Pin")), click("menuitem", board)]


def take_off(board: str, title: str) -> list[Step]:
    organize = click("button", "Organize", within=element("article", title))
    return [*open_board(board), organize, click("menuitem", "Remove from board")]
