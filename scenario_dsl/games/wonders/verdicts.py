"""What a verdict says of stones, battles and rounds, which no card's move shows."""

from collections.abc import Hashable, Iterator, Sequence

from engine.kernel import Step, listed
from engine.wonders import Game, values
from engine.wonders.events import Aside, Change, Flow
from engine.wonders.game import Player, Realm
from scenario_dsl.running.open_lines import name_of
from scenario_dsl.table.changes import Difference
from scenario_dsl.table.dialect import Clause, Rank


def held(game: Game, player: Player, realm: Realm) -> int:
    return sum(stone.holder is player for stone in values.stones(game, realm))


def stones(start: Game, end: Game) -> Iterator[Difference]:
    for was, realm in zip(start.realms, end.realms, strict=True):
        gains = {
            player: _tokens(realm, player) - _tokens(was, before)
            for before, player in zip(start.players, end.players, strict=True)
        }
        facts = [
            f"{name_of(player)} has {held(end, player, realm)} stones in {realm}"
            for player, gain in gains.items()
            if gain
        ]
        for player in (player for player, gain in gains.items() if gain > 0):
            other = end.other(player)
            said = f"{player} seizes {_taken(gains[player], other, -gains[other])} in {realm}"
            otherwise: dict[Hashable, str] = {str(realm): f"no stone moves in {realm}"}
            yield Difference(Clause(Rank.WORTH_SAYING, said, otherwise), facts)


def _tokens(realm: Realm, player: Player) -> int:
    return sum(stone.holder is player for stone in realm.stones)


def _taken(count: int, other: Player, lost: int) -> str:
    if count == 1:
        return f"{other}'s stone" if lost > 0 else "a stone"
    return f"{count} stones ({lost} from {other})" if lost > 0 else f"{count} stones"


def non_events(steps: Sequence[Step]) -> list[Clause]:
    """A tie or a stopped attack leaves no mark on the board, yet is often the whole answer."""
    said, realm = [], None
    for note in (step.note for step in steps):
        if note.event is Flow.ATTACKS:
            realm = note.facts["realm"]
        elif note.event is Aside.STONE_STAYS:
            said.append(f"the battle in {realm} is a tie, which moves no stone")
        elif note.event in (Aside.NO_ATTACK, Aside.NO_STONE, Aside.NOT_PLAYED, Aside.UNAFFECTED):
            said.append(str(note))
    return [Clause(Rank.WORTH_SAYING, text) for text in dict.fromkeys(said)]


def ending(game: Game, clause: Clause) -> Clause:
    """Who won, and how."""
    notes = (step.note for step in reversed(game.trace.steps))
    how = next((note for note in notes if note.event in (Change.WINS, Change.DRAWN)), None)
    return clause._replace(text=str(how)) if how else clause


def new_round(game: Game) -> Clause:
    """What the players have, since a round's beginning resets it."""
    has = (f"{p} has {p.energy} energy with {len(p.hand)} in hand" for p in game.players)
    return Clause(Rank.WORTH_SAYING, listed(has))
