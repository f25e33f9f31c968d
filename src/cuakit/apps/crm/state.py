"""The CRM state's shape."""

from pathlib import Path

from cuakit.apps.crm.kinds import KINDS, days_left, worth
from cuakit.apps.crm.vocabulary import DEAL_STAGES, TICKET_STATUSES, TONES, dollars
from cuakit.apps.web import Color, DamageRules, Extra, Id, Instant, MapOf, Maybe, Site

PREFERENCES = {
    "emailNotifications": "Email notifications",
    "taskReminders": "Task reminders",
    "compactTables": "Compact tables",
}
_STEP = {"id": Id(), "label": "", "color": Color("#EEF0F4"), "order": 0}
_NOTE = {
    "id": Id(),
    "body": "",
    "associatedType": "",
    "associatedId": "",
    "createdBy": "",
    "createDate": Instant(),
}

site = Site(
    Path(__file__).parent,
    title="Pipewell",
    shape={
        **{key: [kind.shape()] for key, kind in KINDS.items()},
        "notes": [_NOTE],
        "dealStages": MapOf(_STEP | {"probability": Maybe(0)}, DEAL_STAGES),
        "ticketStatuses": MapOf(_STEP, TICKET_STATUSES),
        "appState": {
            "sidebarOpen": True,
            "currentUser": {"name": "Admin User", "email": "admin@example.com", "avatar": Maybe("")},
            "crmSettings": Extra({name: name != "compactTables" for name in PREFERENCES}),
        },
    },
    needs=("contacts",),
    lasting=("record",),
    damage=DamageRules(
        bookkeeping=[
            *(f"{key}/*/lastActivityDate" for key in ("contacts", "deals", "tickets")),
            "tasks/*/completedDate",
        ]
    ),
)
site.helpers.update(KINDS=KINDS, TONES=TONES, PREFERENCES=PREFERENCES, dollars=dollars, days_left=days_left)
site.helpers.update(worth=worth)
