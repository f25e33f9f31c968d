"""The catalog of `grocery`: one store's products, shopping lists with their items, and past orders."""

from __future__ import annotations

from typing import Any

from cuakit.authoring import Step, click, created, element, exactly, fill, point, removed, text, value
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
    Someone,
    Start,
    Text,
    World,
)
from cuakit.generate.catalogs.shared import ago, at, combined

STORE = "Thistle Provisions"
SHELVES = {
    "Pantry": [
        *combined(("Apricot {}", "Plum {}", "Ginger {}"), ("Jam", "Granola", "Syrup")),
        *combined(("Lentil {}", "Barley {}"), ("Soup", "Crackers")),
    ],
    "Chilled": combined(("Peach {}", "Mango {}", "Cherry {}"), ("Yogurt", "Juice", "Kombucha")),
}
DEPARTMENTS = {name: department for department, names in SHELVES.items() for name in names}
ADDRESSES = {"Apartment": "52 Lockkeeper Road", "Office": "700 Granary Avenue", "Lake house": "9 Otter Trail"}
COUPONS = {"Pantry restock": 4, "Chilled treats": 2, "Weekend basket": 6, "Midweek top-up": 3}

# Searching for nothing lists every product.
PRODUCTS = Place([click("button", "Search")])
CART = Place([click("button", "Open cart")], leave=[click("button", "Close")])
LISTS, ORDERS, DEALS, PROFILE = (
    Place([click("link", page, within=element("navigation", "Main"))])
    for page in ("Lists", "Orders", "Deals", "Account")
)


def _details(product: Record) -> Place:
    return Place([click("button", product.name)], PRODUCTS, [click("button", "Close")])


def opened(checklist: Record) -> Place:
    return Place([click("link", checklist.name, within=element("navigation", "Your lists"))], LISTS)


BRAND = Choice(
    "brand",
    ("Hearthwell", "Larkfield", "Northmill", "Oxbow"),
    noun="brand",
    that=("from {value}", "made by {value}"),
    ask=("What brand is {it}?", "Which brand makes {it}?"),
)
PRICE = Number(
    "price",
    [cents / 100 for cents in range(175, 1000, 25)],
    is_money=True,
    above=("priced above {value}", "costing more than {value}"),
    below=("priced under {value}", "costing less than {value}"),
    most=("most expensive {noun}", "priciest {noun}"),
    least=("cheapest {noun}", "least expensive {noun}"),
    ask=("How much does {it} cost?", "What is the current price of {it}?"),
    total="At current prices, what would one of each of {it} cost together, before tax and fees?",
)
ORGANIC = Flag("organic", yes="organic {noun}", no="that {is} not organic")
ON_SALE = Flag("on_sale", yes="on sale", no="that {is} not on sale")
FAVORITE = Flag("favorite", yes="in my favorites")
IN_CART = Flag("in_cart", yes="in my cart", no="that {is} not in my cart")
PRODUCT = Kind(
    "product",
    nouns=("product", "products"),
    names=list(DEPARTMENTS),
    name_is="name",
    called=("the product “{name}”", "the {name}"),
    listed=lambda product: PRODUCTS,
    fields=[
        BRAND,
        PRICE,
        ORGANIC,
        ON_SALE,
        FAVORITE,
        IN_CART,
        Note(
            "description",
            ("Made in small batches.", "A longtime staff pick.", "Best enjoyed within a week of opening."),
            shown=_details,
            of="the {noun} given in the description of {it}",
        ),
    ],
)

STARTED = Day(
    "started",
    range(-60, -2),
    shown=opened,
    most="most recently created {noun}",
    least="oldest {noun}",
    ask="On what date did I create {it}?",
)
LIST = Kind(
    "list",
    nouns=("shopping list", "shopping lists"),
    names=combined(("{} prep", "{} extras"), ("Camping", "Potluck", "Brunch", "Game night", "Road trip")),
    name_is="name",
    called=("my “{name}” list", "the shopping list “{name}”"),
    listed=lambda checklist: LISTS,
    fields=[STARTED],
    count=(3, 4),
)
LIST_NAME = LIST.new_name("list name")

ON_LIST = Link(
    "checklist",
    LIST,
    noun="list",
    that="on my “{value}” list",
    through="on {it}",
    ask="Which of my shopping lists has {it}?",
)
CHECKED = Flag("checked", yes="that {is} checked off", no="unchecked {noun}")
ITEM = Kind(
    "item",
    nouns=("list item", "list items"),
    names=combined(
        ("Paper {}", "Bamboo {}", "Party {}"), ("plates", "cups", "straws", "napkins", "bowls", "trays")
    ),
    name_is="name",
    called=("the list item “{name}”", "the shopping list item “{name}”"),
    listed=lambda item: opened(item.checklist),
    fields=[ON_LIST, CHECKED],
    count=(8, 12),
)

SHOPPER = Someone(
    "shopper",
    noun="shopper",
    that="shopped by {value}",
    ask="Who was my shopper for {it}?",
    of="the shopper of {it}",
)
PLACED = Day(
    "placed",
    range(-60, -1),
    above="placed after {value}",
    below="placed before {value}",
    most="most recent {noun}",
    least="oldest {noun}",
    ask="On what date was {it} placed?",
)
ORDER = Kind(
    "order",
    nouns=("order", "orders"),
    names=[f"LD-{number}" for number in range(7203, 7900, 41)],
    name_is="order number",
    called=("order {name}", "my order {name}"),
    listed=lambda order: ORDERS,
    fields=[SHOPPER, PLACED],
    count=(4, 6),
)

QUANTITY = Number("quantity", (2, 3, 4), noun="quantity")
DESTINATION = Choice("address", list(ADDRESSES), noun="delivery address")
ACCOUNT = Account(DESTINATION)


def _on_tile(product: Record, button: str) -> Step:
    return click("button", button, within=element("article", product.name))


def _on_line(record: Record, button: str) -> Step:
    return click("button", button, within=element("listitem", record.name))


@PRODUCT.operation("add {it} to my favorites", "mark {it} as a favorite", needs={FAVORITE: False})
def favorite(product: Record) -> Change:
    check = value(f"{product.name} is a favorite", f'favorites/"{product.id}"', product.id)
    return Change(PRODUCTS, [_on_tile(product, "Add to favorites")], [check])


@PRODUCT.operation("remove {it} from my favorites", "drop {it} from my favorites", needs={FAVORITE: True})
def unfavorite(product: Record) -> Change:
    check = removed(f"{product.name} is no favorite", f'favorites/"{product.id}"')
    return Change(PRODUCTS, [_on_tile(product, "Remove from favorites")], [check])


@PRODUCT.operation(
    "add {it} to my cart, with a quantity of {quantity}",
    "put {quantity} units of {it} in my cart",
    takes=[QUANTITY],
    indirect="add {it} to my cart, in {quantity}",
    needs={IN_CART: False},
)
def add_to_cart(product: Record, quantity: int) -> Change:
    steps = [_on_tile(product, "Add to cart"), *[_on_tile(product, "Increase quantity")] * (quantity - 1)]
    check = created(
        "cart",
        point(f"{product.name} is in the cart", {"productId": product.id}),
        point("it has the quantity", {"quantity": quantity}),
    )
    return Change(PRODUCTS, steps, [check])


@PRODUCT.operation(
    "change the quantity of {it} in my cart to {quantity}",
    "raise the cart quantity of {it} to {quantity}",
    takes=[QUANTITY],
    indirect="raise the cart quantity of {it} to {quantity}",
    needs={IN_CART: True},
)
def set_quantity(product: Record, quantity: int) -> Change:
    check = value(f"{product.name} has its new quantity", f"cart/line-{product.id}/quantity", quantity)
    return Change(CART, [_on_line(product, "Increase quantity")] * (quantity - 1), [check])


@PRODUCT.operation("remove {it} from my cart", "take {it} out of my cart", needs={IN_CART: True})
def remove_from_cart(product: Record) -> Change:
    check = removed(f"{product.name} is out of the cart", f"cart/line-{product.id}")
    return Change(CART, [_on_line(product, "Remove")], [check])


def _tell_shopper(product: Record, step: Step, key: str, expected: Any) -> Change:
    check = value(f"{product.name} has its new {key}", f"cart/line-{product.id}/{key}", expected)
    return Change(CART, [_on_line(product, "Replacement and note"), step, click("button", "Save")], [check])


@PRODUCT.operation(
    "leave my shopper the note “{note}” on {it}",
    "in my cart, add the note “{note}” to {it}",
    takes=[
        Text(
            "note",
            ("Check the date", "No dented packs", "Bag it separately", "Take one from the back"),
            noun="note",
        )
    ],
    indirect="in my cart, give {it} {note}",
    needs={IN_CART: True},
)
def leave_note(product: Record, note: str) -> Change:
    return _tell_shopper(product, fill("Note for your shopper", note), "note", text(note))


@PRODUCT.operation(
    "in my cart, set {it} to be refunded rather than replaced if out of stock",
    "change the out-of-stock choice for {it} in my cart to a refund",
    needs={IN_CART: True},
)
def prefer_refund(product: Record) -> Change:
    return _tell_shopper(product, click("radio", "Refund"), "replacementPreference", "refund")


def _listed(checklist: Record, name: str) -> dict[str, Any]:
    entry = point(f"“{checklist.name}” has {name}", {"name": text(name), "checked": False})
    return created(f"shoppingLists/{checklist.id}/items", entry)


@PRODUCT.operation(
    "add {it} to my “{checklist}” list",
    "put {it} on the shopping list “{checklist}”",
    takes=[Link("checklist", LIST, noun="shopping list")],
    indirect="add {it} to {checklist}",
    adds=[ITEM],
)
def add_to_list(product: Record, checklist: Record) -> Change:
    steps = [click("button", "Add to list"), click("menuitem", checklist.name)]
    return Change(_details(product), steps, [_listed(checklist, product.name)])


def _path(item: Record) -> str:
    return f"shoppingLists/{item.checklist.id}/items/{item.id}"


@ITEM.operation("check {it} off", "mark {it} as checked", needs={CHECKED: False})
def check_off(item: Record) -> Change:
    check = value(f"“{item.name}” is checked", f"{_path(item)}/checked", True)
    return Change(opened(item.checklist), [click("checkbox", item.name)], [check])


@ITEM.operation("delete {it}", "remove {it}", alone=True)
def remove_item(item: Record) -> Change:
    check = removed(f"“{item.name}” is removed", _path(item))
    return Change(opened(item.checklist), [_on_line(item, "Remove")], [check])


@LIST.operation(
    "add the item “{entry}” to {it}",
    "write “{entry}” on {it}",
    takes=[Text("entry", ("Tin foil", "Matches", "Ice cubes", "Bug spray", "Trash bags"), noun="new item")],
    indirect="add {entry} to {it}",
    adds=[ITEM],
)
def add_item(checklist: Record, entry: str) -> Change:
    steps = [fill("Add an item", entry), click("button", "Add item")]
    return Change(opened(checklist), steps, [_listed(checklist, entry)])


@LIST.operation(
    "rename {it} to “{name}”",
    "change the name of {it} to “{name}”",
    sets=LIST_NAME,
    indirect="rename {it} to {name}",
)
def rename_list(checklist: Record, name: str) -> Change:
    steps = [click("button", "Rename"), fill("List name", name), click("button", "Save")]
    check = value(f"the list is called “{name}”", f"shoppingLists/{checklist.id}/name", text(name))
    return Change(opened(checklist), steps, [check], then=LISTS)


@LIST.operation("delete {it}", "get rid of {it}", alone=True)
def delete_list(checklist: Record) -> Change:
    steps = [click("button", "Delete list"), click("button", "Delete", within=element("dialog"))]
    check = removed(f"“{checklist.name}” is deleted", f"shoppingLists/{checklist.id}")
    return Change(opened(checklist), steps, [check], then=LISTS)


@ORDER.operation(
    "give the shopper of {it} {stars} stars",
    "leave a {stars}-star shopper rating on {it}",
    takes=[Number("stars", range(2, 6), noun="number of stars")],
    indirect="rate the shopper of {it} with {stars}",
)
def rate_shopper(order: Record, stars: int) -> Change:
    card = element("article", f"{order.placed:%b} {order.placed.day},")
    check = value(f"the shopper of {order.name} is rated", f"orders/{order.name}/shopperRating", stars)
    return Change(ORDERS, [click("button", f"{stars} stars", within=card)], [check])


@ACCOUNT.operation(
    "start a shopping list called “{name}” with “{first}” and “{second}” on it",
    "create the list “{name}” and add the items “{first}” and “{second}” to it",
    takes=[
        LIST_NAME,
        Text("first", ("Charcoal", "Sunscreen", "Batteries")),
        Text("second", ("Toothpicks", "Marshmallows", "Candles")),
    ],
    indirect="start a shopping list with the items “{first}” and “{second}”, under {name}",
    adds=[LIST, ITEM],
)
def create_list(account: Record, name: str, first: str, second: str) -> Change:
    steps = [click("button", "New list"), fill("List name", name), click("button", "Create list")]
    check = created(
        "shoppingLists",
        point(f"“{name}” exists", {"name": text(name)}),
        point("it has the two items", {"items": exactly({"name": text(first)}, {"name": text(second)})}),
    )
    return Change(LISTS, [*steps, *(fill("Add an item", f"{each}\n") for each in (first, second))], [check])


@ACCOUNT.operation(
    "switch my current delivery address to “{address}”",
    "choose my “{address}” address as the one to deliver to",
    sets=DESTINATION,
    indirect="choose {address} as the one to deliver to",
)
def deliver_to(account: Record, address: str) -> Change:
    steps = [click("button", "Deliver to"), click("menuitemcheckbox", address)]
    return Change(
        ELSEWHERE, steps, [value(f"deliveries go to “{address}”", "deliveryAddressId", _slug(address))]
    )


@ACCOUNT.operation(
    "clip the coupon “{coupon}”",
    "clip the “{coupon}” coupon for me",
    takes=[Choice("coupon", list(COUPONS), noun="coupon")],
    indirect="clip {coupon}",
)
def clip_coupon(account: Record, coupon: str) -> Change:
    check = value(f"“{coupon}” is clipped", f"deals/{_slug(coupon)}/isClipped", True)
    return Change(DEALS, [click("button", "Clip coupon", within=element("article", coupon))], [check])


def _slug(name: str) -> str:
    return name.lower().replace(" ", "-")


def _product(product: Record) -> dict[str, Any]:
    return {
        "id": product.id,
        "storeId": "store_1",
        "departmentId": _slug(DEPARTMENTS[product.name]),
        "name": product.name,
        "brand": product.brand,
        "description": product.description,
        "price": product.price,
        "originalPrice": product.price + 1 if product.on_sale else 0,
        "unitSize": f"{product.world.rng.choice((8, 12, 16))} oz",
        "isOrganic": product.organic,
        "isOnSale": product.on_sale,
        "inStock": True,
    }


def _list(checklist: Record) -> dict[str, Any]:
    items = [
        {"id": item.id, "productId": None, "name": item.name, "checked": item.checked, "quantity": 1}
        for item in checklist.world[ITEM]
        if item.checklist is checklist
    ]
    return {"id": checklist.id, "name": checklist.name, "createdAt": at(checklist.started), "items": items}


def _order(order: Record) -> dict[str, Any]:
    bought = order.world.rng.sample(order.world[PRODUCT], 4)
    subtotal = 2 * sum(product.price for product in bought)
    sums = {
        "subtotal": subtotal,
        "serviceFee": round(subtotal / 20, 2),
        "tax": round(subtotal * 0.0875, 2),
        "tip": 5,
    }
    return sums | {
        "id": order.name,
        "storeId": "store_1",
        "status": "delivered",
        "items": [
            {"productId": product.id, "productName": product.name, "price": product.price, "quantity": 2}
            for product in bought
        ],
        "total": round(sum(sums.values()), 2),
        "deliveryAddress": ADDRESSES["Apartment"],
        "deliveryDate": order.placed.isoformat(),
        "placedAt": at(order.placed),
        "deliveredAt": at(order.placed, 13),
        "shopperName": order.shopper.name,
        "shopperRating": None,
    }


def state(world: World) -> dict[str, Any]:
    me, (account,) = world.me, world[ACCOUNT]
    line = {"storeId": "store_1", "quantity": 1, "note": "", "replacementPreference": "best_match"}
    return {
        "user": {"id": "user_1", "firstName": me.first, "lastName": me.last, "email": me.email},
        "addresses": [
            {
                "id": _slug(label),
                "label": label,
                "street": street,
                "city": "Duluth",
                "state": "MN",
                "zip": "55802",
            }
            for label, street in ADDRESSES.items()
        ],
        "deliveryAddressId": _slug(account.address),
        # One store only, as a store that the draw left without products would sell them all.
        "stores": [
            {"id": "store_1", "name": STORE, "description": "A small grocer with a short, careful range."}
            | {"rating": 4.7, "deliveryTimeMin": 35, "deliveryTimeMax": 55, "categories": ["Groceries"]}
        ],
        "selectedStoreId": "store_1",
        "departments": [{"id": _slug(name), "storeId": "store_1", "name": name} for name in SHELVES],
        "products": [*map(_product, world[PRODUCT])],
        "favorites": [product.id for product in world[PRODUCT] if product.favorite],
        "cart": [
            line | {"id": f"line-{product.id}", "productId": product.id, "addedAt": ago(1)}
            for product in world[PRODUCT]
            if product.in_cart
        ],
        "shoppingLists": [*map(_list, world[LIST])],
        "orders": [*map(_order, world[ORDER])],
        "deals": [
            {"id": _slug(title), "title": title, "type": "dollar_off", "discountValue": off}
            | {"minPurchase": 10 * off, "isClipped": False}
            for title, off in COUPONS.items()
        ],
        "recipes": [],
    }


CATALOG = Catalog(
    kinds=[PRODUCT, LIST, ITEM, ORDER, ACCOUNT],
    state=state,
    starts=[
        Start("/search", PRODUCTS, lambda world: world[PRODUCT][0].name),
        Start("/lists", LISTS, lambda world: world[LIST][0].name),
    ],
    where="in my grocery app",
    harmless=[
        "searchQuery",
        "sortBy",
        "filters",
        "cartOpen",
        "activeModal",
        "activeModalData",
        "selectedDepartmentId",
    ],
)
