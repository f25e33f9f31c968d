from cuakit.apps.sales.kinds import KINDS
from cuakit.apps.web import File

BROWSING = ()
FINAL = {}


def _pick(app, rng, key):
    record = rng.choice(app.state[key])
    return record, record[KINDS[key].id_name]


def _delete_newest(app, key):
    app.do("delete_records", key=key, record_ids=[app.state[key][-1][KINDS[key].id_name]])


def _form(key, record):
    usual = {name: "0" if field.numeric else field.default for name, field in KINDS[key].fields.items()}
    return usual | {name: str(value) for name, value in record.items()}


def add_a_record(app, rng):
    key = rng.choice(list(KINDS))
    app.do("add_record", key=key, form=_form(key, _pick(app, rng, key)[0]))
    yield
    _delete_newest(app, key)


def edit_a_record(app, rng):
    key = rng.choice(list(KINDS))
    record, record_id = _pick(app, rng, key)
    slip = {"description": "Slip", "ownerId": "user-9", "closeDate": "2030-01-01", "status": "Closed"}
    app.do("edit_record", key=key, record_id=record_id, form=_form(key, record | slip))
    yield
    app.do("edit_record", key=key, record_id=record_id, form=_form(key, record))


def change_stage(app, rng):
    deal, record_id = _pick(app, rng, "opportunities")
    app.do("set_status", key="opportunities", record_id=record_id, status="Value Proposition")
    yield
    app.do("set_status", key="opportunities", record_id=record_id, status=deal["stage"])


def change_owner(app, rng):
    lead, record_id = _pick(app, rng, "leads")
    at = {"key": "leads", "record_ids": [record_id], "name": "ownerId"}
    app.do("set_field", form={"ownerId": "user-9"}, **at)
    yield
    app.do("set_field", form={"ownerId": lead["ownerId"]}, **at)


def clone_and_convert(app, rng):
    lead, lead_id = _pick(app, rng, "leads")
    app.do("clone_lead", lead_id=lead_id)
    app.do("convert_lead", lead_id=lead_id, form={"account": "on", "contact": "on", "account_name": "Slip"})
    yield
    app.do("set_status", key="leads", record_id=lead_id, status=lead["status"])
    for key in ("leads", "accounts", "contacts"):
        _delete_newest(app, key)


def add_a_task(app, rng):
    app.do("add_activity", event=False, form={"subject": "Slip"})
    at = {"activity_id": app.state["activities"][-1]["activityId"]}
    app.do("edit_activity", form={"subject": "Another slip"}, **at)
    yield
    app.do("delete_activity", **at)


def complete_a_task(app, rng):
    task = rng.choice([task for task in app.state["activities"] if task["status"] != "Completed"])
    app.do("complete_task", activity_id=task["activityId"], done=True)
    yield
    app.do("complete_task", activity_id=task["activityId"], done=False)


def use_the_feed(app, rng):
    post_id = rng.choice(app.state["chatterPosts"])["postId"]
    app.do("add_comment", post_id=post_id, form={f"comment{post_id}": "Slip"})
    app.do("add_post", form={"post": "Slip"})
    app.do("like", post_id=post_id)
    app.do("follow", user_id="user-2")
    yield
    post = next(post for post in app.state["chatterPosts"] if post["postId"] == post_id)
    app.do("delete_said", post_id=post_id, comment_id=post["comments"][-1]["commentId"])
    app.do("delete_said", post_id=app.state["chatterPosts"][-1]["postId"])
    app.do("like", post_id=post_id)
    app.do("follow", user_id="user-2")


def change_profile_and_settings(app, rng):
    user = {"timezone": "America/New_York", "locale": "en-US", "theme": "lightning"} | app.state["user"]
    settings = {name: "on" if value is True else value for name, value in user.pop("settings").items()}
    app.do("save_profile", form=user | {"theme": "dark", "phone": "1"})
    app.do("save_settings", form={"language": "French", "timezone": "UTC"})
    yield
    app.do("save_profile", form=user)
    app.do("save_settings", form=settings)


def add_other_things(app, rng):
    app.do("upload", files=[File("a.txt", "text/plain", b"a")])
    app.do("add_dashboard", form={"name": "Slip", "chartType": "pie"})
    app.do("dismiss", notification_id="overdue-1")
    yield
    app.do("delete_file", file_id=app.state["files"][-1]["fileId"])
    app.do("delete_dashboard", dashboard_id=app.state["dashboards"][-1]["dashboardId"])
    app.do("undo_dismiss", notification_id="overdue-1")
