"""What a verb acts on and by how much, with a word in the trace when there is nothing."""

from collections.abc import Sequence
from typing import TypeVar

from engine.kravestorm import amounts, selection
from engine.kravestorm.events import Aside, Flow
from engine.kravestorm.game import Game
from engine.kravestorm.objects import GameObject
from engine.kravestorm.pending import Effect
from engine.kravestorm.vocabulary import Amount, Selector, Variable
from engine.kravestorm.vocabulary.instructions import parts_of

T = TypeVar("T")


def noting_none(
    game: Game, effect: Effect, selector: Selector, verb: str, found: list[T]
) -> list[T]:
    # A target that is missing has been explained already, or was never required.
    if not found and selector not in effect.chosen:
        whole_effect = getattr(effect.then, "subject", None) is selector
        game.record(Aside.NOTHING_TO("28.2.4 2.2", "28.2.5" * whole_effect, verb=verb))
    return found


def cards(game: Game, effect: Effect, selector: Selector, verb: str) -> list[GameObject]:
    return noting_none(game, effect, selector, verb, selection.cards(game, effect, selector))


def in_play(game: Game, effect: Effect, selector: Selector, verb: str) -> Sequence[GameObject]:
    found = [card for card in selection.cards(game, effect, selector) if card.in_play]
    return noting_none(game, effect, selector, verb, found)


def how_much(game: Game, effect: Effect, amount: Amount) -> int:
    value = max(0, amounts.amount(game, effect, amount))
    reads_incoming = {Variable.THAT_MUCH, Variable.INCOMING} & set(parts_of(amount))
    if effect.incoming is not None and reads_incoming:
        game.record(Flow.INCOMING("16.5.3 29.3.2(incoming-attack-damage)", amount=effect.incoming))
    return value
