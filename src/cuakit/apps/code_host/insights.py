"""The pages that sum up a repository: recent activity, contributors and security."""

from __future__ import annotations

from collections import Counter, defaultdict
from datetime import datetime, timedelta

from cuakit.apps.code_host.common import login, records_of, repo_page
from cuakit.apps.code_host.files import files_on
from cuakit.apps.code_host.references import choices_of
from cuakit.apps.web import Ctx, Record, Screen, fmt, midnight, paginate

_WEEKS = 12


def _weekly(commits: list[Record], now: datetime) -> dict[str, int]:
    """Count the commits of each recent week, by its Monday."""
    first = midnight(now) - timedelta(days=now.weekday(), weeks=_WEEKS - 1)
    counts = Counter((commit.date - first).days // 7 for commit in commits if commit.date)
    return {fmt(first + timedelta(weeks=week), "%b %-d"): counts[week] for week in range(_WEEKS)}


@repo_page("/insights")
def overview(ctx: Ctx, repo: Record) -> Screen:
    issues, pulls = (
        Counter(item.status for item in records_of(ctx.state, key, repo.id))
        for key in ("issues", "pullRequests")
    )
    commits = records_of(ctx.state, "commits", repo.id)
    figures = {
        "Open pull requests": pulls["open"],
        "Merged pull requests": pulls["merged"],
        "Open issues": issues["open"],
        "Closed issues": issues["closed"],
        "Commits": len(commits),
    }
    return Screen("insights.html", "Insights", figures=figures, weeks=_weekly(commits, ctx.now), page=None)


@repo_page("/insights", "/graphs/contributors")
def contributors(ctx: Ctx, repo: Record) -> Screen:
    commits = records_of(ctx.state, "commits", repo.id)
    names = {author: login(ctx.state, author) for author in {commit.authorId for commit in commits}}
    totals = defaultdict[str, Counter[str]](Counter)
    for commit in commits:
        totals[names[commit.authorId]].update(
            commits=1, additions=commit.additions, deletions=commit.deletions
        )
    page = paginate(ctx, sorted(totals.items(), key=lambda entry: -entry[1]["commits"]))
    return Screen("insights.html", "Contributors", figures=None, weeks=_weekly(commits, ctx.now), page=page)


@repo_page("/security")
def security(ctx: Ctx, repo: Record) -> Screen:
    files, choices = files_on(ctx.state, repo, repo.defaultBranch), choices_of(ctx.state, repo.id)
    policy = next((file for path, file in files.items() if path.lower().endswith("security.md")), None)
    reports = [
        issue
        for issue in records_of(ctx.state, "issues", repo.id)
        if issue.status == "open" and "security" in map(str.casefold, choices["labels"].names(issue))
    ]
    return Screen(
        "security.html", "Security", policy=policy, page=paginate(ctx, reports, 20), choices=choices
    )
