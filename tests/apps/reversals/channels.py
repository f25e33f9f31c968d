from cuakit.apps.web import File

BROWSING = ("channels/*/unreadCount", "dms/*/unreadCount", "notifications/*/read")
FINAL = {
    "start_call": "the other person's phone has rung",
    "end_call": "a call that has ended cannot go on",
    "clear_notifications": "it deletes for good, after asking",
}


def _any_message(app, rng, place="general"):
    message = rng.choice([each for each in app.state["messages"][place] if not each["threadId"]])
    return {"conversation_id": place, "message_id": message["messageId"]}


def _newest(app, place):
    return {"conversation_id": place, "message_id": app.state["messages"][place][-1]["messageId"]}


def send_with_a_mention_and_a_file(app, rng):
    place = rng.choice(("general", "dm_1"))
    app.do("attach", key=f"draft {place!r} None", files=[File("a.txt", "text/plain", b"a")])
    app.do("send", conversation_id=place, form={"message": f"@{app.state['users'][3]['fullName']} hello"})
    app.do("edit_message", form={"edited": "Hello"}, **_newest(app, place))
    app.do("set_bookmarked", message_id=_newest(app, place)["message_id"], bookmarked=True)
    yield
    app.do("delete_message", **_newest(app, place))


def reply(app, rng):
    parent = _any_message(app, rng)["message_id"]
    app.do("send", conversation_id="general", parent_id=parent, form={"reply": "Slip"})
    yield
    app.do("delete_message", **_newest(app, "general"))


def react(app, rng):
    message = _any_message(app, rng)
    app.do("react", emoji="👍", **message)
    yield
    app.do("react", emoji="👍", adding=False, **message)


def pin_and_bookmark(app, rng):
    message = _any_message(app, rng)
    app.do("set_pinned", pinned=True, **message)
    app.do("set_bookmarked", message_id=message["message_id"], bookmarked=True)
    yield
    app.do("set_pinned", pinned=False, **message)
    app.do("set_bookmarked", message_id=message["message_id"], bookmarked=False)


def follow(app, rng):
    thread = rng.choice(list(app.state["threads"].values()))
    parent = {"conversation_id": thread["channelId"], "message_id": thread["parentMessageId"]}
    app.do("set_following", following=True, **parent)
    yield
    app.do("set_following", following=False, **parent)


def change_a_channel(app, rng):
    app.do("set_starred", channel_id="design", starred=True)
    app.do("set_member", channel_id="design", user_id="user_1", member=False)
    app.do("edit_channel", channel_id="design", field="topic", form={"topic": "Slip"})
    app.do("edit_channel", channel_id="design", field="name", form={"name": "slip"})
    yield
    app.do("set_starred", channel_id="design", starred=False)
    app.do("set_member", channel_id="design", user_id="user_1", member=True)
    app.do("edit_channel", channel_id="design", field="topic", form={"topic": ""})
    app.do("edit_channel", channel_id="design", field="name", form={"name": "design"})


def create_a_channel(app, rng):
    app.do("create_channel", form={"name": "mistake"})
    channel_id = app.state["channels"][-1]["channelId"]
    app.do("send", conversation_id=channel_id, form={"message": "Slip"})
    yield
    app.do("delete_channel", channel_id=channel_id)


def write_to_a_stranger(app, rng):
    known = {user for dm in app.state["dms"] for user in dm["participants"]}
    app.do(
        "open_dm", user_id=rng.choice([u["userId"] for u in app.state["users"] if u["userId"] not in known])
    )
    dm_id = app.state["dms"][-1]["dmId"]
    app.do("send", conversation_id=dm_id, form={"message": "Slip"})
    yield
    app.do("delete_message", **_newest(app, dm_id))


def silence_a_dm(app, rng):
    app.do("set_muted", dm_id="dm_2", muted=True)
    app.do("set_archived", dm_id="dm_2", archived=True)
    app.do("set_dm_notifications", dm_id="dm_2", preference="mentions")
    yield
    app.do("set_muted", dm_id="dm_2", muted=False)
    app.do("set_archived", dm_id="dm_2", archived=False)
    app.do("set_dm_notifications", dm_id="dm_2", preference="all")


def change_profile_and_status(app, rng):
    me = app.state["currentUser"]
    app.do("save_profile", form=me | {"title": "Slip", "timeZone": "UTC"})
    app.do("set_presence", status="dnd")
    app.do("show", emoji="🎯")
    app.do("save_status", form={"status": "Slip"})
    yield
    app.do("save_profile", form=me)
    app.do("set_presence", status="online")
    app.do("clear_status")


def change_preferences(app, rng):
    usual = {"theme": "light", "notifications": "all", "displayDensity": "comfortable", "showAvatars": "on"}
    app.do("save_preferences", form=usual | {"theme": "dark", "use24Hour": "on"})
    yield
    app.do("save_preferences", form=usual)


def invite(app, rng):
    app.do("invite", form={"emails": "slip@example.com"})
    yield
    app.do("revoke_invitation", invitation_id=app.state["invitations"][-1]["invitationId"])
