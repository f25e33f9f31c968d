BROWSING = ("notifications/*/read",)
FINAL = {
    "delete_for_good": "it deletes for good, after asking",
    "link_cover": "it is set_cover with a typed address, which `decorate` reverses",
    "choose_suggestion": "it changes a block's type or text, which `edit_blocks` reverses",
}


def _page(app, title):
    return next(page for page in app.state["pages"].values() if page["title"] == title)


def _newest(app, table):
    return list(app.state[table])[-1]


def _block(app, kind):
    """The arguments that name a block of this type on the handbook's page, and the block."""
    page = _page(app, "Company handbook")
    block = next(
        app.state["blocks"][key] for key in page["blockIds"] if app.state["blocks"][key]["type"] == kind
    )
    return {"page_id": page["id"], "block_id": block["id"]}, block


def _projects(app):
    return {"database_id": _page(app, "Projects")["id"]}


def decorate(app, rng):
    page = _page(app, "Vendors")
    at = {"page_id": page["id"]}
    app.do("rename_page", value="Slip", **at)
    app.do("set_icon", emoji="🔥", **at)
    app.do("set_cover", address="https://example.com/a.jpg", **at)
    app.do("toggle_favorite", **at)
    app.do("share_page", form={"email": "a@example.com", "permission": "Can view"}, **at)
    yield
    app.do("rename_page", value="Vendors", **at)
    app.do("set_icon", emoji=page["icon"], **at)
    app.do("set_cover", address=None, **at)
    app.do("toggle_favorite", **at)
    app.do("unshare_page", email="a@example.com", **at)


def add_pages(app, rng):
    before = set(app.state["pages"])
    app.do("add_page", database=rng.random() < 0.5)
    app.do("add_row", **_projects(app))
    app.do("duplicate_page", page_id=_page(app, "Company handbook")["id"])
    yield
    for key in set(app.state["pages"]) - before:
        app.do("trash_page", page_id=key)
        app.do("delete_for_good", page_id=key)


def trash(app, rng):
    key = _page(app, rng.choice(("Projects", "Vendors")))["id"]
    app.do("trash_page", page_id=key)
    yield
    app.do("restore_page", page_id=key)


def move_pages(app, rng):
    page, home = _page(app, "Kestrel Hosting"), _page(app, "Company handbook")
    app.do("drop_page", page_id=page["id"], target_id=home["id"])
    yield
    app.do("move_page", page_id=page["id"], target_id=page["parentId"])


def edit_blocks(app, rng):
    at, block = _block(app, "bullet-list")
    app.do("type_block", value="Slip", **at)
    app.do("turn_into", block_id=block["id"], kind="todo")
    app.do("flip_block", block_id=block["id"], name="checked")
    app.do("color_block", block_id=block["id"], name="color", color="red")
    app.do("set_callout_icon", block_id=_block(app, "callout")[1]["id"], emoji="🔥")
    yield
    app.do("type_block", value=block["content"], **at)
    app.do("flip_block", block_id=block["id"], name="checked")
    app.do("turn_into", block_id=block["id"], kind="code")
    app.do("set_language", block_id=block["id"], value="javascript")
    app.do("turn_into", block_id=block["id"], kind="bullet-list")
    app.do("color_block", block_id=block["id"], name="color", color="default")
    app.do("set_callout_icon", block_id=_block(app, "callout")[1]["id"], emoji="👋")


def split_block(app, rng):
    at, block = _block(app, "heading-2")
    app.do(
        "press_key", value="Enter", form={"before": block["content"][:3], "after": block["content"][3:]}, **at
    )
    yield
    app.do("press_key", value="Backspace", page_id=at["page_id"], block_id=_newest(app, "blocks"))


def add_blocks(app, rng):
    at, _ = _block(app, "callout")
    app.do("duplicate_block", **at)
    app.do("press_in_gap", value="Text", form={"before": "Slip"}, page_id=at["page_id"])
    app.do("add_block", **at)
    app.do("type_image_field", block_id=_newest(app, "blocks"), name="url", value="a.png")
    yield
    for _ in range(3):
        app.do("delete_block", page_id=at["page_id"], block_id=_newest(app, "blocks"))


def leave_an_empty_line(app, rng):
    app.do("add_block", **_block(app, "callout")[0])
    yield


def delete_and_move_blocks(app, rng):
    (table, _), (callout, _), other = (
        _block(app, "table"),
        _block(app, "callout"),
        _page(app, "Vendors")["id"],
    )
    app.do("move_block", target_id=other, **callout)
    app.do("delete_block", **table)
    yield
    app.do("restore_block")
    app.do("move_block", page_id=other, block_id=callout["block_id"], target_id=callout["page_id"])


def edit_table(app, rng):
    at = {"block_id": _block(app, "table")[1]["id"]}
    app.do("type_table_cell", row=0, column=0, value="Slip", **at)
    app.do("extend_table", by="column", **at)
    yield
    app.do("type_table_cell", row=0, column=0, value="Office", **at)
    app.do("shrink_table", column=3, **at)


def edit_cells(app, rng):
    row = app.state["pages"][rng.choice(_page(app, "Projects")["items"])]
    cells, at = row["properties"], {"row_id": row["id"]}
    app.do("enter_value", property_id="priority", form={"find": "Slip"}, **at)
    app.do("set_date", property_id="due", form={"date": "2030-01-01"}, **at)
    app.do("drop_card", property_id="status", source=cells["status"], name="", **at)
    yield
    app.do("delete_option", property_id="priority", name="Slip", **_projects(app))
    app.do("set_date", property_id="due", form={"date": cells["due"]}, **at)
    for key in ("priority", "status"):
        app.do("pick_value", property_id=key, name=cells[key], **at)


def edit_properties(app, rng):
    at = _projects(app)
    app.do("add_property", view_id="view-table", kind="text", **at)
    added = _page(app, "Projects")["properties"][-1]["id"]
    app.do("type_cell", row_id=_page(app, "Projects")["items"][0], property_id=added, value="Slip")
    app.do("rename_property", property_id="due", value="Slip", **at)
    app.do("rename_option", property_id="status", name="Done", value="Slip", **at)
    app.do("add_option", property_id="team", form={"option": "Slip"}, **at)
    yield
    app.do("delete_property", property_id=added, **at)
    app.do("rename_property", property_id="due", value="Due", **at)
    app.do("rename_option", property_id="status", name="Slip", value="Done", **at)
    app.do("delete_option", property_id="team", name="Slip", **at)


def edit_views(app, rng):
    at = _projects(app) | {"view_id": "view-board"}
    app.do("rename_view", value="Slip", **at)
    app.do("group_view", property_id="team", **at)
    app.do("toggle_property", property_id="due", **at)
    app.do("add_filter", property_id="team", **at)
    app.do("add_sort", property_id="due", **at)
    view = _page(app, "Projects")["views"][1]
    app.do("edit_rule", rules="filters", rule_id=view["filters"][0]["id"], name="value", value="Design", **at)
    yield
    app.do("rename_view", value="By status", **at)
    app.do("group_view", property_id="status", **at)
    app.do("toggle_property", property_id="due", **at)
    for rules in ("filters", "sorts"):
        app.do("remove_rule", rules=rules, rule_id=view[rules][0]["id"], **at)


def add_and_delete_views(app, rng):
    app.do("add_view", kind="gallery", **_projects(app))
    app.do("delete_view", view_id="view-calendar", **_projects(app))
    undo = app.toast
    yield
    app.do(undo.action, **undo.args)
    app.do("delete_view", view_id=_page(app, "Projects")["views"][-1]["id"], **_projects(app))


def comment(app, rng):
    old = next(iter(app.state["comments"]))
    app.do("resolve_comment", comment_id=old)
    app.do("add_comment", page_id=_page(app, "Vendors")["id"], form={"comment": "Slip"})
    app.do("edit_comment", comment_id=_newest(app, "comments"), form={"edited": "Still a slip"})
    yield
    app.do("resolve_comment", comment_id=old)
    app.do("delete_comment", comment_id=_newest(app, "comments"))


def change_settings(app, rng):
    start = app.state
    app.do("set_setting", name="notifEmail", value="")
    app.do("type_account", name="userName", value="Slip")
    app.do("rename_workspace", value="Slip")
    app.do("set_workspace_icon", emoji="🔥")
    app.do("add_teamspace", form={"teamspace": "Slip"})
    yield
    app.do("set_setting", name="notifEmail", value="on")
    app.do("type_account", name="userName", value=start["user"]["name"])
    app.do("rename_workspace", value=start["workspace"]["name"])
    app.do("set_workspace_icon", emoji="")
    app.do("remove_teamspace", teamspace_id=app.state["settings"]["teamspaces"][0]["id"])
