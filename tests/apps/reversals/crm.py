from cuakit.apps.crm.kinds import KINDS
from cuakit.apps.web import File

BROWSING = ()
FINAL = {}


def _undo(app):
    app.do(app.toast.action, **app.toast.args)


def _any(app, rng, key):
    return rng.choice(app.state[key])


def _form(key, record):
    """What the edit form holds when it opens."""
    form = {}
    for known in KINDS[key].fields:
        stored = record.get(known.name)
        form[known.name] = stored if isinstance(stored, list) else "" if stored is None else str(stored)
        if known.control == "moment":
            form[f"{known.name}Time"] = stored[11:16]
    return form


def create(app, rng):
    key = rng.choice(list(KINDS))
    app.do("save_record", key=key, record=None, form=_form(key, _any(app, rng, key)))
    made = app.state[key][-1]["id"]
    if KINDS[key].takes_notes:
        app.do("add_note", key=key, record=made, form={"note": "Slip"})
    yield
    app.do("delete_records", key=key, records=[made])


def edit(app, rng):
    key = rng.choice(list(KINDS))
    record = _any(app, rng, key)
    form = _form(key, record)
    app.do("save_record", key=key, record=record["id"], form=form | {KINDS[key].fields[0].name: "Slip"})
    yield
    app.do("save_record", key=key, record=record["id"], form=form)


def delete(app, rng):
    key = rng.choice(list(KINDS))
    app.do("delete_records", key=key, records=[each["id"] for each in rng.sample(app.state[key], 2)])
    yield
    _undo(app)


def move_deal(app, rng):
    deal = rng.choice([each for each in app.state["deals"] if each["stage"] != "closed_won"])
    app.do("move_card", key="deals", record=deal["id"], to="closed_won")
    yield
    app.do("move_card", key="deals", record=deal["id"], to=deal["stage"])


def close_or_reopen_ticket(app, rng):
    ticket = _any(app, rng, "tickets")
    app.do("move_card", key="tickets", record=ticket["id"], to="new" if ticket["closeDate"] else "closed")
    yield
    app.do("move_card", key="tickets", record=ticket["id"], to=ticket["status"])


def assign(app, rng):
    contact = _any(app, rng, "contacts")
    app.do("assign", key="contacts", records=[contact["id"]], form={"owner": "Slip"})
    yield
    app.do("assign", key="contacts", records=[contact["id"]], form={"owner": contact["owner"]})


def toggle(app, rng):
    task, form = _any(app, rng, "tasks")["id"], _any(app, rng, "forms")["id"]
    toggles = (("tick_task", {"task": task}), ("toggle_form", {"form_id": form}), ("toggle_sidebar", {}))
    for action, given in toggles:
        app.do(action, **given)
    yield
    for action, given in toggles:
        app.do(action, **given)


def duplicate_template(app, rng):
    app.do("duplicate_template", template=_any(app, rng, "templates")["id"])
    yield
    app.do("delete_records", key="templates", records=[app.state["templates"][-1]["id"]])


def import_contacts(app, rng):
    app.do("import_pasted", key="contacts", form={"csv": "email\na@example.com"})
    app.do("import_files", key="contacts", files=[File("a.csv", "text/csv", b"email\nb@example.com")])
    yield
    app.do("delete_records", key="contacts", records=[each["id"] for each in app.state["contacts"][-2:]])


def write_note(app, rng):
    app.do("add_note", key="deals", record=_any(app, rng, "deals")["id"], form={"note": "Slip"})
    yield
    app.do("delete_note", note=app.state["notes"][-1]["id"])


def change_note(app, rng):
    note = _any(app, rng, "notes")
    app.do("save_note", note=note["id"], form={"body": "Slip"})
    app.do("delete_note", note=note["id"])
    yield
    _undo(app)
    app.do("save_note", note=note["id"], form={"body": note["body"]})


def change_settings(app, rng):
    settings = app.state["appState"]
    app.do("save_settings", form={"name": "Slip"})
    yield
    switches = {name: "on" for name, is_on in settings["crmSettings"].items() if is_on}
    app.do("save_settings", form={"name": settings["currentUser"]["name"], **switches})
