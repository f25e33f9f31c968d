"""Writing a number by a pattern such as `$#,##0.00` or `mmm d, yyyy`, for `TEXT` and the number formats."""

from __future__ import annotations

import re

from cuakit.apps.spreadsheets.formulas.values import moment_of, plain, rounded

_DATE_PART = re.compile(r'"[^"]*"|am/pm|y+|m+|d+|h+|s+|.', re.IGNORECASE | re.DOTALL)
_DIGITS = re.compile(r"([#0][#0,]*|(?=\.[#0]))(?:\.([#0]*))?(E\+0+)?")
_QUOTED = re.compile(r'"[^"]*"')
_MAX_PATTERN = 100


def _date(days: float, pattern: str) -> str:
    moment, parts = moment_of(days), _DATE_PART.findall(pattern)
    units = [part[0].lower() for part in parts if part[0].lower() in "ymdhs"]
    hour = (moment.hour % 12 or 12) if "am/pm" in pattern.lower() else moment.hour
    written, seen = [], 0
    for part in parts:
        unit, size = part[0].lower(), len(part)
        if unit not in "ymdhs":
            written.append(f"{moment:%p}" if part.lower() == "am/pm" else part.strip('"'))
            continue
        is_minute = unit == "m" and (units[seen - 1 : seen] == ["h"] or units[seen + 1 : seen + 2] == ["s"])
        seen += 1
        if unit == "y":
            written.append(str(moment.year) if size > 2 else f"{moment:%y}")
        elif size > 2 and unit in "md":
            written.append(moment.strftime({"m": ("%b", "%B"), "d": ("%a", "%A")}[unit][size > 3]))
        else:
            month = moment.minute if is_minute else moment.month
            written.append(
                str({"m": month, "d": moment.day, "h": hour, "s": moment.second}[unit]).zfill(size)
            )
    return "".join(written)


def _number(number: float, pattern: str) -> str:
    found = _DIGITS.search(pattern)
    if not found:
        return pattern.replace('"', "")
    whole, decimals, exponent = found[1], found[2] or "", ""
    size = abs(number) * (100 if "%" in pattern else 1)
    if found[3]:
        mantissa, power = f"{size:.{len(decimals)}E}".split("E")
        size, exponent = float(mantissa), f"E{int(power):+0{len(found[3]) - 1}}"
    value = rounded(size, len(decimals))
    before, _, after = f"{value:f}".partition(".")
    before = before.lstrip("0").zfill(whole.count("0"))
    if "," in whole:
        before = re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", before)
    after = after.rstrip("0").ljust(decimals.count("0"), "0")
    digits = before + (f".{after}" if after else "") + exponent
    sign = "-" if number < 0 and value else ""
    return (sign + pattern[: found.start()] + digits + pattern[found.end() :]).replace('"', "")


def by_pattern(number: float, pattern: str) -> str:
    """Raise ValueError or OverflowError if the pattern cannot show the number."""
    if len(pattern) > _MAX_PATTERN:
        raise ValueError(pattern)
    if pattern.lower() in ("@", "general"):
        return plain(float(number))
    sections = pattern.split(";")
    place = 1 if number < 0 else 2 if number == 0 else 0
    number, pattern = (abs(number), sections[place]) if 0 < place < len(sections) else (number, sections[0])
    bare = _QUOTED.sub("", pattern)
    is_date = re.search(r"[ymdhs]", bare, re.IGNORECASE) and not re.search(r"[#0]", bare)
    return _date(number, pattern) if is_date else _number(number, pattern)
