"""The eight kinds of record that have a page."""

from __future__ import annotations

from cuakit.apps.crm import vocabulary as words
from cuakit.apps.crm.choices import Association, Associations, Badge, Checklist, Choice, Stage
from cuakit.apps.crm.kind import Kind
from cuakit.apps.crm.properties import (
    Day,
    Email,
    Moment,
    Number,
    Paragraphs,
    PersonName,
    Property,
    Reached,
    Suggested,
)
from cuakit.apps.web import Ctx, Record, midnight

_OWNER = PersonName("owner", "Owner")
_PHONE = Property("phone", "Phone")
_ADDRESS = (
    Property("city", "City"),
    Property("state", "State"),
    Property("country", "Country", default="United States"),
)
_LIFECYCLE = Badge("lifecycleStage", "Lifecycle stage", words.LIFECYCLES, default="lead")
_PRIORITY = Badge("priority", "Priority", words.PRIORITIES, default="medium")
_DESCRIPTION = Paragraphs("description", "Description")
_NOTES = Paragraphs("notes", "Notes")
_TITLE = Property("title", "Title", required=True, wide=True)
_CONTACT = Association("contactId", "Contact", "contacts", blank=None)
_COMPANY = Association("companyId", "Company", "companies", blank=None)
_CREATED = Day("createDate", "Created")
_ACTIVITY = Day("lastActivityDate", "Last activity")


def _mine(ctx: Ctx, record: Record) -> bool:
    """Owners are stored by name, and a record keeps the one that the user had before changing it."""
    return record.owner in (ctx.state.appState.currentUser.name, *ctx.memory.get("former_names", ()))


def worth(deals: list[Record]) -> float:
    return float(sum(deal.amount or 0 for deal in deals))


def is_open(deal: Record) -> bool:
    return deal.stage not in ("closed_won", "closed_lost")


def days_left(ctx: Ctx, task: Record) -> int | None:
    """Until an unfinished task is due; negative once it is overdue."""
    if task.status == "completed" or task.dueDate is None:
        return None
    return (midnight(task.dueDate) - midnight(ctx.now)).days


def is_upcoming(ctx: Ctx, meeting: Record) -> bool:
    return meeting.status == "scheduled" and meeting.date is not None and meeting.date >= ctx.now


CONTACTS = Kind(
    "contacts",
    "contact",
    "users",
    fields=(
        Property("firstName", "First name"),
        Property("lastName", "Last name"),
        Email("email", "Email", required=True),
        _PHONE,
        Property("jobTitle", "Job title"),
        Association("companyId", "Company", "companies"),
        _LIFECYCLE,
        Badge("leadStatus", "Lead status", words.LEAD_STATUSES, default="new"),
        _OWNER,
        *_ADDRESS,
    ),
    facts=(_CREATED, _ACTIVITY),
    columns=(
        *("email", "companyId", "lifecycleStage", "leadStatus", "owner"),
        *("jobTitle", "phone", "city", "state", "lastActivityDate", "createDate"),
    ),
    filters=("owner", "lifecycleStage", "leadStatus", "companyId"),
    tabs={"My contacts": _mine, "Unassigned": lambda ctx, contact: not contact.owner},
    starts_with={"timeline": []},
    importable=True,
    takes_notes=True,
)
COMPANIES = Kind(
    "companies",
    "company",
    "building-2",
    fields=(
        Property("name", "Company name", required=True),
        Property("domain", "Domain"),
        Choice("industry", "Industry", words.INDUSTRIES),
        _PHONE,
        Number("numberOfEmployees", "Employees", blank=None),
        Number("annualRevenue", "Annual revenue", "$", blank=None),
        _LIFECYCLE,
        _OWNER,
        *_ADDRESS,
        _DESCRIPTION,
    ),
    facts=(_CREATED,),
    columns=(
        *("domain", "industry", "numberOfEmployees", "annualRevenue", "lifecycleStage"),
        *("owner", "city", "state", "phone", "createDate"),
    ),
    filters=("owner", "industry", "lifecycleStage"),
    tabs={"My companies": _mine},
    importable=True,
    takes_notes=True,
)
DEALS = Kind(
    "deals",
    "deal",
    "handshake",
    fields=(
        Property("name", "Deal name", required=True, wide=True),
        Stage("stage", "Stage", "dealStages", default="appointment_scheduled"),
        Number("amount", "Amount", "$", blank=0),
        Day("closeDate", "Close date"),
        Number("probability", "Probability", "%", blank=None),
        Choice("dealType", "Deal type", words.DEAL_TYPES, default="new_business"),
        _PRIORITY,
        _OWNER,
        _COMPANY,
        Associations("contactIds", "Contacts", "contacts", default=()),
        _DESCRIPTION,
        Property("closedLostReason", "Closed lost reason", wide=True),
    ),
    facts=(_CREATED, _ACTIVITY),
    columns=("stage", "amount", "closeDate", "priority", "owner", "companyId", "probability", "dealType"),
    filters=("owner", "stage", "priority", "companyId"),
    tabs={"My deals": _mine, "Open deals": lambda ctx, deal: is_open(deal)},
    importable=True,
    takes_notes=True,
)
TICKETS = Kind(
    "tickets",
    "ticket",
    "ticket",
    fields=(
        Property("subject", "Subject", required=True, wide=True),
        _DESCRIPTION,
        Stage("status", "Status", "ticketStatuses", default="new"),
        _PRIORITY,
        Choice("category", "Category", words.CATEGORIES, default="general_inquiry"),
        Choice("source", "Source", words.SOURCES, default="email"),
        PersonName("owner", "Owner", blank=None),
        Suggested("pipeline", "Pipeline", ("support",), default="support"),
        _CONTACT,
        _COMPANY,
    ),
    facts=(_CREATED, _ACTIVITY, Reached("closeDate", "Closed", "closed")),
    columns=("status", "priority", "owner", "category", "contactId", "companyId", "source", "createDate"),
    filters=("owner", "status", "priority", "category"),
    heading="Subject",
    tabs={
        "Open tickets": lambda ctx, ticket: ticket.status != "closed",
        "My tickets": _mine,
        "Unassigned": lambda ctx, ticket: not ticket.owner,
    },
    starts_with={"closeDate": None},
    takes_notes=True,
)
TASKS = Kind(
    "tasks",
    "task",
    "list-checks",
    fields=(
        _TITLE,
        Choice("type", "Type", words.TASK_TYPES, default="to_do"),
        _PRIORITY,
        Moment("dueDate", "Due date", "Due time"),
        Badge("status", "Status", words.TASK_STATUSES, default="not_started"),
        _OWNER,
        _CONTACT,
        _COMPANY,
        Association("dealId", "Deal", "deals", blank=None, wide=True),
        _NOTES,
    ),
    facts=(_CREATED, Reached("completedDate", "Completed", "completed")),
    columns=("dueDate", "type", "priority", "status", "owner", "contactId", "companyId", "dealId"),
    filters=("owner", "type", "priority", "status"),
    heading="Title",
    tabs={
        "Due today": lambda ctx, task: days_left(ctx, task) == 0,
        "Overdue": lambda ctx, task: (days_left(ctx, task) or 0) < 0,
        "Upcoming": lambda ctx, task: (days_left(ctx, task) or 0) > 0,
        "Completed": lambda ctx, task: task.status == "completed",
    },
    starts_with={"completedDate": None},
)
MEETINGS = Kind(
    "meetings",
    "meeting",
    "calendar-days",
    fields=(
        _TITLE,
        Moment("date", "Date", "Start time"),
        Choice("duration", "Duration", words.DURATIONS, default=30),
        Choice("location", "Location", words.LOCATIONS, default="Zoom"),
        Badge("status", "Status", words.MEETING_STATUSES, default="scheduled"),
        _OWNER,
        _CONTACT,
        _COMPANY,
        _NOTES,
    ),
    facts=(_CREATED,),
    columns=("date", "duration", "status", "location", "contactId", "companyId", "owner"),
    filters=("owner", "status", "location"),
    heading="Title",
    tabs={"Upcoming": is_upcoming, "Past": lambda ctx, meeting: meeting.date and meeting.date < ctx.now},
)
TEMPLATES = Kind(
    "templates",
    "template",
    "file-text",
    fields=(
        Property("name", "Template name", required=True, wide=True),
        Suggested("folder", "Folder", ("Sales", "Onboarding"), default="Sales"),
        PersonName("createdBy", "Created by"),
        Property("subject", "Subject", wide=True),
        Paragraphs("body", "Body"),
    ),
    facts=(Number("timesUsed", "Times used", blank=0), _CREATED),
    columns=("subject", "folder", "timesUsed", "createdBy", "createDate"),
    filters=("folder",),
    starts_with={"timesUsed": 0},
)
FORMS = Kind(
    "forms",
    "form",
    "clipboard-list",
    fields=(
        Property("name", "Form name", required=True),
        Badge("status", "Status", words.FORM_STATUSES, default="active"),
        Checklist("fields", "Fields", words.FORM_FIELDS, default=()),
    ),
    facts=(Number("submissions", "Submissions", blank=0), Day("lastSubmission", "Last submission"), _CREATED),
    columns=("status", "submissions", "fields", "lastSubmission", "createDate"),
    filters=("status",),
    starts_with={"submissions": 0, "lastSubmission": None},
)
KINDS = {kind.key: kind for kind in (CONTACTS, COMPANIES, DEALS, TICKETS, TASKS, MEETINGS, TEMPLATES, FORMS)}
