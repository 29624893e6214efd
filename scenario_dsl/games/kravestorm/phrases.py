"""Builds the objects, amounts and conditions of card text."""

from dataclasses import replace
from typing import Any

from lark import Token

from engine.kravestorm.vocabulary import (
    Amount,
    Is,
    Keyword,
    Limited,
    Named,
    Noun,
    Phrase,
    Position,
    Quantifier,
    Scaled,
    Selector,
    Side,
    Stat,
    Test,
    ValueOf,
    Variable,
    Zone,
)
from scenario_dsl.games.kravestorm.nodes import Pinned
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.syntax.nodes import Ref
from scenario_dsl.syntax.parser import MAX_NUMBER
from scenario_dsl.syntax.words import plain
from scenario_dsl.table.transformer import TableTransformer

Traits = dict[str, Any]

STATS = {
    "hp": Stat.HP,
    "max hp": Stat.MAX_HP,
    "attack": Stat.ATTACK,
    "printed attack": Stat.PRINTED_ATTACK,
    "cost": Stat.COST,
    "total cost": Stat.TOTAL_COST,
    "attack cost": Stat.ATTACK_COST,
    "garrison limit": Stat.GARRISON_LIMIT,
    "nekthery limit": Stat.NEKTHERY_LIMIT,
    "damage": Stat.DAMAGE,
}
ZONES = {zone.name.lower(): zone for zone in Zone} | {zone.lower(): zone for zone in Zone}
_NOUNS = {noun.lower(): noun for noun in Noun} | {"garrison upgrade": Noun.GARRISON_UPGRADE}
_NAMES = {name.lower(): name for name in Named} | {"that roll": Named.THE_ROLL}
_VARIABLES = {variable.lower(): variable for variable in Variable} | {"the excess": Variable.EXCESS}
_FILTERS: dict[str, tuple[str, Any]] = {
    "other": ("other", True),
    **{side: ("side", side) for side in Side},
    **{position.lower(): ("position", position) for position in Position},
}


def position_of(word: str) -> Position:
    return Position[word.upper()]


def keyword_of(word: str) -> Keyword:
    return Keyword[word.upper()]


def named_owner(owner: Selector | Token | None) -> Selector | None:
    """None for `a`, `any` and `the`, which name nobody."""
    return None if isinstance(owner, Token) else owner


def _counted(count: Amount, target: Token | None, **traits: Any) -> Traits:
    quantifier = Quantifier.TARGET if target else Quantifier.CHOSEN
    return {"quantifier": quantifier, "count": count, **traits}


def filtered(phrase: Phrase, filters: tuple[Token, ...]) -> Phrase:
    for word in filters:
        trait, value = _FILTERS[word]
        if (earlier := getattr(phrase, trait)) and earlier != value:
            message = f"Nothing is both {earlier.lower()} and {word}."
            raise Mistake(word, message, "Keep one of them, or write an instruction for each.")
        phrase = replace(phrase, **{trait: value})
    return phrase


class PhraseBuilder(TableTransformer):
    def _word(self, word: Token) -> Token:
        return word

    # Rules that only say which of several keywords was used.
    card_type = keyword = position = flag = numeric = priced = ethos_label = standing_label = _word
    turn_edge = happening = would = end = plain_filter = card_noun = other_noun = person = _word
    zone = relation = stat = variable = stat_of = object_verb = turning = span = direction = _word
    changed = prohibition = permission = proportion = damage_kind = step = pending_name = _word
    anybody = _word

    # Objects

    def this(self) -> Named:
        return Named.THIS

    def fixed_name(self, word: Token) -> Named:
        return _NAMES[word]

    possessor = fixed_name

    def pinned_card(self, name: Token) -> Pinned:
        return Pinned(Noun.CARD, ref=Ref(name, str(name)))

    def pinned_owned(self, player: Token, name: Token) -> Pinned:
        return Pinned(Noun.CARD, ref=Ref(name, str(name), str(player)))

    def pinned_capital(self, player: Token) -> Pinned:
        return Pinned(Noun.CAPITAL, ref=Ref(player, player=str(player), special="capital"))

    def pinned_player(self, player: Token) -> Pinned:
        return Pinned(Noun.PLAYER, ref=Ref(player, player=str(player)))

    def noun(self, *words: Token | None) -> Traits:
        species = words[0] if len(words) == 2 else None
        return {"noun": _NOUNS[str(words[-1])], "species": species and plain(species)}

    def described(self, noun: Traits, where: Traits | None, test: Traits | None) -> Phrase:
        return Phrase(**noun, **(where or {}), **(test or {}))

    def bare(self, *parts: Any) -> Phrase:
        return filtered(parts[-1], parts[:-1])

    ready_phrase = bare

    def quantified(self, quantifier: Traits, *parts: Any) -> Phrase:
        return replace(filtered(parts[-1], parts[:-1]), **quantifier)

    def top_cards(self, count: Amount | None, owner: Selector | Token) -> Phrase:
        anybodys = Phrase(Noun.PLAYER, Quantifier.CHOSEN)
        whose = (Named.YOU if owner == "the" else anybodys) if isinstance(owner, Token) else owner
        return Phrase(
            Noun.CARD, Quantifier.TOP, 1 if count is None else count, zone=Zone.DECK, whose=whose
        )

    def q_target(self) -> Traits:
        return {"quantifier": Quantifier.TARGET}

    def q_count(self, count: Amount, target: Token | None) -> Traits:
        return _counted(count, target)

    def q_up_to(self, count: Amount, target: Token | None) -> Traits:
        return _counted(count, target, up_to=True)

    def q_exactly(self, count: Amount, target: Token | None) -> Traits:
        return _counted(count, target, exactly=True)

    def q_any_number(self, target: Token | None) -> Traits:
        return _counted(MAX_NUMBER, target, up_to=True)

    def q_another(self, target: Token | None) -> Traits:
        return _counted(1, target, other=True)

    def q_one(self, target: Token | None) -> Traits:
        return _counted(1, target)

    def q_one_random(self) -> Traits:
        return {"quantifier": Quantifier.RANDOM}

    def q_random(self, count: Amount) -> Traits:
        return {"quantifier": Quantifier.RANDOM, "count": count}

    def q_all(self) -> Traits:
        return {"every": True}

    def q_end(self, end: Token) -> Traits:
        return {"quantifier": Quantifier(end)}

    def where(self, owner: Selector | Token, zone: Token) -> Traits:
        return {"zone": ZONES[zone], "whose": named_owner(owner)}

    def your(self) -> Named:
        return Named.YOU

    def owner(self, whose: Selector | Token) -> Selector | Token:
        return whose

    whose = owner

    def each_person(self, person: Token) -> Phrase:
        return Phrase(_NOUNS[person])

    def any_person(self, person: Token) -> Phrase:
        return Phrase(_NOUNS[person], Quantifier.CHOSEN)

    def target_person(self, person: Token) -> Phrase:
        return Phrase(_NOUNS[person], Quantifier.TARGET)

    def stat_test(self, stat: Token, relation: Token, amount: Amount) -> Traits:
        return {"test": Test(STATS[stat], str(relation), amount)}

    def keyword_test(self, keyword: Token) -> Traits:
        return {"keyword": keyword_of(keyword)}

    def name_test(self, name: Token) -> Traits:
        return {"name": plain(name)}

    # Amounts

    def simple_amount(self, word: Token) -> Amount:
        return int(word) if word.type == "NUMBER" else _VARIABLES[word]

    count = simple_amount

    def number_of(self, subject: Selector) -> ValueOf:
        return ValueOf(None, subject)

    def value_of(self, words: Token, subject: Selector) -> ValueOf:
        return ValueOf(stat_named_in(words), subject)

    def half(self, amount: Amount, rounded_up: Token | None) -> Scaled:
        return Scaled(amount, over=2, round_up=bool(rounded_up))

    def twice(self, amount: Amount) -> Scaled:
        return Scaled(amount, times=2)

    def limited(self, amount: Amount, least: Token, most: Token) -> Limited:
        if int(least) > int(most):
            raise Mistake(least, "The lower limit comes first.", f"Did you mean {most}-{least}?")
        return Limited(amount, int(least), int(most))

    def position_is(self, subject: Selector, negated: Token | None, position: Token) -> Is:
        return Is(subject, position_of(position), bool(negated))


def stat_named_in(words: str) -> Stat:
    """From `the attack of`."""
    return STATS[words.removeprefix("the ").removesuffix(" of")]
