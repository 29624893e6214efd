"""Declaring and resolving an attack. Read it beside the 21 steps of 17.2.1."""

from __future__ import annotations

from dataclasses import dataclass

from engine.kernel import Note
from engine.kravestorm.combat import assignment, keywords
from engine.kravestorm.queries import values
from engine.kravestorm.rules import costs, garrison, resolution, status, triggers, windows
from engine.kravestorm.state.events import Aside, Ask, Attempt, Flow, Gap, Why
from engine.kravestorm.state.game import Action, Game, Payment, not_controlled
from engine.kravestorm.state.objects import GameObject, Player
from engine.kravestorm.state.pending import Attack, Effect, Kind
from engine.kravestorm.state.questions import Question
from engine.kravestorm.vocabulary import (
    Costs,
    Decree,
    Happening,
    Keyword,
    Phase,
    Position,
    SideEffect,
    Stat,
)

_CANNOT_ATTACK = {
    Position.EXHAUSTED: "19.3.3",
    Position.WASTED: "19.4.2",
    Position.OVERDOSED: "19.5.2",
}
_NO_OTHER_COSTS = Costs()


@dataclass(frozen=True)
class DeclareAttack(Action):
    player: Player
    attacker: GameObject
    defender: Player | None = None
    payment: Payment = Payment()

    def attempt(self) -> Note:
        return Attempt.ATTACK(player=self.player, card=self.attacker)

    def objections(self, game: Game) -> list[Note]:
        player, attacker = self.player, self.attacker
        reasons = self._timing(game) + not_controlled(player, attacker, "17.1.1 17.2.1(1)")
        if not attacker.is_kraver:
            return [*reasons, Why.NOT_A_KRAVER("17.1.1", card=attacker)]
        if not attacker.is_ready and not values.decreed(game, attacker, Decree.CAN_ATTACK_UNREADY):
            rules = (
                f"17.1.3 {_CANNOT_ATTACK[attacker.position]} {'17.6.4' * bool(attacker.attacks)}"
            )
            reasons.append(Why.NOT_READY(rules, card=attacker, position=attacker.position))
        reasons += values.forbidden(game, attacker, Decree.CANNOT_ATTACK, "17.1.3")
        reasons += values.forbidden(game, player.capital, Decree.CANNOT_ATTACK, "17.1.3")
        if self.defender:
            reasons += self._wrong_defender(self.defender)
        return reasons + self._bill(game).objections(game, "17.1.3")

    def _timing(self, game: Game) -> list[Note]:
        reasons = []
        if game.window:
            reasons.append(Why.NOT_A_RESPONSE("27.1.2", "17.6.2 17.1.2" if game.attack else ""))
        if self.player is not game.active:
            reasons.append(
                Why.NOT_THEIR_TURN("17.1.1 11.6.1", player=self.player, active=game.active)
            )
        if game.phase is not Phase.ATTACK:
            reasons.append(Why.NOT_THE_ATTACK_PHASE("17.1.1 11.6.1", phase=game.phase))
        return reasons

    def _wrong_defender(self, defender: object) -> list[Note]:
        if defender is self.player or not isinstance(defender, Player):
            return [Why.NOT_AN_OPPONENT("17.1.5 17.1.4")]
        return [Why.ELIMINATED("17.1.4 30.4.1", player=defender)] if defender.lost else []

    def _bill(self, game: Game) -> costs.Bill:
        cost = costs.price(game, self.attacker, Stat.ATTACK_COST)
        return costs.Bill(self.player, self.attacker, cost, _NO_OTHER_COSTS, self.payment)

    def perform(self, game: Game) -> None:
        attack = Attack(self.attacker, self.player, self.defender or self._choose_defender(game))
        rules = "17.2.1(1) 17.2.1(2) 17.1.1" + (" 30.3.1 30.3.2" if len(game.players) > 2 else "")
        if any(other.attacks for other in self.player.garrison if other is not self.attacker):
            rules += " 17.6.1 17.6.3"
        facts = {"player": self.player, "card": self.attacker, "defender": attack.defender}
        with game.under(Flow.ATTACKS(rules, **facts)):
            if not self.attacker.is_ready:
                game.record(Aside.OVERRIDES("2.1", card=self.attacker))
            values.explain_lack(game, self.attacker, Decree.CANNOT_ATTACK, Keyword.STEADY)
            costs.explain_price(game, self.attacker, Stat.ATTACK_COST)
            self._bill(game).pay(game, "17.2.1(3) 7.3.2")
            if self.player.lost:
                return
            if self.attacker.in_play:
                garrison.step_forward(game, self.attacker)
            game.attack = attack
            with game.pending(attack):
                _commit(game, attack)
                _prepare(game, attack)
                # The defender's leaving the game does not cancel the attack (30.4.4).
                if not attack.negated and not self.player.lost:
                    windows.open_for(game, attack, "17.2.1(11) 27.2.1(1) 17.2.6", "17.2.1(12)")
                _resolve(game, attack)
            _complete(game, attack)

    def _choose_defender(self, game: Game) -> Player:
        about, opponents = Ask.DEFENDER("17.2.1(2) 17.1.4"), game.opponents(self.player)
        if len(opponents) == 1:
            return opponents[0]
        return game.pick(self.player, about, opponents, 1, self._wrong_defender)[0]


def _commit(game: Game, attack: Attack) -> None:
    """Step 5."""
    attacker = attack.source
    held_up = values.forbidden(game, attacker, Decree.CANNOT_BE_EXHAUSTED, "17.5.4")
    if held_up:
        game.record(Aside.STAYS_TURNED(card=attacker, position=attacker.position, reasons=held_up))
    if held_up or not attacker.is_ready or keywords.persists(game, attacker):
        game.record(Flow.ATTACK_COMMITTED("17.2.1(5) 3.2.1"))
    else:
        note = Flow.ATTACK_COMMITTED_EXHAUSTS("17.2.1(5) 17.5.1", card=attacker)
        status.set_position(game, attacker, Position.EXHAUSTED, note, committing=True)
    attacker.attacks += 1


def _prepare(game: Game, attack: Attack) -> None:
    """Steps 6 to 10: the Attack Preparation Sequence."""
    with game.under(Flow.PREPARATION("17.2.1(6) 17.2.7")):
        keywords.arm(game, attack)
        triggers.attack_ethos(game, attack.source)
        triggers.notice(game, Happening.ATTACKS, attack.source)
        triggers.process(game, [], preparing=True)
        keywords.arm(game, attack)
        keywords.waste_early(game, attack)
        keywords.split_early(game, attack)


def _resolve(game: Game, attack: Attack) -> None:
    """Steps 13 to 20."""
    attacker = attack.source
    if attack.controller.lost:
        return
    if attack.negated:
        game.record(Aside.ATTACK_NEGATED("3.5.19 17.2.3 17.2.2 12.3.7 27.1.3"))
        has_side_effect = bool(attacker.definition.text(SideEffect))
        if has_side_effect and game.reads_otherwise(Question.NEGATED_SIDE_EFFECT):
            _side_effect(game, attack)
        elif has_side_effect:
            game.record(Aside.SIDE_EFFECT_SKIPPED("3.5.19 27.4.4", card=attacker))
        return
    if not attacker.in_play:
        game.record(Aside.ATTACKER_LEFT("17.2.4 28.2.9", card=attacker))
    elif attacker.position.turns > 1:
        game.record(
            Aside.ATTACKER_TURNED("17.2.5 19.1.13", card=attacker, position=attacker.position)
        )
    _side_effect(game, attack)
    if attack.defender.lost:
        game.record(Aside.DEFENDER_ELIMINATED("30.4.4", player=attack.defender))
    elif not attack.negated and not attack.controller.lost:
        assignment.assign(game, attack)


def _side_effect(game: Game, attack: Attack) -> None:
    attacker = attack.source
    for text in attacker.definition.text(SideEffect):
        held, was_in_play = triggers.held(game), attacker.in_play
        effect = Effect(Kind.SIDE_EFFECT, attacker, attack.controller, text.then)
        effect.confined_to = attack.defender
        resolution.resolve_at_once(game, effect, "17.2.1(13) 18.1.2 18.1.3 18.4.1")
        if was_in_play and not attacker.in_play and not attack.negated:
            game.record(Aside.ATTACKER_LEFT("18.4.2 18.1.6 17.2.4", card=attacker))
        triggers.process(game, held)


def _end_guards(game: Game, card: GameObject) -> None:
    if guards := [effect for effect in card.lasting if effect.this_attack]:
        card.lasting = tuple(effect for effect in card.lasting if not effect.this_attack)
        game.record(Gap.DEFENSE_DURATION("28.7.5 28.4.2", effect=guards[0], card=card))


def _complete(game: Game, attack: Attack) -> None:
    """Step 21, and the triggered effects that have waited for it."""
    game.record(Flow.ATTACK_COMPLETE("17.2.1(21)"))
    for card in (card.now for card in game.cards if card.now.lasting):
        _end_guards(game, card)
    triggers.notice(game, Happening.ATTACK_ENDS, attack)
    for lapsed in [delayed for delayed in game.delayed if delayed.attack is attack]:
        game.delayed.remove(lapsed)
        game.record(Aside.NEVER_CAME("28.7.4 28.7.5", effect=lapsed.effect))
    triggers.process(game, [])
    game.attack = None
