from cuakit.apps.mail.state import BOXES, system_label
from cuakit.apps.web import File

BROWSING = ("emails/*/read",)
FINAL = {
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


def delete_and_move_back(app, rng):
    email = rng.choice([email for email in app.state["emails"] if email["folder"] in ("sent", "archive")])
    app.do("delete", ids=[email["id"]])
    yield
    app.do("move", ids=[email["id"]], folder=email["folder"])


def edit_label(app, rng):
    label = rng.choice(app.state["labels"])
    app.do("save_label", label=label["id"], form={"name": "Slip", "color": "#ec4899"})
    yield
    app.do("save_label", label=label["id"], form={"name": label["name"], "color": label["color"]})


def _settings_form(app):
    settings = app.state["settings"]
    form = {
        name: str(settings[name])
        for name in ("density", "undoSend", "signature", "replyBehavior", "language")
    }
    return form | {
        "tab": [name for name, shown in settings["categoryTabs"].items() if shown],
        "box": [system_label(box) for box in BOXES],
        "label": [label["id"] for label in app.state["labels"]],
    }


def change_settings(app, rng):
    form = _settings_form(app)
    slips = {
        "density": "compact",
        "undoSend": "30",
        "signature": "",
        "tab": ["forums"],
        "box": [],
        "label": [],
    }
    app.do("save_settings", form=form | slips)
    yield
    app.do("save_settings", form=form)


def hide_a_new_label(app, rng):
    form = _settings_form(app)
    app.do("save_label", label=None, form={"name": "Slip", "color": "#22c55e"})
    app.do("save_settings", form=form)
    yield
    app.do("delete_label", label=app.state["labels"][-1]["id"])


def write_reply(app, rng):
    app.do("reply", email=_in_inbox(app, rng)["id"], everyone=True)
    app.do("attach", files=[File("a.txt", "text/plain", b"a")])
    app.do("detach", position=0)
    app.do("close_compose", form={"subject": "Re: Slip", "body": "Half a thought"})
    yield
    app.do("open_draft", draft=app.state["drafts"][-1]["id"])
    app.do("discard_draft")


def schedule(app, rng):
    app.do("compose")
    app.do("send", when="Tomorrow morning", form={"to": "ann@example.com", "subject": "Slip"})
    yield
    app.do("cancel_send", email=app.state["emails"][0]["id"])
    app.do("discard_draft")
