"""A scenario's board as a game of Wonders."""

from typing import Any

from lark import Token

from engine.kernel import Decider, Pile, Trace
from engine.wonders import Card, Game, Stone
from engine.wonders.events import Flow, Why
from engine.wonders.game import Player
from engine.wonders.opening import is_dealt
from engine.wonders.rounds import ACTIONS, MOST_PASSES
from engine.wonders.vocabulary import CardDefinition, CardType
from scenario_dsl.games.wonders import cards
from scenario_dsl.games.wonders.table import WondersTable
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.table.nodes import Detail, Entry, Row
from scenario_dsl.table.setup import TabletopSetup

#: Lines that only one player can have, and what each tells the game.
_HISTORY = {
    "went first": "first_player",
    "seized the last stone": "last_seizer",
    "took the last turn": "last_to_act",
    "lost the last game": "last_loser",
    "chose first in a drawn game": "last_chooser",
}


class WondersSetup(TabletopSetup[Game]):
    seats = (2, 2)
    states = cards.STATES
    repeatable = ("stones",)

    def new_game(self, players: list[str], decider: Decider, trace: Trace) -> Game:
        game = Game(players, decider, trace)
        step = self.text.turn and self.text.turn.step
        game.round = 0 if step == "mulligans" else int(step.split()[1]) if step else 1
        for realm in game.realms:
            realm.stones.clear()
        return game

    def define(self, name: Token, details: tuple[Detail, ...]) -> CardDefinition:
        return cards.define(name, details)

    def put(self, game: Game, pile: Pile[Any], definition: Any, entry: Entry) -> Card:
        assert isinstance(pile.holder, Player)
        if pile.in_play:
            self._check_active(game, pile.holder.realms.index(pile) + 1, entry.place)
            if definition is None:
                raise Mistake(entry.place, "A card in a realm is face up, so it needs a name.")
            if definition.type is CardType.SPELL:
                raise Mistake(entry.place, "A spell goes to The Abyss, never into a realm (404.2).")
        return game.add(Card(definition, pile.holder), pile, entry.label and str(entry.label))

    def _check_active(self, game: Game, realm: int, place: Token) -> None:
        if realm > game.round:
            advice = f"Give a later round, as in: turn {game.players[0]}, round {realm}"
            raise Mistake(place, f"Realm {realm} is not active before round {realm} (403).", advice)

    def mark(self, game: Game, card: Any, state: Detail) -> None:
        if not card.pile.in_play:
            raise Mistake(state.place, "Only a card in a realm can be tapped or have counters.")
        if state.name == "counters":
            card.counters[state.value[0]] += state.value[1]
        else:
            card.tapped = True

    def apply(self, game: Game, player: Any, row: Row) -> None:
        if row.what == "stones":
            for number in row.value:
                if player:
                    self._check_active(game, number, row.place)
                game.realms[number - 1].stones.append(Stone(player))
        elif row.what in _HISTORY:
            if self.gives(game.other(player), row.what):
                raise Mistake(row.place, "This can be true of only one player.")
            setattr(game, _HISTORY[row.what], player)
        elif row.what == "passed":
            if row.value >= MOST_PASSES:
                raise Mistake(row.place, "The eleventh pass would have ended the round (404.5.1).")
            player.passes = row.value
        elif row.what == "just passed":
            if player is game.active:
                raise Mistake(row.place, f"{player} cannot have just passed: it is their turn.")
            game.passes, player.passes = 1, max(1, player.passes)
        else:
            setattr(player, row.what.replace(" ", "_"), row.value)

    def finish(self, game: Game) -> None:
        for realm in game.realms:
            realm.stones = realm.stones or [Stone()]
        self.assume("A realm whose stones are not given has one, in the centre.")
        if not self.text.turn or not self.text.turn.step:
            self.assume("It is round 1.", Why.REALM_CLOSED)
        if not any(self.gives(player, "went first") for player in game.players):
            game.first_player = game.players[0] if game.round else game.active
            signs = [Flow.LEADS_STILL] * bool(game.round and is_dealt(game))
            said = f"Unless the game begins in the script, {game.first_player} went first."
            self.assume(said, *signs)
        for player in game.players if game.round else ():
            if not self.gives(player, "energy"):
                held = sum(s.holder is player for realm in game.realms for s in realm.stones)
                player.energy = game.round + held
                self.assume(f"{player} has {player.energy} energy.", Why.NO_ENERGY)
            if not self.gives(player, "actions"):
                player.actions = ACTIONS
                self.assume(f"{player} has {ACTIONS} actions.", Why.NO_ACTIONS)

    def table(self, game: Game) -> WondersTable:
        return WondersTable(game)
