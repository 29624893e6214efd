"""Using a card in play: an Ethos (16.3), an Upgrade (23.5), a Gamma (26) or a Nekthery (12.2)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from engine.kernel import CannotRule, Note, Undetermined
from engine.kravestorm import costs
from engine.kravestorm.actions import declaration
from engine.kravestorm.actions.declaration import Declaration
from engine.kravestorm.costs import Payment
from engine.kravestorm.effects import performs, subjects
from engine.kravestorm.events import Ask, Attempt, Flow, Why
from engine.kravestorm.queries import (
    amounts,
    explanations,
    legality,
    modes,
    occurrences,
    targets,
    values,
)
from engine.kravestorm.rules import nekthar, resolution, triggers
from engine.kravestorm.state import Action, Effect, EffectKind, Game, GameObject, Player, Thing
from engine.kravestorm.vocabulary import (
    Activated,
    Condition,
    Costs,
    Decree,
    Do,
    EthosText,
    Happening,
    Stat,
    Verb,
    object_kinds,
)


@dataclass(frozen=True)
class Activate(Declaration):
    """A Gamma is activated by naming the Capital. `ability` counts a card's own from 1."""

    player: Player
    card: GameObject
    ability: int | None = None
    x: int | None = None
    targets: tuple[Thing, ...] | None = None
    payment: Payment = Payment()
    #: An effect says to activate it, whatever the time (2.1).
    instructed: bool = False
    #: Which options of a “choose one” in its effect are chosen.
    options: tuple[int, ...] | None = None
    #: The card's activated abilities with those that it has gained, once they have been looked up.
    abilities: tuple[Activated, ...] | None = None

    def attempt(self) -> Note:
        if self.card is self.player.capital:
            return Attempt.GAMMA(player=self.player)
        return Attempt.ACTIVATE(player=self.player, card=self.card)

    def _timing_rule(self) -> str:
        if self.card.is_capital:
            return "26.1.3 26.3.1"
        return "16.3.5" if self.card.is_kraver else "23.5.4"

    def _abilities(self) -> Sequence[Activated]:
        return self.abilities or self.card.definition.activatable()

    def _as_it_stands(self, game: Game) -> Self:
        return replace(self, abilities=tuple(values.texts(game, self.card, Activated)))

    def _numbers(self) -> list[int]:
        texts = dict(enumerate(self._abilities(), 1))
        numbers = [number for number in texts if self.ability in (None, number)]
        return [n for n in numbers if not (texts[n].gamma and self._gamma_is_spent())] or numbers

    def _gamma_is_spent(self) -> bool:
        return self.card.is_capital and (self.card.gamma_used or self.card.flipped)

    def _text(self) -> Activated:
        return self._abilities()[self._numbers()[0] - 1]

    def objections(self, game: Game) -> list[Note]:
        return self._as_it_stands(game)._objections(game)

    def _objections(self, game: Game) -> list[Note]:
        card = self.card
        reasons = legality.not_controlled(self.player, card, self._timing_rule())
        if not game.window and not self.instructed:
            reasons += legality.outside_play_phase(game, self.player, self._timing_rule())
        if self._gamma_is_spent() and (not self._numbers() or self._text().gamma):
            rules = "26.1.5 26.2.4" if card.flipped else "26.1.5"
            reasons.append(Why.GAMMA_USED(rules, player=card.controller))
        elif card.is_capital and not self._abilities() and not reasons:
            raise CannotRule(
                f"Every Capital has a Gamma (26.1.2), but what {self.player}'s does is not given. "
                "Define the Capital as a card with a `gamma:` line."
            )
        elif not self._numbers() and (ethos := card.definition.text(EthosText)):
            reasons.append(Why.TRIGGERS_BY_ITSELF("3.5.1 16.1.7", category=ethos[0].category))
        elif not self._numbers():
            reasons.append(Why.NOTHING_TO_ACTIVATE("3.5.1", card=card))
        if not self._numbers():
            off = explanations.switched_off(game, card, values.gifts_of(Activated))
            return reasons + [Why.SWITCHED_OFF(why=note.facts["why"]) for note in off]
        reasons += values.forbidden(game, card, Decree.CANNOT_BE_ACTIVATED)
        if not any(ability.costs.has_x for ability in self._abilities()):
            reasons += self._stray_x()
        return reasons + self._choices_and_cost(game)

    def _switched_off(self, game: Game) -> list[Note]:
        card, off = self.card, values.inactive(game, self.card, self._text())
        rules = "16.3.6 19.2.2" if card.is_kraver else "23.5.2 19.2.2"
        return [Why.SWITCHED_OFF("" if card.is_ready else rules, why=off)] if off else []

    def _restricted(self, game: Game) -> list[Note]:
        """Why the ability's own text does not let it be activated now."""
        text = self._text()
        reasons = [why] if (why := occurrences.used_up(game, self.card, text)) else []
        if text.condition and not _holds(game, self._effect(), text.condition):
            reasons.append(Why.ONLY_IF("2.1", card=self.card))
        return reasons

    def _alternatives(self) -> dict[int, Self]:
        return {number: replace(self, ability=number) for number in self._numbers()}

    def _with_x(self, x: int) -> Self:
        return replace(self, x=x)

    def _has_x(self) -> bool:
        return self._costs().has_x

    def _costs(self) -> Costs:
        return self._text().costs

    def _targets_and_cost(self, game: Game) -> list[Note]:
        effect = self._effect()
        reasons = self._switched_off(game) + self._restricted(game) + modes.stray(effect)
        reasons += targets.objections(game, effect, self.targets)
        return reasons + self._bill(game, effect).objections(game)

    def _bill(self, game: Game, effect: Effect) -> costs.Bill:
        owed = costs.price(game, self.card, Stat.ACTIVATION_COST, self.x, self._costs().pay)
        return costs.Bill(self.player, self.card, owed, self._costs(), self.payment, effect)

    def _effect(self) -> Effect:
        text = self._text()
        kind = EffectKind.GAMMA if text.gamma else EffectKind.ACTIVATED
        effect = Effect(kind, self.card, self.player, text.then)
        effect.x = self.card.x if self.x is None else self.x
        effect.modes = self.options
        return effect

    def perform(self, game: Game) -> None:
        held = triggers.held(game)
        about = Ask.ABILITY("3.5.1", card=self.card)
        chosen = self._as_it_stands(game)._choose_alternative(game, about)
        chosen = chosen._choose_x(game)
        effect = chosen._effect()
        rules = f"{'26.2.1' if effect.kind is EffectKind.GAMMA else '3.5.1'} {self._timing_rule()}"
        with game.under(Flow.ACTIVATES(rules, player=self.player, effect=effect)):
            if chosen.x is not None:
                game.record(Flow.X("29.3.3(x)", x=chosen.x))
            targets.choose(game, effect, self.targets)
            costs.explain_price(game, self.card, Stat.ACTIVATION_COST, chosen._costs().pay)
            own = triggers.own_watchers(game, self.card, Happening.ACTIVATED)
            with game.doing(effect):
                chosen._bill(game, effect).pay(game, "3.6.3")
            if self.player.lost:
                return
            if effect.kind is EffectKind.GAMMA:
                self.card.gamma_used = True
            triggers.use(game, chosen._text(), effect)
            declaration.commit(game, effect, Happening.ACTIVATED, held, own)
            declaration.open_window_and_resolve(game, effect)


def _holds(game: Game, effect: Effect, condition: Condition) -> bool:
    try:
        return amounts.holds(game, effect, condition)
    except Undetermined:
        return False


@performs(Verb.ACTIVATE)
def _activate_as_instructed(game: Game, effect: Effect, text: Do) -> int:
    cards = subjects.cards(game, effect, text.subject, text.verb, object_kinds.IN_PLAY)
    activations = {card: Activate(effect.controller, card, instructed=True) for card in cards}
    return declaration.take_as_instructed(game, effect, text.verb, activations)


@dataclass(frozen=True)
class ProduceNekthar(Action):
    player: Player
    nekthery: GameObject
    burying: GameObject | None = None
    keeps_priority = True

    def attempt(self) -> Note:
        return Attempt.PRODUCE(player=self.player, card=self.nekthery)

    def objections(self, game: Game) -> list[Note]:
        reasons = nekthar.cannot_produce(game, self.player, self.nekthery)
        if self.burying and not self.nekthery.is_alpha:
            reasons.append(Why.ONLY_THE_ALPHA("22.5.2 22.1.2"))
        if self.burying:
            reasons += nekthar.cannot_bury(game, self.player, self.burying)
        return reasons

    def perform(self, game: Game) -> None:
        held = triggers.held(game)
        nekthar.produce(game, self.player, self.nekthery, self.burying)
        game.record(Flow.RESOURCE_ACTION("12.2.5 12.1.3"))
        resolution.process_triggers(game, held)
