"""The address book."""

from __future__ import annotations

from typing import Any

from cuakit.apps.groupware.categories import category_names, typed_categories
from cuakit.apps.groupware.shell import emails_of, follow_route, split_list, typed_addresses
from cuakit.apps.groupware.state import site
from cuakit.apps.web import Ctx, Invalid, Record, Screen, matches, parse_instant, tint

DETAILS = {"mobilePhone": "Mobile phone", "jobTitle": "Job title", "companyName": "Company"}
DETAILS |= {"department": "Department", "officeLocation": "Office location"}
PHONES = {"businessPhones": "Business phone", "homePhones": "Home phone"}
ADDRESSES = {"businessAddress": "Business address", "homeAddress": "Home address"}
ADDRESS_PARTS = {"street": "Street", "city": "City", "state": "State", "postalCode": "Postal code"}


def names_of(contact: Record) -> tuple[str, str]:
    if contact.givenName or contact.surname:
        return contact.givenName.strip(), contact.surname.strip()
    first, _, last = contact.displayName.strip().partition(" ")
    return first, last.strip()


def phones_of(contact: Record, kind: str) -> list[str]:
    return list(contact[kind]) or (split_list(contact.phone) if kind == "businessPhones" else [])


def address_of(contact: Record, kind: str) -> dict[str, str]:
    stored = contact[kind] if isinstance(contact[kind], dict) else {"street": contact[kind]}
    return {name: str(part) for name, part in stored.items() if isinstance(part, str | int) and part}


def _listed(ctx: Ctx, contact: Record) -> bool:
    group, texts = ctx.view.group, [contact.displayName, *emails_of(contact), *(contact[n] for n in DETAILS)]
    inside = group is None or (
        contact.isFavorite if group is True else group in category_names(ctx.state, contact)
    )
    return bool(inside) and matches(ctx.view.query or "", *texts)


@site.page("/people", visit=follow_route)
def people(ctx: Ctx) -> Screen:
    by_surname = ctx.state.settings.contactSortOrder == "lastName"
    contacts = sorted(
        (contact for contact in ctx.state.contacts if _listed(ctx, contact)),
        key=lambda contact: ((names_of(contact)[1] if by_surname else "") + contact.displayName).casefold(),
    )
    opened = ctx.state.contacts.get(ctx.view.record)
    return Screen("people.html", "People", module="people", contacts=contacts, opened=opened)


def _naming(first: str, last: str) -> dict[str, str]:
    shown = {"displayName": f"{first} {last}".strip(), "initials": (first[:1] + last[:1]).upper()}
    return shown | {"givenName": first, "surname": last}


def _blank_contact(contact_id: str, first: str, last: str) -> dict[str, Any]:
    return {
        "id": contact_id,
        **_naming(first, last),
        **{name: [] for name in ("emailAddresses", *PHONES, "categories")},
        **dict.fromkeys((*DETAILS, *ADDRESSES, "birthday")),
        "personalNotes": "",
        "avatarColor": tint(f"{first} {last}"),
        "isFavorite": False,
    }


def _set_emails(contact: Record, addresses: list[str]) -> None:
    if addresses != emails_of(contact):
        held = {entry.address: entry for entry in contact.emailAddresses}
        contact.emailAddresses = [
            held.get(a) or {"address": a, "name": contact.displayName} for a in addresses
        ]
        contact.email = ""


def add_strangers(ctx: Ctx, addresses: list[str]) -> None:
    known = {address for contact in ctx.state.contacts for address in emails_of(contact)}
    for n, address in enumerate(address for address in addresses if address not in known):
        blank = _blank_contact(f"contact-{ctx.ms + n}", address.split("@")[0], "")
        _set_emails(ctx.state.contacts.append(blank), [address])


def _set_addresses(ctx: Ctx, contact: Record) -> None:
    for kind in ADDRESSES:
        shown = address_of(contact, kind)
        typed = {part: ctx.form.text(f"{kind}.{part}") for part in ADDRESS_PARTS}
        if edits := {part: text for part, text in typed.items() if text != shown.get(part, "").strip()}:
            stored = contact[kind] if isinstance(contact[kind], dict) else shown
            contact[kind] = stored | edits if any(typed.values()) else None


def _set_details(ctx: Ctx, contact: Record) -> None:
    form = ctx.form
    for name in DETAILS:
        if form.text(name) != (contact[name] or "").strip():
            contact[name] = form.text(name) or None
    for kind in PHONES:
        if form.text(kind) != ", ".join(phones_of(contact, kind)):
            contact[kind] = split_list(form.text(kind))
    if (birthday := form.date("birthday")) != parse_instant(contact.birthday):
        contact.birthday = birthday.date().isoformat() if birthday else None
    if (notes := form.text("notes").replace("\r\n", "\n")) != contact.personalNotes.strip():
        contact.personalNotes = notes
    contact.categories = typed_categories(ctx, contact.categories)


@site.action
def save_contact(ctx: Ctx, contact_id: str | None) -> None:
    contacts, names = ctx.state.contacts, (ctx.form.text("first"), ctx.form.text("last"))
    if not any(names):
        raise Invalid("Enter a first or last name.", "first")
    contact = (
        contacts.find(contact_id)
        if contact_id
        else contacts.append(_blank_contact(f"contact-{ctx.ms}", *names))
    )
    if names != names_of(contact):
        contact.update(**_naming(*names))
    _set_emails(contact, typed_addresses(ctx, "email", emails_of(contact)))
    _set_details(ctx, contact)
    _set_addresses(ctx, contact)
    ctx.view.dialog, ctx.view.record = None, contact.id
    ctx.toast("Contact saved.")


site.helpers.update(DETAILS=DETAILS, PHONES=PHONES, ADDRESSES=ADDRESSES, ADDRESS_PARTS=ADDRESS_PARTS)
site.helpers.update(
    names_of=names_of, phones_of=phones_of, address_of=address_of, parse_instant=parse_instant
)
