"""The pages that sum up: home, balances and reports."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

from markupsafe import Markup

from cuakit.apps.payments import cells
from cuakit.apps.payments.columns import net, related
from cuakit.apps.payments.lists import in_period
from cuakit.apps.payments.money import money, total
from cuakit.apps.payments.state import site
from cuakit.apps.web import Ctx, Record, Screen, chart, fmt, midnight, plural


@dataclass(frozen=True)
class Figure:
    label: str
    value: str
    note: str
    picture: Markup


def _axis(cents: float) -> str:
    return f"{cents / 100:,.2f}".removesuffix(".00")


def _volume(label: str, value: str, note: str, points: dict[str, float], width: int = 310) -> Figure:
    picture = chart(
        "area", label, list(points), {label: list(points.values())}, width=width, height=150, show=_axis
    )
    return Figure(label, value, note, picture)


def _stored_figures(metrics: Record, currency: str) -> list[Figure]:
    figures = []
    for key, label in (("grossVolume", "Gross volume"), ("netVolume", "Net volume")):
        if summary := metrics.summary[key]:
            note = f"{summary.change:+}% from {money(summary.previousAmount, currency)}"
            points = {point.date: point.amount for point in metrics.chartData[key][-60:]}
            figures.append(_volume(label, money(summary.amount, currency), note, points))
    if disputes := metrics.summary.disputeActivity:
        rates = metrics.chartData.disputeRate[-60:]
        series = {"Dispute rate": [point.rate for point in rates]}
        picture = chart(
            "line", "Dispute rate", [point.date for point in rates], series, width=310, height=150
        )
        figures.append(Figure("Dispute rate", f"{disputes.rate}%", f"Was {disputes.previousRate}%", picture))
    return figures


def _last_four_weeks(ctx: Ctx, label: str, records: list[Record], noun: str) -> Figure:
    start, currency = midnight(ctx.now) - timedelta(days=27), ctx.state.business.currency
    recent = [each for each in records if start <= each.created <= ctx.now and each.currency == currency]
    sums = Counter[int]()
    for record in recent:
        sums[(record.created - start).days] += record.amount
    points = {fmt(start + timedelta(days=number), "%b %-d"): float(sums[number]) for number in range(28)}
    return _volume(label, money(sums.total(), currency), f"{plural(len(recent), noun)} in 4 weeks", points)


def _succeeded(records: list[Record]) -> list[Record]:
    return [record for record in records if record.status == "succeeded"]


@site.page("/")
def home(ctx: Ctx) -> Screen:
    state, start = ctx.state, midnight(ctx.now)
    payments, currency = _succeeded(state.payments), state.business.currency
    today = total((each.amount, each.currency) for each in payments if start <= each.created <= ctx.now)
    if (stored := state.metrics.today.grossVolume) is not None:
        today = money(stored, currency)
    figures = _stored_figures(state.metrics, currency) or [
        _last_four_weeks(ctx, "Gross volume", payments, "payment"),
        _last_four_weeks(ctx, "Refunds", _succeeded(state.refunds), "refund"),
        _last_four_weeks(ctx, "Disputes", list(state.disputes), "dispute"),
    ]
    waiting = sum(dispute.status == "needs_response" for dispute in state.disputes)
    recent = related(ctx, "payments", state.payments, size=5)
    return Screen("home.html", "Home", today=today, figures=figures, waiting=waiting, recent=recent)


@site.page("/balance", "/balances")
def balances(ctx: Ctx) -> Screen:
    kind = "balanceTransactions" if ctx.query.get("tab") == "activity" else "payouts"
    return Screen("balances.html", "Balances", kind=kind, table=related(ctx, kind, ctx.state[kind], size=20))


@site.page("/reports")
def reports(ctx: Ctx) -> Screen:
    state = ctx.state
    payments = _succeeded(in_period(ctx, list(state.payments)))
    refunds = _succeeded(in_period(ctx, list(state.refunds)))
    by_type: dict[str, list[Record]] = {}
    for transaction in in_period(ctx, list(state.balanceTransactions)):
        by_type.setdefault(cells.words(transaction.type), []).append(transaction)
    by_type = dict(list(by_type.items())[:12]) | {
        "Total": [each for group in by_type.values() for each in group]
    }
    activity = {
        name: [
            str(len(group)),
            total((each.amount, each.currency) for each in group),
            total((each.fee, each.currency) for each in group),
            total((net(each), each.currency) for each in group),
        ]
        for name, group in by_type.items()
    }
    months = Counter[tuple[int, int]]()
    for payment in payments:
        if payment.currency == state.business.currency:
            months[payment.created.year, payment.created.month] += payment.amount
    points = {f"{year}-{month:02}": float(cents) for (year, month), cents in sorted(months.items())[-12:]}
    gross = [(each.amount, each.currency) for each in payments]
    given_back = [(each.amount, each.currency) for each in refunds]
    sums = {
        "Gross volume": total(gross),
        "Refunds": total(given_back),
        "After refunds": total([*gross, *((-cents, currency) for cents, currency in given_back)]),
        "Successful payments": f"{len(payments):,}",
    }
    picture = chart(
        "bar", "Gross volume by month", list(points), {"": list(points.values())}, width=960, show=_axis
    )
    return Screen("reports.html", "Reports", sums=sums, activity=activity, picture=picture)
