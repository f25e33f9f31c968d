"""Products and their prices."""

from __future__ import annotations

from cuakit.apps.payments import cells
from cuakit.apps.payments.columns import related
from cuakit.apps.payments.money import read_cents, read_currency
from cuakit.apps.payments.state import add, finish, site
from cuakit.apps.web import Cell, Column, Ctx, Invalid, Record, Redirect, Screen, data_table, url

BILLING = {"month": "Monthly", "year": "Yearly", "week": "Weekly", "day": "Daily", "one_time": "One-time"}


def _subscriptions(state: Record, field: str, record_id: str) -> list[Record]:
    return [each for each in state.subscriptions if any(item[field] == record_id for item in each.items)]


@site.page("/products/<product_id>")
def product_page(ctx: Ctx, product_id: str) -> Screen | Redirect:
    state = ctx.state
    if not (product := state.products.get(product_id)):
        return Redirect("/products")

    def status(price: Record) -> Cell:
        is_default = price.id == product.default_price
        return cells.badge("archived" if not price.active else "default" if is_default else "active")

    price_columns = [
        Column("Price", cells.price_text, lambda price: price.unit_amount),
        Column("Status", status),
        Column("Nickname", lambda price: price.nickname or ""),
        Column("ID", lambda price: price.id),
    ]
    own = (price for price in state.prices if price.product == product_id)
    facts = {
        "Product ID": product.id,
        "Description": product.description,
        "Unit label": product.unit_label,
        "Created": cells.day(product.created),
        "Updated": cells.day(product.updated),
    }
    return Screen(
        "product.html",
        product.name,
        product=product,
        facts=facts,
        prices=data_table(ctx, "Prices", price_columns, own, size=10, key="prices_"),
        lists=[related(ctx, "subscriptions", _subscriptions(state, "product", product_id))],
    )


def _add_price(ctx: Ctx, product: Record) -> Record:
    interval = ctx.form.choice("billing", BILLING)
    once = interval == "one_time"
    return add(
        ctx,
        "prices",
        "price",
        product=product.id,
        active=True,
        currency=read_currency(ctx.form, ctx.state.business.currency),
        unit_amount=read_cents(ctx.form, "amount", least=0),
        billing_scheme="per_unit",
        type="one_time" if once else "recurring",
        nickname=ctx.form.text("nickname") or None,
        recurring=None if once else {"interval": interval, "interval_count": 1, "usage_type": "licensed"},
        metadata={},
    )


@site.action
def add_product(ctx: Ctx) -> None:
    product = add(
        ctx,
        "products",
        "prod",
        name=ctx.form.text("name", required="Enter a name."),
        description=ctx.form.text("description"),
        active=True,
        images=[],
        updated=ctx.now,
        unit_label=ctx.form.text("unit_label") or None,
        metadata={},
    )
    product.default_price = _add_price(ctx, product).id
    finish(ctx, "Product added.")
    ctx.go(url("/products", product.id))


@site.action
def edit_product(ctx: Ctx, product_id: str) -> None:
    form, product = ctx.form, ctx.state.products.find(product_id)
    before = product.raw()
    form.text("name", required="Enter a name.")
    product.name = form.edited_text("name", product.name)
    product.description = form.edited_text("description", product.description)
    product.unit_label = form.edited_text("unit_label", product.unit_label, blank=None)
    if product.raw() != before:
        product.updated = ctx.now
    finish(ctx, "Product saved.")


@site.action
def archive_product(ctx: Ctx, product_id: str, active: bool) -> None:
    ctx.state.products.find(product_id).update(active=active, updated=ctx.now)
    ctx.toast("Product restored." if active else "Product archived.")


@site.action
def delete_product(ctx: Ctx, product_id: str) -> None:
    if _subscriptions(ctx.state, "product", product_id):
        raise Invalid("A subscription uses this product. Archive it instead.")
    ctx.state.products.remove(ctx.state.products.find(product_id))
    ctx.state.prices.remove_where(lambda price: price.product == product_id)
    finish(ctx, "Product deleted.")
    ctx.go("/products")


@site.action
def add_price(ctx: Ctx, product_id: str) -> None:
    _add_price(ctx, ctx.state.products.find(product_id))
    finish(ctx, "Price added.")


@site.action
def make_default_price(ctx: Ctx, price_id: str) -> None:
    price = ctx.state.prices.find(price_id)
    ctx.state.products.find(price.product).update(default_price=price.id, updated=ctx.now)


@site.action
def archive_price(ctx: Ctx, price_id: str, active: bool) -> None:
    ctx.state.prices.find(price_id).active = active


@site.action
def delete_price(ctx: Ctx, price_id: str) -> None:
    price = ctx.state.prices.find(price_id)
    if ctx.state.products.find(price.product).default_price == price_id:
        raise Invalid("Make another price the default first.")
    if _subscriptions(ctx.state, "price", price_id):
        raise Invalid("A subscription uses this price. Archive it instead.")
    ctx.state.prices.remove(price)
    ctx.toast("Price deleted.")


site.helpers.update(BILLING=BILLING)
