from random import Random

import pytest

from cuakit.apps.wiki.search import marked, terms_of
from cuakit.authoring import back, click, drag, element, fill, press, select, type_text
from cuakit.testing import HeadlessApp

ALPHA, ESCAPE = element("row", "Alpha"), press("Escape")
SCHEMA = [
    {"id": "stage", "name": "Stage", "type": "select", "options": ["Open", "Done"]},
    {"id": "tags", "name": "Tags", "type": "multi-select", "options": ["web", "api"]},
    {"id": "owner", "name": "Owner", "type": "person"},
    {"id": "due", "name": "Due", "type": "date"},
    {"id": "cost", "name": "Cost", "type": "number"},
    {"id": "paid", "name": "Paid", "type": "checkbox"},
]


def by_id(*records):
    return {record["id"]: record for record in records}


def wiki():
    def row(key, title, **cells):
        return {"id": key, "title": title, "parentId": "db", "properties": cells}

    views = [{"id": kind, "name": kind.title(), "type": kind} for kind in ("table", "board", "calendar")]
    views[0]["visibleProperties"] = [prop["id"] for prop in SCHEMA]
    return {
        "pages": by_id(
            {"id": "home", "title": "Home", "blockIds": ["b1", "b2", "b3"]},
            {"id": "sub", "title": "Café guide", "parentId": "home", "blockIds": ["b4"]},
            {"id": "blank", "title": "Blank"},
            {
                "id": "db",
                "title": "Work",
                "type": "database",
                "properties": SCHEMA,
                "views": views,
                "items": ["r1", "r2"],
            },
            row("r1", "Alpha", stage="Open", due="2026-03-12", cost="9"),
            row("r2", "Beta", stage="Done", cost="10", tags=["api"]),
        ),
        "blocks": by_id(
            {"id": "b1", "type": "heading-1", "content": "Plan"},
            {"id": "b2", "type": "paragraph", "content": "Hello world"},
            {"id": "b3", "type": "todo", "content": "Ship", "properties": {"checked": False}},
            {"id": "b4", "type": "text", "content": "The espresso machine needs descaling."},
        ),
        "pageOrder": ["home", "blank", "db"],
        "notifications": [
            {"id": f"n{n}", "pageId": "sub", "pageTitle": f"News {n}", "read": False} for n in (1, 2)
        ],
    }


def lines(app, page="home"):
    state = app.state
    return [
        (state["blocks"][key]["type"], state["blocks"][key]["content"])
        for key in state["pages"][page]["blockIds"]
    ]


def newest(app, table):
    return list(app.state[table].values())[-1]


def block_menu(name, *items):
    return [click("button", f"Block menu: {name}"), *(click("menuitem", item) for item in items)]


def page_menu(item):
    return [click("button", "Page actions"), click("menuitem", item)]


def cell(name):
    return click("button", f"{name}:", within=ALPHA)


def test_a_burst_of_lines_lands_in_blocks_alike_in_every_replay(open_app):
    burst = "one\n# Two\n\t- three\n1. four\n[x] five\n> six\n---\n/callout\nseven @sa\nok\n```a\nb"
    states = []
    for pixels in (False, True):
        app = open_app("wiki", wiki(), "/page/blank").do(fill("Add a block", burst), pixels=pixels)
        states.append(app.state)
    assert lines(app, "blank") == [
        ("text", "one"),
        ("heading-1", "Two"),
        ("bullet-list", "three"),
        ("numbered-list", "four"),
        ("todo", "five"),
        ("quote", "six"),
        ("divider", ""),
        ("callout", "seven @Sarah Chen ok"),
        ("code", "a\nb"),
    ]
    assert states[0] == states[1]


def test_pasted_lines_become_blocks_without_waiting_between_them(open_app):
    app = open_app("wiki", wiki(), "/page/blank").do(fill("Add a block", "```one\n## two\nthree"))
    app.do(press("ctrl+a"), press("ctrl+x"), press("Backspace"), press("ctrl+v"))
    assert lines(app, "blank") == [("text", "one"), ("heading-2", "two"), ("text", "three")]
    assert len(app.state["blocks"]) == 7


def test_keys_split_join_and_move_between_blocks(open_app):
    app = open_app("wiki", wiki()).do(fill("Text block", "Hi there"), pixels=True)
    assert (app.route, app.changed) == ("/page/home", {"blocks/b2/content"})
    app.do(*[press("ArrowLeft")] * 5, press("Enter"))
    assert lines(app)[1:3] == [("paragraph", "Hi "), ("text", "there")]
    app.do(press("Backspace"), type_text("you "), press("ArrowDown"), type_text("Do "), press("ArrowUp"))
    app.do(press("Enter"), press("Backspace"), press("ArrowUp"), type_text("s"))
    assert lines(app) == [("heading-1", "Plans"), ("paragraph", "Hi you there"), ("todo", "Do Ship")]
    app.do(press("Delete"), press("shift+Enter"), press("ArrowDown"), press("Backspace"))
    assert lines(app) == [("heading-1", "Plans\nHi you there"), ("text", "Do Ship")]
    app.do(click("textbox", "Page title"), press("Enter"))
    assert len(lines(app)) == 2
    app.do(type_text("/head"), press("ArrowDown"), type_text("\nTop /q"), ESCAPE, press("Enter"))
    assert lines(app)[:2] == [("heading-2", "Top /q"), ("text", "")]


def test_the_block_menu(open_app):
    app = open_app("wiki", wiki()).do(click("checkbox", "Ship"), *block_menu("Plan", "Color"))
    app.do(
        click("menuitemcheckbox", "Red background"),
        *block_menu("Hello", "Turn into"),
        click("menuitemcheckbox", "Code"),
    )
    app.do(select("Language", "Python"), *block_menu("Ship", "Delete"), click("button", "Undo"))
    assert [app.state["blocks"][key]["properties"] for key in ("b1", "b2", "b3")] == [
        {"bgColor": "red_background"},
        {"language": "python"},
        {"checked": True},
    ]
    app.do(
        *block_menu("Ship", "Move up"),
        drag(element("button", "Block menu: Hello"), element("textbox", "Heading 1")),
        pixels=True,
    )
    assert app.state["pages"]["home"]["blockIds"] == ["b2", "b1", "b3"]
    app.do(
        *block_menu("Hello", "Move to", "Blank"),
        *block_menu("Ship", "Duplicate"),
        *block_menu("Plan", "Add block below"),
    )
    app.do(
        type_text("/call"),
        click("menuitem", "Callout"),
        click("button", "Callout icon"),
        click("button", "rocket"),
    )
    assert lines(app) == [("heading-1", "Plan"), ("callout", ""), ("todo", "Ship"), ("todo", "Ship")]
    assert (lines(app, "blank"), newest(app, "blocks")["properties"]) == (
        [("code", "Hello world")],
        {"icon": "🚀"},
    )
    assert "Ship" not in app.do(click("button", "Collapse")).text


def test_tables_images_and_columns(open_app):
    app = open_app("wiki", wiki(), "/page/blank").do(
        fill("Add a block", "/table\n"), fill("Header 1", "Item")
    )
    app.do(
        fill("Item", "Tea", within=element("row", "Row 2")),
        click("button", "Add row"),
        click("button", "Add column"),
    )
    for item in ("Delete row 1", "Delete column 2"):
        app.do(click("button", "Delete row or column"), click("menuitem", item))
    assert newest(app, "blocks")["properties"] == {
        "headers": ["Item", "Column 3", "Column 4"],
        "rows": [["Tea", "", ""], ["", "", ""]],
    }
    app.do(
        fill("Add a block", "/image\n"), fill("Image URL", "https://example.com/a.png"), fill("Caption", "A")
    )
    assert newest(app, "blocks")["properties"] == {"url": "https://example.com/a.png", "caption": "A"}
    app.do(fill("Add a block", "/toc\n/2 col\n"), fill("Add to column 2", "# Right\nside"))
    layout, *inside = list(app.state["blocks"].values())[-3:]
    assert layout["properties"] == {"columns": [[], [block["id"] for block in inside]]}
    assert [kind for kind, _ in lines(app, "blank")] == ["table", "image", "toc", "column-layout"]
    assert "Right" in app.names("link")


def test_new_pages_and_their_own_fields(open_app):
    app = open_app("wiki", {"pages": {}}).do(click("button", "New page", count=2), type_text("Trip"))
    app.do(click("button", "Add icon"), click("button", "rocket"), click("button", "Add to Favorites"))
    app.do(click("button", "Add cover"), click("button", "Pine forest"), click("button", "Change cover"))
    app.do(fill("Cover URL", "https://example.com/c.jpg\n"), click("button", "Share"), fill("Email", "ann\n"))
    assert "Enter one email address" in app.text
    app.do(
        fill("Email", "ann@example.com\n"),
        fill("Email", "bo@example.com\n"),
        click("button", "Remove bo@"),
        ESCAPE,
    )
    (page,) = app.state["pages"].values()
    assert (page["title"], page["icon"], page["cover"], page["favorite"]) == (
        "Trip",
        "🚀",
        "https://example.com/c.jpg",
        True,
    )
    assert [(each["email"], each["permission"]) for each in page["properties"]["sharedWith"]] == [
        ("ann@example.com", "Can edit")
    ]
    app.do(click("button", "Add subpage"))
    assert (newest(app, "pages")["parentId"], newest(app, "pages")["title"]) == (page["id"], "Untitled")
    assert (app.state["pageOrder"], app.state["pages"][page["id"]]["blockIds"]) == ([page["id"]], [])
    app.do(click("button", "New database"), click("button", "New row"))
    database, row = list(app.state["pages"].values())[-2:]
    assert (database["type"], database["items"]) == ("database", [row["id"]])


def test_pages_are_reordered_moved_and_duplicated(open_app):
    app = open_app("wiki", wiki()).do(
        *page_menu("Move down"), drag(element("treeitem", "Work"), element("treeitem", "Blank"))
    )
    assert app.state["pageOrder"] == ["db", "blank", "home"]
    app.do(
        *page_menu("Move to"), fill("Find a page", "bla"), click("menuitem", "Blank"), *page_menu("Duplicate")
    )
    copy, inner = list(app.state["pages"].values())[-2:]
    assert (copy["title"], copy["parentId"], inner["parentId"]) == ("Home (copy)", "blank", copy["id"])
    assert lines(app, copy["id"]) == lines(app)
    assert (len(app.state["blocks"]), app.state["pageOrder"]) == (8, ["db", "blank"])
    assert "Home (copy)" not in app.do(click("button", "Collapse Blank")).names("link")


def test_the_trash(open_app):
    app = open_app("wiki", wiki()).do(*page_menu("Move to Trash"))
    assert [(entry["id"], entry["parentId"]) for entry in app.state["trash"]] == [
        ("home", None),
        ("sub", "home"),
    ]
    assert app.do(click("button", "Undo")).changed == set()
    app.go("/page/home").do(*page_menu("Move to Trash"), click("button", "Trash"))
    app.do(
        click("button", "Restore", within=element("article", "Café")),
        click("button", "Delete permanently"),
        click("button", "Yes, delete"),
    )
    assert (app.state["trash"], list(app.state["blocks"]), app.state["pageOrder"]) == (
        [],
        ["b4"],
        ["blank", "db", "sub"],
    )
    assert app.state["pages"]["sub"]["parentId"] is None


def test_cells_and_rows(open_app):
    app = open_app("wiki", wiki(), "/page/db").do(
        cell("Stage"), click("menuitemcheckbox", "Done"), cell("Tags"), pixels=True
    )
    app.do(
        click("menuitemcheckbox", "web"),
        fill("Find or create", "ops\n"),
        ESCAPE,
        cell("Owner"),
        type_text("sarah\n"),
        ESCAPE,
    )
    app.do(
        cell("Due"),
        type_text("Apr 2, 2026\n"),
        cell("Cost"),
        type_text("12.5\n"),
        click("checkbox", "Paid", within=ALPHA),
    )
    cells = {
        "stage": "Done",
        "tags": ["web", "ops"],
        "owner": ["user-1"],
        "due": "2026-04-02",
        "cost": "12.5",
        "paid": True,
    }
    assert app.state["pages"]["r1"]["properties"] == cells
    app.do(click("button", "New row"))
    assert newest(app, "pages")["properties"] == {
        "stage": "",
        "tags": [],
        "owner": [],
        "due": "",
        "cost": "",
        "paid": False,
    }
    assert app.state["pages"]["db"]["items"] == ["r1", "r2", newest(app, "pages")["id"]]


def test_properties_and_options(open_app):
    app = open_app("wiki", wiki(), "/page/db").do(
        click("button", "Add property"), click("menuitem", "Status")
    )
    added = app.state["pages"]["db"]["properties"][-1]
    assert (added["name"], added["options"]) == ("Status", ["To-do", "In Progress", "Done"])
    assert app.state["pages"]["db"]["views"][0]["visibleProperties"][-1] == added["id"]
    app.do(ESCAPE, click("button", "Stage"), fill("Property name", "Step"), fill("Option Open", "New\n"))
    app.do(fill("New option", "Late\n"), click("button", "Delete option Done"), ESCAPE)
    app.do(click("button", "Cost"), click("menuitem", "Delete property"), click("button", "Delete"))
    assert app.state["pages"]["db"]["properties"][0] == SCHEMA[0] | {
        "name": "Step",
        "options": ["New", "Late"],
    }
    assert app.state["pages"]["r1"]["properties"] == {"stage": "New", "due": "2026-03-12", added["id"]: ""}
    assert app.state["pages"]["r2"]["properties"]["stage"] == ""


def test_filters_sorts_and_views(open_app):
    app = open_app("wiki", wiki(), "/page/db").do(
        click("button", "Sort"), click("menuitem", "Cost"), select("Cost direction", "Descending"), ESCAPE
    )
    assert app.names("row")[1:] == ["Beta", "Alpha"]
    app.do(
        click("button", "Filter"),
        click("menuitem", "Stage"),
        select("Stage value", "Done"),
        select("Stage condition", "is not"),
    )
    (rule,) = app.state["pages"]["db"]["views"][0]["filters"]
    assert rule == {"id": rule["id"], "propertyId": "stage", "operator": "is_not", "value": "Done"}
    assert app.names("row")[1:] == ["Alpha"]
    app.do(click("button", "Remove Stage filter"), ESCAPE)
    for kind in ("Gallery", "List", "Board"):
        assert app.do(click("button", "Add view"), click("menuitem", kind)).names("article") == [
            "Alpha",
            "Beta",
        ]
    view = app.state["pages"]["db"]["views"][-1]
    assert (view["name"], view["groupBy"], len(view["visibleProperties"])) == ("Board View", "stage", 6)
    app.do(
        click("button", "View settings"),
        fill("View name", "Mine"),
        click("menuitemcheckbox", "Show Paid"),
        click("menuitemcheckbox", "Group by Tags"),
    )
    app.do(click("button", "View settings"), click("menuitem", "Delete view"), click("button", "Undo"))
    assert app.state["pages"]["db"]["views"][-1] == view | {
        "name": "Mine",
        "groupBy": "tags",
        "visibleProperties": view["visibleProperties"][:-1],
    }


def test_the_board_and_the_calendar(open_app):
    app = open_app("wiki", wiki(), "/page/db").do(click("tab", "Board"))
    app.do(
        drag(element("article", "Alpha"), element("region", "Done")), click("tab", "Calendar"), pixels=True
    )
    app.do(drag(element("link", "Alpha"), element("region", "March 19")), click("button", "Next month"))
    assert app.state["pages"]["r1"]["properties"] == {"stage": "Done", "due": "2026-03-19", "cost": "9"}
    assert "April 2026" in app.go(app.route).text
    assert "Beta" in app.do(back(), click("link", "No date")).names("article")


def test_search_finds_text_and_stores_nothing(open_app):
    app = open_app("wiki", wiki()).do(press("ctrl+k"), type_text("descaling cafe"))
    assert "The espresso machine" in app.text
    assert app.do(press("Enter")).route == "/page/sub?block=b4"
    assert "Showing results for “espresso”" in app.do(back(), fill("Search pages", "expresso")).text
    assert "No results" in app.do(select("Search in", "Titles only")).text
    assert "Beta" in app.go("/?dialog=search&q=api").text
    assert app.changed == set()


def test_comments_notifications_and_settings(open_app):
    app = open_app("wiki", wiki()).do(
        *block_menu("Ship", "Comment"), type_text(" When? \n"), click("button", "Edit")
    )
    app.do(
        fill("Edit comment", "Why?\n"),
        click("button", "Resolve"),
        fill("Add a comment", "Oops\n"),
        click("button", "Delete", nth=0),
    )
    (comment,) = app.state["comments"].values()
    assert [comment[key] for key in ("pageId", "blockId", "authorId", "content", "resolved")] == [
        "home",
        "b3",
        "user-1",
        "Why?",
        True,
    ]
    app.do(click("button", "Inbox"), click("button", "News 2"))
    assert (app.route, [each["read"] for each in app.state["notifications"]]) == ("/page/sub", [False, True])
    app.do(click("button", "Inbox"), click("button", "Mark all as read"), ESCAPE, click("button", "Settings"))
    app.do(
        select("Appearance", "Dark"),
        click("switch", "Start week"),
        fill("Your name", "Sam"),
        fill("Workspace name", "Acme"),
    )
    app.do(
        click("button", "Workspace icon"),
        click("button", "rocket"),
        fill("Teamspace name", "Ops\n"),
        click("button", "Remove Ops"),
    )
    assert app.state["settings"] == {
        "appearance": "dark",
        "startWeekMonday": True,
        "fontSize": "default",
        "userName": "Sam",
        "teamspaces": [],
    }
    assert (app.state["workspace"]["name"], app.state["workspace"]["icon"]) == ("Acme", "🚀")
    assert app.state["notifications"][0]["read"]


def test_other_shapes_are_shown_and_written_in_their_own_form(open_app):
    state = wiki()
    options = [{"id": "o1", "name": "Open", "color": "red"}, {"id": "o2", "name": "Done"}]
    state["pages"]["db"] |= {"views": [], "properties": [SCHEMA[0] | {"options": options}, *SCHEMA[1:]]}
    state["pages"]["r1"]["properties"] = {"stage": "o1", "cost": 9, "owner": "Ada Byrne"}
    state["blocks"]["b1"] = {
        "type": "table",
        "properties": {"items": [{"id": "1", "cells": ["Fruit"]}, {"id": "2", "cells": ["Pear"]}]},
    }
    state["blocks"]["b2"] = {"type": "column-layout-3"}
    app = open_app("wiki", state, "/page/db").do(
        cell("Stage"), click("menuitemcheckbox", "Done"), cell("Cost"), type_text("12\n")
    )
    app.do(cell("Owner"), click("menuitemcheckbox", "Ada Byrne"), ESCAPE)
    assert app.state["pages"]["r1"]["properties"] == {"stage": "o2", "cost": 12, "owner": ""}
    assert "Pear" in app.go("/page/home").text
    assert "Add to column 3" in app.names("textbox")


def test_enter_carries_the_caret_into_the_next_part_of_a_long_page(open_app):
    blocks = by_id(
        *({"id": f"b{n}", "type": "quote" if n == 59 else "text", "content": "x"} for n in range(60))
    )
    app = open_app("wiki", {"pages": {"home": {"blockIds": list(blocks), "title": "Long"}}, "blocks": blocks})
    app.do(fill("Quote block", "one\ntwo\nthree"))
    assert [text for _, text in lines(app)[59:]] == ["one", "two", "three"]
    assert app.route == "/page/home?part=2"


@pytest.mark.parametrize(
    ("key", "operator", "value", "shown"),
    [
        ("cost", "is", 9.0, "A"),
        ("tags", "contains", "api", "B"),
        ("tags", "is_empty", "", "A"),
        ("due", "is_not_empty", "", "A"),
        ("title", "does_not_contain", "ALP", "B"),
        ("paid", "is", False, "AB"),
        ("paid", "is", "true", ""),
        ("stage", "is", "", "AB"),
    ],
)
def test_filter_operators(key, operator, value, shown):
    state = wiki()
    state["pages"]["db"]["views"][0]["filters"] = [{"propertyId": key, "operator": operator, "value": value}]
    html = HeadlessApp("wiki", state, "/page/db").html()
    assert "".join(title[0] for title in ("Alpha", "Beta") if title in html) == shown


def test_a_split_and_a_join_give_the_text_back():
    rng, app = Random(0), HeadlessApp("wiki", wiki())
    for _ in range(20):
        text, cut = "".join(rng.choices("ab <é🚀\n", k=12)), rng.randint(1, 12)
        app.do(
            "press_key",
            page_id="home",
            block_id="b2",
            value="Enter",
            form={"before": text[:cut], "after": text[cut:]},
        )
        app.do("press_key", page_id="home", block_id=newest(app, "blocks")["id"], value="Backspace")
        assert lines(app)[1:] == [("paragraph", text), ("todo", "Ship")]


def test_excerpts_mark_words_and_phrases_and_stay_text():
    assert (
        marked("<b> Café au lait", terms_of('cafe "au lait"'))
        == "&lt;b&gt; <mark>Café</mark> <mark>au lait</mark>"
    )


def test_a_trashed_subpage_leaves_the_page_order_too():
    app = HeadlessApp("wiki", wiki() | {"pageOrder": ["home", "sub", "blank", "db"]})
    app.do("trash_page", page_id="home")
    assert app.state["pageOrder"] == ["blank", "db"]


def test_cells_keyed_by_name_follow_their_property():
    state = wiki()
    state["pages"]["r1"]["properties"] = {"Stage": "Open"}
    app = HeadlessApp("wiki", state)
    app.do("rename_option", database_id="db", property_id="stage", name="Open", value="New")
    assert app.state["pages"]["r1"]["properties"] == {"Stage": "New"}
    app.do("delete_property", database_id="db", property_id="stage")
    assert app.state["pages"]["r1"]["properties"] == {}


def test_every_action_has_a_test(app_browser):
    assert app_browser.untested_actions("wiki") == set()
