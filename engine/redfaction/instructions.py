"""Carrying out card text."""

from __future__ import annotations

from collections.abc import Iterator
from functools import singledispatch
from typing import Any

from engine.kernel.pieces import counted
from engine.kernel.records import parts_of
from engine.redfaction import combat, decks, selection, values
from engine.redfaction import vocabulary as v
from engine.redfaction.events import Aside, Ask, Change, Flow, Gap
from engine.redfaction.game import Card, Effect, Game, Modifier, Player

_RULES = {
    v.CardType.ROOM: "3(rooms)",
    v.CardType.CHARACTER: "3(characters)",
    v.CardType.EVENT: "3(events)",
    v.CardType.INTERRUPT: "3(interrupts)",
    v.CardType.NANO: "3(nano-enhancements)",
}


def rule_of(card: Card) -> str:
    return _RULES[card.printed.type]


def texts(card: Card, timing: v.Timing) -> list[v.Instruction]:
    return [text.then for text in card.printed.texts if text.timing is timing]


def targets_of(card: Card) -> Iterator[v.Phrase]:
    parts = parts_of(tuple(texts(card, v.Timing.EFFECT)))
    return (part for part in parts if isinstance(part, v.Phrase) and part.quantifier == "target")


def carry_out(game: Game, effect: Effect, timing: v.Timing) -> None:
    for instruction in texts(effect.source, timing):
        _perform(instruction, game, effect)
        combat.check_deaths(game)


def apply_text(game: Game, card: Card, timing: v.Timing) -> None:
    """The text of a card that is in play."""
    if card.pile.in_play and texts(card, timing):
        effect = game.effect_of(card)
        effect.it = [game.attack.attacker] if game.attack else []
        with game.under(Flow.TEXT(rule_of(card), card=card)):
            carry_out(game, effect, timing)


def _select(game: Game, effect: Effect, selector: v.Selector, kind: type) -> list[Any]:
    found, rule = selection.candidates(game, effect, selector), rule_of(effect.source)
    if isinstance(selector, v.Phrase):
        if selector.quantifier == "target" and effect.targets:
            named = effect.targets.pop(0)
            found = [named] if named in found else []
        elif selector.quantifier != "each":
            found = list(game.pick(effect.controller, Ask.THING(rule, card=effect.source), found))
        effect.it = found
    present = [t for t in found if isinstance(t, kind) and _is_present(game, t)]
    if not present:
        game.record(Aside.NOTHING(rule))
    return present


def _is_present(game: Game, thing: Any) -> bool:
    return (
        not thing.lost if isinstance(thing, Player) else thing.pile.in_play or thing in game.stack
    )


@singledispatch
def _perform(instruction: v.Instruction, game: Game, effect: Effect) -> None:
    raise NotImplementedError(instruction)


@_perform.register
def _steps(steps: v.Steps, game: Game, effect: Effect) -> None:
    for part in steps.parts:
        _perform(part, game, effect)
        combat.check_deaths(game)


@_perform.register
def _may(may: v.May, game: Game, effect: Effect) -> None:
    rule = rule_of(effect.source)
    if game.may(effect.controller, Ask.MAY(rule, card=effect.source)):
        _perform(may.then, game, effect)
    else:
        game.record(Flow.DECLINES(rule, player=effect.controller))
        _skip(effect, may.then)


def _skip(effect: Effect, instruction: v.Instruction | None) -> None:
    """The targets of text that is not carried out are not left for the text after it."""
    parts = parts_of(instruction)
    del effect.targets[: sum(getattr(part, "quantifier", None) == "target" for part in parts)]


@_perform.register
def _if(choice: v.If, game: Game, effect: Effect) -> None:
    if selection.holds(game, effect, choice.condition):
        _perform(choice.then, game, effect)
        _skip(effect, choice.otherwise)
        return
    game.record(Aside.NOT_MET(rule_of(effect.source)))
    _skip(effect, choice.then)
    if choice.otherwise:
        _perform(choice.otherwise, game, effect)


@_perform.register
def _modify(modify: v.Modify, game: Game, effect: Effect) -> None:
    stat, sets, rule = modify.stat, not modify.sign, rule_of(effect.source)
    cards = _select(game, effect, modify.cards, Card)
    amount = (modify.sign or 1) * selection.amount(game, effect, modify.amount)
    how = f"is set to {amount}" if sets else f"gets {amount:+}"
    for card in cards:
        earlier = [modifier for modifier in card.modifiers if modifier.stat is stat]
        card.modifiers += (Modifier(stat, amount, sets, modify.duration, str(effect.source)),)
        game.record(
            Change.MODIFIED(rule, stat=_named(stat), card=card, how=how, duration=modify.duration)
        )
        mixed = any(modifier.sets != sets for modifier in earlier)
        if mixed or (sets and values.standing(game, card, stat)):
            game.record(Gap.SET_AND_ADD(rule, card=card))


def _named(stat: v.Stat) -> str:
    return {v.Stat.CHECK: "check", v.Stat.DAMAGE: "damage taken"}.get(stat, stat.upper())


def expire(game: Game, *durations: v.Duration) -> None:
    for card in (*game.characters(), *game.rooms()):
        ended = [modifier for modifier in card.modifiers if modifier.duration in durations]
        card.modifiers = tuple(m for m in card.modifiers if m.duration not in durations)
        for modifier in ended:
            game.record(Flow.EXPIRES("6", stat=_named(modifier.stat), card=card))
    combat.check_deaths(game)


@_perform.register
def _deal(deal: v.Deal, game: Game, effect: Effect) -> None:
    cards = _select(game, effect, deal.cards, Card)
    amount = selection.amount(game, effect, deal.amount)
    for card in (card for card in cards if card in game.characters()):
        combat.damage(game, card, amount, rule_of(effect.source))


@_perform.register
def _heal(heal: v.Heal, game: Game, effect: Effect) -> None:
    for card in _select(game, effect, heal.cards, Card):
        amount = max(0, min(card.damage, selection.amount(game, effect, heal.amount)))
        card.damage -= amount
        game.record(
            Change.HEALED(rule_of(effect.source), card=card, amount=amount, total=card.damage)
        )


@_perform.register
def _do(do: v.Do, game: Game, effect: Effect) -> None:
    rule = rule_of(effect.source)
    for card in _select(game, effect, do.cards, Card):
        if do.verb in ("destroy", "cancel") and (card in game.stack) == (do.verb == "cancel"):
            was_attacking = card.holder and card in card.holder.attackers
            decks.put_away(game, card)
            game.record(
                (Change.CANCELLED if do.verb == "cancel" else Change.DESTROYED)(rule, card=card)
            )
            if was_attacking:
                game.record(Gap.DESTROYED_ATTACKER("7(points) 6.5(6)", card=card))
            decks.discard_nanos(game, card)
        elif do.verb.startswith("to the") and card in game.characters():
            game.place(card, game.barracks, 0 if do.verb == "to the front" else None)
            game.record(Change.MOVED(rule, card=card, where=do.verb))
        else:
            game.record(Aside.NOTHING(rule))


@_perform.register
def _for_player(order: v.ForPlayer, game: Game, effect: Effect) -> None:
    rule = rule_of(effect.source)
    for player in _select(game, effect, order.players, Player):
        count = max(0, selection.amount(game, effect, order.amount))
        if order.verb == "draw":
            decks.draw(game, player, count, rule)
            continue
        chosen = game.pick(player, Ask.DISCARD(rule, count=count), list(player.hand), count)
        for card in chosen:
            decks.put_away(game, card)
        game.record(Change.DISCARDS(rule, player=player, cards=counted(chosen)))
