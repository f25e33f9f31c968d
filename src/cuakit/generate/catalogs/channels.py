"""The catalog of `channels`: a workspace's channels, the messages in them, and the user's own settings."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

from cuakit.authoring import Step, click, created, element, fill, hover, point, removed, select, text, value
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
from cuakit.generate.catalogs.shared import BACKGROUNDS, REMARKS, at, combined

EMOJI = {"thumbs up": "👍", "eyes": "👀", "rocket": "🚀", "fire": "🔥", "clap": "👏"}
NOTIFICATIONS = {"All new messages": "all", "Mentions only": "mentions", "Nothing": "none"}
PURPOSES = ("Questions and quick answers", "Updates for the wider team", "Planning for next quarter")
JOBS = ("Analyst", "Copywriter", "Engineer", "Producer", "Researcher")
SAVE = click("button", "Save")


class Outsider(Someone):
    """A member of the workspace who is in no channel."""

    def options(self, world: World) -> Sequence[User]:
        return world.strangers


def _sidebar(name: str) -> Place:
    return Place([click("link", name, within=element("navigation", "Workspace"))])


BROWSE = _sidebar("Browse channels")


def opened(channel: Record) -> Place:
    return _sidebar(channel.name)


def about(channel: Record) -> Place:
    return Place([click("tab", "About")], opened(channel))


STARRED = Flag("starred", yes=("starred {noun}", "that I have starred"), no="unstarred {noun}")
DESCRIPTION = Note("description", BACKGROUNDS, shown=about, of="the {noun} given in the description of {it}")
CHANNEL = Kind(
    "channel",
    nouns=("channel", "channels"),
    names=[
        *("budget-talk", "customer-wins", "field-notes", "hiring-loop", "launch-prep"),
        *("partner-news", "press-desk", "vendor-watch", "web-refresh", "yearly-summit"),
    ],
    name_is="name",
    called=("the #{name} channel", "the channel #{name}"),
    listed=lambda channel: BROWSE,
    fields=[
        Someone(
            "creator",
            noun="creator",
            shown=about,
            that=("created by {value}", "that {value} set up"),
            ask=("Who created {it}?", "Who set up {it}?"),
            of=("the creator of {it}", "the person who created {it}"),
        ),
        Day(
            "created",
            range(-68, -40),
            shown=about,
            above="created after {value}",
            below="created before {value}",
            most="most recently created {noun}",
            least="oldest {noun}",
            ask="On what date was {it} created?",
        ),
        Flag("private", yes="private {noun}", no="public {noun}"),
        STARRED,
        DESCRIPTION,
    ],
    count=(5, 6),
)
CHANNEL_NAME = CHANNEL.new_name("channel name")
PURPOSE = Text("purpose", PURPOSES, noun="description")
WORDS = Text("words", REMARKS, noun="wording")

PINNED = Flag("pinned", yes="pinned {noun}", no="that {is} not pinned", share=0.2)
BOOKMARKED = Flag(
    "bookmarked",
    yes=("bookmarked {noun}", "that I have bookmarked"),
    no="that {is} not bookmarked",
    share=0.2,
)
MESSAGE = Kind(
    "message",
    nouns=("message", "messages"),
    names=combined(
        ("The {} mockups are up", "{} slips by a week", "We need a tester for {}", "Sign-off on {} came in")
    ),
    name_is="text",
    called=("the message “{name}”", "the message that says “{name}”"),
    listed=lambda message: opened(message.channel),
    fields=[
        Link(
            "channel",
            CHANNEL,
            noun="channel",
            that=("in #{value}", "posted in #{value}"),
            through="in {it}",
            ask=("In which channel was {it} posted?", "Which channel has {it}?"),
        ),
        Someone(
            "sender",
            noun="sender",
            that=("from {value}", "written by {value}"),
            ask=("Who posted {it}?", "Who wrote {it}?"),
            of=("the person who posted {it}", "the sender of {it}"),
        ),
        Day(
            "posted",
            range(-32, -1),
            above="sent after {value}",
            below="sent before {value}",
            most=("newest {noun}", "most recent {noun}"),
            least=("oldest {noun}", "earliest {noun}"),
            ask="On what date was {it} posted?",
        ),
        PINNED,
        BOOKMARKED,
        Flag("attachment", yes=("with an attachment", "with a file attached"), no="without an attachment"),
    ],
    count=(10, 14),
)

ALERTS = Choice("alerts", list(NOTIFICATIONS), noun="notification setting")
ACCOUNT = Account(ALERTS)


def _tool(message: Record, label: str) -> list[Step]:
    return [hover("article", message.name), click("button", label, within=element("article", message.name))]


def _choose(item: str) -> list[Step]:
    return [click("button", "Conversation actions"), click("menuitem", item)]


def _dropped(name: str, path: str, key: str) -> dict[str, Any]:
    """In a list of ids, a path names each entry by its JSON."""
    return removed(name, f"{path}/{json.dumps(key)}")


def _sent(name: str, conversation: str, words: str, thread: str | None = None) -> dict[str, Any]:
    return created(f"messages/{conversation}", point(name, {"content": text(words), "threadId": thread}))


def _pins(message: Record) -> str:
    return f"channels/{message.channel.id}/pinnedMessages"


@MESSAGE.operation(
    "react to {it} with the {emoji} emoji",
    "add the {emoji} reaction to {it}",
    takes=[Choice("emoji", list(EMOJI), noun="emoji")],
    indirect="react to {it} with {emoji}",
)
def react(message: Record, emoji: str) -> Change:
    reaction = {"emoji": EMOJI[emoji], "users": [message.world.me.id]}
    check = created(
        f"messages/{message.channel.id}/{message.id}/reactions",
        point(f"“{message.name}” has the reaction", reaction),
    )
    steps = [*_tool(message, "Add reaction"), click("button", f"{EMOJI[emoji]} {emoji}")]
    return Change(opened(message.channel), steps, [check])


@MESSAGE.operation("pin {it}", "pin {it} to the channel", needs={PINNED: False})
def pin(message: Record) -> Change:
    steps = [*_tool(message, "More actions"), click("menuitem", "Pin to channel")]
    check = created(_pins(message), point(f"“{message.name}” is pinned", message.id))
    return Change(opened(message.channel), steps, [check])


@MESSAGE.operation("unpin {it}", "take the pin off {it}", needs={PINNED: True})
def unpin(message: Record) -> Change:
    steps = [*_tool(message, "More actions"), click("menuitem", "Unpin from channel")]
    check = _dropped(f"“{message.name}” is not pinned", _pins(message), message.id)
    return Change(opened(message.channel), steps, [check])


@MESSAGE.operation("bookmark {it}", "add {it} to my bookmarks", needs={BOOKMARKED: False})
def bookmark(message: Record) -> Change:
    check = created("bookmarkedMessages", point(f"“{message.name}” is bookmarked", message.id))
    return Change(opened(message.channel), _tool(message, "Bookmark"), [check])


@MESSAGE.operation("remove {it} from my bookmarks", "take the bookmark off {it}", needs={BOOKMARKED: True})
def remove_bookmark(message: Record) -> Change:
    check = _dropped(f"“{message.name}” is not bookmarked", "bookmarkedMessages", message.id)
    return Change(opened(message.channel), _tool(message, "Remove bookmark"), [check])


# Readers would disagree on whether the reply counts as a message in the channel.
@MESSAGE.operation(
    "reply to {it} in a thread with “{words}”",
    "post “{words}” as a thread reply to {it}",
    takes=[WORDS],
    indirect="reply to {it} in a thread with {words}",
    final=True,
)
def reply(message: Record, words: str) -> Change:
    channel = message.channel
    thread = Place(_tool(message, "Reply in thread"), opened(channel), [click("button", "Close thread")])
    check = _sent(f"“{message.name}” is answered", channel.id, words, f"thread-{message.id}")
    return Change(thread, [fill("Reply in thread", words), click("button", "Send reply")], [check])


def _edit(channel: Record, item: str, field: str, words: str) -> Change:
    check = value(f"#{channel.name} has the new {field}", f"channels/{channel.id}/{field}", text(words))
    return Change(opened(channel), [*_choose(item), fill(field.title(), words), SAVE], [check])


@CHANNEL.operation("star {it}", "add {it} to my starred channels", needs={STARRED: False})
def star(channel: Record) -> Change:
    check = value(f"#{channel.name} is starred", f"channels/{channel.id}/isStarred", True)
    return Change(opened(channel), [click("button", "Star channel")], [check])


@CHANNEL.operation(
    "set the topic of {it} to “{topic}”",
    "give {it} the topic “{topic}”",
    takes=[
        Text("topic", ("Ship by Friday", "Spring goals", "Read the pins first", "Demo week"), noun="topic")
    ],
    indirect="give {it} {topic}",
)
def set_topic(channel: Record, topic: str) -> Change:
    return _edit(channel, "Edit topic", "topic", topic)


@CHANNEL.operation(
    "replace the description of {it} with “{purpose}”",
    "change the description of {it} to just “{purpose}”",
    takes=[PURPOSE],
    indirect="replace the description of {it} with {purpose}",
    touches=[DESCRIPTION],
)
def describe(channel: Record, purpose: str) -> Change:
    return _edit(channel, "Edit description", "description", purpose)


@CHANNEL.operation(
    "rename {it} to “{name}”",
    "change the name of {it} to “{name}”",
    sets=CHANNEL_NAME,
    indirect="rename {it} to {name}",
)
def rename(channel: Record, name: str) -> Change:
    return _edit(channel, "Rename channel", "name", name)


@CHANNEL.operation("add {newcomer} to {it}", "make {newcomer} a member of {it}", takes=[Outsider("newcomer")])
def add_member(channel: Record, newcomer: User) -> Change:
    picker = Place(_choose("Add people"), opened(channel), [click("button", "Done")])
    joins = point(f"{newcomer.name} is in #{channel.name}", newcomer.id)
    steps = [fill("Find a person", newcomer.name), click("button", f"{newcomer.name},")]
    return Change(picker, steps, [created(f"channels/{channel.id}/members", joins)])


def _leaves(channel: Record, person: User) -> dict[str, Any]:
    return _dropped(f"{person.name} is not in #{channel.name}", f"channels/{channel.id}/members", person.id)


@CHANNEL.operation(
    "remove {member} from {it}",
    "take {member} out of {it}",
    takes=[Someone("member", noun="member to remove")],
    indirect="update {it} by removing {member}",
)
def remove_member(channel: Record, member: User) -> Change:
    step = click("button", "Remove", within=element("article", member.name))
    return Change(Place([click("tab", "Members")], opened(channel)), [step], [_leaves(channel, member)])


@CHANNEL.operation("leave {it}", "take me out of {it}", final=True)
def leave(channel: Record) -> Change:
    check = _leaves(channel, channel.world.me)
    return Change(opened(channel), _choose("Leave channel"), [check], then=ELSEWHERE)


@CHANNEL.operation(
    "post “{words}” in {it}",
    "send the message “{words}” to {it}",
    takes=[WORDS],
    indirect="post a message in {it} with {words}",
    adds=[MESSAGE],
)
def post(channel: Record, words: str) -> Change:
    steps = [fill(f"Message #{channel.name}", words), click("button", "Send message")]
    return Change(opened(channel), steps, [_sent(f"#{channel.name} has the message", channel.id, words)])


@ACCOUNT.operation(
    "send {recipient} the direct message “{words}”",
    "DM “{words}” to {recipient}",
    takes=[Someone("recipient", noun="recipient"), WORDS],
    indirect="send the direct message “{words}” to {recipient}",
    adds=[MESSAGE],
)
def send_direct_message(account: Record, recipient: User, words: str) -> Change:
    steps = [fill(f"Message {recipient.name}", words), click("button", "Send message")]
    check = _sent(f"{recipient.name} has the message", f"dm-{recipient.id}", words)
    return Change(_sidebar(recipient.name), steps, [check])


@ACCOUNT.operation(
    "create a private channel called “{name}” with the description “{purpose}”",
    "set up a new channel, “{name}”, make it private and describe it as “{purpose}”",
    takes=[CHANNEL_NAME, PURPOSE],
    indirect="create a private channel with the description “{purpose}” and {name}",
    adds=[CHANNEL],
)
def create_channel(account: Record, name: str, purpose: str) -> Change:
    steps = [
        click("button", "Create a channel"),
        fill("Name", name),
        fill("Description", purpose),
        click("switch", "Make private"),
        click("button", "Create"),
    ]
    check = created(
        "channels",
        point(f"#{name} exists", {"name": text(name)}),
        point("it is private", {"isPrivate": True}),
        point("it has the description", {"description": text(purpose)}),
    )
    return Change(ELSEWHERE, steps, [check])


def _account_menu(item: str) -> list[Step]:
    return [click("button", "Your account"), click("menuitem", item)]


@ACCOUNT.operation(
    "set my status message to “{status}”",
    "have my status say “{status}”",
    takes=[
        Text(
            "status",
            ("At the dentist", "Heads down today", "Visiting a client", "Back at two"),
            noun="status",
        )
    ],
    indirect="set my status message to {status}",
)
def set_status(account: Record, status: str) -> Change:
    checks = [
        value("my status is set", "currentUser/statusMessage", text(status)),
        value("others see my status", f"users/{account.world.me.id}/statusMessage", text(status)),
    ]
    return Change(ELSEWHERE, [*_account_menu("Set a status"), fill("Status message", status), SAVE], checks)


@ACCOUNT.operation(
    "set my notification preference to “{alerts}”",
    "change what I am notified about to “{alerts}”",
    sets=ALERTS,
    indirect="change my preferences to {alerts}",
)
def set_notifications(account: Record, alerts: str) -> Change:
    check = value("the notification setting is changed", "settings/notifications", NOTIFICATIONS[alerts])
    return Change(
        ELSEWHERE, [*_account_menu("Preferences"), select("Notify me about", alerts), SAVE], [check]
    )


def _user(person: User, number: int) -> dict[str, Any]:
    return {
        "userId": person.id,
        "fullName": person.name,
        "displayName": person.first,
        "email": person.email,
        "title": JOBS[number % len(JOBS)],
        "status": "away" if number % 3 == 1 else "online",
        "statusMessage": "",
        "statusEmoji": "",
    }


def _message(message: Record) -> dict[str, Any]:
    cheers = {"emoji": "🎉", "users": [person.id for person in message.world.people[:2]]}
    return {
        "messageId": message.id,
        "senderId": message.sender.id,
        "content": message.name,
        "timestamp": at(message.posted, 9 + message.number % 8, message.number * 17 % 60),
        "threadId": None,
        "reactions": [cheers] * (message.number % 4 == 0),
        "attachments": [{"type": "file", "name": "outline.pdf", "size": "84 KB"}] * message.attachment,
    }


def _thread(message: Record) -> dict[str, Any]:
    """Each message has a thread with no replies, so that a check can name the one that a reply must join."""
    place = {"parentMessageId": message.id, "channelId": message.channel.id}
    return {"threadId": f"thread-{message.id}", **place, "replies": [], "followers": []}


def _channel(channel: Record, messages: list[Record]) -> dict[str, Any]:
    return {
        "channelId": channel.id,
        "name": channel.name,
        "description": channel.description,
        "topic": "",
        "isPrivate": channel.private,
        "isStarred": channel.starred,
        "members": [person.id for person in (channel.world.me, *channel.world.people)],
        "createdBy": channel.creator.id,
        "createdAt": at(channel.created),
        "pinnedMessages": [message.id for message in messages if message.pinned],
    }


def state(world: World) -> dict[str, Any]:
    me, (account,) = world.me, world[ACCOUNT]
    messages = sorted(world[MESSAGE], key=lambda message: message.posted)
    held = {channel: [each for each in messages if each.channel is channel] for channel in world[CHANNEL]}
    dms = {f"dm-{person.id}": person for person in world.people}
    return {
        "currentUser": _user(me, 0),
        "workspace": {"workspaceId": "ws_1", "workspaceName": "Tallowmere"},
        "users": [_user(person, n) for n, person in enumerate((me, *world.people, *world.strangers))],
        "channels": [_channel(channel, inside) for channel, inside in held.items()],
        "dms": [{"dmId": key, "participants": [me.id, person.id]} for key, person in dms.items()],
        "messages": {channel.id: [*map(_message, inside)] for channel, inside in held.items()}
        | {key: [] for key in dms},
        "threads": {thread["threadId"]: thread for thread in map(_thread, messages)},
        "bookmarkedMessages": [message.id for message in messages if message.bookmarked],
        "settings": {"notifications": NOTIFICATIONS[account.alerts]},
    }


CATALOG = Catalog(
    kinds=[CHANNEL, MESSAGE, ACCOUNT],
    state=state,
    starts=[
        Start("/", ELSEWHERE, lambda world: world[CHANNEL][0].name),
        Start("/browse", BROWSE, lambda world: world[CHANNEL][0].name),
        Start("/profile", ELSEWHERE, lambda world: world.me.name),
    ],
    where="in Hallway",
    harmless=["threads/*/replies"],
)
