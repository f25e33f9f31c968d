import re
from random import Random

import pytest

from cuakit.apps.code_host.diffs import diff
from cuakit.authoring import back, click, drag, element, fill, select
from cuakit.testing import ConformanceError, HeadlessApp

REPO = "/octocat/hello"
DAY = "2026-03-02T09:00:00Z"


def world():
    def own(record_id, **fields):
        return {"id": record_id, "repoId": "r1", **fields}

    said = {"id": "c1", "authorId": "u2", "content": "Me too", "reactions": {"eyes": 2}}
    return {
        "currentUser": {"id": "u1", "username": "octocat"},
        "users": [{"id": "u2", "username": "mojombo", "name": "Tom Reed", "bio": "Builds things"}],
        "repos": [
            {
                "id": "r1",
                "ownerId": "u1",
                "name": "hello",
                "stars": 5,
                "description": " Hi ",
                "updatedAt": DAY,
            }
        ],
        "branches": [own("b1", name="main", lastCommitId="abc1234"), own("b2", name="topic")],
        "files": [
            own("f1", path="README.md", content="# Welcome"),
            own("f2", path="src/a.py", content="one\ntwo\n"),
            own("f3", path="src/a.py", content="one\nthree\n", branch="topic"),
        ],
        "commits": [own("abc1234", message="First", authorId="u2", date=DAY, additions=7)],
        "issues": [
            own("i1", number=1, title="Crash", labels=["ui"], milestone="v1", authorId="u2", comments=[said]),
            own("i2", number=2, title="Old", status="closed"),
        ],
        "pullRequests": [
            own("p1", number=3, title="Fix", baseBranch="main", compareBranch="topic", isDraft=True)
            | {"checks": [{"name": "lint", "status": "failure"}]}
        ],
        "labels": [own("l1", name="ui", color="#123456")],
        "milestones": [own("m1", title="v1", dueDate="2026-04-01T12:00:00Z")],
        "actions": [own("a1", name="CI", status="failure", runNumber=8, branch="topic")],
        "notifications": [
            own("n1", title="Ping", issueNumber=3),
            own("n2", title="Pong"),
            own("n3", title="Pang"),
        ],
    }


def ok(label="Save"):
    return click("button", label, within=element("dialog"))


def choose(field, choice):
    return click("button", f"Edit {field}"), click("menuitemcheckbox", choice)


def has(record, **fields):
    return {name: record[name] for name in fields} == fields


@pytest.fixture
def at(open_app):
    return lambda route, state=None: open_app("code_host", state or world(), REPO + route)


def test_every_route_opens_and_stores_nothing(at):
    app = at("")
    pages = {
        "": "Welcome",
        "/blob/src": "a.py",
        "/blob/src/a.py": "two",
        "/commits": "First",
        "/commit/abc1234": "7 additions",
        "/branches": "topic",
        "/issues": "Crash",
        "/issues/new": "Create issue",
        "/issues/1": "Me too",
        "/pulls": "Fix",
        "/issues/3": "wants to merge",
        "/pulls/3?tab=files": "+ three",
        "/projects": "In progress",
        "/milestones": "0% complete",
        "/wiki": "no pages",
        "/releases": "No releases",
        "/discussions": "No discussions",
        "/actions": "CI #8",
        "/security": "SECURITY.md",
        "/settings": "Danger",
        "/insights": "Merged pull requests",
        "/graphs/contributors": "7 additions",
        "/issues/9": "not found",
    }
    others = {"/": "Crash", "/new": "Create repository", "/profile/mojombo": "Builds things"}
    for route, words in ({REPO + page: words for page, words in pages.items()} | others).items():
        assert words in app.go(route).text, route
    assert "src/a.py" in app.do(fill("Search Branchyard", "three\n")).text
    assert app.changed == set()


def test_star_watch_and_fork(at):
    app = at("").do(click("button", "Star", count=2), click("button", "Watch"), pixels=True)
    assert has(app.state["repos"][0], stars=6, watchers=1)
    app.do(click("button", "Unstar"), click("button", "Unwatch"), click("button", "Fork"), ok("Create fork"))
    source, fork = app.state["repos"]
    assert has(source, stars=5, watchers=0, forks=1, updatedAt=DAY)
    assert has(fork, name="hello-1", forkedFrom="r1", stars=0, forks=0, watchers=1)
    assert fork["id"].startswith("r_fork_")
    assert "Welcome" in app.text
    assert [len(app.state[key]) for key in ("branches", "files", "commits")] == [4, 6, 2]
    assert app.state["branches"][2]["lastCommitId"] == app.state["commits"][1]["id"] != "abc1234"


def test_a_new_repository(at):
    app = at("").do(click("link", "New repository"), fill("Repository name", "Hello\n"))
    assert "already has" in app.text
    app.do(fill("Repository name", "my app"), click("radio", "Private"), click("checkbox", "README"))
    app.do(select(".gitignore", "Node"), select("License", "MIT"), click("button", "Create repository"))
    repo = app.state["repos"][-1]
    assert has(repo, name="my-app", isPrivate=True, license="MIT", ownerId="u1")
    assert app.route == "/octocat/my-app"
    assert [file["path"] for file in app.state["files"][3:]] == ["README.md", ".gitignore", "LICENSE"]
    assert has(app.state["branches"][-1], repoId=repo["id"], name="main")


def test_settings_and_deleting_a_repository(at):
    app = at("/settings").do(click("button", "Save changes"))
    assert app.changed == set()
    app.do(fill("Repository name", "bye"), fill("Topics", "a, b"), fill("Website", "x.example"))
    app.do(select("Default branch", "topic"), click("radio", "Private"), click("checkbox", "Wiki"))
    repo = app.do(click("button", "Save changes")).state["repos"][0]
    assert has(repo, name="bye", topics=["a", "b"], homepage="x.example", description=" Hi ", updatedAt=DAY)
    assert has(repo, defaultBranch="topic", isPrivate=True, hasWiki=False)
    assert "Wiki" not in app.names("link")
    app.do(click("button", "Delete this repository"), fill("to confirm", "octocat/bye\n"))
    assert {key for key, value in app.state.items() if value} == {"currentUser", "users"}


def test_a_new_issue_survives_back(at):
    app = at("/issues/new").do(
        fill("Title", "Slow"), fill("Description", "Very"), *choose("labels", "question")
    )
    app.do(*choose("assignees", "mojombo"), *choose("milestone", "v1"), click("link", "Wiki"), back())
    issue = app.do(click("button", "Create issue")).state["issues"][-1]
    assert has(issue, number=4, title="Slow", description="Very", labels=["question"], assignees=["u2"])
    assert has(
        issue, milestone="v1", column="todo", isPinned=False, reactions={}, closedAt=None, authorId="u1"
    )
    assert app.changed == {f"issues/{issue['id']}"}
    assert app.route == f"{REPO}/issues/4"
    assert app.do(click("button", "Delete issue"), ok("Delete issue")).changed == set()


def test_changing_an_issue(at):
    app = at("/issues/1").do(click("button", "Edit"), fill("Title", "Boom"), ok())
    assert app.changed == {"issues/i1/title"}
    app.do(*choose("labels", "ui"), *choose("labels", "bug"), *choose("assignees", "octocat"), pixels=True)
    app.do(*choose("milestone", "v1"), click("button", "Pin issue"))
    issue = app.do(fill("Add a comment", " Done "), click("button", "Close issue")).state["issues"][0]
    assert has(issue, labels=["bug"], assignees=["u1"], milestone=None, isPinned=True, status="closed")
    assert issue["closedAt"]
    assert issue["comments"][-1]["content"] == "Done"
    assert "column" not in issue
    issue = app.do(click("button", "Reopen issue")).state["issues"][0]
    assert has(issue, status="open", closedAt=None)
    assert len(issue["comments"]) == 2


def test_comments_and_reactions(at):
    app = at("/issues/1").do(fill("Add a comment", "Hm"), click("button", "Comment"))
    app.do(click("button", "Edit comment by octocat"), fill("Comment", "Yes"), ok("Update comment"))
    app.do(click("button", "eyes: 2"), click("button", "React to the issue"), click("menuitem", "rocket"))
    issue = app.state["issues"][0]
    assert issue["reactions"] == {"rocket": 1}
    assert issue["comments"][0]["reactions"] == {"eyes": 3}
    assert re.fullmatch(r"cm_\d+", issue["comments"][1]["id"])
    assert issue["comments"][1]["content"] == "Yes"
    app.do(click("button", "eyes: 3"), click("button", "Delete comment by octocat"), ok("Delete"))
    assert app.state["issues"][0]["comments"] == world()["issues"][0]["comments"]


def test_filters_stay_in_the_address(at):
    app = at("/issues").do(
        click("link", "All"), click("button", "Filter by label"), click("menuitemcheckbox", "ui")
    )
    assert app.route.endswith("?state=all&label=ui")
    assert "Old" not in app.names("link")
    assert {"Old", "Crash"} <= set(app.do(back()).names("link"))
    assert {"Old", "Crash"} & set(app.do(fill("Search issues", "no:label")).names("link")) == {"Old"}
    assert app.changed == set()


def test_the_board(at):
    app = at("/projects").do(drag(element("article", "#1"), element("region", "Done")), pixels=True)
    app.do(click("button", "Move #2"), click("menuitem", "In progress"))
    assert app.changed == {"issues/i1/column", "issues/i2/column"}
    app.do(click("button", "Add issue to Done"), fill("Title", "Card\n"))
    assert [issue["column"] for issue in app.state["issues"]] == ["done", "inprogress", "done"]


def test_reviewing_and_merging(at):
    app = at("/pulls/3").do(click("button", "Ready for review"), *choose("reviewers", "mojombo"))
    assert has(app.state["pullRequests"][0], isDraft=False, reviewers=[{"userId": "u2", "status": "pending"}])
    app.do(*choose("reviewers", "mojombo"), click("button", "Review changes"), click("radio", "Approve"))
    app.do(
        ok("Submit review"),
        *choose("labels", "bug"),
        click("button", "Merge pull request"),
        ok("Confirm merge"),
    )
    pull = app.state["pullRequests"][0]
    (review,), (comment,) = pull["reviewers"], pull["comments"]
    assert has(review, userId="u1", status="approved", body="")
    assert comment["id"].startswith("prc_")
    assert has(comment, content="Approved", isReview=True, reviewType="approve")
    assert has(pull, status="merged", mergeStrategy="merge", mergedBy="u1", labels=["bug"])
    assert pull["mergedAt"]
    assert all(path.startswith("pullRequests/p1/") and "closedAt" not in path for path in app.changed)


def test_branches_and_a_new_pull_request(at):
    app = at("/branches").do(click("button", "Delete topic"))
    assert "#3 uses this branch" in app.text
    app.do(click("button", "New branch"), fill("New branch name", "next\n"))
    branch = app.state["branches"][-1]
    assert has(branch, name="next", lastCommitId="abc1234")
    assert app.changed == {f"branches/{branch['id']}"}
    assert app.do(click("button", "Delete next")).changed == set()
    app.do(click("button", "Restore"), click("link", "New pull request"), fill("Title", "More"))
    pull = app.do(click("checkbox", "draft"), click("button", "Create pull request")).state["pullRequests"][
        -1
    ]
    assert has(
        pull, number=4, baseBranch="main", compareBranch="next", isDraft=True, reviewers=[], mergedAt=None
    )


def test_editing_a_file(at):
    app = at("/blob/src/a.py").do(
        click("link", "Edit file"), fill("File contents", "x"), click("button", "Cancel")
    )
    assert "Change the file" in app.do(click("link", "Edit file"), click("button", "Commit changes")).text
    app.do(fill("File contents", "one\n2\n3\n"), click("button", "Commit changes"))
    commit = app.state["commits"][0]
    assert has(commit, message="Update a.py", additions=2, deletions=1, branch="main")
    assert app.changed == {"files/f2/content", f"commits/{commit['id']}"}
    assert app.state["files"][1]["content"] == "one\n2\n3\n"


def test_labels_and_milestones_carry_their_issues_along(at):
    app = at("/labels").do(
        click("button", "New label"), fill("Label name", "api"), click("radio", "Green"), ok()
    )
    assert has(app.state["labels"][-1], name="api", color="#0e8a16", repoId="r1")
    app.do(click("button", "Edit ui"), fill("Label name", "ux\n"))
    app.go(f"{REPO}/milestones").do(click("button", "Edit v1"), fill("Title", "v2\n"))
    assert has(app.state["issues"][0], labels=["ux"], milestone="v2")
    app.do(click("button", "New milestone"), fill("Title", "v3"), fill("Due date", "May 4, 2026\n"))
    old, new = app.do(click("button", "Close v3")).state["milestones"]
    assert old["dueDate"] == "2026-04-01T12:00:00Z"
    assert has(new, dueDate="2026-05-04", state="closed")
    assert (
        app.do(click("button", "Delete v2"), ok("Delete milestone")).state["issues"][0]["milestone"] is None
    )


def test_wiki_discussions_and_releases(at):
    app = at("/wiki").do(
        click("button", "New page"), fill("Title", "Home"), fill("Content", "Hi"), ok("Save page")
    )
    (page,) = app.do(click("button", "Edit Home"), fill("Content", "Bye"), ok("Save page")).state["wiki"]
    assert has(page, title="Home", content="Bye")
    assert page["updatedAt"] > page["createdAt"]
    app.do(click("link", "Discussions"), click("button", "New discussion"), fill("Title", "Why?"))
    app.do(
        select("Category", "Q&A"),
        ok("Start discussion"),
        fill("Add a comment", "So"),
        click("button", "Comment"),
    )
    (talk,) = app.state["discussions"]
    assert has(talk, title="Why?", category="Q&A")
    assert talk["id"].startswith("d_")
    assert [(reply["id"][:3], reply["content"]) for reply in talk["replies"]] == [("dr_", "So")]
    app.go(f"{REPO}/releases")
    for tag in ("v1", "v2"):
        app.do(click("button", "New release"), fill("Tag", f"{tag}\n"))
    newest = app.do(click("button", "Edit v2"), fill("Tag", "v3\n")).state["releases"][0]
    assert [asset["name"] for asset in newest["assets"]] == ["hello-v3.tar.gz", "hello-v3.zip"]


def test_runs_and_notifications(at):
    app = at("/actions").do(click("button", "Re-run CI #8", count=2))
    run, _ = app.state["actions"]
    assert has(run, name="CI", branch="topic", status="running", runNumber=9, event="workflow_dispatch")
    assert app.do(click("link", "Notifications"), click("button", "Ping")).route == f"{REPO}/pulls/3"
    app.do(back(), click("button", "Mark as read: Pong"))
    assert [each.get("isRead") for each in app.state["notifications"]] == [True, True, None]
    assert app.do(click("button", "Mark all as read")).state["notifications"][2]["isRead"]


def test_other_spellings_are_read_and_references_keep_their_form(at):
    odd = {"id": "i1", "repo_id": "r1", "number": 1, "title": "Odd", "body": "Words", "state": "closed"}
    state = world() | {
        "issues": [odd | {"author": "u2", "labels": ["l1"], "assignees": ["mojombo"], "milestone": "m1"}]
    }
    app = at("/issues/1", state)
    assert all(words in app.text for words in ("Words", "Reopen issue", "v1"))
    app.do(
        *choose("labels", "ui"),
        *choose("labels", "ui"),
        *choose("milestone", "v1"),
        *choose("milestone", "v1"),
    )
    app.do(*choose("assignees", "octocat"))
    assert has(app.state["issues"][0], labels=["l1"], milestone="m1", assignees=["mojombo", "octocat"])


def test_a_sparse_state_offers_the_stock_users_and_the_labels_in_use(at):
    state = {key: world()[key] for key in ("repos", "issues")}
    app = at("/issues/2", state).do(*choose("assignees", "defunkt"), *choose("labels", "ui"))
    assert has(app.state["issues"][1], assignees=["u3"], labels=["ui"])
    assert set(app.state) == set(state)


def test_deleting_a_new_label_with_a_built_in_name_leaves_issues_alone():
    app = HeadlessApp("code_host", world() | {"issues": [{"id": "i1", "repoId": "r1", "labels": ["bug"]}]})
    app.do("save_label", repo_id="r1", label_id=None, form={"name": "bug", "color": "f00"})
    app.do("delete_record", key="labels", record_id=app.state["labels"][-1]["id"])
    assert app.state == app.initial


def test_at_most_three_issues_are_pinned():
    issues = [{"id": f"i{n}", "repoId": "r1", "isPinned": n > 0} for n in range(4)]
    with pytest.raises(ConformanceError, match="Unpin one first"):
        HeadlessApp("code_host", world() | {"issues": issues}).do("pin", item_id="i0", pinned=True)


def test_a_diff_holds_both_texts():
    rng = Random(0)
    for _ in range(300):
        old, new = (rng.choices("abc", k=rng.randrange(9)) for _ in range(2))
        lines = list(diff("\n".join(old), "\n".join(new)))
        assert [(line.old, line.text) for line in lines if line.kind != "added"] == list(enumerate(old, 1))
        assert [(line.new, line.text) for line in lines if line.kind != "removed"] == list(enumerate(new, 1))


def test_a_number_in_a_description_links_to_its_issue_or_pull_request(open_app):
    item = {"repoId": "r1", "title": "One", "description": "Fixed by #2, not by `#3`"}
    state = {
        "currentUser": {"id": "u1", "username": "me"},
        "repos": [{"id": "r1", "ownerId": "u1", "name": "kit"}],
    }
    state |= {
        "issues": [item | {"id": "i1", "number": 1}],
        "pullRequests": [item | {"id": "p2", "number": 2}],
    }
    app = open_app("code_host", state, "/me/kit/issues/1")
    assert "#3" not in app.names("link")
    assert app.do(click("link", "#2")).route == "/me/kit/pulls/2"


def test_every_action_has_a_test(app_browser):
    assert app_browser.untested_actions("code_host") == set()
