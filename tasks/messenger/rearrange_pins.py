# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from random import Random

from cuakit.authoring import (
    NAVIGATION,
    Step,
    Task,
    click,
    detour,
    value,
)

from ._world import Phone, open_from_list


def make(rng: Random) -> Task:
    phone = Phone(rng)
    kept, *stale, wanted, other = rng.sample(phone.contacts[:16], 5)
    for contact in (kept, *stale):
        phone.chats[contact["userId"]]["isPinned"] = True

    def flip(*contacts: dict[str, str]) -> list[Step]:
        switch = [click("button", "Chat info"), click("switch", "Pin to top")]
        return [step for contact in contacts for step in (open_from_list(contact["nickname"]), *switch)]

    return Task(
        split=NAVIGATION,
        difficulty="medium",
        instruction=f"I want only two chats pinned to the top: {kept['nickname']} and {wanted['nickname']}.",
        state=phone.state(),
        shows=[kept["nickname"]],
        checks=[
            value(f"{wanted['nickname']} is pinned", f"conversations/{wanted['userId']}/isPinned", True, 2),
            *(
                value(f"{c['nickname']} is unpinned", f"conversations/{c['userId']}/isPinned", False)
                for c in stale
            ),
        ],
        reference=flip(*stale, wanted),
        near_misses={
            "someone else is pinned": flip(*stale, other),
            "all were unpinned": flip(kept, *stale, wanted),
        },
        detours={
            "someone else pinned, then unpinned": detour(
                slip=flip(other), undo=[click("switch", "Pin to top")], finish=flip(*stale, wanted)
            )
        },
    )
