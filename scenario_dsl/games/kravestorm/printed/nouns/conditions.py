"""Conditions, and what a condition or a relative clause says of its subject."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from engine.kernel import parts_of
from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import (
    Amount,
    Comparison,
    Condition,
    Ethos,
    Named,
    Noun,
    Phrase,
    Quantifier,
    Stat,
    ValueOf,
    Variable,
    Zone,
)
from scenario_dsl.games.kravestorm.printed.nouns.amounts import STATS, Trait, ValueReader, count
from scenario_dsl.games.kravestorm.printed.nouns.context import PLAYERS, Thing, having, is_anyone
from scenario_dsl.games.kravestorm.printed.nouns.descriptions import Nominal, Place, Refinement
from scenario_dsl.games.kravestorm.printed.nouns.objects import is_or_more
from scenario_dsl.games.kravestorm.printed.nouns.references import DEEDS, ORDINALS
from scenario_dsl.printed import Bar, trees

_SEVERAL = ("they", "those", "these", "both")
_SOME = Bar(">=", 1)


class Tested(NamedTuple):
    """ "Three or more Kravers"."""

    bar: Bar
    phrase: Phrase


def negated(condition: Condition, negation: object = True) -> Condition:
    return v.Not(condition) if negation else condition


class ConditionReader(ValueReader):
    _than_any = False

    def such_that(self, trait: Trait) -> Refinement:
        return lambda phrase: self.having(self._quality_from(trait, phrase))(phrase)

    def _quality_from(self, trait: Trait, phrase: Phrase) -> v.Quality:
        own = v.That(phrase.label)
        self.mention(self.described(phrase))
        condition = trait.of(own)
        self.forget(phrase.label)
        return _as_quality(condition, own)

    # Conditions

    def is_so(self, thing: Thing, trait: Trait) -> Condition:
        is_indefinite = isinstance(thing, Phrase) and thing.quantifier is Quantifier.CHOSEN
        if not is_indefinite and not getattr(thing, "every", False):
            is_plural = self.span[0].text in _SEVERAL or self.says("are", "were")
            if is_plural and not trait.takes_any and not self.is_player(thing):
                raise self.unreadable("This may ask it of all of them, or of each in turn.")
            return trait.of(thing)
        least = -thing.count if is_or_more(thing) else thing.count
        each = replace(thing, quantifier=Quantifier.ALL, count=1, every=False, exactly=False)
        if thing.up_to or (trait.takes_any and (least != 1 or thing.every)):
            raise self.misfit()
        self.unmentioned(thing)
        if trait.takes_any:
            return trait.of(each)
        quality = self._quality_from(trait, each)
        if thing.every:
            return Comparison(count(having(each, v.Not(quality))), "=", 0)
        return Comparison(count(self.having(quality)(each)), "=" if thing.exactly else ">=", least)

    def one_or_more_things(self) -> Bar:
        return _SOME

    def no_things(self) -> Bar:
        return Bar("=", 0)

    def another_thing(self) -> Refinement:
        return self.other_than_that("another")

    def number_of_things(self, how_many: Bar | Refinement, nominal: Nominal) -> Tested:
        if self._joins_by_and:
            raise self.misfit()
        phrase = self.all_such(nominal)
        if not isinstance(how_many, Bar):
            return Tested(_SOME, how_many(phrase))
        is_a_bare_number = len(self.span) > 1 and self.span[0].number is not None
        if is_a_bare_number and how_many.relation == "=" and how_many.amount != 0:
            raise self.unreadable("It does not say whether more than this number will do.")
        return Tested(how_many, phrase)

    def there_are(self, number_of_things: Tested) -> Condition:
        return number_of_things.bar.of(count(number_of_things.phrase))

    def zone_has(self, zone: Place, number_of_things: Tested) -> Condition:
        bar, phrase = number_of_things
        return bar.of(count(self.in_zone(zone)(phrase)))

    def zone_is_empty(self, zone: Place, negation: str = "") -> Condition:
        noun = Noun.KRAVER if zone.zone is Zone.GARRISON else Noun.CARD
        return self.zone_has(zone, Tested(_SOME if negation else self.no_things(), Phrase(noun)))

    def garrison_is_full(self, possessor: Thing, negation: str = "") -> Condition:
        return Comparison(self.empty_slots(possessor), ">=" if negation else "<", 1)

    def garrison_has_room(self, possessor: Thing) -> Condition:
        return self.garrison_is_full(possessor, "not")

    def you_rolled(self, comparison: Bar) -> Condition:
        return comparison.of(self.the_result())

    def is_in_zone(self, thing: Thing, zone: Place) -> Condition:
        is_some = isinstance(thing, Phrase) and thing.quantifier is Quantifier.CHOSEN
        if not is_some or not isinstance(thing.count, int):
            raise self.misfit()
        self.unmentioned(thing)
        each = replace(thing, quantifier=Quantifier.ALL, count=1)
        return self.zone_has(zone, Tested(Bar(">=", abs(thing.count)), each))

    def it_is_turn(self, turn_of: Condition, negation: str = "") -> Condition:
        return negated(turn_of, negation)

    def is_nth_attack(self, ordinal: str) -> Condition:
        attacks = v.Occurrences(v.When(v.Happening.ATTACKS, Named.YOU))
        self.mentioned(Named.THE_ATTACK)
        return Comparison(attacks, "=", ORDINALS[ordinal])

    def is_lethal(self, that_damage: Amount, own_name: Thing = None) -> Condition:
        if that_damage is not Variable.INCOMING:
            raise self.misfit()
        return Comparison(Variable.THREATENED, ">=", ValueOf(Stat.HP, Named.THIS))

    # What is said of a subject

    def both_traits(self, simple_trait: Trait, trait: Trait) -> Trait:
        return Trait(lambda thing: self.all_of(simple_trait.of(thing), trait.of(thing)))

    def either_trait(self, *traits: Trait) -> Trait:
        return Trait(lambda thing: self.any_of(*(trait.of(thing) for trait in traits)))

    def fitting(self, descriptions: v.Quality) -> Trait:
        return Trait(lambda thing: _has(thing, descriptions))

    def is_described(
        self, copula: str, complement: Trait, negation: str = "", already: str = ""
    ) -> Trait:
        def of(thing: Thing) -> Condition:
            condition = complement.of(thing)
            if negation and isinstance(condition, v.Fits) and isinstance(thing, Phrase | v.That):
                return v.Fits(thing, v.Not(condition.quality))  # There must be such a card.
            return negated(condition, negation)

        return Trait(of)

    def as_described(self, nominal: Nominal) -> v.Quality:
        if self._joins_by_and:
            raise self.misfit()
        return self.as_quality(self.all_such(nominal))

    def is_friendly(self) -> v.Quality:
        return v.Side.FRIENDLY

    def standing_so(self, linking: str, thing: Thing) -> Trait:
        return self.fitting(self.link_to(linking, self.any_such(thing)))

    def any_such(self, thing: Thing) -> Thing:
        """Where "a Kraver" asks for no choice, but whether there is one."""
        if not isinstance(thing, Phrase) or thing.quantifier is not Quantifier.CHOSEN:
            return thing
        if thing.count not in (1, -1):
            raise self.misfit()
        self.unmentioned(thing)
        label = thing.label if thing.label in self.keys_in(thing) else 0
        return replace(thing, quantifier=Quantifier.ALL, count=1, label=label)

    def is_at_the_end(self, end_of_line: str) -> Trait:
        return self._in_its_garrison(v.Role[end_of_line.upper()])

    def is_alone(self) -> Trait:
        return self._in_its_garrison(v.Role.LEFTMOST, v.Role.RIGHTMOST)

    def _in_its_garrison(self, *roles: v.Quality) -> Trait:
        says_yours = self.says("you", "your")

        def of(card: Thing) -> Condition:
            each = (*roles, v.Side.FRIENDLY) if says_yours and not self.is_yours(card) else roles
            return v.Fits(card, each[0] if len(each) == 1 else v.AllOf(each))

        return Trait(of)

    def is_undamaged(self) -> Trait:
        return self.fitting(self.undamaged())

    def is_damaged(self) -> Trait:
        return self.fitting(v.Role.DAMAGED)

    def has_tests(self, has: str, tests: v.Quality) -> Trait:
        return self.fitting(tests)

    def lacks_tests(self, tests: v.Quality) -> Trait:
        return self.fitting(v.Not(tests))

    def costs_so_much(self, comparison: Bar) -> Trait:
        return self.fitting(self.printed_cost_test(comparison))

    def shares_species(self, thing: Thing) -> Trait:
        return self.standing_so("sharing_a_species", thing)

    def shares_type(self, thing: Thing) -> Trait:
        return self.standing_so("sharing_a_type", thing)

    def such_that_short(self, short_trait: Trait) -> Refinement:
        return self.such_that(short_trait)

    def is_plainly(self, copula: str, plain_complement: Trait, negation: str = "") -> Trait:
        return self.is_described(copula, plain_complement, negation)

    def fitting_so(self, quality: v.Quality) -> Trait:
        return self.fitting(quality)

    def is_one_of(self, noun_or_species: Nominal) -> Trait:
        return self.fitting(self.as_described(noun_or_species))

    def shares_species_with(self, reference: Thing) -> Trait:
        return self.shares_species(reference)

    def aims_at(self, thing: Thing) -> Trait:
        aims = self.link_to("targeting", self.any_such(thing))
        is_sole = self.span[1].text == "only"
        return self.fitting(v.AllOf((aims, v.Role.SINGLE_TARGET)) if is_sole else aims)

    def was_done_this_way(self, copula: str, deed: str, negation: str = "") -> Trait:
        self.done_this_way(deed)
        return self.is_described("is", self.fitting(v.ThisWay(DEEDS[deed])), negation)

    def is_in_play(self) -> Trait:
        says_yours = self.says("your")

        def remains(thing: Thing) -> Condition:
            side = v.Side.FRIENDLY if says_yours and thing is not Named.THIS else None
            self.asks_how_it_ends = self.is_under(Ethos.ATTACK, Ethos.DEFENSE) and not self.deeds
            return _SOME.of(
                count(having(Phrase(Noun.PERMANENT, side=side), v.Linked(v.Link.AMONG, thing)))
            )

        return Trait(remains)

    def is_gone(self) -> Trait:
        remains = self.is_in_play()
        return Trait(lambda thing: v.Not(remains.of(thing)))

    def _controlled(self, phrase: Phrase, player: Thing) -> ValueOf:
        return count(self.controlled_by(player)(replace(phrase, label=0)))

    def controls_things(self, controls: str, number_of_things: Tested) -> Trait:
        bar, phrase = number_of_things
        if self.keys_in(phrase) & {phrase.label}:
            return Trait(lambda player: bar.of(count(self.controlled_by(player)(phrase))))
        return Trait(lambda player: bar.of(self._controlled(phrase, player)))

    def controls_both(self, controls: str, number_of_things: Tested, more_things: Tested) -> Trait:
        each = (self.controls_things(controls, some) for some in (number_of_things, more_things))
        return self.both_traits(*each)

    def controls_none(self, number_of_things: Tested) -> Trait:
        controls = self.controls_things("", number_of_things)
        return Trait(lambda player: v.Not(controls.of(player)))

    def did_to_things(self, past_deed: str, number_of_things: Tested) -> Trait:
        """ "If you buried a Hominid this way", where no other player has done so."""
        bar, phrase = number_of_things
        done = count(self.done_this_way(past_deed)(phrase))
        if any(
            isinstance(loop, v.ForEach) or getattr(loop, "every", False)
            for loop in parts_of(self.body)
        ):
            raise self.misfit()

        def of(player: Thing) -> Condition:
            if not self.is_player(player):
                raise self.misfit()
            return bar.of(done)

        return Trait(of)

    def controls_it(self, controls: str, reference: Thing, denial: str = "") -> Trait:
        def of(player: Thing) -> Condition:
            if player is not Named.YOU:
                raise self.misfit()
            return negated(v.Fits(reference, v.Side.FRIENDLY), denial)

        return Trait(of)

    def with_things(self, number_of_things: Tested) -> Refinement:
        """ "Each player with no Kravers"."""
        has = self.such_that(self.controls_things("", number_of_things))

        def refine(phrase: Phrase) -> Phrase:
            if phrase.noun not in PLAYERS or number_of_things.phrase.noun is Noun.CARD:
                raise self.misfit()
            return has(phrase)

        return refine

    def shares_no_species(self, thing: Thing) -> Trait:
        shares = self.shares_species(thing)
        return Trait(lambda card: v.Not(shares.of(card)))

    def figure_or_beyond(self, amount: Amount, stat: str, more_or_less: str) -> v.Quality:
        return self.stat_test(stat, self.related(more_or_less, amount))

    def _held(self, phrase: Phrase, player: Thing, zone_name: str, own: str) -> ValueOf:
        if (own == "your") != (player is Named.YOU) and own:
            raise self.misfit()
        place = self.zone_of(zone_name, player)
        return count(self.in_zone(place)(replace(phrase, label=0)))

    def holds_things(
        self, has: str, how_many: Bar | Refinement, nominal: Nominal, zone_name: str, own: str = ""
    ) -> Trait:
        self.span = self.span[1:]
        bar, phrase = self.number_of_things(how_many, nominal)
        return Trait(lambda player: bar.of(self._held(phrase, player, zone_name, own)))

    def has_buried(self, has: str, how_many: Bar | Refinement, nominal: Nominal) -> Trait:
        return self.holds_things(has, how_many, nominal, "buried_zone")

    def _outdoes(self, measure: Callable[[Thing], Amount], more: bool, rival: Thing) -> Trait:
        def of(thing: Thing) -> Condition:
            def against(other: Thing) -> Condition:
                return Comparison(measure(thing), ">" if more else "<", measure(other))

            if is_anyone(rival, Noun.OPPONENT) and self._than_any:
                raise self.unreadable("“Than any” can mean than one, or than all.")
            return self.is_so(rival, Trait(against))

        return Trait(of)

    def than(self, thing: Thing) -> Thing:
        self._than_any = self.span[0].text == "any"
        return thing

    def controls_more(
        self, controls: str, more_or_fewer: str, nominal: Nominal, than: Thing
    ) -> Trait:
        phrase = self.all_such(nominal)
        return self._outdoes(lambda p: self._controlled(phrase, p), more_or_fewer == "more", than)

    def holds_more(
        self,
        has: str,
        more_or_fewer: str,
        nominal: Nominal,
        zone_name: str,
        than: Thing,
        own: str = "",
    ) -> Trait:
        def measure(player: Thing) -> Amount:
            return self._held(self.all_such(nominal), player, zone_name, "")

        return self._outdoes(measure, more_or_fewer == "more", than)

    def has_more(self, has: str, more_or_fewer: str, stat: str, than: Thing) -> Trait:
        return self._outdoes(lambda one: ValueOf(STATS[stat], one), more_or_fewer == "more", than)


def _has(thing: Thing, quality: v.Quality) -> Condition:
    match quality:
        case v.Test(stat, relation, amount):
            return Comparison(ValueOf(stat, thing), relation, amount)
        case v.AllOf(parts) if trees.found_in(parts, v.Test):
            return v.AllOf(tuple(_has(thing, part) for part in parts))
    return v.Fits(thing, quality)


def _as_quality(condition: Condition, own: v.That) -> v.Quality:
    """In the plainest words, where the condition is no more than a quality."""
    match condition:
        case v.Fits(subject, quality) if subject is own:
            return quality
        case Comparison(ValueOf(Stat() as stat, subject), relation, amount) if subject is own:
            return v.Test(stat, relation, amount)
        case v.Not(inner):
            return v.Not(_as_quality(inner, own))
        case v.AllOf(parts) | v.AnyOf(parts):
            return type(condition)(tuple(_as_quality(part, own) for part in parts))
    return v.Such(condition)
