"""Engineering's repositories, with their files, commits, issues and pull requests."""

from typing import Any

from cuakit.authoring import Step, click, element, iso

from .app import App, Json
from .dates import ago
from .directory import FEATURES, Employee

_REPOS = {
    "dispatch-console": "The web console that dispatchers use",
    "driver-app": "The app in the cab",
    "platform-api": "Trips, devices and billing events",
    "tracker-firmware": "Firmware for the GPS tracker",
}
_LABELS = {"bug": "#d73a4a", "enhancement": "#3fb6c6", "documentation": "#0075ca", "cleanup": "#fbca04"}
_ISSUES = {"Document {}": "documentation", "Wrong icon in {}": "bug", "Add examples for {}": "enhancement"}
_CHANGES = ("Add tests for {}", "Tidy the logging in {}", "Rename helpers in {}")


class Code(App):
    """`repos` holds each repository by name, and `records` the other lists of the state."""

    name, shows, browsing = "code_host", ("platform-api",), ("notifications/*/isRead",)

    def _fill(self) -> None:
        rng, engineers = self._rng, self.company.titled("Engineer")
        self.repos: dict[str, Json] = {}
        kinds = (
            "files commits branches labels milestones issues pullRequests releases actions wiki discussions"
        )
        self.records: dict[str, list[Json]] = {kind: [] for kind in kinds.split()}
        for name, about in _REPOS.items():
            repo = self.repo(name, about)
            issues = rng.sample([(form, feature) for form in _ISSUES for feature in FEATURES], 22)
            changes = rng.sample([(form, feature) for form in _CHANGES for feature in FEATURES], 14)
            for n, (form, feature) in enumerate(rng.sample(issues + changes, 36)):
                title, author, days = form.format(feature), rng.choice(engineers), 200 - 4 * n
                if form in _ISSUES:
                    closed = {"status": "closed", "column": "done", "closedAt": iso(ago(days - 5))}
                    self.issue(repo, title, author, days, labels=[_ISSUES[form]], **(closed if n % 3 else {}))
                else:
                    merged = {"mergedAt": iso(ago(days - 2)), "mergedBy": self.user_id(author)}
                    self.pull(repo, title, author, days, status="merged", mergeStrategy="squash", **merged)
                    self.commit(repo, title, author, days - 2)

    def user_id(self, employee: Employee) -> str:
        return f"u{employee.number}"

    def username(self, employee: Employee) -> str:
        return f"{employee.first[0]}{employee.last}".lower()

    def add(self, kind: str, repo: Json, **fields: Any) -> Json:
        self.records[kind].append({"id": self._id("")[:7], "repoId": repo["id"], **fields})
        return self.records[kind][-1]

    def repo(self, name: str, about: str) -> Json:
        repo = self.repos[name] = {
            "id": f"r{len(self.repos) + 1}",
            "ownerId": "u1",
            "name": name,
            "description": about,
            "language": "Python",
            "isPrivate": True,
            "defaultBranch": "main",
            "createdAt": iso(ago(500)),
            "updatedAt": iso(ago(1)),
        }
        self.file(repo, "README.md", f"# {name}\n\n{about}.\n")
        first = self.commit(repo, "Start the project", self.company.the("Engineering Director"), 500)
        self.add("branches", repo, name="main", lastCommitId=first["id"])
        for label, color in _LABELS.items():
            self.add("labels", repo, name=label, color=color, description="")
        return repo

    def file(self, repo: Json, path: str, content: str, branch: str = "main") -> Json:
        return self.add("files", repo, branch=branch, path=path, content=content, language="text")

    def commit(self, repo: Json, message: str, author: Employee, days: float, branch: str = "main") -> Json:
        sizes = {"additions": self._rng.randint(2, 160), "deletions": self._rng.randint(0, 60)}
        who = {"authorId": self.user_id(author), "date": iso(ago(days))}
        return self.add("commits", repo, branch=branch, message=message, **who, **sizes)

    def _item(self, kind: str, repo: Json, title: str, author: Employee, days: float, fields: Json) -> Json:
        """Add an issue or a pull request. It gets the repository's next number, so add the oldest first."""
        items = (*self.records["issues"], *self.records["pullRequests"])
        usual = {
            "number": 1 + sum(item["repoId"] == repo["id"] for item in items),
            "title": title,
            "description": "",
            "status": "open",
            "authorId": self.user_id(author),
            "createdAt": iso(ago(days)),
            **dict.fromkeys(("milestone", "closedAt")),
            **{name: [] for name in ("assignees", "labels", "comments")},
        }
        return self.add(kind, repo, **usual | fields)

    def issue(self, repo: Json, title: str, author: Employee, days: float, **fields: Any) -> Json:
        return self._item("issues", repo, title, author, days, {"column": "todo"} | fields)

    def pull(self, repo: Json, title: str, author: Employee, days: float, **fields: Any) -> Json:
        """Add a pull request. An open one gets a branch, which `file` can add changed files to."""
        branch = "-".join("".join(filter(str.isalnum, word)) for word in title.lower().split()[:6])
        if fields.get("status", "open") == "open":
            last = self.commit(repo, title, author, days, branch)
            self.add("branches", repo, name=branch, lastCommitId=last["id"])
        checks = [{"name": name, "status": "success", "detail": ""} for name in ("lint", "unit tests")]
        usual = {
            "baseBranch": "main",
            "compareBranch": branch,
            "isDraft": False,
            "reviewers": [],
            "checks": checks,
        }
        unmerged = dict.fromkeys(("mergeStrategy", "mergedAt", "mergedBy"))
        return self._item("pullRequests", repo, title, author, days, usual | unmerged | fields)

    def comment(self, item: Json, author: Employee, content: str, days: float) -> None:
        said = {"authorId": self.user_id(author), "content": content, "date": iso(ago(days))}
        item["comments"].append({"id": self._id("cm_"), **said})

    def state(self) -> Json:
        users = [
            {"id": self.user_id(one), "username": self.username(one), "name": one.name, "email": one.email}
            | {"company": self.company.name, "joinedAt": iso(ago(600))}
            for one in self.company.staff
        ]
        for branch in self.records["branches"]:
            place = (branch["repoId"], branch["name"])
            commits = (each for each in self.records["commits"] if (each["repoId"], each["branch"]) == place)
            branch["lastCommitId"] = max(commits, key=lambda commit: commit["date"])["id"]
        repos = list(self.repos.values())
        return {"currentUser": users[0], "users": users, "repos": repos, **self.records, "notifications": []}

    def open_repo(self, repo: Json) -> list[Step]:
        """Go from any page to a repository."""
        name = f"{self.username(self.company.me)}/{repo['name']}"
        return [click("link", "Branchyard dashboard"), click("link", name, nth=0)]

    def open_tab(self, name: str) -> Step:
        return click("link", name, within=element("navigation", "Repository"))

    def choose(self, field: str, choice: str) -> list[Step]:
        """Set a field of the open issue or pull request."""
        return [click("button", f"Edit {field}"), click("menuitemcheckbox", choice)]
