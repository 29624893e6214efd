"""Assets (1.13), and pitching to pay them (1.14)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from engine.fab import properties, selection, zones
from engine.fab import vocabulary as v
from engine.fab.events import Aside, Ask, Change, Flow, Gap, Why
from engine.fab.game import NO_PRIORITY, Game, Step
from engine.fab.objects import Card, Effect, Player
from engine.kernel import CannotRule, Note


class Price(NamedTuple):
    resources: int = 0
    chi: int = 0

    def __str__(self) -> str:
        resources = f"{self.resources} resource{'s' * (self.resources != 1)}"
        return (
            f"{self.chi} chi" + f" and {resources}" * bool(self.resources)
            if self.chi
            else resources
        )


def _yield(game: Game, card: Card) -> Price:
    seen = properties.of(game, card)
    value = seen.value("pitch") or 0
    return Price(chi=value) if "chi" in seen.words else Price(value)


def _pitchable(game: Game, player: Player, besides: Sequence[Card]) -> list[Card]:
    known = (card for card in player.hand if card.definition and card not in besides)
    return [
        c
        for c in known
        if any(_yield(game, c)) and not properties.ruled(game, c, v.Rule.CANNOT_PITCH)
    ]


def _covers(have: Price, price: Price) -> bool:
    """Chi can stand in for resources (1.13.5b)."""
    return have.chi >= price.chi and sum(have) >= sum(price)


def _with(game: Game, player: Player, cards: Sequence[Card]) -> Price:
    gains = [_yield(game, card) for card in cards]
    return Price(
        player.resources + sum(g.resources for g in gains), player.chi + sum(g.chi for g in gains)
    )


def most(game: Game, player: Player, besides: Sequence[Card] = ()) -> int:
    return sum(_with(game, player, _pitchable(game, player, besides)))


def objections(
    game: Game,
    player: Player,
    price: Price,
    named: Sequence[Card] = (),
    besides: Sequence[Card] = (),
) -> list[Note]:
    """Why a price cannot be paid, starting with the cards that the player has named."""
    pitchable = _pitchable(game, player, besides)
    for place, card in enumerate(named):
        so_far = _with(game, player, named[:place])
        if card not in player.hand or card in (*besides, *named[:place]):
            return [Why.NOT_IN_HAND("1.14.3", card=card, player=player)]
        if card.printed and (ban := properties.ruled(game, card, v.Rule.CANNOT_PITCH)):
            return [Why.FORBIDDEN("1.0.2", card=card, rule=v.Rule.CANNOT_PITCH, source=ban.source)]
        if card not in pitchable or (so_far.chi < price.chi and not _yield(game, card).chi):
            return [Why.NO_PITCH("1.14.3a 1.14.3b", card=card)]
        if _covers(so_far, price):
            return [Why.NEEDLESS_PITCH("1.14.3b", card=card)]
    have = _with(game, player, pitchable)
    if _covers(have, price):
        return []
    if any(card.definition is None for card in player.hand):
        raise CannotRule(
            f"Whether {player} can pay depends on the unknown cards in their hand. Name them."
        )
    return [
        Why.CANNOT_AFFORD(
            "1.14.2b", cost=price, player=player, most=have.chi if price.chi else sum(have)
        )
    ]


def pay(
    game: Game,
    effect: Effect,
    price: Price,
    named: Sequence[Card] = (),
    besides: Sequence[Card] = (),
) -> None:
    """Pitch one card at a time until it is covered (1.14.2d)."""
    player, waiting = effect.actor, list(named)
    while not _covers(Price(player.resources, player.chi), price):
        if not waiting:
            cards = _pitchable(game, player, besides)
            cards = [c for c in cards if player.chi >= price.chi or _yield(game, c).chi]
            if any(card.definition is None for card in player.hand):
                game.record(Gap.UNKNOWN_PITCH("1.14.3", player=player))
            waiting = selection.pick(
                game, effect, cards, 1, followed=True, about=Ask.PITCH("1.14.2d")
            )
        pitch(game, effect, waiting.pop(0), "1.14.3")
    from_chi = min(player.chi, sum(price))
    player.chi -= from_chi
    player.resources -= sum(price) - from_chi


def pitch(game: Game, effect: Effect, card: Card, rule: str) -> bool:
    player, was_shown = effect.actor, card.shown_to_all
    card.shown_to_all = card.printed is not None  # 3.0.8
    gain, ban = _yield(game, card), properties.ruled(game, card, v.Rule.CANNOT_PITCH)
    if ban or not any(gain):
        card.shown_to_all = was_shown
        why = (
            Why.FORBIDDEN("1.0.2", card=card, rule=v.Rule.CANNOT_PITCH, source=ban.source)
            if ban
            else None
        )
        return zones.fails(game, effect, why or Why.NO_PITCH("1.14.3a", card=card))
    player.resources, player.chi = player.resources + gain.resources, player.chi + gain.chi
    note = Flow.PITCHES(rule, player=player, card=card, gain=gain)
    return zones.move(game, card, card.owner.pitch, effect, v.Verb.PITCH, note=note)


def gain_action_point(game: Game, player: Player, note: Note, count: int = 1) -> bool:
    if player is not game.active or (game.step in NO_PRIORITY and game.step is not Step.CLOSE):
        game.record(Aside.NO_ACTION_POINT("1.13.2b", player=player))
        return False
    player.action_points += count
    game.record(note)
    return True


def gain(game: Game, effect: Effect, kind: str, count: int) -> bool:
    player, what = effect.actor, f"{count} {kind.removesuffix('s') if count == 1 else kind}"
    note = Change.GAINS("8.5.7", effect.cites, player=player, what=what)
    if kind == "action points":
        return gain_action_point(game, player, note, count)
    setattr(player, kind, getattr(player, kind) + count)
    game.record(note)
    return True
