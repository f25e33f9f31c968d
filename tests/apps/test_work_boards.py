import re

import pytest

from cuakit.authoring import back, click, drag, element, fill, press, select, type_text
from cuakit.core.errors import EnvironmentFailure

LABELS = {"0": {"text": "Done", "color": "#00C875"}, "1": {"text": "Stuck", "color": "#E2445C"}}
COLUMNS = {
    "Owner": ("people", {}),
    "Status": ("status", {"labels": LABELS}),
    "Due": ("date", {}),
    "Span": ("timeline", {}),
    "Cost": ("numbers", {"unit": "$", "direction": "left"}),
    "Note": ("text", {}),
    "Area": ("dropdown", {"options": ["API", "Mobile"]}),
    "Tags": ("tags", {"options": [{"id": "tag-pr", "name": "press", "color": "#579BFC"}]}),
}
NEW_ID = r"[a-z]+-\d{13}-[0-9a-z]{5}"
ALPHA, BULK = element("row", "Alpha"), element("toolbar", "Selected items")


def item(id, name, group, **cells):
    values = {column: {"value": value} for column, value in cells.items()}
    return {"id": id, "boardId": "board-1", "groupId": group, "name": name, "columnValues": values}


def by_id(*records):
    return {record["id"]: record for record in records}


def account():
    views = [
        {"id": "view-1", "type": "table", "name": "Main"},
        {"id": "view-2", "type": "kanban", "name": "Cards"},
    ]
    other_views = [{"id": "view-3", "name": "First"}, {"id": "view-4", "name": "Usual", "isDefault": True}]
    return {
        "workspaces": by_id({"id": "ws-1", "name": "Studio", "boardIds": ["board-1", "board-2"]}),
        "boards": by_id(
            {
                "id": "board-1",
                "name": "Plan",
                "groupIds": ["g1", "g2"],
                "columnIds": list(COLUMNS),
                "views": views,
            },
            {"id": "board-2", "name": "Bugs", "views": other_views},
        ),
        "columns": {
            title: {"id": title, "title": title, "type": kind, "settings": settings}
            for title, (kind, settings) in COLUMNS.items()
        },
        "groups": by_id(
            {"id": "g1", "title": "Now", "itemIds": ["i1", "i2"]},
            {"id": "g2", "title": "Later", "itemIds": ["i3"]},
        ),
        "items": by_id(
            item("i1", "Alpha", "g1", Status=1, Owner=["user-1"], Cost=30, Due="2026-03-12"),
            item("i2", "Beta", "g1", Status=0, Cost=4),
            item("i3", "Gamma", "g2"),
        ),
        "updates": by_id({"id": "u1", "itemId": "i1", "authorId": "user-2", "body": "Any news?"}),
        "notifications": [{"id": "n1", "userId": "user-1", "itemId": "i2", "message": "Beta is done"}],
        "ui": {"activeBoardId": "board-1", "activeViewId": "view-1"},
    }


@pytest.fixture
def app(open_app):
    return open_app("work_boards", account())


def cell(title):
    return click("button", f"{title}:", within=ALPHA)


def option(row, name):
    return click("button", "Item options", within=element("row", row)), click("menuitem", name)


def rows(app):
    return [name for name in app.names("row") if name != "Columns"]


def newest(app, table):
    record = list(app.state[table].values())[-1]
    assert re.fullmatch(NEW_ID, record["id"])
    return record


def test_a_patch_over_sample_records_is_unsupported(open_app):
    patch = {"items": {"item-1": {"name": "Renamed"}}, "boards": {"board-1": {"isFavorite": True}}, "ui": {}}
    with pytest.raises(EnvironmentFailure, match="needs_sample_data"):
        open_app("work_boards", patch)


def test_routes_and_my_work(app):
    assert app.route == "/board/board-1"
    assert app.go("/?x=1").route == "/board/board-1?x=1"
    assert app.go("/board/board-2").names("tab") == ["First", "Usual"]
    assert app.go("/board/missing").route == "/my-work"
    assert rows(app) == ["Alpha"]
    assert app.find(element("row", "Alpha", within=element("group", "This week")))
    assert app.changed == {"ui/activeBoardId", "ui/activeViewId"}
    app.do(click("button", "Notifications"), click("menuitem", "Beta is done"))
    assert (app.route, app.changed) == ("/board/board-1", {"ui/itemDetailOpenId", "notifications/n1/isRead"})


def test_choosing_in_cells(app):
    app.do(cell("Status"), click("menuitem", "Done"))
    assert app.changed >= {"items/i1/columnValues/Status/value", "items/i1/updatedAt"}
    (entry,) = app.state["activityLog"]
    assert entry == {
        "id": entry["id"],
        "boardId": "board-1",
        "itemId": "i1",
        "userId": "user-1",
        "columnId": "Status",
        "action": "column_change",
        "previousValue": {"value": 1},
        "newValue": {"value": 0},
        "createdAt": app.state["items"]["i1"]["updatedAt"],
    }
    app.do(
        cell("Owner"), click("menuitemcheckbox", "Ines"), click("menuitemcheckbox", "Demo"), press("Escape")
    )
    app.do(cell("Area"), click("menuitemcheckbox", "API"), cell("Tags"), click("menuitemcheckbox", "press"))
    values = app.state["items"]["i1"]["columnValues"]
    assert [values[title]["value"] for title in ("Owner", "Area", "Tags")] == [["user-2"], "API", ["tag-pr"]]
    assert app.state["activityLog"][-1]["previousValue"] is None


def test_typing_in_cells(app):
    app.do(cell("Cost"), press("Enter"), cell("Note"), type_text("No"), press("Escape"))
    app.do(cell("Cost"), fill("Cost", "lots\n"))
    assert "Enter a number" in app.text
    assert app.changed == set()
    app.do(fill("Cost", "1,250.5\n"), cell("Note"), type_text("Call back"), cell("Due"))
    app.do(click("textbox", "Date"), click("button", "March 20, 2026"), click("button", "Save"), pixels=True)
    app.do(cell("Span"), fill("Start date", "Apr 3"), fill("End date", "Apr 1\n"))
    assert "cannot come before" in app.text
    app.do(fill("End date", "Apr 9\n"))
    values = {title: stored["value"] for title, stored in app.state["items"]["i1"]["columnValues"].items()}
    assert (values["Cost"], values["Note"], values["Due"]) == (1250.5, "Call back", "2026-03-20")
    assert values["Span"] == {"start": "2026-04-03", "end": "2026-04-09"}
    app.do(cell("Span"), click("button", "Clear"))
    assert app.state["items"]["i1"]["columnValues"]["Span"] == {"value": None}


def test_dragging_cards_and_rows(app):
    app.do(drag(element("button", "Gamma"), element("button", "Alpha")))
    assert app.state["groups"]["g1"]["itemIds"] == ["i1", "i2", "i3"]
    app.do(click("tab", "Cards"), drag(element("listitem", "Gamma"), element("list", "Stuck")), pixels=True)
    assert app.state["ui"]["activeViewId"] == "view-2"
    assert app.state["items"]["i3"]["columnValues"] == {"Status": {"value": 1}}


def test_adding_renaming_and_duplicating_items(app):
    app.do(*option("Beta", "Rename"), type_text("Bravo\n"))
    assert app.changed == {"items/i2/name", "items/i2/updatedAt"}
    app.do(fill("Add item to Later", "Delta\n"))
    added = newest(app, "items")
    stamps = {"createdAt": added["createdAt"], "updatedAt": added["createdAt"], "isSelected": False}
    assert added == item(added["id"], "Delta", "g2") | stamps | {"subitemIds": [], "creatorId": "user-1"}
    app.do(*option("Alpha", "Duplicate"))
    copy = newest(app, "items")
    assert (copy["name"], copy["columnValues"]) == ("Alpha (copy)", account()["items"]["i1"]["columnValues"])
    assert app.state["groups"]["g1"]["itemIds"] == ["i1", "i2", copy["id"]]
    app.do(click("button", "Collapse Now"), click("button", "New item"))
    blank = newest(app, "items")
    assert (blank["name"], app.state["groups"]["g2"]["itemIds"]) == ("", ["i3", added["id"], blank["id"]])
    assert app.do(type_text("Echo\n")).state["items"][blank["id"]]["name"] == "Echo"


def test_selecting_moving_archiving_and_deleting(app):
    app.do(click("checkbox", "Select all in Now"))
    assert app.changed == {"items/i1/isSelected", "items/i2/isSelected"}
    app.do(click("checkbox", within=ALPHA), click("button", "Move to"), click("menuitem", "Later"))
    assert (app.state["items"]["i2"]["groupId"], app.state["groups"]["g2"]["itemIds"]) == ("g2", ["i3", "i2"])
    app.do(click("button", "Archive", within=BULK))
    assert app.state["items"]["i2"]["archivedAt"]
    assert rows(app) == ["Alpha", "Gamma"]
    app.do(click("button", "Archived items"), click("button", "Restore"), click("button", "Close"))
    assert "archivedAt" not in app.state["items"]["i2"]
    app.do(*option("Alpha", "Delete"), click("button", "Delete"))
    assert (list(app.state["items"]), app.state["groups"]["g1"]["itemIds"]) == (["i2", "i3"], [])
    assert list(app.state["updates"]) == ["u1"]


def test_the_item_panel(app):
    assert app.do(click("button", "Alpha")).state["ui"]["itemDetailOpenId"] == "i1"
    app.do(click("button", "Reply"), type_text("Soon"), click("button", "Post reply"))
    reply = newest(app, "updates")
    assert (reply["body"], reply["isReply"], reply["parentUpdateId"]) == ("Soon", True, "u1")
    app.do(fill("Write an update", "Shipped"), click("button", "Post update"))
    update = newest(app, "updates")
    assert {key: update[key] for key in update if key not in ("id", "createdAt")} == {
        "itemId": "i1",
        "authorId": "user-1",
        "body": "Shipped",
        "likes": [],
        "isReply": False,
        "parentUpdateId": None,
    }
    app.do(click("tab", "Files"), click("button", "Add file")).act("upload", name="a.txt", text="hi")
    (file,) = app.state["items"]["i1"]["files"]
    assert (file["name"], file["type"], file["size"]) == ("a.txt", "text/plain", 2)
    app.do(
        click("tab", "Details"),
        click("button", "Status:"),
        click("menuitem", "Done"),
        click("tab", "Activity"),
    )
    assert "changed Status of Alpha" in app.text
    assert app.do(click("button", "Close")).state["ui"]["itemDetailOpenId"] is None


def test_groups_and_board_settings(app):
    app.do(click("button", "Board name"), type_text("Goals\n"), click("button", "Board description"))
    app.do(type_text("For spring\n"), click("button", "Add to favorites"), click("button", "Collapse Later"))
    app.do(click("button", "Group title: Now"), type_text("Today\n"), click("button", "Collapse sidebar"))
    board = {f"boards/board-1/{field}" for field in ("name", "description", "isFavorite")}
    assert app.changed == board | {"groups/g1/title", "groups/g2/isCollapsed", "ui/sidebarCollapsed"}
    app.do(click("button", "Add new group"), click("button", "Create group"))
    group = newest(app, "groups")
    fixed = {"title": "New Group", "color": "#579BFC", "isCollapsed": False, "itemIds": [], "position": 2}
    assert group == {"id": group["id"], "boardId": "board-1"} | fixed
    assert app.state["boards"]["board-1"]["groupIds"] == ["g1", "g2", group["id"]]


def test_search_sort_filter_and_opening_a_board(app):
    assert rows(app.do(fill("Search this board", "gam"))) == ["Gamma"]
    assert app.state["ui"]["searchQuery"] == "gam"
    app.do(click("button", "Clear search"), click("button", "Sort"), click("button", "Add sort"))
    assert app.state["ui"]["sortConditions"] == [{"columnId": "Owner", "direction": "asc"}]
    assert rows(app.do(select("Column", "Cost"))) == ["Beta", "Alpha", "Gamma"]
    app.do(select("Direction", "Descending"), click("button", "Filter"), click("button", "Add filter"))
    assert app.state["ui"]["filterConditions"] == [
        {"columnId": "Owner", "condition": "is_not_empty", "value": ""}
    ]
    app.do(select("Column", "Status"), select("Condition", "is not"), fill("Value", "done"))
    assert rows(app) == ["Alpha", "Gamma"]
    assert rows(app.do(click("button", "Remove filter"))) == ["Alpha", "Beta", "Gamma"]
    ui = app.do(click("button", "Bugs")).state["ui"]
    assert (ui["activeBoardId"], ui["activeViewId"], ui["sortConditions"]) == ("board-2", "view-4", [])
    assert all(path.startswith("ui/") for path in app.changed)


def test_hiding_columns_and_adding_views_and_boards(app):
    app.do(click("button", "Hide"), click("menuitemcheckbox", "Cost"), press("Escape"))
    assert app.state["ui"]["hiddenColumnsByBoard"] == {"board-1": ["Cost"]}
    assert "Cost column" not in app.names("button")
    app.do(click("button", "Add view"), click("menuitem", "Kanban"))
    view = app.state["boards"]["board-1"]["views"][-1]
    assert (view["name"], view["isDefault"], view["id"]) == (
        "Kanban 2",
        False,
        app.state["ui"]["activeViewId"],
    )
    assert "boards/board-1/updatedAt" in app.changed
    board = newest(app.do(click("button", "Add board")), "boards")
    assert (board["name"], board["columnIds"]) == ("New Board", list(COLUMNS)[:4])
    assert [view["name"] for view in board["views"]] == ["Table", "Kanban"]
    assert board["groupIds"] == [newest(app, "groups")["id"]]
    assert app.state["workspaces"]["ws-1"]["boardIds"][-1] == app.state["ui"]["activeBoardId"] == board["id"]


def test_older_cells_labels_and_updates(open_app):
    state = account() | {"currentUser": {"id": "user-3"}}
    state["columns"]["Owner"]["type"] = "person"
    state["columns"]["Status"]["settings"] = {
        "labels": [{"id": "ok", "label": "Fine"}, {"id": "no", "label": "Late"}]
    }
    state["items"]["i1"]["columnValues"] = {"Status": "ok", "Owner": ["user-3"]}
    state["updates"]["u1"] = {"itemId": "i1", "userId": "user-2", "content": "Old words"}
    app = open_app("work_boards", state, "/my-work")
    app.do(click("button", "Status: Fine"), click("menuitem", "Late"), click("button", "Alpha"))
    assert app.state["items"]["i1"]["columnValues"]["Status"] == {"value": "no"}
    assert "Old words" in app.text


def test_the_state_follows_the_screen(app):
    def shown():
        return [app.state["ui"].get(key) or "" for key in ("activeBoardId", "activeViewId", "searchQuery")]

    app.do(click("tab", "Cards"), click("button", "Bugs"), fill("Search this board", "zzz"), back())
    assert (shown(), "Alpha" in app.text) == (["board-1", "view-2", ""], True)
    app.act("reload")
    assert shown() == ["board-1", "view-2", ""]
    app.go("/board/board-2")
    assert shown() == ["board-2", "view-4", "zzz"]
    app.do(click("link", "My work"))
    assert shown() == ["", "", ""]


def test_the_first_page_leaves_the_state_alone(open_app):
    assert not open_app("work_boards", account(), "/board/board-2").act("reload").changed


def test_all_notifications_can_be_read(app):
    app.do(click("button", "Notifications"), click("menuitem", "Mark all as read"))
    assert app.changed == {"notifications/n1/isRead"}


def test_new_items_are_seen_under_a_search(app):
    app.do(fill("Search this board", "gam"), click("button", "New item", count=3), type_text("Echo\n"))
    assert rows(app.do(fill("Add item to Later", "Delta\n"))) == ["Echo", "Gamma", "Delta"]
    assert len(app.state["items"]) == 5
    assert rows(app.do(fill("Search this board", "gamm"))) == ["Gamma"]


def test_a_huge_duplication_is_refused(open_app):
    state = account()
    state["items"]["i1"]["columnValues"]["Note"] = {"value": "long " * 20_000}
    app = open_app("work_boards", state).do(*option("Alpha", "Duplicate"))
    assert ("too much to duplicate" in app.text, app.changed) == (True, set())


def test_an_update_outlasts_a_reload_and_can_be_changed_and_deleted(app):
    app.do(click("button", "Alpha"), fill("Write an update", "Shiped")).act("reload")
    assert newest(app.do(click("button", "Post update")), "updates")["body"] == "Shiped"
    app.do(click("button", "Edit update"), fill("Text", "Shipped"), click("button", "Save"))
    assert newest(app, "updates")["body"] == "Shipped"
    app.do(click("button", "Delete update"), click("tab", "Files"), click("button", "Add file"))
    app.act("upload", name="a.txt", text="hi").do(click("button", "Remove a.txt"))
    assert app.changed == {"ui/itemDetailOpenId", "items/i1/updatedAt"}


def test_groups_views_and_boards_can_be_deleted(app):
    confirm, later = (
        click("button", "Delete"),
        click("button", "Group options", within=element("group", "Later")),
    )
    assert app.do(later, click("menuitemradio", "Pink")).state["groups"]["g2"]["color"] == "#FF5AC4"
    app.do(later, click("menuitem", "Delete group"), confirm, click("tab", "Cards"))
    assert (list(app.state["groups"]), list(app.state["items"])) == (["g1"], ["i1", "i2"])
    app.do(click("button", "Board options"), click("menuitem", "Delete this view"), confirm)
    assert (app.names("tab"), app.state["ui"]["activeViewId"]) == (["Main"], "view-1")
    state = app.do(click("button", "Board options"), click("menuitem", "Delete board"), confirm).state
    assert (state["items"], state["workspaces"]["ws-1"]["boardIds"]) == ({}, ["board-2"])
    assert state["ui"]["activeBoardId"] == "board-2"
