"""Control that lasts only for a time (28.7.1), and its going back (21.5.7)."""

from collections.abc import Callable

from engine.kravestorm.events import Flow
from engine.kravestorm.rules import entering
from engine.kravestorm.state import Game, GameObject, Loan


def follow(game: Game, card: GameObject, new: GameObject) -> None:
    """A Kraver is a new object in each Garrison, and is still on loan there."""
    for loan in game.loans:
        if loan.card is card:
            loan.card = new


def forget(game: Game, card: GameObject) -> None:
    game.loans = [loan for loan in game.loans if loan.card is not card]


def end(game: Game, is_over: Callable[[Loan], bool], rules: str) -> bool:
    """Give back the cards whose time is up, the latest loan first, and say if there were any."""
    game.loans = [loan for loan in game.loans if loan.card.in_play]
    ended = list(filter(is_over, game.loans))
    homes = {loan.card: loan.home for loan in ended}
    for card in entering.in_returning_order(game, homes):
        for loan in [loan for loan in reversed(ended) if loan.card is card]:
            _end(game, loan, list(homes), rules)
    return bool(ended)


def _end(game: Game, loan: Loan, leaving: list[GameObject], rules: str) -> None:
    card, place = loan.card, game.loans.index(loan)
    del game.loans[place]
    if not card.in_play:
        return
    if later := next((other for other in game.loans[place:] if other.card is card), None):
        later.home = loan.home
        game.record(Flow.LOAN_OUTLASTED(rules, card=card, player=card.controller))
        return
    game.record((Flow.LOAN_ENDS if loan.this_turn else Flow.LOAN_RUNS_OUT)(rules, card=card))
    home = card.card.owner if loan.home.lost else loan.home
    if home is card.controller:
        return
    if back := entering.give_control(game, card, home, back=True, leaving=leaving):
        follow(game, card, back)
