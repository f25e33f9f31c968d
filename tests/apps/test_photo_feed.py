import pytest

from cuakit.authoring import click, element, fill, type_text

ME, DIALOG = "user_admin", element("dialog")
MS, AT = 1773225001000, "2026-03-11T10:30:01.000Z"
BOS = element("article", "Harbor")


def feed():
    def at(day):
        return f"2026-03-0{day}T08:00:00Z"

    comments = [
        {"id": "c1", "authorId": "u2", "content": "Where?"},
        {"id": "c2", "userId": ME, "text": "Thanks all"},
    ]
    return {
        "users": {
            ME: {"id": ME, "username": "alex", "name": "Alex", "following": ["u2"]},
            "u2": {"id": "u2", "handle": "bo", "followers": [ME]},
            "u3": {"id": "u3", "username": "cy", "name": "Cy Reed", "isPrivate": True},
        },
        "posts": [
            {
                "id": "p1",
                "userId": ME,
                "images": ["a", "b"],
                "caption": "Mine",
                "created": at(1),
                "comments": comments,
            },
            {
                "id": "p2",
                "user": "u2",
                "image": "c",
                "content": "Harbor with @alex.",
                "timestamp": at(2),
                "likes": ["u3"],
            },
            {
                "id": "p3",
                "userId": "u3",
                "images": ["d"],
                "caption": "Secret",
                "created": at(3),
                "likes": ["u2", "u3"],
            },
        ],
        "stories": [
            {"id": f"s{n}", "userId": owner, "created": at(n)}
            for n, owner in ((1, "u2"), (2, "u3"), (3, "u2"))
        ],
        "notifications": [
            {"id": "n1", "from": "u2", "postId": "p1"},
            {"id": "n2", "type": "follow", "fromUserId": "u3"},
        ],
        "conversations": [
            {
                "id": "v1",
                "participants": [ME, "u2"],
                "lastMessage": "Hi",
                "lastMessageTime": at(4),
                "unreadCount": 2,
            }
        ],
        "messages": [{"id": "m1", "conversationId": "v1", "senderId": "u2", "text": "Hi", "created": at(4)}],
        "savedPostIds": ["p1"],
    }


@pytest.fixture
def app(open_app):
    return open_app("photo_feed", feed())


def tiles(app):
    return [name.partition(": ")[2] for name in app.names("link") if name.startswith("Post by")]


def test_routes_and_search(app):
    assert app.names("article") == ["Post by bo: Harbor with @alex.", "Post by alex: Mine"]
    assert tiles(app.go("/explore")) == ["Secret", "Harbor with @alex.", "Mine"]
    assert "Harbor" in app.go("/reels").do(click("button", "Next reel")).text
    assert "Where?" in app.go("/post/p1").text
    assert "2/2" in app.go("/p/p1").do(click("button", "Next photo")).text
    assert tiles(app.go("/profile/alex").do(click("tab", "Tagged"))) == ["Harbor with @alex."]
    assert tiles(app.do(click("tab", "Saved"))) == ["Mine"]
    app.go("/direct/inbox").do(
        click("button", "Search"), fill("Search people", "reed"), click("link", "Cy Reed")
    )
    assert (app.route, "is private" in app.text, app.changed) == ("/profile/cy", True, set())


def test_likes_saves_and_follows(app):
    app.do(
        click("button", "Like", within=BOS),
        click("button", "Save", within=BOS),
        click("img", "Photo", within=BOS, count=2),
    )
    assert (app.state["posts"][1]["likes"], app.state["posts"][1]["saved"], app.state["savedPostIds"]) == (
        ["u3", ME],
        [ME],
        ["p1", "p2"],
    )
    assert app.do(click("button", "Like", within=BOS), click("button", "Save", within=BOS)).changed == set()
    app.do(
        click("button", "Follow"), click("button", "Post options", within=BOS), click("menuitem", "Unfollow")
    )
    users = app.state["users"]
    assert (users[ME]["following"], users["u2"]["followers"], users["u3"]["followers"]) == (["u3"], [], [ME])


def test_comments(app):
    question = element("listitem", "Where?")
    app.go("/p/p1").do(
        click("button", "Reply", within=question), type_text("Home\n"), fill("Add a comment", " Last \n")
    )
    app.do(
        click("button", "Like comment", within=question),
        click("button", "Delete", within=element("listitem", "Thanks")),
    )
    first, reply, last = app.state["posts"][0]["comments"]
    assert reply == {
        "id": f"c_{MS}",
        "userId": ME,
        "text": "@bo Home",
        "created": AT,
        "likes": [],
        "isReply": True,
        "replyToId": "c1",
    }
    assert (first["likes"], last["text"], last["isReply"], last["replyToId"]) == ([ME], "Last", False, None)


def test_create_edit_and_delete_a_post(app):
    app.do(click("button", "Create"), fill("Caption", "New"), click("button", "Share", within=DIALOG))
    assert "Choose a photo" in app.text
    app.do(fill("Image URL", "https://a.example/x.jpg"), click("button", "Share", within=DIALOG))
    lists = {name: [] for name in ("taggedUsers", "likes", "comments", "saved")}
    assert app.state["posts"][0] == {
        "id": f"post_{MS}",
        "userId": ME,
        "images": ["https://a.example/x.jpg"],
        "caption": "New",
        "location": "",
        "created": AT,
        **lists,
    }
    app.go("/p/p1").do(
        click("button", "Post options"),
        click("menuitem", "Edit post"),
        fill("Location", "Oslo"),
        click("button", "Done"),
    )
    assert app.changed == {f"posts/post_{MS}", "posts/p1/location"}
    app.do(click("button", "Post options"), click("menuitem", "Delete post"), click("button", "Delete"))
    assert app.changed == {f"posts/post_{MS}", "posts/p1", 'savedPostIds/"p1"'}


def test_profile_stories_notifications_and_accounts(app):
    app.do(click("button", "Story by bo"), click("button", "Next story"), click("button", "Close"))
    app.do(click("button", "Notifications"), click("button", "liked your photo"))
    assert (app.route, app.changed) == (
        "/p/p1",
        {"stories/s1/viewed", "stories/s3/viewed", "notifications/n1/read"},
    )
    assert app.do(click("button", "Notifications"), click("button", "Mark all as read")).state[
        "notifications"
    ][1]["read"]
    app.do(click("link", "Profile"), click("button", "Edit profile"), fill("Username", "cy\n"))
    assert "taken" in app.text
    app.do(fill("Bio", "Hello"), fill("Username", "al\n"))
    assert (app.route, app.state["users"][ME]) == (
        "/profile/al",
        feed()["users"][ME] | {"username": "al", "bio": "Hello"},
    )
    app.do(
        click("button", "More"),
        click("menuitem", "Switch accounts"),
        click("button", "cy"),
        click("button", "Save"),
    )
    assert (app.state["currentUserId"], app.state["posts"][2]["saved"]) == ("u3", ["u3"])


def test_messages(app):
    def latest(*steps):
        app.do(*steps)
        message, chat = app.state["messages"][-1], app.state["conversations"][0]
        return (
            message["type"],
            message["text"],
            message.get("imageUrl") or message.get("sharedPostId"),
            chat["lastMessage"],
        )

    app.do(click("button", "Share", within=BOS), click("radio", "bo"), click("button", "Send"))
    assert (latest(), app.state["messages"][-1]["id"]) == (
        ("post_share", "p2", "p2", "Shared a post"),
        f"msg_{MS}",
    )
    app.go("/direct/t/v1").do(click("button", "Send a photo")).act(
        "upload", ref=app.find(element("button", "Upload")).ref, name="a.png", text="x"
    )
    kind, address, same, preview = latest(click("button", "Send"))
    assert (kind, address[:7], same, preview) == ("image", "/files/", address, "Sent a photo")
    assert latest(click("button", "Send a heart")) == ("text", "❤️", None, "❤️")
    assert latest(fill("Message", " Bye \n")) == ("text", "Bye", None, "Bye")
    app.do(*[click("button", "Unsend", nth=-1)] * 2)
    assert latest()[3] == "Shared media"
    app.do(*[click("button", "Unsend", nth=-1)] * 2)
    assert app.changed == {"conversations/v1/unreadCount", "conversations/v1/lastMessageTime"}


def test_opening_a_conversation_reads_it(open_app):
    assert open_app("photo_feed", feed(), "/direct/t/v1").changed == {"conversations/v1/unreadCount"}


def test_each_account_has_its_own_chats_saves_and_notifications(app):
    def switch(name):
        app.go("/").do(click("button", "Switch"), click("button", name, within=DIALOG))

    switch("cy")
    assert tiles(app.go("/profile/cy?tab=saved")) == []
    assert "No activity yet" in app.do(click("button", "Notifications")).text
    assert (app.go("/direct/t/v1").route, "Hi" in app.text) == ("/direct/inbox", False)
    app.go("/p/p2").do(click("button", "Save"))
    assert tiles(app.go("/profile/cy?tab=saved")) == ["Harbor with @alex."]
    switch("bo")
    assert "Hi" in app.go("/direct/t/v1").text
    switch("alex")
    assert tiles(app.go("/profile/alex?tab=saved")) == ["Mine"]
    assert app.state["conversations"] == feed()["conversations"]


def test_starting_a_chat(app):
    assert app.go("/profile/bo").do(click("button", "Message")).route == "/direct/t/v1"
    app.go("/profile/cy").do(click("button", "Message"), fill("Message", "Hello\n"))
    app.do(
        click("button", "New message"),
        click("checkbox", "bo"),
        click("checkbox", "cy"),
        click("button", "Chat"),
    )
    assert [(chat["participants"], chat["lastMessage"]) for chat in app.state["conversations"][1:]] == [
        ([ME, "u3"], "Hello"),
        ([ME, "u2", "u3"], ""),
    ]
    assert len(app.do(click("button", "Delete chat")).state["conversations"]) == 2


@pytest.mark.parametrize(("route", "name"), [("/direct/t/v1", "Message"), ("/p/p1", "Add a comment")])
def test_unsent_text_survives_back_and_reload(app, route, name):
    box = element("textbox", name)
    app.go(route).do(fill(name, "Half a"), click("link", "Explore")).act("back").act("reload")
    assert app.find(box).value == "Half a"
    assert not app.do(fill(name, "Whole\n")).find(box).value
    assert not app.act("reload").find(box).value


def test_a_liked_reel_stays_on_screen(open_app):
    state = feed()
    state["posts"][1]["likes"] = []
    app = open_app("photo_feed", state, "/reels").do(
        *[click("button", "Next reel")] * 2, click("button", "Like")
    )
    assert "Harbor" in app.text


def test_a_posts_like_count_can_be_hidden_later(app):
    app.go("/p/p1").do(click("button", "Post options"), click("menuitem", "Edit post"), click("switch"))
    assert app.do(click("button", "Done")).changed == {"posts/p1/hideLikes"}
