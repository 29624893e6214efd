"""Instructions that move cards."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from engine.fab import assets, conditions, properties, replacements, selection, triggers, zones
from engine.fab import vocabulary as v
from engine.fab.events import Ask, Change, Flow, Why
from engine.fab.game import Game
from engine.fab.objects import Card, Effect, Held, Occurrence, Player
from engine.fab.verbs.dispatch import performing, possible, uses_up
from engine.fab.vocabulary import Verb
from engine.kernel import Note
from engine.kernel.pieces import counted

_DESTINATIONS = {
    "banish": "banished zone",
    "charge": "soul",
    "destroy": "graveyard",
    "discard": "graveyard",
}


def _selector(move: v.Move) -> v.Selector:
    """What is discarded, pitched or charged comes from the hand, unless the text says otherwise."""
    cards = move.cards
    if move.verb not in ("discard", "pitch", "charge") or not isinstance(cards, v.Phrase):
        return cards
    if any(isinstance(each, v.InZone) for each in cards.description.qualifiers):
        return cards
    in_hand = (*cards.description.qualifiers, v.InZone("own", "hand"))
    return replace(cards, description=replace(cards.description, qualifiers=in_hand))


def _usable(game: Game, effect: Effect, move: v.Move) -> selection.Usable:
    def usable(card: Card) -> bool:
        if move.verb == "discard" or move.verb == "charge":
            return card.pile is card.owner.hand and not _is_being_played(game, effect, card)
        if move.verb == "pitch":
            return not card.face_down
        return (
            card.pile is not game.gone
            and not card.is_hero
            and not _is_being_played(game, effect, card)
        )

    return usable


def _is_being_played(game: Game, effect: Effect, card: Card) -> bool:
    is_paid_for = effect.purpose is not None and effect.purpose.card is card
    return is_paid_for and any(layer.card is card for layer in game.stack)


@possible.register
def _can_move(move: v.Move, game: Game, effect: Effect) -> bool:
    return selection.is_available(game, effect, _selector(move), _usable(game, effect, move))


@uses_up.register
def _moved(move: v.Move, game: Game, effect: Effect) -> list[list[Card]]:
    return selection.needs(game, effect, _selector(move), _usable(game, effect, move))


@performing.register
def _move(move: v.Move, game: Game, effect: Effect) -> bool:
    usable = _usable(game, effect, move)
    cards = [
        card for card in selection.select(game, effect, _selector(move), usable) if usable(card)
    ]
    if move.to in ("top", "bottom"):
        moved = to_deck(game, effect, cards, on_top=move.to == "top")
    else:
        moved = [card for card in cards if _move_one(game, effect, move, card)]
    if not cards and not _may_be_none(move.cards):
        zones.fails(game, effect, nothing_for(move.cards))
    if move.cards is not v.Named.THIS:  # The rest of the ability still finds them (3.0.9b).
        effect.it = [Held.of(card) for card in moved]
    if effect.source in moved and effect.source.is_public:
        effect.existence = effect.source.existence
    effect.that_much = len(moved)
    return bool(moved)


def _may_be_none(selector: v.Selector) -> bool:
    return isinstance(selector, v.Phrase) and (selector.up_to or selector.count is None)


def nothing_for(selector: v.Selector) -> Note:
    is_target = getattr(selector, "quantifier", None) is v.Quantifier.TARGET
    return (Why.TARGET_GONE if is_target else Why.NOTHING)("1.8.9")


def _move_one(game: Game, effect: Effect, move: v.Move, card: Card) -> bool:
    owner = card.owner
    if move.verb == "pitch":
        return assets.pitch(game, effect, card, f"8.5.44 {effect.cites}")
    if isinstance(move.to, int):
        place = min(move.to - 1, len(owner.deck))  # 8.5.15b
        how = f"is put into {owner.deck}, under {place} of its cards"
        note = Change.MOVES("8.5.15b", effect.cites, cards=card, how=how)
        return zones.move(game, card, owner.deck, effect, index=place or None, note=note)
    others = {"arena": owner.permanents, "gone": game.gone}
    word = move.to or _DESTINATIONS[move.verb]
    to = others[word] if word in others else owner.zone(word)
    verb = None if move.verb == "put" else Verb(move.verb)
    return zones.move(game, card, to, effect, verb, face_down=move.face_down)


def to_deck(game: Game, effect: Effect, cards: Sequence[Card], *, on_top: bool) -> list[Card]:
    ordered = game.order(effect.actor, Ask.DECK_ORDER("8.5.15c"), cards, game.likeness)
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
    return bool(effect.actor.deck)


@performing.register
def _draw(instruction: v.Draw, game: Game, effect: Effect) -> bool:
    count = conditions.amount(game, effect, instruction.amount)
    event = Occurrence(
        Verb.DRAW, effect.actor, thing=properties.of(game, effect.source), amount=count
    )

    def adjust(outcome: v.More | v.ToTheBottom, *_: object) -> None:
        event.amount += getattr(outcome, "amount", 0)

    replacements.apply_all(game, [event], adjust)
    return bool(draw(game, effect.actor, event.amount, effect))


def draw(
    game: Game, player: Player, count: int, effect: Effect | None = None, rule: str = ""
) -> list[Card]:
    cards = game.top(player.deck, max(0, count), "8.5.20")
    for card in cards:
        game.place(card, player.hand)
        zones.reset(game, card)
    if cards:
        rules = f"{rule} 8.5.6 {effect.cites if effect else ''}"
        game.record(Change.DRAWS(rules, player=player, cards=counted(cards)))
        triggers.occur(game, Occurrence(Verb.DRAW, player, amount=len(cards)))
    if len(cards) < count:
        zones.fails(game, effect, Why.EMPTY_DECK("8.5.6b", player=player))
    return cards


@performing.register
def _opt(opt: v.Opt, game: Game, effect: Effect) -> bool:
    player = effect.actor
    cards = game.top(player.deck, conditions.amount(game, effect, opt.amount), "8.5.20")
    if not cards:
        return zones.fails(game, effect, Why.EMPTY_DECK("8.5.22b", player=player))
    game.record(
        Flow.LOOKS("8.5.22", effect.cites, player=player, verb="looks at", cards=counted(cards))
    )
    under = selection.pick(game, effect, cards, len(cards), least=0, about=Ask.BOTTOM("8.5.22"))
    to_deck(game, effect, under, on_top=False)
    to_deck(game, effect, [card for card in cards if card not in under], on_top=True)
    return True


@performing.register
def _transform(transform: v.Transform, game: Game, effect: Effect) -> bool:
    cards = selection.select(game, effect, transform.cards)
    hosts = conditions.things(game, effect, transform.into)
    if not cards or not hosts:
        return zones.fails(game, effect, Why.NOTHING("8.5.36d"))
    for card in cards:
        for under in (other for other in game.sub_cards if other.host is card):  # 3.0.14c
            under.host = hosts[0]
        note = Change.MOVES(
            "8.5.36 3.0.14b", effect.cites, cards=card, how=f"transforms into {hosts[0]}"
        )
        zones.move(game, card, game.sub_cards, effect, note=note)
        card.host = hosts[0]
    return True
