"""The catalog of `crm`: deals and support tickets, and the companies that they are for."""

from __future__ import annotations

from datetime import date
from typing import Any

from cuakit.authoring import (
    NOW,
    Step,
    at_time,
    click,
    created,
    element,
    fill,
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
from cuakit.generate.catalogs.shared import BACKGROUNDS, CITIES, COMPANIES, REMARKS, ago, at, combined

INDUSTRIES = {"Logistics": "Other", "Foods": "Manufacturing", "Dental": "Healthcare", "Studios": "Design"}
BUYERS = ("Beatrix Dubois", "Caspar Sato", "Gwen Fairley", "Horace Achebe", "Isolde Prescott")
HOURS = {"9:00 AM": 9, "11:00 AM": 11, "2:00 PM": 14, "4:00 PM": 16}

COMPANY_LIST = Place([click("link", "Companies")])
DEALS = Place([click("link", "Deals"), click("button", "List view")])
TICKETS = Place([click("link", "Tickets")])
DIALOG = element("dialog")
CREATE = click("button", "Create", within=DIALOG)


def opened(record: Record) -> Place:
    return Place([click("button", record.name)], record.kind.listed(record), [click("button", "Close")])


CITY = Choice(
    "city",
    CITIES,
    noun="city",
    that=("based in {value}", "located in {value}"),
    ask=("In which city is {it} based?", "What city do we have on file for {it}?"),
    of="the city of {it}",
)
EMPLOYEES = Number(
    "employees",
    range(20, 900, 10),
    above="with more than {value} employees",
    below="with fewer than {value} employees",
    most="with the most employees",
    least="with the fewest employees",
    ask="How many employees does {it} have?",
    total="What is the combined number of employees at {it}?",
)
COMPANY = Kind(
    "company",
    nouns=("company", "companies"),
    names=COMPANIES,
    name_is="name",
    called="the company “{name}”",
    listed=lambda company: COMPANY_LIST,
    fields=[CITY, EMPLOYEES],
    count=(4, 6),
)

STAGE = Choice(
    "stage",
    ("Appointment Scheduled", "Qualified to Buy", "Presentation Scheduled", "Contract Sent"),
    noun="stage",
    that=("in the “{value}” stage", "at the stage “{value}”"),
    ask=("What is the stage of {it}?", "At which stage is {it}?"),
    of="the stage of {it}",
)
AMOUNT = Number(
    "amount",
    range(3000, 80000, 500),
    is_money=True,
    noun="amount",
    above=("worth more than {value}", "with an amount above {value}"),
    below=("worth less than {value}", "with an amount under {value}"),
    most=("largest {noun}", "with the highest amount"),
    least=("smallest {noun}", "with the lowest amount"),
    ask=("How much is {it} worth?", "What is the amount of {it}?"),
    total=("What is the total amount of {it}?", "What is the combined value of {it}?"),
    of="the amount of {it}",
)
CLOSING = Day(
    "closing",
    range(3, 90),
    noun="close date",
    above=("closing after {value}", "with a close date after {value}"),
    below=("closing before {value}", "with a close date before {value}"),
    most="with the latest close date",
    least="with the earliest close date",
    ask=("What is the close date of {it}?", "On what date is {it} expected to close?"),
    of="the close date of {it}",
)
OWNER = Someone(
    "owner",
    noun="owner",
    that="owned by {value}",
    ask=("Who owns {it}?", "Who is the owner of {it}?"),
    of="the owner of {it}",
)
BUYER = Link(
    "company",
    COMPANY,
    noun="company",
    that="for {value}",
    through="for {it}",
    ask=("What is the company of {it}?", "What company is linked to {it}?"),
    of="the company that is linked to {it}",
)
EXISTING = Flag("existing", yes="of the type “Existing Business”", no="of the type “New Business”")
DEAL = Kind(
    "deal",
    nouns=("deal", "deals"),
    names=combined(("{} site license", "{} service plan", "{} hardware refresh", "{} training bundle")),
    name_is="name",
    called=("the deal “{name}”", "the “{name}” deal"),
    listed=lambda deal: DEALS,
    fields=[
        STAGE,
        AMOUNT,
        CLOSING,
        OWNER,
        BUYER,
        EXISTING,
        Note("description", BACKGROUNDS, shown=opened, of="the {noun} given in the description of {it}"),
    ],
)

STATUS = Choice(
    "status",
    ("Waiting on Contact", "Waiting on Us", "In Progress"),
    noun="status",
    that="with the status “{value}”",
    ask="What is the status of {it}?",
    of="the status of {it}",
)
PRIORITY = Choice(
    "priority",
    ("low", "medium", "high"),
    noun="priority",
    that=("with {value} priority", "{value}-priority {noun}"),
    ask=("What priority does {it} have?", "What is the priority of {it}?"),
    of="the priority of {it}",
)
AGENT = Someone(
    "owner", noun="owner", that="owned by {value}", ask="Who is the owner of {it}?", of="the owner of {it}"
)
FILED = Day(
    "filed",
    range(-35, 0),
    above="created after {value}",
    below="created before {value}",
    most=("newest {noun}", "most recently created {noun}"),
    least="oldest {noun}",
    ask="On what date was {it} created?",
)
TICKET = Kind(
    "ticket",
    nouns=("ticket", "tickets"),
    names=combined(
        ("{} will not load", "{} shows old data", "No access to {}", "Typo in {}"),
        ("Scheduler", "Storefront", "Timesheet", "Stock count", "Web portal"),
    ),
    name_is="subject",
    called=("the ticket “{name}”", "the ticket with the subject “{name}”"),
    listed=lambda ticket: TICKETS,
    fields=[STATUS, PRIORITY, AGENT, FILED],
    count=(6, 9),
)
ACCOUNT = Account()


def _stored(label: str) -> str:
    return label.lower().replace(" ", "_")


def _edit(record: Record, steps: list[Step], **expected: Any) -> Change:
    path = f"{record.kind.nouns[1]}/{record.id}"
    checks = [
        value(f"“{record.name}” has its new {key}", f"{path}/{key}", to) for key, to in expected.items()
    ]
    edit = click("button", "Edit", within=element("row", record.name))
    return Change(record.kind.listed(record), [edit, *steps, click("button", "Save")], checks)


@DEAL.operation(
    "move {it} to the “{stage}” stage",
    "set the stage of {it} to “{stage}”",
    sets=STAGE,
    indirect="move {it} to {stage}",
)
def set_stage(deal: Record, stage: str) -> Change:
    return _edit(deal, [select("Stage", stage)], stage=_stored(stage))


@DEAL.operation(
    "change the amount of {it} to {amount}",
    "update the amount of {it} to {amount}",
    sets=AMOUNT,
    indirect="change the amount of {it} to {amount}",
)
def set_amount(deal: Record, amount: int) -> Change:
    return _edit(deal, [fill("Amount", str(amount))], amount=amount)


@DEAL.operation(
    "move the close date of {it} to {closing}",
    "reschedule {it} to close on {closing}",
    sets=CLOSING,
    indirect="reschedule {it} to close on {closing}",
)
def set_close_date(deal: Record, closing: date) -> Change:
    return _edit(deal, [fill("Close date", closing.isoformat())], closeDate=on_day(closing))


@DEAL.operation(
    "assign {it} to {owner}",
    "make {owner} the owner of {it}",
    "hand {it} over to {owner}",
    sets=OWNER,
    indirect="assign {it} to {owner}",
)
def reassign(deal: Record, owner: User) -> Change:
    return _edit(deal, [fill("Owner", owner.name)], owner=text(owner.name))


@DEAL.operation(
    "mark {it} as lost, with the reason “{reason}”",
    "close {it} as lost and record “{reason}” as the reason",
    takes=[
        Text(
            "reason",
            ("Went with a competitor", "Project was shelved", "Price was too high", "No reply for months"),
            noun="reason",
        )
    ],
    indirect="close {it} as lost, and record {reason} as its closed lost reason",
    touches=[STAGE],
    final=True,
)
def mark_lost(deal: Record, reason: str) -> Change:
    steps = [select("Stage", "Closed Lost"), fill("Closed lost reason", reason)]
    return _edit(deal, steps, stage="closed_lost", closedLostReason=text(reason))


@DEAL.operation(
    "add {contact} as a contact on {it}",
    "link the contact {contact} to {it}",
    takes=[Choice("contact", BUYERS, noun="contact")],
    indirect="link {contact} to {it}",
)
def link_contact(deal: Record, contact: str) -> Change:
    return _edit(deal, [select("Add contact", contact)], contactIds=[_stored(contact)])


@DEAL.operation(
    "add the note “{words}” to {it}",
    "leave a note on {it} that says “{words}”",
    takes=[Text("words", REMARKS, noun="wording")],
    indirect="add a note to {it} with {words}",
)
def add_note(deal: Record, words: str) -> Change:
    note = {"associatedId": deal.id, "body": text(words)}
    check = created("notes", point(f"“{deal.name}” has the note", note))
    return Change(opened(deal), [fill("New note", words), click("button", "Add note")], [check])


@DEAL.operation(
    "create a task for {it} called “{title}”, due on {due}",
    "add the task “{title}” to {it}, with {due} as its due date",
    takes=[
        Day("due", range(1, 25), noun="due date"),
        Text(
            "title", ("Draft the order form", "Confirm the headcount", "Ask about timing", "Share references")
        ),
    ],
    indirect="add a task called “{title}” to {it}, due on {due}",
)
def add_task(deal: Record, due: date, title: str) -> Change:
    steps = [click("button", "Add task"), fill("Title", title), fill("Due date", due.isoformat()), CREATE]
    check = created(
        "tasks",
        point(f"“{deal.name}” has a new task", {"dealId": deal.id}),
        point("it has the title", {"title": text(title)}),
        point("it has the due date", {"dueDate": on_day(due)}),
    )
    return Change(opened(deal), steps, [check])


@DEAL.operation("delete {it}", "remove {it} from the CRM", alone=True)
def delete_deal(deal: Record) -> Change:
    steps = [
        click("button", "Actions", within=element("row", deal.name)),
        click("menuitem", "Delete"),
        click("button", "Delete", within=DIALOG),
    ]
    return Change(DEALS, steps, [removed(f"“{deal.name}” is deleted", f"deals/{deal.id}")])


@TICKET.operation(
    "set the status of {it} to “{status}”",
    "mark {it} as “{status}”",
    sets=STATUS,
    indirect="give {it} {status}",
)
def set_status(ticket: Record, status: str) -> Change:
    return _edit(ticket, [select("Status", status)], status=_stored(status))


@TICKET.operation(
    "give {it} {priority} priority",
    "change the priority of {it} to {priority}",
    sets=PRIORITY,
    indirect="give {it} {priority}",
)
def set_priority(ticket: Record, priority: str) -> Change:
    return _edit(ticket, [select("Priority", priority.title())], priority=priority)


@TICKET.operation("close {it}", "mark {it} as closed", touches=[STATUS], final=True)
def close_ticket(ticket: Record) -> Change:
    return _edit(ticket, [select("Status", "Closed")], status="closed", closeDate=on_day(NOW))


@COMPANY.operation(
    "add a contact with the email address {address} and the job title “{job}” to {it}",
    "create a contact for {address}, with the job title “{job}”, at {it}",
    takes=[
        Text(
            "address",
            [f"{box}@example.org" for box in ("m.harlow", "t.quill", "r.osgood", "j.penhale")],
            noun="email address",
        ),
        Text("job", ("Purchasing Lead", "Office Manager", "Controller", "Plant Supervisor")),
    ],
    indirect="add a contact to {it}, using the job title “{job}” and {address}",
    single=True,
)
def add_contact(company: Record, address: str, job: str) -> Change:
    steps = [click("button", "Add contact"), fill("Email", address), fill("Job title", job), CREATE]
    check = created(
        "contacts",
        point(f"{company.name} has a new contact", {"companyId": company.id}),
        point("it has the address", {"email": text(address)}),
        point("it has the job title", {"jobTitle": text(job)}),
    )
    return Change(opened(company), steps, [check])


@COMPANY.operation(
    "schedule a meeting with {it} called “{title}” for {day} at {hour}",
    "book a meeting titled “{title}” on {day} at {hour} with {it}",
    takes=[
        Day("day", range(1, 25), noun="meeting date"),
        Choice("hour", list(HOURS)),
        Text("title", ("Account check-in", "Roadmap preview", "Pricing walkthrough", "Meet the team")),
    ],
    indirect="schedule a meeting with {it} called “{title}” at {hour} on {day}",
    single=True,
)
def schedule_meeting(company: Record, day: date, hour: str, title: str) -> Change:
    steps = [fill("Title", title), fill("Date", day.isoformat()), fill("Start time", hour), CREATE]
    start = NOW.replace(day.year, day.month, day.day, HOURS[hour], 0)
    check = created(
        "meetings",
        point(f"there is a meeting with {company.name}", {"companyId": company.id}),
        point("it has the title", {"title": text(title)}),
        point("it has the date and time", {"date": at_time(start)}),
    )
    return Change(opened(company), [click("button", "Add meeting"), *steps], [check])


def _creating(noun: str) -> list[Step]:
    return [click("button", "Quick create"), click("menuitem", noun)]


@ACCOUNT.operation(
    "create a deal called “{name}” for {company}, worth {amount} and owned by {owner}",
    "add a new deal, “{name}”, with the company {company}, an amount of {amount} and {owner} as its owner",
    takes=[OWNER, DEAL.new_name("deal name"), BUYER, AMOUNT],
    indirect="create a deal called “{name}” for {company}, worth {amount}, and assign it to {owner}",
    adds=[DEAL],
)
def create_deal(account: Record, owner: User, name: str, company: Record, amount: int) -> Change:
    steps = [
        fill("Deal name", name),
        fill("Amount", str(amount)),
        fill("Owner", owner.name),
        select("Company", company.name),
    ]
    check = created(
        "deals",
        point(f"“{name}” exists", {"name": text(name)}),
        point("it has the amount", {"amount": amount}),
        point("it has the owner", {"owner": text(owner.name)}),
        point("it has the company", {"companyId": company.id}),
    )
    return Change(ELSEWHERE, [*_creating("Deal"), *steps, CREATE], [check])


@ACCOUNT.operation(
    "open a {priority}-priority ticket with the subject “{name}”",
    "create a ticket called “{name}” and give it {priority} priority",
    takes=[TICKET.new_name("subject"), PRIORITY],
    indirect="open a {priority}-priority ticket with {name}",
    adds=[TICKET],
)
def create_ticket(account: Record, name: str, priority: str) -> Change:
    steps = [*_creating("Ticket"), fill("Subject", name), select("Priority", priority.title()), CREATE]
    check = created(
        "tickets",
        point(f"“{name}” exists", {"subject": text(name)}),
        point("it has the priority", {"priority": priority}),
    )
    return Change(ELSEWHERE, steps, [check])


@ACCOUNT.operation("turn off my task reminders", "switch task reminders off in my CRM settings")
def stop_reminders(account: Record) -> Change:
    steps = [click("button", "Settings"), click("switch", "Task reminders"), click("button", "Save")]
    return Change(ELSEWHERE, steps, [value("reminders are off", "appState/crmSettings/taskReminders", False)])


def _company(company: Record) -> dict[str, Any]:
    return {
        "id": company.id,
        "name": company.name,
        "domain": f"{company.name.replace(' ', '').lower()}.example",
        "industry": INDUSTRIES[company.name.split()[1]],
        "numberOfEmployees": company.employees,
        "lifecycleStage": "customer",
        "owner": company.world.me.name,
        "city": company.city,
        "country": "United States",
        "createDate": ago(300 - 9 * company.number),
    }


def _contact(name: str, company: Record) -> dict[str, Any]:
    first, last = name.split()
    return {
        "id": _stored(name),
        "firstName": first,
        "lastName": last,
        "email": f"{first}.{last}@example.org".lower(),
        "companyId": company.id,
        "lifecycleStage": "customer",
        "leadStatus": "connected",
        "owner": company.world.me.name,
        "createDate": ago(120),
    }


def _deal(deal: Record) -> dict[str, Any]:
    return {
        "id": deal.id,
        "name": deal.name,
        "stage": _stored(deal.stage),
        "amount": deal.amount,
        "closeDate": deal.closing.isoformat(),
        "dealType": "existing_business" if deal.existing else "new_business",
        "priority": deal.world.rng.choice(PRIORITY.values),
        "owner": deal.owner.name,
        "companyId": deal.company.id,
        "contactIds": [],
        "description": deal.description,
        "createDate": ago(90 - 4 * deal.number),
    }


def _ticket(ticket: Record) -> dict[str, Any]:
    return {
        "id": ticket.id,
        "subject": ticket.name,
        "status": _stored(ticket.status),
        "priority": ticket.priority,
        "category": "technical_support",
        "source": "email",
        "pipeline": "support",
        "owner": ticket.owner.name,
        "companyId": ticket.world.rng.choice(ticket.world[COMPANY]).id,
        "createDate": at(ticket.filed),
        "closeDate": None,
    }


def state(world: World) -> dict[str, Any]:
    return {
        "companies": [*map(_company, world[COMPANY])],
        "contacts": [_contact(name, world.rng.choice(world[COMPANY])) for name in BUYERS],
        "deals": [*map(_deal, world[DEAL])],
        "tickets": [*map(_ticket, world[TICKET])],
        **{key: [] for key in ("tasks", "meetings", "notes", "templates", "forms")},
        "appState": {
            "sidebarOpen": True,
            "currentUser": {"name": world.me.name, "email": world.me.email, "avatar": None},
            "crmSettings": {"emailNotifications": True, "taskReminders": True, "compactTables": False},
        },
    }


CATALOG = Catalog(
    kinds=[COMPANY, DEAL, TICKET, ACCOUNT],
    state=state,
    starts=[
        Start("/deals?layout=list", DEALS, lambda world: world[DEAL][0].name),
        Start("/", ELSEWHERE, lambda world: world.me.name),
    ],
    where="in my Pipewell CRM",
    harmless=["appState/sidebarOpen"],
)
