"""One run of a Wonders scenario: its actions, and what its cards and players show."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, Self

from engine import wonders as w
from engine.kernel import Action, CannotRule, Event, Note
from engine.wonders import instructions, values
from engine.wonders.game import Player, Realm
from engine.wonders.vocabulary import CardType, Keyword, Trait
from scenario_dsl.games.wonders import verdicts
from scenario_dsl.games.wonders.facts import WondersFacts
from scenario_dsl.games.wonders.references import WondersReferences
from scenario_dsl.running.open_lines import name_of
from scenario_dsl.syntax import nodes
from scenario_dsl.table.changes import Difference
from scenario_dsl.table.dialect import Clause, Rank
from scenario_dsl.table.nodes import Deed
from scenario_dsl.table.table import Candidate, TabletopTable, Way
from scenario_dsl.table.view import CardView, ZoneView

_MOVING_ON: dict[str, Action] = {
    "the game begins": w.BeginGame(),
    "the round begins": w.BeginRound(),
    "end round": w.EndRound(),
}


class _Why(Event):
    NO_RESPONSES = "this chapter lets nobody act during another's turn"


class WondersTable(TabletopTable[w.Game]):
    response_rule, choice_rule, luck_rule = "403.2(3)", "403.2(4)", "401(2)"
    moving_on = Rank.WORTH_SAYING
    references = WondersReferences
    facts = WondersFacts

    def settle(self) -> None:
        w.settle(self.game)

    # Actions

    def action(self, deed: Deed) -> Action:
        if deed.actor is None:
            return _MOVING_ON[deed.verb]
        names, said, player = self.names, deed.clauses, self.names.players[deed.actor]
        realm = self.game.realms[said["in realm"] - 1] if "in realm" in said else None
        targets = names.cards(said.get("targeting", ()), lambda card: card.pile.in_play)

        def own(card: w.Card) -> bool:
            is_held = deed.verb in ("play", "mulligan")
            return (
                card.pile is player.hand if is_held else card.holder is player and card.pile.in_play
            )

        used = names.cards(
            said.get("with", ()),
            own,
            lambda card: realm is None or card.pile is realm.side(player),
            lambda card: deed.verb == "attack" or not card.tapped,
        )
        match deed.verb:
            case "play":
                assert deed.card
                card = names.card(deed.card, own, lambda card: card in player.deck[:1])
                return w.Play(player, card, realm, targets)
            case "attack":
                return w.Attack(player, realm, "for free" in said, used)
            case "activate":
                return w.Activate(player, used, said.get("ability"), targets)
            case "harvest":
                return w.Harvest(player, used)
            case "mulligan":
                return w.Mulligan(player, used)
        return w.Draw(player) if deed.verb == "draw" else w.Pass(player)

    def no_window(self, line: nodes.Response, action: Action | None) -> list[Note]:
        return [_Why.NO_RESPONSES("403.2(3) 403.2(4)")]

    def candidates(self, player: Any) -> Iterator[Candidate]:
        who = name_of(player)
        if not self.game.round:
            for card in player.hand:
                line = f"{who} mulligans {self.names.written(card, player.hand)}"
                yield Candidate(w.Mulligan(player, (card,)), line, f"Put back {card}")
        elif player is self.game.active:
            for option in w.options(self.game, player):
                verb, rest, label = self._words(option)
                yield Candidate(option, f"{who} {verb} {rest}".strip(), label)
        if player is self.game.active:
            words = "end round" if self.game.round else "the round begins"
            label = "All pass to end the round" if self.game.round else "Begin round 1"
            yield Candidate(_MOVING_ON[words], words, label)

    def _words(self, action: Action) -> tuple[str, str, str]:
        match action:
            case w.Play(player, card):
                return "plays", self.names.written(card, player.hand), f"Play {card}"
            case w.Attack(_, realm, free):
                where = f"in {realm}{' for free' * free}"
                return "attacks", where, f"Attack {where}"
            case w.Activate(_, (card,)):
                return "activates", self.names.written(card), f"Activate {card}"
            case w.Harvest(_, (card,)):
                return "harvests", self.names.written(card), f"Harvest {card}"
        return (
            ("draws", "", "Draw a card") if isinstance(action, w.Draw) else ("passes", "", "Pass")
        )

    # What the board shows

    def board_key(self) -> Hashable:
        """Of two effects that set a card's power, only the power itself shows which came last."""
        game, contested = self.game, set()
        for card in game.in_play() if game.by_age else ():
            with suppress(CannotRule):
                if values.applied(game, Trait.POWER_EQUALS, card)[1:]:
                    contested.add((card.pile.name, card.likeness(), values.power(game, card)))
        return (super().board_key(), frozenset(contested))

    def steps(self) -> Sequence[str]:
        return [f"round {self.game.round}" if self.game.round else "mulligans"]

    def moment(self) -> str:
        return (
            f"{self.game.active}'s turn in {self.steps()[0]}"
            if self.game.round
            else "the mulligan step"
        )

    def figures(self, thing: Any) -> dict[str, int]:
        if isinstance(thing, Player):
            free = {"free attacks": thing.free_attacks} if thing.free_attacks else {}
            return {"energy": thing.energy, "actions": thing.actions, **free}
        is_fighter = isinstance(thing, w.Card) and thing.pile.in_play and thing.is_wonder
        return {"power": values.power(self.game, thing)} if is_fighter else {}

    def figure(self, thing: Any, stat: str) -> int | None:
        if stat == "cost" and isinstance(thing, w.Card):
            return values.cost_sum(self.game, thing).total
        if stat == "free attacks" and isinstance(thing, Player):
            return thing.free_attacks
        return super().figure(thing, stat)

    def traits(self, card: Any) -> list[str]:
        states = {"tapped": card.tapped, "nullified": values.nullifier(self.game, card)}
        keywords = [f"has {word}" for word in Keyword if values.has(self.game, card, word)]
        return [f"is {state}" for state, holds in states.items() if holds] + keywords

    def counters(self, card: Any) -> Mapping[str, int]:
        return {f"{value:+}": count for value, count in card.counters.items()}

    def remarks(self, card: Any) -> list[str]:
        if not card.pile.in_play:
            return []
        printed = card.printed
        link = printed.orbital and printed.type is CardType.LAND
        lasting = (e for e in self.game.in_force if card in (e.subjects or ()))
        shown = (
            each for each in lasting if each.lasting.trait not in (Trait.NULLIFIED, Trait.KEYWORD)
        )
        remarks = [f"{printed.orbital} land"] * bool(link)
        with suppress(CannotRule):  # It counts beside the stones that the board shows apart.
            remarks += ["counts as a stone"] * bool(values.applied(self.game, Trait.STONE, card))
        return remarks + [f"{instructions.worded(each)} {each.duration}" for each in shown]

    def shared_views(self) -> tuple[ZoneView, ...]:
        stones = tuple(
            CardView(-realm.number, f"Realm {realm.number}", self._stones(realm))
            for realm in self.game.active_realms
        )
        return (ZoneView("Stones", stones, in_play=True),)

    def _stones(self, realm: Realm) -> dict[str, int]:
        holders = [stone.holder for stone in realm.stones]
        return {str(who or "centre"): holders.count(who) for who in (None, *self.game.players)}

    # Verdicts

    def rank(self, thing: Any, about: str) -> Rank:
        return Rank.MINOR if isinstance(thing, Player) else Rank.WORTH_SAYING

    def way(self, was: Any, card: Any) -> Way | None:
        if card.pile.in_play:
            where = f"{card.holder}'s side of {self.game.realm_of(card)}"
            verb = "move" if was.pile.in_play else "go"
            return (
                Rank.WORTH_SAYING,
                "",
                f" {verb}{'es' if verb == 'go' else 's'} to {where}",
                f" {verb} to {where}",
            )
        is_spell = card.definition and card.definition.type is CardType.SPELL
        way = super().way(was, card)
        routine = card.definition is None or (is_spell and card.pile is card.owner.abyss)
        return (Rank.MINOR, *way[1:]) if way and routine else way

    def own_differences(self, start: Self) -> Iterator[Difference]:
        return verdicts.stones(start.game, self.game)

    def changes(self, start: Self) -> list[Clause]:
        game = self.game
        clauses = verdicts.non_events(game.trace.steps) + super().changes(start)
        if game.over:
            # Energy and actions no longer matter.
            notable = (clause for clause in clauses if clause.rank is not Rank.MINOR)
            return [verdicts.ending(game, c) if c.rank is Rank.ENDS_GAME else c for c in notable]
        if game.round > start.game.round:
            clauses.append(verdicts.new_round(game))
        elif game.round < start.game.round:
            said = f"{game.first_player} goes first, and the starting hands are drawn"
            clauses.insert(0, Clause(Rank.WORTH_SAYING, said))
        return clauses
