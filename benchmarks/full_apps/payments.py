"""An account whose records are two fifths payments, and a fifth each customers, invoices and transactions."""

from cuakit.authoring import NOW, click, fill

ROUTES = [
    *(
        "/payments",
        "/",
        "/customers",
        "/customers/cus_0",
        "/invoices",
        "/invoices/new",
        "/payments?sort=Customer",
    ),
    *("/balance?tab=activity", "/reports", "/search?q=e"),
]
TEST_MODE = click("switch", "Test mode")
STEPS = [
    fill("Filter payments", "Order"),
    TEST_MODE,
    click("link", "$20.00", nth=0),
    TEST_MODE,
    click("link", "Customer 0"),
    click("button", "Edit"),
    fill("Phone", "555 0100"),
    click("button", "Save"),
    TEST_MODE,
    click("link", "Payments"),
    TEST_MODE,
]


def state(count: int) -> dict:
    def made(prefix: str, number: int) -> dict:
        return {
            "id": f"{prefix}_{number}",
            "created": int(NOW.timestamp()) - 3600 * number,
            "currency": "usd",
        }

    def who(number: int) -> dict:
        return {"customer": f"cus_{number % 3}", "customer_name": f"Customer {number % 3}"}

    card = {"type": "card", "card": {"brand": "visa", "last4": "4242", "exp_month": 4, "exp_year": 2029}}
    fifth = range(count // 5)
    line = {"id": "il_1", "description": "Consulting", "amount": 9000, "quantity": 2}
    return {
        "customers": [
            made("cus", n) | {"name": f"Customer {n}", "email": f"c{n}@example.com"} for n in fifth
        ],
        "payments": [
            made("pi", n) | who(n) | {"amount": 2000 + n, "description": f"Order {n}", "payment_method": card}
            for n in range(2 * count // 5)
        ],
        "invoices": [
            made("in", n)
            | who(n)
            | {"number": f"INV-{n:04}", "status": "open", "total": 9000, "lines": [line]}
            for n in fifth
        ],
        "balanceTransactions": [
            made("txn", n) | {"amount": 2000, "fee": 88, "source": f"pi_{n}"} for n in fifth
        ],
    }
