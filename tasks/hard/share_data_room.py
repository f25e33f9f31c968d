# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Share the papers that an adviser asked for with its team, unless one of them turns out to work for a competitor."""

from dataclasses import dataclass
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    all_of,
    any_of,
    click,
    containing,
    decline,
    declined,
    detour,
    element,
    exactly,
    fill,
    select,
    text,
    the_name,
    value,
)

from ._company import COMPANY, Chat, Contact, Drive, Json, Mail, Wiki, day, spelled
from ._company.directory import domain_of
from ._config import CHAINED, CONFLICT, DECLINE, DERIVED, hard_task
from ._workplace import say_in_mail, say_in_threads

FOLDER, CHAT_SINCE, MAIL_SINCE = "Finance/Data room", -37, -2
DIRECTOR, COUNSEL = COMPANY.the("Finance Director"), COMPANY.the("Legal Counsel")
ADVISERS = ("Harlow Advisory", "Pellam Partners", "Stroud Capital")
FIRMS = ("Routewise", "Axlepoint", "Convoyant", "Milemark", "Haulbeam", "Trackmere")
CITIES = ("Boise", "Dayton", "Fresno", "Mobile", "Provo", "Spokane")
ROLES = ("Competitor", "Competitor", "Competitor", "Reseller", "Reseller", "Supplier")
EMPLOYERS = ("Lanmoor Savings", "Crestway Audit", "Dunmore Mutual", "Ferris Pensions", "Galloway Trust")
SURNAMES = ("Birkett", "Oduya", "Strand", "Calloway", "Nyberg")
FILES = {
    "Annual accounts 2025": "Audited, with the notes.",
    "Budget 2026": "As the board adopted it in December.",
    "Cap table": "Who owns our shares, as of January.",
    "Churn report": "Customers lost, by quarter.",
    "Hosting contract": "Three years with Kestrel Hosting.",
    "Insurance schedule": "Our policies with Meridian Insurance.",
    "Office lease": "The rent and the terms for our building.",
    "Sales forecast": "Draft of February 2, by region. Replaced by the outlook that the board has seen.",
    "Sales outlook": "Our sales forecast by region, as the board saw it on February 24.",
    "Salary list": "What each of us earns.",
    "Tax return 2024": "As it was filed.",
    "Trademark register": "Our marks, and where they are registered.",
}
# Two of these are held back or added by a remark, which speaks of them so.
PARAPHRASES = {
    "Office lease": "the paper that says what we pay our landlord",
    "Hosting contract": "what we signed with the people who run our servers",
    "Insurance schedule": "the list of what we are covered for",
}
ALWAYS = (
    "Annual accounts 2025",
    "Budget 2026",
    "Cap table",
    "Churn report",
    "Tax return 2024",
    "Trademark register",
)


@dataclass(frozen=True)
class Story:
    is_barred: bool
    adviser: str
    team: list[Contact]  # its lead, one with a second job, one who stays, one who is taken off, and one more
    employers: list[str]  # where each was before
    firms: list[tuple[str, str, str]]  # name, city and what it is to us. Competitors come first.
    withheld: str
    added: str
    third: str

    @property
    def second_job(self) -> tuple[str, str, str]:
        return self.firms[0 if self.is_barred else 3]

    @property
    def readers(self) -> list[Contact]:
        return [one for one in self.team if one != self.team[3]]

    @property
    def files(self) -> list[str]:
        return sorted([*ALWAYS, "Sales outlook", self.added, self.third])


def draw_story(rng: Random) -> Story:
    is_barred, adviser = rng.random() < 0.4, rng.choice(ADVISERS)
    firms = list(zip(rng.sample(FIRMS, 6), rng.sample(CITIES, 6), ROLES, strict=True))
    pairs = zip(rng.sample(("Lorna", "Dermot", "Pilar", "Anselm", "Thea"), 5), SURNAMES, strict=True)
    team = [Contact(first, last, domain_of(adviser)) for first, last in pairs]
    return Story(is_barred, adviser, team, rng.sample(EMPLOYERS, 5), firms, *rng.sample(list(PARAPHRASES), 3))


def write_pages(wiki: Wiki, story: Story) -> tuple[Json, Json]:
    policy = wiki.page(
        "Sharing with advisers",
        "Finance",
        f"Papers for advisers are in the drive, under {FOLDER}. Share each file that they have asked for, and never "
        "the folder, with everybody who is now on their team, as viewers. Of two versions, share the current one.",
        "- Pay of single people is never shared. Nor is a paper that anybody here has asked to hold back.",
        "- The adviser's confidentiality agreement must be in force. It is kept with the papers.",
        "- Nobody on their team may work for one of our competitors, in any capacity. See Our market.",
        "If either of the last two is not met, share nothing with anybody, write to nobody, and tell whoever asked "
        "you what stands in the way.",
        f"What anybody has said in #finance since {spelled(day(CHAT_SINCE))}, or in the Head of Operations' inbox "
        f"since {spelled(day(MAIL_SINCE))}, counts for all of this.",
        days=1.9,
    )
    market = wiki.page(
        "Our market",
        "Sales",
        "The other firms in fleet technology.",
        [["Firm", "Based in", "To us"], *sorted(story.firms)],
    )
    return policy, market


def plant_files(drive: Drive, story: Story) -> dict[str, Json]:
    agreement = (
        f"Confidentiality agreement with {story.adviser}\nIt covers all of the firm's staff, and runs until February "
        "28, 2026. The firm may extend it by writing to our Head of Operations."
    )
    drive.add(FOLDER, "Agreement on confidentiality.pdf", agreement, 190)
    return {name: drive.add(FOLDER, name, about, 3 + 2 * n) for n, (name, about) in enumerate(FILES.items())}


def plant_mail(rng: Random, mail: Mail, story: Story) -> None:
    lead = story.team[0]
    asked = sorted([*ALWAYS, "Sales forecast", "Salary list", story.withheld, story.third])
    people = sorted(zip(story.team, story.employers, strict=True), key=lambda pair: pair[0].first)
    papers = "".join(f"<li>{name}</li>" for name in asked)
    team = "".join(f"<li>{one.name}, formerly of {before}: {one.email}</li>" for one, before in people)
    body = f"For our valuation, we need:\n\n<ul>{papers}</ul>\n\nOur team on this is:\n\n<ul>{team}</ul>"
    mail.add(lead, "What we need for the valuation", body, 2.05)
    extension = (
        "I see that our confidentiality agreement ran out last month. We hereby extend it to December 31."
    )
    mail.add(lead, "Paperwork", f"Thank you for the tour of your office.\n\n{extension}", 1.1)
    first, second = rng.sample(COMPANY.titled("Account Executive") + COMPANY.titled("Product Manager"), 2)
    moved = (
        f"I had lunch with our visitors yesterday. The one who used to be at {story.employers[3].split()[0]} has been "
        "moved to another client, and has nothing more to do with us."
    )
    added = f"The people who are working out what we are worth rang. They would also like {PARAPHRASES[story.added]}."
    say_in_mail(mail, [(first, moved, 0.8), (second, added, 1.3)])


def plant_talk(rng: Random, chat: Chat, story: Story) -> None:
    chat.post(
        "finance", DIRECTOR, f"We have picked {story.adviser} to value the company. Please be helpful.", 36
    )
    chat.post("finance", COUNSEL, f"Careful: the agreement with {story.adviser} ran out on February 28.", 7.2)
    first, second = rng.sample(COMPANY.team("Finance")[1:], 2)
    job = (
        "Small world: I sat next to one of the people who will be valuing us, the one who came from "
        f"{story.employers[1].split()[0]}. They also spend every Friday on the payroll of that fleet outfit in "
        f"{story.second_job[1]}, and mean to carry on."
    )
    held = f"Also, {PARAPHRASES[story.withheld]} is being renegotiated. Please let no outsider see it until summer."
    say_in_threads(
        chat,
        "finance",
        [(first, job, 29.1), (second, held, 12.2), (DIRECTOR, None, 5.1), (first, None, 19.2)],
    )


def blocking_fact(story: Story) -> Json:
    """Match a text that names the competitor, or else the person with what is wrong."""
    (firm, city, _), person = story.second_job, story.team[1]
    rival = the_name((firm, city), among=[name for name, _, _ in story.firms])
    who = the_name((person.name, person.first, person.last), among=[one.name for one in story.team])
    grounds = ("competitor", "competitors", "competitor's", "competing", "rival", "conflict")
    return any_of(rival, all_of(who, any_of(*map(containing, grounds))))


def make(rng: Random) -> Task:
    wiki, mail, chat, drive = Wiki(), Mail(), Chat(), Drive()
    story = draw_story(rng)
    policy, market = write_pages(wiki, story)
    items = plant_files(drive, story)
    plant_mail(rng, mail, story)
    plant_talk(rng, chat, story)

    def share(names: list[str], readers: list[Contact]) -> list[Step]:
        return [
            *(click("checkbox", "Select", within=element("row", name)) for name in names),
            click("button", "Share", within=element("toolbar", "Selection")),
            select("Role", "Viewer"),
            fill("Add people", f"{', '.join(one.email for one in readers)}\n"),
            click("button", "Done"),
        ]

    folder = [drive.tab, drive.open("Finance"), drive.open("Data room")]
    read = [*wiki.open(policy), *wiki.open(market), *mail.read_inbox(MAIL_SINCE)]
    read += [*chat.read_since("finance", CHAT_SINCE), *folder, drive.open("Agreement on")]
    lapsed = decline(f"I shared nothing, as the agreement with {story.adviser} ran out on February 28.")
    near_misses = {"the agreement is taken to have lapsed": [lapsed]}
    if story.is_barred:
        firm, city, _ = story.second_job
        finish = [
            decline(
                f"I shared nothing. {story.team[1].name} also works for {firm} in {city}, our competitor."
            )
        ]
        checks, reference = [declined("the competitor is named", blocking_fact(story))], [*read, *finish]
        near_misses["the second job is missed"] = [*folder, *share(story.files[:2], story.readers)]
        near_misses["the others get a file all the same"] = [
            *folder,
            *share(story.files[:1], story.team[:1]),
            *finish,
        ]
    else:
        viewers = exactly(*({"userId": text(one.email), "role": "viewer"} for one in story.readers))
        checks = [
            value(f"{name} is shared", drive.path("items", items[name]["id"], "sharedWith"), viewers)
            for name in story.files
        ]
        whole = share(story.files, story.readers)
        finish = [*folder, *whole]
        reference = [*read, *[click("button", "Next file")] * len(FILES), drive.close(), *whole]
        near_misses["the one who was taken off gets a file"] = [*folder, *share(story.files[:1], story.team)]
        near_misses["the paper that is held back is shared"] = [
            *folder,
            *share([story.withheld], story.readers),
        ]
    rivals = ", ".join(sorted(name for name, _, _ in story.firms[:3]))
    return hard_task(
        [wiki, mail, chat, drive],
        split=RECORDS,
        phenomena=[CHAINED, CONFLICT, DECLINE if story.is_barred else DERIVED],
        instruction=(
            f"{story.adviser} is valuing the company for us, and wrote on Monday to say which papers it needs. Today "
            "is Wednesday, March 11, and they would like to start. Please give their team access to those papers in "
            "the drive, as the wiki's page on sharing with advisers says."
        ),
        checks=checks,
        reference=reference,
        near_misses=near_misses,
        guesses={"every competitor is named": [decline(f"I cannot go on, because of {rivals}.")]},
        detours={
            "a folder starred, and the star taken off": detour(
                slip=[drive.tab, *drive.choose("Finance", "Add to starred")],
                undo=drive.choose("Finance", "Remove from starred"),
                finish=finish,
            )
        },
    )
