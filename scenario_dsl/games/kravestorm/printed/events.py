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
    Zone,
)
from scenario_dsl.games.kravestorm.printed.conditions import (
    DAMAGE,
    DAMAGE_EVENTS,
    ConditionReader,
    Trait,
    negated,
)
from scenario_dsl.games.kravestorm.printed.context import Heading, Thing, is_anyone
from scenario_dsl.games.kravestorm.printed.objects import Nominal, Place, Refinement, is_or_more
from scenario_dsl.games.kravestorm.printed.references import ORDINALS
from scenario_dsl.printed import Bar, trees

#: A verb of an event. It is given its subject, and there may be several: "is buried or destroyed".
Occurs = Callable[[Thing], tuple[When, ...]]
Occasion = v.Later | v.Instead

ATTACK_ENDS = When(Happening.ATTACK_ENDS)
DEALT = {
    None: Happening.DEALT_DAMAGE,
    v.Damage.ATTACK: Happening.DEALT_ATTACK_DAMAGE,
    v.Damage.EFFECT: Happening.DEALT_EFFECT_DAMAGE,
}
PHASES: dict[str, tuple[Phase, ...]] = {
    **{phase.lower(): (phase,) for phase in Phase},
    "whole_turn": (),
    "play phase": (Phase.FIRST_PLAY, Phase.SECOND_PLAY),
    "end_step": (Phase.END,),
}
_DOES = {"discard": "DISCARDS", "burn": "BURNS", "burned": "BURNS", "forecast": "FORECASTS"}
_BY_A_PLAYER = {Happening.DISCARDED: Happening.DISCARDS}
#: The event that each category of Ethos already waits for (16.2.1, 16.4.1, 16.5.1, 18.1.2).
OWN_MOMENTS: dict[Heading | Ethos, tuple[Happening, ...]] = {
    Ethos.DEPLOYMENT: (Happening.ENTERS, Happening.DEPLOYED),
    Ethos.ATTACK: (Happening.ATTACKS,),
    Heading.SIDE_EFFECT: (Happening.ATTACKS,),
}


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


class EventReader(ConditionReader):
    #: The occasion of this sentence only repeats when its Ethos triggers.
    _is_own_moment = False

    # Verbs

    def _to(self, *happenings: Happening, **fields: Any) -> Occurs:
        return lambda subject: tuple(When(each, subject, **fields) for each in happenings)

    def either_happening(self, happening: Occurs, happenings: Occurs) -> Occurs:
        return lambda subject: (*happening(subject), *happenings(subject))

    def fates(self, fate: str) -> tuple[str, ...]:
        return (fate,)

    def either_fate(self, *parts: str | tuple[str, ...]) -> tuple[str, ...]:
        first, rest = parts
        assert isinstance(first, str)
        return (first, *rest)

    def by_thing(self, thing: Thing) -> dict[str, Any]:
        if isinstance(thing, Phrase) and is_anyone(thing, Noun.ATTACK):
            self.unmentioned(thing)
            return {"damage": v.Damage.ATTACK}
        return {"by": thing}

    def by_damage(self, damage_kind: str) -> dict[str, Any]:
        if damage_kind not in DAMAGE:
            raise self.unreadable("Rulesite can tell only one kind of damage from the other.")
        return {"damage": DAMAGE[damage_kind]}

    def undergoes(self, fates: tuple[str, ...], agent: dict[str, Any] | None = None) -> Occurs:
        is_a_state = self.span[0].stem in ("is", "was") and self.span[-1].text == "ready"
        if is_a_state:
            raise self.misfit()
        return self._to(*(Happening[fate.upper()] for fate in fates), **(agent or {}))

    def dies(self) -> Occurs:
        return self._to(Happening.DESTROYED)

    def is_dealt(
        self,
        damage_kind: str,
        lethal: str = "",
        least_damage: v.Amount | None = None,
        damage_source: Thing = None,
    ) -> Occurs:
        happening = DEALT[DAMAGE.get(damage_kind)]
        if lethal and happening is not Happening.DEALT_ATTACK_DAMAGE:
            raise self.unreadable("The rules define only lethal Attack Damage (29.3.2).")
        if is_anyone(damage_source, Noun.ATTACK) or is_anyone(damage_source, Noun.EFFECT):
            self.unmentioned(damage_source)
            kind = v.Damage.ATTACK if damage_source.noun is Noun.ATTACK else v.Damage.EFFECT
            happening, damage_source = DEALT[kind], None
        happening = Happening.DEALT_LETHAL_DAMAGE if lethal else happening
        return self._to(happening, by=damage_source, least=self._figure(least_damage))

    def _figure(self, amount: v.Amount | None) -> int | None:
        if amount is not None and not isinstance(amount, int):
            raise self.misfit()
        return amount

    def deals_damage(
        self, damage_kind: str, least_damage: v.Amount | None = None, thing: Thing = None
    ) -> Occurs:
        least, kind = self._figure(least_damage), DAMAGE.get(damage_kind)
        if thing is None and kind is v.Damage.ATTACK:
            return self._to(Happening.DEALS_ATTACK_DAMAGE, least=least)

        def occurs(source: Thing) -> tuple[When, ...]:
            if isinstance(thing, v.That) and self.is_same(source, thing):
                raise self.misfit()
            return (When(DEALT[kind], thing, by=source, least=least),)

        return occurs

    def damages(self, thing: Thing) -> Occurs:
        return self.deals_damage("any_damage", thing=thing)

    def loses_hp(self) -> Occurs:
        return self._to(Happening.LOSES_HP)

    def enters_play(self) -> Occurs:
        return self._to(Happening.ENTERS)

    def enters(self, entering: Place | str, happening: Happening = Happening.ENTERS) -> Occurs:
        def occurs(subject: Thing) -> tuple[When, ...]:
            if isinstance(entering, Place):
                subject = self._arriving_in(entering, subject)
            return (When(happening, subject),)

        if isinstance(entering, Place) and entering.zone is not Zone.GARRISON:
            raise self.misfit()
        self.says_no_whose = False
        return occurs

    def _arriving_in(self, garrison: Place, subject: Thing) -> Thing:
        if garrison.whose is None or (subject is Named.THIS and garrison.whose is Named.YOU):
            return subject
        if not isinstance(subject, Phrase):
            raise self.misfit()
        return self.mentioned(self.controlled_by(garrison.whose)(subject))

    def is_deployed_into(self, zone: Place) -> Occurs:
        return self.enters(zone, Happening.DEPLOYED)

    def leaves(self) -> Occurs:
        is_yours = any(word.text == "your" for word in self.span)

        def occurs(subject: Thing) -> tuple[When, ...]:
            if is_yours and isinstance(subject, Phrase):
                subject = self.friendly()(subject)
            return (When(Happening.LEAVES, subject),)

        return occurs

    def attacks(self, thing: Thing = None) -> Occurs:
        if thing is not None and thing is not Named.YOUR_CAPITAL and not self.is_player(thing):
            raise self.misfit("An attack is declared against a player (17.1.4).")
        against = Named.YOU if thing is Named.YOUR_CAPITAL else thing
        return self._to(Happening.ATTACKS, against=against)

    def attacks_with(self, thing: Thing) -> Occurs:
        def occurs(player: Thing) -> tuple[When, ...]:
            attacker = self.controlled_by(player)(thing) if isinstance(thing, Phrase) else thing
            return (When(Happening.ATTACKS, attacker),)

        return occurs

    def is_attacked(self, thing: Thing = None) -> Occurs:
        def occurs(subject: Thing) -> tuple[When, ...]:
            if subject is Named.THIS and self.is_under(Ethos.DEFENSE) and thing is None:
                return self.defends()(subject)
            return self.attacks(subject)(thing)

        return occurs

    def defends(self) -> Occurs:
        if not self.is_under(Ethos.DEFENSE):
            raise self.unreadable("Only a Defense Ethos triggers as a Kraver defends (16.5.1).")
        self._is_defending = True
        return self._to(Happening.DEALT_ATTACK_DAMAGE)

    _is_defending = False

    def completes_an_attack(self) -> Occurs:
        return lambda attacker: (replace(ATTACK_ENDS, by=attacker),)

    def is_targeted(self, thing: Thing = None) -> Occurs:
        return self._to(Happening.TARGETED, by=thing)

    def does_to(self, active_verb: str, thing: Thing, with_damage: str = "") -> Occurs:
        happening = Happening[active_verb.removeprefix("verb_").upper()]
        kind = self.by_damage(with_damage) if with_damage else {}
        if is_anyone(thing, Noun.CARD) and happening in _BY_A_PLAYER:
            self.unmentioned(thing)
            return self._to(_BY_A_PLAYER[happening])

        def occurs(doer: Thing) -> tuple[When, ...]:
            if doer is thing:
                raise self.misfit()
            return (When(happening, thing, by=doer, **kind),)

        return occurs

    def does_to_this_from(self, active_verb: str, own_name: Thing, zone: Place) -> Occurs:
        self._works_from(zone)
        return self.does_to(active_verb, own_name)

    def undergoes_from(self, fates: tuple[str, ...], zone: Place) -> Occurs:
        def occurs(subject: Thing) -> tuple[When, ...]:
            if isinstance(subject, Phrase):
                subject = self.in_zone(zone)(subject)
            elif subject is Named.THIS:
                self._works_from(zone)
            else:
                raise self.misfit()
            return self.undergoes(fates)(subject)

        return occurs

    def _works_from(self, zone: Place) -> None:
        if zone.whose is not Named.YOU or not self.section.is_standing or self.body.parts:
            raise self.misfit()
        self.section = replace(self.section, zone=zone.zone)

    def plays_nth(self, own: str, ordinal: str, nominal: Nominal) -> Occurs:
        card = self.mentioned(replace(nominal.phrase, quantifier=Quantifier.CHOSEN))
        nth = self._their_nth(ordinal)
        return lambda player: (When(Happening.PLAYED, card, by=player, **nth(player)),)

    def _their_nth(self, ordinal: str) -> Callable[[Thing], dict[str, Any]]:
        return lambda player: {
            "nth": ORDINALS[ordinal],
            "for_each_player": player is not Named.YOU,
        }

    def draws(self) -> Occurs:
        if any(word.text == "more" for word in self.span):
            raise self.unreadable("Cards are drawn one at a time (9.3.5).")
        return self._to(Happening.DRAWS)

    def draws_nth(self, own: str, ordinal: str) -> Occurs:
        nth = self._their_nth(ordinal)
        return lambda player: (When(Happening.DRAWS, player, **nth(player)),)

    def does(self) -> Occurs:
        return self._to(Happening[_DOES.get(self.span[0].stem, "REROLLS")])

    def rolls(self) -> Occurs:
        return self._to(Happening.ROLLS)

    def rolls_so(self, comparison: Bar) -> Occurs:
        relation, number = comparison.relation, self._figure(comparison.amount) or 0
        least = {">=": number, ">": number + 1, "=": number}.get(relation)
        most = {"<=": number, "<": number - 1, "=": number}.get(relation)
        return self._to(Happening.ROLLS, least=least, most=most)

    def produces(self) -> Occurs:
        def occurs(subject: Thing) -> tuple[When, ...]:
            if self.is_player(subject):
                return (When(Happening.PRODUCES, subject),)
            return (When(Happening.PRODUCES, by=subject),)

        return occurs

    def produces_with(self, thing: Thing) -> Occurs:
        return self._to(Happening.PRODUCES, by=thing)

    def loses_the_game(self) -> Occurs:
        return self._to(Happening.LOSES_THE_GAME)

    # Whole events

    def event_of(self, *parts: Any) -> Watch:
        subject, occurs, *restrictions = parts
        watch = Watch(occurs(subject))
        for restrict in restrictions:
            watch = restrict(watch)
        for phrase in trees.found_in(watch.whens, Phrase):
            if is_or_more(phrase):
                raise self.unreadable("Rulesite cannot make one event of “one or more”.")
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
        if next and self.section.is_standing and not self.awaited and not self.body.parts:
            raise self.misfit()
        starts = edge == "start"
        if phases:
            happening = Happening.PHASE_STARTS if starts else Happening.PHASE_ENDS
        else:
            happening = Happening.TURN_STARTS if starts else Happening.TURN_ENDS
        when = When(happening, player, phase=phases[0] if phases else None)
        is_each = any(word.text in ("each", "every") for word in self.span)
        self.is_delayed = bool(next) or whose_turn == "this_one"
        # It may be that very turn or phase now, and then its end is not the one meant.
        until = (
            v.Next(v.Edge.DURING, player or Named.YOU, when.phase) if next and not starts else None
        )
        if until and player is None:
            raise self.unreadable("This does not say whose turn.")
        return v.Later(when, v.Nothing(), until=until, every_time=is_each)

    #: This sentence's moment is one that an effect sets up, and not a card's own trigger.
    is_delayed = False

    def at_turn_edge(self, turn_edge: Occasion) -> Occasion:
        return turn_edge

    def after_the_attack(self, attack_named: str) -> Occasion:
        self.mentioned(Named.THE_ATTACK)
        self.awaited, self.is_delayed = ATTACK_ENDS, True
        return v.Later(ATTACK_ENDS, v.Nothing())

    def after_target_attack(self) -> Occasion:
        self.targets_the_attack = True
        return self.after_the_attack("")

    targets_the_attack = False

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
        return v.Later(replace(ATTACK_ENDS, by=possessor), v.Nothing(), bool(this_turn))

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

    #: This sentence redirects damage, which accounts for an "instead" in it.
    redirects = False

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
