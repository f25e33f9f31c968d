BROWSING = ("notifications/*/read",)
FINAL = {
    "start_sprint": "a started sprint cannot be planned again",
    "complete_sprint": "a sprint cannot be reopened",
}


def _pick(app, rng):
    issue = rng.choice(app.state["issues"])
    return issue, {"issue_id": issue["id"]}


def create_an_issue(app, rng):
    app.do("create_issue", form={"projectId": "p1", "summary": "Slip", "type": "Bug", "priority": "Low"})
    new = app.state["issues"][-1]["id"]
    app.do("add_comment", issue_id=new, form={"comment": "Slip"})
    app.do("link_issue", issue_id=app.state["issues"][0]["id"], choice=new)
    yield
    app.do("delete_issue", issue_id=new)


def type_in_fields(app, rng):
    issue, at = _pick(app, rng)
    for field in ("summary", "description", "storyPoints"):
        app.do("type_field", field=field, value="99", **at)
    yield
    for field in ("summary", "description", "storyPoints"):
        app.do("type_field", field=field, value=str(issue[field]), **at)


def choose_in_fields(app, rng):
    issue, at = _pick(app, rng)
    field = rng.choice(("assigneeId", "reporterId", "sprintId", "epicId", "type", "priority"))
    app.do("choose_field", field=field, choice="other", **at)
    yield
    app.do("choose_field", field=field, choice=issue[field] or "", **at)


def start_work(app, rng):
    issue = rng.choice([issue for issue in app.state["issues"] if issue["status"] == "To Do"])
    app.do("move_issue", issue_id=issue["id"], choice="In Progress")
    yield
    app.do("move_issue", issue_id=issue["id"], choice="To Do")


def edit_in_bulk(app, rng):
    issue, _ = _pick(app, rng)
    app.do("show", picked=[issue["id"]])
    app.do("bulk_edit", field="priority", choice="Lowest")
    yield
    app.do("show", picked=[issue["id"]])
    app.do("bulk_edit", field="priority", choice=issue["priority"])


def label_and_link(app, rng):
    _, at = _pick(app, rng)
    app.do("add_label", form={"label": "slip"}, **at)
    app.do("link_issue", choice="i0", **at)
    yield
    app.do("remove_label", label="slip", **at)
    app.do("unlink_issue", name="i0", **at)


def add_a_subtask(app, rng):
    at = {"issue_id": app.state["issues"][0]["id"]}
    app.do("add_subtask", form={"subtask": "Slip"}, **at)
    at["subtask_id"] = app.state["issues"][0]["subtasks"][-1]["id"]
    app.do("tick_subtask", value="on", **at)
    yield
    app.do("delete_subtask", **at)


def comment(app, rng):
    old = rng.choice(app.state["comments"])
    app.do("add_comment", form={"comment": "Slip"}, **_pick(app, rng)[1])
    app.do("edit_comment", comment_id=old["id"], form={"content": "Slip"})
    yield
    app.do("delete_comment", comment_id=app.state["comments"][-1]["id"])
    app.do("edit_comment", comment_id=old["id"], form={"content": old["content"]})


def plan_a_sprint(app, rng):
    app.do("create_sprint", project_id="p1")
    at = {"sprint_id": app.state["sprints"][-1]["id"]}
    app.do("edit_sprint", form={"name": "Slip"}, **at)
    yield
    app.do("delete_sprint", **at)


def edit_a_project(app, rng):
    project = rng.choice(app.state["projects"])
    app.do("save_project", project_id=project["id"], form={"name": "Slip", "description": "Slip"})
    yield
    app.do("save_project", project_id=project["id"], form=project)
