from datetime import UTC, datetime
from cuakit.authoring.people import Person, people
from cuakit.apps.base.times import iso

NOW = datetime(2026, 3, 11, 10, 30, tzinfo=UTC)
