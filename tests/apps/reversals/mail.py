BROWSING = ("emails/*/read",)
FINAL = {
    "send": "a sent message has reached its recipients",
    "send_reply": "a sent message has reached its recipients",
    "empty_trash": "it deletes for good",
}


def _in_inbox(app, rng):
    return rng.choice([email for email in app.state["emails"] if email["folder"] == "inbox"])


def mark(app, rng):
    email, flag = _in_inbox(app, rng), rng.choice(("starred", "important"))
    app.do("mark", ids=[email["id"]], flag=flag, to=not email[flag])
    yield
    app.do("mark", ids=[email["id"]], flag=flag, to=email[flag])


def file_away(app, rng):
    ids = [_in_inbox(app, rng)["id"]]
    app.do("move", ids=ids, folder=rng.choice(("archive", "spam")))
    yield
    app.do("move", ids=ids, folder="inbox")


def snooze(app, rng):
    ids = [_in_inbox(app, rng)["id"]]
    app.do("snooze", ids=ids, until="Tomorrow")
    yield
    app.do("move", ids=ids, folder="inbox")


def delete(app, rng):
    app.do("delete", ids=[_in_inbox(app, rng)["id"]])
    yield
    app.do("undo")


def apply_label(app, rng):
    email = _in_inbox(app, rng)
    label = rng.choice([label["id"] for label in app.state["labels"] if label["id"] not in email["labels"]])
    app.do("set_label", ids=[email["id"]], label=label, to=True)
    yield
    app.do("set_label", ids=[email["id"]], label=label, to=False)


def make_label(app, rng):
    app.do("save_label", label=None, form={"name": "Slip", "color": "#22c55e"})
    yield
    app.do("delete_label", label=app.state["labels"][-1]["id"])


def delete_label_and_make_it_again(app, rng):
    label = rng.choice(app.state["labels"])
    ids = [email["id"] for email in app.state["emails"] if label["id"] in email["labels"]]
    app.do("delete_label", label=label["id"])
    yield
    app.do("save_label", label=None, form={"name": label["name"], "color": label["color"]})
    app.do("set_label", ids=ids, label=app.state["labels"][-1]["id"], to=True)


def write_draft(app, rng):
    app.do("compose")
    app.do("save_draft", form={"subject": "Slip", "body": "Half a thought"})
    yield
    app.do("discard_draft")
