from random import Random

import pytest

from cuakit.apps.kanban.filters import cards_per_page
from cuakit.authoring import back, click, drag, element, fill, press, select
from cuakit.testing import ConformanceError, HeadlessApp, damage

BOARD = "/board/b1"
DUE = "2026-03-09T17:00:00Z"


def workspace():
    def card(key, title, list_id, **fields):
        return {key: {"id": key, "title": title, "listId": list_id, "boardId": "b1", **fields}}

    def card_list(key, title, board_id, *card_ids):
        return {key: {"id": key, "title": title, "boardId": board_id, "cardIds": list(card_ids)}}

    said = {
        "id": "m1",
        "type": "comment",
        "userId": "u2",
        "text": "Ready?",
        "createdAt": "2026-03-02T09:00:00Z",
    }
    steps = {"id": "k1", "title": "Steps", "items": [{"id": "i1", "text": "Draft", "completed": True}]}
    full = {"labelIds": ["g1"], "memberIds": ["u1", "u2"], "dueDate": DUE, "description": "**Bold** plan"}
    labels = [{"id": "g1", "name": "Bug", "color": "#EB5A46"}, {"id": "g2", "name": "", "color": "#f2d600"}]
    launch = {"id": "b1", "title": "Launch", "listIds": ["l1", "l2", "l3"], "memberIds": ["u1", "u2"]}
    return {
        "boards": {
            "b1": launch | {"labels": labels},
            "b2": {"id": "b2", "title": "Hiring", "listIds": ["l4"]},
        },
        "boardOrder": ["b1", "b2"],
        "lists": card_list("l1", "Todo", "b1", "c1", "c2", "c3")
        | card_list("l2", "Doing", "b1", "c4")
        | card_list("l3", "Done", "b1")
        | card_list("l4", "Inbox", "b2"),
        "cards": card("c1", "Pears", "l1", comments=[said], checklists=[steps], **full)
        | card("c2", "Apples", "l1", dueDate="", startDate="", cover="", createdAt="2026-01-01")
        | card("c3", "Figs", "l1", createdAt="2026-02-01")
        | card("c4", "Limes", "l2"),
    }


def ok(label="Save"):
    return click("button", label, within=element("dialog", nth=-1), nth=-1)


def button(name, **how):
    return click("button", name, **how)


def front(title):
    return element("article", title)


def card_action(title, action):
    return button("Card actions", within=front(title)), click("menuitem", action)


def list_action(title, action):
    return button("List actions", within=element("region", title)), click("menuitem", action)


def order(app, list_id="l1"):
    return app.state["lists"][list_id]["cardIds"]


def board(app):
    return app.state["boards"]["b1"]


def card(app, key="c1"):
    return app.state["cards"][key]


def newest(app, table):
    return list(app.state[table].values())[-1]


def log(app, key="c1"):
    return [entry["text"] for entry in card(app, key).get("comments", ()) if entry["type"] == "activity"]


def has(record, **fields):
    return {name: record[name] for name in fields} == fields


@pytest.fixture
def app(open_app):
    return open_app("kanban", workspace(), BOARD)


@pytest.fixture
def opened(open_app):
    return open_app("kanban", workspace(), f"{BOARD}?openCard=c1")


def test_routes_search_and_filters_store_nothing(app):
    assert "Hiring" in app.go("/elsewhere").text
    assert (app.route, app.go("/board/gone").route) == ("/", "/")
    assert app.go("/board/b2?openCard=c1").route == f"{BOARD}?openCard=c1"
    assert "Ready?" in app.do(button("Close card"), back()).text
    app.do(press("escape"), fill("Search", "plan"), click("link", "Launch: Todo"))
    assert app.route == f"{BOARD}?openCard=c1"
    app.do(button("Close card"), button("Filter"), click("checkbox", "Overdue"), press("f5"))
    assert len(app.names("article")) == 1
    app.do(back(), click("checkbox", "No labels"), fill("Filter by keyword", "fig"))
    assert [name.split()[0] for name in app.names("article")] == ["Figs"]
    assert (len(app.do(button("Clear filters")).names("article")), app.changed) == (4, set())
    assert "Ready?" in app.do(button("Notifications, unread")).text
    assert (app.changed, "unread" in app.text) == ({"lastReadNotificationAt"}, False)


def test_a_board_is_made_closed_and_deleted(app):
    assert "Enter a title." in app.do(button("Create"), ok("Create")).text
    app.do(
        fill("Board title", "Trip"), click("radio", "Green"), select("Visibility", "Private"), ok("Create")
    )
    made = newest(app, "boards")
    assert has(made, title="Trip", background="#519839", visibility="private", memberIds=["u1"], listIds=[])
    assert [label["name"] for label in made["labels"]] == [
        "Urgent",
        "Design",
        "Dev",
        "Bug",
        "Feature",
        "Docs",
    ]
    assert (made["labels"][3]["color"], app.state["boardOrder"]) == ("#ff9f1a", [made["id"], "b1", "b2"])
    app.go(f"{BOARD}?panel=menu").do(button("Close board"), click("link", "Boards"))
    assert (board(app)["closed"], "Launch" in app.text) == (True, False)
    app.do(click("link", "Closed boards"), click("link", "Launch"), button("Delete board"), ok("Delete"))
    assert (app.state["cards"], list(app.state["lists"]), app.state["boardOrder"][1:]) == ({}, ["l4"], ["b2"])


def test_a_board_is_edited_and_shared(app):
    app.do(button("Star Launch"), button("Launch"), fill("Board title", "Liftoff\n"))
    app.do(button("Visibility"), click("menuitemcheckbox", "Public"), button("Board menu"))
    app.do(
        button("Edit description"),
        fill("Description", "Q2"),
        ok(),
        button("Change background"),
        button("Pink"),
    )
    assert has(
        board(app), starred=True, title="Liftoff", visibility="public", description="Q2", background="#CD5A91"
    )
    app.do(button("Use an image address"), fill("Image address", "https://example.com/a.jpg\n"))
    assert board(app)["background"] == "https://example.com/a.jpg"
    app.do(button("Share"), select("Person", "Diana Ross (diana@example.com)"), button("Add to board"))
    app.do(select("Role of Alice", "Admin"), button("Remove Bob"), ok("Remove"))
    assert has(
        board(app), memberIds=["u1", "u4"], shareSettings={"permissions": {"u4": "member", "u1": "admin"}}
    )
    assert card(app)["memberIds"] == ["u1"]


def test_labels_and_members(opened):
    app = opened.do(button("Labels"), click("checkbox", "Yellow"), button("Edit label Bug"))
    app.do(fill("Label name", "Defect\n"), button("Labels"), button("Create a new label"))
    app.do(fill("Label name", "Ops"), click("radio", "Sky"), ok("Create"))
    first, _, made = board(app)["labels"]
    assert (first["name"], first["color"], made["name"], made["color"]) == (
        "Defect",
        "#EB5A46",
        "Ops",
        "#29cce5",
    )
    app.do(
        button("Members"), click("menuitemcheckbox", "Bob"), click("menuitemcheckbox", "Diana"), pixels=True
    )
    assert has(card(app), labelIds=["g1", "g2"], memberIds=["u1", "u4"])
    app.go(f"{BOARD}?panel=labels").do(button("Edit label Defect"), button("Delete label"), ok("Delete"))
    assert (card(app)["labelIds"], len(board(app)["labels"]), log(app)) == (["g2"], 2, [])


def test_lists_are_added_renamed_sorted_and_reordered(app):
    app.do(button("Add another list"), fill("List title", "Later\n"), press("escape"))
    made = newest(app, "lists")
    assert made == {"id": made["id"], "title": "Later", "boardId": "b1", "cardIds": [], "archived": False}
    app.do(button("Doing"), fill("List name", "Active"), *list_action("Todo", "Card name"))
    assert (app.state["lists"]["l2"]["title"], order(app)) == ("Active", ["c2", "c3", "c1"])
    assert order(app.do(*list_action("Todo", "newest first"))) == ["c3", "c2", "c1"]
    app.do(drag(element("heading", "Todo"), element("region", "Done")), pixels=True)
    assert board(app)["listIds"] == ["l2", "l3", "l1", made["id"]]
    assert "from 1 to 4" in app.do(*list_action("Later", "Move list"), fill("Position", "9\n")).text
    assert board(app.do(fill("Position", "1\n")))["listIds"] == [made["id"], "l2", "l3", "l1"]


def test_lists_are_copied_emptied_archived_and_deleted(app):
    app.do(*list_action("Todo", "Copy list"), ok("Create list"))
    copy = newest(app, "lists")
    assert (copy["title"], board(app)["listIds"]) == ("Copy of Todo", ["l1", copy["id"], "l2", "l3"])
    pears = card(app, copy["cardIds"][0])
    assert has(pears, title="Pears", comments=[], dueDate=DUE, listId=copy["id"], labelIds=["g1"])
    assert pears["checklists"][0]["items"][0]["completed"] is False
    app.do(*list_action("Copy of", "Archive this list"), *list_action("Todo", "Move all cards"))
    app.do(select("List", "Doing"), ok("Move"), *list_action("Doing", "Archive this list"))
    assert (order(app, "l2"), log(app)) == (["c4", "c1", "c2", "c3"], ["moved this card from Todo to Doing"])
    assert has(board(app), listIds=["l1", "l3"], archivedListIds=[copy["id"], "l2"])
    app.do(button("Board menu"), button("Archived items"), button("Switch to lists"))
    app.do(button("Restore", within=front("Doing")), button("Delete"), ok("Delete"))
    assert has(board(app), listIds=["l1", "l3", "l2"], archivedListIds=[])
    assert list(app.state["cards"]) == ["c1", "c2", "c3", "c4"]


def test_cards_are_dragged_to_an_exact_place(app):
    def drop(title, on, fraction):
        (x, y, *_), (left, top, width, height) = app.find(front(title)).box, app.find(front(on)).box
        app.act("drag", x=x + 60, y=y + 20, to_x=left + width // 2, to_y=round(top + height * fraction))

    drop("Figs", "Pears", 0.8)
    assert (order(app), log(app, "c3")) == (["c1", "c3", "c2"], [])
    drop("Limes", "Figs", 0.05)
    assert (order(app), order(app, "l2"), card(app, "c4")["listId"]) == (["c1", "c4", "c3", "c2"], [], "l1")
    assert log(app, "c4") == ["moved this card from Doing to Todo"]
    assert order(app.do(drag(front("Pears"), front("Limes")))) == ["c4", "c1", "c3", "c2"]
    assert order(app.do(drag(front("Apples"), element("heading", "Todo")))) == ["c2", "c4", "c1", "c3"]
    assert order(app.do(drag(front("Figs"), element("region", "Done")), pixels=True), "l3") == ["c3"]


def test_cards_are_added_copied_and_moved_from_menus(app):
    app.do(button("Add a card", nth=1), fill("Card title", "Plums"), button("Add card", count=2))
    made = newest(app, "cards")
    assert has(made, title="Plums", listId="l2", boardId="b1", position=1, comments=[], dueDate=None)
    assert order(app, "l2") == ["c4", made["id"]]
    app.do(*card_action("Pears", "Copy"), select("Board", "Hiring"), ok("Create card"))
    assert has(newest(app, "cards"), title="Copy of Pears", boardId="b2", labelIds=[], memberIds=["u1", "u2"])
    app.do(
        *card_action("Figs", "Move"), select("List", "Doing"), fill("Position", "2"), ok("Move"), pixels=True
    )
    assert order(app, "l2") == ["c4", "c3", made["id"]]
    app.do(click("link", "Apples"), button("Move"), select("Board", "Hiring"), ok("Move"))
    assert (has(card(app, "c2"), boardId="b2", listId="l4"), order(app, "l4")[1:], app.route) == (
        True,
        ["c2"],
        BOARD,
    )


def test_cards_are_archived_restored_and_deleted(app):
    app.do(*card_action("Apples", "Archive"))
    assert (order(app), board(app)["archivedCardIds"]) == (["c1", "c3"], ["c2"])
    assert has(card(app, "c2"), archived=True, listId="l1")
    assert order(app.do(button("Undo"))) == ["c1", "c2", "c3"]
    assert order(app.do(click("link", "Pears"), button("Archive"), button("Restore"))) == ["c2", "c3", "c1"]
    app.do(button("Archive"), button("Delete"), ok("Delete"))
    assert ("c1" in app.state["cards"], board(app)["archivedCardIds"], app.route) == (False, [], BOARD)


def test_a_card_is_edited(opened):
    app = opened.do(button("Edit description"), fill("Description", "Slip"), button("Cancel"))
    assert app.changed == set()
    app.do(
        fill("Card name", "Quinces"), button("Edit description"), fill("Description", "New"), button("Save")
    )
    app.do(button("Watch"), button("Cover"), button("Navy"))
    assert has(card(app), title="Quinces", description="New", cover={"type": "color", "value": "#172B4D"})
    app.do(
        button("Cover"), button("Use an image address"), fill("Image address", "https://example.com/a.jpg\n")
    )
    assert has(card(app), watching=True, cover={"type": "image", "value": "https://example.com/a.jpg"})
    assert (card(app.do(button("Cover"), button("Remove cover")))["cover"], log(app)) == (None, [])
    assert app.act("click", x=60, y=700).route == BOARD


def test_dates(opened):
    app = opened.do(button("Dates"), fill("Start date", "Mar 2, 2026\n"))
    assert app.changed == {"cards/c1/startDate"}
    app.do(button("Dates"), fill("Due time", "2:30 PM"), fill("Due date", "Apr 5, 2026\n"))
    assert has(card(app), startDate="2026-03-02T00:00:00.000Z", dueDate="2026-04-05T14:30:00.000Z")
    app.do(click("checkbox", "Complete"), button("Dates"), button("Remove due date"))
    assert has(card(app), dueDate=None, completed=False)
    assert log(app) == [
        "removed the due date",
        "marked the due date as complete",
        "set the due date to 4/5/2026",
    ]
    assert card(app.do(click("checkbox", "Complete")))["completed"] is True


def test_checklists(opened):
    app = opened.do(click("checkbox", "Draft"), button("Checklist"), fill("Title", "QA\n"))
    app.do(fill("Item text", "Test\n"), fill("Item text", "Ship\n"), click("checkbox", "Ship"))
    assert log(app) == ["completed Ship on checklist", "marked incomplete Draft on checklist"]
    app.do(button("Edit item Test"), select("Assignee", "Bob Smith"), fill("Due date", "Apr 5, 2026\n"))
    app.do(button("Edit item Ship"), button("Delete item"), button("QA"), fill("Checklist name", "Checks\n"))
    app.do(button("Delete checklist", nth=0), ok("Delete"))
    (checklist,) = card(app)["checklists"]
    (item,) = checklist["items"]
    assert checklist["title"] == "Checks"
    assert has(item, text="Test", completed=False, assigneeId="u2", dueDate="2026-04-05T00:00:00.000Z")


def test_comments_and_attachments(opened):
    app = opened.do(fill("Write a comment", "Yes"), press("f5"), button("Comment"))
    assert has(card(app)["comments"][0], type="comment", userId="u1", text="Yes", editedAt=None)
    edited = card(app.do(button("Edit"), fill("Edit comment", "No"), button("Save")))["comments"][0]
    assert (edited["text"], edited["editedAt"] > edited["createdAt"]) == ("No", True)
    assert app.do(button("Delete"), ok("Delete")).changed == set()
    app.do(button("Attachment"), button("Choose a file")).act("upload", name="a.txt", text="hi")
    app.do(button("Attachment"), fill("Or paste a link", "https://example.com/spec\n"))
    file, link = card(app)["attachments"]
    assert has(file, name="a.txt", size=2, uploadedBy="u1")
    assert link["url"] == "https://example.com/spec"
    assert card(app.do(button("Remove a.txt"), ok("Remove")))["attachments"] == [link]


def test_a_drop_puts_a_card_on_the_side_where_it_fell():
    rng, app = Random(1), HeadlessApp("kanban", workspace())
    for _ in range(60):
        (moved, target), below = rng.sample(list(app.state["cards"]), 2), rng.random() < 0.5
        list_id = card(app, target)["listId"]
        app.do(
            "drop_card", card_id=moved, list_id=list_id, target_id=target, point=(0.5, 0.9 if below else 0.1)
        )
        assert order(app, list_id).index(moved) - order(app, list_id).index(target) == (1 if below else -1)
        assert sorted(order(app) + order(app, "l2")) == ["c1", "c2", "c3", "c4"]


@pytest.mark.parametrize(("lengths", "size"), [([3, 60], 72), ([2, 500, 500], 35), ([500] * 12, 6), ([], 72)])
def test_short_lists_leave_their_room_to_long_ones(lengths, size):
    assert cards_per_page(lengths) == size


def test_a_new_card_is_shown_or_said_to_be_hidden():
    state = workspace()
    state["cards"] |= {str(number): {"title": "Old"} for number in range(200)}
    state["lists"]["l3"]["cardIds"] = [str(number) for number in range(200)]
    app = HeadlessApp("kanban", state, BOARD)
    app.do("add_card", list_id="l3", form={"title": "Plums"})
    assert "Plums" in app.html()
    app.visit(f"{BOARD}?q=pears")
    app.do("add_card", list_id="l3", form={"title": "Dates"})
    assert "filter hides it" in app.toast.text


def test_a_card_whose_own_ids_are_wrong_is_found_through_its_list():
    state = workspace()
    state["cards"]["c4"] = {"title": "Limes", "listId": "l1"}
    del state["boardOrder"]
    app = HeadlessApp("kanban", state)
    assert "Hiring" in app.html()
    app.do("archive_card", card_id="c4")
    assert (order(app, "l2"), board(app)["archivedCardIds"], card(app, "c4")["listId"]) == ([], ["c4"], "l2")


@pytest.mark.parametrize(
    ("form", "message"),
    [({"time": "3 PM"}, "Enter a due date"), ({"start": "May 2", "due": "May 1"}, "not after the due date")],
)
def test_dates_that_make_no_sense_are_refused(form, message):
    with pytest.raises(ConformanceError, match=message):
        HeadlessApp("kanban", workspace()).do("save_dates", card_id="c2", form=form)


def test_a_move_is_damage_and_its_activity_entry_is_not():
    app = HeadlessApp("kanban", workspace())
    app.do("drop_card", card_id="c4", list_id="l1")
    assert damage(app) == ["changed cards/c4/listId"]
    app.do("drop_card", card_id="c4", list_id="l2")
    assert damage(app) == []


def test_an_item_takes_any_offered_assignee_when_users_is_empty():
    app = HeadlessApp("kanban", workspace() | {"users": {}, "currentUser": "me"})
    for person in ("u2", "me"):
        form = {"title": "Draft", "assignee": person}
        app.do("edit_item", card_id="c1", checklist_id="k1", item_id="i1", form=form)
        assert card(app)["checklists"][0]["items"][0]["assigneeId"] == person


def test_a_copied_list_keeps_the_spelling_of_start_dates():
    state = workspace()
    state["cards"]["c4"]["startDate"] = "2026-03-01"
    app = HeadlessApp("kanban", state)
    app.do("copy_list", list_id="l2", form={"title": "Copy of Doing"})
    assert newest(app, "cards")["startDate"] == "2026-03-01"


def test_every_action_has_a_test(app_browser):
    assert app_browser.untested_actions("kanban") == set()
