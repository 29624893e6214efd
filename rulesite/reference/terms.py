"""Game terms in running text: which words lead to a glossary or keyword entry."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from rules_text.model import Book, Kind, Passage, Reference, covers
from rulesite.reference.lookup import defining_rule, descendants

_WORD = re.compile(r"[^\W_]+")
_PARAMETER = re.compile(r" [XN]$| \(.*")  # "Burn X" is mentioned as "Burn 2".
_IN_A_SENTENCE = re.compile(r"[\w,;)] $")
_PREFERRED = (Kind.KEYWORD, Kind.GLOSSARY, Kind.TERM)  # where entries share a name
_EVERYDAY = 0.03  # A term in more than this share of the passages is an everyday word.


class Terms:
    def __init__(self, book: Book) -> None:
        self._book = book
        self._entries: dict[tuple[str, ...], Passage] = {}
        entries = (passage for passage in descendants(book, None) if passage.kind in _PREFERRED)
        for entry in sorted(entries, key=lambda entry: _PREFERRED.index(entry.kind)):
            for name in _forms(book.title_of(entry.id)):
                self._entries.setdefault(name, entry)
        self._longest = {name[0]: len(name) for name in sorted(self._entries, key=len)}
        passages = book.leading.passages
        uses = Counter(id_ for p in passages for id_ in {m.target for m in self._mentions(p.text)})
        self._titled = {
            name for rule in book.leading.rules() for name in _forms(book.title_of(rule.id))
        }
        self._everyday = {id_ for id_, count in uses.items() if count > _EVERYDAY * len(passages)}

    def first_mentions(self, text: str, within: str, seen: set[str]) -> Iterator[Reference]:
        """The terms in a piece of the passage `within` that are not yet in `seen`, which grows."""
        for mention in self._mentions(text):
            entry = mention.target
            defined_here = covers(defining_rule(self._book, entry) or entry, within)
            if entry in seen or entry == within or defined_here:
                continue
            if self._is_meant(text, mention):
                seen.add(entry)
                yield mention

    def _is_meant(self, text: str, mention: Reference) -> bool:
        """A capital in mid-sentence marks a term.

        Without one it must be uncommon, and a keyword, a phrase or the title of a rule: the "case"
        of "in that case" is none of these.
        """
        before = text[max(mention.start - 2, 0) : mention.start]
        if text[mention.start].isupper() and _IN_A_SENTENCE.search(before):
            return True
        entry = self._book.passage(mention.target)
        if entry is None or entry.kind is Kind.TERM or entry.id in self._everyday:
            return False
        name = tuple(_WORD.findall(text[mention.start : mention.end].lower()))
        return entry.kind is Kind.KEYWORD or len(name) > 1 or name in self._titled

    def _mentions(self, text: str) -> Iterator[Reference]:
        """The longest name at each place, never overlapping."""
        matches = list(_WORD.finditer(text))
        words = tuple(match[0].lower() for match in matches)
        free = 0
        for at, word in enumerate(words):
            if at < free or word not in self._longest:
                continue
            for end in range(min(at + self._longest[word], len(words)), at, -1):
                if entry := self._entries.get(words[at:end]):
                    start, stop = matches[at].start(), matches[end - 1].end()
                    if not re.search(r"[.,;:()]", text[start:stop]):
                        yield Reference(start, stop, entry.id)
                        free = end
                        break


def _forms(title: str) -> list[tuple[str, ...]]:
    """A name's words, singular and plural. A single letter is no name."""
    name = _PARAMETER.sub("", title).lower()
    words = _WORD.findall(name)
    if len(name) < 2 or not words:
        return []
    *first, last = words
    return [(*first, form) for form in (last, f"{last}s", re.sub("y$", "ies", last))]


@lru_cache(maxsize=16)
def terms_of(book: Book) -> Terms:
    return Terms(book)
