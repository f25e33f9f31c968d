"""The company's boards: one for each project."""

from collections.abc import Sequence
from typing import Any

from cuakit.authoring import Step, click, element, iso

from .app import App, Json
from .dates import ago, day
from .directory import FEATURES, Employee

_COLORS = ("#eb5a46", "#0079bf", "#61bd4f", "#ff9f1a", "#c377e0", "#f2d600", "#00c2e0", "#344563")
_BACKGROUNDS = ("#0079BF", "#D29034", "#519839", "#89609E", "#CD5A91")
_WORK = ("Sketch {}", "Interview users about {}", "Write the guide to {}", "Record a demo of {}")


class Kanban(App):
    """Lists and labels are named by their titles within a board."""

    name, shows = "kanban", ("Your boards", "Atlas")

    def _fill(self) -> None:
        rng, company = self._rng, self.company
        self.boards: Json = {}
        self.lists: Json = {}
        self.cards: Json = {}
        stages, labels = ("Ideas", "Up next", "In progress", "Done"), ("Design", "Research", "Content")
        for project, lead in company.projects.items():
            members = list(dict.fromkeys([lead, *rng.sample(company.team("Product"), 2)]))
            board = self.board(project, stages, labels, members)
            for title in rng.sample([work.format(feature) for work in _WORK for feature in FEATURES], 18):
                stage = rng.choice(stages)
                due = iso(day(rng.randint(-60, -2) if stage == "Done" else rng.randint(3, 50)))
                chosen = {"labels": rng.sample(labels, 1), "members": rng.sample(members, 1)}
                self.card(board, stage, title, **chosen, dueDate=due, completed=stage == "Done")

    def user_id(self, employee: Employee) -> str:
        return f"u{employee.number}"

    def board(
        self, title: str, lists: Sequence[str], labels: Sequence[str], members: Sequence[Employee]
    ) -> Json:
        board: Json = {
            "id": self._id("board-"),
            "title": title,
            "description": "",
            "background": self._rng.choice(_BACKGROUNDS),
            "listIds": [],
            "starred": False,
            "visibility": "workspace",
            "archivedListIds": [],
            "archivedCardIds": [],
            "labels": [
                {"id": self._id("lbl-"), "name": name, "color": color}
                for name, color in zip(labels, _COLORS, strict=False)
            ],
            "memberIds": [self.user_id(one) for one in dict.fromkeys([self.company.me, *members])],
            "createdAt": iso(ago(200)),
        }
        for name in lists:
            board["listIds"].append(key := self._id("list-"))
            self.lists[key] = {
                "id": key,
                "title": name,
                "boardId": board["id"],
                "cardIds": [],
                "archived": False,
            }
        self.boards[board["id"]] = board
        return board

    def list_id(self, board: Json, title: str) -> str:
        return next(key for key in board["listIds"] if self.lists[key]["title"] == title)

    def label_id(self, board: Json, name: str) -> str:
        return next(label["id"] for label in board["labels"] if label["name"] == name)

    def card(
        self,
        board: Json,
        stage: str,
        title: str,
        labels: Sequence[str] = (),
        members: Sequence[Employee] = (),
        **fields: Any,
    ) -> Json:
        holder = self.lists[self.list_id(board, stage)]
        card = {
            "id": self._id("card-"),
            "title": title,
            "description": "",
            "listId": holder["id"],
            "boardId": board["id"],
            "labelIds": [self.label_id(board, name) for name in labels],
            "memberIds": [self.user_id(one) for one in members],
            **dict.fromkeys(("dueDate", "startDate", "cover")),
            **dict.fromkeys(("completed", "archived", "watching"), False),
            **{name: [] for name in ("checklists", "comments", "attachments")},
            "position": len(holder["cardIds"]),
            "createdAt": iso(ago(self._rng.uniform(25, 90))),
        } | fields
        holder["cardIds"].append(card["id"])
        self.cards[card["id"]] = card
        return card

    def comment(self, card: Json, author: Employee, words: str, days: float) -> None:
        said = {"userId": self.user_id(author), "text": words, "createdAt": iso(ago(days)), "editedAt": None}
        card["comments"].append({"id": self._id("comment-"), "type": "comment", **said})

    def state(self) -> Json:
        users = {
            self.user_id(one): {"id": self.user_id(one), "name": one.name, "username": one.first.lower()}
            | {"email": one.email, "initials": one.first[0] + one.last[0], "avatarUrl": ""}
            for one in self.company.staff
        }
        order = sorted(self.boards, key=lambda key: self.boards[key]["title"])
        records = {"boards": self.boards, "lists": self.lists, "cards": self.cards}
        return {"currentUser": "u1", "users": users, **records, "boardOrder": order}

    def open_board(self, board: Json) -> Step:
        """Open a board from the first page."""
        return click("link", f"{board['title']} Workspace", within=element("region", "Your boards"))

    def open(self, card: Json) -> Step:
        return click("link", card["title"])

    def close(self) -> Step:
        return click("button", "Close card")
