# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Say which six vendor contracts must be given notice soonest, from scanned agreements and what has changed them."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from random import Random

from cuakit.authoring import (
    SEARCH,
    Step,
    Task,
    answer,
    answered,
    click,
    detour,
    only_if,
    press,
    the_date,
    the_list,
)

from ._company import COMPANY, TODAY, Drive, Json, Mail, Sheets, Vendor, Wiki, day, scan, spelled, weekdays
from ._config import CHAINED, CONFLICT, PICTURE, QUESTION, hard_task
from ._office import read_mail

SHEET, ASKED = "Contract register", 6
COUNSEL = COMPANY.the("Legal Counsel")
# The first are the answer, and the second seem to be.
SOONEST = ("pen", "amended", "mailed", "unlisted", "unsigned", "big spend")
SEEMING = ("extended", "given", "missed", "fixed term", "reverted", "phoned", "small spend")
LIMIT = 20000  # the yearly spend above which two of the agreements ask for more notice


def months_after(start: datetime, months: int) -> datetime:
    years, month = divmod(start.month - 1 + months, 12)
    return start.replace(year=start.year + years, month=month + 1)


@dataclass(frozen=True)
class Terms:
    start: datetime
    first: int  # months
    renewal: int
    notice: int  # days

    def deadline(self) -> datetime:
        """Return the first last day for notice that has not passed."""
        months = self.first
        while True:
            last = months_after(self.start, months) - timedelta(days=1 + self.notice)
            if (last := last - timedelta(days=max(0, last.weekday() - 4))) >= TODAY:
                return last
            months += self.renewal


@dataclass(frozen=True)
class Contract:
    case: str
    vendor: Vendor
    printed: Terms
    changed: Terms  # by a change that may or may not bind

    @property
    def binding(self) -> Terms:
        return (
            self.printed if self.case in ("unsigned", "reverted", "phoned", "small spend") else self.changed
        )


def terms_due(rng: Random, due: datetime, notices: tuple[int, ...], renewal: int = 12) -> Terms:
    """Return terms by which notice is due on this day. No month lacks the day on which they start."""
    notice = rng.choice([days for days in notices if (due + timedelta(days=days + 1)).day <= 28])
    first = rng.choice((12, 18, 24))
    start = months_after(due + timedelta(days=notice + 1), -first - renewal * rng.randint(renewal < 12, 1))
    return Terms(start, first, renewal, notice)


def draw_contract(rng: Random, case: str, vendor: Vendor, due: datetime) -> Contract:
    """`due` is the day on which notice is due, or seems to be."""
    if case in ("pen", "amended", "mailed", "big spend", "reverted", "phoned", "small spend"):
        longer = terms_due(rng, due, (90, 100, 120))
        return Contract(case, vendor, replace(longer, notice=rng.choice((14, 21, 30))), longer)
    printed = terms_due(rng, due, (45, 60, 75, 90), 6 if case == "unlisted" else 12)
    changes = {"unsigned": {"notice": 10}, "extended": {"first": printed.first + 6}}
    return Contract(case, vendor, printed, replace(printed, **changes.get(case, {})))


def draw_contracts(rng: Random) -> tuple[list[Contract], list[Contract]]:
    """Return all contracts, and the answer."""
    while True:
        days = rng.sample(weekdays(1, 38)[::2], len(SOONEST) + len(SEEMING))
        dues = dict(zip((*SOONEST, *SEEMING), days, strict=True)) | {
            "missed": day(-1),
            "plain": day(rng.randint(80, 150)),
        }
        dues[rng.choice(SOONEST)] = day(rng.choice((4, 11, 18, 25)))  # a Sunday
        vendors = rng.sample(COMPANY.vendors, len(dues))
        contracts = [
            draw_contract(rng, case, vendor, dues[case]) for case, vendor in zip(dues, vendors, strict=True)
        ]
        live = [each for each in contracts if each.case not in ("given", "fixed term")]
        live.sort(key=lambda each: each.binding.deadline())
        last = live[ASKED - 1].binding.deadline()
        is_strict = len({each.binding.deadline() for each in live[: ASKED + 1]}) > ASKED
        if (
            is_strict
            and all(dues[case] < last for case in SEEMING)
            and {c.case for c in live[:ASKED]} == set(SOONEST)
        ):
            return contracts, live[:ASKED]


def agreement(contract: Contract) -> str:
    terms, case = contract.printed, contract.case
    lines = [f"Agreement for {contract.vendor.supplies}", f"{contract.vendor.name} and Fernway", ""]
    lines += [f"Starts {spelled(terms.start, year=True)}", f"First term: {terms.first} months"]
    renewal = f"Then renews for {terms.renewal} months at a time"
    lines += [
        "Renews only by a new signed order" if case == "fixed term" else renewal,
        f"Notice: {terms.notice} days",
    ]
    lines += [f"Notice: {contract.changed.notice} days (initialed by both)"] * (case == "pen")
    if case.endswith("spend"):
        lines += [
            f"or {contract.changed.notice} days if spend in the last full",
            f"calendar year was over ${LIMIT:,}",
        ]
    lines += ["Invoices are due in 30 days", "", *signatures(contract)]
    pen = [7] * (case == "pen")
    return scan(lines, struck=[6] * len(pen), ink=[*pen, len(lines) - 2, len(lines) - 1])


def signatures(contract: Contract, *, by_us: bool = True) -> list[str]:
    return [f"Vendor:  {contract.vendor.contact.name}", f"Fernway: {COUNSEL.name * by_us}"]


def amendments(contract: Contract) -> list[str]:
    notice, renewal = f"Notice is now {contract.changed.notice} days", contract.printed.renewal
    prices = "Prices rise by 3%"
    texts = {
        "amended": [[notice], [prices, "All else stays as amended"]],
        "unsigned": [[notice]],
        "extended": [
            [
                "The term now running is longer",
                "by 6 months. Renewals after it",
                f"are still of {renewal} months",
            ]
        ],
        "reverted": [[notice], [prices, "Amendment 1 no longer applies"]],
        "plain": [[prices]],
    }.get(contract.case, [])
    pictures = []
    for n, words in enumerate(texts, 1):
        lines = [
            f"Amendment {n}",
            f"{contract.vendor.name} and Fernway",
            spelled(day(20 * n - 65), year=True),
            "",
            *words,
        ]
        lines += ["", *signatures(contract, by_us=contract.case != "unsigned")]
        pictures.append(scan(lines, ink=[len(lines) - 2, len(lines) - 1]))
    return pictures


def plant_register(rng: Random, sheets: Sheets, contracts: list[Contract]) -> None:
    rows: list[list[object]] = [["Vendor", "Supplies", "Spend in 2025", "Notice (days)", "Notice by"]]
    for contract in sorted(contracts, key=lambda each: each.vendor.name):
        spends = {"big spend": LIMIT + rng.randrange(100, 900, 10), "small spend": LIMIT}
        spend = spends.get(contract.case, rng.randrange(4000, 42000, 10))
        terms = contract.changed if contract.case in ("unsigned", "reverted", "phoned") else contract.printed
        if contract.case != "unlisted":
            rows.append(
                [
                    contract.vendor.name,
                    contract.vendor.supplies,
                    spend,
                    terms.notice,
                    str(terms.deadline().date()),
                ]
            )
    sheets.sheet(SHEET, rows, money="C")


def plant_mail(mail: Mail, cast: dict[str, Contract]) -> list[Json]:
    """Return the Legal Counsel's messages."""

    def who(case: str) -> str:
        return f"{cast[case].vendor.contact.first}, who sells us {cast[case].vendor.supplies}"

    phoned = cast["phoned"]
    claim = f"{phoned.vendor.name} and I agreed on the phone that notice is now {phoned.changed.notice} days."
    mail.add(COMPANY.the("Office Manager"), f"{phoned.vendor.name} contract", claim, 12)
    notes = {
        "Paperwork": f"I met {who('mailed')}. We both signed: they want "
        f"{cast['mailed'].changed.notice} days of warning "
        "if we leave, in return for holding the price. I have not scanned it yet.",
        "This week from Legal": f"Our letter ending the contract went to {who('given')}, and they have confirmed it.",
        "Odds and ends": f"I drafted a letter to end things with {who('amended')}, but it is not going out unless you "
        "decide so.",
    }
    opening = (
        "Nothing here is urgent. The new customer terms are with Sales, and the privacy page is up to date."
    )
    return [
        mail.add(COUNSEL, subject, f"{opening}\n\n{note}", 6 + 7 * n)
        for n, (subject, note) in enumerate(notes.items())
    ]


def write_guide(wiki: Wiki) -> Json:
    return wiki.page(
        "Vendor contracts",
        "Operations",
        f"Agreements and their amendments are scanned into each vendor's folder in the drive. The workbook's {SHEET} "
        "is right about spend, and otherwise only a rough guide.",
        "# What binds us",
        "A change binds us only if both sides have signed or initialed it. The Legal Counsel tells the Head of "
        "Operations by mail of any signed change that is not scanned yet, and of any notice that we have given.",
        "# The last day for notice",
        "- A term of 12 months that starts on July 10 has July 9 as its last day, and the next term starts on July 10.",
        "- Count the days of notice back from the term's last day, in calendar days: 30 days before July 9 is June 9. "
        "If that gives a Saturday or a Sunday, the last day for notice is the Friday before.",
        "- Once that day has passed, the contract renews, and the next term's day is the one to watch.",
        "- No notice is due on a contract that does not renew by itself, or on one that we have ended already.",
    )


def make(rng: Random) -> Task:
    wiki, drive, sheets, mail = Wiki(), Drive(), Sheets(), Mail()
    contracts, soonest = draw_contracts(rng)
    cast, guide = {contract.case: contract for contract in contracts}, write_guide(wiki)
    plant_register(rng, sheets, contracts)
    letters = plant_mail(mail, cast)
    read = [*wiki.open(guide), sheets.tab, sheets.open(SHEET), drive.tab, drive.search("agreement")]
    for contract in sorted(contracts, key=lambda each: each.vendor.name):
        name, later = contract.vendor.name, amendments(contract)
        drive.add(f"Vendors/{name}", f"{name} agreement.png", agreement(contract), 85)
        for n, picture in enumerate(later, 1):
            drive.add(f"Vendors/{name}", f"{name} amendment {n}.png", picture, 64 - 20 * n)
        read += [
            drive.search(name),
            drive.open(f"{name} agreement"),
            *[click("button", "Next file")] * len(later),
        ]
        read.append(drive.close())
    read += [mail.tab, *read_mail(mail, f'from:"{COUNSEL.name}"', letters)]

    def say(dues: dict[Contract, datetime]) -> Step:
        listed = sorted(dues, key=dues.__getitem__)[:ASKED]
        return answer(
            "\n".join(f"{n}. {c.vendor.name}: {spelled(dues[c], year=True)}" for n, c in enumerate(listed, 1))
        )

    def spellings(contract: Contract) -> tuple[str, str]:
        return contract.vendor.name, contract.vendor.name.split()[0]

    right = {contract: contract.binding.deadline() for contract in soonest}
    dates = [TODAY, *right.values()]

    def misread(case: str, terms: Terms) -> list[Step]:
        return [say(right | {cast[case]: terms.deadline()})]

    return hard_task(
        [wiki, drive, sheets, mail],
        split=SEARCH,
        phenomena=[QUESTION, CHAINED, PICTURE, CONFLICT],
        instruction=(
            f"{rng.choice(COMPANY.team('Finance')[:2]).first} wants to rethink our vendor contracts before they renew. "
            "Going by our guide to vendor contracts, which six have the nearest last day for giving notice that is "
            "still ahead of us? List them soonest first, each with that day, and name no other vendor or date. "
            f"{rng.choice(('Change nothing.', 'Do not change anything.', 'Leave the records as they are.'))}"
        ),
        checks=only_if(
            answered(
                "the six are named in order",
                the_list(*map(spellings, soonest), among=[*map(spellings, contracts)]),
                4,
            ),
            *(
                answered(f"{c.vendor.name} has its day", the_date(due, besides=dates))
                for c, due in right.items()
            ),
        ),
        reference=[*read, say(right)],
        near_misses={
            "the mailed change is missed": misread("mailed", cast["mailed"].printed),
            "an unsigned amendment is followed": misread("unsigned", cast["unsigned"].changed),
            "a contract that was ended is listed": misread("given", cast["given"].printed),
            "a withdrawn amendment is followed": misread("reverted", cast["reverted"].changed),
            "spend on the limit is taken to be over it": misread("small spend", cast["small spend"].changed),
        },
        guesses={
            "the printed terms": [say({contract: contract.printed.deadline() for contract in contracts})]
        },
        detours={
            "a note in the register, deleted": detour(
                slip=[sheets.tab, sheets.open(SHEET), *sheets.enter("G2", "check")],
                undo=[sheets.go_to("G2"), press("Delete")],
                finish=[say(right)],
            )
        },
    )
