"""One repository whose records are three fifths issues, and a tenth each pull requests, files, commits and branches."""

from cuakit.authoring import click, fill

_REPO = "/octocat/big"
_PAGES = (
    *("/issues", "", "/pulls", "/issues/7", "/projects", "/commits", "/branches", "/blob/src", "/pulls/new"),
    *("/labels", "/milestones", "/insights", "/graphs/contributors", "/settings"),
)
ROUTES = [*(_REPO + page for page in _PAGES), "/", "/search?q=e"]
STEPS = [
    fill("Search issues", "Problem 7 in"),
    click("link", "Problem 7 in"),
    click("button", "Close issue"),
    click("button", "Reopen issue"),
    click("button", "Pin issue"),
    click("button", "Unpin issue"),
    click("button", "Edit labels"),
    click("menuitemcheckbox", "question"),
    click("link", "Issues"),
]


def state(count: int) -> dict:
    issues, tenth = 3 * count // 5, range(count // 10)
    made = {"repoId": "r1", "authorId": "u1"}
    item = {
        "description": "Seen twice this week.",
        "status": "open",
        "createdAt": "2026-03-01T09:00:00Z",
        **made,
    }
    return {
        "repos": [{"id": "r1", "ownerId": "u1", "name": "big"}],
        "issues": [
            {"id": f"i{n}", "number": n, "title": f"Problem {n} in the parser", "labels": ["bug"], **item}
            | {"assignees": ["u1"], "column": ("todo", "inprogress", "done")[n % 3]}
            for n in range(1, issues + 1)
        ],
        "pullRequests": [
            {"id": f"p{n}", "number": issues + n + 1, "title": f"Change {n}", **item}
            | {"baseBranch": "main", "compareBranch": f"topic-{n}"}
            for n in tenth
        ],
        "branches": [{"id": f"b{n}", "repoId": "r1", "name": f"topic-{n}"} for n in tenth],
        "files": [
            {"id": f"f{n}", "repoId": "r1", "path": f"src/part_{n}.py", "content": "pass\n"} for n in tenth
        ],
        "commits": [
            {"id": f"c{n}", "message": f"Step {n}", "date": "2026-03-02T09:00:00Z", **made} for n in tenth
        ],
    }
