BROWSING = ()
FINAL = {
    "add_payment": "the customer has been charged",
    "refund_payment": "the money has gone back",
    "submit_evidence": "the bank has the evidence",
    "accept_dispute": "the dispute is closed",
    "finalize_invoice": "a finalized invoice cannot become a draft",
    "mark_paid": "a paid invoice is closed",
    "void_invoice": "a void invoice is closed",
    "mark_uncollectible": "the invoice can only go on to paid or void",
    "add_subscription": "a subscription can be canceled, but not deleted",
}
PRICE = {"amount": "5", "billing": "month"}


def _pick(app, rng, table):
    return rng.choice(app.state[table])


def _newest(app, table):
    return app.state[table][-1]["id"]


def add_a_customer(app, rng):
    app.do("add_customer", form={"email": "slip@example.com"})
    yield
    app.do("delete_customer", customer_id=_newest(app, "customers"))


def edit_a_customer(app, rng):
    customer = _pick(app, rng, "customers")
    app.do(
        "edit_customer", customer_id=customer["id"], form={"email": "a@b.co", "city": "Oslo", "phone": "1"}
    )
    app.do("set_metadata", customer_id=customer["id"], form={"key": "tier", "value": "gold"})
    yield
    app.do(
        "edit_customer", customer_id=customer["id"], form={name: customer[name] for name in ("name", "email")}
    )
    app.do("remove_metadata", customer_id=customer["id"], key="tier")


def add_a_product(app, rng):
    app.do("add_product", form={"name": "Slip", **PRICE})
    yield
    app.do("delete_product", product_id=_newest(app, "products"))


def edit_a_product(app, rng):
    product = _pick(app, rng, "products")
    app.do("edit_product", product_id=product["id"], form={"name": "Slip", "unit_label": "seat"})
    app.do("archive_product", product_id=product["id"], active=False)
    yield
    old = {name: product.get(name, "") for name in ("name", "description")}
    app.do("edit_product", product_id=product["id"], form=old)
    app.do("archive_product", product_id=product["id"], active=True)


def add_a_price(app, rng):
    product = _pick(app, rng, "products")
    app.do("add_price", product_id=product["id"], form=PRICE)
    app.do("make_default_price", price_id=_newest(app, "prices"))
    app.do("archive_price", price_id=product["default_price"], active=False)
    yield
    app.do("archive_price", price_id=product["default_price"], active=True)
    app.do("make_default_price", price_id=product["default_price"])
    app.do("delete_price", price_id=_newest(app, "prices"))


def draft_an_invoice(app, rng):
    form = {
        "customer": _pick(app, rng, "customers")["id"],
        "price0": "9",
        "collection_method": "send_invoice",
    }
    app.do("add_invoice", form=form)
    app.do("edit_invoice", invoice_id=_newest(app, "invoices"), form=form | {"price0": "10"})
    yield
    app.do("delete_invoice", invoice_id=_newest(app, "invoices"))


def cancel_later(app, rng):
    at = {"subscription_id": _pick(app, rng, "subscriptions")["id"]}
    app.do("cancel_subscription", form={"when": "period_end"}, **at)
    yield
    app.do("keep_subscription", **at)


def pause(app, rng):
    at = {"subscription_id": _pick(app, rng, "subscriptions")["id"]}
    app.do("pause_subscription", form={"behavior": "void"}, **at)
    yield
    app.do("resume_subscription", **at)


def change_plan(app, rng):
    subscription = _pick(app, rng, "subscriptions")
    item = subscription["items"][0]
    at = {"subscription_id": subscription["id"], "item_id": item["id"]}
    app.do("change_item", form={"price": _pick(app, rng, "prices")["id"], "quantity": "99"}, **at)
    yield
    app.do("change_item", form={name: str(item[name]) for name in ("price", "quantity")}, **at)


def change_settings(app, rng):
    business = app.state["business"]
    app.do("save_settings", form={"name": "Slip", "currency": "eur"})
    app.do("set_tax_collection", value="on")
    app.do("set_test_mode", value="on")
    app.do("add_webhook", form={"url": "https://example.com/hook"})
    yield
    app.do("save_settings", form=business)
    app.do("set_tax_collection")
    app.do("set_test_mode")
    app.do("delete_webhook", webhook_id=_newest(app, "webhooks"))
