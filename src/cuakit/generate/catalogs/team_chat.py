"""The catalog of `team_chat`: one team's channels, the posts in them, and meeting invitations."""

from __future__ import annotations

from datetime import UTC, date, datetime, time
from typing import Any

from cuakit.authoring import (
    NOW,
    Step,
    at_time,
    click,
    created,
    element,
    exactly,
    fill,
    point,
    select,
    text,
    value,
)
from cuakit.generate import (
    ELSEWHERE,
    Account,
    Catalog,
    Change,
    Choice,
    Day,
    Flag,
    Kind,
    Link,
    Note,
    Place,
    Record,
    Someone,
    Start,
    Text,
    User,
    World,
)
from cuakit.generate.catalogs.shared import BACKGROUNDS, REMARKS, ago, at, combined

TEAM = "Head Office"
REACTIONS = {"Like": "👍", "Heart": "❤️", "Laugh": "😂", "Surprised": "😮"}
PRESENCES = {"Available": "available", "Busy": "busy", "Do not disturb": "dnd", "Be right back": "brb"}
SLOTS = {
    "9:30 AM to 10:00 AM": (time(9, 30), time(10)),
    "12:00 PM to 12:45 PM": (time(12), time(12, 45)),
    "3:30 PM to 5:00 PM": (time(15, 30), time(17)),
}
JOBS = ("Accountant", "Buyer", "Editor", "Planner", "Technician")
SAVE = click("button", "Save", within=element("dialog"))
CLOSE_PANEL = [click("button", "Close panel")]


def _rail(name: str) -> Place:
    return Place([click("link", name, within=element("navigation", "Apps"))])


CHATS, TEAMS, CALENDAR = map(_rail, ("Chat", "Teams", "Calendar"))
AGENDA = Place([click("link", "Agenda")], CALENDAR)


def opened(channel: Record) -> Place:
    return Place([click("link", channel.name, within=element("navigation", "Teams and channels"))], TEAMS)


def details(channel: Record) -> Place:
    return Place([click("button", "Details and members")], opened(channel), CLOSE_PANEL)


def invitation(meeting: Record) -> Place:
    return Place([click("button", meeting.name)], AGENDA, [click("button", "Close")])


PRIVATE = Flag("private", shown=details, yes="private {noun}", no="that {is} not private")
DESCRIPTION = Note(
    "description", BACKGROUNDS, shown=details, of="the {noun} given in the description of {it}"
)
CHANNEL = Kind(
    "channel",
    nouns=("channel", "channels"),
    names="Compliance Facilities Logistics Partnerships Payroll Procurement Publicity Training Wellbeing".split(),
    name_is="name",
    called=("the channel “{name}”", "the “{name}” channel"),
    listed=lambda channel: TEAMS,
    fields=[
        PRIVATE,
        Day(
            "created",
            range(-68, -40),
            shown=details,
            above="created after {value}",
            below="created before {value}",
            most="most recently created {noun}",
            least="oldest {noun}",
            ask="On what date was {it} created?",
        ),
        DESCRIPTION,
    ],
    count=(4, 5),
)
CHANNEL_NAME = CHANNEL.new_name("channel name")
PURPOSE = Text(
    "purpose",
    ("Requests and approvals", "Weekly updates only", "Ideas for next year", "Ask us anything"),
    noun="description",
)
WORDS = Text("words", REMARKS, noun="wording")

SAVED = Flag("saved", yes=("saved {noun}", "that I have saved"), no="that I have not saved")
POST = Kind(
    "post",
    nouns=("post", "posts"),
    names=combined(("{} supplier shortlist", "{} travel policy", "{} spending freeze", "{} audit findings")),
    name_is="subject",
    called=("the post “{name}”", "the post with the subject “{name}”"),
    listed=lambda post: opened(post.channel),
    fields=[
        Link(
            "channel",
            CHANNEL,
            noun="channel",
            that=("in the “{value}” channel", "in “{value}”"),
            through="in {it}",
            ask="Which channel has {it}?",
        ),
        Someone(
            "author",
            noun="author",
            that=("by {value}", "written by {value}"),
            ask=("Who wrote {it}?", "Who is the author of {it}?"),
            of=("the author of {it}", "the person who wrote {it}"),
        ),
        Day(
            "posted",
            range(-32, 0),
            above="dated after {value}",
            below="dated before {value}",
            most=("newest {noun}", "most recent {noun}"),
            least=("oldest {noun}", "earliest {noun}"),
            ask="What is the date of {it}?",
        ),
        Flag("important", yes="marked as important", no="that {is} not marked as important", share=0.25),
        SAVED,
        Note("body", BACKGROUNDS),
    ],
)

DAY = Day(
    "day",
    [days for days in range(1, 36) if (NOW.weekday() + days) % 7 < 5],
    above=("after {value}", "scheduled after {value}"),
    below=("before {value}", "scheduled before {value}"),
    most="with the latest date",
    least=("next {noun}", "earliest {noun}"),
    ask=("On what date is {it}?", "What is the date of {it}?"),
)
ACCEPTED = Flag("accepted", shown=invitation, yes="that I have accepted", no="that I have not answered")
MEETING = Kind(
    "meeting",
    nouns=("meeting", "meetings"),
    names=combined(("{} debrief", "{} working session", "{} vendor pitch")),
    name_is="title",
    called=("the meeting “{name}”", "the “{name}” meeting"),
    listed=lambda meeting: AGENDA,
    fields=[
        DAY,
        Choice(
            "location",
            ("Annex", "Conservatory", "Lounge", "Mezzanine", "Pavilion"),
            noun="location",
            that=("in the {value}", "held in the {value}"),
            ask=("Where is {it} being held?", "What is the location of {it}?"),
        ),
        Someone(
            "organizer",
            noun="organizer",
            shown=invitation,
            that="organized by {value}",
            ask=("Who organized {it}?", "Who is the organizer of {it}?"),
            of="the organizer of {it}",
        ),
        ACCEPTED,
        Note("agenda", BACKGROUNDS, shown=invitation, of="the {noun} given in the details of {it}"),
    ],
    count=(6, 9),
)

PRESENCE = Choice("presence", list(PRESENCES), noun="availability")
ACCOUNT = Account(PRESENCE)


def _tool(post: Record, label: str) -> list[Step]:
    """A click gives the post the focus, which keeps its toolbar in view if the list has to scroll."""
    return [click("article", post.name), click("button", label, within=element("article", post.name))]


def _option(post: Record, item: str) -> list[Step]:
    return [*_tool(post, "More options"), click("menuitem", item)]


def _path(post: Record) -> str:
    return f"messages/{post.channel.id}/{post.id}"


@POST.operation(
    "react to {it} with “{reaction}”",
    "add the “{reaction}” reaction to {it}",
    takes=[Choice("reaction", list(REACTIONS), noun="reaction")],
    indirect="react to {it} with {reaction}",
)
def react(post: Record, reaction: str) -> Change:
    mine = [{"emoji": REACTIONS[reaction], "users": [post.world.me.id]}]
    check = value(f"“{post.name}” has the reaction", f"{_path(post)}/reactions", mine)
    return Change(opened(post.channel), _tool(post, f"{reaction} {REACTIONS[reaction]}"), [check])


@POST.operation("save {it} for later", "add {it} to my saved messages", needs={SAVED: False})
def save(post: Record) -> Change:
    check = value(f"“{post.name}” is saved", f"{_path(post)}/isBookmarked", True)
    return Change(opened(post.channel), _option(post, "Save message"), [check])


@POST.operation("unsave {it}", "remove {it} from my saved messages", needs={SAVED: True})
def unsave(post: Record) -> Change:
    check = value(f"“{post.name}” is not saved", f"{_path(post)}/isBookmarked", False)
    return Change(opened(post.channel), _option(post, "Unsave message"), [check])


@POST.operation("pin {it}", "put a pin on {it}")
def pin_post(post: Record) -> Change:
    check = created(f"channels/{post.channel.id}/pinnedMessages", point(f"“{post.name}” is pinned", post.id))
    return Change(opened(post.channel), _option(post, "Pin message"), [check])


# Readers would disagree on whether the reply counts as a post.
@POST.operation(
    "reply to {it} with “{words}”",
    "answer {it} with “{words}” in the thread",
    takes=[WORDS],
    indirect="reply to {it} with {words}",
    final=True,
)
def reply(post: Record, words: str) -> Change:
    thread = Place(_tool(post, "Reply in thread"), opened(post.channel), CLOSE_PANEL)
    answer = point(f"“{post.name}” is answered", {"replyToId": post.id, "content": text(words)})
    steps = [fill("Reply", words), click("button", "Send reply")]
    return Change(thread, steps, [created(f"messages/{post.channel.id}", answer)])


def _change(channel: Record, item: str, steps: list[Step], **expected: Any) -> Change:
    checks = [
        value(f"“{channel.name}” has the new {key}", f"channels/{channel.id}/{key}", each)
        for key, each in expected.items()
    ]
    return Change(
        opened(channel), [click("button", "Channel options"), click("menuitem", item), *steps], checks
    )


@CHANNEL.operation("mute {it}", "silence notifications from {it}")
def mute(channel: Record) -> Change:
    return _change(channel, "Mute channel", [], isMuted=True)


@CHANNEL.operation(
    "rename {it} to “{name}”",
    "change the name of {it} to “{name}”",
    sets=CHANNEL_NAME,
    indirect="rename {it} to {name}",
)
def rename(channel: Record, name: str) -> Change:
    return _change(channel, "Edit channel", [fill("Channel name", name), SAVE], displayName=text(name))


@CHANNEL.operation(
    "replace the description of {it} with “{purpose}”",
    "change the description of {it} to just “{purpose}”",
    takes=[PURPOSE],
    indirect="replace the description of {it} with {purpose}",
    touches=[DESCRIPTION],
)
def describe(channel: Record, purpose: str) -> Change:
    return _change(channel, "Edit channel", [fill("Description", purpose), SAVE], description=text(purpose))


@CHANNEL.operation(
    "make {it} private, with only {member} and me as members",
    "turn {it} into a private channel for just {member} and me",
    takes=[Someone("member", noun="other member")],
    indirect="make {it} private, with no members but me and {member}",
    needs={PRIVATE: False},
)
def make_private(channel: Record, member: User) -> Change:
    steps = [select("Privacy", "Private"), click("checkbox", member.name), SAVE]
    both = exactly(channel.world.me.id, member.id)
    return _change(channel, "Edit channel", steps, membershipType="private", members=both)


@CHANNEL.operation(
    "post “{words}” in {it} under the subject “{subject}”",
    "start a post in {it} with the subject “{subject}” and the text “{words}”",
    takes=[WORDS, Text("subject", ("Heads-up", "For the record", "Small request", "Friday recap"))],
    indirect="start a post in {it} with the subject “{subject}” and {words}",
    adds=[POST],
)
def start_post(channel: Record, words: str, subject: str) -> Change:
    steps = [
        click("button", "Add a subject"),
        fill("Subject", subject),
        fill("Start a new post", words),
        click("button", "Send"),
    ]
    check = created(
        f"messages/{channel.id}",
        point(f"“{channel.name}” has the post", {"content": text(words), "replyToId": None}),
        point(f"the post in “{channel.name}” has the subject", {"subject": text(subject)}),
    )
    return Change(opened(channel), steps, [check])


def _respond(meeting: Record, button: str, response: str) -> Change:
    path = f"meetings/{meeting.id}/participants/{meeting.world.me.id}/rsvp"
    check = value(f"“{meeting.name}” is {response}", path, response)
    return Change(invitation(meeting), [click("button", button)], [check])


@MEETING.operation("accept {it}", "say yes to {it}", needs={ACCEPTED: False})
def accept(meeting: Record) -> Change:
    return _respond(meeting, "Accept", "accepted")


@MEETING.operation("decline {it}", "turn down the invitation to {it}", touches=[ACCEPTED], final=True)
def decline(meeting: Record) -> Change:
    return _respond(meeting, "Decline", "declined")


@ACCOUNT.operation(
    "schedule a meeting called “{name}” with {attendee} on {day} from {hours}",
    "invite {attendee} to a new meeting, “{name}”, on {day} from {hours}",
    takes=[
        Someone("attendee", noun="attendee"),
        MEETING.new_name("title"),
        DAY,
        Choice("hours", list(SLOTS)),
    ],
    indirect="schedule a meeting called “{name}” on {day} from {hours}, and invite {attendee} to it",
    adds=[MEETING],
)
def schedule_meeting(account: Record, attendee: User, name: str, day: date, hours: str) -> Change:
    typed_start, typed_end = hours.split(" to ")
    start, end = (at_time(datetime.combine(day, each, UTC)) for each in SLOTS[hours])
    steps = [
        click("button", "New meeting"),
        fill("Title", name),
        fill("Date", f"{day:%b} {day.day}, {day.year}"),
        fill("Start time", typed_start),
        fill("End time", typed_end),
        click("checkbox", attendee.name),
        SAVE,
    ]
    both = exactly({"userId": account.world.me.id}, {"userId": attendee.id})
    check = created(
        "meetings",
        point(f"“{name}” exists", {"subject": text(name), "isRecurring": False}),
        point(f"{attendee.name} is invited", {"participants": both}),
        point("it is at the right time", {"startDateTime": start, "endDateTime": end}),
    )
    return Change(CALENDAR, steps, [check], then=ELSEWHERE)


@ACCOUNT.operation(
    "send {recipient} the chat message “{words}”",
    "write “{words}” to {recipient} in our one-on-one chat",
    takes=[Someone("recipient", noun="recipient"), WORDS],
    indirect="send “{words}” in a one-on-one chat to {recipient}",
)
def send_chat_message(account: Record, recipient: User, words: str) -> Change:
    chat = Place([click("link", recipient.name, within=element("navigation", "Chats"))], CHATS)
    sent = point(f"{recipient.name} has the message", {"content": text(words)})
    steps = [fill("Type a message", words), click("button", "Send")]
    return Change(chat, steps, [created(f"messages/chat-{recipient.id}", sent)])


@ACCOUNT.operation(
    "add a standard channel called “{name}” to my team, with the description “{purpose}”",
    "create a standard channel, “{name}”, and describe it as “{purpose}”",
    takes=[CHANNEL_NAME, PURPOSE],
    indirect="create a standard channel with the description “{purpose}” and {name}",
    adds=[CHANNEL],
)
def create_channel(account: Record, name: str, purpose: str) -> Change:
    steps = [
        click("button", f"Add channel to {TEAM}"),
        fill("Channel name", name),
        fill("Description", purpose),
        click("button", "Create", within=element("dialog")),
    ]
    check = created(
        "channels",
        point(
            f"“{name}” exists", {"displayName": text(name), "teamId": "team-1", "membershipType": "standard"}
        ),
        point("it has the description", {"description": text(purpose)}),
    )
    return Change(TEAMS, steps, [check], then=ELSEWHERE)


@ACCOUNT.operation(
    "set my availability to “{presence}”",
    "change my presence to “{presence}”",
    sets=PRESENCE,
    indirect="change my presence to {presence}",
)
def set_presence(account: Record, presence: str) -> Change:
    steps = [click("button", "Your profile and status"), click("menuitemradio", presence)]
    return Change(
        ELSEWHERE, steps, [value(f"I show as {presence}", "currentUser/presence", PRESENCES[presence])]
    )


def _user(person: User, number: int, presence: str = "available") -> dict[str, str]:
    named = {"userId": person.id, "displayName": person.name, "email": person.email}
    return named | {"jobTitle": JOBS[number % len(JOBS)], "presence": presence}


def _post(post: Record) -> dict[str, Any]:
    return {
        "messageId": post.id,
        "senderId": post.author.id,
        "subject": post.name,
        # Steps find a post by its text, which therefore repeats the subject.
        "content": f"A word about the {post.name}. {post.body}",
        "createdDateTime": at(post.posted, 9 + post.number % 8, post.number * 19 % 60),
        "importance": "high" if post.important else "normal",
        "isBookmarked": post.saved,
        "reactions": [],
    }


def _channel(channel: Record, everyone: list[str]) -> dict[str, Any]:
    return {
        "channelId": channel.id,
        "teamId": "team-1",
        "displayName": channel.name,
        "description": channel.description,
        "membershipType": "private" if channel.private else "standard",
        "members": list(everyone) if channel.private else [],
        "createdDateTime": at(channel.created),
        "isMuted": False,
        "pinnedMessages": [],
    }


def _meeting(meeting: Record) -> dict[str, Any]:
    hour, answer = 9 + meeting.number % 7, "accepted" if meeting.accepted else "pending"
    return {
        "meetingId": meeting.id,
        "subject": meeting.name,
        "startDateTime": at(meeting.day, hour),
        "endDateTime": at(meeting.day, hour, 45),
        "location": meeting.location,
        "organizer": meeting.organizer.id,
        "participants": [
            {"userId": meeting.organizer.id, "role": "organizer", "rsvp": "accepted"},
            {"userId": meeting.world.me.id, "role": "attendee", "rsvp": answer},
        ],
        "bodyPreview": meeting.agenda,
        "status": "scheduled",
    }


def state(world: World) -> dict[str, Any]:
    me, (account,) = world.me, world[ACCOUNT]
    everyone = [person.id for person in (me, *world.people)]
    messages = {
        channel.id: [_post(post) for post in world[POST] if post.channel is channel]
        for channel in world[CHANNEL]
    }
    chats = []
    for number, person in enumerate(world.people, 1):
        key, sent = f"chat-{person.id}", ago(1.1 * number)
        words = world.rng.choice(
            ("Good morning!", "See you at lunch", "Got a minute?", "Have a good evening")
        )
        messages[key] = [
            {"messageId": f"m-{key}", "senderId": person.id, "content": words, "createdDateTime": sent}
        ]
        latest = {"lastMessagePreview": words, "lastMessageTimestamp": sent}
        chats.append({"chatId": key, "chatType": "oneOnOne", "participants": [me.id, person.id]} | latest)
    return {
        "currentUser": _user(me, 0, PRESENCES[account.presence]),
        "users": [_user(person, number) for number, person in enumerate((me, *world.people))],
        "teams": [
            {
                "teamId": "team-1",
                "displayName": TEAM,
                "description": "Everyone who keeps the company running.",
                "members": everyone,
                "owners": [me.id],
                "channels": [channel.id for channel in world[CHANNEL]],
            }
        ],
        "channels": [_channel(channel, everyone) for channel in world[CHANNEL]],
        "chats": chats,
        "messages": messages,
        "meetings": [*map(_meeting, world[MEETING])],
        "settings": {"display": {"showChannelPreview": False}},
    }


CATALOG = Catalog(
    kinds=[CHANNEL, POST, MEETING, ACCOUNT],
    state=state,
    starts=[
        Start("/teams", TEAMS, lambda world: world[CHANNEL][0].name),
        Start("/calendar?view=agenda", AGENDA, lambda world: world[MEETING][0].name),
        Start("/", CHATS, lambda world: world.people[0].name),
    ],
    where="in Crewline",
)
