"""Contacts, groups and the user's own profile."""

from __future__ import annotations

from cuakit.apps.base import Ctx, Invalid, url
from cuakit.apps.messenger.chats import delete_chat
from cuakit.apps.messenger.state import GENDERS, TAGS, site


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


@site.action
def add_contact(ctx: Ctx) -> None:
    form, person = ctx.form, f"user_{ctx.ms}"
    ctx.state.contacts.append(
        {"userId": person, "nickname": form.text("nickname", required="Enter a name."), "avatar": ""}
        | {name: form.text(name) for name in ("wechatId", "phone", "signature", "region")}
        | {
            "gender": form.choice("gender", ["", *GENDERS]),
            "tag": form.choice("tag", ["", *TAGS]),
            "isStar": False,
        }
    )
    ctx.go(url("/user", person))


@site.action
def star_contact(ctx: Ctx, person: str) -> None:
    contact = ctx.state.contacts.find(person)
    contact.isStar = not contact.isStar


@site.action
def remove_contact(ctx: Ctx, person: str) -> None:
    ctx.state.contacts.remove(ctx.state.contacts.find(person))
    ctx.toast("Contact deleted.")
    ctx.go("/contacts")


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
    record = ctx.state.groups.find(group)
    record.name = ctx.form.text("name", required="Enter a name for the group.")
    if record.createdBy == ctx.state.user.userId:
        record.announcement = ctx.form.text("announcement")
    ctx.view.dialog = None


@site.action
def add_members(ctx: Ctx, group: str) -> None:
    for person in _chosen(ctx):
        ctx.state.groups.find(group).members.add(person)
    ctx.view.dialog = None


@site.action
def remove_member(ctx: Ctx, group: str, person: str) -> None:
    ctx.state.groups.find(group).members.remove(person)
    if person == ctx.state.user.userId:
        delete_chat(ctx, group)
