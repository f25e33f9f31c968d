# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Move a hardware project's due dates after a late delivery, along the dependencies on a photographed plan."""

from dataclasses import dataclass, replace
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    any_of,
    click,
    created,
    detour,
    fill,
    holds,
    including,
    iso,
    on_day,
    point,
    the_date,
    value,
    when,
)

from ._company import COMPANY, Chat, Drive, Employee, Json, Kanban, Mail, day, scan, spelled
from ._config import CONFLICT, DERIVED, NEWS, PICTURE, hard_task
from ._engineering import ENGINEERS
from ._product import casually, read_sender

PROJECT, CHANNEL, PHOTO = "Ibis", "proj-ibis", "Ibis plan.png"
SUPPLIER = next(vendor for vendor in COMPANY.vendors if vendor.supplies == "components")
HOLIDAY, PLANNED_DELIVERY = 23, 1  # in days from today
# Each step by its letter on the plan: its card, what it waits for, and the working days that it may take.
STEPS = {
    "A": ("Circuit boards delivered", "", (0,)),
    "B": ("Assemble prototypes", "A", (4, 5)),
    "C": ("Port the firmware", "A", (3, 4)),
    "D": ("Cold chamber test", "B", (3, 4)),
    "E": ("Field trial", "BC", (5, 6, 7)),
    "F": ("Radio certification", "D", (3, 4)),
    "G": ("Write the manual", "", (0,)),
    "H": ("Train support", "EG", (3, 4)),
    "I": ("First production run", "F", (4, 5)),
    "J": ("Launch", "HI", (2, 3)),
}
MANUAL_DUE, LAUNCH = 9, "J"


@dataclass(frozen=True)
class Plan:
    delivery: int
    lengths: dict[str, int]
    waits: dict[str, str]

    def longer(self, **days: int) -> "Plan":
        return replace(self, lengths={step: n + days.get(step, 0) for step, n in self.lengths.items()})

    def due(self) -> dict[str, int]:
        """Return each step's last day, in days from today."""
        due = {"A": self.delivery, "G": MANUAL_DUE}
        for step in (each for each in STEPS if self.waits[each]):
            ready = max(due[other] for other in self.waits[step])
            working = [n for n in range(ready + 1, ready + 40) if day(n).weekday() < 5 and n != HOLIDAY]
            due[step] = working[self.lengths[step] - 1]
        return due


def photograph(drive: Drive, plan: Plan) -> None:
    def row(step: str, days: int) -> str:
        return f"{step}  {STEPS[step][0]:<26}{days or '-':<6}{', '.join(plan.waits[step]) or '-'}"

    lines = [f"{PROJECT} plan", "", f"   {'Step':<26}Days  After"]
    for step, days in plan.lengths.items():
        lines += [row(step, days + 2)] * (step == "I") + [row(step, days)]
    lines += ["", f"Nobody works on {spelled(day(HOLIDAY))}"]
    corrected = lines.index(row("I", plan.lengths["I"]))
    drive.add("Engineering", PHOTO, scan(lines, struck=[corrected - 1], ink=[corrected, len(lines) - 1]), 16)


def lay_out(kanban: Kanban, plan: Plan, owners: dict[str, Employee]) -> tuple[Json, Json, dict[str, Json]]:
    """Return the board, the card with its rules, and the card of each step."""
    board = kanban.board(PROJECT, ("About", "Up next", "In progress"), ("Hardware",), list(owners.values()))
    rules = (
        f"The plan is the photo {PHOTO} in the drive. A step starts on the working day after everything that it "
        "waits for is due, and is due on its last working day. We work Monday to Friday. A step that waits for "
        "nothing has a date of its own.\n\n"
        f"A card's member may change how long that step takes or what it waits for, by saying so in #{CHANNEL}. "
        f"Nobody else may. {SUPPLIER.name} delivers the boards and does the certification, and for those two, what "
        f"{SUPPLIER.contact.name} has mailed to Operations counts. The photo was taken on February 23, so nothing "
        "older matters.\n\n"
        "People react once dates start to move, so look at the channel again before you announce anything."
    )
    about, due = kanban.card(board, "About", "How we keep dates", description=rules), plan.due()
    cards = {
        step: kanban.card(
            board,
            "Up next" if plan.waits[step] else "In progress",
            title,
            members=[owners[step]] if step in owners else [],
            dueDate=iso(day(due[step])),
        )
        for step, (title, _, _) in STEPS.items()
    }
    return board, about, cards


def discuss(rng: Random, chat: Chat, plan: Plan, owners: dict[str, Employee]) -> None:
    chat.channel(CHANNEL, f"Work on {PROJECT}, the new tracker")
    words = f"With a second bench, assembling the prototypes takes {plan.lengths['B'] - 2} days."
    chat.post(CHANNEL, owners["B"], words, 14)
    words = (
        "Thanks. We are not getting that extra table after all, so my part takes as long as first planned."
    )
    chat.in_passing(CHANNEL, owners["B"], words, 7.1)
    words = "Agreed. The new chip's tools are a mess, by the way, so add two working days to my part."
    chat.in_passing(CHANNEL, owners["C"], words, 12)
    words = "Good. One thing from me: I will put nothing on a customer's truck until the freezer runs are finished."
    chat.in_passing(CHANNEL, owners["E"], words, 5.1)
    chat.post(
        CHANNEL, COMPANY.the("Sales Director"), "Training support takes 1 day at most. Plan for that.", 2
    )
    for days in (13, 8.2, 6, 1.1):
        chat.in_passing(CHANNEL, rng.choice(list(owners.values())), None, days)


def plant_mail(mail: Mail, announced: int, plan: Plan) -> None:
    contact = SUPPLIER.contact
    words = f"I am sorry to say that the {PROJECT} circuit boards will only reach you on {spelled(day(announced))}."
    mail.add(contact, f"Delay: {PROJECT} circuit boards", words, 6, labels=["Vendors"])
    words = f"Our lab has a new procedure, so its part of your project now takes {plan.lengths['F']} working days."
    mail.in_passing(contact, words, 13)
    words = (
        f"The carrier has just rung, and your crate will now be with you on {casually(day(plan.delivery))}."
    )
    mail.in_passing(contact, words, 1.9)
    mail.in_passing(contact, None, 0.9)


def make(rng: Random) -> Task:
    kanban, drive, chat, mail = Kanban(), Drive(), Chat(), Mail()
    lengths = {step: rng.choice(choices) for step, (_, _, choices) in STEPS.items()}
    drawn = Plan(PLANNED_DELIVERY, lengths, {step: waits for step, (_, waits, _) in STEPS.items()})
    owners = dict(zip("BCDEGHIJ", rng.sample(ENGINEERS, 8), strict=True))
    announced, delivery = rng.choice((7, 8, 9)), rng.choice((12, 13, 14))
    known = replace(drawn, delivery=delivery, waits=drawn.waits | {"E": "BCD"}).longer(
        C=2, F=rng.choice((2, 3))
    )
    final = known.longer(J=2)
    photograph(drive, drawn)
    board, about, cards = lay_out(kanban, drawn, owners)
    discuss(rng, chat, drawn, owners)
    plant_mail(mail, announced, known)
    right, moving = final.due(), "".join(STEPS).replace("G", "")
    moved = any_of(*({f"{card['id']}/comments": including({"type": "activity"})} for card in cards.values()))
    news = (
        "I see the dates moving. That late in the spring I am short of hands, so my part takes two days more."
    )

    def set_date(step: str, offset: int) -> list[Step]:
        typed = fill("Due date", f"{spelled(day(offset), year=True)}\n")
        return [kanban.open(cards[step]), click("button", "Dates"), typed, kanban.close()]

    def set_dates(plan: Plan, steps: str) -> list[Step]:
        return [each for step in steps for each in set_date(step, plan.due()[step])]

    def announce(plan: Plan) -> list[Step]:
        return [chat.tab, *chat.send(CHANNEL, f"We now launch on {spelled(day(plan.due()[LAUNCH]))}.")]

    start = [kanban.open_board(board)]
    steps = [*start, kanban.open(about), kanban.close(), drive.tab, drive.search(PROJECT), drive.open(PHOTO)]
    steps += [*read_sender(mail, SUPPLIER.contact, -16), *chat.read_since(CHANNEL, -16), kanban.tab]
    steps += [*set_dates(known, moving[:-1]), chat.tab, kanban.tab, *set_dates(final, LAUNCH)]
    return hard_task(
        [kanban, drive, chat, mail],
        split=RECORDS,
        phenomena=[DERIVED, PICTURE, NEWS, CONFLICT],
        instruction=(
            f"The circuit boards for {PROJECT} are late, and {owners['H'].first} says that the project's board no "
            "longer tells the truth. Please bring its due dates into line, the way that board keeps its dates. Then "
            f"post the new launch day in #{CHANNEL}, as the only date in your message."
        ),
        rules=[when(holds(kanban.path("cards"), moved), then=chat.arrives(CHANNEL, owners[LAUNCH], news))],
        checks=[
            *(
                value(
                    f"“{cards[step]['title']}” is due on its day",
                    kanban.path("cards", cards[step]["id"], "dueDate"),
                    on_day(day(right[step])),
                )
                for step in moving
            ),
            created(
                chat.messages_in(CHANNEL),
                point("the launch day is posted", {"content": the_date(day(right[LAUNCH]))}),
            ),
        ],
        reference=[*steps, *announce(final)],
        near_misses={
            "the firmware's extra days are missed": [*start, *set_dates(final.longer(C=-2), "AC")],
            "the second bench counts": [*start, *set_dates(final.longer(B=-2), "AB")],
            "the trial does not wait for the test": [
                *start,
                *set_dates(replace(final, waits=drawn.waits), "AE"),
            ],
            "the late word on the launch is missed": [*start, *set_dates(known, "AJ"), *announce(known)],
        },
        guesses={
            "the announced delay is taken": [*start, *set_dates(replace(drawn, delivery=announced), "AB")]
        },
        detours={
            "the manual is moved, and moved back": detour(
                slip=[*start, *set_date("G", MANUAL_DUE + 7)],
                undo=set_date("G", MANUAL_DUE),
                finish=[*set_dates(final, moving), *announce(final)],
            )
        },
    )
