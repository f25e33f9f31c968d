"""What the cart comes to. Each store in it makes an order of its own."""

from __future__ import annotations

import math
from dataclasses import dataclass

from cuakit.apps.grocery import catalog
from cuakit.apps.grocery.state import site
from cuakit.apps.web import Record
from cuakit.apps.web.shopping import cents

_FREE_DELIVERY_FROM = 35
_SERVICE_RATE, _TAX_RATE = 0.05, 0.0875
_SUMS = ("subtotal", "serviceFee", "deliveryFee", "tip", "tax", "total")


@dataclass(frozen=True)
class Bill:
    store: Record | None
    contents: list[tuple[Record, Record]]  # each line, with its product
    sums: dict[str, float]  # under the names that an order stores them by

    @property
    def shortfall(self) -> str | None:
        """What to say if the store would not take so small an order."""
        if self.store is None or self.sums["subtotal"] >= self.store.minOrder:
            return None
        least, missing = self.store.minOrder, self.store.minOrder - self.sums["subtotal"]
        return f"Add ${missing:,.2f} more from {self.store.name} to reach its ${least:,.2f} minimum."


def _by_store(state: Record) -> dict[Record | None, list[tuple[Record, Record]]]:
    """A product comes from the store being browsed if that sells it, else from its own."""
    browsed = catalog.current_store(state)
    sold_here = set(catalog.stock(state, browsed.id)) if browsed else set()
    found: dict[Record | None, list[tuple[Record, Record]]] = {}
    for line in state.cart:
        if product := state.products.get(line.productId):
            store = browsed if product in sold_here else state.stores.get(product.storeId) or browsed
            found.setdefault(store, []).append((line, product))
    return found


def bills(state: Record) -> list[Bill]:
    """The tip is shared between them, and a window's fee is paid once."""
    stores, slot, found = _by_store(state), state.selectedDeliverySlot, []
    share = math.floor(state.shopperTip * 100 / max(len(stores), 1)) / 100
    for number, (store, contents) in enumerate(stores.items()):
        subtotal = cents(math.fsum(product.price * line.quantity for line, product in contents))
        free = state.user.instacartPlus or subtotal >= _FREE_DELIVERY_FROM
        window_fee = slot.window.fee if slot and number == 0 else 0
        sums = {
            "subtotal": subtotal,
            "serviceFee": cents(subtotal * _SERVICE_RATE),
            "deliveryFee": cents((store.deliveryFee if store and not free else 0) + window_fee),
            "tip": share if number else cents(state.shopperTip - share * (len(stores) - 1)),
            "tax": cents(subtotal * _TAX_RATE),
        }
        found.append(Bill(store, contents, sums | {"total": cents(math.fsum(sums.values()))}))
    return found


def cart_sums(state: Record) -> dict[str, float]:
    every = bills(state)
    return {name: cents(math.fsum(bill.sums[name] for bill in every)) for name in _SUMS}


site.helpers.update(bills=bills, cart_sums=cart_sums)
