import re

import pytest

from cuakit.apps.sales.kinds import KINDS
from cuakit.authoring import back, click, drag, element, fill, press, select
from cuakit.testing import HeadlessApp, damage
from tests.support.records import has, ok

LEAD = {
    "leadId": "lead-1",
    "firstName": "Ida",
    "lastName": "Voss",
    "company": "Norr",
    "ownerId": "user-2",
    "email": "ida@norr.example",
    "phone": "555",
    "city": "Oslo",
    "revenue": 5,
    "source": "Podcast",
    "description": " Met twice ",
}


def org():
    deal = {
        "accountId": "account-1",
        "stage": "Proposal",
        "probability": 65,
        "closeDate": "2026-03-14T17:00:00Z",
    }
    task = {"activityId": "activity-1", "type": "task", "subject": "Call", "dueDate": "2026-03-01"}
    return {
        "user": {"userId": "user-1", "firstName": "John", "lastName": "Smith", "timezone": "Europe/Paris"},
        "users": [{"userId": "user-2", "firstName": "Emma", "lastName": "Wilson"}],
        "leads": [LEAD, {"leadId": "lead-2", "lastName": "Abel", "company": "Sud", "status": "Working"}],
        "accounts": [{"accountId": "account-1", "name": "Acme"}],
        "contacts": [
            {"contactId": "contact-1", "accountId": "account-1", "firstName": "Bo", "lastName": "Li"}
        ],
        "opportunities": [
            {"opportunityId": "opp-1", "name": "Big", "amount": 900, **deal},
            {"opportunityId": "opp-2", "name": "Small", "amount": 100.5, **deal},
        ],
        "cases": [{"caseId": "case-1", "caseNumber": "00001041", "subject": "Broken", "status": "Escalated"}],
        "activities": [task | {"priority": "Medium", "relatedToType": "lead", "relatedToId": "lead-1"}],
        "chatterPosts": [{"postId": "post-1", "userId": "user-2", "content": "Hello", "likeCount": 4}],
    }


def changed(app):
    return {path for path in app.changed if not re.search("recentlyViewed|modifiedDate", path)}


@pytest.fixture
def app(open_app):
    return open_app("sales", org())


def test_every_route_opens_and_only_a_record_is_remembered(app):
    routes = {
        "/": "$1,000.50",
        "/leads": "Podcast",
        "/accounts": "Acme",
        "/contacts": "Bo Li",
        "/opportunities": "$100.50",
        "/cases": "00001041",
        "/tasks": "Ida Voss",
        "/chatter": "4 likes",
        "/calendar": "March 2026",
        "/files": "No files",
        "/reports": "$1,000.50",
        "/dashboards": "Leads by source",
        "/profile": "Europe/Paris",
        "/settings": "Europe/Paris",
        **{f"/{key}?create=1": f"New {kind.name.lower()}" for key, kind in KINDS.items()},
    }
    assert [route for route, words in routes.items() if words not in app.go(route).text] == []
    assert (app.do(ok("Cancel")).route, app.go("/elsewhere").route, app.changed) == ("/cases", "/", set())
    for route in ("leads/lead-1", "accounts/account-1", "contacts/contact-1", "cases/case-1", "leads/lead-1"):
        app.go(f"/{route}")
    first, *others = app.state["recentlyViewed"]
    assert has(first, type="Lead", id="lead-1", name="Ida Voss", path="/leads/lead-1")
    assert [entry["id"] for entry in others] == ["case-1", "contact-1", "account-1"]
    assert app.do(press("f5")).state["recentlyViewed"] == [first, *others]


def test_only_the_last_ten_records_are_remembered():
    app = HeadlessApp("sales", {"leads": [{"leadId": str(n)} for n in range(12)]})
    for n in range(12):
        app.visit(f"/leads/{n}")
    assert [entry["id"] for entry in app.state["recentlyViewed"]] == [str(n) for n in range(11, 1, -1)]


def test_search_and_filters_survive_back(app):
    app.go("/leads").do(select("Filter by owner", "Emma Wilson"), click("link", "Ida Voss"), back())
    assert (app.route, "Abel" in app.text) == ("/leads?owner=user-2", False)
    app.do(fill("Search Dealspring", "acme\n"))
    assert app.names("region") == ["Accounts", "Contacts", "Opportunities"]
    assert (
        app.do(fill("Search Dealspring", "1041"), click("menuitem", "Broken"), pixels=True).route
        == "/cases/case-1"
    )


def test_a_new_record_of_each_kind(app):
    app.go("/leads").do(click("button", "New lead"), fill("Last name", "Ng\n"))
    assert "Enter the company." in app.text
    app.do(
        fill("Company", "Ost"),
        select("Lead source", "Podcast"),
        fill("Employees", "1,200"),
        ok(),
        pixels=True,
    )
    app.go("/accounts?create=1").do(fill("Account name", "Vest"), fill("Billing city", "Bergen\n"))
    app.do(click("link", "Related"), click("button", "New contact"), fill("Last name", "Aas\n"))
    app.go("/opportunities?create=1").do(fill("Opportunity name", "New"), select("Stage", "Proposal"))
    app.do(fill("Amount", "$1,500.25"), fill("Close date", "May 2, 2026\n"))
    app.do(click("button", "Create"), click("menuitem", "New case"), select("Owner", "Emma Wilson"))
    app.do(fill("Subject", "Late"), click("button", "Save", count=2))
    lead, account, contact, deal, case = (app.state[key][-1] for key in KINDS)
    assert has(
        lead, status="New", rating="Warm", source="Podcast", employees=1200, mobile="", ownerId="user-1"
    )
    assert has(account, type="Customer", shippingCity="Bergen", revenue=0)
    assert contact["accountId"] == account["accountId"]
    assert has(deal, amount=1500.25, closeDate="2026-05-02", probability=60, type="New Business")
    assert has(case, caseNumber="CASE-01042", priority="Medium", origin="Email", ownerId="user-2")
    assert len(app.state["cases"]) == 2
    for kind in KINDS.values():
        assert re.fullmatch(rf"{kind.prefix}_\d{{13}}", app.state[kind.key][-1][kind.id_name])


def test_an_edit_stores_only_what_changed(app):
    app.go("/leads/lead-1").do(click("button", "Edit"), ok())
    assert app.state["leads"][0] == LEAD
    app.go("/opportunities/opp-1").do(click("button", "Edit"), select("Stage", "Negotiation"), ok())
    app.go("/opportunities/opp-2").do(click("button", "Edit"), select("Stage", "Negotiation"))
    app.do(fill("Probability", "75\n"))
    assert changed(app) == {
        f"opportunities/opp-{n}/{name}" for n in (1, 2) for name in ("stage", "probability")
    }
    assert [deal["probability"] for deal in app.state["opportunities"]] == [80, 75]
    assert app.state["opportunities"][0]["modifiedDate"].startswith("2026-03-11T10:30")


def test_changing_a_stage_on_the_path_and_the_board_and_closing_a_case(app):
    app.go("/opportunities/opp-1").do(click("button", "Closed Won"), click("button", "Mark as current stage"))
    assert has(app.state["opportunities"][0], stage="Closed Won", probability=100)
    app.go("/opportunities").do(click("button", "Show as board"))
    app.do(drag(element("article", "Small"), element("region", "Qualification")), pixels=True)
    app.do(click("button", "Move Big"), click("menuitem", "Proposal"))
    assert [deal["probability"] for deal in app.state["opportunities"]] == [65, 20]
    app.go("/cases/case-1").do(click("button", "Close case"))
    assert (app.state["cases"][0]["status"], app.state["cases"][0]["closedDate"][:10]) == (
        "Closed",
        "2026-03-11",
    )
    app.do(click("button", "Working"), click("button", "Mark as current status"))
    assert app.state["cases"][0]["closedDate"] is None


def test_converting_and_cloning_a_lead(app):
    app.go("/leads/lead-1").do(click("button", "Clone"))
    clone = app.state["leads"][-1]
    assert has(clone, firstName="Ida (Clone)", company="Norr")
    assert re.fullmatch(r"lead-\d{13}", clone["leadId"])
    app.go("/leads/lead-1").do(click("button", "Convert"), ok("Convert"))
    account, contact, deal = (app.state[key][-1] for key in ("accounts", "contacts", "opportunities"))
    assert has(account, name="Norr", type="Prospect", revenue=5, billingCity="Oslo", shippingCity="Oslo")
    assert has(contact, accountId=account["accountId"], email="ida@norr.example", mailingCity="Oslo")
    assert has(deal, name="Norr - Opportunity", amount=0, closeDate="2026-04-10", stage="Prospecting")
    assert has(deal, accountId=account["accountId"], nextStep="Initial contact", leadSource="Podcast")
    assert {record["ownerId"] for record in (account, contact, deal)} == {"user-2"}
    assert app.state["leads"][0]["status"] == "Qualified"
    assert "already a contact" in app.go("/leads/lead-1").do(click("button", "Convert")).text
    before = app.state
    app.go("/leads/lead-2").do(click("button", "Convert"), click("checkbox", "Create an opportunity"))
    app.do(select("Existing account instead", "Acme"), ok("Convert"))
    assert all(app.state[key] == before[key] for key in ("accounts", "opportunities"))
    assert app.state["contacts"][-1]["accountId"] == "account-1"


def test_bulk_changes_and_deleting(app):
    everything = click("checkbox", "Select all on this page")
    app.go("/opportunities").do(
        everything, click("button", "Change stage"), select("Stage", "Closed Lost"), ok()
    )
    app.do(
        click("checkbox", "Select Big"), click("button", "Change owner"), select("Owner", "Emma Wilson"), ok()
    )
    assert [(deal["probability"], deal.get("ownerId")) for deal in app.state["opportunities"]] == [
        (0, "user-2"),
        (0, None),
    ]
    app.go("/leads").do(everything, fill("Search this list", "Abel"), click("button", "Delete"), ok("Delete"))
    app.go("/accounts/account-1").do(click("button", "Delete"), ok("Delete"))
    assert (app.route, app.state["leads"], app.state["accounts"]) == ("/accounts", [LEAD], [])
    assert app.state["contacts"] == org()["contacts"]


def test_tasks_and_events(app):
    app.go("/leads/lead-1").do(click("button", "Call"), ok())
    assert not changed(app)
    assert app.do(click("checkbox", "Complete Call")).state["activities"][0]["status"] == "Completed"
    assert app.do(click("checkbox", "Complete Call")).state["activities"][0]["status"] == "Not Started"
    app.do(click("button", "New task"), fill("Subject", "Write"), select("Priority", "Medium"))
    app.do(fill("Due date", "Mar 20\n"))
    task = app.state["activities"][-1]
    assert has(task, type="task", status="Not Started", relatedToType="Lead", relatedToId="lead-1")
    assert has(task, assignedToId="user-1", priority="Medium", dueDate="2026-03-20T00:00:00.000Z")
    app.go("/calendar").do(click("link", "March 17"), click("button", "New event"), fill("Subject", "Demo"))
    app.do(fill("Start time", "2 PM\n"))
    assert "must not be before the start" in app.text
    event = app.do(fill("End time", "3:30 pm\n")).state["activities"][-1]
    assert has(event, status="Scheduled", relatedToType="", startDateTime="2026-03-17T14:00:00.000Z")
    assert [task["activityId"][:9], event["activityId"][:6]] == ["activity_", "event_"]
    app.do(click("button", "Demo", nth=0), fill("Start date", "Mar 18, 2026\n"))
    assert app.state["activities"][-1]["endDateTime"] == "2026-03-18T15:30:00.000Z"
    assert len(app.do(click("button", "Demo"), ok("Delete event")).state["activities"]) == 2


def test_the_feed(app):
    app.go("/chatter").do(
        click("button", "Like post"), fill("Write a comment", "Hi\n"), click("button", "Like comment")
    )
    app.do(
        click("button", "Follow Emma Wilson"),
        fill("Share an update", "News"),
        press("f5"),
        click("button", "Share"),
    )
    old, new = app.state["chatterPosts"]
    assert has(old, likeCount=5, likes=["user-1"], commentCount=1)
    assert has(old["comments"][0], content="Hi", likeCount=1, userId="user-1")
    assert has(new, content="News", likes=[], comments=[], commentCount=0)
    assert (app.state["following"], app.text.index("News") < app.text.index("Hello")) == (["user-2"], True)
    app.do(click("button", "Delete post"), click("button", "Delete comment"), click("button", "Unlike post"))
    assert has(app.do(click("button", "Unfollow")).state["chatterPosts"][-1], likeCount=4, commentCount=0)
    app.go("/cases/case-1?tab=feed").do(fill("Share an update", "On it"), click("button", "Share"))
    assert has(app.state["chatterPosts"][-1], relatedToType="Case", relatedToId="case-1")


def test_notifications_files_and_dashboards(app):
    app.do(
        click("button", "Notifications, 4"),
        click("button", "Dismiss Closing soon: Small"),
        click("button", "Undo"),
    )
    app.do(click("button", "Notifications, 4"))
    app.do(*(click("button", f"Dismiss {words}") for words in ("Overdue", "Case", "Closing soon: Big")))
    assert app.state["dismissedNotifications"] == ["overdue-activity-1", "escalated-case-1", "closing-opp-1"]
    app.go("/files").do(click("button", "Upload files")).act("upload", name="a.txt", text="hello")
    assert has(app.state["files"][0], name="a.txt", size=5, ownerId="user-1")
    assert app.do(click("button", "Delete a.txt"), ok("Delete")).state["files"] == []
    app.go("/dashboards").do(
        click("button", "New dashboard"), select("Chart type", "Table"), fill("Name", "Q2\n")
    )
    assert has(app.state["dashboards"][0], name="Q2", chartType="table", createdBy="user-1")
    assert "Total" in app.text
    assert app.do(click("button", "Delete"), ok("Delete")).state["dashboards"] == []


def test_profile_and_settings(app):
    app.go("/settings").do(click("button", "Save"))
    app.go("/profile").do(fill("Title", "Lead"), click("button", "Save"))
    assert app.changed == {"user/title"}
    app.go("/settings").do(click("switch", "Task reminders"), click("button", "Save"))
    settings = {
        "language": "English",
        "timezone": "Europe/Paris",
        "emailNotifications": True,
        "taskReminders": False,
    }
    assert app.state["user"]["settings"] == settings


def test_reopening_what_was_closed_by_mistake_is_no_damage():
    state = org()
    state["activities"][0]["status"] = "In Progress"
    app = HeadlessApp("sales", state)
    for done, stage in ((True, "Closed Lost"), (False, "Proposal")):
        app.do("complete_task", activity_id="activity-1", done=done)
        app.do("set_status", key="opportunities", record_id="opp-1", status=stage)
    assert damage(app) == []


def test_the_stock_users_stand_in_only_for_a_missing_list():
    assert "Emma Wilson" in HeadlessApp("sales", {"leads": [LEAD]}, "/leads").html()
    assert "Emma Wilson" not in HeadlessApp("sales", {"leads": [LEAD], "users": []}, "/leads").html()


def test_an_event_with_no_end_is_edited_without_getting_one(open_app):
    event = {"activityId": "e", "type": "event", "subject": "Demo", "startDateTime": "2026-03-12T14:00:00Z"}
    app = open_app("sales", {"activities": [event]}).go("/calendar")
    app.do(click("button", "Demo"), fill("Subject", "Pitch\n"))
    assert app.state["activities"] == [event | {"subject": "Pitch"}]


def test_every_action_has_a_test(app_browser):
    assert app_browser.untested_actions("sales") == set()
