"""Who and what the company has: its staff, customers, vendors, products and projects."""

from dataclasses import dataclass
from random import Random

from cuakit.authoring import Person, people

# Monthly prices for each seat, and prices for each unit, in dollars.
PLANS = {"Starter": 19, "Team": 49, "Business": 89, "Enterprise": 129}
PRODUCTS = {
    "GPS tracker": 85,
    "Dash camera": 210,
    "Cold chain sensor": 64,
    "Driver tablet": 320,
    "Onboarding workshop": 900,
    "Data migration": 1400,
}
OFFICES = ("Denver", "Austin", "Raleigh")
REGIONS = {
    "West": ("Portland", "Sacramento", "Tucson"),
    "Central": ("Madison", "Omaha", "Tulsa"),
    "East": ("Albany", "Richmond", "Savannah"),
}
ROOMS = ("Aspen", "Birch", "Cedar", "Hazel", "Linden", "Rowan")
PROJECTS = ("Atlas", "Beacon", "Cascade", "Driftwood", "Ember", "Foxglove", "Granite", "Heron")
FEATURES = (
    *("route planning", "trip reports", "geofences", "fuel cards", "driver scores", "live map"),
    *("maintenance alerts", "the audit log", "bulk export", "single sign-on", "webhooks", "offline sync"),
)
# The first of a team leads it. The first of all is the user whose accounts the agent works in.
_TEAMS = {
    "Operations": ("Head of Operations", "Office Manager", "IT Administrator", "Legal Counsel"),
    "Leadership": ("Chief Executive",),
    "Finance": ("Finance Director", "Controller", "Billing Specialist", "Payables Clerk"),
    "Sales": ("Sales Director", *["Account Executive"] * 5, "Marketing Lead"),
    "Support": ("Head of Support", *["Support Specialist"] * 4, *["Success Manager"] * 2),
    "Engineering": ("Engineering Director", *["Engineer"] * 9, "QA Engineer"),
    "Product": ("Product Director", "Product Manager", "Product Manager", "Designer"),
    "People": ("Head of People", "Recruiter"),
}
_PLACES = """Ashgrove Bellmont Cedarline Dunewood Eastvale Glenrock Hollis Inverly Jasper Kingsmere Lowell Marlow
Norcross Oakham Penrose Quayside Rockport Selwyn Thornbury Ulster Verity Wexford Yardley Alcott Briar Calder Denholm
Everly Falkirk Garnet Hadley Islay Jericho Kendal Merrow Nolan Preston Radley Sutton Tilbury Upton Vernon Walcott Arden
Bexley Corwin Darby Elwood Fulton Grafton Irving Keswick Lanark Milburn Newbury Orwell Pembury Redcliff Stanmore Tarrant
Wickham Aldgate Brixham Colby"""
_TRADES = {
    "Freight": "Transport",
    "Couriers": "Transport",
    "Foods": "Food",
    "Dairy": "Food",
    "Medical": "Healthcare",
    "Builders": "Construction",
    "Utilities": "Energy",
}
_VENDORS = {
    "Brightline Print": "printing",
    "Copperleaf Catering": "catering",
    "Fernhill Supplies": "office supplies",
    "Oakmere Shipping": "shipping",
    "Pinecrest IT": "laptops",
    "Kestrel Hosting": "hosting",
    "Tidewell Audio": "event equipment",
    "Lantern Hotels": "lodging",
    "Skyway Travel": "flights",
    "Northgate Cleaning": "cleaning",
    "Solway Electronics": "components",
    "Larkspur Legal": "legal advice",
    "Meridian Insurance": "insurance",
    "Bluestem Training": "training",
    "Ironwood Furniture": "furniture",
    "Saltmarsh Telecom": "data plans",
}
_LOOK_ALIKES = 8  # customers whose name starts like another's


def domain_of(name: str) -> str:
    return f"{name.lower().replace(' ', '')}.example"


@dataclass(frozen=True)
class Contact(Person):
    """A person with an address at their employer's domain."""

    domain: str

    @property
    def email(self) -> str:
        return f"{self.first}.{self.last}@{self.domain}".lower()


@dataclass(frozen=True)
class Employee(Contact):
    """One of the staff. Each app makes its user ids from `number`."""

    number: int
    title: str
    team: str
    office: str


@dataclass(frozen=True)
class Customer:
    name: str
    industry: str
    region: str
    city: str
    plan: str
    seats: int
    owner: Employee  # its account executive
    contact: Contact  # its fleet manager
    billing: Contact  # who gets its invoices


@dataclass(frozen=True)
class Vendor:
    name: str
    supplies: str
    contact: Contact
    buyer: Employee  # who deals with it


class Company:
    """A maker of fleet software and trackers. The same seed gives the same company."""

    name = "Fernway"

    def __init__(self, seed: int) -> None:
        self.seed = seed
        rng = Random(f"company/{seed}")
        drawn = people(rng, 50)
        jobs = [(title, team) for team, titles in _TEAMS.items() for title in titles]
        self.staff = [
            Employee(one.first, one.last, domain_of(self.name), number, *job, rng.choice(OFFICES))
            for number, (one, job) in enumerate(zip(drawn, jobs, strict=False), 1)
        ]
        self.me, *self.colleagues = self.staff
        names = [(one.first, other.last) for one in drawn[1:] for other in drawn[1:] if one != other]
        rng.shuffle(names)
        places = rng.sample(_PLACES.split(), len(_PLACES.split()))
        trades = [rng.sample(list(_TRADES), 2) for _ in places]
        firms = [(place, pair[0]) for place, pair in zip(places, trades, strict=True)]
        firms += [(place, pair[1]) for place, pair in zip(places[:_LOOK_ALIKES], trades, strict=False)]
        self.customers = [self._customer(rng, place, trade, names) for place, trade in sorted(firms)]
        buyers = self.team("Operations")[1:] + self.team("Finance")
        self.vendors = [
            Vendor(name, supplies, Contact(*names.pop(), domain_of(name)), rng.choice(buyers))
            for name, supplies in _VENDORS.items()
        ]
        leads = rng.sample(self.team("Engineering") + self.team("Product"), len(PROJECTS))
        self.projects = dict(zip(PROJECTS, leads, strict=True))  # each with its lead
        self.spare_names = names  # first and last names that nobody above has

    def _customer(self, rng: Random, place: str, trade: str, names: list[tuple[str, str]]) -> Customer:
        name, region = f"{place} {trade}", rng.choice(list(REGIONS))
        return Customer(
            name,
            _TRADES[trade],
            region,
            rng.choice(REGIONS[region]),
            rng.choices(list(PLANS), (3, 4, 3, 2))[0],
            rng.randint(4, 60),
            rng.choice(self.titled("Account Executive")),
            *(Contact(*names.pop(), domain_of(name)) for _ in range(2)),
        )

    def team(self, name: str) -> list[Employee]:
        return [one for one in self.staff if one.team == name]

    def titled(self, title: str) -> list[Employee]:
        return [one for one in self.staff if one.title == title]

    def the(self, title: str) -> Employee:
        (only,) = self.titled(title)
        return only

    def manager(self, employee: Employee) -> Employee:
        lead = self.team(employee.team)[0]
        return self.the("Chief Executive") if lead == employee else lead

    def look_alikes(self) -> list[tuple[Customer, Customer]]:
        """Return the pairs of customers whose names start with the same word."""
        pairs = zip(self.customers, self.customers[1:], strict=False)
        return [(one, other) for one, other in pairs if one.name.split()[0] == other.name.split()[0]]

    def outsiders(self, rng: Random, count: int, employer: str) -> list[Contact]:
        """Return people who are nowhere in the everyday records, such as candidates or a customer's new staff."""
        return [Contact(*name, domain_of(employer)) for name in rng.sample(self.spare_names[:1000], count)]

    def somebody_at(self, rng: Random, customer: Customer) -> Contact:
        """Return one of a customer's staff who is in no other record."""
        return self.outsiders(rng, 1, customer.name)[0]


COMPANY = Company(seed=1)
