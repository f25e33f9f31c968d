"""A repository's releases and its workflow runs."""

from __future__ import annotations

from cuakit.apps.code_host.common import close_dialog, edited, newest_first, records_of, repo_page
from cuakit.apps.code_host.files import files_on
from cuakit.apps.code_host.state import site, unsent
from cuakit.apps.web import Ctx, Invalid, Record, Screen, file_size, matches, paginate


@repo_page("", "/releases")
def releases(ctx: Ctx, repo: Record) -> Screen:
    every = newest_first(records_of(ctx.state, "releases", repo.id))
    found = [each for each in every if matches(ctx.query.get("q", ""), each.tag, each.title, each.body)]
    latest = next((each for each in every if not each.isDraft), None)
    return Screen("releases.html", "Releases", page=paginate(ctx, found, 8), latest=latest)


@site.action
def save_release(ctx: Ctx, repo_id: str, release_id: str | None) -> None:
    repo = ctx.state.repos.find(repo_id)
    release = ctx.state.releases.find(release_id) if release_id else None
    tag = ctx.form.text("tag", required="Enter a tag, such as v1.2.0.")
    if any(each.tag == tag and each is not release for each in records_of(ctx.state, "releases", repo_id)):
        raise Invalid("Another release has that tag. Choose a new one.", "tag")
    archives = [f"{repo.name}-{tag}.{suffix}" for suffix in ("tar.gz", "zip")]
    if release:
        old = [f"{repo.name}-{release.tag}.{suffix}" for suffix in ("tar.gz", "zip")]
        for asset in release.assets:
            asset.name = dict(zip(old, archives, strict=True)).get(asset.name, asset.name)
        release.update(**edited(ctx, release, "tag", "title", "body"), isDraft=ctx.form.flag("isDraft"))
    else:
        size = file_size(
            sum(len(file.content) for file in files_on(ctx.state, repo, repo.defaultBranch).values())
        )
        new = {
            "id": f"rel_{ctx.token(7)}",
            "repoId": repo_id,
            "tag": tag,
            "title": ctx.form.text("title") or tag,
            "body": ctx.form.text("body"),
            "authorId": ctx.state.currentUser.id,
            "date": ctx.now,
            "isDraft": ctx.form.flag("isDraft"),
            "assets": [{"name": name, "size": size} for name in archives],
        }
        ctx.state.releases.insert(0, new)
        unsent.forget(ctx, f"release/{repo_id}")
        ctx.go(ctx.path)
    close_dialog(ctx, "Release saved.")


@repo_page("/actions")
def workflow_runs(ctx: Ctx, repo: Record) -> Screen:
    runs, query = newest_first(records_of(ctx.state, "actions", repo.id)), ctx.query
    found = [
        run
        for run in runs
        if query.get("workflow") in (None, run.name)
        and query.get("status") in (None, run.status)
        and matches(query.get("q", ""), run.name, run.branch, run.event)
    ]
    return Screen(
        "runs.html",
        "Actions",
        page=paginate(ctx, found, 20),
        workflows=sorted({run.name for run in runs})[:20],
        statuses=sorted({run.status for run in runs} - {""})[:20],
    )


@site.action
def rerun(ctx: Ctx, run_id: str) -> None:
    run = ctx.state.actions.find(run_id)
    number = max(int(each.runNumber) for each in records_of(ctx.state, "actions", run.repoId)) + 1
    new = {
        "id": f"a_{ctx.ms}",
        "repoId": run.repoId,
        "name": run.name,
        "status": "running",
        "runNumber": number,
        "branch": run.branch,
        "event": "workflow_dispatch",
        "duration": "",
        "date": ctx.now,
        "triggeredBy": ctx.state.currentUser.id,
    }
    ctx.state.actions.insert(0, new)
    ctx.toast(f"Started {run.name} #{number}.")
