import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cuakit.apps.payments.money import money, read_cents
from cuakit.apps.web import Form, Invalid
from cuakit.authoring import NOW, back, click, element, fill, press, select, type_text
from cuakit.testing import HeadlessApp
from tests.support.records import has, ok

T, DAY = int(NOW.timestamp()), 86_400
ANN = {"customer": "cus_1", "customer_name": "Ann Lee", "customer_email": "ann@example.com"}


def account():
    line = {"id": "il_1", "description": "Design", "amount": 10_000, "quantity": 3, "note": "kept"}
    invoice = ANN | {"amount_due": 10_000, "total": 10_000, "lines": [line]}
    return {
        "balance": {"available": 50_000},
        "customers": [
            {"id": "cus_1", "name": "Ann Lee", "email": "ann@example.com", "phone": "", "total_spent": 8000},
            {"id": "cus_2", "name": "Bo Chen", "email": "bo@example.com", "delinquent": True},
        ],
        "payments": [
            {"id": "pi_1", **ANN, "amount": 8000, "description": "Order 1", "created": T - DAY},
            {"id": "pi_2", **ANN, "amount": 1500, "status": "failed", "created": T - 40 * DAY},
        ],
        "products": [{"id": "prod_1", "name": "Pro", "default_price": "price_1"}],
        "prices": [
            {"id": "price_1", "product": "prod_1", "unit_amount": 2900, "recurring": {"interval": "month"}},
            {"id": "price_2", "product": "prod_1", "unit_amount": 29_000, "recurring": {"interval": "year"}},
        ],
        "invoices": [
            {"id": f"in_{n}", "number": f"INV-000{n}", "status": status, **invoice}
            for n, status in enumerate(("draft", "open", "open"), 1)
        ],
        "subscriptions": [
            {"id": "sub_1", **ANN, "items": [{"id": "si_1", "price": "price_1", "product": "prod_1"}]}
        ],
        "disputes": [
            {"id": f"dp_{n}", "amount": 8000, "charge": "pi_1", "reason": "fraudulent"} for n in (1, 2)
        ],
        "payouts": [{"id": "po_1", "amount": 12_345, "destination": {"bank_name": "Bank", "last4": "6789"}}],
    }


def events(app):
    return [(event["type"], event["data"]["object"]["id"]) for event in app.state["events"]]


def just_now(seconds, days=0):
    return type(seconds) is int and 0 < seconds - T - days * DAY < 60


@pytest.fixture
def app(open_app):
    return open_app("payments", account())


def test_every_route_opens_and_stores_nothing(app):
    routes = {
        "/": "$80.00",
        "/payments": "Order 1",
        "/payments/pi_2": "Failed",
        "/customers": "bo@example.com",
        "/customers/cus_1": "INV-0002",
        "/products": "$29.00 / month and 1 more",
        "/products/prod_1": "$290.00 / year",
        "/subscriptions": "$29.00 / month",
        "/subscriptions/sub_1": "Ann Lee",
        "/invoices": "INV-0003",
        "/invoices/in_1": "$33.33",
        "/invoices/new": "Add item",
        "/balance": "$123.45",
        "/balances": "$500.00",
        "/disputes": "Fraudulent",
        "/refunds": "No refunds",
        "/reports": "After refunds",
        "/settings": "Rocket Rides",
        "/developers": "No endpoints",
    }
    assert [route for route, words in routes.items() if words not in app.go(route).text] == []
    assert app.go("/payments/missing").route == "/payments"
    assert not app.changed


def test_filters_and_sorting_survive_back_and_reload(app):
    app.do(click("link", "Payments"), click("link", "Sort by Amount"))
    assert app.text.index("$15.00") < app.text.index("$80.00")
    app.do(select("Date created", "Last 7 days"), fill("Filter payments", "ann"), click("link", "$80.00"))
    app.do(back(), press("f5"))
    assert (app.route, "$15.00" in app.text) == ("/payments?sort=Amount&period=7&q=ann", False)
    assert "$80.00" not in app.go("/payments").do(click("link", "Failed 1")).text
    assert not app.changed


def test_search_is_stored_and_finds_every_kind(app):
    app.do(fill("Search Tillway", "bo ch"), click("menuitem", "Bo Chen"), pixels=True)
    assert (app.route, app.state["searchQuery"]) == ("/customers/cus_2", "bo ch")
    app.do(fill("Search Tillway", "$80\n"))
    assert app.names("region") == ["Payments", "Disputes"]


def test_adding_editing_and_deleting_a_customer(app):
    app.do(click("button", "Create"), click("menuitem", "Customer"), fill("Email", "cy"), ok("Add customer"))
    assert "such as name@example.com" in app.text
    app.do(fill("Email", "cy@example.com"), ok("Add customer"), pixels=True)
    new = app.state["customers"][-1]
    assert re.fullmatch(r"cus_\w{14}", new["id"])
    assert has(new, name="cy@example.com", phone=None, address=None, total_spent=0)
    assert just_now(new["created"])
    app.do(click("button", "Delete customer"), ok("Delete"))
    app.do(click("link", "Ann Lee"), click("button", "Edit"), fill("City", "Oslo"), ok("Save"))
    app.do(click("button", "Add metadata"), fill("Key", "tier"), fill("Value", "gold\n"))
    assert app.state["customers"][0]["metadata"] == {"tier": "gold"}
    app.do(click("button", "Remove tier"))
    ann = app.state["customers"][0]
    assert (ann["address"]["city"], ann["phone"], ann["metadata"]) == ("Oslo", "", {})
    kinds = ["customer.created", "customer.deleted", *["customer.updated"] * 3]
    assert events(app) == list(zip(kinds, [new["id"]] * 2 + ["cus_1"] * 3, strict=True))
    app.do(click("button", "Delete customer"), ok("Delete"), click("link", "Payments"))
    assert (len(app.state["customers"]), "Ann Lee" in app.text) == (1, True)


def test_a_new_payment_has_its_fee_and_counts_in_the_customer_s_spend(app):
    app.go("/customers/cus_1").do(click("switch", "Test mode"), click("button", "New payment"))
    app.do(fill("Amount", "$1,000.50"), click("button", "Charge customer", count=2))
    *old, payment = app.state["payments"]
    assert (len(old), payment["id"][:3]) == (2, "pi_")
    assert has(
        payment, **ANN, amount=100_050, livemode=False, receipt_email="ann@example.com", description=None
    )
    assert has(app.state["balanceTransactions"][0], type="charge", fee=2931, net=97_119, source=payment["id"])
    assert events(app) == [("payment_intent.succeeded", payment["id"])]
    assert "$971.19" in app.text
    assert "$1,080.50" in app.go("/customers").text
    assert app.state["customers"] == account()["customers"]


def test_refunds_in_part_and_in_full(app):
    app.go("/payments/pi_1").do(click("button", "Refund"), fill("Refund amount", "80.01\n"))
    assert "At most $80.00" in app.text
    app.do(fill("Refund amount", "30"), select("Reason", "Duplicate"), ok("Issue refund"), pixels=True)
    assert has(app.state["payments"][0], amount_refunded=3000)
    assert "Partially refunded" in app.text
    app.do(click("button", "Refund"), ok("Issue refund"))
    state = app.state
    assert [(each["amount"], each["reason"]) for each in state["refunds"]] == [
        (3000, "duplicate"),
        (5000, "requested_by_customer"),
    ]
    assert (state["payments"][0]["refunded"], state["balance"]["available"]) == (True, 42_000)
    last = state["balanceTransactions"][-1]
    assert has(last, amount=-5000, fee=0, net=-5000, type="refund", description="Refund for pi_1")
    assert just_now(last["available_on"], days=2)
    assert events(app) == [("charge.refunded", "pi_1")] * 2
    assert "Refund" not in app.names("button")


def test_products_and_prices(app):
    app.go("/products").do(click("button", "New product"), fill("Name", "Kit"), fill("Amount", "12.5"))
    app.do(select("Billing period", "One-time"), ok("Add product"))
    product, price = app.state["products"][-1], app.state["prices"][-1]
    assert has(price, id=product["default_price"], product=product["id"], unit_amount=1250, recurring=None)
    app.do(
        click("button", "New price"), fill("Amount", "3"), select("Billing period", "Weekly"), ok("Add price")
    )
    weekly, menu = app.state["prices"][-1], click("button", "Actions for $12.50")
    assert (weekly["type"], weekly["recurring"]["interval"]) == ("recurring", "week")
    app.do(click("button", "Actions for $3.00"), click("menuitem", "Set as default"))
    app.do(menu, click("menuitem", "Archive price"))
    assert (app.state["products"][-1]["default_price"], app.state["prices"][-2]["active"]) == (
        weekly["id"],
        False,
    )
    app.do(menu, click("menuitem", "Delete price"), click("button", "Delete product"), ok("Delete"))
    assert not app.changed
    app.do(click("link", "Pro"), click("button", "Edit"), fill("Name", "Pro 2\n"), click("button", "Archive"))
    assert app.changed == {f"products/prod_1/{name}" for name in ("name", "active", "updated")}
    assert "A subscription uses this product" in app.do(click("button", "Delete product"), ok("Delete")).text


def test_a_new_invoice_sums_its_lines(app):
    app.go("/invoices/new").do(select("Customer", "Ann Lee (ann@example.com)"), fill("Unit price 1", "10"))
    app.do(click("button", "Add item"), click("button", "Add item"), fill("Item 3", "Hours"))
    app.do(fill("Quantity 3", "3"), fill("Unit price 3", "0.10"), click("button", "Remove item 2"))
    app.do(click("button", "Save draft"))
    invoice = app.state["invoices"][-1]
    assert [(line["description"], line["amount"]) for line in invoice["lines"]] == [
        ("Manual charge", 1000),
        ("Hours", 30),
    ]
    assert has(invoice, **ANN, number="INV-0004", status="draft", due_date=None)
    assert {invoice[name] for name in ("subtotal", "total", "amount_due", "amount_remaining")} == {1030}
    app.do(click("button", "Finalize"), ok("Finalize"))
    assert just_now(app.state["invoices"][-1]["due_date"], days=30)
    app.do(click("button", "Mark paid"), ok("Mark paid"))
    assert has(app.state["invoices"][-1], status="paid", amount_paid=1030, amount_remaining=0)
    assert [kind for kind, _ in events(app)] == ["invoice.created", "invoice.finalized", "invoice.paid"]


def test_editing_deleting_voiding_and_writing_off_invoices(app):
    app.go("/invoices/in_1").do(click("button", "Edit draft"), click("button", "Save draft"))
    assert not app.changed
    app.do(click("button", "Edit draft"), fill("Quantity 1", "2"), fill("Due date", "Apr 1, 2026\n"))
    draft = app.state["invoices"][0]
    assert (draft["total"], draft["lines"][0]["note"], draft["due_date"]) == (6666, "kept", 1775001600)
    app.do(click("button", "Delete draft"), ok("Delete"))
    app.do(click("link", "INV-0002"), click("button", "Void"), ok("Void invoice"))
    app.go("/invoices/in_3").do(click("button", "Mark uncollectible"), ok("Mark uncollectible"))
    assert {path for path in app.changed if "invoices" in path} == {
        "invoices/in_1",
        "invoices/in_2/status",
        "invoices/in_3/status",
    }
    assert events(app)[2:] == [("invoice.voided", "in_2"), ("invoice.updated", "in_3")]


def test_a_subscription_from_start_to_end(app):
    def latest():
        return app.state["subscriptions"][-1]

    app.go("/customers/cus_2").do(
        click("button", "New subscription"), select("Product", "Pro: $290.00 / year")
    )
    app.do(ok("Start subscription"))
    assert has(latest(), customer="cus_2", status="active")
    assert has(latest()["items"][0], price="price_2", product="prod_1", product_name="Pro", quantity=1)
    assert just_now(latest()["current_period_end"], days=365)
    app.do(click("button", "Change plan"), select("Product", "Pro: $29.00 / month"), fill("Quantity", "2\n"))
    assert "$58.00 / month" in app.text
    app.do(click("button", "Pause"), ok("Pause"))
    assert has(latest(), status="paused", pause_collection={"behavior": "void"})
    cancel = click("button", "Cancel subscription")
    app.do(click("button", "Resume"), cancel, click("radio", "At the end"), ok("Confirm"))
    assert has(latest(), status="active", pause_collection=None, cancel_at_period_end=True, ended_at=None)
    assert just_now(latest()["canceled_at"])
    app.do(click("button", "Don’t cancel"), cancel, ok("Confirm"))
    assert has(latest(), status="canceled", cancel_at_period_end=False)
    assert just_now(latest()["ended_at"])
    assert [kind for kind, _ in events(app)] == ["subscription.created", *["subscription.updated"] * 6]


def test_disputes_settings_and_webhooks(app):
    app.go("/disputes/dp_1").do(
        click("button", "Counter"), fill("Evidence", "Signed for"), ok("Submit evidence")
    )
    app.go("/disputes/dp_2").do(click("button", "Accept dispute"), ok("Accept"))
    first, second = app.state["disputes"]
    assert (first["status"], just_now(first["evidence_submitted_at"]), second["status"]) == (
        "under_review",
        True,
        "lost",
    )
    app.do(click("link", "Settings"), fill("Business name", "Orbit"), select("Default currency", "EUR"))
    app.do(click("switch", "Collect tax"), click("button", "Save changes"))
    assert has(app.state["business"], name="Orbit", currency="eur")
    assert app.state["taxSettings"] == {"collect_automatically": True}
    app.do(
        click("link", "Developers"),
        click("button", "New endpoint"),
        fill("Endpoint URL", "https://a.example\n"),
    )
    assert has(app.state["webhooks"][0], url="https://a.example", status="enabled", events=["*"])
    assert app.do(click("button", "Delete https://a.example")).state["webhooks"] == []
    assert "events" not in app.state


def test_one_of_many_customers_is_found_by_typing(open_app):
    customers = [{"id": f"cus_{n}", "name": f"Shop {n}", "email": f"s{n}@example.com"} for n in range(300)]
    app = open_app("payments", {"customers": customers}, "/payments").do(click("button", "New payment"))
    app.do(fill("Amount", "5"), fill("Search for customer", "shop 287\n"), ok("Charge customer"), pixels=True)
    assert app.state["payments"][0]["customer"] == "cus_287"


def test_a_name_with_a_space_can_be_typed_into_an_open_select(open_app):
    customers = [{"id": f"cus_{n}", "name": f"Lake {name}"} for n, name in enumerate(("Foods", "Press"))]
    app = open_app("payments", {"customers": customers}, "/invoices/new")
    app.do(click("combobox", "Customer"), type_text("Lake Press\n"), pixels=True)
    assert app.find(element("combobox", "Customer")).value == "Lake Press (cus_1)"


def test_the_home_page_shows_stored_metrics():
    summary = {"grossVolume": {"amount": 123_456, "change": 4.5, "previousAmount": 100}}
    html = HeadlessApp("payments", {"metrics": {"today": {"grossVolume": 999}, "summary": summary}}).html()
    assert all(words in html for words in ("$9.99", "$1,234.56", "+4.5% from $1.00"))


@given(st.integers(1, 99_999_999_999))
def test_an_amount_is_read_as_it_is_shown(cents):
    assert read_cents(Form({"amount": [money(cents)]}, NOW), "amount") == cents


@pytest.mark.parametrize("typed", ["", ".", "0", "-5", "1.005", "12,50", "1e3", "nan", "٣"])
def test_an_amount_that_is_unclear_is_refused(typed):
    with pytest.raises(Invalid, match="Enter an amount"):
        read_cents(Form({"amount": [typed]}, NOW), "amount")


def test_an_invoice_with_only_a_total_is_paid_in_full():
    app = HeadlessApp("payments", {"invoices": [{"id": "a", "status": "open", "total": 700}]})
    app.do("mark_paid", invoice_id="a")
    assert has(app.state["invoices"][0], status="paid", amount_paid=700, amount_remaining=0)


def test_every_action_has_a_test(app_browser):
    assert app_browser.untested_actions("payments") == set()
