# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Rank five candidate features by the revenue of the customers who want them, from support cases and mail."""

from dataclasses import dataclass
from random import Random

from cuakit.authoring import SEARCH, Step, Task, answer, answered, only_if, the_amount, the_list

from ._company import COMPANY, Customer, Json, Mail, Sales, Sheets, Wiki
from ._company.directory import PLANS
from ._config import CHAINED, CONFLICT, DERIVED, QUESTION, hard_task
from ._customers import distinct, log_call
from ._product import read_cases, stray_star

# Each candidate with what it is, and two ways in which customers put the wish.
FEATURES = {
    "Dark theme": (
        "Dim colors for every screen",
        "the screen did not glare so white in the cab after sunset",
        "our late dispatchers could turn the background black",
    ),
    "Trailer tracking": (
        "Positions of trailers that are not hitched",
        "we could see where a box was left once the tractor has driven off",
        "the map also showed the flatbeds that stand unhitched in a yard",
    ),
    "Spanish interface": (
        "All menus and alerts in Spanish",
        "our crews from Mexico could read the menus in their own language",
        "the buttons were in the mother tongue of our drivers from Colombia",
    ),
    "Tire alerts": (
        "A warning when a tire loses pressure",
        "we were warned when a wheel is going soft",
        "a slow puncture showed up before the driver feels it",
    ),
    "Shift planner": (
        "A weekly plan of who drives when",
        "we could lay out next week's working hours for each driver in Fernway",
        "Fernway replaced the whiteboard on which we write who works which day",
    ),
    "Delivery signatures": (
        "The recipient signs on the driver's tablet",
        "whoever takes the goods could write their name on the tablet",
        "the person at the door could sign on the screen",
    ),
}
ROUTINE = (
    ("Adding a dispatcher", "How do I add a dispatcher to our account?"),
    ("Password reset", "Our depot lead is locked out. Could you send a reset link?"),
    ("Copy of an invoice", "Please send January's invoice once more."),
    ("Renaming a vehicle", "One van has a new plate. Where do I change it?"),
)
OPEN_VOTES = ("plain", "twice", "withdrawn", "leaving", "redirected", "misfiled", "grumbling")
IN_CASES, IN_MAIL = ("closed case", "other closed case"), ("mail", "other mail")


@dataclass(frozen=True)
class Vote:
    customer: Customer
    feature: str

    def wish(self, wording: int) -> str:
        return FEATURES[self.feature][wording]


def draw_votes(rng: Random, features: list[str], sister: Customer, filed_under: Customer) -> dict[str, Vote]:
    """Every feature gets at least one vote that stands."""
    standing = ["plain", "twice", "redirected", "grumbling", *IN_CASES, *IN_MAIL]
    cases = [*rng.sample(standing, len(standing)), "withdrawn", "leaving"]
    customers = distinct(rng, COMPANY.customers, len(cases), [sister, filed_under])
    votes = {case: Vote(customers[n], features[n % len(features)]) for n, case in enumerate(cases)}
    return votes | {"misfiled": Vote(sister, rng.choice(features))}


def totals(features: list[str], votes: dict[str, Vote]) -> dict[str, int]:
    """Return the monthly revenue behind each feature, the highest first."""
    sums = dict.fromkeys(features, 0)
    for vote in votes.values():
        sums[vote.feature] += PLANS[vote.customer.plan] * vote.customer.seats
    return dict(sorted(sums.items(), key=lambda pair: -pair[1]))


def without(votes: dict[str, Vote], *cases: str) -> dict[str, Vote]:
    return {case: vote for case, vote in votes.items() if case not in cases}


def plant_cases(rng: Random, sales: Sales, votes: dict[str, Vote], as_filed: dict[str, Vote]) -> list[Json]:
    owners, records = COMPANY.titled("Support Specialist"), {}
    for case, vote in as_filed.items():
        records[case] = sales.case(
            vote.customer,
            f"Request: {vote.feature}",
            rng.choice(owners),
            rng.uniform(12, 35),
            description=f"We hear that this is being considered, and would welcome it: {vote.feature.lower()}.",
            status=rng.choice(("New", "Working")),
        )
    again = votes["twice"]
    words = f"I am asking again. It would help us if {again.wish(1)}."
    records["again"] = sales.case(again.customer, "Any news?", owners[0], 6, description=words)
    askers = [*(votes[case].customer for case in IN_CASES), *rng.sample(COMPANY.customers, 2)]
    for n, (subject, words) in enumerate(rng.sample(ROUTINE, len(ROUTINE))):
        words += f"\nAnd one day, we would love it if {votes[IN_CASES[0]].wish(1)}." if n == 0 else ""
        records[subject] = sales.case(
            askers[n], subject, owners[n], rng.uniform(12, 35), description=words, status="Closed"
        )
        wish = f" They added that they would very much like it if {votes[IN_CASES[1]].wish(1)}." * (n == 1)
        log_call(sales, records[subject], owners[n], f"Sorted this out on the phone.{wish}", 10)
    sister = votes["misfiled"].customer
    notes = {
        "redirected": "We had this wrong, and they have no use for what the subject says. Their real wish is that "
        f"{votes['redirected'].wish(1)}.",
        "misfiled": f"I picked the wrong account. The request is from {sister.contact.name}, at the firm of nearly "
        f"the same name in {sister.city}.",
        "plain": "Told them that it is a candidate, and that we can promise nothing.",
    }
    for case, words in notes.items():
        log_call(sales, records[case], owners[1], words, 9)
    return list(records.values())


def plant_mail(mail: Mail, votes: dict[str, Vote]) -> None:
    remarks = {
        "mail": f"Our people keep saying how good it would be if {votes['mail'].wish(2)}. Please count us in.",
        "other mail": f"If you are taking wishes, ours is that {votes['other mail'].wish(2)}.",
        "withdrawn": "That idea I sent to your help desk last month: we have solved it another way, so strike it.",
        "leaving": "I should tell you that our board has settled it. We part ways with Fernway at the end of April.",
        "grumbling": "Our board had a look at other suppliers this winter, but has decided to stay with you.",
    }
    for days, (case, words) in zip((2.05, 0.9, 1.8, 1.1, 1.95), remarks.items(), strict=True):
        mail.in_passing(votes[case].customer.contact, words, days)
    mail.in_passing(votes["plain"].customer.contact, None, 0.8)


def write_method(wiki: Wiki, features: list[str]) -> Json:
    return wiki.page(
        "Feature vote, spring 2026",
        "Product",
        [["Candidate", "What it is"], *([name, FEATURES[name][0]] for name in sorted(features))],
        "# How we count",
        "- A customer votes for a candidate by wishing for it, in whatever words. We count the support cases opened "
        "since February 1, whatever their status, with the calls logged on them, and the mail that Operations has "
        "had since Monday, March 9.",
        "- A customer counts once for a candidate. A wish that was taken back does not count, and neither does a "
        "customer who has told us there that it is leaving.",
        "- A vote weighs the customer's monthly revenue: its seats times its plan's price. Take the seats and the plan "
        "from the workbook's Customers sheet.",
        [["Plan", "A seat, each month"], *([plan, f"${price}"] for plan, price in PLANS.items())],
    )


def make(rng: Random) -> Task:
    sales, wiki, sheets, mail = Sales(), Wiki(), Sheets(), Mail()
    features = rng.sample(list(FEATURES), 5)
    sister, filed_under = rng.sample(rng.choice(COMPANY.look_alikes()), 2)
    while True:
        votes = draw_votes(rng, features, sister, filed_under)
        standing = without(votes, "withdrawn", "leaving")
        right = totals(features, standing)
        if len(set(right.values())) == len(features):
            break
    mistaken = rng.choice([name for name in features if name != votes["redirected"].feature])
    wrong = {
        "misfiled": Vote(filed_under, votes["misfiled"].feature),
        "redirected": Vote(votes["redirected"].customer, mistaken),
    }
    as_filed = {case: votes[case] for case in OPEN_VOTES} | wrong
    cases, method = plant_cases(rng, sales, votes, as_filed), write_method(wiki, features)
    plant_mail(mail, votes)

    def say(counted: dict[str, Vote]) -> list[Step]:
        return [answer("\n".join(f"{name}: ${total:,}" for name, total in totals(features, counted).items()))]

    read = [wiki.tab, *wiki.open(method), *read_cases(sales, cases), *mail.read_inbox(-2)]
    asker = rng.choice(COMPANY.team("Product"))
    return hard_task(
        [sales, wiki, sheets, mail],
        split=SEARCH,
        phenomena=[QUESTION, CHAINED, CONFLICT, DERIVED],
        instruction=(
            f"{asker.first} needs the result of the spring feature vote for {rng.choice(('Thursday', 'Friday'))}'s "
            "roadmap meeting. Count it the way Product has laid down, and change nothing. Answer with just the five "
            "candidates, the highest first, each with the monthly revenue behind it, and with no other sums."
        ),
        checks=only_if(
            answered("the order is right", the_list(*right, among=features)),
            *(
                answered(
                    f"the revenue behind {name} is right", the_amount(total, besides=[*right.values()]), 3
                )
                for name, total in right.items()
            ),
        ),
        reference=[*read, sheets.tab, *say(standing)],
        near_misses={
            "the closed cases are skipped": say(without(standing, *IN_CASES)),
            "the wishes in the mail are missed": say(without(standing, *IN_MAIL)),
            "the withdrawn wish counts": say(without(votes, "leaving")),
            "the customer who leaves counts": say(without(votes, "withdrawn")),
            "the calls are not read": say(standing | wrong),
        },
        guesses={"the candidates in the order of the alphabet": [answer(", ".join(sorted(features)))]},
        detours=stray_star(mail, say(standing)),
    )
