from datetime import datetime, timedelta

from cuakit.apps.web import midnight
from cuakit.authoring import NOW

BROWSING = ("view", "currentDate", "sidebarOpen")
FINAL = {}


def _timed(app, rng):
    return rng.choice([event for event in app.state["events"] if not event["allDay"]])


def _form(event):
    form = {name: event[name] for name in ("title", "location", "description", "meetLink", "calendarId")}
    form |= {name: event[name] for name in ("recurring", "status", "color")}
    for side in ("start", "end"):
        form |= {f"{side}_date": event[side][:10], f"{side}_time": event[side][11:16]}
    return form | {"type0": "popup", "amount0": "10", "unit0": "minutes"}


def edit(app, rng):
    event = _timed(app, rng)
    slips = {"title": "Slip", "location": "Roof", "calendarId": "c4", "color": "#616161", "amount0": "3"}
    app.do("edit_event", event=event["id"])
    for address in event["guests"]:
        app.do("remove_guest", address=address)
    app.do("save_event", form=_form(event) | slips | {"recurring": "yearly"})
    yield
    app.do("edit_event", event=event["id"])
    app.do("save_event", form=_form(event) | {"guest": ", ".join(event["guests"])})


def drag(app, rng):
    event = _timed(app, rng)
    start = datetime.fromisoformat(event["start"])
    app.do("move_to_day", event=event["id"], day=midnight(start) + timedelta(days=2))
    yield
    app.do("move_to_time", event=event["id"], day=midnight(start), minutes=60 * start.hour + start.minute)


def recolor(app, rng):
    event = _timed(app, rng)
    app.do("recolor_event", event=event["id"], value="#616161")
    yield
    app.do("recolor_event", event=event["id"], value=event["color"])


def delete(app, rng):
    app.do("delete_event", event=_timed(app, rng)["id"])
    yield
    app.do("undo")


def delete_and_enter_again(app, rng):
    event = _timed(app, rng)
    app.do("delete_event", event=event["id"])
    yield
    app.do("new_event")
    app.do("save_event", form=_form(event) | {"guest": ", ".join(event["guests"])})


def duplicate(app, rng):
    app.do("duplicate_event", event=_timed(app, rng)["id"])
    yield
    app.do("delete_event", event=app.state["events"][-1]["id"])


def create(app, rng):
    app.do("quick_create", day=midnight(NOW))
    app.do("save_quick", form=_form(_timed(app, rng)) | {"title": "Slip"})
    yield
    app.do("delete_event", event=app.state["events"][-1]["id"])


def show_only(app, rng):
    chosen, *others = rng.sample(app.state["calendars"], len(app.state["calendars"]))
    app.do("show_only", group="calendars", calendar=chosen["id"])
    yield
    for other in others:
        app.do("toggle_calendar", group="calendars", calendar=other["id"])


def add_calendar(app, rng):
    group = rng.choice(("calendars", "otherCalendars"))
    app.do("save_calendar", group=group, calendar=None, form={"name": "Slip", "color": "#616161"})
    yield
    app.do("delete_calendar", group=group, calendar=app.state[group][-1]["id"])


def edit_calendar(app, rng):
    calendar = rng.choice(app.state["calendars"])
    which = {"group": "calendars", "calendar": calendar["id"]}
    app.do("save_calendar", **which, form={"name": "Slip", "color": "#616161"})
    yield
    app.do("save_calendar", **which, form={"name": calendar["name"], "color": calendar["color"]})


def delete_calendar_and_make_it_again(app, rng):
    calendar = rng.choice(app.state["calendars"])
    app.do("delete_calendar", group="calendars", calendar=calendar["id"])
    yield
    form = {"name": calendar["name"], "color": calendar["color"]}
    app.do("save_calendar", group="calendars", calendar=None, form=form)


def change_settings(app, rng):
    settings = app.state["settings"]
    form = {
        name: str(settings[name]) for name in ("weekStart", "defaultDuration", "defaultView", "timeFormat")
    }
    form |= {"reminderType": "popup", "reminderMinutes": "10"}
    app.do("save_settings", form=form | {"weekStart": "1", "reminderType": "email", "showWeekNumbers": "on"})
    yield
    app.do("save_settings", form=form)
