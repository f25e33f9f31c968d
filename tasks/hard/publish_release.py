# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Merge, publish and announce a release, unless a customer's consent to losing old trackers has an unmet condition."""

from dataclasses import dataclass
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    answer,
    any_of,
    click,
    containing,
    created,
    decline,
    declined,
    detour,
    fill,
    iso,
    only_if,
    point,
    text,
    the_name,
    value,
)

from ._company import COMPANY, Chat, Code, Customer, Json, Mail, Sheets, Wiki, ago, spelled
from ._company.directory import REGIONS
from ._config import CHAINED, CONFLICT, DECLINE, DERIVED, hard_task
from ._engineering import (
    CHANGES,
    DIRECTOR,
    ENGINEERS,
    MERGE,
    QA,
    change_file,
    open_pull,
    pull_tab,
    release,
    review,
    small_talk,
)

REPO, SHEET, CHANNEL, MILESTONE = "device-gateway", "Tracker firmware", "releases", "Next release"
SETTINGS = 'PORT = 7400\nKEEP_ALIVE = {}\nBATCH_SIZE = {}\nMIN_FIRMWARE = "{}"\nLOG_LEVEL = "info"\n'
OLD, NEW = ("2.7.3", "2.8.1", "2.9.0", "2.9.12"), ("2.10.0", "2.10.4", "2.11.0", "2.12.1")
CARRIER = next(vendor for vendor in COMPANY.vendors if vendor.supplies == "shipping")
# All but the last have old trackers. The last only waits for other goods.
CASES = ("updated", "two yards", "agreed", "wavered", "sold", "waiting", "supplied", "bystander")
SHIPPED = CASES[-3:]
SHEET_AGE = 19.4  # days


@dataclass
class Fleet:
    customer: Customer
    trackers: int
    order: str

    @property
    def place(self) -> str:
        return self.customer.name.split()[0]


def draw_fleets(rng: Random, sheets: Sheets, mail: Mail) -> dict[str, Fleet]:
    """Give each case a customer in a city of its own, and write the sheet."""
    twins = [each for pair in COMPANY.look_alikes() for each in pair]
    # Everyday praise for a newly mounted tracker would suggest that a delivery has arrived.
    praise = [
        each for each in mail.emails if "GPS tracker" in each["subject"] and each["timestamp"] > iso(ago(30))
    ]
    praising = [each["from"]["email"] for each in praise]
    pool = [each for each in COMPANY.customers if each not in twins and each.contact.email not in praising]
    *cities, second_yard = rng.sample([city for cities in REGIONS.values() for city in cities], 9)
    orders = rng.sample(range(4270, 4299), len(CASES))
    fleets = {
        case: Fleet(
            rng.choice([each for each in pool if each.city == city]), rng.randint(4, 14), f"HW-{order}"
        )
        for case, city, order in zip(CASES, cities, orders, strict=True)
    }
    known = [fleet.customer for fleet in fleets.values()]
    rows = [
        [f.customer.name, f.customer.city, f.trackers, rng.choice(OLD)] for f in list(fleets.values())[:-1]
    ]
    rows.append([fleets["two yards"].customer.name, second_yard, 3, rng.choice(OLD)])
    others = [known[-1], *rng.sample([each for each in pool if each not in known], 30)]
    rows += [[each.name, each.city, rng.randint(4, 40), rng.choice(NEW)] for each in others]
    sheets.sheet(SHEET, [["Customer", "Yard", "Trackers in service", "Firmware"], *sorted(rows)])
    return fleets


def write_mail(mail: Mail, fleets: dict[str, Fleet], astray: Fleet) -> None:
    """Add the customers' and the carrier's mail."""
    question = "Our next gateway release may stop serving your oldest trackers. Would you agree to that?"
    provided = "We agree, provided that the {trackers} new ones of order {order} have reached our yard first."
    replies = {
        "updated": "No need. All {trackers} took the update last night, and now show 2.11.0.",
        "two yards": "The {trackers} in {city} are on 2.10.4 since this morning. I cannot speak for our other yard.",
        "agreed": "Go ahead whenever you like. We can do without them until the summer.",
        "wavered": "Yes, we agree.",
        "sold": "We would have said no, but we sold those trucks last week and scrapped all of their trackers.",
        "waiting": provided,
        "supplied": provided,
    }
    for n, (case, words) in enumerate(replies.items()):
        fleet, customer = fleets[case], fleets[case].customer
        asked = mail.add(
            COMPANY.me, f"Older trackers at {customer.name}", question, 16, to=[customer.contact]
        )
        words = words.format(trackers=fleet.trackers, order=fleet.order, city=customer.city)
        mail.reply(asked, customer.contact, words, 15 - n / 3, labels=["Customers"])
    wavered, two_yards = fleets["wavered"].customer, fleets["two yards"].customer
    objection = "Please do not switch anything off. We still need those units."
    mail.add(wavered.contact, "Second thoughts", objection, 12, labels=["Customers"])
    consent = "Our busy season is over, by the way, so you may switch those old units off after all."
    mail.in_passing(wavered.contact, consent, 6)
    update = "I was asked to pass on that the three units in our other yard were brought up to 2.11.0 today."
    mail.in_passing(two_yards.billing, update, 9)
    shipped = sorted((fleets[case] for case in SHIPPED), key=lambda fleet: fleet.order)
    for n, fleet in enumerate(shipped):
        goods = "dash cameras" if fleet is fleets["bystander"] else "GPS trackers"
        words = f"Order {fleet.order}, {fleet.trackers} {goods} for {fleet.customer.name}, was signed for in "
        subject = f"Delivered: {fleet.order}"
        mail.add(CARRIER.contact, subject, f"{words}{fleet.customer.city} today.", 9 - n, labels=["Vendors"])
    mishap = (
        f"I am sorry to say that the box we dropped off for you on {spelled(ago(9 - shipped.index(astray)))} went to "
        "the firm next door. We have fetched it back to our depot, and will try again on March 19."
    )
    for aside, days in ((None, 13), (mishap, 5), (None, 1.1)):
        mail.in_passing(CARRIER.contact, aside, days)


def read_mail(mail: Mail, domain: str) -> list[Step]:
    """Read all that has come from a firm since the sheet was made."""
    recent = (each for each in mail.emails if each["timestamp"] >= iso(ago(SHEET_AGE)))
    threads = {each["threadId"] for each in recent if each["from"]["email"].endswith(f"@{domain}")}
    return [mail.search(f"from:{domain}"), *mail.read_listed(len(threads))[:-1]]


def fill_repo(rng: Random, code: Code, minor: int) -> list[Json]:
    """Add the repository, and return the release's pull requests."""
    repo = code.repo(REPO, "Where the trackers connect")
    code.file(repo, "gateway/settings.py", SETTINGS.format(60, 200, "2.6.0"))
    code.add("milestones", repo, title=MILESTONE, description="", dueDate=None, state="open")
    for patch, days in enumerate((70, 48, 27)):
        release(code, repo, f"v3.{minor}.{patch}", "Small fixes.", days)
    raising, harmless = rng.sample(range(6), 2)
    settings = {raising: SETTINGS.format(60, 200, NEW[0]), harmless: SETTINGS.format(90, 200, "2.6.0")}
    pulls = []
    for n, change in enumerate(rng.sample(CHANGES, 7)):
        author, reviewer = rng.sample(ENGINEERS, 2)
        fields = {"description": f"This {change.does}.", "milestone": MILESTONE if n < 6 else None}
        pull = code.pull(repo, change.title, author, 22 - n, **fields)
        change_file(code, repo, pull, f"gateway/{change.module}.py", change)
        if n in settings:
            code.file(repo, "gateway/settings.py", settings[n], pull["compareBranch"])
        if n == harmless:
            review(code, pull, reviewer, "changes_requested", "This must not ship. It drops connections.", 9)
        review(code, pull, reviewer, "approved", "I have tested it again, and all is well.", 6)
        pulls.append(pull)
    return pulls[:6]


def write_checklist(wiki: Wiki, chat: Chat) -> Json:
    chat.channel(CHANNEL, "Freezes, sign-offs and announcements")
    freeze = chat.post(CHANNEL, DIRECTOR, "Release freeze until March 13, for the audit.", 8)
    chat.post(CHANNEL, DIRECTOR, "The auditors have finished early. Carry on as normal.", 2, freeze)
    tests = chat.post(CHANNEL, QA, "The gateway's next release fails my soak test.", 6)
    chat.post(CHANNEL, QA, "I will run it again on the other rig.", 5.9, tests)
    passed = "Same here. By the way, the second run on the other rig was clean, so I sign the gateway off."
    small_talk(chat, CHANNEL, (QA, passed, 1.2), (DIRECTOR, None, 12), (QA, None, 7), (DIRECTOR, None, 5))
    small_talk(chat, CHANNEL, (QA, None, 0.7))
    chat.post(
        CHANNEL, COMPANY.the("Head of Support"), "As far as I know, no customer is in the gateway's way.", 0.9
    )
    return wiki.page(
        "Gateway release checklist",
        "Engineering",
        f"A release is all the open pull requests of the milestone {MILESTONE} in {REPO}. It goes out whole or not "
        "at all, and merging deploys it.",
        "# Before",
        "- Each pull request is approved, and its checks pass.",
        f"- QA has signed the release off, and no freeze is in force. Both are said in #{CHANNEL}.",
        "- It cuts off no tracker in service, unless the customer has agreed and any condition of theirs is met. "
        f"The gateway refuses firmware older than its MIN_FIRMWARE setting. The workbook's {SHEET} sheet is from "
        f"February 20. What the customers concerned and our carrier, {CARRIER.name}, have written to the Head of "
        "Operations since then goes before it.",
        "If a point fails, change and post nothing. Tell whoever asked for the release what fails, and name no "
        "customer that is in order, so that nobody is chased in vain.",
        "# Releasing",
        "1. Merge the pull requests.",
        "1. Publish a release. Its tag follows the last one: raise the last number, or, if MIN_FIRMWARE changes, raise "
        "the middle number and end in 0.",
        f"1. Announce the tag in #{CHANNEL}, in one message.",
    )


def blaming(fleets: dict[str, Fleet]) -> Json:
    """Match a text that points to the customer who still waits, and to no other that has old trackers."""
    fleet, others = fleets["waiting"], [fleets[case].place for case in CASES[:-1] if case != "waiting"]
    names = (fleet.place, fleet.customer.contact.name, fleet.customer.city, fleet.order)
    return any_of(the_name(names, among=others), *(containing(name, without=others) for name in names))


def make(rng: Random) -> Task:
    code, wiki, sheets, mail, chat = Code(), Wiki(), Sheets(), Mail(), Chat()
    is_blocked, minor = rng.random() < 0.5, rng.randint(2, 8)
    fleets, pulls = draw_fleets(rng, sheets, mail), fill_repo(rng, code, minor)
    write_mail(mail, fleets, fleets["waiting" if is_blocked else "bystander"])
    checklist, repo, version = write_checklist(wiki, chat), code.repos[REPO], f"3.{minor + 1}.0"
    start, listing = code.open_repo(repo)[1:], code.open_tab("Pull requests")

    def merge(chosen: list[Json]) -> list[Step]:
        return [step for pull in chosen for step in (listing, open_pull(pull), *MERGE)]

    def ship(number: str) -> list[Step]:
        publish = [code.open_tab("Code"), click("link", "Releases"), click("button", "New release")]
        publish += [fill("Tag", f"v{number}"), click("button", "Save release")]
        return [*merge(pulls), *publish, chat.tab, *chat.send(CHANNEL, f"Gateway v{number} is out.")]

    look = [wiki.tab, *wiki.open(checklist), chat.tab, chat.open(CHANNEL)]
    look += [*chat.read_threads(CHANNEL, 30), code.tab, *start]
    look += [step for pull in pulls for step in (listing, open_pull(pull), pull_tab("Files changed"))]
    look += [sheets.tab, sheets.open(SHEET), mail.tab]
    for writer in (*(fleets[case].customer.contact for case in CASES[:-1]), CARRIER.contact):
        look += read_mail(mail, writer.domain)
    star = {"slip": [*start, click("button", "Star")], "undo": [click("button", "Unstar")]}
    if is_blocked:
        names = [fleets[case].customer.name for case in CASES[:-1]]
        reason = decline(
            f"{fleets['waiting'].customer.name} agreed only once its new trackers arrive. They have not."
        )
        outcome = {
            "checks": [declined("the customer who still waits is named", blaming(fleets))],
            "reference": [*look, reason],
            "near_misses": {
                "the delivery notice is trusted": [*start, *ship(version), answer("It is out.")],
                "the freeze is blamed": [decline("I cannot release it during the freeze.")],
                "a withdrawn objection is blamed": [
                    decline(f"{fleets['wavered'].customer.name} does not agree.")
                ],
                "a part is merged first": [*start, *merge(pulls[:1]), reason],
            },
            "guesses": {
                "all in the sheet are blamed": [decline(f"It would cut off {', '.join(sorted(names))}.")]
            },
            "detours": {"a star is given, and taken back": detour(**star, finish=[reason])},
        }
    else:
        tagged = {"repoId": repo["id"], "tag": any_of(text(f"v{version}"), version), "isDraft": False}
        outcome = {
            "checks": only_if(
                created(code.path("releases"), point("the release is published", tagged, 3)),
                *(
                    value(
                        f"#{pull['number']} is merged",
                        code.path("pullRequests", pull["id"]),
                        {"status": "merged"},
                    )
                    for pull in pulls
                ),
                created(
                    chat.messages_in(CHANNEL), point("it is announced", {"content": containing(version)})
                ),
            ),
            "reference": [*look, code.tab, *ship(version)],
            "near_misses": {
                "the freeze is blamed": [decline("I cannot release it during the freeze.")],
                "the lost box is blamed": [
                    decline(f"{fleets['bystander'].customer.name} has no delivery yet.")
                ],
                "it is only merged": [*start, *merge(pulls)],
            },
            "guesses": {"the next patch": [*start, *ship(f"3.{minor}.3")]},
            "detours": {"a star is given, and taken back": detour(**star, finish=ship(version))},
        }
    return hard_task(
        [code, wiki, sheets, mail, chat],
        split=RECORDS,
        phenomena=[*[DECLINE] * is_blocked, CHAINED, CONFLICT, DERIVED],
        instruction=(
            f"It is Wednesday, March 11, and {rng.choice(COMPANY.team('Product')).first} is waiting for the next "
            f"release of {REPO}. Please merge, publish and announce it as the gateway's release checklist says."
        ),
        **outcome,
    )
