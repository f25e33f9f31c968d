"""A repository's branches and its commits."""

from __future__ import annotations

import re

from cuakit.apps.code_host.common import close_dialog, newest_first, records_of, repo_page
from cuakit.apps.code_host.state import site
from cuakit.apps.web import Ctx, Invalid, Record, Screen, matches, paginate


def branch_names(state: Record, repo: Record) -> dict[str, str]:
    """Return the branches as a menu's choices, the default first. Without stored ones, files and commits name them."""
    names = [branch.name for branch in records_of(state, "branches", repo.id)]
    names = names or [each.branch for key in ("files", "commits") for each in records_of(state, key, repo.id)]
    return {name: name for name in (repo.defaultBranch, *names) if name}


def current_branch(ctx: Ctx, repo: Record) -> str:
    return ctx.query.get("branch") or str(repo.defaultBranch)


def history(state: Record, repo: Record, branch: str) -> list[Record]:
    """Return a branch's commits, newest first. A branch with none of its own has those that it started from."""
    commits = newest_first(records_of(state, "commits", repo.id))
    if own := [commit for commit in commits if commit.branch == branch]:
        return own
    heads = [each.lastCommitId for each in records_of(state, "branches", repo.id) if each.name == branch]
    start = next((n for n, commit in enumerate(commits) if commit.id in heads), len(commits))
    return [commit for commit in commits[start:] if commit.branch == commits[start].branch]


@repo_page("", "/commits")
def commits(ctx: Ctx, repo: Record) -> Screen:
    branch, words = current_branch(ctx, repo), ctx.query.get("q", "")
    found = [each for each in history(ctx.state, repo, branch) if matches(words, each.message, each.id)]
    names = branch_names(ctx.state, repo)
    return Screen("commits.html", "Commits", page=paginate(ctx, found), branch=branch, branches=names)


@repo_page("", "/commit/<commit_id>")
def commit(ctx: Ctx, repo: Record, commit_id: str) -> Screen | None:
    found = [each for each in records_of(ctx.state, "commits", repo.id) if each.id.startswith(commit_id)]
    shown = min(found, key=lambda each: len(each.id), default=None)
    return Screen("commit.html", shown.message.partition("\n")[0], commit=shown) if shown else None


@repo_page("", "/branches")
def branches(ctx: Ctx, repo: Record) -> Screen:
    names = branch_names(ctx.state, repo)
    pulls = records_of(ctx.state, "pullRequests", repo.id)
    oldest_first = reversed(newest_first(records_of(ctx.state, "commits", repo.id)))
    return Screen(
        "branches.html",
        "Branches",
        page=paginate(ctx, [name for name in names if matches(ctx.query.get("q", ""), name)]),
        branches=names,
        stored={branch.name: branch for branch in records_of(ctx.state, "branches", repo.id)},
        latest={each.branch: each for each in oldest_first},
        pulls={pull.compareBranch: pull for pull in pulls},
    )


@site.action
def add_branch(ctx: Ctx, repo_id: str) -> None:
    repo = ctx.state.repos.find(repo_id)
    names = branch_names(ctx.state, repo)
    name = "-".join(ctx.form.text("name", required="Enter a name for the branch.").split())
    if re.search(r"[~^:?*\[\\]|\.\.|//|^[/.-]|[/.]$", name):
        raise Invalid("Use letters, digits, hyphens and slashes, as in fix/login-form.", "name")
    if name in names:
        raise Invalid("That branch already exists. Choose another name.", "name")
    source = ctx.form.choice("source", names)
    heads = (each.lastCommitId for each in records_of(ctx.state, "branches", repo_id) if each.name == source)
    branch = {"id": f"b_{ctx.token(7)}", "repoId": repo_id, "name": name, "lastCommitId": next(heads, None)}
    ctx.state.branches.append(branch)
    close_dialog(ctx, f"Branch {name} created.")


@site.action
def delete_branch(ctx: Ctx, branch_id: str) -> None:
    branch = ctx.state.branches.find(branch_id)
    for pull in records_of(ctx.state, "pullRequests", branch.repoId):
        if pull.status == "open" and branch.name in (pull.baseBranch, pull.compareBranch):
            raise Invalid(f"Pull request #{pull.number} uses this branch. Merge or close it first.")
    ctx.memory["deleted branch"] = list(ctx.state.branches).index(branch), branch.raw()
    ctx.state.branches.remove(branch)
    ctx.toast(f"Branch {branch.name} deleted.", "Restore", "restore_branch")


@site.action
def restore_branch(ctx: Ctx) -> None:
    if deleted := ctx.memory.pop("deleted branch", None):
        ctx.state.branches.insert(*deleted)
