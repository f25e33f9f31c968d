"""What the engineering tasks share: people, changes to the code, and steps in the tracker and the code host."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from cuakit.authoring import Step, click, element, fill, iso, select

from ._company import COMPANY, Chat, Code, Employee, Json, Tracker, ago

ENGINEERS = COMPANY.titled("Engineer")
DIRECTOR, QA = COMPANY.the("Engineering Director"), COMPANY.the("QA Engineer")
MERGE = (click("button", "Merge pull request"), click("button", "Confirm merge"))
_REVIEW_TYPES = {"approved": "approve", "changes_requested": "request_changes", "commented": "comment"}


@dataclass(frozen=True)
class Change:
    title: str
    does: str  # how somebody puts it who does not have the title at hand

    @property
    def module(self) -> str:
        return "_".join(self.title.lower().split()[:2])

    @property
    def aim(self) -> str:
        """Return the title as it stands inside a sentence."""
        return self.title[0].lower() + self.title[1:]


CHANGES = (
    Change("Cache geofence lookups", "speeds up the zone checks"),
    Change("Retry failed webhooks", "sends a callback again when it fails"),
    Change("Paginate the trip list", "splits long lists of journeys into pages"),
    Change("Round fuel amounts", "gets rid of fractions of a cent on diesel"),
    Change("Expire idle sessions", "signs people out after a quiet hour"),
    Change("Compress position history", "shrinks the stored GPS trails"),
    Change("Validate VINs on import", "rejects bad chassis numbers"),
    Change("Add odometer readings", "records each truck's mileage"),
    Change("Throttle bulk exports", "slows down very large downloads"),
    Change("Localize alert texts", "translates the warnings"),
    Change("Mask phone numbers in logs", "hides drivers' contact details"),
    Change("Support daylight saving", "copes with the clocks changing"),
    Change("Deduplicate ignition events", "counts an engine start only once"),
    Change("Rotate signing keys", "replaces our secrets on a schedule"),
    Change("Archive retired vehicles", "puts sold trucks out of sight"),
    Change("Report low batteries", "says when a tracker is running flat"),
    Change("Accept Celsius thresholds", "takes metric temperature limits"),
    Change("Sort depots by distance", "shows the nearest yard first"),
    Change("Attach inspection photos", "takes pictures with a vehicle check"),
    Change("Score harsh braking", "marks drivers down for sudden stops"),
    Change("Estimate toll costs", "works out road charges"),
    Change("Detect trailer swaps", "notices when a truck is hitched anew"),
)


def small_talk(chat: Chat, channel: str, *remarks: tuple[Employee, str | None, float]) -> None:
    """Add an everyday thread for each remark: who makes it, its words if any, and how many days ago."""
    for sender, words, days in remarks:
        chat.in_passing(channel, sender, words, days)


def list_issues(tracker: Tracker, key: str) -> list[Step]:
    """List a project's issues, the newest first."""
    return [click("link", "All issues"), select("Filter by project", tracker.projects[key]["name"])]


def read_issues(tracker: Tracker, issues: Iterable[Json]) -> list[Step]:
    return [step for issue in issues for step in (tracker.open(issue), tracker.close())]


def set_field(field: str, choice: str, issues: Iterable[Json]) -> list[Step]:
    """Give listed issues the same status, priority, assignee or sprint."""
    ticks = [click("checkbox", f"Select {issue['key']}") for issue in issues]
    search = [fill("Search people", choice)] if field == "assignee" else []
    role = "menuitem" if field in ("status", "priority") else "menuitemcheckbox"
    return [*ticks, click("button", f"Set {field}"), *search, click(role, choice)]


def set_fields(field: str, issues: Iterable[Json], choices: Mapping[str, str]) -> list[Step]:
    """Give each listed issue the choice that is held under its key, if any."""
    groups: dict[str, list[Json]] = {}
    for issue in issues:
        if issue["key"] in choices:
            groups.setdefault(choices[issue["key"]], []).append(issue)
    return [step for choice, group in groups.items() for step in set_field(field, choice, group)]


def review(code: Code, pull: Json, reviewer: Employee, status: str, words: str, days: float) -> None:
    """Add a review to the conversation. It takes the place of the reviewer's last one in the side panel."""
    user = code.user_id(reviewer)
    others = [each for each in pull["reviewers"] if each["userId"] != user]
    pull["reviewers"] = [*others, {"userId": user, "status": status, "date": iso(ago(days)), "body": words}]
    code.comment(pull, reviewer, words, days)
    pull["comments"][-1] |= {"isReview": True, "reviewType": _REVIEW_TYPES[status]}


def merged(code: Code, by: Employee, days: float) -> Json:
    """Return the fields of a pull request that was merged `days` ago."""
    return {
        "status": "merged",
        "mergedAt": iso(ago(days)),
        "mergedBy": code.user_id(by),
        "mergeStrategy": "squash",
    }


def change_file(code: Code, repo: Json, pull: Json, path: str, change: Change) -> None:
    """Give a pull request's branch a new Python file."""
    content = f'"""{change.title}."""\n\n\ndef {change.module}(request):\n    return apply(request)\n'
    code.file(repo, path, content, pull["compareBranch"])


def release(code: Code, repo: Json, tag: str, notes: str, days: float, *, draft: bool = False) -> None:
    who = {"authorId": code.user_id(DIRECTOR), "date": iso(ago(days))}
    code.add("releases", repo, tag=tag, title=tag, body=notes, isDraft=draft, assets=[], **who)


def open_pull(pull: Json) -> Step:
    """Open a pull request that is listed."""
    return click("link", pull["title"])


def pull_tab(name: str) -> Step:
    return click("link", name, within=element("navigation", "Pull request"))


def list_state(name: str) -> Step:
    """List the pull requests that are `Open`, `Closed` or `Merged`, or `All`."""
    return click("link", name, within=element("navigation", "Status"))
