"""A software company's billing account: some thirty customers, with months of invoices and payments."""

import string
from datetime import datetime, timedelta
from random import Random
from typing import Any

from cuakit.authoring import NOW, Step, click, element, fill, people

Json = dict[str, Any]

_PLACES = """Alder Birchwood Cobalt Driftwood Ember Foxglove Granite Harbor Ironwood Juniper Kestrel Larkspur Maple
Northgate Oakridge Pinecrest Quarry Redwood Saltmarsh Tidewater Upland Vantage Westbrook Yarrow Zephyr Amberly
Bluestem Copperline Dunmore Elmhurst"""
_TRADES = "Dental Logistics Studios Bakery Legal Fitness Labs Outfitters Press Travel"
PLANS = {"Starter": 19, "Team": 49, "Business": 129, "Scale": 299}
EXTRAS = ("Onboarding workshop", "Data migration", "Custom report", "Priority support", "Extra storage")


def seconds(moment: datetime) -> int:
    return int(moment.timestamp())


def days_ago(days: float) -> int:
    return seconds(NOW - timedelta(days=days))


def dollars(cents: int) -> str:
    return f"${cents / 100:,.2f}"


class Account:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        names = "customers payments products prices invoices subscriptions payouts disputes refunds"
        self.tables: dict[str, list[Json]] = {name: [] for name in f"{names} balanceTransactions".split()}
        self.owner, *contacts = people(rng, 31)
        self.prices = {plan: self._plan(plan, 100 * monthly) for plan, monthly in PLANS.items()}
        for place, contact in zip(rng.sample(_PLACES.split(), 30), contacts, strict=True):
            customer = self.customer(f"{place} {rng.choice(_TRADES.split())}", contact.email)
            if rng.random() < 0.8:
                self._history(customer)
            for extra in rng.sample(EXTRAS, rng.randint(0, 2)):
                self.payment(customer, 500 * rng.randint(8, 90), extra, rng.uniform(0.1, 80))
        for week in range(1, 7):
            bank = {"bank_name": "Meridian Bank", "last4": "6120", "routing_number": "110000000"}
            fields = {"status": "paid", "arrival_date": days_ago(7 * week - 2), "destination": bank}
            cents = rng.randint(90_000, 200_000)
            payout = self.add("payouts", "po", 7 * week, amount=cents, **fields)
            sums = {"amount": -cents, "fee": 0, "net": -cents, "description": "Weekly payout"}
            self.add("balanceTransactions", "txn", 7 * week, type="payout", source=payout["id"], **sums)

    def add(self, table: str, prefix: str, age: float, **fields: Any) -> Json:
        suffix = "".join(self._rng.choices(string.ascii_letters + string.digits, k=14))
        self.tables[table].append({"id": f"{prefix}_{suffix}", "created": days_ago(age), **fields})
        return self.tables[table][-1]

    def _plan(self, name: str, cents: int) -> dict[str, Json]:
        about = f"The {name.lower()} tier, billed for each seat."
        product = self.add(
            "products", "prod", 400 + self._rng.random(), name=f"{name} plan", description=about
        )
        prices = {}
        for interval, amount in (("month", cents), ("year", 10 * cents)):
            every = {"interval": interval, "interval_count": 1, "usage_type": "licensed"}
            fields = {
                "product": product["id"],
                "unit_amount": amount,
                "type": "recurring",
                "recurring": every,
            }
            prices[interval] = self.add("prices", "price", 400, active=True, currency="usd", **fields)
        product.update(active=True, default_price=prices["month"]["id"])
        return prices

    def _history(self, customer: Json) -> None:
        plan, seats = self._rng.choice(list(PLANS)), self._rng.randint(1, 9)
        subscription, since = self.subscribe(customer, plan, seats), self._rng.uniform(1, 29)
        subscription.update(current_period_start=days_ago(since), current_period_end=days_ago(since - 30))
        for month in range(self._rng.randint(1, 3)):
            invoice = self.invoice(
                customer, [(f"{plan} plan", seats, 100 * PLANS[plan])], "paid", since + 30 * month
            )
            invoice["subscription"] = subscription["id"]
            payment = self.payment(customer, invoice["total"], "Subscription renewal", since + 30 * month)
            payment["invoice"] = invoice["id"]

    def customer(self, name: str, email: str) -> Json:
        fields = {
            "name": name,
            "email": email,
            "phone": None,
            "description": None,
            "address": None,
            "metadata": {},
        }
        return self.add(
            "customers", "cus", self._rng.uniform(100, 380), total_spent=0, payments_count=0, **fields
        )

    def twins(self) -> tuple[Json, Json]:
        """Two new customers whose names start with the same word."""
        place = self._rng.choice(("Lakeshore", "Highfield", "Brightwater", "Stonebridge", "Fairhaven"))
        first, second = (
            self.customer(f"{place} {trade}", f"billing@{place}-{trade}.example".lower())
            for trade in self._rng.sample(_TRADES.split(), 2)
        )
        return first, second

    def payment(
        self, customer: Json, cents: int, description: str, age: float, status: str = "succeeded"
    ) -> Json:
        card = {
            "brand": "visa",
            "last4": str(1000 + sum(customer["id"].encode())),
            "exp_month": 8,
            "exp_year": 2028,
        }
        fields = {"amount": cents, "amount_refunded": 0, "description": description, "status": status}
        method = {"type": "card", "card": card}
        payment = self.add(
            "payments", "pi", age, **who(customer), **fields, payment_method=method, refunded=False
        )
        if status == "succeeded":
            fee = round(cents * 0.029) + 30
            sums = {"amount": cents, "fee": fee, "net": cents - fee, "description": description}
            self.add("balanceTransactions", "txn", age, type="charge", source=payment["id"], **sums)
            customer["total_spent"] += cents
            customer["payments_count"] += 1
        return payment

    def invoice(self, customer: Json, lines: list[tuple[str, int, int]], status: str, age: float) -> Json:
        rows = [
            {
                "id": f"il_{n}",
                "description": text,
                "quantity": count,
                "amount": count * cents,
                "currency": "usd",
            }
            for n, (text, count, cents) in enumerate(lines, 1)
        ]
        total = sum(count * cents for _, count, cents in lines)
        paid = total if status == "paid" else 0
        sums = {"subtotal": total, "total": total, "amount_due": total, "amount_paid": paid}
        dates = {
            "due_date": None if status == "draft" else days_ago(age - 30),
            "paid_at": (paid and days_ago(age)) or None,
        }
        return self.add(
            "invoices",
            "in",
            age,
            **who(customer),
            **sums,
            **dates,
            status=status,
            lines=rows,
            amount_remaining=total - paid,
        )

    def subscribe(self, customer: Json, plan: str, seats: int, interval: str = "month") -> Json:
        price, age = self.prices[plan][interval], self._rng.uniform(95, 99)
        item = {
            "id": "si_1",
            "price": price["id"],
            "product": price["product"],
            "product_name": f"{plan} plan",
        }
        period = {"current_period_start": days_ago(9), "current_period_end": days_ago(-21)}
        fields = {"status": "active", "items": [item | {"quantity": seats}], "cancel_at_period_end": False}
        return self.add("subscriptions", "sub", age, **who(customer), **period, **fields)

    def state(self) -> Json:
        for number, invoice in enumerate(
            sorted(self.tables["invoices"], key=lambda each: each["created"]), 1
        ):
            invoice["number"] = f"INV-{number:04}"
        available = sum(transaction["net"] for transaction in self.tables["balanceTransactions"])
        return {
            "business": {
                "name": "Quillon Software",
                "support_email": "help@quillon.example",
                "currency": "usd",
            },
            "currentUser": {"id": "user_admin", "name": self.owner.name, "email": self.owner.email},
            "balance": {"available": available, "pending": 0, "reserved": 0, "currency": "usd"},
            **self.tables,
            "events": [],
            "taxSettings": {"collect_automatically": False},
            "testMode": False,
            "searchQuery": "",
        }


SHOWS = ("Quillon Software",)


def who(customer: Json) -> Json:
    return {
        "customer": customer["id"],
        "customer_name": customer["name"],
        "customer_email": customer["email"],
    }


def open_customer(customer: Json) -> list[Step]:
    word = customer["name"].split()[0]
    return [click("link", "Customers"), fill("Filter customers", word), click("link", customer["name"])]


def confirm(label: str) -> Step:
    return click("button", label, within=element("dialog"))
