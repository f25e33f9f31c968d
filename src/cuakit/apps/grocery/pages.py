"""The grocery routes."""

from __future__ import annotations

from typing import Any

from cuakit.apps.grocery import catalog, checkout, orders
from cuakit.apps.grocery.state import site
from cuakit.apps.web import Ctx, Record, Redirect, Screen, url, whole_number

PAGE_SIZE = 40


def _shelves(ctx: Ctx, title: str, products: list[Record], **variables: Any) -> Screen:
    """A page of products, filtered and sorted as the state says."""
    found = catalog.refined(ctx.state, products)
    last_page = max(0, len(found) - 1) // PAGE_SIZE
    page = min(whole_number(ctx.query.get("page")), last_page)
    kept = {name: ctx.query.get(name) for name in ("q", "sub", "store")}
    return Screen(
        "products.html",
        title,
        heading=title,
        total=len(found),
        products=found[page * PAGE_SIZE : (page + 1) * PAGE_SIZE],
        page=page,
        pages=[url(ctx.path, **kept, page=number or None) for number in range(last_page + 1)],
        **variables,
    )


@site.page("/", visit=catalog.leave)
def home(ctx: Ctx) -> Screen:
    kinds = list(dict.fromkeys(kind for store in ctx.state.stores for kind in store.categories))
    kind = ctx.query.get("kind")
    stores = [store for store in ctx.state.stores if kind not in kinds or kind in list(store.categories)]
    return Screen(
        "home.html", "", stores=stores, kinds=kinds, kind=kind, again=catalog.bought_before(ctx.state)
    )


@site.page("/store/<store_id>", visit=catalog.enter)
def storefront(ctx: Ctx, store_id: str) -> Screen | Redirect:
    store = ctx.state.stores.get(store_id)
    if store is None:
        return Redirect("/")
    aisles, stock = catalog.aisles(ctx.state, store_id), catalog.stock(ctx.state, store_id)
    unshelved = [product for product in stock if not ctx.state.departments.get(product.departmentId)]
    sale = [product for product in stock if product.isOnSale]
    return Screen("store.html", store.name, store=store, aisles=aisles, sale=sale, unshelved=unshelved)


@site.page("/store/<store_id>/department/<department_id>", visit=catalog.enter)
def aisle(ctx: Ctx, store_id: str, department_id: str) -> Screen | Redirect:
    store, department = ctx.state.stores.get(store_id), ctx.state.departments.get(department_id)
    if store is None or department is None:
        return Redirect(url("/store", store_id))
    sub = department.subcategories.get(ctx.query.get("sub"))
    products = [
        product
        for product in catalog.stock(ctx.state, store_id)
        if product.departmentId == department_id and (sub is None or product.subcategoryId == sub.id)
    ]
    tabs = [(other.name, url(ctx.path, sub=other.id), other is sub) for other in department.subcategories]
    tabs = [("All", ctx.path, sub is None), *tabs]
    return _shelves(
        ctx, department.name, products, tabs=tabs, store=store, aisles=catalog.aisles(ctx.state, store_id)
    )


@site.page("/search", visit=catalog.follow_search)
def results(ctx: Ctx) -> Screen:
    term = ctx.query.get("q", ctx.state.searchQuery)
    found, only = catalog.searched(ctx.state, term), ctx.state.stores.get(ctx.query.get("store"))
    sellers = {product.storeId for product in found}
    tabs = [("All stores", url("/search", q=term), only is None)]
    tabs += [
        (s.name, url("/search", q=term, store=s.id), s is only) for s in ctx.state.stores if s.id in sellers
    ]
    found = [product for product in found if only is None or product.storeId == only.id]
    found.sort(key=lambda product: product.storeId != ctx.state.selectedStoreId)
    return _shelves(ctx, f"Results for “{term}”" if term else "All products", found, tabs=tabs, term=term)


@site.page("/buy-it-again", visit=catalog.leave)
def again(ctx: Ctx) -> Screen:
    return _shelves(ctx, "Buy it again", catalog.bought_before(ctx.state), tabs=[])


@site.page("/favorites", visit=catalog.leave)
def favorites(ctx: Ctx) -> Screen:
    return _shelves(
        ctx, "Favorites", list(filter(None, map(ctx.state.products.get, ctx.state.favorites))), tabs=[]
    )


@site.page("/cart", visit=catalog.leave)
def basket(ctx: Ctx) -> Screen:
    return Screen("cart.html", "Your cart")


@site.page("/checkout", visit=catalog.leave)
def check_out(ctx: Ctx) -> Screen:
    days, chosen = checkout.delivery_days(ctx), ctx.state.selectedDeliverySlot
    wanted = ctx.view.day or (chosen.id if chosen else None)
    shown = next((slot for slot in days if slot.id == wanted), days[0] if days else None)
    return Screen("checkout.html", "Checkout", days=days, shown=shown)


def _orders(ctx: Ctx) -> list[Record]:
    active = ctx.state.activeOrder
    unlisted = [active] if active and not ctx.state.orders.get(active.id) else []
    return sorted([*unlisted, *ctx.state.orders], key=lambda order: order.placedAt, reverse=True)


@site.page("/orders", visit=catalog.leave)
def history(ctx: Ctx) -> Screen:
    return Screen("orders.html", "Your orders", orders=_orders(ctx))


@site.page("/orders/<order_id>", visit=catalog.leave)
def receipt(ctx: Ctx, order_id: str) -> Screen | Redirect:
    order = orders.find_order(ctx.state, order_id)
    return Screen("order.html", "Order details", order=order) if order else Redirect("/orders")


@site.page("/order-status")
def latest_order(ctx: Ctx) -> Redirect:
    order = ctx.state.activeOrder or next(iter(_orders(ctx)), None)
    return Redirect(url("/orders", order.id) if order else "/orders")


@site.page("/lists", visit=catalog.leave)
def shopping_lists(ctx: Ctx) -> Screen:
    every = ctx.state.shoppingLists
    return Screen("lists.html", "Your lists", shown=every.get(ctx.query.get("id")) or next(iter(every), None))


@site.page("/deals", visit=catalog.leave)
def deals(ctx: Ctx) -> Screen:
    return Screen("deals.html", "Deals")


@site.page("/recipes", visit=catalog.leave)
def recipes(ctx: Ctx) -> Screen:
    if recipe := ctx.state.recipes.get(ctx.query.get("id")):
        return Screen("recipe.html", recipe.title, recipe=recipe)
    tags = list(dict.fromkeys(tag for recipe in ctx.state.recipes for tag in recipe.tags))
    return Screen("recipes.html", "Recipes", tags=tags, tag=ctx.query.get("tag"))


@site.page("/account", "/profile", visit=catalog.leave)
def profile(ctx: Ctx) -> Screen:
    return Screen("account.html", "Account")
