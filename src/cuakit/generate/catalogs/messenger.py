"""The catalog of `messenger`: friends and the chats with them, their moments, and group chats."""

from __future__ import annotations

import json
from typing import Any

from cuakit.authoring import (
    Step,
    click,
    created,
    element,
    exactly,
    fill,
    point,
    removed,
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
    Number,
    Place,
    Record,
    Someone,
    Start,
    Text,
    User,
    World,
)
from cuakit.generate.catalogs.shared import BACKGROUNDS, CITIES, CONTACTS, REMARKS, ago, at, combined

FRIENDS, COLLEAGUES = "朋友", "同事"  # the tags, as the app stores them
LIST = element("region", "List")


def _section(name: str) -> Place:
    return Place([click("link", name, within=element("navigation", "Sections"))])


CHATS, PEOPLE, MOMENTS, ME = map(_section, ("Chats", "Contacts", "Discover", "Me"))


def profile(contact: Record) -> Place:
    return Place([click("link", contact.name, within=LIST)], PEOPLE)


def chat(party: Record) -> Place:
    return Place([click("link", party.name, within=LIST)], CHATS)


def info(group: Record) -> Place:
    return Place([click("button", "Chat info")], chat(group))


REGION = Choice(
    "region",
    CITIES[:5],
    noun="region",
    shown=profile,
    that=("from {value}", "based in {value}"),
    ask=("What is the region of {it}?", "Where is {it} based?"),
    of="the region of {it}",
)
STARRED = Flag("starred", yes=("starred {noun}", "with a star"), no="unstarred {noun}")
MUTED = Flag("muted", shown=lambda contact: CHATS, yes="that I have muted", no="that I have not muted")
PINNED = Flag("pinned", shown=lambda contact: CHATS, yes="with a pinned chat", share=0.2)
CONTACT = Kind(
    "contact",
    nouns=("contact", "contacts"),
    scope="tagged Friends",
    names=CONTACTS,
    name_is="name",
    is_person=True,
    called=("{name}", "my friend {name}"),
    listed=lambda contact: PEOPLE,
    fields=[
        REGION,
        STARRED,
        MUTED,
        PINNED,
        Note("said", BACKGROUNDS, shown=chat, of="the {noun} requested in my chat with {it}"),
    ],
    count=(8, 12),
)
WORDS = Text("words", REMARKS, noun="wording")
AMOUNT = Number("amount", range(15, 200, 5), noun="amount")

CREATOR = Someone(
    "creator",
    noun="creator",
    shown=info,
    that=("created by {value}", "that {value} started"),
    ask=("Who created {it}?", "Who started {it}?"),
    of=("the creator of {it}", "the person who created {it}"),
)
GROUP = Kind(
    "group",
    nouns=("group", "groups"),
    names=combined(("{} Club", "{} Crew"), ("Chess", "Climbing", "Pottery", "Rowing", "Trivia")),
    name_is="name",
    called=("the group “{name}”", "the “{name}” group"),
    listed=lambda group: PEOPLE,
    fields=[
        CREATOR,
        Note("announcement", BACKGROUNDS, shown=info, of="the {noun} given in the announcement of {it}"),
    ],
    count=(4, 5),
)
GROUP_NAME = GROUP.new_name("group name")

SPOT = Choice(
    "spot",
    ("Boardwalk", "Lakeside", "Marina", "Old Town", "Uptown"),
    noun="location",
    that="with the location “{value}”",
    ask="What location is shown on {it}?",
    of="the location of {it}",
)
LIKED = Flag("liked", yes="that I have liked", no="that I have not liked")
MOMENT = Kind(
    "moment",
    nouns=("moment", "moments"),
    names=combined(
        ("Best {} in ages", "A rainy day for a {}", "Already planning the next {}"),
        ("picnic", "road trip", "barbecue", "concert", "boat ride", "street fair"),
    ),
    name_is="caption",
    called=("the moment “{name}”", "the moment that says “{name}”"),
    listed=lambda moment: MOMENTS,
    fields=[
        Link(
            "author",
            CONTACT,
            noun="author",
            that=("by {value}", "shared by {value}"),
            through="by {it}",
            ask="What is the full name of the author of {it}?",
        ),
        Day(
            "posted",
            range(-28, 0),
            above="posted after {value}",
            below="posted before {value}",
            most=("newest {noun}", "most recent {noun}"),
            least="oldest {noun}",
            ask="On what date was {it} posted?",
        ),
        SPOT,
        LIKED,
    ],
    count=(7, 11),
)
ACCOUNT = Account()


def _confirm(label: str) -> Step:
    return click("button", label, within=element("dialog"))


def _dropped(name: str, path: str, key: str) -> dict[str, Any]:
    """In a list of ids, a path names each entry by its JSON."""
    return removed(name, f"{path}/{json.dumps(key)}")


@CONTACT.operation("star {it}", "add {it} to my starred contacts", needs={STARRED: False})
def star(contact: Record) -> Change:
    check = value(f"{contact.name} is starred", f"contacts/{contact.id}/isStar", True)
    return Change(profile(contact), [click("button", "Star contact")], [check])


@CONTACT.operation(
    "change the region of {it} to “{region}”",
    "put “{region}” as the region of {it}",
    sets=REGION,
    indirect="change the region of {it} to {region}",
)
def change_region(contact: Record, region: str) -> Change:
    steps = [click("button", "Edit contact"), fill("Region", region), _confirm("Save")]
    check = value(f"{contact.name} is in {region}", f"contacts/{contact.id}/region", text(region))
    return Change(profile(contact), steps, [check])


@CONTACT.operation("delete {it} from my contacts", "remove {it} from my contact list", alone=True)
def delete_contact(contact: Record) -> Change:
    check = removed(f"{contact.name} is deleted", f"contacts/{contact.id}")
    return Change(profile(contact), [click("button", "Delete contact"), _confirm("Delete")], [check], PEOPLE)


def _flip(contact: Record, item: str, flag: str, to: bool) -> Change:
    steps = [click("link", contact.name, within=LIST, button="right"), click("menuitem", item)]
    check = value(f"the chat with {contact.name} has a new {flag}", f"conversations/{contact.id}/{flag}", to)
    return Change(CHATS, steps, [check])


@CONTACT.operation("mute my chat with {it}", "mute notifications from {it}", needs={MUTED: False})
def mute(contact: Record) -> Change:
    return _flip(contact, "Mute", "isMuted", True)


@CONTACT.operation("pin my chat with {it}", "keep my chat with {it} pinned", needs={PINNED: False})
def pin(contact: Record) -> Change:
    return _flip(contact, "Pin to top", "isPinned", True)


def _send(contact: Record, steps: list[Step], name: str, message: dict[str, Any]) -> Change:
    sent = point(f"{contact.name} gets the {name}", {"isSelf": True} | message)
    return Change(chat(contact), steps, [created(f"messages/{contact.id}", sent)])


@CONTACT.operation(
    "send the message “{words}” to {it}",
    "write “{words}” to {it}",
    takes=[WORDS],
    indirect="send a message to {it} with {words}",
)
def send_message(contact: Record, words: str) -> Change:
    steps = [fill("Message", words), click("button", "Send")]
    return _send(contact, steps, "message", {"type": "text", "content": text(words)})


@CONTACT.operation(
    "transfer ¥{amount} to {it}",
    "send a transfer of ¥{amount} to {it}",
    takes=[AMOUNT],
    indirect="send a transfer to {it} for {amount}",
)
def transfer(contact: Record, amount: int) -> Change:
    steps = [click("button", "Transfer"), fill("Amount", str(amount)), _confirm("Transfer")]
    return _send(contact, steps, "transfer", {"type": "transfer", "content": f"¥{amount:.2f}"})


@CONTACT.operation(
    "send a red envelope of ¥{amount} with the greeting “{greeting}” to {it}",
    "give {it} a red envelope that holds ¥{amount} and says “{greeting}”",
    takes=[AMOUNT, Text("greeting", ("Happy birthday", "Safe travels", "Well done", "Get well soon"))],
    indirect="send a red envelope to {it} with the greeting “{greeting}” and {amount}",
)
def send_envelope(contact: Record, amount: int, greeting: str) -> Change:
    steps = [
        click("button", "Red envelope"),
        fill("Amount", str(amount)),
        fill("Greeting", greeting),
        _confirm("Send"),
    ]
    return _send(
        contact, steps, "envelope", {"type": "hongbao", "amount": amount, "greeting": text(greeting)}
    )


@GROUP.operation(
    "rename {it} to “{name}”",
    "change the name of {it} to “{name}”",
    sets=GROUP_NAME,
    indirect="rename {it} to {name}",
)
def rename_group(group: Record, name: str) -> Change:
    steps = [click("button", "Edit group"), fill("Group name", name), _confirm("Save")]
    check = value(f"the group is called “{name}”", f"groups/{group.id}/name", text(name))
    return Change(info(group), steps, [check])


@GROUP.operation(
    "add {newcomer} to {it}",
    "make {newcomer} a member of {it}",
    takes=[Someone("newcomer", noun="new member")],
    indirect="expand {it} by adding {newcomer}",
    unlike=[CREATOR],
)
def add_member(group: Record, newcomer: User) -> Change:
    steps = [click("button", "Add members"), click("checkbox", newcomer.name), _confirm("Add")]
    joins = point(f"{newcomer.name} is in “{group.name}”", newcomer.id)
    return Change(info(group), steps, [created(f"groups/{group.id}/members", joins)])


@GROUP.operation("leave {it}", "take me out of {it}", final=True)
def leave_group(group: Record) -> Change:
    checks = [
        _dropped(f"I have left “{group.name}”", f"groups/{group.id}/members", group.world.me.id),
        removed(f"the chat of “{group.name}” goes with that", f"conversations/{group.id}", weight=0.1),
    ]
    return Change(info(group), [click("button", "Leave group"), _confirm("Leave")], checks, then=CHATS)


def _press(moment: Record, label: str) -> Step:
    return click("button", label, within=element("article", moment.name))


@MOMENT.operation("like {it}", "give {it} a like", needs={LIKED: False})
def like(moment: Record) -> Change:
    check = created(f"moments/{moment.id}/likes", point(f"“{moment.name}” is liked", moment.world.me.id))
    return Change(MOMENTS, [_press(moment, "Like")], [check])


@MOMENT.operation("unlike {it}", "take my like off {it}", needs={LIKED: True})
def remove_like(moment: Record) -> Change:
    check = _dropped(f"“{moment.name}” is not liked", f"moments/{moment.id}/likes", moment.world.me.id)
    return Change(MOMENTS, [_press(moment, "Like")], [check])


@MOMENT.operation(
    "comment “{words}” on {it}",
    "leave the comment “{words}” on {it}",
    takes=[
        Text(
            "words", ("Looks like fun", "Count me in next time", "What a view", "So jealous"), noun="comment"
        )
    ],
    indirect="respond to {it} with {words}",
)
def comment(moment: Record, words: str) -> Change:
    steps = [_press(moment, "Comment"), fill("Your comment", words), _press(moment, "Send")]
    said = point(f"“{moment.name}” has the comment", {"content": text(words)})
    return Change(MOMENTS, steps, [created(f"moments/{moment.id}/comments", said)])


@ACCOUNT.operation(
    "post a moment that says “{name}”, with the location “{spot}”",
    "share “{name}” as a new moment and set its location to “{spot}”",
    takes=[SPOT, MOMENT.new_name("caption")],
    indirect="post a moment that says “{name}”, with {spot}",
    adds=[MOMENT],
)
def post_moment(account: Record, spot: str, name: str) -> Change:
    steps = [click("button", "New moment"), fill("mind", name), fill("Location", spot), _confirm("Post")]
    check = created(
        "moments",
        point("the moment is posted", {"content": text(name)}),
        point("it has the location", {"location": text(spot)}),
    )
    return Change(MOMENTS, steps, [check])


@ACCOUNT.operation(
    "add {name} to my contacts, with the region “{region}” and the tag Friends",
    "save a new contact, {name}, tagged Friends and with “{region}” as the region",
    takes=[REGION, CONTACT.new_name("name")],
    indirect="add {name} to my contacts, with the tag Friends and {region}",
    adds=[CONTACT],
)
def add_contact(account: Record, region: str, name: str) -> Change:
    steps = [
        click("button", "New"),
        click("menuitem", "Add contact"),
        fill("Name", name, within=element("dialog")),
        fill("Region", region, within=element("dialog")),
        select("Tag", "Friends"),
        _confirm("Add"),
    ]
    check = created(
        "contacts",
        point(f"{name} is a contact", {"nickname": text(name)}),
        point("the contact has the region", {"region": text(region)}),
        point("the contact has the tag", {"tag": FRIENDS}),
    )
    return Change(ELSEWHERE, steps, [check])


@ACCOUNT.operation(
    "start a group called “{name}” with {one} and {other}",
    "create a group for {one}, {other} and me, and name it “{name}”",
    takes=[Someone("one", noun="other member"), Someone("other"), GROUP_NAME],
    indirect="start a group called “{name}” with {other} and {one}",
    adds=[GROUP],
)
def create_group(account: Record, one: User, other: User, name: str) -> Change:
    steps = [fill("Group name", name), click("checkbox", one.name), click("checkbox", other.name)]
    check = created(
        "groups",
        point(f"“{name}” exists", {"name": text(name)}),
        point("it has the members", {"members": exactly(account.world.me.id, one.id, other.id)}),
    )
    form = Place([click("link", "New group")], PEOPLE)
    return Change(form, [*steps, click("button", "Create group")], [check], then=ELSEWHERE)


@ACCOUNT.operation(
    "set the signature on my profile to “{signature}”",
    "change my profile signature to “{signature}”",
    takes=[
        Text(
            "signature",
            ("Gone fishing", "One day at a time", "Ask me about tea", "Offline on Sundays"),
            noun="signature",
        )
    ],
    indirect="change my profile signature to {signature}",
)
def set_signature(account: Record, signature: str) -> Change:
    form = Place([click("link", "Edit profile")], ME)
    check = value("my signature is changed", "user/signature", text(signature))
    return Change(form, [fill("Signature", signature), click("button", "Save")], [check], then=ME)


def _person(party: Record | User, region: str, number: int) -> dict[str, Any]:
    handle = party.name.replace(" ", "_").lower()
    named = {"userId": party.id, "nickname": party.name, "wechatId": handle}
    return named | {"phone": f"555-01{number:02}", "region": region, "signature": ""}


def _history(party: Record, sender: str, words: str) -> list[dict[str, Any]]:
    """The user has the last word, so that no preview in the list holds a name that a step looks for."""
    me, days = party.world.me.id, party.world.rng.uniform(1, 12)
    closing = party.world.rng.choice(("Noted, thanks", "Talk later", "Will do", "Makes sense"))
    return [
        {"messageId": f"{party.id}-{turn}", "senderId": who, "content": content, "type": "text"}
        | {"isSelf": who == me, "timestamp": ago(days - turn / 200)}
        for turn, (who, content) in enumerate(((sender, words), (me, closing)))
    ]


def _conversation(party: Record, history: list[dict[str, Any]]) -> dict[str, Any]:
    is_group = party.kind is GROUP
    return {
        "contactId": party.id,
        "lastMessage": history[-1]["content"],
        "lastTime": history[-1]["timestamp"],
        "isGroup": is_group,
        "isPinned": not is_group and party.pinned,
        "isMuted": not is_group and party.muted,
    }


def _group(group: Record) -> dict[str, Any]:
    world = group.world
    friends = [contact.id for contact in world.rng.sample(world[CONTACT], 2)]
    return {
        "groupId": group.id,
        "name": group.name,
        "members": [group.creator.id, world.me.id, *friends],
        "createdAt": ago(60 + group.number),
        "createdBy": group.creator.id,
        "announcement": group.announcement,
    }


def _moment(moment: Record) -> dict[str, Any]:
    return {
        "postId": moment.id,
        "userId": moment.author.id,
        "content": moment.name,
        "location": moment.spot,
        "images": [f"https://images.example.com/{moment.id}.jpg"] * (moment.number % 2),
        "timestamp": at(moment.posted, 9 + moment.number, moment.number * 23 % 60),
        "likes": [moment.world.me.id] * moment.liked,
        "comments": [],
    }


def state(world: World) -> dict[str, Any]:
    histories = {each: _history(each, each.id, each.said) for each in world[CONTACT]}
    histories |= {each: _history(each, each.creator.id, "Welcome, everyone") for each in world[GROUP]}
    friends = [
        _person(each, each.region, 20 + each.number) | {"tag": FRIENDS, "isStar": each.starred}
        for each in world[CONTACT]
    ]
    colleagues = [
        _person(each, CITIES[-1], number) | {"tag": COLLEAGUES} for number, each in enumerate(world.people, 1)
    ]
    conversations = [_conversation(party, history) for party, history in histories.items()]
    return {
        "user": _person(world.me, CITIES[-1], 0),
        "contacts": friends + colleagues,
        "conversations": sorted(conversations, key=lambda each: each["lastTime"], reverse=True),
        "messages": {party.id: history for party, history in histories.items()},
        "moments": sorted(map(_moment, world[MOMENT]), key=lambda each: each["timestamp"], reverse=True),
        "groups": [*map(_group, world[GROUP])],
    }


CATALOG = Catalog(
    kinds=[CONTACT, GROUP, MOMENT, ACCOUNT],
    state=state,
    starts=[
        Start("/contacts", PEOPLE, lambda world: world[CONTACT][0].name),
        Start("/", CHATS, lambda world: world[CONTACT][0].name),
        Start("/profile", ME, lambda world: world.me.name),
    ],
    where="in Chirrup",
)
