"""Declaring and resolving an attack. Read it beside the 21 steps of 17.2.1."""

from dataclasses import dataclass
from functools import partial

from engine.kernel import Note
from engine.kravestorm import costs, state
from engine.kravestorm import vocabulary as v
from engine.kravestorm.combat import assignment, keywords
from engine.kravestorm.costs import Payment
from engine.kravestorm.events import Aside, Ask, Attempt, Flow, Gap, Question, Why
from engine.kravestorm.queries import explanations, legality, values
from engine.kravestorm.rules import durations, garrison, resolution, status, triggers, windows
from engine.kravestorm.state import Action, Attack, Effect, EffectKind, Game, GameObject, Player
from engine.kravestorm.vocabulary import Decree, Ethos, Happening, Keyword, Phase, Position, Stat

_CANNOT_ATTACK = {
    Position.EXHAUSTED: "19.3.3",
    Position.WASTED: "19.4.2",
    Position.OVERDOSED: "19.5.2",
}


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
        reasons = self._timing(game) + legality.not_controlled(player, attacker, "17.1.1 17.2.1(1)")
        if not attacker.is_kraver:
            return [*reasons, Why.NOT_A_KRAVER("17.1.1", card=attacker)]
        if not attacker.is_ready and not values.decreed(game, attacker, Decree.CAN_ATTACK_UNREADY):
            rules = f"17.1.3 {_CANNOT_ATTACK[attacker.position]}"
            rules += " 17.6.4" if attacker.attacks else ""
            reasons.append(Why.NOT_READY(rules, card=attacker, position=attacker.position))
        reasons += values.forbidden(game, attacker, Decree.CANNOT_ATTACK, "17.1.3")
        reasons += values.forbidden(game, player.capital, Decree.CANNOT_ATTACK, "17.1.3")
        if self.defender:
            reasons += self._wrong_defender(game, self.defender)
        elif not reasons and not self._open_to_attack(game):
            reasons += [why for each in game.opponents(player) for why in self._barred(game, each)]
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

    def _wrong_defender(self, game: Game, defender: object) -> list[Note]:
        if defender is self.player or not isinstance(defender, Player):
            return [Why.NOT_AN_OPPONENT("17.1.5 17.1.4")]
        if defender.lost:
            return [Why.ELIMINATED("17.1.4 30.4.1", player=defender)]
        return self._barred(game, defender)

    def _barred(self, game: Game, defender: Player) -> list[Note]:
        """Why this opponent in particular cannot be attacked."""
        decree, capital = Decree.CANNOT_ATTACK, defender.capital
        return [
            reason
            for subject in (self.attacker, self.player.capital)
            if not values.decreed(game, subject, decree)
            for reason in values.forbidden(game, subject, decree, "17.1.3 17.1.4", by=capital)
        ]

    def _open_to_attack(self, game: Game) -> list[Player]:
        return [other for other in game.opponents(self.player) if not self._barred(game, other)]

    def _bill(self, game: Game) -> costs.Bill:
        cost = costs.price(game, self.attacker, Stat.ATTACK_COST)
        return costs.Bill(self.player, self.attacker, cost, payment=self.payment)

    def perform(self, game: Game) -> None:
        """The numbers are the steps of 17.2.1."""
        attacker = self.attacker  # 1
        defender = self.defender or self._choose_defender(game)  # 2
        attack = Attack(attacker, self.player, defender)
        with game.under(_declaration(game, attack)):
            _explain_attacker(game, attack)
            self._bill(game).pay(game, "17.2.1(3) 7.3.2")  # 3
            if self.player.lost:
                return
            _move_leftmost(game, attacker)  # 4
            with game.pending(attack):
                _commit(game, attack)  # 5
                _prepare(game, attack)  # 6 to 10
                _hold_reaction_window(game, attack)  # 11 and 12
                if _survives_responses(game, attack):
                    _side_effect(game, attack)  # 13
                    with game.acting(attack):
                        assignment.assign(game, attack)  # 14 to 20
            _complete(game, attack)  # 21

    def _choose_defender(self, game: Game) -> Player:
        about, opponents = Ask.DEFENDER("17.2.1(2) 17.1.4"), self._open_to_attack(game)
        if len(opponents) == 1:
            return opponents[0]
        return game.pick(self.player, about, opponents, 1, partial(self._wrong_defender, game))[0]


def _declaration(game: Game, attack: Attack) -> Note:
    player, attacker = attack.controller, attack.source
    rules = "17.2.1(1) 17.2.1(2) 17.1.1"
    if len(game.players) > 2:
        rules += " 30.3.1 30.3.2"
    if any(other.attacks for other in player.garrison if other is not attacker):
        rules += " 17.6.1 17.6.3"
    return Flow.ATTACKS(rules, player=player, card=attacker, defender=attack.defender)


def _explain_attacker(game: Game, attack: Attack) -> None:
    """Say what card text does, or fails to do, to this Kraver's attacking and its cost."""
    attacker = attack.source
    if not attacker.is_ready:
        game.record(Aside.OVERRIDES("2.1", card=attacker))
    with game.acting(attack.defender.capital):  # A limit on attacking is by who is attacked.
        explanations.explain_lack(game, attacker, Decree.CANNOT_ATTACK, Keyword.STEADY)
    explanations.explain_lack(game, attacker, Decree.DOES_NOT_EXHAUST, Keyword.PERSISTENT)
    costs.explain_price(game, attacker, Stat.ATTACK_COST)


def _move_leftmost(game: Game, attacker: GameObject) -> None:
    """Step 4: to the leftmost legal position, unless it is Steady."""
    if not attacker.in_play:
        return
    before = garrison.place_of(attacker)
    if values.has(game, attacker, Keyword.STEADY):
        game.record(Aside.STEADY("15.6.1 15.6.2 17.2.1(4)", card=attacker, place=before))
        return
    among_frontliners = before > 1 and values.has(game, attacker, Keyword.FRONTLINER)
    if among_frontliners and game.reads_otherwise(Question.FRONTLINER_ATTACK_ORDER):
        garrison.order_frontliners(game, attacker.controller)
        return
    place = garrison.put(game, attacker, 1)
    if place != before and (fixed := values.forbidden(game, attacker, Decree.CANNOT_BE_RELOCATED)):
        game.record(Gap.MOVES_TO_ATTACK("17.2.1(4) 3.5.24", card=attacker, reasons=fixed))
    if place == before:
        game.record(Flow.ALREADY_LEFTMOST("17.2.1(4)", card=attacker))
    else:
        game.record(Flow.STEPS_FORWARD("17.2.1(4) 14.2.5 21.2.5", card=attacker, place=place))
    if place != before and triggers.would_trigger(game, Happening.RELOCATED, attacker):
        game.record(Gap.STEP_FORWARD("17.2.1(4) 3.5.24", card=attacker))
    if place > 1:
        garrison.note_frontliners(game, attacker)


def _commit(game: Game, attack: Attack) -> None:
    """Step 5: the attack is committed, and its Kraver Exhausted."""
    game.attack, attacker = attack, attack.source
    durations.use_up_next(game, attack)
    reasons = values.forbidden(game, attacker, Decree.CANNOT_BE_EXHAUSTED, "17.5.4", by=attack)
    if reasons := reasons or values.forbidden(game, attacker, Decree.DOES_NOT_EXHAUST, "17.5.4"):
        game.record(Aside.STAYS_TURNED(card=attacker, position=attacker.position, reasons=reasons))
    if reasons or not attacker.is_ready or keywords.persists(game, attacker):
        game.record(Flow.ATTACK_COMMITTED("17.2.1(5) 3.2.1"))
    else:
        note = Flow.ATTACK_COMMITTED_EXHAUSTS("17.2.1(5) 17.5.1", card=attacker)
        if not status.set_position(game, attacker, Position.EXHAUSTED, note, committing=True):
            game.record(Flow.ATTACK_COMMITTED("17.2.1(5) 17.5.4"))
    attacker.attacks += 1


def _prepare(game: Game, attack: Attack) -> None:
    """Steps 6 to 10: the Attack Preparation Sequence."""
    attacker = attack.source
    with game.under(Flow.PREPARATION("17.2.1(6) 17.2.7")):  # 6
        keywords.take_hold(game, attack)  # 7
        explanations.explain_inactive(game, attacker, _is_attack_ethos)
        for text in values.ethos(game, attacker, Ethos.ATTACK):
            triggers.trigger_ethos(game, attacker, text, values.negated(game, attacker))
        triggers.notice(game, Happening.ATTACKS, attacker)
        resolution.process_triggers(game, preparing=True)  # 8 to 10
        keywords.take_hold(game, attack)  # Any that those effects gave it.
        keywords.apply_early(game, attack)


def _is_attack_ethos(modifier: v.Modifier) -> bool:
    gained = modifier.ability if isinstance(modifier, v.Granted) else None
    return isinstance(gained, v.EthosText) and gained.category is Ethos.ATTACK


def _hold_reaction_window(game: Game, attack: Attack) -> None:
    """Steps 11 and 12: the attack's single Reaction Window, and its response chain."""
    if attack.goes_on:
        windows.open_for(game, attack, "17.2.1(11) 27.2.1(1) 17.2.6", "17.2.1(12)")


def _survives_responses(game: Game, attack: Attack) -> bool:
    """Only negation stops a committed attack, whatever befalls its Kraver (17.2.2 to 17.2.5)."""
    attacker = attack.source
    if attack.controller.lost:
        return False
    if attack.negated:
        game.record(Aside.ATTACK_NEGATED("3.5.19 17.2.3 17.2.2 12.3.7 27.1.3"))
        has_side_effect = bool(values.texts(game, attacker, v.SideEffect))
        if has_side_effect and game.reads_otherwise(Question.NEGATED_SIDE_EFFECT):
            _side_effect(game, attack)
        elif has_side_effect:
            game.record(Aside.SIDE_EFFECT_SKIPPED("3.5.19 27.4.4", card=attacker))
        return False
    if not attacker.in_play:
        game.record(Aside.ATTACKER_LEFT("17.2.4 28.2.9", card=attacker))
    elif (position := attacker.position).quarter_turns > 1:
        game.record(Aside.ATTACKER_TURNED("17.2.5 19.1.13", card=attacker, position=position))
    return True


def _side_effect(game: Game, attack: Attack) -> None:
    """Step 13: the Attack Side Effect."""
    attacker = attack.source
    texts, decree = values.texts(game, attacker, v.SideEffect), Decree.SIDE_EFFECT_NEGATED
    if texts and (by := values.on_source(game, attack, lambda modifier: modifier is decree)):
        game.record(Aside.SIDE_EFFECT_NEGATED("3.5.19 18.1.2", card=attacker, source=by[0]))
        return
    if texts:
        explanations.explain_lack(game, attacker, decree)
    for text in texts:
        held, was_in_play = triggers.held(game), attacker.in_play
        effect = Effect(EffectKind.SIDE_EFFECT, attacker, attack.controller, text.then)
        effect.confined_to = attack.defender
        resolution.resolve_at_once(game, effect, "17.2.1(13) 18.1.2 18.1.3 18.4.1")
        if was_in_play and not attacker.in_play and not attack.negated:
            game.record(Aside.ATTACKER_LEFT("18.4.2 18.1.6 17.2.4", card=attacker))
        resolution.process_triggers(game, held)


def _complete(game: Game, attack: Attack) -> None:
    """Step 21, and the triggered effects that have waited for it."""
    game.record(Flow.ATTACK_COMPLETE("17.2.1(21)"))
    for card in (card.now for card in game.cards if card.now.lasting):
        if ended := state.end_modifiers(card, lambda effect: effect.this_attack):
            game.record(Gap.DEFENSE_DURATION("28.7.5 28.4.2", effect=ended[0], card=card))
    triggers.notice(game, Happening.ATTACK_ENDS, attack)
    triggers.lapse(game, lambda later: later.attack is attack, "28.7.4 28.7.5")
    resolution.process_triggers(game)
    game.attack = None
