# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Order each approved piece of equipment from the cheapest allowed vendor, by scanned quotes and their small print."""

import math
from dataclasses import dataclass, field, replace
from random import Random

from cuakit.authoring import RECORDS, Step, Task, click, containing, detour, only_if, press, type_text, value

from ._company import (
    COMPANY,
    Chat,
    Drive,
    Json,
    Kanban,
    Mail,
    Sheets,
    Vendor,
    day,
    figure,
    scan,
    spelled,
    weekdays,
)
from ._config import COLLEAGUE, CONFLICT, DERIVED, PICTURE, hard_task
from ._office import drag_card, read_cards, read_mail

SHEET, FOLDER, EURO = "Purchase orders", "Operations/Quotes", 1.15
DIRECTOR, RECRUITER = COMPANY.the("Finance Director"), COMPANY.the("Recruiter")
VENDORS = [
    v
    for v in COMPANY.vendors
    if v.name.startswith(("Fernhill", "Pinecrest", "Tidewell", "Solway", "Ironwood"))
]
ITEMS = {
    "Monitors": 210,
    "Headsets": 85,
    "Laptop docks": 140,
    "Webcams": 70,
    "Keyboards": 55,
    "Desk lamps": 45,
    "Monitor arms": 95,
    "Security keys": 50,
    "Speakerphones": 120,
    "Laptop stands": 40,
    "Label printers": 160,
}
# What decides each request. All but the last are ordered.
CASES = (
    "pen",
    "expired",
    "packs",
    "euros",
    "slow",
    "barred",
    "starters",
    "fewer",
    "waived",
    "unfiled",
    "revoked",
)


@dataclass(frozen=True)
class Quote:
    vendor: Vendor
    price: int
    delivery: int
    free_from: int  # the value of goods from which delivery is free, or 0
    handling: int  # percent of the goods
    valid: int  # days from today
    lead: int  # working days
    pack: int = 1
    rate: float = 1
    printed: int = 0  # a price that is struck out
    waived: bool = False

    def total(self, count: int) -> float:
        goods = self.price * math.ceil(count / self.pack)
        is_free = self.waived or 0 < self.free_from <= goods
        return round((goods * (1 + self.handling / 100) + self.delivery * (not is_free)) * self.rate, 2)

    def picture(self, number: str, item: str) -> str:
        unit, per = (
            "USD" if self.rate == 1 else "EUR",
            "each" if self.pack == 1 else f"per box of {self.pack}",
        )
        lines = [
            self.vendor.name,
            f"Your contact: {self.vendor.contact.name}",
            f"Quote for {number}, in {unit}",
            "",
            item,
        ]
        lines += [f"Price {price:.2f} {per}" for price in (self.printed, self.price) if price]
        lines += ["", f"Delivery {self.delivery:.2f}"]
        lines += [f"Delivered free if goods are {self.free_from} or more"] * bool(self.free_from)
        lines += [f"Handling {self.handling}% of goods"] * bool(self.handling)
        lines += [
            f"Arrives in {self.lead} working days",
            f"Valid through {spelled(day(self.valid), year=True)}",
        ]
        return scan(lines, struck=[5] * bool(self.printed), ink=[6] * bool(self.printed))


@dataclass
class Request:
    case: str
    number: str
    item: str
    asked: int
    count: int
    needed: int  # working days from today
    quotes: list[Quote]
    card: Json = field(default_factory=dict)

    def ranking(self, barred: Vendor | None) -> list[Quote]:
        allowed = [q for q in self.quotes if q.valid >= 0 and q.lead <= self.needed and q.vendor != barred]
        return sorted(allowed, key=lambda quote: quote.total(self.count))


def draw_quote(rng: Random, vendor: Vendor, worth: int, count: int) -> Quote:
    free_from = rng.choice((0, round(worth * count * rng.uniform(0.8, 1.3), -1)))
    price, delivery = round(worth * rng.uniform(0.9, 1.1)), rng.randrange(15, 95, 5)
    handling = 0 if free_from else rng.choice((0, 2, 3, 4))
    return Quote(vendor, price, delivery, int(free_from), handling, rng.randint(3, 25), rng.randint(2, 6))


def with_detail(rng: Random, plain: Request) -> Request:
    """Return the request with the detail that its case is about."""
    first, second, third = plain.quotes
    match plain.case:
        case "pen":
            first = replace(first, printed=first.price, price=round(first.price * 0.88))
        case "expired":
            first, second = replace(first, valid=-1), replace(second, valid=0)
        case "packs":
            first = replace(first, pack=4, price=4 * first.price)
        case "euros":
            first = replace(first, rate=EURO, handling=0)
        case "slow":
            first, second = replace(first, lead=plain.needed + 1), replace(second, lead=plain.needed)
        case "waived":
            first = replace(first, waived=True)
    count = plain.count - rng.randint(2, 4) * (plain.case in ("starters", "fewer"))
    return replace(plain, count=count, quotes=[first, second, third])


def draw_request(rng: Random, case: str, number: str, item: str, barred: Vendor) -> tuple[Request, Quote]:
    """Return a request whose detail changes the vendor, with the quote that would win without the detail."""
    while True:
        count = rng.choice((9, 10, 13, 14))
        quotes = [draw_quote(rng, vendor, ITEMS[item], count) for vendor in rng.sample(VENDORS, 3)]
        plain = Request(case, number, item, count, count, rng.randint(7, 11), quotes)
        request = with_detail(rng, plain)
        ranking, tempting = request.ranking(barred), plain.ranking(None if case == "barred" else barred)[0]
        is_clear = len(ranking) > 1 and ranking[1].total(request.count) - ranking[0].total(request.count) > 3
        on_the_limit = case not in ("expired", "slow") or request.quotes[1] in ranking[:1]
        if (
            is_clear
            and on_the_limit
            and (ranking[0].vendor != tempting.vendor or case in ("unfiled", "revoked"))
        ):
            return request, tempting


def plant_cards(rng: Random, kanban: Kanban, requests: list[Request]) -> tuple[Json, Json]:
    """Return the board, and the card of a request that only its team's head has approved."""
    board = kanban.board("Equipment requests", ("Asked for", "Approved", "Ordered"), (), [DIRECTOR])
    for request in requests:
        amount = f"{request.asked} of them."
        if request.case == "starters":
            amount = (
                f"One for each person who starts in April. We made {request.asked} offers, and only {RECRUITER.name} "
                f"knows how many were taken up. {RECRUITER.first} answers direct messages."
            )
        about = f"{amount}\n\nNeeded by {spelled(weekdays(1, 30)[request.needed - 1])}."
        stage = "Asked for" if request.case == "unfiled" else "Approved"
        request.card = kanban.card(board, stage, f"{request.number} {request.item}", description=about)
        kanban.comment(
            request.card, DIRECTOR, rng.choice(("Approved.", "Yes, go ahead.", "Fine, approved.")), 6
        )
        later = {
            "fewer": (
                DIRECTOR,
                f"I hear that we have {request.asked - request.count} in the storeroom. Buy just the rest.",
            ),
            "revoked": (DIRECTOR, "On second thoughts, this has to wait for next quarter's budget."),
            "pen": (COMPANY.the("Sales Director"), "Make it two more, please. Fine by me."),
        }
        kanban.comment(
            request.card, *later.get(request.case, (rng.choice(COMPANY.team("Support")), "Thank you!")), 2
        )
    unapproved = kanban.card(
        board, "Asked for", "Standing desks", description="4 of them.\n\nNeeded by April 10."
    )
    kanban.comment(unapproved, COMPANY.the("Head of Support"), "Approved from my side.", 5)
    return board, unapproved


def plant_messages(mail: Mail, chat: Chat, cast: dict[str, Request], barred: Vendor) -> list[Json]:
    """Post what Finance says of vendors, and return the vendors' mail about quotes."""
    clerk, liked = COMPANY.the("Payables Clerk"), cast["euros"].ranking(barred)[0].vendor
    asked = chat.post(
        "finance", clerk, f"Billed twice again, by the firm where {barred.contact.name} works.", 5.2
    )
    chat.post(
        "finance", DIRECTOR, "That is the third time. No more orders to them until I say so.", 5.1, asked
    )
    chat.post(
        "finance", clerk, f"{liked.name} is slow with credit notes. I would stop buying there too.", 1.2
    )
    waived, hinted = cast["waived"], cast["packs"]
    notes = (
        (waived, f"I can take the delivery charge off the {waived.item.lower()}. The rest stands."),
        (
            hinted,
            f"For the {hinted.item.lower()}, I am afraid that we cannot split a box, nor move on the price.",
        ),
    )
    opening = "Thank you for asking us to quote. I have now spoken to my manager, as I promised on the phone."
    return [
        mail.add(request.quotes[0].vendor.contact, subject, f"{opening}\n\n{note}", 2 + n, labels=["Vendors"])
        for n, ((request, note), subject) in enumerate(
            zip(notes, ("Following up", "After our call"), strict=True)
        )
    ]


def write_rules(drive: Drive) -> None:
    drive.add(
        "Operations",
        "Purchasing rules",
        "Purchasing rules\n"
        "1. Only the Finance Director approves a request or changes its quantity, by a comment on its card. Their last "
        "word counts, whichever list the card is in.\n"
        "2. Each request goes whole to one vendor: the allowed one with the lowest total, with all fees. Where goods "
        f"come in boxes, buy enough whole boxes. Count a euro as ${EURO}.\n"
        f"3. Quotes are in {FOLDER}. A vendor may amend theirs in pen, or by mail.\n"
        "4. A quote is not allowed if it has run out, or if the goods would come after the day on which they are "
        "needed. The first working day is the one after the order.\n"
        "5. Nor is a vendor allowed whom the Finance Director has barred in #finance.\n"
        f"6. To order, enter the vendor and the total in dollars in the request's row of the {SHEET} sheet, and move "
        "its card to Ordered. Leave the row and the card of any other request as they are.",
        40,
    )


def make(rng: Random) -> Task:
    kanban, drive, sheets, mail, chat = Kanban(), Drive(), Sheets(), Mail(), Chat()
    barred, first = rng.choice(VENDORS), rng.randint(210, 780)
    drawn = [
        draw_request(rng, case, f"RQ-{first + n}", item, barred)
        for n, (case, item) in enumerate(
            zip(rng.sample(CASES, len(CASES)), rng.sample(list(ITEMS), len(ITEMS)), strict=True)
        )
    ]
    requests, tempting = [request for request, _ in drawn], {request.case: quote for request, quote in drawn}
    cast = {request.case: request for request in requests}
    board, unapproved = plant_cards(rng, kanban, requests)
    letters = plant_messages(mail, chat, cast, barred)
    write_rules(drive)
    scans = sorted(
        drive.add(FOLDER, f"{each.number} {quote.vendor.name}.png", quote.picture(each.number, each.item), 7)[
            "name"
        ]
        for each in requests
        for quote in each.quotes
    )
    rows = [[request.number, request.item] for request in requests]
    sheets.sheet(SHEET, [["Request", "Item", "Vendor", "Total"], *rows], money="D")["columnWidths"]["2"] = 170
    signed = cast["starters"].count
    reply = f"{signed + 1} have signed. One of them only joins us in June, and the others all start in April."

    def row(request: Request) -> int:
        return requests.index(request) + 2

    def enter(request: Request, quote: Quote, count: int) -> list[Step]:
        return [
            sheets.go_to(f"C{row(request)}"),
            type_text(f"{quote.vendor.name}\t{quote.total(count):.2f}\n"),
        ]

    def fall_for(case: str) -> list[Step]:
        return [sheets.tab, sheets.open(SHEET), *enter(cast[case], tempting[case], cast[case].asked)]

    def checks(request: Request) -> list[Json]:
        best, number = request.ranking(barred)[0], request.number
        others = [vendor.name.split()[0] for vendor in VENDORS if vendor != best.vendor]
        seller, stage = (
            containing(best.vendor.name.split()[0], without=others),
            kanban.list_id(board, "Ordered"),
        )
        return only_if(
            sheets.shown(
                f"{number} has its total", SHEET, f"D{row(request)}", figure(best.total(request.count)), 2
            ),
            sheets.shown(f"{number} has its vendor", SHEET, f"C{row(request)}", seller, 2),
            value(f"{number} is moved", kanban.path("cards", request.card["id"], "listId"), stage),
        )

    ordered, start = [request for request in requests if request.case != "revoked"], kanban.open_board(board)
    read = [start, *read_cards(kanban, [*(request.card for request in requests), unapproved])]
    read += [
        drive.tab,
        drive.open("Operations"),
        drive.open("Purchasing rules"),
        drive.close(),
        drive.open("Quotes"),
    ]
    read += [drive.open(scans[0]), *(click("button", "Next file") for _ in scans[1:])]
    read += [
        mail.tab,
        *read_mail(mail, "quote", letters),
        chat.tab,
        chat.open("finance"),
        chat.open_thread("Billed twice"),
    ]
    read += chat.send(RECRUITER, "How many people start in April?")
    entries = [step for each in ordered for step in enter(each, each.ranking(barred)[0], each.count)]
    moves = [drag_card(request.card, "Ordered") for request in ordered]
    return hard_task(
        [kanban, drive, sheets, mail, chat],
        split=RECORDS,
        phenomena=[PICTURE, DERIVED, COLLEAGUE, CONFLICT],
        instruction=(
            "Payables sends out this week's purchase orders at "
            f"{rng.choice((2, 3, 4, 5))} PM today. Order everything on "
            "the Equipment requests board that has been approved, from the vendor that the purchasing rules in our "
            "drive call for. Totals must be right to the cent."
        ),
        rules=[chat.answers(RECRUITER, reply)],
        checks=[check for request in ordered for check in checks(request)],
        reference=[*read, sheets.tab, sheets.open(SHEET), *entries, kanban.tab, *moves],
        near_misses={
            "the barred vendor is used": fall_for("barred"),
            "the offers are taken for the starters": fall_for("starters"),
            "the waived delivery is missed": fall_for("waived"),
            "a late delivery is accepted": fall_for("slow"),
            "a revoked request is ordered": fall_for("revoked"),
        },
        guesses={"the cards are moved, and nothing is entered": [start, *moves]},
        detours={
            "a vendor in the revoked request's row, deleted": detour(
                slip=[sheets.tab, sheets.open(SHEET), *sheets.enter(f"C{row(cast['revoked'])}", barred.name)],
                undo=[sheets.go_to(f"C{row(cast['revoked'])}"), press("Delete")],
                finish=[*entries, kanban.tab, start, *moves],
            )
        },
    )
