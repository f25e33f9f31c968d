ME = "user_admin"
BROWSING = ("stories/*/viewed", "notifications/*/read", "conversations/*/unreadCount")
FINAL = {}


def _someone(app, rng):
    return rng.choice([person for person in app.state["users"] if person != ME])


def _twice(app, action, **args):
    app.do(action, **args)
    yield
    app.do(action, **args)


def like(app, rng):
    yield from _twice(app, "like", post=rng.choice(app.state["posts"])["id"])


def like_comment(app, rng):
    post = rng.choice([post for post in app.state["posts"] if post["comments"]])
    yield from _twice(app, "like", post=post["id"], comment=post["comments"][0]["id"])


def save(app, rng):
    yield from _twice(app, "save", post=rng.choice(app.state["posts"])["id"])


def follow(app, rng):
    yield from _twice(app, "follow", person=_someone(app, rng))


def comment(app, rng):
    post = app.state["posts"][0]["id"]
    app.do("add_comment", post=post, form={"text": "Slip"})
    yield
    app.do("delete_comment", post=post, comment=app.state["posts"][0]["comments"][-1]["id"])


def create_post(app, rng):
    app.do("show", photo="https://a.example/x.jpg")
    app.do("create_post", form={"caption": "Slip"})
    app.do("save", post=app.state["posts"][0]["id"])
    yield
    app.do("delete_post", post=app.state["posts"][0]["id"])


def edit_post(app, rng):
    post = rng.choice([post for post in app.state["posts"] if post["userId"] == ME])
    app.do("edit_post", post=post["id"], form={"caption": "Slip", "altText": "Slip", "hideLikes": "on"})
    yield
    app.do("edit_post", post=post["id"], form={name: post[name] for name in ("caption", "location")})


def edit_profile(app, rng):
    form = {name: app.state["users"][ME][name] for name in ("username", "name", "website", "bio", "avatar")}
    app.do("edit_profile", form=form | {"username": "slip", "bio": ""})
    yield
    app.do("edit_profile", form=form)


def save_under_another_account(app, rng):
    post = rng.choice(app.state["posts"])["id"]
    app.do("switch_account", person=_someone(app, rng))
    app.do("save", post=post)
    yield
    app.do("save", post=post)
    app.do("switch_account", person=ME)


def send(app, rng):
    chat, kept = rng.choice(app.state["conversations"])["id"], len(app.state["messages"])
    app.do("send_text", chat=chat, form={"message": "Slip"})
    app.do("send_heart", chat=chat)
    app.do("share_post", post=app.state["posts"][0]["id"], form={"chat": chat})
    app.do("show", photo="https://a.example/x.jpg")
    app.do("send_photo", chat=chat)
    yield
    for message in app.state["messages"][kept:]:
        app.do("unsend", message=message["id"])


def write_to_a_new_group(app, rng):
    app.do("start_chat", form={"people": [person for person in app.state["users"] if person != ME][:3]})
    chat = app.state["conversations"][-1]["id"]
    app.do("send_heart", chat=chat)
    yield
    app.do("unsend", message=app.state["messages"][-1]["id"])


def start_chat(app, rng):
    app.do("start_chat", form={"people": [person for person in app.state["users"] if person != ME][:4]})
    yield
    app.do("delete_chat", chat=app.state["conversations"][-1]["id"])
