"""Paying as an effect resolves (3.5.20): `pay`, another player's `may pay`, and `unless`."""

from engine.kernel import Note
from engine.kravestorm import costs, state
from engine.kravestorm import vocabulary as v
from engine.kravestorm.costs import Payment
from engine.kravestorm.effects import subjects
from engine.kravestorm.effects.dispatch import performs
from engine.kravestorm.events import Aside, Ask, Flow, Gap
from engine.kravestorm.queries import matching
from engine.kravestorm.rules import deck_and_hand, nekthar
from engine.kravestorm.state import Effect, Game, GameObject, Player


def _bill(
    effect: Effect, player: Player, text: v.Costs, burying: GameObject | None = None
) -> costs.Bill:
    owed = costs.symbols(text.pay, effect.x)
    return costs.Bill(player, effect.source, owed, text, Payment((), burying), effect)


def _objections(
    game: Game,
    effect: Effect,
    player: Player,
    text: v.Costs,
    x: int = 0,
    burying: GameObject | None = None,
) -> list[Note]:
    """With `x` for an X that nothing has fixed."""
    fixed = effect.x
    effect.x = x if fixed is None else fixed
    reasons = _bill(effect, player, text, burying).objections(game)
    effect.x = fixed
    return reasons


def _burials(game: Game, effect: Effect, player: Player, text: v.Costs) -> list[GameObject]:
    """The cards whose burial for the Alpha would let a player pay (12.2.2, 22.5.9)."""
    if not any(card.is_alpha for card in nekthar.usable(game, player)):
        return []
    cards = deck_and_hand.spare_cards(game, player)
    return [card for card in cards if not _objections(game, effect, player, text, 0, card)]


def can_pay(game: Game, effect: Effect, player: Player, text: v.Costs) -> bool:
    if not _objections(game, effect, player, text):
        return True
    return any(not card.is_unknown for card in _burials(game, effect, player, text))


def _note_unpaid(game: Game, effect: Effect, player: Player, text: v.Costs) -> None:
    reasons = _objections(game, effect, player, text)
    game.record(Aside.NOT_PAID("3.5.20", player=player, reasons=reasons))
    if _burials(game, effect, player, text):
        game.record(Gap.UNKNOWN_BURIAL("22.5.2 22.5.9", player=player))


def _pay(game: Game, effect: Effect, player: Player, text: v.Costs) -> None:
    """Given that they can."""
    burying = None
    if player.burial and player.burial in _burials(game, effect, player, text):
        burying, player.burial = player.burial, None
    elif _objections(game, effect, player, text):
        known = [card for card in _burials(game, effect, player, text) if not card.is_unknown]
        (burying,) = game.pick(player, Ask.BURY("22.5.2 22.5.9"), known)
    if text.has_x and effect.x is None:
        effect.x = costs.choose_x(
            game, player, text, lambda x: _objections(game, effect, player, text, x, burying)
        )
        game.record(Flow.X("29.3.3(x)", x=effect.x))
    _bill(effect, player, text, burying).pay(game, "3.5.20")
    effect.fell_short = False


@performs(v.Costs)
def pay(game: Game, effect: Effect, text: v.Costs) -> int:
    if not can_pay(game, effect, effect.controller, text):
        _note_unpaid(game, effect, effect.controller, text)
        return 0
    _pay(game, effect, effect.controller, text)
    return 1


def offer(game: Game, effect: Effect, player: Player, text: v.Costs) -> bool:
    """Let a player pay, and say whether they did. One who cannot is not asked."""
    if not can_pay(game, effect, player, text):
        _note_unpaid(game, effect, player, text)
        return False
    game.decisions += 1
    if not game.may(player, Ask.PAY("3.5.20", effect=effect)):
        game.record(Aside.CHOOSES_NOT_TO_PAY("3.5.20", player=player))
        return False
    game.record(Aside.CHOOSES_TO_PAY("3.5.20", player=player, effect=effect))
    _pay(game, effect, player, text)
    return True


@performs(v.Unless)
def unless(game: Game, effect: Effect, text: v.Unless) -> int:
    """An `if you do` after it asks whether the costs were paid."""
    subjects.settle_for(game, effect, text.then, (text.player, text.costs))
    it = effect.it
    # Where the words fit several players, any of them may pay.
    meant = set(map(state.player_of, matching.matching(game, effect, text.player)))
    payers = [player for player in game.clockwise_from(game.active) if player in meant]
    for player in payers:
        effect.bind(text.player, (player,))
        if offer(game, effect, player, text.costs):
            return 1
    effect.it = it
    game.perform(effect, text.then)
    return 0
