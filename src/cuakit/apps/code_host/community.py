"""A repository's wiki and its discussions."""

from __future__ import annotations

from cuakit.apps.code_host.comments import PER_PAGE
from cuakit.apps.code_host.common import close_dialog, edited, newest_first, records_of, repo_page, repo_route
from cuakit.apps.code_host.state import site, unsent
from cuakit.apps.web import Ctx, Record, Screen, matches, paginate

CATEGORIES = {"General": "💬", "Q&A": "🙏", "Ideas": "💡", "Show and tell": "🙌"}


@repo_page("/wiki", "/wiki", "/wiki/<page_id>")
def wiki(ctx: Ctx, repo: Record, page_id: str = "") -> Screen | None:
    pages = sorted(records_of(ctx.state, "wiki", repo.id), key=lambda each: each.title != "Home")
    shown = next((each for each in pages if page_id in ("", each.id, each.title)), None)
    if page_id and not shown:
        return None
    found = [each for each in pages if matches(ctx.query.get("q", ""), each.title, each.content)]
    return Screen("wiki.html", shown.title if shown else "Wiki", shown=shown, page=paginate(ctx, found, 15))


@site.action
def save_wiki_page(ctx: Ctx, repo_id: str, page_id: str | None) -> None:
    title = ctx.form.text("title", required="Enter a title.")
    if page_id:
        page = ctx.state.wiki.find(page_id)
        fields = edited(ctx, page, "title", "content")
        if any(page[name] != value for name, value in fields.items()):
            page.update(**fields, updatedAt=ctx.now)
    else:
        new = {
            "title": title,
            "content": ctx.form.text("content"),
            "createdAt": ctx.now,
            "updatedAt": ctx.now,
        }
        page = ctx.state.wiki.append({"id": ctx.token(7), "repoId": repo_id, **new})
        unsent.forget(ctx, f"wiki/{repo_id}")
    close_dialog(ctx, "Page saved.")
    ctx.go(repo_route(ctx.state, ctx.state.repos.find(repo_id), "wiki", page.id))


@repo_page("/discussions")
def discussions(ctx: Ctx, repo: Record) -> Screen:
    category, words = ctx.query.get("category"), ctx.query.get("q", "")
    found = [
        each
        for each in records_of(ctx.state, "discussions", repo.id)
        if category in (None, each.category) and matches(words, each.title, each.body)
    ]
    return Screen(
        "discussions.html", "Discussions", page=paginate(ctx, newest_first(found, "createdAt")), item=None
    )


@repo_page("/discussions", "/discussions/<discussion_id>")
def discussion(ctx: Ctx, repo: Record, discussion_id: str) -> Screen | None:
    item = ctx.state.discussions.get(discussion_id)
    if item is None or item.repoId != repo.id:
        return None
    return Screen(
        "discussions.html", item.title, item=item, comments=paginate(ctx, list(item.replies), PER_PAGE)
    )


@site.action
def save_discussion(ctx: Ctx, repo_id: str, discussion_id: str | None) -> None:
    title = ctx.form.text("title", required="Enter a title.")
    if discussion_id:
        item = ctx.state.discussions.find(discussion_id)
        category = ctx.form.choice("category", (*CATEGORIES, item.category))
        item.update(**edited(ctx, item, "title", "body"), category=category)
    else:
        item = ctx.state.discussions.append(
            {
                "id": f"d_{ctx.token(7)}",
                "repoId": repo_id,
                "title": title,
                "body": ctx.form.text("body"),
                "category": ctx.form.choice("category", CATEGORIES),
                "authorId": ctx.state.currentUser.id,
                "createdAt": ctx.now,
                "replies": [],
            }
        )
        unsent.forget(ctx, f"discussion/{repo_id}")
    close_dialog(ctx, "Discussion saved.")
    ctx.go(repo_route(ctx.state, ctx.state.repos.find(repo_id), "discussions", item.id))


site.helpers["CATEGORIES"] = CATEGORIES
