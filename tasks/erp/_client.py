"""The everyday moves in Tryton's web client, as reference steps. Each gives a list of them."""

from cuakit.authoring import click, detour, element, fill, press, select

_MENU = element("navigation")
_PLACES = {
    "Purchases": ("Purchases",),
    "Sales": ("Sales",),
    "Customer Invoices": ("Financial", "Invoices"),
    "Supplier Invoices": ("Financial", "Invoices"),
    "Account Moves": ("Financial", "Entries"),
    "Statements": ("Financial", "Statements"),
    "General Ledger": ("Financial", "Reporting"),
    "Inventories": ("Inventory & Stock",),
    "Customer Shipments": ("Inventory & Stock", "Shipments"),
    "Supplier Shipments": ("Inventory & Stock", "Shipments"),
}


def go(place):
    """Opens a list from the menu."""
    return [{"branch": _PLACES[place][: depth + 1]} for depth in range(len(_PLACES[place]))] + [_entry(place)]


def _entry(name):
    """An entry that repeats its branch's name is the later of the two."""
    return click("cell", name, within=_MENU, nth=-1)


def steps(*parts, opened=None):
    """One play. A click on an open branch of the menu would close it, so each is clicked only once."""
    played, opened = [], set() if opened is None else opened
    for step in _flat(parts):
        if "branch" not in step:
            played.append(step)
        elif step["branch"] not in opened:
            opened.add(step["branch"])
            played.append(_entry(step["branch"][-1]))
    return played


def slipped(slip, undo, *finish):
    """A detour. Its three parts share one menu, so none of them may have been through `steps`."""
    opened = set()
    return detour(
        slip=steps(slip, opened=opened), undo=steps(undo, opened=opened), finish=steps(finish, opened=opened)
    )


def _flat(parts):
    for part in parts:
        yield from [part] if isinstance(part, dict) else _flat(part)


def button(name):
    """The last of that name: a form's own buttons come after the toolbar's."""
    return click("button", name, nth=-1)


def surely(name):
    """A button that may ask whether you are sure. Saving does not."""
    return [button(name), [] if name == "Save" else button("OK")]


def close():
    """The open tab. While it stays open, its entry in the menu leads back to it, and not to a fresh list."""
    return [press("alt+w")]


def delete():
    """The open record, and then its tab."""
    return [press("ctrl+d"), button("OK"), close()]


def tab(name):
    return click("tab", name, nth=-1)


def put(label, value):
    """Tab leaves the field, which is when Tryton takes its value."""
    typed = f"{value:%m/%d/%Y}" if hasattr(value, "year") else value
    return fill(label, f"{typed}\t")


def pick(label, name):
    """Types into a field that refers to a record, and takes what Tryton suggests."""
    return [fill(label, name), click("link", name, within=element("listbox"))]


def cell(row, column, **how):
    return click("cell", f"{column}:", within=element("row", row), nth=0, **how)


def open_row(row, column):
    return cell(row, column, count=2)


def launch(action):
    return [button("Launch action"), click("menuitem", action)]


def related(records):
    return [button("Open related records"), click("menuitem", records)]


def bill(reference, listed="Draft"):
    """Opens a supplier's invoice, from one of the list's tabs."""
    return [
        go("Supplier Invoices"),
        [] if listed == "Draft" else tab(listed),
        open_row(reference, "Reference"),
    ]


def change_line(product, label, value):
    return [open_row(product, "Quantity"), put(label, value), button("Apply changes")]


def add_lines(lines):
    """Each line is the steps that fill in its dialog."""
    filled = [[line, button("Add and New")] for line in lines[:-1]]
    return [click("button", "New", nth=1), filled, lines[-1], button("Add")]


def product_line(code, quantity, price=None):
    return [pick("Product:", code), put("Quantity:", quantity), put("Unit Price:", price) if price else []]


def account_line(account, quantity, price):
    return [pick("Account:", account), put("Quantity:", quantity), put("Unit Price:", price)]


def entry(day, debit, credit, amount, description="", finish="Post"):
    """A journal entry of two lines. An account is its code, followed by the party where it needs one."""

    def account(name):
        code, _, party = name.partition(" ")
        return [pick("Account", code), pick("Party", party) if party else []]

    return [
        go("Account Moves"),
        button("New"),
        select("Journal:", "Miscellaneous"),
        put("Effective Date:", day),
        put("Description:", description) if description else [],
        button("New"),
        account(debit),
        fill("Debit", f"{amount:.2f}\n"),  # Enter starts the next line, with the amount that balances
        account(credit),
        button(finish),
    ]


def draft_deleted(wrong, *finish):
    """The detour of a journal entry that is saved and deleted. `wrong` are the arguments of `entry`."""
    return slipped(entry(*wrong, finish="Save"), delete(), finish)


def entry_reversed(wrong, *finish):
    """The detour of a journal entry that is posted, and taken back by its opposite."""
    day, debit, credit, amount = wrong
    return slipped([entry(*wrong), close()], [entry(day, credit, debit, amount), close()], finish)


def ledger_lines(account):
    """From the general ledger's list."""
    return [open_row(account, "Debit"), click("radio", "Lines"), button("OK")]


def balances_by_party(account):
    return [go("General Ledger"), open_row(account, "Debit"), button("OK")]


def reconcile(*rows):
    """Among the ledger's lines, each known by its move's number or its date."""
    return [[click("checkbox", within=element("row", row)) for row in rows], launch("Reconcile Lines")]
