"""A sales team's records: two dozen accounts with their contacts, deals and cases, and thirty leads."""

from datetime import date, timedelta
from random import Random
from typing import Any

from cuakit.authoring import NOW, Person, Step, click, element, fill, iso, people

Json = dict[str, Any]

STAGES = {"Prospecting": 10, "Qualification": 20, "Needs Analysis": 30, "Proposal": 60, "Negotiation": 80}
CLOSED = {"Closed Won": 100, "Closed Lost": 0}
PRODUCTS = (
    "Fleet tracking",
    "Route planner",
    "Driver app",
    "Fuel cards",
    "Dash cameras",
    "Cold chain sensors",
)
PROBLEMS = (
    "Trackers drop offline overnight",
    "Invoice shows the wrong tax",
    "Cannot export trip reports",
    "Driver app crashes at sign-in",
    "Alerts arrive twice",
    "Map is slow to load",
)
SOURCES = ("Website", "Referral", "Trade Show", "Cold Call")
SHOWS = ("Open pipeline", "Send the quarterly forecast")
_PLACES = """Ashgrove Bellmont Cedarline Dunewood Eastvale Fernhill Glenrock Hollis Inverly Jasper Kingsmere Lowell
Marlow Norcross Orchard Penrose Quayside Rockport Selwyn Thornbury Ulster Verity Wexford Yardley Alcott Briar Calder
Denholm Everly Falkirk Garnet Hadley Islay Jericho Kendal Linden Merrow Nolan Oakham Preston Radley Sutton Tilbury
Upton Vernon Walcott Arden Bexley Corwin Darby Elwood Fulton Grafton Hale Irving Keswick"""
_TRADES = {"Freight": "Transport", "Foods": "Food", "Medical": "Healthcare", "Builders": "Construction"}
_CITIES = ("Austin", "Denver", "Portland", "Raleigh", "Madison", "Tucson")
_IDS = {"opportunities": ("opportunityId", "opp"), "activities": ("activityId", "activity")}


def day(offset: int) -> date:
    return (NOW + timedelta(days=offset)).date()


def spelled(when: date) -> str:
    return f"{when:%B} {when.day}, {when.year}"


def name_of(record: Json) -> str:
    return f"{record['firstName']} {record['lastName']}"


class Team:
    def __init__(self, rng: Random) -> None:
        self._rng, self._places = rng, rng.sample(_PLACES.split(), 56)
        kinds = ("leads", "accounts", "contacts", "opportunities", "cases", "activities")
        self.tables: dict[str, list[Json]] = {key: [] for key in kinds}
        staff = people(rng, 50)
        self._people = [Person(one.first, other.last) for one in staff[5:] for other in staff[5:]]
        rng.shuffle(self._people)
        self.users = [
            {
                "userId": f"user-{n}",
                **self._names(person),
                "email": person.email,
                "title": "Account executive",
            }
            for n, person in enumerate(staff[:5], 1)
        ]
        for _ in range(22):
            account = self.account()
            contact = self.contact(account)
            for product in rng.sample(PRODUCTS, rng.randint(0, 2)):
                self.deal(account, product, rng.choice([*STAGES, *CLOSED]))
            if rng.random() < 0.6:
                self.case(account, contact, rng.choice(PROBLEMS), rng.choice(("New", "Working", "Closed")))
        for _ in range(28):
            self.lead()
        self.task("Send the quarterly forecast", None, 2)
        for deal in rng.sample(self.tables["opportunities"], 5):
            self.task(f"Follow up on {deal['name']}", deal, rng.randint(-3, 12))

    def _names(self, person: Person) -> Json:
        return {"firstName": person.first, "lastName": person.last}

    def _company(self) -> tuple[str, str]:
        trade = self._rng.choice(list(_TRADES))
        return f"{self._places.pop()} {trade}", _TRADES[trade]

    def _person(self, company: str) -> Json:
        person, title = self._people.pop(), self._rng.choice(("Fleet manager", "Buyer", "Head of operations"))
        email = f"{person.first}@{company.split()[0]}.example".lower()
        phone = f"555-01{self._rng.randint(10, 99)}"
        return {**self._names(person), "title": title, "email": email, "phone": phone}

    def _add(self, table: str, fields: Json) -> Json:
        """Puts the record at a random place, so that its place in a list varies with the seed."""
        records, made = self.tables[table], iso(NOW - timedelta(days=self._rng.uniform(5, 200)))
        id_name, prefix = _IDS.get(table, (f"{table[:-1]}Id", table[:-1]))
        owner = {} if table == "activities" else {"ownerId": self._rng.choice(self.users)["userId"]}
        record = {id_name: f"{prefix}-{len(records) + 1}", **owner, "createdDate": made, **fields}
        records.insert(self._rng.randint(0, len(records)), record)
        return record

    def account(self, **fields: Any) -> Json:
        name, industry = self._company()
        size = {"revenue": 500_000 * self._rng.randint(2, 90), "billingCity": self._rng.choice(_CITIES)}
        phone = f"555-01{self._rng.randint(10, 99)}"
        return self._add(
            "accounts",
            {"name": name, "type": "Customer", "industry": industry, "phone": phone, **size, **fields},
        )

    def contact(self, account: Json, **fields: Any) -> Json:
        return self._add(
            "contacts", {"accountId": account["accountId"], **self._person(account["name"]), **fields}
        )

    def lead(self, **fields: Any) -> Json:
        company, industry = self._company()
        marks = {
            "status": ("New", "Working", "Unqualified"),
            "rating": ("Hot", "Warm", "Cold"),
            "source": SOURCES,
        }
        drawn = {name: self._rng.choice(options) for name, options in marks.items()}
        return self._add(
            "leads", {**self._person(company), "company": company, "industry": industry, **drawn, **fields}
        )

    def deal(self, account: Json, product: str, stage: str, **fields: Any) -> Json:
        closing = day(self._rng.randint(-60, -3) if stage in CLOSED else self._rng.randint(4, 90))
        own = {"name": f"{account['name'].split()[0]} - {product}", "accountId": account["accountId"]}
        figures = {"amount": 500 * self._rng.randint(10, 240), "probability": (STAGES | CLOSED)[stage]}
        return self._add(
            "opportunities", {**own, "stage": stage, "closeDate": str(closing), **figures, **fields}
        )

    def case(self, account: Json, contact: Json, subject: str, status: str, **fields: Any) -> Json:
        own = {"caseNumber": f"{1001 + len(self.tables['cases']):08}", "subject": subject, "status": status}
        links = {"accountId": account["accountId"], "contactId": contact["contactId"]}
        return self._add("cases", {**own, "priority": self._rng.choice(("Low", "Medium")), **links, **fields})

    def task(self, subject: str, deal: Json | None, due: int, **fields: Any) -> Json:
        about = {"relatedToType": "Opportunity", "relatedToId": deal["opportunityId"]} if deal else {}
        own = {"type": "task", "subject": subject, "status": "Not Started", "assignedToId": "user-1"}
        return self._add("activities", {**own, "dueDate": iso(NOW + timedelta(days=due)), **about, **fields})

    def state(self) -> Json:
        posts = [
            {
                "postId": f"post-{n}",
                "userId": deal["ownerId"],
                "content": f"{deal['name']} has moved to {deal['stage']}.",
                "createdDate": iso(NOW - timedelta(days=n, hours=3)),
            }
            for n, deal in enumerate(self.tables["opportunities"][:4], 1)
        ]
        settings = {
            "language": "English",
            "timezone": "America/New_York",
            "emailNotifications": True,
            "taskReminders": True,
        }
        user = self.users[0] | {"settings": settings}
        return {
            "user": user,
            "users": self.users,
            **self.tables,
            "chatterPosts": posts,
            "following": ["user-2"],
        }


def open_record(tab: str, query: str, name: str, nth: int | None = None) -> list[Step]:
    return [
        click("link", tab, within=element("navigation", "Main")),
        fill("Search this list", query),
        click("link", name, nth=nth),
    ]


def confirm(label: str = "Save") -> Step:
    return click("button", label, within=element("dialog"))
