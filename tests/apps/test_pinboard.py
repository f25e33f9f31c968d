import pytest

from cuakit.authoring import click, drag, element, fill, hover, select

MS, DIALOG, THIS = 1773225001000, element("dialog"), element("region", "This Pin")


def wall():
    me = {"id": "u1", "username": "sam", "name": "Sam", "following": []}
    return {
        "currentUser": dict(me),
        "users": [me, {"id": "u2", "handle": "bo", "name": "Bo"}],
        "pins": [
            {
                "id": "p1",
                "title": "Lamp",
                "boardId": "b1",
                "sectionId": "s1",
                "tags": ["interior"],
                "commentCount": 1,
            },
            {
                "id": "p2",
                "name": "Ramen",
                "author": "u2",
                "desc": "Miso broth",
                "tags": ["food"],
                "saves": 4,
                "likes": 2,
            },
        ],
        "boards": [
            {
                "id": "b1",
                "name": "Home",
                "coverPinId": "p1",
                "pins": ["p1"],
                "sections": [{"id": "s1", "name": "Lights", "pins": ["p1"]}],
            },
            {"id": "b2", "title": "Dinners"},
        ],
        "comments": [{"id": "c1", "pinId": "p1", "user": "u2", "body": "Bright"}],
        "notifications": [
            {"id": "n1", "targetId": "b2", "message": "Invited"},
            {"id": "n2", "targetId": "p2", "message": "Liked"},
        ],
    }


@pytest.fixture
def app(open_app):
    return open_app("pinboard", wall())


def board_option(name):
    return click("button", "Board options"), click("menuitem", name)


def test_routes_and_search(app):
    for route, words in {
        "/?pin=p2": "Miso broth",
        "/pin/p1": "Bright",
        "/profile/u1": "Dinners",
        "/profile/u2": "@bo",
        "/board/b1": "Lights (1)",
        "/create": "Publish",
        "/search": "Ramen",
        "/messages": "New message",
        "/settings": "Push notifications",
    }.items():
        assert words in app.go(route).text, route
    assert "checked" not in app.do(click("switch", "Push")).find(element("switch", "Push")).states
    assert app.changed == set()
    app.do(fill("Search", "miso "))
    assert (app.route, app.names("article"), app.state["searchQuery"]) == (
        "/search",
        ["Ramen, by Bo"],
        "miso ",
    )
    assert app.go("/explore").do(click("button", "Sourdough")).state["searchQuery"] == "Sourdough"
    assert app.go("/explore").do(click("button", "Home decor")).names("article") == ["Lamp, by Sam"]


def test_saving_and_taking_off(app):
    app.do(hover("article", "Ramen"), click("button", "Save"), pixels=True)
    state = app.state
    assert (state["boards"][0]["pins"], state["boards"][0]["updatedAt"]) == (["p1", "p2"], MS)
    assert (state["pins"][1]["boardId"], state["pins"][1]["saves"]) == ("b1", 5)
    app.go("/board/b1").do(drag(element("article", "Ramen"), element("button", "Lights")))
    assert app.state["boards"][0]["sections"][0]["pins"] == ["p1", "p2"]
    app.do(click("button", "Organize", within=element("article", "Ramen")), click("menuitem", "Remove"))
    assert (app.changed, app.state["pins"][1]["boardId"]) == ({"boards/b1/updatedAt"}, None)
    app.go("/pin/p2").do(
        click("button", "Choose a board", within=THIS),
        click("menuitem", "Create board"),
        fill("Name", "New\n"),
    )
    board = app.state["boards"][-1]
    assert (len(board["id"]), board["privacy"], board["pins"], app.state["lastUsedBoardId"]) == (
        9,
        "public",
        ["p2"],
        board["id"],
    )


def test_boards(app):
    app.go("/board/b2").do(
        *board_option("Edit board"),
        fill("Name", " "),
        fill("Description", "Quick"),
        click("checkbox"),
        click("button", "Done"),
    )
    assert app.state["boards"][1] == wall()["boards"][1] | {
        "description": "Quick",
        "privacy": "secret",
        "updatedAt": MS,
    }
    (section,) = app.do(click("button", "Add section"), fill("Name", "Soups\n")).state["boards"][1][
        "sections"
    ]
    assert (section["boardId"], section["name"], section["pins"]) == ("b2", "Soups", [])
    app.go("/board/b1").do(
        *board_option("Merge"),
        click("radio", "Dinners"),
        click("button", "Merge"),
        *board_option("Archive"),
    )
    source, target = app.state["boards"]
    assert (source["archived"], source["mergedIntoBoardId"], target["pins"], target["archived"]) == (
        True,
        "b2",
        ["p1"],
        True,
    )
    app.go("/board/b1").do(*board_option("Delete board"), click("button", "Delete", within=DIALOG))
    assert (len(app.state["boards"]), app.state["pins"][0]["boardId"], app.state["pins"][0]["sectionId"]) == (
        1,
        None,
        None,
    )


def test_create_edit_and_delete_a_pin(app):
    app.go("/create").do(fill("Title", "Mine\n"))
    assert "needs a picture" in app.text
    app.act("upload", ref=app.find(element("button", "Upload")).ref, name="a.png", text="x")
    pin = app.do(select("Board", "Dinners"), click("button", "Publish")).state["pins"][0]
    assert (pin["title"], pin["url"], pin["saves"], pin["boardId"], pin["createdAt"]) == (
        "Mine",
        "https://example.com",
        0,
        "b2",
        MS,
    )
    assert (pin["sourceFile"]["name"], app.state["boards"][1]["pins"], app.state["lastUsedBoardId"]) == (
        "a.png",
        [pin["id"]],
        "b2",
    )
    app.go("/pin/p1").do(
        click("button", "More options"), click("menuitem", "Edit Pin"), fill("Title", "Lantern\n")
    )
    assert app.state["pins"][1] == wall()["pins"][0] | {"title": "Lantern"}
    state = app.do(
        click("button", "More options"),
        click("menuitem", "Delete Pin"),
        click("button", "Delete", within=DIALOG),
    ).state
    home = state["boards"][0]
    assert (
        len(state["pins"]),
        state["comments"],
        home["pins"],
        home["sections"][0]["pins"],
        home["coverPinId"],
    ) == (2, [], [], [], None)


def test_likes_and_comments(app):
    app.go("/pin/p1").do(
        click("button", "Like"), click("button", "Like comment"), fill("Add a comment", "Thanks\n")
    )
    pin, (first, second) = app.state["pins"][0], app.state["comments"]
    assert (pin["likes"], pin["likedBy"], pin["commentCount"], first["likes"]) == (1, ["u1"], 2, 1)
    assert (second["text"], second["userId"], second["likedBy"], second["createdAt"]) == (
        "Thanks",
        "u1",
        [],
        MS + 2000,
    )
    pin = app.do(
        click("button", "Like"), click("button", "Delete comment", within=element("listitem", "Thanks"))
    ).state["pins"][0]
    assert (pin["likes"], pin["likedBy"], pin["commentCount"], len(app.state["comments"])) == (0, [], 1, 1)


def test_people(app):
    app.go("/profile/u2").do(
        click("button", "Follow"), click("button", "Message"), fill("Message", "Hello\n")
    )
    app.go("/profile/u2").do(click("button", "Message"))
    (chat,) = app.state["messages"]
    assert (chat["participants"], chat["messages"][0]["text"], app.route) == (
        ["u1", "u2"],
        "Hello",
        f"/messages/{chat['id']}",
    )
    state = app.go("/settings").do(fill("Name", ""), fill("About", "Hi"), click("button", "Save")).state
    assert (
        state["currentUser"]
        == state["users"][0]
        == wall()["currentUser"] | {"following": ["u2"], "bio": "Hi"}
    )
    assert state["users"][1]["followers"] == ["u1"]
    app.do(click("button", "Notifications"), click("menuitem", "Invited"))
    assert (app.route, [notice.get("read") for notice in app.state["notifications"]]) == (
        "/board/b2",
        [True, None],
    )
    assert app.do(click("button", "Notifications"), click("menuitem", "Mark all")).state["notifications"][1][
        "read"
    ]


def test_a_pin_that_is_taken_off_and_put_back_keeps_its_count(open_app):
    state = wall()
    state["boards"][1]["pins"] = ["p2"]
    app = open_app("pinboard", state, "/board/b2").do(
        click("button", "Organize"), click("menuitem", "Remove")
    )
    assert app.state["pins"][1]["saves"] == 4
    app.go("/pin/p2").do(click("button", "Choose a board", within=THIS), click("menuitem", "Dinners"))
    assert app.state["pins"][1]["saves"] == 4


def test_sections_can_be_corrected(app):
    app.go("/board/b1").do(click("button", "Organize"), click("menuitem", "Take out of Lights"))
    assert (app.state["boards"][0]["sections"][0]["pins"], app.state["pins"][0]["sectionId"]) == ([], None)
    app.do(click("button", "Organize"), click("menuitem", "Move to Lights"), click("button", "Lights (1)"))
    assert "Lamps (1)" in app.do(click("button", "Edit section"), fill("Name", "Lamps\n")).text
    state = app.do(click("button", "Edit section"), click("button", "Delete section")).state
    assert (state["boards"][0]["sections"], state["boards"][0]["pins"], state["pins"][0]["sectionId"]) == (
        [],
        ["p1"],
        None,
    )


def test_a_message_and_a_read_mark_can_be_taken_back(app):
    app.go("/profile/u2").do(
        click("button", "Message"), fill("Message", "Hello\n"), click("button", "Unsend")
    )
    assert app.do(click("button", "Delete chat")).state["messages"] == []
    app.do(click("button", "Notifications"), click("menuitem", "Invited"), click("button", "Notifications"))
    assert app.do(click("button", "Mark as unread")).state["notifications"][0]["read"] is False


@pytest.mark.parametrize(("route", "name"), [("/create", "Description"), ("/pin/p1", "Add a comment")])
def test_unsent_text_survives_back_and_reload(app, route, name):
    app.go(route).do(fill(name, "Half a"), click("link", "Explore")).act("back").act("reload")
    assert (app.find(element("textbox", name)).value, app.changed) == ("Half a", set())


def test_a_search_in_the_address_is_stored_and_can_be_cleared(app):
    assert (app.go("/search?q=miso").state["searchQuery"], app.names("article")) == ("miso", ["Ramen, by Bo"])
    assert len(app.do(click("button", "Clear search")).act("reload").names("article")) == 2
