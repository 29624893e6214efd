"""Instructions that generate layer-continuous effects (6.2.2)."""

from copy import copy

from engine.fab import vocabulary as v
from engine.fab.effects.dispatch import acts_on, carry_out, obstacle
from engine.fab.effects.life_and_assets import living
from engine.fab.events import Flow, Why
from engine.fab.queries import Wanted, matching
from engine.fab.rules import continuous
from engine.fab.state import Card, Effect, Game, InForce
from engine.fab.vocabulary import DamageType, Detail, Duration, Quantifier, Verb, Whose
from engine.kernel import Note, parts_of


@obstacle.register
def _duration_is_over(
    instruction: v.Lasting | v.Next | v.Delayed | v.Replacing, game: Game, effect: Effect
) -> Note | None:
    """An effect for a chain, a link or a source that is not there fails."""
    match instruction.duration:
        case Duration.CHAIN if game.chain_number is None:
            return Why.NO_CHAIN("7.0.2b")
        case Duration.LINK if game.link is None:
            return Why.NO_LINK("7.0.3d")
        case Duration.LINK if (link := matching.link_of_the_attack(game, effect)) and link.resolved:
            return Why.LINK_OVER("7.0.3d", number=link.number)
        case Duration.SOURCE if not (effect.this.exists and effect.source.pile.in_play):
            return Why.IS_NOT("6.2.2a", card=effect.source, what="in the arena")
    return None


@acts_on.register
def _modified(lasting: v.Lasting, game: Game, effect: Effect) -> Wanted | None:
    subject = lasting.subject
    if v.is_phrase(subject, Quantifier.ALL):
        return None

    def has_something_to_change(card: Card) -> bool:
        return not all(continuous.nothing_to_change(game, card, m) for m in lasting.modifiers)

    return Wanted(
        subject, suffices=has_something_to_change, in_passing=isinstance(subject, v.Named)
    )


@carry_out.register
def _lasting(lasting: v.Lasting, game: Game, effect: Effect, cards: list[Card]) -> bool:
    subject = lasting.subject
    for card in cards:
        own = effect if isinstance(subject, v.Named) else effect.about(card)
        continuous.modify(game, own, card, lasting)
    if not cards:
        assert isinstance(subject, v.Phrase)
        for own in _for_each_turn(effect, subject.description, lasting.duration):
            continuous.modify(game, own, subject.description, lasting)
    return True


def _for_each_turn(effect: Effect, things: v.Description, duration: Duration) -> list[Effect]:
    """An effect on several players' objects is split, to last through the next turn of each."""
    is_theirs = any(part in (Whose.THEIR, Detail.THEY_CONTROL) for part in parts_of(things))
    if duration is not Duration.THEIR_NEXT_TURN or not is_theirs or len(effect.them) < 2:
        return [effect]
    copies = [copy(effect) for _ in effect.them]
    for own, player in zip(copies, effect.them, strict=True):
        own.them = [player]
    return copies


def _generate(
    game: Game, effect: Effect, what: object, duration: Duration, words: str, rule: str
) -> InForce[object]:
    each = continuous.begin(game, effect, what, duration)
    step = Flow.GENERATES(rule, effect.cites, card=effect.source, what=words, duration=duration)
    game.record(step)
    return each


@acts_on.register
def _attackers(waiting: v.Next, game: Game, effect: Effect) -> Wanted | None:
    def why_not(card: Card) -> Note | None:
        is_permanent = card.home is not None
        return None if is_permanent else Why.IS_NOT("1.4.3b", card=card, what="a permanent")

    return Wanted(waiting.weapon, why_not, in_passing=True) if waiting.weapon else None


@carry_out.register
def _next(waiting: v.Next, game: Game, effect: Effect, weapons: list[Card]) -> bool:
    words = "it waits for the next object that fits"
    subjects: list[Card | None] = [*weapons] or [None]
    for weapon in subjects:
        _generate(game, effect, waiting, waiting.duration, words, "6.2.4").subject = weapon
    return True


@carry_out.register
def _delayed(delayed: v.Delayed, game: Game, effect: Effect, _: list[Card]) -> bool:
    _generate(game, effect, delayed, delayed.duration, "a delayed trigger", "6.6.3")
    return True


@carry_out.register
def _replacing(replacing: v.Replacing, game: Game, effect: Effect, _: list[Card]) -> bool:
    _generate(game, effect, replacing.replacement, replacing.duration, "a replacement", "6.4.3")
    return True


_SHIELDS = {
    kind: v.Replacement(v.Pattern(Verb.DAMAGE, kind=kind), v.Prevent(None), name="shield")
    for kind in (None, *DamageType)
}


@acts_on.register
def _shielded(shield: v.Shield, game: Game, effect: Effect) -> Wanted:
    return living(game, shield.shielded, "8.5.3c")


@carry_out.register
def _shield(shield: v.Shield, game: Game, effect: Effect, cards: list[Card]) -> bool:
    for card in cards:
        words = f"a shield of {shield.amount} for {card}"
        each = _generate(game, effect, _SHIELDS[shield.kind], Duration.TURN, words, "6.4.10j")
        each.subject, each.amount = card, v.number(shield.amount)
    return True
