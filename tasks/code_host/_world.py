"""A small engineering team's four repositories, with their files, issues, pull requests and wikis."""

from datetime import timedelta
from random import Random
from typing import Any

from cuakit.authoring import NOW, Step, click, element, fill, iso, people

Json = dict[str, Any]

SHOWS = ("Open issues and pull requests", "parcel-api")
AREAS = ("billing", "tracking", "webhooks", "reports", "sign-in", "exports")
MILESTONES = ("v2.4", "v2.5", "v3.0")
_REPOS = {
    "parcel-api": "Rates, labels and tracking for small carriers",
    "parcel-api-legacy": "The first version of the parcel service, kept for old clients",
    "depot-console": "The web console that depot staff use",
    "route-planner": "Plans delivery rounds overnight",
}
_LABELS = {
    "bug": "#d73a4a",
    "enhancement": "#3fb6c6",
    "documentation": "#0075ca",
    "performance": "#e8710a",
    "regression": "#7057ff",
    "needs triage": "#fbca04",
}
_PROBLEMS = {
    "Requests to {} time out under load": "performance",
    "Document the error codes for {}": "documentation",
    "Dates in {} ignore the time zone": "bug",
    "Add an audit trail to {}": "enhancement",
    "Blank page after a failure in {}": "bug",
}
_CHANGES = ("Add tests for {}", "Tidy the logging in {}", "Cache look-ups in {}", "Validate input to {}")
_REMARKS = (
    "I see this on staging too.",
    "Two customers asked about this.",
    "Happy to pair on this next week.",
)
_SERVER = '''"""The service's entry point."""

from app import create_app, load_settings


def main() -> None:
    settings = load_settings("config/production.yml")
    create_app(settings).serve(port=settings.port)
'''


def ago(hours: float) -> str:
    return iso(NOW - timedelta(hours=hours))


def settings_file(timeout: int) -> str:
    return f"port: 8080\nworkers: 4\nrequest_timeout_seconds: {timeout}\nretries: 3\n"


class Team:
    """The state's records. `users[0]` is the current user, who owns every repository."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.users = [
            {"id": f"u{n}", "username": f"{person.first[0]}{person.last}".lower(), "name": person.name}
            | {"email": person.email, "company": "Larkspur Logistics", "joinedAt": ago(9000 + 700 * n)}
            for n, person in enumerate(people(rng, 8), 1)
        ]
        self.lists: dict[str, list[Json]] = {"repos": []}
        self.repos = {name: self._repo(name) for name in rng.sample(list(_REPOS), len(_REPOS))}

    def add(self, key: str, repo: Json, **fields: Any) -> Json:
        records = self.lists.setdefault(key, [])
        records.append({"id": f"{self.rng.getrandbits(28):07x}", "repoId": repo["id"], **fields})
        return records[-1]

    def colleague(self) -> str:
        return self.rng.choice(self.users[1:])["id"]

    def comment(self, author_id: str, content: str, hours: float) -> Json:
        own = {"id": f"cm_{self.rng.getrandbits(32)}", "authorId": author_id}
        return own | {"content": content, "date": ago(hours)}

    def _item(self, key: str, repo: Json, title: str, fields: Json) -> Json:
        usual = {
            "title": title,
            "description": "",
            "status": "open",
            "authorId": self.colleague(),
            "assignees": [],
            "labels": [],
            "milestone": None,
            "createdAt": ago(self.rng.randint(100, 900)),
            "closedAt": None,
            "comments": [],
        }
        return self.add(key, repo, **usual | fields)

    def issue(self, repo: Json, title: str, **fields: Any) -> Json:
        return self._item(
            "issues", repo, title, {"column": "todo", "isPinned": False, "reactions": {}} | fields
        )

    def pull(self, repo: Json, title: str, **fields: Any) -> Json:
        branch = "-".join(title.lower().split()[:5])
        author = fields.setdefault("authorId", self.colleague())
        change = {"message": title, "authorId": author, "date": ago(99), "additions": 1, "deletions": 0}
        commit = self.add("commits", repo, branch=branch, **change)
        self.add("branches", repo, name=branch, lastCommitId=commit["id"])
        content = _SERVER.replace("    create_app", f"    # {title}\n    create_app")
        self.add("files", repo, branch=branch, path="src/server.py", content=content, language="python")
        usual = {"baseBranch": "main", "compareBranch": branch, "isDraft": False, "reviewers": []}
        unmerged = dict.fromkeys(("mergeStrategy", "mergedAt", "mergedBy"))
        return self._item("pullRequests", repo, title, usual | unmerged | {"checks": checks()} | fields)

    def _repo(self, name: str) -> Json:
        rng = self.rng
        repo = {
            "id": f"r{len(self.lists['repos']) + 1}",
            "ownerId": "u1",
            "name": name,
            "description": _REPOS[name],
            "language": "Python",
            "languages": {"Python": 82, "Shell": 11, "HTML": 7},
            "stars": rng.randint(3, 90),
            "forks": rng.randint(0, 12),
            "watchers": rng.randint(2, 9),
            "isPrivate": False,
            "defaultBranch": "main",
            "topics": ["logistics", "python"],
            "license": "MIT",
            "homepage": "",
            **dict.fromkeys(("hasWiki", "hasIssues", "hasProjects"), True),
            "createdAt": ago(8000),
            "updatedAt": ago(rng.randint(2, 200)),
        }
        self.lists["repos"].append(repo)
        self._add_code(repo)
        self._add_work(repo)
        self._add_the_rest(repo)
        return repo

    def _add_code(self, repo: Json) -> None:
        rng = self.rng
        files = {
            "README.md": f"# {repo['name']}\n\n{repo['description']}.\n\n## Running it\n\n```sh\nmake serve\n```\n",
            "src/server.py": _SERVER,
            "config/production.yml": settings_file(10),
            "config/staging.yml": settings_file(20),
        }
        for path, content in files.items():
            self.add("files", repo, branch="main", path=path, content=content, language="text")
        commits = [
            self.add(
                "commits",
                repo,
                branch="main",
                message=rng.choice(_CHANGES).format(area),
                authorId=self.colleague(),
                date=ago(220 * n + rng.randint(2, 200)),
                additions=rng.randint(4, 160),
                deletions=rng.randint(0, 60),
            )
            for n, area in enumerate(AREAS)
        ]
        self.add("branches", repo, name="main", lastCommitId=commits[0]["id"])

    def _add_work(self, repo: Json) -> None:
        rng = self.rng
        for name, color in _LABELS.items():
            self.add("labels", repo, name=name, color=color, description="")
        for n, title in enumerate(MILESTONES):
            due = ago(-720 * (n + 1))[:10]
            self.add("milestones", repo, title=title, description="", dueDate=due, state="open")
        for problem, area in rng.sample([(problem, area) for problem in _PROBLEMS for area in AREAS], 11):
            column = rng.choice(("todo", "todo", "inprogress", "done"))
            self.issue(
                repo,
                problem.format(area),
                description=f"Raised by the depot team while they were testing {area}.",
                labels=[_PROBLEMS[problem]],
                assignees=[] if column == "todo" else [self.colleague()],
                milestone=rng.choice((None, *MILESTONES)),
                comments=[
                    self.comment(self.colleague(), remark, 60)
                    for remark in rng.sample(_REMARKS, rng.randint(0, 2))
                ],
                column=column,
                **({"status": "closed", "closedAt": ago(40)} if column == "done" else {}),
            )
        for area in rng.sample(AREAS, 3):
            self.pull(repo, rng.choice(_CHANGES).format(area))

    def _add_the_rest(self, repo: Json) -> None:
        written = {"createdAt": ago(3000), "updatedAt": ago(300)}
        self.add(
            "wiki", repo, title="Home", content="Notes for the people who maintain this project.", **written
        )
        question = {"title": "How do I run this locally?", "body": "Is there a sample database?"}
        self.add(
            "discussions", repo, **question, category="Q&A", authorId="u2", createdAt=ago(90), replies=[]
        )
        notes = {"title": "Faster labels", "body": "- Labels print in half the time", "assets": []}
        self.add("releases", repo, tag="v2.3.0", **notes, authorId="u1", date=ago(500), isDraft=False)
        for number, status in ((42, "failure"), (41, "success")):
            run = {"name": "CI", "branch": "main", "event": "push", "duration": "2m 34s", "triggeredBy": "u3"}
            self.add("actions", repo, **run, status=status, runNumber=number, date=ago(50 - number))
        failed = {"type": "ci_status", "issueNumber": None, "title": f"CI failed in {repo['name']}"}
        self.add("notifications", repo, **failed, isRead=False, date=ago(8))

    def state(self) -> Json:
        """Number each repository's issues and pull requests by age, and return the state."""
        for repo in self.lists["repos"]:
            items = [
                each
                for key in ("issues", "pullRequests")
                for each in self.lists[key]
                if each["repoId"] == repo["id"]
            ]
            for number, item in enumerate(sorted(items, key=lambda each: each["createdAt"]), 1):
                item["number"] = number
        return {"currentUser": self.users[0], "users": self.users, **self.lists}

    def open(self, repo: Json, tab: str | None = None) -> list[Step]:
        """Return the steps from any page to a repository, or to one of its tabs."""
        steps = [
            click("link", "Branchyard dashboard"),
            click("link", f"{self.users[0]['username']}/{repo['name']}"),
        ]
        return [*steps, open_tab(tab)] if tab else steps


def checks(tests: str = "success") -> list[Json]:
    return [
        {"name": "lint", "status": "success", "detail": "Finished in 31s"},
        {"name": "unit tests", "status": tests, "detail": "Finished in 2m 12s"},
    ]


def open_tab(name: str) -> Step:
    return click("link", name, within=element("navigation", "Repository"))


def choose(field: str, choice: str) -> list[Step]:
    return [click("button", f"Edit {field}"), click("menuitemcheckbox", choice)]


def confirm(label: str) -> Step:
    return click("button", label, within=element("dialog"))


def open_issue(issue: Json) -> list[Step]:
    return [open_tab("Issues"), fill("Search issues", issue["title"]), click("link", issue["title"])]
