"""Aids to reading a book: its lists, the links in its text, and what to show beside a rule."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from textwrap import shorten

from rules_text.books import Gap, RuleQuestion, gaps, rule_questions
from rules_text.model import (
    PRINCIPLES,
    Book,
    Kind,
    Passage,
    Reference,
    Style,
    covers,
    find_references,
    normalise,
    slug,
)
from rulesite.reference.cards import bare_keyword, short_name
from rulesite.reference.lookup import (
    card_chapters,
    children,
    defining_rule,
    descendants,
    is_entry,
    keyword_rules,
    lineage,
    number_of,
    passage_at,
)
from rulesite.reference.wording import official_text_at, wordings
from scenario_dsl import Scenario, load
from scenario_dsl.library import library_files

_LONGEST_LABEL = 70
_BOARDS_TOPIC = "rule-questions"
_WORD = re.compile(r"[^\W_]+")
_PARAMETER = re.compile(r" [XN]$| \(.*")  # "Burn X" is mentioned as "Burn 2".
_IN_A_SENTENCE = re.compile(r"[\w,;)] $")
_PREFERRED = (Kind.KEYWORD, Kind.GLOSSARY, Kind.TERM)  # where entries share a name
_EVERYDAY = 0.03  # A term in more than this share of the passages is an everyday word.


def contents(book: Book) -> list[str]:
    """The chapters; where only headings are numbered, every one of those."""
    listed = descendants(book, None) if book.is_itemised else children(book, None)
    indexed = card_chapters(book)
    return [passage.id for passage in listed if not is_entry(passage) and passage.id not in indexed]


def keywords(book: Book) -> list[Passage]:
    return _alphabetical(book, Kind.KEYWORD) or _by_title(book, keyword_rules(book))


def terms(book: Book) -> list[Passage]:
    return _alphabetical(book, Kind.TERM)


def entries_by_letter(book: Book) -> dict[str, list[Passage]]:
    letters: dict[str, list[Passage]] = {}
    for entry in _alphabetical(book, Kind.GLOSSARY):
        letters.setdefault(slug(book.title_of(entry.id))[:1].upper(), []).append(entry)
    return dict(sorted(letters.items()))


def _alphabetical(book: Book, kind: Kind) -> list[Passage]:
    found = (passage for passage in descendants(book, None) if passage.kind is kind)
    return _by_title(book, [passage for passage in found if passage.parent != PRINCIPLES])


def _by_title(book: Book, passages: list[Passage]) -> list[Passage]:
    return sorted(passages, key=lambda passage: book.title_of(passage.id).casefold())


def is_rule_number(query: str) -> bool:
    citation = normalise(query)
    has_parts = "." in citation or "(" in citation
    return citation[:1].isdigit() and has_parts and " " not in citation


def linked_pieces(book: Book, text: str, within: str | None) -> Iterator[tuple[str, str | None]]:
    """The text in order, each piece with the id that it refers to, if any."""
    done = 0
    for reference in find_references(text, book, within):
        yield text[done : reference.start], None
        yield text[reference.start : reference.end], reference.target
        done = reference.end
    yield text[done:], None


def glossed_pieces(
    book: Book, text: str, within: str, seen: set[str]
) -> Iterator[tuple[str, str | None, str | None]]:
    """The text in order, each piece with the rule that it cites or the term that it first names."""
    for piece, cited in linked_pieces(book, text, within):
        done = 0
        for term in () if cited else _terms_of(book).first_mentions(piece, within, seen):
            yield piece[done : term.start], None, None
            yield piece[term.start : term.end], None, term.target
            done = term.end
        yield piece[done:], cited, None


def restates(book: Book, citation: str) -> str | None:
    """The main statement of the rule that this one says again."""
    passage = book.plain.get(citation) if book.plain else None
    return passage.restates if passage else None


def restated_in(book: Book, citation: str) -> list[str]:
    """The other places that say again what this one says, apart from the main statement."""
    groups = _restatements(book)
    found = [*groups.get(citation, ()), *groups.get(restates(book, citation) or "", ())]
    return [other for other in found if other != citation]


@lru_cache(maxsize=16)
def _restatements(book: Book) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for passage in book.plain.passages if book.plain else ():
        if passage.restates:
            groups.setdefault(passage.restates, []).append(passage.id)
    return groups


def label_of(book: Book, citation: str) -> str:
    """Its title or, in a book that gives it none, its opening words."""
    if title := book.title_of(citation):
        return title
    blocks = passage_at(book, citation).blocks
    text = " ".join(
        b.line.rstrip(":") + ":" if b.style is Style.SUBHEAD else b.line for b in blocks
    )
    return shorten(text[:200], _LONGEST_LABEL, placeholder="…")


def topic_of(book: Book, citation: str) -> str:
    """For a rule with no title, the nearest title above it."""
    titles = [book.title_of(passage.id) for passage in lineage(book, citation)]
    return "" if titles[-1] else next(filter(None, reversed(titles)), "")


def citation_text(book: Book, citation: str) -> str:
    """What a judge pastes. It names the edition only if that edition has the rule."""
    name = f"rule {citation}" if number_of(citation) else f"rules, “{book.title_of(citation)}”"
    if book.card_of(citation):
        name = f"card notes, {short_name(book, citation)}"
    official = official_text_at(book, citation)
    edition = f" (edition {official.label})" if official else ""
    return f"{book.title} {name}{edition}"


def has_text(book: Book, citation: str) -> bool:
    return any(wording.blocks for wording in wordings(book, citation))


def keyword_rule(book: Book, keyword: str) -> str | None:
    """The rule that is named after a keyword, which may be followed by an amount."""
    titles = ((rule.id, rule.title) for rule in keyword_rules(book))
    wanted = bare_keyword(keyword).casefold()
    return next((id_ for id_, title in titles if title.casefold() == wanted), None)


def questions_on(game: str, citation: str) -> list[RuleQuestion]:
    return [question for question in rule_questions(game).values() if citation in question.rules]


def gaps_in(game: str, citation: str) -> list[Gap]:
    return [gap for gap in gaps(game).values() if citation in gap.rules]


@cache
def question_boards(game: str) -> dict[tuple[str, str], list[Scenario]]:
    """The library's boards, by the question that they are tagged with and the reading taken."""
    paths = (path for path in library_files(game) if path.stem == _BOARDS_TOPIC)
    scenarios = [scenario for path in paths for scenario in load(path)]
    boards: dict[tuple[str, str], list[Scenario]] = {}
    for question in rule_questions(game).values():
        for scenario in scenarios:
            if question.id in scenario.tags:
                reading = scenario.readings.get(question.id, question.default)
                boards.setdefault((question.id, reading), []).append(scenario)
    return boards


class _Terms:
    """Game terms in running text: which words lead to a glossary or keyword entry."""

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
def _terms_of(book: Book) -> _Terms:
    return _Terms(book)
