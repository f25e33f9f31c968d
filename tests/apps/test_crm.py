import re
import uuid

import pytest

from cuakit.authoring import back, click, drag, element, fill, press, select

FORM = element("dialog")
SAVE, CREATE = click("button", "Save"), click("button", "Create", within=FORM)
EARLIER = "2026-01-05T09:00:00+02:00"


class Now:
    def __eq__(self, other):
        return str(other).startswith("2026-03-11T10:3") and other.endswith(".000Z")


NOW = Now()
COMMON = {"createDate": NOW, "owner": "Admin User"}


def records():
    stamps = {"createDate": EARLIER, "lastActivityDate": EARLIER}
    lists = {
        "contacts": [
            {
                "id": "c1",
                "firstName": "Ann",
                "lastName": "Lee",
                "email": "ann@example.com",
                "companyId": "o1",
            },
            {"id": "c2", "firstName": "Bob", "lastName": "Ray", "owner": "Kim", "companyId": "gone"},
        ],
        "companies": [{"id": "o1", "name": "Acorn", "industry": "Retail", "annualRevenue": 1500.5}],
        "deals": [
            {
                "id": "d1",
                "name": "Pilot",
                "amount": 900,
                "probability": 20,
                "closeDate": "2026-04-01T10:00:00Z",
            }
            | {"contactIds": ["c1", "gone"]}
        ],
        "tickets": [{"id": "t1", "subject": "Outage", "owner": None, "description": "One\r\ntwo "}],
        "tasks": [{"id": "k1", "title": "Ring back", "dueDate": "2026-03-09T17:00:30Z", "notes": None}],
        "templates": [{"id": "p1", "name": "Hello", "body": "Hi {{first_name}}", "timesUsed": 7}],
        "meetings": [{"id": "m1", "title": "Demo", "date": "2026-03-20T14:00:00Z", "duration": 20}],
        "forms": [{"id": "f1", "name": "Signup", "fields": ["phone", "nickname", "email"]}],
        "notes": [{"id": "n1", "body": "Likes tea", "associatedType": "contact", "associatedId": "c1"}],
    }
    return {key: [record | stamps for record in listed] for key, listed in lists.items()}


@pytest.fixture
def crm(open_app):
    return open_app("crm", records())


def choose(name, option):
    return select(name, option, within=FORM)


def in_row(title, name, role="button"):
    return click(role, name, within=element("row", title))


def newest(crm, key):
    made = crm.state[key][-1]
    assert uuid.UUID(made.pop("id"))
    return made


def create(crm, key, *steps):
    crm.go(f"/{key}").do(click("button", "Create "), *steps, CREATE)
    return newest(crm, key)


def test_routes_open_and_untouched_forms_write_nothing(crm):
    assert "Likes tea" in crm.text
    assert crm.go("/nowhere/at/all").route == crm.go("/notes").route == "/"
    titles = {"contacts": "Bob Ray", "companies": "Acorn", "tickets": "Outage", "tasks": "Ring back"}
    for key, title in (titles | {"templates": "Hello", "meetings": "Demo", "forms": "Signup"}).items():
        assert "saved" in crm.go(f"/{key}").do(in_row(title, "Edit"), SAVE).text
    crm.go("/deals").do(click("button", "List view"), in_row("Pilot", "Edit"), SAVE)
    assert not crm.changed


def test_create_contact_and_company(crm):
    crm.go("/contacts").do(click("button", "Create contact"), CREATE)
    assert "Email is required" in crm.text
    assert "valid email" in crm.do(fill("Email", "nope"), CREATE).text
    place = {"phone": "", "city": "", "state": "", "country": "United States", "lifecycleStage": "lead"}
    assert create(crm, "contacts", fill("Email", " cy@example.com ")) == COMMON | place | {
        **dict.fromkeys(("firstName", "lastName", "jobTitle", "companyId"), ""),
        "email": "cy@example.com",
        "leadStatus": "new",
        "lastActivityDate": NOW,
        "timeline": [],
    }
    steps = fill("Company name", "Birch"), fill("Employees", "1,200"), click("button", "Choose owner")
    assert create(crm, "companies", *steps, click("menuitem", "Kim")) == COMMON | place | {
        **dict.fromkeys(("domain", "industry", "description"), ""),
        "name": "Birch",
        "numberOfEmployees": 1200,
        "annualRevenue": None,
        "owner": "Kim",
    }


def test_create_deal_and_ticket(crm):
    steps = fill("Deal name", "Big"), select("Add contact", "Bob Ray"), select("Add contact", "Ann Lee")
    common = COMMON | {"priority": "medium", "description": "", "companyId": None, "lastActivityDate": NOW}
    assert create(crm, "deals", *steps) == common | {
        "name": "Big",
        "stage": "appointment_scheduled",
        "amount": 0,
        "closeDate": "",
        "dealType": "new_business",
        "contactIds": ["c2", "c1"],
        "probability": None,
    }
    assert create(crm, "tickets", fill("Subject", "Slow"), fill("Owner", "")) == common | {
        "subject": "Slow",
        "status": "new",
        "pipeline": "support",
        "category": "general_inquiry",
        "source": "email",
        "owner": None,
        "contactId": None,
        "closeDate": None,
    }
    assert create(crm, "tickets", fill("Subject", "Done"), choose("Status", "Closed"))["closeDate"] == NOW


def test_create_the_other_kinds(crm):
    links = COMMON | {"contactId": None, "companyId": None, "notes": ""}
    assert create(crm, "tasks", fill("Title", "Plan"), choose("Deal", "Pilot")) == links | {
        "title": "Plan",
        "type": "to_do",
        "status": "not_started",
        "priority": "medium",
        "dueDate": None,
        "dealId": "d1",
        "completedDate": None,
    }
    steps = (
        fill("Title", "Sync"),
        fill("Date", "Apr 2"),
        fill("Start time", "2:30pm"),
        choose("Duration", "45"),
    )
    assert create(crm, "meetings", *steps) == links | {
        "title": "Sync",
        "date": "2026-04-02T14:30:00.000Z",
        "duration": 45,
        "status": "scheduled",
        "location": "Zoom",
    }
    assert create(crm, "templates", fill("Template name", "Bye"), fill("Body", "So long")) == {
        "name": "Bye",
        "subject": "",
        "body": "So long",
        "folder": "Sales",
        "createdBy": "Admin User",
        "createDate": NOW,
        "timesUsed": 0,
    }
    assert create(crm, "forms", fill("Form name", "Poll"), click("checkbox", "Rating")) == {
        "name": "Poll",
        "status": "active",
        "fields": ["rating"],
        "submissions": 0,
        "lastSubmission": None,
        "createDate": NOW,
    }


def test_edits_move_only_their_own_stamps(crm):
    expected = records()
    for key, title, steps, edits in (
        ("contacts", "Ann", [choose("Company", "None")], {"companyId": "", "lastActivityDate": NOW}),
        ("companies", "Acorn", [fill("Annual revenue", "")], {"annualRevenue": None}),
        ("tasks", "Ring", [choose("Status", "Completed")], {"status": "completed"}),
        ("templates", "Hello", [fill("Folder", "Events")], {"folder": "Events"}),
        ("meetings", "Demo", [choose("Status", "Cancelled")], {"status": "cancelled"}),
        (
            "forms",
            "Signup",
            [click("checkbox", "Phone"), click("checkbox", "Company")],
            {"fields": ["nickname", "email", "company"]},
        ),
    ):
        crm.go(f"/{key}").do(in_row(title, "Edit"), *steps, SAVE)
        expected[key][0] |= edits
    assert crm.state == expected


def test_deal_board(crm):
    crm.go("/deals").do(drag(element("article", "Pilot"), element("region", "Closed Won")), pixels=True)
    assert (crm.changed, crm.state["deals"][0]["stage"]) == ({"deals/d1/stage"}, "closed_won")
    crm.do(click("button", "Actions"), click("menuitemcheckbox", "Closed Lost"), click("article", "Pilot"))
    crm.do(click("button", "Edit deal"), fill("Close date", "5/6/2026"), fill("Closed lost reason", "Price"))
    assert "from 0 to 100" in crm.do(fill("Probability", "101"), SAVE).text
    crm.do(
        fill("Probability", "0"), click("button", "Remove Ann Lee"), select("Add contact", "Bob Ray"), SAVE
    )
    assert crm.state["deals"][0] == records()["deals"][0] | {
        "stage": "closed_lost",
        "closeDate": "2026-05-06",
        "closedLostReason": "Price",
        "probability": 0,
        "contactIds": ["gone", "c2"],
        "lastActivityDate": NOW,
    }


def test_reopening_a_ticket_takes_back_only_a_closing_date_of_the_episode(open_app):
    state = records()
    state["tickets"].append({"id": "t2", "subject": "Refund", "status": "closed", "closeDate": EARLIER})
    crm = open_app("crm", state, "/tickets").do(in_row("Outage", "Edit"), choose("Status", "Closed"), SAVE)
    assert crm.changed == {f"tickets/t1/{name}" for name in ("status", "closeDate", "lastActivityDate")}
    crm.do(click("button", "Board view"))
    crm.do(*(drag(element("article", name), element("region", "New")) for name in ("Outage", "Refund")))
    assert [ticket["closeDate"] for ticket in crm.state["tickets"]] == [None, EARLIER]


def test_ticks_copies_and_toggles(crm):
    for status, date in (("completed", NOW), ("not_started", None)):
        task = crm.go("/tasks").do(click("checkbox", "Complete Ring back")).state["tasks"][0]
        assert (task["status"], task["completedDate"]) == (status, date)
    crm.go("/templates").do(in_row("Hello", "Actions"), click("menuitem", "Duplicate"))
    fresh = {"name": "Hello (Copy)", "createDate": NOW, "timesUsed": 0}
    assert newest(crm, "templates") | {"id": "p1"} == records()["templates"][0] | fresh
    crm.go("/forms")
    for status in ("inactive", "active"):
        assert crm.do(click("switch", "Active")).state["forms"][0]["status"] == status


def test_notes(crm):
    crm.do(fill("Search Pipewell", "ann@"), click("option", "Ann Lee"))
    assert crm.route == "/contacts?highlight=c1"
    crm.do(click("button", "Edit note"), fill("Note text", "Likes coffee"), click("button", "Save note"))
    assert crm.changed == {"notes/n1/body"}
    crm.do(click("button", "Delete note"), click("button", "Pilot"))
    crm.do(fill("New note", "Sent terms"), click("button", "Add note"))
    assert len(crm.state["notes"]) == 1
    assert newest(crm, "notes") == {
        "body": "Sent terms",
        "associatedType": "deal",
        "associatedId": "d1",
        "createdBy": "Admin User",
        "createDate": NOW,
    }


def test_bulk_assign_and_deleting(crm):
    confirm = click("button", "Delete", within=FORM)
    crm.go("/contacts").do(click("checkbox", "Select all"), click("button", "Assign"), fill("Owner", "Kim\n"))
    assert crm.changed == {"contacts/c1/owner", "contacts/c1/lastActivityDate"}
    crm.do(click("checkbox", "Select all"), click("button", "Delete"), confirm)
    crm.go("/meetings").do(in_row("Demo", "Actions"), click("menuitem", "Cancel"), confirm)
    crm.go("/companies").do(click("button", "Acorn"), click("button", "Delete company"), confirm)
    assert crm.changed == {"contacts/c1", "contacts/c2", "meetings/m1", "companies/o1"}


def test_csv_import(crm):
    def paste(text):
        return fill("CSV text", text), click("button", "Import", within=FORM)

    crm.go("/contacts").do(click("button", "Import"), *paste("email\na@example.com\nnope"))
    assert ("Row 3, Email" in crm.text, crm.changed) == (True, set())
    crm.do(*paste("First Name,email,company\nCy,cy@example.com,acorn\n,di@example.com"))
    added = [(c["firstName"], c["companyId"], c["leadStatus"]) for c in crm.state["contacts"][2:]]
    assert added == [("Cy", "o1", "new"), ("", "", "new")]
    crm.go("/deals").do(click("button", "Import"), *paste('name,amount,stage\nBig,"$1,500",Contract Sent'))
    assert [newest(crm, "deals")[name] for name in ("amount", "stage", "contactIds")] == [
        1500,
        "contract_sent",
        [],
    ]
    crm.go("/companies").do(click("button", "Import"), click("button", "Choose a CSV file"))
    crm.act("upload", name="companies.csv", text="name,industry\nBirch,Design\n")
    assert newest(crm, "companies")["industry"] == "Design"


def test_settings(crm):
    crm.do(click("button", "Settings"), fill("Display name", "Jo"), click("switch", "Compact tables"), SAVE)
    assert crm.do(click("button", "Collapse sidebar")).state["appState"] == {
        "sidebarOpen": False,
        "currentUser": {"name": "Jo", "email": "admin@example.com", "avatar": None},
        "crmSettings": {"emailNotifications": True, "taskReminders": True, "compactTables": True},
    }


def test_finding_records_stores_nothing(open_app):
    contacts = [
        {"id": f"c{n}", "firstName": f"P{n:02}", "owner": "Kim" if n % 10 else "Jo"} for n in range(30)
    ]
    crm = open_app("crm", {"contacts": contacts}, "/contacts?highlight=c27")

    def listed():
        return [name for name in crm.names("button") if name[0] == "P" and name[1:].isdigit()]

    assert "current" in crm.find(element("row", "P27")).states
    assert len(listed()) == 5
    crm.do(click("button", "Previous page"))
    assert len(listed()) == 25
    crm.do(select("Filter by owner", "Jo"), *[click("button", "Sort by name")] * 2)
    assert listed() == ["P20", "P10", "P00"]
    crm.do(fill("Search contacts", "p1"))
    assert listed() == ["P10"]
    crm.do(
        click("button", "Clear"), click("tab", "My contacts"), fill("Search Pipewell", "p0"), press("Escape")
    )
    assert (listed(), crm.names("option"), crm.changed) == ([], [], set())


def test_a_record_is_found_by_its_id_or_its_stored_position(open_app):
    dates = {"m1": "2026-03-12", "m2": "2026-03-30", "m3": "2026-03-02"}
    meetings = [{"id": key, "title": "Sync", "date": day, "createDate": day} for key, day in dates.items()]
    crm = open_app("crm", {"contacts": [], "meetings": meetings}, "/meetings")
    assert [re.search(r"m\d", name)[0] for name in crm.names("row")[1:]] == list(dates)
    crm.do(fill("Search meetings", "m3"), click("button", "Actions"), click("menuitem", "Cancel"))
    assert crm.do(click("button", "Delete", within=FORM)).changed == {"meetings/m3"}
    assert crm.do(click("button", "Undo")).state["meetings"] == meetings


def test_my_contacts_outlast_a_new_display_name(open_app):
    crm = open_app(
        "crm", {"contacts": [{"id": "c1", "firstName": "Ann", "owner": "Admin User"}]}, "/contacts"
    )
    crm.do(click("button", "Settings"), fill("Display name", "Jo"), SAVE, click("tab", "My contacts"))
    assert "Ann" in crm.names("button")


def test_a_time_needs_a_date(crm):
    crm.go("/meetings").do(
        click("button", "Create "), fill("Title", "Sync"), fill("Start time", "2 PM"), CREATE
    )
    assert ("Pick a date, or clear the time" in crm.text, crm.changed) == (True, set())


def test_a_selection_spans_pages(open_app):
    crm = open_app(
        "crm", {"contacts": [{"id": f"c{n}", "firstName": f"P{n:02}"} for n in range(30)]}, "/contacts"
    )
    crm.do(in_row("P03", "Select", "checkbox"), click("button", "Next page"), click("checkbox", "Select all"))
    crm.do(click("button", "Delete"), click("button", "Delete", within=FORM))
    assert crm.changed == {f"contacts/c{n}" for n in (3, *range(25, 30))}


def test_filters_and_a_note_outlast_back_and_reload(crm):
    crm.go("/contacts").do(select("Filter by owner", "Kim"), fill("Search contacts", "ray"))
    crm.do(click("button", "Bob Ray"), fill("New note", "Half"), click("button", "Close"))
    crm.do(click("link", "Deals"), back()).act("reload")
    assert ("Ann Lee" in crm.text, crm.find(element("textbox", "Search contacts")).value) == (False, "ray")
    assert crm.do(click("button", "Bob Ray")).find(element("textbox", "New note")).value == "Half"


def test_a_second_tick_restores_a_task_and_missing_numbers_are_blank(open_app):
    tasks = [{"id": "k1", "title": "Ring", "status": "in_progress"}]
    crm = open_app(
        "crm", {"contacts": [], "tasks": tasks, "deals": [{"id": "d1", "name": "Pilot"}]}, "/tasks"
    )
    assert not crm.do(*[click("checkbox", "Complete Ring")] * 2).changed
    assert "$" not in crm.go("/deals?layout=list").find(element("row", "Pilot")).name
