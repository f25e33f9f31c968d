"""A city's worth of takeout: 24 restaurants with menus, reviews and offers, and one customer's history."""

from datetime import timedelta
from random import Random
from typing import Any

from cuakit.authoring import NOW, iso, people

from ._menus import CUISINES, DIET_TAGS, DRINKS

Json = dict[str, Any]

HARMLESS = ("ui/searchQuery", "ui/recentSearches", "ui/activeFilters")
STREETS = tuple(
    f"{name} {kind}"
    for name in "Alder Bramble Cinder Dunmore Elmhurst Foxhall Garnet Heron Juniper Kestrel Larkspur Mallow".split()
    for kind in ("Street", "Avenue", "Lane")
)
SIZES = {"Regular": 0, "Large": 3, "Family": 8}
EXTRAS = {"Extra sauce": 0.75, "Chili oil": 0.5, "Side of greens": 2.5, "Pickled onions": 1}
_CATEGORIES = (
    "Pizza Burgers Sushi Chinese Mexican Indian Thai Italian Healthy Dessert Coffee Breakfast Sandwiches"
)
_COMMENTS = (
    (5, "Arrived hot and well packed. This is our Friday habit now."),
    (5, "Generous portions, and they read the note about allergies."),
    (4, "Very good food, though it came ten minutes late."),
    (4, "Fresh and fairly priced. I would have liked more sauce."),
    (3, "Fine for a weeknight. The sides were better than the main."),
)


def cents(amount: float) -> float:
    return int(amount * 100 + 0.5) / 100


def _group(key: str, name: str, prices: dict[str, float], most: int) -> Json:
    required = most == 1
    options = [
        {"id": f"{key}_{n}", "name": option, "priceModifier": prices[option]}
        | {"isDefault": required and n == 0, "isAvailable": True}
        for n, option in enumerate(prices)
    ]
    limits = {"required": required, "minSelections": int(required), "maxSelections": most}
    return {"id": key, "name": name, **limits, "options": options}


class Town:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.me, *self.people = people(rng, 20)
        self.streets = rng.sample(STREETS, len(STREETS))
        labels = ["Home", "Work", *rng.sample(["Gym", "Studio", "Parents", "Library", "Workshop"], 3)]
        self.addresses = [self._address(n, label) for n, label in enumerate(labels, 1)]
        self.restaurants: list[Json] = []
        self.dishes: list[Json] = []
        self.promotions: list[Json] = []
        kitchens = [(kinds, name) for kinds, (names, _) in CUISINES.items() for name in rng.sample(names, 3)]
        for kinds, name in rng.sample(kitchens, len(kitchens)):
            self._open(name, kinds)
        self.restaurants[0]["isSponsored"] = True
        self.offer(None, "SAVE5", amount=5, least=25)
        self.offer(None, "FIRST20", percent=20, least=15)
        self.offer(None, "FEAST12", amount=12, least=70)
        for place in rng.sample(self.restaurants, 5):
            self.offer(place, self.code(), amount=rng.choice((3, 4)), least=20)
        self.favorites = [place["id"] for place in rng.sample(self.restaurants, 3)]
        self.orders = [self._order(n) for n in range(1, 9)]
        self.mode = "delivery"

    def code(self) -> str:
        word = self.rng.choice(("TASTY", "YUM", "TREAT", "BITE", "SUPPER"))
        return f"{word}{len(self.promotions)}{self.rng.randint(10, 99)}"

    def menu(self, place: Json) -> list[Json]:
        return [dish for dish in self.dishes if dish["restaurantId"] == place["id"]]

    def offer(self, place: Json | None, code: str, *, least: int, amount: int = 0, percent: int = 0) -> None:
        offer = {
            "id": f"promo_{len(self.promotions) + 1}",
            "type": "percentage" if percent else "discount",
            "title": f"{percent}% off" if percent else f"${amount} off",
            "description": "Only at this restaurant." if place else "At any restaurant.",
            "code": code,
            "restaurantId": place["id"] if place else None,
            "minOrder": least,
            "discountAmount": amount,
            "discountPercent": percent or None,
            "expiresAt": (NOW + timedelta(days=self.rng.randint(10, 50))).date().isoformat(),
        }
        self.promotions.append(offer)
        if place:
            place["promotions"].append(dict(offer))

    def _street(self) -> str:
        return f"{self.rng.randint(12, 980)} {self.streets.pop()}"

    def _address(self, number: int, label: str) -> Json:
        return {
            "id": f"addr_{number}",
            "label": label,
            "street": self._street(),
            "apt": self.rng.choice(("", "Apt 4", "Suite 210", "Unit B")),
            "city": "San Francisco",
            "state": "CA",
            "zip": f"941{self.rng.randint(10, 34)}",
            "instructions": "Ring twice" if number == 1 else "",
            "isDefault": number == 1,
        }

    def _open(self, name: str, kinds: tuple[str, ...]) -> None:
        rng, wait = self.rng, self.rng.randrange(15, 45, 5)
        place = {
            "id": f"rest_{len(self.restaurants) + 1}",
            "name": name,
            "imageUrl": "",
            "cuisineType": list(kinds),
            "categories": ["Mains", "Sides", "Desserts", "Drinks"],
            "tags": rng.sample(["Local favorite", "Family run", "Good for groups", "Eco packaging"], 2),
            "priceRange": rng.choices(("$", "$$", "$$$", "$$$$"), (4, 5, 3, 1))[0],
            "rating": rng.randint(38, 47) / 10,
            "reviewCount": rng.randint(40, 990),
            "deliveryFee": rng.choice((0, 0.49, 0.99, 1.99, 2.49, 3.99)),
            "distance": rng.randint(3, 45) / 10,
            "deliveryTimeMin": wait,
            "deliveryTimeMax": wait + 10,
            "pickupTimeMin": wait - 10,
            "pickupTimeMax": wait,
            "isOpen": True,
            "isSponsored": False,
            "supportsPickup": rng.random() < 0.8,
            "hours": f"{rng.randint(7, 10)}:00 AM – {rng.randint(8, 11)}:00 PM",
            "address": f"{self._street()}, San Francisco",
            "phone": f"(415) 555-01{rng.randint(10, 99)}",
            "promotions": [],
        }
        self.restaurants.append(place)
        for row in [*CUISINES[kinds][1].splitlines(), *DRINKS.splitlines()]:
            self._serve(place, *(cell.strip() for cell in row.split("|")))

    def _serve(self, place: Json, heading: str, name: str, description: str, price: str, diets: str) -> None:
        key, main = f"item_{len(self.dishes) + 1}", heading == "Mains"
        groups = [_group(f"{key}_size", "Size", SIZES, 1), _group(f"{key}_extra", "Extras", EXTRAS, 3)]
        dish = {
            "id": key,
            "restaurantId": place["id"],
            "category": heading,
            "name": name,
            "description": description,
            "price": cents(int(price) + self.rng.choice((-0.51, -0.01, 0.49, 0.99))),
            "imageUrl": "",
            "isPopular": main and self.rng.random() < 0.4,
            "isAvailable": True,
            "dietaryTags": [DIET_TAGS[letter] for letter in diets],
            "customizationGroups": groups if main else [],
        }
        self.dishes.append(dish)

    def _order(self, number: int) -> Json:
        rng, cancelled = self.rng, number == 5
        place = rng.choice(self.restaurants)
        placed = NOW - timedelta(days=4 * number, minutes=rng.randint(780, 1320))
        items = [
            {"menuItemId": dish["id"], "name": dish["name"], "quantity": 1, "specialInstructions": ""}
            | {"unitPrice": dish["price"], "totalPrice": dish["price"]}
            | {"selectedOptions": ["Regular"] if dish["customizationGroups"] else []}
            for dish in (rng.choice(self.menu(place)[:3]), rng.choice(self.menu(place)[3:]))
        ]
        food = sum(item["totalPrice"] for item in items)
        sums = {"subtotal": food, "serviceFee": food * 0.15, "tax": food * 0.09, "tip": food * 0.18}
        sums = {name: cents(amount) for name, amount in sums.items()} | {"deliveryFee": place["deliveryFee"]}
        courier = {"id": f"dp_{number % 4 + 1}", "name": self.people[number % 4].first, "photoUrl": ""}
        return {
            "id": f"ord_{number}",
            "restaurantId": place["id"],
            "restaurantName": place["name"],
            "restaurantImageUrl": "",
            "items": items,
            "status": "cancelled" if cancelled else "delivered",
            "placedAt": iso(placed),
            "estimatedDeliveryMin": iso(placed + timedelta(minutes=25)),
            "estimatedDeliveryMax": iso(placed + timedelta(minutes=35)),
            "deliveredAt": None if cancelled else iso(placed + timedelta(minutes=31)),
            "deliveryAddress": dict(rng.choice(self.addresses[:2])),
            "deliveryMode": "delivery",
            "paymentMethod": "Card •••• 4242",
            **sums,
            "promoDiscount": 0,
            "total": cents(sum(sums.values())),
            "deliveryPerson": None if cancelled else courier | {"vehicleType": "bike", "rating": 4.8},
            "rating": None if cancelled else rng.choice((None, 4, 5)),
            "review": None,
        }

    def _reviews(self) -> list[Json]:
        return [
            {
                "id": f"rev_{place['id']}_{n}",
                "restaurantId": place["id"],
                "rating": rating,
                "comment": comment,
            }
            | {"userId": f"user_{author}", "userName": self.people[author].name, "orderId": None}
            | {"createdAt": iso(NOW - timedelta(days=self.rng.randint(2, 90)))}
            for place in self.restaurants
            for n, (author, (rating, comment)) in enumerate(
                zip(self.rng.sample(range(6, 19), 2), self.rng.sample(_COMMENTS, 2), strict=True)
            )
        ]

    def _user(self) -> Json:
        return {
            "id": "user_1",
            "name": self.me.name,
            "email": self.me.email,
            "phone": "(415) 555-0107",
            "avatarUrl": "",
            "addresses": self.addresses,
            "defaultAddressId": "addr_1",
            "paymentMethods": [
                {
                    "id": "pay_1",
                    "type": "visa",
                    "label": "Card •••• 4242",
                    "last4": "4242",
                    "isDefault": True,
                },
                {"id": "pay_2", "type": "paypal", "label": "Online wallet", "last4": "", "isDefault": False},
            ],
            "defaultPaymentId": "pay_1",
            "uberOneActive": False,
            "favoriteRestaurantIds": self.favorites,
        }

    def state(self) -> Json:
        cart = dict.fromkeys(("restaurantId", "restaurantName", "scheduledTime", "promoCode"))
        cart |= {"items": [], "deliveryMode": self.mode, "deliveryInstructions": ""}
        filters = {"sort": "recommended", "priceRange": [], "dietary": [], "maxDeliveryFee": None}
        return {
            "user": self._user(),
            "categories": [
                {"id": f"cat_{n}", "name": name, "icon": ""} for n, name in enumerate(_CATEGORIES.split(), 1)
            ],
            "restaurants": self.restaurants,
            "menuItems": self.dishes,
            "cart": cart | {"promoDiscount": 0, "tipAmount": 0, "tipPercentage": 18},
            "orders": self.orders,
            "activeOrderId": None,
            "promotions": self.promotions,
            "reviews": self._reviews(),
            "ui": {
                "selectedAddressId": "addr_1",
                "deliveryMode": self.mode,
                "searchQuery": "",
                "recentSearches": ["Pizza", "Burgers", "Sushi"],
                "activeFilters": filters | {"deals": False},
            },
        }
