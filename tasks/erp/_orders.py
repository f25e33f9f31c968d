"""What the purchase order tasks share."""

from cuakit.authoring import exactly, point
from cuakit.authoring.books import made

from ._client import add_lines, button, go, pick, product_line, put
from ._world import CONFIRMED, item

# By supplier: each product's code, name and usual price.
CATALOG = {
    "Norwood Paper": [
        ("P100", "Copy Paper Case", 31.5),
        ("P110", "Envelope Box", 8.2),
        ("P120", "Legal Pad Pack", 6.4),
    ],
    "Kestrel Packaging": [
        ("K200", "Shipping Carton Bundle", 14.8),
        ("K210", "Packing Tape Sleeve", 9.6),
        ("K220", "Stretch Film Roll", 12.25),
    ],
    "Ironvale Hardware": [
        ("H300", "Steel Shelf Unit", 84),
        ("H310", "Hand Truck", 58.5),
        ("H320", "Brass Padlock", 7.35),
    ],
}


def order(supplier, lines, reference=None, finish=("Quote", "Confirm")):
    """A line is a code, a quantity and, if it is not the usual one, a price."""
    return [
        go("Purchases"),
        button("New"),
        pick("Party:", supplier),
        put("Reference:", reference) if reference else [],
        add_lines([product_line(*line) for line in lines]),
        [button(name) for name in finish],
    ]


def ordered(supplier, lines, *details):
    right = {"lines": exactly(*(item(*line) for line in lines))}
    return made(
        "purchases",
        point("there is a new order to the supplier", {"party": supplier}),
        point("it has the right products, quantities and prices", right, 3),
        point("it is confirmed, with those lines", right | {"state": CONFIRMED}, 4),
        *details,
    )
