# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import NAVIGATION, Task, click, detour, fill, select, text, value

from ._world import SHOWS, Account


def make(rng: Random) -> Task:
    account = Account(rng)
    email = f"{rng.choice(('billing', 'care', 'accounts', 'support'))}@quillon.example"
    settings, save = click("link", "Settings"), click("button", "Save changes")
    address, tax = [fill("Support email", email), save], click("switch", "Collect tax automatically")
    test_mode = click("switch", "Test mode")
    return Task(
        split=NAVIGATION,
        difficulty="easy",
        instruction=f"Change our support email to {email}, and turn on automatic tax collection.",
        state=account.state(),
        shows=SHOWS,
        checks=[
            value("the support email is changed", "business/support_email", text(email)),
            value("tax is collected automatically", "taxSettings/collect_automatically", True),
        ],
        reference=[settings, *address, tax],
        near_misses={
            "the email is not saved": [settings, fill("Support email", email), tax],
            "the currency is changed too": [settings, select("Default currency", "EUR"), *address, tax],
            "test mode instead of tax": [settings, *address, test_mode],
        },
        detours={
            "test mode, on and off": detour(
                slip=[test_mode], undo=[test_mode], finish=[settings, *address, tax]
            )
        },
    )
