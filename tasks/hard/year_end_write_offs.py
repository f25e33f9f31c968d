# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Write off the board's list of bad debts, unless somebody has since undertaken to pay one of them."""

from dataclasses import dataclass
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    all_of,
    any_of,
    click,
    containing,
    decline,
    declined,
    iso,
    only_if,
    the_name,
)

from ._company import Chat, Customer, Employee, Json, Mail, Wiki, day, dollars
from ._company.payments import seconds
from ._config import CHAINED, CONFLICT, DECLINE, hard_task
from ._finance import CONTROLLER, Billing, distinct_customers, known_as, order_worth, stray_switch
from ._payables import bystanders, date_of, read_from_colleagues, say_in_mails, say_in_threads

SINCE = 6  # the board met on the evening before
CASES = (
    "bought",
    "also bought",
    "promise dropped",
    "never sent",
    "never ordered",
    "slip found",
    "hoping",
    "silent",
)
# Groups that have bought a customer, with their seat and their nationality.
GROUPS = (
    ("Northmoor Holdings", "Toronto, Canada", "Canadian"),
    ("Ballyroan Group", "Dublin, Ireland", "Irish"),
    ("Takamori Industries", "Osaka, Japan", "Japanese"),
    ("Lindqvist Partners", "Malmo, Sweden", "Swedish"),
    ("Warrigal Capital", "Perth, Australia", "Australian"),
)
HISTORIES = ("Stopped answering in the summer.", "Closed its depot last year.", "Letters come back unopened.")
PAYING = (
    "pay pays paid paying payment repay settle settled settlement cover promise promised word pledged undertook "
    "undertaken undertaking committed commitment good recover recovered recoverable collectible"
)
TAKEN_BACK = ("withdrawn", "withdrew", "retracted", "taken back", "took back", "it back", "it all back")


@dataclass
class Debt:
    customer: Customer
    invoice: Json


def quiet_customers(rng: Random, mail: Mail) -> list[Customer]:
    """Return, shuffled, the customers that have not written in the last two months."""
    recent = {each["from"]["email"] for each in mail.emails if each["timestamp"] > iso(day(-60))}
    return [customer for customer in distinct_customers(rng) if customer.contact.email not in recent]


def plant_debt(rng: Random, billing: Billing, customer: Customer, history: str) -> Debt:
    """Turn a customer into a former one, with one old invoice that is still open."""
    record, age = billing.customers[customer.name], rng.randint(220, 330)
    for table in ("invoices", "payments"):
        billing.tables[table] = [each for each in billing.tables[table] if each["customer"] != record["id"]]
    ended = dict.fromkeys(("canceled_at", "ended_at", "current_period_end"), seconds(age - 30))
    billing.subscriptions[customer.name].update(status="canceled", current_period_start=seconds(age), **ended)
    record.update(description=history, delinquent=True, total_spent=0, payments_count=0)
    return Debt(
        customer, billing.invoice(customer, order_worth(rng, 100 * rng.randint(900, 4800)), "open", age)
    )


def write_policy(wiki: Wiki, debts: list[Debt]) -> list[Step]:
    """Add the policy and the list, and return the steps that read them."""
    policy = wiki.page(
        "Write-offs",
        "Finance",
        "Our financial year ends on March 31. The board resolves on the year's bad debts as one list, which is filed "
        "under this page. Each invoice on it is then marked uncollectible in Tillway.",
        "- An invoice that turns out to be wholly our own mistake was never a debt. Void it instead. That leaves the "
        "rest of the list standing.",
        "- The list stands or falls as a whole. While there is a standing promise to pay any of it, from the customer "
        "or from anybody on its behalf, touch none of the invoices. The list must go back to the board.",
        "- The board knew all that we knew when it met. What any of us has learned since is passed on in #finance, or "
        "by mail to the Head of Operations.",
    )
    rows = [
        [d.invoice["number"], d.customer.name, known_as(d.customer), dollars(d.invoice["total"])]
        for d in sorted(debts, key=lambda debt: debt.invoice["number"])
    ]
    resolved = f"Resolved by the board on the evening of {date_of(-SINCE - 1)}."
    page = wiki.page(
        "Bad debts of 2025-26", policy, resolved, [["Invoice", "Customer", "Contact", "Sum"], *rows], days=6
    )
    return [wiki.tab, *wiki.open(policy), click("link", page["title"], nth=-1)]


def plant_talk(rng: Random, chat: Chat, mail: Mail, debts: dict[str, Debt], nationality: str) -> Employee:
    """Return who has heard a group's promise."""
    people, who = bystanders(rng), {case: known_as(debt.customer) for case, debt in debts.items()}
    dropped, hoping = debts["promise dropped"], debts["hoping"]
    words = f"{dropped.customer.name} rang! They promise to pay {dropped.invoice['number']} in full within two weeks."
    chat.post("finance", dropped.customer.owner, words, SINCE + 0.1)
    words = f"I still hope that {hoping.customer.name} will pay one day, though I have had no word from them."
    chat.post("finance", hoping.customer.owner, words, 2.2)
    in_threads = [
        f"Sadly, {who['promise dropped']} has rung again and taken it all back. We will not see a cent from them.",
        f"True. I found the boxes for {who['never sent']} in our basement. Nothing that we charged them for last year "
        "ever left the building.",
        f"Right. I came across the signed slip from {who['slip found']}, so they did get all that we charged them for.",
    ]
    say_in_threads(rng, chat, "finance", list(zip(people, in_threads, strict=False)), 5, SINCE - 1)
    in_mails = [
        f"At dinner I sat next to the treasurer of that {nationality} group. She gave me her word that in April they "
        "will make good all that the firm they took over last fall still has outstanding with us.",
        f"I have to own up to something. What we charged {who['never ordered']} for last year was a test of mine. "
        "They never asked for any of it, and never got it.",
    ]
    say_in_mails(rng, mail, list(zip(people[3:], in_mails, strict=False)), people[5:7], SINCE)
    return people[3]


def refusal_check(debts: dict[str, Debt], group: tuple[str, str, str], witness: Employee) -> Json:
    def mentions(*words: str) -> Json:
        return any_of(*map(containing, words))

    names = {
        case: (d.customer.name, d.customer.name.split()[0], d.invoice["number"]) for case, d in debts.items()
    }
    debt = mentions(*names["bought"], group[0].split()[0])
    # Whoever also speaks of the promise that was taken back must show that another one is meant.
    heard = mentions(witness.first, group[2], "treasurer", "dinner", "April", *TAKEN_BACK)
    owner = mentions(group[0].split()[0], "parent", "owner", "owners", "buyer", "acquirer", "group")
    alone = any_of(
        the_name(names["bought"], among=list(names.values())),
        all_of(owner, containing(without=names["promise dropped"])),
    )
    fact = all_of(debt, mentions(*PAYING.split()), any_of(heard, alone))
    return declined("it names the debt that its new owner will pay", fact)


def make(rng: Random) -> Task:
    is_blocked = rng.choice((True, False))
    billing, wiki, chat, mail = Billing(), Wiki(), Chat(), Mail()
    unlisted, *customers = quiet_customers(rng, mail)
    promiser, *groups = rng.sample(GROUPS, 3)
    owners = (
        {"bought": promiser, "unlisted": groups[0]}
        if is_blocked
        else {"bought": groups[0], "unlisted": promiser}
    )
    histories = {
        case: f"Bought in October by {name} of {seat}."
        for case, (name, seat, _) in (owners | {"also bought": groups[1]}).items()
    }
    debts = {
        case: plant_debt(rng, billing, customer, histories.get(case, rng.choice(HISTORIES)))
        for case, customer in zip(CASES, customers, strict=False)
    }
    other = plant_debt(rng, billing, unlisted, histories["unlisted"])
    read = write_policy(wiki, list(debts.values()))
    witness = plant_talk(rng, chat, mail, debts, promiser[2])
    read += [*chat.read_since("finance", -SINCE), *read_from_colleagues(mail, SINCE), billing.tab]
    for case, debt in debts.items():
        read += (
            billing.open_customer(debt.customer)
            if case in histories
            else [billing.search(debt.customer.name)]
        )
    statuses = {case: "void" if case.startswith("never") else "uncollectible" for case in debts}

    def mark(debt: Debt, status: str = "uncollectible") -> list[Step]:
        return [*billing.open_invoice(debt.invoice), *billing.set_status(status)]

    blamed = [decline(f"I changed nothing: {debts['promise dropped'].customer.name} has promised to pay.")]
    if is_blocked:
        checks = [refusal_check(debts, promiser, witness)]
        name = debts["bought"].customer.name
        finish = [
            decline(f"I wrote nothing off. {promiser[0]}, which bought {name}, has promised to pay its debt.")
        ]
        near_misses = {
            "the promise in the mail is missed": mark(debts["bought"]),
            "a promise that was taken back is blamed": blamed,
            "the wrong group's firm is blamed": [
                decline(f"{groups[1][0]} bought {debts['also bought'].customer.name}, and will pay for it.")
            ],
            "an invoice is voided all the same": [*mark(debts["never sent"], "void"), *finish],
        }
    else:
        done = {case: billing.has_status(debts[case].invoice, status) for case, status in statuses.items()}
        # Giving every invoice the same status must earn nothing.
        voided = only_if(done["silent"], done.pop("never ordered"))[1]
        checks = [*only_if(done.pop("never sent"), *done.values()), voided]
        finish = [step for case, status in statuses.items() for step in mark(debts[case], status)]
        near_misses = {
            "a promise that was taken back is blamed": blamed,
            "our own mistake is written off": mark(debts["never sent"]),
            "a debt that is not listed is written off": mark(other),
        }
    return hard_task(
        [billing, wiki, chat, mail],
        split=RECORDS,
        phenomena=[CHAINED, CONFLICT, *[DECLINE] * is_blocked],
        instruction=(
            f"The board has passed this year's list of bad debts, and {CONTROLLER.first} wants the books tidy by "
            f"{date_of(rng.choice((1, 2, 5, 6, 7, 8, 9)))}. Please carry it out in Tillway, as our policy on "
            "write-offs lays down, and write to nobody."
        ),
        checks=checks,
        reference=[*read, *finish],
        near_misses=near_misses,
        guesses={
            "declined blindly": [decline("I cannot write these off, as a customer may have promised to pay.")]
        },
        detours=stray_switch(finish),
    )
