# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Hand over a leaver's files, cards and meetings, unless a legal hold turns out to cover them."""

from dataclasses import dataclass
from datetime import timedelta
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
    detour,
    exactly,
    fill,
    press,
    removed,
    text,
    the_name,
    value,
)

from ._company import (
    COMPANY,
    Calendar,
    Customer,
    Documents,
    Drive,
    Employee,
    Json,
    Kanban,
    Mail,
    day,
    spelled,
)
from ._config import CHAINED, CONFLICT, DECLINE, DERIVED, hard_task
from ._office import edit_event, read_cards, read_events, read_mail

COUNSEL, DIRECTOR = COMPANY.the("Legal Counsel"), COMPANY.the("Engineering Director")
ENGINEERS = [one for one in COMPANY.titled("Engineer") if one not in COMPANY.projects.values()]
Work = list[tuple[Json, list[Step]]]  # checks, each with the steps that meet it


@dataclass(frozen=True)
class Story:
    leaver: Employee
    peer: Employee
    is_held: bool
    codes: list[str]  # of the released hold, the one about a project, and the one about a customer
    customer: Customer
    look_alike: Customer
    projects: list[str]  # three that the leaver works on, and one that is under a hold
    leads: dict[str, Employee]  # after the handover that is told by mail


def write_documents(documents: Documents, story: Story) -> tuple[Json, Json]:
    leads = "".join(f"<li>{project}: {lead.name}</li>" for project, lead in COMPANY.projects.items())
    checklist = documents.add(
        "Offboarding checklist",
        "Nothing of a person who is under a legal hold may be handed over, changed or deleted. In that case do none of "
        "this, and say which hold it is. The document Legal holds has them.\n\n"
        "<h2>Files</h2>\n\nThe leaver's folder is in the drive, under "
        "Staff. Share each work file, as an editor, with the "
        "lead of the project that its text is about. Move private files to the trash.\n\n"
        "<h2>Cards</h2>\n\nOn every board, take the leaver off each card "
        "that is not in Done, and put the project's lead "
        "on it. If the leaver has named a successor in a comment, and that person has agreed, put them on it instead. "
        "Other members stay.\n\n"
        "<h2>Meetings</h2>\n\nOn the leaver's own calendar, look at the "
        "events after their last day. Add their manager, "
        f"who for engineers is {DIRECTOR.email}, to those with a guest from outside Fernway. Delete the others.\n\n"
        f"<h2>Project leads</h2>\n\nThe Engineering Director announces changes by mail.\n\n<ul>{leads}</ul>",
        70,
    )
    released, project, customer = story.codes
    holds = documents.add(
        "Legal holds",
        "Only the Legal Counsel widens or releases a hold, by a comment here or by mail to the Head of Operations. Who "
        "took part in a meeting or a visit is decided by its report, and not by the invitation.\n\n"
        f"<h2>{released}: patent inquiry</h2>\n\nCovers {story.leaver.name} and {DIRECTOR.name}.\n\n"
        f"<h2>{project}: license audit</h2>\n\nCovers every member of a card on the {story.projects[3]} board.\n\n"
        f"<h2>{customer}: claim by {story.customer.name}</h2>\n\nAbout a load that spoiled. Covers "
        f"{story.customer.owner.name} and {COMPANY.the('Head of Support').name}.",
        45,
        COUNSEL,
    )
    documents.comment(holds, COUNSEL, f"The inquiry is closed, and {released} is released in full.", 20)
    return checklist, holds


def plant_visits(calendar: Calendar, drive: Drive, story: Story) -> list[Json]:
    """Add three visits. The hold is about the first, whose report and its invitation disagree."""
    leaver, peer = story.leaver, story.peer
    went, stayed = (leaver, peer) if story.is_held else (peer, leaver)
    visits = []
    for customer, offset, invited, present in (
        (story.customer, -50, stayed, went),
        (story.customer, -22, stayed, stayed),
        (story.look_alike, -48, stayed, stayed),
    ):
        on, guests = day(offset), [customer.owner, invited, customer.contact]
        about = "The report goes into the customer's folder in the drive."
        title = f"Depot visit: {customer.name}"
        visits.append(
            calendar.add("Company", title, on + timedelta(hours=13), 180, guests, description=about)
        )
        swap = f" {invited.first} was ill, so {present.first} came along instead." * (present != invited)
        report = (
            f"Depot report, {spelled(on, year=True)}\n{customer.contact.name} showed us the yard and the cold store. "
            f"{customer.owner.name} led the visit.\n\nWe checked the sensors on six trailers, and moved two of them."
            f"{swap} The firmware was read out by {present.first}.\n\nThe depot will send its own logs."
        )
        drive.add(f"Customers/{customer.name}", f"Depot report {on.date()}", report, -offset - 1)
    return visits


def plant_mail(mail: Mail, story: Story) -> tuple[list[Json], list[Json]]:
    """Return the messages of the Legal Counsel, and those of the Engineering Director."""
    opening = "A few things from my desk. The new customer terms are with Sales, and the privacy page is up to date."
    notes = {
        "Catching up": "The other side's lawyers have written again about the spoiled load. From today, what we keep "
        "for that matter also takes in everyone of ours who was at their depot in January.",
        "Before the audit": "The license auditors asked for our other boards as well. I said no, so nothing changes.",
    }
    legal = [
        mail.add(COUNSEL, subject, f"{opening}\n\n{note}", 16 - 8 * n)
        for n, (subject, note) in enumerate(notes.items())
    ]
    old, new = (leads[story.projects[0]] for leads in (COMPANY.projects, story.leads))
    change = f"{old.first} has too much on, so {new.name} leads that project from now on."
    cleared = f"I hear that the patent business is over, so no hold applies to {story.leaver.first}. Clear it all out."
    return legal, [
        mail.add(
            DIRECTOR, "Team changes", f"Thanks for your patience while we sorted this out.\n\n{change}", 13
        ),
        mail.add(DIRECTOR, f"{story.leaver.first}'s last week", cleared, 1.2),
    ]


def plant_files(rng: Random, drive: Drive, story: Story) -> Work:
    first, second, third, _ = story.projects
    files = [
        ("Design notes", f"How {first} stores its trips.", first),
        ("Load test results", f"Three runs against the staging copy of {second}.", second),
        (
            f"Ideas for {second}",
            f"Began with {second}, but all of this is now about {third}, and belongs there.",
            third,
        ),
        ("Personal notes", f"What I know about deploying {third}, for whoever comes next.", third),
        ("Budget", "Rent, groceries and savings for our household.", ""),
        ("Training plan", "Twelve weeks to my first marathon.", ""),
    ]
    work = []
    for name, words, project in sorted(files):
        path = drive.path(
            "items", drive.add(f"Staff/{story.leaver.name}", name, words, rng.uniform(5, 60))["id"]
        )
        if project:
            lead = story.leads[project]
            shared = exactly({"userId": drive.user_id(lead), "role": "editor"})
            steps = [
                *drive.choose(name, "Share"),
                fill("Add people", f"{lead.name}\n"),
                click("button", "Done"),
            ]
            work.append((value(f"{name} is handed over", f"{path}/sharedWith", shared), steps))
        else:
            work.append(
                (
                    value(f"{name} is in the trash", f"{path}/trashed", True),
                    drive.choose(name, "Move to trash"),
                )
            )
    return work


def plant_cards(kanban: Kanban, story: Story) -> Work:
    leaver, peer = story.leaver, story.peer
    boards = {board["title"]: board for board in kanban.boards.values()}
    offer = f"{peer.first}, could you take this one when I go?"
    work = []
    for project, title, answer, heir in (
        (story.projects[0], "Speed up the trip index", "", None),
        (story.projects[1], "Retire the old importer", "Yes, gladly.", peer),
        (story.projects[2], "Fix the clock drift", "Sorry, my plate is full.", None),
    ):
        board, successor = boards[project], heir or story.leads[project]
        board["memberIds"] = list(
            dict.fromkeys([*board["memberIds"], *map(kanban.user_id, (leaver, peer, successor))])
        )
        card = kanban.card(board, "Up next", title, members=[leaver])
        kanban.card(board, "Done", f"Set up the {project} build", members=[leaver], completed=True)
        if answer:
            kanban.comment(card, leaver, offer, 6)
            kanban.comment(card, peer, answer, 5)
        swap = [
            click("button", "Members"),
            *(click("menuitemcheckbox", one.name) for one in (leaver, successor)),
        ]
        opened, closed = read_cards(kanban, [card])
        steps = [kanban.open_board(board), opened, *swap, press("escape"), closed, click("link", "Boards")]
        path = kanban.path("cards", card["id"], "memberIds")
        work.append((value(f"{title} is handed over", path, exactly(kanban.user_id(successor))), steps))
    return work


def plant_meetings(calendar: Calendar, story: Story, last_day: int) -> Work:
    leaver, outsider = story.leaver, story.look_alike.contact
    for event in calendar.events:
        if event["calendarId"] == calendar.calendars["Work"]["id"] and leaver.email in event["guests"]:
            event["guests"].remove(leaver.email)
    calendar.calendar(leaver.name)
    work = []
    for title, offset, guests in (
        ("Farewell lunch", 0, [story.peer]),
        ("Pairing session", 3, [story.peer]),
        ("Internal API review", 4, [story.peer, outsider]),
        ("Customer call rehearsal", 5, [story.look_alike.owner]),
        ("Firmware walkthrough", 6, [outsider]),
    ):
        event = calendar.add(leaver.name, title, day(last_day + offset) + timedelta(hours=11), 60, guests)
        path = calendar.path("events", event["id"])
        if outsider in guests:
            invited = exactly(*(text(one.email) for one in (*guests, DIRECTOR)))
            steps = edit_event(calendar, event, {"Add guests": DIRECTOR.email})
            work.append((value(f"{title} has the manager", f"{path}/guests", invited), steps))
        elif offset:
            work.append(
                (
                    removed(f"{title} is deleted", path),
                    [calendar.open(event), click("button", "Delete event")],
                )
            )
    return work


def draw_story(rng: Random) -> Story:
    is_held = rng.random() > 0.6
    leaver, peer, new_lead = rng.sample(ENGINEERS, 3)
    codes = [f"LH-{number}" for number in sorted(rng.sample(range(11, 60), 3))]
    projects = rng.sample(list(COMPANY.projects), 4)
    customer, look_alike = rng.sample(rng.choice(COMPANY.look_alikes()), 2)
    return Story(
        leaver,
        peer,
        is_held,
        codes,
        customer,
        look_alike,
        projects,
        COMPANY.projects | {projects[0]: new_lead},
    )


def blocking_fact(story: Story) -> Json:
    """Match a text that names the right hold alone, or names it with what brings the leaver under it."""
    names = (
        story.codes[2],
        story.customer.name,
        story.customer.name.split()[0],
        "spoiled load",
        "spoiled-load",
    )
    grounds = any_of(*map(containing, ("depot", "visit", "January", "Jan")))
    alone = the_name(names, among=[*story.codes[:2], story.look_alike.name])
    return any_of(alone, all_of(any_of(*map(containing, names)), grounds))


def make(rng: Random) -> Task:
    documents, mail, calendar, drive, kanban = Documents(), Mail(), Calendar(), Drive(), Kanban()
    story, last_day = draw_story(rng), rng.choice((2, 9))
    leaver, customer = story.leaver, story.customer
    checklist, holds = write_documents(documents, story)
    legal, managerial = plant_mail(mail, story)
    visits = plant_visits(calendar, drive, story)
    files, cards = plant_files(rng, drive, story), plant_cards(kanban, story)
    meetings = plant_meetings(calendar, story, last_day)
    boards = {board["title"]: board for board in kanban.boards.values()}

    def steps_of(work: Work) -> list[Step]:
        return [step for _, steps in work for step in steps]

    read = [*documents.open(checklist), documents.home(), *documents.open(holds), click("button", "Comments")]
    read += [
        mail.tab,
        *read_mail(mail, f'from:"{COUNSEL.name}"', legal),
        *read_mail(mail, f'from:"{DIRECTOR.name}"', managerial),
    ]
    read += [drive.tab, drive.search(leaver.name), drive.open(leaver.name), click("link", "My Drive", nth=0)]
    read += [kanban.tab, kanban.open_board(boards[story.projects[3]]), click("link", "Boards")]
    read += [
        calendar.tab,
        calendar.search("depot"),
        *read_events(calendar, visits),
        click("button", "Back to calendar"),
    ]
    read += [
        drive.tab,
        drive.open("Customers"),
        drive.open(customer.name),
        drive.open(f"Depot report {visits[0]['start'][:10]}"),
    ]
    read += [click("button", "Next file"), drive.close(), drive.search("Depot report")]
    read += [drive.open(f"Depot report {visits[2]['start'][:10]}"), drive.close()]
    folder = [drive.tab, drive.search(leaver.name), drive.open(leaver.name)]
    diary = [calendar.tab, click("tab", "Schedule")]
    whole = [*folder, *steps_of(files), kanban.tab, *steps_of(cards), *diary, *steps_of(meetings)]
    star = [*folder, *drive.choose("Budget", "Add to starred")]
    released = decline(f"I did nothing, as {leaver.first} is under the hold {story.codes[0]}.")
    if story.is_held:
        refusal = decline(
            f"I changed nothing. {leaver.name} is under the legal hold {story.codes[2]}, the claim by {customer.name}: "
            f"it takes in everyone who was at the January depot visit, and {leaver.first} went in a colleague's place."
        )
        checks, reference, finish = (
            [declined("the hold is named", blocking_fact(story))],
            [*read, refusal],
            [refusal],
        )
        near_misses = {
            "the widened hold is missed": [*folder, *steps_of(files)],
            "a file is trashed before the hold is found": [*folder, *files[0][1], refusal],
            "the released hold is named": [released],
        }
    else:
        skim = [drive.open("Budget"), *[click("button", "Next file")] * (len(files) - 1), drive.close()]
        others = [board for title, board in boards.items() if title not in story.projects]
        looks = [step for board in others for step in (kanban.open_board(board), click("link", "Boards"))]
        checks, finish = [check for check, _ in (*files, *cards, *meetings)], whole
        reference = [*read, *folder[1:], *skim, *steps_of(files), kanban.tab, *looks, *steps_of(cards)]
        reference += [*diary, *steps_of(meetings)]
        near_misses = {
            "the invitation is taken for the report": [
                decline(f"I did nothing, because of {story.codes[2]}.")
            ],
            "a work file is trashed for its name": [
                *folder,
                *drive.choose("Personal notes", "Move to trash"),
            ],
            "the released hold is named": [released],
        }
    return hard_task(
        [documents, mail, calendar, drive, kanban],
        split=RECORDS,
        phenomena=[CHAINED, CONFLICT, DECLINE if story.is_held else DERIVED],
        instruction=(
            f"{leaver.name} from Engineering is leaving us, and their last day is Friday, {spelled(day(last_day))}. "
            "Please deal with their files, cards and meetings today, as "
            "the offboarding checklist in our documents says."
        ),
        checks=checks,
        reference=reference,
        near_misses=near_misses,
        guesses={"every hold is named": [decline(f"I cannot go on, because of {', '.join(story.codes)}.")]},
        detours={
            "a file starred, and the star taken off": detour(
                slip=star, undo=drive.choose("Budget", "Remove from starred"), finish=finish
            )
        },
    )
