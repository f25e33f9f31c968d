"""What is on display: the view, the date, the search and the settings."""

from __future__ import annotations

from datetime import datetime

from dateutil.relativedelta import relativedelta

from cuakit.apps.calendar.dates import on_display, shifted
from cuakit.apps.calendar.state import (
    DURATIONS,
    LEAD_TIMES,
    REMINDER_TYPES,
    TIME_FORMATS,
    VIEWS,
    WEEK_STARTS,
    site,
)
from cuakit.apps.web import Ctx

_STEPS = {"month": relativedelta(months=1), "week": relativedelta(weeks=1)}


@site.action
def switch_view(ctx: Ctx, to: str) -> None:
    ctx.state.view = to
    ctx.view.query = None


@site.action
def pick_date(ctx: Ctx, day: datetime) -> None:
    ctx.state.currentDate = day
    ctx.view.query = ctx.view.mini_month = None


@site.action
def open_day(ctx: Ctx, day: datetime) -> None:
    pick_date(ctx, day)
    switch_view(ctx, "day")


@site.action
def today(ctx: Ctx) -> None:
    pick_date(ctx, ctx.now)


@site.action
def step(ctx: Ctx, by: int) -> None:
    pick_date(ctx, shifted(on_display(ctx), _STEPS.get(ctx.state.view, relativedelta(days=1)) * by))


@site.action
def turn_mini_month(ctx: Ctx, by: int) -> None:
    month = ctx.view.mini_month or on_display(ctx)
    ctx.view.mini_month = shifted(month, relativedelta(months=by))


@site.action
def toggle_sidebar(ctx: Ctx) -> None:
    ctx.state.sidebarOpen = not ctx.state.sidebarOpen


@site.action
def search(ctx: Ctx) -> None:
    ctx.view.query = ctx.form.text("q")


@site.action
def save_settings(ctx: Ctx) -> None:
    form, settings = ctx.form, ctx.state.settings
    settings.update(
        weekStart=form.choice("weekStart", WEEK_STARTS),
        defaultDuration=form.choice("defaultDuration", [*DURATIONS, settings.defaultDuration]),
        defaultView=form.choice("defaultView", VIEWS),
        timeFormat=form.choice("timeFormat", TIME_FORMATS),
        showWeekNumbers=form.flag("showWeekNumbers"),
        showDeclinedEvents=form.flag("showDeclinedEvents"),
    )
    settings.defaultReminder.update(
        type=form.choice("reminderType", REMINDER_TYPES),
        minutes=form.choice("reminderMinutes", [*LEAD_TIMES, settings.defaultReminder.minutes]),
    )
    ctx.view.dialog = None
    ctx.toast("Settings saved.")
