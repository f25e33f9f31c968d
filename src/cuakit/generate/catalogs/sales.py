"""The catalog of `sales`: leads, opportunities, and the accounts that those belong to."""

from __future__ import annotations

from datetime import date, timedelta
from typing import Any

from cuakit.authoring import (
    NOW,
    Step,
    at_time,
    click,
    created,
    element,
    fill,
    new_id,
    on_day,
    point,
    removed,
    select,
    text,
    value,
)
from cuakit.generate import (
    ELSEWHERE,
    Account,
    Catalog,
    Change,
    Choice,
    Day,
    Flag,
    Kind,
    Link,
    Note,
    Number,
    Place,
    Record,
    Someone,
    Start,
    Text,
    User,
    World,
)
from cuakit.generate.catalogs.shared import BACKGROUNDS, CITIES, COMPANIES, CONTACTS, REMARKS, ago, combined

PROBABILITIES = {
    "Prospecting": 10,
    "Qualification": 20,
    "Needs Analysis": 30,
    "Proposal": 60,
    "Negotiation": 80,
}
# The firms of the leads, which are not accounts yet.
EMPLOYERS = combined(("{} Works", "{} Supply"), "Loxley Moorgate Nettlefold Oakhurst Pemberly".split())
HOURS = {"8:00 AM": 8, "11:00 AM": 11, "1:00 PM": 13, "3:00 PM": 15}

FIRMS, LEADS, OPPORTUNITIES = (
    Place([click("link", tab, within=element("navigation", "Main"))])
    for tab in ("Accounts", "Leads", "Opportunities")
)
SETTINGS = Place([click("button", "Account menu"), click("menuitem", "Settings")])
DIALOG = element("dialog")
SAVE = click("button", "Save", within=DIALOG)


def opened(record: Record) -> Place:
    return Place([click("link", record.name)], record.kind.listed(record))


def _tab(record: Record, name: str) -> Place:
    return Place([click("link", name, within=element("navigation", "Record"))], opened(record))


def _owner() -> Someone:
    return Someone(
        "owner",
        noun="owner",
        that="owned by {value}",
        ask=("Who owns {it}?", "Who is the owner of {it}?"),
        of="the owner of {it}",
    )


CITY = Choice(
    "city",
    CITIES,
    noun="billing city",
    that="with the billing city {value}",
    ask="What is the billing city of {it}?",
    of="the billing city of {it}",
)
REVENUE = Number(
    "revenue",
    range(1_000_000, 40_000_000, 500_000),
    is_money=True,
    above="with annual revenue above {value}",
    below="with annual revenue under {value}",
    most="with the highest annual revenue",
    least="with the lowest annual revenue",
    ask="What is the annual revenue of {it}?",
)
FIRM = Kind(
    "firm",
    nouns=("account", "accounts"),
    names=COMPANIES,
    name_is="name",
    called=("the account “{name}”", "the {name} account"),
    listed=lambda firm: FIRMS,
    fields=[CITY, REVENUE],
    count=(4, 6),
)

STATUS = Choice(
    "status",
    ("New", "Working", "Unqualified"),
    noun="status",
    that="with the status “{value}”",
    of="the status of {it}",
)
RATING = Choice(
    "rating",
    ("Hot", "Warm", "Cold"),
    noun="rating",
    that=("rated {value}", "with a {value} rating"),
    ask="What is the rating of {it}?",
    of="the rating of {it}",
)
SOURCE = Choice(
    "source",
    ("Website", "Referral", "Trade Show"),
    noun="lead source",
    that="with the source “{value}”",
    ask="What is the source of {it}?",
    of="the lead source of {it}",
)
LEAD_OWNER = _owner()
LEAD = Kind(
    "lead",
    nouns=("lead", "leads"),
    names=CONTACTS,
    name_is="full name",
    is_person=True,
    called="the lead {name}",
    listed=lambda lead: LEADS,
    fields=[STATUS, RATING, SOURCE, LEAD_OWNER],
    count=(6, 9),
)

STAGE = Choice(
    "stage",
    list(PROBABILITIES),
    noun="stage",
    that=("in the {value} stage", "at the {value} stage"),
    ask=("What is the stage of {it}?", "At which stage is {it}?"),
    of="the stage of {it}",
)
AMOUNT = Number(
    "amount",
    range(4000, 120_000, 1000),
    is_money=True,
    noun="amount",
    above=("worth more than {value}", "with an amount over {value}"),
    below=("worth less than {value}", "with an amount below {value}"),
    most=("biggest {noun}", "with the largest amount"),
    least=("smallest {noun}", "with the smallest amount"),
    ask=("What is {it} worth?", "What is the amount of {it}?"),
    total=("What is the sum of the amounts of {it}?", "What is the total amount of {it}?"),
    of="the amount of {it}",
)
CLOSING = Day(
    "closing",
    range(4, 100),
    noun="close date",
    above=("due to close after {value}", "with a close date after {value}"),
    below=("due to close before {value}", "with a close date before {value}"),
    most="with the latest close date",
    least="with the earliest close date",
    ask=("When is {it} due to close?", "What is the close date of {it}?"),
    of="the close date of {it}",
)
OWNER = _owner()
CLIENT = Link(
    "firm",
    FIRM,
    noun="account",
    that="for {value}",
    through="for {it}",
    ask="Which account does {it} belong to?",
)
RENEWAL = Flag("renewal", shown=opened, yes="of the type Renewal", no="of the type New Business")
OPPORTUNITY = Kind(
    "opportunity",
    nouns=("opportunity", "opportunities"),
    names=combined(("{} kiosk order", "{} support contract", "{} analytics suite", "{} badge readers")),
    name_is="name",
    called=("the opportunity “{name}”", "the “{name}” opportunity"),
    listed=lambda opportunity: OPPORTUNITIES,
    fields=[
        STAGE,
        AMOUNT,
        CLOSING,
        OWNER,
        CLIENT,
        RENEWAL,
        Note("description", BACKGROUNDS, shown=opened, of="the {noun} given in the description of {it}"),
    ],
)

LANGUAGE = Choice("language", ("English", "Spanish", "French", "German", "Portuguese"), noun="language")
ACCOUNT = Account(LANGUAGE)


def _change(record: Record, steps: list[Step], **expected: Any) -> Change:
    path = f"{record.kind.nouns[1]}/{record.id}"
    checks = [
        value(f"“{record.name}” has its new {key}", f"{path}/{key}", to) for key, to in expected.items()
    ]
    return Change(opened(record), steps, checks)


def _edit(record: Record, step: Step, **expected: Any) -> Change:
    return _change(record, [click("button", "Edit"), step, SAVE], **expected)


def _marking(step: str) -> list[Step]:
    return [click("button", step), click("button", "Mark as current")]


@OPPORTUNITY.operation(
    "move {it} to the {stage} stage",
    "change the stage of {it} to {stage}",
    sets=STAGE,
    indirect="move {it} to {stage}",
)
def set_stage(opportunity: Record, stage: str) -> Change:
    return _change(opportunity, _marking(stage), stage=stage, probability=PROBABILITIES[stage])


@OPPORTUNITY.operation(
    "set the amount of {it} to {amount}",
    "correct the amount of {it} to {amount}",
    sets=AMOUNT,
    indirect="set the amount of {it} to {amount}",
)
def set_amount(opportunity: Record, amount: int) -> Change:
    return _edit(opportunity, fill("Amount", str(amount)), amount=amount)


@OPPORTUNITY.operation(
    "change the close date of {it} to {closing}",
    "make {closing} the close date of {it}",
    sets=CLOSING,
    indirect="give {it} {closing}",
)
def set_close_date(opportunity: Record, closing: date) -> Change:
    return _edit(opportunity, fill("Close date", closing.isoformat()), closeDate=on_day(closing))


@OPPORTUNITY.operation(
    "set the next step of {it} to “{step}”",
    "enter “{step}” as the next step on {it}",
    takes=[
        Text(
            "step",
            ("Send a revised quote", "Book a site visit", "Get legal sign-off", "Introduce the engineer"),
            noun="next step",
        )
    ],
    indirect="set the next step of {it} to {step}",
)
def set_next_step(opportunity: Record, step: str) -> Change:
    return _edit(opportunity, fill("Next step", step), nextStep=text(step))


@OPPORTUNITY.operation(
    "create a task on {it} with the subject “{subject}”, due {due} and assigned to {assignee}",
    "give {assignee} the task “{subject}”, related to {it} and due on {due}",
    takes=[
        Someone("assignee", noun="assignee"),
        Text(
            "subject", ("Check the discount", "Prepare the slides", "Collect signatures", "Verify the specs")
        ),
        Day("due", range(1, 25)),
    ],
    indirect="create a task on {it} with the subject “{subject}”, due {due}, and assign the task to {assignee}",
)
def add_task(opportunity: Record, assignee: User, subject: str, due: date) -> Change:
    steps = [
        fill("Subject", subject),
        fill("Due date", due.isoformat()),
        select("Assigned to", assignee.name),
    ]
    check = created(
        "activities",
        point(f"“{opportunity.name}” has a new task", {"type": "task", "relatedToId": opportunity.id}),
        point("it has the subject", {"subject": text(subject)}),
        point("it has the due date", {"dueDate": on_day(due)}),
        point("it has the assignee", {"assignedToId": assignee.id}),
    )
    return Change(opened(opportunity), [click("button", "New task"), *steps, SAVE], [check])


@OPPORTUNITY.operation(
    "post “{words}” on {it}",
    "share the update “{words}” in the posts of {it}",
    takes=[Text("words", REMARKS, noun="wording")],
    indirect="post an update on {it} with {words}",
)
def post_update(opportunity: Record, words: str) -> Change:
    post = {"relatedToId": opportunity.id, "content": text(words)}
    check = created("chatterPosts", point(f"“{opportunity.name}” has the post", post))
    return Change(
        _tab(opportunity, "Posts"), [fill("Share an update", words), click("button", "Share")], [check]
    )


@OPPORTUNITY.operation("delete {it}", "permanently delete {it}", alone=True)
def delete_opportunity(opportunity: Record) -> Change:
    check = removed(f"“{opportunity.name}” is deleted", f"opportunities/{opportunity.id}")
    steps = [click("button", "Delete"), click("button", "Delete", within=DIALOG)]
    return Change(opened(opportunity), steps, [check], then=OPPORTUNITIES)


@LEAD.operation(
    "set the status of {it} to “{status}”",
    "mark {it} as “{status}”",
    sets=STATUS,
    indirect="give {it} {status}",
)
def set_status(lead: Record, status: str) -> Change:
    return _change(lead, _marking(status), status=status)


@LEAD.operation(
    "rate {it} as {rating}",
    "change the rating of {it} to {rating}",
    sets=RATING,
    indirect="give {it} {rating}",
)
def set_rating(lead: Record, rating: str) -> Change:
    return _edit(lead, select("Rating", rating), rating=rating)


@LEAD.operation(
    "transfer {it} to {owner}",
    "make {owner} the owner of {it}",
    sets=LEAD_OWNER,
    indirect="transfer {it} to {owner}",
)
def transfer_lead(lead: Record, owner: User) -> Change:
    return _change(
        lead, [click("button", "Change owner"), select("Owner", owner.name), SAVE], ownerId=owner.id
    )


@LEAD.operation(
    "add a one-hour event called “{subject}” to the record of {it}, on {day} at {hour}",
    "schedule the event “{subject}”, related to {it}, for one hour from {hour} on {day}",
    takes=[
        Day("day", range(1, 25), noun="event date"),
        Choice("hour", list(HOURS)),
        Text("subject", ("Intro call", "Product tour", "Coffee chat", "Needs interview")),
    ],
    indirect="add a one-hour event called “{subject}” to the record of {it}, at {hour} on {day}",
    single=True,
)
def schedule_event(lead: Record, day: date, hour: str, subject: str) -> Change:
    start = NOW.replace(day.year, day.month, day.day, HOURS[hour], 0)
    end = start + timedelta(hours=1)
    steps = [
        click("button", "New event"),
        fill("Subject", subject),
        fill("Start date", day.isoformat()),
        fill("Start time", hour),
        fill("End time", f"{end:%I:%M %p}"),
    ]
    check = created(
        "activities",
        point(f"{lead.name} has a new event", {"type": "event", "relatedToId": lead.id}),
        point("it has the subject", {"subject": text(subject)}),
        point("it has the date and times", {"startDateTime": at_time(start), "endDateTime": at_time(end)}),
    )
    return Change(opened(lead), [*steps, SAVE], [check])


@LEAD.operation(
    "convert {it}, creating an account, a contact and an opportunity worth {amount}",
    "convert {it} to a new account and contact, with an opportunity of {amount}",
    takes=[AMOUNT],
    indirect="convert {it}, creating an account, a contact and an opportunity with {amount}",
    needs={STATUS: ["New", "Working"]},
    adds=[FIRM, OPPORTUNITY],
    final=True,
)
def convert(lead: Record, amount: int) -> Change:
    steps = [
        click("button", "Convert"),
        fill("Amount", str(amount)),
        click("button", "Convert", within=DIALOG),
    ]
    linked = {"accountId": new_id("accounts")}
    checks = [
        value(f"{lead.name} is qualified", f"leads/{lead.id}/status", "Qualified"),
        created("accounts", point(f"the firm of {lead.name} is an account", {"phone": _phone(lead)})),
        created("contacts", point(f"{lead.name} is a contact", linked | {"phone": _phone(lead)})),
        created("opportunities", point("an opportunity has the amount", linked | {"amount": amount})),
    ]
    return Change(opened(lead), steps, checks, then=ELSEWHERE)


@FIRM.operation(
    "open a case for {it} with the subject “{subject}” and {priority} priority",
    "log a {priority}-priority case called “{subject}” for {it}",
    takes=[
        Text(
            "subject",
            (
                "Shipment arrived damaged",
                "Password reset fails",
                "Wrong billing address",
                "Manual is missing",
            ),
            noun="subject",
        ),
        Choice("priority", ("low", "high", "critical")),
    ],
    indirect="log a {priority}-priority case for {it} with {subject}",
)
def open_case(firm: Record, subject: str, priority: str) -> Change:
    steps = [
        click("button", "New case"),
        fill("Subject", subject),
        select("Priority", priority.title()),
        SAVE,
    ]
    check = created(
        "cases",
        point(f"{firm.name} has a new case", {"accountId": firm.id}),
        point("it has the subject", {"subject": text(subject)}),
        point("it has the priority", {"priority": priority.title()}),
    )
    return Change(_tab(firm, "Related"), steps, [check], then=ELSEWHERE)


@FIRM.operation(
    "change the type of {it} to {standing}",
    "reclassify {it} as a {standing}",
    takes=[Choice("standing", ("Prospect", "Partner", "Reseller"), noun="account type")],
    indirect="give {it} {standing}",
)
def set_type(firm: Record, standing: str) -> Change:
    return _edit(firm, select("Type", standing), type=standing)


@ACCOUNT.operation(
    "add {name} of {employer} as a lead with the source “{source}”",
    "create a lead for {name}, who works at {employer}, with “{source}” as the lead source",
    takes=[SOURCE, LEAD.new_name("name"), Text("employer", EMPLOYERS)],
    indirect="add {name} of {employer} as a lead, with {source}",
    adds=[LEAD],
)
def create_lead(account: Record, source: str, name: str, employer: str) -> Change:
    first, last = name.split()
    steps = [
        click("button", "Create"),
        click("menuitem", "New lead"),
        fill("First name", first),
        fill("Last name", last),
        fill("Company", employer),
        select("Lead source", source),
    ]
    check = created(
        "leads",
        point(f"{name} is a lead", {"firstName": text(first), "lastName": text(last)}),
        point("it has the company", {"company": text(employer)}),
        point("it has the source", {"source": source}),
    )
    return Change(ELSEWHERE, [*steps, SAVE], [check])


@ACCOUNT.operation(
    "change my language setting to {language}",
    "set the language of my emails and reminders to {language}",
    sets=LANGUAGE,
    indirect="change my language setting to {language}",
)
def set_language(account: Record, language: str) -> Change:
    check = value(f"the language is {language}", "user/settings/language", language)
    return Change(SETTINGS, [select("Language", language), click("button", "Save")], [check])


def _phone(lead: Record) -> str:
    """Conversion copies it to the account and the contact, and so it ties those to their lead."""
    return f"555-01{40 + lead.number}"


def _user(user: User) -> dict[str, Any]:
    return {"userId": user.id, "firstName": user.first, "lastName": user.last, "email": user.email}


def _firm(firm: Record) -> dict[str, Any]:
    return {
        "accountId": firm.id,
        "name": firm.name,
        "type": "Customer",
        "industry": firm.name.split()[1],
        "phone": f"555-01{20 + firm.number}",
        "billingCity": firm.city,
        "revenue": firm.revenue,
        "ownerId": firm.world.me.id,
        "createdDate": ago(400 - 20 * firm.number),
    }


def _lead(lead: Record) -> dict[str, Any]:
    (first, last), employer = lead.name.split(), EMPLOYERS[lead.number]
    return {
        "leadId": lead.id,
        "firstName": first,
        "lastName": last,
        "company": employer,
        "title": lead.world.rng.choice(("Director", "Founder", "Analyst", "Site manager")),
        "email": f"{first}@{employer.split()[0]}.example".lower(),
        "phone": _phone(lead),
        "status": lead.status,
        "rating": lead.rating,
        "source": lead.source,
        "ownerId": lead.owner.id,
        "createdDate": ago(40 - 3 * lead.number),
    }


def _opportunity(opportunity: Record) -> dict[str, Any]:
    return {
        "opportunityId": opportunity.id,
        "name": opportunity.name,
        "accountId": opportunity.firm.id,
        "amount": opportunity.amount,
        "closeDate": opportunity.closing.isoformat(),
        "stage": opportunity.stage,
        "probability": PROBABILITIES[opportunity.stage],
        "type": "Renewal" if opportunity.renewal else "New Business",
        "ownerId": opportunity.owner.id,
        "description": opportunity.description,
        "createdDate": ago(80 - 5 * opportunity.number),
    }


def state(world: World) -> dict[str, Any]:
    (account,) = world[ACCOUNT]
    settings = {
        "language": account.language,
        "timezone": "UTC",
        "emailNotifications": True,
        "taskReminders": True,
    }
    return {
        "user": _user(world.me) | {"timezone": "UTC", "settings": settings},
        "users": [*map(_user, (world.me, *world.people))],
        "accounts": [*map(_firm, world[FIRM])],
        "leads": [*map(_lead, world[LEAD])],
        "opportunities": [*map(_opportunity, world[OPPORTUNITY])],
        **{key: [] for key in ("contacts", "cases", "activities", "chatterPosts")},
    }


CATALOG = Catalog(
    kinds=[FIRM, LEAD, OPPORTUNITY, ACCOUNT],
    state=state,
    starts=[
        Start("/opportunities", OPPORTUNITIES, lambda world: world[OPPORTUNITY][0].name),
        Start("/leads", LEADS, lambda world: world[LEAD][0].name),
        Start("/accounts", FIRMS, lambda world: world[FIRM][0].name),
    ],
    where="in Dealspring",
)
