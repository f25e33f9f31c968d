import pytest

from cuakit.authoring import click, element, fill, press, select

STAMP, MS = "2026-03-11T10:30:01.000Z", 1773225001000
LINE = {"id": "c1", "productId": "p1", "storeId": "store_1", "quantity": 2}
AISLES = element("navigation", "Departments")


def product(id, name, price, **fields):
    return {
        "id": id,
        "storeId": "store_1",
        "departmentId": "dept_produce",
        "name": name,
        "price": price,
    } | fields


def market(**keys):
    entries = [
        {"id": "e1", "productId": "p2", "name": "Kale", "quantity": 3},
        {"id": "e2", "productId": "p3", "name": "Milk", "checked": True},
    ]
    ingredients = [
        {"name": "Apples", "productId": "p1"},
        {"name": "Milk", "productId": "p3"},
        {"name": "Salt"},
    ]
    return {
        "stores": [
            {"id": "store_1", "name": "Fernway", "deliveryFee": 3.99},
            {"id": "store_2", "name": "Harbor"},
        ],
        "products": [
            product("p1", "Apples", 4.5, isOnSale=True, brand="Sunhollow"),
            product("p2", "Kale", 2, isOrganic=True, tags=["greens"]),
            product("p3", "Milk", 3, departmentId="dept_dairy"),
        ],
        "orders": [{"id": "o1", "status": "delivered", "items": [{"productId": "p2", "quantity": 4}]}],
        "shoppingLists": [{"id": "l1", "name": "Weekly", "items": entries}],
        "recipes": [{"id": "r1", "title": "Pie", "ingredients": ingredients}],
        "deals": [{"id": "d1", "title": "Half off", "isClipped": False}],
    } | keys


@pytest.fixture
def app(open_app):
    return open_app("grocery", market())


def quantities(app):
    return [(line["productId"], line["quantity"]) for line in app.state["cart"]]


def test_routes_open_and_store_nothing(app):
    for route, words in {
        "/store/store_1": "On sale this week",
        "/cart": "Your cart is empty",
        "/checkout": "Tomorrow",
        "/orders": "View details",
        "/orders/o1": "4 × $2.00",
        "/order-status": "4 × $2.00",
        "/search": "All products",
        "/lists": "Weekly",
        "/deals": "Half off",
        "/recipes": "Pie",
        "/account": "Demo User",
        "/profile": "Demo User",
        "/buy-it-again": "Kale",
        "/favorites": "No products here",
        "/store/gone/department/gone": "Stores near you",
    }.items():
        assert words in app.go(route).text, route
    assert not app.changed


def test_stores_and_departments(app):
    app.do(click("link", "Harbor"), click("link", "Dairy & Eggs", within=AISLES))
    assert (app.route, app.names("article")) == ("/store/store_2/department/dept_dairy", ["Milk"])
    assert (app.state["selectedStoreId"], app.state["selectedDepartmentId"]) == ("store_2", "dept_dairy")
    app.do(click("button", "Shopping at"), click("menuitemcheckbox", "Fernway"))
    assert (app.state["selectedStoreId"], app.state["selectedDepartmentId"]) == ("store_1", None)


def test_search_sort_and_filters(app):
    def listed():
        return [name.split(",")[0] for name in app.names("article")]

    for term, found in (("sunh", ["Apples"]), ("greens", ["Kale"])):
        app.do(fill("Search products", f"{term}\n"))
        assert (listed(), app.state["searchQuery"]) == (found, term)
    app.do(
        click("button", "Clear search"), click("button", "Sort:"), click("menuitemcheckbox", "low to high")
    )
    assert (listed(), app.state["sortBy"]) == (["Kale", "Milk", "Apples"], "price_low")
    for label, key, found in (
        ("On sale", "onSale", "Apples"),
        ("Organic", "organic", "Kale"),
        ("Buy it", "buyItAgain", "Kale"),
    ):
        assert app.do(click("button", label)).state["filters"][key] is True
        assert listed() == [found]
        app.do(click("button", label))


def test_product_dialog_and_adding(app):
    app.go("/search").do(click("button", "Add to cart", within=element("article", "Kale")))
    rest = {
        "replacementPreference": "best_match",
        "specificReplacementId": None,
        "note": "",
        "addedAt": STAMP,
    }
    assert app.state["cart"] == [
        {"id": f"cart_{MS}", "productId": "p2", "storeId": "store_1", "quantity": 1} | rest
    ]
    app.do(click("button", "Kale"))
    assert (app.state["activeModal"], app.state["activeModalData"]) == ("product", market()["products"][1])
    app.do(click("button", "Add to favorites"), click("button", "Add to list"), click("menuitem", "Weekly"))
    assert (app.state["favorites"], app.state["shoppingLists"][0]["items"][-1]["productId"]) == (["p2"], "p2")
    app.do(click("button", "Increase quantity"), click("button", "Add to cart"))
    assert quantities(app) == [("p2", 3)]
    app.do(click("button", "Milk"), press("Escape"))
    assert (app.state["activeModal"], app.state["activeModalData"]) == (None, None)


def test_editing_the_cart(open_app):
    lines = [LINE, *(LINE | {"id": f"c{n}", "productId": f"p{n}", "quantity": 1} for n in (2, 3))]
    app, apples = open_app("grocery", market(cart=lines)), element("listitem", "Apples")
    app.do(click("button", "Open cart"), click("button", "Increase quantity", within=apples))
    assert app.changed == {"cartOpen", "cart/c1/quantity"}
    app.do(click("button", "Replacement and note", within=apples), click("radio", "specific"))
    app.do(select("Replacement", "Milk"), fill("Note", "Firm"), click("button", "Save"))
    chosen = {"replacementPreference": "pick_specific", "specificReplacementId": "p3"}
    assert app.state["cart"][0] == LINE | {"quantity": 3, "note": "Firm"} | chosen
    app.do(
        click("button", "Replacement and note", within=apples),
        click("radio", "Refund"),
        click("button", "Save"),
    )
    assert [app.state["cart"][0][key] for key in chosen] == ["refund", None]
    app.do(click("button", "Remove", within=apples))
    app.do(click("button", "Decrease quantity", within=element("listitem", "Kale")))
    assert quantities(app) == [("p3", 1)]
    app.do(click("button", "Clear cart"), click("button", "Close"))
    assert (app.state["cart"], app.state["cartOpen"]) == ([], False)


def test_adding_a_list_a_recipe_and_an_order(open_app):
    app, add_all = open_app("grocery", market(cart=[LINE]), "/lists"), click("button", "Add all to cart")
    assert quantities(app.do(add_all)) == [("p1", 2), ("p2", 3)]
    app.go("/recipes").do(click("link", "Pie"), add_all)
    assert quantities(app) == [("p1", 2), ("p2", 3), ("p3", 1)]
    app.go("/cart").do(click("button", "Clear cart")).go("/orders").do(add_all)
    assert quantities(app) == [("p2", 4)]


def test_checkout_and_afterwards(open_app):
    app = open_app("grocery", market(cart=[LINE], user={"instacartPlus": False}), "/checkout")
    assert "Choose a delivery time" in app.do(click("button", "Place order")).text
    app.do(
        click("radio", "Work"), click("tab", "Tomorrow"), click("radio", "Priority"), click("button", "$10")
    )
    window = {
        "id": "win_1_3",
        "start": "1:00 PM",
        "end": "3:00 PM",
        "available": True,
        "priority": True,
        "fee": 2,
    }
    assert app.state["selectedDeliverySlot"] == {"id": "slot_1", "date": "2026-03-12", "window": window}
    assert (app.state["deliveryAddressId"], app.state["shopperTip"]) == ("addr_2", 10)
    assert "Promo" not in app.text
    state = app.do(fill("Other tip", "7.5"), click("button", "Place order")).state
    item = {"productId": "p1", "productName": "Apples", "quantity": 2, "price": 4.5, "wasReplaced": False}
    assert state["orders"][0] == {
        "id": f"order_{MS + 3000}",
        "userId": "user_1",
        "storeId": "store_1",
        "storeName": "Fernway",
        "status": "placed",
        "items": [item | {"replacementProductName": None}],
        "itemCount": 1,
        "subtotal": 9,
        "serviceFee": 0.45,
        "deliveryFee": 5.99,
        "tip": 7.5,
        "tax": 0.79,
        "total": 23.73,
        "deliveryAddress": "Work",
        "deliveryDate": "2026-03-12",
        "deliveryWindow": "1:00 PM - 3:00 PM",
        "placedAt": "2026-03-11T10:30:04.000Z",
        **dict.fromkeys(("deliveredAt", "shopperName", "shopperRating")),
    }
    assert [state[key] for key in ("cart", "selectedDeliverySlot", "shopperTip")] == [[], None, 5]
    for status in ("shopping", "delivering", "delivered"):
        assert app.do(click("button", "Advance status")).state["orders"][0]["status"] == status
    assert app.do(click("button", "4 stars")).state["orders"][0]["shopperRating"] == 4


def test_lists(app):
    app.go("/lists").do(click("button", "New list"), fill("List name", "Party\n"))
    made = {"id": f"list_{MS}", "userId": "user_1", "name": "Party", "createdAt": STAMP, "updatedAt": STAMP}
    assert app.state["shoppingLists"][1] == made | {"items": []}
    (entry,) = app.do(fill("Add an item", "Ice\n")).state["shoppingLists"][1]["items"]
    assert [entry[key] for key in ("name", "productId", "checked", "quantity")] == ["Ice", None, False, 1]
    assert app.state["shoppingLists"][1]["updatedAt"] == entry["addedAt"] != STAMP
    app.do(click("button", "Delete list"), click("button", "Delete"))
    app.do(click("checkbox", "Kale"), click("button", "Remove Milk"))
    assert app.changed == {
        f"shoppingLists/l1/{path}" for path in ("updatedAt", "items/e1/checked", "items/e2")
    }


def test_account_and_deals(app):
    app.go("/account").do(click("button", "Add address"), fill("Label", "Gym"), fill("Street", "1 Elm\n"))
    assert "Enter a city" in app.text
    app.do(fill("City", "Davis\n"), click("button", "Delete address", within=element("listitem", "Work")))
    home, added = app.do(click("button", "Delete")).state["addresses"]
    blank = dict.fromkeys(("apt", "state", "zip", "deliveryInstructions"), "")
    typed = {"label": "Gym", "street": "1 Elm", "city": "Davis"}
    assert (home["id"], added) == (
        "addr_1",
        {"id": f"addr_{MS}", "userId": "user_1", "isDefault": False} | typed | blank,
    )
    profile = {"First name": "Ann", "Last name": "Lee", "Email": "ann@example.com", "Phone": "555"}
    app.do(
        click("button", "Edit profile"), *(fill(*pair) for pair in profile.items()), click("button", "Save")
    )
    assert [app.state["user"][key] for key in ("firstName", "lastName", "email", "phone")] == [
        *profile.values()
    ]
    assert app.go("/deals").do(click("button", "Clip coupon")).state["deals"][0]["isClipped"] is True


def test_older_shapes_are_read(open_app):
    state = {
        "user": {"name": "Ada Quill"},
        "currentStoreId": "s",
        "stores": [{"id": "x", "name": "Other"}, {"id": "s", "name": "Corner", "hours": "8am-9pm"}],
        "categories": [{"id": "c", "name": "Fruit"}],
        "products": [{"id": "p", "name": "Figs", "categoryId": "c", "unit": "lb", "price": 3}],
        "savedAddresses": [{"id": "a", "label": "Flat", "address": "7 Old Road"}],
        "cart": [{"productId": "p", "subPreference": "refund"}],
        "activeOrder": {"id": "o", "status": "received", "slot": "2pm-4pm", "created": 1767225600000},
    }
    app = open_app("grocery", state, "/store/s")
    assert all(words in app.text for words in ("Shopping at Corner", "Fruit", "7 Old Road", "8am-9pm"))
    assert "Refund" in app.go("/cart").text
    assert "Ada Quill" in app.go("/profile").text
    assert all(words in app.go("/order-status").text for words in ("2pm-4pm", "Jan 1, 2026"))
    assert app.do(click("button", "Advance status")).changed == {"activeOrder/status"}


def two_stores():
    state = market(
        cart=[LINE | {"note": "Firm", "replacementPreference": "refund"}, {"id": "c2", "productId": "p4"}]
    )
    state["products"].append(product("p4", "Cod", 6, storeId="store_2"))
    state["stores"][1]["minOrder"] = 10
    state["addresses"] = [
        {"id": "addr_1", "label": "Home", "street": "1 Elm", "deliveryInstructions": "Porch"}
    ]
    return state


def test_each_store_gets_its_own_order_and_holds_to_its_minimum(open_app):
    app = open_app("grocery", two_stores(), "/checkout")
    app.do(click("radio", "Priority"), fill("Other tip", "5.01"), click("button", "Place order"))
    assert ("Add $4.00 more from Harbor" in app.text, len(app.state["orders"])) == (True, 1)
    app.go("/cart").do(click("button", "Increase quantity", within=element("listitem", "Cod")))
    assert "$30.90" in app.go("/checkout").text
    orders = app.do(click("button", "Place order")).state["orders"][:2]
    assert [[order[key] for key in ("storeName", "subtotal", "tip", "total")] for order in orders] == [
        ["Fernway", 9, 2.51, 14.75],
        ["Harbor", 12, 2.5, 16.15],
    ]


def test_an_order_keeps_what_the_shopper_was_told_and_gives_it_back_when_cancelled(open_app):
    state = two_stores()
    del state["cart"][1]
    app = open_app("grocery", state, "/checkout").do(
        click("radio", "Priority"), click("button", "Place order")
    )
    assert all(words in app.text for words in ("Firm", "Refund", "Porch"))
    (line,) = app.do(click("button", "Cancel order"), click("button", "Yes, cancel it")).state["cart"]
    assert [line[key] for key in ("productId", "quantity", "note", "replacementPreference")] == [
        "p1",
        2,
        "Firm",
        "refund",
    ]
    assert app.state["orders"] == state["orders"]


def test_the_stored_department_and_search_follow_the_screen(app):
    app.go("/store/store_1/department/dept_dairy").do(click("link", "Deals"))
    assert app.state["selectedDepartmentId"] is None
    assert app.act("back").state["selectedDepartmentId"] == "dept_dairy"
    app.do(fill("Search products", "kale\n"), fill("Search products", "milk\n")).act("back")
    assert (app.state["selectedDepartmentId"], app.state["searchQuery"]) == (None, "kale")


def test_corrections(app):
    app.go("/lists").do(click("button", "Rename"), fill("List name", "Daily\n"))
    app.do(click("button", "Decrease quantity", within=element("listitem", "Kale")))
    assert app.changed == {f"shoppingLists/l1/{path}" for path in ("name", "updatedAt", "items/e1/quantity")}
    app.go("/orders").do(click("button", "4 stars"), click("button", "Remove rating"))
    app.go("/checkout").do(click("radio", "Priority"), click("button", "Clear time"))
    assert (app.state["orders"][0]["shopperRating"], app.state["selectedDeliverySlot"]) == (None, None)
    app.go("/account").do(
        click("button", "Edit address", nth=1), fill("Street", "1 Elm"), fill("City", "Davis\n")
    )
    state = app.do(click("button", "Delete address", nth=0), click("button", "Delete")).state
    assert [(each["street"], each["isDefault"]) for each in state["addresses"]] == [("1 Elm", True)]
    assert state["deliveryAddressId"] == state["user"]["defaultAddressId"] == "addr_2"


def test_nothing_is_invented(open_app):
    app = open_app("grocery", market())
    assert "Deliver to Home" in app.text
    assert "$0.00" not in app.text
    assert "0 reviews" not in app.go("/search").do(click("button", "Kale")).text
    assert "Deliver to 7 Old Road" in open_app("grocery", market(user={"address": "7 Old Road"})).text
