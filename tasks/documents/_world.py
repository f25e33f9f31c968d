"""A team's documents: plans, notes, reports and policies, with their comments and versions."""

from __future__ import annotations

from datetime import timedelta
from random import Random
from typing import Any

from cuakit.authoring import NOW, Person, Step, click, fill, iso, people

Record = dict[str, Any]

HARMLESS = ("ui",)
PROJECTS = """Alder Basalt Cinder Driftwood Ember Fathom Garnet Heron Indigo Juniper Kestrel Lantern Meadow
Nimbus Orchard Pebble Quarry Riverbend Saffron Tundra""".split()
FIRMS = """Brightwater Copperfield Dunmore Eastgate Fernhill Goldcrest Harrowby Ironwood Larkspur Millbrook
Northvale Oakhaven Pinecrest Redfern Stonebridge Thistledown""".split()
TOPICS = (
    "Hiring plan",
    "Budget review",
    "Launch timeline",
    "Customer feedback",
    "Vendor contracts",
    "Security audit",
    "Office move",
    "Training schedule",
    "Pricing changes",
    "Support backlog",
)
_SENTENCES = (
    "The pilot ran for six weeks with forty customers.",
    "Most of the open questions concern the data migration.",
    "Support volume fell by a fifth after the last release.",
    "Legal has reviewed the terms and asked for two small changes.",
    "We expect the remaining work to fit within the quarter.",
    "The design review moved to Thursday to suit the remote team.",
    "Two suppliers have sent quotes, and a third is due next week.",
    "Early testers found the setup slow but the daily use simple.",
    "Costs are tracking slightly under the forecast.",
    "Training material will be ready a week before the rollout.",
    "The regional offices would like a longer transition.",
    "We will revisit the scope once the survey closes.",
)
_ACTIONS = (
    "Confirm the rollout dates",
    "Send the revised quote",
    "Book the usability sessions",
    "Update the risk register",
    "Draft the customer notice",
    "Review the access list",
)
_REMARKS = (
    "Can we add a source for this?",
    "This reads well now.",
    "Is this still accurate after last week?",
    "I would move this higher up.",
    "Let's go over this on Thursday.",
)
_GENERAL = (
    "Travel and Expense Policy",
    "New Starter Handbook",
    "Brand Voice Guide",
    "Interview Question Bank",
    "Remote Work Guidelines",
    "Incident Response Runbook",
    "Quarterly Goals",
    "Office Supplies Request",
    "Customer Survey Summary",
    "Team Offsite Ideas",
    "Release Checklist",
    "Support Escalation Guide",
)
_HEADING_COLORS = ("#0b5394", "#38761d", "#980000", "#674ea7", "#b45f06")


def bullets(*items: str) -> str:
    return f"<ul>{''.join(f'<li><p>{item}</p></li>' for item in items)}</ul>"


def table(head: tuple[str, ...], *rows: tuple[str, ...]) -> str:
    def row(tag: str, cells: tuple[str, ...]) -> str:
        return f"<tr>{''.join(f'<{tag}><p>{cell}</p></{tag}>' for cell in cells)}</tr>"

    return f"<table><tbody>{row('th', head)}{''.join(row('td', cells) for cells in rows)}</tbody></table>"


def search(words: str) -> Step:
    return fill("Search documents", words)


def go_home() -> Step:
    return click("link", "Quillpad home")


class Library:
    """`project` and `other_project` have no documents until a task adds them."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.people = people(rng, 12)
        self.me, *self.others = self.people
        self.documents: list[Record] = []
        self.comments: list[Record] = []
        self.project, self.other_project, *projects = rng.sample(PROJECTS, 7)
        kinds = ("Project Plan", "Meeting Notes", "Retrospective", "Research Summary")
        titles = [f"{project} {kind}" for project in projects for kind in rng.sample(kinds, 3)]
        for title in (*titles, *_GENERAL):
            self._furnish(self.add(title, days=rng.uniform(0.05, 40)))

    def _furnish(self, doc: Record) -> None:
        rng = self.rng
        doc["starred"] = rng.random() < 0.15
        doc["linkSharing"]["enabled"] = rng.random() < 0.2
        for author in rng.sample(self.others, rng.choice((0, 0, 1, 2))):
            self.comment(doc, author, rng.choice(_REMARKS), resolved=rng.random() < 0.3)
        if rng.random() < 0.3:
            self.keep_draft(doc)

    def keep_draft(self, doc: Record) -> None:
        version = {"id": f"v-{doc['id']}", "label": "First draft", "timestamp": doc["created"]}
        doc["versions"] = [version | {"author": self.me.name, "color": "#1d4ed8", "content": self.prose()}]

    def id_of(self, person: Person) -> str:
        return f"user-{self.people.index(person) + 1}"

    def prose(self, sentences: int = 3) -> str:
        return f"<p>{' '.join(self.rng.sample(_SENTENCES, sentences))}</p>"

    def body(self, title: str) -> str:
        rng = self.rng
        actions = rng.sample(_ACTIONS, 3)
        item = '<li data-checked="{}" data-type="taskItem"><p>{}</p></li>'
        tasks = "".join(item.format(rng.choice(("true", "false")), action) for action in actions)
        parts = (
            f"<h2>Next steps</h2>{bullets(*rng.sample(_ACTIONS, 3))}",
            f'<h2>Action items</h2><ul data-type="taskList">{tasks}</ul>',
            "<h2>Owners</h2>"
            + table(("Task", "Owner"), *((a, rng.choice(self.others).name) for a in actions)),
            f"<h2>Background</h2>{self.prose(4)}",
            f'<p><img src="https://example.com/{rng.getrandbits(16)}.jpg" alt="Site photo"></p>',
        )
        heading = f'<h1><span style="color: {rng.choice(_HEADING_COLORS)}">{title}</span></h1>'
        return heading + self.prose() + "".join(rng.sample(parts, 3))

    def add(
        self,
        title: str,
        content: str | None = None,
        *,
        owner: Person | None = None,
        days: float | None = None,
        shared: dict[Person, str] | None = None,
    ) -> Record:
        """Add a document last changed `days` ago: by default, long enough to be off the first screen."""
        rng = self.rng
        owner = owner or rng.choice((self.me, rng.choice(self.others)))
        updated = NOW - timedelta(minutes=round(1440 * (rng.uniform(30, 70) if days is None else days)))
        if shared is None:
            guests = rng.sample([other for other in self.others if other != owner], rng.choice((0, 1, 2)))
            shared = {guest: rng.choice(("viewer", "commenter", "editor")) for guest in guests}
        if owner != self.me:
            shared = {self.me: "editor"} | shared
        doc = {
            "id": f"doc-{rng.getrandbits(32):08x}",
            "title": title,
            "content": self.body(title) if content is None else content,
            "ownerId": self.id_of(owner),
            "starred": False,
            "created": iso(updated - timedelta(days=rng.randint(2, 60))),
            "updated": iso(updated),
            "sharedWith": [{"userId": self.id_of(who), "permission": role} for who, role in shared.items()],
            "linkSharing": {"enabled": False, "permission": "viewer"},
        }
        self.documents.append(doc)
        return doc

    def comment(self, doc: Record, author: Person, content: str, **fields: Any) -> Record:
        quotable = [sentence for sentence in _SENTENCES if sentence in doc["content"]]
        comment = {
            "id": f"comment-{self.rng.getrandbits(32):08x}",
            "docId": doc["id"],
            "userId": self.id_of(author),
            "content": content,
            "resolved": False,
            "created": doc["updated"],
            "quotedText": self.rng.choice(quotable or [""]),
            "replies": [],
        } | fields
        self.comments.insert(self.rng.randint(0, len(self.comments)), comment)
        return comment

    def newest(self) -> Record:
        return max(self.documents, key=lambda doc: doc["updated"])

    def state(self) -> Record:
        users = [{"id": self.id_of(p), "name": p.name, "email": p.email, "avatar": ""} for p in self.people]
        return {
            "currentUser": dict(users[0]),
            "users": users,
            "documents": {doc["id"]: doc for doc in sorted(self.documents, key=lambda doc: doc["id"])},
            "comments": self.comments,
            "ui": {
                "currentDocId": None,
                "sidebarOpen": False,
                "sidebarTab": "comments",
                "shareDialogOpen": False,
                "findReplaceOpen": False,
                "viewMode": "editing",
                "zoom": 100,
                "documentListView": "grid",
                "searchQuery": "",
            },
        }
