"""What each instruction does, behind `Game.perform`.

`_objects` finds what an instruction acts on, and accounts for whatever does not fit, so that no
verb can pass over a thing in silence.
"""

from collections.abc import Container
from dataclasses import replace
from typing import Any

from engine.kernel import (
    CannotRule,
    IgnoredText,
    Pile,
    Pinned,
    Sum,
    Undetermined,
    counted,
    do_by_hand,
)
from engine.redfaction import queries, zones
from engine.redfaction import vocabulary as v
from engine.redfaction.events import Aside, Ask, Change, Flow, Gap, Why
from engine.redfaction.game import Card, Effect, Game, InForce, Occasion, Player, performing


def carry_out(game: Game, effect: Effect, timing: v.Timing) -> None:
    for instruction in effect.source.printed.at(timing):
        game.perform(effect, instruction)


def apply_text(game: Game, card: Card, timing: v.Timing, occasion: Occasion | None = None) -> None:
    """The text of a card that is in play."""
    if card.printed.at(timing):
        effect = replace(game.effect_of(card), occasion=occasion)
        effect.it = [game.attack.attacker if game.attack else card]
        with game.under(Flow.TEXT(card.rule, card=card)):
            carry_out(game, effect, timing)


@performing.register
def _perform(instruction: v.Instruction, game: Game, effect: Effect) -> None:
    try:
        match instruction:
            case v.Steps(parts):
                for part in parts:
                    game.perform(effect, part)
            case IgnoredText():
                do_by_hand(game, effect.source, effect)
            case v.May(then):
                _may(game, effect, then)
            case v.If():
                _if(game, effect, instruction)
            case _ if shares := _shares(game, effect, instruction):
                _act(game, effect, instruction, shares)
    except Undetermined as lack:
        game.record(Aside.NOTHING(effect.source.rule, why=lack.why))
    zones.check_deaths(game)


def _may(game: Game, effect: Effect, then: v.Instruction) -> None:
    rule = effect.source.rule
    if game.may(_chooser(effect), Ask.MAY(rule, card=effect.source)):
        game.perform(effect, then)
    else:
        game.record(Flow.DECLINES(rule, player=effect.controller))
        _skip(effect, then)


def _if(game: Game, effect: Effect, choice: v.If) -> None:
    met = queries.holds(game, effect, choice.condition)
    queries.explain(game, effect, choice.condition)
    if not met:
        game.record(Aside.NOT_MET(effect.source.rule))
    if then := choice.then if met else choice.otherwise:
        game.perform(effect, then)
    else:
        _skip(effect, choice.then)


def _skip(effect: Effect, instruction: v.Instruction) -> None:
    """If a skipped instruction would have named something, a later "it" means nothing."""
    if v.phrases_in(instruction):
        effect.name_it(())


# What an instruction acts on


def _shares(game: Game, effect: Effect, instruction: v.Instruction) -> dict[Any, int]:
    """Each card or player, with its amount."""
    found, earlier = v.object_of(instruction), replace(effect)
    assert found, instruction
    selector, words = found[0], v.amount_of(instruction)
    things = _objects(game, effect, *found)
    # In "each character gets + the dex of it str", each gets its own, unless "it" came before.
    keeps_it = earlier.it_is_named or (earlier.it and v.amount_is_worded_first(instruction))
    is_own = selector is v.Named.IT or (isinstance(selector, v.Phrase) and not keeps_it)
    if is_own and isinstance(words, v.StatOf) and words.card is v.Named.IT:
        return {thing: _amount(game, replace(effect, it=[thing]), words) for thing in things}
    return dict.fromkeys(things, _amount(game, earlier, words)) if things else {}


def _objects(game: Game, effect: Effect, selector: v.Selector, need: v.Need) -> list[Any]:
    rule = effect.source.rule
    if isinstance(selector, v.Phrase):
        things = queries.on_offer(game, effect, selector, need)
        if selector in effect.targets:
            things = [thing for thing in things if thing is effect.targets[selector]]
        elif selector.quantifier is not v.Quantifier.EACH:
            chooser = _chooser(effect) if len(things) > 1 else effect.controller
            things = list(game.pick(chooser, Ask.THING(rule, card=effect.source), things))
        effect.name_it(things)
    else:
        things = queries.candidates(game, effect, selector)
        if isinstance(selector, Pinned):
            effect.name_it(things)
    if not things:
        game.record(Aside.NOTHING(rule, why=queries.why_none(effect, selector)))
    fitting = [thing for thing in things if queries.fits(game, thing, need)]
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
    amount = queries.amount(game, effect, words)
    queries.explain(game, effect, words)
    return amount


# What an instruction does to its objects, each of which is known to fit


def _act(game: Game, effect: Effect, instruction: v.Instruction, shares: dict[Any, int]) -> None:
    rule = effect.source.rule
    match instruction:
        case v.Apply():
            for card, amount in shares.items():
                _apply(game, effect, instruction, card, amount)
        case v.Deal():
            for card, amount in shares.items():
                if amount > 0:
                    damage(game, card, amount, rule)
                else:
                    _nothing_to(game, card, "damage", "take", rule)
        case v.Heal():
            for card, most in shares.items():
                amount = max(0, min(card.damage, most))
                card.damage -= amount
                game.record(Change.HEALED(rule, card=card, amount=amount, total=card.damage))
        case v.Destroy():
            _remove(game, list(shares), Change.DESTROYED, rule)
        case v.Cancel():
            _remove(game, list(shares), Change.CANCELLED, rule)
        case v.Move(_, to):
            _move(game, effect, list(shares), to)
        case v.Draw():
            _draw(game, shares, rule)
        case v.Discard():
            _discard(game, shares, rule)


def _nothing_to(game: Game, thing: Card | Player, what: str, verb: str, rule: str) -> None:
    game.record(Aside.NOTHING(rule, why=Why.NONE_TO(thing=thing, what=what, verb=verb)))


def _apply(game: Game, effect: Effect, apply: v.Apply, card: Card, share: int) -> None:
    stat, sign, duration = apply.modifier.stat, apply.modifier.sign, apply.duration
    sets, rule = sign == 0, effect.source.rule
    amount = share if sets else sign * share
    how = f"is set to {amount}" if sets else f"gets {amount:+}"
    mixed = any(each.stat is stat and each.sets != sets for each in card.modifiers)
    awaits_room = duration is v.Duration.ROOM and not (game.attack and game.attack.room)
    card.modifiers += (InForce(stat, amount, sets, duration, effect.source, awaits_room),)
    game.record(Change.MODIFIED(rule, stat=_named(stat), card=card, how=how, duration=duration))
    if awaits_room:
        game.record(Gap.NEXT_ROOM(rule, card=card))
    if mixed or (sets and queries.continuous_changes(game, card, stat)):
        game.record(Gap.SET_AND_ADD(rule, card=card))


def _named(stat: v.Stat) -> str:
    return {v.Stat.CHECK: "check", v.Stat.DAMAGE: "damage taken"}.get(stat, stat.upper())


def expire(game: Game, *durations: v.Duration, involved: Container[Card] | None = None) -> None:
    """As a room is left, a change that waits for its room ends only on the cards `involved`."""
    for card in (*game.characters(), *game.rooms()):
        for each in card.modifiers:
            still_waits = each.awaits_room and involved is not None and card not in involved
            if each.duration in durations and not still_waits:
                card.modifiers = tuple(other for other in card.modifiers if other is not each)
                facts = {"stat": _named(each.stat), "duration": each.duration}
                game.record(Flow.EXPIRES(each.source.rule, card=card, source=each.source, **facts))
    zones.check_deaths(game)


def damage(game: Game, card: Card, amount: int, rules: str) -> None:
    change = queries.current(game, card, v.Stat.DAMAGE)
    taken = Sum(amount, "dealt", change.terms, max(0, amount + change.total))
    card.damage += taken.total
    con = queries.current(game, card, v.Stat.CON).total
    game.record(Change.DAMAGED(rules, card=card, amount=shown(taken), total=card.damage, con=con))


def shown(value: Sum) -> str:
    return f"{value.total} ({value})" if value.terms else str(value.total)


def _remove(game: Game, cards: list[Card], event: Change, rule: str) -> None:
    zones.note_last_stats(game, cards)
    for card in cards:
        was_attacking = card.holder and card in card.holder.attackers
        zones.put_away(game, card)
        game.record(event(rule, card=card))
        if was_attacking:
            game.record(Gap.DESTROYED_ATTACKER("7(points) 6.5(6)", card=card))
        else:
            game.record(Gap.SPENT_CARD(rule, spent=card))
    for card in cards:
        zones.discard_nanos(game, card)


def _move(game: Game, effect: Effect, cards: list[Card], to: v.End) -> None:
    rule = effect.source.rule
    lines: dict[Pile[Card], list[Card]] = {}
    for card in cards:
        lines.setdefault(card.pile if card in game.rooms() else game.barracks, []).append(card)
    for pile, movers in lines.items():
        chooser = _chooser(effect) if len(movers) > 1 else effect.controller
        about = Ask.ORDER(rule, card=effect.source)
        for place, card in enumerate(game.order(chooser, about, movers)):
            game.place(card, pile, place if to is v.End.FRONT else None)
            game.record(Change.MOVED(rule, card=card, where=to, pile=pile))


def _draw(game: Game, counts: dict[Player, int], rule: str) -> None:
    zones.note_draw_order(game, counts, rule, f"clockwise from {next(iter(counts))}")
    for player, count in counts.items():
        if count > 0:
            zones.draw(game, player, count, rule)
        else:
            _nothing_to(game, player, "cards", "draw", rule)


def _discard(game: Game, counts: dict[Player, int], rule: str) -> None:
    for player, count in counts.items():
        if count > 0 and player.hand:
            chosen = game.pick(player, Ask.DISCARD(rule, count=count), list(player.hand), count)
            for card in chosen:
                zones.put_away(game, card)
            game.record(Change.DISCARDS(rule, player=player, cards=counted(chosen)))
        else:
            _nothing_to(game, player, "cards", "discard", rule)
