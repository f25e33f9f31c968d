"""A product team's tracker: two projects, each with epics, three sprints and some thirty issues."""

from datetime import timedelta
from random import Random
from typing import Any

from cuakit.authoring import NOW, Step, click, element, fill, iso, people

Json = dict[str, Any]

SHOWS = ("Web shop", "Assigned to me")
HARMLESS = ("notifications/*/read",)
PARTS = """cart page,order history,gift cards,address form,search results,product photos,wish list,store finder,\
returns form,sign-in screen,price alerts,size guide,review form,delivery slots,coupon field,help center""".split(
    ","
)
_WORK = {
    "Story": ("Redesign the {}", "Translate the {}", "Add analytics to the {}"),
    "Task": ("Write tests for the {}", "Document the {}"),
    "Bug": ("Slow loading in the {}", "Wrong colors in the {}"),
}
_REMARKS = (
    "I can look at this tomorrow.",
    "Design has signed off.",
    "Seen on staging too.",
    "Any news on this?",
)


def ago(days: float) -> str:
    return iso(NOW - timedelta(days=days))


class Tracker:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self.users = [
            {"id": f"u{n}", "name": one.name, "email": one.email} for n, one in enumerate(people(rng, 6), 1)
        ]
        self.projects = [
            {"id": f"p{n}", "key": key, "name": name, "leadId": "u1", "category": "Software"}
            for n, (key, name) in enumerate((("WEB", "Web shop"), ("APP", "Mobile app")), 1)
        ]
        self.issues: list[Json] = []
        self.comments: list[Json] = []
        self.sprints: list[Json] = []
        self.epics: dict[str, list[Json]] = {}
        self._numbers = {project["id"]: rng.sample(range(101, 190), 60) for project in self.projects}
        for project in self.projects:
            self._fill(project)
        self.web, self.mobile = self.projects

    def _fill(self, project: Json) -> None:
        rng, first = self._rng, self._rng.randint(8, 30)
        for offset, state in enumerate(("closed", "active", "future")):
            dates = {"startDate": ago(24 - 14 * offset), "endDate": ago(11 - 14 * offset)}
            own = {"id": f"s{len(self.sprints) + 1}", "name": f"{project['key']} Sprint {first + offset}"}
            self.sprints.append({**own, "projectId": project["id"], "goal": "", "state": state, **dates})
        names = rng.sample(("Faster checkout", "Accessibility", "Loyalty program", "New markets"), 3)
        self.epics[project["id"]] = [
            self.issue(project, name, type="Epic", storyPoints=0, epicId=None) for name in names
        ]
        work = [(kind, pattern.format(part)) for kind in _WORK for pattern in _WORK[kind] for part in PARTS]
        places = ["closed"] * 5 + ["active"] * 8 + ["future"] * 3 + [None] * 9
        for (kind, summary), place in zip(rng.sample(work, len(places)), places, strict=True):
            status = {"closed": "Done", "active": rng.choice(("To Do", "In Progress", "In Review", "Done"))}
            sprint = place and self.sprint(project, place)["id"]
            issue = self.issue(
                project, summary, type=kind, status=status.get(place or "", "To Do"), sprintId=sprint
            )
            if rng.random() < 0.3:
                self.comment(issue, rng.choice(self.users[1:]), rng.choice(_REMARKS), rng.uniform(1, 9))

    def sprint(self, project: Json, state: str) -> Json:
        return next(
            each for each in self.sprints if (each["projectId"], each["state"]) == (project["id"], state)
        )

    def issue(self, project: Json, summary: str, **fields: Any) -> Json:
        rng, epics = self._rng, self.epics.get(project["id"], ())
        number = self._numbers[project["id"]].pop()
        issue = {
            "id": f"i{len(self.issues) + 1}",
            "key": f"{project['key']}-{number}",
            "projectId": project["id"],
            "summary": summary,
            "description": "",
            "type": "Story",
            "status": "To Do",
            "sprintId": None,
            "priority": rng.choice(("Medium", "Medium", "Low", "High")),
            "storyPoints": rng.choice((1, 2, 3, 5, 8)),
            "reporterId": rng.choice(self.users)["id"],
            "assigneeId": rng.choice([None, *(user["id"] for user in self.users)]),
            "epicId": rng.choice([None, *(epic["id"] for epic in epics)]),
            "labels": rng.sample(("frontend", "backend", "customer"), rng.randint(0, 1)),
            "subtasks": [],
            "linkedIssueIds": [],
            "createdAt": ago(220 - number),
            "updatedAt": ago(2),
            **fields,
        }
        self.issues.append(issue)
        return issue

    def comment(self, issue: Json, user: Json, content: str, age: float) -> None:
        own = {"id": f"c{len(self.comments) + 1}", "issueId": issue["id"], "userId": user["id"]}
        self.comments.append({**own, "content": content, "createdAt": ago(age)})

    def state(self) -> Json:
        about = self.issues[5]
        notification = {"id": "n1", "type": "mention", "issueId": about["id"], "actorId": "u2", "read": False}
        return {
            "currentUser": self.users[0],
            "users": self.users,
            "projects": self.projects,
            "issues": sorted(self.issues, key=lambda issue: issue["createdAt"]),
            "sprints": self.sprints,
            "comments": self.comments,
            "notifications": [
                notification | {"message": f"You were mentioned in {about['key']}", "createdAt": ago(1)}
            ],
        }


CLOSE = click("button", "Close")


def open_page(project: Json, page: str) -> list[Step]:
    side = element("navigation", "Main")
    return [click("link", project["name"], within=side), click("link", page, within=side)]


def open_issue(issue: Json) -> list[Step]:
    return [fill("Search Tasklane", f"{issue['key']}\n"), click("link", issue["summary"])]


def choose(field: str, value: str) -> list[Step]:
    return [
        click("button", f"{field}:"),
        click("menuitem" if field == "Status" else "menuitemcheckbox", value),
    ]
