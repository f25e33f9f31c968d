"""The five kinds of record and their fields. Shapes, forms, lists and record pages are all made from these."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from cuakit.apps.web import Id, Instant, Maybe, Record, url

STAGES = {
    "Prospecting": 10,
    "Qualification": 20,
    "Needs Analysis": 30,
    "Value Proposition": 50,
    "Proposal": 60,
    "Negotiation": 80,
    "Closed Won": 100,
    "Closed Lost": 0,
}
ADDRESS = ("Street", "City", "State", "Zip", "Country")
_SOURCES = ("Website", "Referral", "Trade Show", "Cold Call", "LinkedIn")


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    type: Literal["text", "long", "email", "count", "money", "percent", "date", "choice", "link"] = "text"
    options: tuple[str, ...] = ()
    default: str = ""
    target: str = ""  # the collection that a link points into
    required: bool = False
    optional: bool = False  # left out of a new record when it is blank

    @property
    def numeric(self) -> bool:
        return self.type in ("count", "money", "percent")

    def shape(self) -> Any:
        return Maybe(Instant()) if self.type == "date" else 0 if self.numeric else self.default


@dataclass(frozen=True)
class Kind:
    key: str  # in the state, and in routes
    name: str
    prefix: str  # of new ids
    icon: str
    title_fields: tuple[str, ...]
    status: str | None  # the field that lists filter by
    listed: tuple[str, ...]  # the columns of a list, after the title
    sections: dict[str, tuple[Field, ...]]

    @cached_property
    def id_name(self) -> str:
        return f"{self.name.lower()}Id"

    @cached_property
    def fields(self) -> dict[str, Field]:
        return {field.name: field for fields in self.sections.values() for field in fields}

    def shape(self) -> dict[str, Any]:
        dates = dict.fromkeys(("createdDate", "modifiedDate"), Maybe(Instant()))
        own = {"caseNumber": "", "closedDate": Maybe(Instant())} if self.key == "cases" else {}
        return {
            self.id_name: Id(),
            **{name: field.shape() for name, field in self.fields.items()},
            **dates,
            **own,
        }

    def title(self, record: Record) -> str:
        return " ".join([record[name] for name in self.title_fields]).strip() or str(record[self.id_name])

    def route(self, record: Record) -> str:
        return url(f"/{self.key}", record[self.id_name])


def _choice(name: str, label: str, *options: str, default: str = "", optional: bool = False) -> Field:
    return Field(name, label, "choice", options, default, optional=optional)


def _link(name: str, label: str, target: str, *, optional: bool = False) -> Field:
    return Field(name, label, "link", target=target, optional=optional)


def _address(prefix: str) -> tuple[Field, ...]:
    return tuple(
        Field(f"{prefix}{part}" if prefix else part.lower(), f"{prefix} {part}".strip().capitalize())
        for part in ADDRESS
    )


_OWNER, _ACCOUNT = _link("ownerId", "Owner", "users"), _link("accountId", "Account", "accounts")
_NAME = (Field("firstName", "First name"), Field("lastName", "Last name", required=True))
_PHONE, _TITLE = Field("phone", "Phone"), Field("title", "Title")
_REACH = (Field("email", "Email", "email"), _PHONE, Field("mobile", "Mobile"))
_FIRM = (
    Field("website", "Website"),
    Field("industry", "Industry"),
    Field("employees", "Employees", "count"),
    Field("revenue", "Annual revenue", "money"),
)
_DESCRIPTION = Field("description", "Description", "long")

LEAD = Kind(
    key="leads",
    name="Lead",
    prefix="lead",
    icon="user-round-search",
    title_fields=("firstName", "lastName"),
    status="status",
    listed=("company", "title", "email", "status", "rating", "source", "ownerId"),
    sections={
        "Lead information": (
            *_NAME,
            Field("company", "Company", required=True),
            _TITLE,
            *_REACH,
            _OWNER,
            _choice("status", "Status", "New", "Working", "Qualified", "Unqualified", default="New"),
            _choice("rating", "Rating", "Hot", "Warm", "Cold", default="Warm"),
            _choice("source", "Lead source", *_SOURCES),
        ),
        "Company": (*_FIRM, _DESCRIPTION),
        "Address": _address(""),
    },
)
ACCOUNT = Kind(
    key="accounts",
    name="Account",
    prefix="account",
    icon="building-2",
    title_fields=("name",),
    status="type",
    listed=("type", "industry", "phone", "billingCity", "revenue", "ownerId"),
    sections={
        "Account information": (
            Field("name", "Account name", required=True),
            _choice("type", "Type", "Customer", "Prospect", "Partner", "Reseller", default="Customer"),
            _PHONE,
            _OWNER,
            *_FIRM,
            _link("parentAccountId", "Parent account", "accounts", optional=True),
            _DESCRIPTION,
        ),
        "Billing address": _address("billing"),
        "Shipping address": _address("shipping"),
    },
)
CONTACT = Kind(
    key="contacts",
    name="Contact",
    prefix="contact",
    icon="contact-round",
    title_fields=("firstName", "lastName"),
    status=None,
    listed=("accountId", "title", "email", "phone", "ownerId"),
    sections={
        "Contact information": (
            *_NAME,
            _ACCOUNT,
            _OWNER,
            _TITLE,
            Field("department", "Department"),
            *_REACH,
            _link("reportsToId", "Reports to", "contacts", optional=True),
            Field("description", "Description", "long", optional=True),
        ),
        "Mailing address": _address("mailing"),
    },
)
OPPORTUNITY = Kind(
    key="opportunities",
    name="Opportunity",
    prefix="opp",
    icon="crown",
    title_fields=("name",),
    status="stage",
    listed=("accountId", "amount", "stage", "closeDate", "probability", "ownerId"),
    sections={
        "Opportunity information": (
            Field("name", "Opportunity name", required=True),
            _ACCOUNT,
            Field("amount", "Amount", "money"),
            Field("closeDate", "Close date", "date", required=True),
            _choice("stage", "Stage", *STAGES, default="Prospecting"),
            Field("probability", "Probability", "percent"),
            _choice(
                "type", "Type", "New Business", "Renewal", "Upgrade", "Expansion", default="New Business"
            ),
            _choice("leadSource", "Lead source", *_SOURCES, "Existing Customer"),
            _link("contactId", "Contact", "contacts", optional=True),
            _OWNER,
            Field("nextStep", "Next step"),
            _DESCRIPTION,
        ),
    },
)
CASE = Kind(
    key="cases",
    name="Case",
    prefix="case",
    icon="briefcase-business",
    title_fields=("subject",),
    status="status",
    listed=("status", "priority", "accountId", "contactId", "ownerId"),
    sections={
        "Case information": (
            Field("subject", "Subject", required=True),
            _choice("status", "Status", "New", "Working", "Escalated", "Closed", default="New"),
            _choice("priority", "Priority", "Low", "Medium", "High", "Critical", default="Medium"),
            _choice("origin", "Origin", "Email", "Phone", "Web", "Chat", default="Email"),
            _ACCOUNT,
            _link("contactId", "Contact", "contacts"),
            _choice("type", "Type", "Problem", "Feature Request", "Question", optional=True),
            _OWNER,
            _DESCRIPTION,
            Field("internalComments", "Internal comments", "long", optional=True),
        ),
    },
)
KINDS = {kind.key: kind for kind in (LEAD, ACCOUNT, CONTACT, OPPORTUNITY, CASE)}


def kind_named(name: str) -> Kind | None:
    """Return the kind that a stored type such as `Lead` or `lead` names."""
    return next((kind for kind in KINDS.values() if kind.name.lower() == name.lower()), None)
