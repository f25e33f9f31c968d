"""A repository's folders and files: browsing them, and committing an edit."""

from __future__ import annotations

from collections import Counter

from cuakit.apps.code_host.branches import branch_names, current_branch, history
from cuakit.apps.code_host.common import newest_first, records_of, repo_page, repo_route
from cuakit.apps.code_host.diffs import diff
from cuakit.apps.code_host.state import site, unsent
from cuakit.apps.web import Ctx, Invalid, Record, Screen, matches, paginate

LONGEST_PREVIEW = 8000  # characters of Markdown that are drawn; a longer file is shown as paged lines


def file_route(state: Record, repo: Record, path: str, branch: str, **query: object) -> str:
    segments = ("blob", *path.strip("/").split("/")) if path else ()
    return repo_route(
        state, repo, *segments, branch=None if branch == repo.defaultBranch else branch, **query
    )


def files_on(state: Record, repo: Record, branch: str) -> dict[str, Record]:
    """Return a branch's files by path. Where it stores none of its own, it has the default branch's."""
    files = records_of(state, "files", repo.id)
    stocked = [file.branch for file in files]
    base = next((name for name in (repo.defaultBranch, "main", *stocked[:1]) if name in stocked), None)
    found = {
        file.path.strip("/"): file for name in {base: 0, branch: 0} for file in files if file.branch == name
    }
    found.pop("", None)
    return found


def _entries(files: dict[str, Record], folder: str, words: str) -> list[tuple[str, str, Record | None]]:
    """Return a folder's entries or a search's, folders first: each one's name, path and file, if it is one."""
    if words:
        return [(path, path, files[path]) for path in sorted(files) if matches(words, path)]
    prefix = f"{folder}/" if folder else ""
    names = {path[len(prefix) :].partition("/")[0] for path in files if path.startswith(prefix)}
    ordered = sorted(names, key=lambda name: (prefix + name in files, name.casefold(), name))
    return [(name, prefix + name, files.get(prefix + name)) for name in ordered]


def _file_screen(ctx: Ctx, file: Record) -> Screen:
    previewable = file.path.lower().endswith(".md") and len(file.content) <= LONGEST_PREVIEW
    return Screen(
        "edit_file.html" if "edit" in ctx.query else "file.html",
        file.path,
        file=file,
        previewable=previewable,
        lines=paginate(ctx, list(enumerate(file.content.splitlines(), 1)), 150),
    )


def _folder_screen(ctx: Ctx, repo: Record, files: dict[str, Record], path: str, branch: str) -> Screen | None:
    entries = _entries(files, path, words := ctx.query.get("q", "").strip())
    if path and not entries and not words:
        return None
    readmes = (file for name, _, file in entries if file and name.lower() in ("readme.md", "readme"))
    releases = [each for each in records_of(ctx.state, "releases", repo.id) if not each.isDraft]
    shares = repo.languages.items() or ([(repo.language, 100)] if repo.language else [])
    return Screen(
        "folder.html",
        path,
        page=paginate(ctx, entries, 30),
        readme=None if words else next(readmes, None),
        commits=history(ctx.state, repo, branch),
        releases=newest_first(releases),
        languages=sorted(shares, key=lambda share: -share[1])[:8],
    )


@repo_page("", "", "/blob/<path:path>")
def code(ctx: Ctx, repo: Record, path: str = "") -> Screen | None:
    branch, path = current_branch(ctx, repo), path.strip("/")
    files = files_on(ctx.state, repo, branch)
    screen = (
        _file_screen(ctx, files[path]) if path in files else _folder_screen(ctx, repo, files, path, branch)
    )
    if screen:
        parts = path.split("/") if path else []
        crumbs = [(name, "/".join(parts[: n + 1])) for n, name in enumerate(parts)]
        screen.variables.update(
            path=path, crumbs=crumbs, branch=branch, branches=branch_names(ctx.state, repo)
        )
    return screen


@site.action
def commit_file(ctx: Ctx, file_id: str) -> None:
    file = ctx.state.files.find(file_id)
    content = ctx.form.exact("content").replace("\r\n", "\n")
    if content == file.content.replace("\r\n", "\n"):
        raise Invalid("Change the file before you commit, or cancel.", "content")
    kinds = Counter(line.kind for line in diff(file.content, content))
    file.content = content.replace("\n", "\r\n") if "\r\n" in file.content else content
    commit = {
        "id": ctx.token(7),
        "repoId": file.repoId,
        "branch": file.branch,
        "message": ctx.form.text("message") or f"Update {file.path.rpartition('/')[2]}",
        "authorId": ctx.state.currentUser.id,
        "date": ctx.now,
        "additions": kinds["added"],
        "deletions": kinds["removed"],
    }
    ctx.state.commits.insert(0, commit)
    ctx.toast(f"Committed to {file.branch}.")
    leave_editor(ctx, file_id)


@site.action
def leave_editor(ctx: Ctx, file_id: str) -> None:
    unsent.forget(ctx, f"file/{file_id}")
    ctx.go(ctx.here(edit=None))


site.helpers.update(file_route=file_route, LONGEST_PREVIEW=LONGEST_PREVIEW)
