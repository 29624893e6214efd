"""Verbs that move or turn a card."""

from engine.kernel import CannotRule, Number
from engine.kravestorm import (
    control,
    entering,
    garrison,
    names,
    nekthar,
    removal,
    selection,
    status,
    triggers,
    zones,
)
from engine.kravestorm.events import Aside, Ask, Change, Flow, Gap, Why
from engine.kravestorm.fates import Fate
from engine.kravestorm.game import Game
from engine.kravestorm.objects import GameObject, likeness
from engine.kravestorm.pending import Effect
from engine.kravestorm.verbs import subjects
from engine.kravestorm.vocabulary import (
    Attach,
    CardType,
    Control,
    Deploy,
    Do,
    Happening,
    Move,
    Position,
    Relocate,
    Turn,
    Verb,
    Zone,
)
from engine.kravestorm.vocabulary.instructions import parts_of
from engine.kravestorm.vocabulary.words import PERMANENTS

_REMOVALS = {
    Verb.DESTROY: (Fate.DESTROYED, "3.5.9"),
    Verb.BURY: (Fate.BURIED, "3.5.3 29.2(bury) 9.8.2"),
    Verb.RETURN: (Fate.RETURNED, "3.5.27"),
    Verb.REMOVE: (Fate.REMOVED, "3.5.25"),
}
#: More cards than this have too many orders to try, for each of several Decks.
_MOST_ORDERED = 3
_MOVES = {
    Zone.HAND: Fate.RETURNED,
    Zone.DECK: Fate.TO_DECK,
    Zone.DISCARD: Fate.DISCARDED,
    Zone.BURIED: Fate.BURIED,
}


def remove(game: Game, effect: Effect, text: Do) -> int:
    fate, rules = _REMOVALS[text.verb]
    found = selection.cards(game, effect, text.subject)
    # Only a card in play can be destroyed, and none can move to the zone that it is in.
    found = [c for c in found if (c.in_play if fate is Fate.DESTROYED else c.zone is not fate.zone)]
    cards = subjects.noting_none(game, effect, text.subject, text.verb, found)
    effect.witnessed += tuple(cards)
    return len(removal.remove(game, cards, fate, rules, overriding=text.overriding))


def move(game: Game, effect: Effect, text: Move) -> int:
    cards = subjects.cards(game, effect, text.subject, "move")
    effect.witnessed += tuple(cards)
    if text.zone is Zone.DECK and Verb.SHUFFLE not in parts_of(effect.then):
        cards = _top_first(game, effect, cards)
    moved = removal.remove(game, cards, _MOVES[text.zone], "3.5.18 9.1.3")
    for card in (card.became for card in (moved if text.bottom else reversed(moved))):
        if card and card.zone is Zone.DECK:
            deck = card.controller.deck
            deck.remove(card)
            deck.insert(len(deck) if text.bottom else 0, card)
            game.record(
                Flow.PLACED_IN_DECK("3.5.18", card=card, end="bottom" if text.bottom else "top")
            )
    return len(moved)


def _top_first(game: Game, effect: Effect, cards: list[GameObject]) -> list[GameObject]:
    ordered: list[GameObject] = []
    for owner in game.players:
        own = [card for card in cards if card.card.owner is owner]
        if len(own) > _MOST_ORDERED:
            game.record(Gap.DECK_ORDER("3.5.18 9.3.2", player=owner))
        else:
            own = game.order(effect.controller, Ask.DECK_ORDER("3.5.18 9.3.2"), own, likeness)
        ordered += own
    return ordered


def turn(game: Game, effect: Effect, text: Turn) -> int:
    turned = 0
    cards = subjects.in_play(game, effect, text.subject, f"make {text.position}")
    moment = status.Moment(game, cards)
    for card in cards:
        if not status.turn(game, card, text.position, moment, overriding=text.overriding):
            continue
        turned += 1
        theirs = nekthar.is_alpha(card) and card.controller is not effect.controller
        if theirs and text.position is Position.EXHAUSTED:
            game.record(Aside.SABOTAGE("22.5.11", card=card))
    return turned


def flip(game: Game, effect: Effect, text: Do) -> int:
    cards = subjects.in_play(game, effect, text.subject, text.verb)
    for card in cards:
        card.flipped, card.gamma_used = not card.flipped, False
        event = Change.FLIPPED if card.flipped else Change.FLIPPED_BACK
        game.record(event("3.5.13", "26.2.4" * (card.is_capital and not card.flipped), card=card))
    return len(cards)


def deploy(game: Game, effect: Effect, text: Deploy) -> int:
    cards = subjects.cards(game, effect, text.subject, "deploy")
    effect.witnessed += tuple(cards)
    if len(cards) > 1 and any(card.is_kraver for card in cards):
        cards = game.order(effect.controller, Ask.ENTRY_ORDER("21.5.3"), cards)
    return sum(_deploy(game, effect, card, text.position) for card in cards)


def _deploy(game: Game, effect: Effect, card: GameObject, position: Position) -> bool:
    player = effect.controller
    if card.is_unknown:
        raise CannotRule(f"{effect} deploys an unknown card. Name it on the board.")
    if card.in_play or card.definition.type not in PERMANENTS:
        reasons = [Why.NOT_DEPLOYABLE("13.4.1 2.2", "" if card.in_play else "21.1.3", card=card)]
    else:
        reasons = zones.buried(card) + names.conflict(game, player, card)
    if card.is_kraver and not card.in_play:
        reasons += garrison.solitude(game, card, player.garrison)
    elif not reasons and not entering.hosts(game, card, player):
        reasons.append(Why.NO_HOST("23.1.3", card=card))
    if reasons:
        rules = (
            "" if card.zone is Zone.BURIED else "13.4.4" + (" 21.5.10" if card.is_kraver else "")
        )
        game.record(Aside.NOT_DEPLOYED(rules, card=card, reasons=reasons))
        return False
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


def relocate(game: Game, effect: Effect, text: Relocate) -> int:
    cards = subjects.in_play(game, effect, text.subject, "relocate")
    kravers = [card for card in cards if card.is_kraver]
    rules = "3.5.24 29.2(relocate)"
    for kraver in kravers:
        if text.place is None:
            legal = garrison.legal_places(game, kraver)
            wanted = game.ask(Number(effect.controller, Ask.PLACE(rules, card=kraver), legal))
        else:
            last = len(kraver.controller.garrison)
            wanted = last if text.place < 0 else min(text.place, last)
        place = garrison.put(game, kraver, wanted)
        stubborn = "15.12.4" if removal.stubborn(game, kraver) else ""
        game.record(Change.RELOCATED(rules, "21.2.7", stubborn, card=kraver, place=place))
        if place != wanted:
            garrison.note_frontliners(game, kraver)
    return len(kravers)


def attach(game: Game, effect: Effect, text: Attach) -> int:
    upgrades = subjects.in_play(game, effect, text.subject, "attach")
    hosts = subjects.in_play(game, effect, text.host, "attach to") if upgrades else []
    attached = 0
    for upgrade in (card for card in upgrades if card.is_upgrade and hosts):
        if reasons := entering.wrong_host(game, upgrade, upgrade.controller, hosts[0]):
            game.record(Aside.NOT_ATTACHED("2.2", card=upgrade, reasons=reasons))
            continue
        upgrade.host = hosts[0]
        attached += 1
        facts = {"host": hosts[0], "player": upgrade.controller}
        game.record(Change.ATTACHED("3.5.2 23.3.5", card=upgrade, **facts))
    return attached


def take_control(game: Game, effect: Effect, text: Control) -> int:
    cards = subjects.cards(game, effect, text.subject, "take control of")
    effect.witnessed += tuple(cards)
    kravers = [
        card
        for card in cards
        if card.is_kraver and card.in_play and card.controller is not effect.controller
    ]
    if len(kravers) > 1 and not garrison.all_fit(game, effect.controller, kravers):
        others = [card for card in cards if card not in kravers]
        cards = others + game.order(effect.controller, Ask.ENTRY_ORDER("21.5.3 21.3.8"), kravers)
    taken = 0
    for card in cards:
        previous = card.controller
        if card.became or not (new := control.give(game, card, effect.controller)):
            continue
        taken += 1
        # A lasting change of control outlives any earlier one that was only for the turn.
        earlier = [(new, player) for lent, player in game.loans if lent is card]
        game.loans = [loan for loan in game.loans if loan[0] is not card]
        game.loans += [*earlier, (new, previous)] if text.this_turn else []
    return taken
