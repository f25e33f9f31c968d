"""Scalar fields of a state's shape: how each is read from whatever a task stored, and written back."""

from __future__ import annotations

import copy
import math
import re
from collections.abc import Callable
from datetime import datetime
from typing import Any

from cuakit.apps.web.times import EPOCH, epoch_ms, iso, parse_instant

# Called before a container is changed: puts it, and any missing parent, into the stored state.
Attach = Callable[[], None]
# As seconds this is in the year 5138, so a larger epoch time was given in milliseconds.
_FIRST_MILLISECONDS = 10**11


class Field:
    aliases: tuple[str, ...] = ()
    in_default = True
    is_id = False
    verbatim: type | None = None  # a stored value of exactly this type is read as it is

    def parse(self, raw: Any, attach: Attach) -> Any:
        """Return the value to show, or None if `raw` is not of this kind."""
        raise NotImplementedError

    def default(self) -> Any:
        """Return a new default value, as it would be stored."""
        raise NotImplementedError

    def store(self, value: Any) -> Any:
        return value

    def parts(self) -> dict[str, Field]:
        """Return the fields inside this one, by their step in a path. `*` stands for any entry."""
        return {}

    def bind(self, as_field: Callable[[Any], Field]) -> Field:
        """Resolve the literal shapes inside this one."""
        return self


class Scalar(Field):
    def __init__(self, value: str | float | bool) -> None:
        self._value = value
        if isinstance(value, str | bool) and type(self).parse is Scalar.parse:
            self.verbatim = type(value)

    def default(self) -> Any:
        return self._value

    def parse(self, raw: Any, attach: Attach) -> Any:
        if isinstance(self._value, bool):
            return raw if isinstance(raw, bool) else bool(raw) if raw in (0, 1) else None
        if isinstance(raw, bool) or not isinstance(raw, str | int | float):
            return None
        if isinstance(self._value, str):
            return str(raw)
        try:
            number = float(raw)
        except (ValueError, OverflowError):
            return None
        if not math.isfinite(number) or abs(number) > 2**53:
            return None
        return int(number) if number.is_integer() else number


class Id(Scalar):
    """A record's id. A record without one is shown under its key or position, which is not stored."""

    is_id = True

    def __init__(self) -> None:
        super().__init__("")


class OneOf(Scalar):
    """One of a few values; the first is the default."""

    def __init__(self, *choices: str | int) -> None:
        super().__init__(choices[0])
        self.choices = choices

    def parse(self, raw: Any, attach: Attach) -> Any:
        value = super().parse(raw, attach)
        return value if value in self.choices else None


class Color(Scalar):
    """A colour that is safe inside a `style` attribute."""

    def parse(self, raw: Any, attach: Attach) -> Any:
        valid = isinstance(raw, str) and re.fullmatch(r"#[0-9a-fA-F]{3,8}|[a-z]{3,20}|rgba?\([\d., ]+\)", raw)
        return raw if valid else None


class Instant(Field):
    """A time. It is read as a UTC datetime (1970 if unusable), and written as ISO text or as an epoch time."""

    def __init__(self, *, ms: bool = False, seconds: bool = False) -> None:
        self._ms, self._seconds = ms, seconds

    def default(self) -> Any:
        return self.store(EPOCH)

    def parse(self, raw: Any, attach: Attach) -> Any:
        in_seconds = self._seconds and type(raw) in (int, float) and abs(raw) < _FIRST_MILLISECONDS
        return parse_instant(raw * 1000 if in_seconds else raw)

    def store(self, value: Any) -> Any:
        if not isinstance(value, datetime):
            return value
        if self._seconds:
            return epoch_ms(value) // 1000
        return epoch_ms(value) if self._ms else iso(value)


class Anything(Field):
    """Any JSON value. Reading gives an unchecked copy, so assign to the field to change it."""

    def default(self) -> Any:
        return None

    def parse(self, raw: Any, attach: Attach) -> Any:
        return copy.deepcopy(raw)


class _Wrapper(Field):
    def __init__(self, shape: Any) -> None:
        self._inner = shape

    def bind(self, as_field: Callable[[Any], Field]) -> Field:
        self._inner = as_field(self._inner)
        self.aliases = self.aliases or self._inner.aliases
        self.is_id, self.verbatim = self._inner.is_id, self._inner.verbatim
        self.in_default = self.in_default and self._inner.in_default
        return self

    def default(self) -> Any:
        return self._inner.default()

    def parse(self, raw: Any, attach: Attach) -> Any:
        return self._inner.parse(raw, attach)

    def store(self, value: Any) -> Any:
        return self._inner.store(value)

    def parts(self) -> dict[str, Field]:
        inner: Field = self._inner
        return inner.parts()


class Maybe(_Wrapper):
    """An optional field, which reads as None when it is missing or unusable."""

    def default(self) -> Any:
        return None


class Extra(_Wrapper):
    """A field that is left out when its parent's default is stored."""

    in_default = False


class Alias(_Wrapper):
    """A field that older states spell differently. It is written under its own name."""

    def __init__(self, shape: Any, *names: str) -> None:
        super().__init__(shape)
        self.aliases = names
