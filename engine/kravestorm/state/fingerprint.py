"""Keys that tell whether two boards, or two whole game states, are the same."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from engine.kernel import parts_of
from engine.kravestorm import vocabulary as v
from engine.kravestorm.state.history import Delayed, Occurrence
from engine.kravestorm.state.objects import Card, GameObject, InForce, Loan, Player
from engine.kravestorm.state.pending import Attack, Effect, PendingRoll, Thing, Viewpoint
from engine.kravestorm.vocabulary import Variable, Zone

if TYPE_CHECKING:
    from engine.kravestorm.state.game import Game

_Naming = Callable[[Card], str]
_UNORDERED = (Zone.HAND, Zone.DISCARD, Zone.BURIED, Zone.UPGRADES, Zone.NEKTHERIES)


def board_key(game: Game) -> Hashable:
    """Equal for boards that players could not tell apart: copies of a card count as one."""
    return _board(game, _by_face)


def _by_face(card: Card) -> str:
    return f"{card.definition.name}|{card.definition.text_ignored}|{card.label}|{card.owner.seat}"


def play_key(game: Game) -> Hashable:
    """Equal only if play would go on in the same way, pending events and all."""
    events = tuple(map(event_key, (*game.stack, *game.triggered, *game.waiting)))
    return (_board(game, _by_number), events, _lasting(game.on_groups), _history(game))


def _history(game: Game) -> Hashable:
    if not game.remembered and not game.uses:
        return None
    events = (_occurrence(game, e) for e in game.history if e.happening in game.remembered)
    uses = ((_thing(use.source), id(use.ability), use.was_forgone) for use in game.uses)
    rolls = (event for event in game.stack if isinstance(event, PendingRoll))
    thrown = [(player.seat, die.faces) for roll in rolls for player, die in roll.thrown]
    return tuple(sorted(map(repr, (*events, *uses, *thrown))))


def _occurrence(game: Game, event: Occurrence) -> Hashable:
    things = (event.subject, event.against, *event.by, *event.witnesses)
    kind = (event.happening, event.damage, event.is_prospect, event.is_result)
    when = (event.phase, event.attack is game.attack)
    return (kind, when, event.amount, *(thing and _thing(thing) for thing in things))


def _delayed(later: Delayed) -> str:
    term = later.term and later.term.key()
    foretold = list(map(_thing, later.effect.foretold))
    attacks = (later.attack is None, later.passes_over is None)
    return repr((event_key(later.effect), foretold, term, later.this_turn, attacks))


def state_key(game: Game) -> Hashable:
    """As `play_key`, with the tallies of the last action, which a caller may also ask about."""
    dealt = tuple(sorted((card.number, amount) for card, amount in game.dealt.items()))
    return (play_key(game), dealt, game.windows_opened, _order_of_options(game))


def _order_of_options(game: Game) -> Hashable:
    """A replay finds an answer by its place among the options, which follow the cards' order."""
    zones = (Zone.HAND, Zone.UPGRADES, Zone.NEKTHERIES, Zone.DECK)
    cards = (card for player in game.players for zone in zones for card in player.zones[zone])
    return tuple(_by_number(card.card) for card in cards)


def _by_number(card: Card) -> str:
    return "" if card.now.is_unknown else str(card.number)


def _board(game: Game, name: _Naming) -> Hashable:
    return (
        game.active.seat,
        game.phase,
        game.winner.seat if game.winner else None,
        tuple(_player(player, name) for player in game.players),
        tuple(sorted(_delayed(delayed) for delayed in game.delayed)),
        tuple(_loan(loan, name) for loan in game.loans if loan.card.in_play),
        tuple(player.seat for player in game.extra_turns),
        game.last_in_order.seat if game.last_in_order else None,
    )


def _loan(loan: Loan, name: _Naming) -> Hashable:
    how_long = (loan.this_turn, loan.term and loan.term.key(), repr(loan.condition))
    meanings = event_key(loan.view) if loan.view and loan.condition else None
    return (name(loan.card.card), loan.home.seat, how_long, meanings)


def _player(player: Player, name: _Naming) -> Hashable:
    zones: list[tuple[str, ...]] = []
    for zone, cards in player.zones.items():
        if not cards or zone is Zone.GONE:
            zones.append(())
            continue
        keys = ["?" if card.is_unknown else _object(card, name) for card in cards]
        if zone in _UNORDERED:
            keys.sort()
        elif zone is Zone.DECK and any(card.shuffled for card in cards):
            keys = _as_far_as_settled(cards, keys)
        zones.append(tuple(keys))
    nekthar = tuple(sorted((+player.nekthar).items()))
    return (player.lost, player.nektheries_played, nekthar, tuple(zones))


def _as_far_as_settled(deck: list[GameObject], keys: list[str]) -> list[str]:
    """Each run of cards that are shuffled together is sorted, and marked off."""
    settled: list[str] = []
    runs = groupby(zip(deck, keys, strict=True), lambda pair: (pair[0].shuffled, pair[0].lot))
    for (shuffled, _), run in runs:
        own = [key for _, key in run]
        settled += ["(", *sorted(own), ")"] if shuffled else own
    return settled


def _object(card: GameObject, name: _Naming) -> str:
    host = (name(card.host.card), _place(card.host)) if card.host else None
    flags = (
        card.flipped,
        card.gamma_used,
        card.pending,
        card.attacks > 0,
        card.shuffled,
        card.card.is_copy,
    )
    x = card.x if card.in_play else None
    return f"{name(card.card)}{card.position}{card.hp},{x}{host}{flags}{_lasting(card.lasting)}"


def _place(host: GameObject) -> tuple[int, int]:
    garrison = host.controller.garrison
    return (host.controller.seat, garrison.index(host) if host in garrison else -1)


def _lasting(effects: Sequence[InForce]) -> str:
    if not effects:
        return ""
    keys = [_modifier(effect) for effect in effects]
    return "".join(keys if any(map(_overrides, effects)) else sorted(keys))


def _overrides(effect: InForce) -> bool:
    """Whether it matters which modifiers came before this one."""
    modifier = effect.modifier
    return isinstance(modifier, v.Sets | v.Loses | v.Copies) or modifier is v.Decree.LOSES_SOMA


def _modifier(e: InForce) -> str:
    duration = f"{e.this_turn}{e.condition}{e.term and e.term.key()}{e.next_only}"
    key = f"{e.modifier!r}{e.amount}{duration}{e.redirect_to}{e.future_cards}{e.copied}"
    text = (e.modifier, e.condition, e.future_cards, e.term and e.term.until)
    if any(isinstance(word, v.Selector) for word in parts_of(text)):  # It is read again later.
        view = e.term.view if e.term else e.view
        meant = (view.it, *view.chosen.values(), *view.labelled.values())
        key += f"{view.controller}{view.source}{[list(map(str, things)) for things in meant]}"
    return key


def event_key(event: Effect | Attack | PendingRoll) -> Hashable:
    common = (_thing(event.source), event.controller.seat, event.negated, _lasting(event.lasting))
    if isinstance(event, PendingRoll):
        return (common, event.die.faces)
    if isinstance(event, Attack):
        return (common, tuple((_thing(card), amount) for card, amount in event.dealt))
    targets = tuple(tuple(map(_thing, things)) for things in event.chosen.values())
    meanings = (tuple(map(_thing, event.it)), event.that_much, event.x, event.did)
    result = event.result if Variable.RESULT in parts_of(event.then) else None
    shares = tuple((_thing(c), n) for split in event.divisions.values() for c, n in split.items())
    amounts = (
        result,
        event.excess,
        event.incoming,
        event.threatened,
        event.fell_short,
        bool(event.replaced),
        shares,
    )
    return (common, id(event.then), targets, meanings, amounts, labels_key(event))


def labels_key(view: Viewpoint) -> Hashable:
    """What `that kraver` and `this way` mean."""
    bound = (*sorted(view.labelled.items()), *sorted(view.deeds.items()))
    meant = tuple((word, tuple(map(_remembered, things))) for word, things in bound)
    return (meant, tuple(sorted(view.totals.items())))


def _remembered(thing: Thing) -> Hashable:
    if not isinstance(thing, GameObject) or not thing.last_known:
        return _thing(thing)
    return (_thing(thing), thing.position, thing.controller.seat, tuple(thing.last_known.values()))


def _thing(thing: Thing) -> Hashable:
    if isinstance(thing, GameObject):
        return (thing.card.number, thing.zone, thing.became is None)
    if isinstance(thing, Player):
        return thing.seat
    return (type(thing).__name__, thing.source.card.number)
