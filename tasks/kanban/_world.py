"""A small company's workspace: three boards in use, each with a look-alike from an earlier season."""

from datetime import datetime, timedelta
from random import Random
from typing import Any

from cuakit.authoring import NOW, Step, click, element, iso, people

Json = dict[str, Any]

SHOWS = ("Your boards", "Website relaunch")
LISTS = ("Backlog", "Up next", "In progress", "Done")
BACKGROUNDS = {
    "Blue": "#0079BF",
    "Orange": "#D29034",
    "Green": "#519839",
    "Purple": "#89609E",
    "Pink": "#CD5A91",
}
_LABELS = {
    "Urgent": "#eb5a46",
    "Design": "#0079bf",
    "Content": "#61bd4f",
    "Budget": "#ff9f1a",
    "Legal": "#c377e0",
}
_WORK = {
    "Website relaunch": (
        "Rewrite the pricing page; Compress product photos; Set up redirects; Review the cookie banner; "
        "Translate the help pages; Test checkout on phones; Choose a heading font; Migrate the blog; "
        "Record the demo video; Audit color contrast; Collect customer quotes; Fix the contact form; "
        "Draft the launch email; Renew the domain; Sketch the careers page; Update the privacy notice"
    ),
    "Harbor trade fair": (
        "Order the booth banner; Book hotel rooms; Print the price lists; Rent a card reader; "
        "Ship the sample crates; Plan the staff rota; Confirm booth power; Invite key customers; "
        "Buy event insurance; Rehearse the talk; Design name badges; Reserve the team dinner; "
        "Pick the giveaways; Write the press note; Hire a photographer; Apply for parking passes"
    ),
    "Office move": (
        "Compare removal firms; Measure the meeting rooms; Order standing desks; Transfer the internet line; "
        "Return the old keys; Draw the seating plan; Recycle spare monitors; Tell suppliers our address; "
        "Schedule the fire inspection; Install door readers; Paint the kitchen; Label the archive boxes; "
        "Sign the cleaning contract; Mount the lobby sign; Forward the mail; Plan the welcome lunch"
    ),
}
_NOTES = (
    "Keep the total within what we agreed in January.",
    "Last year's notes are in the shared folder.",
    "Ask for a second opinion before signing this off.",
)
_REMARKS = ("I can take a look this week.", "Waiting for an answer on this.", "The first draft looks good.")


def day(offset: int) -> datetime:
    return NOW.replace(hour=0, minute=0) + timedelta(days=offset)


def spelled(moment: datetime) -> str:
    return f"{moment:%B} {moment.day}"


class Workspace:
    """The records of one variant. `board` is the one that the task is about, and `lists` are its lists."""

    def __init__(self, rng: Random) -> None:
        self._rng, self._count = rng, 0
        self.users = [
            {"id": f"u{number}", "name": person.name, "username": person.first.lower(), "email": person.email}
            | {"initials": person.first[0] + person.last[0], "avatarUrl": ""}
            for number, person in enumerate(people(rng, 6), 1)
        ]
        self._tables: dict[str, Json] = {"boards": {}, "lists": {}, "cards": {}}
        current = [self._add_board(title, work.split("; ")) for title, work in _WORK.items()]
        self.earlier = {
            title: self._add_board(f"{title} 2025", work.split("; ")[:4]) for title, work in _WORK.items()
        }
        self.board = rng.choice(current)
        self.lists = [self._tables["lists"][key] for key in self.board["listIds"]]
        self._order = rng.sample(list(self._tables["boards"]), len(self._tables["boards"]))

    def _id(self, prefix: str) -> str:
        self._count += 1
        return f"{prefix}-{self._count}"

    def _add(self, table: str, **fields: Any) -> Json:
        record = {"id": self._id(table.removesuffix("s")), **fields}
        self._tables[table][record["id"]] = record
        return record

    def _add_board(self, title: str, work: list[str]) -> Json:
        board = self._add(
            "boards",
            title=title,
            description="",
            background=self._rng.choice(list(BACKGROUNDS.values())),
            listIds=[],
            starred=False,
            visibility="workspace",
            archivedListIds=[],
            archivedCardIds=[],
            labels=[{"id": self._id("lbl"), "name": name, "color": color} for name, color in _LABELS.items()],
            memberIds=[user["id"] for user in self.users],
            createdAt=iso(day(-90)),
        )
        work = self._rng.sample(work, len(work))
        for index, name in enumerate(LISTS):
            card_list = self._add("lists", title=name, boardId=board["id"], cardIds=[], archived=False)
            board["listIds"].append(card_list["id"])
            for card_title in work[index :: len(LISTS)]:
                self._add_card(board, card_list, card_title)
        return board

    def _add_card(self, board: Json, card_list: Json, title: str) -> None:
        rng, done = self._rng, card_list["title"] == "Done"
        due = day(rng.randint(-20, -2) if done else rng.randint(-4, 25))
        remark = self.comment(rng.choice(self.users[1:]), rng.choice(_REMARKS), rng.randint(1, 9))
        card = self._add(
            "cards",
            title=title,
            description=rng.choice(("", "", *_NOTES)),
            listId=card_list["id"],
            boardId=board["id"],
            labelIds=[label["id"] for label in rng.sample(board["labels"], rng.randint(0, 2))],
            memberIds=[user["id"] for user in rng.sample(self.users, rng.randint(0, 2))],
            dueDate=iso(due) if done or rng.random() < 0.6 else None,
            startDate=None,
            completed=done,
            cover={"type": "color", "value": rng.choice(("#7BC86C", "#CD8DE5"))}
            if rng.random() < 0.1
            else None,
            checklists=[],
            comments=[remark] if rng.random() < 0.4 else [],
            attachments=[],
            archived=False,
            watching=False,
            position=len(card_list["cardIds"]),
            createdAt=iso(day(-rng.randint(25, 60))),
        )
        card_list["cardIds"].append(card["id"])

    def comment(self, user: Json, text: str, days_ago: int) -> Json:
        said = {"userId": user["id"], "text": text, "createdAt": iso(NOW - timedelta(days=days_ago))}
        return {"id": self._id("comment"), "type": "comment", **said, "editedAt": None}

    def cards(self, *lists: Json) -> list[Json]:
        return [self._tables["cards"][key] for card_list in lists for key in card_list["cardIds"]]

    def state(self) -> Json:
        users = {user["id"]: user for user in self.users}
        return {"currentUser": "u1", "users": users, **self._tables, "boardOrder": self._order}


def open_board(board: Json) -> Step:
    return click("link", f"{board['title']} Workspace", within=element("region", "Your boards"))


def open_card(card: Json) -> Step:
    return click("link", card["title"])


def confirm(dialog: str, label: str) -> Step:
    return click("button", label, within=element("dialog", dialog))


CLOSE_CARD = click("button", "Close card")
