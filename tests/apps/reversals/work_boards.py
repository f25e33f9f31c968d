from cuakit.apps.web import File

BROWSING = ("ui", "items/*/isSelected", "notifications/*/isRead")
FINAL = {}


def _item(app, rng, column="status"):
    """An item that has such a column, and the arguments that name its cell."""
    items = app.state["items"].values()
    item, key = rng.choice([(item, key) for item in items for key in item["columnValues"] if column in key])
    return item["columnValues"][key]["value"], {"item_id": item["id"], "column_id": key}


def _newest(app, table):
    return list(app.state[table])[-1]


def choose_in_cells(app, rng):
    (status, at), (_, owner), (area, dropdown) = (
        _item(app, rng, name) for name in ("status", "owner", "area")
    )
    app.do("set_status", key=str((status + 1) % 4), **at)
    app.do("toggle_choice", key="user-8", **owner)
    app.do("set_cell", to=None, **dropdown)
    yield
    app.do("set_status", key=str(status), **at)
    app.do("toggle_choice", key="user-8", **owner)
    app.do("set_cell", to=area, **dropdown)


def type_in_cells(app, rng):
    (due, date), (span, timeline), (cost, budget) = (
        _item(app, rng, n) for n in ("due", "timeline", "budget")
    )
    app.do("set_date", form={"date": "2030-01-01"}, **date)
    app.do("set_timeline", form={"start": "2030-01-01", "end": "2030-01-02"}, **timeline)
    app.do("show", editing="cell")
    app.do("type_cell", form={"entry": "1"}, **budget)
    yield
    app.do("set_date", form={"date": due}, **date)
    app.do("set_timeline", form=span, **timeline)
    app.do("show", editing="cell")
    app.do("type_cell", form={"entry": str(cost)}, **budget)


def rename(app, rng):
    table, field = rng.choice((("items", "name"), ("groups", "title"), ("boards", "description")))
    record = rng.choice(list(app.state[table].values()))
    app.do("show", editing="name")
    app.do("rename", table=table, record_id=record["id"], field=field, form={"entry": "Slip"})
    yield
    app.do("show", editing="name")
    app.do("rename", table=table, record_id=record["id"], field=field, form={"entry": record[field]})


def flip(app, rng):
    table, record, flag = rng.choice(
        (("boards", "board-2", "isFavorite"), ("groups", "group-1", "isCollapsed"))
    )
    app.do("flip", table=table, record_id=record, flag=flag)
    yield
    app.do("flip", table=table, record_id=record, flag=flag)


def add_items(app, rng):
    before = set(app.state["items"])
    app.do("new_item", board_id="board-1")
    app.do("add_item", board_id="board-1", group_id="group-2", form={"name": "Slip"})
    app.do("post_update", item_id=_newest(app, "items"), form={"body": "Slip"})
    app.do("duplicate", ids=["item-1"])
    yield
    app.do("delete", ids=sorted(set(app.state["items"]) - before))


def move_and_archive(app, rng):
    app.do("move", ids=["item-1"], group_id="group-2")
    app.do("archive", ids=["item-1"])
    yield
    app.do("restore", ids=["item-1"])
    app.do("move", ids=["item-1"], group_id="group-1")


def post_update(app, rng):
    app.do("post_update", item_id="item-2", form={"body": "Slip"})
    app.do("edit_update", update_id=_newest(app, "updates"), form={"revised": "Still a slip"})
    yield
    app.do("delete_updates", ids=[_newest(app, "updates")])


def attach(app, rng):
    app.do("attach", item_id="item-2", files=[File("a.txt", "text/plain", b"a")])
    yield
    app.do("remove_file", item_id="item-2", file_id=app.state["items"]["item-2"]["files"][-1]["id"])


def add_group(app, rng):
    app.do("add_group", board_id="board-1", form={"color": "#579BFC"})
    app.do("add_item", board_id="board-1", group_id=_newest(app, "groups"), form={"name": "Slip"})
    yield
    app.do("delete_group", group_id=_newest(app, "groups"))


def color_group(app, rng):
    color = app.state["groups"]["group-1"]["color"]
    app.do("color_group", group_id="group-1", color="#FFCB00")
    yield
    app.do("color_group", group_id="group-1", color=color)


def add_view(app, rng):
    app.do("add_view", board_id="board-1", kind=rng.choice(("table", "kanban")))
    yield
    app.do("delete_view", board_id="board-1", view_id=app.state["ui"]["activeViewId"])


def add_board(app, rng):
    app.do("add_board", workspace_id="ws-2")
    yield
    app.do("delete_board", board_id=_newest(app, "boards"))
