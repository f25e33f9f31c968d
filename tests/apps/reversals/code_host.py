BROWSING = ()
FINAL = {
    "merge": "a merge cannot be taken back",
    "submit_review": "a review can only be followed by another",
    "rerun": "a workflow run stays in the history",
    "add_pull": "a pull request can be closed, but not deleted",
}


def _pick(app, rng, key):
    return rng.choice(app.state[key])


def _delete(app, key, position=-1):
    app.do("delete_record", key=key, record_id=app.state[key][position]["id"])


def _delete_newest_repo(app):
    repo = app.state["repos"][-1]
    app.do("delete_repo", repo_id=repo["id"], form={"confirmation": repo["name"]})


def star_and_watch(app, rng):
    repo_id = _pick(app, rng, "repos")["id"]
    for field in ("stars", "watchers"):
        app.do("toggle_count", repo_id=repo_id, field=field)
    yield
    for field in ("stars", "watchers"):
        app.do("toggle_count", repo_id=repo_id, field=field)


def create_and_fork(app, rng):
    app.do("fork", repo_id=_pick(app, rng, "repos")["id"], form={"name": "copy"})
    app.do("add_repo", form={"name": "slip", "readme": "on", "license": "MIT"})
    yield
    _delete_newest_repo(app)
    _delete_newest_repo(app)


def change_settings(app, rng):
    repo = _pick(app, rng, "repos")
    usual = {"visibility": "public", "defaultBranch": "main"}
    app.do("save_settings", repo_id=repo["id"], form=usual | {"name": "slip"})
    yield
    texts = {"name": repo["name"], "description": repo["description"], "topics": ", ".join(repo["topics"])}
    features = dict.fromkeys(("hasWiki", "hasIssues", "hasProjects"), "on")
    app.do("save_settings", repo_id=repo["id"], form=usual | texts | features)


def add_records(app, rng):
    repo_id = _pick(app, rng, "repos")["id"]
    form = {"title": "Slip", "name": "slip", "color": "#fff", "category": "Ideas", "tag": "v9"}
    app.do("add_issue", repo_id=repo_id, form=form)
    app.do("save_label", repo_id=repo_id, label_id=None, form=form)
    app.do("save_milestone", repo_id=repo_id, milestone_id=None, form=form)
    app.do("save_wiki_page", repo_id=repo_id, page_id=None, form=form)
    app.do("save_discussion", repo_id=repo_id, discussion_id=None, form=form)
    app.do("save_release", repo_id=repo_id, release_id=None, form=form)
    yield
    for key in ("issues", "labels", "milestones", "wiki", "discussions"):
        _delete(app, key)
    _delete(app, "releases", 0)


def edit_and_close(app, rng):
    key = rng.choice(("issues", "pullRequests"))
    item = _pick(app, rng, key)
    at = {"key": key, "item_id": item["id"]}
    app.do("edit_item", form={"title": "Slip"}, **at)
    app.do("set_status", status="closed" if item["status"] == "open" else "open", **at)
    yield
    app.do("edit_item", form={name: item[name] for name in ("title", "description")}, **at)
    app.do("set_status", status=item["status"], **at)


def triage(app, rng):
    issue = _pick(app, rng, "issues")
    toggles = {
        "assignees": app.state["users"][1]["username"],
        "labels": "bug",
        "milestone": issue["milestone"] or "v2.4",
    }
    for field, choice in toggles.items():
        app.do("choose", key="issues", item_id=issue["id"], field=field, choice=choice)
    app.do("move_card", item_id=issue["id"], column="done")
    app.do("pin", item_id=issue["id"], pinned=True)
    yield
    for field, choice in toggles.items():
        app.do("choose", key="issues", item_id=issue["id"], field=field, choice=choice)
    app.do("move_card", item_id=issue["id"], column=issue["column"])
    app.do("pin", item_id=issue["id"], pinned=False)


def comment_and_react(app, rng):
    item_id = app.state["issues"][0]["id"]
    app.do("post_comment", key="issues", item_id=item_id, form={"comment": "Slip"})
    at = {"key": "issues", "item_id": item_id, "comment_id": app.state["issues"][0]["comments"][-1]["id"]}
    app.do("edit_comment", form={"content": "Worse"}, **at)
    app.do("react", item_id=item_id, comment_id="", reaction="heart")
    yield
    app.do("delete_comment", **at)
    app.do("react", item_id=item_id, comment_id="", reaction="heart")


def draft_and_ask_for_review(app, rng):
    item_id, user = _pick(app, rng, "pullRequests")["id"], app.state["users"][4]["username"]
    app.do("set_draft", item_id=item_id, draft=True)
    app.do("toggle_reviewer", item_id=item_id, choice=user)
    yield
    app.do("set_draft", item_id=item_id, draft=False)
    app.do("toggle_reviewer", item_id=item_id, choice=user)


def edit_a_file(app, rng):
    file = _pick(app, rng, "files")
    app.do("commit_file", file_id=file["id"], form={"content": "slip"})
    yield
    app.do("commit_file", file_id=file["id"], form={"content": file["content"]})


def add_a_branch(app, rng):
    app.do("add_branch", repo_id="r1", form={"name": "slip", "source": "main"})
    branch_id = app.state["branches"][-1]["id"]
    app.do("delete_branch", branch_id=branch_id)
    app.do("restore_branch")
    yield
    app.do("delete_branch", branch_id=branch_id)


def close_a_milestone(app, rng):
    milestone_id = _pick(app, rng, "milestones")["id"]
    app.do("set_milestone_state", milestone_id=milestone_id, status="closed")
    yield
    app.do("set_milestone_state", milestone_id=milestone_id, status="open")


def read_notifications(app, rng):
    app.do("open_notification", notification_id=_pick(app, rng, "notifications")["id"])
    app.do("mark_all_read")
    yield
    for notification in app.state["notifications"]:
        app.do("mark_read", notification_id=notification["id"], read=False)
