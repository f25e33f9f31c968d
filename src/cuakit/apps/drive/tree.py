"""Reading the drive: what is where, and whose it is. Stored parents may dangle or form a loop."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable

from cuakit.apps.drive.state import KINDS, ROOT, site
from cuakit.apps.web import Record, url

_MAX_DEPTH = 40


def person(state: Record, key: str) -> Record | dict[str, str]:
    """Someone to show for an id or an email address: a share may hold either."""
    users: list[Record] = [state.currentUser, *state.users]
    known = (user for user in users if key and (key == user.id or key.casefold() == user.email.casefold()))
    stranger = {"id": key, "name": key or "Unknown", "email": key if "@" in key else "", "avatar": ""}
    return next(known, stranger)


def is_mine(state: Record, item: Record) -> bool:
    return item.ownerId in ("", state.currentUser.id)


def owner(state: Record, item: Record) -> Record | dict[str, str]:
    return person(state, item.ownerId or state.currentUser.id)


def is_shared_with(state: Record, item: Record, user_id: str) -> bool:
    return any(person(state, share.userId)["id"] == user_id for share in item.sharedWith)


def below(state: Record, ids: Iterable[str]) -> list[Record]:
    """Everything inside these folders, at any depth. A folder comes before what it holds."""
    inside: dict[str | None, list[Record]] = defaultdict(list)
    for item in state["items"]:
        inside[item.parentId].append(item)
    found = [item for folder in ids for item in inside.pop(folder, ())]
    for item in found:
        found.extend(inside.pop(item.id, ()))
    return found


def in_trash(state: Record) -> set[str]:
    """The ids of what was trashed, and of what went along inside a folder."""
    trashed = [item.id for item in state["items"] if item.trashed]
    return {*trashed, *(item.id for item in below(state, trashed))}


def live(state: Record) -> list[Record]:
    gone = in_trash(state)
    return [item for item in state["items"] if item.id not in gone]


def children(state: Record, folder: Record | None) -> list[Record]:
    """At the top level, only the user's own: what others share is listed apart."""
    kept = (item for item in state["items"] if not item.trashed)
    if folder is None:
        return [item for item in kept if not item.parentId and is_mine(state, item)]
    return [item for item in kept if item.parentId == folder.id]


def lineage(state: Record, item: Record | None) -> list[Record]:
    """From the outermost folder down to `item`."""
    chain: list[Record] = []
    while item is not None and item not in chain and len(chain) < _MAX_DEPTH:
        chain.insert(0, item)
        item = state["items"].get(item.parentId)
    return chain


def location(state: Record, item: Record) -> tuple[list[str], str]:
    """The names on the way to an item, and the route of the list that it is in."""
    chain = lineage(state, item)
    top, route = (ROOT, "/") if is_mine(state, chain[0]) else ("Shared with me", "/shared")
    return [top, *(folder.name for folder in chain[:-1])], url("/folder", chain[-2].id) if chain[
        1:
    ] else route


def folders(
    state: Record, *, unfolded: Container[str] | None = None, without: Container[str] = ()
) -> list[tuple[Record, list[str], bool]]:
    """The user's folders, depth first, each with the names down to it and whether it has folders inside."""
    inside: dict[str | None, list[Record]] = defaultdict(list)
    for item in sorted(live(state), key=lambda item: item.name.casefold()):
        if item.type == "folder" and is_mine(state, item) and item.id not in without:
            inside[item.parentId or None].append(item)

    def descend(parent: str | None, names: list[str]) -> Iterable[tuple[Record, list[str], bool]]:
        for folder in inside[parent] if len(names) < _MAX_DEPTH else ():
            yield folder, [*names, folder.name], bool(inside[folder.id])
            if unfolded is None or folder.id in unfolded:
                yield from descend(folder.id, [*names, folder.name])

    return list(descend(None, []))


def in_order(state: Record, items: Iterable[Record]) -> list[Record]:
    """Folders first, then as the user has sorted. Ties go by name."""
    key, descending = state.sortConfig.key, state.sortConfig.direction == "desc"
    ordered = sorted(items, key=lambda item: item.name.casefold(), reverse=descending and key == "name")
    if key != "name":
        ordered.sort(
            key=lambda item: KINDS[item.type].label if key == "type" else item[key], reverse=descending
        )
    return sorted(ordered, key=lambda item: item.type != "folder")


site.helpers.update(person=person, owner=owner, is_mine=is_mine, location=location, folders=folders)
