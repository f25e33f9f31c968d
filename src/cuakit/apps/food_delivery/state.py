"""The food delivery state's shape and fixed vocabulary."""

from pathlib import Path

from cuakit.apps.food_delivery import art, defaults
from cuakit.apps.web import (
    Alias,
    Anything,
    DamageRules,
    Extra,
    Id,
    Instant,
    ListOf,
    Maybe,
    OneOf,
    Site,
    new_records,
)

MODES = ("delivery", "pickup")
PRICES = ("$", "$$", "$$$", "$$$$")
DIETS = {"vegetarian": "Vegetarian", "vegan": "Vegan", "gluten_free": "Gluten-Free", "halal": "Halal"}
SORTS = {
    "recommended": "Recommended",
    "popular": "Most popular",
    "rating": "Rating",
    "delivery_time": "Delivery time",
    "price_low": "Price: low to high",
    "price_high": "Price: high to low",
}
TIPS = (0, 15, 18, 20, 25)

_ADDRESS = {
    "id": Id(),
    **dict.fromkeys(("label", "street", "apt", "city", "state", "zip", "instructions"), ""),
    "isDefault": False,
}
_PROMOTION = {
    "id": Id(),
    **dict.fromkeys(("type", "title", "description", "code", "restaurantId"), ""),
    **dict.fromkeys(("minOrder", "discountAmount", "discountPercent"), 0),
    "expiresAt": Maybe(Instant()),
}
_RESTAURANT = {
    "id": Id(),
    **dict.fromkeys(("name", "hours", "address", "phone", "deliveryTime"), ""),
    **dict.fromkeys(("rating", "reviewCount", "deliveryFee", "distance"), 0),
    "imageUrl": Alias("", "image"),
    "cuisineType": Alias([""], "cuisine"),
    "cuisine": Alias("", "cuisineType"),
    "categories": [""],
    "tags": [""],
    "priceRange": "",
    "deliveryTimeMin": Alias(0, "deliveryTime"),
    "deliveryTimeMax": Alias(0, "deliveryTime"),
    "pickupTimeMin": 0,
    "pickupTimeMax": 0,
    "isOpen": True,
    "isSponsored": False,
    "supportsPickup": True,
    "promotions": [_PROMOTION],
}
_OPTION = {
    "id": Id(),
    "name": "",
    "priceModifier": Alias(0, "price"),
    "isDefault": False,
    "isAvailable": True,
}
_GROUP = {
    "id": Id(),
    "name": "",
    "type": "",
    "required": False,
    "minSelections": Alias(0, "min"),
    "maxSelections": Alias(0, "max"),
    "options": [_OPTION],
}
_DISH = {
    "id": Id(),
    **dict.fromkeys(("restaurantId", "category", "name", "description"), ""),
    "price": 0,
    "imageUrl": Alias("", "image"),
    "isPopular": False,
    "isAvailable": True,
    "dietaryTags": Alias([""], "dietary"),
    "customizationGroups": Alias([_GROUP], "modifiers"),
}
# A cart's line and an order's. The first keeps its options as objects, and the second as names.
_LINE = {
    "id": Id(),
    **dict.fromkeys(("menuItemId", "restaurantId", "name"), ""),
    "quantity": 1,
    "basePrice": Maybe(0),
    "unitPrice": Maybe(0),
    "totalPrice": Maybe(0),
    "specialInstructions": Alias("", "instructions"),
    "selectedOptions": [{"optionName": "", "priceModifier": 0}],
    "optionNames": Alias([""], "selectedOptions"),
    "menuItem": _DISH,
    "modifiers": Anything(),
}
_ORDER = {
    "id": Id(),
    **dict.fromkeys(("restaurantId", "restaurantName", "paymentMethod"), ""),
    **dict.fromkeys(("subtotal", "serviceFee", "deliveryFee", "tax", "tip", "promoDiscount", "total"), 0),
    "totals": Maybe(Alias({"subtotal": 0, "fee": 0, "tax": 0, "total": 0}, "total")),
    "items": [_LINE],
    "status": "placed",
    "placedAt": Alias(Instant(), "created"),
    "estimatedDeliveryMin": Maybe(Instant()),
    "estimatedDeliveryMax": Maybe(Instant()),
    "deliveredAt": Maybe(Instant()),
    "deliveryAddress": _ADDRESS,
    "deliveryDetails": {"address": "", "instructions": ""},
    "deliveryMode": OneOf(*MODES),
    "deliveryPerson": Maybe({"name": "", "photoUrl": "", "vehicleType": "", "rating": 0}),
    "rating": Maybe(0),
    "review": Maybe(""),
}
_USER = {
    "id": "user_1",
    "name": "Demo User",
    "email": "demo@example.com",
    "phone": "(415) 555-0100",
    "avatarUrl": Alias("", "avatar"),
    "addresses": ListOf(_ADDRESS, defaults.ADDRESSES),
    "addressLines": Extra(Alias([""], "addresses")),
    "defaultAddressId": "addr_1",
    "paymentMethods": ListOf(
        {"id": Id(), "type": "", "label": "", "last4": "", "isDefault": False}, defaults.PAYMENTS
    ),
    "defaultPaymentId": "pay_1",
    "uberOneActive": False,
    "favoriteRestaurantIds": ListOf("", ["rest_1", "rest_6"]),
}
_CART = {
    "restaurantId": Maybe(""),
    "restaurantName": Maybe(""),
    "items": [_LINE],
    "deliveryMode": OneOf(*MODES),
    "scheduledTime": Maybe(Instant()),
    "promoCode": Maybe(""),
    "promoDiscount": 0,
    "tipAmount": 0,
    "tipPercentage": 18,
    "deliveryInstructions": "",
}
_UI = {
    "selectedAddressId": "addr_1",
    "deliveryMode": OneOf(*MODES),
    "searchQuery": "",
    "recentSearches": ListOf("", ["Pizza", "Burgers", "Sushi"]),
    "activeFilters": {
        "sort": OneOf(*SORTS),
        "priceRange": [""],
        "dietary": [""],
        "maxDeliveryFee": Maybe(0),
        "deals": False,
    },
}

site = Site(
    Path(__file__).parent,
    title="Forkway",
    shape={
        "user": _USER,
        "categories": ListOf({"id": Id(), "name": "", "icon": ""}, defaults.CATEGORIES),
        "restaurants": [_RESTAURANT],
        "menuItems": [_DISH],
        "cart": _CART,
        "orders": [_ORDER],
        "activeOrderId": Maybe(""),
        "promotions": ListOf(_PROMOTION, defaults.PROMOTIONS),
        "reviews": [
            {
                "id": Id(),
                "restaurantId": "",
                "userName": "",
                "rating": 0,
                "comment": "",
                "createdAt": Instant(),
            }
        ],
        "ui": _UI,
        "favorites": Extra(Maybe([""])),
    },
    needs=("restaurants",),
    damage=DamageRules(
        bookkeeping=[
            "activeOrderId",
            *(f"cart/{name}" for name in ("restaurantId", "restaurantName", "promoDiscount", "deliveryMode")),
            "cart/items/*/totalPrice",
            "user/paymentMethods/*/isDefault",
        ],
        deleted=[new_records("orders", {"status": "cancelled"})],
        unfinished=[
            new_records("cart/items"),
            *(f"cart/{name}" for name in ("promoCode", "tipAmount", "tipPercentage", "deliveryInstructions")),
        ],
    ),
)
site.helpers.update(MODES=MODES, PRICES=PRICES, DIETS=DIETS, SORTS=SORTS, TIPS=TIPS)
site.helpers.update(dish_picture=art.dish_picture, sticker=art.sticker)
