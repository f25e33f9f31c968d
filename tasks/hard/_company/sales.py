"""The company's CRM: an account for each customer, with its contacts, past deals and closed cases, and old leads."""

from typing import Any

from cuakit.authoring import Step, click, element, fill, iso

from .app import App, Json
from .dates import ago, day
from .directory import PLANS, PRODUCTS, Contact, Customer, Employee, domain_of

STAGES = {"Prospecting": 10, "Qualification": 20, "Needs Analysis": 30, "Proposal": 60, "Negotiation": 80}
STAGES |= {"Closed Won": 100, "Closed Lost": 0}
_IDS = {"opportunities": "opportunityId", "activities": "activityId", "chatterPosts": "postId"}
_PROBLEMS = ("Question about {feature}", "Help to set up {feature}", "Spare mount for a {product}")
_PROSPECTS = "Amberly Bluewater Copperline Dunmore Elmhurst Foxhollow Greystone Highfield Ivybridge Juniper"


class Sales(App):
    """`accounts` holds each customer's account by name, and `tables` all lists of the state.

    Every everyday deal and case is closed, and every everyday lead is unqualified. The open work is a task's own.
    """

    name, shows = "sales", ("Open pipeline",)

    def _fill(self) -> None:
        rng, company = self._rng, self.company
        kinds = "leads accounts contacts opportunities cases activities chatterPosts"
        self.tables: dict[str, list[Json]] = {kind: [] for kind in kinds.split()}
        self.accounts: dict[str, Json] = {}
        self.contacts: dict[Contact, Json] = {}
        for customer in company.customers:
            self._add_customer(customer)
        firms = [
            f"{place} {trade}" for place in _PROSPECTS.split() for trade in ("Haulage", "Movers", "Farms")
        ]
        for firm, name in zip(firms, company.spare_names[1000:], strict=False):
            owner = rng.choice(company.titled("Account Executive"))
            self.lead(
                Contact(*name, domain_of(firm)), firm, owner, rng.uniform(70, 200), status="Unqualified"
            )

    def _add_customer(self, customer: Customer) -> None:
        rng, since = self._rng, self._rng.uniform(380, 700)
        self.accounts[customer.name] = self.add(
            "accounts",
            since,
            customer.owner,
            name=customer.name,
            type="Customer",
            industry=customer.industry,
            phone=f"555-01{rng.randint(10, 99)}",
            billingCity=customer.city,
            revenue=500_000 * rng.randint(2, 90),
        )
        self.contact(customer, customer.contact, "Fleet manager")
        self.contact(customer, customer.billing, "Accounts payable")
        yearly = 12 * PLANS[customer.plan] * customer.seats
        self.deal(customer, f"{customer.plan} plan", yearly, "Closed Won", -round(since), since + 30)
        if rng.random() < 0.5:
            product, stage = rng.choice(list(PRODUCTS)[:4]), rng.choice(("Closed Won", "Closed Lost"))
            closed = rng.randint(165, 340)
            self.deal(
                customer, f"{product}s", PRODUCTS[product] * customer.seats, stage, -closed, closed + 30
            )
        if rng.random() < 0.8:
            days, owner = rng.uniform(45, 200), rng.choice(self.company.titled("Support Specialist"))
            closed_on = iso(ago(days - 2))
            self.case(customer, self._say(_PROBLEMS), owner, days, status="Closed", closedDate=closed_on)

    def user_id(self, employee: Employee) -> str:
        return f"user-{employee.number}"

    def add(self, table: str, days: float, owner: Employee | None, **fields: Any) -> Json:
        """Add a record that was made `days` ago."""
        record = {
            _IDS.get(table, f"{table[:-1]}Id"): self._id(f"{table[:3]}-"),
            "createdDate": iso(ago(days)),
        }
        self.tables[table].append(record | ({"ownerId": self.user_id(owner)} if owner else {}) | fields)
        return self.tables[table][-1]

    def _person(self, person: Contact) -> Json:
        phone = f"555-01{self._rng.randint(10, 99)}"
        return {"firstName": person.first, "lastName": person.last, "email": person.email, "phone": phone}

    def contact(self, customer: Customer, person: Contact, title: str, **fields: Any) -> Json:
        own = {"accountId": self.accounts[customer.name]["accountId"], "title": title, **self._person(person)}
        self.contacts[person] = self.add("contacts", 300, customer.owner, **own | fields)
        return self.contacts[person]

    def lead(self, person: Contact, firm: str, owner: Employee, days: float, **fields: Any) -> Json:
        usual = {
            "company": firm,
            "title": "Fleet manager",
            "status": "New",
            "rating": "Warm",
            "source": "Website",
        }
        return self.add("leads", days, owner, **self._person(person) | usual | fields)

    def deal(
        self,
        customer: Customer,
        what: str,
        amount: float,
        stage: str,
        closes: int,
        days: float,
        **fields: Any,
    ) -> Json:
        """Add an opportunity named after its customer and `what`, which closes `closes` days from today."""
        own = {"name": f"{customer.name} - {what}", "accountId": self.accounts[customer.name]["accountId"]}
        own |= {"amount": amount, "stage": stage, "probability": STAGES[stage]}
        return self.add(
            "opportunities", days, customer.owner, **own | {"closeDate": str(day(closes).date())} | fields
        )

    def case(self, customer: Customer, subject: str, owner: Employee, days: float, **fields: Any) -> Json:
        own = {"caseNumber": f"{1001 + len(self.tables['cases']):08}", "subject": subject}
        own |= {"status": "New", "priority": "Low", "accountId": self.accounts[customer.name]["accountId"]}
        return self.add(
            "cases", days, owner, **own | {"contactId": self.contacts[customer.contact]["contactId"]} | fields
        )

    def state(self) -> Json:
        users = [
            {"userId": self.user_id(one), "firstName": one.first, "lastName": one.last}
            | {"email": one.email, "title": one.title}
            for one in self.company.staff
        ]
        tables = {
            name: sorted(rows, key=lambda row: row["createdDate"]) for name, rows in self.tables.items()
        }
        return {"user": users[0], "users": users, **tables, "following": []}

    def open_list(self, name: str) -> Step:
        return click("link", name, within=element("navigation", "Main"))

    def open(self, list_name: str, name: str, query: str | None = None) -> list[Step]:
        """Go from any page to a record, by searching its list for `query` or else for its name."""
        return [self.open_list(list_name), fill("Search this list", query or name), click("link", name)]
