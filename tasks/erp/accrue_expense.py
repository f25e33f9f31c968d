# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from cuakit.authoring import containing, point
from cuakit.authoring.books import made, posted

from ._client import entry, entry_reversed, steps
from ._world import CLOSING, END_OF_FEBRUARY, TODAY, dollars, task

COSTS = [
    ("the roof was patched", "Repairs", "6300", "Roof repair accrual"),
    ("a radio spot ran", "Advertising", "6700", "Radio spot accrual"),
    ("a tax adviser worked for us", "Professional Fees", "6600", "Tax advice accrual"),
]


def make(rng):
    what, name, account, memo = rng.choice(COSTS)
    amount = rng.randrange(480, 1900, 15)
    return task(
        2,
        CLOSING,
        f"In February {what}, and no bill has come yet. We expect {dollars(amount)}. Post a journal entry on the "
        f'last day of February that charges it to {name} against Accrued Liabilities, described as "{memo}".',
        checks=[
            made("moves", point("a new entry has the description", {"description": containing(memo)})),
            posted(
                "the cost is accrued on February 28", END_OF_FEBRUARY, {account: amount, "2100": -amount}, 4
            ),
        ],
        reference=steps(entry(END_OF_FEBRUARY, account, "2100", amount, memo)),
        near_misses={
            "left as a draft": steps(entry(END_OF_FEBRUARY, account, "2100", amount, memo, finish="Save")),
            "dated in March": steps(entry(TODAY, account, "2100", amount, memo)),
            "plugged to Suspense": steps(entry(END_OF_FEBRUARY, account, "1900", amount, memo)),
        },
        detours={
            "posted in March, then reversed": entry_reversed(
                (TODAY, account, "2100", amount), entry(END_OF_FEBRUARY, account, "2100", amount, memo)
            )
        },
    )
