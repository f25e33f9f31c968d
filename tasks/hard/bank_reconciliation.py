# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Match the lines of a scanned bank statement to open invoices, through fees, returns and unnamed payers."""

from dataclasses import dataclass
from random import Random

from cuakit.authoring import RECORDS, Step, Task, click, created, point, the_amount

from ._company import COMPANY, Chat, Customer, Drive, Json, Mail, Wiki, day, dollars, scan, spelled
from ._config import BATCH, COLLEAGUE, CONFLICT, DERIVED, PICTURE, hard_task
from ._finance import (
    THIS_MONTH,
    Billing,
    bystanders,
    distinct_customers,
    known_as,
    order_worth,
    read_customer_mail,
    small_talk,
    stray_switch,
    twins,
)

FOLDER, PAGES = "Finance/Bank statements", 2
DAYS = (9, 8, 7, 6, 5, 2, 1)  # the statement's working days, in days ago
LOOK_BACK = 30  # days of #finance that count
BANKER = COMPANY.the("Billing Specialist")
PARENTS = ("Harlan Group", "Northmoor Holdings", "Castellan Partners", "Brightwater Group")
OFFER = "2% off if the money reaches us within 10 days after the invoice date."


@dataclass
class Entry:
    days: int  # ago
    kind: str
    payer: str
    reference: str
    cents: int
    item: int

    def line(self) -> str:
        on = day(-self.days)
        start = f"{on:%b} {on.day:<2} {self.item}  {self.kind:<6}"
        return f"{start} {self.payer:<20} {self.reference:<12} {self.cents / 100:>9,.2f}"


class Ledger:
    """Open invoices and the bank's entries for them. `misleading` holds, by mistake, an invoice that stays open."""

    def __init__(self, rng: Random, billing: Billing) -> None:
        self.rng, self.billing = rng, billing
        self.customers = iter(distinct_customers(rng))
        self._sums, self._items = (
            iter(rng.sample(range(900, 4800, 61), 40)),
            iter(rng.sample(range(510, 990), 40)),
        )
        self.entries: list[Entry] = []
        self.settled: list[Json] = []
        self.misleading: dict[str, Json] = {}
        self.unapplied = 0

    def bill(self, customer: Customer | None = None, cents: int = 0, days: int = 0, memo: str = "") -> Json:
        lines = order_worth(self.rng, cents or 100 * next(self._sums) + 50)
        who, age = customer or next(self.customers), days or self.rng.randint(22, 44)
        return self.billing.invoice(who, lines, "open", age, description=memo or "Hardware order")

    def enter(self, days: int, kind: str, payer: str, reference: str, cents: int) -> Entry:
        self.entries.append(Entry(days, kind, payer, reference, cents, next(self._items)))
        return self.entries[-1]

    def receive(self, invoice: Json, short: int = 0, kind: str = "", days: int = 0, **shown: str) -> Entry:
        """Enter a receipt for an invoice. `shown` may give another `payer` or `reference`."""
        payer, reference = (
            shown.get("payer", invoice["customer_name"]),
            shown.get("reference", invoice["number"]),
        )
        days, kind = days or self.rng.choice(DAYS), kind or self.rng.choice(("ACH", "Wire"))
        return self.enter(days, kind, payer, reference, invoice["total"] - short)

    def send_back(self, entry: Entry, days: int) -> None:
        self.enter(days, "Return", "", f"Item {entry.item}", -entry.cents)


def add_short_payments(ledger: Ledger, fee: int) -> list[Json]:
    """Return the invoices whose memos decide."""
    within, beyond, by_ach = ledger.bill(), ledger.bill(), ledger.bill()
    in_time, too_late = ledger.bill(days=16, memo=OFFER), ledger.bill(days=17, memo=OFFER)
    no_offer = ledger.bill(days=14)
    ledger.receive(within, fee, "Wire")
    ledger.receive(in_time, in_time["total"] // 50, "ACH", 6)
    left = [ledger.receive(beyond, fee + 300, "Wire"), ledger.receive(by_ach, fee - 1000, "ACH")]
    left += [ledger.receive(each, each["total"] // 50, "ACH", 6) for each in (too_late, no_offer)]
    ledger.unapplied += sum(entry.cents for entry in left)
    ledger.settled += [within, in_time]
    ledger.misleading["a late discount is allowed"] = too_late
    return [in_time, too_late, no_offer]


def add_split_payments(ledger: Ledger) -> list[str]:
    """Return the lines of the statement before this one."""
    customer = next(ledger.customers)
    _, *paid = (ledger.bill(customer, days=days) for days in (43, 35, 24))
    ledger.receive(paid[0], -paid[1]["total"], "ACH", reference="Invoices")
    halves, carried = ledger.bill(), ledger.bill()
    ledger.receive(halves, 50_000, "ACH", 9)
    ledger.receive(halves, halves["total"] - 50_000, "ACH", 1)
    ledger.receive(carried, 40_000, "ACH")
    bounced, repeated = ledger.bill(), ledger.bill()
    ledger.send_back(ledger.receive(bounced, 0, "ACH", 9), 1)
    ledger.send_back(ledger.receive(repeated, 0, "ACH", 8), 5)
    ledger.receive(repeated, 0, "Wire", 2)
    ledger.settled += [*paid, halves, carried, repeated]
    ledger.misleading["a returned receipt is counted"] = bounced
    done = ledger.bill()
    done.update(
        status="paid", amount_paid=done["total"], amount_remaining=0, paid_at=int(day(-14).timestamp())
    )
    ledger.unapplied += ledger.receive(done).cents
    earlier = [
        Entry(14, "ACH", done["customer_name"], done["number"], done["total"], 488),
        Entry(13, "ACH", carried["customer_name"], carried["number"], 40_000, 493),
    ]
    return [earlier[0].line(), "  Applied", earlier[1].line(), "  Short, left unapplied"]


def add_unclear_payers(rng: Random, ledger: Ledger, mail: Mail) -> tuple[list[Json], str]:
    """Return the invoices that have to be opened, and the name of the customer whose check was deposited."""
    named, other = twins(rng)
    older = ledger.bill(named, days=37)
    ledger.bill(named, older["total"], 23)
    ledger.bill(other, older["total"], 44)
    ledger.receive(older, reference="")

    owned, parent = ledger.bill(), rng.choice(PARENTS)
    ledger.bill(cents=owned["total"], days=46)
    ledger.billing.customers[owned["customer_name"]]["description"] = f"Bills are paid by {parent}."
    ledger.receive(owned, payer=parent, reference="")

    first = ledger.bill(days=41)
    alike = [first, *(ledger.bill(cents=first["total"], days=days) for days in (33, 26))]
    by_check = rng.choice(alike[1:])
    ledger.receive(by_check, 0, "Check", payer="Branch deposit", reference="")

    customer = next(ledger.customers)
    quoted = ledger.bill(customer, days=38, memo="Hardware for the north yard")
    meant = ledger.bill(customer, quoted["total"], 27, "Hardware for the airport depot")
    ledger.receive(quoted, days=6)
    words = (
        "Also, our clerk put the wrong number on what we sent you on Thursday. That money is for the airport depot. "
        "The yard's is still with our approver."
    )
    mail.in_passing(COMPANY.somebody_at(rng, customer), words, 1.8)
    promiser = next(ledger.customers)
    words = f"We have released {ledger.bill(promiser)['number']} for payment, and you should have it by now."
    mail.add(promiser.billing, "Remittance advice", words, 5, labels=["Customers"])
    ledger.settled += [older, owned, by_check, meant]
    ledger.misleading |= {
        "the customer's correction is missed": quoted,
        "the check goes to the oldest": first,
    }
    return [quoted, meant], by_check["customer_name"]


def add_remarks(rng: Random, ledger: Ledger, mail: Mail, chat: Chat) -> None:
    """Add receipts whose line on the statement is not the last word."""
    hasty, pulled, dented = (next(ledger.customers) for _ in range(3))
    held, recalled, reduced = (ledger.bill(customer) for customer in (hasty, pulled, dented))
    ledger.unapplied += ledger.receive(held, days=5).cents
    words = (
        "What we sent you on Friday left here before our director had signed it off. Please keep it for now, but "
        "set it against nothing until you hear from me."
    )
    mail.in_passing(COMPANY.somebody_at(rng, hasty), words, 0.9)
    caller, helper = bystanders(rng, 2)
    ledger.receive(recalled, 0, "ACH", 7)
    words = (
        f"Summit rang while I was covering the phones. What {known_as(pulled)} sent us last week has gone back to "
        "them, as their account could not cover it."
    )
    chat.in_passing("finance", caller, words, 0.8)
    off = rng.choice((45, 60, 75))
    ledger.receive(reduced, 100 * off, "ACH")
    words = f"The boxes reached {known_as(dented)} badly dented, so I told them to knock {off} dollars off."
    chat.in_passing("finance", helper, words, 19.9)
    small_talk(rng, chat, "finance", 1.9, 6.1, 13.1, 22.9)
    ledger.settled.append(reduced)
    ledger.misleading |= {
        "a receipt that is to be held is applied": held,
        "the bank's call is missed": recalled,
    }


def file_statements(drive: Drive, entries: list[Entry], earlier: list[str]) -> list[str]:
    """Return the names of the files."""
    heading = f"{'Date':<6} Item {'Type':<6} {'From':<20} {'Reference':<12} {'USD':>9}"
    lines = [entry.line() for entry in sorted(entries, key=lambda entry: (-entry.days, entry.item))]
    top = ["Summit Bank: Fernway receipts, February 23 to 27, 2026", "", heading]
    pictures = {"Statement 08.png": scan([*top, *earlier], ink=[4, 6])}
    size = -(-len(lines) // PAGES)
    for n in range(PAGES):
        top = [f"Summit Bank: Fernway receipts, March 2 to 10, 2026. Page {n + 1} of {PAGES}", "", heading]
        pictures[f"Statement 09, page {n + 1}.png"] = scan([*top, *lines[n * size : (n + 1) * size]])
    for n, (name, picture) in enumerate(pictures.items()):
        drive.add(FOLDER, name, picture, 0.05 if n else 9)
    return list(pictures)


def write_guide(wiki: Wiki, fee: int) -> Json:
    return wiki.page(
        "Reconciling the bank statement",
        "Finance",
        f"Statements are scanned to the drive, under {FOLDER}. Only they show what has reached the bank. A receipt "
        "that the bank has returned counts as never received. The bank phones about a return that is too late for "
        f"the statement, and whoever takes the call says so in #finance. We look back over {LOOK_BACK} days of that "
        "channel.",
        "# Which invoice a receipt is for",
        "1. What anybody at the customer has told the Head of Operations by mail in the statement's month. They may "
        "name an invoice, or want the receipt applied to none.",
        "1. Otherwise, the one in its reference.",
        "1. Otherwise, the payer's oldest open invoice for exactly that sum, or else the payer's invoices that add "
        "up to it. Where another firm pays a customer's bills, the customer's page in Tillway says so.",
        f"The bank gives no name for a check. {BANKER.name} takes the checks in, and answers direct messages.",
        "# When an invoice is paid",
        "Mark it paid when its receipts, with any that an earlier statement left unapplied, cover its total. "
        "We allow three shortfalls, and no others:",
        f"- Up to {dollars(fee)} on a wire, for the bank's fee.",
        "- A discount that the invoice's memo offers, if its terms were met.",
        "- Up to $100 that any of us has let the customer off, and has mentioned in #finance.",
        "# The unapplied total",
        "This is the sum of the statement's receipts from customers that helped to settle no open invoice: those "
        "that fall short, those for an invoice that was paid before, and those that are applied to none. Leave out "
        "returned receipts and interest.",
    )


def make(rng: Random) -> Task:
    billing, drive, wiki, mail, chat = Billing(), Drive(), Wiki(), Mail(), Chat()
    ledger, fee = Ledger(rng, billing), rng.choice((2000, 2500, 3000))
    for invoice in (ledger.bill(), ledger.bill()):
        ledger.receive(invoice)
        ledger.settled.append(invoice)
    ledger.enter(9, "Credit", "Summit Bank", "Interest", rng.randint(1100, 4900))
    with_memos, earlier = add_short_payments(ledger, fee), add_split_payments(ledger)
    by_site, drawer = add_unclear_payers(rng, ledger, mail)
    add_remarks(rng, ledger, mail, chat)
    files, guide = file_statements(drive, ledger.entries, earlier), write_guide(wiki, fee)
    reply = f"The only check that I have taken to the bank this month came from {drawer}."
    colleague = chat.answers(BANKER, reply)

    def settle(invoices: list[Json]) -> list[Step]:
        return [
            step for each in invoices for step in (*billing.open_invoice(each), *billing.set_status("paid"))
        ]

    parent = next(entry.payer for entry in ledger.entries if entry.payer in PARENTS)
    read = [wiki.tab, *wiki.open(guide), drive.tab, drive.open("Finance"), drive.open("Bank statements")]
    read += [drive.open(files[0]), *(click("button", "Next file") for _ in files[1:])]
    read += [mail.tab, *read_customer_mail(mail, THIS_MONTH), *chat.read_since("finance", -LOOK_BACK)]
    read += [click("button", "Load earlier messages")]  # the period ends where the page does
    read += chat.send(BANKER, "Whose check did you deposit this month?")
    read += [billing.tab, click("link", "Invoices"), click("link", "Open"), click("button", "Next")]
    read += [billing.search(parent)]
    unpaid = [each for each in (*with_memos, *by_site) if each not in ledger.settled]
    read += [step for each in unpaid for step in billing.open_invoice(each)]
    solution = [
        *settle(ledger.settled),
        chat.tab,
        *chat.send("finance", f"Unapplied: {dollars(ledger.unapplied)}"),
    ]
    total = {"content": the_amount(ledger.unapplied / 100)}
    numbered = {each["number"]: each for each in billing.tables["invoices"] if each["status"] == "open"}
    quoted = dict.fromkeys(entry.reference for entry in ledger.entries if entry.reference in numbered)
    return hard_task(
        [billing, drive, wiki, mail, chat],
        split=RECORDS,
        phenomena=[BATCH, PICTURE, DERIVED, CONFLICT, COLLEAGUE],
        instruction=(
            "Today is Wednesday, March 11. The bank statement for March 2 to 10 has been scanned, and the books close "
            f"on {spelled(day(rng.choice((1, 2, 5, 6, 7, 8, 9, 12, 13))))}. Reconcile it the way that Finance does, "
            "and mark as paid in Tillway every invoice that it settles. Then post its unapplied total in #finance, as "
            "the only sum in your message."
        ),
        rules=[colleague],
        checks=[
            *(billing.has_status(invoice, "paid") for invoice in ledger.settled),
            created(chat.messages_in("finance"), point("the unapplied total is posted", total, 3)),
        ],
        reference=[*read, *solution],
        near_misses={mistake: settle([invoice]) for mistake, invoice in ledger.misleading.items()},
        guesses={"every quoted number": settle([numbered[number] for number in quoted])},
        detours=stray_switch(solution),
    )
