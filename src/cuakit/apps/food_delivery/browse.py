"""Finding restaurants: search, filters and sorting."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from cuakit.apps.food_delivery import art
from cuakit.apps.food_delivery.state import site
from cuakit.apps.web import Ctx, Record, can_load, matches, url

_RECENT_SEARCHES = 5
_ORDERINGS: dict[str, Callable[[Record], float]] = {
    "recommended": lambda place: not place.isSponsored,
    "popular": lambda place: -place.reviewCount,
    "rating": lambda place: -place.rating,
    "delivery_time": lambda place: place.deliveryTimeMin or math.inf,
    "price_low": lambda place: len(place.priceRange) or math.inf,
    "price_high": lambda place: -len(place.priceRange),
}


@dataclass(frozen=True)
class Listing:
    """A restaurant with its dishes and its offers."""

    place: Record
    dishes: list[Record]
    offers: list[Record]

    @property
    def cuisines(self) -> list[str]:
        return list(self.place.cuisineType) or [name for name in [self.place.cuisine] if name]

    def cover(self, wide: bool = False) -> str:
        if can_load(self.place.imageUrl):
            return str(self.place.imageUrl)
        menu = tuple(dish.name for dish in self.dishes[:12])
        return art.cover(self.place.name, " ".join(self.cuisines[:1]), menu, wide=wide)

    def wait(self, mode: str) -> str:
        place = self.place
        if place.deliveryTime and not (mode == "pickup" and place.supportsPickup):
            return f"{place.deliveryTime.removesuffix('min').strip()} min"
        known = [str(count) for count in minutes(place, mode) if count]
        return f"{'–'.join(known)} min" if known else ""

    def sections(self) -> dict[str, list[Record]]:
        found: dict[str, list[Record]] = {heading: [] for heading in self.place.categories}
        for dish in self.dishes:
            found.setdefault(dish.category or "Menu", []).append(dish)
        return {heading: dishes for heading, dishes in found.items() if dishes}

    def is_a(self, text: str) -> bool:
        return matches(text, self.place.name, *self.cuisines, *self.place.tags)

    def serving(self, text: str) -> list[Record]:
        return [dish for dish in self.dishes if matches(text, dish.name, dish.description)]

    def suits(self, diet: str) -> bool:
        tags = [*self.place.tags, *(tag for dish in self.dishes for tag in dish.dietaryTags)]
        return diet in map(diet_key, tags)


def minutes(place: Record, mode: str) -> tuple[float, float]:
    """The shortest and the longest wait. One that is not known is 0."""
    if mode == "pickup" and place.supportsPickup:
        return place.pickupTimeMin, place.pickupTimeMax
    return place.deliveryTimeMin, place.deliveryTimeMax


def diet_key(tag: str) -> str:
    return re.sub("[- ]", "_", tag.lower())


def listings(state: Record) -> list[Listing]:
    menus: dict[str, list[Record]] = defaultdict(list)
    for dish in state.menuItems:
        menus[dish.restaurantId].append(dish)

    def offers(place: Record) -> list[Record]:
        listed = [offer for offer in state.promotions if offer.restaurantId == place.id]
        return list({offer.id: offer for offer in [*place.promotions, *listed]}.values())

    return [Listing(place, menus[place.id], offers(place)) for place in state.restaurants]


def filtered(state: Record, found: list[Listing]) -> list[Listing]:
    filters = state.ui.activeFilters

    def passes(listing: Listing) -> bool:
        return (
            (not filters.priceRange or listing.place.priceRange in list(filters.priceRange))
            and (filters.maxDeliveryFee is None or listing.place.deliveryFee <= filters.maxDeliveryFee)
            and (not filters.deals or bool(listing.offers))
            and all(listing.suits(diet_key(diet)) for diet in filters.dietary)
        )

    return sorted(filter(passes, found), key=lambda listing: _ORDERINGS[filters.sort](listing.place))


def follow_search(ctx: Ctx) -> None:
    """Back and a typed address reach a search without its form."""
    if "q" in ctx.query:
        ctx.state.ui.searchQuery = ctx.query["q"].strip()


@site.action
def search(ctx: Ctx, term: str | None = None) -> None:
    ui = ctx.state.ui
    ui.searchQuery = term = ctx.form.text("q") if term is None else term
    if term and term not in list(ui.recentSearches):
        ui.recentSearches = [term, *ui.recentSearches][:_RECENT_SEARCHES]
    ctx.go(url("/search", q=term))


@site.action
def set_filter(ctx: Ctx, key: str, to: str | float | bool | None) -> None:
    ctx.state.ui.activeFilters[key] = to


@site.action
def toggle_price(ctx: Ctx, price: str) -> None:
    ctx.state.ui.activeFilters.priceRange.toggle(price)


@site.action
def toggle_diet(ctx: Ctx, diet: str) -> None:
    chosen = ctx.state.ui.activeFilters.dietary
    if diet in map(diet_key, chosen):
        chosen.remove_where(lambda other: diet_key(other) == diet)
    else:
        chosen.append(ctx.spelling(diet, diet.replace("_", "-")))


@site.action
def clear_filters(ctx: Ctx) -> None:
    filters = ctx.state.ui.activeFilters
    filters.update(sort="recommended", priceRange=[], dietary=[], maxDeliveryFee=None, deals=False)


site.helpers.update(diet_key=diet_key)
