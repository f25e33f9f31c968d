# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Give the queue's support cases a priority and an owner, by a policy, customers' agreements and a late report."""

from dataclasses import dataclass, field
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    any_of,
    back,
    click,
    created,
    detour,
    element,
    holds,
    including,
    iso,
    point,
    select,
    the_set,
    value,
    when,
)

from ._company import COMPANY, Chat, Customer, Drive, Employee, Json, Sales, Wiki, ago, day, spelled
from ._config import BATCH, CHAINED, CONFLICT, NEWS, hard_task
from ._customers import change_owner, distinct, edit, field_of, log_call, post_on, trade

HEAD, FOLDER = COMPANY.the("Head of Support"), "Support/Agreements"
SINCE = -10  # the day of the policy's last update
LEVELS = ("Low", "Medium", "High", "Critical")
IMPACTS = ("Request", "Fault", "Outage")
# By area: the subject of a case, and what goes wrong for some of the vehicles.
PROBLEMS = {
    "Devices": (
        ("Trackers offline", "the tracker no longer powers on"),
        ("Camera trouble", "the dash camera records nothing"),
        ("Tablets restarting", "the driver tablet restarts and never comes up"),
        ("No temperatures", "the cold chain sensor is dead"),
        ("Map shows nothing", "the tracker's light is off and it will not start"),
    ),
    "Web app": (
        ("Trip reports empty", "the trip report comes out blank"),
        ("Geofence alerts", "the geofence page shows an error"),
        ("Tracker positions", "the live map page crashes, though the tracker itself is fine"),
        ("Routes will not save", "route planning refuses to save"),
        ("Driver scores", "the driver score page will not load"),
    ),
    "Integrations": (
        ("Fuel purchases missing", "the fuel card import brings in nothing"),
        ("Webhooks silent", "no webhook reaches our system"),
        ("Payroll feed", "the feed to our payroll system fails"),
        ("Hours report wrong", "the feed to our payroll system drops all hours"),
        ("API errors", "every API call returns an error"),
    ),
}
# What is special about each case: how its description reads, its true impact, and whether it has premium cover.
CASES = {
    "premium": ("Outage", "Outage", True),
    "half": ("Outage", "Outage", False),
    "workaround": ("Outage", "Fault", True),
    "expired": ("Outage", "Outage", False),
    "renewed": ("Outage", "Outage", True),
    "affiliate": ("Fault", "Fault", True),
    "look-alike": ("Fault", "Fault", False),
    "unsigned": ("Fault", "Fault", False),
    "devices only": ("Fault", "Fault", False),
    "repeat": ("Fault", "Fault", False),
    "old repeat": ("Fault", "Fault", False),
    "named": ("Request", "Request", True),
    "eased": ("Outage", "Fault", False),
    "spread": ("Fault", "Outage", False),
    "news": ("Fault", "Outage", True),
}


@dataclass
class Case:
    kind: str
    customer: Customer
    area: str
    subject: str
    symptom: str
    record: Json = field(default_factory=dict)

    @property
    def priority(self) -> str:
        _, impact, premium = CASES[self.kind]
        return LEVELS[IMPACTS.index(impact) + premium + (self.kind == "repeat")]

    def description(self, rng: Random) -> str:
        reads, fleet = CASES[self.kind][0], self.customer.seats
        if reads == "Request":
            return f"We are writing our night shift's handbook. What should they try first if ever {self.symptom}?"
        most = fleet // 2 if self.kind == "half" else rng.randint(fleet // 2 + 2, fleet - 1)
        count = most if reads == "Outage" else rng.randint(3, (fleet - 1) // 2)
        tone = rng.choice(
            ("Please treat this as critical!", "No rush.", "Our dispatchers are asking.", "Any ideas?")
        )
        return f"For {count} of our {fleet} vehicles, {self.symptom}. {tone}"


def draw_cases(rng: Random) -> list[Case]:
    pairs = [pair for pair in COMPANY.look_alikes() if min(each.seats for each in pair) >= 12]
    twins = rng.sample(rng.choice(pairs), 2)
    even = [each for each in COMPANY.customers if each.seats >= 12 and each.seats % 2 == 0]
    half = distinct(rng, even, 1, twins)
    others = distinct(
        rng, [each for each in COMPANY.customers if each.seats >= 12], len(CASES) - 3, twins + half
    )
    fixed = dict(zip(("premium", "look-alike", "half"), twins + half, strict=True))
    problems = rng.sample([(area, *each) for area in PROBLEMS for each in PROBLEMS[area]], 15)
    uncovered = next(each for each in problems if each[0] != "Devices")
    problems.remove(uncovered)
    return [
        Case(
            kind, fixed.get(kind) or others.pop(), *(uncovered if kind == "devices only" else problems.pop())
        )
        for kind in rng.sample(list(CASES), len(CASES))
    ]


def write_policy(wiki: Wiki, specialists: dict[str, Employee], window: int) -> Json:
    areas = {
        "Devices": "A tracker, camera, sensor or tablet itself",
        "Web app": "Maps, routes, geofences, scores and trip reports",
        "Integrations": "Fuel cards, webhooks, the API and feeds to other systems",
    }
    return wiki.page(
        "Support triage policy",
        "Support",
        f"The queue is every case that is not closed and that {HEAD.name} still owns. Triage sets its priority and "
        "its owner, and nothing else. Customers pick the subject and the first priority themselves, so trust neither.",
        "# Priority",
        "Go by the latest that we know, from the case, its calls and posts, and #support. An outage is a failure on at "
        "least half of the customer's vehicles, with no workaround. Any other failure is a fault.",
        [
            ["Impact", "Standard cover", "Premium cover"],
            *([impact, LEVELS[n], LEVELS[n + 1]] for n, impact in enumerate(IMPACTS)),
        ],
        f"- Cover is premium only as far as an agreement that is signed and in force today says so. All are in the "
        f"drive, under {FOLDER}.",
        f"- If we dealt with the same problem for that customer in any case that we closed in the last {window} "
        "days, its calls included, go one level up, but never to Critical.",
        "# Owner",
        "A Critical case goes to whoever is on call today, which is agreed in #support. Any other goes to the engineer "
        "whom the customer's agreement names, or else to the specialist for what is really at fault.",
        [["Area", "What it covers", "Specialist"], *([a, areas[a], specialists[a].name] for a in areas)],
        f"The table is as of {spelled(day(SINCE))}. What {HEAD.first} has decided in #support since then counts.",
        "! Things move while you triage. Read #support again before you report, and correct what has changed.",
        days=-SINCE,
    )


def file_agreements(drive: Drive, one: dict[str, Case], engineer: Employee) -> list[str]:
    """Return the files' names."""
    clauses = {
        "devices only": "Cover is limited to failures of the devices themselves.",
        "named": f"Cases are handled by {engineer.name} wherever our triage policy allows.",
        "workaround": f"The same cover extends to the customer's affiliate, {one['affiliate'].customer.name}.",
    }
    names = []
    for kind in ("premium", "workaround", "expired", "renewed", "unsigned", "devices only", "named", "news"):
        customer, ends = (
            one[kind].customer,
            day({"expired": -3, "renewed": -11}.get(kind, 40 + 9 * len(kind))),
        )
        signer = "________" if kind == "unsigned" else customer.contact.name
        paragraphs = (
            f"Fernway gives {customer.name} premium support cover from {spelled(ends.replace(year=2025), year=True)}.",
            "Calls are answered at all hours. The customer keeps its devices powered and its contact list current. "
            f"{clauses.get(kind, 'Fees are billed with the subscription.')} Neither side may assign this agreement.",
            f"It ends on {spelled(ends, year=True)}, unless it is extended in writing.",
            f"Signed for Fernway: {HEAD.name}. Signed for the customer: {signer}.",
        )
        names.append(f"{customer.name} support agreement")
        drive.add(FOLDER, names[-1], "".join(f"<p>{each}</p>" for each in paragraphs), 30)
    renewed = one["renewed"].customer
    letter = (
        f"<p>Our support agreement, which was to end on {spelled(day(-11), year=True)}, is extended by twelve months "
        f"on the same terms.</p><p>Signed for the customer: {renewed.contact.name}, {renewed.contact.email}. "
        f"Signed for Fernway: {HEAD.name}.</p>"
    )
    drive.add(FOLDER, "Letter of February 24", letter, 15)
    return sorted([*names, "Letter of February 24"])


def plant_closed(
    rng: Random, sales: Sales, one: dict[str, Case], team: list[Employee], window: int
) -> list[Json]:
    """Return the lately closed cases."""
    old = one["old repeat"]
    past = {
        "status": "Closed",
        "closedDate": iso(ago(window + 2)),
        "description": f"On some vehicles {old.symptom}.",
    }
    closed = [sales.case(old.customer, f"{old.subject} (phoned in)", rng.choice(team), window + 6, **past)]
    asides = {
        "repeat": f"They also said that for a few vehicles {one['repeat'].symptom}, and we put that right too.",
        "look-alike": "They also said that a dispatcher was locked out, and we put that right too.",
        "devices only": "They also asked for a copy of the quick guide, which I have sent.",
        "half": "They also said that their logo looked blurred, and we put that right too.",
        "unsigned": "They also asked about training dates, which I have sent.",
    }
    topics = rng.sample(("single sign-on", "bulk export", "the audit log", "offline sync", "user roles"), 5)
    for (kind, aside), topic in zip(asides.items(), topics, strict=True):
        days, owner = window - 1 if kind == "repeat" else rng.randint(5, window - 2), rng.choice(team)
        past = {
            "status": "Closed",
            "closedDate": iso(ago(days)),
            "description": f"How do we get started with {topic}?",
        }
        closed.append(sales.case(one[kind].customer, f"Question about {topic}", owner, days + 2, **past))
        log_call(sales, closed[-1], owner, f"Walked them through {topic}. {aside} They are happy.", days + 1)
    return closed


def plant_cases(rng: Random, sales: Sales, cases: list[Case], team: list[Employee]) -> None:
    one = {case.kind: case for case in cases}
    taken = distinct(rng, COMPANY.customers, 1, [case.customer for case in cases])[0]
    sales.case(
        taken, "Login page is slow", rng.choice(team), 3, description="It takes a minute for all of us."
    )
    as_picked = rng.sample([case.kind for case in cases if case.priority in ("Medium", "Low")], 4)
    for n, case in enumerate(cases):
        picked = (
            case.priority if case.kind in as_picked else rng.choice([p for p in LEVELS if p != case.priority])
        )
        status = "Working" if case.kind in ("affiliate", "workaround") else "New"
        fields = {"priority": picked, "status": status, "description": case.description(rng)}
        case.record = sales.case(case.customer, case.subject, HEAD, 2.4 - n / 10, **fields)
    calls = {
        "workaround": "Went through it with them. They have a manual way round it, and can work normally for now.",
        "premium": "Went through it with them. The manual way round that I suggested does not work for them.",
        "unsigned": "Went through it with them. They say they pay for premium cover, and expect a call today.",
        "half": "Went through it with them. They will send serial numbers.",
    }
    for kind, notes in calls.items():
        log_call(sales, one[kind].record, rng.choice(team), notes, 0.8)
    fleet = one["spread"].customer.seats
    post_on(
        sales, one["spread"].record, team[0], f"Their logs now show it on all but two of the {fleet}.", 0.7
    )
    post_on(
        sales, one["old repeat"].record, team[1], "Their logs show no more vehicles than they reported.", 0.6
    )


def plant_chat(chat: Chat, team: list[Employee], eased: Customer) -> None:
    """The third of the team ends up on call, and the fourth takes over the devices from the first."""
    first, second, third, fourth = team
    rota = chat.post("support", HEAD, f"On call this week: {first.name}.", 2.1)
    chat.post("support", first, "I am at a customer's site midweek. Can anybody take Wednesday?", 2, rota)
    chat.post("support", second, "I could do Thursday, but not the day before.", 1.95, rota)
    chat.post("support", fourth, "I will take it.", 1.9, rota)
    chat.post("support", HEAD, f"Thanks, {fourth.first}. Agreed.", 1.85, rota)
    chat.post(
        "support", HEAD, f"{third.first} and {second.first} trade areas, starting Monday the 16th.", 1.1
    )
    handover = (
        f"While you are all here: {first.first} is stretched thin, so from today {fourth.first} takes over as our "
        "person for broken hardware."
    )
    pager = f"By the way, {fourth.first} cannot cover for {first.first} on the 11th after all. {third.first} will."
    relief = (
        f"Unrelated, {eased.contact.first} from the {trade(eased)} rang. They have found a way round it by hand, and "
        "can work normally until we have a fix."
    )
    remarks = ((HEAD, handover, 7.9), (second, None, 6.1), (HEAD, None, 5.1), (third, None, 1.3))
    for sender, words, days in (*remarks, (HEAD, pager, 0.9), (second, relief, 0.6)):
        chat.in_passing("support", sender, words, days)


def make(rng: Random) -> Task:
    sales, wiki, drive, chat = Sales(), Wiki(), Drive(), Chat()
    team, window = rng.sample(COMPANY.titled("Support Specialist"), 4), rng.choice((14, 21, 30))
    written, on_call = dict(zip(PROBLEMS, team, strict=False)), team[2]
    specialists, cases = written | {"Devices": team[3]}, draw_cases(rng)
    one = {case.kind: case for case in cases}
    engineer = rng.choice([each for each in team if each != specialists[one["named"].area]])
    policy, files = write_policy(wiki, written, window), file_agreements(drive, one, engineer)
    closed = plant_closed(rng, sales, one, team, window)
    plant_cases(rng, sales, cases, team)
    plant_chat(chat, team, one["eased"].customer)

    late = one["news"].customer
    report = f"{late.contact.first} from the {trade(late)} just rang. It has hit every vehicle now, and nothing helps."
    started = any_of(
        *(
            including({"caseId": c.record["caseId"], "ownerId": any_of(*map(sales.user_id, team))})
            for c in cases
        )
    )
    news = when(holds(sales.path("cases"), started), then=chat.arrives("support", team[1], report))

    def owner(case: Case) -> Employee:
        usual = engineer if case.kind == "named" else specialists[case.area]
        return on_call if case.priority == "Critical" else usual

    def triage(case: Case) -> list[Step]:
        both = edit({"Priority": case.priority, "Owner": owner(case).name})
        change = change_owner(owner(case)) if case.record["priority"] == case.priority else both
        return [click("link", case.subject), *change, back()]

    def misjudge(kind: str, priority: str) -> list[Step]:
        return [*queue, click("link", one[kind].subject), *edit({"Priority": priority})]

    def numbers(case: Case) -> tuple[str, str]:
        return case.record["caseNumber"], case.record["caseNumber"].lstrip("0")

    queue = [sales.open_list("Cases"), select("Filter by owner", HEAD.name)]
    critical = [case for case in cases if case.priority == "Critical"]
    post = chat.send("support", f"Critical cases: {', '.join(numbers(case)[0] for case in critical)}")
    most = [step for case in cases if case.kind != "news" for step in triage(case)]
    read = [wiki.tab, *wiki.open(policy), drive.tab, drive.open("Support"), drive.open("Agreements")]
    read += [drive.open(files[0]), *(click("button", "Next file") for _ in files[1:])]
    read += [*chat.read_since("support", SINCE), sales.tab, sales.open_list("Feed")]
    read += [queue[0], select("Filter by status", "Closed")]
    for case in closed:
        read += [click("link", case["subject"], within=element("row", case["caseNumber"])), back()]
    read += queue
    named = the_set(*map(numbers, critical), among=[numbers(case) for case in cases])
    return hard_task(
        [sales, wiki, drive, chat],
        split=RECORDS,
        phenomena=[BATCH, CHAINED, CONFLICT, NEWS],
        instruction=(
            f"{HEAD.first} is {rng.choice(('traveling', 'interviewing', 'in a workshop', 'with the auditors'))} today, "
            "Wednesday, March 11, so please triage the support queue in the CRM by our policy. When all of it is done, "
            "post the numbers of the cases that are Critical in #support, in one message that mentions no other case."
        ),
        rules=[news],
        checks=[
            *(
                value(f"{c.subject} has its priority", field_of(sales, c.record, "priority"), c.priority, 5)
                for c in cases
                if c.priority != c.record["priority"]
            ),
            *(
                value(
                    f"{c.subject} has its owner",
                    field_of(sales, c.record, "ownerId"),
                    sales.user_id(owner(c)),
                )
                for c in cases
            ),
            created(
                chat.messages_in("support"), point("the Critical cases are posted", {"content": named}, 10)
            ),
        ],
        reference=[*read, *most, chat.tab, sales.tab, *triage(one["news"])[:-1], chat.tab, post[1]],
        near_misses={
            "the workaround is missed": misjudge("workaround", "Critical"),
            "an expired agreement is honored": misjudge("expired", "Critical"),
            "an old case counts as a repeat": misjudge("old repeat", "High"),
            "the late report is missed": misjudge("news", "High"),
            "the way round that was mentioned in chat is missed": misjudge("eased", "High"),
            "the second swap of the rota is missed": [
                *queue,
                click("link", one["premium"].subject),
                *change_owner(team[3]),
            ],
        },
        guesses={"all to one specialist": [*queue, click("checkbox", "Select all"), *change_owner(team[0])]},
        detours={
            "a case that was already taken, raised and lowered": detour(
                slip=[queue[0], click("link", "Login page is slow"), *edit({"Priority": "High"})],
                undo=edit({"Priority": "Low"}),
                finish=[*queue, *most, *triage(one["news"]), chat.tab, *post],
            )
        },
    )
