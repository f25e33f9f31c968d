import re
from datetime import timedelta
from random import Random

import pytest

from benchmarks.full_apps.channels import state as full_state
from cuakit.apps.channels.formatting import Formatter
from cuakit.apps.channels.reactions import read_reactions, with_reaction
from cuakit.apps.channels.search import Search
from cuakit.apps.channels.state import unstored
from cuakit.apps.channels.workspace import Workspace
from cuakit.authoring import NOW, back, click, element, fill, iso, press, select, type_text
from cuakit.testing import ConformanceError, HeadlessApp

THREAD = element("complementary", "Thread")
MENU, ME = click("button", "Conversation actions"), click("button", "Your account")
EVERYONE = ["user_1", "user_2", "user_3"]


def new_id(kind):
    return re.compile(rf"{kind}_\d{{13}}_[0-9a-z]{{9}}").fullmatch


def message(id, sender, content, days_ago=1, **more):
    sent = iso(NOW - timedelta(days=days_ago))
    return {"messageId": id, "senderId": f"user_{sender}", "content": content, "timestamp": sent, **more}


def workspace():
    names = ("John Smith", "Sarah Lee", "Mike Chen")
    users = [
        {"userId": id, "fullName": name, "displayName": name.split()[0], "email": f"{id}@example.com"}
        for id, name in zip(EVERYONE, names, strict=True)
    ]
    plan = [{"type": "file", "name": "plan.pdf", "url": "https://example.com/p", "size": "245 KB"}]
    mention = {"notificationId": "n1", "messageId": "m4", "channelId": "general", "userId": "user_1"}
    return {
        "currentUser": dict(users[0]),
        "users": users,
        "channels": [
            {"channelId": "general", "name": "general", "members": list(EVERYONE)},
            {"channelId": "c2", "name": "design", "members": ["user_1"], "unreadCount": 1},
            {"channelId": "c3", "name": "sales", "description": "Budget talk", "members": ["user_2"]},
        ],
        "dms": [{"dmId": "dm_1", "participants": EVERYONE[:2], "lastMessage": "Lunch?", "unreadCount": 1}],
        "messages": {
            "general": [
                message("m1", 2, "The **budget** is ready", 9, attachments=plan),
                message("m2", 3, "Budget approved", 8, threadId="t1"),
                message(
                    "m3", 1, "Hello @[user_2:Sarah]", 2, reactions=[{"emoji": "🎉", "users": ["user_2"]}]
                ),
                message("m4", 3, "Ask @John about https://example.com/x"),
            ],
            "c2": [message("m5", 2, "New mockups", 0)],
            "dm_1": [message("m6", 2, "Lunch?")],
        },
        "threads": {
            "t1": {"threadId": "t1", "parentMessageId": "m1", "channelId": "general", "replies": ["m2"]}
        },
        "notifications": [mention],
    }


def long_channel(count=100):
    state = workspace()
    state["messages"]["general"] = [message(f"m{n}", 2, f"Note {n}.", count - n) for n in range(count)]
    return state | {"threads": {}}


def on(words, button):
    return click("button", button, within=element("article", words))


def choose(words, item):
    return on(words, "More actions"), click("menuitem", item)


def shown(app):
    return [int(number) for name in app.names("article") for number in re.findall(r"Note (\d+)", name)]


@pytest.fixture
def app(open_app):
    return open_app("channels", workspace())


def test_every_route_opens_and_stores_nothing(app):
    routes = {
        "/?thread=m1": "Budget approved",
        "/channel/sales": "Join channel",
        "/channel/gone": "Conversation not found",
        "/channel/general?tab=files": "245 KB",
        "/channel/general?tab=about": "Public channel",
        "/channel/general?user=user_2": "user_2@example.com",
        "/unreads": "New mockups",
        "/all-dms": "Lunch?",
        "/threads": "Budget approved",
        "/mentions": "Ask @John",
        "/mentions?tab=reactions": "Hello @Sarah Lee",
        "/activity": "Mention in #general",
        "/saved": "No messages",
        "/search": "exact phrase",
        "/browse?show=other": "Budget talk",
        "/people": "Mike Chen",
        "/profile": "Time zone",
    }
    assert [route for route, words in routes.items() if words not in app.go(route).text] == []
    assert app.changed == set()


def test_send_with_mentions_emoji_formatting_and_a_file(app):
    app.do(fill("Message #general", "Hi @Sa"), click("button", "Sarah Lee, "), type_text("and"), pixels=True)
    app.do(click("button", "Mention someone"), type_text("Mike "), click("button", "Insert emoji"))
    app.do(click("button", "rocket"), click("button", "Bold"), type_text("now"))
    for name in ("a.txt", "b.txt"):
        app.act("upload", ref=app.find(element("button", "Attach a file")).ref, name=name, text="hi")
    app.do(click("button", "Remove a.txt")).go("/threads").go("/").do(
        click("button", "Send message", count=2)
    )
    (sent,) = app.state["messages"]["general"][4:]
    assert new_id("msg")(sent["messageId"])
    (file,) = sent.pop("attachments")
    assert (file["type"], file["name"], file["size"], file["url"][:7]) == ("file", "b.txt", 2, "/files/")
    assert {key: sent[key] for key in sent.keys() - {"messageId", "timestamp"}} == {
        "senderId": "user_1",
        "content": "Hi @[user_2:Sarah] and @Mike 🚀**now**",
        "threadId": None,
        "reactions": [],
        "isEdited": False,
        "mentions": ["user_2", "user_3"],
    }
    made = app.state["notifications"][1:]
    assert [(n["userId"], n["messageId"], n["channelId"], n["dmId"], n["read"]) for n in made] == [
        (user, sent["messageId"], "general", None, False) for user in ("user_2", "user_3")
    ]
    assert not app.find(element("textbox", "Message #general")).value
    assert "Notifications, 1 unread" in app.names("link")


def test_threads(app):
    app.do(on("Ask @John", "Reply in thread"), pixels=True)
    assert app.changed == set()
    app.do(type_text("On it\n"))
    reply, thread = app.state["messages"]["general"][-1], list(app.state["threads"].values())[-1]
    assert re.fullmatch(r"thread_\d{13}", reply["threadId"])
    assert thread == {
        "threadId": reply["threadId"],
        "parentMessageId": "m4",
        "channelId": "general",
        "dmId": None,
        "replies": [reply["messageId"]],
        "followers": ["user_1"],
    }
    assert app.changed == {f"messages/general/{reply['messageId']}", f"threads/{reply['threadId']}"}
    app.do(*choose("On it", "Delete message"), click("button", "Delete"), click("button", "Close thread"))
    assert app.changed == set()
    assert "Budget approved" not in app.text
    app.do(click("link", "1 reply"), click("button", "Follow"), fill("Reply in thread", "Good\n"))
    thread = app.state["threads"]["t1"]
    assert (thread["followers"], len(thread["replies"])) == (["user_1"], 2)
    app.go("/threads?tab=following").do(click("button", "Unfollow"))
    assert app.state["threads"]["t1"]["followers"] == []


def test_react_pin_and_bookmark(app):
    app.do(
        on("Ask", "React 👀") | {"count": 2}, on("Hello", "🎉 tada 1"), on("Ask", "Add reaction"), pixels=True
    )
    app.do(fill("Search emoji", "check"), click("button", "✅"), *choose("Ask", "Pin"), on("Ask", "Bookmark"))
    hello, ask = app.state["messages"]["general"][2:]
    assert hello["reactions"] == [{"emoji": "🎉", "users": ["user_2", "user_1"]}]
    assert ask["reactions"] == [{"emoji": emoji, "users": ["user_1"]} for emoji in "👀✅"]
    assert app.state["channels"][0]["pinnedMessages"] == app.state["bookmarkedMessages"] == ["m4"]
    app.do(on("Hello", "🎉 tada 2"), click("tab", "Pins"), on("Ask", "👀 eyes"), on("Ask", "✅"))
    app.do(*choose("Ask", "Unpin"), click("link", "Bookmarks"), on("Ask", "Remove bookmark"))
    assert app.changed == set()


def test_edit_keeps_mentions_and_delete_leaves_no_trace(app):
    app.do(*choose("Hello", "Edit message"), press("Enter"))
    assert app.changed == set()
    app.do(*choose("Hello", "Edit message"), type_text(" dropped"), press("Escape"))
    app.do(*choose("Hello", "Edit message"), type_text(" again")).go("/")
    app.do(*choose("Hello", "Edit message"), press("Enter"))
    assert app.changed == {"messages/general/m3/content", "messages/general/m3/isEdited"}
    assert app.state["messages"]["general"][2]["content"] == "Hello @[user_2:Sarah] again"
    app.do(
        *choose("Hello", "Pin"),
        on("Hello", "Bookmark"),
        *choose("Hello", "Delete"),
        click("button", "Delete"),
    )
    assert app.changed == {"messages/general/m3"}
    assert "Edit message" not in app.do(on("Ask", "More actions")).names("menuitem")


def test_change_a_channel(app):
    app.do(click("button", "Star channel"), click("button", "Topic: none"), fill("Topic", " Q2 plans \n"))
    app.do(click("tab", "About"), click("button", "Edit description"), fill("Description", "All of us"))
    app.do(click("button", "Save"), click("button", "Edit name"), fill("Name", "Design\n"))
    assert "There is already a #Design" in app.text
    app.do(fill("Name", "#all\n"), click("tab", "Members"), on("Mike Chen", "Remove"))
    assert app.state["channels"][0] == {
        "channelId": "general",
        "name": "all",
        "members": ["user_1", "user_2"],
        "isStarred": True,
        "topic": "Q2 plans",
        "description": "All of us",
    }
    app.do(click("tab", "Messages"), MENU, click("menuitem", "Leave channel"))
    assert app.names("textbox") == ["Search"]
    app.do(click("link", "Browse channels"), on("#sales", "Join"))
    assert [channel["members"] for channel in app.state["channels"][::2]] == [
        ["user_2"],
        ["user_2", "user_1"],
    ]


def test_create_and_delete_a_channel(app):
    app.do(click("button", "Create a channel"), fill("Name", " Launch-Q2 "), fill("Description", " Plans "))
    app.do(click("switch", "Make private"), click("button", "Create"), pixels=True)
    made = app.state["channels"][-1]
    channel_id = made.pop("channelId")
    assert new_id("channel")(channel_id)
    assert made.pop("createdAt").startswith("2026-03-11T")
    assert made == {
        "name": "Launch-Q2",
        "description": "Plans",
        "topic": "",
        "isPrivate": True,
        "isStarred": False,
        "members": ["user_1"],
        "createdBy": "user_1",
        "pinnedMessages": [],
        "unreadCount": 0,
    }
    assert (app.state["messages"][channel_id], app.route) == ([], f"/channel/{channel_id}")
    app.do(MENU, click("menuitem", "Add people"), click("button", "Mike Chen"), click("button", "Done"))
    assert app.state["channels"][-1]["members"] == ["user_1", "user_3"]
    assert app.do(MENU, click("menuitem", "Delete channel"), click("button", "Delete")).changed == set()


def test_direct_messages(app):
    app.do(click("button", "New message"), click("button", "Sarah Lee, "))
    assert (app.route, app.changed) == ("/dm/dm_1", {"dms/dm_1/unreadCount"})
    app.do(fill("Message Sarah", "Yes\n"))
    dm, sent = app.state["dms"][0], app.state["messages"]["dm_1"][-1]
    assert (dm["lastMessage"], dm["lastTime"]) == ("Yes", sent["timestamp"])
    app.do(*choose("Yes", "Edit message"), fill("Edit message", "No\n"))
    assert app.state["dms"][0]["lastMessage"] == "No"
    app.do(*choose("Smith: No", "Delete"), click("button", "Delete"))
    assert app.state["dms"][0]["lastMessage"] == "Lunch?"
    app.do(click("button", "New message"), fill("Find a person", "mike"), click("button", "Mike Chen, "))
    dm = app.state["dms"][1]
    assert new_id("dm")(dm["dmId"])
    assert (dm["participants"], dm["isMuted"], dm["isArchived"]) == (["user_1", "user_3"], False, False)
    assert app.state["messages"][dm["dmId"]] == []
    app.do(MENU, click("menuitem", "Mute"), MENU, click("menuitemcheckbox", "mentions only"))
    app.do(MENU, click("menuitem", "Archive"))
    assert app.state["dms"][1] == dm | {
        "isMuted": True,
        "isArchived": True,
        "notificationPreference": "mentions",
    }
    assert not [name for name in app.names("link") if "Mike" in name]


def test_calls(app):
    app.go("/dm/dm_1").do(click("button", "Start video call", count=2))
    (call,) = app.state["callHistory"]
    assert re.fullmatch(r"call_\d{13}", call["callId"])
    assert [call[key] for key in ("type", "participants", "dmId", "duration", "status")] == [
        *("video", EVERYONE[:2], "dm_1", 0, "calling")
    ]
    (ended,) = app.do(click("button", "End call"), click("tab", "Calls")).state["callHistory"]
    assert (ended["status"], ended["endTime"] > call["startTime"]) == ("completed", True)
    assert f"{ended['duration']} s" in app.text


def test_unreads_and_notifications(app):
    app.do(click("link", "Unreads"), click("button", "Mark as read", nth=0))
    assert app.changed == {"channels/c2/unreadCount"}
    app.do(
        click("button", "Mark all as read"), click("link", "Notifications"), click("button", "Mike Chen: Ask")
    )
    assert app.changed == {"channels/c2/unreadCount", "dms/dm_1/unreadCount", "notifications/n1/read"}
    assert app.route == "/channel/general?at=m4"
    app.do(back(), click("button", "Mark as unread"), click("button", "Mark all as read"))
    assert app.state["notifications"][0]["read"] is True
    assert app.do(click("button", "Clear all"), click("button", "Clear")).state["notifications"] == []


def test_profile_and_status_change_both_records(app):
    app.do(ME, click("menuitem", "Profile"), fill("Title", "Lead"), fill("Email", "nope\n"))
    assert ("Enter an address" in app.text, app.changed) == (True, set())
    app.do(fill("Full name", "Jon Smith"), fill("Display name", "Jon"), select("Time zone", "Asia/Tokyo"))
    app.do(fill("Email", "jon@example.com\n"), ME, click("menuitemcheckbox", "Do not disturb"))
    app.do(click("button", "Set a status"), click("button", "Out sick"), click("button", "Save"))
    expected = {
        "userId": "user_1",
        "fullName": "Jon Smith",
        "displayName": "Jon",
        "email": "jon@example.com",
        "title": "Lead",
        "timeZone": "Asia/Tokyo",
        "status": "dnd",
        "statusMessage": "Out sick",
        "statusEmoji": "🤒",
    }
    assert app.state["currentUser"] == app.state["users"][0] == expected
    app.do(
        click("button", "Set a status"), fill("Status message", "Shipping"), click("button", "Status emoji")
    )
    me = app.do(click("button", "rocket"), click("button", "Save"), pixels=True).state["users"][0]
    assert (me["statusEmoji"], me["statusMessage"]) == ("🚀", "Shipping")
    app.do(ME, click("menuitem", "Clear status"), ME, click("menuitemcheckbox", "Do not disturb"))
    assert app.state["currentUser"] == expected | {"status": "online", "statusMessage": "", "statusEmoji": ""}


def test_preferences_and_invitations(app):
    app.do(
        ME, click("menuitem", "Preferences"), select("Theme", "Dark"), select("Notify me", "Mentions only")
    )
    app.do(select("density", "Compact"), click("switch", "avatars"), click("switch", "24-hour"))
    assert app.do(click("button", "Save")).state["settings"] == {
        "theme": "dark",
        "notifications": "mentions",
        "displayDensity": "compact",
        "showAvatars": False,
        "use24Hour": True,
    }
    app.go("/people").do(click("button", "Invite people"), fill("Email", "a@b.co, user_2@example.com\n"))
    assert "user_2@example.com is already a member" in app.text
    app.do(fill("Email", "a@b.co, c@d.co\n"), click("tab", "Invitations"), on("a@b.co", "Revoke"))
    (left,) = app.state["invitations"]
    assert re.fullmatch(r"inv_\d{13}", left["invitationId"])
    assert (left["email"], left["sentBy"], left["status"]) == ("c@d.co", "user_1", "pending")


def test_search_keeps_its_filters_in_the_address_and_jumps_into_a_thread(app):
    app.do(fill("Search", "BUDGET\n"))
    assert app.names("tab") == ["Messages (2)", "Channels (1)", "People (0)"]
    app.do(click("button", "From"), fill("Find a person", "mi"), click("button", "Mike Chen, "), pixels=True)
    app.do(click("button", "In"), click("menuitem", "general"), click("button", "Date range"))
    app.do(fill("First day", "Mar 3, 2026\n"))
    route = "/search?q=BUDGET&from=user_3&in=general&start=2026-03-03"
    assert (app.route, app.names("article")) == (route, ["Mike Chen: Budget approved"])
    app.do(click("link", "View in #general"))
    assert app.find(element("article", "Budget approved", within=THREAD)).point
    assert app.do(back()).route == route
    assert app.go(route).do(select("Has", "Files")).names("article") == []
    assert app.changed == set()


def test_a_long_channel_loads_in_parts_and_results_show_in_context(open_app):
    app = open_app("channels", long_channel())
    assert shown(app) == list(range(80, 100))
    assert app.find(element("article", "Note 99.")).point
    assert shown(app.do(click("button", "Load earlier messages"), pixels=True)) == list(range(61, 81))
    assert app.find(element("article", "Note 80.")).point
    assert shown(app.go(app.route)) == list(range(61, 81))
    app.do(fill("Search", '"note 20."\n'), click("link", "View in #general"))
    assert all(app.find(element("article", f"Note {n}.")).point for n in (19, 20, 21))
    assert app.do(click("button", "Load newer messages")).find(element("article", "Note 29.")).point
    app.do(MENU, click("menuitem", "Jump to date"), fill("Date", "Mar 1, 2026\n"))
    assert app.route == "/channel/general?at=m90"
    assert app.do(fill("Message #general", "Back again\n")).find(element("article", "Back again")).point


def test_long_messages_keep_the_page_short_and_open_in_full(open_app):
    state = full_state(2000)
    for each in state["messages"]["general"]:
        each["content"] = each["content"].ljust(215, "x")
    state["messages"]["general"][-2]["content"] = "Long " * 700 + "finale"
    app = open_app("channels", state, "/channel/general?at=m100&thread=m0")
    assert len(app.text) < 24_000
    assert "finale" not in app.go("/").text
    assert "finale" in app.do(click("button", "Show more")).text


def test_odd_shapes_are_shown_and_written_in_place(open_app):
    reactions = [{"emoji": "tada", "count": 3}, "🔥"]
    whole = message("r1", 2, "Whole reply")
    state = {
        "channels": [{"channelId": "c9", "name": "ops"}],
        "dms": [{"dmId": "d", "participants": ["user_1", "user_7"], "archivedAt": "2026-01-01T00:00:00Z"}],
        "messages": {"c9": [message("p", 9, "Parent", threadId="t", reactions=reactions)]},
        "threads": {"t": {"parentMessageId": "p", "replies": [whole]}},
    }
    app = open_app("channels", state)
    assert (app.route, app.names("article")) == ("/channel/c9", ["user_9: Parent"])
    app.do(on("Parent", "🎉 tada 3"), click("link", "1 reply"), on("Whole reply", "Add reaction"))
    app.do(click("button", "rocket"), fill("Reply in thread", "Mine\n"))
    parent, mine = app.state["messages"]["c9"]
    assert parent["reactions"][0] == {"emoji": "tada", "count": 4, "users": ["user_1"]}
    reacted = whole | {"reactions": [{"emoji": "🚀", "users": ["user_1"]}]}
    assert app.state["threads"]["t"]["replies"] == [reacted, mine["messageId"]]
    assert app.go("/dm/d").do(click("button", "Unarchive")).state["dms"][0]["archivedAt"] is None
    assert app.do(ME, click("menuitemcheckbox", "Away")).state["currentUser"]["fullName"] == "John Smith"


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("budget", "m2 m1"),
        ("ready BUDGET", "m1"),
        ('"the budget is"', "m1"),
        ("budget -approved", "m1"),
        ("plan.pdf", "m1"),
        ("@sarah", "m3"),
        ("user_2", ""),
        ("from:me", "m3"),
        ('from:"Sarah Lee" in:#design', "m5"),
        ("from:@mike -is:thread", "m4"),
        ("has:link", "m4"),
        ("has:reactions", "m3"),
        ("is:dm", "m6"),
        ("before:2026-03-03", "m1"),
        ("on:2026-03-03", "m2"),
        ("after:yesterday", "m5"),
        ("from:nobody budget", ""),
    ],
)
def test_search_syntax(words, expected):
    found = Search(Workspace(unstored(**workspace())), {"q": words}, NOW).results()
    assert [post.id for post in found] == expected.split()


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**a _b_** *c* ~d~", "<strong>a <em>b</em></strong> <em>c</em> <s>d</s>"),
        ("`*a* <b>`", "<code>*a* &lt;b&gt;</code>"),
        ("snake_case_name 2 * 3 * 4 at 10:30:15", "snake_case_name 2 * 3 * 4 at 10:30:15"),
        ("[a](https://b.co)", '<a href="https://b.co" data-tip="https://b.co">a</a>'),
        ("[a](javascript:b)", "[a](javascript:b)"),
        ("@Mike's a@Mike.co @nobody", '<span class="mention">@Mike</span>&#39;s a@Mike.co @nobody'),
        (":tada:", "🎉"),
    ],
)
def test_formatting(text, html):
    assert Formatter(Workspace(unstored(**workspace())).people).html(text) == html


@pytest.mark.parametrize(
    "stored", [None, ["👍"], {"+1": ["a"]}, {"👍": 2}, [{"name": "thumbsup", "users": ["a"], "count": 1}]]
)
def test_a_reaction_adds_one_and_is_taken_back(stored):
    before = read_reactions(stored)
    added = with_reaction(stored, "👍", "me", adding=True)
    assert [each.count for each in read_reactions(added)] == [1 + sum(each.count for each in before)]
    assert read_reactions(with_reaction(added, "👍", "me", adding=False)) == before


@pytest.mark.parametrize("seed", range(3))
def test_loading_earlier_reaches_every_message_whatever_their_lengths(seed):
    rng, state, seen = Random(seed), long_channel(60), set()
    for each in state["messages"]["general"]:
        each["content"] += " word" * rng.choice((0, 0, 100, 700))
    app = HeadlessApp("channels", state)
    for _ in range(30):
        numbers = set(map(int, re.findall(r"Note (\d+)\.", app.html())))
        seen |= numbers
        app.visit(f"/channel/general?until=m{min(numbers)}")
    assert seen == set(range(60))


def test_replies_outlive_their_parent_and_a_message_has_a_limit():
    app = HeadlessApp("channels", workspace())
    app.do("send", conversation_id="general", parent_id="m3", form={"reply": "Still here"})
    app.do("delete_message", conversation_id="general", message_id="m3")
    assert ("This message was deleted" in app.html(), "Still here" in app.html()) == (True, False)
    app.visit("/channel/general?thread=m3")
    assert "Still here" in app.html()
    with pytest.raises(ConformanceError, match="Remove 1"):
        app.do("send", conversation_id="general", form={"message": "a" * 4001})


def test_every_action_has_a_test(app_browser):
    assert app_browser.untested_actions("channels") == set()
