from cuakit.apps.web import File

BROWSING = ()
FINAL = {}


def _pick(app, rng, table):
    return rng.choice(list(app.state[table].values()))


def _newest(app, table):
    return list(app.state[table])[-1]


def _other_list(app, rng, list_id):
    return rng.choice([key for key in app.state["lists"] if key != list_id])


def add_a_board(app, rng):
    app.do("add_board", form={"title": "Slip", "background": "#0079BF", "visibility": "private"})
    board_id = _newest(app, "boards")
    app.do("add_list", board_id=board_id, form={"title": "Slip"})
    app.do("add_card", list_id=_newest(app, "lists"), form={"title": "Slip"})
    yield
    app.do("delete_board", board_id=board_id)


def edit_a_board(app, rng):
    board = _pick(app, rng, "boards")
    at = {"board_id": board["id"]}
    app.do("rename_board", value="Slip", **at)
    app.do("describe_board", form={"description": "Slip"}, **at)
    app.do("link_background", form={"address": "https://example.com/a.png"}, **at)
    app.do("set_board", starred=True, closed=True, **at)
    yield
    app.do("set_board", starred=False, closed=False, background=board["background"], **at)
    app.do("rename_board", value=board["title"], **at)
    app.do("describe_board", form={"description": board["description"]}, **at)


def change_board_members(app, rng):
    at = {"board_id": _pick(app, rng, "boards")["id"]}
    cards = [card for card in app.state["cards"].values() if card["boardId"] == at["board_id"]]
    app.do("set_role", user_id="u3", value="admin", **at)
    app.do("remove_board_member", user_id="u2", **at)
    yield
    app.do("set_role", user_id="u3", value="member", **at)
    app.do("add_board_member", form={"person": "u2", "role": "member"}, **at)
    for card in cards:
        if "u2" in card["memberIds"]:
            app.do("toggle_member", card_id=card["id"], choice="u2")


def add_a_label(app, rng):
    card = _pick(app, rng, "cards")
    app.do("save_label", board_id=card["boardId"], label_id=None, form={"name": "Slip"})
    label_id = app.state["boards"][card["boardId"]]["labels"][-1]["id"]
    app.do("toggle_label", card_id=card["id"], label_id=label_id)
    yield
    app.do("delete_label", board_id=card["boardId"], label_id=label_id)


def copy_a_list(app, rng):
    app.do("copy_list", list_id=_pick(app, rng, "lists")["id"], form={"title": "Slip"})
    yield
    app.do("delete_list", list_id=_newest(app, "lists"))


def rename_and_archive_a_list(app, rng):
    card_list = _pick(app, rng, "lists")
    app.do("rename_list", list_id=card_list["id"], value="Slip")
    app.do("archive_list", list_id=card_list["id"])
    yield
    app.do("restore_list", list_id=card_list["id"])
    app.do("rename_list", list_id=card_list["id"], value=card_list["title"])


def move_a_card(app, rng):
    card = _pick(app, rng, "cards")
    app.do("move_card", card_id=card["id"], form={"list": _other_list(app, rng, card["listId"])})
    yield
    app.do("drop_card", card_id=card["id"], list_id=card["listId"])


def move_all_cards(app, rng):
    list_id = _pick(app, rng, "cards")["listId"]
    card_ids = app.state["lists"][list_id]["cardIds"]
    app.do("move_all_cards", list_id=list_id, form={"list": _other_list(app, rng, list_id)})
    yield
    for card_id in card_ids:
        app.do("drop_card", card_id=card_id, list_id=list_id)


def copy_and_archive_a_card(app, rng):
    card = _pick(app, rng, "cards")
    app.do("copy_card", card_id=card["id"], form={"title": "Slip", "list": card["listId"]})
    app.do("archive_card", card_id=card["id"])
    yield
    app.do("restore_card", card_id=card["id"])
    app.do("delete_card", card_id=_newest(app, "cards"))


def edit_a_card(app, rng):
    card = _pick(app, rng, "cards")
    at = {"card_id": card["id"]}
    app.do("rename_card", value="Slip", **at)
    app.do("describe_card", form={"text": "Slip"}, **at)
    app.do("watch_card", watching=True, **at)
    app.do("link_cover", form={"address": "https://example.com/a.png"}, **at)
    app.do("toggle_member", choice="u2", **at)
    yield
    app.do("rename_card", value=card["title"], **at)
    app.do("describe_card", form={"text": card["description"]}, **at)
    app.do("watch_card", watching=False, **at)
    app.do("set_cover", cover=card["cover"] and card["cover"]["value"], **at)
    app.do("toggle_member", choice="u2", **at)


def set_a_due_date(app, rng):
    card_id = rng.choice([key for key, card in app.state["cards"].items() if not card["dueDate"]])
    app.do("save_dates", card_id=card_id, form={"due": "Apr 1, 2026"})
    app.do("complete_card", card_id=card_id)
    yield
    app.do("remove_due_date", card_id=card_id)


def add_a_checklist(app, rng):
    card_id = _pick(app, rng, "cards")["id"]
    app.do("add_checklist", card_id=card_id, form={"title": "Slip"})
    at = {"card_id": card_id, "checklist_id": app.state["cards"][card_id]["checklists"][-1]["id"]}
    app.do("rename_checklist", value="Slips", **at)
    app.do("add_item", form={"title": "Slip"}, **at)
    item_id = app.state["cards"][card_id]["checklists"][-1]["items"][0]["id"]
    app.do("tick_item", item_id=item_id, **at)
    app.do("edit_item", item_id=item_id, form={"title": "Slips"}, **at)
    yield
    app.do("delete_item", item_id=item_id, **at)
    app.do("delete_checklist", **at)


def comment_and_attach(app, rng):
    card_id = _pick(app, rng, "cards")["id"]
    app.do("add_comment", card_id=card_id, form={"comment": "Slip"})
    comment_id = app.state["cards"][card_id]["comments"][0]["id"]
    app.do("edit_comment", card_id=card_id, comment_id=comment_id, form={"text": "Slips"})
    app.do("attach_files", card_id=card_id, files=[File("a.txt", "text/plain", b"a")])
    app.do("attach_link", card_id=card_id, form={"address": "https://example.com"})
    yield
    app.do("delete_comment", card_id=card_id, comment_id=comment_id)
    for attachment in app.state["cards"][card_id]["attachments"]:
        app.do("remove_attachment", card_id=card_id, attachment_id=attachment["id"])
