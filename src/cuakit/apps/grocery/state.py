"""The grocery state's shape and fixed vocabulary."""

from pathlib import Path

from cuakit.apps.grocery import art, defaults
from cuakit.apps.web import (
    Alias,
    Color,
    DamageRules,
    Extra,
    Id,
    Instant,
    ListOf,
    Maybe,
    OneOf,
    Site,
    fmt,
    parse_instant,
)

SORTS = {
    "best_match": "Best match",
    "price_low": "Price: low to high",
    "price_high": "Price: high to low",
    "name": "Name: A to Z",
}
FILTERS = {"onSale": "On sale", "organic": "Organic", "buyItAgain": "Buy it again"}
REPLACEMENTS = {
    "best_match": "Replace with best match",
    "pick_specific": "Pick a specific replacement",
    "refund": "Refund, don't replace",
}
# What a line tells the shopper, and its value when it tells nothing.
WISHES = {"note": "", "replacementPreference": "best_match", "specificReplacementId": None}
NUTRIENTS = {
    "servingSize": "Serving size",
    "calories": "Calories",
    "totalFat": "Total fat",
    "sodium": "Sodium",
    "totalCarbs": "Total carbs",
    "fiber": "Fiber",
    "sugars": "Sugars",
    "protein": "Protein",
}
TIPS = (0, 2, 5, 10, 15)
USUAL_TIP = 5


def _texts(names: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), "")


def _numbers(names: str) -> dict[str, int]:
    return dict.fromkeys(names.split(), 0)


_USER = {
    "id": "user_1",
    "firstName": "Demo",
    "lastName": "User",
    "email": "demo@example.com",
    "phone": "(415) 555-0100",
    "avatar": Maybe(""),
    "defaultAddressId": "addr_1",
    "instacartPlus": True,
    "instacartPlusExpiry": Extra(""),
    "preferredStoreId": "store_1",
    "createdAt": Extra(""),
    "name": Extra(""),
    "address": Extra(""),
    "paymentMethods": Extra([_texts("type brand label last4")]),
}
_ADDRESS = {
    "id": Id(),
    **_texts("label apt city state zip"),
    "street": Alias("", "address"),
    "isDefault": False,
    "deliveryInstructions": Alias("", "instructions"),
}
_STORE = {
    "id": Id(),
    **_texts("name description hours"),
    **_numbers("deliveryFee minOrder rating deliveryFeeWithPlus deliveryTimeMin deliveryTimeMax"),
    "color": Color("#2f6b45"),
    "serviceFeePercent": 5,
    "isInStorePricing": False,
    "categories": [""],
}
_DEPARTMENT = {
    "id": Id(),
    **_texts("storeId name"),
    "displayOrder": 0,
    "subcategories": [{"id": Id(), "name": ""}],
}
_PRODUCT = {
    "id": Id(),
    **_texts(
        "storeId subcategoryId name brand description priceUnit unitPriceLabel saleEndDate ingredients image"
    ),
    **_numbers("price unitPrice rating reviewCount originalPrice"),
    "departmentId": Alias("", "categoryId"),
    "unitSize": Alias("", "unit"),
    "isOrganic": False,
    "isOnSale": False,
    "inStock": True,
    "allergens": [""],
    "tags": [""],
    "nutrition": Maybe(dict.fromkeys(NUTRIENTS, "")),
}
_LINE = {
    "id": Id(),
    **_texts("productId storeId note"),
    "quantity": 1,
    "replacementPreference": Alias(OneOf(*REPLACEMENTS), "subPreference"),
    "specificReplacementId": Maybe(Alias("", "subProductId")),
}
_ORDERED = {
    **_texts("productId replacementProductName"),
    "productName": Alias("", "name"),
    "quantity": 1,
    "price": Maybe(0),
    "wasReplaced": False,
    # Upstream's orders lack these, so they are stored only where the cart's line had something to say.
    "note": "",
    "replacementPreference": OneOf(*REPLACEMENTS),
    "specificReplacementId": Maybe(""),
}
_ORDER = {
    "id": Id(),
    **_texts("storeId storeName deliveryAddress deliveryInstructions deliveryDate shopperName"),
    **_numbers("subtotal serviceFee deliveryFee tip tax total slotFee itemCount"),
    "status": "placed",
    "items": [_ORDERED],
    "deliveryWindow": Alias("", "slot"),
    "slot": _texts("time label"),
    "placedAt": Alias(Instant(), "createdAt", "created"),
    "deliveredAt": Maybe(Instant()),
    "shopperRating": Maybe(0),
    "chat": [{"sender": Alias("", "from"), "text": Alias("", "message")}],
}
_LIST = {
    "id": Id(),
    "name": "",
    "createdAt": Maybe(Instant()),
    "updatedAt": Maybe(Instant()),
    "items": [{"id": Id(), **_texts("productId name"), "checked": False, "quantity": 1}],
}
_RECIPE = {
    "id": Id(),
    **_texts("title description prepTime cookTime totalTime servings difficulty"),
    "tags": [""],
    "instructions": [""],
    "ingredients": [_texts("name quantity productId")],
}
_DEAL = {
    "id": Id(),
    **_texts("storeId applicableDepartmentId type title description badge startDate endDate"),
    **_numbers("discountValue minPurchase"),
    "isClipped": False,
}
_WINDOW = {"id": Id(), **_texts("start end"), "available": True, "priority": False, "fee": 0}

site = Site(
    Path(__file__).parent,
    title="Larderly",
    shape={
        "user": _USER,
        "addresses": Alias(ListOf(_ADDRESS, defaults.ADDRESSES), "savedAddresses"),
        "stores": [_STORE],
        "departments": Alias(ListOf(_DEPARTMENT, defaults.DEPARTMENTS), "categories"),
        "products": [_PRODUCT],
        "cart": [_LINE],
        "orders": [_ORDER],
        "shoppingLists": [_LIST],
        "recipes": [_RECIPE],
        "deals": [_DEAL],
        "deliverySlots": Maybe([{"id": Id(), **_texts("date dayLabel"), "windows": [_WINDOW]}]),
        "selectedStoreId": Alias("store_1", "currentStoreId"),
        "selectedDepartmentId": Maybe(""),
        "searchQuery": "",
        "cartOpen": False,
        "activeModal": Maybe(""),
        "activeModalData": Maybe(_PRODUCT),
        "deliveryAddressId": "addr_1",
        "selectedDeliverySlot": Maybe({"id": Id(), "date": "", "window": _WINDOW}),
        "shopperTip": USUAL_TIP,
        "sortBy": OneOf(*SORTS),
        "filters": dict.fromkeys(FILTERS, False),
        "favorites": [""],
        "appliedPromo": Maybe(""),
        "activeOrder": Maybe(_ORDER),
        "notifications": [{"text": Alias("", "message", "title")}],
    },
    needs=("stores", "products"),
    # The cart is no unfinished work here: it is the household's standing one, and a stray line would be bought.
    damage=DamageRules(
        bookkeeping=[
            "cart/*/addedAt",
            "addresses/*/isDefault",
            *(f"shoppingLists/*/{name}" for name in ("createdAt", "updatedAt", "items/*/addedAt")),
        ],
        unfinished=["selectedDeliverySlot", "shopperTip"],
        keys={"cart": ["productId"]},
    ),
)


def day(text: str, pattern: str = "%b %-d, %Y") -> str:
    """A stored day for display. One that is not a date is shown as it is."""
    moment = parse_instant(text)
    return fmt(moment, pattern) if moment else text


site.helpers.update(SORTS=SORTS, FILTERS=FILTERS, REPLACEMENTS=REPLACEMENTS, NUTRIENTS=NUTRIENTS, TIPS=TIPS)
site.helpers.update(day=day, drawn=art.drawn, spread=art.spread)
