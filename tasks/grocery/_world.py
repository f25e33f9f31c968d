"""Six stores with about two hundred products, and one household's cart, orders and lists."""

from datetime import timedelta
from random import Random
from typing import Any

from cuakit.authoring import NOW, iso, people

from ._range import ALLERGENS, BRANDS, RANGE, RECIPES, STORES

Json = dict[str, Any]

HARMLESS = (
    *("searchQuery", "sortBy", "filters", "cartOpen", "activeModal", "activeModalData"),
    *("selectedStoreId", "selectedDepartmentId"),
)
HOURS = ("9:00 AM", "11:00 AM", "1:00 PM", "3:00 PM", "5:00 PM", "7:00 PM", "9:00 PM")
_STREETS = "Quince Sorrel Tamarack Vesper Wicker Yarrow Orchard Pippin Russet Millrace Linden Hazel"
_DEALS = (
    ("percent_off", 20, "20% off fresh produce", "produce"),
    ("dollar_off", 3, "$3 off cheese and yogurt", "dairy"),
    ("bogo", 0, "Two loaves for the price of one", "bakery"),
    ("dollar_off", 5, "$5 off meat and seafood", "meat"),
    ("percent_off", 15, "15% off snacks", "snacks"),
    ("percent_off", 10, "10% off cleaning supplies", "household"),
)


def _day(days: int) -> str:
    return (NOW + timedelta(days=days)).date().isoformat()


def _slug(name: str) -> str:
    return name.lower().replace(" & ", "-").replace(" ", "-")


class Market:
    """`home` is the user's usual store, and the only one that has the whole range."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.me, *self.people = people(rng, 12)
        self.streets = rng.sample(_STREETS.split(), 12)
        labels = ["Home", "Work", *rng.sample(["Studio", "Parents", "Cabin", "Clubhouse"], 2)]
        self.addresses = [self._address(n, label) for n, label in enumerate(labels, 1)]
        self.stores = [self._store(n, name) for n, name in enumerate(rng.sample(list(STORES), 6), 1)]
        self.home = rng.choice(self.stores)
        self.departments: list[Json] = []
        self.products: list[Json] = []
        for store in self.stores:
            for (slug, name), shelves in RANGE.items():
                self._department(store, slug, name, shelves)
        self.usual = {
            product["name"]: product for product in self.products if product["storeId"] == self.home["id"]
        }
        self.cart: list[Json] = []
        for product in self.some(4):
            self.put_in_cart(product)
        self.orders = [self._order(n) for n in range(1, 7)]
        self.lists = [
            self._list(n, name) for n, name in enumerate(("Weekly staples", "Picnic", "Baking day"), 1)
        ]
        self.recipes = [self._recipe(n, title) for n, title in enumerate(rng.sample(list(RECIPES), 6), 1)]
        self.slots = [self._slot(day) for day in range(5)]
        self.filters = {"onSale": False, "organic": False, "buyItAgain": False}

    def some(self, count: int) -> list[Json]:
        return self.rng.sample(list(self.usual.values()), count)

    def not_in_cart(self) -> list[Json]:
        taken = [line["productId"] for line in self.cart]
        return [product for product in self.usual.values() if product["id"] not in taken]

    def street(self) -> str:
        return (
            f"{self.rng.randint(20, 2400)} {self.streets.pop()} {self.rng.choice(('Street', 'Road', 'Way'))}"
        )

    def variant(self, product: Json, brand: str, price: float, **fields: Any) -> Json:
        """Another brand of the same thing, somewhere among the products."""
        other = {**product, "id": f"prod_{len(self.products) + 1}", "brand": brand}
        other |= self._pricing(price, product["unitSize"], on_sale=False) | fields
        other |= {"tags": list(product["tags"]), "allergens": list(product["allergens"])}
        other["nutrition"] = product["nutrition"] and dict(product["nutrition"])
        self.products.insert(self.rng.randrange(len(self.products)), other)
        return other

    def put_in_cart(self, product: Json) -> Json:
        line = {"id": f"cart_{len(self.cart) + 1}", "productId": product["id"], "storeId": product["storeId"]}
        line |= {"quantity": self.rng.randint(1, 2), "replacementPreference": "best_match"}
        line |= {"specificReplacementId": None, "note": "", "addedAt": iso(NOW - timedelta(hours=3))}
        self.cart.append(line)
        return line

    def _address(self, number: int, label: str) -> Json:
        return {
            "id": f"addr_{number}",
            "userId": "user_1",
            "label": label,
            "street": self.street(),
            "apt": self.rng.choice(("", "Apt 6", "Floor 2")),
            "city": "Oakland",
            "state": "CA",
            "zip": f"946{self.rng.randint(10, 21)}",
            "isDefault": number == 1,
            "deliveryInstructions": "Leave the bags on the porch" if number == 1 else "",
        }

    def _store(self, number: int, name: str) -> Json:
        (color, kind, description), wait = STORES[name], self.rng.randrange(25, 70, 5)
        return {
            "id": f"store_{number}",
            "name": name,
            "slug": _slug(name),
            "color": color,
            "emoji": "",
            "description": description,
            "deliveryFee": self.rng.choice((2.99, 3.99, 5.99)),
            "deliveryFeeWithPlus": 0,
            "serviceFeePercent": 5,
            "minOrder": 10,
            "rating": self.rng.randint(41, 49) / 10,
            "deliveryTimeMin": wait,
            "deliveryTimeMax": wait + 20,
            "isInStorePricing": self.rng.random() < 0.5,
            "categories": [kind],
        }

    def _department(self, store: Json, slug: str, name: str, shelves: dict[str, str]) -> None:
        key = f"dept_{slug}" if store is self.home else f"dept_s{store['id'][-1]}_{slug}"
        subs = [{"id": f"{key}_{_slug(shelf)}", "name": shelf, "slug": _slug(shelf)} for shelf in shelves]
        department = {"id": key, "storeId": store["id"], "name": name, "slug": slug, "icon": ""}
        self.departments.append(department | {"displayOrder": len(self.departments), "subcategories": subs})
        for sub in subs:
            rows = shelves[sub["name"]].split("; ")
            for row in rows if store is self.home else self.rng.sample(rows, 2):
                self.products.append(self._product(department, sub, *row.split(", ")))

    def _pricing(self, price: float, size: str, *, on_sale: bool) -> Json:
        amount, unit = size.split(" ", 1)
        each = round(price / float(amount), 2)
        sale = {"originalPrice": round(price + 1, 2), "saleEndDate": _day(4)}
        prices = {
            "price": price,
            "unitPrice": each,
            "unitPriceLabel": f"${each:.2f}/{unit}",
            "isOnSale": on_sale,
        }
        return prices | (sale if on_sale else dict.fromkeys(sale))

    def _product(self, department: Json, sub: Json, name: str, size: str, usual: str) -> Json:
        rng, edible = self.rng, department["slug"] != "household"
        brand, price = rng.choice(BRANDS), round(float(usual) + rng.choice((-0.21, -0.01, 0.29, 0.49)), 2)
        grams = {key: f"{rng.randint(0, 12)}g" for key in ("totalFat", "fiber", "sugars", "protein")}
        nutrition = {"servingSize": "100g", "calories": rng.randrange(40, 260, 10), "totalCarbs": "24g"}
        return {
            "id": f"prod_{len(self.products) + 1}",
            "storeId": department["storeId"],
            "departmentId": department["id"],
            "subcategoryId": sub["id"],
            "name": name,
            "brand": brand,
            "description": "Chosen from the shelf by your shopper on the day, and packed with care.",
            "emoji": "",
            "priceUnit": "each",
            "unitSize": size,
            **self._pricing(price, size, on_sale=rng.random() < 0.16),
            "rating": rng.randint(39, 49) / 10,
            "reviewCount": rng.randint(12, 900),
            "isOrganic": edible and rng.random() < 0.25,
            "inStock": True,
            "ingredients": None,
            "allergens": []
            if name in ("Oat Milk", "Large Eggs")
            else list(ALLERGENS.get(department["slug"], ())),
            "tags": [department["slug"]],
            "nutrition": nutrition | grams | {"sodium": f"{rng.randrange(0, 300, 5)}mg"} if edible else None,
        }

    def _order(self, number: int) -> Json:
        placed = NOW - timedelta(days=7 * number - self.rng.randint(0, 4), minutes=self.rng.randint(0, 120))
        items = [
            {"productId": product["id"], "productName": product["name"], "price": product["price"]}
            | {"quantity": self.rng.randint(1, 3), "wasReplaced": False, "replacementProductName": None}
            for product in self.some(self.rng.randint(6, 8))
        ]
        subtotal = round(sum(item["price"] * item["quantity"] for item in items), 2)
        sums = {"subtotal": subtotal, "serviceFee": round(subtotal * 0.05, 2), "deliveryFee": 0, "tip": 5}
        sums["tax"] = round(subtotal * 0.0875, 2)
        home = self.addresses[0]
        return {
            "id": f"order_{number}",
            "userId": "user_1",
            "storeId": self.home["id"],
            "storeName": self.home["name"],
            "status": "delivered",
            "items": items,
            **sums,
            "total": round(sum(sums.values()), 2),
            "itemCount": len(items),
            "deliveryAddress": ", ".join(
                filter(None, (home["street"], home["apt"], f"Oakland, CA {home['zip']}"))
            ),
            "deliveryDate": placed.date().isoformat(),
            "deliveryWindow": "3:00 PM - 5:00 PM",
            "placedAt": iso(placed),
            "deliveredAt": iso(placed.replace(hour=16)),
            "shopperName": self.people[number + 2].first,
            "shopperRating": self.rng.choice((None, 4, 5)),
        }

    def _list(self, number: int, name: str) -> Json:
        stamp = iso(NOW - timedelta(days=9 * number))
        items = [
            {"id": f"li_{number}_{n}", "productId": product["id"], "name": product["name"], "addedAt": stamp}
            | {"checked": self.rng.random() < 0.25, "quantity": self.rng.randint(1, 2)}
            for n, product in enumerate(self.some(8 - number))
        ]
        named = {"id": f"list_{number}", "userId": "user_1", "name": name}
        return named | {"createdAt": stamp, "updatedAt": stamp, "items": items}

    def _recipe(self, number: int, title: str) -> Json:
        tag, sold, seasonings = RECIPES[title]
        prep, cook = self.rng.choice((5, 10, 15)), self.rng.choice((15, 20, 30))
        names = sold.split(", ")
        ingredients = [
            {"name": name, "quantity": self.usual[name]["unitSize"], "productId": self.usual[name]["id"]}
            for name in names
        ]
        extras = self.rng.sample(seasonings.split(", "), 3)
        return {
            "id": f"recipe_{number}",
            "title": title,
            "description": f"An easy way with {names[0].lower()} and {names[1].lower()}.",
            "prepTime": f"{prep} min",
            "cookTime": f"{cook} min",
            "totalTime": f"{prep + cook} min",
            "servings": self.rng.choice((2, 4, 6)),
            "difficulty": "Medium" if cook == 30 else "Easy",
            "emoji": "",
            "tags": [tag],
            "instructions": [
                "Measure everything out before you start.",
                f"Prepare the {names[1].lower()}, then add the {names[3].lower()} and the seasonings.",
                f"Finish with the {names[0].lower()} and {names[2].lower()}, taste, and serve.",
            ],
            "ingredients": ingredients
            + [{"name": name, "quantity": "1 tsp", "productId": None} for name in extras],
        }

    def _slot(self, day: int) -> Json:
        windows = [
            {"id": f"win_{day}_{n}", "start": HOURS[n - 1], "end": HOURS[n], "available": (day, n) != (0, 1)}
            | {"priority": n == 3, "fee": 2 if n == 3 else 0}
            for n in range(1, 7)
        ]
        label = ("Today", "Tomorrow", "Friday", "Saturday", "Sunday")[day]
        return {"id": f"slot_{day}", "date": _day(day), "dayLabel": label, "windows": windows}

    def _deals(self) -> list[Json]:
        return [
            {
                "id": f"deal_{n}",
                "storeId": self.home["id"],
                "applicableDepartmentId": f"dept_{slug}",
                "type": kind,
            }
            | {"title": title, "description": "One use for each household.", "badge": "This week"}
            | {"discountValue": worth, "minPurchase": 5 * n, "startDate": _day(-2), "endDate": _day(4 + n)}
            | {"isClipped": n == 2}
            for n, (kind, worth, title, slug) in enumerate(_DEALS, 1)
        ]

    def state(self) -> Json:
        user = {"id": "user_1", "firstName": self.me.first, "lastName": self.me.last, "email": self.me.email}
        user |= {
            "phone": "(510) 555-0142",
            "avatar": None,
            "defaultAddressId": "addr_1",
            "instacartPlus": True,
        }
        user |= {"instacartPlusExpiry": _day(200), "preferredStoreId": self.home["id"]}
        return {
            "user": user | {"createdAt": iso(NOW - timedelta(days=500))},
            "addresses": self.addresses,
            "stores": self.stores,
            "departments": self.departments,
            "products": self.products,
            "cart": self.cart,
            "orders": self.orders,
            "shoppingLists": self.lists,
            "recipes": self.recipes,
            "deals": self._deals(),
            "deliverySlots": self.slots,
            "selectedStoreId": self.home["id"],
            **dict.fromkeys(
                ("selectedDepartmentId", "activeModal", "activeModalData", "selectedDeliverySlot")
            ),
            "searchQuery": "",
            "cartOpen": False,
            "deliveryAddressId": "addr_1",
            "shopperTip": 5,
            "sortBy": "best_match",
            "filters": self.filters,
            "favorites": [product["id"] for product in self.some(5)],
            "appliedPromo": None,
        }
