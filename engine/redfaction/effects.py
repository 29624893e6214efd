"""Carrying out card text.

`_perform` is the one way in. It finds what an instruction acts on, and accounts for whatever does
not fit, so that no verb can pass over a thing in silence.
"""

from __future__ import annotations

from collections.abc import Container
from dataclasses import replace
from functools import singledispatch
from typing import Any

from engine.kernel import CannotRule, Pile, Undetermined, counted, parts_of
from engine.redfaction import combat, decks, scope, selection, values
from engine.redfaction import vocabulary as v
from engine.redfaction.events import Aside, Ask, Change, Flow, Gap, Why
from engine.redfaction.game import Card, Effect, Game, Modifier, Occasion, Player

_RULES = {
    v.CardType.ROOM: "3(rooms)",
    v.CardType.CHARACTER: "3(characters)",
    v.CardType.EVENT: "3(events)",
    v.CardType.INTERRUPT: "3(interrupts)",
    v.CardType.NANO: "3(nano-enhancements)",
}
#: What an instruction acts on, each with its amount.
Shares = dict[Any, int]


def rule_of(card: Card) -> str:
    return _RULES[card.printed.type]


def texts(card: Card, timing: v.Timing) -> list[v.Instruction]:
    return [text.then for text in card.printed.texts if text.timing is timing]


def _phrases(text: object) -> dict[v.Phrase, scope.Need]:
    objects = filter(None, map(scope.object_of, parts_of(text)))
    return {words: need for words, need in objects if isinstance(words, v.Phrase)}


def targets_of(card: Card) -> dict[v.Phrase, scope.Need]:
    phrases = _phrases(tuple(texts(card, v.Timing.EFFECT)))
    return {phrase: need for phrase, need in phrases.items() if phrase.quantifier == "target"}


def carry_out(game: Game, effect: Effect, timing: v.Timing) -> None:
    for instruction in texts(effect.source, timing):
        _perform(game, effect, instruction)


def apply_text(game: Game, card: Card, timing: v.Timing, occasion: Occasion | None = None) -> None:
    """The text of a card that is in play."""
    if texts(card, timing):
        effect = replace(game.effect_of(card), occasion=occasion)
        effect.it = [game.attack.attacker if game.attack else card]
        with game.under(Flow.TEXT(rule_of(card), card=card)):
            carry_out(game, effect, timing)


def _perform(game: Game, effect: Effect, instruction: v.Instruction) -> None:
    try:
        _follow(instruction, game, effect)
    except Undetermined as lack:
        game.record(Aside.NOTHING(rule_of(effect.source), why=lack.why))
    combat.check_deaths(game)


@singledispatch
def _follow(instruction: v.Instruction, game: Game, effect: Effect) -> None:
    """Those that act on cards or players."""
    found, earlier = scope.object_of(instruction), replace(effect)
    assert found, instruction
    things, words = _objects(game, effect, *found), getattr(instruction, "amount", 0)
    # In "each character gets + the dex of it str", each gets its own, unless "it" came before.
    keeps_it = earlier.it_is_named or (earlier.it and isinstance(instruction, v.Deal | v.ForPlayer))
    is_own = found[0] is v.Named.IT or (isinstance(found[0], v.Phrase) and not keeps_it)
    if is_own and getattr(words, "card", None) is v.Named.IT:
        shares = {thing: _amount(game, replace(effect, it=[thing]), words) for thing in things}
    else:
        shares = dict.fromkeys(things, _amount(game, earlier, words)) if things else {}
    if shares:
        _act(instruction, game, effect, shares)


def _objects(game: Game, effect: Effect, selector: v.Selector, need: scope.Need) -> list[Any]:
    rule = rule_of(effect.source)
    if isinstance(selector, v.Phrase):
        things = selection.on_offer(game, effect, selector, need)
        if selector in effect.targets:
            things = [thing for thing in things if thing is effect.targets[selector]]
        elif selector.quantifier != "each":
            chooser = _chooser(effect) if things[1:] else effect.controller
            things = list(game.pick(chooser, Ask.THING(rule, card=effect.source), things))
        effect.name_it(things)
    else:
        things = selection.candidates(game, effect, selector)
    if not things:
        game.record(Aside.NOTHING(rule, why=selection.why_none(effect, selector)))
    fitting = [thing for thing in things if selection.fits(game, thing, need)]
    for thing in (thing for thing in things if thing not in fitting):
        game.record(Aside.UNAFFECTED(rule, thing=thing, what=need.what, verb=need.verb))
    return fitting


def _chooser(effect: Effect) -> Player:
    if effect.controller.lost:
        raise CannotRule(
            f"{effect.controller} played {effect.source} and is eliminated. "
            "The book does not say who makes its choices now."
        )
    return effect.controller


def _amount(game: Game, effect: Effect, words: v.Amount) -> int:
    amount = selection.amount(game, effect, words)
    selection.explain(game, effect, words, rule_of(effect.source))
    return amount


# Flow


@_follow.register
def _steps(steps: v.Steps, game: Game, effect: Effect) -> None:
    for part in steps.parts:
        _perform(game, effect, part)


@_follow.register
def _may(may: v.May, game: Game, effect: Effect) -> None:
    rule = rule_of(effect.source)
    if game.may(_chooser(effect), Ask.MAY(rule, card=effect.source)):
        _perform(game, effect, may.then)
    else:
        game.record(Flow.DECLINES(rule, player=effect.controller))
        _pass_over(effect, may.then)


@_follow.register
def _if(choice: v.If, game: Game, effect: Effect) -> None:
    met, rule = selection.holds(game, effect, choice.condition), rule_of(effect.source)
    selection.explain(game, effect, choice.condition, rule)
    if not met:
        game.record(Aside.NOT_MET(rule))
    if then := choice.then if met else choice.otherwise:
        _perform(game, effect, then)
    else:
        _pass_over(effect, choice.then)


def _pass_over(effect: Effect, instruction: v.Instruction) -> None:
    """If it would have named something, a later "it" must not fall back on an earlier thing."""
    if _phrases(instruction):
        effect.name_it(())


# What acts on cards and players, each of which is known to fit


@singledispatch
def _act(instruction: v.Instruction, game: Game, effect: Effect, shares: Shares) -> None:
    raise NotImplementedError(instruction)


@_act.register(v.Modify)
def _modify(modify: v.Modify, game: Game, effect: Effect, shares: Shares) -> None:
    stat, sets, rule, duration = (
        modify.stat,
        not modify.sign,
        rule_of(effect.source),
        modify.duration,
    )
    for card, share in shares.items():
        amount = (modify.sign or 1) * share
        how = f"is set to {amount}" if sets else f"gets {amount:+}"
        earlier = [modifier for modifier in card.modifiers if modifier.stat is stat]
        waits = duration is v.Duration.ROOM and not (game.attack and game.attack.room)
        card.modifiers += (Modifier(stat, amount, sets, duration, effect.source, waits),)
        game.record(Change.MODIFIED(rule, stat=_named(stat), card=card, how=how, duration=duration))
        if waits:
            game.record(Gap.NEXT_ROOM(rule, card=card))
        mixed = any(modifier.sets != sets for modifier in earlier)
        if mixed or (sets and values.standing(game, card, stat)):
            game.record(Gap.SET_AND_ADD(rule, card=card))


def _named(stat: v.Stat) -> str:
    return {v.Stat.CHECK: "check", v.Stat.DAMAGE: "damage taken"}.get(stat, stat.upper())


def expire(game: Game, *durations: v.Duration, involved: Container[Card] | None = None) -> None:
    """As a room is left, a change that waits for its room ends only on the cards `involved`."""
    for card in (*game.characters(), *game.rooms()):
        for each in card.modifiers:
            still_waits = each.waits and involved is not None and card not in involved
            if each.duration in durations and not still_waits:
                card.modifiers = tuple(other for other in card.modifiers if other is not each)
                facts = {
                    "stat": _named(each.stat),
                    "source": each.source,
                    "duration": each.duration,
                }
                game.record(Flow.EXPIRES(rule_of(each.source), card=card, **facts))
    combat.check_deaths(game)


@_act.register(v.Deal)
def _deal(deal: v.Deal, game: Game, effect: Effect, shares: Shares) -> None:
    rule = rule_of(effect.source)
    for card, amount in shares.items():
        if amount > 0:
            combat.damage(game, card, amount, rule)
        else:
            game.record(
                Aside.NOTHING(rule, why=Why.NONE_TO(thing=card, what="damage", verb="take"))
            )


@_act.register(v.Heal)
def _heal(heal: v.Heal, game: Game, effect: Effect, shares: Shares) -> None:
    for card, share in shares.items():
        amount = max(0, min(card.damage, share))
        card.damage -= amount
        game.record(
            Change.HEALED(rule_of(effect.source), card=card, amount=amount, total=card.damage)
        )


@_act.register(v.Do)
def _do(do: v.Do, game: Game, effect: Effect, shares: Shares) -> None:
    cards, rule = list(shares), rule_of(effect.source)
    if do.verb.startswith("to the"):
        _move(game, effect, cards, do.verb)
        return
    values.note_last_stats(game, cards)
    for card in cards:
        was_attacking = card.holder and card in card.holder.attackers
        decks.put_away(game, card)
        game.record(
            (Change.CANCELLED if do.verb == "cancel" else Change.DESTROYED)(rule, card=card)
        )
        if was_attacking:
            game.record(Gap.DESTROYED_ATTACKER("7(points) 6.5(6)", card=card))
        else:
            game.record(Gap.SPENT_CARD(rule, spent=card))
    for card in cards:
        decks.discard_nanos(game, card)


def _move(game: Game, effect: Effect, cards: list[Card], where: str) -> None:
    """A room moves within its base, and a character to the Barracks line."""
    rule = rule_of(effect.source)
    lines: dict[Pile[Card], list[Card]] = {}
    for card in cards:
        lines.setdefault(card.pile if card in game.rooms() else game.barracks, []).append(card)
    for pile, movers in lines.items():
        chooser = _chooser(effect) if movers[1:] else effect.controller
        about = Ask.ORDER(rule, card=effect.source)
        for place, card in enumerate(game.order(chooser, about, movers)):
            game.place(card, pile, place if where == "to the front" else None)
            game.record(Change.MOVED(rule, card=card, where=where, pile=pile))


@_act.register(v.ForPlayer)
def _for_player(order: v.ForPlayer, game: Game, effect: Effect, shares: Shares) -> None:
    rule = rule_of(effect.source)
    if order.verb == "draw":
        decks.note_draw_order(game, shares, rule, f"clockwise from {next(iter(shares))}")
    for player, count in shares.items():
        if count <= 0 or (order.verb == "discard" and not player.hand):
            why = Why.NONE_TO(thing=player, what="cards", verb=order.verb)
            game.record(Aside.NOTHING(rule, why=why))
        elif order.verb == "draw":
            decks.draw(game, player, count, rule)
        else:
            chosen = game.pick(player, Ask.DISCARD(rule, count=count), list(player.hand), count)
            for card in chosen:
                decks.put_away(game, card)
            game.record(Change.DISCARDS(rule, player=player, cards=counted(chosen)))
