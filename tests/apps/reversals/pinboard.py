BROWSING = ("searchQuery", "selectedCategory", "notifications/*/read")
FINAL = {}


def _board(app, rng):
    return rng.choice([board for board in app.state["boards"] if board["pins"]])


def _twice(app, action, **args):
    app.do(action, **args)
    yield
    app.do(action, **args)


def save(app, rng):
    board = _board(app, rng)
    pin = rng.choice([pin["id"] for pin in app.state["pins"] if pin["id"] not in board["pins"]])
    app.do("save_pin", pin=pin, board=board["id"])
    yield
    app.do("remove_pin", pin=pin, board=board["id"])


def take_off(app, rng):
    board = _board(app, rng)
    app.do("remove_pin", pin=board["pins"][0], board=board["id"])
    yield
    app.do("save_pin", pin=board["pins"][0], board=board["id"])


def make_board(app, rng):
    app.do("create_board", pin=rng.choice(app.state["pins"])["id"], form={"name": "Slip"})
    yield
    app.do("delete_board", board=app.state["boards"][-1]["id"])


def delete_board_and_make_it_again(app, rng):
    board = _board(app, rng)
    app.do("delete_board", board=board["id"])
    yield
    app.do("create_board", pin=None, form={"name": board["name"]})
    for pin in board["pins"]:
        app.do("save_pin", pin=pin, board=app.state["boards"][-1]["id"])


def edit_board(app, rng):
    board = _board(app, rng)
    app.do("edit_board", board=board["id"], form={"name": "Slip", "description": "Slip", "secret": "on"})
    yield
    app.do("edit_board", board=board["id"], form={"name": board["name"]})


def make_section(app, rng):
    board = _board(app, rng)
    app.do("add_section", board=board["id"], form={"name": "Slip"})
    (section,) = (part["id"] for each in app.state["boards"] for part in each["sections"])
    app.do("move_to_section", pin=board["pins"][0], board=board["id"], section=section)
    app.do("rename_section", board=board["id"], section=section, form={"name": "Another"})
    yield
    app.do("delete_section", board=board["id"], section=section)


def merge(app, rng):
    source, target = rng.sample(app.state["boards"], 2)
    app.do("merge_board", board=source["id"], form={"into": target["id"]})
    yield
    app.do("archive_board", board=source["id"], archived=False)
    for pin in source["pins"]:
        if pin not in target["pins"]:
            app.do("remove_pin", pin=pin, board=target["id"])


def make_pin(app, rng):
    app.do("show", photo="https://a.example/x.jpg")
    app.do("create_pin", form={"title": "Slip", "board": _board(app, rng)["id"]})
    yield
    app.do("delete_pin", pin=app.state["pins"][0]["id"])


def edit_pin(app, rng):
    pin = rng.choice(app.state["pins"])
    form = {name: pin[name] for name in ("title", "description", "url", "altText")}
    app.do("edit_pin", pin=pin["id"], form={"title": "Slip"})
    yield
    app.do("edit_pin", pin=pin["id"], form=form | {"tags": ", ".join(pin["tags"])})


def like(app, rng):
    yield from _twice(app, "like", kind="pins", record_id=rng.choice(app.state["pins"])["id"])


def follow(app, rng):
    yield from _twice(app, "follow", person=rng.choice(app.state["users"][1:])["id"])


def comment(app, rng):
    app.do("add_comment", pin=rng.choice(app.state["pins"])["id"], form={"comment": "Slip"})
    yield
    app.do("delete_comment", comment=app.state["comments"][-1]["id"])


def edit_profile(app, rng):
    form = {name: app.state["currentUser"][name] for name in ("name", "username", "bio", "website", "avatar")}
    app.do("edit_profile", form={"name": "Slip"})
    yield
    app.do("edit_profile", form=form)


def message(app, rng):
    app.do("start_chat", person=rng.choice(app.state["users"][2:])["id"])
    chat = app.state["messages"][-1]["id"]
    app.do("send_message", chat=chat, form={"message": "Slip"})
    yield
    app.do("unsend", chat=chat, message=app.state["messages"][-1]["messages"][-1]["id"])


def start_chat(app, rng):
    app.do("start_chat", person=app.state["users"][1]["id"])
    yield
    app.do("delete_chat", chat=app.state["messages"][-1]["id"])
