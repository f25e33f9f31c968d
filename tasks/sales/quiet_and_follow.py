# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import NAVIGATION, Task, click, detour, value

from ._world import SHOWS, Team, name_of


def make(rng: Random) -> Task:
    team = Team(rng)
    colleague, other = rng.sample(team.users[2:], 2)
    feed, save = click("link", "Feed"), click("button", "Save")
    follow, slip = (click("button", f"Follow {name_of(user)}") for user in (colleague, other))
    settings = [click("button", "Account menu"), click("menuitem", "Settings")]
    emails = click("switch", "Email notifications")
    solution = [feed, follow, *settings, emails, save]
    return Task(
        split=NAVIGATION,
        difficulty="easy",
        instruction=f"Follow {name_of(colleague)} in the feed, and turn off my email notifications.",
        state=team.state(),
        shows=SHOWS,
        checks=[
            value("the colleague is followed", f'following/"{colleague["userId"]}"', colleague["userId"]),
            value("email notifications are off", "user/settings/emailNotifications", False),
        ],
        reference=solution,
        near_misses={
            "the settings are not saved": solution[:-1],
            "someone else is followed too": [feed, slip, *solution[1:]],
            "the reminders instead": [feed, follow, *settings, click("switch", "Task reminders"), save],
        },
        detours={
            "someone else, unfollowed": detour(
                slip=[feed, slip], undo=[click("button", f"Unfollow {name_of(other)}")], finish=solution[1:]
            )
        },
    )
