BROWSING = (
    *("searchQuery", "sortBy", "filters", "cartOpen", "activeModal", "activeModalData"),
    *("selectedStoreId", "selectedDepartmentId"),
)
FINAL = {"advance_order": "the shopper's work cannot be taken back"}
_PARTS = ("label", "street", "apt", "city", "state", "zip", "deliveryInstructions")


def _not_in_cart(app, rng):
    taken = {line["productId"] for line in app.state["cart"]}
    return rng.choice([product["id"] for product in app.state["products"] if product["id"] not in taken])


def _form(address):
    return {name: address[name] for name in _PARTS}


def _list_again(app, list_id, entry):
    app.do("list_product", list_id=list_id, product_id=entry["productId"])
    (holder,) = (each for each in app.state["shoppingLists"] if each["id"] == list_id)
    new = {"list_id": list_id, "entry_id": holder["items"][-1]["id"]}
    for _ in range(entry["quantity"] - 1):
        app.do("step_entry", by=1, **new)
    if entry["checked"]:
        app.do("tick_entry", **new)


def add_product(app, rng):
    app.do("add_shown_product", product_id=_not_in_cart(app, rng))
    yield
    app.do("step_line", line_id=app.state["cart"][-1]["id"], by=-1)


def add_several(app, rng):
    kept = len(app.state["cart"])
    app.do("add_recipe", recipe_id=rng.choice(app.state["recipes"])["id"])
    app.do("add_list", list_id=rng.choice(app.state["shoppingLists"])["id"])
    app.do("add_order", order_id=rng.choice(app.state["orders"])["id"])
    yield
    for line in app.state["cart"][kept:]:
        app.do("remove_line", line_id=line["id"])


def clear_cart(app, rng):
    lines = app.state["cart"]
    app.do("clear_cart")
    yield
    for line in rng.sample(lines, len(lines)):
        app.do("add_product", product_id=line["productId"], quantity=line["quantity"])


def instruct_the_shopper(app, rng):
    line = rng.choice(app.state["cart"])["id"]
    app.do("save_line", line_id=line, form={"preference": "refund", "note": "Slip"})
    yield
    app.do("save_line", line_id=line, form={"preference": "best_match"})


def place_order(app, rng):
    kept = len(app.state["orders"])
    product = _not_in_cart(app, rng)
    app.do("add_product", product_id=product, quantity=20)
    first = app.state["cart"][0]["productId"]
    app.do("add_product", product_id=first, quantity=20)
    app.do("pick_window", slot_id="slot_0", window_id="win_0_2")
    app.do("place_order")
    yield
    for order in app.state["orders"][:-kept]:
        app.do("cancel_order", order_id=order["id"])
    for line in app.state["cart"]:
        if line["productId"] in (product, first):
            app.do("step_line", line_id=line["id"], by=-20)


def choose_at_checkout(app, rng):
    app.do("pick_address", address_id="addr_2")
    app.do("pick_window", slot_id="slot_0", window_id="win_0_2")
    app.do("set_tip", amount=10)
    yield
    app.do("pick_address", address_id=app.state["user"]["defaultAddressId"])
    app.do("clear_window")
    app.do("set_tip", amount=5)


def rate(app, rng):
    order = rng.choice(app.state["orders"])
    app.do("rate_order", order_id=order["id"], stars=1)
    yield
    app.do("rate_order", order_id=order["id"], stars=order["shopperRating"])


def favorite_and_clip(app, rng):
    product, deal = _not_in_cart(app, rng), rng.choice(app.state["deals"])["id"]
    app.do("toggle_favorite", product_id=product)
    app.do("clip_deal", deal_id=deal)
    yield
    app.do("toggle_favorite", product_id=product)
    app.do("clip_deal", deal_id=deal)


def make_list(app, rng):
    app.do("create_list", form={"name": "Slip"})
    made = app.state["shoppingLists"][-1]["id"]
    app.do("add_entry", list_id=made, form={"entry": "Ice"})
    yield
    app.do("delete_list", list_id=made)


def rename_list(app, rng):
    chosen = rng.choice(app.state["shoppingLists"])
    app.do("rename_list", list_id=chosen["id"], form={"name": "Slip"})
    yield
    app.do("rename_list", list_id=chosen["id"], form={"name": chosen["name"]})


def remove_entry(app, rng):
    chosen = rng.choice(app.state["shoppingLists"])
    entry = rng.choice(chosen["items"])
    app.do("remove_entry", list_id=chosen["id"], entry_id=entry["id"])
    yield
    _list_again(app, chosen["id"], entry)


def change_entry(app, rng):
    chosen = rng.choice(app.state["shoppingLists"])
    entry = {"list_id": chosen["id"], "entry_id": rng.choice(chosen["items"])["id"]}
    app.do("tick_entry", **entry)
    app.do("step_entry", by=1, **entry)
    yield
    app.do("tick_entry", **entry)
    app.do("step_entry", by=-1, **entry)


def delete_list_and_make_it_again(app, rng):
    chosen = rng.choice(app.state["shoppingLists"])
    app.do("delete_list", list_id=chosen["id"])
    yield
    app.do("create_list", form={"name": chosen["name"]})
    for entry in chosen["items"]:
        _list_again(app, app.state["shoppingLists"][-1]["id"], entry)


def edit_address(app, rng):
    address = rng.choice(app.state["addresses"])
    app.do("save_address", address_id=address["id"], form=_form(address) | {"street": "1 Elm"})
    yield
    app.do("save_address", address_id=address["id"], form=_form(address))


def delete_the_default_address_and_add_it_again(app, rng):
    (address,) = (each for each in app.state["addresses"] if each["isDefault"])
    app.do("delete_address", address_id=address["id"])
    yield
    app.do("save_address", address_id=None, form=_form(address))
    for action in ("make_default", "pick_address"):
        app.do(action, address_id=app.state["addresses"][-1]["id"])


def edit_profile(app, rng):
    form = {name: app.state["user"][name] for name in ("firstName", "lastName", "email", "phone")}
    app.do("save_profile", form=form | {"firstName": "Slip"})
    yield
    app.do("save_profile", form=form)
