"""The catalog of `food_delivery`: restaurants, past orders and saved addresses."""

from __future__ import annotations

from typing import Any

from cuakit.authoring import Step, any_of, click, created, element, exactly, fill, point, removed, text, value
from cuakit.generate import (
    ELSEWHERE,
    Account,
    Catalog,
    Change,
    Choice,
    Day,
    Flag,
    Kind,
    Link,
    Note,
    Number,
    Place,
    Record,
    Start,
    Text,
    World,
)
from cuakit.generate.catalogs.shared import at, combined

SPECIALS = {
    "Italian": "Mushroom Ravioli",
    "Mexican": "Fish Tacos",
    "Indian": "Paneer Korma",
    "Korean": "Beef Bibimbap",
}
# What every restaurant serves besides its special. Whole dollars make every tip a whole number of cents.
MENU = {
    "Garden Salad": 9,
    "Pumpkin Soup": 8,
    "Dumpling Platter": 11,
    "Roast Chicken": 14,
    "Veggie Wrap": 10,
    "Baked Cod": 13,
    "Noodle Bowl": 12,
    "Falafel Box": 7,
}
EXTRAS = ("Fresh herbs", "Hot sauce", "Lime slices")
TOWNS = {"Fresno": "93701", "Modesto": "95354", "Salinas": "93901"}
STREETS = combined(
    ("48 {} Road", "215 {} Drive", "903 {} Court"), ("Mulberry", "Canal", "Foundry", "Prairie")
)
CARDS = {"Personal card": "3018", "Company card": "7754", "Travel card": "9260"}
CODES = {"NOSH": 2, "HUNGRY": 3, "CRAVING": 4}

HOME, ORDERS, PROFILE = (
    Place([click("link", page, within=element("navigation", "Main"))])
    for page in ("Home", "Orders", "Account")
)

CUISINE = Choice(
    "cuisine",
    list(SPECIALS),
    noun="cuisine",
    that=("{value} {noun}", "serving {value} food"),
    ask=("What cuisine does {it} serve?", "What kind of food is {it} listed under?"),
)
RATING = Number(
    "rating",
    [tenths / 10 for tenths in range(28, 50)],
    above="rated above {value}",
    below="rated below {value}",
    most=("highest-rated {noun}", "best-rated {noun}"),
    least="lowest-rated {noun}",
    ask="What is the star rating of {it}?",
)
DISTANCE = Number(
    "distance",
    [tenths / 10 for tenths in range(4, 60)],
    above="more than {value} miles away",
    below="less than {value} miles away",
    most=("farthest {noun}", "most distant {noun}"),
    least=("nearest {noun}", "closest {noun}"),
    ask="How many miles away is {it}?",
)
FEE = Number(
    "fee",
    [cents / 100 for cents in range(50, 700, 25)],
    is_money=True,
    above="with a delivery fee above {value}",
    below="with a delivery fee under {value}",
    most="with the highest delivery fee",
    least="with the lowest delivery fee",
    ask=("What is the delivery fee at {it}?", "How much does {it} charge for delivery?"),
)
FAVORITE = Flag("favorite", yes="in my favorites", no="that {is} not in my favorites")
RESTAURANT = Kind(
    "restaurant",
    nouns=("restaurant", "restaurants"),
    names=combined(
        ("{} Kitchen", "{} Canteen", "{} Eatery"), ("Bluebird", "Redgate", "Windmill", "Starling", "Ivy Lane")
    ),
    name_is="name",
    called=("the restaurant “{name}”", "{name}"),
    listed=lambda restaurant: HOME,
    fields=[CUISINE, RATING, DISTANCE, FEE, FAVORITE],
    count=(8, 11),
)

SELLER = Link(
    "restaurant",
    RESTAURANT,
    noun="restaurant",
    that="from {value}",
    through="from {it}",
    ask="From which restaurant was {it}?",
)
PLACED = Day(
    "placed",
    range(-50, 0),
    above="placed after {value}",
    below="placed before {value}",
    most=("most recent {noun}", "latest {noun}"),
    least=("oldest {noun}", "earliest {noun}"),
    ask="On what date did I place {it}?",
)
COST = Number(
    "cost",
    [cents / 100 for cents in range(3000, 7000, 125)],
    is_money=True,
    above="with a total above {value}",
    below="with a total under {value}",
    most="most expensive {noun}",
    least="cheapest {noun}",
    ask="What was the total of {it}?",
    total="How much did I spend altogether on {it}?",
)
RATED = Flag("rated", yes="that I have rated", no="that I have not rated", share=0.4)
ORDER = Kind(
    "order",
    nouns=("past order", "past orders"),
    names=[f"FW-{number}" for number in range(5107, 5900, 37)],
    name_is="order number",
    called=("order {name}", "my order {name}"),
    listed=lambda order: ORDERS,
    fields=[SELLER, PLACED, COST, RATED],
    count=(6, len(MENU)),
)

TOWN = Choice("city", list(TOWNS), noun="city", that="in {value}", ask="In which city is {it}?")
DIRECTIONS = Note(
    "directions",
    ("The entrance is around the back.", "Parking is across the street.", "Look for the green awning."),
    of="the {noun} given in the drop-off instructions of {it}",
)
ADDRESS = Kind(
    "address",
    nouns=("saved address", "saved addresses"),
    names="Apartment Office Grandma Boathouse Campus Clinic Cottage Theater Stables Warehouse".split(),
    name_is="label",
    called=("my “{name}” address", "the address labeled “{name}”"),
    listed=lambda address: PROFILE,
    fields=[TOWN, DIRECTIONS],
    count=(4, 5),
)
LABEL = ADDRESS.new_name("address label")
DISH = Choice("dish", list(MENU), noun="dish")
STREET = Text("street", combined(("67 {} Place", "340 {} Way"), ("Tanner", "Beacon")), noun="street address")
CARD = Choice("card", list(CARDS), noun="payment method")
ACCOUNT = Account(CARD)


def _menu(restaurant: Record) -> Place:
    return Place([click("link", restaurant.name)], HOME)


def _key(restaurant: Record, dish: str) -> str:
    return f"{restaurant.id}-{dish.split()[-1].lower()}"


def _heart(restaurant: Record) -> list[Step]:
    return [click("button", "favorites", within=element("article", restaurant.name))]


@RESTAURANT.operation(
    "add {it} to my favorites", "save {it} as a favorite", "mark {it} as a favorite", needs={FAVORITE: False}
)
def favorite(restaurant: Record) -> Change:
    path = f'user/favoriteRestaurantIds/"{restaurant.id}"'
    return Change(HOME, _heart(restaurant), [value(f"{restaurant.name} is a favorite", path, restaurant.id)])


@RESTAURANT.operation("remove {it} from my favorites", "take {it} off my favorites", needs={FAVORITE: True})
def unfavorite(restaurant: Record) -> Change:
    path = f'user/favoriteRestaurantIds/"{restaurant.id}"'
    return Change(HOME, _heart(restaurant), [removed(f"{restaurant.name} is no favorite", path)])


# A cart is for one restaurant, and placing an order empties it.
@RESTAURANT.operation(
    "put one {dish} from {it} in my cart, with the extra “{extra}” and the note “{note}”, but don't check out",
    "without ordering yet, add one {dish} from {it} to my cart, with “{extra}” and the instructions “{note}”",
    takes=[
        DISH,
        Choice("extra", EXTRAS),
        Text("note", ("No onions", "Extra napkins", "Keep it mild", "Skip the garnish")),
    ],
    indirect="without ordering yet, add {dish} to my cart from {it}, with “{extra}” and the note “{note}”",
    single=True,
    final=True,
)
def add_to_cart(restaurant: Record, dish: str, extra: str, note: str) -> Change:
    steps = [click("button", dish), click("checkbox", extra), fill("Special instructions", note)]
    check = created(
        "cart/items",
        point("the dish is in the cart", {"menuItemId": _key(restaurant, dish), "quantity": 1}),
        point("it has the extra", {"selectedOptions": exactly({"optionName": extra})}),
        point("it has the note", {"specialInstructions": text(note)}),
    )
    return Change(_menu(restaurant), [*steps, click("button", "Add to cart")], [check])


def _order(restaurant: Record, dish: str, mode: str, steps: list[Step], *details: dict[str, Any]) -> Change:
    to_checkout = [
        click("button", mode.title(), within=element("group", "Order type")),
        click("button", dish),
        click("button", "Add to cart"),
        click("button", "Cart,"),
        click("button", "Go to checkout"),
    ]
    line = {"menuItemId": _key(restaurant, dish), "quantity": 1}
    check = created(
        "orders",
        point(
            f"there is a {mode} order at {restaurant.name}",
            {"restaurantId": restaurant.id, "deliveryMode": mode},
        ),
        point("it is for the dish", {"items": exactly(line)}),
        *details,
    )
    steps = [*to_checkout, *steps, click("button", "Place order")]
    return Change(_menu(restaurant), steps, [check], then=ELSEWHERE)


@RESTAURANT.operation(
    "order one {dish} from {it} for delivery to my “{address}” address",
    "have one {dish} delivered from {it} to the address labeled “{address}”",
    takes=[DISH, Link("address", ADDRESS)],
    indirect="place an order at {it} for delivery to my “{address}” address, with one portion of {dish}",
    adds=[ORDER],
)
def order_delivery(restaurant: Record, dish: str, address: Record) -> Change:
    steps = [click("button", "Change address"), click("radio", address.name, within=element("dialog"))]
    return _order(
        restaurant, dish, "delivery", steps, point("it has the address", {"deliveryAddress/id": address.id})
    )


@RESTAURANT.operation(
    "order one {dish} from {it} for pickup, with the promo code {code} and a {tip} tip",
    "place a pickup order at {it} for one {dish}, using the code {code} and tipping {tip}",
    takes=[Choice("code", list(CODES), noun="promo code"), DISH, Choice("tip", ("15%", "20%", "25%"))],
    indirect="order one {dish} from {it} for pickup, with a {tip} tip and {code}",
    adds=[ORDER],
)
def order_pickup(restaurant: Record, code: str, dish: str, tip: str) -> Change:
    return _order(
        restaurant,
        dish,
        "pickup",
        [fill("Promo code", code), click("button", "Apply"), click("button", tip)],
        point("it has the discount", {"promoDiscount": CODES[code]}),
        point("it has the tip", {"tip": MENU[dish] * int(tip[:-1]) / 100}),
    )


def _on_order(order: Record, button: str) -> Step:
    card = element("article", f"{order.restaurant.name}, {order.placed:%b} {order.placed.day}")
    return click("button", button, within=card)


@ORDER.operation(
    "give {it} {stars} stars",
    "leave a {stars}-star rating on {it}",
    takes=[Number("stars", range(2, 6), noun="number of stars")],
    indirect="rate {it} with {stars}",
    needs={RATED: False},
)
def rate(order: Record, stars: int) -> Change:
    steps = [
        _on_order(order, "Rate order"),
        click("radio", f"{stars} stars"),
        click("button", "Submit rating"),
    ]
    return Change(ORDERS, steps, [value(f"{order.name} is rated", f"orders/{order.name}/rating", stars)])


@ORDER.operation(
    "add the review “{review}” to {it}, keeping the stars that I gave",
    "write “{review}” as my review of {it}, without changing the stars",
    takes=[
        Text(
            "review",
            ("Still warm when it came", "A little too salty", "Would order again", "Neatly packed"),
            noun="review",
        )
    ],
    indirect="without changing the stars, add {review} to {it}",
    needs={RATED: True},
)
def write_review(order: Record, review: str) -> Change:
    steps = [_on_order(order, "Edit rating"), fill("Review", review), click("button", "Submit rating")]
    return Change(
        ORDERS, steps, [value(f"{order.name} is reviewed", f"orders/{order.name}/review", text(review))]
    )


@ORDER.operation("remove my rating from {it}", "clear the rating that I gave {it}", needs={RATED: True})
def remove_rating(order: Record) -> Change:
    steps = [_on_order(order, "Edit rating"), click("button", "Remove rating")]
    return Change(ORDERS, steps, [value(f"{order.name} is not rated", f"orders/{order.name}/rating", None)])


@ORDER.operation(
    "put everything from {it} back in my cart, without checking out",
    "fill my cart with the items from {it}, but don't place the order",
    single=True,
    final=True,
)
def reorder(order: Record) -> Change:
    line = {key: _line(order)[key] for key in ("menuItemId", "quantity")}
    check = created("cart/items", point(f"the cart holds what {order.name} had", line))
    return Change(ORDERS, [_on_order(order, "Reorder")], [check], then=ELSEWHERE)


def _edit(address: Record, label: str, key: str, words: str) -> Change:
    steps = [click("button", f"Edit {address.name},"), fill(label, words), click("button", "Save address")]
    check = value(f"“{address.name}” has its new {key}", f"user/addresses/{address.id}/{key}", text(words))
    return Change(PROFILE, steps, [check])


@ADDRESS.operation(
    "replace the drop-off instructions for {it} with “{words}”",
    "change the drop-off instructions of {it} to just “{words}”",
    takes=[
        Text(
            "words",
            ("Text me on arrival", "Hand it to me", "Mind the dog", "Wait at the curb"),
            noun="wording",
        )
    ],
    indirect="replace the drop-off instructions for {it} with {words}",
    touches=[DIRECTIONS],
)
def set_instructions(address: Record, words: str) -> Change:
    return _edit(address, "Drop-off instructions", "instructions", words)


@ADDRESS.operation(
    "change the street of {it} to “{street}”",
    "correct the street line of {it} to “{street}”",
    takes=[STREET],
    indirect="change the street of {it} to {street}",
    single=True,
)
def set_street(address: Record, street: str) -> Change:
    return _edit(address, "Street address", "street", street)


@ADDRESS.operation(
    "relabel {it} as “{name}”",
    "change the label of {it} to “{name}”",
    sets=LABEL,
    indirect="give {it} {name}",
)
def relabel(address: Record, name: str) -> Change:
    return _edit(address, "Label", "label", name)


@ADDRESS.operation("delete {it}", "remove {it} from my account", alone=True)
def delete_address(address: Record) -> Change:
    steps = [click("button", f"Delete {address.name},"), click("button", "Delete", within=element("dialog"))]
    return Change(PROFILE, steps, [removed(f"“{address.name}” is deleted", f"user/addresses/{address.id}")])


@ACCOUNT.operation(
    "save {street} in {city}, CA as a new address labeled “{name}”",
    "add an address called “{name}”, at {street}, {city}, CA",
    takes=[STREET, LABEL, TOWN],
    indirect="save a new address in {city}, CA under the label “{name}”, with {street}",
    adds=[ADDRESS],
)
def add_address(account: Record, street: str, name: str, city: str) -> Change:
    steps = [
        click("button", "Add address"),
        fill("Label", name),
        fill("Street address", street),
        fill("City", city),
    ]
    check = created(
        "user/addresses",
        point(f"“{name}” is saved", {"label": text(name)}),
        point("it has the street", {"street": text(street)}),
        point("it has the city", {"city": text(city), "state": any_of(text("CA"), text("California"))}),
    )
    return Change(PROFILE, [*steps, click("button", "Save address")], [check])


@ACCOUNT.operation(
    "make my “{card}” the default payment method",
    "switch my default payment method to “{card}”",
    sets=CARD,
    indirect="make {card} my default",
)
def set_payment(account: Record, card: str) -> Change:
    check = value(f"“{card}” is the default", "user/defaultPaymentId", f"pay-{CARDS[card]}")
    return Change(PROFILE, [click("radio", card, within=element("region", "Wallet"))], [check])


@ACCOUNT.operation("sign me up for Forkway One", "start a Forkway One membership for me")
def join(account: Record) -> Change:
    check = value("the membership is active", "user/uberOneActive", True)
    return Change(PROFILE, [click("button", "Join Forkway One")], [check])


def _restaurant(restaurant: Record) -> dict[str, Any]:
    wait = 15 + 5 * round(restaurant.distance)
    return {
        "id": restaurant.id,
        "name": restaurant.name,
        "cuisineType": [restaurant.cuisine],
        "priceRange": "$" * restaurant.world.rng.randint(1, 2),
        "rating": restaurant.rating,
        "reviewCount": restaurant.world.rng.randint(60, 800),
        "deliveryFee": restaurant.fee,
        "distance": restaurant.distance,
        "deliveryTimeMin": wait,
        "deliveryTimeMax": wait + 10,
        "pickupTimeMin": 10,
        "pickupTimeMax": 20,
        "hours": "9:00 AM – 10:00 PM",
    }


def _dishes(restaurant: Record) -> list[dict[str, Any]]:
    special = SPECIALS[restaurant.cuisine]
    return [
        {
            "id": _key(restaurant, dish),
            "restaurantId": restaurant.id,
            "category": "House special" if dish == special else "Everyday menu",
            "name": dish,
            "price": price,
            "customizationGroups": [
                {"id": "extras", "name": "Extras", "options": [{"id": each, "name": each} for each in EXTRAS]}
            ],
        }
        for dish, price in ({special: 16} | MENU).items()
    ]


def _line(order: Record) -> dict[str, Any]:
    """Each order is for another dish, so that a cart shows which order it repeats."""
    dish = list(MENU)[order.number - 1]
    quantity = int((order.cost - order.restaurant.fee) * 0.75 // MENU[dish])
    return {
        "menuItemId": _key(order.restaurant, dish),
        "name": dish,
        "quantity": quantity,
        "unitPrice": MENU[dish],
        "totalPrice": quantity * MENU[dish],
    }


def _past_order(order: Record, addresses: list[dict[str, Any]]) -> dict[str, Any]:
    rng, line = order.world.rng, _line(order)
    food = line["totalPrice"]
    sums = {
        "subtotal": food,
        "serviceFee": round(food * 0.15, 2),
        "tax": round(food * 0.09, 2),
        "deliveryFee": order.restaurant.fee,
    }
    return sums | {
        "id": order.name,
        "restaurantId": order.restaurant.id,
        "restaurantName": order.restaurant.name,
        "items": [line],
        "tip": round(order.cost - sum(sums.values()), 2),
        "total": order.cost,
        "status": "delivered",
        "placedAt": at(order.placed, 18, 5 * order.number),
        "deliveredAt": at(order.placed, 19, 5 * order.number),
        "deliveryAddress": dict(rng.choice(addresses)),
        "deliveryMode": "delivery",
        "paymentMethod": rng.choice(list(CARDS)),
        "rating": rng.randint(3, 5) if order.rated else None,
        "review": None,
    }


def state(world: World) -> dict[str, Any]:
    (account,) = world[ACCOUNT]
    # None is the default address, as that one cannot be deleted.
    addresses = [
        {"id": each.id, "label": each.name, "street": street, "apt": "", "city": each.city, "state": "CA"}
        | {"zip": TOWNS[each.city], "instructions": each.directions, "isDefault": False}
        for each, street in zip(world[ADDRESS], world.rng.sample(STREETS, len(STREETS)), strict=False)
    ]
    cart = dict.fromkeys(("restaurantId", "restaurantName", "scheduledTime", "promoCode"))
    return {
        "user": {
            "id": "user_1",
            "name": world.me.name,
            "email": world.me.email,
            "phone": "(559) 555-0163",
            "addresses": addresses,
            "defaultAddressId": "none",
            "paymentMethods": [
                {
                    "id": f"pay-{last}",
                    "type": "card",
                    "label": card,
                    "last4": last,
                    "isDefault": card == account.card,
                }
                for card, last in CARDS.items()
            ],
            "defaultPaymentId": f"pay-{CARDS[account.card]}",
            "uberOneActive": False,
            "favoriteRestaurantIds": [each.id for each in world[RESTAURANT] if each.favorite],
        },
        "categories": [{"id": f"cat-{cuisine.lower()}", "name": cuisine} for cuisine in SPECIALS],
        "restaurants": [*map(_restaurant, world[RESTAURANT])],
        "menuItems": [dish for restaurant in world[RESTAURANT] for dish in _dishes(restaurant)],
        "cart": cart | {"items": [], "deliveryMode": "delivery", "tipAmount": 0, "tipPercentage": 18},
        "orders": [_past_order(order, addresses) for order in world[ORDER]],
        "activeOrderId": None,
        "promotions": [
            {
                "id": code.lower(),
                "type": "discount",
                "title": f"${off} off",
                "code": code,
                "discountAmount": off,
            }
            for code, off in CODES.items()
        ],
        "reviews": [],
        "ui": {"selectedAddressId": addresses[0]["id"], "deliveryMode": "delivery", "recentSearches": []},
    }


CATALOG = Catalog(
    kinds=[RESTAURANT, ORDER, ADDRESS, ACCOUNT],
    state=state,
    starts=[
        Start("/", HOME, lambda world: world[RESTAURANT][0].name),
        Start("/account", PROFILE, lambda world: world[ADDRESS][0].name),
    ],
    where="in my food delivery app",
    harmless=[
        f"ui/{key}"
        for key in ("searchQuery", "recentSearches", "activeFilters", "deliveryMode", "selectedAddressId")
    ],
)
