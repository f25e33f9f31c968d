"""Comments on issues and pull requests, replies in discussions, and reactions."""

from __future__ import annotations

import re
from typing import Any

from markupsafe import Markup, escape

from cuakit.apps.code_host.common import close_dialog, edited, flip_mine
from cuakit.apps.code_host.state import site, unsent
from cuakit.apps.web import Ctx, Items, Record, markdown

PER_PAGE = 20
REACTIONS = {
    "+1": ("👍", "thumbs up"),
    "-1": ("👎", "thumbs down"),
    "heart": ("❤️", "heart"),
    "rocket": ("🚀", "rocket"),
    "eyes": ("👀", "eyes"),
}
# A number such as #12, after the links, code and tags in which one is left alone.
_REFERENCE = re.compile(r"<a\b.*?</a>|<code\b.*?</code>|<[^>]*>|(?<![\w&])#([0-9]{1,9})\b", re.DOTALL)


def with_references(text: str, repo_route: str) -> Markup:
    """Return Markdown as HTML, with a link for each number of an issue or pull request."""

    def link(found: re.Match[str]) -> str:
        return f'<a href="{escape(repo_route)}/issues/{found[1]}">{found[0]}</a>' if found[1] else found[0]

    return Markup(_REFERENCE.sub(link, str(markdown(text))))


def comments_of(state: Record, key: str, item_id: str) -> Items:
    comments: Items = state[key].find(item_id)["replies" if key == "discussions" else "comments"]
    return comments


def append_comment(ctx: Ctx, key: str, item_id: str, content: str, **fields: Any) -> None:
    """Store a comment, and turn to the page that shows it."""
    comments = comments_of(ctx.state, key, item_id)
    comment_id = {"issues": f"cm_{ctx.ms}", "pullRequests": f"prc_{ctx.ms}"}.get(key) or f"dr_{ctx.token(7)}"
    author = ctx.state.currentUser.id
    comments.append({"id": comment_id, "authorId": author, "content": content, "date": ctx.now, **fields})
    pages = -(-len(comments) // PER_PAGE)
    ctx.go(ctx.here(tab=None, page=pages if pages > 1 else None))


@site.action
def post_comment(ctx: Ctx, key: str, item_id: str) -> None:
    append_comment(ctx, key, item_id, ctx.form.text("comment", required="Write a comment first."))
    unsent.forget(ctx, f"comment/{key}/{item_id}")


@site.action
def edit_comment(ctx: Ctx, key: str, item_id: str, comment_id: str) -> None:
    comment = comments_of(ctx.state, key, item_id).find(comment_id)
    ctx.form.text("content", required="Write something, or delete the comment instead.")
    comment.update(**edited(ctx, comment, "content"))
    close_dialog(ctx, "Comment updated.")


@site.action
def delete_comment(ctx: Ctx, key: str, item_id: str, comment_id: str) -> None:
    comments = comments_of(ctx.state, key, item_id)
    comments.remove(comments.find(comment_id))
    close_dialog(ctx, "Comment deleted.")


@site.action
def react(ctx: Ctx, item_id: str, comment_id: str, reaction: str) -> None:
    """Give or take back a reaction to an issue or, with a `comment_id`, to one of its comments."""
    issue = ctx.state.issues.find(item_id)
    counts = (issue.comments.find(comment_id) if comment_id else issue).reactions
    counts[reaction] = max(0, counts[reaction] + flip_mine(ctx, f"{item_id}/{comment_id}/{reaction}"))


site.helpers["REACTIONS"] = REACTIONS
site.helpers.update(with_references=with_references)
