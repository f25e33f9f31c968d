"""Whether a text commits to a number, a sum of money, a date or some names, however they are spelled."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import Any

from cuakit.core.wording import CLAUSE_END, RULED_OUT, token, without_markup

RIGHT, WRONG, ASIDE = "\x01", "\x02", "\x03"  # stand for the values in a text, once they are read
MONTH_NAMES = "january february march april may june july august september october november december".split()
MONTH = "|".join(f"{name[:3]}(?:{name[3:]}|{'t?' * (name[:3] == 'sep')}\\.?)" for name in MONTH_NAMES)
DAY, YEAR = r"(?P<d>\d\d?)(?:st|nd|rd|th)?\b", r"(?:,? (?P<y>\d{4})\b)?"
DATES = (
    r"\b(?P<y>\d{4})[-/.](?P<m>\d\d?)[-/.](?P<d>\d\d?)(?:t[\d:.]+z?)?",
    rf"\b(?P<m>{MONTH}) (?:the )?{DAY}{YEAR}",
    rf"(?<![\d.,])\b{DAY}(?: of |[ -])(?P<m>{MONTH})(?![a-z])(?:,?[ -](?P<y>\d{{4}})\b)?",
    r"(?<![\d/.])(?P<m>\d\d?)(?:/|[.-](?=\d\d?[.-]\d{4}))(?P<d>\d\d?)(?:[/.-](?P<y>\d{4}|\d\d))?\b",
)
# Digits that are no quantity: times of day, codes such as INV-0042 or Q1, and the numbers of a list's lines.
NO_QUANTITY = (
    r"\b\d\d?:\d\d\b|\b\d\d? ?[ap]m\b|#\d+|\b(?!(?:usd|eur|gbp)\d)[a-z]+[-_]?\d[\w-]*|\b\d+(?:st|nd|rd|th)\b"
    rf"|^\d\d?[.)] (?=\S)|\b(?:{MONTH}|{ASIDE}) (?:of )?20\d\d\b"
)
SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen""".split()
TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
WORD_VALUES = {word: n for n, word in enumerate(SMALL)} | {word: 20 + 10 * n for n, word in enumerate(TENS)}
SCALES = {"hundred": 100, "k": 1000, "thousand": 1000, "m": 10**6, "million": 10**6}
NUMBER_WORD = "|".join(sorted(WORD_VALUES, key=len, reverse=True))
CURRENCIES = {"USD": r"\$|usd|dollars?", "EUR": "€|eur|euros?", "GBP": "£|gbp|pounds?"}
SIGN = "|".join(CURRENCIES.values())
NUMBER = (
    rf"(?:(?<![\w.])(?P<minus>-|minus ))?(?:(?P<before>(?:us)?\$|[€£]|\b(?:usd|eur|gbp)) ?)?(?P<sign>(?<=[$€£])-)?"
    r"(?:(?P<digits>\d{1,3}(?:[, ]\d{3})+(?!\d)(?:\.\d+)?|\d{1,3}(?:\.\d{3})*,\d\d?(?![\d,])|\d*\.?\d+)"
    r"(?: ?(?P<scale>thousand|million|k|m)\b)?"
    rf"|\b(?P<words>(?:{NUMBER_WORD})(?:[ -](?:(?:hundred|thousand|million)(?: and(?= (?:{NUMBER_WORD})))?"
    rf"|{NUMBER_WORD}))*)\b)(?: ?(?P<after>{SIGN})(?![a-z\d]))?"
)
LEFT_OUT = re.compile(r"\b(?:exclud\w+|except|without|other than|apart from|left out|leaving out)\b")
EITHER = (
    r"\b(?:or|between|at least|at most|more than|less than|fewer than|up to|over|under) (?:maybe |perhaps )?"
)
NO_BOUND = r"\b(?:add|sum|total|round|go|goes|gone|went|mov|com)(?:e|s|es|e?d|ing)? up to\b"
REFUSAL = re.compile(
    r"n't\b|\b(?:not|no|nothing|cannot|unable|impossible|infeasible|declin\w+|refus\w+|blocked|held off|stopped"
    r"|unchanged|untouched)\b"
)


def plain(text: str) -> str:
    """The text in lower case, without markup, accents and extra spaces. Its lines are kept."""
    letters = unicodedata.normalize("NFKD", without_markup(text).casefold().replace("\u2212", "-"))
    bare = "".join(
        each for each in letters if not unicodedata.combining(each) and each not in "*`\x01\x02\x03"
    )
    return "\n".join(" ".join(line.split()) for line in bare.splitlines())


def refuses(status: str, text: str) -> bool:
    """Whether an answer says that the work was not done. A final message has no status, so its words count too."""
    return status != "success" or bool(REFUSAL.search(plain(text)))


def asserted(marked: str) -> str:
    """The clauses that rule nothing out. What follows a word such as "except" is dropped from its sentence."""
    kept = re.sub(rf"{LEFT_OUT.pattern}[^.;:\n(){RIGHT}]*", "", marked)
    return " ".join(clause for clause in CLAUSE_END.split(kept) if not RULED_OUT.search(clause))


def commits(marked: str) -> bool:
    """Whether the right value is asserted, with no other, and is neither one of several nor a bound."""
    marked = re.sub(NO_BOUND, "is", marked)
    if re.search(rf"{EITHER}{RIGHT}|{RIGHT},? or (?!so\b)|(?:\bnot|n't) {RIGHT}", marked):
        return False
    claimed = asserted(marked) if WRONG in marked else marked
    return RIGHT in claimed and WRONG not in claimed


def is_day(found: re.Match[str], day: str) -> bool:
    year, month, number = map(int, day.split("-"))
    if found["y"] and int(found["y"]) not in (year, year % 100):
        return False
    if not found["m"].isdigit():
        return (found["m"][:3], int(found["d"])) == (MONTH_NAMES[month - 1][:3], number)
    first, second = int(found["m"]), int(found["d"])
    # The month comes first, unless the first figure can only be a day.
    return (month, number) == ((second, first) if first > 12 else (first, second))


def with_dates_marked(text: str, mark: Callable[[re.Match[str]], str]) -> str:
    for pattern in DATES:
        text = re.sub(pattern, mark, text)
    return text


def states_date(text: str, spec: dict[str, Any]) -> bool:
    def mark(found: re.Match[str]) -> str:
        if is_day(found, spec["value"]):
            return RIGHT
        return ASIDE if any(is_day(found, day) for day in spec["besides"]) else WRONG

    return commits(with_dates_marked(text, mark))


def quantity(found: re.Match[str]) -> float:
    if digits := found["digits"]:
        has_decimal_comma = re.search(r",\d\d?$", digits)
        digits = (
            digits.replace(".", "").replace(",", ".") if has_decimal_comma else re.sub("[, ]", "", digits)
        )
        amount = float(digits) * SCALES.get(found["scale"], 1)
    else:
        amount = group = 0.0
        for word in re.findall("[a-z]+", found["words"]):
            if word in ("thousand", "million"):
                amount, group = amount + group * SCALES[word], 0
            else:
                group = group * 100 if word == "hundred" else group + WORD_VALUES.get(word, 0)
        amount += group
    return -amount if found["minus"] or found["sign"] else amount


def states_quantity(text: str, spec: dict[str, Any]) -> bool:
    text = re.sub(NO_QUANTITY, ASIDE, with_dates_marked(text, lambda found: ASIDE), flags=re.MULTILINE)
    is_money, within = spec["kind"] == "money", spec.get("within", 0.005) + 1e-9
    # Where sums carry a currency, a bare figure is a count, and beside a count a sum is no rival.
    any_signed = any(found["before"] or found["after"] for found in re.finditer(NUMBER, text))

    def mark(found: re.Match[str]) -> str:
        amount, sign = quantity(found), found["before"] or found["after"]
        if abs(amount - spec["value"]) <= within:
            is_foreign = is_money and sign and not re.search(CURRENCIES.get(spec["currency"], "^$"), sign)
            return WRONG if is_foreign else RIGHT
        is_pronoun = found["words"] == "one"
        is_other_kind = any_signed and bool(sign) != is_money
        return ASIDE if is_pronoun or is_other_kind or amount in spec["besides"] else WRONG

    marked = re.sub(NUMBER, mark, text)
    return commits(marked) and not re.search(
        rf"[{RIGHT}{ASIDE}] ?(?:[-\u2013/]|to) ?[{RIGHT}{ASIDE}]", marked
    )


def spellings(name: list[str]) -> Iterator[str]:
    for each in map(plain, name):
        yield each
        if len(parts := each.split()) == 2:
            yield f"{parts[1]}, {parts[0]}"


def states_names(text: str, spec: dict[str, Any]) -> bool:
    wanted = [name[0] for name in spec["value"]]
    marks = {each: WRONG for name in spec["among"] if name[0] not in wanted for each in spellings(name)}
    marks |= {
        each: RIGHT + chr(0xE000 + n) for n, name in enumerate(spec["value"]) for each in spellings(name)
    }
    # The longest come first, so that "Harbor" is not found inside "Harbor Bakery", nor "Lee, Bo" in "Ann Lee, Bo Li".
    for name in sorted(marks, key=lambda each: ("," in each, -len(each))):
        text = re.sub(token(name), marks[name], text)
    claimed = asserted(text) if WRONG in text else text
    order = list(dict.fromkeys(ord(number) - 0xE000 for number in re.findall(f"{RIGHT}(.)", claimed)))
    is_complete = (sorted(order) if spec["kind"] == "set" else order) == list(range(len(wanted)))
    return is_complete and commits(re.sub(f"{RIGHT}.", RIGHT, text))


def states(text: str, spec: dict[str, Any]) -> bool:
    judges = {"date": states_date, "number": states_quantity, "money": states_quantity}
    return judges.get(spec["kind"], states_names)(plain(text), spec)
