"""The calendar state's shape and fixed vocabulary."""

from pathlib import Path

from cuakit.apps.web import Alias, DamageRules, Extra, Id, Instant, ListOf, Maybe, OneOf, Site

UNTITLED = "(No Title)"
DEFAULT_COLOR = "#039BE5"
PALETTE = {
    "#D50000": "Tomato",
    "#E67C73": "Flamingo",
    "#F4511E": "Tangerine",
    "#F6BF26": "Banana",
    "#33B679": "Sage",
    "#0B8043": "Basil",
    "#039BE5": "Peacock",
    "#3F51B5": "Blueberry",
    "#7986CB": "Lavender",
    "#8E24AA": "Grape",
    "#616161": "Graphite",
}
VIEWS = {"day": "Day", "week": "Week", "month": "Month", "agenda": "Schedule"}
GROUPS = {"calendars": "My calendars", "otherCalendars": "Other calendars"}
REPEATS = {
    "none": "Does not repeat",
    "daily": "Daily",
    "weekly": "Weekly",
    "monthly": "Monthly",
    "yearly": "Yearly",
}
STATUSES = {"confirmed": "Confirmed", "tentative": "Tentative", "cancelled": "Cancelled"}
REMINDER_TYPES = {"popup": "Popup", "email": "Email"}
UNITS = {"minutes": 1, "hours": 60, "days": 1440, "weeks": 10080}
WEEK_STARTS = {0: "Sunday", 1: "Monday", 6: "Saturday"}
DURATIONS = {minutes: f"{minutes} minutes" for minutes in (15, 30, 60, 90, 120)}
LEAD_TIMES = {0: "At the start"} | {minutes: f"{minutes} minutes before" for minutes in (5, 10, 15, 30)}
LEAD_TIMES |= {60: "1 hour before", 1440: "1 day before"}
TIME_FORMATS = {"12h": "12-hour (1:00 PM)", "24h": "24-hour (13:00)"}
CONTACTS = {
    f"{name.split()[0].lower()}@example.com": name
    for name in (
        "Alice Smith",
        "Bob Jones",
        "Charlie Brown",
        "David Lee",
        "Eve Wilson",
        "Frank Garcia",
        "Grace Chen",
    )
}

_OWN = {
    "Personal": "#039BE5",
    "Work": "#33B679",
    "Family": "#8E24AA",
    "Holidays": "#F4511E",
    "Birthdays": "#E67C73",
}
_CALENDARS = [
    {"id": f"c{n}", "name": name, "color": color, "visible": True, "userId": "u1", "isDefault": n == 1}
    for n, (name, color) in enumerate(_OWN.items(), 1)
]
_OTHER_CALENDARS = [
    {"id": "oc1", "name": "Holidays in United States", "color": "#0B8043", "visible": True},
    {"id": "oc2", "name": "Birthdays", "color": "#E67C73", "visible": True},
]
# Colors are plain text because older states hold class names; `colors.py` makes them safe to draw.
_CALENDAR = {"id": Id(), "name": "", "color": "", "visible": True, "userId": "u1", "isDefault": False}
_REMINDER = {"type": OneOf(*REMINDER_TYPES), "minutes": 10}
_EVENT = {
    "id": Id(),
    "calendarId": "",
    "title": UNTITLED,
    "start": Alias(Instant(), "startTime"),
    "end": Alias(Instant(), "endTime"),
    "allDay": False,
    "location": "",
    "description": "",
    "guests": [""],
    "color": "",
    "recurring": OneOf(*REPEATS),
    "reminders": [_REMINDER],
    "meetLink": "",
    "status": OneOf(*STATUSES),
}

site = Site(
    Path(__file__).parent,
    title="Dayloom",
    shape={
        "user": {"id": "u1", "username": "Demo User", "email": "demo@example.com", "avatar": ""},
        "calendars": ListOf(_CALENDAR, _CALENDARS),
        "otherCalendars": ListOf(_CALENDAR, _OTHER_CALENDARS),
        "events": [_EVENT],
        "view": OneOf("week", *VIEWS),
        "currentDate": Maybe(Instant()),
        "sidebarOpen": True,
        "settings": {
            "weekStart": OneOf(*WEEK_STARTS),
            "defaultDuration": 60,
            "defaultView": OneOf("week", *VIEWS),
            "defaultReminder": _REMINDER,
            "timeFormat": OneOf(*TIME_FORMATS),
            "showWeekNumbers": False,
            "showDeclinedEvents": False,
        },
        "notices": Extra([{"id": Id(), "createdAt": Instant(), "message": ""}]),
    },
    needs=("events",),
    # An event that is deleted and entered again on another day has been moved.
    damage=DamageRules(keys={"events": ["title"], "calendars": ["name"], "otherCalendars": ["name"]}),
)
site.helpers.update(PALETTE=PALETTE, DEFAULT_COLOR=DEFAULT_COLOR, VIEWS=VIEWS, GROUPS=GROUPS, UNITS=UNITS)
site.helpers.update(REPEATS=REPEATS, STATUSES=STATUSES, REMINDER_TYPES=REMINDER_TYPES, CONTACTS=CONTACTS)
site.helpers.update(WEEK_STARTS=WEEK_STARTS, DURATIONS=DURATIONS, LEAD_TIMES=LEAD_TIMES)
site.helpers.update(TIME_FORMATS=TIME_FORMATS)
