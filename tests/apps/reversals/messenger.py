from cuakit.apps.web import File

BROWSING = ()
FINAL = {
    "end_call": "the call has taken place",
    "delete_message": "it deletes for good",
    "open_envelope": "the money has been taken",
}


def _chat(app, rng):
    return rng.choice(app.state["conversations"])["contactId"]


def _group(app, rng):
    return rng.choice(app.state["groups"])


def _recall_last(app, chat):
    own = [message for message in app.state["messages"][chat] if message["isSelf"]]
    app.do("recall", chat=chat, message=own[-1]["messageId"])


def send_each_kind(app, rng):
    chat = rng.choice([_chat(app, rng), rng.choice(app.state["contacts"])["userId"]])
    app.do("send_text", chat=chat, form={"message": "Slip"})
    yield
    _recall_last(app, chat)
    app.do("show", photo="https://images.example.com/slip.png")
    for action, given in {
        "send_image": {},
        "send_file": {"files": [File("a.txt", "text/plain", b"a")]},
        "send_voice": {"form": {"seconds": "4"}},
        "send_location": {"form": {"place": "杭州市西湖区"}},
        "send_transfer": {"form": {"amount": "5"}},
        "send_envelope": {"form": {"amount": "5"}},
    }.items():
        app.do(action, chat=chat, **given)
        _recall_last(app, chat)


def write_draft(app, rng):
    chat = _chat(app, rng)
    app.do("keep_draft", chat=chat, value="Half a thought")
    yield
    app.do("keep_draft", chat=chat, value="")


def pin_or_mute(app, rng):
    chat, flag = rng.choice(app.state["contacts"])["userId"], rng.choice(("isPinned", "isMuted"))
    app.do("flip", chat=chat, flag=flag)
    yield
    app.do("flip", chat=chat, flag=flag)


def delete_chat_and_bring_it_back(app, rng):
    chat = rng.choice(app.state["conversations"])
    app.do("delete_chat", chat=chat["contactId"])
    yield
    for _ in range(1 if chat["isPinned"] else 2):
        app.do("flip", chat=chat["contactId"], flag="isPinned")


def keep_favorite(app, rng):
    app.do("favorite", chat=_group(app, rng)["groupId"])
    yield
    app.do("remove_favorite", kept=app.state["favorites"][-1]["favoriteId"])


def post_moment(app, rng):
    app.do("post_moment", form={"content": "Slip"})
    yield
    app.do("delete_moment", moment=app.state["moments"][0]["postId"])


def like_and_comment(app, rng):
    moment = app.state["moments"][0]["postId"]
    app.do("like_moment", moment=moment)
    app.do("comment_on", moment=moment, to=None, form={"comment": "Slip"})
    yield
    app.do("like_moment", moment=moment)
    app.do("delete_comment", moment=moment, comment=app.state["moments"][0]["comments"][-1]["commentId"])


def edit_profile(app, rng):
    user = app.state["user"]
    app.do("edit_profile", form=user | {"signature": "Slip"})
    yield
    app.do("edit_profile", form=user)


def add_contact(app, rng):
    app.do("add_contact", form={"nickname": "Slip"})
    yield
    app.do("remove_contact", person=app.state["contacts"][-1]["userId"])


def change_contact(app, rng):
    contact = rng.choice(app.state["contacts"])
    form = {name: given for name, given in contact.items() if isinstance(given, str)}
    app.do("edit_contact", person=contact["userId"], form=form | {"phone": "1", "tag": ""})
    app.do("star_contact", person=contact["userId"])
    yield
    app.do("edit_contact", person=contact["userId"], form=form)
    app.do("star_contact", person=contact["userId"])


def delete_contact(app, rng):
    app.do("remove_contact", person=rng.choice(app.state["contacts"])["userId"])
    yield
    app.do(app.toast.action, **app.toast.args)


def start_group(app, rng):
    app.do("create_group", form={"name": "Slip", "member": app.state["contacts"][0]["userId"]})
    group = app.state["groups"][-1]["groupId"]
    app.do("send_text", chat=group, form={"message": "Hello"})
    yield
    app.do("disband_group", group=group)


def edit_group(app, rng):
    group = _group(app, rng)
    app.do("edit_group", group=group["groupId"], form={"name": "Slip", "announcement": "Slip"})
    yield
    app.do("edit_group", group=group["groupId"], form={"name": group["name"]})


def remove_member(app, rng):
    group = _group(app, rng)
    person = rng.choice([member for member in group["members"] if member != "user_1"])
    app.do("remove_member", group=group["groupId"], person=person)
    yield
    app.do("add_members", group=group["groupId"], form={"member": person})
