"""What triggers, and what is replaced. `resolution` resolves what has triggered."""

from collections.abc import Sequence
from copy import copy
from typing import Any

from engine.wonders import queries
from engine.wonders import vocabulary as v
from engine.wonders.events import Aside, Ask, Flow, Gap
from engine.wonders.game import Card, Effect, Game, Player
from engine.wonders.vocabulary import Happening, Moment, Replacement

Waiting = dict[Effect, Replacement]


def watching(game: Game, moment: Moment, subjects: Sequence[Any], rules: str) -> list[Effect]:
    """What triggers: the subjects' own abilities for this moment, and any that watch for them."""
    found, cards = [], [subject for subject in subjects if isinstance(subject, Card)]
    for card in dict.fromkeys([*game.in_play(), *cards]):
        for ability in card.printed.text(v.Triggered):
            if ability.when.moment is moment and ability.when.round in (None, game.round):
                found += _triggered(game, card, ability, subjects, rules)
    return found


def _triggered(
    game: Game, card: Card, ability: v.Triggered, subjects: Sequence[Any], rules: str
) -> list[Effect]:
    moment, watched = ability.when.moment, ability.when.subject
    if watched is None:
        causes = [card] if card in subjects else []
    else:
        seen = subjects if card.pile.in_play else ()
        causes = [subject for subject in seen if _sees(game, card, moment, watched, subject)]
    if causes and (source := queries.nullifier(game, card)):
        game.record(Aside.NULLIFIED("403.5(3)", card=card, source=source, moment=moment))
        return []
    is_destroyed = moment is Moment.DESTROYED and card in subjects
    name = "triggered ability" if watched and not is_destroyed else _printed_name(ability.when)
    effect = game.effect_of(card, ability.then, name, rules)
    effect.it, effect.outlives_source = [card], is_destroyed
    return [copy(effect).name_it([it]) if watched else effect for it in causes]


def _printed_name(when: v.When) -> str:
    if when.round and when.moment is Moment.ROUND_START:
        return f"On Round {when.round} ability"
    return f"{when.moment} ability"


def _sees(
    game: Game, card: Card, moment: Moment, words: v.Selector, subject: Card | Player
) -> bool:
    effect = game.effect_of(card)
    # A land's own On Attack triggers, but only Wonders and their player attack.
    if moment is Moment.ATTACK and isinstance(subject, Card) and not subject.is_wonder:
        return False
    # A spell that is played is never in a realm.
    if isinstance(subject, Card) and not subject.pile.in_play and isinstance(words, v.Phrase):
        return words.where is None and queries.describes(game, effect, words, subject)
    return queries.covers(game, effect, words, subject)


def add(game: Game, effects: Sequence[Effect]) -> None:
    for effect in effects:
        game.triggered.append(effect)
        game.record(Flow.TRIGGERS(effect.rules, effect=effect))


def at(game: Game, moment: Moment, subjects: Sequence[Any], rules: str) -> None:
    """Trigger what waits for this moment, delayed effects included."""
    add(game, watching(game, moment, subjects, rules))
    for effect, (awaited, battles) in list(game.delayed.items()):
        is_for_outer_battle = 0 < battles < game.battles
        if awaited is moment and not is_for_outer_battle:
            del game.delayed[effect]
            effect.rules = rules
            add(game, [effect])


def replacements(game: Game, happening: Happening, subject: Card | Player) -> Waiting:
    """The replacement effects that are waiting for this."""
    return {
        game.effect_of(card, ability.then).name_it([subject]): ability
        for card in game.in_play()
        for ability in card.printed.text(Replacement)
        if not queries.nullifier(game, card)
        if ability.when.happening is happening and (card, ability) not in game.replacing
        if queries.covers(game, game.effect_of(card), ability.when.subject, subject)
    }


def replace(game: Game, subject: Card | Player, found: Waiting) -> None:
    affected = subject if isinstance(subject, Player) else subject.holder
    if len(found) > 1:
        game.record(Gap.REPLACEMENT_ORDER("403.2(4)", player=affected))
    (effect,) = game.pick(affected, Ask.REPLACEMENT("403.2(4)"), list(found))
    ability = found[effect]
    game.replacing.append((effect.source, ability))
    would = ability.when.happening
    with game.under(Aside.INSTEAD("403.2(4)", subject=subject, would=would, source=effect.source)):
        game.perform(effect, ability.then)
    game.replacing.pop()
