"""What text waits for or replaces, and what has already happened."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import (
    Ethos,
    Happening,
    Instruction,
    Named,
    Noun,
    Phase,
    Phrase,
    Quantifier,
    When,
)
from scenario_dsl.games.kravestorm.printed.nouns import (
    DAMAGE,
    DAMAGE_EVENTS,
    ORDINALS,
    Heading,
    Nominal,
    Refinement,
    Thing,
    Trait,
    is_anyone,
    is_or_more,
    negated,
)
from scenario_dsl.games.kravestorm.printed.verbs.happenings import (
    ATTACK_ENDS,
    DEALT,
    HappeningReader,
    Occurs,
)
from scenario_dsl.printed import Bar, trees

Occasion = v.Later | v.Instead
PHASES: dict[str, tuple[Phase, ...]] = {
    **{phase.lower(): (phase,) for phase in Phase},
    "whole_turn": (),
    "play phase": (Phase.FIRST_PLAY, Phase.SECOND_PLAY),
    "end_step": (Phase.END,),
}
#: The event that each category of Ethos already waits for (16.2.1, 16.4.1, 16.5.1, 18.1.2).
OWN_MOMENTS: dict[Heading | Ethos, tuple[Happening, ...]] = {
    Ethos.DEPLOYMENT: (Happening.ENTERS, Happening.DEPLOYED),
    Ethos.ATTACK: (Happening.ATTACKS,),
    Heading.SIDE_EFFECT: (Happening.ATTACKS,),
}


_PAST_FORMS = (
    "was",
    "were",
    "has",
    "have",
    "did",
    "drew",
    "took",
    "dealt",
    "lost",
    "left",
    "became",
)


class Watch(NamedTuple):
    whens: tuple[When, ...]
    would: bool = False
    this_turn: bool = False
    until: v.Until | None = None


Restriction = Callable[[Watch], Watch]


@dataclass(frozen=True, eq=False)
class InPlace(Instruction):
    """What a replacement does "instead", until all of its branches have been read."""

    then: Instruction


class OccasionReader(HappeningReader):
    #: The occasion of this sentence only repeats when its Ethos triggers.
    _is_own_moment = False
    #: This sentence's moment is one that an effect sets up, and not a card's own trigger.
    is_delayed = False
    targets_the_attack = False
    #: This sentence redirects damage, which accounts for an "instead" in it.
    redirects = False

    # Whole events

    def event_of(self, *parts: Any) -> Watch:
        subject, occurs, *restrictions = parts
        watch = Watch(occurs(subject))
        for restrict in restrictions:
            watch = restrict(watch)
        for phrase in trees.found_in(watch.whens, Phrase):
            if is_or_more(phrase):
                raise self.unreadable("Rulesite cannot make one event of “one or more”.")
        for when in watch.whens:
            asks_its_hp = v.Stat.HP in trees.found_in(when.subject, v.Stat)
            is_hurt = asks_its_hp or v.Role.DAMAGED in trees.found_in(when.subject, v.Role)
            if when.happening is Happening.DESTROYED and is_hurt:
                raise self.unreadable("This may be its HP before the last damage, or after.")
        return watch

    def would_of(self, *parts: Any) -> Watch:
        return self.event_of(*parts)._replace(would=True)

    def damage_event(self, *parts: Any) -> Watch:
        kind, subject, *rest = parts
        source = rest.pop(0) if rest and not callable(rest[0]) else None
        return self.event_of(subject, self.is_dealt(kind, damage_source=source), *rest)

    def damage_would(self, *parts: Any) -> Watch:
        return self.damage_event(*parts)._replace(would=True)

    def own_destruction(self) -> Watch:
        return Watch((When(Happening.DESTROYED, self.mentioned(Named.THIS)),))

    def own_entering(self) -> Watch:
        return Watch((When(Happening.ENTERS, self.mentioned(Named.THIS)),))

    def _each_when(self, **fields: Any) -> Restriction:
        def restrict(watch: Watch) -> Watch:
            if any(getattr(when, name) is not None for when in watch.whens for name in fields):
                raise self.misfit()
            if "nth" in fields and len(watch.whens) > 1:
                raise self.unreadable("Rulesite cannot count two kinds of event together.")
            if "nth" in fields and any(p.every for p in trees.found_in(watch.whens, Phrase)):
                raise self.unreadable("Rulesite cannot count the times for each of these apart.")
            return watch._replace(whens=tuple(replace(when, **fields) for when in watch.whens))

        return restrict

    def only_this_turn(self) -> Restriction:
        return lambda watch: watch._replace(this_turn=True)

    def only_this_attack(self) -> Restriction:
        return self.only_until(ATTACK_ENDS)

    def only_until(self, until: v.Until) -> Restriction:
        return lambda watch: watch._replace(until=until)

    def only_during(self, turn_of: v.Condition) -> Restriction:
        return self._each_when(condition=turn_of)

    def only_outside(self, turn_of: v.Condition) -> Restriction:
        return self._each_when(condition=v.Not(turn_of))

    def only_while(self, condition: v.Condition) -> Restriction:
        return self._each_when(condition=condition)

    def only_nth(self, ordinal: str) -> Restriction:
        return self._each_when(nth=ORDINALS[ordinal])

    # Turns

    def turn_owner(self, whose_turn: Thing) -> Thing:
        """None is anybody. "Each opponent's turn" is the turn of one of them at a time."""
        if whose_turn in ("this_one", "anyones"):
            return None
        if not self.is_player(whose_turn):
            raise self.misfit()
        if isinstance(whose_turn, Phrase) and whose_turn.quantifier is Quantifier.ALL:
            return self.mentioned(replace(whose_turn, quantifier=Quantifier.CHOSEN, every=False))
        return whose_turn

    def during(self, whose_turn: Thing, period: str) -> v.Condition:
        if whose_turn == "this_one" and not PHASES[period]:
            raise self.misfit()
        return v.During(self.any_such(self.turn_owner(whose_turn)), PHASES[period])

    def turn_edge(
        self, edge: str, period: str, whose_turn: Thing = "this_one", next: str = ""
    ) -> Occasion:
        player, phases = self.turn_owner(whose_turn), PHASES[period]
        if len(phases) > 1:
            raise self.unreadable("A turn has two Play Phases, and this does not say which.")
        is_always_on = self.section.is_standing and not self.awaited and not self.body.parts
        if next and is_always_on:
            raise self.misfit()
        if is_always_on and whose_turn == "this_one":
            raise self.unreadable("This does not say whether it is your turn, or every turn.")
        starts = edge == "start"
        if starts and whose_turn == "this_one" and not (phases or next):
            raise self.unreadable("This does not say which turn.")
        if phases:
            happening = Happening.PHASE_STARTS if starts else Happening.PHASE_ENDS
        else:
            happening = Happening.TURN_STARTS if starts else Happening.TURN_ENDS
        when = When(happening, player, phase=phases[0] if phases else None)
        is_each = self.says("each", "every")
        self.is_delayed = bool(next) or whose_turn == "this_one"
        # It may be that very turn or phase now, and then its end is not the one meant.
        until = (
            v.Next(v.Edge.DURING, player or Named.YOU, when.phase) if next and not starts else None
        )
        if until and player is None:
            raise self.unreadable("This does not say whose turn.")
        return v.Later(when, v.Nothing(), until=until, every_time=is_each)

    def at_turn_edge(self, turn_edge: Occasion) -> Occasion:
        return turn_edge

    def after_the_attack(self, attack_named: str) -> Occasion:
        self.mentioned(Named.THE_ATTACK)
        self.awaited, self.is_delayed = ATTACK_ENDS, True
        return v.Later(ATTACK_ENDS, v.Nothing())

    def after_target_attack(self) -> Occasion:
        self.targets_the_attack = True
        return self.after_the_attack("")

    def after_the_attack_damage(self, damage_kind: str) -> Occasion:
        if not self.is_under(Ethos.ATTACK, Ethos.DEFENSE) or self.deeds:
            raise self.misfit()
        self.awaited = ATTACK_ENDS
        return v.Later(ATTACK_ENDS, v.Nothing())

    def after_attacking(self) -> Occasion:
        if not self.is_under(Ethos.ATTACK, Heading.SIDE_EFFECT):
            raise self.misfit()
        return self.after_the_attack("")

    def after_its_next_attack(self, possessor: Thing, this_turn: str = "") -> Occasion:
        self.is_delayed = True
        return v.Later(
            replace(ATTACK_ENDS, by=possessor), v.Nothing(), bool(this_turn), next_attack=True
        )

    # Occasions

    def _occasion(self, watch: Watch, every_time: bool) -> Occasion:
        first = watch.whens[0]
        self._is_own_moment = len(watch.whens) == 1 and self._repeats_its_heading(first, watch)
        if not self._is_own_moment:
            self.awaited, self.replaces = first, watch.would
        when: Any = first if len(watch.whens) == 1 else v.AnyOf(watch.whens)
        kind = v.Instead if watch.would else v.Later
        return kind(when, v.Nothing(), watch.this_turn, watch.until, every_time)

    def _repeats_its_heading(self, when: When, watch: Watch) -> bool:
        plain = When(when.happening, Named.THIS)
        if self.is_under(Ethos.DEFENSE) and is_anyone(when.by, Noun.KRAVER):
            if self.keys_in(self.body):
                return False
            self.unmentioned(when.by)
            self.mentioned(Named.THE_ATTACKER)
            when = replace(when, by=None)
        if vars(when) != vars(plain) or watch.this_turn or self.body.parts:
            return False
        if self.is_under(Ethos.DEFENSE):
            is_coming = watch.would or self._is_defending
            return is_coming and when.happening in DAMAGE_EVENTS[:2]
        return not watch.would and when.happening in OWN_MOMENTS.get(self.section.heading, ())

    def whenever(self, *watch: Watch) -> Occasion:
        first = watch[0].whens[0]
        if self.span[0].text == "after" and first.happening is Happening.ATTACKS:
            if first.against or (self.span[-1].text == "attack" and first.subject is Named.THIS):
                raise self.misfit()
            return self._occasion(Watch((replace(ATTACK_ENDS, by=first.subject),)), False)
        is_any = getattr(first.subject, "quantifier", None) is Quantifier.CHOSEN
        return self._occasion(watch[0], is_any or self.span[0].text not in ("when", "after"))

    def if_it_would(self, would_event: Watch) -> Occasion:
        return self._occasion(would_event, every_time=True)

    def if_destroyed(self, fixed: Thing) -> Occasion:
        if not self.section.is_standing or self.awaited:
            raise self.misfit()
        return self._occasion(Watch((When(Happening.DESTROYED, fixed),)), every_time=True)

    def next_time(self, *watch: Watch) -> Occasion:
        if self.section.is_standing and not self.awaited:
            raise self.unreadable("Text that is always on has no “next time”.")
        self.is_delayed = True
        return self._occasion(watch[0], every_time=False)

    def next_time_this_turn(self, *watch: Watch) -> Occasion:
        return self.next_time(watch[0]._replace(this_turn=True))

    def nth_time(self, *parts: Any) -> Occasion:
        ordinal, watch = parts
        return self._occasion(self.only_nth(ordinal)(watch), every_time=True)

    def timed(self, occasion: Occasion, then: Instruction) -> Instruction:
        handles_damage = bool(trees.found_in(then, v.Takes) or trees.found_in(then, v.Instead))
        if self._is_own_moment and (handles_damage or not self.owes_instead):
            self._is_own_moment = self.owes_instead = False
            return then
        text = replace(
            occasion, then=self.as_the_outcome(then) if isinstance(occasion, v.Instead) else then
        )
        if not self.targets_the_attack:
            return text
        self.targets_the_attack = False
        return self.sequence(v.Do(v.Verb.CHOOSE, Phrase(Noun.ATTACK, Quantifier.TARGET)), text)

    def as_the_outcome(self, text: Instruction) -> Instruction:
        """Marks what a replacement says happens "instead"."""
        if not self.owes_instead or self.redirects:
            return text
        self.owes_instead = False
        if isinstance(text, v.May):
            return v.May(InPlace(text.then))
        return InPlace(text)

    # What has already happened

    def _occurrences(self, whens: tuple[When, ...], span: str) -> v.Amount:
        def as_any(piece: Any) -> Any:
            if isinstance(piece, Phrase) and piece.quantifier is Quantifier.CHOSEN:
                return self.any_such(piece)
            return trees.with_children(piece, as_any)

        counts = [v.Occurrences(as_any(when), span == "in_this_attack") for when in whens]
        return counts[0] if len(counts) == 1 else v.Total(tuple(counts))

    def history(self, thing: Thing, happening: Occurs, history_span: str) -> v.Amount:
        return self._occurrences(happening(thing), history_span)

    def times_that(self, history: v.Amount) -> v.Amount:
        return history

    def things_done_to(
        self, nominal: Nominal, thing: Thing, active_verb: str, history_span: str
    ) -> v.Amount:
        return self.history(thing, self.does_to(active_verb, nominal.phrase), history_span)

    def things_fated(self, nominal: Nominal, fate: str, history_span: str) -> v.Amount:
        return self.history(nominal.phrase, self._to(Happening[fate.upper()]), history_span)

    def _by_its_attack(self, striker: Thing, history_span: str) -> str:
        """The span of "destroyed by this attack", which is known only once that is over."""
        is_attacking = self.is_under(Ethos.ATTACK) or self.awaits(Happening.ATTACK_ENDS)
        if not history_span and not (is_attacking and striker in (Named.THIS, Named.THE_ATTACK)):
            raise self.misfit("This does not say when.")
        self.asks_how_it_ends = history_span != "in_this_turn"
        return history_span or "in_this_attack"

    def things_destroyed(
        self, nominal: Nominal, striker: Thing, history_span: str = ""
    ) -> v.Amount:
        span = self._by_its_attack(striker, history_span)
        return self.history(nominal.phrase, self._to(Happening.DESTROYED, by=striker), span)

    def damaged_by(self, damage_kind: str = "") -> Happening:
        return DEALT[DAMAGE.get(damage_kind)]

    def struck(self, suffering: Happening, striker: Thing, history_span: str = "") -> Refinement:
        span = self._by_its_attack(striker, history_span)
        was_hit = self._to(suffering, by=striker)
        return self.such_that(Trait(lambda own: Bar(">=", 1).of(self.history(own, was_hit, span))))

    def damage_by(self, damage_kind: str, thing: Thing, history_span: str = "") -> v.Amount:
        if not history_span and self.awaits(*DAMAGE_EVENTS):
            return v.Variable.THAT_MUCH
        history_span = self._by_its_attack(thing, history_span)
        dealt = When(DEALT[DAMAGE.get(damage_kind)], by=thing)
        return v.Occurrences(dealt, history_span != "in_this_turn", summed=True)

    def has_happened(self, happening: Occurs, denial: str = "", history_span: str = "") -> Trait:
        is_in_an_attack = self.is_under(Ethos.ATTACK, Ethos.DEFENSE, Heading.SIDE_EFFECT)
        verb = self.span[0].text
        if history_span == "in_this_turn" and not (verb.endswith("ed") or verb in _PAST_FORMS):
            raise self.misfit("This may be earlier in the turn, or later.")
        is_bare_state = not history_span and self.span[-1].text.title() in set(v.Position)

        def of(subject: Thing) -> v.Condition:
            whens = happening(subject)
            if not history_span and (destroyed := self._destroyed_this_way(whens)):
                return negated(destroyed, denial)
            is_of_the_attack = is_in_an_attack or self.awaits(Happening.ATTACK_ENDS)
            if not history_span and (
                is_bare_state or self.is_player(subject) or not is_of_the_attack
            ):
                raise self.misfit("This does not say when.")
            span = history_span or "in_this_attack"
            self.asks_how_it_ends = span == "in_this_attack"
            if self.asks_how_it_ends and is_anyone(whens[0].subject, Noun.CAPITAL):
                self.capital_of(self.defender())  # No other is dealt Attack Damage (30.3.2).
            return Bar("=" if denial else ">=", 0 if denial else 1).of(
                self._occurrences(whens, span)
            )

        return Trait(of, takes_any=True)

    def _destroyed_this_way(self, whens: tuple[When, ...]) -> v.Condition | None:
        """For "if this destroys it", just after damage that the text deals."""
        (when, *others) = whens
        if others or when.happening is not Happening.DESTROYED or when.by not in (None, Named.THIS):
            return None
        if when.damage or not self.may_have_destroyed(v.Deed.DESTROYED):
            return None
        return self.is_so(when.subject, self.fitting(v.ThisWay(v.Deed.DESTROYED)))
