"""Triggered and replacement effects."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from engine.wonders import battle, checks, instructions, selection, values
from engine.wonders.events import Aside, Ask, Flow, Gap
from engine.wonders.game import Card, Effect, Game, Player
from engine.wonders.vocabulary import Keyword, Moment, Replacement, Triggered


def watching(game: Game, moment: Moment, subjects: Sequence[Any], rules: str) -> list[Effect]:
    """What triggers: the subjects' own abilities for this moment, and any that watch for them."""
    found = []
    for card in list(dict.fromkeys([*game.in_play(), *_cards(subjects)])):
        for ability in card.printed.text(Triggered):
            if ability.moment is moment and ability.round in (None, game.round):
                found += _triggered(game, card, ability, subjects, rules)
    return found


def _cards(subjects: Sequence[Any]) -> list[Card]:
    return [subject for subject in subjects if isinstance(subject, Card)]


def _triggered(
    game: Game, card: Card, ability: Triggered, subjects: Sequence[Any], rules: str
) -> list[Effect]:
    if ability.subject is None:
        causes = [card] if card in subjects else []
    else:
        causes = [s for s in subjects if card.pile.in_play and _sees(game, card, ability, s)]
    if causes and (source := values.nullifier(game, card)):
        game.record(Aside.NULLIFIED("403.5(3)", card=card, source=source, moment=ability.moment))
        return []
    name, realm = _name(card, ability, subjects), game.realm_of(card)
    return [Effect(card, card.holder, realm, ability.then, name, rules, [it]) for it in causes]


def _name(card: Card, ability: Triggered, subjects: Sequence[Any]) -> str:
    its_own_end = ability.moment is Moment.DESTROYED and card in subjects
    if ability.subject is not None and not its_own_end:
        return "triggered ability"
    if ability.round and ability.moment is Moment.ROUND_START:
        return f"On Round {ability.round} ability"
    return f"{ability.moment} ability"


def _sees(game: Game, card: Card, ability: Triggered, subject: Any) -> bool:
    effect, words = game.effect_of(card), ability.subject
    assert words is not None
    # A spell that is played is never in a realm.
    if isinstance(subject, Card) and not subject.pile.in_play and not isinstance(words, str):
        return words.where is None and selection.describes(game, effect, words, subject)
    return selection.covers(game, effect, words, subject)


def add(game: Game, effects: Sequence[Effect]) -> None:
    for effect in effects:
        game.triggered.append(effect)
        game.record(Flow.TRIGGERS(effect.rules, effect=effect))


def at(game: Game, moment: Moment, subjects: Sequence[Any], rules: str) -> None:
    """Trigger what waits for this moment, delayed effects included."""
    add(game, watching(game, moment, subjects, rules))
    due = [delayed.effect for delayed in game.delayed if delayed.moment is moment]
    game.delayed = [delayed for delayed in game.delayed if delayed.moment is not moment]
    for effect in due:
        effect.rules = rules
    add(game, due)


def resolve(game: Game) -> None:
    """The active player orders them, one at a time, whoever's they are."""
    checks.note_power_order(game)
    checks.check_power(game)
    batch, game.triggered = game.triggered, []
    if not batch:
        return
    about, left = Ask.ORDER(batch[0].rules), len(batch)
    for effect in game.one_at_a_time(game.active, about, batch, _alike):
        left -= 1
        with game.under(Flow.RESOLVES(effect.rules, effect=effect)):
            _carry_out(game, effect)
            if game.triggered and left:
                game.record(Gap.NESTED_TRIGGERS("403.2(4)"))
            resolve(game)


def _alike(effect: Effect) -> object:
    return effect.likeness()


def _carry_out(game: Game, effect: Effect) -> None:
    source = effect.source
    expected_gone = (
        effect.realm is None or Moment.DESTROYED in effect.name or "later" in effect.name
    )
    if not expected_gone and (not source.pile.in_play or values.nullifier(game, source)):
        game.record(Gap.DEPARTED_SOURCE("403.2(4)", card=source))
    if isinstance(effect.then, Keyword):
        battle.KEYWORDS[effect.then](game, effect)
    elif effect.then:
        instructions.perform(game, effect, effect.then)


def replaced(game: Game, would: str, subject: Card | Player) -> bool:
    """Apply a replacement effect, if one is waiting for this."""
    found = {
        game.effect_of(card, ability.then): (card, ability)
        for card in game.in_play()
        for ability in values.text(game, card, Replacement)
        if ability.would == would and (card, ability) not in game.replacing
        if selection.covers(game, game.effect_of(card), ability.subject, subject)
    }
    if not found:
        return False
    affected = subject if isinstance(subject, Player) else subject.holder
    if len(found) > 1:
        game.record(Gap.REPLACEMENT_ORDER("403.2(4)", player=affected))
    (effect,) = game.pick(affected, Ask.REPLACEMENT("403.2(4)"), list(found))
    effect.it = [subject]
    game.replacing.append(found[effect])
    with game.under(Aside.INSTEAD("403.2(4)", subject=subject, would=would, source=effect.source)):
        instructions.perform(game, effect, found[effect][1].then)
    game.replacing.pop()
    return True
