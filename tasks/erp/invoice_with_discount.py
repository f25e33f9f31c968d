# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
from cuakit.authoring import including, point, text
from cuakit.authoring.books import made, posted

from ._client import (
    account_line,
    add_lines,
    button,
    delete,
    go,
    pick,
    product_line,
    put,
    slipped,
    steps,
    surely,
)
from ._world import BOOKED, SELLING, TODAY, item, task

PRODUCTS = [
    ("P100", "Copy Paper Case", 46),
    ("E400", "LED Panel", 44),
    ("J500", "Floor Cleaner Drum", 65),
    ("J510", "Hand Towel Case", 27),
    ("H320", "Brass Padlock", 12),
]


def make(rng):
    customer = rng.choice(["Birchwood School", "Fenwick Library", "Alder Street Clinic"])
    goods = [(*product, rng.randint(4, 30)) for product in rng.sample(PRODUCTS, 2)]
    percent, reference = rng.choice([5, 8, 10]), f"WEB-{rng.randint(300, 899)}"
    gross = sum(price * quantity for _, _, price, quantity in goods)
    discount = gross * percent / 100

    def invoice(account="4900", finish="Post"):
        lines = [product_line(code, quantity, price) for code, _, price, quantity in goods]
        return [
            go("Customer Invoices"),
            button("New"),
            pick("Party:", customer),
            put("Reference:", reference),
            add_lines([*lines, account_line(account, 1, -discount)]),
            surely(finish),
        ]

    stray = [go("Customer Invoices"), button("New"), pick("Party:", "Juniper Catering"), button("Save")]
    listed = " and ".join(f"{quantity} of {name} at ${price}" for _, name, price, quantity in goods)
    lines = including(*(item(code, quantity, price) for code, _, price, quantity in goods))
    effect = {f"1100 {customer}": gross - discount, "4000": -gross, "4900": discount}
    return task(
        3,
        SELLING,
        f"Invoice {customer} directly, without a sales order, for {listed}. They get {percent}% off the whole "
        "amount: show that as a separate line, charged to Sales Discounts. "
        f"Give the invoice the reference {reference}, and post it today.",
        checks=[
            made(
                "invoices",
                point("there is a new invoice to the customer", {"type": "out", "party": customer}),
                point("it has the goods at their full prices", {"lines": lines}, 2),
                point("it has the reference", {"reference": text(reference)}),
                point(
                    "it is posted for the discounted total",
                    {"state": BOOKED, "total": round(gross - discount, 2)},
                    2,
                ),
            ),
            posted("the sale and the discount are in the ledger", TODAY, effect, 4, source="invoice"),
        ],
        reference=steps(invoice()),
        near_misses={
            "the discount is netted in sales": steps(invoice("4000")),
            "left as a draft": steps(invoice(finish="Save")),
        },
        detours={"a draft to another customer, deleted": slipped(stray, delete(), invoice())},
    )
