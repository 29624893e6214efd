"""Triggered and replacement effects."""

from __future__ import annotations

import dataclasses
from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any

from engine.wonders import battle, checks, selection, values
from engine.wonders import effects as instructions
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
    effect = Effect(card, card.holder, realm, ability.then, name, rules, [card])
    return [
        dataclasses.replace(effect).name_it([it]) if ability.subject else effect for it in causes
    ]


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
    # A land's own On Attack triggers, but only Wonders and their player attack.
    if ability.moment is Moment.ATTACK and isinstance(subject, Card) and not subject.is_wonder:
        return False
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
    due = [d for d in game.delayed if d.moment is moment and not 0 < d.battles < game.battles]
    game.delayed = [delayed for delayed in game.delayed if delayed not in due]
    for delayed in due:
        delayed.effect.rules = rules
    add(game, [delayed.effect for delayed in due])


def resolve(game: Game) -> None:
    """The active player orders them, one at a time, whoever's they are."""
    checks.note_power_order(game)
    checks.check_power(game)
    batch, game.triggered = game.triggered, []
    if not batch:
        return
    about, left = Ask.ORDER(batch[0].rules), len(batch)
    game.queued += batch
    for effect in game.one_at_a_time(game.active, about, batch, partial(_alike, game)):
        left -= 1
        game.queued.remove(effect)
        with game.under(Flow.RESOLVES(effect.rules, effect=effect)):
            _carry_out(game, effect)
            if game.triggered and left:
                game.record(Gap.NESTED_TRIGGERS("403.2(4)"))
            resolve(game)


def _alike(game: Game, effect: Effect) -> Hashable:
    return (effect.source.number, id(effect.then), *map(game.likeness, effect.it))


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


def replacements(game: Game, would: str, subject: Card | Player) -> dict[Effect, Replacement]:
    """The replacement effects that are waiting for this."""
    return {
        game.effect_of(card, ability.then).name_it([subject]): ability
        for card in game.in_play()
        for ability in values.text(game, card, Replacement)
        if ability.would == would and (card, ability) not in game.replacing
        if selection.covers(game, game.effect_of(card), ability.subject, subject)
    }


def replace(game: Game, subject: Card | Player, found: dict[Effect, Replacement]) -> None:
    affected = subject if isinstance(subject, Player) else subject.holder
    if len(found) > 1:
        game.record(Gap.REPLACEMENT_ORDER("403.2(4)", player=affected))
    (effect,) = game.pick(affected, Ask.REPLACEMENT("403.2(4)"), list(found))
    ability = found[effect]
    game.replacing.append((effect.source, ability))
    instead = Aside.INSTEAD("403.2(4)", subject=subject, would=ability.would, source=effect.source)
    with game.under(instead):
        instructions.perform(game, effect, ability.then)
    game.replacing.pop()
