"""Reading and writing a stored format, in any version that a release has written."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar, cast, is_typeddict

import msgspec

from cuakit.core.errors import InputError
from cuakit.core.text import dump, parse_lines, parse_object, read_file

T = TypeVar("T")
Document = dict[str, Any]


@dataclass(frozen=True)
class Format(Generic[T]):
    """One kind of stored JSON document, whose `schema_version` starts at 1.

    Adding an optional field needs no new version. For any other change, add a migration.
    """

    model: type[T]  # a TypedDict keeps the fields that it does not name; other models drop them
    noun: str  # what messages call one, such as "a result"
    advice: str  # what to do about a damaged one
    migrations: Sequence[Callable[[Document], Document]] = ()  # the first turns version 1 into 2, and so on
    rules: Mapping[str, Any] = field(default_factory=dict)  # JSON Schema that relates fields to each other

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def read(self, document: Document, where: str) -> T:
        """Bring a document up to the current version, and check it against the model."""
        version = document.get("schema_version", 0)
        if isinstance(version, int) and version > self.version:
            raise InputError(f"{where}: has schema_version {version}; upgrade cua-bench-kit")
        if version not in range(1, self.version + 1):
            raise InputError(f"{where}: is not {self.noun} (it has no valid schema_version); {self.advice}")
        try:
            for migrate in self.migrations[int(version) - 1 :]:
                document = migrate(document)
            document = document | {"schema_version": self.version}
            value = msgspec.convert(document, self.model)
        except (msgspec.ValidationError, LookupError, TypeError, ValueError) as error:
            raise InputError(f"{where}: is not {self.noun} ({error!s:.200}); {self.advice}") from None
        return cast(T, document) if is_typeddict(self.model) else value

    def parse(self, data: bytes, where: str) -> T:
        return self.read(parse_object(data, where), where)

    def load(self, path: Path) -> T:
        return self.parse(read_file(path), str(path))

    def load_lines(self, path: Path) -> Iterator[T]:
        return (self.read(line, where) for where, line in parse_lines(read_file(path), str(path)))

    def document(self, value: T) -> Document:
        """Return a value as JSON data, with its version."""
        fields: Document = msgspec.to_builtins(value)
        return {"schema_version": self.version} | fields

    def dump(self, value: T) -> bytes:
        return dump(self.document(value))
