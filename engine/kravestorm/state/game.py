"""The state of one game, and `Game.perform`, through which the rules carry out card text."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from functools import singledispatch
from typing import Any

from engine import kernel
from engine.kernel import BaseGame, Decider, Instruction, Note, Pile, RandomPick, Trace
from engine.kravestorm.events import Ask, Why
from engine.kravestorm.state import fingerprint
from engine.kravestorm.state.history import Delayed, Occurrence, Replacing, Use
from engine.kravestorm.state.objects import Card, GameObject, InForce, Loan, Player, Term, likeness
from engine.kravestorm.state.pending import Attack, Effect, PendingEvent, Thing, Window
from engine.kravestorm.vocabulary import (
    Continuous,
    Happening,
    Phase,
    Position,
    Replacement,
    Triggered,
    Zone,
    remembered,
)


@singledispatch
def performing(instruction: Instruction, game: Game, effect: Effect) -> None:
    """What `Game.perform` does. effects/ registers here, so nothing below it imports it."""
    raise NotImplementedError(instruction)


class Game(BaseGame[Player, Card]):
    """Not a `Tabletop`, since a card here becomes a new object in each zone (9.1.4)."""

    leaving_rule = "30.4.1"
    phase = Phase.FIRST_PLAY
    attack: Attack | None = None
    #: During extra turns, the player who took the last ordinary one.
    last_in_order: Player | None = None
    #: Choices made and dice rolled so far; a loop during which it stands still is compulsory.
    decisions = 0
    #: Cards have moved, or been modified, since the game state was last checked.
    needs_full_check = True
    #: The round of game-state checks under way, from 1; otherwise 0.
    check_round = 0
    #: What the continuous abilities now being read would change, so that none depends on itself.
    being_derived: tuple[object, ...] = ()
    #: The trace has said that continuous abilities depend on one another.
    circle_noted = False
    #: Some effect has been made that applies to cards as they come to be played.
    affects_future_cards = False
    #: Some card may have abilities that are not printed on it.
    has_gained_text = False
    #: The effect, attack, card or player that is doing what now happens; None is the rules.
    agent: Thing | None = None
    #: The effect whose instruction is being carried out, or whose costs are being paid.
    doer: Effect | None = None
    #: The kinds of event whose history some card reads. No other is part of the state.
    remembered: frozenset[Happening] = frozenset()

    def __init__(self, players: list[Player], decider: Decider, trace: Trace) -> None:
        super().__init__(players, decider, trace)
        #: Every card's abilities by their kind, which spares looking through the cards.
        self.texts: defaultdict[type, list[tuple[Card, Any]]] = defaultdict(list)
        self.texts.update({Triggered: [], Replacement: []})
        self.continuous = self.texts[Continuous]
        #: How long the trace was, and what was pending, when the game state was last checked.
        self.checked_at = 0
        self.checked_with: tuple[PendingEvent | None, ...] = ()
        #: Pending events, oldest first, and the Reaction Windows open for them.
        self.stack: list[PendingEvent] = []
        self.windows: list[Window] = []
        #: Effects that have just triggered and have no targets yet; and those waiting to resolve.
        self.triggered: list[Effect] = []
        self.waiting: list[Effect] = []
        self.delayed: list[Delayed] = []
        #: The durations that are running, other than `this turn` and `while`.
        self.terms: list[Term] = []
        #: Effects on all cards of a description, which may reach more (later-arrivals).
        self.on_groups: list[InForce] = []
        #: What has been given a modifier that lasts only while a condition holds.
        self.conditional: list[GameObject | PendingEvent] = []
        self.loans: list[Loan] = []
        #: The players who are to take extra turns, the next one last.
        self.extra_turns: list[Player] = []
        #: The replacements being applied (28.5.6), outermost first.
        self.replacing: list[Replacing] = []
        #: This turn's events, the uses of limited abilities, and Readyings yet to be noticed.
        self.history: list[Occurrence] = []
        self.uses: list[Use] = []
        self.readied: list[Occurrence] = []
        #: Replacements that are for just one event, and have met it in this instruction.
        self.just_spent: list[Replacing] = []
        #: The cards and players that those replacements concern, which game-state checks pass over.
        self.being_replaced: list[object] = []
        #: HP before the instruction now being carried out (double-loss-snapshot).
        self.hp_before: dict[GameObject, int] = {}
        #: What continuous abilities did as Attack Damage began (assignment-snapshot, "frozen").
        self.frozen: dict[GameObject | PendingEvent, list[InForce]] = {}
        #: The cards in play as simultaneous instructions began, whose text holds for all of them.
        self.as_they_stood: dict[Card, tuple[GameObject, Position]] = {}
        #: How many `at_once` blocks are open. While any is, game-state checks wait.
        self.at_once_depth = 0
        #: The damage dealt to each card, and the Reaction Windows opened, by the last action.
        self.dealt: Counter[Card] = Counter()
        self.windows_opened = 0

    @property
    def orderer(self) -> Player:
        """Who orders simultaneous effects: the active player (28.6.6) or, if out, the next."""
        return self.clockwise_from(self.active)[0]

    def after(self, player: Player) -> Player:
        return self.clockwise_from(self.players[(player.seat + 1) % len(self.players)])[0]

    def add(self, card: Card) -> None:
        """Bring a card that an effect has made into the game."""
        self.cards.append(card)
        card.now.pile.append(card.now)
        for ability in card.definition.abilities:
            self.texts[type(ability)].append((card, ability))

    def upgrades_on(self, host: GameObject) -> list[GameObject]:
        attached = (upgrade for player in self.players for upgrade in player.zones[Zone.UPGRADES])
        return [upgrade for upgrade in attached if upgrade.host is host]

    @property
    def pending_events(self) -> list[PendingEvent]:
        """Those on the stack, then the triggered effects that wait their turn."""
        return [*self.stack, *self.waiting]

    @property
    def window(self) -> Window | None:
        """The Reaction Window in which responses are now being declared."""
        return self.windows[-1] if self.windows and not self.windows[-1].locked else None

    @contextmanager
    def pending(self, event: PendingEvent) -> Iterator[None]:
        self.stack.append(event)
        yield
        self.stack.remove(event)

    @contextmanager
    def acting(self, agent: Thing | None) -> Iterator[None]:
        outer, self.agent = self.agent, agent
        yield
        self.agent = outer

    @contextmanager
    def at_once(self) -> Iterator[None]:
        """Make one indivisible instruction of several: no game-state check comes between."""
        self.at_once_depth += 1
        yield
        self.at_once_depth -= 1

    def remember(self, text: object) -> None:
        self.remembered |= remembered(text)

    def likeness(self, thing: Any) -> Hashable:
        return likeness(thing)

    def next_seen(self, pile: Pile[Any], unseen: list[Any], rule: str) -> Any:
        about = Ask.SHUFFLED("3.5.29", player=pile.holder)
        lot = [card for card in unseen if card.lot == unseen[0].lot]
        return self.ask(RandomPick(None, about, lot, GameObject.face))

    def why_over(self) -> Note:
        return Why.GAME_OVER(self.ending_rule, player=self.winner)

    def board_key(self) -> Hashable:
        return fingerprint.board_key(self)

    def state_key(self) -> Hashable:
        return fingerprint.state_key(self)

    def perform(self, effect: Effect, instruction: Instruction) -> None:
        """Carry out one instruction. This is the one door from the rules up to effects/."""
        with self.doing(effect):
            performing(instruction, self, effect)

    @contextmanager
    def doing(self, effect: Effect | None) -> Iterator[None]:
        """Whatever happens to a card meanwhile is done by this effect, “this way”."""
        outer, self.doer = self.doer, effect
        try:
            yield
        finally:
            self.doer = outer

    def carry_out(self, effect: Effect, part: Instruction | None = None) -> None:
        effect.resolving = True
        with self.acting(effect):
            self.perform(effect, part or effect.then)
        effect.resolving = False


class Action(kernel.Action):
    #: The action does not count as a response: its player keeps priority, and others' passes stand.
    keeps_priority = False

    def take(self, game: Game) -> None:
        """Perform it as its player's deed, costs and all. A step of the turn is nobody's."""
        with game.acting(getattr(self, "player", None)):
            self.perform(game)
