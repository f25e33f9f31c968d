"""What is in a document: its text, its page and its versions."""

from __future__ import annotations

import base64
import re

from cuakit.apps.base import Ctx, Invalid, Record, is_email, picture, tint
from cuakit.apps.documents.state import MARGINS, ORIENTATIONS, PAPERS, revising, site

VERSIONS_KEPT = 30


@site.action
def save_content(ctx: Ctx, doc_id: str) -> None:
    """Stored as the editor spelled it, since sanitising respells styles. Every display sanitises."""
    if ctx.state.ui.viewMode == "editing":
        with revising(ctx, doc_id) as doc:
            doc.content = ctx.value


def _tell_editor(ctx: Ctx, command: str, argument: object) -> None:
    """Only the page knows the selection, so it makes the edit, once for each serial number."""
    serial = ctx.view.order["serial"] + 1 if ctx.view.order else 0
    ctx.view.order = {"serial": serial, "command": command, "argument": argument}
    ctx.view.dialog = None


def _address(ctx: Ctx) -> str:
    address = ctx.form.text("address", required="Enter an address.")
    if re.fullmatch(r"(?i)(https?://|mailto:|tel:)\S+", address):
        return address
    if is_email(address):
        return f"mailto:{address}"
    if re.fullmatch(r"[\w-]+(\.[\w-]+)+([/?#]\S*)?", address):
        return f"https://{address}"
    raise Invalid("Enter an address such as https://example.com.", "address")


@site.action
def insert_link(ctx: Ctx) -> None:
    _tell_editor(ctx, "link", {"href": _address(ctx), "text": ctx.form.text("text")})


@site.action
def insert_image(ctx: Ctx) -> None:
    address = _address(ctx)
    _tell_editor(ctx, "image", {"src": picture(address), "data-src": address, "alt": ctx.form.text("alt")})


@site.action
def upload_image(ctx: Ctx) -> None:
    file = next((file for file in ctx.files if file.content_type.startswith("image/")), None)
    if file is None or len(file.data) > 2**20:
        raise Invalid("Choose a picture of at most 1 MB.", "address")
    source = f"data:{file.content_type};base64,{base64.b64encode(file.data).decode()}"
    _tell_editor(ctx, "image", {"src": source, "alt": file.name})


@site.action
def set_up_page(ctx: Ctx, doc_id: str) -> None:
    choices = {"pageSize": PAPERS, "orientation": ORIENTATIONS, "margins": MARGINS}
    with revising(ctx, doc_id) as doc:
        doc.pageSetup.update(**{name: ctx.form.choice(name, options) for name, options in choices.items()})
    ctx.view.dialog = None


@site.action
def set_sections(ctx: Ctx, doc_id: str) -> None:
    with revising(ctx, doc_id) as doc:
        doc.sections.update(header=ctx.form.text("header"), footer=ctx.form.text("footer"))
    ctx.view.dialog = None


def _keep_version(ctx: Ctx, doc: Record, label: str) -> None:
    author = ctx.state.currentUser.name
    version = {"id": f"v-{ctx.ms}", "label": label, "timestamp": ctx.now, "author": author}
    doc.versions.insert(0, version | {"color": tint(author), "content": doc.content})
    oldest = doc.versions[VERSIONS_KEPT:]
    doc.versions.remove_where(lambda kept: kept in oldest)


@site.action
def name_version(ctx: Ctx, doc_id: str) -> None:
    label = ctx.form.text("label", required="Enter a name for this version.")
    _keep_version(ctx, ctx.state.documents.find(doc_id), label)
    ctx.view.dialog = None
    ctx.toast(f"Version “{label}” saved.")


@site.action
def restore_version(ctx: Ctx, doc_id: str, version_id: str) -> None:
    with revising(ctx, doc_id) as doc:
        content = doc.versions.find(version_id).content
        _keep_version(ctx, doc, "Before restore")
        doc.content = content
    ctx.view.dialog = ctx.view.history = ctx.view.version = None
    ctx.toast("Version restored.")
