"""Values, counts, and tests of a card's values."""

from collections.abc import Callable
from typing import NamedTuple

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import (
    Amount,
    Condition,
    Ethos,
    Named,
    Noun,
    Phrase,
    Quantifier,
    Stat,
    ValueOf,
    Variable,
)
from scenario_dsl.games.kravestorm.printed.nouns.context import Thing
from scenario_dsl.games.kravestorm.printed.nouns.descriptions import Nominal, Refinement
from scenario_dsl.games.kravestorm.printed.nouns.objects import ObjectReader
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
_NEVER_IN_PLAY = {v.Deed.DISCARDED, v.Deed.DRAWN, v.Deed.BURNED, v.Deed.REVEALED}
_TALLY_OF: dict[v.Deed | Variable, Variable] = {
    v.Deed.DEALT_DAMAGE: Variable.DAMAGE_DEALT,
    v.Deed.HEALED: Variable.HP_HEALED,
}
_TALLY_EVENTS = {
    Variable.DAMAGE_DEALT: DAMAGE_EVENTS,
    Variable.HP_HEALED: (v.Happening.HEALED,),
    Variable.HP_LOST: (v.Happening.LOSES_HP,),
}


class Trait(NamedTuple):
    """What is said of a subject: "is Wasted", "controls a Barrier"."""

    of: Callable[[Thing], Condition]
    #: It can be said of "a Kraver" as it stands, with no need to ask it of each.
    takes_any: bool = False


def count(phrase: Thing) -> ValueOf:
    return ValueOf(None, phrase)


class ValueReader(ObjectReader):
    #: This sentence has the value of several things, which only a change to each can mean.
    sums_several = False
    #: This sentence's condition can be judged only once the attack is over.
    asks_how_it_ends = False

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
        if last is Variable.DAMAGE_PREVENTED and "prevent" not in self.paragraph.casefold():
            raise self.unreadable(
                "This may be the amount that is named, or the damage that it stops."
            )
        if last and (isinstance(last, Variable) or last in _TALLY_OF):
            return self._tally(last if isinstance(last, Variable) else _TALLY_OF[last])
        return self.that_many()

    def that_many(self) -> Amount:
        last = self.deeds[-1] if self.deeds else None
        to_cards = [d for d in self.deeds if isinstance(d, v.Deed) and d not in _TALLY_OF]
        if to_cards and last is to_cards[-1]:
            cards = Phrase(Noun.CARD, qualities=(v.ThisWay(to_cards[-1]),))
            if (
                self.actor
                and self.are_players_acting
                and last in self.deeds_of_each & _NEVER_IN_PLAY
            ):
                cards = self.owned_by(self.actor.referent)(cards)
            return self.number_of(Nominal(cards, True))
        if to_cards:
            raise self.unreadable("This may count the cards before it, or the amount after them.")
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

    def all_such(self, nominal: Nominal) -> Phrase:
        if nominal.phrase.quantifier is not Quantifier.ALL:
            raise self.misfit()
        return nominal.phrase

    def number_of(self, nominal: Nominal) -> Amount:
        cards = self.all_such(nominal)
        deeds = {each.deed for each in trees.found_in(cards, v.ThisWay)}
        says_whose = any(each.link is v.Link.OWNED_BY for each in trees.found_in(cards, v.Linked))
        is_for_each = self.are_players_acting and deeds & self.deeds_of_each
        of_controllers = deeds and any(w.text in ("controllers", "owners") for w in self._words)
        if (is_for_each or of_controllers) and not says_whose:
            raise self.unreadable("This may count each player's own, or everybody's.")
        return count(cards)

    def number_of_theirs(self, possessor: Thing, nominal: Nominal) -> Amount:
        deeds = {each.deed for each in trees.found_in(nominal.phrase, v.ThisWay)}
        if deeds - _NEVER_IN_PLAY:
            raise self.unreadable(
                "These may be the cards that they owned, or that they controlled."
            )
        theirs = self.owned_by(possessor) if deeds else self.controlled_by(possessor)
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
