# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    any_of,
    click,
    created,
    detour,
    fill,
    only_if,
    point,
    text,
    value,
)

from ._world import SHOWS, Team, open_issue, open_tab, settings_file


def make(rng: Random) -> Task:
    team = Team(rng)
    repo = rng.choice(list(team.repos.values()))
    proposed, countered, agreed = rng.sample(range(25, 95, 5), 3)
    first, second, third = (user["id"] for user in rng.sample(team.users[1:], 3))
    issue = team.issue(
        repo,
        "Raise the production request timeout",
        description=f"Large batches need more than 10 seconds. I suggest {proposed}.",
        authorId=first,
        comments=[
            team.comment(second, f"Would {countered} suit the load balancer better?", 70),
            team.comment(third, f"I tried both on staging, and {agreed} seconds did better than either.", 50),
            team.comment(first, "Convincing. Let's go with the value that did best on staging.", 30),
            team.comment(second, "Agreed.", 28),
        ],
    )
    path, message = "config/production.yml", f"Raise the timeout for {rng.choice(('large', 'bulk'))} batches"
    file = next(each for each in team.lists["files"] if (each["repoId"], each["path"]) == (repo["id"], path))

    def commit(timeout: int, name: str = "production.yml", words: str = message) -> list[Step]:
        return [
            open_tab("Code"),
            click("link", "config"),
            click("link", name),
            click("link", "Edit file"),
            fill("File contents", settings_file(timeout)),
            fill("Commit message", words),
            click("button", "Commit changes"),
        ]

    start, close = team.open(repo), [*open_issue(issue), click("button", "Close issue")]
    wanted = settings_file(agreed)
    return Task(
        split=RECORDS,
        difficulty="hard",
        instruction=(
            f"In {repo['name']}, the issue “{issue['title']}” settles on a new timeout. Set "
            f"request_timeout_seconds to it in {path} on main, change nothing else, and commit with the "
            f"message “{message}”. Then close the issue without a comment."
        ),
        state=team.state(),
        shows=SHOWS,
        checks=only_if(
            value(
                "the file has the agreed timeout",
                f"files/{file['id']}/content",
                any_of(wanted, wanted.rstrip(), f"{wanted}\n"),
                3,
            ),
            created(
                "commits",
                point("the commit has that message", {"repoId": repo["id"], "message": text(message)}),
            ),
            value("the issue is closed", f"issues/{issue['id']}/status", "closed"),
        ),
        reference=[*start, *open_issue(issue), *commit(agreed), *close],
        near_misses={
            "another message": [*start, *commit(agreed, words="Update production.yml"), *close],
            "staging too": [*start, *commit(agreed), *commit(agreed, "staging.yml"), *close],
        },
        guesses={
            "the first proposal": [*start, *commit(proposed), *close],
            "the second proposal": [*start, *commit(countered), *close],
        },
        detours={
            "staging, changed back": detour(
                slip=[*start, *commit(agreed, "staging.yml")],
                undo=commit(20, "staging.yml", "Revert"),
                finish=[*commit(agreed), *close],
            )
        },
    )
