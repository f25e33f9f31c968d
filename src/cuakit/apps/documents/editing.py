"""What is in a document: its text and its page."""

from __future__ import annotations

import base64
import re

from cuakit.apps.documents.state import MARGINS, ORIENTATIONS, PAPERS, revising, site
from cuakit.apps.web import Ctx, Invalid, is_email, picture

_MAX_PICTURE_BYTES = 150 * 1024


@site.action
def save_content(ctx: Ctx, doc_id: str) -> None:
    """Stored as the editor spelled it, since sanitising respells styles. Every display sanitises."""
    if ctx.state.ui.viewMode == "editing":
        with revising(ctx, doc_id) as doc:
            doc.content = ctx.value


@site.action
def refuse_edit(ctx: Ctx) -> None:
    """The editor asks for this message when it has turned down an edit."""
    raise Invalid("That would make the document too long, so nothing was changed.")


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
    if file is None or len(file.data) > _MAX_PICTURE_BYTES:
        raise Invalid("Choose a picture of at most 150 KB.", "address")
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
