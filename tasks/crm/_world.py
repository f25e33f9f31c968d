"""A small sales team's CRM: sixteen companies, with their people, deals, tickets and activity."""

from datetime import datetime, timedelta
from random import Random
from typing import Any

from cuakit.authoring import NOW, Person, Step, click, element, iso, people

from . import _content as content

Entry = dict[str, Any]
HARMLESS = ("appState/sidebarOpen",)
FORM = element("dialog")
STAGES = {
    "appointment_scheduled": ("Appointment Scheduled", 20, "#E5F4FF"),
    "qualified_to_buy": ("Qualified to Buy", 40, "#FFF0E6"),
    "presentation_scheduled": ("Presentation Scheduled", 60, "#FFF8E6"),
    "decision_maker_bought_in": ("Decision Maker Bought-In", 80, "#E8F5E9"),
    "contract_sent": ("Contract Sent", 90, "#E6FFFA"),
    "closed_won": ("Closed Won", 100, "#E6FFEC"),
    "closed_lost": ("Closed Lost", 0, "#FFE6E6"),
}
STATUSES = {
    "new": ("New", "#E5F4FF"),
    "waiting_on_contact": ("Waiting on Contact", "#FFF8E6"),
    "waiting_on_us": ("Waiting on Us", "#FFF0E6"),
    "in_progress": ("In Progress", "#E6FFFA"),
    "closed": ("Closed", "#E6FFEC"),
}
PRIORITIES = ("low", "medium", "high")
_LISTS = ("contacts", "companies", "deals", "tickets", "tasks", "notes", "templates", "meetings", "forms")


def date_text(moment: datetime) -> str:
    return f"{moment:%B} {moment.day}, {moment.year}"


def weekday_ahead(rng: Random, first: int, last: int) -> datetime:
    days = (NOW.replace(hour=0, minute=0) + timedelta(days=ahead) for ahead in range(first, last + 1))
    return rng.choice([day for day in days if day.weekday() < 5])


def short_name(company: Entry) -> str:
    return str(company["name"].split()[0])


def address(person: Person, company: Entry) -> str:
    return f"{person.first}.{person.last}@{company['domain']}".lower()


def delete_a_form() -> list[Step]:
    return [
        click("link", "Forms"),
        click("button", "Actions", within=element("row", "Newsletter signup")),
        click("menuitem", "Delete"),
        click("button", "Delete", within=FORM),
    ]


class Crm:
    """`spare` people are in no record, and are left for a task's own use."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        everyone = people(rng, 50)
        self.me, self.spare = everyone[0], everyone[5:8]
        self.team = [person.name for person in everyone[:5]]
        self.lists: dict[str, list[Entry]] = {key: [] for key in _LISTS}
        self.preferences = {"emailNotifications": True, "taskReminders": True, "compactTables": False}
        self.companies = [
            self._company(*row) for row in rng.sample(content.COMPANIES, len(content.COMPANIES))
        ]
        for n, person in enumerate(everyone[8:]):
            self.contact(person, self.companies[n % len(self.companies)])
        self._offers = self._shuffled_pairs(content.OFFERS)
        self._problems = self._shuffled_pairs(content.PROBLEMS)
        for stage in [*STAGES] * 2 + rng.choices(list(STAGES), k=14):
            self.deal(stage, rng.choice(self.team), rng.randrange(4_000, 90_000, 500))
        for _ in range(30):
            self.ticket(rng.choice(list(STATUSES)), rng.choice(PRIORITIES), rng.choice([*self.team, None]))
        self._add_activity()
        self._add_library()

    def _shuffled_pairs(self, things: tuple[Any, ...]) -> list[tuple[Entry, Any]]:
        pairs = [(company, thing) for company in self.companies for thing in things]
        return self.rng.sample(pairs, len(pairs))

    def _ago(self, least: float, most: float) -> str:
        return iso(NOW - timedelta(minutes=round(1440 * self.rng.uniform(least, most))))

    def _add(self, key: str, **fields: Any) -> Entry:
        entry = {"id": f"{key[:2]}{self.rng.getrandbits(32):08x}", "createDate": self._ago(20, 200)} | fields
        self.lists[key].append(entry)
        return entry

    def phone(self) -> str:
        return f"({self.rng.choice((206, 303, 312, 415, 512, 617))}) 555-01{self.rng.randrange(100):02}"

    def staff(self, company: Entry) -> list[Entry]:
        return [contact for contact in self.lists["contacts"] if contact["companyId"] == company["id"]]

    def _company(self, name: str, industry: str, description: str) -> Entry:
        (city, state), size = self.rng.choice(content.CITIES), self.rng.randrange(15, 900, 5)
        return self._add(
            "companies",
            name=name,
            domain=f"{name.split()[0].lower()}.example.com",
            industry=industry,
            phone=self.phone(),
            city=city,
            state=state,
            country="United States",
            numberOfEmployees=size,
            annualRevenue=size * self.rng.randrange(90_000, 220_000, 10_000),
            lifecycleStage=self.rng.choice(("lead", "sql", "opportunity", "customer", "customer")),
            owner=self.rng.choice(self.team),
            description=description,
        )

    def contact(self, person: Person, company: Entry) -> Entry:
        stage, status = self.rng.choice(content.STANDINGS)
        return self._add(
            "contacts",
            firstName=person.first,
            lastName=person.last,
            email=address(person, company),
            phone=self.phone(),
            jobTitle=self.rng.choice(content.JOBS),
            companyId=company["id"],
            lifecycleStage=stage,
            leadStatus=status,
            owner=self.rng.choice(self.team),
            **{part: company[part] for part in ("city", "state", "country")},
            lastActivityDate=self._ago(0, 20),
            timeline=[],
        )

    def deal(self, stage: str, owner: str, amount: int, **fields: Any) -> Entry:
        company, offer = self._offers.pop()
        closes = NOW + timedelta(days=self.rng.randint(3, 44) * (-1 if stage.startswith("closed") else 1))
        usual = {
            "name": f"{short_name(company)} {offer}",
            "closeDate": closes.date().isoformat(),
            "dealType": "existing_business" if company["lifecycleStage"] == "customer" else "new_business",
            "priority": self.rng.choice(PRIORITIES),
            "companyId": company["id"],
            "contactIds": [self.rng.choice(self.staff(company))["id"]],
            "probability": STAGES[stage][1],
            "description": f"Proposal for the {offer} at {company['name']}.",
            "createDate": self._ago(45, 200),
            "lastActivityDate": self._ago(0, 20),
        } | ({"closedLostReason": "Budget was frozen"} if stage == "closed_lost" else {})
        return self._add("deals", stage=stage, owner=owner, amount=amount, **usual | fields)

    def ticket(self, status: str, priority: str, owner: str | None) -> Entry:
        company, (problem, category, description) = self._problems.pop()
        touched = self._ago(0, 5)
        return self._add(
            "tickets",
            subject=f"{short_name(company)}: {problem}",
            description=description,
            status=status,
            pipeline="support",
            priority=priority,
            category=category,
            source=self.rng.choice(("email", "phone", "chat", "form")),
            owner=owner,
            contactId=self.rng.choice(self.staff(company))["id"],
            companyId=company["id"],
            createDate=self._ago(5, 40),
            closeDate=touched if status == "closed" else None,
            lastActivityDate=touched,
        )

    def note(self, kind: str, about: Entry, body: str, days: float) -> None:
        fields = {
            "associatedType": kind,
            "associatedId": about["id"],
            "createdBy": self.rng.choice(self.team),
        }
        self._add("notes", body=body, createDate=self._ago(days, days + 1), **fields)

    def _add_activity(self) -> None:
        rng = self.rng
        for deal in rng.sample(self.lists["deals"], 18):
            links = {
                "contactId": deal["contactIds"][0],
                "companyId": deal["companyId"],
                "owner": deal["owner"],
            }
            name = deal["name"].split()[0]
            (kind, title), due = rng.choice(content.CHORES), weekday_ahead(rng, -6, 16) + timedelta(hours=17)
            done = due < NOW and rng.random() < 0.6
            self._add(
                "tasks",
                title=title.format(name),
                type=kind,
                status="completed" if done else rng.choice(("not_started", "not_started", "in_progress")),
                priority=rng.choice(PRIORITIES),
                dueDate=iso(due),
                notes="",
                dealId=deal["id"],
                completedDate=iso(due) if done else None,
                **links,
            )
            date = weekday_ahead(rng, -12, 18) + timedelta(hours=rng.randrange(18, 33) / 2)
            self._add(
                "meetings",
                title=f"{name} {rng.choice(content.MEETINGS)}",
                date=iso(date),
                duration=rng.choice((30, 45, 60)),
                status="scheduled" if date > NOW else rng.choice(("completed", "completed", "no_show")),
                notes="",
                location=rng.choice(("Phone", "In-person")),
                **links,
            )
        for n, body in enumerate(content.NOTES):
            kind, key = (("deal", "deals"), ("company", "companies"), ("contact", "contacts"))[n % 3]
            self.note(kind, rng.choice(self.lists[key]), body, n / 2)

    def _add_library(self) -> None:
        rng = self.rng
        for name, folder, subject, text in content.TEMPLATES:
            body, author = f"Hi {{{{first_name}}}},\n\n{text}\n\nBest wishes", rng.choice(self.team)
            written = {"name": name, "subject": subject, "body": body, "folder": folder, "createdBy": author}
            self._add("templates", **written, timesUsed=rng.randint(3, 120))
        for name, status, fields in content.FORMS:
            usage = {"submissions": rng.randint(12, 480), "lastSubmission": self._ago(0, 19)}
            self._add("forms", name=name, status=status, fields=fields.split(), **usage)

    def state(self) -> dict[str, Any]:
        return {
            **{
                key: sorted(entries, key=lambda entry: entry["createDate"])
                for key, entries in self.lists.items()
            },
            "dealStages": {
                key: {"id": key, "label": label, "probability": chance, "color": color, "order": order}
                for order, (key, (label, chance, color)) in enumerate(STAGES.items(), 1)
            },
            "ticketStatuses": {
                key: {"id": key, "label": label, "color": color, "order": order}
                for order, (key, (label, color)) in enumerate(STATUSES.items(), 1)
            },
            "appState": {
                "sidebarOpen": True,
                "currentUser": {"name": self.me.name, "email": self.me.email, "avatar": None},
                "crmSettings": self.preferences,
            },
        }
