"""Steps that the people and office tasks share."""

from collections.abc import Iterable

from cuakit.authoring import Step, click, drag, element, fill

from ._company import Calendar, Json, Kanban, Mail


def read_cards(kanban: Kanban, cards: Iterable[Json]) -> list[Step]:
    return [step for card in cards for step in (kanban.open(card), kanban.close())]


def drag_card(card: Json, stage: str) -> Step:
    return drag(element("article", card["title"]), element("region", stage))


def read_mail(mail: Mail, query: str, emails: Iterable[Json]) -> list[Step]:
    """Search, and open the conversation of each of these messages."""
    steps = [mail.search(query)]
    for email in emails:
        steps += [mail.open(email["from"]["name"], email["subject"]), click("button", "Back")]
    return steps[:-1]


def show_only(calendar: str) -> list[Step]:
    return [click("button", f"Options for {calendar}"), click("menuitem", "Show only this calendar")]


def read_events(calendar: Calendar, events: Iterable[Json]) -> list[Step]:
    close = click("button", "Close", within=element("dialog"))
    return [step for event in events for step in (calendar.open(event), close)]


def edit_event(calendar: Calendar, event: Json, fields: dict[str, str]) -> list[Step]:
    """Change a shown event's fields, which are named by their labels."""
    typing = [fill(label, words) for label, words in fields.items()]
    return [calendar.open(event), click("button", "Edit event"), *typing, click("button", "Save")]
