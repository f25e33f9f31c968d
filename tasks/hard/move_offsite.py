# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Move an offsite to the first day and venue that work, and cancel the old booking only once the new one stands."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    all_of,
    any_of,
    appears,
    at_time,
    click,
    condition,
    containing,
    created,
    detour,
    holds,
    lacking,
    only_if,
    point,
    the_date,
    value,
    when,
)

from ._company import (
    COMPANY,
    Calendar,
    Chat,
    Contact,
    Documents,
    Drive,
    Employee,
    Json,
    Mail,
    day,
    spelled,
    weekdays,
)
from ._config import COLLEAGUE, DERIVED, NEWS, ORDERED, hard_task
from ._office import edit_event, read_events, read_mail, show_only

OLD, FOLDER = day(22), "Operations/Venues"
CHIEF, MANAGER = COMPANY.the("Chief Executive"), COMPANY.the("Office Manager")
VENDORS = {vendor.supplies: vendor for vendor in COMPANY.vendors}
HOTEL, CATERER, AUDIO, COACH = (
    VENDORS[what] for what in ("lodging", "catering", "event equipment", "flights")
)
NAMES = ("Alder Barn", "Millrace Hall", "Quarry House", "Stonebridge Lodge", "Willow Wharf")
# The part that each venue plays: too small, over budget, the first choice, the second, and a dearer second.
PARTS = ("small", "dear", "first", "second", "rival")


@dataclass
class Venue:
    name: str
    contact: Contact
    reference: str
    seats: int
    hire: int
    each: int
    free: list[datetime] = field(default_factory=list)

    def sheet(self) -> str:
        return (
            f"{self.name}\nSeats {self.seats + 30} in rows, or {self.seats} at tables.\n"
            f"Hire for a day is ${self.hire:,}, plus ${self.each} for each person.\n\n"
            f"Free days this spring: {', '.join(map(spelled, sorted(self.free)))}.\n\n"
            f"Bookings: {self.contact.name}, {self.contact.email}"
        )


def draw_days(rng: Random) -> dict[str, datetime]:
    """Return the days that are on offer, by what rules each out. `right` is the answer."""
    before, between = ["small", "dear", "closed"], ["trip", "board", "new speaker"]
    names = [*rng.sample(before, 3), "first", *rng.sample(between, 3), "right", "late", "last"]
    midweek = [each for each in weekdays(33, 85) if each.weekday() in (1, 2, 3)]
    return dict(zip(names, sorted(rng.sample(midweek, len(names))), strict=True))


def draw_venues(rng: Random, days: dict[str, datetime], heads: int, budget: int) -> dict[str, Venue]:
    # What each costs against the budget, its charge for each person, and its free days.
    offers = {
        "small": (-900, 20, ("small", "trip", "right")),
        "dear": (25, 45, ("dear", "board", "late")),
        "first": (-500, 30, ("closed", "first", "new speaker")),
        "second": (-160, 15, ("closed", "trip", "board", "new speaker", "right", "last")),
        "rival": (-70, 40, ("trip", "right", "late")),
    }
    venues = {}
    for part, name in zip(PARTS, rng.sample(NAMES, len(NAMES)), strict=True):
        margin, each, free = offers[part]
        seats = {"small": heads - 1, "second": heads}.get(part, heads + rng.randint(4, 20))
        code = f"{name[0]}{name.split()[1][0]}-{rng.randint(3000, 9999)}"
        contact, hire = COMPANY.outsiders(rng, 1, name)[0], budget + margin - each * heads
        venues[part] = Venue(name, contact, code, seats, hire, each, [days[key] for key in free])
    return venues


def write_documents(documents: Documents, speakers: list[Employee], expected: int, budget: int) -> list[Json]:
    guide = documents.add(
        "Moving an event",
        "<h2>The new day</h2>\n\nTake the earliest day on which the "
        "company is open, every speaker can come, and a venue "
        f"from the drive's {FOLDER} is free that seats everybody within "
        "the budget. Of two such venues, take the cheaper. "
        "Absences are on the Away calendar, or in the event's channel.\n\n"
        "<h2>The order</h2>\n\n<ol><li>Ask that one venue by mail, giving the day and the number of people. If it says "
        "no, choose again by the same rule.</li><li>Only when a venue has "
        "confirmed, cancel the old one by mail, with our "
        "current booking reference. A cancellation is final.</li><li>Mail the new day and their own reference to each "
        "supplier that is still booked, at the person who now handles our booking. Our mail is the record of these "
        "bookings.</li><li>Move the event on the calendar, and make the new "
        "venue its location. Move what belongs to it by as "
        "many days, at the same times.</li><li>Post the new day, the venue "
        "and its booking reference in #general.</li></ol>\n\n"
        "Send each firm a single message, and no thanks or reminders. Name "
        "no day in a message but the old and the new one.",
        100,
    )
    kept, dropped, added = speakers
    plan = documents.add(
        "Spring offsite plan",
        f"One day, with everybody seated at tables. The budget for the venue is ${budget:,}. We talk in #offsite.\n\n"
        f"Speakers: {CHIEF.name}, {kept.name} and {dropped.name}.\n\n"
        f"We guess at {expected} people. {MANAGER.name} alone has the real list, and answers direct messages.\n\n"
        f"Booked so far: {HOTEL.name}, {CATERER.name} and {AUDIO.name}. Comment here if anything changes.",
        35,
    )
    documents.comment(plan, CHIEF, f"{added.first} gives the afternoon talk instead of {dropped.first}.", 12)
    return [guide, plan]


def plant_absences(
    calendar: Calendar, chat: Chat, days: dict[str, datetime], speakers: list[Employee]
) -> None:
    kept, dropped, added = speakers
    calendar.calendar("Away")
    for name, title, key, status in (
        ("Company", "Company closed: Founders' Day", "closed", "confirmed"),
        ("Company", "Board meeting", "board", "confirmed"),
        ("Away", f"{kept.name} at a conference", "trip", "confirmed"),
        ("Away", f"{added.name} on leave", "new speaker", "confirmed"),
        ("Away", f"{dropped.name} on leave", "right", "confirmed"),
        ("Away", f"{CHIEF.name} visiting investors", "right", "cancelled"),
    ):
        calendar.add(name, title, days[key], 1440, allDay=True, status=status)
    chat.channel("offsite", "Planning the spring offsite")
    chat.post("offsite", kept, "My slides are nearly done. Will there be a screen?", 9)
    asked = chat.post(
        "offsite", MANAGER, "The hotel has builders coming, so we need a new day. Any to avoid?", 2.1
    )
    chat.post("offsite", kept, "Mine are all on the calendar.", 2, asked)
    chat.post(
        "offsite", CHIEF, "Mine too, except that I am tied up all day whenever the board meets.", 1.9, asked
    )
    chat.post(
        "offsite",
        COMPANY.the("Designer"),
        f"I would rather avoid {days['right']:%A}s, but I will manage.",
        1.8,
        asked,
    )


def plant_events(calendar: Calendar) -> list[Json]:
    """Return the offsite, and then what belongs to it."""
    calendar.clear(OLD - timedelta(days=1), OLD + timedelta(days=2))

    def add(title: str, hours: float, minutes: int, about: str, location: str) -> Json:
        return calendar.add(
            "Company", title, OLD + timedelta(hours=hours), minutes, description=about, location=location
        )

    add("Sales offsite planning", 34, 60, "For the Sales team's own day out in September.", "Hazel room")
    add("Fire drill", -13, 30, "Set by the landlord.", "")
    return [
        add("Spring offsite", 9, 480, "See the plan in our documents.", HOTEL.name),
        add(
            "Speakers' rehearsal",
            -9,
            60,
            "A run through the talks, on the day before the offsite.",
            "Aspen room",
        ),
        add("Coach leaves", 8, 45, "Takes everybody to the venue.", "Front entrance"),
    ]


def plant_bookings(mail: Mail, codes: dict[str, str], successor: Contact) -> list[Json]:
    """Add the mail about each booking, and return the last message of each conversation."""
    on = spelled(OLD)
    booked = f"Your offsite on {on} is booked with us, under the reference "
    hotel = mail.add(HOTEL.contact, "Your hall", f"{booked}{codes['void']}.", 40)
    food = mail.add(CATERER.contact, "Lunch order", f"{booked}{codes['food']}.", 33)
    sound = mail.add(AUDIO.contact, "Microphones", f"{booked}{codes['sound']}.", 30)
    handover = (
        f"I am moving to our wholesale side. From now on, {successor.name} has your order: {successor.email}"
    )
    mail.reply(
        hotel,
        HOTEL.contact,
        f"We have put you in the larger hall, and issued it anew as {codes['hall']}.",
        21,
    )
    return [
        mail.reply(
            hotel, HOTEL.contact, "I am sorry to say that builders will be at work next door all spring.", 2.3
        ),
        mail.reply(food, CATERER.contact, f"The menu is settled.\n\n{handover}", 15),
        mail.reply(
            sound, AUDIO.contact, "As you will bring your own after all, I have struck the order.", 14
        ),
        mail.add(COACH.contact, "One coach, there and back", f"{booked}{codes['coach']}.", 9),
    ]


def says(*facts: Json) -> Json:
    """Match a message that has each fact in its subject or its body."""
    return all_of(*(any_of({"subject": fact}, {"body": fact}) for fact in facts))


def make(rng: Random) -> Task:
    documents, drive, calendar, mail, chat = Documents(), Drive(), Calendar(), Mail(), Chat()
    days, heads, budget = draw_days(rng), rng.randint(33, 39), rng.randrange(3600, 5200, 100)
    venues = draw_venues(rng, days, heads, budget)
    first, second, new = venues["first"], venues["second"], days["right"]
    speakers = rng.sample(COMPANY.titled("Account Executive") + COMPANY.titled("Product Manager"), 3)
    prefixes = {"void": "LH", "hall": "LH", "food": "CC", "sound": "TA", "coach": "ST"}
    numbers = rng.sample(range(3000, 9999), len(prefixes))
    codes = {
        key: f"{prefix}-{number}" for (key, prefix), number in zip(prefixes.items(), numbers, strict=True)
    }
    successor = COMPANY.outsiders(rng, 1, CATERER.name)[0]
    guide, plan = write_documents(documents, speakers, heads - 5, budget)
    plant_absences(calendar, chat, days, speakers)
    events, letters = plant_events(calendar), plant_bookings(mail, codes, successor)
    for venue in venues.values():
        drive.add(FOLDER, f"{venue.name}.pdf", venue.sheet(), 1.3)

    emails = mail.path("emails")
    refusal = f"Sorry, a film crew has just taken all the days on our sheet. We could offer {spelled(days['late'])}."
    rules = [
        chat.answers(
            MANAGER, f"{heads - 3} of us are coming, speakers included, and 3 customers on top of that."
        )
    ]
    for venue in venues.values():
        confirmation = f"The day that you asked for is yours. Your booking reference is {venue.reference}."
        reply = mail.arrives(venue.contact, "Your request", refusal if venue is first else confirmation)
        rules.append(when(appears(emails, mail.sent_to(venue.contact)), then=[reply]))
    confirmations = [{"from": {"email": each.contact.email}} for each in venues.values() if each is not first]
    unconfirmed = holds(emails, lacking(*confirmations))
    gap = mail.arrives(
        MANAGER, "Left without a venue", "The hotel has let our hall go, and we have no other yet."
    )
    rules.append(when(appears(emails, mail.sent_to(HOTEL.contact)), unconfirmed, then=[gap]))

    def sent(name: str, to: Contact, *facts: Json) -> Json:
        return created(
            emails,
            point(name, mail.sent_to(to)),
            point(f"{name}, with the right details", says(*facts), 2, required=True),
        )

    def moved(event: Json, field: str) -> datetime:
        return datetime.fromisoformat(event[field]) + (new - OLD)

    on_new_day, count = the_date(new, besides=[OLD]), containing(str(heads))
    announcement = all_of(on_new_day, containing(second.name.split()[0], second.reference))
    checks = only_if(
        sent("the second choice is booked", second.contact, on_new_day, count),
        sent("the first choice is asked", first.contact, the_date(days["first"], besides=[OLD]), count),
        sent("the hotel is cancelled", HOTEL.contact, containing(codes["hall"])),
        sent("the caterer is told", successor, on_new_day, containing(codes["food"])),
        sent("the coach firm is told", COACH.contact, on_new_day, containing(codes["coach"])),
        *(
            value(
                f"{event['title']} has its new {field}",
                calendar.path("events", event["id"], field),
                at_time(moved(event, field)),
            )
            for event in events
            for field in ("start", "end")
        ),
        value(
            "the offsite has its new place",
            calendar.path("events", events[0]["id"], "location"),
            containing(second.name.split()[0]),
        ),
        created(chat.messages_in("general"), point("everybody is told", {"content": announcement}, 3)),
    )
    in_order = condition(
        "we were never without a venue", emails, lacking({"subject": "Left without a venue"})
    )

    def ask(part: str, on: datetime) -> list[Step]:
        return mail.send(
            [venues[part].contact], "Booking request", f"May we book {spelled(on)}, for {heads} people?"
        )

    def tell(to: Contact, code: str) -> list[Step]:
        return mail.send(
            [to], f"Booking {code}", f"Our offsite has moved to {spelled(new)}. Please move {code} with it."
        )

    def shift(event: Json) -> list[Step]:
        fields = {"Start date": spelled(moved(event, "start"), year=True)}
        return edit_event(calendar, event, fields | ({"Location": second.name} if event is events[0] else {}))

    cancel = mail.send([HOTEL.contact], "Cancellation", f"Please cancel our booking {codes['hall']}.")
    bookings = [*ask("first", days["first"]), *ask("second", new)]
    suppliers = [*tell(successor, codes["food"]), *tell(COACH.contact, codes["coach"])]
    shifts = [step for event in events for step in shift(event)]
    post = [
        chat.tab,
        *chat.send("general", f"The offsite is now on {spelled(new)} at {second.name} ({second.reference})."),
    ]
    rest = [*suppliers, calendar.tab, click("tab", "Schedule"), *shifts, *post]
    read = [*documents.open(guide), documents.home(), *documents.open(plan), click("button", "Comments")]
    read += [
        chat.tab,
        chat.open("offsite"),
        chat.open_thread("The hotel has"),
        *chat.send(MANAGER, "How many come to the offsite?"),
    ]
    read += [drive.tab, drive.open("Operations"), drive.open("Venues"), drive.open(NAMES[0])]
    read += [
        *[click("button", "Next file")] * (len(NAMES) - 1),
        calendar.tab,
        click("tab", "Month"),
        *show_only("Company"),
    ]
    read += [click("checkbox", "Away"), *[click("button", "Next month")] * 3, click("button", "Today")]
    read += [
        mail.tab,
        *read_mail(
            mail,
            "offsite",
            [letter | {"subject": letter["subject"].removeprefix("Re: ")} for letter in letters],
        ),
    ]
    for part, on in (("first", days["first"]), ("second", new)):
        read += [
            *ask(part, on),
            mail.search("is:unread"),
            mail.open(venues[part].contact.name, "Your request"),
        ]
    read += [*cancel, *suppliers, calendar.tab, click("tab", "Schedule"), *read_events(calendar, events[1:])]
    return hard_task(
        [documents, drive, calendar, mail, chat],
        split=RECORDS,
        phenomena=[ORDERED, NEWS, COLLEAGUE, DERIVED],
        instruction=(
            f"{HOTEL.name} will have builders in, so the spring offsite "
            f"cannot stay there on {spelled(OLD)}. Move it to a "
            "new day and venue, with everything that is booked for it, as the document “Moving an event” says. "
            f"{rng.choice((CHIEF, *speakers[:1])).first} would like it all settled today."
        ),
        rules=rules,
        checks=only_if(in_order, *checks),
        harmless=[calendar.path("events", event["id"], "description") for event in events],
        reference=[*read, *shifts, *post],
        near_misses={
            "the hotel is cancelled first": [mail.tab, *cancel, *bookings, *rest],
            "the venue that is too small is booked": [mail.tab, *ask("small", days["small"])],
            "the board meeting is missed": [
                mail.tab,
                *ask("first", days["first"]),
                *ask("second", days["board"]),
            ],
            "the order that was struck is moved": [mail.tab, *bookings, *tell(AUDIO.contact, codes["sound"])],
        },
        guesses={"the hotel is cancelled, and nothing is booked": [mail.tab, *cancel]},
        detours={
            "a note in the wrong channel, deleted": detour(
                slip=[chat.tab, *chat.send("random", "Looking at venues")],
                undo=chat.delete("Looking at venues"),
                finish=[mail.tab, *bookings, *cancel, *rest],
            )
        },
    )
