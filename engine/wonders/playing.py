"""Playing a card (404.2), on one's turn or because an effect says to."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from engine.kernel import CannotRule, Note, Unread
from engine.wonders import queries, triggers, victory, zones
from engine.wonders import vocabulary as v
from engine.wonders.events import Aside, Ask, Change, Flow, Question, Why
from engine.wonders.game import Card, Effect, Game, Player, Realm


class Permission(NamedTuple):
    free: bool = False
    as_from_hand: bool = False


def objections(game: Game, player: Player, card: Card, permission: Permission) -> list[Note]:
    if card.printed.text(Unread):
        return []  # Nothing can be said against it, and playing it stops the run.
    reasons = []
    cost = queries.cost_sum(game, card, as_from_hand=permission.as_from_hand)
    if not permission.free and cost.total > player.energy:
        reasons.append(Why.NO_ENERGY("404.2(2)", cost=cost, player=player, energy=player.energy))
    lacks_link = card.printed.core and not _link(game, player, card)
    if lacks_link and _core_applies(game, card, permission):
        rules = "404.2(8) 404.2(6)" if permission.as_from_hand else "404.2(6)"
        reasons.append(Why.NO_LINK(rules, card=card, player=player, orbital=card.printed.orbital))
    return reasons


def _link(game: Game, player: Player, card: Card) -> Card | None:
    if card.printed.orbital is None:
        raise CannotRule(f'{card} is core, so the result depends on its orbital. Add: orbital "…"')
    return queries.link(game, player, card.printed.orbital)


def _core_applies(game: Game, card: Card, permission: Permission) -> bool:
    if permission.free and permission.as_from_hand:
        return not game.reads_otherwise(Question.CORE_FREE_AS_HAND)
    return permission.as_from_hand or (not permission.free and card.pile is card.holder.hand)


def not_active(game: Game, realm: object) -> list[Note]:
    """Why a realm cannot be used yet. A script may name something else, which passes here."""
    if not isinstance(realm, Realm) or realm in game.active_realms:
        return []
    return [Why.REALM_CLOSED("403(1)", realm=realm, round=game.round)]


def play(
    game: Game,
    player: Player,
    card: Card,
    permission: Permission,
    realm: Realm | None = None,
    targets: Sequence[Card] = (),
) -> None:
    card.printed.require_read()
    _note_permission(game, player, card, permission)
    if not permission.free:
        _pay(game, player, card, permission)
    if card.printed.type is v.CardType.SPELL:
        game.place(card, player.abyss)
        zones.forget(game, card)
        game.record(Change.TO_ABYSS("404.2(2) 404.2(1)", card=card))
        zones.note_undefined(game, card)
    else:
        if realm is None:
            about = Ask.REALM("404.2(2)", card=card)
            (realm,) = game.pick(player, about, game.active_realms, 1, partial(not_active, game))
        zones.enter(game, card, player, realm)
    victory.check_decks(game)
    # What triggers is settled as the card is played, whatever a spell then does to it.
    found = triggers.watching(game, v.Moment.PLAY, [card], "404.2(2)")
    named = dict(zip(v.targets_in(*texts_on_play(card)), targets, strict=False))
    for own in (effect for effect in found if effect.source is card):
        own.targets = named
    for text in card.printed.text(v.SpellEffect):
        game.perform(Effect(card, player, None, targets=named), text.then)
    triggers.add(game, found)


def texts_on_play(card: Card) -> list[v.Instruction]:
    texts = card.printed.text
    on_play = [text.then for text in texts(v.Triggered) if text.when.moment is v.Moment.PLAY]
    return [text.then for text in texts(v.SpellEffect)] + on_play


def _note_permission(game: Game, player: Player, card: Card, permission: Permission) -> None:
    if permission.as_from_hand and card.pile is player.deck:
        game.record(Aside.FROM_DECK("404.2(8)", card=card))
    if not card.printed.core:
        return
    if source := _link(game, player, card):
        rules = "404.2(6) 404.2(4)" if source.printed.type is v.CardType.LAND else "404.2(6)"
        orbital = card.printed.orbital
        game.record(Flow.LINKED(rules, card=card, source=source, player=player, orbital=orbital))
    elif permission.free:
        game.record(Aside.CORE_WAIVED("404.2(7)", card=card))


def _pay(game: Game, player: Player, card: Card, permission: Permission) -> None:
    cost = queries.cost_sum(game, card, as_from_hand=permission.as_from_hand)
    if cost.start + sum(amount for amount, _ in cost.terms) < 0:
        game.record(Aside.COST_FLOOR("404.2(3)", card=card))
    player.energy -= cost.total
    game.record(Flow.PAYS("404.2(2)", player=player, cost=cost, left=player.energy))
