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
STATS["unspent nekthar"] = STATS.pop("nekthar")
ZONES = {zone.name.lower(): zone for zone in v.Zone} | {zone.lower(): zone for zone in v.Zone}
_NOUNS = {noun.lower(): noun for noun in v.Noun} | {"garrison upgrade": v.Noun.GARRISON_UPGRADE}
_NAMES = {name.lower(): name for name in Named} | {"that roll": Named.THE_ROLL}
_VARIABLES = {word.lower(): word for word in v.Variable} | {"the excess": v.Variable.EXCESS}
LINKS = {link.lower(): link for link in v.Link}
LINKS["made against"] = LINKS.pop("against")
POSSESSIONS: dict[str, v.Role | v.Ethos] = {
    "a soma": v.Role.WITH_SOMA,
    "an hp value": v.Role.WITH_HP,
    "different names": v.Role.DIFFERENT_NAMES,
    "one target": v.Role.SINGLE_TARGET,
    "a deployment ethos": v.Ethos.DEPLOYMENT,
    "a permanent ethos": v.Ethos.PERMANENT,
    "an attack ethos": v.Ethos.ATTACK,
    "a defense ethos": v.Ethos.DEFENSE,
}
_STATES: dict[str, v.Quality] = {
    **{side: side for side in v.Side},
    **{position.lower(): position for position in v.Position},
    **{role: role for role in v.Role},
}
_TRAITS = {trait.lower(): trait for trait in v.Trait}
_DEEDS = {f"{deed.lower()} this way": deed for deed in v.Deed}
_PHASES = {"turn": (), "play phase": v.PLAY_PHASES} | {p.lower(): (p,) for p in v.Phase}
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


def filtered(phrase: Phrase, filters: tuple[Token | v.AnyOf, ...]) -> Phrase:
    """Two sides or two positions are refused here, where the word to blame is known."""
    others: list[v.Quality] = []
    for word in filters:
        if isinstance(word, v.AnyOf) or word not in _FILTERS:
            others.append(word if isinstance(word, v.AnyOf) else _STATES[word])
            continue
        field, value = _FILTERS[word]
        if (earlier := getattr(phrase, field)) and earlier != value:
            message = f"Nothing is both {earlier.lower()} and {word}."
            raise Mistake(word, message, "Keep one of them, or write an instruction for each.")
        phrase = replace(phrase, **{field: value})
    return replace(phrase, qualities=(*others, *phrase.qualities))


class PhraseTransformer(ScenarioTransformer):
    # Rules that only say which of several keywords was used, or only stand for another rule.
    keyword = position = end = adjective = card_noun = other_noun = ScenarioTransformer.same
    person = zone = relation = stat = variable = stat_of = ScenarioTransformer.same
    anybody = owner = pointer = its_player = player_of = or_noun = ScenarioTransformer.same
    chosen_by = extreme = possession = deed = link = state_word = ScenarioTransformer.same
    whose_time = trait = ScenarioTransformer.same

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

    def that(self, pointer: Token, noun: Token) -> v.That:
        ordinal = pointer.removeprefix("the ").removesuffix("-named")
        nth = v.ORDINALS.index(ordinal) + 1 if ordinal in v.ORDINALS else 0
        return v.That(0, _NOUNS.get(noun), nth, several=pointer == "those")

    def player_of_obj(self, role: Token, subject: Selector) -> v.PlayerOf:
        return v.PlayerOf(subject, owner="owner" in role)

    def player_of_that(self, that: v.That, role: Token) -> v.PlayerOf:
        return self.player_of_obj(role, that)

    def noun(self, species: Token | None, first: Token, *others: Token) -> Phrase:
        or_nouns = tuple(_NOUNS[word.removeprefix("or ")] for word in others)
        return Phrase(_NOUNS[first], species=plain(species) if species else None, or_nouns=or_nouns)

    def noun_of_no_card(self, *nouns: Token) -> Phrase:
        return self.noun(None, *nouns)

    def described(
        self,
        noun: Phrase,
        where: Fields | None,
        clauses: tuple[v.Quality, ...],
        chooser: Selector | None,
        linked: v.Quality | None,
    ) -> Phrase:
        qualities = (*clauses, linked) if linked else clauses
        return replace(noun, **(where or {}), qualities=qualities, chooser=chooser)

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

    def q_end(self, end: Token, count: Amount | None) -> Fields:
        return {"quantifier": v.Quantifier(end), "count": 1 if count is None else count}

    def where(self, owner: Owner, zone: Token) -> Fields:
        return {"zone": ZONES[zone], "whose": named_owner(owner)}

    def some_person(self, which: Token, person: Token) -> Phrase:
        return Phrase(_NOUNS[person], v.Quantifier.ALL if which == "each" else v.Quantifier(which))

    def controlled_by(self, player: Selector) -> Fields:
        return {"whose": player}

    # Qualities

    def clauses(self, *qualities: v.Quality) -> tuple[v.Quality, ...]:
        return qualities

    def either_adjective(self, *words: Token) -> v.AnyOf:
        return v.AnyOf(tuple(_STATES[word] for word in words if word != "or"))

    def state_quality(self, word: Token) -> v.Quality:
        return _STATES[word]

    def noun_quality(self, noun: Token) -> v.Noun:
        return _NOUNS[noun]

    def species_quality(self, species: Token) -> v.OfSpecies:
        return v.OfSpecies(plain(species))

    def stat_test(self, stat: Token, relation: Token, amount: Amount) -> v.Test:
        return v.Test(STATS[stat], str(relation), amount)

    def extreme_test(self, extreme: Token, stat: Token) -> v.Extreme:
        return v.Extreme(STATS[stat], highest=extreme == "the highest")

    keyword_test = staticmethod(keyword_of)

    def possessed(self, words: Token) -> v.Quality:
        return POSSESSIONS[words]

    def called(self, name: Token) -> v.Called:
        return v.Called(plain(name))

    def this_way(self, words: Token) -> v.ThisWay:
        return v.ThisWay(_DEEDS[words])

    such = v.Such

    def linked(self, link: Token, other: Selector) -> v.Quality:
        if link == "other than":
            return v.Not(v.Linked(v.Link.AMONG, other))
        return v.Linked(LINKS[link], other)

    # These three also join conditions.

    opposite = v.Not

    def all_of(self, *parts: object) -> v.AllOf:
        return v.AllOf(parts)

    def any_of(self, *parts: object) -> v.AnyOf:
        return v.AnyOf(parts)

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

    def greatest(self, extreme: Token, stat: Token, subject: Selector) -> v.Greatest:
        return v.Greatest(STATS[stat], subject, highest=extreme == "the highest")

    def variety(self, trait: Token, subject: Selector) -> v.Variety:
        return v.Variety(_TRAITS[trait], subject)

    def total(self, *parts: Amount) -> v.Total:
        return v.Total(parts)

    taken_away = staticmethod(negative)
    multiplied = v.Times

    def times_number(self, each: Amount, subject: Selector) -> v.Times:
        return v.Times(each, v.ValueOf(None, subject))

    def divided(self, amount: Amount, over: Token, rounded_up: Token | None) -> v.Scaled:
        return v.Scaled(amount, over=int(over), round_up=bool(rounded_up))

    # Conditions

    fits = v.Fits

    def fits_not(self, subject: Selector, quality: v.Quality) -> v.Condition:
        """None of the things is so, whether or not `each` is written."""
        if isinstance(quality, v.Position):
            return v.Is(subject, quality, negated=True)
        one = replace(subject, every=False) if isinstance(subject, Phrase) else subject
        return v.Not(v.Fits(one, quality))

    during_turn = v.During

    def during_theirs(self, time: Token, whose: Selector | None) -> v.During:
        return v.During(whose, _PHASES[time])

    def during(self, whose: Token, time: Token) -> v.During:
        players: dict[str, Selector] = {
            "it is your": Named.YOU,
            "it is an opponent 's": Phrase(v.Noun.OPPONENT, v.Quantifier.CHOSEN),
        }
        return v.During(players[whose], _PHASES[time])
