import re

import pytest

from cuakit.authoring import back, click, element, fill, hover, select, type_text

AT = "2026-03-10T09:00:00Z"
USERS = [{"userId": f"user_{n}", "displayName": name} for n, name in enumerate(("Me Too", "Ann", "Bob"), 1)]
GENERAL = "/teams/t1/channels/c1"


def message(id, sender, content, **fields):
    return {"messageId": id, "senderId": sender, "content": content, "createdDateTime": AT} | fields


def workspace():
    invited = [{"userId": "user_1", "role": "attendee", "rsvp": "pending"}]
    alert = {"type": "mention", "actorId": "user_2", "timestamp": AT, "isRead": False}
    return {
        "currentUser": dict(USERS[0]),
        "users": USERS,
        "teams": [{"teamId": "t1", "displayName": "Sales", "channels": ["c1"], "members": ["user_2"]}],
        "channels": [{"channelId": "c1", "teamId": "t1", "displayName": "General", "unreadCount": 2}],
        "chats": [{"chatId": "d1", "participants": ["user_1", "user_2"], "unreadCount": 1, "isHidden": True}],
        "messages": {
            "c1": [
                message("m1", "user_2", "Forecast is up"),
                message("m2", "user_1", "My note"),
                message("m3", "user_3", "Buried answer", replyToId="m1"),
            ]
        },
        "meetings": [{"meetingId": "e1", "subject": "Sync", "startDateTime": AT, "participants": invited}],
        "calls": [{"callId": "k1", "participants": ["user_1", "user_3"], "status": "missed"}],
        "files": [{"fileId": "f1", "name": "plan.pdf", "size": 9, "containerId": "c1"}],
        "notifications": [
            {"notificationId": "n1", "previewText": "Look", "containerId": "c1", "targetMessageId": "m3"}
            | alert,
            {"notificationId": "n2", "previewText": "Later"} | alert,
        ],
    }


@pytest.fixture
def app(open_app):
    return open_app("team_chat", workspace())


def tool(text, name):
    return hover("article", text), click("button", name, within=element("article", text))


def option(text, name):
    return *tool(text, "More options"), click("menuitem", name)


def test_browsing_and_searching_store_nothing(app):
    assert app.route == "/chat"
    screens = {"/teams": "Sales", "/teams/t1": "Ann", "/activity": "Later", "/calendar": "Sync"}
    screens |= {
        "/calendar?view=agenda": "Sync",
        "/calls": "Missed",
        "/files": "plan.pdf",
        "/settings": "Theme",
    }
    for route, shown in screens.items():
        assert shown in app.go(route).text
    assert "Buried answer" in app.do(fill("Search", "buried\n")).text
    assert "Buried answer" not in app.do(select("From", "Ann")).text
    assert not app.changed


def test_sending_to_a_channel_and_a_thread(app):
    assert app.go(GENERAL).changed == {"channels/c1/unreadCount"}
    app.do(fill("Start a new post", "x" * 41), click("button", "Mention someone"), click("menuitem", "Ann"))
    app.do(click("button", "Attach a shared file"), click("menuitem", "plan.pdf"))
    app.act("upload", ref=app.find(element("button", "Upload a file")).ref, name="n.txt", text="hi")
    sent = app.do(click("button", "Send")).state["messages"]["c1"][-1]
    assert re.fullmatch(r"msg_\d{13}_\w{4}", sent["messageId"])
    assert (sent["content"], sent["containerType"], sent["replyToId"]) == (
        "x" * 41 + " @Ann",
        "channel",
        None,
    )
    assert sent["mentions"] == [{"userId": "user_2", "displayName": "Ann", "mentionText": "@Ann"}]
    assert [file["name"] for file in sent["attachments"]] == ["plan.pdf", "n.txt"]
    app.do(click("button", "1 reply"), fill("Reply", "Agreed\n"))
    assert app.state["messages"]["c1"][-1]["replyToId"] == "m1"
    channel = app.state["channels"][0]
    assert channel["lastMessagePreview"] == f"Me Too: {'x' * 40}..."
    assert channel["lastMessageTimestamp"] == sent["createdDateTime"]


def test_acting_on_messages(app):
    both = [
        *tool("Forecast", "Like 👍"),
        *option("Forecast", "Save message"),
        *option("Forecast", "Pin message"),
    ]
    state = app.go(GENERAL).do(*both).state
    assert state["messages"]["c1"][0]["reactions"] == [{"emoji": "👍", "users": ["user_1"]}]
    assert state["messages"]["c1"][0]["isBookmarked"]
    assert state["channels"][0]["pinnedMessages"] == ["m1"]
    app.do(click("button", "Like reaction"), *option("Forecast", "Unpin"))
    app.do(click("button", "Channel options"), click("menuitem", "Mute channel"))
    assert app.changed == {"messages/c1/m1/isBookmarked", "channels/c1/unreadCount", "channels/c1/isMuted"}
    assert app.state["messages"]["c1"][0]["reactions"] == []
    edited = app.do(*option("My note", "Edit"), fill("Edit message", "Redone\n")).state["messages"]["c1"][1]
    assert edited["content"] == "Redone"
    assert edited["lastEditedDateTime"]
    deleted = app.do(*option("Redone", "Delete")).state["messages"]["c1"][1]
    assert deleted["content"] == "This message has been deleted."
    assert deleted["deletedDateTime"]
    assert "Forecast is up" in app.go("/saved").text


def test_chats_are_reused_or_created(app):
    app.do(click("button", "New chat"), click("checkbox", "Ann"), click("button", "Start chat"))
    assert (app.route, app.changed) == ("/chat/d1", {"chats/d1/unreadCount"})
    chat = app.do(fill("Type a message", "Hi\n")).state["chats"][0]
    assert (chat["lastMessagePreview"], chat["lastMessageSenderId"], chat["isHidden"]) == (
        "Hi",
        "user_1",
        False,
    )
    app.do(click("button", "New chat"), click("checkbox", "Ann"), click("textbox", "To"), type_text("bo"))
    chat = app.do(click("checkbox", "Bob"), click("button", "Start chat")).state["chats"][0]
    assert (chat["chatType"], chat["participants"]) == ("group", ["user_1", "user_2", "user_3"])
    assert [tab["tabId"] for tab in chat["tabs"]] == [f"tab_{t}_{chat['chatId']}" for t in ("chat", "files")]
    assert app.state["messages"][chat["chatId"]] == []


def test_new_teams_and_channels(app):
    app.go("/teams").do(
        click("button", "New team"), fill("Team name", "big red bus"), click("checkbox", "Bob")
    )
    app.do(select("Privacy", "Public"), click("button", "Create", within=element("dialog")))
    app.do(click("button", "Add channel to big red bus"), fill("Channel name", "general\n"))
    assert "already has a channel" in app.text
    state = app.do(fill("Channel name", "Routes\n")).state
    team, (general, routes) = state["teams"][-1], state["channels"][1:]
    assert (team["avatarInitials"], team["visibility"]) == ("BR", "public")
    assert (team["members"], team["owners"]) == (["user_1", "user_3"], ["user_1"])
    assert team["channels"] == [general["channelId"], routes["channelId"]]
    assert general["channelId"].startswith("ch_gen_")
    assert (general["isFavoriteByDefault"], routes["isFavoriteByDefault"]) == (True, False)
    assert routes["tabs"][0]["tabId"] == f"tab_posts_{routes['channelId']}"
    assert state["messages"][routes["channelId"]] == []


def test_meetings_and_calls(app):
    app.go("/calendar").do(
        click("button", "Sync"), click("button", "Accept", nth=-1), click("button", "Close")
    )
    assert app.changed == {"meetings/e1/participants/user_1/rsvp"}
    app.do(click("button", "New meeting"), fill("Title", "Plan"), fill("Start time", "2 PM\n"))
    assert "after it starts" in app.text
    meeting = app.do(click("checkbox", "Ann"), fill("End time", "3 PM\n")).state["meetings"][-1]
    assert meeting["startDateTime"] == "2026-03-11T14:00:00.000Z"
    assert (meeting["isOnline"], meeting["chatId"]) == (True, None)
    assert meeting["participants"] == [
        {"userId": "user_1", "role": "organizer", "rsvp": "accepted"},
        {"userId": "user_2", "role": "attendee", "rsvp": "pending"},
    ]
    app.go("/calls").do(click("button", "Video call Ann"), click("button", "Hang up"))
    assert app.state["calls"][-1]["participants"] == ["user_1", "user_2"]


def test_profile_and_settings(app):
    me = click("button", "Your profile")
    app.do(me, click("menuitemradio", "Do not disturb"), me, click("menuitem", "Set status"))
    app.do(click("button", "Coffee"), fill("Status message", "Out\n"), me, click("menuitem", "Edit profile"))
    app.do(fill("Display name", "New Me"), fill("Job title", "Chief\n"))
    changes = {"presence": "dnd", "statusMessage": "Out", "statusEmoji": "☕", "displayName": "New Me"}
    assert app.state["currentUser"] == USERS[0] | changes | {"jobTitle": "Chief"}
    assert app.state["users"] == USERS
    app.do(click("link", "General"), click("radio", "Dark"), click("radio", "Compact"))
    settings = app.do(select("Language", "French"), click("switch", "channel previews")).state["settings"]
    assert (settings["theme"], settings["language"]) == ("dark", "fr-FR")
    assert settings["display"] == {"density": "compact", "showChannelPreview": False}
    assert settings["privacy"] == {"readReceipts": True, "showPresence": True}


def test_notifications(app):
    assert "Buried answer" in app.go("/activity").do(click("button", "Look")).text
    assert app.changed == {"notifications/n1/isRead", "channels/c1/unreadCount"}
    assert "notifications/n2/isRead" in app.go("/activity").do(click("button", "Mark all as read")).changed


def test_the_older_shape_is_read_and_changed_in_place(open_app):
    post = {
        "id": "p1",
        "userId": "u2",
        "content": "Old post",
        "replies": [{"id": "r1", "content": "Old reply"}],
    }
    state = {
        "currentUser": {"id": "u1", "name": "Me"},
        "users": [{"id": "u2", "name": "Ann", "status": "busy"}],
        "teams": [
            {"id": "t1", "name": "Sales", "channels": [{"id": "c1", "name": "General", "posts": [post]}]}
        ],
        "chats": [
            {"id": "d1", "participants": ["u1", "u2"], "messages": [{"id": "m", "content": "Old chat"}]}
        ],
        "calendar": [{"id": "e1", "title": "Old sync", "start": AT, "end": AT, "attendees": ["u2"]}],
    }
    app = open_app("team_chat", state).go(GENERAL).do(*option("Old post", "Save"), click("button", "1 reply"))
    assert "Old reply" in app.text
    assert app.changed == {"teams/t1/channels/c1/posts/p1/isBookmarked"}
    assert "Old chat" in app.go("/chat/d1").text
    assert "Old sync" in app.go("/calendar").text


def test_the_preview_pins_and_mentions_follow_an_edit_and_a_deletion(app):
    app.go(GENERAL).do(fill("Start a new post", "Frist @Ann\n"), *option("Frist", "Pin message"))
    app.do(*option("Frist", "Edit"), fill("Edit subject", "News"), fill("Edit message", "First @Bob\n"))
    edited = app.state["messages"]["c1"][-1]
    assert (edited["subject"], [each["userId"] for each in edited["mentions"]]) == ("News", ["user_3"])
    assert "Frist" not in app.text
    channel = app.do(*option("First", "Delete")).state["channels"][0]
    assert (channel["lastMessagePreview"], channel["pinnedMessages"]) == ("Me Too: My note", [])


def test_mentions_can_be_picked_again_and_typing_goes_on(app):
    ann = click("button", "Mention someone"), click("menuitem", "Ann")
    app.go(GENERAL).do(*ann, fill("Start a new post", ""), *ann, type_text("and"), *ann, type_text("hi\n"))
    assert app.state["messages"]["c1"][-1]["content"] == "@Ann and @Ann hi"
    assert app.do(*ann).find(element("textbox", "Start a new post")).value.strip() == "@Ann"


def test_a_sent_file_is_listed_until_its_message_is_deleted(app):
    app.go(GENERAL).act(
        "upload", ref=app.find(element("button", "Upload a file")).ref, name="n.txt", text="hi"
    )
    assert "n.txt" in app.do(fill("Start a new post", "See this\n"), click("tab", "Files")).text
    assert "n.txt" in app.go("/files").text
    assert "n.txt" not in app.go(GENERAL).do(*option("See this", "Delete")).go("/files").text


def test_a_draft_and_a_search_filter_survive_back_and_reload(app):
    app.go(GENERAL).do(fill("Start a new post", "Half"), click("link", "Calendar"), back()).act("reload")
    assert app.find(element("textbox", "Start a new post")).value == "Half"
    app.do(fill("Search", "e\n"), select("From", "Ann"), click("link", "Forecast"), back()).act("reload")
    assert ("Forecast" in app.text, "Buried" in app.text) == (True, False)


def test_a_meeting_can_be_changed_and_cancelled(app):
    app.go("/calendar").do(click("button", "New meeting"), click("checkbox", "Ann"), fill("Title", "Plan\n"))
    app.do(click("button", "Plan"), click("button", "Edit meeting"), click("checkbox", "Ann"))
    meeting = app.do(click("checkbox", "Bob"), fill("Date", "Mar 12"), click("button", "Save")).state[
        "meetings"
    ][-1]
    assert meeting["startDateTime"] == "2026-03-12T11:00:00.000Z"
    assert [guest["userId"] for guest in meeting["participants"]] == ["user_1", "user_3"]
    app.do(click("button", "Plan"), click("button", "Cancel meeting"), click("button", "Delete"))
    assert not app.do(
        click("button", "Sync"), click("button", "Decline"), click("button", "Clear response")
    ).changed


def test_teams_channels_and_chats_can_be_changed_and_deleted(app):
    confirm = click("button", "Delete", within=element("dialog"))
    app.go("/teams").do(click("button", "New team"), fill("Team name", "Tpyo\n"))
    app.do(
        click("button", "Channel options"), click("menuitem", "Edit channel"), fill("Channel name", "Main\n")
    )
    app.do(
        click("link", "Tpyo"),
        click("button", "Edit team"),
        click("checkbox", "Ann"),
        fill("Team name", "Typo\n"),
    )
    team, channel = app.state["teams"][-1], app.state["channels"][-1]
    assert (team["displayName"], team["members"], channel["displayName"]) == (
        "Typo",
        ["user_1", "user_2"],
        "Main",
    )
    app.do(click("button", "Delete team"), confirm).go("/chat").do(click("button", "New chat"))
    app.do(click("checkbox", "Ann"), click("checkbox", "Bob"), click("button", "Start chat"))
    app.do(click("button", "Chat options"), click("menuitem", "Edit chat"), fill("Group name", "Us\n"))
    assert app.state["chats"][0]["topic"] == "Us"
    assert not app.do(click("button", "Chat options"), click("menuitem", "Delete chat"), confirm).changed


def test_a_call_lasts_until_it_is_hung_up(app):
    app.go("/calls").do(click("button", "Audio call Ann")).act("wait", seconds=60).do(
        click("button", "Hang up")
    )
    assert app.state["calls"][-1]["duration"] == 61
