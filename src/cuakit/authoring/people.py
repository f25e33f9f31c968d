"""Invented people for task worlds. Every address is under a domain reserved for examples."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random

_FIRST = """Aaliyah Adrian Amara Anika Bruno Camila Carmen Cedric Daria Declan Elena Emeka Esther Farah Felix
Greta Hana Hugo Idris Imani Ingrid Jonas Keiko Kofi Leila Lucas Maren Mateo Mira Nadia Nikhil Noor Omar
Oscar Paloma Priya Quinn Rafael Rosa Sanjay Selin Soren Tariq Tessa Uma Viktor Wendy Xavier Yusuf Zara"""
_LAST = """Abara Alvarez Bergstrom Bianchi Brennan Castillo Chaudhry Dalton Delacroix Eriksen Farouk Fontaine
Gallagher Haddad Hartmann Ibarra Iwata Jansen Kaplan Kowalski Lindqvist Lombardi Marsh Mbeki Moreau Nakamura
Novak Okafor Olsen Pereira Petrov Quintero Rahman Reyes Sandoval Shapiro Takeda Thornton Ueda Valdez Varga
Whitlock Winslow Xiong Yamada Yilmaz Zamora Zielinski Ashby Coleridge"""


@dataclass(frozen=True)
class Person:
    first: str
    last: str

    @property
    def name(self) -> str:
        return f"{self.first} {self.last}"

    @property
    def email(self) -> str:
        return f"{self.first}.{self.last}@example.com".lower()


def people(rng: Random, count: int) -> list[Person]:
    """Up to 50 people, no two sharing a first or a last name. Build look-alikes from their parts."""
    firsts, lasts = rng.sample(_FIRST.split(), count), rng.sample(_LAST.split(), count)
    return [Person(first, last) for first, last in zip(firsts, lasts, strict=True)]
