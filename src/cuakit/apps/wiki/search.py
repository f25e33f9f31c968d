"""Search over titles, blocks, cells and comments, with ranking and marked excerpts."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from weakref import WeakKeyDictionary

from markupsafe import Markup, escape

from cuakit.apps.web import Ctx, Page, Record, paginate
from cuakit.apps.wiki.blocks import blocks_of, table_of, with_nested
from cuakit.apps.wiki.outline import route_to_block
from cuakit.apps.wiki.state import site
from cuakit.apps.wiki.tree import Tree, is_database, route_of, title_of
from cuakit.apps.wiki.values import Property, properties

HITS_PER_PAGE = 10
MAX_TERMS = 10
EXCERPT_LENGTH, EXCERPT_LEAD = 170, 50
_COMMENT = "~comment"


@cache
def _fold_character(character: str) -> str:
    return {"’": "'", "–": "-", "—": "-"}.get(character) or unicodedata.normalize("NFD", character)[
        0
    ].lower()[0]


def fold(text: str) -> str:
    """Return text without case or accents, and of the same length, so that a match's place carries over."""
    return text.lower() if text.isascii() else "".join(map(_fold_character, text))


def terms_of(query: str) -> list[str]:
    """Split a query into words and "quoted phrases"."""
    found = re.findall(r'"([^"]+)"|([^\s"]+)', fold(query).replace("“", '"').replace("”", '"'))
    return list(
        dict.fromkeys(filter(None, (phrase.strip() or word.rstrip("?,.!:") for phrase, word in found)))
    )[:MAX_TERMS]


@dataclass(frozen=True)
class Document:
    """A page's text. Each passage has the id of its block, if it is in one."""

    title: str
    passages: list[tuple[str | None, str]]
    body: str


def _block_passages(block: Record) -> list[str]:
    if block.type == "table":
        return [" | ".join(row) for row in table_of(block)]
    return [block.content, block.properties.caption] if block.type == "image" else [block.content]


# A page is drawn from the same record until the state changes.
_INDEXES = WeakKeyDictionary[Record, dict[str, Document]]()
# A row's record lasts until the row changes. Its text also depends on its database's properties.
_ROW_TEXTS = WeakKeyDictionary[Record, tuple[str, str]]()


def _row_text(row: Record, schema: dict[str, Property], version: str) -> str:
    if _ROW_TEXTS.get(row, ("", ""))[0] != version:
        cells = (f"{prop.name}: {text}" for prop in schema.values() if (text := prop.text(row)))
        _ROW_TEXTS[row] = version, " · ".join(cells)
    return _ROW_TEXTS[row][1]


def _index(state: Record, tree: Tree) -> dict[str, Document]:
    if state in _INDEXES:
        return _INDEXES[state]
    comments = defaultdict[str, list[tuple[str | None, str]]](list)
    for comment in state.comments:
        comments[comment.pageId].append((_COMMENT, f"Comment: {comment.content}"))
    schemas: dict[str, dict[str, Property]] = {
        key: properties(state, page) for key, page in tree.pages.items() if is_database(page)
    }
    index, versions = {}, {key: repr(schema) for key, schema in schemas.items()}
    for key, page in tree.pages.items():
        blocks = with_nested(state, blocks_of(state, page)) if len(page.blockIds) else ()
        passages: list[tuple[str | None, str]] = [
            (block.id, text) for block in blocks for text in _block_passages(block) if text
        ]
        if database := tree.database_of(page):
            passages.append((None, _row_text(page, schemas[database.id], versions[database.id])))
        passages += comments[key]
        index[key] = Document(fold(title_of(page)), passages, fold("\n".join(text for _, text in passages)))
    _INDEXES[state] = index
    return index


def _score(title: str, body: str, terms: list[str]) -> int:
    """Rank a page: the whole title, then a phrase, then words in the title, then words that stand alone."""
    phrase = " ".join(terms)
    score = (
        200 * (title == phrase)
        + 30 * title.startswith(phrase)
        + 50 * (phrase in title)
        + 15 * (phrase in body)
    )
    for term in terms:
        whole = re.compile(rf"\b{re.escape(term)}\b")
        score += (10 + 10 * bool(whole.search(title))) if term in title else 1 + 3 * bool(whole.search(body))
    return score


def marked(text: str, terms: list[str]) -> Markup:
    """Return an excerpt around the first match, with every match marked."""
    pattern = re.compile("|".join(map(re.escape, sorted(terms, key=len, reverse=True))) or "(?!)")
    folded = fold(text)
    first = pattern.search(folded)
    start = max(0, min(first.start() - EXCERPT_LEAD, len(text) - EXCERPT_LENGTH)) if first else 0
    end, html = start + EXCERPT_LENGTH, escape("…" if start else "")
    for found in pattern.finditer(folded, start, end):
        html += Markup("{}<mark>{}</mark>").format(
            text[start : found.start()], text[found.start() : found.end()]
        )
        start = found.end()
    return html + text[start:end] + ("…" if end < len(text) else "")


@dataclass(frozen=True)
class Hit:
    page: Record
    title: Markup
    excerpts: list[Markup]
    route: str


@dataclass(frozen=True)
class Results:
    pages: Page[Record]
    hits: list[Hit]
    note: str  # says how the query was loosened, if it was


def _hit(state: Record, page: Record, document: Document | None, terms: list[str]) -> Hit:
    def weight(passage: tuple[str | None, str]) -> int:
        text = fold(passage[1])
        return sum(term in text for term in terms) + (" ".join(terms) in text)

    best = sorted(filter(weight, document.passages), key=weight, reverse=True)[:2] if document else []
    place = best[0][0] if best and not all(term in fold(page.title) for term in terms) else None
    route = (
        route_of(page, panel="comments")
        if place == _COMMENT
        else route_to_block(state, page, place)
        if place
        else route_of(page)
    )
    return Hit(page, marked(title_of(page), terms), [marked(text, terms) for _, text in best], route)


def _ranked(texts: dict[str, tuple[str, str]], terms: list[str], least: int) -> list[str]:
    """Return the ids of the pages that have at least that many of the terms, the best first."""
    counts = {
        key: sum(term in title or term in body for term in terms) for key, (title, body) in texts.items()
    }
    found = [key for key, count in counts.items() if count >= least]
    return sorted(found, key=lambda key: (-counts[key], -_score(*texts[key], terms)))


def _respelled(texts: dict[str, tuple[str, str]], terms: list[str]) -> list[str]:
    """Replace each word that occurs nowhere with the closest one that does. Numbers and codes stay as typed."""
    everything = "\n".join(text for pair in texts.values() for text in pair)
    words = sorted(set(re.findall(r"[^\W\d_]{3,30}", everything)))
    return [
        term
        if term in everything or not term.isalpha()
        else next(iter(get_close_matches(term, words, 1, 0.78)), term)
        for term in terms
    ]


def _age(page: Record) -> float:
    moment = page.lastEditedDate or page.createdDate
    return -moment.timestamp() if moment else 0


def search(ctx: Ctx, tree: Tree) -> Results:
    """Return the pages that have every word. Failing that, try close spellings, and then some of the words."""
    terms, scope, note = terms_of(ctx.query.get("q", "")), tree.pages.get(ctx.query.get("in", "")), ""
    pages = tree.subtree(scope) if scope else list(tree.pages.values())
    index = _index(ctx.state, tree) if terms else {}
    titles_only = ctx.query.get("only") == "titles"
    pages.sort(key=_age)
    if terms:
        texts = {
            page.id: (index[page.id].title, "" if titles_only else index[page.id].body) for page in pages
        }
        found = _ranked(texts, terms, len(terms))
        if not found and (close := _respelled(texts, terms)) != terms:
            terms, found, note = (
                close,
                _ranked(texts, close, len(close)),
                f"Showing results for “{' '.join(close)}”.",
            )
        if not found and (found := _ranked(texts, terms, 1)):
            note = "No page has all of those words. These have some of them."
        pages = [tree.pages[key] for key in found]
    if ctx.query.get("order") == "edited":
        pages.sort(key=_age)
    shown = paginate(ctx, pages, HITS_PER_PAGE, "hits")
    return Results(
        shown,
        [_hit(ctx.state, page, None if titles_only else index.get(page.id), terms) for page in shown],
        note,
    )


@site.action
def type_query(ctx: Ctx) -> None:
    ctx.go(ctx.here(q=ctx.value[:200], hits=None))


@site.action
def open_best_hit(ctx: Ctx) -> None:
    if hits := search(ctx, Tree(ctx.state)).hits:
        ctx.go(hits[0].route)
