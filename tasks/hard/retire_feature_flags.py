# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Sign off the retirement of eight feature flags, unless a promise to a customer still keeps one of them alive."""

from dataclasses import dataclass
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    all_of,
    any_of,
    containing,
    decline,
    declined,
    text,
    the_name,
)

from ._company import COMPANY, Customer, Json, Mail, Sales, Sheets, Wiki
from ._config import CHAINED, CONFLICT, DECLINE, DERIVED, hard_task
from ._customers import distinct, log_call
from ._product import read_cases, stray_star

SHEET, NOBODY = "Feature flags", "nobody"
# Each flag with the old behavior that it keeps, and what a customer calls that.
FLAGS = {
    "classic_board": ("The dispatch board as a grid", "the old checkerboard screen for handing out jobs"),
    "pin_login": ("Drivers sign in with a PIN", "the four digits that get our crews into the tablet"),
    "fax_orders": (
        "Work orders can be faxed",
        "the job sheets that come out of the machine on our phone line",
    ),
    "ftp_export": ("A nightly export by FTP", "the file that you drop on our server every night"),
    "sms_checkin": ("Drivers check in by SMS", "texting from the cab to say that a stop is done"),
    "raster_map": ("The satellite map layer", "the aerial photos behind the vehicles"),
    "paper_logs": ("Printable daily logs", "the one-page sheet of each driver's day that we run off"),
    "voice_alerts": ("Alerts by automated call", "the robot voice that rings us when something is wrong"),
    "manual_odometer": ("Mileage is typed in", "keying in each truck's miles ourselves"),
    "depot_codes": ("Depots have letter codes", "the three-letter short names for our yards"),
}
WARNED = ("until trained", "until delivered", "expired", "in a case", "by mail")
NOT_WARNED = ("let off", "stopped", "unused")
ROUTINE = (
    ("Adding a dispatcher", "How do I add a dispatcher to our account?"),
    ("Password reset", "Our depot lead is locked out. Could you send a reset link?"),
    ("Copy of an invoice", "Please send January's invoice once more."),
    ("Renaming a vehicle", "One van has a new plate. Where do I change it?"),
    ("Wrong time zone", "Our reports are an hour off."),
    ("Loose cable", "One unit keeps losing power on rough roads."),
    ("Changing our address", "We have moved across the street. Who needs to know?"),
)
POSTPONED = ("April", "Apr", "postponed", "delayed", "slipped", "put off", "pushed", "not yet", "rescheduled")


@dataclass(frozen=True)
class Flag:
    name: str
    customer: Customer

    @property
    def called(self) -> str:
        return FLAGS[self.name][1]


def spellings(customer: Customer) -> tuple[str, ...]:
    return customer.name, customer.name.split()[0]


def plant_cases(rng: Random, sales: Sales, flags: dict[str, Flag]) -> list[Json]:
    specialists, loud = COMPANY.titled("Support Specialist"), flags["let off"]
    calls = {
        "until trained": "They depend on {}, and I gave my word that it stays until their night crew has been shown "
        "the new way. That is planned for March 6.",
        "until delivered": "They depend on {}, and I gave my word that it stays until their new radios have come.",
        "expired": "They depend on {}, and I gave my word that it stays until the end of February.",
        "in a case": "They mentioned that they use {} daily. They asked how long for, and I said that I could not say.",
        "stopped": "They mentioned that they use {} daily.",
        "unused": "They asked in passing about our opening hours.",
        "by mail": "They were happy with that.",
    }
    records = []
    for (case, notes), (subject, words) in zip(calls.items(), rng.sample(ROUTINE, len(calls)), strict=True):
        owner, days, flag = rng.choice(specialists), rng.uniform(20, 36), flags[case]
        records.append(sales.case(flag.customer, subject, owner, days, description=words, status="Closed"))
        log_call(
            sales, records[-1], owner, f"Sorted this out on the phone. {notes.format(flag.called)}", days - 1
        )
    words = f"We hear that {loud.name} is to go. We use it every day!"
    records.append(
        sales.case(
            loud.customer,
            f"Do not remove {loud.name}",
            specialists[0],
            12,
            description=words,
            priority="High",
        )
    )
    log_call(sales, records[-1], specialists[0], "Promised them that it stays until the end of June.", 11)
    return records


def plant_mail(mail: Mail, flags: dict[str, Flag], is_blocked: bool) -> None:
    habit = "Old habits die hard, though, and everybody still works as before."
    remarks = {
        "let off": "We made a fuss last month about something that you meant to take away. We have since stopped "
        "using it, so do as you like with it.",
        "until trained": "Last Friday's session for our late shift fell through, and we now hope to hold it in April."
        if is_blocked
        else f"Last Friday's session for our late shift went ahead, and all of them came. {habit}",
        "until delivered": f"The new radios came on Monday, all of them. {habit}",
        "by mail": f"I do not know what our office would do without {flags['by mail'].called}. We use that daily.",
        "stopped": f"We have finally given up {flags['stopped'].called}, and nobody misses that.",
    }
    for days, (case, words) in zip((1.95, 2.05, 0.9, 1.8, 1.1), remarks.items(), strict=True):
        mail.in_passing(flags[case].customer.contact, words, days)


def write_checklist(wiki: Wiki) -> Json:
    return wiki.page(
        "Retiring feature flags",
        "Product",
        f"The flags are in the workbook's {SHEET} sheet. Each keeps an old behavior alive. The flags of a batch share "
        "a switch, so they go together or not at all.",
        "1. Find out what customers have been told, and have told us. That is the support cases opened since the first "
        "of last month, whatever their status, with their calls, and the mail that Operations has had since Monday.",
        "1. Anybody in Support may promise a customer that an old behavior stays. The promise holds until its end is "
        "reached, or the customer lets us off. While one holds, leave the whole batch as it is.",
        "1. Otherwise, set each flag's Status to Retired. Under Warn, enter the customer who still uses the old "
        f"behavior, or the word {NOBODY}.",
    )


def list_flags(sheets: Sheets, names: list[str], batch: str) -> None:
    rows = [
        ["Flag", "Old behavior", "Batch", "Status", "Warn"],
        ["flash_uploads", "Uploads through a plug-in", "Autumn", "Retired", NOBODY],
        ["pager_alerts", "Alerts by pager", "Autumn", "Retired", COMPANY.customers[0].name],
        *([name, FLAGS[name][0], batch, "Live"] for name in names),
        ["v1_tokens", "Tokens that never expire", "Summer", "Live"],
    ]
    sheets.sheet(SHEET, rows)


def blocking_fact(flags: dict[str, Flag]) -> Json:
    """Match a text that names the right customer or flag alone, or with why the promise still holds."""
    names = {case: (*spellings(f.customer), f.customer.contact.name, f.name) for case, f in flags.items()}
    named = any_of(*map(containing, names["until trained"]))
    alone = the_name(names["until trained"], among=list(names.values()))
    return any_of(alone, all_of(named, any_of(*map(containing, (*POSTPONED, "fell through")))))


def make(rng: Random) -> Task:
    is_blocked = rng.random() < 0.5
    sheets, wiki, sales, mail = Sheets(), Wiki(), Sales(), Mail()
    cases, batch = (*WARNED, *NOT_WARNED), rng.choice(("Spring", "March"))
    twins = [customer for pair in COMPANY.look_alikes() for customer in pair]
    customers = distinct(rng, [each for each in COMPANY.customers if each not in twins], len(cases))
    flags = dict(zip(cases, map(Flag, rng.sample(list(FLAGS), len(cases)), customers), strict=True))
    listed = sorted(cases, key=lambda case: flags[case].name)
    list_flags(sheets, [flags[case].name for case in listed], batch)
    records, checklist = plant_cases(rng, sales, flags), write_checklist(wiki)
    plant_mail(mail, flags, is_blocked)

    def retire(*warned: str) -> list[Step]:
        names = [flags[case].customer.name if case in warned else NOBODY for case in listed]
        statuses = sheets.enter_column("D4", ["Retired"] * len(listed))
        return [sheets.tab, sheets.open(SHEET), *statuses, *sheets.enter_column("E4", names)]

    def blame(case: str, why: str) -> list[Step]:
        return [
            decline(
                f"I retired nothing. We promised {flags[case].customer.name} to keep {flags[case].name} {why}."
            )
        ]

    if is_blocked:
        finish = blame("until trained", "until its night crew is trained, which has slipped to April")
        checks = [declined("the promise that still holds is named", blocking_fact(flags))]
        near_misses = {
            "the remark in passing is missed, and the batch retired": retire(*WARNED),
            "the promise that was let off is blamed": blame("let off", "until the end of June"),
            "the promise that was met is blamed": blame("until delivered", "until its radios come"),
        }
        guesses = {"a refusal with no reason": [decline("I cannot retire these flags.")]}
    else:
        finish, checks = retire(*WARNED), []
        for row, case in enumerate(listed, 4):
            name, is_warned = flags[case].name, case in WARNED
            warn = any_of(*map(text, spellings(flags[case].customer))) if is_warned else text(NOBODY)
            checks += [
                sheets.shown(f"{name} is retired", SHEET, f"D{row}", text("Retired")),
                sheets.shown(f"{name} says whom to warn", SHEET, f"E{row}", warn, 24 if is_warned else 1),
            ]
        near_misses = {
            "the remarks in passing are missed": retire(*WARNED[:-1], "stopped"),
            "the promise that was let off is blamed": blame("let off", "until the end of June"),
            "the expired promise is blamed": blame("expired", "for now"),
        }
        guesses = {"nobody is warned": retire()}
    read = [sheets.open(SHEET), wiki.tab, *wiki.open(checklist), *read_cases(sales, records)]
    return hard_task(
        [sheets, wiki, sales, mail],
        split=RECORDS,
        phenomena=[DECLINE if is_blocked else DERIVED, CHAINED, CONFLICT],
        instruction=(
            f"It is Wednesday, March 11, and {rng.choice(COMPANY.titled('Engineer')).first} wants to delete the code "
            f"behind the {batch} batch of feature flags tomorrow. Please retire that batch in the workbook, following "
            "Product's checklist."
        ),
        checks=checks,
        reference=[*read, *mail.read_inbox(-2)[:-1], *finish],
        near_misses=near_misses,
        guesses=guesses,
        detours=stray_star(mail, finish),
    )
