"""What only pull requests have: branches to compare, drafts, reviews and merging."""

from __future__ import annotations

from collections import Counter

from cuakit.apps.code_host.branches import branch_names
from cuakit.apps.code_host.comments import append_comment
from cuakit.apps.code_host.common import close_dialog, login, newest_first, records_of, repo_page
from cuakit.apps.code_host.diffs import Line, changed_lines
from cuakit.apps.code_host.items import add_item, draft_slot, item_route, item_screen, new_item_screen
from cuakit.apps.code_host.references import Choices
from cuakit.apps.code_host.state import site, unsent
from cuakit.apps.web import Ctx, Invalid, Record, Redirect, Screen, paginate

STRATEGIES = {"merge": "Create a merge commit", "squash": "Squash and merge", "rebase": "Rebase and merge"}
# By the kind of review: its label, the reviewer's status after it, and its text if none is given.
REVIEWS = {
    "comment": ("Comment", "commented", "Review comment"),
    "approve": ("Approve", "approved", "Approved"),
    "request_changes": ("Request changes", "changes_requested", "Changes requested"),
}


def _changes(state: Record, pull: Record) -> list[tuple[str, Line]]:
    files = records_of(state, "files", pull.repoId)
    base, compare = (
        {file.path: file.content for file in files if file.branch == branch}
        for branch in (pull.baseBranch, pull.compareBranch)
    )
    return changed_lines(base, compare) if base else []


@repo_page("/pulls", "/pulls/<number>", "/pull/<number>")
def pull_request(ctx: Ctx, repo: Record, number: str) -> Screen | Redirect | None:
    screen = item_screen(ctx, repo, "pullRequests", number)
    if isinstance(screen, Screen):
        pull, section = screen.variables["item"], ctx.query.get("tab")
        commits = [
            each for each in records_of(ctx.state, "commits", repo.id) if each.branch == pull.compareBranch
        ]
        lines = _changes(ctx.state, pull) if section == "files" else []
        screen.template = "pull.html"
        screen.variables.update(
            section=section if section in ("commits", "checks", "files") else "",
            commits=paginate(ctx, newest_first(commits)),
            lines=paginate(ctx, lines, 120),
            totals=Counter(line.kind for _, line in lines),
            reviewers={login(ctx.state, each.userId): each.status for each in pull.reviewers},
        )
    return screen


@repo_page("/pulls", "/pulls/new", "/compare")
def new_pull_request(ctx: Ctx, repo: Record) -> Screen:
    screen = new_item_screen(ctx, repo, "pullRequests", "New pull request")
    screen.variables["branches"] = branch_names(ctx.state, repo)
    return screen


@site.action
def add_pull(ctx: Ctx, repo_id: str) -> None:
    names = branch_names(ctx.state, ctx.state.repos.find(repo_id))
    base, compare = (ctx.form.choice(field, names) for field in ("baseBranch", "compareBranch"))
    if base == compare:
        raise Invalid("Choose a branch other than the base.", "compareBranch")
    pull = add_item(
        ctx,
        "pullRequests",
        repo_id,
        draft_slot("pullRequests", repo_id),
        baseBranch=base,
        compareBranch=compare,
        isDraft=ctx.form.flag("isDraft"),
        mergeStrategy=None,
        mergedAt=None,
        mergedBy=None,
        reviewers=[],
        checks=[],
    )
    ctx.go(item_route(ctx.state, "pullRequests", pull))


def _open_pull(ctx: Ctx, item_id: str) -> Record:
    pull: Record = ctx.state.pullRequests.find(item_id)
    if pull.status != "open":
        raise Invalid(f"This pull request is {pull.status}.")
    return pull


def _reviewer(state: Record, pull: Record, username: str) -> Record | None:
    return next((each for each in pull.reviewers if login(state, each.userId) == username), None)


@site.action
def set_draft(ctx: Ctx, item_id: str, draft: bool) -> None:
    _open_pull(ctx, item_id).isDraft = draft


@site.action
def toggle_reviewer(ctx: Ctx, item_id: str, choice: str) -> None:
    """Ask a user for a review, or withdraw the request. One who has already reviewed is asked again."""
    pull = ctx.state.pullRequests.find(item_id)
    entry = _reviewer(ctx.state, pull, choice)
    if entry is None:
        user = Choices(ctx.state, pull.repoId, "assignees").get(choice)
        pull.reviewers.append({"userId": user.id or user.name, "status": "pending"})
    elif entry.status == "pending":
        pull.reviewers.remove(entry)
    else:
        entry.status = "pending"
        ctx.toast(f"Asked {choice} for another review.")


@site.action
def submit_review(ctx: Ctx, item_id: str) -> None:
    pull, me = _open_pull(ctx, item_id), ctx.state.currentUser
    kind, body = ctx.form.choice("kind", REVIEWS), ctx.form.text("body")
    _, status, usual_text = REVIEWS[kind]
    review = {"status": status, "date": ctx.now, "body": body}
    if entry := _reviewer(ctx.state, pull, login(ctx.state, me.id)):
        entry.update(**review)
    else:
        pull.reviewers.append({"userId": me.id, **review})
    append_comment(ctx, "pullRequests", item_id, body or usual_text, isReview=True, reviewType=kind)
    unsent.forget(ctx, f"review/{item_id}")
    close_dialog(ctx, "Review submitted.")


@site.action
def merge(ctx: Ctx, item_id: str) -> None:
    pull = _open_pull(ctx, item_id)
    if pull.isDraft:
        raise Invalid("Mark this draft as ready for review before you merge it.")
    strategy = ctx.form.choice("strategy", STRATEGIES)
    pull.update(status="merged", mergedAt=ctx.now, mergedBy=ctx.state.currentUser.id, mergeStrategy=strategy)
    close_dialog(ctx, "Pull request merged.")


site.helpers.update(STRATEGIES=STRATEGIES, REVIEWS=REVIEWS)
