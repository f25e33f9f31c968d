"""The settings panel. Each edit is stored at once, and Discard puts back what was there before."""

from __future__ import annotations

from collections.abc import Mapping

from cuakit.apps.groupware.state import REMINDERS, site
from cuakit.apps.web import Ctx, Invalid, Record, sanitize

_HOURS = {
    f"{hour:02}:{minute}": f"{hour % 12 or 12}:{minute} {'AM' if hour < 12 else 'PM'}"
    for hour in range(24)
    for minute in ("00", "30")
}


def _plain(*values: str) -> dict[str, str]:
    return {value: value for value in values}


CHOICES: dict[str, Mapping[str, str]] = {
    "theme": {"light": "Light", "dark": "Dark", "system": "System"},
    "density": {"full": "Full", "medium": "Medium", "compact": "Compact"},
    "readingPanePosition": {"right": "Right", "bottom": "Bottom", "off": "Off"},
    "weekStart": _plain("Sunday", "Monday", "Saturday"),
    "workingHours.start": _HOURS,
    "workingHours.end": _HOURS,
    "language": {"en-US": "English (United States)", "en-GB": "English (United Kingdom)"},
    "timeFormat": {"12h": "12-hour", "24h": "24-hour"},
    "dateFormat": _plain("MM/dd/yyyy", "dd/MM/yyyy", "yyyy-MM-dd"),
    "fontSize": {"small": "Small", "medium": "Medium", "large": "Large"},
    "composeFont": _plain("Arial", "Georgia", "Courier New"),
    "composeFontSize": _plain("10", "11", "12", "14", "18"),
    "composeFormat": {"html": "HTML", "text": "Plain text"},
    "defaultReminder": {str(minutes): label for minutes, label in REMINDERS.items()},
    "defaultEventDuration": {str(minutes): f"{minutes} minutes" for minutes in (15, 30, 60, 90)},
    "calendarSharingPermission": {
        "availability": "When I am busy",
        "titles": "Titles",
        "details": "All details",
    },
    "contactSortOrder": {"firstName": "First name", "lastName": "Last name"},
}


def _holder(settings: Record, path: str) -> tuple[Record, str]:
    parent, _, name = path.rpartition(".")
    return settings[parent] if parent else settings, name


def setting(settings: Record, path: str) -> object:
    holder, name = _holder(settings, path)
    return holder[name]


def _editing(ctx: Ctx) -> Record:
    settings: Record = ctx.state.settings
    if ctx.state.settingsOpen:
        ctx.memory.setdefault("settings", settings.raw())
    return settings


@site.action
def open_settings(ctx: Ctx, section: str | None = None) -> None:
    ctx.state.update(settingsOpen=True, settingsSection=section or ctx.state.settingsSection)


@site.action
def close_settings(ctx: Ctx, discard: bool = False) -> None:
    before = ctx.memory.pop("settings", None)
    ctx.state.settingsOpen = False
    if before is not None:
        ctx.toast("Changes discarded." if discard else "Settings saved.")
        if discard:
            ctx.state.settings = before


@site.action
def set_option(ctx: Ctx, path: str, to: str | None = None) -> None:
    holder, name = _holder(_editing(ctx), path)
    typed = to or ctx.value
    if isinstance(holder[name], bool):
        holder[name] = bool(typed)
    elif path == "signature.html":
        holder[name] = str(sanitize(typed, for_storage=True)).replace("&nbsp;", " ")
    elif path not in CHOICES or typed in CHOICES[path]:
        holder[name] = typed


@site.action
def toggle_workday(ctx: Ctx, day: int) -> None:
    hours = _editing(ctx).workingHours
    hours.days = sorted(set(hours.days) ^ {day})


@site.action
def add_sender(ctx: Ctx, kind: str) -> None:
    sender = ctx.form.text(kind)
    if "." not in sender or " " in sender:
        raise Invalid("Enter an email address or a domain.", kind)
    _editing(ctx)[kind].add(sender)


@site.action
def drop_sender(ctx: Ctx, kind: str, sender: str) -> None:
    _editing(ctx)[kind].remove(sender)


@site.action
def add_rule(ctx: Ctx) -> None:
    rule = {name: ctx.form.text(name, required="Fill this in.") for name in ("name", "condition", "action")}
    _editing(ctx).rules.append({"id": f"rule-{ctx.ms}", **rule, "enabled": True})


@site.action
def switch_rule(ctx: Ctx, rule_id: str) -> None:
    _editing(ctx).rules.find(rule_id).enabled = bool(ctx.value)


@site.action
def drop_rule(ctx: Ctx, rule_id: str) -> None:
    _editing(ctx).rules.remove_where(lambda rule: rule.id == rule_id)


site.helpers.update(CHOICES=CHOICES, setting=setting)
