"""Taking an action: refuse it with every reason, or carry it out to the very end."""

from collections.abc import Iterator
from contextlib import suppress

from engine.kernel import GameOver, Note, TextUnread
from engine.kravestorm.actions import turn
from engine.kravestorm.actions.activation import Activate, ProduceNekthar
from engine.kravestorm.actions.play import Play
from engine.kravestorm.actions.soma import Kinswap, MoveKraver, Withdraw
from engine.kravestorm.combat import DeclareAttack
from engine.kravestorm.events import Aside
from engine.kravestorm.queries import values
from engine.kravestorm.rules import resolution
from engine.kravestorm.state import Action, Game, GameObject, Player, likeness
from engine.kravestorm.vocabulary import Activated, Keyword, Phase


def objections(game: Game, action: Action) -> list[Note]:
    """Every reason that an action is illegal now; none if it is legal."""
    return game.objections(action)


def take(game: Game, action: Action) -> list[Note]:
    """Carry out an action and all that it sets off, or refuse it and return the reasons."""
    game.dealt.clear()
    game.windows_opened = 0
    if reasons := objections(game, action):
        game.trace.refuse(action.attempt(), reasons)
        return reasons
    with suppress(GameOver):
        action.take(game)
        resolution.process_triggers(game)
        turn.skip_eliminated(game)
        _drop_burials(game)
    game.under_way = True
    return []


def _drop_burials(game: Game) -> None:
    for player in game.players:
        if player.burial:
            game.record(Aside.NO_ALPHA_HIJACKED("22.5.10", card=player.burial))
            player.burial = None


def offers(game: Game, player: Player) -> Iterator[Action]:
    """What a player might try, legal or not, with modes, targets and payment left open."""
    hand = list({likeness(card): card for card in player.hand if not card.is_unknown}.values())
    for card in hand:
        yield Play(player, card)
    for kraver in player.garrison:
        for opponent in game.opponents(player):
            yield DeclareAttack(player, kraver, opponent)
    for card in player.in_play():
        if card.definition.activatable() or values.texts(game, card, Activated):
            yield Activate(player, card)
    for kraver in player.garrison:
        if values.has(game, kraver, Keyword.MOBILE):
            places = (n for n, other in enumerate(player.garrison, 1) if other is not kraver)
            yield from (MoveKraver(player, kraver, place) for place in places)
        if values.has(game, kraver, Keyword.WITHDRAW):
            yield Withdraw(player, kraver)
        swaps = (card for card in hand if _may_kinswap(game, card))
        yield from (Kinswap(player, card, kraver) for card in swaps)
    for nekthery in {likeness(card): card for card in player.nektheries}.values():
        yield ProduceNekthar(player, nekthery)
    if player is game.active and not game.window:
        later = list(Phase)[list(Phase).index(game.phase) + 1 :]
        yield from (turn.GoTo(p) for p in later if p not in (Phase.READY, Phase.DRAW, Phase.END))
        yield turn.GoTo(Phase.FIRST_PLAY, next_turn=True)


def _may_kinswap(game: Game, card: GameObject) -> bool:
    try:
        return values.has(game, card, Keyword.KINSWAP)
    except TextUnread as stop:
        return stop.unread.mentions(Keyword.KINSWAP)
