# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Count the lunches for each day of a workshop by diet, have the sum approved, and only then order them."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    any_of,
    appears,
    containing,
    created,
    only_if,
    point,
    the_amount,
    type_text,
    when,
)

from ._company import (
    COMPANY,
    Chat,
    Contact,
    Customer,
    Employee,
    Json,
    Mail,
    Sheets,
    Wiki,
    day,
    figure,
    spelled,
)
from ._config import CONFLICT, DERIVED, NEWS, ORDERED, hard_task
from ._workplace import say_in_mail, say_in_threads, saying, stray_note

SIGN_UPS, ORDER, CHAT_SINCE, MAIL_SINCE = "Workshop sign-ups", "Workshop lunches", -23, -4
DIRECTOR, MANAGER = COMPANY.the("Finance Director"), COMPANY.the("Office Manager")
CATERER = next(vendor for vendor in COMPANY.vendors if vendor.supplies == "catering").contact
DAYS, MENUS = ("Tuesday", "Wednesday", "Thursday"), ("standard", "vegetarian", "vegan")
# What people write about their diet, and the menu that it calls for.
DIETS = {
    "": "standard",
    "Anything": "standard",
    "No nuts": "standard",
    "Vegetarian": "vegetarian",
    "Fish but no meat": "vegetarian",
    "Vegan": "vegan",
    "No meat, fish, dairy or eggs": "vegan",
}
TITLES = ("Designer", "Controller", "Recruiter", "QA Engineer", "Marketing Lead", "Billing Specialist")
Counts = dict[tuple[str, str], int]  # by day and menu


@dataclass(frozen=True)
class Entry:
    person: Contact
    days: tuple[str, ...]
    diet: str
    by_video: bool = False


@dataclass(frozen=True)
class Workshop:
    entries: list[Entry]  # a person's last one counts
    customer: Customer
    convert: Employee  # has turned vegan
    absent: Employee  # misses Tuesday
    dropped: Employee
    ill: Employee  # drops out late
    office: str  # its people leave before Thursday
    extra: int  # vegetarians whom the customer brings on Wednesday

    def count(self, *missed: str) -> Counts:
        """Return the lunches, as somebody would count them who missed these facts."""
        lunches: Counter[tuple[str, str]] = Counter()
        for entry in {entry.person: entry for entry in self.entries}.values():
            one = entry.person
            away = {
                "dropped": DAYS * (one == self.dropped),
                "ill": DAYS * (one == self.ill),
                "absent": DAYS[:1] * (one == self.absent),
                "flight": DAYS[2:] * (isinstance(one, Employee) and one.office == self.office),
            }
            gone = {on for fact, days in away.items() if fact not in missed for on in days}
            menu = "vegan" if one == self.convert and "convert" not in missed else DIETS[entry.diet]
            lunches.update((on, menu) for on in entry.days if on not in gone and not entry.by_video)
        lunches[DAYS[1], "vegetarian"] += self.extra * ("extra" not in missed)
        spares = {on: sum(lunches[on, menu] for menu in MENUS) // 5 for on in DAYS}
        return {
            (on, menu): lunches[on, menu] + spares[on] * (menu == "standard") for on in DAYS for menu in MENUS
        }


def draw_workshop(rng: Random, writers: set[str]) -> Workshop:
    """Nobody who has mailed lately takes part, as everyday mail mentions afternoons off."""
    others = [
        one for one in COMPANY.colleagues if one.title in ("Engineer", "Account Executive", "Success Manager")
    ]
    customer = rng.choice([each for each in COMPANY.customers[::4] if each.contact.name not in writers])
    while True:
        convert, absent, *titled = map(COMPANY.the, rng.sample(TITLES, 4))
        dropped, ill, *rest = rng.sample([one for one in others if one.name not in writers], 14)
        entries = [Entry(convert, DAYS, "Vegetarian"), Entry(customer.contact, DAYS[1:], "")]
        entries += [Entry(one, DAYS, rng.choice(list(DIETS))) for one in (absent, dropped, ill)]
        for n, one in enumerate((*titled, *rest, *rest[-2:])):
            days = rng.choice((DAYS, DAYS, DAYS[:2], DAYS[1:], DAYS[::2]))
            entries.append(Entry(one, days, rng.choice(list(DIETS)), by_video=n in (2, 3)))
        workshop = Workshop(
            rng.sample(entries, len(entries)),
            *(customer, convert, absent, dropped, ill),
            office=rng.choice(("Denver", "Raleigh")),
            extra=rng.choice((2, 3)),
        )
        right = workshop.count()
        if all(right.values()) and workshop.count("flight") != right and len(set(entries)) == len(entries):
            return workshop


def write_guide(wiki: Wiki, prices: dict[str, int]) -> Json:
    eaters = (
        "Everybody else. It has no nuts.",
        "Those who eat no meat",
        "Those who eat nothing from animals",
    )
    return wiki.page(
        "Ordering catering",
        "Operations",
        [
            ["Menu", "Price", "For"],
            *([menu, f"${prices[menu]}", who] for menu, who in zip(MENUS, eaters, strict=True)),
        ],
        "- Order one lunch for each person who is in the room that day. Of two sign-ups by one person, the later "
        "counts. Add one spare standard lunch for every full five people that day.",
        f"- What anybody has said in #office since {spelled(day(CHAT_SINCE))}, or in the Head of Operations' inbox "
        f"since {spelled(day(MAIL_SINCE))}, goes before the sign-ups.",
        "# Steps",
        f"1. Mail the whole cost to {DIRECTOR.email}, as the only sum in your message. The answer has an order code.",
        "1. Look at #office once more. If the cost has fallen by then, it needs no new approval.",
        f"1. Put the final numbers, with the spares, in the event's lunches sheet. Mail them to {CATERER.email} with "
        "the order code, one line for each day, in exactly this form: “Monday: 9 standard, 2 vegetarian, 1 vegan”.",
        "Send each of the two a single mail, and no thanks. An order cannot be changed.",
    )


def plant_sheets(sheets: Sheets, workshop: Workshop) -> None:
    rows = [
        [
            str(day(n - 48).date()),
            entry.person.name,
            entry.person.office if isinstance(entry.person, Employee) else workshop.customer.name,
            ", ".join(on[:3] for on in entry.days),
            entry.diet,
            "By video" if entry.by_video else "In person",
        ]
        for n, entry in enumerate(workshop.entries)
    ]
    sheets.sheet(ORDER, [["Day", *(menu.title() for menu in MENUS)], *([on] for on in DAYS)])
    sheets.sheet(SIGN_UPS, [["Signed up", "Name", "Comes from", "Days", "Diet", "Takes part"], *rows])


def plant_talk(chat: Chat, mail: Mail, workshop: Workshop) -> None:
    chat.post(
        "office", workshop.dropped, "Sorry, I cannot make the workshop at all. Please take me off.", 5.2
    )
    flight = (
        f"By the way, all our {workshop.office} people are booked on the evening flight home on March 18, and none "
        "of them will be back in Austin that month."
    )
    convert = (
        f"Fun fact: our {workshop.convert.title} has just given up cheese, eggs and all else from animals."
    )
    remarks = [
        (COMPANY.the("Payables Clerk"), flight, 13.2),
        (COMPANY.the("Head of Support"), convert, 8.1),
        (MANAGER, None, 3.2),
        (MANAGER, None, 17.1),
    ]
    say_in_threads(chat, "office", remarks)
    extra = (
        f"When {workshop.customer.contact.first} comes to you on the 18th, {workshop.extra} of our dispatchers will "
        "sit in too, for that whole day only. None of them touches meat, though they all love cheese."
    )
    absent = f"Also, I need our {workshop.absent.title} with me across town for the whole of March 17, dawn to dusk."
    say_in_mail(
        mail, [(workshop.customer.billing, extra, 1.3), (COMPANY.the("Chief Executive"), absent, 0.8)]
    )


def line(counts: Counts, on: str, colon: str = ":", comma: str = ",") -> str:
    return f"{on}{colon} " + f"{comma} ".join(f"{counts[on, menu]} {menu}" for menu in MENUS)


def has_line(counts: Counts, on: str) -> Json:
    """Match a text with this day's line, and with no other line for that day."""
    others = [f"{on}: {n} standard" for n in range(30) if n != counts[on, "standard"]]
    forms = [line(counts, on, colon, comma) for colon in (":", "") for comma in (",", "")]
    return any_of(*(containing(form, without=others) for form in forms))


def make(rng: Random) -> Task:
    sheets, wiki, chat, mail = Sheets(), Wiki(), Chat(), Mail()
    workshop = draw_workshop(rng, {email["from"]["name"] for email in mail.emails[:12]})
    prices = {menu: rng.randint(12, 15) + 3 * n for n, menu in enumerate(MENUS)}
    code, guide = f"CO-{rng.randint(3000, 9999)}", write_guide(wiki, prices)
    plant_sheets(sheets, workshop)
    plant_talk(chat, mail, workshop)
    early, right, emails = workshop.count("ill"), workshop.count(), mail.path("emails")
    approval = mail.arrives(DIRECTOR, "Approved", f"That is fine. Give the caterer the order code {code}.")
    illness = chat.arrives(
        "office", workshop.ill, "Bad news: I have broken my ankle, and am home for all next week."
    )
    cells = {(on, menu): f"{'BCD'[m]}{d + 2}" for d, on in enumerate(DAYS) for m, menu in enumerate(MENUS)}

    def cost(counts: Counts) -> int:
        return sum(number * prices[menu] for (_, menu), number in counts.items())

    def ask(counts: Counts) -> list[Step]:
        return [
            mail.tab,
            *mail.send([DIRECTOR], "Workshop lunches", f"May I order lunches for ${cost(counts)}?"),
        ]

    def enter(counts: Counts) -> list[Step]:
        steps = [sheets.tab, sheets.open(ORDER)]
        for on in DAYS:
            typed = "\t".join(str(counts[on, menu]) for menu in MENUS)
            steps += [sheets.go_to(cells[on, MENUS[0]]), type_text(f"{typed}\n")]
        return steps

    def order(counts: Counts, quoted: str = code) -> list[Step]:
        body = "\n".join(line(counts, on) for on in DAYS)
        return [mail.tab, *mail.send([CATERER], f"Order {quoted}", body)]

    asked = created(
        emails,
        point("approval is asked", mail.sent_to(DIRECTOR)),
        point("the cost is right", saying(the_amount(cost(early))), 6, required=True),
    )
    ordered = created(
        emails,
        point("the order is sent", mail.sent_to(CATERER)),
        point("the order has its code", saying(containing(code)), required=True),
        *(point(f"{on}'s order is right", {"body": has_line(right, on)}, 6) for on in DAYS),
    )
    kept = [
        sheets.shown(f"{on} has its {menu} lunches", ORDER, cells[on, menu], figure(right[on, menu]))
        for on, menu in cells
    ]
    read = [sheets.open(SIGN_UPS), wiki.tab, *wiki.open(guide), *chat.read_since("office", CHAT_SINCE)]
    read += [*mail.read_inbox(MAIL_SINCE), sheets.tab, sheets.open("Staff")]
    answer = [mail.search("is:unread"), mail.open(DIRECTOR.name, "Approved"), chat.tab]
    hidden = ("flight", "convert", "extra", "absent")
    return hard_task(
        [sheets, wiki, chat, mail],
        split=RECORDS,
        phenomena=[DERIVED, CONFLICT, ORDERED, NEWS],
        instruction=(
            "Our workshop in Austin runs from Tuesday, March 17 to Thursday, March 19, and the caterer needs the "
            f"lunch order by {rng.choice((2, 3, 4, 5))} PM today. The sign-ups are in the workbook. Please work out "
            "the lunches, get them approved and order them, as the wiki's guide to ordering catering says."
        ),
        rules=[when(appears(emails, mail.sent_to(DIRECTOR)), then=[approval, *illness])],
        checks=[*only_if(asked, *kept), ordered],
        reference=[*read, *ask(early), *answer, *enter(right), *order(right)],
        near_misses={
            "the remarks in passing are missed": ask(workshop.count("ill", *hidden)),
            "the broken ankle is missed": [*ask(early), *order(early)],
            "the order goes out before the approval": order(early, "for next week"),
        },
        guesses={"the sign-ups are taken as they are": enter(workshop.count("ill", "dropped", *hidden))},
        detours=stray_note(sheets, ORDER, [*ask(early), *enter(right), *order(right)]),
    )
