"""The verbs of events: "is destroyed", "attacks you"."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from typing import Any

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import (
    Ethos,
    Happening,
    Named,
    Noun,
    Phrase,
    Quantifier,
    When,
    Zone,
)
from scenario_dsl.games.kravestorm.printed.nouns import (
    DAMAGE,
    ORDINALS,
    Nominal,
    Place,
    TenseReader,
    Thing,
    is_anyone,
)
from scenario_dsl.printed import Bar

#: A verb of an event. It is given its subject, and there may be several: "is buried or destroyed".
Occurs = Callable[[Thing], tuple[When, ...]]
ATTACK_ENDS = When(Happening.ATTACK_ENDS)
DEALT = {
    None: Happening.DEALT_DAMAGE,
    v.Damage.ATTACK: Happening.DEALT_ATTACK_DAMAGE,
    v.Damage.EFFECT: Happening.DEALT_EFFECT_DAMAGE,
}
_DOES = {"discard": "DISCARDS", "burn": "BURNS", "burned": "BURNS", "forecast": "FORECASTS"}
_BY_A_PLAYER = {Happening.DISCARDED: Happening.DISCARDS}


class HappeningReader(TenseReader):
    _is_defending = False

    # Verbs

    def _to(self, *happenings: Happening, **fields: Any) -> Occurs:
        return lambda subject: tuple(When(each, subject, **fields) for each in happenings)

    def either_happening(self, happening: Occurs, happenings: Occurs) -> Occurs:
        return lambda subject: (*happening(subject), *happenings(subject))

    def fates(self, fate: str) -> tuple[str, ...]:
        return (fate,)

    def either_fate(self, *parts: str | tuple[str, ...]) -> tuple[str, ...]:
        first, rest = parts
        assert isinstance(first, str)
        return (first, *rest)

    def by_thing(self, thing: Thing) -> dict[str, Any]:
        if isinstance(thing, Phrase) and is_anyone(thing, Noun.ATTACK):
            self.unmentioned(thing)
            return {"damage": v.Damage.ATTACK}
        return {"by": thing}

    def by_damage(self, damage_kind: str) -> dict[str, Any]:
        if damage_kind not in DAMAGE:
            raise self.unreadable("Rulesite can tell only one kind of damage from the other.")
        return {"damage": DAMAGE[damage_kind]}

    def undergoes(self, fates: tuple[str, ...], agent: dict[str, Any] | None = None) -> Occurs:
        is_a_state = self.span[0].stem in ("is", "was") and self.span[-1].text == "ready"
        if is_a_state:
            raise self.misfit()
        occurs = self._to(*(Happening[fate.upper()] for fate in fates), **(agent or {}))
        if ("your", "hand") not in pairwise(self._texts()):
            return occurs

        def to_your_hand(cards: Thing) -> tuple[When, ...]:
            if len(fates) > 1 or not (isinstance(cards, Phrase) or cards is Named.THIS):
                raise self.misfit()
            return occurs(cards if cards is Named.THIS else self.owned_by(Named.YOU)(cards))

        return to_your_hand

    def dies(self) -> Occurs:
        return self._to(Happening.DESTROYED)

    def is_dealt(
        self,
        damage_kind: str,
        lethal: str = "",
        least_damage: v.Amount | None = None,
        damage_source: Thing = None,
    ) -> Occurs:
        happening = DEALT[DAMAGE.get(damage_kind)]
        if lethal and happening is not Happening.DEALT_ATTACK_DAMAGE:
            raise self.unreadable("The rules define only lethal Attack Damage (29.3.2).")
        if is_anyone(damage_source, Noun.ATTACK) or is_anyone(damage_source, Noun.EFFECT):
            self.unmentioned(damage_source)
            kind = v.Damage.ATTACK if damage_source.noun is Noun.ATTACK else v.Damage.EFFECT
            happening, damage_source = DEALT[kind], None
        happening = Happening.DEALT_LETHAL_DAMAGE if lethal else happening
        return self._to(happening, by=damage_source, least=self._figure(least_damage))

    def _figure(self, amount: v.Amount | None) -> int | None:
        if amount is not None and not isinstance(amount, int):
            raise self.misfit()
        return amount

    def deals_damage(
        self, damage_kind: str, least_damage: v.Amount | None = None, thing: Thing = None
    ) -> Occurs:
        least, kind = self._figure(least_damage), DAMAGE.get(damage_kind)
        if thing is None and kind is v.Damage.ATTACK:
            return self._to(Happening.DEALS_ATTACK_DAMAGE, least=least)

        def occurs(source: Thing) -> tuple[When, ...]:
            if isinstance(thing, v.That) and self.is_same(source, thing):
                raise self.misfit()
            return (When(DEALT[kind], thing, by=source, least=least),)

        return occurs

    def damages(self, thing: Thing) -> Occurs:
        return self.deals_damage("any_damage", thing=thing)

    def loses_hp(self) -> Occurs:
        return self._to(Happening.LOSES_HP)

    def enters_play(self) -> Occurs:
        return self._to(Happening.ENTERS)

    def is_attached(self) -> Occurs:
        def occurs(subject: Thing) -> tuple[When, ...]:
            if subject is not Named.THIS:
                raise self.unreadable("Rulesite has no event for an Upgrade's being attached.")
            return self.enters_play()(subject)

        return occurs

    def enters(self, entering: Place | str, happening: Happening = Happening.ENTERS) -> Occurs:
        def occurs(subject: Thing) -> tuple[When, ...]:
            if isinstance(entering, Place):
                subject = self._arriving_in(entering, subject)
            return (When(happening, subject),)

        if isinstance(entering, Place) and entering.zone is not Zone.GARRISON:
            raise self.misfit()
        self.says_no_whose = False
        return occurs

    def _arriving_in(self, garrison: Place, subject: Thing) -> Thing:
        if garrison.whose is None or (subject is Named.THIS and garrison.whose is Named.YOU):
            return subject
        if not isinstance(subject, Phrase):
            raise self.misfit()
        return self.mentioned(self.controlled_by(garrison.whose)(subject))

    def is_deployed_into(self, zone: Place) -> Occurs:
        return self.enters(zone, Happening.DEPLOYED)

    def leaves(self) -> Occurs:
        is_yours = self.says("your")

        def occurs(subject: Thing) -> tuple[When, ...]:
            if is_yours and isinstance(subject, Phrase):
                subject = self.friendly()(subject)
            return (When(Happening.LEAVES, subject),)

        return occurs

    def attacks(self, thing: Thing = None) -> Occurs:
        if thing is not None and thing is not Named.YOUR_CAPITAL and not self.is_player(thing):
            raise self.misfit("An attack is declared against a player (17.1.4).")
        against = Named.YOU if thing is Named.YOUR_CAPITAL else thing
        return self._to(Happening.ATTACKS, against=against)

    def attacks_with(self, thing: Thing) -> Occurs:
        def occurs(player: Thing) -> tuple[When, ...]:
            attacker = self.controlled_by(player)(thing) if isinstance(thing, Phrase) else thing
            return (When(Happening.ATTACKS, attacker),)

        return occurs

    def is_attacked(self, thing: Thing = None) -> Occurs:
        def occurs(subject: Thing) -> tuple[When, ...]:
            if subject is Named.THIS and self.is_under(Ethos.DEFENSE) and thing is None:
                return self.defends()(subject)
            return self.attacks(subject)(thing)

        return occurs

    def defends(self) -> Occurs:
        if not self.is_under(Ethos.DEFENSE):
            raise self.unreadable("Only a Defense Ethos triggers as a Kraver defends (16.5.1).")
        self._is_defending = True
        return self._to(Happening.DEALT_ATTACK_DAMAGE)

    def completes_an_attack(self) -> Occurs:
        return lambda attacker: (replace(ATTACK_ENDS, by=attacker),)

    def is_targeted(self, thing: Thing = None) -> Occurs:
        return self._to(Happening.TARGETED, by=thing)

    def does_to(self, active_verb: str, thing: Thing, with_damage: str = "") -> Occurs:
        happening = Happening[active_verb.removeprefix("verb_").upper()]
        kind = self.by_damage(with_damage) if with_damage else {}
        if is_anyone(thing, Noun.CARD) and happening in _BY_A_PLAYER:
            self.unmentioned(thing)
            return self._to(_BY_A_PLAYER[happening])

        def occurs(doer: Thing) -> tuple[When, ...]:
            if doer is thing:
                raise self.misfit()
            return (When(happening, thing, by=doer, **kind),)

        return occurs

    def does_to_this_from(self, active_verb: str, own_name: Thing, zone: Place) -> Occurs:
        self._works_from(zone)
        return self.does_to(active_verb, own_name)

    def undergoes_from(self, fates: tuple[str, ...], zone: Place) -> Occurs:
        def occurs(subject: Thing) -> tuple[When, ...]:
            if isinstance(subject, Phrase):
                subject = self.in_zone(zone)(subject)
            elif subject is Named.THIS:
                self._works_from(zone)
            else:
                raise self.misfit()
            return self.undergoes(fates)(subject)

        return occurs

    def _works_from(self, zone: Place) -> None:
        if zone.whose is not Named.YOU or not self.section.is_standing or self.body.parts:
            raise self.misfit()
        self.section = replace(self.section, zone=zone.zone)

    def plays_nth(self, own: str, ordinal: str, nominal: Nominal) -> Occurs:
        card = self.mentioned(replace(self.all_such(nominal), quantifier=Quantifier.CHOSEN))
        nth = self._their_nth(ordinal)
        return lambda player: (When(Happening.PLAYED, card, by=player, **nth(player)),)

    def _their_nth(self, ordinal: str) -> Callable[[Thing], dict[str, Any]]:
        return lambda player: {
            "nth": ORDINALS[ordinal],
            "for_each_player": player is not Named.YOU,
        }

    def draws(self) -> Occurs:
        if self.says("more"):
            raise self.unreadable("Cards are drawn one at a time (9.3.5).")
        return self._to(Happening.DRAWS)

    def draws_nth(self, own: str, ordinal: str) -> Occurs:
        nth = self._their_nth(ordinal)
        return lambda player: (When(Happening.DRAWS, player, **nth(player)),)

    def does(self) -> Occurs:
        return self._to(Happening[_DOES.get(self.span[0].stem, "REROLLS")])

    def rolls(self) -> Occurs:
        return self._to(Happening.ROLLS)

    def rolls_so(self, comparison: Bar) -> Occurs:
        relation, number = comparison.relation, self._figure(comparison.amount) or 0
        least = {">=": number, ">": number + 1, "=": number}.get(relation)
        most = {"<=": number, "<": number - 1, "=": number}.get(relation)
        return self._to(Happening.ROLLS, least=least, most=most)

    def produces(self) -> Occurs:
        def occurs(subject: Thing) -> tuple[When, ...]:
            if self.is_player(subject):
                return (When(Happening.PRODUCES, subject),)
            return (When(Happening.PRODUCES, by=subject),)

        return occurs

    def produces_with(self, thing: Thing) -> Occurs:
        return self._to(Happening.PRODUCES, by=thing)

    def loses_the_game(self) -> Occurs:
        return self._to(Happening.LOSES_THE_GAME)
