from cuakit.apps.web import File

BROWSING = ("selectedItems", "viewMode", "sortConfig", "items/*/accessedAt")
FINAL = {"empty_trash": "it deletes for good"}


def _given(app):
    """Not what earlier slips have left in the trash."""
    return [item for item in app.initial["items"].values() if not item["trashed"]]


def _any(app, rng, *kinds):
    return rng.choice([item for item in _given(app) if not kinds or item["type"] in kinds])


def _newest(app):
    return [list(app.state["items"])[-1]]


def rename(app, rng):
    item = _any(app, rng)
    app.do("rename", item_id=item["id"], form={"name": "Slip"})
    yield
    app.do("rename", item_id=item["id"], form={"name": item["name"]})


def describe(app, rng):
    item = _any(app, rng)
    app.do("describe", item_id=item["id"], form={"description": "Slip"})
    yield
    app.do("describe", item_id=item["id"], form={"description": item["description"]})


def edit(app, rng):
    item = _any(app, rng, "text", "doc", "spreadsheet")
    app.do("save_content", item_id=item["id"], form={"content": "Slip"})
    yield
    app.do("save_content", item_id=item["id"], form={"content": item["content"]})


def color(app, rng):
    folder = _any(app, rng, "folder")
    app.do("set_color", item_id=folder["id"], color="#F06292")
    yield
    app.do("set_color", item_id=folder["id"], color=folder["color"])


def star(app, rng):
    item = _any(app, rng)
    app.do("star", ids=[item["id"]], to=not item["starred"])
    yield
    app.do("star", ids=[item["id"]], to=item["starred"])


def move(app, rng):
    item = _any(app, rng, "pdf", "doc")
    folders = [each["id"] for each in _given(app) if each["type"] == "folder"]
    app.do(
        "move", ids=[item["id"]], parent=rng.choice([each for each in folders if each != item["parentId"]])
    )
    yield
    app.do("move_to_chosen", ids=[item["id"]], form={"parent": item["parentId"] or ""})


def trash(app, rng):
    ids = [_any(app, rng)["id"]]
    app.do("trash", ids=ids)
    yield
    app.do("restore", ids=ids)


def share(app, rng):
    item_id = _any(app, rng)["id"]
    app.do("share", ids=[item_id], form={"people": "guest@example.org", "role": "viewer"})
    yield
    app.do("unshare", item_id=item_id, user_id="guest@example.org")


def change_access(app, rng):
    item = rng.choice([item for item in _given(app) if item["sharedWith"]])
    user_id, role = item["sharedWith"][0]["userId"], item["sharedWith"][0]["role"]
    app.do("unshare", item_id=item["id"], user_id=user_id)
    yield
    app.do("share", ids=[item["id"]], form={"people": app.state["users"][user_id]["email"], "role": "editor"})
    app.do("set_role", item_id=item["id"], user_id=user_id, form={"role": role})


def make_files(app, rng):
    app.do("new_folder", parent=None, form={"name": "Slip"})
    [folder] = _newest(app)
    app.do("new_native", parent=folder, kind="doc")
    app.do("new_text_file", parent=folder, form={"name": "notes"})
    yield
    app.do("trash", ids=[folder])


def upload(app, rng):
    app.do("upload", parent=None, files=[File("a.txt", "text/plain", b"a")])
    yield
    app.do("trash", ids=_newest(app))
    app.do("delete_forever", ids=_newest(app))


def copy(app, rng):
    app.do("duplicate", ids=[_any(app, rng)["id"]])
    yield
    app.do("trash", ids=[app.view.fresh])
