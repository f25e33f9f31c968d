from uuid import UUID

import pytest

from cuakit.authoring import back, click, drag, element, fill, press, select
from cuakit.testing import HeadlessApp
from tests.support.records import has, ok

BOARD, BACKLOG = "/project/KAN/board", "/project/KAN/backlog"


def tracker():
    def issue(number, summary, **fields):
        return {"id": f"i{number}", "key": f"KAN-{number}", "projectId": "p1", "summary": summary, **fields}

    dates = {"startDate": "2026-03-02T09:00:00Z", "endDate": "2026-03-16T17:00:00Z"}
    return {
        "users": [{"id": "u1", "name": "Admin User"}, {"id": "u2", "name": "Jane Doe"}],
        "projects": [{"id": "p1", "key": "KAN", "name": "Kanban"}, {"id": "p2", "key": "OPS", "name": "Ops"}],
        "sprints": [
            {"id": "s1", "projectId": "p1", "name": "First", "state": "active", **dates},
            {"id": "s2", "projectId": "p1", "name": "Second", "state": "future", **dates},
        ],
        "issues": [
            issue(1, "Login", sprintId="s1", assigneeId="u1", labels=["web"], linkedIssueIds=["KAN-2"]),
            issue(2, "Logout", sprintId="s1", status="Done", storyPoints=3, epicId="i9"),
            issue(9, "Accounts", type="Epic"),
            {
                "id": "o1",
                "key": "OPS-40",
                "projectId": "p2",
                "summary": "Backups",
                "status": "Blocked",
                "type": "Chore",
            },
        ],
        "comments": [
            {"id": "c1", "issueId": "i1", "userId": "u2", "content": "Soon?", "createdAt": "2026-03-01"}
        ],
        "notifications": [{"id": f"n{n}", "issueId": "i2", "message": f"News {n}"} for n in (1, 2, 3)],
    }


def choose(field, value):
    return click("button", f"{field}:"), click("menuitemcheckbox", value)


@pytest.fixture
def app(open_app):
    return open_app("issue_tracker", tracker())


def test_every_route_opens_and_stores_nothing(app):
    routes = {
        "/": "Login",
        BOARD: "Logout",
        BACKLOG: "2 issues · 3 points",
        "/project/KAN/reports": "To Do: 2",
        "/project/KAN/settings": "From To Do to In Progress",
        "/project/OPS/board": 'region "Blocked"',
        "/search?type=Chore": "Backups",
        "/search?issue=KAN-9": "KAN-2 Logout",
    }
    assert [route for route, words in routes.items() if words not in app.go(route).text] == []
    assert (app.go("/project/NONE/board").route, app.changed) == ("/", set())


def test_filters_and_the_open_issue_survive_back_and_reload(app):
    app.go(BOARD).do(select("Filter by label", "web"), click("link", "Login"), press("f5"))
    assert app.names("dialog") == ["KAN-1"]
    assert app.do(back()).names("article") == ["KAN-1"]
    assert app.go(BACKLOG).do(select("Filter by epic", "Accounts")).names("article") == ["KAN-2"]
    app.do(fill("Search Tasklane", "log\n"), select("Filter by assignee", "Unassigned"))
    assert [name for name in app.names("checkbox") if "KAN" in name] == ["Select KAN-2"]


def test_a_new_issue_takes_its_project_s_next_key(app):
    app.do(click("button", "Create"), ok("Create issue"))
    assert "Enter a summary." in app.text
    app.do(
        fill("Summary", " Signup "), select("Sprint", "Second"), select("Epic", "KAN-9 Accounts"), pixels=True
    )
    app.do(select("Assignee", "Jane Doe"), fill("Story points", "2.5"), fill("Labels", "a, B ,a"))
    issue = app.do(click("button", "Create issue", count=2)).state["issues"][4:][-1]
    assert has(
        issue,
        key="KAN-10",
        summary="Signup",
        type="Story",
        status="To Do",
        priority="Medium",
        reporterId="u1",
    )
    assert has(
        issue, sprintId="s2", epicId="i9", assigneeId="u2", storyPoints=2.5, labels=["a", "B"], subtasks=[]
    )
    assert UUID(issue["id"]).version == 4
    app.do(
        click("button", "Create"),
        select("Sprint", "First"),
        select("Project", "Ops (OPS)"),
        fill("Summary", "X\n"),
    )
    assert [(each["key"], each["sprintId"]) for each in app.state["issues"][5:]] == [("OPS-41", None)]


def test_each_field_of_an_open_issue_saves_as_it_changes(app):
    app.do(
        click("link", "Login"),
        fill("Summary", "Sign in"),
        fill("Description", "One\nTwo"),
        fill("Story points", "5"),
    )
    app.do(
        *choose("Type", "Bug"), *choose("Priority", "High"), *choose("Assignee", "Unassigned"), pixels=True
    )
    app.do(*choose("Reporter", "Jane Doe"), *choose("Sprint", "Backlog"), *choose("Epic", "Accounts"))
    issue = app.state["issues"][0]
    assert has(issue, summary="Sign in", description="One\nTwo", storyPoints=5, type="Bug", priority="High")
    assert has(issue, assigneeId=None, reporterId="u2", sprintId=None, epicId="i9")
    assert issue["updatedAt"].startswith("2026-03-11")
    assert "Enter a number" in app.do(fill("Story points", "many")).text
    assert app.do(click("textbox", "Summary")).find(element("textbox", "Story points")).value == "0"


def test_labels_subtasks_and_links(app):
    app.do(click("link", "Login"), fill("New label", " API \n"), fill("New label", "API\n"))
    app.do(click("button", "Remove label web"), fill("New subtask", "Form\n"), fill("New subtask", "Spare\n"))
    app.do(
        click("checkbox", "Form"), click("button", "Delete subtask Spare"), click("button", "Link an issue")
    )
    app.do(
        fill("Search issues", "back"), click("menuitemcheckbox", "OPS-40"), click("button", "Unlink KAN-2")
    )
    issue = app.state["issues"][0]
    assert has(issue, labels=["API"], linkedIssueIds=["o1"])
    assert [(subtask["title"], subtask["completed"]) for subtask in issue["subtasks"]] == [("Form", True)]
    assert app.state["issues"][1:] == tracker()["issues"][1:]


def test_the_workflow_limits_the_board_and_the_menu_but_not_bulk_edits(app, open_app):
    card = element("article", "KAN-1")
    app.go(BOARD).do(drag(card, element("region", "Done")), pixels=True)
    assert ("the workflow allows In Progress" in app.text, app.changed) == (True, set())
    app.do(drag(card, element("region", "In Progress")), click("link", "Login"), click("button", "Status:"))
    assert app.names("menuitem") == ["In Review", "To Do", "Done"]
    assert app.do(click("menuitem", "In Review")).state["issues"][0]["status"] == "In Review"
    app.go("/search?project=p1").do(
        click("checkbox", "Select all"), click("button", "Set status"), click("menuitem", "Done")
    )
    app.go("/search").do(click("checkbox", "Select all"), select("Filter by project", "Kanban"))
    app.do(click("button", "Set assignee"), click("menuitemcheckbox", "Jane Doe"))
    assert [(each["status"], each.get("assigneeId")) for each in app.state["issues"]] == [
        *[("Done", "u2")] * 3,
        ("Blocked", None),
    ]
    free = open_app("issue_tracker", tracker() | {"workflows": []}, BOARD)
    assert (
        free.do(click("button", "Move KAN-1"), click("menuitem", "Done")).state["issues"][0]["status"]
        == "Done"
    )


def test_comments_and_deleting_an_issue(app):
    app.do(click("link", "Login"), fill("Add a comment", "Today"), press("f5"), click("button", "Comment"))
    assert has(app.state["comments"][1], issueId="i1", userId="u1", content="Today")
    assert app.text.index("Today") < app.text.index("Soon?")
    app.do(click("button", "Edit comment", nth=1), fill("Comment text", "When?"), click("button", "Save"))
    assert app.do(click("button", "Delete comment")).changed == {"comments/c1/content"}
    app.do(click("button", "Delete issue"), click("button", "Delete"))
    assert (app.changed, app.names("dialog")) == ({"comments/c1/content", "issues/i1"}, [])


def test_planning_sprints(app):
    app.go(BACKLOG).do(click("button", "Create sprint", count=2))
    assert [each["name"] for each in app.state["sprints"][2:]] == ["Sprint 3"]
    assert [app.state["sprints"][2][name][:10] for name in ("startDate", "endDate")] == [
        "2026-03-12",
        "2026-03-26",
    ]
    app.do(ok("Cancel"), click("button", "Move KAN-9"), click("menuitemcheckbox", "Sprint 3"))
    assert app.state["issues"][2]["sprintId"] == app.state["sprints"][2]["id"]
    app.do(click("button", "Delete Sprint 3"), ok("Delete"))
    assert (len(app.state["sprints"]), app.state["issues"][2]["sprintId"]) == (2, None)
    app.do(drag(element("article", "KAN-9"), element("region", "Second")), pixels=True)
    app.do(click("button", "Edit Second"), fill("Sprint goal", "Ship"), fill("End date", "Mar 30, 2026\n"))
    assert has(
        app.state["sprints"][1],
        goal="Ship",
        startDate="2026-03-02T09:00:00Z",
        endDate="2026-03-30T00:00:00.000Z",
    )
    assert app.state["issues"][2]["sprintId"] == "s2"


def test_completing_and_starting_sprints(app):
    app.go(BOARD).do(click("button", "Complete First"), ok("Complete"))
    assert app.changed == {"sprints/s1/state", "sprints/s1/endDate", "issues/i1/sprintId"}
    app.go(BACKLOG).do(click("button", "Start Second"), click("radio", "Keep the planned"), ok("Start"))
    assert app.state["sprints"][1] == tracker()["sprints"][1] | {"state": "active"}


def test_project_settings_and_notifications(app):
    app.go("/project/OPS/settings").do(select("Project lead", "Jane Doe"), fill("Name", "Run\n"))
    assert app.changed == {"projects/p2/name", "projects/p2/leadId"}
    app.do(
        click("button", "Notifications, 3"), click("button", "Mark as read", nth=0), click("button", "News 1")
    )
    assert (app.names("dialog"), [each.get("read") for each in app.state["notifications"]]) == (
        ["KAN-2"],
        [True, None, True],
    )
    app.do(press("Escape"), click("button", "Notifications, 1"), click("menuitem", "Mark all as read"))
    assert all(each["read"] for each in app.state["notifications"])


def test_the_stock_users_stand_in_only_for_a_missing_list():
    state = {"projects": tracker()["projects"], "issues": []}
    assert "Sarah Connor" in HeadlessApp("issue_tracker", state, BOARD).html()
    assert "Sarah Connor" not in HeadlessApp("issue_tracker", state | {"users": []}, BOARD).html()


def test_every_action_has_a_test(app_browser):
    assert app_browser.untested_actions("issue_tracker") == set()
