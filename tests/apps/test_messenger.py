import re

import pytest

from cuakit.authoring import click, element, fill, select

ME, DIALOG, LIST = "user_1", element("dialog"), element("region", "List")
MS, AT, OLD = "1773225001000", "2026-03-11T10:30:01.000Z", "2026-03-01T08:00:00Z"


def phone():
    envelope = {
        "messageId": "m2",
        "senderId": "u2",
        "type": "hongbao",
        "content": "Luck",
        "amount": "8.80",
        "timestamp": OLD,
    }
    return {
        "contacts": [{"id": "u2", "name": "李四"}, {"userId": "u3", "nickname": "Cy", "region": "Oslo"}],
        "conversations": [
            {"contactId": "g1", "isGroup": True},
            {"userId": "u2", "unread": 2, "lastMessage": "Hi"},
        ],
        "messages": {
            "u2": [{"id": "m1", "from": "u2", "text": "Hi there", "timestamp": OLD}, envelope],
            "g1": [],
        },
        "groups": [{"groupId": "g1", "name": "Team", "members": [ME, "u2"], "createdBy": ME}],
        "moments": [
            {
                "postId": "p1",
                "userId": "u2",
                "content": "Sunny",
                "comments": [{"commentId": "c1", "userId": "u3", "content": "Nice"}],
            },
            {"postId": "p2", "userId": ME, "content": "Mine"},
        ],
    }


@pytest.fixture
def app(open_app):
    return open_app("messenger", phone())


def last(app, chat="u2"):
    own = [message for message in app.state["messages"][chat] if message.get("isSelf")][-1]
    return {
        key: value
        for key, value in own.items()
        if key not in ("messageId", "senderId", "timestamp", "isSelf")
    }


def test_routes_open_and_store_nothing(app):
    assert app.route == "/messages"
    for route, words in {
        "/contacts": "Cy",
        "/discover": "Sunny",
        "/moments": "Sunny",
        "/channels": "Pine forest",
        "/profile": "zhangsan_2024",
        "/edit-profile": "Cover photo URL",
        "/groups": "Create group",
        "/user/u3": "Oslo",
        "/group/g1": "Team (2)",
        "/group-info/g1": "Leave group",
        "/chat-settings/u2": "Mute notifications",
        "/search-chat/u2": "Find in this chat",
    }.items():
        assert words in app.go(route).text, route
    assert "李四, Mar 1, 08:00" in app.do(fill("Find in this chat", "THERE")).text
    assert app.changed == set()
    assert app.go("/chat/u2").state["conversations"][1]["unreadCount"] == 0


def test_drafts_sending_and_the_answer(app):
    assert app.go("/chat/u2").do(fill("Message", "Half ")).state["conversations"][1]["draft"] == "Half "
    app.go("/chat/u3").do(fill("Message", " Hello \n"))
    assert app.state["messages"]["u3"] == [
        {
            "messageId": "1773225002000",
            "senderId": ME,
            "content": "Hello",
            "type": "text",
            "isSelf": True,
            "timestamp": "2026-03-11T10:30:02.000Z",
        }
    ]
    flags = {"isGroup": False, "isPinned": False, "isMuted": False}
    assert app.state["conversations"][0] == {
        "contactId": "u3",
        "lastMessage": "Hello",
        "lastTime": "2026-03-11T10:30:02.000Z",
        "unreadCount": 0,
        "draft": "",
        **flags,
    }
    app.go("/group/g1").do(fill("Message", "All\n")).act("wait", seconds=5)
    reply, chat = app.state["messages"]["g1"][-1], app.state["conversations"][0]
    assert (reply["senderId"], reply["isSelf"], chat["unreadCount"], chat["lastMessage"]) == (
        "u2",
        False,
        1,
        f"李四: {reply['content']}",
    )
    assert app.find(element("textbox", "Message")).value == ""


def test_every_kind_of_message(app):
    send = click("button", "Send", within=DIALOG)
    app.go("/chat/u2")
    for steps, message in [
        ([click("button", "Send a photo"), fill("Image URL", "https://a.example/x.png"), send], {"type": "image", "content": "https://a.example/x.png"}),
        ([click("button", "Voice message"), fill("Length", "7"), send], {"type": "voice", "content": "", "duration": 7}),
        ([click("button", "Location"), click("radio", "West Lake"), send], {"type": "location", "content": "杭州市西湖区"}),
        ([click("button", "Transfer"), fill("Amount", "12.5\n")], {"type": "transfer", "content": "¥12.50"}),
        ([click("button", "Red envelope"), fill("Amount", "6.6\n")], {"type": "hongbao", "content": "恭喜发财，大吉大利", "greeting": "恭喜发财，大吉大利", "amount": 6.6, "opened": False}),
        ([click("button", "Voice call"), click("button", "Hang up")], {"type": "text", "content": "通话时长 00:01"}),
    ]:  # fmt: skip
        assert last(app.do(*steps)) == message
    app.act("upload", ref=app.find(element("button", "Send a file")).ref, name="a.pdf", text="x")
    assert last(app) == {"type": "file", "content": "a.pdf", "fileName": "a.pdf", "fileSize": "0.00MB"}
    app.go("/user/u3").do(click("button", "Video call")).act("wait", seconds=65).do(
        click("button", "Hang up")
    )
    assert (last(app, "u3")["content"], app.state["conversations"][0]["contactId"]) == (
        "视频通话时长 01:05",
        "u3",
    )


def test_what_can_be_done_to_a_message(app):
    app.go("/chat-settings/u2").do(
        click("button", "Favorite the latest"), click("button", "Luck"), *on_message("Hi there", "Delete")
    )
    assert app.state["favorites"] == [
        {"favoriteId": MS, "type": "text", "content": "Hi there", "source": "李四", "timestamp": AT}
    ]
    assert app.state["messages"]["u2"] == [phone()["messages"]["u2"][1] | {"opened": True}]
    assert last(app.do(fill("Message", "Oops\n"), *on_message("Oops", "Recall"))) == {
        "type": "text",
        "content": "",
        "recalled": True,
    }
    app.do(fill("Message", "Late\n")).act("wait", seconds=200).do(click("listitem", "Late", button="right"))
    assert "Recall" not in app.names("menuitem")


def test_conversations(app):
    for item in ("Pin to top", "Mute", "Mark as read"):
        app.do(click("link", "李四", within=LIST, button="right"), click("menuitem", item))
    assert app.state["conversations"][1] == phone()["conversations"][1] | {
        "isPinned": True,
        "isMuted": True,
        "unreadCount": 0,
    }
    app.go("/chat-settings/u2").do(click("button", "Delete chat"))
    app.go("/group-info/g1").do(
        click("button", "Clear chat history"), click("button", "Clear", within=DIALOG)
    )
    assert (app.state["conversations"], list(app.state["messages"])) == ([], ["u2"])


def test_groups(app):
    app.go("/groups").do(fill("Group name", "New\n"))
    assert "Choose at least one" in app.text
    group = app.do(click("checkbox", "Cy"), click("button", "Create group")).state["groups"][1]
    assert (group["groupId"], group["members"], group["createdBy"], group["createdAt"]) == (
        f"group_{MS}",
        [ME, "u3"],
        ME,
        AT,
    )
    assert (app.state["messages"][f"group_{MS}"], len(app.state["conversations"])) == ([], 2)
    app.go("/group-info/g1").do(
        click("button", "Edit group"), fill("Announcement", "Soon"), fill("Group name", "Crew\n")
    )
    app.do(
        click("button", "Add members"),
        click("checkbox", "Cy"),
        click("button", "Add", within=DIALOG),
        click("button", "Remove 李四"),
    )
    app.do(click("button", "Leave group"), click("button", "Leave", within=DIALOG))
    assert app.state["groups"][0] == phone()["groups"][0] | {
        "name": "Crew",
        "announcement": "Soon",
        "members": ["u3"],
    }
    assert (len(app.state["conversations"]), "g1" in app.state["messages"]) == (1, True)


def test_contacts_and_profile(app):
    app.do(click("button", "New"), click("menuitem", "Add contact"), fill("Name", "Di\n"))
    app.go("/user/u3").do(click("button", "Delete contact"), click("button", "Delete", within=DIALOG))
    assert app.changed == {f"contacts/user_{MS}", "contacts/u3"}
    user = (
        app.go("/edit-profile").do(select("Gender", "Female (女)"), fill("Signature", "Busy\n")).state["user"]
    )
    assert (user["nickname"], user["gender"], user["signature"]) == ("张三", "女", "Busy")


def test_moments(app):
    sunny = element("article", "Sunny")
    app.go("/moments").do(
        click("button", "New moment"),
        fill("mind", "Out"),
        click("radio", "Bicycle"),
        click("button", "Keep this photo"),
    )
    posted = app.do(click("radio", "Coffee cup"), click("button", "Post")).state["moments"][0]
    assert (len(posted.pop("images")), posted) == (
        2,
        {
            "postId": MS,
            "userId": ME,
            "content": "Out",
            "timestamp": AT,
            "likes": [],
            "location": "",
            "comments": [],
        },
    )
    app.do(
        click("button", "Like", within=sunny),
        click("button", "Comment", within=sunny),
        fill("Your comment", "Wow\n"),
    )
    app.do(click("button", "Cy: Nice"), fill("Your comment", "Agreed\n"))
    app.do(
        click("button", "Delete moment", within=element("article", "Mine")),
        click("button", "Delete", within=DIALOG),
    )
    _, moment = app.state["moments"]
    assert (moment["likes"], [comment.get("replyTo") for comment in moment["comments"]]) == (
        [ME],
        [None, None, "u3"],
    )


def listed(app, name):
    return app.find(element("link", name, within=LIST)).name


def on_message(text, item):
    return click("listitem", text, button="right"), click("menuitem", item)


def test_the_list_follows_a_recall_and_a_deletion(app):
    app.go("/chat/u2").do(fill("Message", "Secret\n"), *on_message("Secret", "Delete for me"))
    assert "[Red envelope]" in listed(app, "李四")
    assert app.env.state()["irreversible"] == [["messages", "u2", "1773225002000"]]
    app.go("/chat/u3").do(fill("Message", "Oops\n"), *on_message("Oops", "Recall"))
    assert "Oops" not in app.text
    assert len(app.env.state()["irreversible"]) == 1


def test_a_group_that_was_left_can_only_be_read(app):
    app.go("/group-info/g1").do(click("button", "Leave group"), click("button", "Leave", within=DIALOG))
    assert "no longer in this group" in app.go("/group-info/g1").text
    assert (app.names("textbox"), app.names("switch")) == (["Search"], [])
    assert not {"Add members", "Edit group", "Disband group", "Voice call"} & set(app.names("button"))


def test_a_new_group_is_listed_and_can_be_disbanded(app):
    app.go("/groups").do(click("checkbox", "Cy"), fill("Group name", "Hikers\n"))
    assert "Hikers" in listed(app, "Hikers")
    app.do(click("button", "Chat info"), click("button", "Disband group"))
    assert not app.do(click("button", "Disband", within=DIALOG)).changed


def test_favorites_comments_and_contacts_can_be_put_right(app):
    app.go("/chat/u2").do(*on_message("Hi there", "Add to Favorites"))
    assert app.go("/favorites").do(click("button", "Remove from Favorites")).state["favorites"] == []
    app.go("/moments").do(click("button", "Comment", nth=0), fill("Your comment", "Wow\n"))
    assert app.do(click("button", "Delete comment")).state["moments"] == phone()["moments"]
    app.go("/user/u3").do(click("button", "Edit contact"), fill("Region", "Bergen\n"))
    app.do(
        click("button", "Delete contact"), click("button", "Delete", within=DIALOG), click("button", "Undo")
    )
    assert app.state["contacts"][1] == phone()["contacts"][1] | {"region": "Bergen"}


def test_unsent_text_survives_a_reload(app):
    app.go("/chat/u3").do(fill("Message", "Half")).act("reload")
    assert app.find(element("textbox", "Message")).value == "Half"
    app.go("/moments").do(click("button", "Comment", nth=0), fill("Your comment", "Wo")).act("reload")
    assert (app.find(element("textbox", "Your comment")).value, app.changed) == ("Wo", set())


def test_an_english_account_sees_no_chinese(open_app):
    state = {
        "user": {"nickname": "Me"},
        "contacts": [{"userId": "u3", "nickname": "Cy", "tag": "同事", "gender": "女"}],
    }
    app = open_app("messenger", state, "/chat/u3").do(
        click("button", "Video call"), click("button", "Hang up")
    )
    seen = app.do(click("button", "Red envelope"), fill("Amount", "1\n"), click("button", "Location")).text
    seen += app.do(click("button", "Send", within=DIALOG)).act("wait", seconds=5).text
    seen += app.go("/user/u3").text + app.go("/edit-profile").text
    assert "Video call, 00:01" in seen
    assert not re.search(r"[\u4e00-\u9fff]", seen)
