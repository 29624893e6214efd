"""Values, counts and conditions."""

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
from scenario_dsl.games.kravestorm.printed.context import PLAYERS, Thing, having, is_anyone
from scenario_dsl.games.kravestorm.printed.objects import (
    Nominal,
    ObjectReader,
    Place,
    Refinement,
    is_or_more,
)
from scenario_dsl.games.kravestorm.printed.references import DEEDS, ORDINALS
from scenario_dsl.printed import Bar, trees

STATS = {stat.name.lower(): stat for stat in Stat} | {
    "current_hp": Stat.HP,
    "attack_damage": Stat.ATTACK,
    "cost_to_play": Stat.COST,
    "unspent_nekthar": Stat.NEKTHAR,
    "result_stat": Stat.RESULT,
}
DAMAGE = {"attack_damage_kind": v.Damage.ATTACK, "effect_damage_kind": v.Damage.EFFECT}
DAMAGE_EVENTS = (
    v.Happening.DEALT_DAMAGE,
    v.Happening.DEALT_ATTACK_DAMAGE,
    v.Happening.DEALT_EFFECT_DAMAGE,
    v.Happening.DEALT_LETHAL_DAMAGE,
    v.Happening.DEALS_ATTACK_DAMAGE,
)
_WITH_AMOUNTS = (*DAMAGE_EVENTS, v.Happening.HEALED, v.Happening.LOSES_HP, v.Happening.PRODUCES)
_TALLIES = {
    "dealt": Variable.DAMAGE_DEALT,
    "prevented": Variable.DAMAGE_PREVENTED,
    "healed": Variable.HP_HEALED,
    "restored": Variable.HP_HEALED,
    "lost": Variable.HP_LOST,
}
_TALLY_OF = {v.Deed.DEALT_DAMAGE: Variable.DAMAGE_DEALT, v.Deed.HEALED: Variable.HP_HEALED}
_TALLY_EVENTS = {
    Variable.DAMAGE_DEALT: DAMAGE_EVENTS,
    Variable.HP_HEALED: (v.Happening.HEALED,),
    Variable.HP_LOST: (v.Happening.LOSES_HP,),
}
_SOME = Bar(">=", 1)


class Trait(NamedTuple):
    """What is said of a subject: "is Wasted", "controls a Barrier"."""

    of: Callable[[Thing], Condition]
    #: It can be said of "a Kraver" as it stands, with no need to ask it of each.
    takes_any: bool = False


class Tested(NamedTuple):
    """ "Three or more Kravers"."""

    bar: Bar
    phrase: Phrase


def count(phrase: Thing) -> ValueOf:
    return ValueOf(None, phrase)


def negated(condition: Condition, negation: object = True) -> Condition:
    return v.Not(condition) if negation else condition


class ConditionReader(ObjectReader):
    #: This sentence asks what position a card was in before the last instruction.
    looks_back = False

    # Values

    def value_of(self, possessor: Thing, stat: str) -> Amount:
        of_an_attack = self.is_a(possessor, Noun.ATTACK) and STATS[stat] is Stat.ATTACK
        if (
            isinstance(possessor, Phrase)
            and possessor.quantifier is Quantifier.ALL
            and (possessor.every or not self.takes_an_s)
        ):
            self.sums_several = True
        return ValueOf(Stat.DAMAGE if of_an_attack else STATS[stat], possessor)

    #: This sentence has the value of several things, which only a change to each can mean.
    sums_several = False

    def value_of_thing(self, stat: str, thing: Thing) -> Amount:
        return self.value_of(thing, stat)

    def total_of(self, stat: str, thing: Thing) -> Amount:
        self.unmentioned(thing)
        return ValueOf(STATS[stat], thing)

    def greatest(self, extreme: str, stat: str, thing: Thing) -> Amount:
        self.unmentioned(thing)
        return v.Greatest(STATS[stat], thing, extreme == "highest")

    def capacity_of(self, possessor: Thing) -> Amount:
        return ValueOf(Stat.GARRISON_LIMIT, possessor)

    def result_of(self, thing: Thing) -> Amount:
        return ValueOf(Stat.RESULT, thing)

    def results_of(self, possessor: Thing) -> Amount:
        if self.is_a(possessor, Noun.ROLL):
            return self.result_of(possessor)
        return self.result_of(self.controlled_by(possessor)(Phrase(Noun.ROLL)))

    def the_result(self) -> Amount:
        of_the_event = self.awaited and self.awaited.happening is v.Happening.ROLLS
        return Variable.THAT_MUCH if of_the_event else Variable.RESULT

    def damage_of(self, thing: Thing) -> Amount:
        if not self.is_a(thing, Noun.ATTACK):
            raise self.misfit()
        return ValueOf(Stat.DAMAGE, thing)

    def incoming(self, damage_kind: str) -> Amount:
        if self.awaits(*DAMAGE_EVENTS):
            return Variable.THAT_MUCH
        if not self.is_under(Ethos.DEFENSE) or DAMAGE.get(damage_kind) is v.Damage.EFFECT:
            raise self.misfit("Only a Defense Ethos has Incoming Attack Damage (29.3.2).")
        return Variable.INCOMING

    def awaits(self, *happenings: v.Happening) -> bool:
        return self.awaited is not None and self.awaited.happening in happenings

    def the_damage(self, damage_kind: str) -> Amount:
        if self.awaits(*DAMAGE_EVENTS) or self.is_under(Ethos.DEFENSE):
            return self.incoming(damage_kind)
        return self._tally(Variable.DAMAGE_DEALT)

    def that_much(self) -> Amount:
        if self.awaits(*_WITH_AMOUNTS):
            return Variable.THAT_MUCH
        if self.is_under(Ethos.DEFENSE) and not self.deeds:
            return Variable.INCOMING
        last = self.deeds[-1] if self.deeds else None
        if isinstance(last, Variable) or last in _TALLY_OF:
            return self._tally(last if isinstance(last, Variable) else _TALLY_OF[last])
        return self.that_many()

    def that_many(self) -> Amount:
        last = self.deeds[-1] if self.deeds else None
        if isinstance(last, v.Deed) and last not in _TALLY_OF:
            return count(Phrase(Noun.CARD, qualities=(v.ThisWay(last),)))
        if last or self.awaits(*_WITH_AMOUNTS) or self.is_under(Ethos.DEFENSE):
            return self.that_much()
        raise self.misfit("Nothing before this has an amount.")

    def those_last_counted(self) -> Amount:
        if not self.deeds:
            raise self.misfit()
        return self.that_many()

    def twice_that_much(self) -> Amount:
        return self.twice(self.that_much())

    def half_that_much(self) -> Amount:
        return self.half(self.that_much())

    def the_excess(self, damage_kind: str = "") -> Amount:
        if v.Deed.DEALT_DAMAGE not in self.deeds:
            raise self.misfit("Nothing before this deals damage.")
        return Variable.EXCESS

    def tallied(self, tally_verb: str, damage_kind: str = "") -> Amount:
        wanted = _TALLIES[tally_verb]
        is_damage = wanted in (Variable.DAMAGE_DEALT, Variable.DAMAGE_PREVENTED)
        if is_damage != bool(damage_kind):
            raise self.misfit()
        is_an_attacks = DAMAGE.get(damage_kind) is v.Damage.ATTACK or self.span[-1].text == "attack"
        if is_an_attacks and wanted is Variable.DAMAGE_DEALT:
            return self._of_the_event(wanted)
        return self._tally(wanted)

    def amount_tallied(self, tally_verb: str) -> Amount:
        return self._tally(_TALLIES[tally_verb])

    def _tally(self, wanted: Variable) -> Amount:
        if wanted is Variable.DAMAGE_PREVENTED and Variable.INCOMING in self.deeds:
            return Variable.INCOMING  # All of it is prevented, though it has yet to be dealt.
        if wanted in (_TALLY_OF.get(deed, deed) for deed in self.deeds):
            return wanted
        return self._of_the_event(wanted)

    def _of_the_event(self, wanted: Variable) -> Amount:
        if self.awaits(*_TALLY_EVENTS.get(wanted, ())):
            return Variable.THAT_MUCH
        is_of_its_attack = self.is_under(Ethos.ATTACK) or self.awaits(v.Happening.ATTACK_ENDS)
        if wanted is Variable.DAMAGE_DEALT and is_of_its_attack:
            self.asks_how_it_ends = True
            dealt = v.When(v.Happening.DEALT_ATTACK_DAMAGE, by=Named.THE_ATTACK)
            return v.Occurrences(dealt, this_attack=True, summed=True)
        raise self.misfit(f"Nothing before this gives {wanted} a value by then.")

    # Counts

    def number_of(self, nominal: Nominal) -> Amount:
        phrase = nominal.phrase
        if phrase.quantifier is not Quantifier.ALL:
            raise self.misfit()
        return count(phrase)

    def number_of_theirs(self, possessor: Thing, nominal: Nominal) -> Amount:
        is_past = trees.found_in(nominal.phrase, v.ThisWay)
        theirs = self.owned_by(possessor) if is_past else self.controlled_by(possessor)
        return count(theirs(nominal.phrase))

    def number_of_plural(self, nominal: Nominal) -> Amount:
        """As in "X = cards in your Hand"."""
        phrase = nominal.phrase
        if not nominal.plural or not (
            phrase.zone or phrase.side or phrase.whose or phrase.qualities
        ):
            raise self.misfit()
        return self.number_of(nominal)

    def own_missing_hp(self) -> Amount:
        return ValueOf(Stat.MISSING_HP, self.itself())

    def missing_from(self, thing: Thing) -> Amount:
        return ValueOf(Stat.MISSING_HP, thing)

    def empty_slots(self, possessor: Thing = Named.YOU) -> Amount:
        return ValueOf(Stat.EMPTY_SLOTS, self.player_for(possessor))

    def own_nekthar(self) -> Amount:
        return ValueOf(Stat.NEKTHAR, Named.YOU)

    def variety_among(self, variety: str, thing: Thing) -> Amount:
        self.unmentioned(thing)
        return v.Variety(v.Trait[variety.removeprefix("card_").upper()], thing)

    # Tests of a card

    def stat_test(self, stat: str, comparison: Bar) -> v.Quality:
        return v.Test(STATS[stat], *comparison)

    def printed_cost_test(self, comparison: Bar) -> v.Quality:
        return v.Test(Stat.COST, *comparison)

    def costing(self, comparison: Bar) -> Refinement:
        return self.having(self.printed_cost_test(comparison))

    def stat_against(self, stat: str, reference: Thing) -> v.Quality:
        relation = ">" if self.span[0].text in ("more", "greater", "higher") else "<"
        return v.Test(STATS[stat], relation, ValueOf(STATS[stat], reference))

    def extreme_test(self, extreme: str, stat: str) -> v.Quality:
        return v.Extreme(STATS[stat], extreme == "highest")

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
        phrase = self.number_of(nominal).subject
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
        if not isinstance(thing, Phrase) or thing.quantifier is not Quantifier.CHOSEN:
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
        return Comparison(that_damage, ">=", ValueOf(Stat.HP, Named.THIS))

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
        self.looks_back = bool(already) or copula == "was"
        return Trait(lambda thing: negated(complement.of(thing), negation))

    def as_described(self, nominal: Nominal) -> v.Quality:
        if nominal.phrase.quantifier is not Quantifier.ALL:
            raise self.misfit()
        return self.as_quality(nominal.phrase)

    def is_friendly(self) -> v.Quality:
        return v.Side.FRIENDLY

    def standing_so(self, linking: str, thing: Thing) -> Trait:
        return self.fitting(self.link_to(linking, self.any_such(thing)))

    def any_such(self, thing: Thing) -> Thing:
        """Where "a Kraver" asks for no choice, but whether there is one."""
        if not isinstance(thing, Phrase) or thing.quantifier is not Quantifier.CHOSEN:
            return thing
        if abs(thing.count) != 1:
            raise self.misfit()
        self.unmentioned(thing)
        label = thing.label if thing.label in self.keys_in(thing) else 0
        return replace(thing, quantifier=Quantifier.ALL, count=1, label=label)

    def is_at_the_end(self, end_of_line: str) -> Trait:
        return self.fitting(v.Role[end_of_line.upper()])

    def is_alone(self) -> Trait:
        return self.fitting(v.AllOf((v.Role.LEFTMOST, v.Role.RIGHTMOST)))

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
        def remains(thing: Thing) -> Condition:
            self.asks_how_it_ends = self.is_under(Ethos.ATTACK, Ethos.DEFENSE) and not self.deeds
            return _SOME.of(count(having(Phrase(Noun.PERMANENT), v.Linked(v.Link.AMONG, thing))))

        return Trait(remains)

    def is_gone(self) -> Trait:
        remains = self.is_in_play()
        return Trait(lambda thing: v.Not(remains.of(thing)))

    #: This sentence's condition can be judged only once the attack is over.
    asks_how_it_ends = False

    def _controlled(self, phrase: Phrase, player: Thing) -> ValueOf:
        return count(self.controlled_by(player)(replace(phrase, label=0)))

    def controls_things(self, controls: str, number_of_things: Tested) -> Trait:
        bar, phrase = number_of_things
        if self.keys_in(phrase) & {phrase.label}:
            return Trait(lambda player: bar.of(count(self.controlled_by(player)(phrase))))
        return Trait(lambda player: bar.of(self._controlled(phrase, player)))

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

    _than_any = False

    def than(self, thing: Thing) -> Thing:
        self._than_any = self.span[0].text == "any"
        return thing

    def controls_more(
        self, controls: str, more_or_fewer: str, nominal: Nominal, than: Thing
    ) -> Trait:
        phrase = self.number_of(nominal).subject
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
            return self._held(self.number_of(nominal).subject, player, zone_name, "")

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
