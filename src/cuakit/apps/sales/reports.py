"""The pages that sum up: home, reports and dashboards. All are worked out from the records."""

from __future__ import annotations

from dataclasses import dataclass

from markupsafe import Markup

from cuakit.apps.sales.activities import in_order, is_done, is_event
from cuakit.apps.sales.cells import cell, dollars
from cuakit.apps.sales.kinds import ACCOUNT, CASE, LEAD, OPPORTUNITY, Kind
from cuakit.apps.sales.state import close_dialog, site
from cuakit.apps.web import Ctx, Record, Screen, chart, midnight, paginate

CHART_TYPES = {"bar": "Bar", "line": "Line", "pie": "Pie", "table": "Table"}
_MOST_GROUPS = 20


@dataclass(frozen=True)
class Summary:
    """A report's result: for each group its number of records, and their amount if they have one."""

    title: str
    grouped_by: str
    counts: dict[str, int]
    amounts: dict[str, float] | None

    def chart(self, kind: str = "bar", width: int = 560) -> Markup:
        values: list[float] = list((self.amounts or self.counts).values())
        show = dollars if self.amounts else "{:,.0f}".format
        return chart(kind, self.title, list(self.counts), {"": values}, width=width, show=show)


@dataclass(frozen=True)
class Report:
    title: str
    kind: Kind
    field: str

    def run(self, state: Record) -> Summary:
        field = self.kind.fields[self.field]
        groups: dict[str, list[Record]] = {option: [] for option in field.options}
        for record in state[self.kind.key]:
            label = (cell(state, field, record).text if field.target else record[self.field]) or "None"
            groups.setdefault(label if label in groups or len(groups) < _MOST_GROUPS else "Other", []).append(
                record
            )
        amounts = None
        if self.kind is OPPORTUNITY:
            amounts = {label: sum(record.amount for record in group) for label, group in groups.items()}
        return Summary(
            self.title, field.label, {label: len(group) for label, group in groups.items()}, amounts
        )


REPORTS = {
    "pipeline": Report("Opportunities by stage", OPPORTUNITY, "stage"),
    "owners": Report("Opportunities by owner", OPPORTUNITY, "ownerId"),
    "sources": Report("Leads by source", LEAD, "source"),
    "leads": Report("Leads by status", LEAD, "status"),
    "industries": Report("Accounts by industry", ACCOUNT, "industry"),
    "priorities": Report("Cases by priority", CASE, "priority"),
    "cases": Report("Cases by status", CASE, "status"),
}


@site.page("/")
def home(ctx: Ctx) -> Screen:
    state, today = ctx.state, midnight(ctx.now)
    pipeline = REPORTS["pipeline"].run(state)
    amounts = pipeline.amounts or {}
    figures = {
        "Open pipeline": dollars(
            sum(total for stage, total in amounts.items() if not stage.startswith("Closed"))
        ),
        "Closed won": dollars(amounts.get("Closed Won", 0)),
        "New leads": f"{sum(lead.status == 'New' for lead in state.leads):,}",
        "Open cases": f"{sum(case.status != 'Closed' for case in state.cases):,}",
    }
    mine = in_order(
        each for each in state.activities if each.assignedToId == state.user.userId and not is_done(each)
    )
    tasks = [each for each in mine if not is_event(each)][:6]
    events = [each for each in mine if is_event(each) and each.startDateTime and each.startDateTime >= today][
        :4
    ]
    return Screen("home.html", "Home", figures=figures, pipeline=pipeline, tasks=tasks, events=events)


@site.page("/reports")
def reports(ctx: Ctx) -> Screen:
    chosen = ctx.query.get("report", "")
    chosen = chosen if chosen in REPORTS else "pipeline"
    return Screen(
        "reports.html", "Reports", reports=REPORTS, chosen=chosen, summary=REPORTS[chosen].run(ctx.state)
    )


@site.page("/dashboards")
def dashboards(ctx: Ctx) -> Screen:
    summaries = [REPORTS[name].run(ctx.state) for name in ("pipeline", "sources", "owners", "cases")]
    chosen = ctx.state.dashboards.get(ctx.query.get("dashboard"))
    listed = paginate(ctx, list(ctx.state.dashboards), 12)
    return Screen("dashboards.html", "Dashboards", summaries=summaries, chosen=chosen, listed=listed)


@site.action
def add_dashboard(ctx: Ctx) -> None:
    dashboard = {
        "dashboardId": f"dashboard_{ctx.ms}",
        "name": ctx.form.text("name", required="Enter a name."),
        "description": ctx.form.text("description"),
        "chartType": ctx.form.choice("chartType", CHART_TYPES),
        "createdDate": ctx.now,
        "createdBy": ctx.state.user.userId,
    }
    ctx.state.dashboards.append(dashboard)
    close_dialog(ctx, "Dashboard created.")
    ctx.go(ctx.here(dashboard=dashboard["dashboardId"]))


@site.action
def delete_dashboard(ctx: Ctx, dashboard_id: str) -> None:
    ctx.state.dashboards.remove(ctx.state.dashboards.find(dashboard_id))
    close_dialog(ctx, "Dashboard deleted.")
    ctx.go("/dashboards")


site.helpers.update(CHART_TYPES=CHART_TYPES)
