# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Enter or merge the leads of a trade show, from scanned cards, a sign-up sheet and what was mailed afterwards."""

from dataclasses import dataclass
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    any_of,
    click,
    containing,
    created,
    detour,
    element,
    fill,
    point,
    text,
    value,
)

from ._company import COMPANY, Chat, Contact, Drive, Employee, Json, Mail, Sales, Wiki, scan
from ._config import BATCH, CONFLICT, PICTURE, hard_task
from ._customers import edit, field_of, fill_in, prospects, read_from

MARKETER = COMPANY.the("Marketing Lead")
TOWNS = "Boise Akron Fresno Laredo Peoria Tacoma Mobile Duluth Eugene Toledo Provo Erie Flint Yuma Bend Tampa"
SINCE = -5  # the day on which the cards were scanned
NEW = ("namesake", "pen phone", "back", "both", "corrected", "colleague", "mailed", "sheet only")
KNOWN = ("known", "moved", "known on sheet")
LEFT_OUT = ("customer", "rival", "opted out", "rang off", "struck")
WITHOUT_CARD = ("mailed", "sheet only", "known on sheet", "struck")


@dataclass
class Visitor:
    case: str
    person: Contact
    firm: str
    town: str
    phone: str
    vehicles: int
    demo: bool
    taker: Employee  # who took the card
    owner: Employee
    lead: Json | None = None  # the one that the CRM already has

    def rating(self, large: int) -> str:
        return ("Cold", "Warm", "Hot")[self.demo + (self.vehicles >= large)]

    def notes(self, vehicles: int | None = None, demo: bool | None = None) -> list[str]:
        wish = "wants demo" if (self.demo if demo is None else demo) else "brochure only"
        return [f"{vehicles or self.vehicles} vans, {wish}", f"- {self.taker.first} {self.taker.last[0]}."]


def phone_number(rng: Random) -> str:
    return f"{rng.choice((208, 330, 419, 541, 559, 814))}-555-01{rng.randint(11, 99)}"


def draw_visitors(rng: Random, sales: Sales, large: int) -> dict[str, Visitor]:
    cases, team = (*NEW, *KNOWN, *LEFT_OUT), COMPANY.titled("Account Executive")
    by_id, one = {sales.user_id(each): each for each in team}, {}
    for case, (person, firm), town in zip(
        cases, prospects(rng, len(cases)), rng.sample(TOWNS.split(), len(cases)), strict=True
    ):
        taker, vehicles = (
            rng.choice(team),
            rng.choice((rng.randint(11, large - 2), large + rng.randint(4, 35))),
        )
        one[case] = Visitor(
            case, person, firm, town, phone_number(rng), vehicles, rng.random() < 0.5, taker, taker
        )
    old = {lead["company"].split()[0]: lead for lead in rng.sample(sales.tables["leads"], 30)}
    for case, lead in zip((*KNOWN, "namesake", "colleague"), old.values(), strict=False):
        visitor, holder = one[case], by_id[lead["ownerId"]]
        visitor.taker = visitor.owner = rng.choice([each for each in team if each != holder])
        if case != "colleague":
            visitor.person = Contact(lead["firstName"], lead["lastName"], visitor.person.domain)
        if case not in ("moved", "namesake"):
            visitor.firm = lead["company"]
        if case != "namesake":
            visitor.owner = holder
        visitor.lead = lead if case in KNOWN else None
    one["customer"].firm = rng.choice(COMPANY.customers).name
    one["sheet only"].owner = MARKETER
    one["namesake"].vehicles, one["both"].demo, one["pen phone"].demo = large, True, False
    one["colleague"].demo = True
    one["corrected"].vehicles = large + rng.choice((10, 20, 30))
    one["back"].vehicles = large - rng.randint(3, 9)
    return one


def card(rng: Random, visitor: Visitor, large: int) -> str:
    printed = [
        visitor.firm,
        "",
        visitor.person.name,
        "Fleet manager",
        visitor.town,
        f"Tel {visitor.phone}",
        "",
    ]
    pen, struck = visitor.notes(), []
    match visitor.case:
        case "pen phone":
            printed[5], struck, pen = f"Tel {phone_number(rng)}", [5], [f"new no. {visitor.phone}", *pen]
        case "back":
            pen = visitor.notes(vehicles=large + 11)
            pen[1] += "    see back"
        case "both":
            pen = visitor.notes(demo=False)
        case "corrected":
            pen = visitor.notes(vehicles=visitor.vehicles // 10 + 10)
        case "moved":
            pen = [f"just left {visitor.lead and visitor.lead['company']}", *pen]
        case "rival":
            printed[1] = "A Trackwell company"
        case "colleague":
            printed[3], pen = "Transport buyer", visitor.notes(demo=False)
        case "known":
            printed[5] = f"Tel {visitor.phone[:-2]}10"
    lines = [*printed, *pen]
    return scan([line.ljust(32) for line in lines], struck=struck, ink=range(len(printed), len(lines)))


def sign_up_sheet(rng: Random, one: dict[str, Visitor]) -> str:
    signers = rng.sample([one[case] for case in ("both", "sheet only", "known on sheet", "struck")], 4)
    rows = [("Name", "Company", "Phone", "Vehicles", "Demo?")]
    for each in signers:
        name = f"{each.person.first[0]}. {each.person.last}" if each.case == "both" else each.person.name
        rows.append((name, each.firm, each.phone, str(each.vehicles), "yes" if each.demo else "no"))
    lines = [
        "Fernway - tell us about your fleet",
        "",
        *("{:<20}{:<21}{:<14}{:<10}{}".format(*row) for row in rows),
    ]
    return scan(lines, struck=[3 + signers.index(one["struck"])], ink=range(3, len(lines)))


def file_scans(rng: Random, drive: Drive, folder: str, one: dict[str, Visitor], large: int) -> int:
    """Return how many there are."""
    pictures = []
    for visitor in rng.sample(list(one.values()), len(one)):
        if visitor.case not in WITHOUT_CARD:
            pictures.append(card(rng, visitor, large))
        if visitor.case == "back":
            gone = large + 11 - visitor.vehicles
            lines = [
                f"(back of {visitor.person.first}'s card)",
                "",
                f"sold {gone} of those vans last",
                "week",
            ]
            pictures.append(scan(lines, ink=range(4)))
    pictures.append(sign_up_sheet(rng, one))
    for number, picture in enumerate(pictures, 1):
        drive.add(folder, f"Scan {number:02}.png", picture, 5)
    return len(pictures)


def plant_mail(rng: Random, mail: Mail, show: str, one: dict[str, Visitor], large: int) -> list[Json]:
    """Return the messages that are not from the booth's staff."""
    fixed, mailed, heard, gone = (one[case] for case in ("corrected", "mailed", "pen phone", "opted out"))
    known = one["known"]
    words = f"Also, I misheard the one from {fixed.town}: they have {fixed.vehicles} on the road, not what I scribbled."
    mail.in_passing(fixed.taker, words, 2.1)
    words = (
        f"Oh, and what is printed for the one I met from {known.town} only reaches a fax. Use {known.phone}."
    )
    mail.in_passing(known.taker, words, 1.1)
    for case, days in (("back", 1.8), ("namesake", 0.8)):
        mail.in_passing(one[case].taker, None, days)
    picture = f"<p><img src='{card(rng, mailed, large)}' alt='Photo'></p>"
    aching = "My feet have nearly recovered. The booth looked great, by the way.\n\n"
    mail.add(
        mailed.taker,
        "Found in my coat",
        f"One more from the booth, which missed the scanner.\n\n{picture}",
        2,
    )
    return [
        mail.add(
            MARKETER,
            f"{show} wrap-up",
            f"{aching}I only caught it in passing, but I think {heard.person.first} from {heard.town} wanted a demo.",
            1.2,
        ),
        mail.add(
            gone.person,
            "Our chat last week",
            "Thank you for the coffee at your booth.\n\nOn reflection, please do not keep my details or get in touch.",
            4.9,
        ),
    ]


def plant_chat(chat: Chat, one: dict[str, Visitor]) -> None:
    keen, gone = one["colleague"], one["rang off"]
    words = f"Unrelated, the buyer I met from {keen.town} rang, and would like us to come and demonstrate it after all."
    chat.in_passing("sales", keen.taker, words, 1.9)
    words = f"By the way, the one I met from {gone.town} rang, and asks us never to call or write."
    chat.in_passing("sales", gone.taker, words, 0.9)
    for case, days in (("both", 4.8), ("moved", 1.3)):
        chat.in_passing("sales", one[case].taker, None, days)


def write_rules(wiki: Wiki, large: int) -> Json:
    return wiki.page(
        "Entering trade show leads",
        "Sales",
        "Cards and sign-up sheets are scanned to the drive, under Sales/Shows. The account executives staff the "
        "booth. What they have said about a visitor from the day of the scans on counts too, in #sales or by mail to "
        "Operations, as does a visitor's own mail. Each visitor gets one lead, however often they appear.",
        "# Reading the scans",
        "- Pen beats print, and what is crossed out does not count. A yes to a demo counts, on a card or on the sheet.",
        "- Only the visitor, or the colleague who took and signed the card, can correct it afterwards.",
        "# Who is left out",
        "- Staff of our customers, staff of our rivals (Routewise, Trackwell, Vanlink) or of their companies, and "
        "anybody who asks not to be contacted.",
        "# New leads",
        "- Enter the first and last name, the company, the phone and the rating, with the source Trade Show and the "
        "status New. The other details are optional.",
        f"- The rating is Hot for {large} or more vehicles and a wish for a demo, Warm for one of the two, else Cold.",
        "- If we already have a lead at that very company, in any status, its owner gets the new one too. Otherwise "
        f"the owner is whoever signed the card, or {MARKETER.name} where there is no card.",
        "# People we already have",
        "- A visitor is a lead that we already have if the name and the company both match, or if the name matches "
        "and the notes say that they came from that company. A name alone proves nothing.",
        "- Update that lead's company, phone and rating, and set its status to New. Leave the rest of it as it is.",
    )


def phone(number: str) -> Json:
    """Match the number with any usual punctuation."""
    return any_of(
        containing(*number.split("-")), containing(number.replace("-", "")), text(number.replace("-", "."))
    )


def checks_of(sales: Sales, visitor: Visitor, large: int) -> list[Json]:
    name, rating = visitor.person.name, visitor.rating(large)
    if lead := visitor.lead:
        right = {"company": visitor.firm, "phone": visitor.phone, "rating": rating, "status": "New"}
        loosely = right | {"company": text(visitor.firm), "phone": phone(visitor.phone)}
        return [
            value(f"{name}'s {key} is updated", field_of(sales, lead, key), loosely[key])
            for key in right
            if right[key] != lead[key]
        ]
    who = {"firstName": text(visitor.person.first), "lastName": text(visitor.person.last)}
    details = {
        "company": text(visitor.firm),
        "phone": phone(visitor.phone),
        "source": "Trade Show",
        "status": "New",
    }
    return [
        created(
            sales.path("leads"),
            point(f"{name} is entered", who),
            point(f"{name} has the right details", details),
            point(f"{name} has the right rating", {"rating": rating}, required=True),
            point(f"{name} has the right owner", {"ownerId": sales.user_id(visitor.owner)}, required=True),
        )
    ]


def make(rng: Random) -> Task:
    sales, drive, wiki, mail, chat = Sales(), Drive(), Wiki(), Mail(), Chat()
    show, large = rng.choice(("Fleet Expo", "RoadTech", "Depot Days", "Haul Show")), rng.choice((30, 40, 50))
    one = draw_visitors(rng, sales, large)
    rules, scans = write_rules(wiki, large), file_scans(rng, drive, f"Sales/Shows/{show}", one, large)
    mails = plant_mail(rng, mail, show, one, large)
    plant_chat(chat, one)

    def enter(case: str, **wrong: str) -> list[Step]:
        each = one[case]
        choices = {
            "Owner": each.owner.name,
            "Rating": each.rating(large),
            "Lead source": "Trade Show",
        } | wrong
        texts = {"First name": each.person.first, "Last name": each.person.last, "Company": each.firm}
        form = fill_in({k: v for k, v in choices.items() if v != "Warm"}, texts | {"Phone": each.phone})
        return [sales.open_list("Leads"), click("button", "New lead"), *form]

    def update(case: str) -> list[Step]:
        each = one[case]
        texts = ({"Company": each.firm} if case == "moved" else {}) | {"Phone": each.phone}
        return [
            *sales.open("Leads", each.person.name),
            *edit({"Status": "New", "Rating": each.rating(large)}, texts),
        ]

    def rated(case: str, shift: int) -> list[Step]:
        ratings = ("Cold", "Warm", "Hot")
        return enter(case, Rating=ratings[ratings.index(one[case].rating(large)) + shift])

    read = [wiki.tab, *wiki.open(rules), drive.tab, *map(drive.open, ("Sales", "Shows", show, "Scan 01"))]
    read += [*(click("button", "Next file") for _ in range(scans - 1)), mail.tab]
    read += [step for each in mails for step in (mail.open(each["subject"]), click("button", "Back"))][:-1]
    read += [
        step for each in COMPANY.titled("Account Executive") for step in read_from(mail, each.email, SINCE)
    ]
    read += chat.read_since("sales", SINCE)
    read += [sales.tab, sales.open_list("Accounts"), fill("Search this list", one["customer"].firm)]
    read += [sales.open_list("Leads"), click("button", "Next")]
    solve = [*(s for case in KNOWN for s in update(case)), *(s for case in NEW for s in enter(case))]
    return hard_task(
        [sales, drive, wiki, mail, chat],
        split=RECORDS,
        phenomena=[PICTURE, BATCH, CONFLICT],
        instruction=(
            f"The team is back from {show} with a pile of business cards and a sign-up sheet. Please get the people "
            "who visited our booth into the CRM as leads, by our rules for trade shows. Calls start tomorrow, so "
            "nobody should be missing or in there twice."
        ),
        checks=[check for case in (*NEW, *KNOWN) for check in checks_of(sales, one[case], large)],
        reference=[*read, *solve],
        near_misses={
            "the back of a card is missed": rated("back", 1),
            "a correction in passing is missed": rated("corrected", -1),
            "hearsay is believed": rated("pen phone", 1),
            "the company's owner is passed over": enter("colleague", Owner=one["colleague"].taker.name),
            "somebody who moved is entered twice": enter("moved"),
            "a request for no contact is missed": enter("rang off"),
        },
        guesses={"the usual owner and rating": enter("namesake", Owner=COMPANY.me.name, Rating="Warm")},
        detours={
            "a rival entered, and deleted": detour(
                slip=enter("rival"),
                undo=[click("button", "Delete"), click("button", "Delete", within=element("dialog"))],
                finish=solve,
            )
        },
    )
