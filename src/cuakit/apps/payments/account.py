"""The business's settings, test mode, webhooks and the log of events."""

from __future__ import annotations

import re

from cuakit.apps.payments import cells
from cuakit.apps.payments.columns import related
from cuakit.apps.payments.money import read_currency
from cuakit.apps.payments.state import add, finish, site
from cuakit.apps.web import Column, Ctx, Invalid, Screen, data_table, is_email

_WEBHOOKS = [
    Column("URL", lambda webhook: webhook.url),
    Column("Description", lambda webhook: webhook.description),
    Column("Status", lambda webhook: cells.badge(webhook.status)),
]


@site.page("/settings")
def settings(ctx: Ctx) -> Screen:
    business, user = ctx.state.business, ctx.state.currentUser
    facts = {
        "Signed in as": f"{user.name} ({cells.words(user.role)})",
        "Your email": user.email,
        "Account email": business.email,
        "Website": business.url,
        "Country": business.country,
        "Time zone": business.timezone,
    }
    return Screen("settings.html", "Settings", facts=facts)


@site.page("/developers")
def developers(ctx: Ctx) -> Screen:
    webhooks = data_table(ctx, "Webhooks", _WEBHOOKS, ctx.state.webhooks, size=10, key="webhooks_")
    events = related(ctx, "events", ctx.state.events, size=15)
    return Screen("developers.html", "Developers", webhooks=webhooks, events=events)


@site.action
def save_settings(ctx: Ctx) -> None:
    form, business = ctx.form, ctx.state.business
    form.text("name", required="Enter the business's name.")
    email = form.edited_text("support_email", business.support_email)
    if email and email != business.support_email and not is_email(email):
        raise Invalid("Enter an address such as help@example.com.", "support_email")
    currency = read_currency(form, business.currency)
    business.update(name=form.edited_text("name", business.name), support_email=email, currency=currency)
    ctx.toast("Settings saved.")


@site.action
def set_tax_collection(ctx: Ctx) -> None:
    ctx.state.taxSettings.collect_automatically = bool(ctx.value)


@site.action
def set_test_mode(ctx: Ctx) -> None:
    ctx.state.testMode = bool(ctx.value)


@site.action
def add_webhook(ctx: Ctx) -> None:
    address, description = ctx.form.text("url"), ctx.form.text("description")
    if not re.fullmatch(r"https?://\S+", address):
        raise Invalid("Enter an address that starts with https://.", "url")
    add(ctx, "webhooks", "we", url=address, description=description, status="enabled", events=["*"])
    finish(ctx, "Endpoint added.")


@site.action
def delete_webhook(ctx: Ctx, webhook_id: str) -> None:
    ctx.state.webhooks.remove(ctx.state.webhooks.find(webhook_id))
    ctx.toast("Endpoint deleted.")
