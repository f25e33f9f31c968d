"""A team whose records are two fifths opportunities, and a fifth each accounts, leads and tasks."""

from cuakit.apps.sales.kinds import STAGES
from cuakit.authoring import click, fill

ROUTES = [
    *(
        "/opportunities",
        "/",
        "/opportunities?view=board",
        "/opportunities?create=1",
        "/opportunities?sort=Account",
    ),
    *("/leads", "/accounts/account-1?tab=related", "/tasks", "/calendar", "/dashboards", "/search?q=e"),
]
MARK = click("button", "Mark as current stage")
STEPS = [
    fill("Search this list", "Deal 7 of"),
    click("link", "Deal 7 of"),
    click("button", "Negotiation"),
    MARK,
    click("button", "Proposal"),
    MARK,
    click("link", "Company 1", nth=0),
    click("checkbox", "Complete Call 0 back"),
    click("button", "Undo"),
    click("link", "Opportunities"),
]


def state(count: int) -> dict:
    fifth, stages, mine = (
        range(count // 5),
        list(STAGES),
        {"ownerId": "user-1", "createdDate": "2026-01-05T09:00:00Z"},
    )
    deal = {"amount": 12_000, "probability": 30, "description": "A renewal with two more sites.", **mine}
    about = {"relatedToType": "Account", "assignedToId": "user-1"}
    return {
        "accounts": [
            {"accountId": f"account-{n}", "name": f"Company {n}", "industry": "Retail", **mine} for n in fifth
        ],
        "leads": [
            {"leadId": f"lead-{n}", "firstName": "Lead", "lastName": str(n), "company": f"Firm {n}", **mine}
            for n in fifth
        ],
        "opportunities": [
            {
                "opportunityId": f"opp-{n}",
                "name": f"Deal {n} of the year",
                "accountId": f"account-{n % 3}",
                **deal,
            }
            | {"stage": stages[n % 8], "closeDate": f"2026-{1 + n % 12:02}-15"}
            for n in range(2 * count // 5)
        ],
        "activities": [
            {"activityId": f"activity-{n}", "type": "task", "subject": f"Call {n} back", **about}
            | {"relatedToId": f"account-{n + 1}", "dueDate": f"2026-03-{1 + n % 28:02}"}
            for n in fifth
        ],
    }
