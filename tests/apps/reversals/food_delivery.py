BROWSING = ("ui/searchQuery", "ui/recentSearches", "ui/activeFilters")
FINAL = {"advance": "an order moves on with time"}
_PARTS = ("label", "street", "apt", "city", "state", "zip", "instructions")


def _fill_cart(app, rng):
    dish = rng.choice([dish for dish in app.state["menuItems"] if not dish["customizationGroups"]])
    app.do("add_dish", dish_id=dish["id"])
    return app.state["cart"]["items"][-1]["id"]


def _form(address):
    return {name: address[name] for name in _PARTS}


def favorite(app, rng):
    place = rng.choice(app.state["restaurants"])["id"]
    app.do("toggle_favorite", place_id=place)
    yield
    app.do("toggle_favorite", place_id=place)


def switch_mode(app, rng):
    mode = app.state["ui"]["deliveryMode"]
    app.do("set_mode", mode="pickup" if mode == "delivery" else "delivery")
    yield
    app.do("set_mode", mode=mode)


def pick_address(app, rng):
    app.do("pick_address", address_id=rng.choice(app.state["user"]["addresses"][1:])["id"])
    yield
    app.do("pick_address", address_id="addr_1")


def add_address(app, rng):
    app.do("save_address", address_id=None, form={"label": "Slip", "street": "1 Elm", "city": "Davis"})
    added = app.state["user"]["addresses"][-1]["id"]
    app.do("pick_address", address_id=added)
    yield
    app.do("delete_address", address_id=added)


def edit_address(app, rng):
    address = rng.choice(app.state["user"]["addresses"])
    app.do("save_address", address_id=address["id"], form=_form(address) | {"street": "1 Elm"})
    yield
    app.do("save_address", address_id=address["id"], form=_form(address))


def delete_address_and_add_it_again(app, rng):
    address = rng.choice(app.state["user"]["addresses"][1:])
    app.do("delete_address", address_id=address["id"])
    yield
    app.do("save_address", address_id=None, form=_form(address))


def pick_payment(app, rng):
    app.do("pick_payment", method_id="pay_2")
    yield
    app.do("pick_payment", method_id="pay_1")


def edit_profile(app, rng):
    form = {name: app.state["user"][name] for name in ("name", "email", "phone")}
    app.do("save_profile", form=form | {"name": "Slip"})
    yield
    app.do("save_profile", form=form)


def join(app, rng):
    app.do("set_membership", active=True)
    yield
    app.do("set_membership", active=False)


def add_dish(app, rng):
    line = _fill_cart(app, rng)
    app.do("step_line", line_id=line, by=1)
    yield
    app.do("remove_line", line_id=line)


def reorder(app, rng):
    app.do("reorder", order_id=rng.choice(app.state["orders"])["id"])
    yield
    app.do("clear_cart")


def place_order(app, rng):
    mode = app.state["ui"]["deliveryMode"]
    app.do("set_mode", mode="delivery")
    _fill_cart(app, rng)
    app.do("place_order")
    yield
    app.do("cancel_order", order_id=app.state["activeOrderId"])
    app.do("set_mode", mode=mode)


def rate(app, rng):
    order = rng.choice([order for order in app.state["orders"] if order["status"] == "delivered"])
    app.do("rate_order", order_id=order["id"], form={"rating": "1", "review": "Slip"})
    yield
    app.do("remove_rating", order_id=order["id"])
    if order["rating"]:
        app.do("rate_order", order_id=order["id"], form={"rating": str(order["rating"])})
