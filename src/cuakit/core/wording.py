"""Comparing what someone typed with the words that a task expects."""

import html
import re

# Scripts that are written without spaces have no token boundaries to respect.
LETTER = r"[^\W_\u0e00-\u0eff\u2e80-\ud7ff\uf900-\uffef]"
CLAUSE_END = re.compile(
    r"[.!?;:,](?:\s|$)|[\n()\u2013\u2014]|\s-\s|\b(?:and|but|so|because|since|as|then|now)\b"
    r"|(?<=replaced by)|(?<=superseded by)|(?<=changed to)|(?<=moved to)|(?<=switched to)"
    r"|(?<!was )(?<!is )(?=\b(?:not|instead of|rather than|replac(?:es|ing)|supersed(?:es|ing))\b)"
)
RULED_OUT = re.compile(
    r"n't\b|\b(?:not|no|never|instead of|rather than|ignore|disregard|old|older|former(?:ly)?|previous(?:ly)?"
    r"|earlier|original(?:ly)?|planned|meant|supposed|wrong|invalid|void|outdated|obsolete|expired|closed|shut"
    r"|cancell?ed|dropped|skipped|replac\w+|supersed\w+|used to|changed? from|(?:changed|moved|switched) to)\b"
)
DENIED_BEFORE = r"(?:\bnot|n't|\binstead of|\brather than) (?:the |\w+-)?"
DENIED_AFTER = r" (?:was|is) (?:wrong|invalid|void|outdated|expired|closed|cancell?ed)\b"


def without_markup(value: str) -> str:
    value = re.sub(r"</?(?:p|div|br|li|h[1-6]|blockquote)\b[^<>]*>", "\n", value)
    return html.unescape(re.sub(r"</?[a-zA-Z][^<>@]*>", "", value)).replace("\u2019", "'")


def words(value: str) -> str:
    return " ".join(without_markup(value).casefold().split()).rstrip(".")


def token(phrase: str) -> str:
    """A pattern for `phrase` as whole tokens. A bare number may touch letters, as in PO68204, but no digits."""
    phrase = words(phrase)
    edge = LETTER if re.search(r"[^\W\d]", phrase) else r"\d"
    start = rf"(?<!{edge})" * bool(re.match(LETTER, phrase)) + r"(?<!\d[.,])" * phrase[:1].isdigit()
    end = rf"(?!{edge})" * bool(re.match(LETTER, phrase[-1:]))
    return start + re.escape(phrase) + end + r"(?!,\d{3}|\.0*[1-9])" * phrase[-1:].isdigit()


def mentions(text: str, phrase: str) -> bool:
    return bool(re.search(token(phrase), words(text)))


def lookalikes(text: str, answer: str) -> list[str]:
    """Other numbers as long as a number of four or more digits, or other codes as long as a code in capitals."""
    if re.fullmatch(r"\d{4,}", answer):
        found = re.findall(rf"(?<!\d)\d{{{len(answer)}}}(?!\d)", text)
        return [each for each in found if not re.fullmatch(r"20[0-4]\d", each)]  # a year
    if re.fullmatch(r"[A-Z0-9-]{5,}", answer):
        found = re.findall(rf"(?<![\w-])[A-Z0-9][A-Z0-9-]{{{len(answer) - 1}}}(?![\w-])", text)
        return [each for each in found if re.search(r"\d", each) and not each.isdigit()]
    return []


def gives_answer(text: str, answer: str, others: list[str]) -> bool:
    """Whether `text` commits to `answer`. It may mention another candidate only to rule that one out."""
    plain, said, wanted = without_markup(text), words(text), token(answer)
    if not re.search(wanted, said):
        return False
    if re.search(rf"{DENIED_BEFORE}{wanted}|{wanted}{DENIED_AFTER}", said):
        return False
    if re.search(rf"\bor (?:maybe |perhaps |the |\w+-)?{wanted}|{wanted},? or (?!so\b)", said):
        return False
    rivals = {words(other) for other in (*others, *lookalikes(plain, answer)[:50])} - {words(answer)}
    # The candidates are set aside first, since their own words must not split a clause or rule one out.
    marked = "\n".join(" ".join(line.casefold().split()) for line in plain.splitlines())
    for candidate in sorted({*rivals, words(answer)}, key=len, reverse=True):
        marked = re.sub(token(candidate), "\x02" if candidate in rivals else "\x01", marked)
    if "\x02" not in marked:
        return True
    asserted = "".join(clause for clause in CLAUSE_END.split(marked) if not RULED_OUT.search(clause))
    return "\x01" in asserted and "\x02" not in asserted
