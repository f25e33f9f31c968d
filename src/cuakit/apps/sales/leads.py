"""What only a lead can do: be cloned, and be converted into an account, a contact and an opportunity."""

from __future__ import annotations

from typing import Any

from cuakit.apps.sales.editing import add, change
from cuakit.apps.sales.kinds import ACCOUNT, ADDRESS, CONTACT, LEAD, OPPORTUNITY, STAGES
from cuakit.apps.sales.state import close_dialog, site
from cuakit.apps.web import Ctx, Invalid, Record


def _copied(lead: Record, names: str, *addresses: str) -> dict[str, Any]:
    values = {name: lead[name] for name in (*names.split(), "ownerId")}
    return values | {f"{prefix}{part}": lead[part.lower()] for prefix in addresses for part in ADDRESS}


@site.action
def clone_lead(ctx: Ctx, lead_id: str) -> None:
    lead = ctx.state.leads.find(lead_id)
    own = {"leadId": f"lead-{ctx.ms}", "firstName": f"{lead.firstName} (Clone)"}
    clone = ctx.state.leads.append(lead.raw() | own | {"createdDate": ctx.now, "modifiedDate": ctx.now})
    ctx.toast("Lead cloned.")
    ctx.go(LEAD.route(clone))


def _account(ctx: Ctx, lead: Record) -> str:
    """Return the id of the account that the lead goes into, which is made unless an existing one was chosen."""
    if existing := ctx.form.text("existing"):
        return existing
    if not ctx.form.flag("account"):
        return ""
    values = _copied(lead, "phone website industry revenue employees description", "billing", "shipping")
    values |= {
        "name": ctx.form.text("account_name", required="Enter the account's name."),
        "type": "Prospect",
    }
    return str(add(ctx, ACCOUNT, f"account-{ctx.ms}", values).accountId)


def _add_opportunity(ctx: Ctx, lead: Record, links: dict[str, str]) -> None:
    form, stage = ctx.form, ctx.form.choice("stage", STAGES)
    closing = form.date("close_date", required="Enter the close date.") or ctx.now
    values = _copied(lead, "description") | {
        "name": form.text("opportunity_name", required="Enter the opportunity's name."),
        "amount": form.number("amount") or 0,
        "closeDate": closing.date().isoformat(),
        "stage": stage,
        "probability": STAGES[stage],
        "nextStep": "Initial contact",
        "leadSource": lead.source,
    }
    add(ctx, OPPORTUNITY, f"opp-{ctx.ms}", values | links)


@site.action
def convert_lead(ctx: Ctx, lead_id: str) -> None:
    form, lead = ctx.form, ctx.state.leads.find(lead_id)
    if not any(map(form.flag, ("account", "contact", "opportunity"))):
        raise Invalid("Tick at least one record to create.", "account")
    links = {"accountId": _account(ctx, lead)}
    if form.flag("contact"):
        values = _copied(lead, "firstName lastName title email phone mobile", "mailing")
        links["contactId"] = add(ctx, CONTACT, f"contact-{ctx.ms}", values | links).contactId
    if form.flag("opportunity"):
        _add_opportunity(ctx, lead, links)
    change(ctx, LEAD, lead, {"status": "Qualified"})
    close_dialog(ctx, "Lead converted.")
    if account := ctx.state.accounts.get(links["accountId"]):
        ctx.go(f"{ACCOUNT.route(account)}?tab=related")


def same_person(state: Record, lead: Record) -> Record | None:
    """Return a contact with the lead's name and email, as converting the lead before would have made."""
    names = ("lastName", "firstName", "email")
    return next((each for each in state.contacts if all(each[name] == lead[name] for name in names)), None)


site.helpers.update(STAGES=STAGES, same_person=same_person)
