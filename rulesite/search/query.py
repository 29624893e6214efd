"""What was typed, read in the book's own words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rulesite.search.catalogue import Catalogue
from rulesite.search.spelling import Speller
from rulesite.search.words import (
    FILLER,
    Terms,
    pairs,
    phrase_of,
    spellings,
    telling,
    term_of,
    terms,
    words,
)

_MOST_WORDS = 120
_MOST_IDEAS = 48
_SENTENCE = 7  # From this many words, a capital after the first marks a card's name.
_NEAR = 0.8  # what the nearest thing to a slang word is worth
_SYNONYM = 0.5
_UNKNOWN = 6.0  # the weight of a word that the book lacks: that of a rare one
_QUOTED = re.compile(r'["“”„«»]([^"“”„«»]*)["“”„«»]')

Wording = dict[str, float]  # terms, each with its weight
Idea = list[Wording]  # ways to say one thing: a passage gets credit for the best of them


class _Typed(NamedTuple):
    text: str
    term: str
    named: bool = False  # probably part of a card's name


@dataclass(frozen=True)
class Query:
    ideas: list[Idea]
    sequence: Terms  # the terms in order, with the book's names for things
    phrases: list[str]  # as `phrase_of` makes them
    notes: list[str]
    marked: frozenset[str]  # the terms to highlight

    @property
    def weight(self) -> float:
        return sum(max(sum(wording.values()) for wording in idea) for idea in self.ideas)

    @property
    def pairs(self) -> list[str]:
        return list(dict.fromkeys(pairs(self.sequence)))

    @property
    def term_weights(self) -> Wording:
        weights: Wording = {}
        for idea in self.ideas:
            for wording in idea:
                for term, weight in wording.items():
                    weights[term] = max(weight, weights.get(term, 0))
        return weights


class QueryReader:
    """Reads one query."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._rarity = catalogue.rarity
        self._slang = catalogue.slang
        self._notes: list[str] = []
        self._sequence: list[str] = []
        self._marked: set[str] = set()

    def read(self, text: str) -> Query:
        phrases = self._phrases(text)
        if not phrases and (all_terms := terms(text)) and not telling(all_terms):
            phrases = [phrase_of(all_terms)]  # Filler counts only when there is nothing else.
        quoted = {term for phrase in phrases for term in phrase.split()}
        typed = self._joined(list(self._spelt(text, quoted)))
        ideas: list[Idea] = []
        for start, end in self._slang.expressions(tuple(word.term for word in typed)):
            if (idea := self._idea(typed[start:end])) and idea not in ideas:
                ideas.append(idea)
        notes = list(dict.fromkeys(self._notes))
        marked = frozenset(self._marked | quoted)
        return Query(ideas[:_MOST_IDEAS], tuple(self._sequence), phrases, notes, marked)

    def _phrases(self, text: str) -> list[str]:
        """The quoted phrases that the book has. The words of any other are searched loosely."""
        found = []
        for quoted in filter(terms, _QUOTED.findall(text)):
            phrase = phrase_of(terms(quoted))
            if any(phrase in passage.wording for passage in self._catalogue.passages.values()):
                found.append(phrase)
            else:
                self._notes.append(f"“{quoted.strip()}”: no rule has these exact words")
        return found

    def _spelt(self, text: str, quoted: set[str]) -> Iterator[_Typed]:
        found = list(words(text))[:_MOST_WORDS]
        spans = self._slang.expressions(tuple(word.term for word in found))
        in_slang = {at for start, end in spans if end - start > 1 for at in range(start, end)}
        for at, word in enumerate(found):
            typed = text[word.start : word.end]
            named = at > 0 and typed.istitle() and len(found) >= _SENTENCE
            if at in in_slang or word.term in quoted or self._knows(word.term):
                yield _Typed(typed, word.term, named)
            else:
                yield from self._mended(typed, named=named, unfinished=word.end == len(text))

    def _knows(self, term: str) -> bool:
        known = (FILLER, self._rarity.counts, self._slang.translations, self._slang.synonyms)
        return any(term in terms for terms in known)

    def _mended(self, typed: str, *, named: bool, unfinished: bool) -> list[_Typed]:
        speller = Speller(self._catalogue.spellings, self._catalogue.capitalised)
        spelling = spellings(typed)[0]
        meant = (unfinished and speller.completion(spelling)) or speller.correction(spelling)
        if named and meant not in self._catalogue.capitalised:
            meant = None
        if meant is None and not named:
            meant = self._split(spelling)
        if meant is None:
            return [_Typed(typed, term_of(typed))]
        shown = meant.capitalize() if meant in self._catalogue.capitalised else meant
        self._notes.append(f"{typed}: showing {shown}")
        return [_Typed(word, term_of(word)) for word in shown.split()]

    def _split(self, word: str) -> str | None:
        """Two words run together, if the book has them side by side."""
        cuts = (f"{word[:at]} {word[at:]}" for at in range(3, min(len(word) - 2, 15)))
        return next((cut for cut in cuts if " ".join(terms(cut)) in self._rarity), None)

    def _joined(self, typed: list[_Typed]) -> list[_Typed]:
        """Mends one word typed as two: "life steal"."""
        result: list[_Typed] = []
        for word in typed:
            if result and (whole := self._as_one(result[-1], word)):
                result[-1] = whole
            else:
                result.append(word)
        return result

    def _as_one(self, first: _Typed, second: _Typed) -> _Typed | None:
        text, counts = first.text + second.text, self._rarity.counts
        if not text.isalpha() or FILLER & {first.term, second.term}:
            return None
        term = term_of(text)
        if term == first.term or counts[term] <= counts[f"{first.term} {second.term}"]:
            return None
        return _Typed(text, term)

    def _idea(self, typed: list[_Typed]) -> Idea:
        key = " ".join(word.term for word in typed)
        literal = telling(word.term for word in typed)
        translation = self._slang.translations.get(key)
        if translation and not translation.exact and typed[0].named:
            translation = None
        meant = [telling(terms(w)) for w in translation.wordings] if translation else []
        self._marked.update(literal, *meant)
        if translation and not (len(typed) == 1 and key in self._catalogue.own_terms):
            verb = "this game says" if translation.exact else "showing"
            said = " ".join(word.text for word in typed)
            self._notes.append(f"{said}: {verb} {', '.join(translation.wordings)}")
        if translation and translation.exact:
            self._sequence += meant[0]
            own = self._wording(meant[0])
            return list(filter(None, [own, self._wording(literal, sum(own.values()))]))
        self._sequence += literal
        own = self._wording(literal)
        # Another way to say it is never worth more than the way it was said.
        most = sum(own.values()) if len(own) == len(literal) else _UNKNOWN
        synonyms = (telling(terms(other)) for other in self._slang.synonyms.get(key, ()))
        idea = [
            own,
            *(self._wording(other, most, _NEAR) for other in meant),
            *(self._wording(other, most, _SYNONYM if own else _NEAR) for other in synonyms),
        ]
        return list(filter(None, idea))

    def _wording(self, wanted: Terms, most: float | None = None, share: float = 1) -> Wording:
        weights = {term: self._rarity.of(term) for term in wanted if term in self._rarity}
        if weights and most is not None:
            share *= min(1, most / sum(weights.values()))
        return {term: weight * share for term, weight in weights.items() if share}
