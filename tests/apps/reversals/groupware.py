from datetime import datetime, timedelta

from cuakit.apps.web import midnight

BROWSING = (
    *("messages/*/isRead", "selectedFolderId", "selectedMessageId", "selectedModule", "searchQuery"),
    *("settingsOpen", "settingsSection", "folderPaneCollapsed", "calendarDate", "calendarView"),
)
FINAL = {"send": "a sent message has reached its recipients"}


def _in_inbox(app, rng):
    return rng.choice([each for each in app.state["messages"] if each["parentFolderId"] == "folder-inbox"])


def _newest(app, kind):
    return app.state[kind][-1]["id"]


def mark(app, rng):
    kind, field = rng.choice(
        [
            ("messages", "isPinned"),
            ("contacts", "isFavorite"),
            ("tasks", "completed"),
            ("folders", "isFavorite"),
            ("calendars", "isVisible"),
        ]
    )
    record = rng.choice(app.state[kind])
    app.do("mark", kind=kind, ids=[record["id"]], **{field: not record[field]})
    yield
    app.do("mark", kind=kind, ids=[record["id"]], **{field: record[field]})


def flag(app, rng):
    message = _in_inbox(app, rng)
    flagged = message["flag"]["flagStatus"] == "flagged"
    app.do("set_flag", ids=[message["id"]], to=not flagged)
    yield
    app.do("set_flag", ids=[message["id"]], to=flagged)


def categorize(app, rng):
    kind = rng.choice(("messages", "contacts"))
    record = rng.choice(app.state[kind])
    held, which = "Red category" in record["categories"], {"kind": kind, "ids": [record["id"]]}
    app.do("categorize", **which, name="Red category", to=not held)
    yield
    app.do("categorize", **which, name="Red category", to=held)


def move(app, rng):
    message_id = _in_inbox(app, rng)["id"]
    app.do("move", ids=[message_id], to=rng.choice(("archive", "junk", "folder-projects")))
    yield
    app.do("move_back", origins={message_id: "folder-inbox"})


def delete(app, rng):
    ids = [_in_inbox(app, rng)["id"]]
    app.do("delete_messages", ids=ids)
    yield
    app.do("move", ids=ids, to="folder-inbox")


def write_draft(app, rng):
    app.do("respond", message_id=_in_inbox(app, rng)["id"], mode="reply")
    app.do("save_draft", form={"subject": "Slip", "body": "Half a thought", "importance": "normal"})
    yield
    app.do("delete_messages", ids=[_newest(app, "messages")])


def make_folder(app, rng):
    app.do("create_folder", parent=rng.choice((None, "folder-inbox")), form={"name": "Slip"})
    yield
    app.do("delete_folder", folder_id=_newest(app, "folders"))


def rename_folder(app, rng):
    app.do("rename_folder", folder_id="folder-projects", form={"name": "Renamed"})
    yield
    app.do("rename_folder", folder_id="folder-projects", form={"name": "Projects"})


def delete_folder_and_make_it_again(app, rng):
    ids = [each["id"] for each in app.state["messages"] if each["parentFolderId"] == "folder-expenses"]
    app.do("delete_folder", folder_id="folder-expenses")
    yield
    app.do("create_folder", parent=None, form={"name": "Expenses"})
    app.do("mark", kind="folders", ids=[_newest(app, "folders")], isFavorite=True)
    app.do("move", ids=ids, to=_newest(app, "folders"))


def _meeting(app, rng):
    return rng.choice(
        [each for each in app.state["events"] if not each["isAllDay"] and not each["recurrence"]]
    )


def _event_form(event):
    form = {"subject": event["subject"], "location": event["location"]["displayName"], "repeat": ""}
    form |= {"calendar": event["calendarId"], "showAs": event["showAs"], "reminder": "15"}
    for side in ("start", "end"):
        form |= {f"{side}Date": event[side]["dateTime"][:10], f"{side}Time": event[side]["dateTime"][11:16]}
    return form | {"attendees": ", ".join(each["email"] for each in event["attendees"])}


def edit_event(app, rng):
    event = _meeting(app, rng)
    slips = {"subject": "Slip", "attendees": "", "allDay": "on", "online": "on", "repeat": "daily"}
    app.do("save_event", event_id=event["id"], form=_event_form(event) | slips | {"calendar": "cal-team0"})
    yield
    app.do("save_event", event_id=event["id"], form=_event_form(event))


def delete_event_and_enter_it_again(app, rng):
    event = _meeting(app, rng)
    app.do("remove", kind="events", record_id=event["id"])
    yield
    app.do("save_event", event_id=None, form=_event_form(event))


def drag_event(app, rng):
    event = _meeting(app, rng)
    start = datetime.fromisoformat(event["start"]["dateTime"])
    day, other = midnight(start), midnight(start) + timedelta(days=1)
    app.do("move_event", event_id=event["id"], origin=day, day=other, in_grid=True, point=(0.5, 0.1))
    yield
    height = (start - day) / timedelta(days=1) + 0.01
    app.do("move_event", event_id=event["id"], origin=other, day=day, in_grid=True, point=(0.5, height))


def _contact_form(contact):
    form = {
        name: contact[name]
        for name in ("mobilePhone", "jobTitle", "companyName", "department", "officeLocation")
    }
    form |= {"first": contact["givenName"], "last": contact["surname"], "category": contact["categories"]}
    return form | {
        "email": contact["emailAddresses"][0]["address"],
        "businessPhones": contact["businessPhones"][0],
    }


def edit_contact(app, rng):
    contact = rng.choice(app.state["contacts"])
    slips = {
        "first": "Slip",
        "email": "slip@example.org",
        "homeAddress.city": "Oslo",
        "birthday": "May 1, 1990",
    }
    app.do("save_contact", contact_id=contact["id"], form=_contact_form(contact) | slips)
    yield
    app.do("save_contact", contact_id=contact["id"], form=_contact_form(contact))


def delete_contact_and_enter_it_again(app, rng):
    contact = rng.choice(app.state["contacts"])
    app.do("remove", kind="contacts", record_id=contact["id"])
    yield
    app.do("save_contact", contact_id=None, form=_contact_form(contact))
    app.do("mark", kind="contacts", ids=[_newest(app, "contacts")], isFavorite=contact["isFavorite"])


def add_task(app, rng):
    app.do("add_task", form={"new": "Slip"})
    yield
    app.do("remove", kind="tasks", record_id=_newest(app, "tasks"))


def edit_task(app, rng):
    task = rng.choice(app.state["tasks"])
    app.do("save_task", task_id=task["id"], form={"title": "Slip", "importance": "low"})
    yield
    form = {name: task[name] for name in ("title", "importance")}
    app.do(
        "save_task",
        task_id=task["id"],
        form=form | {"due": task["dueDate"][:10], "category": task["categories"]},
    )


def set_option(app, rng):
    path, slip, usual = rng.choice(
        [
            ("theme", "dark", "light"),
            ("timeFormat", "24h", "12h"),
            ("includeOriginalInReply", "", "on"),
            ("highContrast", "on", ""),
        ]
    )
    app.do("set_option", path=path, value=slip)
    yield
    app.do("set_option", path=path, value=usual)


def discard_settings(app, rng):
    app.do("open_settings")
    app.do("set_option", path="signature.html", value="Slip")
    yield
    app.do("close_settings", discard=True)


def toggle_workday(app, rng):
    day = rng.randrange(7)
    app.do("toggle_workday", day=day)
    yield
    app.do("toggle_workday", day=day)


def add_sender(app, rng):
    kind = rng.choice(("blockedSenders", "safeSenders"))
    app.do("add_sender", kind=kind, form={kind: "example.org"})
    yield
    app.do("drop_sender", kind=kind, sender="example.org")


def add_rule(app, rng):
    app.do("add_rule", form=dict.fromkeys(("name", "condition", "action"), "Slip"))
    rule_id = app.state["settings"]["rules"][-1]["id"]
    app.do("switch_rule", rule_id=rule_id)
    yield
    app.do("drop_rule", rule_id=rule_id)
