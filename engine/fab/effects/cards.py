"""Instructions that move cards."""

from __future__ import annotations

from collections.abc import Sequence

from engine.fab import vocabulary as v
from engine.fab.effects.dispatch import (
    acts_on,
    follow,
    obstacle,
    order_matters,
    performing,
    possible,
)
from engine.fab.queries import matching, properties, selection
from engine.fab.queries.selection import Wanted
from engine.fab.rules import assets, replacements, triggers, zones
from engine.fab.state.events import Ask, Change, Flow, Gap, Why
from engine.fab.state.game import Game
from engine.fab.state.objects import Card, Effect, Occurrence, Player, Proxy
from engine.fab.vocabulary import Verb
from engine.kernel import Note, Pile, counted

_DESTINATIONS = {
    "banish": "banished zone",
    "charge": "soul",
    "destroy": "graveyard",
    "discard": "graveyard",
    "pitch": "pitch zone",
}
_FROM_HAND = {"charge": "8.5.29", "discard": "8.5.5"}


def _destination(game: Game, move: v.Move, card: Card) -> Pile[Card]:
    if isinstance(move.to, int) or move.to in ("top", "bottom"):
        return card.owner.deck
    others = {"arena": card.owner.permanents, "gone": game.gone}
    word = move.to or _DESTINATIONS[move.verb]
    return others[word] if word in others else card.owner.zone(word)


@acts_on.register
def _movable(move: v.Move, game: Game, effect: Effect) -> Wanted:
    def why_not(card: Card) -> Note | None:
        to = _destination(game, move, card)
        if card.is_hero:
            return Gap.HERO_MOVED("3.11.2", card=effect.source, hero=card)
        if _is_being_played(game, effect, card):
            return Why.ALREADY("5.1.2", card=card, state="being played")
        if move.verb in _FROM_HAND and card.pile is not card.owner.hand:
            return Why.IS_NOT(_FROM_HAND[move.verb], card=card, what="in a hand")
        if to.in_play and (card.home is not None or isinstance(card, Proxy)):
            return Why.ALREADY("3.0.7b", card=card, state="in the arena")
        if card.pile is to and to.name != "Deck" and card.face_down == move.face_down:
            return Why.ALREADY("3.0.7b", card=card, state=f"in {to}")
        if move.verb == "pitch" and card.definition:
            return assets.cannot_pitch(game, card)
        is_equipment = card.definition and "equipment" in card.printed.types
        if (why := zones.no_room(card, to)) and to.name == "Arsenal" and not to and is_equipment:
            return Gap.EQUIPMENT_IN_ARSENAL("3.3.2 3.0.11", effect.cites, card=card)
        return why

    return Wanted(move.cards, why_not)


def _is_being_played(game: Game, effect: Effect, card: Card) -> bool:
    is_paid_for = effect.purpose is not None and effect.purpose.card is card
    return is_paid_for and any(layer.card is card for layer in game.stack)


@possible.register
def _all_have_room(move: v.Move, game: Game, effect: Effect) -> bool:
    count = getattr(move.cards, "count", 1)
    is_several = isinstance(move.cards, v.Plus) or (isinstance(count, int) and count > 1)
    return move.to != "arsenal" or not is_several or getattr(move.cards, "up_to", False)


@order_matters.register
def _moves_compete(move: v.Move, game: Game, effect: Effect, cards: list[Card]) -> bool:
    if move.to in ("top", "bottom"):  # They are put in order as they go (8.5.15c).
        return False
    places = [_destination(game, move, card) for card in cards]
    if places[0].name in ("Arsenal", "Deck"):
        return len(set(places)) < len(places)
    buried = [
        Occurrence(Verb.PUT, effect.actor, None, properties.of(game, card), 1, to.name.lower())
        for card, to in zip(cards, places, strict=True)
    ]
    return replacements.compete(game, buried) or triggers.any_watches_others_move(game, cards)


@performing.register
def _move(move: v.Move, game: Game, effect: Effect, cards: list[Card]) -> bool:
    if move.to in ("top", "bottom"):
        moved = to_deck(game, effect, cards, on_top=move.to == "top")
    else:
        # The first in order lies uppermost, as it does on top of a deck.
        ordered = cards[::-1] if isinstance(move.to, int) else cards
        present = [(card, card.existence) for card in ordered]
        moved = [c for c, n in present if c.existence == n and _move_one(game, effect, move, c)]
    if move.cards is not v.Named.THIS:
        effect.it = [held for held in effect.it if held.card in moved] or effect.it
        effect.count(len(moved))
    follow(effect, moved)
    return bool(moved)


def _move_one(game: Game, effect: Effect, move: v.Move, card: Card) -> bool:
    to = _destination(game, move, card)
    if move.verb == "pitch":
        return assets.pitch(game, effect, card, f"8.5.44 {effect.cites}")
    if isinstance(move.to, int):
        place = min(move.to - 1, len(to) - (card.pile is to))
        how = f"is put into {to}, under {place} of its cards"
        note = Change.MOVES("8.5.15b", effect.cites, cards=card, how=how)
        return zones.move(game, card, to, effect, index=place or None, note=note)
    verb = None if move.verb == "put" else Verb(move.verb)
    return zones.move(game, card, to, effect, verb, face_down=move.face_down)


def to_deck(game: Game, effect: Effect, cards: Sequence[Card], *, on_top: bool) -> list[Card]:
    ordered: list[Card] = []
    for owner in dict.fromkeys(card.owner for card in cards):
        own = [card for card in cards if card.owner is owner]
        ordered += game.order(effect.actor, Ask.DECK_ORDER("8.5.15c"), own, game.likeness)
    for card in reversed(ordered) if on_top else ordered:
        zones.move(game, card, card.owner.deck, effect, index=0 if on_top else None)
    # Those that a replacement has sent to the bottom are still in the order chosen.
    for player in game.players:
        own = [card for card in ordered if card.pile is player.deck]
        for place, card in zip(sorted(map(player.deck.index, own)), own, strict=True):
            player.deck[place] = card
    return ordered


@possible.register
def _can_draw(instruction: v.Draw, game: Game, effect: Effect) -> bool:
    return len(effect.actor.deck) >= v.number(instruction.amount)


@performing.register
def _draw(instruction: v.Draw, game: Game, effect: Effect, _: list[Card]) -> bool:
    drawn = draw(game, effect.actor, v.number(instruction.amount), effect)
    effect.mention(len(drawn))
    return bool(drawn)


def draw(
    game: Game, player: Player, count: int, effect: Effect | None = None, rule: str = ""
) -> list[Card]:
    """Until it occurs, the event's thing is what the draw comes from."""
    source = effect.this.last_known or properties.of(game, effect.source) if effect else None
    event = Occurrence(Verb.DRAW, player, thing=source, amount=count)

    def adjust(outcome: v.More | v.ToTheBottom, *_: object) -> None:
        event.amount += getattr(outcome, "amount", 0)

    replacements.apply_all(game, [event], adjust)
    cards = game.top(player.deck, max(0, event.amount), "8.5.20")
    for card in cards:
        zones.reset(game, card)
        game.place(card, player.hand)
        card.shown_to_all = False
    if cards:
        rules = f"{rule} 8.5.6 {effect.cites if effect else ''}"
        draws = Change.DRAWS if effect else Change.DRAWS_UP
        game.record(draws(rules, player=player, cards=counted(cards)))
        triggers.occur(game, Occurrence(Verb.DRAW, player, None, cards[0].past[-1], len(cards)))
    if len(cards) < event.amount:
        zones.fails(game, effect, Why.EMPTY_DECK("8.5.6b", player=player))
    return cards


@obstacle.register
def _nothing_to_opt(opt: v.Opt, game: Game, effect: Effect) -> Note | None:
    return None if effect.actor.deck else Why.EMPTY_DECK("8.5.22b", player=effect.actor)


@performing.register
def _opt(opt: v.Opt, game: Game, effect: Effect, _: list[Card]) -> bool:
    player = effect.actor
    cards = game.top(player.deck, v.number(opt.amount), "8.5.20")
    game.record(
        Flow.LOOKS("8.5.22", effect.cites, player=player, verb="looks at", cards=counted(cards))
    )
    under = selection.pick(game, effect, cards, len(cards), least=0, about=Ask.BOTTOM("8.5.22"))
    to_deck(game, effect, under, on_top=False)
    to_deck(game, effect, [card for card in cards if card not in under], on_top=True)
    effect.mention(len(cards))
    return True


def _hosts(game: Game, effect: Effect, transform: v.Transform) -> list[Card]:
    assert isinstance(transform.into, v.Named)
    hosts = matching.named(game, effect, transform.into)
    cards = (host for host in hosts if not isinstance(host, Proxy))
    return [card for card in cards if card.home is not None or card.pile is game.stack_zone]


@obstacle.register
def _nothing_to_become(transform: v.Transform, game: Game, effect: Effect) -> Note | None:
    if _hosts(game, effect, transform):
        return None
    return Why.IS_NOT("8.5.36", card=f"“{transform.into}”", what="a permanent")


@acts_on.register
def _transformable(transform: v.Transform, game: Game, effect: Effect) -> Wanted:
    hosts = _hosts(game, effect, transform)

    def why_not(card: Card) -> Note | None:
        if card.is_hero:
            return Gap.HERO_MOVED("3.11.2", card=effect.source, hero=card)
        if card in hosts or isinstance(card, Proxy):
            return Why.IS_NOT("8.5.36", card=card, what="another card")
        return None

    return Wanted(transform.cards, why_not)


@performing.register
def _transform(transform: v.Transform, game: Game, effect: Effect, cards: list[Card]) -> bool:
    host = _hosts(game, effect, transform)[0]
    for card in cards:
        for under in (other for other in game.sub_cards if other.host is card):  # 3.0.14c
            under.host = host
        how = f"transforms into {host}"
        note = Change.MOVES("8.5.36 3.0.14b", effect.cites, cards=card, how=how)
        zones.move(game, card, game.sub_cards, effect, note=note)
        card.host = host if card.pile is game.sub_cards else None
    follow(effect, cards)
    return True
