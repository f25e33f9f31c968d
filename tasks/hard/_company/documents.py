"""The company's documents: plans, briefs and call notes about its projects and customers."""

from collections.abc import Mapping
from typing import Any

from cuakit.authoring import Step, click, fill, iso

from .app import App, Json
from .dates import ago
from .directory import Employee

_SENTENCES = (
    "The dispatchers rely on {feature}.",
    "{colleague} led the conversation.",
    "Early testers found the setup slow but the daily use simple.",
    "The crews like the {product}.",
    "We will revisit this after the next survey.",
)


class Documents(App):
    name, shows, browsing = "documents", ("Quillpad",), ("ui",)

    def _fill(self) -> None:
        rng, company = self._rng, self.company
        self.documents: list[Json] = []
        self.comments: list[Json] = []
        titles = [(f"{each.name} call notes", each.owner) for each in company.customers]
        kinds = ("project brief", "research summary", "retrospective", "design notes")
        titles += [
            (f"{project} {kind}", lead) for project, lead in company.projects.items() for kind in kinds
        ]
        for title, owner in titles:
            words = " ".join(self._say([sentence]) for sentence in rng.sample(_SENTENCES, 3))
            self.add(title, words, rng.uniform(1, 150), owner)

    def user_id(self, employee: Employee) -> str:
        return f"user-{employee.number}"

    def add(
        self,
        title: str,
        body: str,
        days: float,
        owner: Employee | None = None,
        shared: Mapping[Employee, str] | None = None,
        **fields: Any,
    ) -> Json:
        """Add a document changed `days` ago. A blank line parts paragraphs, and one that starts with a tag is HTML."""
        me = self.company.me
        guests = ({} if owner in (None, me) else {me: "editor"}) | dict(shared or {})
        paragraphs = "".join(part if part[:1] == "<" else f"<p>{part}</p>" for part in body.split("\n\n"))
        document = {
            "id": self._id("doc-"),
            "title": title,
            "content": f"<h1>{title}</h1>{paragraphs}",
            "ownerId": self.user_id(owner or me),
            "starred": False,
            "created": iso(ago(days + 5)),
            "updated": iso(ago(days)),
            "sharedWith": [{"userId": self.user_id(one), "permission": role} for one, role in guests.items()],
            "linkSharing": {"enabled": False, "permission": "viewer"},
        } | fields
        self.documents.append(document)
        return document

    def comment(self, document: Json, author: Employee, content: str, days: float, **fields: Any) -> Json:
        comment = {
            "id": self._id("comment-"),
            "docId": document["id"],
            "userId": self.user_id(author),
            "content": content,
            "resolved": False,
            "created": iso(ago(days)),
            "quotedText": "",
            "replies": [],
        } | fields
        self.comments.append(comment)
        return comment

    def state(self) -> Json:
        users = [
            {"id": self.user_id(one), "name": one.name, "email": one.email, "avatar": ""}
            for one in self.company.staff
        ]
        return {
            "currentUser": dict(users[0]),
            "users": users,
            "documents": {document["id"]: document for document in self.documents},
            "comments": self.comments,
            "ui": {"documentListView": "list"},
        }

    def home(self) -> Step:
        return click("link", "Quillpad home")

    def open(self, document: Json) -> list[Step]:
        """Go from the list of documents to this one."""
        title = document["title"]
        return [fill("Search documents", title), click("link", title)]
