"""Repositories themselves: creating, forking, starring, watching, their settings, and deleting them."""

from __future__ import annotations

import re
from typing import Any

from cuakit.apps.code_host.branches import branch_names
from cuakit.apps.code_host.common import (
    close_dialog,
    edited,
    flip_mine,
    full_name,
    login,
    owner_login,
    records_of,
    repo_page,
    repo_route,
)
from cuakit.apps.code_host.state import REPO_RECORDS, site, unsent
from cuakit.apps.web import Ctx, Invalid, Record, Screen

IGNORED = {
    "Node": "node_modules/\ndist/\n.env\n*.log\n",
    "Python": "__pycache__/\n*.pyc\n.venv/\ndist/\n",
    "Java": "*.class\n*.jar\ntarget/\nbuild/\n",
}
LICENSES = {"MIT": "MIT", "Apache 2.0": "Apache-2.0", "GPL 3.0": "GPL-3.0-only"}
FEATURES = {"hasIssues": "Issues", "hasProjects": "Projects", "hasWiki": "Wiki"}


def _names_of(state: Record, owner: str) -> set[str]:
    return {repo.name.casefold() for repo in state.repos if owner_login(state, repo) == owner}


def _new_name(ctx: Ctx, owner: str, old: str = "") -> str:
    name = "-".join(ctx.form.text("name", required="Enter a name for the repository.").split())
    if not re.fullmatch(r"[\w.-]{1,100}", name) or not name.strip("."):
        raise Invalid("Use up to 100 letters, digits, hyphens, dots and underscores.", "name")
    if name.casefold() in _names_of(ctx.state, owner) - {old.casefold()}:
        raise Invalid(f"{owner} already has a repository of that name. Choose another.", "name")
    return name


def fork_name(state: Record, repo: Record) -> str:
    """Return the name that a fork is offered: its source's, with a number if the user has that already."""
    taken = _names_of(state, login(state, state.currentUser.id))
    names = (f"{repo.name}-{n}" if n else str(repo.name) for n in range(len(taken) + 1))
    return next(name for name in names if name.casefold() not in taken)


def _add_repo(ctx: Ctx, fields: dict[str, Any]) -> Record:
    me = ctx.state.currentUser.id
    own = {
        "ownerId": me,
        "name": _new_name(ctx, login(ctx.state, me)),
        "createdAt": ctx.now,
        "updatedAt": ctx.now,
    }
    repo: Record = ctx.state.repos.append(fields | own | {"stars": 0, "forks": 0})
    ctx.go(repo_route(ctx.state, repo))
    return repo


@site.page("/new")
def new_repo(ctx: Ctx) -> Screen:
    return Screen("new_repo.html", "New repository")


@site.action
def add_repo(ctx: Ctx) -> None:
    ignored, license_name = (
        ctx.form.choice("gitignore", ("", *IGNORED)),
        ctx.form.choice("license", ("", *LICENSES)),
    )
    fields = {
        "id": ctx.token(7),
        "description": ctx.form.text("description"),
        "language": "",
        "languages": {},
        "watchers": 0,
        "isPrivate": ctx.form.text("visibility") == "private",
        "defaultBranch": "main",
        "topics": [],
        "license": license_name,
        "homepage": "",
    }
    repo = _add_repo(ctx, fields | dict.fromkeys(FEATURES, True))
    ctx.state.branches.append(
        {"id": f"b_{ctx.token(7)}", "repoId": repo.id, "name": "main", "lastCommitId": None}
    )
    files = {}
    if ctx.form.flag("readme"):
        files["README.md"] = f"# {repo.name}\n\n{repo.description}".strip() + "\n"
    if ignored:
        files[".gitignore"] = IGNORED[ignored]
    if license_name:
        notice = f"Copyright (c) {ctx.now.year} {owner_login(ctx.state, repo)}"
        files["LICENSE"] = (
            f"{license_name} License\n\n{notice}\nSPDX-License-Identifier: {LICENSES[license_name]}\n"
        )
    for path, content in files.items():
        language = "markdown" if path == "README.md" else "text"
        file = {"branch": "main", "path": path, "content": content, "language": language}
        ctx.state.files.append({"id": ctx.token(7), "repoId": repo.id, **file})
    unsent.forget(ctx, "repo/name", "repo/description")


@site.action
def fork(ctx: Ctx, repo_id: str) -> None:
    source = ctx.state.repos.find(repo_id)
    copy = _add_repo(ctx, source.raw() | {"id": f"r_fork_{ctx.ms}", "forkedFrom": repo_id, "watchers": 1})
    source.forks += 1
    ctx.memory[f"forked/{copy.id}"] = True
    commit_ids = {commit.id: ctx.token(7) for commit in records_of(ctx.state, "commits", repo_id)}
    for key in ("branches", "files", "commits"):
        for record in records_of(ctx.state, key, repo_id):
            own = {"id": commit_ids[record.id] if key == "commits" else ctx.token(7), "repoId": copy.id}
            if key == "branches":
                own["lastCommitId"] = commit_ids.get(record.lastCommitId, record.lastCommitId)
            ctx.state[key].append(record.raw() | own)
    close_dialog(ctx, "Fork created.")


@site.action
def toggle_count(ctx: Ctx, repo_id: str, field: str) -> None:
    """Star or watch a repository, or stop doing so. `field` is `stars` or `watchers`."""
    repo = ctx.state.repos.find(repo_id)
    repo[field] = max(0, repo[field] + flip_mine(ctx, f"{field}/{repo_id}"))


@repo_page("/settings")
def settings(ctx: Ctx, repo: Record) -> Screen:
    return Screen("settings.html", "Settings", branches=branch_names(ctx.state, repo))


@site.action
def save_settings(ctx: Ctx, repo_id: str) -> None:
    repo = ctx.state.repos.find(repo_id)
    if ctx.form.edited_text("name", repo.name) != repo.name:
        repo.name = _new_name(ctx, owner_login(ctx.state, repo), repo.name)
    if (topics := ctx.form.text("topics")) != ", ".join(repo.topics).strip():
        parts = topics.split("," if "," in topics else None)
        repo.topics = list(dict.fromkeys(part.strip() for part in parts if part.strip()))
    repo.update(
        **edited(ctx, repo, "description", "homepage"),
        **{feature: ctx.form.flag(feature) for feature in FEATURES},
        isPrivate=ctx.form.choice("visibility", ("public", "private")) == "private",
        defaultBranch=ctx.form.choice("defaultBranch", branch_names(ctx.state, repo)),
    )
    close_dialog(ctx, "Settings saved.")
    ctx.go(repo_route(ctx.state, repo, "settings"))


@site.action
def delete_repo(ctx: Ctx, repo_id: str) -> None:
    repo = ctx.state.repos.find(repo_id)
    name = full_name(ctx.state, repo)
    if ctx.form.text("confirmation") not in (name, repo.name):
        raise Invalid(f"Type {name} to confirm.", "confirmation")
    if ctx.memory.pop(f"forked/{repo_id}", None) and (source := ctx.state.repos.get(repo.forkedFrom)):
        source.forks -= 1
    ctx.state.repos.remove(repo)
    for key in REPO_RECORDS:
        ctx.state[key].remove_where(lambda record: record.repoId == repo_id)
    close_dialog(ctx, f"{name} was deleted.")
    ctx.go("/")


site.helpers.update(fork_name=fork_name, FEATURES=FEATURES)
site.helpers["IGNORE_CHOICES"] = {"": "None"} | {name: name for name in IGNORED}
site.helpers["LICENSE_CHOICES"] = {"": "None"} | {name: name for name in LICENSES}
