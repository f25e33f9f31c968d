"""What each store sells, and browsing it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from cuakit.apps.grocery.state import site
from cuakit.apps.web import Ctx, Record, matches, url

_ORDERINGS: dict[str, Callable[[Record], Any]] = {
    "best_match": lambda product: 0,
    "price_low": lambda product: product.price,
    "price_high": lambda product: -product.price,
    "name": lambda product: product.name.casefold(),
}


def current_store(state: Record) -> Record | None:
    store: Record | None = state.stores.get(state.selectedStoreId)
    return store or next(iter(state.stores), None)


def stock(state: Record, store_id: str) -> list[Record]:
    """A store with no products of its own sells them all: many states give every product to one store."""
    own = [product for product in state.products if product.storeId in (store_id, "")]
    return own or list(state.products)


def aisles(state: Record, store_id: str) -> list[tuple[Record, list[Record]]]:
    """A store's departments, each with its products."""
    shelves: dict[str, list[Record]] = {}
    for product in stock(state, store_id):
        shelves.setdefault(product.departmentId, []).append(product)
    return [
        (department, shelves.get(department.id, []))
        for department in sorted(state.departments, key=lambda department: department.displayOrder)
        if department.id in shelves or department.storeId == store_id
    ]


def bought_before(state: Record) -> list[Record]:
    ids = dict.fromkeys(item.productId for order in state.orders for item in order.items)
    return list(filter(None, map(state.products.get, ids)))


def searched(state: Record, term: str) -> list[Record]:
    """Every word must be in the name, the brand or a tag."""
    words = term.split()
    return [p for p in state.products if all(matches(word, p.name, p.brand, *p.tags) for word in words)]


def refined(state: Record, products: Iterable[Record]) -> list[Record]:
    filters, bought = state.filters, {product.id for product in bought_before(state)}
    kept = (
        product
        for product in products
        if (product.isOnSale or not filters.onSale)
        and (product.isOrganic or not filters.organic)
        and (product.id in bought or not filters.buyItAgain)
    )
    return sorted(kept, key=_ORDERINGS[state.sortBy])


def enter(ctx: Ctx, store_id: str, department_id: str | None = None) -> None:
    if ctx.state.stores.get(store_id):
        ctx.state.update(selectedStoreId=store_id, selectedDepartmentId=department_id)
        ctx.memory["in_department"] = department_id is not None


def leave(ctx: Ctx, **_: str) -> None:
    """Opening any other page closes the department. One that a task's setup chose was never on screen."""
    if ctx.memory.pop("in_department", False):
        ctx.state.selectedDepartmentId = None


def follow_search(ctx: Ctx) -> None:
    """Back and a typed address reach a search without its form."""
    leave(ctx)
    ctx.state.searchQuery = ctx.query.get("q", ctx.state.searchQuery)


@site.action
def search(ctx: Ctx, term: str | None = None) -> None:
    ctx.state.searchQuery = ctx.form.text("q") if term is None else term
    ctx.go(url("/search", q=ctx.state.searchQuery))


@site.action
def sort_by(ctx: Ctx, order: str) -> None:
    ctx.state.sortBy = order


@site.action
def flip_filter(ctx: Ctx, name: str) -> None:
    ctx.state.filters[name] = not ctx.state.filters[name]


@site.action
def open_product(ctx: Ctx, product_id: str) -> None:
    ctx.state.update(activeModal="product", activeModalData=ctx.state.products.find(product_id))
    ctx.view.quantity = None


@site.action
def close_product(ctx: Ctx) -> None:
    ctx.state.update(activeModal=None, activeModalData=None)


@site.action
def toggle_favorite(ctx: Ctx, product_id: str) -> None:
    ctx.state.favorites.toggle(product_id)


@site.action
def clip_deal(ctx: Ctx, deal_id: str) -> None:
    deal = ctx.state.deals.find(deal_id)
    deal.isClipped = not deal.isClipped


site.helpers.update(current_store=current_store)
