# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Close the support cases that really are solved, escalate those whose fix has failed, and report the latter."""

from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    any_of,
    click,
    created,
    detour,
    holds,
    including,
    point,
    select,
    the_set,
    value,
    when,
)

from ._accounts import FIRST_DAY, SINCE, add_idle_threads, cast, change_status, read_customer_mail, tick
from ._company import COMPANY, Chat, Customer, Json, Mail, Sales, Wiki
from ._config import BATCH, CONFLICT, NEWS, hard_task
from ._customers import described, field_of, post_on

HEAD, TEAM = COMPANY.the("Head of Support"), COMPANY.titled("Support Specialist")
CLOSED, ESCALATED, WORKING = "Closed", "Escalated", "Working"
GOOD = ("They rang to say that all is well now.", "Their dispatcher confirms that it works.")
BAD = ("They rang: it is no better.", "Their dispatcher says that it still happens.")
TESTED = ("Works on our test account, so I call this solved.",)
# By role: the status that is right, and what the case's last post says after the fix.
CASES = {
    "confirmed": (CLOSED, GOOD),
    "quiet": (CLOSED, ()),
    "just quiet enough": (CLOSED, ()),
    "confirmed by mail": (CLOSED, ()),
    "recovered": (CLOSED, BAD),
    "failing": (ESCALATED, BAD),
    "back by mail": (ESCALATED, GOOD),
    "not quiet by mail": (ESCALATED, ()),
    "not quiet by chat": (ESCALATED, ()),
    "news": (ESCALATED, GOOD),
    "fresh": (WORKING, ()),
    "quiet but high": (WORKING, ()),
    "our own word": (WORKING, TESTED),
    "no fix": (WORKING, BAD),
    "part owed": (WORKING, GOOD),
}
UNNAMED = ("recovered", "not quiet by chat", "news", "part owed")
SUBJECTS = (
    *("Trackers drop offline", "Camera clips are cut short", "Tablets restart", "Temperatures jump"),
    *("Trip report is blank", "Geofence alerts are late", "Live map freezes", "Routes will not save"),
    *("Driver scores are missing", "Fuel import skips days", "Webhooks arrive twice", "Payroll feed stops"),
    *("Mileage is too high", "Sign-in loops", "Idle time is wrong"),
)


def write_policy(wiki: Wiki, wait: int) -> Json:
    return wiki.page(
        "Closing and escalating cases",
        "Support",
        "The weekly review covers every case whose status is Working, and changes only the status. Our work on a "
        "case is recorded in its posts, which the CRM's feed shows too.",
        f"Go by the customer's latest word, from anybody there. It is in those posts or, since {SINCE}, in their mail "
        "(under the label Customers) or passed on by a colleague in #support.",
        "# Once we have sent a fix",
        "- Escalate the case if the customer says that the problem is still there, or is back.",
        "- Close it if the customer says that the problem is gone.",
        f"- Close it also if the fix went out {wait} or more days ago and they have said nothing about it, unless its "
        "priority is High or Critical.",
        "- Never close a case while we still owe the customer something for it.",
        "Every other case stays as it is.",
        "# The report",
        "Last of all, check #support for late word, and correct what it changes. Then send the Head of Support one "
        "mail that names the customers whose cases are escalated, and no others. Engineers are assigned from that "
        "mail, so it cannot be amended.",
    )


def plant_cases(rng: Random, sales: Sales, one: dict[str, Customer], wait: int) -> dict[str, Json]:
    ages = {"just quiet enough": wait, "fresh": wait - 1, "confirmed by mail": 5, "our own word": 6}
    records = {}
    for (role, customer), subject in zip(one.items(), rng.sample(SUBJECTS, len(SUBJECTS)), strict=True):
        owner, fixed = rng.choice(TEAM), ages.get(role, rng.choice((13, 14, 15)))
        is_high = role in ("quiet but high", "confirmed", "failing")
        priority = "High" if is_high else rng.choice(("Low", "Medium"))
        records[role] = sales.case(
            customer, subject, owner, rng.uniform(17, 25), status=WORKING, priority=priority
        )
        done = (
            "I can see it too, but have no fix to send yet."
            if role == "no fix"
            else "Sent them the fix today."
        )
        post_on(sales, records[role], owner, done, fixed + rng.uniform(-0.2, 0.2))
        if words := CASES[role][1]:
            post_on(sales, records[role], owner, rng.choice(words), min(fixed - 1, rng.uniform(7.6, 9.3)))
    return records


def plant_mail(rng: Random, mail: Mail, one: dict[str, Customer]) -> None:
    remarks = {
        "confirmed by mail": "That trouble we had raised with your people has not shown itself since they last wrote. "
        "As far as we are concerned, it is over.",
        "back by mail": "I gather that we told your people all was well. We spoke too soon: it was at it again this "
        "morning, just as before.",
        "not quiet by mail": "We did what your people sent us last month, but I am afraid that it has made no "
        "difference at all.",
    }
    for (role, words), days in zip(remarks.items(), rng.sample((0.9, 1.2, 2.1), 3), strict=True):
        mail.in_passing(COMPANY.somebody_at(rng, one[role]), words, days)
    mail.in_passing(COMPANY.somebody_at(rng, one["quiet"]), None, 5.9)


def plant_chat(rng: Random, chat: Chat, one: dict[str, Customer]) -> None:
    remarks = {
        "recovered": "By the way, {} told me that they had skipped a step of what we sent. They have redone it, and "
        "the trouble is gone.",
        "not quiet by chat": "That reminds me, I was at {} today. They say that what we sent them did not help, and "
        "that they had given up telling us.",
        "part owed": "Note to self: for the trouble that {} has open with us, we promised them a written account of "
        "the cause, and have yet to send it.",
    }
    speakers = rng.sample(COMPANY.team("Product") + COMPANY.titled("Success Manager"), len(remarks))
    for (role, words), speaker, days in zip(
        remarks.items(), speakers, rng.sample((1.1, 2.1, 5.1), 3), strict=True
    ):
        chat.in_passing("support", speaker, words.format(described(one[role])), days)
    add_idle_threads(rng, chat, "support", 0.8, 6.9)
    chat.post(
        "support", TEAM[0], f"I am sure that the case of {one['fresh'].name} is solved. No word from them.", 1
    )


def make(rng: Random) -> Task:
    sales, wiki, mail, chat = Sales(), Wiki(), Mail(), Chat()
    one, wait = cast(rng, mail, list(CASES), UNNAMED), rng.choice((7, 8, 9))
    policy, records = write_policy(wiki, wait), plant_cases(rng, sales, one, wait)
    plant_mail(rng, mail, one)
    plant_chat(rng, chat, one)
    closed, escalated = ([role for role in one if CASES[role][0] == status] for status in (CLOSED, ESCALATED))
    started = any_of(
        *(
            including({"caseId": each["caseId"], "status": any_of(CLOSED, ESCALATED)})
            for each in records.values()
        )
    )
    relapse = f"Just had {described(one['news'])} on the phone. Their problem came back an hour ago."
    news = when(holds(sales.path("cases"), started), then=chat.arrives("support", rng.choice(TEAM), relapse))

    def move(status: str, *roles: str) -> list[Step]:
        return [*tick(records[role]["subject"] for role in roles), *change_status(status)]

    def report(*roles: str) -> list[Step]:
        names = ", ".join(one[role].name for role in roles)
        return [mail.tab, *mail.send([HEAD], "Escalated cases", f"Escalated today: {names}.")]

    def spellings(role: str) -> tuple[str, str]:
        return one[role].name, one[role].name.split()[0]

    cases, pages = sales.open_list("Cases"), (len(sales.tables["chatterPosts"]) - 1) // 8
    read = [
        wiki.tab,
        *wiki.open(policy),
        *read_customer_mail(mail),
        *chat.read_since("support", FIRST_DAY),
        sales.tab,
    ]
    read += [sales.open_list("Feed"), *[click("button", "Next", nth=0)] * pages]
    read += [cases, select("Filter by status", WORKING)]
    known = move(ESCALATED, *(role for role in escalated if role != "news"))
    rest = [*move(ESCALATED, "news"), *move(CLOSED, *closed)]
    named = the_set(*map(spellings, escalated), among=[spellings(role) for role in one])
    return hard_task(
        [sales, wiki, mail, chat],
        split=RECORDS,
        phenomena=[BATCH, CONFLICT, NEWS],
        instruction=(
            f"It is Wednesday, March 11, and {HEAD.name} is "
            f"{rng.choice(('traveling', 'interviewing', 'in a workshop', 'with the auditors'))}. Please do the weekly "
            "review of the support cases by our policy: close those that really are solved, escalate those that call "
            "for it, and send the report."
        ),
        rules=[news],
        checks=[
            *(
                value(
                    f"{records[r]['subject']} is {status.lower()}",
                    field_of(sales, records[r], "status"),
                    status,
                )
                for status, roles in ((CLOSED, closed), (ESCALATED, escalated))
                for r in roles
            ),
            created(
                mail.path("emails"),
                point("the Head of Support gets a mail", mail.sent_to(HEAD)),
                point("it names the escalated customers", {"body": named}, 3, required=True),
            ),
        ],
        reference=[*read, *known, chat.tab, sales.tab, *rest, chat.tab, *report(*escalated)],
        near_misses={
            "the remarks in passing are missed": [
                cases,
                *move(CLOSED, "back by mail", "not quiet by chat", "part owed"),
            ],
            "the late word is missed": [cases, *move(CLOSED, "news")],
            "a High case is closed for silence": [cases, *move(CLOSED, "quiet but high")],
            "a case with no fix is escalated": [cases, *move(ESCALATED, "no fix")],
        },
        guesses={
            "all are closed": [
                cases,
                select("Filter by status", WORKING),
                click("checkbox", "Select all"),
                *change_status(CLOSED),
            ]
        },
        detours={
            "a case closed too soon, and reopened": detour(
                slip=[cases, *move(CLOSED, "fresh")],
                undo=move(WORKING, "fresh"),
                finish=[*move(ESCALATED, *escalated), *move(CLOSED, *closed), *report(*escalated)],
            )
        },
    )
