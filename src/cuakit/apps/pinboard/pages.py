"""The pinboard's routes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from cuakit.apps.pinboard.state import site, user
from cuakit.apps.web import Ctx, Record, Redirect, Screen, matches, url

_COLUMNS, _PAGE, _RELATED = 5, 60, 10
_PIN_WIDTH = 232
TRENDING = ("Reading nook", "Sourdough", "Mountain cabin", "Linen outfits", "Watercolor", "Herb garden")


def pin_height(pin: Record) -> int:
    ratio = pin.imageHeight / pin.imageWidth if pin.imageWidth > 0 else 1
    return round(_PIN_WIDTH * float(min(1.6, max(0.7, ratio))))


def masonry(pins: Iterable[Record]) -> list[list[Record]]:
    """Each pin goes to the shortest column so far."""
    columns: list[list[Record]] = [[] for _ in range(_COLUMNS)]
    for pin in pins:
        min(columns, key=lambda column: sum(pin_height(each) + 60 for each in column)).append(pin)
    return columns


def pins_of(ctx: Ctx, ids: Iterable[str]) -> list[Record]:
    return [pin for pin_id in dict.fromkeys(ids) if (pin := ctx.state.pins.get(pin_id))]


site.helpers.update(pin_height=pin_height, masonry=masonry, pins_of=pins_of, TRENDING=TRENDING)


def _listing(ctx: Ctx, template: str, title: str, pins: list[Record], **variables: Any) -> Screen:
    shown = _PAGE * (1 + (ctx.view.more or 0))
    return Screen(template, title, pins=pins[:shown], has_more=len(pins) > shown, **variables)


def _follow_search(ctx: Ctx) -> None:
    ctx.state.searchQuery = ctx.query.get("q", ctx.state.searchQuery)


@site.page("/", "/search", visit=_follow_search)
def feed(ctx: Ctx) -> Screen | Redirect:
    if ctx.state.pins.get(ctx.query.get("pin")):
        return Redirect(url("/pin", ctx.query["pin"]))
    query, category = ctx.state.searchQuery, ctx.state.selectedCategory
    pins = [
        pin
        for pin in ctx.state.pins
        if all(matches(word, pin.title, pin.description, *pin.tags) for word in query.split()[:20])
        and (not category or category in pin.tags)
    ]
    people = [
        person for person in ctx.state.users if query.strip() and matches(query, person.name, person.username)
    ]
    return _listing(ctx, "feed.html", query.strip(), pins, people=people[:6])


@site.page("/explore")
def explore(ctx: Ctx) -> Screen:
    return _listing(
        ctx, "explore.html", "Explore", sorted(ctx.state.pins, key=lambda pin: -pin.saves)[: 2 * _RELATED]
    )


@site.page("/pin/<pin_id>")
def close_up(ctx: Ctx, pin_id: str) -> Screen | Redirect:
    pin = ctx.state.pins.get(pin_id)
    if pin is None:
        return Redirect("/")
    related = [other for other in ctx.state.pins if other is not pin and set(other.tags) & set(pin.tags)]
    comments = [comment for comment in ctx.state.comments if comment.pinId == pin_id]
    return _listing(ctx, "pin.html", pin.title, related[:_RELATED], pin=pin, comments=comments)


@site.page("/board/<board_id>")
def open_board(ctx: Ctx, board_id: str) -> Screen | Redirect:
    board = ctx.state.boards.get(board_id)
    if board is None:
        return Redirect(url("/profile", ctx.state.currentUser.id))
    section = board.sections.get(ctx.view.section)
    return _listing(
        ctx, "board.html", board.name, pins_of(ctx, (section or board).pins), board=board, section=section
    )


@site.page("/profile/<user_id>")
def profile(ctx: Ctx, user_id: str) -> Screen | Redirect:
    person = user(ctx, user_id)
    if person is None:
        return Redirect("/")
    is_me = person is ctx.state.currentUser
    boards = [b for b in ctx.state.boards if b.userId == user_id and (is_me or b.privacy == "public")]
    created = [pin for pin in ctx.state.pins if pin.userId == user_id]
    return _listing(ctx, "profile.html", person.name, created, person=person, boards=boards, is_me=is_me)


@site.page("/create")
def create(ctx: Ctx) -> Screen:
    return Screen("create.html", "Create Pin")


@site.page("/settings")
def settings(ctx: Ctx) -> Screen:
    return Screen("settings.html", "Settings")


@site.page("/messages", "/messages/<chat_id>")
def messages(ctx: Ctx, chat_id: str | None = None) -> Screen:
    return Screen("messages.html", "Messages", chat=ctx.state.messages.get(chat_id))


@site.action
def search(ctx: Ctx, text: str | None = None) -> None:
    ctx.state.searchQuery = ctx.value if text is None else text
    if "q" in ctx.query or (ctx.path not in ("/", "/search") and ctx.state.searchQuery):
        ctx.go("/search")


@site.action
def browse(ctx: Ctx, category: str | None = None) -> None:
    ctx.state.update(searchQuery="", selectedCategory=category)
    ctx.go("/")
