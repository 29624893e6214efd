"""Judges what an expectation says about the board. Each finding says what is actually so."""

from collections.abc import Sequence

from engine.kernel import listed
from engine.kravestorm.queries import values
from engine.kravestorm.rules import decks
from engine.kravestorm.state.objects import GameObject, Player
from engine.kravestorm.vocabulary import Keyword, Phase, Stat, Zone
from scenario_dsl.games.kravestorm.references import References, whereabouts
from scenario_dsl.games.kravestorm.touches import last_touches
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.syntax.nodes import Ref
from scenario_dsl.table.dialect import Finding
from scenario_dsl.table.facts import each_names_one
from scenario_dsl.table.nodes import BoardFact


class Facts:
    def __init__(self, names: References) -> None:
        self.names = names
        self.game = names.game

    def judge(self, claim: BoardFact) -> Finding:
        holds, actual, _ = getattr(self, claim.test)(*claim.arguments)
        if holds != claim.negated:
            return Finding(True, actual)
        return Finding(False, actual, last_touches(self.names, claim))

    def _player(self, ref: Ref) -> Player:
        if ref.name is not None or ref.player is None:
            raise Mistake(ref.place, "This can be said only of a player.")
        return self.names.players[ref.player]

    def in_zone(self, ref: Ref, player: str, zone: Zone) -> Finding:
        cards = self.names.copies(ref) if ref.name else [self.names.card(ref)]
        # Of copies that began alike, nobody can say which went where: any of them will do.
        if len({card.card.twin for card in cards}) > 1:
            self.names.check_alike(ref, cards)
        there = any(self._lies_in(card, self.names.players[player], zone) for card in cards)
        return Finding(there, f"it is {listed(dict.fromkeys(map(whereabouts, cards)))}")

    def _lies_in(self, card: GameObject, player: Player, zone: Zone) -> bool:
        on_kraver = card.host is not None and card.host in player.garrison
        return card in player.zones[zone] or (zone is Zone.GARRISON and on_kraver)

    def zone_is(self, name: str, zone: Zone, refs: Sequence[Ref]) -> Finding:
        player = self.names.players[name]
        cards = player.zones[zone]
        if zone is Zone.DECK and len(refs) == len(cards):
            self.game.top(player, len(cards))
        actual = f"it holds {listed(decks.counted(cards))}"
        if len(refs) != len(cards):
            return Finding(False, actual)
        if zone in (Zone.GARRISON, Zone.DECK):
            return Finding(all(map(self.names.names, refs, cards)), actual)
        return Finding(each_names_one(refs, cards, self.names.names), actual)

    def zone_count(self, player: str, zone: Zone, count: int) -> Finding:
        actual = len(self.names.players[player].zones[zone])
        return Finding(actual == count, f"it has {actual}")

    def has_stat(self, ref: Ref, stat: Stat, expected: int) -> Finding:
        card = self.names.card(ref)
        if stat is Stat.HP and not card.in_play and not card.is_capital:
            return Finding(False, f"it is {whereabouts(card)}")
        actual = (
            self._capital_hp(card) if stat is Stat.HP else values.current(self.game, card, stat)
        )
        return Finding(actual == expected, f"it is {actual}")

    def _capital_hp(self, card: GameObject) -> int:
        """An eliminated player's Capital reads as it did when it left the game."""
        return card.card.owner.capital.hp if card.is_capital else card.hp

    def has_nekthar(self, ref: Ref, count: int, kind: str | None) -> Finding:
        nekthar = self._player(ref).nekthar
        actual = nekthar[kind] if kind else nekthar.total()
        return Finding(actual == count, f"it is {actual}")

    def has_keyword(self, ref: Ref, keyword: Keyword) -> Finding:
        has = values.has(self.game, self.names.card(ref), keyword)
        return Finding(has, "it does" if has else "it does not")

    def has_priority(self, ref: Ref) -> Finding:
        holder = self.game.window and self.game.window.priority
        return Finding(holder is self._player(ref), f"{holder or 'nobody'} has it")

    def was_dealt(self, ref: Ref, amount: int) -> Finding:
        actual = self.game.dealt[self.names.card(ref).card]
        return Finding(actual == amount, f"it was dealt {actual}")

    def is_state(self, ref: Ref, state: str) -> Finding:
        card = self.names.card(ref).card.now
        if state == "gone":
            return Finding(card.zone is Zone.GONE, f"it is {whereabouts(card)}")
        if state == "flipped":
            return Finding(card.flipped, "it is flipped" if card.flipped else "it is not")
        if not card.in_play:
            return Finding(False, f"it is {whereabouts(card)}")
        return Finding(card.position.lower() == state, f"it is {card.position}")

    def is_attached(self, ref: Ref, host: Ref) -> Finding:
        card = self.names.card(ref)
        return Finding(
            bool(card.host) and self.names.names(host, card.host), f"it is {whereabouts(card)}"
        )

    def is_controlled(self, ref: Ref, player: str) -> Finding:
        card = self.names.card(ref)
        actual = f"{card.controller} controls it" if card.in_play else f"it is {whereabouts(card)}"
        return Finding(card.in_play and card.controller.name == player, actual)

    def _standing(self) -> str:
        if self.game.winner:
            return f"{self.game.winner} has won"
        return f"{listed(self.game.remaining)} are still playing"

    def wins(self, ref: Ref) -> Finding:
        return Finding(self.game.winner is self._player(ref), self._standing())

    def loses(self, ref: Ref) -> Finding:
        return Finding(self._player(ref).lost, self._standing())

    def continues(self) -> Finding:
        return Finding(self.game.winner is None, self._standing())

    def turn_is(self, player: str, phase: Phase | None) -> Finding:
        game = self.game
        holds = game.active.name == player and phase in (None, game.phase)
        return Finding(holds, f"it is {game.active}'s {game.phase}")

    def window_count(self, count: int) -> Finding:
        opened = self.game.windows_opened
        return Finding(opened == count, f"the last action opened {opened}")
