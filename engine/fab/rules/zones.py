"""Moving an object between zones (3.0.7 to 3.0.9), with the events that a move produces."""

from __future__ import annotations

from dataclasses import replace

from engine.fab import effects
from engine.fab import vocabulary as v
from engine.fab.queries import properties
from engine.fab.rules import replacements, triggers
from engine.fab.state.events import Aside, Change, Flow, Why
from engine.fab.state.game import Game
from engine.fab.state.objects import Card, Effect, Occurrence, Player, Proxy, Snapshot
from engine.fab.vocabulary import Verb
from engine.fab.vocabulary.words import DECK_TYPES, SLOTS
from engine.kernel import Note, Pile, parts_of

#: The private zones, each with the rule by which it holds only deck-cards.
_PRIVATE = {"Hand": "3.9.2", "Deck": "3.7.2", "Arsenal": "3.3.2"}
_FIT_OR_CEASE = DECK_TYPES | {"token"}
_RULES = {
    Verb.BANISH: ("8.5.1", "is banished"),
    Verb.CHARGE: ("8.5.29", "is charged to the soul"),
    Verb.DESTROY: ("8.5.4", "is destroyed"),
    Verb.DISCARD: ("8.5.5", "is discarded"),
    Verb.EQUIP: ("8.5.41", "is equipped"),
    Verb.PITCH: ("8.5.44", "is pitched"),
}


def no_room(card: Card, to: Pile[Card]) -> Note | None:
    if to.name == "Arsenal" and to:
        return Why.NO_ROOM("3.3.2a", card=card, pile=to)
    if to.name in _PRIVATE and card.definition and not card.printed.types & _FIT_OR_CEASE:
        return Why.NO_ROOM("3.0.11", _PRIVATE[to.name], card=card, pile=to)
    return None


def move(
    game: Game,
    card: Card,
    to: Pile[Card],
    cause: Effect | None = None,
    verb: Verb | None = None,
    *,
    index: int | None = None,
    face_down: bool = False,
    note: Note | None = None,
) -> bool:
    """Returns whether the instruction was carried out, even if the move was replaced (1.14.4c)."""
    if why := no_room(card, to):
        return fails(game, cause, why)
    is_shown = to.name not in _PRIVATE and not face_down
    if is_shown:  # 3.0.8
        card.face_down, card.shown_to_all = False, True
    seen, departed = properties.of(game, card), triggers.listeners(game, card)
    seen.private |= face_down and not seen.has_controller
    put = Occurrence(
        Verb.PUT, cause.actor if cause else None, thing=seen, amount=1, kind=_kind(to, index)
    )
    put.origin, put.purpose = card.pile, cause.purpose if cause else None
    if put.kind in ("graveyard", "top") and not isinstance(card, Proxy):
        replacements.apply_all(game, [put], lambda *_: setattr(put, "kind", "bottom"))
    if put.amount:
        index = None if put.kind == "bottom" else index
        _place(game, card, to, index, face_down=face_down)
        game.record(note or _worded(cause, card, to, verb, put.kind))
    _announce(game, seen, put, cause, verb, departed)
    return True


def _kind(to: Pile[Card], index: int | None) -> str:
    if to.name == "Deck":
        return "top" if index == 0 else "bottom" if index is None else "deck"
    return to.name.lower()


def _worded(
    cause: Effect | None, card: Card, to: Pile[Card], verb: Verb | None, kind: str | None
) -> Note:
    where = f"on the {kind} of {to}" if kind in ("top", "bottom") else f"into {to}"
    rule, how = _RULES.get(verb or Verb.PUT, ("8.5.15", f"is put {where}"))
    if isinstance(card, Proxy):
        how += ", and ceases to exist"
    if to.name == "Gone":
        rule, how = "8.3.21b", "ceases to exist"
    return Change.MOVES(
        rule, cause.cites if cause else "", cards=card, how=how + " face-down" * card.face_down
    )


def _place(game: Game, card: Card, to: Pile[Card], index: int | None, *, face_down: bool) -> None:
    stays = to.in_play or to is game.stack_zone
    last = None if stays else properties.last_known(game, card)
    for link in game.links:
        if link.attack.exists and card in (
            link.attack.card,
            getattr(link.attack.card, "source", None),
        ):
            link.last_seen = properties.of(game, link.attack.card)
        link.defenders = [defender for defender in link.defenders if defender is not card]
    if card.pile is game.stack_zone and to is not game.stack_zone:
        game.stack = [layer for layer in game.stack if layer.card is not card]
        game.queue = [layer for layer in game.queue if layer.card is not card]
    if last:
        reset(game, card, last)
    card.host = None
    if isinstance(card, Proxy):
        card.pile = game.gone
        return
    ceases = (
        card.definition
        and "token" in card.definition.types
        and not stays
        and to is not game.sub_cards
    )
    game.place(card, game.gone if ceases else to, index)
    card.face_down, card.shown_to_all = face_down and to.name not in _PRIVATE, False
    if to.in_play and to is not game.chain:
        card.home = to
        card.controller = to.holder if isinstance(to.holder, Player) else card.controller


def reset(game: Game, card: Card, last: Snapshot | None = None) -> None:
    """It becomes a new object (3.0.9), and leaves its last known information."""
    card.past.append(last or properties.last_known(game, card))
    for proxy in game.proxies():
        if getattr(proxy, "source", None) is card:  # 1.4.3c
            _place(game, proxy, game.gone, None, face_down=False)
    for under in [other for other in game.sub_cards if other.host is card]:  # 3.0.14e
        clear(game, under, "3.0.14e")
    card.existence += 1
    card.triggering = False
    card.tapped, card.life_change, card.x = False, 0, 0
    card.home, card.came_from, card.chosen = None, None, {}
    # A token ceases to exist, and a scenario still calls it by the player who had it.
    if not card.definition or "token" not in card.printed.types:
        card.controller = card.owner
    card.counters.clear()
    card.affected_by, card.lapsed = {}, set()
    game.in_force = [
        each
        for each in game.in_force
        if each.subject is not card
        and not (each.duration is v.Duration.SOURCE and each.effect.source is card)
    ]


def _announce(
    game: Game,
    seen: Snapshot,
    put: Occurrence,
    cause: Effect | None,
    verb: Verb | None,
    departed: list[triggers.Listener],
) -> None:
    card, origin = seen.card, seen.pile
    riders = {f"by {cause.via}ing"} if cause and cause.via else set()
    entered = card.pile.in_play and not origin.in_play
    if entered and card.home is not None:
        enter(game, card, origin)

    def occur(kind: Verb, detail: str | None = None) -> None:
        thing = properties.of(game, card) if entered else seen
        event = replace(put, verb=kind, thing=thing, amount=1, kind=detail, riders=riders)
        triggers.occur(game, event, None if entered else departed)

    if verb:
        occur(verb)
    if put.amount and origin.in_play and not card.pile.in_play:
        occur(Verb.LEAVE)
    if put.amount and card.pile is not game.gone and not card.pile.in_play:
        occur(Verb.PUT, put.kind)
    elif cause and put.amount and card.pile is game.gone and "token" in seen.words:
        game.record(Aside.CEASES("8.1.8a", card=card))


def enter(game: Game, card: Card, origin: Pile[Card] | None = None) -> None:
    """A permanent has just come into the arena."""
    seen = properties.of(game, card)
    card.face_down |= seen.has("cloaked")
    entry = [ability for ability in seen.abilities if isinstance(ability, v.OnEntry)]
    # What it enters with is there for an optional effect, such as crank, to use.
    for ability in sorted(entry, key=_is_optional):
        effect = Effect(card, card.controller, f"{ability.cites} 6.4.8", since=len(game.history))
        effects.perform(game, effect, ability.then)
    if "landmark" in seen.words:
        for other in game.arena():
            if other is not card and other.definition and "landmark" in other.definition.types:
                clear(game, other, "8.2.9b")
    has_entered(game, card, origin)


def _is_optional(ability: v.OnEntry) -> bool:
    return any(isinstance(part, v.May) for part in parts_of(ability))


def has_entered(game: Game, card: Card, origin: Pile[Card] | None) -> None:
    """The combat chain is in the arena too (7.0.3f)."""
    for verb in (Verb.CONTROL, Verb.ENTER) if origin is None or not origin.in_play else ():
        seen = properties.of(game, card)
        triggers.occur(game, Occurrence(verb, card.controller, thing=seen, origin=origin))


def clear(game: Game, card: Card, rule: str) -> None:
    graveyard = card.owner.graveyard
    ceases = isinstance(card, Proxy) or (card.definition and "token" in card.printed.types)
    note = Flow.CLEARED(rule, card=card, pile=graveyard)
    move(game, card, graveyard, note=Aside.CEASES(rule, "3.0.12a", card=card) if ceases else note)


def fails(game: Game, effect: Effect | None, why: Note) -> bool:
    if effect:
        note_findings(game, effect)
        game.record(Aside.FAILS(*why.rules, "5.3.4b", effect.cites, card=effect.source, why=why))
    return False


def note_findings(game: Game, effect: Effect) -> None:
    """What has decided a condition or a choice, which asking could not itself put in the trace."""
    while effect.tiebreaks:
        cause = effect.tiebreaks.pop()
        game.record(Aside.TIE_BROKEN(cause.cites, "1.0.1a", card=cause.source))
    if piles := list(effect.unread):
        effect.unread.clear()
        rule = "3.0.3" if any(pile.name in _PRIVATE for pile in piles) else "3.0.4e 3.0.3"
        game.record(Aside.UNREAD(rule, card=effect.source, piles=piles))


def is_exposed(game: Game, zone: Pile[Card]) -> bool:
    return not any(card.home is zone for card in game.arena())


def equipment_zone(game: Game, card: Card, player: Player) -> Pile[Card] | None:
    """Where a card could be equipped now (8.5.41c)."""
    words = properties.identity(game, card).words
    if slot := next((slot for slot in SLOTS if slot in words), None):
        return player.slots[slot] if is_exposed(game, player.slots[slot]) else None
    held = [other.printed.types for other in game.arena() if other.home is player.weapons]
    hands = sum(2 if "2h" in types else "quiver" not in types for types in (*held, words))
    two_off_hands = "off-hand" in words and any("off-hand" in types for types in held)
    fits = words & {"weapon", "off-hand", "quiver"} and hands <= 2 and not two_off_hands
    return player.weapons if fits else None


def remove_from_game(game: Game, card: Card) -> None:
    """A hero keeps its zone and its life, which the board goes on showing."""
    kept = (card.home, card.life_change) if card.is_hero else (None, 0)
    _place(game, card, game.gone, None, face_down=False)
    card.home, card.life_change = kept
