import uuid

import pytest

from cuakit.authoring import click, drag, element, fill, press, select, type_text
from cuakit.testing import HeadlessApp, damage

MINI = element("region", "Mini calendar")
SAVE = click("button", "Save")


def event(id, title, start, end, **fields):
    return {"id": id, "calendarId": "c2", "title": title, "start": start, "end": end} | fields


def diary(**keys):
    review = {
        "location": "Annex",
        "description": "Bring the forecast",
        "guests": ["bob@example.com", "zoe@example.com"],
        "reminders": [{"type": "popup", "minutes": 10}, {"type": "email", "minutes": 1440}],
        "meetLink": "https://meet.example.com/abc",
        "color": "#d50000",
    }
    events = [
        event("e1", "Review", "2026-03-11T15:00:20+02:00", "2026-03-11T14:30:00Z", **review),
        event("e2", "Lunch", "2026-03-12T12:00:00Z", "2026-03-12T14:00:00Z", calendarId="c1"),
        event("e3", "Standup", "2026-03-02T09:00:00Z", "2026-03-02T09:30:00Z", recurring="weekly"),
        event("e4", "Offsite", "2026-03-09T00:00:00Z", "2026-03-11T00:00:00Z", allDay=True),
    ]
    return {"events": events} | keys


@pytest.fixture
def app(open_app):
    return open_app("calendar", diary())


def record(app, id):
    return next(event for event in app.state["events"] if event["id"] == id)


def span(event):
    return event["start"], event["end"]


def drawn(app, title):
    return [name for name in app.names("button") if name.startswith(f"{title},")]


def edit(title):
    return click("button", f"{title},"), click("button", "Edit event")


def test_views_and_dates(app):
    assert app.go("/anything").route == "/"
    assert not app.changed
    assert app.do(click("button", "Next week")).state["currentDate"].startswith("2026-03-18T10:30")
    for tab, view, button, date in (
        ("Month", "month", "Next month", "2026-04-18"),
        ("Day", "day", "Previous day", "2026-04-17"),
        ("Schedule", "agenda", "Next day", "2026-04-18"),
        ("Week", "week", "Previous week", "2026-04-11"),
    ):
        state = app.do(click("tab", tab), click("button", button)).state
        assert (state["view"], state["currentDate"][:10]) == (view, date)
    app.do(click("button", "Later month"), click("button", "May 20, 2026", within=MINI))
    assert app.state["currentDate"] == "2026-05-20T00:00:00.000Z"
    assert app.do(click("button", "Today")).state["currentDate"].startswith("2026-03-11T10:30")
    app.do(click("button", "Open Thursday, March 12"), click("button", "Toggle sidebar"))
    assert app.changed == {"view", "currentDate", "sidebarOpen"}
    assert (app.state["view"], app.state["sidebarOpen"]) == ("day", False)
    assert (len(drawn(app, "Lunch")), drawn(app, "Review")) == (1, [])


def test_create_with_the_editor(app):
    app.do(click("button", "Create"), SAVE)
    assert "Enter a title." in app.text
    app.do(fill("Title", " Launch "), fill("Start date", "4/2/2026"), fill("Start time", "2pm"))
    assert app.find(element("textbox", "End time")).value == "3:00 PM"
    assert "must be after the start" in app.do(fill("End time", "1pm"), SAVE).text
    assert "not an email address" in app.do(fill("Add guests", "nobody\n")).text
    assert not app.changed
    app.do(
        click("button", "Choose end time"),
        click("menuitem", "3:45 PM"),
        fill("Add guests", "chen"),
        click("button", "Invite Grace Chen"),
        fill("Add guests", " kim@example.com"),
        fill("Location", "Roof"),
        fill("Description", "Cake"),
        select("Repeat", "Monthly"),
        select("Calendar", "Family"),
        click("button", "Add reminder"),
        select("Reminder 2 type", "Email"),
        fill("Reminder 2 amount", "2"),
        select("Reminder 2 unit", "weeks"),
        SAVE,
    )
    made = app.state["events"][-1]
    assert app.changed == {f"events/{uuid.UUID(made.pop('id'))}"}
    assert made == {
        "calendarId": "c3",
        "title": "Launch",
        "start": "2026-04-02T14:00:00.000Z",
        "end": "2026-04-02T15:45:00.000Z",
        "allDay": False,
        "location": "Roof",
        "description": "Cake",
        "guests": ["grace@example.com", "kim@example.com"],
        "color": "#8E24AA",
        "recurring": "monthly",
        "reminders": [{"type": "popup", "minutes": 10}, {"type": "email", "minutes": 20160}],
        "meetLink": "",
        "status": "confirmed",
    }


def test_quick_create(open_app):
    app = open_app("calendar", diary(settings={"defaultDuration": 30}))
    app.do(click("gridcell", "Fri Mar 13, 2:30 PM"), type_text("Call\n"), pixels=True)
    made = app.state["events"][-1]
    assert made["id"].removeprefix("evt_qc_").isdigit()
    assert (made["title"], made["calendarId"], made["color"]) == ("Call", "c1", "#039BE5")
    assert span(made) == ("2026-03-13T14:30:00.000Z", "2026-03-13T15:00:00.000Z")
    app.do(click("gridcell", "Fri Mar 13, 9:00 AM"), select("End time", "8:00 AM"), SAVE)
    assert "must be after the start" in app.text
    app.do(press("Escape"), click("gridcell", "Sat Mar 14, all day"), type_text("Fair"))
    app.do(select("Calendar", "Work"), click("button", "More options"), fill("End date", "Mar 15"), SAVE)
    made = app.state["events"][-1]
    assert (made["title"], made["calendarId"], made["allDay"]) == ("Fair", "c2", True)
    assert span(made) == ("2026-03-14T00:00:00.000Z", "2026-03-16T00:00:00.000Z")
    assert len(app.changed) == 2


def test_editing_writes_only_what_changed(app):
    app.do(click("button", "Review,"))
    for words in ("Annex", "forecast", "zoe@example.com", "1 day before", "meet.example.com/abc", "Tomato"):
        assert words in app.text
    assert not app.do(
        click("button", "Edit event"), SAVE, *edit("Offsite"), SAVE, *edit("Standup"), SAVE
    ).changed
    app.do(*edit("Review"), click("button", "Remove bob@example.com"), fill("Reminder 2 amount", "3"))
    app.do(click("button", "Remove reminder 1"), click("radio", "Basil"), select("Status", "Tentative"))
    app.do(select("Repeat", "Yearly"), select("Calendar", "Family"), fill("End time", "16:00"), SAVE)
    assert record(app, "e1") == diary()["events"][0] | {
        "guests": ["zoe@example.com"],
        "reminders": [{"type": "email", "minutes": 4320}],
        "color": "#0B8043",
        "status": "tentative",
        "recurring": "yearly",
        "calendarId": "c3",
        "end": "2026-03-11T16:00:00.000Z",
    }
    app.do(click("button", "Lunch,", count=2), click("checkbox", "All day"), SAVE)
    assert span(record(app, "e2")) == ("2026-03-12T00:00:00.000Z", "2026-03-13T00:00:00.000Z")
    assert record(app, "e2")["allDay"] is True


def test_duplicate_recolor_delete_and_undo(app):
    app.do(click("button", "Review,"), click("button", "Delete event"))
    assert app.changed == {"events/e1"}
    assert not app.do(click("button", "Undo")).changed
    app.do(click("button", "Lunch,", button="right"), click("radio", "Banana"))
    assert (app.changed, record(app, "e2")["color"]) == ({"events/e2/color"}, "#F6BF26")
    copy = app.do(click("button", "Review,"), click("button", "Duplicate event")).state["events"][-1]
    assert copy == record(app, "e1") | {"id": str(uuid.UUID(copy["id"])), "title": "Review (Copy)"}


def test_dragging(app):
    lunch = element("button", "Lunch,")
    app.do(drag(lunch, element("gridcell", "Fri Mar 13, 9:30 AM")), pixels=True)
    assert span(record(app, "e2")) == ("2026-03-13T09:30:00.000Z", "2026-03-13T11:30:00.000Z")
    app.do(drag(lunch, element("gridcell", "Wed Mar 11, 1:30 PM")))  # under another event
    assert record(app, "e2")["start"] == "2026-03-11T13:30:00.000Z"
    app.do(drag(element("button", "Offsite,"), element("gridcell", "Thu Mar 12, all day")))
    assert span(record(app, "e4")) == ("2026-03-12T00:00:00.000Z", "2026-03-14T00:00:00.000Z")
    app.do(drag(element("button", "Standup,"), element("gridcell", "Tue Mar 10, 9:00 AM")))
    assert record(app, "e3") == diary()["events"][2]
    app.do(click("tab", "Month"), drag(lunch, element("gridcell", "Tue Mar 24")), pixels=True)
    assert span(record(app, "e2")) == ("2026-03-24T13:30:00.000Z", "2026-03-24T15:30:00.000Z")


def test_calendars(app):
    def option(calendar, item):
        return click("button", f"Options for {calendar}"), click("menuitem", item)

    def visible():
        return [calendar["id"] for calendar in app.state["calendars"] if calendar["visible"]]

    app.do(click("checkbox", "Work"))
    assert (visible(), drawn(app, "Review")) == (["c1", "c3", "c4", "c5"], [])
    app.do(*option("Work", "Show only"))
    assert (visible(), app.changed) == (["c2"], {f"calendars/c{n}" for n in range(1, 6)})
    for key, button in (("calendars", "Add calendar"), ("otherCalendars", "Add other calendar")):
        made = app.do(click("button", button), fill("Calendar name", " Club \n")).state[key][-1]
        assert uuid.UUID(made.pop("id"))
        assert made == {
            "name": "Club",
            "color": "#039BE5",
            "visible": True,
            "userId": "u1",
            "isDefault": False,
        }
    assert app.do(click("checkbox", "Holidays in")).state["otherCalendars"][0]["visible"] is False
    app.do(*option("Family", "Edit"), fill("Calendar name", "Home"), click("radio", "Sage"), SAVE)
    assert [app.state["calendars"][2][name] for name in ("name", "color")] == ["Home", "#33B679"]
    app.do(*option("Work", "Delete"), click("button", "Delete"), click("checkbox", "Personal"))
    assert "c2" not in [calendar["id"] for calendar in app.state["calendars"]]
    assert app.do(*edit("Review"), SAVE).state["events"] == diary()["events"]


def test_settings_and_search(open_app):
    app = open_app("calendar", diary(settings={"weekStart": 0, "defaultDuration": 60}))
    for words in ("review", "FORECAST", "annex"):
        app.do(fill("Search events", f"{words}\n"))
        assert (len(drawn(app, "Review")), drawn(app, "Lunch")) == (1, [])
    app.do(
        click("button", "Clear search"), click("button", "Settings"), select("Start week on", "Monday"), SAVE
    )
    assert app.changed == {"settings/weekStart"}
    app.do(
        click("button", "Settings"),
        select("Default view", "Schedule"),
        select("Time format", "24h"),
        select("Default duration", "90 minutes"),
        select("Default reminder type", "Email"),
        select("Default reminder time", "1 day before"),
        click("checkbox", "Show week numbers"),
        click("checkbox", "Show declined events"),
        SAVE,
    )
    assert app.state["settings"] == {
        "weekStart": 1,
        "defaultDuration": 90,
        "defaultView": "agenda",
        "defaultReminder": {"type": "email", "minutes": 1440},
        "timeFormat": "24h",
        "showWeekNumbers": True,
        "showDeclinedEvents": True,
    }
    for words in ("Mar 9 – 15, 2026", "Week 11", "13:00 – 14:30"):
        assert words in app.text


def test_repeats_and_older_shapes(open_app):
    old = {"id": "e5", "startTime": "2026-03-19T08:00:00", "endTime": "2026-03-19T09:00:00", "guests": "x"}
    rules = {"Pills": "daily", "Rent": "monthly", "Anniversary": "yearly"}
    events = [
        event(title, title, "1999-03-31T07:00:00Z", "1999-03-31T08:00:00Z", recurring=rule)
        for title, rule in rules.items()
    ]
    notices = [{"id": "n1", "createdAt": "2026-03-01T08:00:00Z", "message": "Invitation sent"}]
    events += [old | {"color": "bg-purple-500"}, *diary()["events"]]
    app = open_app("calendar", {"events": events, "view": "month", "notices": notices})
    assert [len(drawn(app, title)) for title in (*rules, "Standup")] == [35, 1, 1, 5]
    assert "Grape" in app.do(click("button", "(No Title)")).text
    assert "Invitation sent" in app.do(click("button", "Notices")).text
    assert not app.do(press("Escape"), *edit("(No Title)"), SAVE).changed


def test_a_crowded_day_lists_the_rest(open_app):
    events = [event(f"e{n}", f"Talk {n}", f"2026-03-11T1{n}:00Z", f"2026-03-11T1{n}:45Z") for n in range(7)]
    app = open_app("calendar", {"events": events, "view": "month"})
    app.do(click("button", "3 more on March 11"), click("button", "Talk 6"), click("button", "Delete event"))
    assert app.changed == {"events/e6"}


def test_deleting_an_occurrence_asks_about_the_series(app):
    app.do(click("button", "Standup,"), click("button", "Delete event"))
    assert ("every event in the series" in app.text, app.changed) == (True, set())
    app.do(
        click("button", "Cancel"), click("button", "Standup,", button="right"), click("menuitem", "Delete")
    )
    assert not app.changed
    assert app.do(click("button", "Delete all events")).changed == {"events/e3"}


def test_a_series_that_overlaps_itself_is_refused(app):
    app.do(*edit("Offsite"), select("Repeat", "Daily"), SAVE)
    assert ("must end before it starts again" in app.text, app.changed) == (True, set())


def test_a_calendar_that_is_made_again_gets_its_events_back(app):
    app.do(click("button", "Options for Work"), click("menuitem", "Delete"), click("button", "Delete"))
    assert "Personal" in drawn(app, "Review")[0]
    assert (
        "Work" in drawn(app.do(click("button", "Add calendar"), fill("Calendar name", "Work\n")), "Review")[0]
    )


def test_an_invitation_counts_after_its_event_is_deleted():
    app = HeadlessApp("calendar", diary())
    form = {
        "title": "Party",
        "start_date": "Mar 20",
        "start_time": "9",
        "end_date": "Mar 20",
        "end_time": "10",
    }
    form |= {"calendarId": "c1", "recurring": "none", "status": "confirmed", "guest": "kim@example.com"}
    app.do("new_event")
    app.do("remove_reminder", row=0)
    app.do("save_event", form=form)
    made = app.state["events"][-1]["id"]
    app.do("delete_event", event=made)
    assert damage(app) == [f"irreversible events/{made}"]
