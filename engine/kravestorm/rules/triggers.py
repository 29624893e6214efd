"""Triggered effects (28.3): noticing that they trigger. `resolution` has them resolve."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from engine.kernel import Note, parts_of
from engine.kravestorm import vocabulary as v
from engine.kravestorm.events import Aside, Flow, Gap
from engine.kravestorm.queries import occurrences, targets
from engine.kravestorm.rules import durations
from engine.kravestorm.state import (
    Delayed,
    Effect,
    EffectKind,
    Game,
    GameObject,
    Occurrence,
    Thing,
    Use,
    Watcher,
    deeds,
)
from engine.kravestorm.vocabulary import Happening

_TURNING = (*v.TURNED_TO.values(), Happening.PRODUCES, Happening.ACTIVATED)
_KRAVER_RULES = {Happening.ENTERS: "21.5.1 14.2.6", Happening.LEAVES: "21.4.1"}


def watchers(game: Game, happening: Happening | None = None) -> list[Watcher]:
    """The triggered abilities. Take this before cards leave, so that they see it happen."""
    return [
        Watcher(source, ability, occurrences.switched_off(game, source, ability))
        for source, ability in occurrences.abilities(game, v.Triggered)
        if happening in (None, ability.when.happening)
    ]


def own_watchers(game: Game, card: GameObject, happening: Happening) -> list[Watcher]:
    """A card's text on its own turning, or on a use that turns it. Take this before it turns."""
    return [
        watcher
        for watcher in watchers(game, happening)
        if watcher.source is card
        and v.Named.THIS in (watcher.ability.when.subject, watcher.ability.when.by)
    ]


def including(present: list[Watcher], own: Sequence[Watcher]) -> list[Watcher]:
    """The watchers of an event, with a card's own as they stood before it turned."""
    others = (one for one in present if not any(one[:2] == other[:2] for other in own))
    return [*others, *own]


def _instructions(game: Game, happening: Happening) -> list[Delayed]:
    return [
        later
        for later in game.delayed
        if isinstance(later.text, v.Later) and later.when.happening is happening and later.applies
    ]


def awaited(game: Game, happening: Happening) -> bool:
    working = (watcher for watcher in watchers(game, happening) if not watcher.switched_off)
    return bool(_instructions(game, happening)) or any(working)


def would_trigger(game: Game, happening: Happening, subject: Thing) -> bool:
    """For an event that may or may not count as this one. A card sees its own turning."""
    event = occurrences.now(game, happening, subject)
    waits = [(later.fresh_effect(), later.when) for later in _instructions(game, happening)]
    waits += [
        (_effect_of(w), w.ability.when) for w in watchers(game, happening) if not w.switched_off
    ]
    return any(occurrences.meets(game, view, when, event) for view, when in waits)


def _effect_of(watcher: Watcher) -> Effect:
    source = watcher.source
    return Effect(EffectKind.TRIGGERED, source, source.controller, watcher.ability.then)


def notice(
    game: Game,
    happening: Happening,
    subject: Thing,
    amount: int | None = None,
    *,
    by: Thing | None = None,
    seen_by: list[Watcher] | None = None,
    was: v.Position | None = None,
) -> None:
    """Trigger whatever waits for something that has just happened."""
    deeds.happened(game, happening, subject, amount)
    event = occurrences.now(game, happening, subject, amount, by)
    event.was = was
    if happening is Happening.READIED:
        game.readied.append(event)
    else:
        notice_event(game, event, seen_by)


def notice_event(game: Game, event: Occurrence, seen_by: list[Watcher] | None = None) -> None:
    game.history.append(event)
    for watcher in watchers(game, event.happening) if seen_by is None else seen_by:
        effect = _effect_of(watcher)
        if occurrences.is_about(game, effect, watcher.ability.when, event):
            _consider(game, watcher, effect, event)
    for later in _instructions(game, event.happening):
        effect = later.fresh_effect()
        if later.passes_over is event.subject:
            later.passes_over = None
            game.record(Flow.AWAITS_THE_NEXT_ATTACK("28.7.4", effect=effect))
        elif occurrences.meets(game, effect, later.when, event):
            if not later.text.every_time:
                game.delayed.remove(later)
            effect.has_its_targets = not later.text.every_time
            _trigger(game, effect, event)
    for term, when in durations.awaiting(game, event.happening):
        if occurrences.meets(game, term.view, when, event):
            durations.end(game, [term])


def _consider(game: Game, watcher: Watcher, effect: Effect, event: Occurrence) -> None:
    """An ability triggers on an event that is about the right thing, or a step says why not."""
    source, ability, off = watcher
    if why := occurrences.mismatch(game, effect, ability.when, event):
        if not off:
            _note_mismatch(game, effect, event, why)
        return
    if why := off or occurrences.must_be_in_play(game, source, ability):
        attacking = game.attack and game.attack.source is source and not source.is_ready
        game.record(Aside.DOES_NOT_TRIGGER("16.4.2" if attacking else "", effect=effect, why=why))
        return
    if ability.when.nth:
        event.witnesses.append(source)
    why = occurrences.out_of_turn(game, effect, ability.when, event, source)
    if why := why or occurrences.used_up(game, source, ability):
        game.record(Aside.DOES_NOT_TRIGGER("28.3.1", effect=effect, why=why))
        _note_rival(game, effect, event)
        return
    if ability.when.nth:
        game.record(Flow.IS_THE_TIME("28.3.1", effect=effect, nth=ability.when.nth))
    use(game, ability, effect)
    subject = event.subject
    if source.in_play and not source.is_ready and event.happening in _TURNING:
        _note_own_turning(game, source, ability)
    of_kraver = isinstance(subject, GameObject) and subject.is_kraver
    effect.cause = Flow.CAUSE(subject=subject, happening=event.happening)
    effect.because = _KRAVER_RULES.get(event.happening, "") if of_kraver else ""
    effect.because += " 28.9.4" if game.check_round else ""
    effect.because += "" if source.zone in v.IN_PLAY or source.pending else " 2.1"
    # An Upgrade that sees its host leave is about to follow it.
    effect.saw_move = (source,) if source.host is subject and source.host.became else ()
    _trigger(game, effect, event)


def _note_mismatch(game: Game, effect: Effect, event: Occurrence, why: Note) -> None:
    game.record(Flow.NOT_ITS_EVENT("28.3.1", effect=effect, why=why))
    spent = isinstance(event.subject, GameObject) and event.subject.pending
    if spent and event.happening is Happening.BURIED and not event.by:
        game.record(Gap.SPENT_WHISPER("25.4.1 3.5.3", card=event.subject))


def _note_own_turning(game: Game, source: GameObject, ability: v.Triggered) -> None:
    is_own = v.Named.THIS in (ability.when.subject, ability.when.by)
    if is_own and occurrences.switched_off(game, source, ability):
        game.record(Gap.OWN_EXHAUSTION("16.3.6 28.3.1", card=source))


def _note_rival(game: Game, effect: Effect, event: Occurrence) -> None:
    """Of several events at one moment just one counts, and the ability may speak of its card."""
    words = parts_of(effect.then)
    if not any(word in v.OF_THE_EVENT or isinstance(word, v.That) for word in words):
        return
    for other in game.triggered:
        if (other.source, other.then) == (effect.source, effect.then) and other.it != (
            event.subject,
        ):
            game.record(Gap.ONE_OF_SEVERAL("28.6.6", effect=effect, counted=list(other.it)))


def use(game: Game, ability: v.LimitedAbility, effect: Effect) -> None:
    """Note a use of an ability, if it has a limit."""
    if ability.limit:
        game.uses.append(Use(effect.source, ability, effect))
        game.record(Flow.USES_ITS_ONE("2.1", effect=effect, limit=ability.limit))


def _trigger(game: Game, effect: Effect, event: Occurrence) -> None:
    subject = event.subject
    if isinstance(subject, GameObject) or effect.kind is EffectKind.TRIGGERED:
        effect.it = (subject,)
    if isinstance(subject, GameObject) and subject.became:
        effect.saw_move += (subject,)
    if event.amount is not None:
        effect.that_much, effect.has_event_amount = event.amount, True
    if event.happening is Happening.ROLLS and event.amount is not None:
        effect.result = event.amount
    if event.happening is Happening.TARGETED and event.by[0] in game.waiting:
        effect.goes_before = next(each for each in game.waiting if each is event.by[0])
    _await_targets(game, effect)


def _await_targets(game: Game, effect: Effect) -> None:
    if game.attack and effect.controller is game.attack.controller:
        effect.confined_to = game.attack.defender
    game.triggered.append(effect)


def trigger_ethos(game: Game, kraver: GameObject, text: v.EthosText, why_not: Note | None) -> bool:
    effect = Effect(EffectKind(text.category), kraver, kraver.controller, text.then)
    if why_not := why_not or occurrences.used_up(game, kraver, text):
        game.record(Aside.DOES_NOT_TRIGGER(effect=effect, why=why_not))
        return False
    use(game, text, effect)
    effect.it, effect.saw_move = (kraver,), (kraver,) if kraver.became else ()
    _await_targets(game, effect)
    return True


_TRIGGER_RULES = {
    EffectKind.DEPLOYMENT_ETHOS: "16.2.1 21.5.4 28.3.1",
    EffectKind.ATTACK_ETHOS: "16.4.1 17.2.1(7) 28.3.1",
    EffectKind.DELAYED: "28.7.4 28.3.1",
}


def make_pending(game: Game) -> None:
    """Give what has triggered its targets, the active player's first (29.3.1)."""
    # Cards that are Readied together have their text back together, so they are noticed only now.
    while game.readied:
        notice_event(game, game.readied.pop(0))
    while game.triggered:
        seats = game.clockwise_from(game.active)
        triggered = [e for player in seats for e in game.triggered if e.controller is player]
        game.triggered = []
        for effect in triggered:
            _make_one_pending(game, effect)


def _make_one_pending(game: Game, effect: Effect) -> None:
    if not effect.has_its_targets and (reasons := objections(game, effect)):
        effect.forgone = True
        game.record(Aside.NOT_PENDING(effect=effect, reasons=reasons))
        return
    mid_effect = any(isinstance(event, Effect) and event.resolving for event in game.stack)
    event = Flow.TRIGGERS_AND_WAITS if mid_effect else Flow.TRIGGERS
    rules = _TRIGGER_RULES.get(effect.kind, "28.3.1") + (" 28.3.2" if mid_effect else "")
    if effect.kind is EffectKind.DEPLOYMENT_ETHOS and effect.source.card.has_been_in_play:
        rules += " 16.2.3"
    game.record(event(rules, effect.because, effect=effect, cause=effect.cause or ""))
    if effect.has_its_targets:
        game.waiting.append(effect)
        return
    chosen = choose_targets(game, effect)
    game.waiting.append(effect)
    notice_targets(game, effect, chosen)


@contextmanager
def _own_targets(effect: Effect) -> Iterator[None]:
    """What an earlier effect left for this one to mean is no target of this one's."""
    inherited, effect.chosen = effect.chosen, {}
    yield
    effect.chosen = inherited | effect.chosen


def objections(game: Game, effect: Effect) -> list[Note]:
    """Why an effect that nobody declares cannot have its targets."""
    with _own_targets(effect):
        return targets.objections(game, effect)


def choose_targets(game: Game, effect: Effect) -> list[Thing]:
    with _own_targets(effect):
        foretold = effect.foretold or None
        is_legal = foretold and not targets.objections(game, effect, foretold)
        targets.choose(game, effect, foretold if is_legal else None)
        return effect.targets


def notice_targets(game: Game, effect: Effect, things: list[Thing]) -> None:
    for thing in dict.fromkeys(things):
        notice(game, Happening.TARGETED, thing, by=effect)


def held(game: Game) -> list[Effect]:
    """The effects triggered so far, which an inner event holds back until the outer one ends."""
    return game.waiting + game.triggered


# The end of what waits


def lapse(game: Game, is_over: Callable[[Delayed], bool], rules: str) -> None:
    for later in list(filter(is_over, game.delayed)):
        game.delayed.remove(later)
        if later.text.every_time:
            game.record(Flow.WATCHES_NO_MORE(rules, effect=later.effect))
        else:
            event = Aside.NEVER_CAME if later.attack else Aside.LAPSES_UNUSED
            game.record(event(rules, effect=later.effect))


def lapse_what_is_over(game: Game) -> None:
    for later in game.delayed:
        if later.term and later.term.over and later.awaits_the_end and game.phase is v.Phase.END:
            later.term, later.this_turn = None, True
    lapse(game, lambda later: later.term is not None and later.term.over, "28.7.1 28.4.3")
    lapse(
        game,
        lambda later: bool(later.awaited) and all(c.became for c in later.awaited),
        "28.7.4 9.1.4",
    )


def ends_with_the_turn(later: Delayed) -> bool:
    return later.this_turn and not later.awaits_the_end


def forget_the_turn(game: Game) -> None:
    lapse(game, lambda later: later.this_turn, "28.7.3 28.7.4")
    game.history = []
    game.uses = [use for use in game.uses if use.ability.limit is v.Limit.ONCE_PER_GAME]
