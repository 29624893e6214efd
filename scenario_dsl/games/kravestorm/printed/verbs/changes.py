"""Sentences about a value, such as the damage on its way: "reduce", "set", "double"."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import (
    Amount,
    Apply,
    Decree,
    Ethos,
    Instruction,
    Named,
    Noun,
    Stat,
    Takes,
    Taking,
    ValueOf,
    Variable,
)
from scenario_dsl.games.kravestorm.printed.nouns import DAMAGE, DAMAGE_EVENTS, Nominal, Thing
from scenario_dsl.games.kravestorm.printed.verbs.durations import Duration
from scenario_dsl.games.kravestorm.printed.verbs.happenings import ATTACK_ENDS
from scenario_dsl.games.kravestorm.printed.verbs.modifiers import (
    Damages,
    ModifierReader,
    Modifies,
    Price,
    taken_off,
)
from scenario_dsl.games.kravestorm.printed.verbs.occasions import InPlace
from scenario_dsl.printed import Per, trees

_COMING_DAMAGE = (Variable.INCOMING, Variable.THAT_MUCH)
_OWN_WORDS = ("kraver", "upgrade", "barrier", "nekthery", "card", "capital")
_DONE_BY_A_CARD = ("increase", "reduce", "raise", "lower", "add", "prevent", "negate", "halve")
_NEGATED = {
    "ethos": Decree.ETHOS_NEGATED,
    "side_effect_part": Decree.SIDE_EFFECT_NEGATED,
    "whole_text": Decree.TEXT_NEGATED,
    "soma_part": Decree.LOSES_SOMA,
}


class ChangeReader(ModifierReader):
    def lasting_so(self, text: Instruction, duration: Duration | None) -> Instruction:
        return self.lasting_for(text, duration) if duration else text

    # Values

    def size_per(self, quantity: Amount, per: Per) -> Amount:
        return self.so_much_per(quantity, per)

    def size_up_to(self, number: int) -> range:
        return range(number + 1)

    def changes_value(
        self,
        value: Amount,
        change_size: Amount | range,
        direction: str = "",
        directed: str = "",
        duration: Duration | None = None,
    ) -> Instruction:
        is_of_hp = getattr(value, "stat", None) in (Stat.HP, Stat.MAX_HP)
        if not is_of_hp and any(
            one.number and other.text == "hp" for one, other in pairwise(self.span)
        ):
            raise self.misfit()
        sizes = list(change_size) if isinstance(change_size, range) else [change_size]
        way = direction or directed
        changes = [size for size in sizes if way != "decrease"]
        changes += [self.negative(size) for size in sizes if way != "increase"]
        if len(changes) > 21:
            raise self.unreadable("This leaves too many amounts to choose from.")
        ways = [self._changed_by(value, change, duration) for change in dict.fromkeys(changes)]
        return ways[0] if len(ways) == 1 else v.Either(tuple(ways))

    def changes_value_per(
        self, direction: str, value: Amount, change_size: Amount, duration: Duration, per: Per
    ) -> Instruction:
        size = self.so_much_per(change_size, per)
        return self.changes_value(value, size, direction, duration=duration)

    def unspoken_value(self, stat: str = "garrison_limit") -> Amount:
        """ "Cost to Attack", of the card that the text is about."""
        if self.had_subject or self.card.type in (v.CardType.ACTION, v.CardType.WHISPER):
            raise self.misfit("This does not say whose.")
        subject = Named.THIS if stat == "cost_to_play" else self.unspoken_subject()
        return self.value_of(
            self.attack_meant(subject, None) if stat == "attack_damage" else subject, stat
        )

    def changes_own_value(
        self,
        own_value: Amount,
        change_size: Amount,
        direction: str = "",
        directed: str = "",
        duration: Duration | None = None,
    ) -> Instruction:
        return self.changes_value(own_value, change_size, direction, directed, duration)

    def changes_by_sign(
        self,
        changed_value: Amount,
        signed: Amount,
        duration: Duration | None = None,
        per: Per | None = None,
    ) -> Instruction:
        return self._changed_by(
            changed_value, self.signed_per(signed, per) if per else signed, duration
        )

    def sets_a_roll(self, thing: Thing, number: int) -> Instruction:
        if not self.is_a(thing, Noun.ROLL):
            raise self.misfit()
        return v.Do(v.Verb.SET_RESULT, thing, number)

    def _changed_by(self, value: Amount, change: Amount, duration: Duration | None) -> Instruction:
        if value in _COMING_DAMAGE:
            return self._to_the_damage(Takes(Taking.EXTRA, change), duration)
        if value is Variable.RESULT:
            return self._to_the_result(change)
        if not isinstance(value, ValueOf) or not value.stat:
            raise self.misfit()
        self.sums_several = False
        if change == 0:
            return v.Nothing()
        if value.stat is Stat.HP and not duration and (lost := taken_off(change)) is not None:
            return v.Do(v.Verb.LOSE_HP, value.subject, lost)
        return self.lasting_so(self.changed(value.subject, value.stat, change), duration)

    def _to_the_result(self, change: Amount) -> Instruction:
        rolls = [text for text in trees.trail(self.body) if isinstance(text, v.RollDie)]
        if not rolls:
            is_a_roll = self.antecedents(lambda each: Noun.ROLL in each.nouns)
            roll = is_a_roll[-1].referent if is_a_roll else Named.THE_ROLL
            return self.changed(roll, Stat.RESULT, change)
        if rolls[-1].plus != 0 or rolls[-1].rows:
            raise self.misfit()
        return self.amended(rolls[-1], replace(rolls[-1], plus=change))

    def changes_roll(self, direction: str, thing: Thing, change_size: Amount) -> Instruction:
        if not self.is_a(thing, Noun.ROLL):
            raise self.misfit("This does not say which value it changes.")
        return self.changes_value(self.result_of(thing), change_size, direction)

    def adds_to(
        self,
        change_size: Amount,
        value: Amount | None = None,
        thing: Thing = None,
        duration: Duration | None = None,
    ) -> Instruction:
        way = "decrease" if self.span[0].stem == "subtract" else "increase"
        if value is None and not self.is_a(thing, Noun.ROLL):
            raise self.misfit()
        changed = self.result_of(thing) if value is None else value
        return self.changes_value(changed, change_size, way, duration=duration)

    def signed_to(self, signed: Amount, **changed: Any) -> Instruction:
        return self.adds_to(signed, **changed)

    def changes_a_price(
        self,
        value: Amount,
        nekthar: Price,
        direction: str = "",
        directed: str = "",
        duration: Duration | None = None,
    ) -> Instruction:
        way = direction or directed
        if (
            not isinstance(value, ValueOf)
            or value.stat not in (Stat.COST, Stat.ATTACK_COST)
            or way == "either_way"
        ):
            raise self.misfit()
        self.sums_several = False
        price = self.cheaper(nekthar) if way == "decrease" else nekthar
        return self.lasting_so(self.priced(value.subject, value.stat, price), duration)

    def stops_the_damage(self, thing: Thing, duration: Duration | None = None) -> Instruction:
        return self.lasting_so(Apply(thing, (Decree.STOPS_ATTACK_DAMAGE,)), duration)

    def by_this_card(self, *parts: Any) -> Instruction:
        """ "Marsh Hawk reduces ...", which is as if the text commanded it."""
        verb = next(word for word in self.span if word.stem not in ("~", "this", *_OWN_WORDS))
        if not verb.inflected or verb.stem not in _DONE_BY_A_CARD:
            raise self.misfit()
        text: Instruction = parts[-1]
        return text

    def changed_for(self, early_duration: Duration, value_change: Instruction) -> Instruction:
        return self.lasting_for(value_change, early_duration)

    def sets_value(
        self, value: Amount, bounded_quantity: Amount, duration: Duration | None = None
    ) -> Instruction:
        is_a_maximum = getattr(bounded_quantity, "stat", None) is Stat.MAX_HP
        if is_a_maximum and self.span[-3].text == "its" and isinstance(value, ValueOf):
            bounded_quantity = ValueOf(Stat.MAX_HP, self.described(value.subject).referent)
        if self.span[0].stem == "reduce" and bounded_quantity != 0:
            return self._at_most(value, bounded_quantity, duration)
        if value in _COMING_DAMAGE and (self.replaces or bounded_quantity == 0):
            return self._to_the_damage(Takes(Taking.AT_MOST, 0), duration, bounded_quantity)
        if not isinstance(value, ValueOf) or not value.stat:
            raise self.misfit()
        self.sums_several = self.speaks_of_playing = False
        if verb := {Stat.HP: v.Verb.SET_HP, Stat.RESULT: v.Verb.SET_RESULT}.get(value.stat):
            return self.lasting_so(v.Do(verb, value.subject, bounded_quantity), duration)
        sets = Apply(value.subject, (v.Sets(value.stat, bounded_quantity),))
        return self.lasting_so(sets, duration)

    def _at_most(self, value: Amount, most: Amount, duration: Duration | None) -> Instruction:
        """ "Reduce it to 1" raises nothing that is lower."""
        if value in _COMING_DAMAGE:
            return self._to_the_damage(Takes(Taking.AT_MOST, most), duration)
        if not isinstance(value, ValueOf) or not isinstance(most, int):
            raise self.misfit()
        self.span = self.span[1:]
        return self.sets_value(
            value,
            most if most == 1 and value.stat is Stat.HP else v.Limited(value, 0, most),
            duration,
        )

    def scales_value(
        self,
        value: Amount,
        proportion: str = "",
        proportioned: str = "",
        rounding: str = "down",
        duration: Duration | None = None,
    ) -> Instruction:
        doubles = "double" in (proportion, proportioned)
        if value in _COMING_DAMAGE:
            takes = self.takes_double("") if doubles else self.takes_half("", rounding)
            return self._to_the_damage(takes, duration)
        if doubles:
            return self._changed_by(value, value, duration)
        taken = self.half(value, "down" if rounding == "up" else "up")
        return self._changed_by(value, self.negative(taken), duration)

    def garrison_gets(self, possessor: Thing, boons: Modifies) -> Instruction:
        text = boons(self.player_for(possessor))
        if [each.stat for each in trees.found_in(text, v.Gets)] != [Stat.GARRISON_LIMIT]:
            raise self.misfit()
        return text

    def negatable(self, possessor: Thing, text_part: str) -> Apply:
        if self.is_player(possessor):
            raise self.misfit()
        decree = _NEGATED[text_part]
        if decree is Decree.TEXT_NEGATED and self.is_a(possessor, Noun.KRAVER):
            raise self.unreadable("It is not clear whether this takes in a Kraver's Soma.")
        return Apply(possessor, (decree,))

    def part_of(self, text_part: str, thing: Thing) -> Apply:
        return self.negatable(thing, text_part)

    def negates_text(self, negatable: Apply, duration: Duration | None = None) -> Instruction:
        return self.lasting_so(negatable, duration)

    def ethos_stays(self, possessor: Thing) -> Instruction:
        return Apply(possessor, (Decree.ETHOS_STAYS_ACTIVE,))

    def has_it_changed(self, stat: str, directed: str, change_size: Amount) -> Modifies:
        return lambda subject: self.changes_value(
            self.value_of(subject, stat), change_size, directed
        )

    def no_defense(self, attack_named: str = "", duration: Duration | None = None) -> Instruction:
        if duration and duration.until is not ATTACK_ENDS:
            raise self.misfit()
        return Apply(Named.THE_ATTACK, (Decree.IGNORES_DEFENSE,))

    def unpreventable(self, damage_kind: str, possessor: Thing = None) -> Instruction:
        dealer = self.attack_meant(possessor or Named.THIS, DAMAGE.get(damage_kind))
        if dealer is Named.THIS and possessor is None and self.card.type is not v.CardType.ACTION:
            raise self.unreadable("Rulesite cannot say this of just one of a card's effects.")
        return Apply(dealer, (Decree.CANNOT_BE_PREVENTED,))

    def limits_it(self, that_damage: Amount, number: int, upper_number: int) -> Instruction:
        if number > 1:
            raise self.unreadable("Rulesite cannot raise damage to a minimum.")
        return self._to_the_damage(Takes(Taking.AT_MOST, upper_number))

    def reduces_it_to(self, number: int) -> Instruction:
        return self._to_the_damage(Takes(Taking.AT_MOST, number))

    def buried_not_destroyed(
        self, nominal: Nominal, striker: Thing, history_span: str = ""
    ) -> Instruction:
        card = replace(nominal.phrase, quantifier=v.Quantifier.CHOSEN)
        when = v.When(v.Happening.DESTROYED, card, by=striker)
        buried = InPlace(v.Do(v.Verb.BURY, v.That(card.label)))
        self.redirects = True
        is_this_turn = history_span == "in_this_turn" or self.card.type in (
            v.CardType.ACTION,
            v.CardType.WHISPER,
        )
        return v.Instead(when, buried, this_turn=is_this_turn, every_time=True)

    def is_replacing(self, subject: Thing, field: str) -> bool:
        """Whether this is the card that is dealt, or that deals, the damage being replaced."""
        party = getattr(self.awaited, field, None)
        is_damage = self.replaces and self.awaits(*DAMAGE_EVENTS)
        return is_damage and party is not None and self.is_same(subject, party)

    def taking_from(self, takes: Takes, source: Thing) -> Modifies:
        """In a replacement, "it takes 1 less instead" is of that damage alone."""
        lasting = super().taking_from(takes, source)
        return lambda card: (
            self._to_the_damage(takes)
            if not source and self.is_replacing(card, "subject")
            else lasting(card)
        )

    def deals_more(self, extra_damage: Damages, thing: Thing = None) -> Modifies:
        lasting, more = (
            super().deals_more(extra_damage, thing),
            Takes(Taking.EXTRA, extra_damage.amount),
        )
        return lambda card: (
            self._to_the_damage(more)
            if not thing and self.is_replacing(card, "by")
            else lasting(card)
        )

    def lasting_on_next(
        self, modifiers: Modifies, this_turn: str = "", this_turn_after: str = ""
    ) -> Modifies:
        lasts = bool(this_turn or this_turn_after)
        return self.modifiers_for(modifiers, self.for_this_turn()) if lasts else modifiers

    def next_card(self, nominal: Nominal, lasting_on_next: Modifies) -> Instruction:
        self.had_subject = True
        text = lasting_on_next(nominal.phrase)
        if not isinstance(text, Apply):
            raise self.misfit()
        return replace(text, next_only=True)

    def first_card(
        self, nominal: Nominal, modifiers: Modifies, your_turns: str = ""
    ) -> Instruction:
        cards = nominal.phrase
        if not self.section.is_standing or not cards.side:
            raise self.misfit()
        self.had_subject = True
        played = v.Occurrences(v.When(v.Happening.PLAYED, replace(cards, label=0)))
        none_yet = v.Comparison(played, "=", 0)
        condition = v.AllOf((v.During(Named.YOU), none_yet)) if your_turns else none_yet
        return self.lasting_for(modifiers(cards), Duration(condition=condition))

    # Damage that is on its way

    def _to_the_damage(
        self, takes: Takes, duration: Duration | None = None, set_to: Amount | None = None
    ) -> Instruction:
        """Changes the damage that a replacement is for, or else that of a Defense Ethos."""
        if self.replaces and self.awaits(*DAMAGE_EVENTS) and not duration:
            self.did(Variable.DAMAGE_PREVENTED)
            amount = self._left_by(takes) if set_to is None else set_to
            return v.Alter(amount)
        if not self.is_under(Ethos.DEFENSE) or self.awaited:
            raise self.misfit("No damage is on its way here. What has been dealt stays (20.1.6).")
        self.did(Variable.DAMAGE_PREVENTED)
        changed = Apply(Named.THIS, (replace(takes, damage=v.Damage.ATTACK),))
        if duration and duration.until is not ATTACK_ENDS:
            raise self.misfit()
        return self.lasting_for(changed, self.for_this_attack())

    def _left_by(self, takes: Takes) -> Amount:
        coming = Variable.THAT_MUCH
        if takes.how is Taking.EXTRA:
            return v.Total((coming, takes.amount))
        if takes.how is Taking.AT_MOST and isinstance(takes.amount, int):
            return v.Limited(coming, 0, takes.amount) if takes.amount else 0
        if takes.how is Taking.AT_MOST:
            raise self.misfit()
        if takes.how is Taking.DOUBLE:
            return self.twice(coming)
        return self.half(coming, "up" if takes.how is Taking.HALF_UP else "down")
