"""Builds the trees of objects, amounts and conditions."""

from dataclasses import dataclass, replace
from typing import Any

from lark import Token

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import Amount, Named, Phrase, Selector, Stat
from scenario_dsl.syntax import MAX_NUMBER, Mistake, Ref, ScenarioTransformer, plain

#: Some of the fields of a `Phrase`, or of a `Move`.
Fields = dict[str, Any]
#: A token is `a`, `any` or `the`, which name nobody.
Owner = Selector | Token | None

STATS = {stat.name.lower().replace("_", " "): stat for stat in Stat}
ZONES = {zone.name.lower(): zone for zone in v.Zone} | {zone.lower(): zone for zone in v.Zone}
_NOUNS = {noun.lower(): noun for noun in v.Noun} | {"garrison upgrade": v.Noun.GARRISON_UPGRADE}
_NAMES = {name.lower(): name for name in Named} | {"that roll": Named.THE_ROLL}
_VARIABLES = {word.lower(): word for word in v.Variable} | {"the excess": v.Variable.EXCESS}
_FILTERS: dict[str, tuple[str, Any]] = {
    "other": ("other", True),
    **{side: ("side", side) for side in v.Side},
    **{position.lower(): ("position", position) for position in v.Position},
}


@dataclass(frozen=True, eq=False)
class BoardCard(v.Particular):
    ref: Ref | None = None


@dataclass(frozen=True, eq=False)
class Marked:
    """Stands in a tree for a piece that may be found at fault, with the word to blame for it."""

    place: Token
    piece: object


def position_of(word: str) -> v.Position:
    return v.Position[word.upper()]


def keyword_of(word: str) -> v.Keyword:
    return v.Keyword[word.upper()]


def stat_in(words: str) -> Stat:
    """From `the attack of`."""
    return STATS[words.removeprefix("the ").removesuffix(" of")]


def named_owner(owner: Owner) -> Selector | None:
    return None if isinstance(owner, Token) else owner


def negative(amount: Amount) -> Amount:
    return -amount if isinstance(amount, int) else v.Scaled(amount, times=-1)


def _counted(count: Amount, target: Token | None, **more: bool) -> Fields:
    quantifier = v.Quantifier.TARGET if target else v.Quantifier.CHOSEN
    return {"quantifier": quantifier, "count": count, **more}


def filtered(phrase: Phrase, filters: tuple[Token, ...]) -> Phrase:
    """No tree can hold two sides or two positions, so that is refused here."""
    for word in filters:
        field, value = _FILTERS[word]
        if (earlier := getattr(phrase, field)) and earlier != value:
            message = f"Nothing is both {earlier.lower()} and {word}."
            raise Mistake(word, message, "Keep one of them, or write an instruction for each.")
        phrase = replace(phrase, **{field: value})
    return phrase


class PhraseTransformer(ScenarioTransformer):
    # Rules that only say which of several keywords was used, or only stand for another rule.
    keyword = position = end = plain_filter = card_noun = other_noun = ScenarioTransformer.same
    person = zone = relation = stat = variable = stat_of = ScenarioTransformer.same
    anybody = owner = whose = ScenarioTransformer.same

    # Objects

    def this(self) -> Named:
        return Named.THIS

    def your(self) -> Named:
        return Named.YOU

    def fixed_name(self, word: Token) -> Named:
        return _NAMES[word]

    possessor = fixed_name

    def pinned_card(self, name: Token, copy: Token | None) -> BoardCard:
        ref = Ref(name, str(name), copy=int(copy) if copy else None)
        return BoardCard(v.Noun.CARD, called=str(name), ref=ref)

    def pinned_owned(self, player: Token, name: Token) -> BoardCard:
        return BoardCard(v.Noun.CARD, called=str(name), ref=Ref(name, str(name), str(player)))

    def pinned_capital(self, player: Token) -> BoardCard:
        return BoardCard(v.Noun.CAPITAL, ref=Ref(player, player=str(player), special="capital"))

    def pinned_player(self, player: Token) -> BoardCard:
        return BoardCard(v.Noun.PLAYER, ref=Ref(player, player=str(player)))

    def noun(self, *words: Token | None) -> Fields:
        species = words[0] if len(words) == 2 else None
        return {"noun": _NOUNS[str(words[-1])], "species": plain(species) if species else None}

    def described(self, noun: Fields, where: Fields | None, test: Fields | None) -> Phrase:
        return Phrase(**noun, **(where or {}), **(test or {}))

    def bare(self, *parts: Any) -> Phrase:
        return filtered(parts[-1], parts[:-1])

    ready_phrase = bare

    def quantified(self, quantifier: Fields, *parts: Phrase | Token) -> Phrase:
        return replace(self.bare(*parts), **quantifier)

    def top_cards(self, count: Amount | None, owner: Owner) -> Phrase:
        unnamed = Named.YOU if owner == "the" else Phrase(v.Noun.PLAYER, v.Quantifier.CHOSEN)
        top = Phrase(v.Noun.CARD, v.Quantifier.TOP, 1 if count is None else count)
        return replace(top, zone=v.Zone.DECK, whose=named_owner(owner) or unnamed)

    def q_target(self) -> Fields:
        return {"quantifier": v.Quantifier.TARGET}

    q_count = staticmethod(_counted)

    def q_up_to(self, count: Amount, target: Token | None) -> Fields:
        return _counted(count, target, up_to=True)

    def q_exactly(self, count: Amount, target: Token | None) -> Fields:
        return _counted(count, target, exactly=True)

    def q_any_number(self, target: Token | None) -> Fields:
        return _counted(MAX_NUMBER, target, up_to=True)

    def q_another(self, target: Token | None) -> Fields:
        return _counted(1, target, other=True)

    def q_one(self, target: Token | None) -> Fields:
        return _counted(1, target)

    def q_random(self, count: Amount = 1) -> Fields:
        return {"quantifier": v.Quantifier.RANDOM, "count": count}

    q_one_random = q_random

    def q_all(self) -> Fields:
        return {"every": True}

    def q_end(self, end: Token) -> Fields:
        return {"quantifier": v.Quantifier(end)}

    def where(self, owner: Owner, zone: Token) -> Fields:
        return {"zone": ZONES[zone], "whose": named_owner(owner)}

    def some_person(self, which: Token, person: Token) -> Phrase:
        return Phrase(_NOUNS[person], v.Quantifier.ALL if which == "each" else v.Quantifier(which))

    def stat_test(self, stat: Token, relation: Token, amount: Amount) -> Fields:
        return {"test": v.Test(STATS[stat], str(relation), amount)}

    def keyword_test(self, keyword: Token) -> Fields:
        return {"keyword": keyword_of(keyword)}

    def name_test(self, name: Token) -> Fields:
        return {"name": plain(name)}

    # Amounts

    def simple_amount(self, word: Token) -> Amount:
        return int(word) if word.type == "NUMBER" else _VARIABLES[word]

    count = simple_amount

    def number_of(self, subject: Selector) -> v.ValueOf:
        return v.ValueOf(None, subject)

    def value_of(self, words: Token, subject: Selector) -> v.ValueOf:
        return v.ValueOf(stat_in(words), subject)

    def half(self, amount: Amount, rounded_up: Token | None) -> v.Scaled:
        return v.Scaled(amount, over=2, round_up=bool(rounded_up))

    def twice(self, amount: Amount) -> v.Scaled:
        return v.Scaled(amount, times=2)

    def limited(self, amount: Amount, least: Token, most: Token) -> Marked:
        return Marked(least, v.Limited(amount, int(least), int(most)))

    def position_is(self, subject: Selector, negated: Token | None, position: Token) -> v.Is:
        return v.Is(subject, position_of(position), bool(negated))
