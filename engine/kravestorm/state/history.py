"""What happens in a turn, as card text waits for it, replaces it and counts it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.kravestorm import vocabulary as v
from engine.kravestorm.state.objects import GameObject, Player, Term
from engine.kravestorm.state.pending import Attack, Effect, Thing


@dataclass(eq=False)
class Occurrence:
    """One event, under one of its descriptions: a destroyed Kraver also leaves."""

    happening: v.Happening
    subject: Thing
    phase: v.Phase
    amount: int | None = None
    #: What does it: the effect or attack, its card and its player, as far as it has them.
    by: tuple[Thing, ...] = ()
    against: Player | None = None
    #: The kind of damage that destroys.
    damage: v.Damage | None = None
    #: The attack during which it happens.
    attack: Attack | None = None
    #: The position that a card is turned from.
    was: v.Position | None = None
    #: It is a roll's result, and not the throw of the die.
    is_result: bool = False
    #: It was about to happen, and may have been replaced.
    is_prospect: bool = False
    #: It was before the board was given.
    is_stated: bool = False
    #: The cards whose text was working, and counted it toward a first or second time.
    witnesses: list[GameObject] = field(default_factory=list)


def behind(agent: Thing | None) -> tuple[Thing, ...]:
    """All that can be said to do what an effect, an attack, a card or a player does."""
    if agent is None or isinstance(agent, Player):
        return (agent,) if agent else ()
    if isinstance(agent, GameObject):
        return (agent, agent.controller)
    return (agent, agent.source, agent.controller)


class Use(NamedTuple):
    """Of an ability that works once per turn, or per game."""

    source: GameObject
    ability: v.LimitedAbility
    #: None for a use before the board was given.
    effect: Effect | None = None

    @property
    def was_forgone(self) -> bool:
        """An ability that has been activated is used, whatever comes of it."""
        return self.effect is not None and self.effect.forgone and not self.effect.was_declared


@dataclass(eq=False)
class Delayed:
    """A delayed instruction (28.7.4), or a replacement made by an effect, that waits."""

    text: v.Later | v.Instead
    effect: Effect
    #: The attack with which it lapses, if it was made for that attack (28.7.5).
    attack: Attack | None
    term: Term | None = None
    this_turn: bool = False
    #: The particular cards that it is for, once all of which have gone it can never come about.
    awaited: tuple[GameObject, ...] = ()
    #: The attack during which it was made, if it is for the next one.
    passes_over: Attack | None = None

    @property
    def when(self) -> v.When:
        return self.text.when

    @property
    def applies(self) -> bool:
        return self.term is None or self.term.applies

    @property
    def awaits_the_end(self) -> bool:
        """Its moment comes just after the turn's durations have run out (11.8)."""
        return self.when.happening is v.Happening.TURN_ENDS or self.when.phase is v.Phase.END

    def fresh_effect(self) -> Effect:
        return self.effect.derive(self.effect.kind, self.effect.controller, self.effect.then)

    def __str__(self) -> str:
        if isinstance(self.text, v.Later) and not self.text.every_time:
            return f"{self.effect} is still to come"
        duration = self.term.words if self.term else " this turn" if self.this_turn else ""
        return f"{self.effect} is in force{duration}"


#: Has a replaced event happen after all: to this card, and with this amount.
#: A player stands for their Capital.
GoOn = Callable[[GameObject, int], object]


@dataclass(eq=False)
class Replacing:
    """A replacement effect, and the event that it could apply to."""

    effect: Effect
    origin: v.Replacement | Delayed
    #: The event as the replacement describes it, and under all of its descriptions.
    event: Occurrence
    descriptions: Sequence[Occurrence] = ()
    #: The others for the same event, in the order chosen; and those that have been declined.
    rest: list[Replacing] = field(default_factory=list)
    declined: list[Replacing] = field(default_factory=list)
    go_on: GoOn | None = None
    #: The event, as changed, is now happening.
    is_going_on: bool = False
    #: What was acting when the event was about to happen.
    agent: Thing | None = None
    doer: Effect | None = None

    @property
    def key(self) -> Hashable:
        """Equal for the same replacement effect, which applies just once to an event (28.5.6)."""
        if isinstance(self.origin, Delayed):
            return self.origin
        return (self.effect.source.card, self.origin)
