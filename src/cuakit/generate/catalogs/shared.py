"""Invented names and phrases that several catalogs draw from."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta

from cuakit.authoring import NOW, iso

PROJECTS = "Alder Bramble Cinder Dune Fjord Gale Heron Indigo Kelp Lumen Mesa Nimbus".split()
_FIRMS = (
    "Ashgrove Bluefield Corvane Deepwell Eastmere Foxhollow Greywater Highmoor Ironbark Kingsfold".split()
)
_TRADES = ("Logistics", "Foods", "Dental", "Studios")
COMPANIES = [f"{firm} {trade}" for firm in _FIRMS for trade in _TRADES]
CITIES = "Albany Boulder Charlotte Duluth Eugene Flagstaff Madison Savannah".split()
# Records that are people. They share no first or last name with a world's users, but do with each other.
CONTACTS = [
    f"{first} {last}"
    for first in "Beatrix Caspar Delphine Emmett Gwen Horace Isolde Lorcan".split()
    for last in "Achebe Dubois Fairley Lindgren Prescott Sato".split()
]
REMARKS = (
    "Looks good to me",
    "Let's discuss this on Friday",
    "I will take care of it tomorrow",
    "Thanks for the quick turnaround",
    "This needs a second opinion",
    "Happy to help with this",
    "We are waiting for the client",
    "Please keep me posted",
    "That works for me",
    "I have passed this on",
    "Good catch, thank you",
    "No rush on this one",
)
BACKGROUNDS = (
    "This came up at the weekly meeting.",
    "Nothing has changed since we last spoke.",
    "The details are still being worked out.",
    "A few people have asked about this.",
    "Here is where things stand.",
    "We went over this together last week.",
)


def combined(patterns: Sequence[str], words: Sequence[str] = PROJECTS) -> list[str]:
    """Return each pattern with each word for its `{}`. Such names resemble each other, as real ones do."""
    return [pattern.format(word) for pattern in patterns for word in words]


def at(day: date, hour: int = 9, minute: int = 0) -> str:
    """Return a time of a day as states store it."""
    return iso(datetime.combine(day, time(hour, minute), UTC))


def ago(days: float) -> str:
    return iso(NOW - timedelta(minutes=round(days * 1440)))
