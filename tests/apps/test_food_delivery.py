import pytest

from cuakit.authoring import click, element, fill, press

FILTERS = element("toolbar")


def option(id, name, price, **fields):
    return {"id": id, "name": name, "priceModifier": price} | fields


def town(**keys):
    sizes = [option("s", "Small", 0, isDefault=True), option("l", "Large", 2.5)]
    extras = [option("o", "Olives", 1), option("b", "Basil", 0.5), option("e", "Egg", 1)]
    groups = [
        {"id": "g1", "name": "Size", "required": True, "maxSelections": 1, "options": sizes},
        {"id": "g2", "name": "Extras", "maxSelections": 2, "options": extras},
    ]
    pizza = {
        "id": "i1",
        "restaurantId": "rest_1",
        "name": "Pizza",
        "price": 10,
        "customizationGroups": groups,
    }
    roll = {"id": "i2", "restaurantId": "rest_2", "name": "Roll", "price": 8, "dietaryTags": ["Gluten-Free"]}
    forno = {"id": "rest_1", "name": "Forno", "cuisineType": ["Italian"], "rating": 4.1, "deliveryFee": 2.49}
    forno |= {"address": "5 Oven Lane", "pickupTimeMin": 10, "pickupTimeMax": 15}
    kumo = {"id": "rest_2", "name": "Kumo", "cuisineType": ["Sushi"], "rating": 4.8, "priceRange": "$$$"}
    eaten = {
        "menuItemId": "i1",
        "name": "Pizza",
        "quantity": 2,
        "unitPrice": 11,
        "selectedOptions": ["Large"],
    }
    order = {"id": "ord_1", "restaurantId": "rest_1", "status": "delivered", "items": [eaten], "total": 30}
    return {"restaurants": [forno, kumo], "menuItems": [pizza, roll], "orders": [order]} | keys


def cart():
    line = {"id": "c1", "menuItemId": "i1", "restaurantId": "rest_1", "name": "Pizza", "quantity": 2}
    line |= {
        "basePrice": 10,
        "totalPrice": 25,
        "selectedOptions": [{"optionName": "Large", "priceModifier": 2.5}],
    }
    return {"restaurantId": "rest_1", "restaurantName": "Forno", "items": [line]}


@pytest.fixture
def app(open_app):
    return open_app("food_delivery", town())


def choose(menu, item):
    return click("button", menu, within=FILTERS), click("menuitemcheckbox", item)


def test_routes_open_and_store_nothing(app):
    for route, words in {
        "/store/rest_1": "$2.49 delivery fee",
        "/restaurant/rest_2": "Roll",
        "/checkout": "Your cart is empty",
        "/orders": "Past orders",
        "/orders/ord_1": "$30.00",
        "/favorites": "Forno",
        "/offers": "SAVE5",
        "/account": "demo@example.com",
        "/store/gone": "Restaurants near you",
    }.items():
        assert words in app.go(route).text, route
    assert app.go("/search?category=Sushi").names("article") == ["Kumo"]
    assert not app.changed
    assert ("Roll from Kumo" in app.go("/search?q=roll").text, app.state["ui"]["searchQuery"]) == (
        True,
        "roll",
    )


def test_adding_dishes(app):
    app.do(click("link", "Forno"), click("button", "Pizza"), click("radio", "Large"))
    app.do(*(click("checkbox", name) for name in ("Olives", "Basil", "Egg")), click("button", "Add to cart"))
    assert "Choose up to 2 options" in app.text
    assert not app.changed
    app.do(click("checkbox", "Egg"), click("button", "Increase quantity"), fill("Special", "Hot"))
    app.do(click("button", "Add to cart · $28.00"), click("button", "Pizza"), click("button", "Add to cart"))
    first, second = app.state["cart"]["items"]
    assert first.pop("id") != second["id"]
    assert [chosen["optionName"] for chosen in first.pop("selectedOptions")] == ["Large", "Olives", "Basil"]
    assert first == {"menuItemId": "i1", "restaurantId": "rest_1", "name": "Pizza", "quantity": 2} | {
        "basePrice": 10,
        "totalPrice": 28,
        "specialInstructions": "Hot",
    }
    assert second["selectedOptions"] == [
        {"groupId": "g1", "groupName": "Size", "optionId": "s", "optionName": "Small", "priceModifier": 0}
    ]
    app.go("/store/rest_2").do(click("button", "Roll"), click("button", "Add to cart"))
    stored = app.state["cart"]
    assert (stored["restaurantId"], stored["restaurantName"], len(stored["items"])) == ("rest_2", "Kumo", 1)


def test_quantity_and_removal(open_app):
    app = open_app("food_delivery", town(cart=cart()))
    app.do(click("button", "Cart,"), click("button", "Increase quantity"))
    assert app.changed == {"cart/items/c1/quantity", "cart/items/c1/totalPrice"}
    assert app.state["cart"]["items"][0]["totalPrice"] == 37.5
    app.do(*[click("button", "Decrease quantity")] * 3)
    empty = {"restaurantId": None, "restaurantName": None, "items": []}
    assert app.state["cart"] == empty
    app.go("/orders").do(click("button", "Reorder"), click("button", "Remove"))
    assert app.state["cart"] == empty


def test_mode_and_clearing(open_app):
    app = open_app("food_delivery", town(cart=cart() | {"tipPercentage": 25, "promoCode": "X"}))
    app.do(click("button", "Pickup"), click("button", "Cart,"), click("button", "Clear cart"))
    assert app.state["ui"]["deliveryMode"] == "pickup"
    assert app.state["cart"] == {"restaurantId": None, "restaurantName": None, "items": []} | {
        "tipPercentage": 18,
        "promoCode": None,
        "deliveryMode": "pickup",
    }


def test_checkout_choices(open_app):
    app = open_app("food_delivery", town(cart=cart()), "/checkout")
    for code, reason in (("nope", "not valid"), ("SUSHI3", "another restaurant")):
        assert reason in app.do(fill("Promo code", f"{code}\n")).text
    assert not app.changed
    app.do(fill("Promo code", "first20\n"), fill("Custom tip", "3.5"), fill("Delivery instructions", "Knock"))
    written = {"promoCode": "first20", "promoDiscount": 5, "tipPercentage": 0, "tipAmount": 3.5}
    assert app.state["cart"] == cart() | written | {"deliveryInstructions": "Knock"}
    app.do(click("button", "20%"), click("button", "Remove promo code"), click("button", "Decrease quantity"))
    assert "$25.00 or more" in app.do(fill("Promo code", "SAVE5\n")).text
    assert [app.state["cart"][key] for key in written] == [None, 0, 20, 0]


def test_placing_and_tracking(open_app):
    app = open_app("food_delivery", town(cart=cart()), "/checkout")
    app.do(click("button", "Change address"), click("radio", "Work"), click("radio", "Online wallet"))
    app.do(fill("Promo code", "SAVE5\n"), click("button", "Place order"))
    state = app.state
    order = state["orders"][0]
    assert (state["activeOrderId"], app.route) == (order["id"], f"/orders/{order['id']}")
    sums = ("subtotal", "serviceFee", "deliveryFee", "tax", "tip", "promoDiscount", "total")
    assert [order[name] for name in sums] == [25, 3.75, 2.49, 2.25, 4.5, 5, 32.99]
    assert order["items"] == [
        {"menuItemId": "i1", "name": "Pizza", "quantity": 2, "unitPrice": 12.5, "totalPrice": 25}
        | {"selectedOptions": ["Large"], "specialInstructions": ""}
    ]
    assert (order["deliveryAddress"]["id"], order["paymentMethod"]) == ("addr_2", "Online wallet")
    assert (order["status"], order["deliveredAt"], order["rating"]) == ("placed", None, None)
    assert (order["placedAt"][11:19], order["estimatedDeliveryMin"][11:19]) == ("10:30:04", "10:50:04")
    assert (state["cart"]["items"], state["cart"]["promoCode"]) == ([], None)
    assert [method["isDefault"] for method in state["user"]["paymentMethods"]] == [False, True]
    for seconds, status in ((2, "placed"), (1, "confirmed"), (4, "preparing"), (6, "out_for_delivery")):
        assert app.act("wait", seconds=seconds).state["orders"][0]["status"] == status
    order = app.act("wait", seconds=9).state["orders"][0]
    assert (order["status"], order["deliveredAt"][11:19]) == ("delivered", "10:30:30")


def test_rating_and_reordering(app):
    app.go("/orders").do(click("button", "Rate order"), click("button", "Submit rating"))
    assert "Choose a number of stars" in app.text
    app.do(click("radio", "4 stars"), click("button", "Submit rating"))
    assert app.changed == {"orders/ord_1/rating"}
    app.do(click("button", "Edit rating"), fill("Review", "Good"), click("button", "Submit rating"))
    assert [app.state["orders"][0][key] for key in ("rating", "review")] == [4, "Good"]
    (line,) = app.do(click("button", "Reorder")).state["cart"]["items"]
    assert (app.route, line["totalPrice"], line["selectedOptions"][0]["optionId"]) == ("/checkout", 25, "l")


def test_search_filters_and_favorites(app):
    for term in ("a", "b", "Sushi", "kumo"):
        app.do(fill("Search Forkway", f"{term}\n"))
    assert app.state["ui"]["searchQuery"] == "kumo"
    assert app.state["ui"]["recentSearches"] == ["kumo", "b", "a", "Pizza", "Burgers"]
    app.do(click("button", "Add to favorites")).go("/").do(*choose("Sort", "Rating"))
    assert app.names("article") == ["Kumo", "Forno"]
    app.do(click("button", "Remove from favorites", within=element("article", "Forno")))
    assert app.state["user"]["favoriteRestaurantIds"] == ["rest_6", "rest_2"]
    app.do(*choose("Dietary", "Gluten-Free"), *choose("Price", "$$$"), *choose("Delivery fee", "Up to $2"))
    assert app.do(click("button", "Deals")).names("article") == ["Kumo"]
    chosen = {"sort": "rating", "priceRange": ["$$$"], "dietary": ["gluten_free"], "maxDeliveryFee": 2}
    assert app.state["ui"]["activeFilters"] == chosen | {"deals": True}
    cleared = app.do(click("button", "Clear filters")).state["ui"]["activeFilters"]
    assert list(cleared.values()) == ["recommended", [], [], None, False]


def test_account(app):
    app.go("/account").do(click("button", "Add address"), fill("Street", "1 Elm"), fill("City", "Davis\n"))
    added = app.state["user"]["addresses"][-1]
    assert added.pop("id").startswith("addr_")
    blank = dict.fromkeys(("apt", "zip", "instructions"), "")
    assert added == blank | {
        "label": "Home",
        "street": "1 Elm",
        "city": "Davis",
        "state": "CA",
        "isDefault": False,
    }
    assert "ui" not in app.state
    app.do(click("button", "Edit profile"), fill("Name", "Ann"), fill("Phone", "5"), fill("Email", "x\n"))
    assert "valid email" in app.text
    app.do(fill("Email", "ann@example.com\n"), click("button", "Join"), click("radio", "Work"))
    user = app.state["user"]
    assert [user[key] for key in ("name", "email", "phone", "uberOneActive")] == [
        "Ann",
        "ann@example.com",
        "5",
        True,
    ]
    assert (user["defaultAddressId"], app.state["ui"]["selectedAddressId"]) == ("addr_1", "addr_2")


def test_older_shapes_are_read(open_app):
    line = {"cartItemId": "c", "menuItem": {"id": "i", "name": "Pho", "price": 9}, "quantity": 2}
    line |= {"modifiers": {"size": {"name": "Big", "price": 1}}, "instructions": "No lime"}
    order = {
        "id": "o",
        "restaurantId": "r",
        "created": 1767225600000,
        "total": {"total": 21.5},
        "items": [line],
    }
    state = {
        "restaurants": [{"id": "r", "name": "Saigon", "cuisine": "Vietnamese", "deliveryTime": "5-9 min"}],
        "user": {"addresses": ["7 Old Road"]},
        "favorites": ["r"],
        "cart": {"restaurantId": "r", "items": [line]},
        "orders": [order],
        "ui": {"activeFilters": {"dietary": ["gluten-free"]}},
    }
    app = open_app("food_delivery", state).do(*choose("Dietary", "Gluten-Free"), click("button", "Cart,"))
    assert all(words in app.text for words in ("Pho", "Big", "No lime", "$20.00"))
    assert all(words in app.do(press("Escape")).text for words in ("Vietnamese", "5-9 min", "7 Old Road"))
    assert app.do(click("button", "Remove from favorites")).state["user"]["favoriteRestaurantIds"] == []
    assert "$21.50 · Jan 1, 2026" in app.go("/orders").text


def test_a_promotion_follows_the_cart(open_app):
    app = open_app("food_delivery", town(cart=cart()), "/checkout")
    more, less = click("button", "Increase quantity"), click("button", "Decrease quantity")
    assert app.do(fill("Promo code", "FIRST20\n"), more).state["cart"]["promoDiscount"] == 7.5
    assert app.do(less, less).state["cart"]["promoDiscount"] == 0
    assert "needs a subtotal of $15.00" in app.text
    assert app.do(more).state["cart"]["promoDiscount"] == 5


def test_a_restaurants_code_stays_with_it_and_free_delivery_is_credited(open_app):
    state = town(cart=cart())
    state["restaurants"][0]["promotions"] = [{"id": "p", "type": "free_delivery", "code": "RIDE"}]
    app = open_app("food_delivery", state, "/checkout").do(fill("Promo code", "RIDE\n"))
    assert app.state["cart"]["promoDiscount"] == 2.49
    assert app.do(click("button", "Pickup")).state["cart"]["promoDiscount"] == 0
    assert app.do(click("button", "Delivery")).state["cart"]["promoDiscount"] == 2.49
    app.go("/store/rest_2").do(click("button", "Roll"), click("button", "Add to cart"))
    assert app.state["cart"]["promoDiscount"] == 0


def test_pickup_has_no_fee_courier_or_address(open_app):
    app = open_app("food_delivery", town(cart=cart()), "/checkout").do(click("button", "Pickup"))
    assert not any(words in app.text for words in ("Delivery fee", "Change address", "courier"))
    order = app.do(click("button", "Place order")).state["orders"][0]
    assert (order["deliveryFee"], order["deliveryPerson"], order["total"]) == (0, None, 35.5)
    assert order["estimatedDeliveryMin"][11:16] == "10:40"
    assert all(words in app.text for words in ("Ready for pickup", "5 Oven Lane"))
    assert not any(words in app.text for words in ("Out for delivery", "Arriving", "Refresh"))


@pytest.mark.parametrize(
    ("field", "reason"), [("isOpen", "is closed"), ("supportsPickup", "Switch to delivery")]
)
def test_an_order_that_cannot_be_made_is_refused(open_app, field, reason):
    state = town(cart=cart() | {"deliveryMode": "pickup"})
    state["restaurants"][0][field] = False
    app = open_app("food_delivery", state, "/checkout")
    assert reason in app.do(click("button", "Place order")).text
    assert not app.changed


def test_an_order_keeps_its_note_adds_up_and_can_be_cancelled(open_app):
    basket = cart()
    basket["items"][0]["totalPrice"] = 10.03  # each percentage of it rounds down
    basket["tipPercentage"] = 15
    app = open_app("food_delivery", town(cart=basket), "/checkout")
    order = app.do(fill("Delivery instructions", "Knock"), click("button", "Place order")).state["orders"][0]
    lines = [order[name] for name in ("subtotal", "serviceFee", "deliveryFee", "tax", "tip")]
    assert round(sum(lines), 2) == order["total"] == 16.43
    assert (order["deliveryAddress"]["instructions"], "Knock" in app.text) == ("Knock", True)
    state = app.do(click("button", "Cancel order"), click("button", "Yes, cancel it")).state
    assert (state["orders"][0]["status"], state["activeOrderId"]) == ("cancelled", None)
    assert app.act("wait", seconds=30).state["orders"][0]["status"] == "cancelled"


def test_addresses_and_ratings_can_be_taken_back(app):
    app.go("/account").do(click("button", "Edit Work"), fill("Street", "1 Elm"), fill("City", "Davis\n"))
    assert app.state["user"]["addresses"][1]["street"] == "1 Elm"
    state = app.do(click("radio", "Work"), click("button", "Delete Work"), click("button", "Delete")).state
    assert (len(state["user"]["addresses"]), state["ui"]["selectedAddressId"]) == (1, "addr_1")
    app.go("/orders").do(click("button", "Rate order"), click("radio", "4 stars"), click("button", "Submit"))
    assert (
        app.do(click("button", "Edit rating"), click("button", "Remove rating")).state["orders"][0]["rating"]
        is None
    )


def test_a_reorder_leaves_out_what_is_sold_out(open_app):
    state = town()
    state["menuItems"][0]["isAvailable"] = False
    app = open_app("food_delivery", state, "/orders").do(click("button", "Reorder"))
    assert ("1 sold-out item left out" in app.text, app.changed) == (True, set())


def test_what_is_not_known_is_not_shown(open_app):
    app = open_app("food_delivery", {"restaurants": [{"id": "r", "name": "Bare"}], "promotions": []})
    for route in ("/", "/store/r"):
        assert not any(words in app.go(route).text for words in ("0.0", "0 mi", "(0", " min", "$$"))


def test_the_stored_search_follows_back(app):
    app.do(fill("Search Forkway", "roll\n"), fill("Search Forkway", "pizza\n")).act("back")
    assert app.state["ui"]["searchQuery"] == "roll"


def test_reordering_cannot_grow_the_cart_without_end(open_app):
    state = town()
    state["orders"][0]["items"] *= 51
    app = open_app("food_delivery", state, "/orders").do(click("button", "Reorder"))
    assert ("at most 50" in app.text, app.changed) == (True, set())
