"""Searching, filtering and sorting records, and laying them out as a board."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from cuakit.apps.crm.choices import Association, Picked
from cuakit.apps.crm.kind import Kind
from cuakit.apps.crm.kinds import KINDS
from cuakit.apps.crm.properties import PersonName, Property, Suggested
from cuakit.apps.crm.refining import filters_of, sort_order
from cuakit.apps.crm.state import site
from cuakit.apps.web import Ctx, Record, matches

_HITS_PER_KIND = 4


@dataclass(frozen=True)
class BoardColumn:
    id: str
    label: str
    step: Record | None  # None for a stage that records name and the pipeline lacks
    records: list[Record]


def _is_id(record: Record, query: str) -> bool:
    return bool(query.strip().casefold() == record.id.casefold())


def _has_words(state: Record, kind: Kind, record: Record, query: str) -> bool:
    texts = [kind.title(record), *(known.text(state, record) for known in kind.fields)]
    return _is_id(record, query) or all(matches(word, *texts) for word in set(query.split()))


def _sorted(ctx: Ctx, kind: Kind, records: list[Record]) -> list[Record]:
    """Blanks come last, whichever way it runs."""
    name, descending = sort_order(ctx)
    if not name:
        return records
    known = kind.properties.get(name)
    keyed = [(known.sort_key(ctx.state, r) if known else kind.title(r).casefold(), r) for r in records]
    filled = sorted(
        (pair for pair in keyed if pair[0] not in (None, "")), key=lambda p: p[0], reverse=descending
    )
    return [record for _, record in filled] + [record for key, record in keyed if key in (None, "")]


def listed(ctx: Ctx, kind: Kind) -> list[Record]:
    """The records that the open tab, the filters and the search leave."""
    in_tab, query = kind.tabs.get(ctx.query.get("tab", "")), ctx.query.get("q")
    filters = filters_of(ctx, kind)
    found = [
        record
        for record in ctx.state[kind.key]
        if (in_tab is None or in_tab(ctx, record))
        and all(record[name] == value for name, value in filters.items())
        and (not query or _has_words(ctx.state, kind, record, query))
    ]
    return _sorted(ctx, kind, found)


def board_columns(state: Record, kind: Kind, records: list[Record]) -> list[BoardColumn]:
    stage = kind.stage
    if stage is None:
        return []
    groups: dict[str, list[Record]] = {step: [] for step in stage.options(state)}
    for record in records:
        groups.setdefault(record[stage.name], []).append(record)
    return [
        BoardColumn(step, stage.label_of(state, step) or "None", state[stage.table].get(step), held)
        for step, held in groups.items()
    ]


def suggestions(state: Record, known: Suggested) -> list[str]:
    """A person is suggested wherever they have a role; other values only for their own property."""
    used = [
        record[other.name]
        for kind in KINDS.values()
        for other in kind.fields
        if other is known or (isinstance(other, PersonName) and isinstance(known, PersonName))
        for record in state[kind.key]
    ]
    return sorted(filter(None, dict.fromkeys([known.start(state), *known.usual, *used])), key=str.casefold)


def filter_options(state: Record, kind: Kind, known: Property) -> Mapping[Any, str]:
    used = sorted({str(record[known.name]) for record in state[kind.key]} - {""})
    if not isinstance(known, Picked):
        return {value: value for value in used}
    odd = {} if isinstance(known, Association) else {value: known.label_of(state, value) for value in used}
    return {**known.options(state), **odd}


def associations(state: Record, kind: Kind, record: Record) -> list[tuple[Kind, Association, list[Record]]]:
    """For each kind that can link to `record`, the property that does and the records that use it."""
    return [
        (other, link, [found for found in state[other.key] if record.id in link.ids(found)])
        for other in KINDS.values()
        for link in other.fields
        if isinstance(link, Association) and link.target == kind.key
    ]


def search_everything(state: Record, query: str) -> list[tuple[Kind, Record, str]]:
    """Matches by title, address or id, each with the text of its first column."""
    hits = []
    for kind in KINDS.values():
        detail = kind.properties[kind.columns[0]]
        described = ((kind, record, detail.text(state, record)) for record in state[kind.key])
        found = [
            hit for hit in described if _is_id(hit[1], query) or matches(query, kind.title(hit[1]), hit[2])
        ]
        found.sort(key=lambda hit: not _is_id(hit[1], query))
        hits += found[:_HITS_PER_KIND]
    return hits


site.helpers.update(suggestions=suggestions, filter_options=filter_options)
site.helpers.update(associations=associations, search_everything=search_everything)
