"""A verdict in the game's own words: Points, Wounds, and who waits on a tie."""

from collections.abc import Hashable, Iterator

from engine.kernel import Event, listed
from engine.redfaction import Card, Game
from engine.redfaction.events import Aside, Change, Gap
from scenario_dsl.running.open_lines import name_of
from scenario_dsl.table.dialect import Clause, Rank

#: Why a card is in a discard pile, as it follows one name and several.
_FATES: dict[Event, tuple[str, str]] = {
    Change.CANCELLED: (" is cancelled", " are cancelled"),
    Change.DESTROYED: (" is destroyed", " are destroyed"),
    Gap.DESTROYED_ATTACKER: (" is destroyed, for no Point", " are destroyed, for no Point"),
    Gap.DEATH_OUTSIDE_A_BASE: (" dies, for no Point", " die, for no Point"),
}


def fate(game: Game, card: Card) -> tuple[str, str] | None:
    if card.pile is not game.main_discard and card.pile is not game.room_discard:
        return None
    notes = (step.note for step in reversed(game.trace.steps))
    last = next((note for note in notes if note.facts.get("card") is card), None)
    return _FATES.get(last.event) if last else None


def reworded(clauses: list[Clause], start: Game, end: Game) -> list[Clause]:
    scores = dict(_scores(start, end))
    said = [scores.get(next(iter(clause.otherwise), None), clause) for clause in clauses]
    old_news = {f"{player} is out of the game" for player in start.players if player.lost}
    news = (clause for clause in said if clause.text not in old_news)
    return [*news, *_new_line(start, end), *_waiting(end), *_unaffected(end)]


def _unaffected(game: Game) -> list[Clause]:
    """That a card could not be cancelled, say, leaves no mark and is often what was asked."""
    notes = (step.note for step in game.trace.steps if step.note.event is Aside.UNAFFECTED)
    return [Clause(Rank.ASIDE, text) for text in dict.fromkeys(map(str, notes))]


def _new_line(start: Game, end: Game) -> Iterator[Clause]:
    """The Barracks line or a base, if those who stayed in it have changed places."""
    lines = ([game.barracks, *(player.base for player in game.players)] for game in (start, end))
    for old, new in zip(*lines, strict=True):
        before, after = ([card.number for card in pile] for pile in (old, new))
        if [n for n in before if n in after] != [n for n in after if n in before]:
            name = f"{new.holder}'s base" if new.holder else "the Barracks line"
            yield Clause(Rank.WORTH_SAYING, f"{name} is now {listed(new)}")


def _scores(start: Game, end: Game) -> Iterator[tuple[Hashable, Clause]]:
    """Each under the key of the plain clause about that figure, which it replaces."""
    for was, player in zip(start.players, end.players, strict=True):
        for word, old, new in (
            ("Point", was.points, player.points),
            ("Wound", was.wounds, player.wounds),
        ):
            key = (name_of(player), f"{word.lower()}s")
            text = f"{player} now has {len(new)} {word}{'s' * (len(new) != 1)}"
            otherwise = f"{player} takes no {word}"
            if len(old) != len(new):
                yield key, Clause(Rank.WORTH_SAYING, text, {key: otherwise})


def _waiting(game: Game) -> Iterator[Clause]:
    """Nothing on the board shows a tie, yet it is the answer to whom a character attacks."""
    notes = (step.note for step in game.trace.steps if step.note.event is Aside.TIED)
    ties = {note.facts["card"]: note.facts["players"] for note in notes}
    for card, players in ties.items():
        if card in game.barracks and not game.over:
            text = f"{card} waits in the Barracks, as {listed(players)} tie for best target"
            yield Clause(Rank.WORTH_SAYING, text, {card.number: ""})
