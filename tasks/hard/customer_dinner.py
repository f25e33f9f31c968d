# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Settle a dinner's guests by rule and replies, confirm the number with the venue, and only then invite them."""

from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    appears,
    click,
    containing,
    created,
    detour,
    point,
    press,
    the_number,
    when,
)

from ._accounts import FIRST_DAY, SINCE, add_idle_threads, cast, read_customer_mail
from ._company import COMPANY, Chat, Contact, Customer, Json, Mail, Sheets, Wiki, figure
from ._company.mail import addressed
from ._config import BATCH, NEWS, ORDERED, hard_task
from ._customers import described

SHEET = "Dinner"
DIRECTOR, MARKETER = COMPANY.the("Sales Director"), COMPANY.the("Marketing Lead")
VENUE = next(vendor for vendor in COMPANY.vendors if vendor.name == "Lantern Hotels")
# By role: the reply that the sheet has, and the places that the customer gets.
GUESTS = {
    "on the line": ("Yes", 1),
    "small": ("Yes", 0),
    "declined": ("No", 0),
    "late yes": ("None yet", 1),
    "away": ("Yes", 0),
    "freed": ("No", 1),
    "stand-in": ("Yes", 1),
    "leaving": ("Yes", 0),
    "grumbling": ("Yes", 1),
    "pair": ("Yes", 2),
    "pair no more": ("Yes", 1),
    "pair unapproved": ("Yes", 1),
    "news": ("Yes", 1),
}
ORDINARY = (("Yes", 1), ("Yes", 1), ("None yet", 0))
UNNAMED = ("leaving", "pair no more", "news")


def write_plan(wiki: Wiki, least: int) -> Json:
    return wiki.page(
        "Customer dinner, March 26",
        "Sales",
        f"The dinner is on Thursday, March 26, at 7 PM. The workbook's {SHEET} sheet lists whom we sounded out, with "
        "their replies as of March 1.",
        "# 1. Fill in Places for every row",
        f"- A customer gets one place if it has at least {least} seats and its latest word is that somebody comes. "
        "Otherwise it gets 0, as does any that has told us that it is leaving us.",
        "- The place is for the fleet manager in the sheet, or for whoever the customer sends instead.",
        "- A second place is only for as long as it is wanted, and only the Sales Director grants it, in #sales.",
        f"- All that anybody at a customer has told us since {SINCE} counts: by mail, which is under the label "
        "Customers, or through a colleague in #sales.",
        "# 2. Confirm with the venue",
        f"Send one mail to {VENUE.contact.email} with the total of the places, and no other number. They add our own "
        "people themselves, and answer at once with a booking code.",
        "# 3. Invite",
        "Check #sales for late changes. Then send one invitation that gives the booking code, with one address for "
        "each customer that comes, all in To. Companions get no mail. We never send a correction.",
    )


def plant_mail(rng: Random, mail: Mail, one: dict[str, Customer], stand_in: Contact) -> None:
    late = "Sorry for the slow reply. Yes, I will gladly come."
    mail.add(one["late yes"].contact, "Dinner on March 26", late, 5.9, labels=["Customers"])
    away = (
        "The one who runs our vehicles has to be in Lisbon for the whole week of the 23rd, and asks me to say that "
        "whatever was planned with you then is off. Nobody else can go."
    )
    freed = (
        "The audit that was to keep the one who runs our vehicles from your table has been put off, so please tell "
        f"{MARKETER.first} that it is a yes after all."
    )
    swap = "I am to take my boss's chair at your table on the 26th, so send whatever is needed to me alone."
    senders = {
        away: COMPANY.somebody_at(rng, one["away"]),
        freed: COMPANY.somebody_at(rng, one["freed"]),
        swap: stand_in,
    }
    for (words, sender), days in zip(senders.items(), rng.sample((1.1, 2.1, 6.9, 7.9), 3), strict=True):
        mail.in_passing(sender, words, days)


def plant_chat(rng: Random, chat: Chat, one: dict[str, Customer]) -> None:
    pair, former, hopeful, grumbling = (
        one[r] for r in ("pair", "pair no more", "pair unapproved", "grumbling")
    )
    granted = f"Dinner: {pair.name} and {former.name} have each asked for a second place, and may have it."
    chat.post("sales", DIRECTOR, granted, 8.9)
    chat.post("sales", MARKETER, f"Dinner: {hopeful.name} would like a second place too. Fine by me!", 7.1)
    chat.post(
        "sales", grumbling.owner, f"{grumbling.name} is grumbling about prices. I hope that they stay.", 5.2
    )
    remarks = {
        "leaving": "Sad news from {}, by the way. Their owner told me that they go over to another supplier in May.",
        "pair no more": "Before I forget, {} will not need the extra chair. Their fleet manager is coming alone.",
    }
    speakers = rng.sample(COMPANY.titled("Support Specialist"), 2)
    for (role, words), speaker, days in zip(
        remarks.items(), speakers, rng.sample((1.9, 6.1), 2), strict=True
    ):
        chat.in_passing("sales", speaker, words.format(described(one[role])), days)
    add_idle_threads(rng, chat, "sales", 0.9, 5.8, 8.1)


def make(rng: Random) -> Task:
    sheets, wiki, mail, chat = Sheets(), Wiki(), Mail(), Chat()
    least, code = rng.choice((15, 20, 21, 22)), f"LH-{rng.randint(4100, 9800)}"

    def fits(role: str, customer: Customer) -> bool:
        lowest, highest = {"small": (least - 8, least - 1), "on the line": (least, least)}.get(
            role, (least + 1, 99)
        )
        return lowest <= customer.seats <= highest

    roles = GUESTS | {role: rng.choice(ORDINARY) for role in ("ordinary", "also ordinary")}
    one, plan = cast(rng, mail, list(roles), UNNAMED, fits), write_plan(wiki, least)
    stand_in, substitute = COMPANY.somebody_at(rng, one["stand-in"]), COMPANY.somebody_at(rng, one["news"])
    plant_mail(rng, mail, one, stand_in)
    plant_chat(rng, chat, one)
    rows = [[c.name, c.city, c.seats, c.contact.email, roles[role][0]] for role, c in one.items()]
    sheets.sheet(SHEET, [["Customer", "City", "Seats", "Fleet manager", "Reply", "Places"], *rows])
    places = {role: roles[role][1] for role in one}
    as_listed = {role: int(roles[role][0] == "Yes") for role in one}
    cells = {role: f"F{row}" for row, role in enumerate(one, 2)}
    guests = {role: one[role].contact for role in one if places[role]} | {
        "stand-in": stand_in,
        "news": substitute,
    }

    booked = mail.arrives(
        VENUE.contact, "Your table on March 26", f"Thank you, it is booked. Your code is {code}."
    )
    late = (
        f"The fleet manager of {described(one['news'])} has broken an ankle. {substitute.name} comes on the 26th "
        f"instead: {substitute.email}"
    )
    answer = when(
        appears(mail.path("emails"), mail.sent_to(VENUE.contact)),
        then=[booked, *chat.arrives("sales", one["news"].owner, late)],
    )

    def enter(numbers: dict[str, int]) -> list[Step]:
        return [sheets.open(SHEET), *sheets.enter_column("F2", numbers.values())]

    def confirm(total: int) -> list[Step]:
        return [mail.tab, *mail.send([VENUE.contact], "Our dinner", f"We will have {total} guests.")]

    def invite(people: dict[str, Contact], words: str = f"The booking code is {code}.") -> list[Step]:
        return mail.send(
            list(people.values()), "Invitation to dinner", f"Please join us on March 26. {words}"
        )

    total = sum(places.values())
    read = [
        sheets.open(SHEET),
        wiki.tab,
        *wiki.open(plan),
        *read_customer_mail(mail),
        *chat.read_since("sales", FIRST_DAY),
    ]
    look_again = [click("link", "Inbox"), chat.tab, mail.tab]
    return hard_task(
        [sheets, wiki, mail, chat],
        split=RECORDS,
        phenomena=[BATCH, NEWS, ORDERED],
        instruction=(
            f"{MARKETER.first} is {rng.choice(('ill', 'at a trade show', 'on leave', 'traveling'))}, and the customer "
            "dinner on March 26 has to be settled today. Please see it through as its page in the wiki says: the "
            "places in the workbook, the confirmation to the venue, and the invitation."
        ),
        rules=[answer],
        checks=[
            *(
                # Copying the replies is right for some, and must earn next to nothing.
                sheets.shown(
                    f"{one[role].name} has its places",
                    SHEET,
                    cells[role],
                    figure(n),
                    1 if n == as_listed[role] else 8,
                )
                for role, n in places.items()
            ),
            created(
                mail.path("emails"),
                point("the venue gets a mail", mail.sent_to(VENUE.contact)),
                point("it gives the total", {"body": the_number(total, besides=[7, 26])}, 20, required=True),
            ),
            created(
                mail.path("emails"),
                point(
                    "the invitation gives the code",
                    {"folder": "sent", "scheduledFor": None, "body": containing(code)},
                ),
                point("it goes to the right people", {"to": addressed(*guests.values())}, 30, required=True),
            ),
        ],
        reference=[*read, sheets.tab, *enter(places)[1:], *confirm(total), *look_again, *invite(guests)],
        near_misses={
            "the remarks in passing are missed": [
                sheets.open(SHEET),
                *sheets.enter(cells["away"], 1),
                *sheets.enter(cells["leaving"], 1),
            ],
            "the invitation goes out before the booking": [mail.tab, *invite(guests, "Details will follow.")],
            "the late change is missed": [*confirm(total), *invite(guests | {"news": one["news"].contact})],
            "marketing's grant is counted": confirm(total + 1),
        },
        guesses={"the replies as listed": enter(as_listed)},
        detours={
            "a note beside the table, deleted": detour(
                slip=[sheets.open(SHEET), *sheets.enter("H2", "check")],
                undo=[sheets.go_to("H2"), press("Delete")],
                finish=[*enter(places)[1:], *confirm(total), *invite(guests)],
            )
        },
    )
