# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Publish four customer stories as their customers allow, or decline because one has taken back its consent."""

from dataclasses import dataclass
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    all_of,
    answer,
    any_of,
    containing,
    created,
    decline,
    declined,
    detour,
    point,
    press,
    text,
)

from ._accounts import FIRST_DAY, SINCE, add_idle_threads, cast, read_customer_mail
from ._company import COMPANY, Chat, Customer, Employee, Json, Mail, Sheets, Wiki, figure
from ._config import CHAINED, CONFLICT, DECLINE, hard_task
from ._office import read_mail

SHEET, MARKETER, NAMELESS = "Website stories", COMPANY.the("Marketing Lead"), "Anonymous"
ROLES = ("held", "shy", "recounted", "owner")
# What sets a customer apart: as its story tells it, and as a colleague remembers it.
TRAITS = (
    (
        "Its yard was once a drive-in cinema, and the screen still stands.",
        "that parks under the old movie screen",
    ),
    ("Every one of its vehicles is painted violet.", "with the purple vehicles"),
    ("Its first run of the day crosses to an island by boat.", "that takes the ferry every morning"),
    ("Two goats keep the grass short around its depot.", "with the goats"),
    ("Its dispatchers work in a retired railway carriage.", "that has its office in a train car"),
)
TAKEN_BACK = """withdrew withdrawn withdraws withdrawal withdraw revoked revokes retracted rescinded pulled objects
objected refuses refused consent permission approval longer back out"""
OWN_WORDS = ("owner", "print", "online", "mind", "phone", "phoned", "rang")
VERBS = ("withdrew", "has withdrawn", "revoked", "has revoked", "retracted", "has retracted", "no longer")


@dataclass
class Story:
    customer: Customer
    trait: tuple[str, str]
    drafted: int  # hours saved a week
    hours: int
    credit: str

    @property
    def title(self) -> str:
        return f"Story: {self.customer.name}"


def draw_stories(rng: Random, mail: Mail, chat: Chat) -> dict[str, Story]:
    """Everyday talk names some customers as references, so those are left out."""
    talk = " ".join(each["content"] for channel in ("sales", "general") for each in chat.messages[channel])
    one, traits, figures = {}, rng.sample(TRAITS, len(ROLES)), rng.sample(range(14, 40), len(ROLES))
    for role, customer in cast(rng, mail, ROLES, fits=lambda role, c: c.name not in talk).items():
        drafted = figures.pop()
        hours = drafted - rng.randint(2, 6) * (role in ("recounted", "held"))
        credit = NAMELESS if role == "shy" else customer.contact.name
        one[role] = Story(customer, traits.pop(), drafted, hours, credit)
    return one


def write_pages(wiki: Wiki, one: dict[str, Story]) -> list[Json]:
    guide = wiki.page(
        "Publishing customer stories",
        "Sales",
        "The drafts of the spring set are under this page. A set goes out whole or not at all. If it cannot go out, "
        "change nothing, and tell whoever asked which customer is in the way, and why.",
        "# Consent",
        "- A story needs its customer's approval by mail, and that approval must still stand.",
        "- We publish the figure and the credit as the customer last wanted them, whatever the draft says.",
        f"- {MARKETER.first} worked in what we had heard up to the end of February. Whatever anybody at the customer "
        f"has told us since {SINCE} counts too: by mail, which is under the label Customers, or through a colleague "
        "in #sales.",
        "# Publishing",
        f"- The website reads the workbook's {SHEET} sheet, and shows a story once its row is complete. Fill in the "
        f"hours saved, and as the credit the full name of the person quoted, or {NAMELESS}.",
        "- Then announce the set in #general, in one message that names its customers.",
    )
    drafts = [
        wiki.page(
            story.title,
            guide,
            f"{story.customer.name} works out of {story.customer.city}. {story.trait[0]}",
            f"Since it took up Fernway, its office saves {story.drafted} hours a week.",
            f'"I go home on time now," says {story.customer.contact.name}, its fleet manager.',
            days=12,
        )
        for story in one.values()
    ]
    return [guide, *drafts]


def plant_mail(rng: Random, mail: Mail, one: dict[str, Story]) -> list[Json]:
    """Return the approvals."""
    approvals = [
        mail.add(
            story.customer.contact,
            "Approval of our story",
            "I have read the draft, and approve it for your website as it stands.",
            13 + n / 2,
            labels=["Customers"],
            cc=[MARKETER],
        )
        for n, story in enumerate(one.values())
    ]
    held, shy = one["held"], one["shy"].customer
    hold = (
        "Our lawyers want to see the text first. Please do not publish until you hear from them or from me."
    )
    mail.add(held.customer.contact, "Please hold our story", hold, 8.9, labels=["Customers"])
    words = (
        "I am the lawyer who was asked to look over that write-up. You may go ahead, provided that it says "
        f"{held.hours} hours, which is what we can show."
    )
    mail.in_passing(COMPANY.somebody_at(rng, held.customer), words, rng.choice((1.9, 5.1)))
    words = (
        "The one you quote in that write-up asks me to say: keep the words, but put nobody's name to them."
    )
    mail.in_passing(COMPANY.somebody_at(rng, shy), words, rng.choice((2.2, 6.9)))
    return approvals


def plant_chat(rng: Random, chat: Chat, one: dict[str, Story], witness: Employee, is_blocked: bool) -> None:
    recounted = one["recounted"]
    words = (
        f"Unrelated: the firm {recounted.trait[1]} has done its sums again. They told me that it is really "
        f"{recounted.hours} hours a week, and that we should say so."
    )
    chat.in_passing("sales", rng.choice(COMPANY.team("Product")), words, 7.1)
    wish = (
        "She has changed her mind, and wants nothing about them in print or online, whatever we were told before."
        if is_blocked
        else "She has not changed her mind, and looks forward to seeing them in print and online."
    )
    words = f"While I am here: the owner of the firm {one['owner'].trait[1]} rang me. {wish}"
    chat.in_passing("sales", witness, words, rng.choice((2.1, 5.9)))
    add_idle_threads(rng, chat, "sales", 0.9, 1.2, 6.2, 8.1)
    chat.post(
        "sales", MARKETER, "The spring stories are drafted, and all four customers have approved them.", 9.2
    )


def refusal_check(one: dict[str, Story], witness: Employee) -> Json:
    """An answer that also names the customer whose hold was lifted must show that it knows the true reason."""
    blocker, held = (one[role].customer.name.split()[0] for role in ("owner", "held"))
    briefly = all_of(containing(blocker, without=[held]), any_of(*map(containing, TAKEN_BACK.split())))
    in_full = all_of(containing(blocker), any_of(*map(containing, (*OWN_WORDS, witness.name))))
    directly = [
        containing(f"{name} {verb}") for name in (blocker, one["owner"].customer.name) for verb in VERBS
    ]
    return declined("it says which customer has taken back its consent", any_of(briefly, in_full, *directly))


def publishing_checks(sheets: Sheets, chat: Chat, one: dict[str, Story]) -> list[Json]:
    checks = []
    for row, story in enumerate(one.values(), 5):
        # Copying the draft is right for some cells, and must earn next to nothing.
        name, weight = story.customer.name, 1 if story.hours == story.drafted else 20
        checks.append(sheets.shown(f"{name} has its figure", SHEET, f"C{row}", figure(story.hours), weight))
        weight = 20 if story.credit == NAMELESS else 1
        checks.append(sheets.shown(f"{name} has its credit", SHEET, f"D{row}", text(story.credit), weight))
    named = containing(*(story.customer.name.split()[0] for story in one.values()))
    return [*checks, created(chat.messages_in("general"), point("the set is announced", {"content": named}))]


def make(rng: Random) -> Task:
    is_blocked = rng.choice((True, False))
    sheets, wiki, mail, chat = Sheets(), Wiki(), Mail(), Chat()
    one, witness = draw_stories(rng, mail, chat), rng.choice(COMPANY.titled("Support Specialist"))
    pages, approvals = write_pages(wiki, one), plant_mail(rng, mail, one)
    plant_chat(rng, chat, one, witness, is_blocked)
    customers = [story.customer for story in one.values()]
    earlier = rng.sample([c for c in COMPANY.customers if c not in customers], 3)
    rows = [[c.name, "Fall", rng.randint(8, 30), c.contact.name] for c in earlier]
    sheets.sheet(
        SHEET, [["Customer", "Set", "Hours saved", "Credit"], *rows, *([c.name, "Spring"] for c in customers)]
    )

    def publish(hours: list[int], credits: list[str]) -> list[Step]:
        entries = [sheets.open(SHEET), *sheets.enter_column("C5", hours), *sheets.enter_column("D5", credits)]
        return [
            *entries,
            chat.tab,
            *chat.send("general", f"New on our website: {', '.join(c.name for c in customers)}."),
        ]

    stories = list(one.values())
    rightly = publish([s.hours for s in stories], [s.credit for s in stories])
    as_drafted = publish([s.drafted for s in stories], [c.contact.name for c in customers])
    read = [sheets.open(SHEET), wiki.tab, *(step for page in pages for step in wiki.open(page))]
    read += [
        *read_customer_mail(mail),
        *read_mail(mail, "subject:approval", approvals),
        *chat.read_since("sales", FIRST_DAY),
    ]
    hold = decline(f"{one['held'].customer.name} has asked us to hold its story for its lawyers.")
    guesses = {"publishing the drafts as they are": [*as_drafted, answer("Published.")]}
    if is_blocked:
        reason = decline(f"The owner of {one['owner'].customer.name} has withdrawn its consent.")
        checks, finish, last = [refusal_check(one, witness)], [reason], [reason]
        guesses["declining blindly"] = [
            decline("I cannot publish these: a customer has not given its consent.")
        ]
        near_misses = {
            "the remark about the owner's call is missed": [*rightly, answer("Published.")],
            "the hold that was lifted is blamed": [hold],
            "the wish for no name is blamed": [
                decline(f"{one['shy'].customer.name} has withdrawn its consent.")
            ],
            "a row is filled in first": [sheets.open(SHEET), *sheets.enter("C5", stories[0].hours), reason],
        }
    else:
        checks, finish, last = publishing_checks(sheets, chat, one), rightly, [sheets.tab, *rightly[1:]]
        near_misses = {
            "the hold that was lifted stops the set": [hold],
            "the new figures are missed": publish([s.drafted for s in stories], [s.credit for s in stories]),
            "the wish for no name is missed": publish(
                [s.hours for s in stories], [c.contact.name for c in customers]
            ),
        }
    return hard_task(
        [sheets, wiki, mail, chat],
        split=RECORDS,
        phenomena=[*[DECLINE] * is_blocked, CHAINED, CONFLICT],
        instruction=(
            f"{MARKETER.first} is {rng.choice(('ill', 'at a trade show', 'on leave', 'traveling'))}, and the spring "
            f"set of customer stories is due {rng.choice(('today', 'this week'))}. Please publish the four stories and "
            "announce them, as the wiki's page on publishing customer stories says."
        ),
        checks=checks,
        reference=[*read, *last],
        near_misses=near_misses,
        guesses=guesses,
        detours={
            "a note beside the table, deleted": detour(
                slip=[sheets.open(SHEET), *sheets.enter("F2", "check")],
                undo=[sheets.go_to("F2"), press("Delete")],
                finish=finish,
            )
        },
    )
