"""What a verdict says of combat, and of where cards went."""

from collections.abc import Callable, Iterator

from engine.fab import Card, Game
from engine.fab.events import Aside, Change
from scenario_dsl.table.changes import Difference
from scenario_dsl.table.dialect import Clause, Rank
from scenario_dsl.table.table import Way


def combat(game: Game) -> Iterator[Difference]:
    for note in (step.note for step in game.trace.steps):
        facts = note.facts
        if note.event is Change.DEALT and facts["verb"] == "hits":
            said = f"{facts['source']} hits for {facts['amount']}"
        elif note.event is Aside.NO_HIT:
            said = f"{facts['card']} does not hit"
        elif note.event is Change.GO_AGAIN:
            said = f"{facts['card']} goes again"
        elif note.event is Aside.FAILS_TO_RESOLVE:
            said = f"{facts['layer']} fails to resolve"
        else:
            continue
        is_aside = note.event is Change.GO_AGAIN
        yield Difference(Clause(Rank.ASIDE if is_aside else Rank.WORTH_SAYING, said), [])


def way(
    game: Game, was: Card | None, card: Card, usual: Callable[[Card | None, Card], Way | None]
) -> Way | None:
    if was is None:
        return (
            None
            if card.pile is game.gone
            else (Rank.WORTH_SAYING, f"{card.controller} gets ", "", "")
        )
    if card.pile is game.gone:
        return None if card.controller.lost else (Rank.WORTH_SAYING, "", " is gone", " are gone")
    found = usual(was, card)
    # Going onto the chain, being pitched and being used up are what was done, not what followed.
    used_up = (
        card.pile is card.owner.graveyard and not was.pile.in_play and not _was_moved(game, card)
    )
    is_routine = used_up or card.pile is game.chain or card.pile is card.owner.pitch
    return (Rank.MINOR, *found[1:]) if found and is_routine else found


def _was_moved(game: Game, card: Card) -> bool:
    notes = (step.note for step in game.trace.steps)
    return any(note.event is Change.MOVES and note.facts["cards"] is card for note in notes)
