"""What the product tasks share: dates as people say them, and steps that read a whole body of mail or cases."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from cuakit.authoring import NOW, Person, Step, back, click, detour, element, iso

from ._company import Json, Mail, Sales, ago, day


def since(offset: int) -> float:
    """Return how many days ago `day(offset)` began."""
    return (NOW - day(offset)) / timedelta(days=1)


def casually(moment: datetime) -> str:
    """Return a day as in `Thursday the 19th`."""
    ending = "th" if 10 < moment.day < 14 else {1: "st", 2: "nd", 3: "rd"}.get(moment.day % 10, "th")
    return f"{moment:%A} the {moment.day}{ending}"


def read_sender(mail: Mail, sender: Person, first: int) -> list[Step]:
    """Open every conversation in which somebody has written from `day(first)` on."""
    recent = [each for each in mail.emails if each["timestamp"] >= iso(ago(since(first)))]
    threads = {each["threadId"] for each in recent if each["from"]["email"] == sender.email}
    return [mail.tab, mail.search(f"from:{sender.email}"), *mail.read_listed(len(threads))[:-1]]


def read_cases(sales: Sales, cases: Sequence[Json]) -> list[Step]:
    """Open each of these recent cases from their list."""
    links = [click("link", case["subject"], within=element("row", case["caseNumber"])) for case in cases]
    return [sales.tab, sales.open_list("Cases"), *(step for link in links for step in (link, back()))][:-1]


def stray_star(mail: Mail, finish: Sequence[Step]) -> dict[str, Json]:
    """Return the detour of a task that changes nothing in the mailbox."""
    star = click("button", "Star", nth=0)
    return {"a mail starred, and unstarred": detour(slip=[mail.tab, star], undo=[star], finish=finish)}
