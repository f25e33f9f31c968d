"""The catalog of `payments`: invoices, payments, customers and products."""

from __future__ import annotations

from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from cuakit.authoring import (
    NOW,
    Step,
    click,
    created,
    element,
    exactly,
    fill,
    new_id,
    point,
    removed,
    select,
    text,
    value,
)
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
    User,
    World,
)
from cuakit.generate.catalogs.shared import BACKGROUNDS, CITIES, COMPANIES, combined

SERVICES = ("Translation", "Site survey", "Logo design", "Proofreading", "Photo shoot", "Staff coaching")
ADDRESSES = [f"{box}@example.org" for box in ("payables", "finance.desk", "bookkeeping", "front.office")]

CUSTOMERS, PRODUCTS, PAYMENTS, INVOICES, SETTINGS = (
    Place([click("link", page, within=element("navigation", "Main"))])
    for page in ("Customers", "Products", "Payments", "Invoices", "Settings")
)


def opened(record: Record) -> Place:
    return Place([click("link", record.name)], record.kind.listed(record))


def _receipt(payment: Record) -> Place:
    return Place([click("link", "$", within=element("row", payment.name))], PAYMENTS)


CITY = Choice(
    "city",
    CITIES,
    noun="city",
    shown=opened,
    that=("based in {value}", "with an address in {value}"),
    ask=("In which city is {it} based?", "Which city is in the address of {it}?"),
    of="the city of {it}",
)
JOINED = Day(
    "joined",
    range(-420, -90),
    most=("newest {noun}", "most recently added {noun}"),
    least="longest-standing {noun}",
    ask="On what date did we add {it}?",
)
CUSTOMER = Kind(
    "customer",
    nouns=("customer", "customers"),
    names=COMPANIES,
    name_is="name",
    called=("the customer “{name}”", "our customer {name}"),
    listed=lambda customer: CUSTOMERS,
    fields=[CITY, JOINED],
    count=(4, 6),
)

PRICE = Number(
    "price",
    range(9, 150, 5),
    is_money=True,
    noun="monthly price",
    above="with a monthly price above {value}",
    below="with a monthly price under {value}",
    most="with the highest monthly price",
    least="with the lowest monthly price",
    ask=("What does {it} cost per month?", "What is the monthly price of {it}?"),
    of="the monthly price of {it}",
)
PRODUCT = Kind(
    "product",
    nouns=("product", "products"),
    names=combined(("{} Hosting", "{} Backup", "{} Insights"), ("Solo", "Crew", "Campus", "Summit")),
    name_is="name",
    called=("the product “{name}”", "our “{name}” product"),
    listed=lambda product: PRODUCTS,
    fields=[PRICE],
    count=(4, 6),
)

AMOUNT = Number(
    "amount",
    range(80, 900, 10),
    is_money=True,
    above=("of more than {value}", "of over {value}"),
    below=("of less than {value}", "of under {value}"),
    most="largest {noun}",
    least="smallest {noun}",
    ask="What was the original amount of {it}?",
)
RECEIVED = Day(
    "received",
    range(-45, 0),
    above="made after {value}",
    below="made before {value}",
    most=("most recent {noun}", "latest {noun}"),
    least=("oldest {noun}", "earliest {noun}"),
    ask="On what date was {it} made?",
)
PAYER = Link(
    "customer",
    CUSTOMER,
    noun="customer",
    that="from {value}",
    through="from {it}",
    ask="Which customer made {it}?",
)
REFUNDED = Flag("refunded", yes="refunded {noun}", no="that {has} not been refunded", share=0.2)
PAYMENT = Kind(
    "payment",
    nouns=("payment", "payments"),
    names=combined(("{} setup fee", "{} deposit", "{} rush order")),
    name_is="description",
    called=("the payment for “{name}”", "the payment described as “{name}”"),
    listed=lambda payment: PAYMENTS,
    fields=[AMOUNT, RECEIVED, PAYER, REFUNDED],
    count=(6, 9),
)

STATUS = Choice(
    "status",
    ("draft", "open", "paid"),
    noun="status",
    that=("{value} {noun}", "with the status “{value}”"),
    ask="What is the status of {it}?",
)
TOTAL = Number(
    "sum",
    range(150, 4000, 25),
    is_money=True,
    above=("with a total above {value}", "totaling more than {value}"),
    below=("with a total under {value}", "totaling less than {value}"),
    most=("largest {noun}", "with the highest total"),
    least=("smallest {noun}", "with the lowest total"),
    ask="What is the total of {it}?",
    total="What is the sum of the totals of {it}?",
)
DUE = Day(
    "due",
    range(2, 60),
    noun="due date",
    above="due after {value}",
    below="due before {value}",
    most="with the latest due date",
    least="with the earliest due date",
    ask=("When is {it} due?", "What is the due date of {it}?"),
    of="the due date of {it}",
)
BILLED = Link(
    "customer",
    CUSTOMER,
    noun="customer",
    that=("for {value}", "billed to {value}"),
    through="for {it}",
    ask=("Who is the customer on {it}?", "Who is billed on {it}?"),
)
INVOICE = Kind(
    "invoice",
    nouns=("invoice", "invoices"),
    names=[f"INV-{number}" for number in range(3104, 3400, 7)],
    name_is="invoice number",
    called=("invoice {name}", "the invoice {name}"),
    listed=lambda invoice: INVOICES,
    fields=[
        STATUS,
        TOTAL,
        DUE,
        BILLED,
        Note("memo", BACKGROUNDS, shown=opened, of="the {noun} given in the memo of {it}"),
    ],
)
SERVICE = Text("service", SERVICES, noun="item")
FEE = Number("fee", range(40, 400, 15), is_money=True, noun="amount")
ADDRESS = Text("address", ADDRESSES, noun="email address")
ACCOUNT = Account()


def _seconds(day: date, hour: int = 0) -> int:
    return int(datetime.combine(day, time(hour), UTC).timestamp())


def _confirm(label: str) -> Step:
    return click("button", label, within=element("dialog"))


def _advance(invoice: Record, button: str, status: str) -> Change:
    check = value(f"{invoice.name} is {status}", f"invoices/{invoice.id}/status", status)
    return Change(opened(invoice), [click("button", button), _confirm(button)], [check])


@INVOICE.operation("finalize {it}", "get {it} finalized", needs={STATUS: "draft"})
def finalize(invoice: Record) -> Change:
    return _advance(invoice, "Finalize", "open")


@INVOICE.operation("mark {it} as paid", "record {it} as paid", needs={STATUS: "open"})
def mark_paid(invoice: Record) -> Change:
    return _advance(invoice, "Mark paid", "paid")


@INVOICE.operation("void {it}", "mark {it} as void", needs={STATUS: "open"})
def void(invoice: Record) -> Change:
    return _advance(invoice, "Void", "void")


def _editing(*steps: Step) -> list[Step]:
    return [click("button", "Edit draft"), *steps, click("button", "Save draft")]


@INVOICE.operation(
    "change the due date of {it} to {due}",
    "make {it} due on {due}",
    sets=DUE,
    indirect="make {it} due on {due}",
    needs={STATUS: "draft"},
)
def set_due_date(invoice: Record, due: date) -> Change:
    check = value(f"{invoice.name} has its new due date", f"invoices/{invoice.id}/due_date", _seconds(due))
    return Change(opened(invoice), _editing(fill("Due date", due.isoformat())), [check])


@INVOICE.operation(
    "add the item “{service}” to {it}, priced at {fee}",
    "add a line for “{service}” at {fee} to {it}",
    takes=[FEE, SERVICE],
    indirect="add the item “{service}” to {it}, priced at {fee}",
    needs={STATUS: "draft"},
    touches=[TOTAL],
)
def add_item(invoice: Record, fee: int, service: str) -> Change:
    steps = _editing(click("button", "Add item"), fill("Item 2", service), fill("Unit price 2", str(fee)))
    check = created(
        f"invoices/{invoice.id}/lines",
        point(f"{invoice.name} has the item", {"description": text(service)}),
        point("it has the price", {"amount": 100 * fee}),
    )
    return Change(opened(invoice), steps, [check])


@INVOICE.operation("delete {it}", "permanently delete {it}", needs={STATUS: "draft"}, alone=True)
def delete_draft(invoice: Record) -> Change:
    check = removed(f"{invoice.name} is deleted", f"invoices/{invoice.id}")
    return Change(
        opened(invoice), [click("button", "Delete draft"), _confirm("Delete")], [check], then=INVOICES
    )


def _refund(payment: Record, step: Step, expected: dict[str, Any]) -> Change:
    check = created(
        "refunds",
        point(f"“{payment.name}” has a refund", {"charge": payment.id}),
        point("it is as requested", expected),
    )
    return Change(_receipt(payment), [click("button", "Refund"), step, _confirm("Issue refund")], [check])


@PAYMENT.operation(
    "refund {it} in full, with the reason “{reason}”",
    "issue a full refund of {it} and give “{reason}” as the reason",
    takes=[Choice("reason", ("Requested by customer", "Duplicate", "Fraudulent"), noun="refund reason")],
    indirect="refund {it} in full, with {reason}",
    needs={REFUNDED: False},
)
def refund_in_full(payment: Record, reason: str) -> Change:
    expected = {"amount": 100 * payment.amount, "reason": reason.lower().replace(" ", "_")}
    return _refund(payment, select("Reason", reason), expected)


@PAYMENT.operation(
    "issue a partial refund of {part} on {it}",
    "refund just {part} on {it}",
    takes=[Number("part", range(10, 70, 5), is_money=True, noun="refund amount")],
    indirect="partially refund {it}, using {part}",
    needs={REFUNDED: False},
)
def refund_in_part(payment: Record, part: int) -> Change:
    return _refund(payment, fill("Refund amount", str(part)), {"amount": 100 * part})


@CUSTOMER.operation(
    "change the email address of {it} to {address}",
    "put {address} on file as the email of {it}",
    takes=[ADDRESS],
    indirect="change the email of {it} to {address}",
    single=True,
)
def set_email(customer: Record, address: str) -> Change:
    check = value(f"{customer.name} has the address", f"customers/{customer.id}/email", text(address))
    return Change(
        opened(customer), [click("button", "Edit"), fill("Email", address), _confirm("Save")], [check]
    )


@CUSTOMER.operation(
    "add the metadata key “manager” with the value “{manager}” to {it}",
    "store “{manager}” under the key “manager” in the metadata of {it}",
    takes=[Someone("manager", noun="manager")],
    indirect="add the metadata key “manager” to {it}, and set it to the full name of {manager}",
)
def add_metadata(customer: Record, manager: User) -> Change:
    steps = [click("button", "Add metadata"), fill("Key", "manager"), fill("Value", manager.name)]
    path = f"customers/{customer.id}/metadata/manager"
    check = value(f"{customer.name} has the metadata", path, text(manager.name))
    return Change(opened(customer), [*steps, _confirm("Save")], [check])


@CUSTOMER.operation(
    "charge {it} a one-time payment of {fee}, with the description “{service}”",
    "take a payment of {fee} from {it} and describe it as “{service}”",
    takes=[FEE, SERVICE],
    indirect="take a payment described as “{service}” from {it}, for {fee}",
    adds=[PAYMENT],
)
def charge(customer: Record, fee: int, service: str) -> Change:
    steps = [click("button", "New payment"), fill("Amount", str(fee)), fill("Description", service)]
    check = created(
        "payments",
        point(f"{customer.name} is charged", {"customer": customer.id, "livemode": True}),
        point("it has the amount", {"amount": 100 * fee, "currency": "usd"}),
        point("it has the description", {"description": text(service)}),
    )
    return Change(opened(customer), [*steps, _confirm("Charge customer")], [check], then=ELSEWHERE)


@CUSTOMER.operation(
    "start a monthly subscription to “{product}” for {it}, with a quantity of {quantity}",
    "subscribe {it} to {quantity} units of “{product}”, billed monthly",
    takes=[Link("product", PRODUCT, noun="product"), Number("quantity", range(2, 13))],
    indirect="subscribe {it} to {quantity} units of {product}, billed monthly",
)
def subscribe(customer: Record, product: Record, quantity: int) -> Change:
    steps = [
        click("button", "New subscription"),
        select("Product", f"{product.name}: ${product.price}.00 / month"),
        fill("Quantity", str(quantity)),
        _confirm("Start subscription"),
    ]
    check = created(
        "subscriptions",
        point(f"{customer.name} has a subscription", {"customer": customer.id, "status": "active"}),
        point("it is to the product", {"items": exactly({"price": f"price-{product.id}"})}),
        point("it has the quantity", {"items": exactly({"quantity": quantity})}),
    )
    return Change(opened(customer), steps, [check], then=ELSEWHERE)


@CUSTOMER.operation(
    "draft an invoice for {it} with one item, “{service}” at {fee}, due on {due}",
    "save a draft invoice for {it}, due on {due}, that bills {fee} for the item “{service}”",
    takes=[DUE, SERVICE, FEE],
    indirect="draft an invoice for {it} with one item, “{service}” at {fee}, and with {due}",
    adds=[INVOICE],
)
def draft_invoice(customer: Record, due: date, service: str, fee: int) -> Change:
    steps = [fill("Item 1", service), fill("Unit price 1", str(fee)), fill("Due date", due.isoformat())]
    check = created(
        "invoices",
        point(f"{customer.name} has a new draft", {"customer": customer.id, "status": "draft"}),
        point("it has the item", {"lines": exactly({"description": text(service)})}),
        point("it has the amount", {"total": 100 * fee, "currency": "usd"}),
        point("it has the due date", {"due_date": _seconds(due)}),
    )
    steps = [click("button", "New invoice"), *steps, click("button", "Save draft")]
    return Change(opened(customer), steps, [check], then=ELSEWHERE)


# Nobody can be subscribed to an archived product.
@PRODUCT.operation("archive {it}", "move {it} to the archive", final=True)
def archive_product(product: Record) -> Change:
    check = value(f"“{product.name}” is archived", f"products/{product.id}/active", False)
    return Change(opened(product), [click("button", "Archive")], [check])


@PRODUCT.operation(
    "add a one-time price of {fee} to {it}",
    "give {it} an additional price of {fee}, charged just once",
    takes=[FEE],
    indirect="add a one-time price to {it}, using {fee}",
)
def add_price(product: Record, fee: int) -> Change:
    steps = [click("button", "New price"), fill("Amount", str(fee)), select("Billing period", "One-time")]
    check = created(
        "prices",
        point(f"“{product.name}” has a new price", {"product": product.id}),
        point("it has the amount", {"unit_amount": 100 * fee, "currency": "usd"}),
        point("it is charged once", {"type": "one_time"}),
    )
    return Change(opened(product), [*steps, _confirm("Add price")], [check])


def _creating(noun: str, name: str) -> list[Step]:
    return [click("button", "Create"), click("menuitem", noun), fill("Name", name)]


@ACCOUNT.operation(
    "add {name} as a customer, with the email {address} and {city} as the city",
    "create a customer called “{name}”, whose city is {city} and whose email address is {address}",
    takes=[CITY, CUSTOMER.new_name("customer name"), ADDRESS],
    indirect="add {name} as a customer with the email {address}, and enter {city} as its city",
    adds=[CUSTOMER],
)
def add_customer(account: Record, city: str, name: str, address: str) -> Change:
    steps = [
        *_creating("Customer", name),
        fill("Email", address),
        fill("City", city),
        _confirm("Add customer"),
    ]
    check = created(
        "customers",
        point(f"{name} is a customer", {"name": text(name)}),
        point("it has the email address", {"email": text(address)}),
        point("it has the city", {"address/city": text(city)}),
    )
    return Change(ELSEWHERE, steps, [check])


@ACCOUNT.operation(
    "create a product called “{name}” that costs {price} a month",
    "add “{name}” to our products, with a monthly price of {price}",
    takes=[PRICE, PRODUCT.new_name("product name")],
    indirect="create a product called “{name}”, billed each month at {price}",
    adds=[PRODUCT],
)
def add_product(account: Record, price: int, name: str) -> Change:
    monthly = {"unit_amount": 100 * price, "currency": "usd", "recurring/interval": "month"}
    checks = [
        created("products", point(f"“{name}” exists", {"name": text(name)})),
        created(
            "prices", point("it has a price", {"product": new_id("products")}), point("as asked", monthly)
        ),
    ]
    steps = [*_creating("Product", name), fill("Amount", str(price)), _confirm("Add product")]
    return Change(ELSEWHERE, steps, checks)


@ACCOUNT.operation("turn on automatic tax collection", "have tax collected automatically from now on")
def collect_tax(account: Record) -> Change:
    check = value("tax is collected", "taxSettings/collect_automatically", True)
    return Change(SETTINGS, [click("switch", "Collect tax automatically")], [check])


def _email(customer: Record) -> str:
    return f"billing@{customer.name.replace(' ', '').lower()}.example"


def _who(customer: Record) -> dict[str, Any]:
    return {"customer": customer.id, "customer_name": customer.name, "customer_email": _email(customer)}


def _customer(customer: Record) -> dict[str, Any]:
    payments = [payment for payment in customer.world[PAYMENT] if payment.customer is customer]
    return {
        "id": customer.id,
        "created": _seconds(customer.joined, 11),
        "name": customer.name,
        "email": _email(customer),
        "address": {
            "line1": f"{17 * customer.number} Commerce Street",
            "city": customer.city,
            "country": "US",
        },
        "total_spent": sum(100 * payment.amount for payment in payments),
        "payments_count": len(payments),
        "metadata": {},
    }


def _payment(payment: Record) -> dict[str, Any]:
    card = {
        "brand": "card",
        "last4": str(1000 + 731 * payment.customer.number),
        "exp_month": 5,
        "exp_year": 2029,
    }
    return _who(payment.customer) | {
        "id": payment.id,
        "created": _seconds(payment.received, 14),
        "description": payment.name,
        "status": "succeeded",
        "amount": 100 * payment.amount,
        "amount_refunded": 100 * payment.amount * payment.refunded,
        "refunded": payment.refunded,
        "payment_method": {"type": "card", "card": card},
    }


def _invoice(invoice: Record, issued: date) -> dict[str, Any]:
    total, is_paid = 100 * invoice.sum, invoice.status == "paid"
    line = {"id": "il_1", "description": "Consulting", "quantity": 1, "amount": total, "currency": "usd"}
    return _who(invoice.customer) | {
        "id": invoice.id,
        "created": _seconds(issued, 10),
        "number": invoice.name,
        "status": invoice.status,
        "description": invoice.memo,
        "currency": "usd",
        "lines": [line],
        **dict.fromkeys(("subtotal", "total", "amount_due"), total),
        "amount_paid": total if is_paid else 0,
        "amount_remaining": 0 if is_paid else total,
        "due_date": _seconds(invoice.due),
        "paid_at": _seconds(issued, 16) if is_paid else None,
    }


def state(world: World) -> dict[str, Any]:
    first_issued, launched = NOW.date() - timedelta(days=28), _seconds(NOW.date() - timedelta(days=450))
    payments = [*map(_payment, world[PAYMENT])]
    return {
        "business": {"name": "Marlinspike Digital", "support_email": "care@example.com", "currency": "usd"},
        "currentUser": {"id": "user_admin", "name": world.me.name, "email": world.me.email},
        "balance": {"available": 1_284_000, "pending": 0, "reserved": 0, "currency": "usd"},
        "customers": [*map(_customer, world[CUSTOMER])],
        "products": [
            {"id": each.id, "created": launched, "name": each.name, "active": True}
            | {"default_price": f"price-{each.id}"}
            for each in world[PRODUCT]
        ],
        "prices": [
            {
                "id": f"price-{each.id}",
                "created": launched,
                "product": each.id,
                "unit_amount": 100 * each.price,
            }
            | {"recurring": {"interval": "month", "interval_count": 1}}
            for each in world[PRODUCT]
        ],
        "payments": payments,
        "refunds": [
            {"id": f"refund-{each['id']}", "created": each["created"] + 3600, "charge": each["id"]}
            | {"amount": each["amount"], "reason": "requested_by_customer"}
            for each in payments
            if each["refunded"]
        ],
        "invoices": [
            _invoice(invoice, first_issued + timedelta(days=2 * position))
            for position, invoice in enumerate(sorted(world[INVOICE], key=lambda invoice: invoice.name))
        ],
        **{key: [] for key in ("subscriptions", "disputes", "payouts", "balanceTransactions", "events")},
        "taxSettings": {"collect_automatically": False},
        "testMode": False,
        "searchQuery": "",
    }


CATALOG = Catalog(
    kinds=[CUSTOMER, PRODUCT, PAYMENT, INVOICE, ACCOUNT],
    state=state,
    starts=[
        Start("/invoices", INVOICES, lambda world: world[INVOICE][0].name),
        Start("/customers", CUSTOMERS, lambda world: world[CUSTOMER][0].name),
    ],
    where="in my Tillway billing account",
    # These follow from an invoice's items and its status.
    harmless=[
        f"invoices/*/{key}"
        for key in ("subtotal", "total", "amount_due", "amount_paid", "amount_remaining", "paid_at")
    ],
)
