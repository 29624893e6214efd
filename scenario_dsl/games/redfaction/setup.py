"""A scenario's board as a game of Red Faction base defence."""

from typing import Any

from lark import Token

from engine.kernel import Decider, May, Pile, Trace, parts_of
from engine.redfaction import Card, Game, Phase, phases
from engine.redfaction.building import FULL_BASE, LOOKED_AT
from engine.redfaction.combat import WOUNDS_TO_LOSE
from engine.redfaction.events import Flow, Why
from engine.redfaction.vocabulary import CardDefinition, CardType, Named, Phrase
from scenario_dsl.games.redfaction import cards
from scenario_dsl.games.redfaction.table import RedFactionTable
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.table.nodes import Detail, Entry, Row
from scenario_dsl.table.references import References
from scenario_dsl.table.setup import TabletopSetup

_MAIN = set(CardType) - {CardType.ROOM}
_HOLDS = {
    **dict.fromkeys(("Base", "Room Deck", "Room Discard", "Offer"), frozenset([CardType.ROOM])),
    **dict.fromkeys(("Barracks", "Attackers", "Points", "Wounds"), frozenset([CardType.CHARACTER])),
    "Attached": frozenset([CardType.NANO]),
}
_MOST = {"Base": (FULL_BASE, "2"), "Offer": (LOOKED_AT, "6.3")}


def _is_personal(nano: Card) -> bool:
    """Whether it matters who played it: its text says "you", or leaves that player a choice."""
    parts = parts_of((nano.printed.texts, nano.printed.continuous))
    return any(part is Named.YOU or isinstance(part, Phrase | May) for part in parts)


class RedFactionSetup(TabletopSetup[Game]):
    seats = (2, 4)
    states = cards.STATES
    decks = ("main deck", "room deck")
    unknown_deck = 40

    def new_game(self, players: list[str], decider: Decider, trace: Trace) -> Game:
        game = Game(players, decider, trace)
        step = self.text.turn and self.text.turn.step
        game.phase = Phase(step.title()) if step else Phase.PLAY
        return game

    def define(self, name: Token, details: tuple[Detail, ...]) -> CardDefinition:
        return cards.define(name, details)

    def put(self, game: Game, pile: Pile[Any], definition: Any, entry: Entry) -> Card:
        if definition and definition.type not in _HOLDS.get(pile.name, _MAIN):
            raise Mistake(entry.place, f"This type of card cannot be in {pile} (3).")
        most, rule = _MOST.get(pile.name, (None, ""))
        if len(pile) == most:
            raise Mistake(entry.place, f"There are at most {most} rooms in {pile} ({rule}).")
        needed = {"Attackers": Phase.COMBAT, "Offer": Phase.BUILD}.get(pile.name, game.phase)
        if game.phase is not needed:
            advice = f"Add a line such as: turn {game.players[0]}, {needed.lower()}"
            raise Mistake(entry.place, f"There are cards in {pile} only in the {needed}.", advice)
        if pile is game.attached and definition is None:
            raise Mistake(entry.place, "An attached card is face up, so it needs a name.")
        return game.add(Card(definition), pile, entry.label and str(entry.label))

    def mark(self, game: Game, card: Any, state: Detail) -> None:
        if card not in game.characters():
            raise Mistake(state.place, "Only a character in play can have damage.")
        card.damage = state.value

    def apply(self, game: Game, player: Any, row: Row) -> None:
        if row.host is None:
            player.played_character = True
            return
        host = References(game).card(row.host, lambda card: card in game.characters())
        if host not in game.characters():
            raise Mistake(row.host.place, "A Nano Enhancement goes on a character in play (3).")
        for nano in self.placed[row]:
            nano.host = host
            signs = [str(nano)] * _is_personal(nano)
            self.assume(f"{nano} was played by {game.active}.", *signs)
            nano.played_by = game.active

    def finish(self, game: Game) -> None:
        for player in game.players:
            player.lost = len(player.wounds) >= WOUNDS_TO_LOSE
        if not game.remaining:
            problem = "Every player has 3 Wounds, but the last survivor would have won first (1)."
            raise Mistake(self.text.seats[-1][0], problem, "Give one player fewer Wounds.")
        if not self.text.turn and not phases.is_dealt(game):
            self.assume(f"Unless the script begins the game, it is {game.active}'s Play Phase.")
            return
        if not self.text.turn or not self.text.turn.step:
            self.assume(f"It is {game.active}'s Play Phase.", Why.WRONG_PHASE, Why.NOT_THEIR_TURN)
        self._assume_starter(game)

    def _assume_starter(self, game: Game) -> None:
        """In combat it matters on one reading of combat-order-tie, with two bases under attack."""
        if not phases.leaders(game)[1:]:
            return
        starter = phases.presumed_starter(game)
        besieged = [player for player in game.remaining if player.attackers]
        if game.phase in (Phase.PLAY, Phase.BUILD):
            said = f"The lead is tied, and {starter} was picked to start this phase."
            self.assume(said, Why.NOT_THEIR_TURN, Flow.TAKES_TURN, Flow.CARRIES_ON)
        elif besieged[1:] or (game.phase is Phase.TARGET and game.barracks[1:]):
            said = f"The lead is tied, and {starter} was picked to start the Build Phase."
            self.assume(said, Flow.CARRIES_ON)

    def table(self, game: Game) -> RedFactionTable:
        return RedFactionTable(game)
