"""Red Faction on the table: its set-up and actions, and what is said of bases and attackers."""

from collections.abc import Iterator, Sequence
from typing import Any

from engine import redfaction as r
from engine.kernel import Action, Decider, Event, May, Note, Pile, Trace, listed, parts_of, quantity
from engine.redfaction import Aside, Change, Flow, Gap, Why, phases, playing, queries
from scenario_dsl.games.redfaction import by_hand, card_text
from scenario_dsl.syntax import ActionLine, Detail, Entry, Mistake, Ref, Row, nodes
from scenario_dsl.table import (
    Candidate,
    Changes,
    Clause,
    MoveWords,
    Picture,
    Rank,
    References,
    Setup,
    Table,
    ZoneView,
    name_of,
)


class RedFactionReferences(References):
    game: r.Game

    def special(self, ref: Ref) -> Any:
        return self.game.attack.attacker if self.game.attack else ref.special

    def means(self, ref: Ref, item: Any) -> bool:
        if ref.special == "the attacker":
            return item is self.special(ref)
        return super().means(ref, item)

    def has_word_for(self, pile: Pile[Any]) -> bool:
        return pile is not self.game.attached and pile is not self.game.stack


#: How a character comes to lie in each of these piles, said of one and of several.
_ARRIVALS = {
    "Points": ("dies in", "die in"),
    "Wounds": ("gets through", "get through"),
    "Attackers": ("targets", "target"),
}
#: Why a card is in a discard pile, by the last event that it underwent.
_DISCARDS: dict[Event, MoveWords] = {
    Change.CANCELLED: MoveWords("is cancelled", "are cancelled"),
    Change.DESTROYED: MoveWords("is destroyed", "are destroyed"),
    Gap.DESTROYED_ATTACKER: MoveWords("is destroyed, for no Point", "are destroyed, for no Point"),
    Gap.DEATH_OUTSIDE_A_BASE: MoveWords("dies, for no Point", "die, for no Point"),
}


class RedFactionChanges(Changes):
    before: r.Game
    game: r.Game

    def clauses(self) -> list[Clause]:
        old_news = {f"{player} is out of the game" for player in self.before.players if player.lost}
        news = (clause for clause in super().clauses() if clause.text not in old_news)
        # That a card could not be cancelled, say, leaves no mark and is often what was asked.
        unaffected = dict.fromkeys(map(str, self.notes(Aside.UNAFFECTED)))
        asides = (Clause(Rank.ASIDE, text) for text in unaffected)
        return [*news, *self._new_lines(), *self._waiting(), *asides]

    def _new_lines(self) -> Iterator[Clause]:
        """The Barracks line or a base, if those who stayed in it have changed places."""
        lines = ([g.barracks, *(p.base for p in g.players)] for g in (self.before, self.game))
        for old, new in zip(*lines, strict=True):
            before, after = ([card.number for card in pile] for pile in (old, new))
            if [n for n in before if n in after] != [n for n in after if n in before]:
                name = f"{new.holder}'s base" if new.holder else "the Barracks line"
                yield Clause(Rank.WORTH_SAYING, f"{name} is now {listed(new)}")

    def _waiting(self) -> Iterator[Clause]:
        """Nothing on the board shows a tie, yet it is the answer to whom a character attacks."""
        ties = {note.facts["card"]: note.facts["players"] for note in self.notes(Aside.TIED)}
        for card, players in ties.items():
            if card in self.game.barracks and not self.game.over:
                text = f"{card} waits in the Barracks, as {listed(players)} tie for best target"
                yield Clause(Rank.WORTH_SAYING, text, {card.number: ""})

    def move(self, was: r.Card, card: r.Card) -> MoveWords:
        game, holder = self.game, card.holder
        if card.pile.name in _ARRIVALS:
            one, several = _ARRIVALS[card.pile.name]
            return MoveWords(f"{one} {holder}'s base", f"{several} {holder}'s base")
        if card.pile.name == "Base":
            return MoveWords(lead=f"{holder} builds")
        if card in game.looked_at:
            return MoveWords(lead=f"{game.active} is looking at").minor()
        if card.pile in (game.main_discard, game.room_discard):
            own = [step.note for step in game.trace.steps if step.note.facts.get("card") is card]
            if own and own[-1].event in _DISCARDS:
                return _DISCARDS[own[-1].event]
        words = self.plain_move(was, card)
        return words if card.pile.in_play or was.pile.in_play or holder else words.minor()

    def rank(self, thing: Any, about: str) -> Rank:
        return Rank.MINOR if about == "is attacking" else Rank.WORTH_SAYING

    def figure_words(self, thing: Any, stat: str, old: int, new: int) -> tuple[str, str]:
        if not isinstance(thing, r.Player):
            return super().figure_words(thing, stat, old, new)
        score = stat.removesuffix("s").title()
        return f"{thing} now has {quantity(new, score)}", f"{thing} takes no {score}"


_INITIALS = ("rf", "edf", "rc")


class RedFactionPicture(Picture):
    game: r.Game

    def remarks(self, card: r.Card) -> list[str]:
        if card.is_unknown or not (card.pile.in_play or card in self.game.looked_at):
            return super().remarks(card)
        printed, attack = card.printed, self.game.attack
        remarks = [w.upper() if w in _INITIALS else w.title() for w in sorted(printed.words)]
        if printed.room_stat:
            remarks.append(f"{printed.room_stat.upper()} check")
        if printed.attacks:
            remarks.append(f"attacks {', '.join(printed.attacks)}")
        if card.holder and card in card.holder.base[:1]:
            remarks.append("Entrance")
        changes = (m for m in card.modifiers if m.stat is r.Stat.DAMAGE)
        remarks += [f"{m.amount:+} damage taken {m.duration}" for m in changes]
        if attack and attack.room is card and attack.goes_on:
            remarks.append(f"{attack.attacker} is here")
        return remarks

    def pending(self) -> Iterator[str]:
        return (f"{card.played_by}'s {card}" for card in self.game.stack)

    def shared(self) -> tuple[ZoneView, ...]:
        return self.zones(self.game.shared)


_MOVING_ON: dict[str, Action] = {
    "the game begins": r.BeginGame(),
    "end turn": r.EndTurn(),
    "end phase": r.EndPhase(),
    "end round": r.GoTo(r.Phase.DRAW),
}
_TAKEN_IN_TURNS = (r.Phase.PLAY, r.Phase.BUILD)


class RedFactionTable(Table):
    game: r.Game
    response_rule, choice_rule, luck_rule = "3(interrupts)", "6", "6"
    references_class = RedFactionReferences
    changes_class = RedFactionChanges
    picture_class = RedFactionPicture
    by_hand_class = by_hand.RedFactionByHand

    def settle(self) -> None:
        r.settle(self.game)

    # Actions

    def action(self, line: ActionLine) -> Action:
        game, names, said = self.game, self.names, line.clauses
        if line.actor is None:
            return _MOVING_ON.get(line.verb) or r.GoTo(r.Phase(said["step"].title()))
        player = names.players[line.actor]
        if line.verb == "build":
            new, replaced = line.card, said.get("replacing")
            room = names.card(new, lambda card: card in game.looked_at) if new else None
            old = names.card(replaced, lambda card: card in player.base) if replaced else None
            return r.Build(player, room, old)

        def held(card: r.Card) -> bool:
            return card in player.hand

        assert line.card
        card = names.card(line.card, held)
        discard = names.card(ref, held, besides=[card]) if (ref := said.get("discarding")) else None
        targets = names.things(
            said.get("targeting", ()), lambda c: c.pile.in_play or c in game.stack
        )
        return r.Play(player, card, targets, discard)

    def is_at_work(self, card: r.Card) -> bool:
        return card.pile.in_play or card in self.game.stack

    def _window_cards(self) -> list[r.Card]:
        """The card that the open window is for, and the room in which an attack stands."""
        card, attack = self.game.occasions[-1].card, self.game.attack
        return [card, attack.room] if attack and attack.room else [card]

    def is_window_for(self, ref: Ref) -> bool:
        return any(self.names.means(ref, card) for card in self._window_cards())

    def response_lead(self) -> str:
        top, *room = self._window_cards()
        card = top if top in self.game.stack or not room else room[0]
        return f"in response to {self.names.written(card)}, "

    def no_window(self, line: nodes.Response, action: Action | None) -> list[Note]:
        if not isinstance(action, r.Play):
            return super().no_window(line, action)
        playing.require_condition(action.card)
        is_interrupt = action.card.printed.type is r.CardType.INTERRUPT
        return [(Why.NOT_ITS_TIME if is_interrupt else Why.ONLY_INTERRUPTS)("3(interrupts)")]

    def candidates(self, player: Any) -> Iterator[Candidate]:
        game, who = self.game, name_of(player)
        for card in (card for card in player.hand if card.definition):
            line = f"{who} plays {self.names.written(card, player.hand)}"
            yield Candidate(r.Play(player, card), line, f"Play {card}")
        if player is not game.active or game.occasions:
            return
        for room in game.looked_at:
            line = f"{who} builds {self.names.written(room, game.looked_at)}"
            yield Candidate(r.Build(player, room), line, f"Build {room}")
        if game.looked_at:
            yield Candidate(r.Build(player, None), f"{who} builds nothing", "Build nothing")
        if game.phase is r.Phase.PLAY:
            yield Candidate(r.EndTurn(), "end turn", f"End {player}'s turn")
        verb = "Finish" if game.phase in _TAKEN_IN_TURNS else "Resolve"
        yield Candidate(r.EndPhase(), "end phase", f"{verb} the {game.phase}")
        if game.phase is r.Phase.TARGET:
            yield Candidate(_MOVING_ON["end round"], "end round", "Target, and resolve combat")

    # What the board shows

    def steps(self) -> Sequence[str]:
        return [self.game.phase.lower()]

    def moment(self) -> str:
        whose = f"{self.game.active}'s" if self.game.phase in _TAKEN_IN_TURNS else "the"
        return f"{whose} {self.game.phase}"

    def figures(self, thing: Any) -> dict[str, int]:
        if isinstance(thing, r.Player):
            return {"points": len(thing.points), "wounds": len(thing.wounds)}
        if not thing.pile.in_play:
            return {}
        stats = dict(thing.printed.stats)
        figures = {str(stat): queries.current(self.game, thing, stat).total for stat in stats}
        return figures | ({"damage": thing.damage} if r.Stat.CON in stats else {})

    def traits(self, card: Any) -> list[str]:
        return ["is attacking"] if card.holder and card in card.holder.attackers else []


_MAIN = set(r.CardType) - {r.CardType.ROOM}
_HOLDS = {
    **{pile: {r.CardType.ROOM} for pile in ("Base", "Room Deck", "Room Discard", "Offer")},
    **{pile: {r.CardType.CHARACTER} for pile in ("Barracks", "Attackers", "Points", "Wounds")},
    "Attached": {r.CardType.NANO},
}
_MOST = {"Base": (r.FULL_BASE, "2"), "Offer": (r.LOOKED_AT, "6.3")}


def _is_personal(nano: r.Card) -> bool:
    """Whether it matters who played it: its text says "you", or leaves that player a choice."""
    parts = parts_of(nano.printed.abilities)
    return any(part is r.Named.YOU or isinstance(part, r.Phrase | May) for part in parts)


class RedFactionSetup(Setup[r.Game]):
    table = RedFactionTable
    seats = (2, 4)
    states = card_text.STATES
    define = staticmethod(card_text.define)
    without_text = staticmethod(by_hand.without_text)
    figures_example = "character, attacks rf, str 2, dex 2, int 2, con 3"
    decks = ("main deck", "room deck")
    unknown_deck = 40

    def new_game(self, players: list[str], decider: Decider, trace: Trace) -> r.Game:
        game = r.Game(players, decider, trace)
        step = self.text.turn.step if self.text.turn else None
        game.phase = r.Phase(step.title()) if step else r.Phase.PLAY
        return game

    def put(self, game: r.Game, pile: Pile[Any], definition: Any, entry: Entry) -> r.Card:
        if definition and definition.type not in _HOLDS.get(pile.name, _MAIN):
            raise Mistake(entry.place, f"This type of card cannot be in {pile} (3).")
        most, rule = _MOST.get(pile.name, (None, ""))
        if len(pile) == most:
            raise Mistake(entry.place, f"There are at most {most} rooms in {pile} ({rule}).")
        needed = {"Attackers": r.Phase.COMBAT, "Offer": r.Phase.BUILD}.get(pile.name, game.phase)
        if game.phase is not needed:
            advice = f"Add a line such as: turn {game.players[0]}, {needed.lower()}"
            raise Mistake(entry.place, f"There are cards in {pile} only in the {needed}.", advice)
        if pile is game.attached and definition is None:
            raise Mistake(entry.place, "An attached card is face up, so it needs a name.")
        return game.add(r.Card(definition), pile, entry.label)

    def mark(self, game: r.Game, card: Any, state: Detail) -> None:
        if card not in game.characters():
            raise Mistake(state.place, "Only a character in play can have damage.")
        card.damage = state.value

    def apply(self, game: r.Game, player: Any, row: Row) -> None:
        if row.host is None:
            player.played_character = True
            return
        host = References(game).card(row.host, lambda card: card in game.characters())
        if host not in game.characters():
            raise Mistake(row.host.place, "A Nano Enhancement goes on a character in play (3).")
        for nano in self.placed[row]:
            nano.host = host
            signs = [str(nano)] if _is_personal(nano) else []
            self.assume(f"{nano} was played by {game.active}.", *signs)
            nano.played_by = game.active

    def finish(self, game: r.Game) -> None:
        for player in game.players:
            player.lost = len(player.wounds) >= r.WOUNDS_TO_LOSE
        if not game.remaining:
            problem = "Every player has 3 Wounds, but the last survivor would have won first (1)."
            raise Mistake(self.text.seats[-1][0], problem, "Give one player fewer Wounds.")
        if not self.text.turn and not phases.is_dealt(game):
            self.assume(f"Unless the script begins the game, it is {game.active}'s Play Phase.")
            return
        if not self.text.turn or not self.text.turn.step:
            self.assume(f"It is {game.active}'s Play Phase.", Why.WRONG_PHASE, Why.NOT_THEIR_TURN)
        self._assume_starter(game)

    def _assume_starter(self, game: r.Game) -> None:
        """In combat, who started matters only to combat-order-tie, with two bases under attack."""
        if len(game.leaders()) < 2:
            return
        starter = phases.presumed_starter(game)
        under_attack = [player for player in game.remaining if player.attackers]
        if game.phase in (r.Phase.PLAY, r.Phase.BUILD):
            said = f"The lead is tied, and {starter} was picked to start this phase."
            self.assume(said, Why.NOT_THEIR_TURN, Flow.TAKES_TURN, Flow.CARRIES_ON)
        elif len(under_attack) > 1 or (game.phase is r.Phase.TARGET and len(game.barracks) > 1):
            said = f"The lead is tied, and {starter} was picked to start the Build Phase."
            self.assume(said, Flow.CARRIES_ON)
