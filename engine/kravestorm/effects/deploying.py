"""Deploying a card (3.5.8, 13.4)."""

from engine.kernel import CannotRule
from engine.kravestorm import vocabulary as v
from engine.kravestorm.effects import subjects
from engine.kravestorm.effects.dispatch import performs
from engine.kravestorm.events import Aside, Ask, Gap, Why
from engine.kravestorm.queries import legality, values
from engine.kravestorm.rules import entering, garrison, triggers, zones
from engine.kravestorm.state import Effect, Game, GameObject
from engine.kravestorm.vocabulary import CardType, Happening, Position, Zone


@performs(v.Deploy)
def deploy(game: Game, effect: Effect, text: v.Deploy) -> int:
    cards = subjects.cards(game, effect, text.subject, "deploy")
    effect.saw_move += tuple(cards)
    if len(cards) > 1 and any(card.is_kraver for card in cards):
        cards = game.order(effect.controller, Ask.ENTRY_ORDER("21.5.3"), cards)
    return sum(_deploy(game, effect, card, text.position) for card in cards)


def _deploy(game: Game, effect: Effect, card: GameObject, position: Position) -> bool:
    player = effect.controller
    if card.is_unknown:
        raise CannotRule(f"{effect} deploys an unknown card. Name it on the board.")
    if card.in_play or card.definition.type not in v.PERMANENTS:
        reasons = [Why.NOT_DEPLOYABLE("13.4.1 2.2", "" if card.in_play else "21.1.3", card=card)]
    else:
        reasons = legality.buried(card) + entering.name_conflict(game, player, card)
        reasons += values.forbidden(game, card, v.Decree.CANNOT_BE_DEPLOYED)
    if card.is_kraver and not card.in_play:
        reasons += garrison.solitary_conflict(game, card, player.garrison)
    elif not reasons and not entering.hosts(game, card, player):
        reasons.append(Why.NO_HOST("23.1.3", card=card))
    if reasons:
        rules = "13.4.4 21.5.10" if card.is_kraver else "13.4.4"
        rules = "" if card.zone is Zone.BURIED else rules
        game.record(Aside.NOT_DEPLOYED(rules, card=card, reasons=reasons))
        return False
    entering.note_unpaid(game, card)
    if not card.is_kraver:
        host = entering.choose_host(game, card, player)
        new = entering.attach_new(game, card, player, host, "13.4.1 3.5.8", position)
        if card.definition.type is CardType.NEKTHERY:
            game.record(Gap.DEPLOYED_NEKTHERY("3.5.8 22.2.5", card=card))
    elif no_room := garrison.no_room(game, player, card, player.garrison):
        game.record(Aside.TO_HAND_INSTEAD("21.3.8 21.5.10", card=card, reasons=no_room))
        if card.zone is not Zone.HAND:
            zones.move(game, card, Zone.HAND)
        return False
    else:
        new = entering.enter_garrison(game, card, player, "13.4.1 14.2.2 3.5.8", position=position)
    triggers.notice(game, Happening.DEPLOYED, new)
    return True
