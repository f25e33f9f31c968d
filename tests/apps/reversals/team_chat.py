BROWSING = ("chats/*/unreadCount", "channels/*/unreadCount")
FINAL = {"hang_up": "the call has taken place"}
_MEETING = {"title": "Slip", "date": "Mar 20, 2026", "start": "2 PM", "end": "3 PM", "people": "user_2"}


def _room(app, rng):
    return rng.choice(sorted(app.state["messages"]))


def _message(app, rng, sender=None):
    every = [message for messages in app.state["messages"].values() for message in messages]
    message = rng.choice([m for m in every if sender in (None, m["senderId"]) and not m["deletedDateTime"]])
    return message, {"room_id": message["containerId"], "message_id": message["messageId"]}


def send(app, rng):
    room = _room(app, rng)
    app.do("attach_shared", room_id=room, slot="", file_id="file_1")
    app.do("send", room_id=room, slot="", form={"content": "Slip"})
    ids = {"room_id": room, "message_id": app.state["messages"][room][-1]["messageId"]}
    app.do("pin", **ids)
    yield
    app.do("delete", **ids)


def edit(app, rng):
    message, ids = _message(app, rng, "user_1")
    name = app.state["users"][1]["displayName"]
    app.do("edit", form={"edited": f"@{name} slip", "subject": "Slip", "important": "on"}, **ids)
    yield
    app.do("edit", form={"edited": message["content"], "subject": ""}, **ids)


def mark_message(app, rng):
    _, ids = _message(app, rng)
    marks = (("react", {"emoji": "👍"}), ("pin", {}), ("bookmark", {}))
    for action, given in marks:
        app.do(action, **ids, **given)
    yield
    for action, given in marks:
        app.do(action, **ids, **given)


def arrange(app, rng):
    room, flag = rng.choice(app.state["chats"])["chatId"], rng.choice(("isMuted", "isPinned", "isHidden"))
    app.do("toggle_room", room_id=room, flag=flag)
    app.do("favorite_team", team_id="team_2")
    yield
    app.do("toggle_room", room_id=room, flag=flag)
    app.do("favorite_team", team_id="team_2")


def start_chat(app, rng):
    app.do("create_chat", form={"people": ["user_2", "user_3"], "topic": "Slip"})
    yield
    app.do("delete_room", room_id=app.state["chats"][0]["chatId"])


def edit_chat(app, rng):
    chat = rng.choice([chat for chat in app.state["chats"] if chat["topic"]])
    app.do("edit_chat", room_id=chat["chatId"], form={"topic": "Slip", "people": "user_2"})
    yield
    app.do("edit_chat", room_id=chat["chatId"], form={"topic": chat["topic"], "people": chat["participants"]})


def make_channel(app, rng):
    app.do("create_channel", team_id="team_1", form={"name": "Slip", "privacy": "standard"})
    room = app.state["channels"][-1]["channelId"]
    app.do("send", room_id=room, slot="", form={"content": "Slip"})
    yield
    app.do("delete_room", room_id=room)


def edit_channel(app, rng):
    channel = rng.choice(app.state["channels"])
    ids = {"team_id": channel["teamId"], "room_id": channel["channelId"]}
    app.do("edit_channel", form={"name": "Slip", "privacy": "private", "people": "user_2"}, **ids)
    yield
    form = {"name": channel["displayName"], "description": channel["description"], "privacy": "standard"}
    app.do("edit_channel", form=form, **ids)


def make_team(app, rng):
    app.do("create_team", form={"name": "Slip", "privacy": "public"})
    yield
    app.do("delete_team", team_id=app.state["teams"][-1]["teamId"])


def edit_team(app, rng):
    team = rng.choice(app.state["teams"])
    app.do(
        "edit_team",
        team_id=team["teamId"],
        form={"name": "Slip", "privacy": "public", "people": team["owners"]},
    )
    yield
    form = {"name": team["displayName"], "description": team["description"], "privacy": team["visibility"]}
    app.do("edit_team", team_id=team["teamId"], form=form | {"people": team["members"]})


def schedule(app, rng):
    app.do("create_meeting", form=_MEETING)
    meeting = app.state["meetings"][-1]["meetingId"]
    app.do("edit_meeting", meeting_id=meeting, form=_MEETING | {"end": "4 PM"})
    yield
    app.do("cancel_meeting", meeting_id=meeting)


def respond(app, rng):
    app.do("respond", meeting_id="meeting_1", rsvp=rng.choice(("declined", "pending")))
    yield
    app.do("respond", meeting_id="meeting_1", rsvp="accepted")


def read_notifications(app, rng):
    unread = [each["notificationId"] for each in app.state["notifications"] if not each["isRead"]]
    app.do("open_notification", notification_id=unread[0])
    app.do("read_all")
    yield
    for each in unread:
        app.do("mark_unread", notification_id=each)


def change_account(app, rng):
    me = app.state["currentUser"]
    app.do("set_presence", presence="dnd")
    app.do("set_status", form={"status": "Slip", "emoji": "☕"})
    app.do("save_profile", form={"name": "Slip"})
    app.do("set_option", group="privacy", name="readReceipts")
    yield
    app.do("set_presence", presence=me["presence"])
    app.do("clear_status")
    app.do("save_profile", form={"name": me["displayName"], "job": me["jobTitle"]})
    app.do("set_option", group="privacy", name="readReceipts", value="on")
