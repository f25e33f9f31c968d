"""The company's billing account: each customer's subscription, with its last two invoices and their payments."""

import string
from collections.abc import Sequence
from typing import Any

from cuakit.authoring import Step, click, fill

from .app import App, Json
from .dates import ago
from .directory import PLANS, Customer

_TABLES = (
    "customers payments products prices invoices subscriptions payouts disputes refunds balanceTransactions"
)


def dollars(cents: int) -> str:
    return f"${cents / 100:,.2f}"


def seconds(days: float) -> int:
    """Return the time `days` ago as the app stores it. A negative number is in the future."""
    return int(ago(days).timestamp()) if days >= 0 else seconds(0) - round(days * 86_400)


class Payments(App):
    """`customers` and `subscriptions` hold records by customer name, and `tables` all lists. Sums are in cents.

    Every everyday invoice is paid, and every everyday payment succeeded.
    """

    name, shows = "payments", ("Fernway",)

    def _fill(self) -> None:
        self.tables: dict[str, list[Json]] = {name: [] for name in _TABLES.split()}
        self.customers: dict[str, Json] = {}
        self.subscriptions: dict[str, Json] = {}
        self.prices = {plan: self._plan(plan, 100 * monthly) for plan, monthly in PLANS.items()}
        for customer in self.company.customers:
            self._add_customer(customer)

    def _plan(self, name: str, cents: int) -> Json:
        product = self.add("products", "prod", 800, name=f"{name} plan", description="Billed for each seat.")
        monthly = {"type": "recurring", "recurring": {"interval": "month", "interval_count": 1}}
        price = self.add("prices", "price", 800, product=product["id"], unit_amount=cents, **monthly)
        product.update(active=True, default_price=price["id"])
        return price

    def _add_customer(self, customer: Customer) -> None:
        since, age = self._rng.randint(1, 28), self._rng.uniform(380, 700)
        details = {
            "name": customer.name,
            "email": customer.billing.email,
            "description": None,
            "metadata": {},
        }
        self.customers[customer.name] = self.add(
            "customers", "cus", age, **details, total_spent=0, payments_count=0
        )
        price, plan = self.prices[customer.plan], f"{customer.plan} plan"
        item = {"id": "si_1", "price": price["id"], "product": price["product"], "product_name": plan}
        subscription = self.subscriptions[customer.name] = self.add(
            "subscriptions",
            "sub",
            age,
            **self._who(customer),
            status="active",
            items=[item | {"quantity": customer.seats}],
            cancel_at_period_end=False,
            current_period_start=seconds(since),
            current_period_end=seconds(since - 30),
        )
        for days in (since + 30, since):
            lines = [(plan, customer.seats, price["unit_amount"])]
            invoice = self.invoice(customer, lines, "paid", days, subscription=subscription["id"])
            self.payment(customer, invoice["total"], "Subscription renewal", days, invoice=invoice["id"])

    def _who(self, customer: Customer) -> Json:
        record = self.customers[customer.name]
        return {"customer": record["id"], "customer_name": record["name"], "customer_email": record["email"]}

    def add(self, table: str, prefix: str, days: float, **fields: Any) -> Json:
        """Add a record that was made `days` ago."""
        suffix = "".join(self._rng.choices(string.ascii_letters + string.digits, k=14))
        self.tables[table].append({"id": f"{prefix}_{suffix}", "created": seconds(days), **fields})
        return self.tables[table][-1]

    def payment(self, customer: Customer, cents: int, description: str, days: float, **fields: Any) -> Json:
        record = self.customers[customer.name]
        card = {
            "brand": "visa",
            "last4": str(1000 + sum(record["id"].encode())),
            "exp_month": 8,
            "exp_year": 2028,
        }
        own = {"amount": cents, "amount_refunded": 0, "refunded": False, "description": description}
        own |= {"status": "succeeded", "payment_method": {"type": "card", "card": card}}
        payment = self.add("payments", "pi", days, **self._who(customer) | own | fields)
        if payment["status"] == "succeeded":
            record["total_spent"] += cents
            record["payments_count"] += 1
        return payment

    def invoice(
        self,
        customer: Customer,
        lines: Sequence[tuple[str, int, int]],
        status: str,
        days: float,
        **fields: Any,
    ) -> Json:
        """Add an invoice that is due after 30 days. A line is its text, its quantity and its price for each."""
        rows = [
            {"id": f"il_{n}", "description": words, "quantity": count, "amount": count * cents}
            for n, (words, count, cents) in enumerate(lines, 1)
        ]
        total = sum(count * cents for _, count, cents in lines)
        paid = total if status == "paid" else 0
        taken, number = {each["number"] for each in self.tables["invoices"]}, round(9000 - 20 * days)
        while f"INV-{number}" in taken:
            number += 1
        own = {"number": f"INV-{number}", "status": status, "lines": rows, "subtotal": total, "total": total}
        own |= {"amount_due": total, "amount_paid": paid, "amount_remaining": total - paid}
        own |= {"due_date": None if status == "draft" else seconds(days - 30)}
        own |= {"paid_at": seconds(days) if paid else None}
        return self.add("invoices", "in", days, **self._who(customer) | own | fields)

    def state(self) -> Json:
        me, taken = (
            self.company.me,
            [each for each in self.tables["payments"] if each["status"] == "succeeded"],
        )
        available = sum(each["amount"] - each["amount_refunded"] for each in taken)
        return {
            "business": {"name": self.company.name, "support_email": f"help@{me.domain}", "currency": "usd"},
            "currentUser": {"id": "user_admin", "name": me.name, "email": me.email},
            "balance": {"available": available, "pending": 0, "reserved": 0, "currency": "usd"},
            **self.tables,
            "events": [],
            "testMode": False,
            "searchQuery": "",
        }

    def open_customer(self, customer: Customer) -> list[Step]:
        """Go from any page to a customer."""
        name = customer.name
        return [click("link", "Customers", nth=0), fill("Filter customers", name), click("link", name)]
