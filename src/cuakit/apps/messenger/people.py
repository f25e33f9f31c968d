"""Contacts, groups and the user's own profile."""

from __future__ import annotations

from typing import Any

from cuakit.apps.messenger.chats import delete_chat
from cuakit.apps.messenger.state import GENDERS, TAGS, require_membership, site
from cuakit.apps.web import Ctx, Invalid, Record, url


@site.action
def edit_profile(ctx: Ctx) -> None:
    form = ctx.form
    ctx.state.user.update(
        nickname=form.text("nickname", required="Enter a name."),
        gender=form.choice("gender", GENDERS),
        **{name: form.text(name) for name in ("signature", "region", "avatar", "coverImage")},
    )
    ctx.toast("Profile saved.")
    ctx.go("/profile")


def _details(ctx: Ctx, contact: Record | None = None) -> dict[str, Any]:
    """What the contact form holds. A gender or a tag from outside the usual ones can be kept."""
    form = ctx.form
    return (
        {"nickname": form.text("nickname", required="Enter a name.")}
        | {name: form.text(name) for name in ("wechatId", "phone", "signature", "region")}
        | {
            name: form.choice(name, ["", *usual, contact[name] if contact else ""])
            for name, usual in (("gender", GENDERS), ("tag", TAGS))
        }
    )


@site.action
def add_contact(ctx: Ctx) -> None:
    person = f"user_{ctx.ms}"
    ctx.state.contacts.append({"userId": person, **_details(ctx), "avatar": "", "isStar": False})
    ctx.go(url("/user", person))


@site.action
def edit_contact(ctx: Ctx, person: str) -> None:
    contact = ctx.state.contacts.find(person)
    contact.update(**_details(ctx, contact))
    ctx.view.dialog = None


@site.action
def star_contact(ctx: Ctx, person: str) -> None:
    contact = ctx.state.contacts.find(person)
    contact.isStar = not contact.isStar


@site.action
def remove_contact(ctx: Ctx, person: str) -> None:
    contact = ctx.state.contacts.find(person)
    position = list(ctx.state.contacts).index(contact)
    ctx.state.contacts.remove(contact)
    ctx.toast(
        "Contact deleted.", "Undo", "restore_contact", person=person, position=position, stored=contact.raw()
    )
    ctx.go("/contacts")


@site.action
def restore_contact(ctx: Ctx, person: str, position: int, stored: dict[str, Any]) -> None:
    if not ctx.state.contacts.get(person):
        ctx.state.contacts.insert(position, stored)


def _group(ctx: Ctx, group: str) -> Record:
    require_membership(ctx, group)
    record: Record = ctx.state.groups.find(group)
    return record


def _chosen(ctx: Ctx) -> list[str]:
    chosen = [person for person in dict.fromkeys(ctx.form.many("member")) if ctx.state.contacts.get(person)]
    if not chosen:
        raise Invalid("Choose at least one person.", "member")
    return chosen


@site.action
def create_group(ctx: Ctx) -> None:
    me, group = ctx.state.user.userId, f"group_{ctx.ms}"
    name = ctx.form.text("name", required="Enter a name for the group.")
    ctx.state.groups.append(
        {"groupId": group, "name": name, "avatar": f"https://images.example.com/{group}.png"}
        | {
            "members": [me, *_chosen(ctx)],
            "createdAt": ctx.now,
            "createdBy": me,
            "description": "",
            "announcement": "",
        }
    )
    ctx.state.messages[group] = []
    ctx.go(url("/group", group))


@site.action
def edit_group(ctx: Ctx, group: str) -> None:
    record = _group(ctx, group)
    record.name = ctx.form.text("name", required="Enter a name for the group.")
    if record.createdBy == ctx.state.user.userId:
        record.announcement = ctx.form.text("announcement")
    ctx.view.dialog = None


@site.action
def add_members(ctx: Ctx, group: str) -> None:
    for person in _chosen(ctx):
        _group(ctx, group).members.add(person)
    ctx.view.dialog = None


@site.action
def remove_member(ctx: Ctx, group: str, person: str) -> None:
    _group(ctx, group).members.remove(person)
    if person == ctx.state.user.userId:
        delete_chat(ctx, group)


@site.action
def disband_group(ctx: Ctx, group: str) -> None:
    """It ends for every member, and its messages go with it."""
    ctx.state.groups.remove(_group(ctx, group))
    ctx.state.messages.remove(group)
    delete_chat(ctx, group)
    ctx.toast("Group disbanded.")
