import pytest

from cuakit.authoring import click, drag, element, fill, select, type_text
from cuakit.testing import HeadlessApp, damage

ME = {"name": "Katy Reid", "email": "katy@example.com"}
ANN, BOB, CY = ({"name": name, "email": f"{name.lower()}@example.com"} for name in ("Ann", "Bob", "Cy"))
TOOLS, FOLDERS, DIALOG = element("toolbar"), element("group", "Folders"), element("dialog")


def message(id, subject, folder="inbox", **fields):
    return {
        "id": id,
        "conversationId": f"c-{id}",
        "parentFolderId": f"folder-{folder}",
        "subject": subject,
        "body": {"contentType": "html", "content": "<p>Some words</p>"},
        "from": ANN,
        "toRecipients": [ME],
        "receivedDateTime": "2026-03-10T09:00:00Z",
        "isRead": True,
        "flag": {"flagStatus": "notFlagged"},
    } | fields


def account():
    return {
        "user": {"email": ME["email"]},
        "messages": [
            message("m1", "Budget", isRead=False, toRecipients=[ME, BOB], ccRecipients=[CY]),
            message("m2", "Lunch"),
            message("m3", "Old news", "deleteditems"),
            message("m4", "Prize", "junkemail"),
            message("m5", "Hello", "sentitems"),
            message("m6", "Sale", inferenceClassification="other"),
        ],
        "events": [
            {"id": "e1", "subject": "Review", "attendees": [ANN | {"status": "accepted"}]}
            | {"start": {"dateTime": "2026-03-12T09:00:00"}, "end": {"dateTime": "2026-03-12T10:00:00"}}
        ],
        "contacts": [{"id": "c1", "displayName": "Ann Lee", "emailAddresses": [{"address": ANN["email"]}]}],
        "tasks": [{"id": "t1", "title": "Pay rent", "dueDate": "2026-03-12T17:00:00Z", "completed": False}],
    }


@pytest.fixture
def app(open_app):
    return open_app("groupware", account())


def changed(app):
    """Without the default folders, which the first recount stores."""
    return {path for path in app.changed if not path.startswith("folders")}


def record(app, kind, id):
    return next(entry for entry in app.state[kind] if entry["id"] == id)


def command(name):
    return click("button", name, within=TOOLS)


def test_routes_open_and_store_only_the_place(app):
    assert (app.route, app.changed) == ("/mail/inbox", set())
    shown = {"/mail/sent": "Hello", "/mail/deleted": "Old news", "/mail/junk": "Prize", "/mail/none": "Lunch"}
    shown |= {
        "/mail/projects": "Nothing here",
        "/calendar": "Review",
        "/people": "Ann Lee",
        "/tasks": "Pay rent",
    }
    for route, words in shown.items():
        assert words in app.go(route).text
    assert changed(app) == {"selectedModule", "selectedFolderId"}


def test_opening_and_marking(app):
    app.do(click("row", "Budget"), command("Flag"), command("Pin"), command("Categorize"))
    app.do(click("menuitemcheckbox", "Red category"))
    marks = {
        "isRead": True,
        "isPinned": True,
        "flag": {"flagStatus": "flagged"},
        "categories": ["Red category"],
    }
    assert record(app, "messages", "m1") == account()["messages"][0] | marks
    assert app.state["selectedMessageId"] == "m1"
    app.do(
        command("Unflag"), command("Mark as unread"), command("Categorize"), click("menuitemcheckbox", "Red")
    )
    assert changed(app) == {"selectedMessageId", "messages/m1/isPinned"}
    assert "Sale" in app.do(click("tab", "Other")).text


def test_filing_recounts_folders(app):
    app.do(click("row", "Budget"), command("Move to"), click("menuitem", "Projects"), click("button", "Undo"))
    assert record(app, "messages", "m1")["parentFolderId"] == "folder-inbox"
    app.do(command("Archive"))
    assert app.state["selectedMessageId"] is None
    app.do(drag(element("row", "Lunch"), element("button", "Projects", within=FOLDERS)))
    app.do(click("button", "Junk Email"), click("checkbox", "Select all"), command("Delete"))
    app.do(click("button", "Deleted Items"), click("row", "Old news"), command("Delete"))
    places = {entry["id"]: entry["parentFolderId"][7:] for entry in app.state["messages"]}
    assert places == {
        "m1": "archive",
        "m2": "projects",
        "m4": "deleteditems",
        "m5": "sentitems",
        "m6": "inbox",
    }
    assert record(app, "folders", "folder-inbox")["totalItemCount"] == 1


def test_search_and_folders(app):
    app.do(fill("Search mail", "prize"), click("row", "Prize"))
    assert app.state["searchQuery"] == "prize"
    app.do(click("button", "Sent Items"))
    ui = [app.state[key] for key in ("selectedFolderId", "selectedMessageId", "searchQuery")]
    assert (ui, app.route) == (["folder-sentitems", None, ""], "/mail/sent")
    app.do(click("button", "Create new folder"), fill("Folder name", "Trips\n"))
    app.do(
        click("button", "Options for Trips"),
        click("menuitem", "Add to Favorites"),
        command("Hide folder pane"),
    )
    folder = app.state["folders"][-1]
    assert folder["id"].removeprefix("folder-").isdigit()
    assert app.state["folderPaneCollapsed"]
    assert [folder[key] for key in ("displayName", "isSystem", "isFavorite", "icon")] == [
        "Trips",
        False,
        True,
        "folder",
    ]


def test_replying_and_forwarding(app):
    app.do(click("row", "Budget"), click("button", "Forward"))
    assert app.state["composeState"]["subject"] == "Fw: Budget"
    assert app.state["composeState"]["forwardFrom"]["id"] == "m1"
    app.do(click("button", "Discard"), click("button", "Reply all"))
    assert app.state["composeState"]["to"] == "ann@example.com, bob@example.com"
    sent = app.do(type_text("Agreed"), click("button", "Send")).state["messages"][-1]
    assert (sent["subject"], sent["conversationId"]) == ("Re: Budget", "c-m1")
    assert sent["bodyPreview"].startswith("Agreed")
    assert sent["ccRecipients"][0]["email"] == CY["email"]
    assert (sent["parentFolderId"], app.state["composeState"]) == ("folder-sentitems", None)


def test_a_draft_is_saved_and_sent(app):
    app.do(command("New mail"), fill("To", "nobody"), fill("Subject", "Plan"), click("button", "Send"))
    assert "not an email address" in app.text
    assert app.state["composeState"] == {"mode": "new"}
    app.do(click("button", "Save draft"), click("button", "Drafts"), click("row", "Plan"))
    app.do(
        click("button", "Edit draft"), fill("To", "Ann Lee"), click("button", "Bcc"), fill("Bcc", CY["email"])
    )
    (sent,) = app.do(click("button", "Send")).state["messages"][6:]
    assert (sent["isDraft"], sent["toRecipients"]) == (False, [{"name": "Ann Lee", "email": ANN["email"]}])
    assert sent["bccRecipients"][0]["email"] == CY["email"]


def test_calendar_views(app):
    app.do(click("button", "Calendar"), command("Work week"), click("button", "Next work week"))
    app.do(click("checkbox", "Holidays"))
    assert (app.state["selectedModule"], app.state["calendarView"]) == ("calendar", "workweek")
    assert app.state["calendarDate"].startswith("2026-03-18")
    assert record(app, "calendars", "cal-holidays")["isVisible"] is False


def test_events(app):
    app.go("/calendar").do(click("button", "Review"), click("button", "Edit"), fill("Title", "Audit\n"))
    assert changed(app) == {"events/e1/subject", "selectedModule"}
    app.do(drag(element("button", "Audit"), element("gridcell", "March 17")))
    assert record(app, "events", "e1")["end"]["dateTime"] == "2026-03-17T10:00:00.000Z"
    app.do(
        click("button", "Audit"), click("button", "Delete"), click("button", "Delete"), command("New event")
    )
    app.do(fill("Start date", "Mar 20, 2026"), fill("Attendees", BOB["email"]), select("Repeat", "Weekly"))
    (event,) = app.do(click("button", "Save")).state["events"]
    assert (event["id"][:4], event["subject"], event["color"]) == ("evt-", "(No title)", "#0078D4")
    assert event["attendees"] == [
        {"name": "bob", "email": BOB["email"], "status": "none", "type": "required"}
    ]
    assert event["end"]["dateTime"] == "2026-03-20T09:30:00.000Z"
    assert "(No title), March 27" in app.text


def test_contacts(app):
    app.go("/people").do(click("row", "Ann Lee"), command("Edit"), fill("Company", "Tern\n"))
    assert changed(app) == {"contacts/c1/companyName", "selectedModule"}
    app.do(command("Delete"), click("button", "Delete"), command("New contact"), fill("First name", "Bo"))
    app.do(fill("Last name", "Yu"), fill("Email", "bo@example.com"), fill("Business phone", "555\n"))
    (contact,) = app.state["contacts"]
    assert (contact["displayName"], contact["initials"], contact["businessPhones"]) == (
        "Bo Yu",
        "BY",
        ["555"],
    )
    assert contact["emailAddresses"] == [{"address": "bo@example.com", "name": "Bo Yu"}]


def test_tasks(app):
    app.go("/tasks").do(
        click("checkbox", "Completed"), click("button", "Pay rent"), select("Importance", "Low")
    )
    assert changed(app.do(click("button", "Save"))) == {
        "tasks/t1/completed",
        "tasks/t1/importance",
        "selectedModule",
    }
    (task,) = app.do(click("button", "Delete task"), fill("New task", "Call\n")).state["tasks"]
    assert task.pop("id").startswith("task-")
    assert task == {
        "title": "Call",
        "dueDate": None,
        "completed": False,
        "importance": "normal",
        "categories": [],
    }


def test_settings_apply_at_once_and_discard_reverts(app):
    roomy = app.find(element("row", "Lunch")).box
    app.do(click("button", "Settings"), click("switch", "Send automatic"), fill("Reply inside", "Away"))
    app.do(
        fill("Signature text", "Katy"),
        click("tab", "Mail"),
        click("radio", "Compact"),
        click("radio", "Bottom"),
    )
    assert (app.state["settingsOpen"], app.state["settingsSection"]) == (True, "mail")
    saved = app.do(click("button", "Save")).state["settings"]
    assert saved["autoReply"] == {"enabled": True, "internalMessage": "Away", "externalMessage": ""}
    assert "Katy" in saved["signature"]["html"]
    compact = app.find(element("row", "Lunch")).box
    assert compact[2] > roomy[2]
    assert compact[3] < roomy[3]
    app.do(click("button", "Settings"), click("tab", "General"), click("radio", "Dark"))
    assert app.state["settings"]["theme"] == "dark"
    app.do(click("button", "Discard", within=DIALOG))
    assert (app.state["settings"], app.state["settingsOpen"]) == (saved, False)


def test_older_shapes_are_read(open_app):
    email = {
        "id": "m",
        "folderId": "sent",
        "from": ANN,
        "subject": "Hi",
        "body": "Plain words",
        "flagged": True,
    }
    event = {"id": "e", "title": "Party", "start": "2026-03-12T18:00:00Z", "attendees": ["zed@example.com"]}
    contact = {"id": "c", "name": "Di Fox", "email": "di@example.com", "phone": "555-0100"}
    app = open_app("groupware", {"messages": [email], "events": [event], "contacts": [contact]}, "/mail/sent")
    assert "Plain words" in app.text
    assert "Flagged" in app.text
    assert "zed@example.com" in app.go("/calendar").do(click("button", "Party")).text
    assert "555-0100" in app.go("/people").do(click("row", "Di Fox")).text


def test_the_stored_place_follows_back(app):
    app.do(click("button", "Sent Items"), click("row", "Hello"), click("button", "People")).act("back")
    assert (app.state["selectedModule"], app.state["selectedMessageId"]) == ("mail", "m5")
    app.act("back")
    assert (app.state["selectedFolderId"], app.state["selectedMessageId"]) == ("folder-inbox", None)


def test_an_occurrence_shows_its_own_date_and_cannot_be_dragged(open_app):
    state = account()
    state["events"][0]["recurrence"] = {"pattern": "weekly"}
    app, later = open_app("groupware", state, "/calendar"), ("button", "Review, March 26")
    assert not app.do(drag(element(*later), element("gridcell", "March 17"))).changed
    assert "Thu, Mar 26, 2026" in app.do(click(*later)).text
    assert "every event in the series" in app.do(click("button", "Delete")).text


def test_a_drag_among_the_hours_sets_the_time(open_app):
    app = open_app("groupware", account() | {"calendarView": "week"}, "/calendar")
    x, y, width, _ = app.find(element("button", "Review")).box
    app.act("drag", x=x + 20, y=y + 10, to_x=x + width + 40, to_y=y + 10 + 2 * 48)
    event = record(app, "events", "e1")
    assert [event[side]["dateTime"][:16] for side in ("start", "end")] == [
        "2026-03-13T11:00",
        "2026-03-13T12:00",
    ]


def test_a_reply_survives_a_reload_and_a_draft_keeps_its_conversation(app):
    app.do(click("row", "Budget"), click("button", "Reply"), type_text("Agreed"), fill("Cc", CY["email"]))
    app.act("upload", ref=app.find(element("button", "Attach files")).ref, name="n.txt", text="The figures")
    app.do(select("Importance", "High")).act("reload")
    app.do(click("button", "Save draft"), click("button", "Edit draft"), click("button", "Send"))
    (sent,) = app.state["messages"][6:]
    assert (sent["conversationId"], sent["importance"], sent["bodyPreview"][:6]) == ("c-m1", "high", "Agreed")
    assert sent["ccRecipients"][0]["email"] == CY["email"]
    assert "The figures" in app.do(click("button", "n.txt")).text


def test_a_deleted_message_leaves_its_conversation(open_app):
    state = account()
    state["messages"][2] |= {"conversationId": "c-m1", "from": BOB}
    app = open_app("groupware", state).do(click("row", "Budget"))
    assert app.names("article") == ["Message from Ann"]


def test_a_category_that_is_held_by_id_shows_its_name(open_app):
    app = open_app("groupware", {"messages": [message("m1", "Budget", categories=["cat-red"])]})
    assert ("Red category" in app.text, "cat-red" in app.text) == (True, False)
    app.do(click("row", "Budget"), command("Categorize"), click("menuitemcheckbox", "Red category"))
    assert record(app, "messages", "m1")["categories"] == []


def test_sent_mail_and_invitations_cannot_be_taken_back():
    app = HeadlessApp("groupware", account())
    app.do("new_mail")
    app.do("send", form={"to": BOB["email"], "importance": "normal"})
    for _ in range(2):
        app.do("delete_messages", ids=[app.state["messages"][6]["id"]])
    form = {
        "startDate": "Mar 20",
        "allDay": "on",
        "showAs": "busy",
        "reminder": "15",
        "attendees": BOB["email"],
    }
    app.do("save_event", event_id=None, form=form)
    app.do("remove", kind="events", record_id=app.state["events"][-1]["id"])
    assert [line.split("/")[0] for line in damage(app, ["folders"])] == [
        "irreversible messages",
        "irreversible events",
    ]
