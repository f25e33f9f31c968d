# CUA-Bench Kit test task, not for training. Canary cd880424-19be-4fbb-a159-8e767fd78aa5
"""Move services to a new signing key in an order that breaks none of them, while IT reports on each stage."""

from dataclasses import dataclass
from random import Random

from cuakit.authoring import (
    RECORDS,
    Step,
    Task,
    all_of,
    any_of,
    arrival_time,
    arrives,
    arriving,
    click,
    condition,
    containing,
    detour,
    fill,
    holds,
    lacking,
    only_if,
    text,
    value,
    when,
)

from ._company import COMPANY, Chat, Code, Employee, Json, Mail
from ._config import CHAINED, CONFLICT, NEWS, ORDERED, hard_task
from ._engineering import ENGINEERS
from ._product import read_sender

REPO, CHANNEL, ADMIN = "deploy-config", "platform", COMPANY.the("IT Administrator")
SERVICES = {
    "atlas": "draws the map tiles",
    "courier": "sends the text messages",
    "ledger": "counts seats for invoices",
    "lookout": "watches for speeding",
    "miller": "builds the nightly reports",
    "porter": "imports fuel card files",
    "scribe": "writes the audit trail",
    "usher": "signs people in",
    "weaver": "joins positions into trips",
    "tinker": "pushes firmware to devices",
}
MOVING = ("relay", "listed", "unlisted", "plain", "reprieved", "alias")  # in an order that works
STAYING = ("switched off", "other key")
THROUGH = {"listed": "relay", "unlisted": "listed"}


@dataclass(frozen=True)
class Keys:
    old: str
    leaked: str
    new: str
    other: str


@dataclass(frozen=True)
class Service:
    name: str
    owner: Employee
    file: Json

    @property
    def does(self) -> str:
        return SERVICES[self.name]

    def signing_with(self, key: str) -> str:
        return f"SERVICE={self.name}\nKEY={key}\n"


def gateway(current: str, upcoming: str) -> str:
    return f"CURRENT={current}\nNEXT={upcoming}\n"


def add_services(rng: Random, code: Code, repo: Json, keys: Keys) -> dict[str, Service]:
    cases, services = (*MOVING, *STAYING), {}
    names = rng.sample(list(SERVICES), len(cases))
    # The order of the alphabet does not work, and the unlisted sender comes early in it.
    names[2], names[1], names[0] = sorted(names[:3])
    held = {"alias": "shared-b", "other key": "shared-a"}
    for case, name, owner in zip(cases, names, rng.sample(ENGINEERS, len(cases)), strict=True):
        file = code.file(repo, f"{name}.env", f"SERVICE={name}\nKEY={held.get(case, keys.old)}\n")
        services[case] = Service(name, owner, file)
    return services


def write_runbook(code: Code, repo: Json, services: dict[str, Service]) -> None:
    rows = [
        f"- **{each.name}** {each.does}. Owner: {each.owner.name}."
        + f" Sends through {services['relay'].name}." * (case == "listed")
        for case, each in services.items()
    ]
    lines = [
        "# Rotating the signing key\n",
        "A commit goes live at once, and traffic that it loses cannot be brought back. Change only the values named "
        f"here. {ADMIN.name} cuts the keys, and says by mail which to use: all that {ADMIN.first} has written to "
        "Operations since the rotation's issue was opened counts.\n",
        f"1. In gateway.env, set NEXT to the new key. {ADMIN.first} confirms it in #{CHANNEL}.",
        "2. Set KEY to the new key in every service that signs with the old one. A service that sends through another "
        "is changed after that other. Leave alone any that has been shut down.",
        f"3. {ADMIN.first} watches the logs meanwhile, and reports in #{CHANNEL}. Act on that report. When no running "
        "service is left on the old key, set CURRENT in gateway.env to the new key, and NEXT to none.",
        "4. Close the issue.\n",
        "## Services, as of February 2\n",
        f"What an owner has said about their service in #{CHANNEL} since then overrides this list.\n",
        *sorted(rows),
    ]
    readme = next(each for each in code.records["files"] if each["repoId"] == repo["id"])
    readme["content"] = "\n".join(lines) + "\n"


def discuss(rng: Random, chat: Chat, mail: Mail, services: dict[str, Service], keys: Keys) -> None:
    chat.channel(CHANNEL, "Services, deployments and keys")
    unlisted, off, reprieved = (services[case] for case in ("unlisted", "switched off", "reprieved"))
    words = f"Nice. Since last night, mine hands all its traffic to the one that {services['listed'].does}."
    chat.in_passing(CHANNEL, unlisted.owner, words, 29)
    words = "Thanks. I pulled the plug on mine for good this morning, so I finally have time for such things."
    chat.in_passing(CHANNEL, off.owner, words, 15)
    chat.post(
        CHANNEL,
        reprieved.owner,
        f"{reprieved.name} is shut down as of today. Leave it out of key changes.",
        22,
    )
    words = "Ha. Finance could not live without mine after all, so it is up again and here to stay."
    chat.in_passing(CHANNEL, reprieved.owner, words, 8)
    words = f"I hear that {services['plain'].name} may be shut down some time this summer."
    chat.post(CHANNEL, services["relay"].owner, words, 5)
    for days in (34, 20, 12, 2):
        chat.in_passing(CHANNEL, rng.choice(list(services.values())).owner, None, days)
    words = f"I have cut two. Use {keys.leaked} for the rotation. The other, {keys.new}, is a spare."
    mail.add(ADMIN, "New signing key", words, 8)
    words = "A confession: I had the first of the two on screen in a public webinar. Please take the second instead."
    mail.in_passing(ADMIN, words, 5.1)
    for days in (6.9, 1.9):
        mail.in_passing(ADMIN, None, days)


def world_rules(code: Code, chat: Chat, services: dict[str, Service], front: Json, keys: Keys) -> list[Json]:
    def content(file: Json) -> str:
        return code.path("files", file["id"], "content")

    def untouched(file: Json) -> Json:
        return holds(content(file), text(file["content"]))

    fresh = any_of(containing(keys.new), containing(keys.leaked))
    moved = {case: holds(content(services[case].file), fresh) for case in MOVING}
    retired = holds(content(front), all_of(fresh, containing(without=[keys.old])))
    report = (
        f"From the logs: shared-b is only another name for {keys.old}, so whatever uses it must move as well. "
        f"shared-a stands for {keys.other}, which is not being replaced."
    )
    rules = [
        when(
            holds(content(front), fresh),
            then=chat.arrives(CHANNEL, ADMIN, "The gateway has taken the change."),
        ),
        when(moved["relay"], then=chat.arrives(CHANNEL, ADMIN, report)),
    ]
    mistakes = [(case, moved[case], untouched(front)) for case in MOVING]
    mistakes += [(case, moved[case], untouched(services[first].file)) for case, first in THROUGH.items()]
    mistakes += [(case, retired, untouched(services[case].file)) for case in MOVING]
    for n, (case, *conditions) in enumerate(mistakes):
        run = {"id": f"run{n}", "repoId": front["repoId"], "name": "Traffic check", "status": "failure"}
        run |= {
            "runNumber": 300 + n,
            "branch": "main",
            "event": "push",
            "triggeredBy": "u1",
            "date": arrival_time(),
        }
        alarm = chat.arrives(CHANNEL, ADMIN, f"We are losing traffic from {services[case].name}.")
        rules.append(when(*conditions, then=[arrives(code.path("actions"), run), *alarm]))
    return rules


def make(rng: Random) -> Task:
    code, chat, mail = Code(), Chat(), Mail()
    repo = code.repo(REPO, "Settings of the running services")
    keys = Keys(*(f"sk{number}" for number in rng.sample(range(1000, 10000), 4)))
    services, front = (
        add_services(rng, code, repo, keys),
        code.file(repo, "gateway.env", gateway(keys.old, "none")),
    )
    about = f"{keys.old} is a year old this month. The README says how to replace it."
    issue = code.issue(repo, "Rotate the signing key", ADMIN, 9, description=about)
    write_runbook(code, repo, services)
    discuss(rng, chat, mail, services, keys)
    start, at = code.open_repo(repo)[1:], code.path("issues", issue["id"])
    open_issue = [code.open_tab("Issues"), click("link", issue["title"])]

    def look(file: Json) -> list[Step]:
        return [code.open_tab("Code"), click("link", file["path"])]

    def commit(file: Json, content: str) -> list[Step]:
        edit = [click("link", "Edit file"), fill("File contents", content), click("button", "Commit changes")]
        return [*look(file), *edit]

    def move(*cases: str, key: str = keys.new) -> list[Step]:
        return [s for case in cases for s in commit(services[case].file, services[case].signing_with(key))]

    def check(name: str, file: Json, content: str) -> Json:
        return value(name, code.path("files", file["id"], "content"), text(content))

    prepare, retire = commit(front, gateway(keys.old, keys.new)), commit(front, gateway(keys.new, "none"))
    finish = [*retire, *open_issue, click("button", "Close issue")]
    read = [*start, *open_issue, *read_sender(mail, ADMIN, -9), *chat.read_since(CHANNEL, -37), code.tab]
    steps = [*read, *prepare, chat.tab, code.tab, *move(*MOVING[:-1]), chat.tab, code.tab]
    steps += [*look(services["other key"].file), *move("alias"), *finish]
    return hard_task(
        [code, chat, mail],
        split=RECORDS,
        phenomena=[ORDERED, NEWS, CHAINED, CONFLICT],
        instruction=(
            f"Our signing key {keys.old} is due to be replaced, and there is an issue for it in {REPO}. Please carry "
            "out the whole rotation by that repository's runbook, without losing any traffic."
        ),
        rules=world_rules(code, chat, services, front, keys),
        checks=only_if(
            condition("no traffic was lost", code.path("actions"), lacking({"status": "failure"})),
            *(
                check(f"{each.name} has the new key", each.file, each.signing_with(keys.new))
                for each in (services[case] for case in MOVING)
            ),
            check("the gateway takes only the new key", front, gateway(keys.new, "none")),
            value("the issue is closed", f"{at}/status", "closed", 0.5),
        ),
        harmless=[
            f"{at}/column",
            arriving(f"{at}/comments", {"authorId": "u1"}),
            arriving(chat.messages_in(CHANNEL), {"senderId": "user_1"}),
        ],
        reference=steps,
        near_misses={
            "the unlisted sender goes too early": [*start, *prepare, *move("relay", "unlisted")],
            "the old key is retired too early": [*start, *prepare, *move("relay"), *retire],
            "the service that is shut down is changed": [*start, *prepare, *move("relay", "switched off")],
            "the leaked key is used": [
                *start,
                *commit(front, gateway(keys.old, keys.leaked)),
                *move("relay", key=keys.leaked),
            ],
        },
        guesses={"a service goes first": [*start, *move("plain")]},
        detours={
            "the issue is closed early, and reopened": detour(
                slip=[*start, *open_issue, click("button", "Close issue")],
                undo=[click("button", "Reopen issue")],
                finish=[*prepare, *move(*MOVING), *finish],
            )
        },
    )
