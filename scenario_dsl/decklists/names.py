"""Which of a list's spellings are one card. Only an imported card list can say for sure."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from scenario_dsl.decklists.ambiguities import Ambiguity, Chooser, Option, in_quotes
from scenario_dsl.decklists.sections import Listing
from scenario_dsl.decklists.vocabulary import CardItem, Terms, Types, squeezed

#: Where a name may end, and a remark, an epithet or a printing begin.
_TAIL = re.compile(r" ?(?://|/|\(|#|\|)| - |(, |: )| (?=[A-Z]{0,4}[0-9]+\b)")
#: What may be a set's code, a rarity or a number, in a form that `cards` does not know.
_CODE = re.compile(
    r"\[[^\]]*\]|\S*[0-9]\S*|(?<=[a-z] )[A-Z]+\b|\b[A-Z]{2,}(?= [A-Z][a-z])|(?<=[a-z])[*†]$"
)
_LOWER_CASE_TAIL = re.compile(r"^(.*[A-Z][\w']*)(?: [a-z]+)+$")
_SERIAL = re.compile(r"[0-9]+|\b(?:[^\W\d]{1,2}|[ivx]+)$")
#: With this many spellings on one stem, they are a family of cards: "Unit 1" to "Unit 9".
_FAMILY = 4
_MOST_SIMILAR = 3


@dataclass
class DistinctCard:
    """All the lines of one card."""

    name: str
    entries: list[Listing] = field(default_factory=list)
    #: Its spellings, `squeezed`, in the list and outside it.
    keys: set[str] = field(default_factory=set)

    @property
    def lines(self) -> tuple[int, ...]:
        return tuple(entry.card.line.number for entry in self.entries)


class _Pair(NamedTuple):
    later: str
    earlier: str
    #: Whether they are likelier to be one card than two.
    same: bool


class Spellings:
    """Built once for a list, from every card that any of its lines may be."""

    def __init__(
        self,
        cards: Iterable[CardItem],
        pooled: Iterable[str],
        are_all: bool,
        said: Iterable[str],
        terms: Terms,
    ) -> None:
        self._terms = terms
        pool = {squeezed(name): name for name in pooled}
        self._outside = {squeezed(name): name for name in said} | pool
        listed = {squeezed(card.spelling): card for card in reversed(list(cards))}
        self._spelt = self._outside | {key: card.spelling for key, card in listed.items()}
        self._real = pool if are_all else {}
        #: For each spelling that is no card's, the one card that it must be a slip for.
        self._meant = _slips(listed, self._real, self._outside) if are_all else {}
        self._pairs = [
            pair
            for pair in _similar_pairs(self._spelt, list(reversed(listed)))
            if not (pair.later in pool and pair.earlier in pool)
            if pair.later not in self._meant and pair.earlier not in self._meant
        ]

    def groups(self, entries: Sequence[Listing], chooser: Chooser) -> list[DistinctCard]:
        by_key: dict[str, DistinctCard] = {}
        for entry in entries:
            key = squeezed(entry.card.spelling)
            # The last word of "Tin Foil" is written like the rest of its name.
            card = entry.card
            name = card.spelling if card.aside.istitle() and card.aside.isalpha() else card.name
            meant = self._meant.get(key, key)
            group = by_key.setdefault(meant, DistinctCard(self._real.get(meant, name)))
            group.entries.append(entry)
            group.keys |= {key, meant}
        for group in by_key.values():
            # What is said of "Ogre" holds for "Ogre (red)", unless the list has both.
            group.keys |= {squeezed(group.entries[0].card.name)} - by_key.keys()
        for pair in self._pairs:
            later, earlier = by_key.get(pair.later), by_key.get(pair.earlier)
            if not later or later is earlier or pair.earlier in later.keys:
                continue
            if not (earlier or pair.earlier in self._outside):
                continue
            if earlier and not pair.same and self._are_listed_apart(later, earlier):
                continue
            if not chooser.choose(self._ambiguity(pair, later, earlier)):
                continue
            if earlier:
                earlier.entries += later.entries
                earlier.keys |= later.keys
                by_key |= {key: earlier for key in later.keys if by_key.get(key) is later}
            else:
                later.keys.add(pair.earlier)
        return _told_apart(list({id(group): group for group in by_key.values()}.values()))

    def _are_listed_apart(self, *groups: DistinctCard) -> bool:
        """The list gives them different types, or one is of the Kit, whose names are alike."""
        kit_names = tuple(self._terms.card_names)
        if any(
            group.entries[0].part == self._terms.kit or squeezed(group.name).endswith(kit_names)
            for group in groups
        ):
            return True
        one, other = (_stated_types(group.entries[0]) for group in groups)
        return bool(one and other and one.isdisjoint(other))

    def _ambiguity(
        self, pair: _Pair, later: DistinctCard, earlier: DistinctCard | None
    ) -> Ambiguity[bool]:
        one, other = self._spelt[pair.later], self._spelt[pair.earlier]
        options = [
            Option(f"the same card as {in_quotes(other)}", True, label="The same card"),
            Option(f"another card than {in_quotes(other)}", False, label="Two different cards"),
        ]
        lines = (group.lines[0] for group in (later, earlier) if group)
        question = f"Is “{one}” the same card as “{other}”?"
        return Ambiguity(question, one, tuple(lines), options if pair.same else options[::-1])


def _slips(
    listed: Mapping[str, CardItem], real: Mapping[str, str], said: Collection[str]
) -> dict[str, str]:
    """A name of which the list says something, such as its type, is taken at its word."""
    by_essence, found = _index(real, str), {}
    for key, card in listed.items():
        if key not in said:
            bare = [squeezed(card.name)] if squeezed(card.name) in real else []
            near = bare or by_essence.get(_essence(card.name))
            near = near or list(_typos(squeezed(card.name), card.name, real))
            if len(near) == 1:
                found[key] = near[0]
    return found


def _stated_types(entry: Listing) -> Types | None:
    return next((label.types for label in entry.card.labels if label.types), entry.types)


def _told_apart(groups: list[DistinctCard]) -> list[DistinctCard]:
    """Two cards of one name are shown with the words that differ."""
    by_name = defaultdict(list)
    for group in groups:
        by_name[squeezed(group.name)].append(group)
    for namesakes in by_name.values():
        if len(namesakes) > 1:
            for group in namesakes:
                group.name = group.entries[0].card.spelling
    return groups


def _similar_pairs(spelt: Mapping[str, str], listed: Sequence[str]) -> Iterator[_Pair]:
    """Pairs each listed spelling with similar ones, from earlier lines or from outside the list."""
    order = dict.fromkeys(spelt, -1) | {key: place for place, key in enumerate(listed)}
    by_essence, kin = _index(spelt, str), _index(spelt, _stem)
    by_words = _index(spelt, _without_codes)
    found: dict[tuple[str, str], bool] = {}
    for key in listed:
        name = spelt[key]
        like = dict.fromkeys(by_essence[_essence(name)][:_FAMILY], False)
        like |= dict.fromkeys(_typos(key, name, spelt), False)
        for part in _shortened(name):
            like |= {k: False for k in by_essence.get(part, [])[:_FAMILY] if order[k] >= 0}
        uncoded = by_words[_essence(_without_codes(name))]
        if len(uncoded) < _FAMILY and not _are_numbered(uncoded, spelt):
            like |= dict.fromkeys(uncoded, True)
        like |= _variants(key, kin[_essence(_stem(name))], spelt)
        for other, same in [each for each in like.items() if each[0] != key][:_MOST_SIMILAR]:
            later, earlier = sorted((key, other), key=lambda each: -order[each])
            found[later, earlier] = found.get((later, earlier), False) or same
    return (_Pair(*keys, same) for keys, same in found.items())


def _index(spelt: Mapping[str, str], part: Callable[[str], str]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for key, name in spelt.items():
        found[_essence(part(name))].append(key)
    return found


def _are_numbered(keys: Collection[str], spelt: Mapping[str, str]) -> bool:
    """As "Unit 1" and "Unit 2" are."""
    ends = [end for key in keys for end in re.findall(r"[0-9]+$|\b[A-Z]$", spelt[key])]
    numbers = sorted(int(end) if end.isdigit() else ord(end) - ord("A") for end in ends)
    return any(numbers == list(range(start, start + len(keys))) for start in (0, 1))


def _without_codes(name: str) -> str:
    words = _LOWER_CASE_TAIL.sub(r"\1", _CODE.sub("", name).strip())
    return words if any(map(str.isalpha, words)) else name


def _stem(name: str) -> str:
    return _TAIL.split(name)[0] or name


def _essence(name: str) -> str:
    """A name without its accents, articles and plurals, and with its words sorted."""
    letters = unicodedata.normalize("NFKD", name.casefold().replace("'", ""))
    words = re.findall(r"\w+", "".join(c for c in letters if not unicodedata.combining(c)))
    kept = [word for word in words if word not in ("the", "of", "and")] or words
    return " ".join(sorted(re.sub(r"(?<=\w{2})(?:i?e?s|[ey])$", "", word) for word in kept))


def _typos(key: str, name: str, spelt: Mapping[str, str]) -> Iterator[str]:
    """Spellings a keystroke or two away. "Unit 7" is no typo for "Unit 8"."""
    slips = 2 if len(key) >= 10 else 1 if len(key) >= 4 else 0
    if re.search("[a-z]", key):  # Another keyboard's letters may look the same.
        slips += len(re.findall("[α-ωа-я]", key))
    unnumbered = _SERIAL.sub("", name.lower())
    for other, *_ in process.extract(key, spelt.keys(), scorer=OSA.distance, score_cutoff=slips):
        if _SERIAL.sub("", spelt[other].lower()) != unnumbered:
            yield other


def _shortened(name: str) -> Iterator[str]:
    """The name without some words at one end, as a name: "Shiny Bog Brute", or just "Brute"."""
    words = re.findall(r"[\w']+", name)
    for cut in range(1, min(len(words), 8)):
        yield _essence(" ".join(words[:cut]))
        yield _essence(" ".join(words[cut:]))


def _variants(key: str, kin: Collection[str], spelt: Mapping[str, str]) -> dict[str, bool]:
    """Spellings with the same stem, and for each whether it is likelier to be the same card."""
    bare = [other for other in kin if _stem(spelt[other]) == spelt[other]]
    tail = _TAIL.search(spelt[key])
    if not tail:
        return {}
    same = bool(re.search(r"[(#]| - ", tail[0]))
    if bare:
        return dict.fromkeys(bare, same)
    # "Zed, the Bold" and "Zed, the Meek" are two cards, and so are "Unit 1" and "Unit 2".
    if tail[1] or len(kin) >= _FAMILY or _are_numbered(kin, spelt):
        return {}
    return dict.fromkeys(kin, same)
