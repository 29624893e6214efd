"""Sentences that stop damage, lessen it or send it elsewhere: "prevent", "redirect"."""

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import (
    Amount,
    Apply,
    Ethos,
    Instruction,
    Named,
    Noun,
    Stat,
    Takes,
    Taking,
    Variable,
)
from scenario_dsl.games.kravestorm.printed.nouns import DAMAGE, DAMAGE_EVENTS, Thing
from scenario_dsl.games.kravestorm.printed.verbs.changes import ChangeReader
from scenario_dsl.games.kravestorm.printed.verbs.durations import Duration
from scenario_dsl.games.kravestorm.printed.verbs.happenings import ATTACK_ENDS, DEALT
from scenario_dsl.games.kravestorm.printed.verbs.modifiers import (
    Modifies,
)

#: Where damage goes, and where it comes from. Either may be None.
Route = tuple[Thing, Thing]


class PreventionReader(ChangeReader):
    def prevents_it(
        self, that_damage: Amount = Variable.THAT_MUCH, duration: Duration | None = None
    ) -> Instruction:
        return self._to_the_damage(Takes(Taking.AT_MOST, 0), duration)

    def prevents_part(
        self, amount: Amount, that_damage: Amount | None = None, damage_kind: str = ""
    ) -> Instruction:
        return self._to_the_damage(Takes(Taking.EXTRA, self.negative(amount)))

    def prevents_half(self, that_damage: Amount, rounding: str = "down") -> Instruction:
        return self._to_the_damage(self.takes_half("", "up" if rounding == "down" else "down"))

    def changes_it(self, direction: str, change_size: Amount) -> Instruction:
        return self.changes_value(Variable.THAT_MUCH, change_size, direction)

    def terse_incoming(self, signed: Amount, damage_kind: str) -> Instruction:
        return self._changed_by(self.incoming(damage_kind), signed, None)

    def terse_about(
        self, target_thing: Thing, boons_alone: Modifies, duration: Duration | None = None
    ) -> Instruction:
        """ "Target attack: -3 damage"."""
        if not v.is_target(target_thing):
            raise self.misfit()
        return self.lasting_so(boons_alone(target_thing), duration)

    def terse_roll(self, target_thing: Thing, signed: Amount) -> Instruction:
        return self.terse_about(target_thing, self.gets_a_number(signed))

    def route_to(self, thing: Thing, damage_source: Thing = None, source: Thing = None) -> Route:
        return thing, damage_source or source

    def route_to_all(self, things: Thing, damage_source: Thing = None) -> Route:
        return things, damage_source

    def route_from(self, thing: Thing) -> Route:
        return None, thing

    def prevents_some(
        self,
        amount: Amount,
        damage_kind: str,
        damage_route: Route,
        duration: Duration | None = None,
    ) -> Instruction:
        (to, source), kind = damage_route, DAMAGE.get(damage_kind)
        if to is None and self.is_a(source, Noun.ATTACK):
            return self.changed(source, Stat.DAMAGE, self.negative(amount))
        if to is None or source not in (None, Named.THE_ATTACK):
            raise self.unreadable("Rulesite cannot prevent just some of one source's damage.")
        if self.section.is_standing and not self.awaited and not duration:
            raise self.unreadable("This does not say how often it prevents damage.")
        self._check_one_shield(to)
        self.did(Variable.DAMAGE_PREVENTED)
        shield = Apply(to, (v.Shield(amount, damage=v.Damage.ATTACK if source else kind),))
        return self.lasting_so(shield, self.for_this_attack() if source else duration)

    def _check_one_shield(self, cards: Thing) -> None:
        if self.described(cards).plural and not self.says("each"):
            raise self.unreadable("This amount may be for each of them, or for all together.")

    def prevents_all(
        self, damage_kind: str, damage_route: Route, duration: Duration | None = None
    ) -> Instruction:
        to, source = damage_route
        if to is None:
            attack = Named.THE_ATTACK if source is Named.THE_ATTACKER and not duration else source
            if self.is_a(attack, Noun.ATTACK):
                source = attack
                if attack is not Named.THE_ATTACK:  # That one has its duration already.
                    duration = self.for_this_attack()
            to = v.Phrase(Noun.PERMANENT, or_nouns=(Noun.CAPITAL,), every=True)
        self.did(Variable.DAMAGE_PREVENTED)
        return self.lasting_so(self.takes_none(damage_kind, source)(to), duration)

    def damage_changed(
        self,
        damage_kind: str,
        things: Thing,
        change_size: Amount,
        direction: str = "",
        directed: str = "",
        damage_source: Thing = None,
        duration: Duration | None = None,
    ) -> Instruction:
        if "either_way" in (direction, directed) or isinstance(change_size, range):
            raise self.misfit()
        change = change_size if "increase" in (direction, directed) else self.negative(change_size)
        takes = self.taking_from(
            Takes(Taking.EXTRA, change, DAMAGE.get(damage_kind)), damage_source
        )
        is_always_on = self.section.is_standing and not self.awaited
        return self.lasting_so(takes(self.any_such(things) if is_always_on else things), duration)

    def next_damage(
        self,
        damage_kind: str,
        thing: Thing,
        change_size: Amount,
        direction: str = "",
        directed: str = "",
        this_turn: str = "",
    ) -> Instruction:
        if damage_kind in DAMAGE or "either_way" in (direction, directed):
            raise self.unreadable("Rulesite can change the next damage only of either kind.")
        change = change_size if "increase" in (direction, directed) else self.negative(change_size)
        return Apply(thing, (v.NextDamage(change),), bool(this_turn))

    # Damage that goes elsewhere

    def always_redirected(
        self, damage_kind: str, thing: Thing, recipient: Thing, this_turn: str = ""
    ) -> Instruction:
        self.redirects = True
        when = v.When(DEALT[DAMAGE.get(damage_kind)], thing)
        return v.Instead(when, v.Redirect(recipient), bool(this_turn), every_time=True)

    def all_redirected(
        self,
        damage_kind: str,
        thing: Thing,
        recipient: Thing,
        this_turn: str = "",
        duration: Duration | None = None,
    ) -> Instruction:
        text = self.always_redirected(damage_kind, thing, recipient, this_turn)
        return self.lasting_so(text, duration)

    def _check_no_choice_of_amount(self) -> None:
        if self.says("up"):
            raise self.unreadable("Rulesite cannot let a player choose how much is redirected.")

    def redirects_it(
        self, recipient: Thing, that_damage: Amount | None = None, amount: Amount | None = None
    ) -> Instruction:
        self._check_no_choice_of_amount()
        redirect = v.Redirect(recipient, amount)
        if self.replaces and self.awaits(*DAMAGE_EVENTS):
            return redirect
        if not self.is_under(Ethos.DEFENSE) or self.awaited:
            raise self.misfit("No damage is on its way here. What has been dealt stays (20.1.6).")
        if self.span[0].stem == "deal" and "instead" not in self.paragraph.lower():
            raise self.misfit()
        self.redirects = True
        when = v.When(v.Happening.DEALT_ATTACK_DAMAGE, Named.THIS)
        return v.Instead(when, redirect, until=ATTACK_ENDS)

    def redirects_some(
        self,
        amount: Amount,
        damage_kind: str,
        thing: Thing,
        recipient: Thing,
        this_turn: str = "",
        duration: Duration | None = None,
    ) -> Instruction:
        self._check_no_choice_of_amount()
        self._check_one_shield(thing)
        self.redirects = True
        shield = v.Shield(amount, recipient, DAMAGE.get(damage_kind))
        return self.lasting_so(Apply(thing, (shield,), bool(this_turn)), duration)
