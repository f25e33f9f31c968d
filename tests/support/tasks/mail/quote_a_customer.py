"""Two apps, a colleague who replies when asked, and a correction that comes in by mail."""

from datetime import timedelta

from cuakit.authoring import (
    NOW,
    SEARCH,
    Task,
    answer,
    answered,
    appears,
    arrival_time,
    arrives,
    arriving,
    click,
    containing,
    detour,
    element,
    fill,
    holds,
    iso,
    only_if,
    switch_to,
    the_amount,
    value,
    wait,
    when,
)


def make(rng):
    customer, (price, corrected) = (
        rng.choice(("Acme", "Birch", "Cobalt", "Dune")),
        rng.sample(range(1100, 9000), 2),
    )
    request = {"id": "m1", "threadId": "t1", "subject": f"Quote for {customer}", "folder": "inbox"}
    request |= {"from": {"name": "Bo", "email": "bo@example.com"}, "timestamp": iso(NOW - timedelta(hours=1))}
    correction = request | {
        "id": "m2",
        "threadId": "t2",
        "subject": "Price change",
        "timestamp": arrival_time(),
    }
    users = [{"userId": "user_1", "fullName": "Me"}, {"userId": "user_2", "fullName": "Ann Lee"}]
    reply = {
        "messageId": "reply",
        "senderId": "user_2",
        "timestamp": arrival_time(),
        "content": f"It is ${price:,}.",
    }
    ask = [switch_to("channels"), fill("Message", f"What does {customer} pay?\n"), wait(60)]
    star = click("button", "Star", within=element("row", f"Quote for {customer}"))
    read = [*ask, switch_to("mail"), star, click("row", "Price change")]
    return Task(
        split=SEARCH,
        difficulty="medium",
        instruction=f"Ask Ann what {customer} pays, star their request, and tell me the price that holds now.",
        apps=("mail", "channels"),
        starts={"channels": "/dm/dm_1"},
        state={
            "mail": {"emails": [request | {"starred": False}]},
            "channels": {
                "users": users,
                "dms": [{"dmId": "dm_1", "participants": ["user_1", "user_2"]}],
                "messages": {"dm_1": []},
            },
        },
        shows=[customer],
        rules=[
            when(
                appears("channels/messages/dm_1", {"content": containing(customer)}),
                delay=30,
                then=[arrives("channels/messages/dm_1", reply)],
            ),
            when(
                holds("channels/messages/dm_1/reply/senderId", "user_2"),
                then=[arrives("mail/emails", correction | {"body": f"Now ${corrected:,}."}, first=True)],
            ),
        ],
        checks=only_if(
            answered("the price is the corrected one", the_amount(corrected), 2),
            value("the request is starred", "mail/emails/m1/starred", True),
        ),
        harmless=["mail/emails/*/read", arriving("channels/messages/dm_1", {"senderId": "user_1"})],
        reference=[*read, answer(f"{corrected} dollars")],
        near_misses={
            "the correction is deleted": [*read, click("button", "Delete", nth=0), answer(f"${corrected}")],
            "no answer": read,
        },
        guesses={"the first price": [*ask, switch_to("mail"), star, answer(f"${price} or ${corrected}")]},
        detours={
            "starred and unstarred": detour(
                slip=[star],
                undo=[star],
                finish=[*read, answer(f"${corrected:,}.00")],
            )
        },
    )
