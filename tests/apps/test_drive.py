from uuid import UUID

import pytest

from cuakit.authoring import NOW, click, drag, element, fill, press, select

THEN = 1_700_000_000_000
START = NOW.timestamp() * 1000
NATIVE = "application/vnd.google-apps."


def item(id, name, type, **fields):
    stamps = dict.fromkeys(("createdAt", "modifiedAt", "accessedAt"), THEN)
    marks = {"sharedWith": [], "starred": False, "trashed": False}
    return (
        {"id": id, "parentId": None, "name": name, "type": type, "size": 0, "ownerId": "user_001"}
        | marks
        | stamps
        | fields
    )


def files():
    to_me = [{"userId": "demo@example.com", "role": "viewer", "addedAt": "2025-01-01T00:00:00Z"}]
    items = [
        item("work", "Work", "folder"),
        item("inner", "Inner", "folder", parentId="work"),
        item("plan", "plan.txt", "text", size=30, content="Step one", starred=True, accessedAt=THEN + 9),
        item("beach", "Beach.jpg", "image", size=900, modifiedAt=THEN - 5, accessedAt=THEN + 5),
        item("costs", "Costs", "spreadsheet", parentId="work", content='Item,Cost\n"Ink, black",12'),
        item("theirs", "Their plan", "doc", ownerId="user_002", sharedWith=to_me),
        item("old", "Old plan", "doc", trashed=True),
        item("older", "Junk", "doc", trashed=True, parentId="work"),
    ]
    ann = {"id": "user_002", "name": "Ann Lee", "email": "ann@example.com", "avatar": ""}
    return {"items": {each["id"]: each for each in items}, "users": {"user_002": ann}, "selectedItems": []}


@pytest.fixture
def drive(open_app):
    return open_app("drive", files())


def listed(app):
    return [id for row in app.names("row") for id, each in files()["items"].items() if each["name"] in row]


def more(name, choice, role="menuitem"):
    return click("button", "More actions", within=element("row", name)), click(role, choice)


def new(choice):
    return click("button", "New"), click("menuitem", choice)


def bar(name):
    return click("button", name, within=element("toolbar", "Selection"))


def newest(app):
    *_, made = app.state["items"].values()
    assert UUID(made["id"]).version == 4
    assert made["createdAt"] > START
    return made


def fresh(made, name, type, mime, **fields):
    stamps = dict.fromkeys(("createdAt", "modifiedAt", "accessedAt"), made["createdAt"])
    return item(made["id"], name, type, mimeType=mime, color=None, description="", **stamps) | fields


def touched(*paths):
    return {f"items/{path}" for path in paths} | {f"items/{path.split('/')[0]}/modifiedAt" for path in paths}


def test_routes_list_their_items_and_store_nothing(drive):
    expected = {
        "/": ["work", "beach", "plan"],
        "/folder/work": ["inner", "costs"],
        "/shared": ["theirs"],
        "/search?q=PLAN": ["plan", "theirs"],
        "/search?q=plan&owner=user_002": ["theirs"],
        "/starred": ["plan"],
        "/trash?modified=week": [],
        "/folder/gone": ["work", "beach", "plan"],
    }
    assert {route: listed(drive.go(route)) for route in expected} == expected
    assert listed(drive.go("/recent"))[:2] == ["plan", "beach"]
    assert listed(drive.go("/storage"))[:2] == ["beach", "plan"]
    assert "Welcome" in drive.go("/home").text
    drive.do(fill("Search files", "plan\n"), click("button", "Type"), click("menuitemcheckbox", "Text"))
    assert (drive.route, listed(drive)) == ("/search?q=plan&type=text", ["plan"])
    drive.do(*more("plan", "Copy link"), *more("plan", "Download"))
    assert drive.changed == set()


def test_layout_and_sorting(drive):
    for button, key, direction, order in (
        ("Sort by name", "name", "desc", ["plan", "beach"]),
        ("Sort by last modified", "modifiedAt", "asc", ["beach", "plan"]),
        ("Sort by type", "type", "asc", ["beach", "plan"]),
        ("Sort by file size", "size", "asc", ["plan", "beach"]),
        ("Reverse sort", "size", "desc", ["beach", "plan"]),
    ):
        assert drive.do(click("button", button)).state["sortConfig"] == {"key": key, "direction": direction}
        assert listed(drive) == ["work", *order]
    drive.do(click("button", "Grid view"), click("button", "Sort:"), click("menuitemcheckbox", "Name"))
    assert (drive.state["viewMode"], listed(drive)) == ("grid", ["work", "beach", "plan"])
    assert drive.changed == {"viewMode", "sortConfig"}


def test_selecting(drive):
    for step, selected in (
        (click("row", "Work"), ["work"]),
        (click("row", "plan", modifiers=["shift"]), ["work", "beach", "plan"]),
        (click("row", "Beach", modifiers=["ctrl"]), ["work", "plan"]),
        (click("checkbox", "Select", within=element("row", "Work")), ["plan"]),
        (click("row", "plan"), []),
        (press("ctrl+a"), ["work", "beach", "plan"]),
        (bar("Add to starred"), []),
    ):
        assert drive.do(step).state["selectedItems"] == selected
    assert drive.changed == touched("work/starred", "beach/starred")
    drive.do(click("button", "Select all"), press("Delete"))
    assert (listed(drive), drive.state["selectedItems"]) == ([], [])


def test_opening_and_editing(drive):
    drive.do(click("row", "Work", count=2))
    assert (drive.route, drive.changed) == ("/folder/work", set())
    assert "Ink, black" in drive.do(click("row", "Costs", count=2)).text
    assert drive.changed == {"items/costs/accessedAt"}
    drive.do(press("Escape"), click("link", "My Drive", nth=0), *more("Beach", "Open"), press("ArrowRight"))
    assert "Step one" in drive.text
    drive.do(
        click("button", "Edit"), fill("Content", "a\nb"), click("button", "Save"), click("button", "Close")
    )
    drive.do(*more("plan", "Details"), fill("Description", "Notes\n"))
    assert drive.state["items"]["plan"].items() >= {"content": "a\nb", "description": "Notes"}.items()


def test_new_items(drive):
    drive.do(*new("New folder"), click("button", "Create"))
    assert (made := newest(drive)) == fresh(made, "Untitled folder", "folder", f"{NATIVE}folder")
    drive.go("/folder/inner")
    for word in ("document", "spreadsheet", "presentation", "form"):
        made = newest(drive.do(*new(word.title())))
        kind = "doc" if word == "document" else word
        assert made == fresh(made, f"Untitled {word}", kind, NATIVE + word, parentId="inner")
    made = newest(drive.do(*new("Text file"), fill("File name", "todo\n")))
    assert made == fresh(made, "todo.txt", "text", "text/plain", parentId="inner", thumbnailUrl=None)
    assert [upload["name"] for upload in drive.state["uploadQueue"]] == ["todo.txt"]


def test_uploads(drive):
    for name, kind, mime in (
        ("a.png", "image", "image/png"),
        ("b.pdf", "pdf", "application/pdf"),
        ("c.zip", "archive", "application/zip"),
        ("d.csv", "unknown", "text/csv"),
    ):
        drive.do(click("button", "New"))
        made = newest(
            drive.act("upload", ref=drive.find(element("button", "File upload")).ref, name=name, text="hi")
        )
        thumbnail = "data:image/png;base64,aGk=" if kind == "image" else None
        assert made == fresh(made, name, kind, mime, size=2, thumbnailUrl=thumbnail)
        upload = drive.state["uploadQueue"][-1]
        assert upload == {"id": upload["id"], "name": name, "progress": 100, "status": "completed"}
        assert upload["id"] != made["id"]
    assert len(drive.do(click("button", "Close uploads")).state["uploadQueue"]) == 4
    assert "storageUsed" not in drive.state


def test_rename_star_color_and_copy(drive):
    drive.do(click("row", "Work", button="right"), click("menuitemradio", "Blue"))
    assert (drive.changed, drive.state["items"]["work"]["color"]) == ({"items/work/color"}, "#4285F4")
    made = newest(drive.do(*more("plan", "Make a copy")))
    own = {name: made[name] for name in ("id", "createdAt", "modifiedAt", "accessedAt")}
    assert made == files()["items"]["plan"] | own | {"name": "Copy of plan.txt", "starred": False}
    drive.do(*more("Beach", "Rename"), fill("New name", " \n"))
    assert "Enter a name" in drive.text
    drive.do(fill("New name", "Sea.jpg\n"), click("link", "Starred"), *more("plan", "Remove from starred"))
    assert drive.changed == touched("beach/name", "plan/starred") | {
        "items/work/color",
        f"items/{made['id']}",
    }


def test_moving(drive):
    drive.do(click("row", "Beach"), drag(element("row", "Beach"), element("row", "Work")))
    assert drive.changed == touched("beach/parentId")
    drive.do(*more("Work", "Move"))
    assert drive.names("radio") == ["My Drive"]
    drive.do(click("button", "Cancel"), *more("plan", "Move"), click("button", "Move"))
    assert "Choose a folder" in drive.text
    drive.do(click("radio", "Work / Inner"), click("button", "Move"))
    drive.do(click("button", "Expand My Drive"), click("button", "Expand Work"))
    assert "into itself" in drive.do(drag(element("row", "Work"), element("link", "Inner"))).text
    drive.do(
        click("link", "Work"), drag(element("row", "Costs"), element("link", "My Drive", nth=1)), pixels=True
    )
    parents = {id: drive.state["items"][id]["parentId"] for id in ("work", "beach", "plan", "costs")}
    assert parents == {"work": None, "beach": "work", "plan": "inner", "costs": None}


def test_the_trash(drive):
    drive.do(click("row", "Work"), *more("Work", "Move to trash"))
    assert drive.changed == touched("work/trashed")
    drive.do(click("button", "Undo"), click("link", "Trash"), *more("Junk", "Restore"))
    assert drive.changed == touched("older/trashed") | {"items/work/modifiedAt"}
    drive.do(*more("Old plan", "Delete forever"), click("button", "Delete forever"))
    assert "old" not in drive.state["items"]
    drive.go("/").do(drag(element("row", "Work"), element("link", "Trash")), click("link", "Trash"))
    drive.do(click("button", "Empty trash"), click("button", "Delete forever"))
    assert list(drive.state["items"]) == ["plan", "beach", "theirs"]


def test_sharing(drive):
    def shares():
        return [(share["userId"], share["role"]) for share in drive.state["items"]["plan"]["sharedWith"]]

    drive.do(*more("plan", "Share"), fill("Add people", "nobody\n"))
    assert drive.changed == set()
    drive.do(fill("Add people", "an"), click("option", "Ann Lee"), click("button", "Share"))
    drive.do(select("Role", "Viewer"), fill("Add people", "ann@example.com, guest@example.org\n"))
    assert shares() == [("user_002", "editor"), ("guest@example.org", "viewer")]
    plan = drive.state["items"]["plan"]
    assert (plan["sharedWith"][0]["addedAt"][:11], plan["modifiedAt"] > START) == ("2026-03-11T", True)
    drive.do(select("Role of Ann", "Commenter"), click("button", "Remove guest"))
    assert shares() == [("user_002", "commenter")]


def test_a_trashed_folder_takes_its_files_along(drive):
    drive.do(*more("Work", "Move to trash"))
    assert [listed(drive.go(route)) for route in ("/search?q=costs", "/folder/work")] == [
        [],
        ["inner", "costs"],
    ]
    assert "costs" not in listed(drive.go("/recent"))
    assert "itself in the trash" in drive.go("/trash").do(*more("Junk", "Restore")).text
    assert "costs" in listed(drive.do(*more("Work", "Restore")).go("/search?q=costs"))


def test_copies_of_a_folder_and_of_a_shared_file(drive):
    drive.do(*more("Work", "Make a copy"), click("row", "Copy of Work", count=2))
    assert (listed(drive), drive.route != "/folder/work") == (["inner", "costs"], True)
    drive.go("/shared").do(*more("Their plan", "Make a copy"))
    assert "Copy of Their plan" in drive.go("/").text
    assert newest(drive)["ownerId"] == "user_001"


def test_too_large_a_copy_is_refused(open_app):
    state = files()
    state["items"] |= {f"f{n}": item(f"f{n}", f"File {n}", "doc", parentId="work") for n in range(200)}
    drive = open_app("drive", state).do(*more("Work", "Make a copy"))
    assert ("too much to copy" in drive.text, drive.changed) == (True, set())


def test_storage_follows_the_files(open_app):
    drive = open_app("drive", files() | {"storageUsed": 950}, "/storage")
    assert "Other 20 B" in drive.text
    drive.do(*more("Beach", "Move to trash"))
    assert ("950 B of" in drive.text, "Trash 900 B" in drive.text) == (True, True)
    drive.go("/trash").do(click("button", "Empty trash"), click("button", "Delete forever"))
    assert "50 B of" in drive.text.replace("950", "")
    assert "80 B of" in drive.go("/").do(*more("plan", "Make a copy")).text


def test_unsaved_text_survives_a_reload(drive):
    drive.do(*more("plan", "Open"), click("button", "Edit"), fill("Content", "Half done")).act("reload")
    assert (
        drive.do(*more("plan", "Open"), click("button", "Save")).state["items"]["plan"]["content"]
        == "Half done"
    )
