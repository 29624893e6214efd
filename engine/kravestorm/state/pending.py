"""Pending events (3.2.2): effects, attacks and rolls, and the windows that they open."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from engine.kernel import Note, spans
from engine.kravestorm import vocabulary as v
from engine.kravestorm.state.objects import GameObject, InForce, Player
from engine.kravestorm.vocabulary import Keyword, Kind, object_kinds


class Viewpoint:
    """Where card text is read from: what `this`, `you`, `it` and `X` mean in it."""

    it: tuple[Thing, ...] = ()
    #: Until the text has named something, even something that is not there, `it` is `this`.
    has_named = False
    #: The text has named nothing, so `it` is the cards last drawn, burned or discarded.
    it_is_implied = False
    that_much: int | None = None
    incoming: int | None = None
    threatened: int | None = None
    excess: int | None = None
    result: int | None = None
    #: Objects whose change of zone the effect saw, so that it can find what they became.
    saw_move: tuple[GameObject, ...] = ()
    #: The opponent to whom an effect created by an attack is confined (30.3.3).
    confined_to: Player | None = None
    resolving = False
    #: `that much` is the amount of its event, even in what a Defense Ethos left for later.
    has_event_amount = False

    def __init__(self, source: GameObject | None, controller: Player) -> None:
        self.source = source
        self.controller = controller
        self.x = source.x if source else None
        #: Targets, and any other selection that has been made ahead of its instruction.
        self.chosen: dict[v.Selector, tuple[Thing, ...]] = {}
        #: The amounts and conditions of simultaneous instructions, read before any is carried out.
        self.read_ahead: dict[v.Amount | v.Condition, int] = {}
        #: What each labelled phrase stood for. It is replaced and never changed, so it is shared.
        self.labelled: dict[int, tuple[Thing, ...]] = {}
        #: For the words `this way`: the cards as they were when it was done, and the amounts.
        self.deeds: dict[v.Deed, tuple[GameObject, ...]] = {}
        self.totals: Counter[v.Variable] = Counter()

    def bind(self, selector: v.Selector | None, things: Iterable[Thing]) -> None:
        """From now on, a `That` which refers to this phrase means these things."""
        if not isinstance(selector, v.Phrase):
            return
        meant = tuple(things)
        if selector.label:
            self.labelled = {**self.labelled, selector.label: meant}
        if meant and not v.is_target(selector.whose):
            self.bind(selector.whose, dict.fromkeys(map(player_of, meant)))

    @contextmanager
    def binding(self, selector: v.Selector | None, thing: Thing) -> Iterator[None]:
        """As `bind`, for one thing and for a while. Whatever is bound meanwhile is forgotten."""
        before = self.labelled
        self.bind(selector, (thing,))
        try:
            yield
        finally:
            self.labelled = before

    def meant_by(self, label: int) -> tuple[Thing, ...]:
        """A target is meant from the time that it is declared, and no longer once it is lost."""
        if label in self.labelled:
            return self.labelled[label]
        fixed = (one for one in self.chosen if isinstance(one, v.Phrase) and one.label == label)
        return next((self.chosen[phrase] for phrase in fixed), ())

    def forms_of(self, thing: Thing) -> list[Thing]:
        """A thing, and each new object that it became as far as the effect saw it move."""
        forms = [thing]
        while isinstance(thing, GameObject) and thing.became and thing in self.saw_move:
            thing = thing.became
            forms.append(thing)
        return forms

    def __str__(self) -> str:
        return str(self.source)


class EffectKind(StrEnum):
    ACTION = "Action"
    WHISPER = "Whisper"
    GAMMA = "Gamma"
    ACTIVATED = "activated effect"
    DEPLOYMENT_ETHOS = "Deployment Ethos"
    ATTACK_ETHOS = "Attack Ethos"
    DEFENSE_ETHOS = "Defense Ethos"
    SIDE_EFFECT = "Side Effect"
    TRIGGERED = "triggered effect"
    DELAYED = "delayed instruction"
    REPLACEMENT = "replacement effect"
    COPY = "copied effect"
    PERMANENT = "play"
    EARLIER = "an earlier effect"
    BY_HAND = "the judge's instruction"


_DECLARED = (EffectKind.ACTION, EffectKind.WHISPER, EffectKind.GAMMA, EffectKind.ACTIVATED)
ETHOS_KINDS = (EffectKind.ATTACK_ETHOS, EffectKind.DEFENSE_ETHOS, EffectKind.DEPLOYMENT_ETHOS)


class Effect(Viewpoint):
    source: GameObject
    lasting: tuple[InForce, ...] = ()
    negated = False
    #: It was declared in a Reaction Window (3.2.3).
    response = False
    #: The options of a “choose one” that are declared for it, by their numbers.
    modes: tuple[int, ...] | None = None
    #: Whether its last instruction was carried out, for `if you do`.
    did = False
    #: Its last instruction found fewer cards than it called for.
    fell_short = False
    #: What a replacement changed the event of, in its last instruction.
    replaced: tuple[Thing, ...] = ()
    #: Extra rules to cite as it triggers, which say why the event counts for its ability.
    because = ""
    cause: Note | None = None
    #: The steps on how its words are taken, which need giving only once.
    said: frozenset[str] = frozenset()
    #: Its targets were chosen by the effect that left it for later.
    has_its_targets = False
    #: Named with its own targets, for what it leaves behind to choose when the time comes.
    foretold: Sequence[Thing] = ()
    #: Nothing came of it, as its “may” was declined or its “if” failed.
    forgone = False
    #: The waiting effect whose choice of a target triggered it (28.3.3).
    goes_before: Effect | None = None
    #: Its own earlier resolution led to its triggering again: a loop (31.4).
    repeats = False
    #: The triggered abilities whose resolutions, one after another, led to this one.
    ancestry: frozenset[object] = frozenset()

    def __init__(
        self, kind: EffectKind, source: GameObject, controller: Player, then: v.Instruction
    ) -> None:
        super().__init__(source, controller)
        self.kind = kind
        self.then = then
        self.divisions: dict[v.Deal, dict[GameObject, int]] = {}

    @property
    def targets(self) -> list[Thing]:
        return [
            thing for one, things in self.chosen.items() if v.is_target(one) for thing in things
        ]

    def note_done(self, what: v.Deed | v.Variable, card: GameObject, amount: int = 0) -> None:
        """Keep what the text will ask about. More would only keep like runs from being merged."""
        if what not in v.asked_about(self.then, of_costs=not self.resolving):
            return
        if isinstance(what, v.Variable):
            self.totals[what] += amount
        elif card not in self.deeds.get(what, ()):
            self.deeds[what] = (*self.deeds.get(what, ()), card)
            self.saw_move += (card,) if card.became else ()

    @property
    def was_declared(self) -> bool:
        """Whether a player played or activated it, and so paid for it."""
        return self.kind in _DECLARED

    def pass_over(self, text: v.Instruction) -> None:
        """Note a “may” that is declined, or an “if” that fails."""
        self.forgone |= text in v.gates(self.then)

    def derive(self, kind: EffectKind, controller: Player, then: v.Instruction) -> Effect:
        """A new effect with this one's targets and meanings."""
        effect = Effect(kind, self.source, controller, then)
        effect.chosen, effect.divisions = dict(self.chosen), self.divisions
        effect.it, effect.that_much, effect.x = self.it, self.that_much, self.x
        effect.has_named, effect.labelled = self.has_named, self.labelled
        effect.deeds, effect.totals = dict(self.deeds), self.totals.copy()
        effect.saw_move, effect.confined_to = self.saw_move, self.confined_to
        effect.foretold, effect.threatened = self.foretold, self.threatened
        effect.incoming, effect.excess, effect.result = self.incoming, self.excess, self.result
        return effect

    def __str__(self) -> str:
        if self.kind in (EffectKind.ACTION, EffectKind.WHISPER, EffectKind.PERMANENT):
            return str(self.source)
        if self.kind in (EffectKind.EARLIER, EffectKind.BY_HAND):
            return self.kind
        return f"{self.controller if self.source.is_capital else self.source}'s {self.kind}"


@dataclass(eq=False)
class Attack:
    source: GameObject
    controller: Player
    defender: Player
    lasting: tuple[InForce, ...] = ()
    negated: bool = False
    #: The combat keywords that took hold as an Attack Ethos.
    keywords: set[Keyword] = field(default_factory=set)
    #: The share of each defender, once a Precision attacker has divided the damage.
    split: dict[GameObject, int] | None = None
    #: What each card has actually been dealt.
    dealt: list[tuple[GameObject, int]] = field(default_factory=list)
    assigning: bool = False

    @property
    def goes_on(self) -> bool:
        """The defender's leaving the game does not cancel it (30.4.4)."""
        return not self.negated and not self.controller.lost

    def __str__(self) -> str:
        return f"{self.source}'s attack"


@dataclass(eq=False)
class Die:
    """A d20 that has been rolled: its face, or a group of faces that all have the same effect."""

    faces: tuple[int, ...]
    series: int

    def shown(self, plus: int = 0) -> str:
        return spans([face + plus for face in self.faces])

    def __str__(self) -> str:
        return self.shown()


@dataclass(eq=False)
class PendingRoll:
    source: GameObject
    controller: Player
    rows: tuple[v.Row, ...]
    die: Die
    #: The number itself is read afterwards, and not only the row that it lands in.
    exact: bool = False
    #: Each throw of the die, with who made it.
    thrown: list[tuple[Player, Die]] = field(default_factory=list)
    lasting: tuple[InForce, ...] = ()
    negated: bool = False

    def __str__(self) -> str:
        return f"{self.controller}'s roll"


PendingEvent = Effect | Attack | PendingRoll
Thing = GameObject | Player | PendingEvent

_KINDS = {Player: Kind.PLAYER, Attack: Kind.ATTACK, PendingRoll: Kind.ROLL}


def kind_of(thing: Thing) -> Kind:
    if not isinstance(thing, GameObject):
        return _KINDS.get(type(thing), Kind.EFFECT)
    return object_kinds.of_card(thing.definition.type, thing.zone)


@dataclass(eq=False)
class Window:
    event: PendingEvent
    chain: list[Effect] = field(default_factory=list)
    locked: bool = False
    priority: Player | None = None


class Watcher(NamedTuple):
    """A triggered ability in play."""

    source: GameObject
    ability: v.Triggered
    switched_off: Note | None


def player_of(thing: Thing) -> Player:
    return thing if isinstance(thing, Player) else thing.controller


def end_modifiers(
    subject: GameObject | PendingEvent, ends: Callable[[InForce], object]
) -> list[InForce]:
    """Take some of the lasting modifiers off something, and return them."""
    ended = [effect for effect in subject.lasting if ends(effect)]
    subject.lasting = tuple(effect for effect in subject.lasting if effect not in ended)
    return ended
