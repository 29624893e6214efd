"""Triggered effects (28.3): noticing that they trigger. `resolution` has them resolve."""

from engine.kernel import Note
from engine.kravestorm import state
from engine.kravestorm import vocabulary as v
from engine.kravestorm.events import Aside, Flow, Gap
from engine.kravestorm.queries import matching, targets, values
from engine.kravestorm.rules import durations
from engine.kravestorm.state import (
    Effect,
    EffectKind,
    Game,
    GameObject,
    Thing,
    Viewpoint,
    Watcher,
    deeds,
)
from engine.kravestorm.vocabulary import Happening, Named, Noun

_KRAVER_RULES = {Happening.ENTERS: "21.5.1 14.2.6", Happening.LEAVES: "21.4.1"}
_BY_PLAYERS_TOO = (Happening.ATTACKS, Happening.DEALS_ATTACK_DAMAGE)
_ITSELF = (Named.THIS, Named.IT)


def watchers(game: Game, happening: Happening | None = None) -> list[Watcher]:
    """The triggered abilities in play. Take this before cards leave, so that they see it happen."""
    return [
        Watcher(source, ability, values.inactive(game, source, ability))
        for source, ability in values.abilities(game, v.Triggered)
        if happening in (None, ability.when.happening)
    ]


def awaited(game: Game, happening: Happening) -> bool:
    delayed = any(later.when.happening is happening for later in game.delayed)
    return delayed or any(not watcher.switched_off for watcher in watchers(game, happening))


def _meets(game: Game, view: Viewpoint, when: v.When, happening: Happening, subject: Thing) -> bool:
    anywhere = happening is Happening.PLAYED or getattr(when.subject, "noun", None) is Noun.CARD
    if when.happening is not happening:
        return False
    things = (subject, state.player_of(subject)) if happening in _BY_PLAYERS_TOO else (subject,)
    return any(matching.concerns(game, view, when.subject, t, anywhere=anywhere) for t in things)


def would_trigger(game: Game, happening: Happening, subject: Thing) -> bool:
    waits = [(later.effect, later.when) for later in game.delayed]
    return any(_meets(game, view, when, happening, subject) for view, when in waits) or any(
        _meets(game, Viewpoint(source, source.controller), ability.when, happening, subject)
        for source, ability, off in watchers(game, happening)
        if not off
    )


def own_watchers(card: GameObject) -> list[Watcher]:
    """A card's “when this is played”, which could never trigger if it had to be in play (2.1)."""
    own = (text for text in card.definition.text(v.Triggered) if text.when.subject in _ITSELF)
    return [Watcher(card, text, None) for text in own]


def notice(
    game: Game,
    happening: Happening,
    subject: Thing,
    amount: int | None = None,
    *,
    seen_by: list[Watcher] | None = None,
    sees_itself: bool = False,
) -> None:
    """Trigger whatever waits for something that has just happened."""
    deeds.happened(game, happening, subject, amount)
    for source, ability, off in watchers(game, happening) if seen_by is None else seen_by:
        effect = Effect(EffectKind.TRIGGERED, source, source.controller, ability.then)
        if not _meets(game, effect, ability.when, happening, subject):
            continue
        if off and not (sees_itself and source is subject and ability.when.subject is Named.THIS):
            attacking = game.attack and game.attack.source is source and not source.is_ready
            game.record(
                Aside.DOES_NOT_TRIGGER("16.4.2" if attacking else "", effect=effect, why=off)
            )
        else:
            if off:
                game.record(Gap.OWN_EXHAUSTION("16.3.6 28.3.1", card=source))
            of_kraver = isinstance(subject, GameObject) and subject.is_kraver
            effect.cause = Flow.CAUSE(subject=subject, happening=happening)
            effect.because = _KRAVER_RULES.get(happening, "") if of_kraver else ""
            effect.because += " 28.9.4" if game.check_round else ""
            # An Upgrade that sees its host leave is about to follow it.
            effect.saw_move = (source,) if source.host is subject and source.host.became else ()
            _trigger(game, effect, subject, amount)
    for term, when in durations.awaiting(game, happening):
        if _meets(game, term.view, when, happening, subject):
            durations.end(game, [term])
    for later in list(game.delayed):
        if _meets(game, later.effect, later.when, happening, subject):
            game.delayed.remove(later)
            _trigger(game, later.effect, subject, amount)


def _trigger(game: Game, effect: Effect, subject: Thing, amount: int | None) -> None:
    if isinstance(subject, GameObject) or effect.kind is EffectKind.TRIGGERED:
        effect.it = (subject,)
    if isinstance(subject, GameObject) and subject.became:
        effect.saw_move += (subject,)
    if amount is not None:
        effect.that_much = amount
    if game.attack and effect.controller is game.attack.controller:
        effect.confined_to = game.attack.defender
    game.triggered.append(effect)


def trigger_ethos(game: Game, kraver: GameObject, text: v.EthosText, why_not: Note | None) -> bool:
    effect = Effect(EffectKind(text.category), kraver, kraver.controller, text.then)
    if why_not:
        game.record(Aside.DOES_NOT_TRIGGER(effect=effect, why=why_not))
    else:
        _trigger(game, effect, kraver, None)
    return not why_not


_TRIGGER_RULES = {
    EffectKind.DEPLOYMENT_ETHOS: "16.2.1 21.5.4 28.3.1",
    EffectKind.ATTACK_ETHOS: "16.4.1 17.2.1(7) 28.3.1",
    EffectKind.DELAYED: "28.7.4 28.3.1",
}


def make_pending(game: Game) -> None:
    """Give what has triggered its targets, the active player's first (29.3.1)."""
    if not game.triggered:
        return
    seats = game.clockwise_from(game.active)
    triggered = [
        effect for player in seats for effect in game.triggered if effect.controller is player
    ]
    game.triggered = []
    mid_effect = any(isinstance(event, Effect) and event.resolving for event in game.stack)
    for effect in triggered:
        has_targets = effect.kind is EffectKind.DELAYED
        if not has_targets and (reasons := targets.objections(game, effect)):
            game.record(Aside.NOT_PENDING(effect=effect, reasons=reasons))
            continue
        event = Flow.TRIGGERS_AND_WAITS if mid_effect else Flow.TRIGGERS
        rules = _TRIGGER_RULES.get(effect.kind, "28.3.1") + (" 28.3.2" if mid_effect else "")
        if effect.kind is EffectKind.DEPLOYMENT_ETHOS and effect.source.card.has_been_in_play:
            rules += " 16.2.3"
        game.record(event(rules, effect.because, effect=effect, cause=effect.cause or ""))
        if not has_targets:
            targets.choose(game, effect)
        game.waiting.append(effect)


def held(game: Game) -> list[Effect]:
    """The effects triggered so far, which an inner event holds back until the outer one ends."""
    return game.waiting + game.triggered
