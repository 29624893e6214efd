"""Wonders on the table: its set-up and actions, and what is said of its realms and stones."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from lark import Token

from engine import wonders as w
from engine.kernel import Action, CannotRule, Decider, Event, Note, Pile, Trace, listed
from engine.wonders import Aside, Change, Flow, Why, queries
from scenario_dsl.games.wonders import by_hand, card_text
from scenario_dsl.syntax import ActionLine, Detail, Entry, Mistake, Ref, Row, nodes
from scenario_dsl.table import (
    Candidate,
    CardView,
    Changes,
    Clause,
    Differences,
    Facts,
    Finding,
    MoveWords,
    Picture,
    Rank,
    References,
    Setup,
    Table,
    ZoneView,
    name_of,
)


class WondersReferences(References):
    game: w.Game

    def special(self, ref: Ref) -> Any:
        return next((realm for realm in self.game.realms if str(realm) == ref.special), ref.special)

    def means(self, ref: Ref, item: Any) -> bool:
        if isinstance(item, w.Realm | w.Stone):
            return ref.special == str(item)
        return super().means(ref, item)

    def refer(self, thing: Any, items: Sequence[Any]) -> str:
        if isinstance(thing, w.Stone) and thing.holder:
            return f"{name_of(thing.holder)}'s stone"
        return str(thing) if isinstance(thing, w.Realm | w.Stone) else super().refer(thing, items)


def _held(game: w.Game, player: w.Player, realm: w.Realm) -> int:
    """A player's stones there, with the cards that count as stones."""
    return sum(stone.holder is player for stone in queries.stones(game, realm))


class WondersFacts(Facts):
    game: w.Game

    def has_stones(self, ref: Ref, count: int, realm: int | None) -> Finding:
        realms = [self.game.realms[realm - 1]] if realm else self.game.realms
        actual = sum(_held(self.game, self.names.player(ref), each) for each in realms)
        return Finding(actual == count, f"{ref.player} has {actual}")

    def round_is(self, number: int) -> Finding:
        return Finding(self.game.round == number, f"it is {self.table.steps()[0]}")


_STOPPED = (Aside.NO_ATTACK, Aside.NO_STONE, Aside.NOT_PLAYED, Aside.UNAFFECTED)


class WondersChanges(Changes):
    before: w.Game
    game: w.Game
    moving_on = Rank.WORTH_SAYING

    def clauses(self) -> list[Clause]:
        game, clauses = self.game, super().clauses()
        if game.over:  # Energy and actions no longer matter.
            return [clause for clause in clauses if clause.rank is not Rank.MINOR]
        if game.round > self.before.round:  # A round's beginning resets what the players have.
            has = (f"{p} has {p.energy} energy with {len(p.hand)} in hand" for p in game.players)
            clauses.append(Clause(Rank.WORTH_SAYING, listed(has)))
        elif game.round < self.before.round:
            said = f"{game.first_player} goes first, and the starting hands are drawn"
            clauses.insert(0, Clause(Rank.WORTH_SAYING, said))
        return clauses

    def highlights(self) -> Differences:
        yield from (Clause(Rank.WORTH_SAYING, text) for text in dict.fromkeys(self._non_events()))
        for was, realm in zip(self.before.realms, self.game.realms, strict=True):
            yield from self._stones(was, realm)

    def _non_events(self) -> Iterator[str]:
        """A tie or a stopped attack leaves no mark on the board, yet is often the whole answer."""
        realm = None
        for note in (step.note for step in self.game.trace.steps):
            if note.event is Flow.ATTACKS:
                realm = note.facts["realm"]
            elif note.event is Aside.STONE_STAYS:
                yield f"the battle in {realm} is a tie, which moves no stone"
            elif note.event in _STOPPED:
                yield str(note)

    def _stones(self, was: w.Realm, realm: w.Realm) -> Differences:
        old, new = (Counter(str(s.holder) for s in r.stones if s.holder) for r in (was, realm))
        gains = {player: new[player.name] - old[player.name] for player in self.game.players}
        for player in (player for player, gain in gains.items() if gain > 0):
            other = self.game.other(player)
            said = f"{player} seizes {_taken(gains[player], other, -gains[other])} in {realm}"
            yield Clause(Rank.WORTH_SAYING, said, {str(realm): f"no stone moves in {realm}"})
            for each in (each for each, gain in gains.items() if gain):
                yield f"{name_of(each)} has {_held(self.game, each, realm)} stones in {realm}"

    def move(self, was: w.Card, card: w.Card) -> MoveWords:
        if card.pile.in_play:
            where = f"{card.holder}'s side of {self.game.realm_of(card)}"
            one, several = ("moves", "move") if was.pile.in_play else ("goes", "go")
            return MoveWords(f"{one} to {where}", f"{several} to {where}")
        words = self.plain_move(was, card)
        is_spell = card.definition and card.definition.type is w.CardType.SPELL
        is_routine = card.is_unknown or (is_spell and card.pile is card.owner.abyss)
        return words.minor() if is_routine else words

    def rank(self, thing: Any, about: str) -> Rank:
        return Rank.MINOR if isinstance(thing, w.Player) else Rank.WORTH_SAYING

    def ending(self) -> str:
        """Who won, and how."""
        how = self.notes(Change.WINS, Change.DRAWN)
        return str(how[-1]) if how else super().ending()


def _taken(count: int, other: w.Player, lost: int) -> str:
    if count == 1:
        return f"{other}'s stone" if lost > 0 else "a stone"
    return f"{count} stones ({lost} from {other})" if lost > 0 else f"{count} stones"


class WondersPicture(Picture):
    game: w.Game

    def remarks(self, card: w.Card) -> list[str]:
        if not card.pile.in_play:
            return super().remarks(card)
        printed, remarks = card.printed, []
        if printed.orbital and printed.type is w.CardType.LAND:
            remarks.append(f"{printed.orbital} land")
        with suppress(CannotRule):  # It may depend on unknown cards.
            if queries.applied(self.game, w.Trait.STONE, card):
                remarks.append("counts as a stone")
        lasting = (e for e in self.game.in_force if card in (e.subjects or ()))
        shown = (e for e in lasting if e.modifier.trait not in (w.Trait.NULLIFIED, w.Trait.KEYWORD))
        return remarks + [f"{each} {each.duration}" for each in shown]

    def shared(self) -> tuple[ZoneView, ...]:
        stones = tuple(map(self._stones, self.game.active_realms))
        return (ZoneView("Stones", stones, in_play=True),)

    def _stones(self, realm: w.Realm) -> CardView:
        holders = [stone.holder for stone in realm.stones]
        counts = {str(who or "centre"): holders.count(who) for who in (None, *self.game.players)}
        return CardView(-realm.number, f"Realm {realm.number}", counts)


_MOVING_ON: dict[str, Action] = {
    "the game begins": w.BeginGame(),
    "the round begins": w.BeginRound(),
    "end round": w.EndRound(),
}


class _Why(Event):
    NO_RESPONSES = "this chapter lets nobody act during another's turn"


class WondersTable(Table):
    game: w.Game
    response_rule, choice_rule, luck_rule = "403.2(3)", "403.2(4)", "401(2)"
    references_class = WondersReferences
    facts_class = WondersFacts
    changes_class = WondersChanges
    picture_class = WondersPicture
    by_hand_class = by_hand.WondersByHand
    activations = (w.Activate, w.Harvest)

    def settle(self) -> None:
        w.settle(self.game)

    # Actions

    def action(self, line: ActionLine) -> Action:
        if line.actor is None:
            return _MOVING_ON[line.verb]
        names, said, player = self.names, line.clauses, self.names.players[line.actor]
        realm = self.game.realms[said["in realm"] - 1] if "in realm" in said else None
        targets = names.cards(said.get("targeting", ()), lambda card: card.pile.in_play)

        def own(card: w.Card) -> bool:
            if line.verb in ("play", "mulligan"):
                return card.pile is player.hand
            return card.holder is player and card.pile.in_play

        used = names.cards(
            said.get("with", ()),
            own,
            lambda card: realm is None or card.pile is realm.side(player),
            lambda card: line.verb == "attack" or not card.tapped,
        )
        match line.verb:
            case "play":
                assert line.card
                card = names.card(line.card, own, lambda card: card in player.deck[:1])
                return w.Play(player, card, realm, targets)
            case "attack":
                return w.Attack(player, realm, "for free" in said, used)
            case "activate":
                return w.Activate(player, used, said.get("ability"), targets)
            case "harvest":
                return w.Harvest(player, used)
            case "mulligan":
                return w.Mulligan(player, used)
        return w.Draw(player) if line.verb == "draw" else w.Pass(player)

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
        """The verb of its line, the rest of the line, and its label."""
        match action:
            case w.Play(player, card):
                return "plays", self.names.written(card, player.hand), f"Play {card}"
            case w.Attack(_, realm, free):
                where = f"in {realm} for free" if free else f"in {realm}"
                return "attacks", where, f"Attack {where}"
            case w.Activate(_, (card,)):
                return "activates", self.names.written(card), f"Activate {card}"
            case w.Harvest(_, (card,)):
                return "harvests", self.names.written(card), f"Harvest {card}"
            case w.Draw():
                return "draws", "", "Draw a card"
        return "passes", "", "Pass"

    # What the board shows

    def board_key(self) -> Hashable:
        """Of two effects that set a card's power, only the power itself shows which came last."""
        game, contested = self.game, set()
        for card in game.in_play() if game.power_setters else ():
            with suppress(CannotRule):
                if len(queries.applied(game, w.Trait.POWER_EQUALS, card)) > 1:
                    contested.add((card.pile.name, card.likeness(), queries.power(game, card)))
        return (super().board_key(), frozenset(contested))

    def steps(self) -> Sequence[str]:
        return [f"round {self.game.round}" if self.game.round else "mulligans"]

    def moment(self) -> str:
        if not self.game.round:
            return "the mulligan step"
        return f"{self.game.active}'s turn in round {self.game.round}"

    def figures(self, thing: Any) -> dict[str, int]:
        if isinstance(thing, w.Player):
            free = {"free attacks": thing.free_attacks} if thing.free_attacks else {}
            return {"energy": thing.energy, "actions": thing.actions, **free}
        is_fighter = isinstance(thing, w.Card) and thing.pile.in_play and thing.is_wonder
        return {"power": queries.power(self.game, thing)} if is_fighter else {}

    def figure(self, thing: Any, stat: str) -> int | None:
        if stat == "cost" and isinstance(thing, w.Card):
            return queries.cost_sum(self.game, thing).total
        if stat == "free attacks" and isinstance(thing, w.Player):
            return thing.free_attacks
        return super().figure(thing, stat)

    def traits(self, card: Any) -> list[str]:
        states = {"tapped": card.tapped, "nullified": queries.nullifier(self.game, card)}
        keywords = [f"has {word}" for word in w.Keyword if queries.has(self.game, card, word)]
        return [f"is {state}" for state, holds in states.items() if holds] + keywords

    def counters(self, card: Any) -> Mapping[str, int]:
        return {f"{value:+}": count for value, count in card.counters.items()}


#: Lines that only one player can have, and what each tells the game.
_HISTORY = {
    "went first": "first_player",
    "seized the last stone": "last_seizer",
    "took the last turn": "last_to_act",
    "lost the last game": "last_loser",
    "chose first in a drawn game": "last_chooser",
}


class WondersSetup(Setup[w.Game]):
    table = WondersTable
    seats = (2, 2)
    states = card_text.STATES
    define = staticmethod(card_text.define)
    without_text = staticmethod(by_hand.without_text)
    repeatable = ("stones",)
    figures_example = "wonder, cost 2, power 3"

    def new_game(self, players: list[str], decider: Decider, trace: Trace) -> w.Game:
        game = w.Game(players, decider, trace)
        step = self.text.turn.step if self.text.turn else None
        game.round = 0 if step == "mulligans" else int((step or "round 1").split()[1])
        for realm in game.realms:
            realm.stones.clear()
        return game

    def put(self, game: w.Game, pile: Pile[Any], definition: Any, entry: Entry) -> w.Card:
        assert isinstance(pile.holder, w.Player)
        if pile.in_play:
            self._check_active(game, pile.holder.realms.index(pile) + 1, entry.place)
            if definition is None:
                raise Mistake(entry.place, "A card in a realm is face up, so it needs a name.")
            if definition.type is w.CardType.SPELL:
                raise Mistake(entry.place, "A spell goes to The Abyss, never into a realm (404.2).")
        return game.add(w.Card(definition, pile.holder), pile, entry.label)

    def _check_active(self, game: w.Game, realm: int, place: Token) -> None:
        if realm > game.round:
            advice = f"Give a later round, as in: turn {game.players[0]}, round {realm}"
            raise Mistake(place, f"Realm {realm} is not active before round {realm} (403).", advice)

    def mark(self, game: w.Game, card: Any, state: Detail) -> None:
        if not card.pile.in_play:
            raise Mistake(state.place, "Only a card in a realm can be tapped or have counters.")
        if state.name == "counters":
            card.counters[state.value[0]] += state.value[1]
        else:
            card.tapped = True

    def apply(self, game: w.Game, player: Any, row: Row) -> None:
        if row.what == "stones":
            for number in row.value:
                if player:
                    self._check_active(game, number, row.place)
                game.realms[number - 1].stones.append(w.Stone(player))
        elif row.what in _HISTORY:
            if self.lines(game.other(player), row.what):
                raise Mistake(row.place, "This can be true of only one player.")
            setattr(game, _HISTORY[row.what], player)
        elif row.what == "passed":
            if row.value >= w.MOST_PASSES:
                raise Mistake(row.place, "The eleventh pass would have ended the round (404.5.1).")
            player.passes = row.value
        elif row.what == "just passed":
            if player is game.active:
                raise Mistake(row.place, f"{player} cannot have just passed: it is their turn.")
            game.passes, player.passes = 1, max(1, player.passes)
        else:
            setattr(player, row.what.replace(" ", "_"), row.value)

    def finish(self, game: w.Game) -> None:
        for realm in game.realms:
            realm.stones = realm.stones or [w.Stone()]
        self.assume("A realm whose stones are not given has one, in the centre.")
        if not self.text.turn or not self.text.turn.step:
            self.assume("It is round 1.", Why.REALM_CLOSED)
        if not any(self.lines(player, "went first") for player in game.players):
            game.first_player = game.players[0] if game.round else game.active
            signs = [Flow.LEADS_STILL] if game.round and w.is_dealt(game) else []
            said = f"Unless the game begins in the script, {game.first_player} went first."
            self.assume(said, *signs)
        for player in game.players if game.round else ():
            if not self.lines(player, "energy"):
                held = sum(s.holder is player for realm in game.realms for s in realm.stones)
                player.energy = game.round + held
                self.assume(f"{player} has {player.energy} energy.", Why.NO_ENERGY)
            if not self.lines(player, "actions"):
                player.actions = w.ACTIONS
                self.assume(f"{player} has {w.ACTIONS} actions.", Why.NO_ACTIONS)
