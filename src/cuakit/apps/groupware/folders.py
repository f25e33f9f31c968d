"""Mail folders: their tree, routes and counts."""

from __future__ import annotations

from collections import defaultdict

from cuakit.apps.groupware.state import SYSTEM_FOLDERS, folder_record, site
from cuakit.apps.web import Ctx, Invalid, Record, url

_SHORT = {"sent": "sentitems", "deleted": "deleteditems", "junk": "junkemail"}


def key_of(folder_id: str) -> str:
    """One name for a folder under each of its spellings: `folder-sentitems` and `sent` give `sentitems`."""
    return folder_id.removeprefix("folder-") if folder_id not in _SHORT else _SHORT[folder_id]


def route_of(folder_id: str) -> str:
    key = key_of(folder_id)
    if key in _SHORT or not key.strip("."):
        return url("/mail", f"folder-{key}")
    return url("/mail", next((short for short, full in _SHORT.items() if full == key), key))


def named(ctx: Ctx, spelling: str) -> Record | None:
    return next((folder for folder in ctx.state.folders if key_of(folder.id) == key_of(spelling)), None)


def id_of(ctx: Ctx, spelling: str) -> str:
    folder = named(ctx, spelling)
    return str(folder.id) if folder else f"folder-{key_of(spelling)}"


def name_of(ctx: Ctx, spelling: str) -> str:
    folder = named(ctx, spelling)
    return str(folder.displayName) if folder else SYSTEM_FOLDERS.get(key_of(spelling), ("Folder",))[0]


def icon_of(folder: Record) -> str:
    return SYSTEM_FOLDERS.get(key_of(folder.id), ("folder",))[-1]


def contents(ctx: Ctx) -> defaultdict[str, list[Record]]:
    """The messages of each folder, by its key."""
    filed = defaultdict(list)
    for message in ctx.state.messages:
        filed[key_of(message.parentFolderId)].append(message)
    return filed


def tree(ctx: Ctx) -> list[tuple[Record, int]]:
    """Every folder with its depth, each after its parent. Folders in a loop of parents come last."""
    folders = list(ctx.state.folders)
    roots = [folder for folder in folders if ctx.state.folders.get(folder.parentFolderId) is None]
    waiting = [(folder, 0) for folder in reversed(roots + folders)]
    placed: dict[Record, int] = {}
    while waiting:
        folder, depth = waiting.pop()
        if folder not in placed:
            placed[folder] = depth
            waiting += [
                (child, depth + 1) for child in reversed(folders) if child.parentFolderId == folder.id
            ]
    return list(placed.items())


@site.after_each_change
def recount(ctx: Ctx) -> None:
    filed = contents(ctx)
    for folder in ctx.state.folders:
        messages = filed[key_of(folder.id)]
        folder.update(totalItemCount=len(messages), unreadItemCount=sum(not m.isRead for m in messages))


@site.action
def open_folder(ctx: Ctx, folder_id: str) -> None:
    ctx.state.update(selectedFolderId=folder_id, selectedMessageId=None, searchQuery="")
    ctx.view.picked = ctx.view.page = None
    ctx.go(route_of(folder_id))


def _typed_name(ctx: Ctx, parent: str | None, own: str | None = None) -> str:
    name = ctx.form.text("name", required="Enter a name for the folder.")
    siblings = (
        folder for folder in ctx.state.folders if folder.parentFolderId == parent and folder.id != own
    )
    if any(folder.displayName.casefold() == name.casefold() for folder in siblings):
        raise Invalid("A folder with this name already exists.", "name")
    return name


@site.action
def create_folder(ctx: Ctx, parent: str | None) -> None:
    folder = ctx.state.folders.append(folder_record(str(ctx.ms), _typed_name(ctx, parent), parent))
    if parent is not None:
        ctx.state.folders.find(parent).childFolders.add(folder.id)
    ctx.view.dialog = None
    ctx.toast(f"Folder “{folder.displayName}” created.")


@site.action
def rename_folder(ctx: Ctx, folder_id: str) -> None:
    folder = ctx.state.folders.find(folder_id)
    folder.displayName = _typed_name(ctx, folder.parentFolderId, folder_id)
    ctx.view.dialog = None


@site.action
def delete_folder(ctx: Ctx, folder_id: str) -> None:
    folder = ctx.state.folders.find(folder_id)
    if any(other.parentFolderId == folder_id and other is not folder for other in ctx.state.folders):
        raise Invalid("Delete the folders inside this one first.")
    for message in contents(ctx)[key_of(folder_id)]:
        message.parentFolderId = id_of(ctx, "deleted")
    ctx.state.folders.remove(folder)
    for other in ctx.state.folders:
        other.childFolders.remove(folder_id)
    ctx.view.dialog = None
    ctx.toast("Folder deleted.")
    if ctx.path == route_of(folder_id):
        open_folder(ctx, id_of(ctx, "inbox"))


site.helpers.update(key_of=key_of, folder_name=name_of, folder_icon=icon_of, SYSTEM_FOLDERS=SYSTEM_FOLDERS)
