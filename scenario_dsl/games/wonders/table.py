"""One run of a Wonders scenario: its actions, and what its cards and players show."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, Self

from lark import Token

from engine import wonders as w
from engine.kernel import Action, CannotRule, Decider, Event, Note, Pile, Step, Trace, listed
from engine.wonders import (
    ACTIONS,
    MOST_PASSES,
    Aside,
    Card,
    CardDefinition,
    CardType,
    Change,
    Flow,
    Game,
    Keyword,
    Player,
    Realm,
    Stone,
    Trait,
    Why,
    effects,
    is_dealt,
    values,
)
from scenario_dsl.games.wonders import cards
from scenario_dsl.syntax import nodes
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.syntax.nodes import Ref
from scenario_dsl.table.changes import Difference
from scenario_dsl.table.dialect import Clause, Finding, Rank
from scenario_dsl.table.facts import Facts
from scenario_dsl.table.nodes import ActionLine, Detail, Entry, Row
from scenario_dsl.table.references import References, name_of
from scenario_dsl.table.setup import TabletopSetup
from scenario_dsl.table.table import Candidate, TabletopTable, Way
from scenario_dsl.table.view import CardView, ZoneView


class WondersReferences(References):
    game: w.Game

    def special(self, ref: Ref) -> Any:
        return next((r for r in self.game.realms if str(r) == ref.special), ref.special)

    def names(self, ref: Ref, item: Any) -> bool:
        if isinstance(item, Realm | w.Stone):
            return ref.special == str(item)
        return super().names(ref, item)

    def refer(self, thing: Any, items: Sequence[Any]) -> str:
        if isinstance(thing, w.Stone) and thing.holder:
            return f"{name_of(thing.holder)}'s stone"
        return str(thing) if isinstance(thing, Realm | w.Stone) else super().refer(thing, items)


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


class WondersFacts(Facts):
    game: w.Game

    def has_stones(self, ref: Ref, count: int, realm: int | None) -> Finding:
        realms = [self.game.realms[realm - 1]] if realm else self.game.realms
        actual = sum(held(self.game, self.names.player(ref), each) for each in realms)
        return Finding(actual == count, f"{ref.player} has {actual}")

    def round_is(self, number: int) -> Finding:
        return Finding(self.game.round == number, f"it is {self.table.steps()[0]}")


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

    def action(self, deed: ActionLine) -> Action:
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
        return remarks + [f"{effects.worded(each)} {each.duration}" for each in shown]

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
        return stones(start.game, self.game)

    def changes(self, start: Self) -> list[Clause]:
        game = self.game
        clauses = non_events(game.trace.steps) + super().changes(start)
        if game.over:
            # Energy and actions no longer matter.
            notable = (clause for clause in clauses if clause.rank is not Rank.MINOR)
            return [ending(game, c) if c.rank is Rank.ENDS_GAME else c for c in notable]
        if game.round > start.game.round:
            clauses.append(new_round(game))
        elif game.round < start.game.round:
            said = f"{game.first_player} goes first, and the starting hands are drawn"
            clauses.insert(0, Clause(Rank.WORTH_SAYING, said))
        return clauses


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
