"""A message's text as HTML: emphasis, code, quotes, links, mentions and search highlights."""

from __future__ import annotations

import re
from collections.abc import Sequence

from markupsafe import Markup, escape

from cuakit.apps.channels.people import PICKED_MENTION, People
from cuakit.apps.web import emoji_of

_MARKUP = re.compile(
    r"```\n?(?P<pre>(?s:.{1,4000}?))```\n?"
    r"|`(?P<code>[^`\n]{1,500})`"
    r"|(?P<picked>@\[[^\]:\n]{1,80}:[^\]\n]{0,80}\])"
    r"|\[(?P<label>[^\[\]\n]{1,200})\]\((?P<target>[^\s()]{1,500})\)"
    r"|(?P<address>https?://[^\s<>]*[^\s<>.,;:!?)'\"*_~])"
    r"|^> ?(?P<blockquote>.+)\n?"
    r"|\*\*(?P<strong>\S.{0,500}?)\*\*"
    r"|(?<![\w*])(?P<mark>[*_])(?P<em>[^\s*_].{0,500}?)(?<!\s)(?P=mark)(?!\w)"
    r"|(?<![\w~])(?P<tildes>~~?)(?P<s>[^\s~].{0,500}?)(?<!\s)(?P=tildes)(?!\w)"
    r"|(?<![\w@])@(?=(?P<typed>\w[\w.' -]{0,80}))"
    r"|(?<!\w):(?P<emoji>[a-z0-9_+-]{2,30}):",
    re.MULTILINE,
)
_MAX_DEPTH = 4
_EVERYONE = re.compile(r"(channel|here|everyone)\b")
_MENTION = Markup('<span class="mention">{}</span>')
_LINK = Markup('<a href="{0}" data-tip="{0}">{1}</a>')


class Formatter:
    """Turns text into HTML, and marks the `terms` of a search in it."""

    def __init__(self, people: People, terms: Sequence[str] = ()) -> None:
        self._people = people
        longest_first = sorted(terms, key=len, reverse=True)
        self._terms = re.compile(f"({'|'.join(map(re.escape, longest_first))})", re.I) if terms else None

    def marked(self, text: str) -> Markup:
        """Return plain text, with the terms marked."""
        parts = self._terms.split(text) if self._terms else [text]
        return Markup().join(Markup("<mark>{}</mark>").format(p) if n % 2 else p for n, p in enumerate(parts))

    def shortened(self, text: str, length: int) -> str:
        """Return at most `length` characters of the text, from around the first term in it."""
        if len(text) <= length:
            return text
        found = self._terms.search(text) if self._terms else None
        start = found.start() - length // 4 if found and found.end() > length else 0
        return f"{'…' * (start > 0)}{text[start : start + length]}{'…' * (start + length < len(text))}"

    def html(self, text: str, depth: int = 0) -> Markup:
        parts, position = [], 0
        while depth < _MAX_DEPTH and (found := _MARKUP.search(text, position)):
            parts.append(self.marked(text[position : found.start()]))
            position = found.end()
            if found["typed"]:
                name = self._name_at_start(found["typed"])
                parts.append(_MENTION.format(self.marked(f"@{name}")) if name else escape("@"))
                position += len(name)
            else:
                parts.append(self._element(found, depth))
        return Markup().join([*parts, self.marked(text[position:])])

    def _name_at_start(self, words: str) -> str:
        if person := self._people.typed_mention(words):
            return person[1]
        everyone = _EVERYONE.match(words)
        return everyone[0] if everyone else ""

    def _element(self, found: re.Match[str], depth: int) -> Markup:
        for tag in ("pre", "code"):
            if found[tag]:
                return Markup("<{0}>{1}</{0}>").format(tag, self.marked(found[tag]))
        for tag in ("blockquote", "strong", "em", "s"):
            if found[tag]:
                return Markup("<{0}>{1}</{0}>").format(tag, self.html(found[tag], depth + 1))
        if mention := PICKED_MENTION.fullmatch(found[0]):
            return _MENTION.format(self.marked(self._people.label(mention)))
        target = found["target"] or found["address"] or ""
        if target.startswith(("http://", "https://", "mailto:")):
            return _LINK.format(target, self.marked(found["label"] or target))
        return self.marked(emoji_of(found[0]) if found["emoji"] else found[0])
