"""Engineering's issue tracker: three projects, each with past, present and planned sprints."""

from typing import Any

from cuakit.authoring import Step, click, element, fill, iso

from .app import App, Json
from .dates import ago, day
from .directory import FEATURES, Employee

_PROJECTS = {"WEB": "Dispatch console", "APP": "Driver app", "API": "Platform API"}
_WORK = {
    "Story": ("Redesign the settings of {}", "Translate {}", "Add usage figures to {}"),
    "Task": ("Write tests for {}", "Document {}", "Tidy the logging in {}"),
    "Bug": ("Wrong icon in {}", "Typo in the help for {}"),
}
_REMARKS = ("Design has seen this.", "Thanks for writing it up.", "I added a screenshot to the wiki.")


class Tracker(App):
    """`projects` holds each project by key. Its sprints are numbered: 24 is running, and 25 is planned."""

    name, shows, browsing = "issue_tracker", ("Dispatch console",), ("notifications/*/read",)

    def _fill(self) -> None:
        rng, company = self._rng, self.company
        self.projects: dict[str, Json] = {}
        self.issues: list[Json] = []
        self.comments: list[Json] = []
        self.sprints: list[Json] = []
        engineers = company.titled("Engineer")
        work = [
            (kind, form.format(feature)) for kind in _WORK for form in _WORK[kind] for feature in FEATURES
        ]
        for key, name in _PROJECTS.items():
            self.project(key, name, rng.choice(engineers))
            places = [*(number for number in range(20, 24) for _ in range(10)), *[24] * 9, *[None] * 18]
            for (kind, summary), number in zip(rng.sample(work, len(places)), places, strict=True):
                status = {None: "To Do", 24: rng.choice(("To Do", "In Progress", "Done"))}.get(number, "Done")
                issue = self.issue(
                    key,
                    summary,
                    14 * (26 - (number or 25)) + rng.uniform(0, 30),
                    type=kind,
                    status=status,
                    sprintId=number and self.sprint(key, number)["id"],
                    assigneeId=number and self.user_id(rng.choice(engineers)),
                    priority=rng.choice(("Low", "Medium", "Medium")),
                    storyPoints=rng.choice((1, 2, 3, 5)),
                )
                if rng.random() < 0.2:
                    self.comment(issue, rng.choice(engineers), rng.choice(_REMARKS), rng.uniform(1, 13))

    def user_id(self, employee: Employee) -> str:
        return f"u{employee.number}"

    def project(self, key: str, name: str, lead: Employee) -> Json:
        own = {"id": f"p{len(self.projects) + 1}", "key": key, "name": name}
        self.projects[key] = own | {"leadId": self.user_id(lead), "category": "Software"}
        for number in range(20, 26):
            start = 14 * (number - 24) - 9
            self.sprints.append(
                {"id": f"s{len(self.sprints) + 1}", "name": f"{key} Sprint {number}", "projectId": own["id"]}
                | {"goal": "", "state": {24: "active", 25: "future"}.get(number, "closed")}
                | {"startDate": iso(day(start)), "endDate": iso(day(start + 11))}
            )
        return self.projects[key]

    def sprint(self, key: str, number: int) -> Json:
        return next(each for each in self.sprints if each["name"] == f"{key} Sprint {number}")

    def issue(self, key: str, summary: str, days: float, **fields: Any) -> Json:
        """Add an issue to the project `key`, made `days` ago. It gets a free number that fits its age."""
        taken, number = {issue["key"] for issue in self.issues}, max(1, round(900 - 5 * days))
        while f"{key}-{number}" in taken:
            number += 1
        issue = {
            "id": f"i{len(self.issues) + 1}",
            "key": f"{key}-{number}",
            "projectId": self.projects[key]["id"],
            "summary": summary,
            "description": "",
            "type": "Task",
            "status": "To Do",
            "priority": "Medium",
            "storyPoints": 0,
            "reporterId": self.user_id(self._rng.choice(self.company.team("Product"))),
            **dict.fromkeys(("sprintId", "assigneeId", "epicId")),
            **{name: [] for name in ("labels", "subtasks", "linkedIssueIds")},
            **dict.fromkeys(("createdAt", "updatedAt"), iso(ago(days))),
        } | fields
        self.issues.append(issue)
        return issue

    def comment(self, issue: Json, author: Employee, content: str, days: float) -> None:
        own = {"id": f"c{len(self.comments) + 1}", "issueId": issue["id"], "userId": self.user_id(author)}
        self.comments.append(own | {"content": content, "createdAt": iso(ago(days))})

    def state(self) -> Json:
        users = [
            {"id": self.user_id(one), "name": one.name, "email": one.email} for one in self.company.staff
        ]
        return {
            "currentUser": users[0],
            "users": users,
            "projects": list(self.projects.values()),
            "issues": sorted(self.issues, key=lambda issue: issue["createdAt"]),
            "sprints": self.sprints,
            "comments": self.comments,
            "notifications": [],
        }

    def open_page(self, key: str, page: str) -> list[Step]:
        side = element("navigation", "Main")
        return [click("link", self.projects[key]["name"], within=side), click("link", page, within=side)]

    def search(self, words: str) -> Step:
        return fill("Search Tasklane", f"{words}\n")

    def open(self, issue: Json) -> Step:
        """Open an issue that is listed."""
        return click("link", issue["summary"])

    def close(self) -> Step:
        return click("button", "Close")

    def choose(self, field: str, choice: str) -> list[Step]:
        """Set a field of the open issue."""
        role = "menuitem" if field == "Status" else "menuitemcheckbox"
        return [click("button", f"{field}:"), click(role, choice)]
