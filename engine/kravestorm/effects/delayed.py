"""Delayed instructions (28.7.4), replacements that an effect makes, and what those can do."""

from engine.kernel import CannotRule, parts_of
from engine.kravestorm import state
from engine.kravestorm import vocabulary as v
from engine.kravestorm.effects import subjects
from engine.kravestorm.effects.dispatch import performs
from engine.kravestorm.events import Aside, Flow, Gap
from engine.kravestorm.queries import matching, selection
from engine.kravestorm.rules import damage_modifiers, durations, replacements
from engine.kravestorm.state import Delayed, Effect, EffectKind, Game, GameObject, Replacing, Thing
from engine.kravestorm.vocabulary import Happening, Named, Variable, object_kinds

_OF_DYING = (Happening.DESTROYED, Happening.LEAVES)
_OF_THE_TURN = (
    *(Happening.TURN_STARTS, Happening.TURN_ENDS),
    *(Happening.PHASE_STARTS, Happening.PHASE_ENDS),
)


@performs(v.Later, v.Instead)
def delay(game: Game, effect: Effect, text: v.Later | v.Instead) -> int:
    later = _as_meant_now(game, effect, text)
    attack = game.attack if _is_for_this_attack(game, effect, text) else None
    needs_an_attack = _is_after_this_attack(text) or text.when.by is Named.THE_ATTACK
    if needs_an_attack and game.attack not in game.stack:
        game.record(Aside.NOTHING_TO("28.1.7 28.2.4", verb="wait for: no attack is pending"))
        return 0
    if not _can_happen(game, later, text.when):
        return 0
    term = durations.begin(game, effect, text.until) if text.until else None
    if text.until and not term:
        return 0
    delayed = Delayed(text, later, attack, term, text.this_turn)
    if _is_after_the_next_attack(text):
        delayed.passes_over = game.attack
    if text.every_time or isinstance(text, v.Instead):
        delayed.awaited = tuple(
            t
            for t in _particular(game, later, text.when.subject) or ()
            if isinstance(t, GameObject)
        )
    game.delayed.append(delayed)
    game.remember(text)
    rules = "28.7.4" if isinstance(text, v.Later) else "28.5.1 28.1.6"
    rules += " 16.4.9" if effect.kind is EffectKind.ATTACK_ETHOS and attack else ""
    rules += " 17.4.4" if effect.kind is EffectKind.DEFENSE_ETHOS else ""
    if isinstance(text, v.Instead):
        game.record(Flow.MAKES_A_REPLACEMENT(rules, effect=effect, happening=text.when.happening))
        return 1
    game.record(Flow.DELAYS(rules, effect=effect))
    if not text.every_time and any(map(v.is_target, parts_of(text.then))):
        game.record(Gap.DELAYED_TARGET("29.3.1 28.7.4", effect=effect))
    return 1


def _as_meant_now(game: Game, effect: Effect, text: v.Later | v.Instead) -> Effect:
    later = durations.view_for_later(game, effect)
    later.kind = EffectKind.DELAYED if isinstance(text, v.Later) else EffectKind.REPLACEMENT
    later.then, later.response = text.then, False
    for phrase, things in effect.chosen.items():
        later.bind(phrase, things)
    return later


def _is_after_this_attack(text: v.Later | v.Instead) -> bool:
    """As opposed to after some Kraver's next attack, or each one for a time."""
    when = text.when
    is_plain = when.subject in (None, Named.THE_ATTACK) and not (when.by or when.against)
    return when.happening is Happening.ATTACK_ENDS and is_plain and not text.every_time


def _is_after_the_next_attack(text: v.Later | v.Instead) -> bool:
    return isinstance(text, v.Later) and text.next_attack


def _is_for_this_attack(game: Game, effect: Effect, text: v.Later | v.Instead) -> bool:
    when = text.when
    if _is_after_this_attack(text) or game.attack in (_particular(game, effect, when.by) or ()):
        return True
    if text.this_turn or text.until or text.permanently or _is_after_the_next_attack(text):
        return False
    if effect.kind in (EffectKind.ATTACK_ETHOS, EffectKind.DEFENSE_ETHOS):
        return when.happening not in _OF_THE_TURN
    if when.happening is Happening.DEALS_ATTACK_DAMAGE and when.subject and game.attack:
        return matching.matching(game, effect, when.subject) == [game.attack.source]
    return False


def _particular(game: Game, later: Effect, words: v.Selector | None) -> list[Thing] | None:
    """What the words of an event mean already; None if they describe whatever comes."""
    if words is None or (isinstance(words, v.Phrase) and words not in later.chosen):
        return None
    things = matching.matching(game, later, words)
    return [selection.followed(later, t) for t in things] if isinstance(words, v.That) else things


def _can_happen(game: Game, later: Effect, when: v.When) -> bool:
    things = _particular(game, later, when.subject)
    if things is None:
        return True
    able = object_kinds.HAPPENS_TO[when.happening]
    # A card that is yet to enter play will be a new object, which these words do not name (9.1.4).
    if any(state.kind_of(thing) & able and not getattr(thing, "became", None) for thing in things):
        return True
    game.record(Aside.NOTHING_TO_AWAIT("28.7.4 2.2", things=things, happening=when.happening))
    return False


def perform_before(
    game: Game, effect: Effect, text: v.Instruction, rest: tuple[v.Instruction, ...]
) -> None:
    """In “Deal 3 to it. If it would be destroyed, ...”, no game-state check comes between."""
    awaits = (
        rest and isinstance(rest[0], v.Instead | v.Later) and rest[0].when.happening in _OF_DYING
    )
    if not (awaits and any(isinstance(w, v.Deal) or w is v.Verb.LOSE_HP for w in parts_of(text))):
        game.perform(effect, text)
        return
    with game.at_once():
        game.perform(effect, text)
    if any(not card.hp and not card.is_capital for card in game.hp_before if card.in_play):
        game.record(Gap.REPLACEMENT_IN_TIME("28.9.1 28.5.3", effect=effect))


# The event that is being replaced


def _replacing(game: Game, effect: Effect) -> Replacing:
    return next(each for each in reversed(game.replacing) if each.effect is effect)


def _note_modifiers(game: Game, replacing: Replacing) -> None:
    """Say so if other text would have changed the damage, had it gone first."""
    card, source = replacing.event.subject, replacing.agent
    if replacing.event.happening in v.DAMAGE_EVENTS and isinstance(card, GameObject):
        kind = v.Damage.ATTACK if isinstance(source, state.Attack) else v.Damage.EFFECT
        if others := damage_modifiers.modifiers(game, card, kind, source=source):
            facts = {"effect": replacing.effect, "others": list(dict.fromkeys(map(str, others)))}
            game.record(Gap.REPLACEMENT_FIRST("2.3.1 28.6.1", **facts))


@performs(v.Proceed)
def proceed(game: Game, effect: Effect, text: v.Proceed) -> int:
    replacing = _replacing(game, effect)
    game.record(Aside.HAPPENS_AFTER_ALL("28.5.1", effect=effect))
    replacements.go_on(game, replacing, replacing.event.subject, replacing.event.amount or 0)
    return 1


@performs(v.Alter)
def alter(game: Game, effect: Effect, text: v.Alter) -> int:
    replacing = _replacing(game, effect)
    event, before = replacing.event, replacing.event.amount or 0
    after = replacements.altered(game, replacing, text, before)
    _note_modifiers(game, replacing)
    is_damage = event.happening in v.DAMAGE_EVENTS
    if after < before and (source := replacements.unpreventable(game, replacing)):
        game.record(Aside.NOT_PREVENTED("2.2.1", card=event.subject, effect=effect, source=source))
        after = before
    elif after < before and is_damage:
        facts = {"card": event.subject, "amount": before, "prevented": before - after}
        game.record(Aside.PREVENTS("28.5.1 28.5.5", **facts))
    else:
        game.record(Aside.AMOUNT_CHANGED("28.5.1 28.5.5", before=before, after=after))
    if is_damage:
        effect.totals[Variable.DAMAGE_PREVENTED] += max(0, before - after)
    if after:
        replacements.go_on(game, replacing, event.subject, after)
    return 1


@performs(v.Redirect)
def redirect(game: Game, effect: Effect, text: v.Redirect) -> int:
    replacing = _replacing(game, effect)
    event, left = replacing.event, replacing.event.amount or 0
    cards = replacements.can_take_damage(
        subjects.cards(game, effect, text.subject, "deal damage to")
    )
    if len(cards) > 1:
        raise CannotRule(f"{effect} redirects damage to several cards, and does not say how.")
    _note_modifiers(game, replacing)
    if not cards:
        game.record(Aside.NOWHERE_TO_REDIRECT("2.2 20.7.1", card=event.subject))
    elif moved := replacements.redirected(game, replacing, text, left, cards[0]):
        game.record(
            Aside.REDIRECTED("28.5.1 28.5.5", amount=moved, card=event.subject, other=cards[0])
        )
        replacements.go_on(game, replacing, cards[0], moved)
        left -= moved
    if left:
        replacements.go_on(game, replacing, event.subject, left)
    return len(cards)
