"""The user's profile, status and preferences, and invitations to the workspace."""

from __future__ import annotations

import re

from cuakit.apps.channels.channels import limited_text
from cuakit.apps.channels.frame import screen
from cuakit.apps.channels.people import People
from cuakit.apps.channels.state import CHOICES, PRESENCE, site
from cuakit.apps.channels.workspace import Workspace
from cuakit.apps.web import Ctx, Invalid, Screen, is_email, plural

STATUS_PRESETS = {
    "🏠": "Working remotely",
    "📅": "In a meeting",
    "🤒": "Out sick",
    "🏖️": "On vacation",
    "🚌": "Commuting",
    "🎯": "Focusing",
    "💬": "Available to chat",
    "🔴": "Busy",
}
_ZONES = {
    "America": "New_York Chicago Denver Phoenix Los_Angeles Anchorage Toronto Vancouver Mexico_City Sao_Paulo",
    "Europe": "London Dublin Lisbon Paris Berlin Madrid Rome Amsterdam Zurich Stockholm Warsaw Istanbul Moscow",
    "Africa": "Lagos Cairo Nairobi Johannesburg",
    "Asia": "Dubai Karachi Kolkata Bangkok Jakarta Singapore Hong_Kong Shanghai Seoul Tokyo",
    "Australia": "Perth Melbourne Sydney",
    "Pacific": "Auckland Honolulu",
}
TIME_ZONES = [*(f"{area}/{city}" for area, cities in _ZONES.items() for city in cities.split()), "UTC"]
_MAX_INVITATIONS = 20


def _update_me(ctx: Ctx, **values: str) -> None:
    """Store the values that changed in both of the user's records."""
    people = People(ctx.state)
    changed = {name: value for name, value in values.items() if value != people.me[name]}
    for record in (ctx.state.currentUser, ctx.state.users.get(people.my_id)):
        if record:
            record.update(**changed)


@site.page("/profile")
def profile(ctx: Ctx) -> Screen:
    return screen(ctx, Workspace(ctx.state), "profile.html", "Profile")


@site.action
def save_profile(ctx: Ctx) -> None:
    me = People(ctx.state).me
    values = {
        name: limited_text(ctx, name, 100, me[name]) for name in ("fullName", "displayName", "title", "email")
    }
    if me.fullName and not values["fullName"]:
        raise Invalid("Enter your full name.", "fullName")
    if values["email"] not in ("", me.email) and not is_email(values["email"]):
        raise Invalid("Enter an address such as name@example.com.", "email")
    _update_me(ctx, **values, timeZone=ctx.form.choice("timeZone", (*TIME_ZONES, me.timeZone)))
    ctx.toast("Profile saved.")


@site.action
def set_presence(ctx: Ctx, status: str) -> None:
    _update_me(ctx, status=status if status in PRESENCE else "online")


@site.action
def choose_status_preset(ctx: Ctx, emoji: str) -> None:
    """Take a preset's emoji, and its words too unless the user has typed their own."""
    typed = ctx.form.exact("status")
    is_own = typed.strip() not in ("", People(ctx.state).me.statusMessage, *STATUS_PRESETS.values())
    ctx.view.emoji, ctx.view.status = emoji, typed if is_own else STATUS_PRESETS[emoji]


@site.action
def save_status(ctx: Ctx) -> None:
    message = limited_text(ctx, "status", 100, People(ctx.state).me.statusMessage)
    _update_me(ctx, statusMessage=message, statusEmoji=ctx.view.emoji or "")
    ctx.view.dialog = None


@site.action
def clear_status(ctx: Ctx) -> None:
    _update_me(ctx, statusMessage="", statusEmoji="")
    ctx.view.dialog = None


@site.action
def save_preferences(ctx: Ctx) -> None:
    settings = ctx.state.settings
    for name, choices in CHOICES.items():
        settings[name] = ctx.form.choice(name, (*choices, settings[name]))
    settings.update(showAvatars=ctx.form.flag("showAvatars"), use24Hour=ctx.form.flag("use24Hour"))
    ctx.view.dialog = None


@site.action
def invite(ctx: Ctx) -> None:
    people = People(ctx.state)
    addresses = re.findall(r"[^\s,;]+", ctx.form.text("emails"))
    if not 0 < len(addresses) <= _MAX_INVITATIONS:
        raise Invalid(f"Enter from 1 to {_MAX_INVITATIONS} email addresses.", "emails")
    taken = {
        each.email.casefold(): "is already invited"
        for each in ctx.state.invitations
        if each.status == "pending"
    }
    taken |= {user.email.casefold(): "is already a member" for user in people.by_id.values()}
    for position, address in enumerate(addresses):
        if problem := taken.get(address.casefold(), None if is_email(address) else "is not an email address"):
            raise Invalid(f"{address[:80]} {problem}. Correct it or remove it.", "emails")
        taken[address.casefold()] = "is listed twice"
        invitation = {"invitationId": f"inv_{ctx.ms + position}", "email": address, "sentBy": people.my_id}
        ctx.state.invitations.append(invitation | {"sentAt": ctx.now, "status": "pending"})
    ctx.view.dialog = None
    ctx.toast(f"{plural(len(addresses), 'invitation')} sent.", "View", "go", route="/people?tab=invitations")


@site.action
def revoke_invitation(ctx: Ctx, invitation_id: str) -> None:
    ctx.state.invitations.remove(ctx.state.invitations.find(invitation_id))


site.helpers.update(STATUS_PRESETS=STATUS_PRESETS, TIME_ZONES=TIME_ZONES)
