"""What is shown under the keys that a state leaves out."""

from __future__ import annotations

from typing import Any

_CUISINES = (
    "Pizza Burgers Sushi Chinese Mexican Indian Thai Italian Healthy Dessert Coffee Breakfast Sandwiches "
    "Korean Mediterranean"
)
CATEGORIES = [{"id": f"cat_{n}", "name": name, "icon": ""} for n, name in enumerate(_CUISINES.split(), 1)]

# Tasks know these two by their labels alone.
_BLANK = dict.fromkeys(("street", "apt", "city", "state", "zip", "instructions"), "")
ADDRESSES = [
    {"id": "addr_1", "label": "Home", **_BLANK, "isDefault": True},
    {"id": "addr_2", "label": "Work", **_BLANK, "isDefault": False},
]
PAYMENTS = [
    {"id": "pay_1", "type": "visa", "label": "Card •••• 4242", "last4": "4242", "isDefault": True},
    {"id": "pay_2", "type": "paypal", "label": "Online wallet", "last4": "", "isDefault": False},
]
COURIERS = [
    {"id": f"dp_{n}", "name": name, "photoUrl": "", "vehicleType": vehicle, "rating": rating}
    for n, name, vehicle, rating in (
        (1, "Teo R.", "car", 4.9),
        (2, "Binta K.", "bike", 4.8),
        (3, "Anders L.", "car", 4.7),
        (4, "Mei S.", "bike", 4.9),
    )
]


def _promotion(number: int, kind: str, title: str, code: str | None, **terms: Any) -> dict[str, Any]:
    named = {"id": f"promo_{number}", "type": kind, "title": title, "description": "", "code": code}
    usual = {"restaurantId": None, "minOrder": 15, "discountAmount": 0, "discountPercent": None}
    return named | usual | terms


PROMOTIONS = [
    _promotion(1, "discount", "$5 off", "SAVE5", minOrder=25, discountAmount=5),
    _promotion(2, "free_delivery", "Free delivery", None),
    _promotion(3, "percentage", "20% off", "FIRST20", discountPercent=20),
    _promotion(4, "discount", "$3 off", "SUSHI3", discountAmount=3, restaurantId="rest_2"),
    _promotion(5, "free_delivery", "Free weekend delivery", None),
]
