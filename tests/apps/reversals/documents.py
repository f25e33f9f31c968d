BROWSING = ("ui",)
FINAL = {}


def _doc(app, rng):
    return rng.choice(list(app.state["documents"].values()))


def create(app, rng):
    app.do("create", starter=rng.choice(("Blank", "Letter")))
    yield
    app.do("delete", doc_id=app.state["ui"]["currentDocId"])


def duplicate(app, rng):
    app.do("duplicate", doc_id=_doc(app, rng)["id"])
    yield
    app.do("delete", doc_id=app.state["ui"]["currentDocId"])


def rename(app, rng):
    doc = _doc(app, rng)
    app.do("rename", doc_id=doc["id"], form={"title": "Slip"})
    yield
    app.do("rename", doc_id=doc["id"], form={"title": doc["title"]})


def star(app, rng):
    doc_id = _doc(app, rng)["id"]
    app.do("star", doc_id=doc_id)
    yield
    app.do("star", doc_id=doc_id)


def move(app, rng):
    doc_id = _doc(app, rng)["id"]
    app.do("move", doc_id=doc_id, form={"folder": "Archive"})
    yield
    app.do("move", doc_id=doc_id, form={"folder": "My Drive"})


def edit(app, rng):
    doc = _doc(app, rng)
    app.do("save_content", doc_id=doc["id"], value="<p>Slip</p>")
    yield
    app.do("save_content", doc_id=doc["id"], value=doc["content"])


def edit_and_restore(app, rng):
    doc_id = _doc(app, rng)["id"]
    app.do("name_version", doc_id=doc_id, form={"label": "Slip"})
    version = {"doc_id": doc_id, "version_id": app.state["documents"][doc_id]["versions"][0]["id"]}
    app.do("save_content", doc_id=doc_id, value="<p>Slip</p>")
    yield
    app.do("restore_version", **version)
    app.do("delete_version", **version)


def set_up_page(app, rng):
    doc_id = _doc(app, rng)["id"]
    app.do(
        "set_up_page", doc_id=doc_id, form={"pageSize": "A4", "orientation": "landscape", "margins": "wide"}
    )
    app.do("set_sections", doc_id=doc_id, form={"header": "Slip"})
    yield
    app.do(
        "set_up_page",
        doc_id=doc_id,
        form={"pageSize": "Letter", "orientation": "portrait", "margins": "normal"},
    )
    app.do("set_sections", doc_id=doc_id)


def change_access(app, rng):
    doc = rng.choice([doc for doc in app.state["documents"].values() if doc["sharedWith"]])
    entry = rng.choice(doc["sharedWith"])
    address = next(user["email"] for user in app.state["users"] if user["id"] == entry["userId"])
    app.do("unshare", doc_id=doc["id"], user_id=entry["userId"])
    yield
    app.do("share", doc_id=doc["id"], form={"people": address, "role": "viewer"})
    app.do("set_role", doc_id=doc["id"], user_id=entry["userId"], form={"role": entry["permission"]})


def share_link(app, rng):
    doc = rng.choice([doc for doc in app.state["documents"].values() if not doc["linkSharing"]["enabled"]])
    app.do("set_link_access", doc_id=doc["id"], value="anyone")
    app.do("set_link_role", doc_id=doc["id"], form={"role": "editor"})
    yield
    app.do("set_link_access", doc_id=doc["id"], value="restricted")


def comment(app, rng):
    app.do("add_comment", doc_id=_doc(app, rng)["id"], form={"content": "Slip"})
    yield
    app.do("delete_comment", comment_id=app.state["comments"][-1]["id"])


def reply(app, rng):
    comment_id = app.state["comments"][0]["id"]
    app.do("reply", comment_id=comment_id, form={f"reply:{comment_id}": "Slip"})
    which = {"comment_id": comment_id, "reply_id": app.state["comments"][0]["replies"][-1]["id"]}
    app.do("edit_remark", **which, form={"edited": "Still a slip"})
    yield
    app.do("delete_reply", **which)


def resolve(app, rng):
    comment_id = rng.choice(app.state["comments"])["id"]
    app.do("resolve", comment_id=comment_id)
    yield
    app.do("resolve", comment_id=comment_id)


def delete_comment(app, rng):
    app.do("delete_comment", comment_id=rng.choice(app.state["comments"])["id"])
    yield
    app.do("restore_comment")
