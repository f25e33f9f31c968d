"""What the company's records in every app have in common."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from random import Random
from typing import Any, ClassVar

from cuakit.authoring import Step, click, element, switch_to

from .directory import COMPANY, FEATURES, PRODUCTS, ROOMS, Company

Json = dict[str, Any]
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday")


class App(ABC):
    """The company's records in one app. The everyday ones depend on the company alone, and not on the task."""

    name: ClassVar[str]
    shows: ClassVar[Sequence[str]]  # words on its first page
    start: ClassVar[str] = "/"
    browsing: ClassVar[Sequence[str]] = ()  # paths that change when a person only looks around

    def __init__(self, company: Company = COMPANY) -> None:
        self.company = company
        self._rng = Random(f"{self.name}/{company.seed}")
        self._wording = Random(f"{self.name}/{company.seed}/wording")
        self._fill()

    @abstractmethod
    def _fill(self) -> None:
        """Add the everyday records. They state no rule or price, so that they contradict no task."""

    @abstractmethod
    def state(self) -> Json: ...

    @property
    def tab(self) -> Step:
        return switch_to(self.name)

    def path(self, *parts: str) -> str:
        """Return a path into this app's state, for a check or a rule."""
        return "/".join((self.name, *parts))

    def harmless(self, checked: Collection[str]) -> list[str | Json]:
        """Return the changes that are no damage in any task. `checked` holds the paths of the task's checks."""
        return [self.path(rule) for rule in self.browsing]

    def confirm(self, label: str = "Save") -> Step:
        return click("button", label, within=element("dialog"))

    def _id(self, prefix: str) -> str:
        return f"{prefix}{self._rng.getrandbits(36):09x}"

    def _blanks(self, rng: Random | None = None) -> Json:
        """Return random values for the blanks of an everyday text."""
        rng, company = rng or self._rng, self.company
        return {
            "customer": rng.choice(company.customers).name,
            "vendor": rng.choice(company.vendors).name,
            "project": rng.choice(list(company.projects)),
            "colleague": rng.choice(company.colleagues).first,
            "feature": rng.choice(FEATURES),
            "product": rng.choice(list(PRODUCTS)[:4]),
            "room": rng.choice(ROOMS),
            "day": rng.choice(_WEEKDAYS),
            "n": rng.randint(2, 9),
        }

    def _say(self, texts: Sequence[str]) -> str:
        return self._rng.choice(texts).format(**self._blanks())

    def _remarks(self, texts: Sequence[str], count: int) -> list[str]:
        """Return that many different everyday remarks."""
        return [text.format(**self._blanks(self._wording)) for text in self._wording.sample(texts, count)]
