"""Carrying out card text. Each instruction says whether it did anything."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import singledispatch

from engine.kernel.amounts import bounded
from engine.kernel.records import parts_of
from engine.kernel.trace import listed
from engine.wonders import battle, playing, selection, zones
from engine.wonders import vocabulary as v
from engine.wonders.events import Aside, Ask, Change, Flow, Why
from engine.wonders.game import Card, Delayed, Effect, Game, InForce, Player, Stone

#: Card text is carried out under this rule, unless a more particular one applies.
RULE = "403.2(4)"


def perform(game: Game, effect: Effect, instruction: v.Instruction) -> bool:
    effect.done = _perform(instruction, game, effect)
    return effect.done


def targets_in(instruction: v.Instruction) -> Iterator[v.Phrase]:
    phrases = (part for part in parts_of(instruction) if isinstance(part, v.Phrase))
    return (phrase for phrase in phrases if phrase.quantifier is v.Quantifier.TARGET)


def _cards(game: Game, effect: Effect, selector: v.Selector, *, in_play: bool = True) -> list[Card]:
    found = [thing for thing in selection.select(game, effect, selector) if isinstance(thing, Card)]
    found = [card for card in found if card.pile.in_play or not in_play]
    if not found:
        game.record(Aside.NOTHING(RULE))
    return found


@singledispatch
def _perform(instruction: v.Instruction, game: Game, effect: Effect) -> bool:
    raise NotImplementedError(instruction)


@_perform.register
def _steps(steps: v.Steps, game: Game, effect: Effect) -> bool:
    done = [perform(game, effect, part) for part in steps.parts]
    return any(done)


@_perform.register
def _may(may: v.May, game: Game, effect: Effect) -> bool:
    if game.may(effect.controller, Ask.MAY(RULE, effect=effect)):
        return perform(game, effect, may.then)
    game.record(Flow.DECLINES(RULE, player=effect.controller))
    return False


@_perform.register
def _if(choice: v.If, game: Game, effect: Effect) -> bool:
    met = selection.holds(game, effect, choice.condition)
    selection.explain(game, choice.condition)
    if not met:
        game.record(Aside.NOT_MET(RULE))
    then = choice.then if met else choice.otherwise
    return then is not None and perform(game, effect, then)


@_perform.register
def _later(later: v.Later, game: Game, effect: Effect) -> bool:
    waiting = replace(effect, then=later.then, name="later effect")
    game.delayed.append(Delayed(later.moment, waiting))
    game.record(Flow.DELAYED(RULE, moment=later.moment))
    return True


@_perform.register
def _apply(apply: v.Apply, game: Game, effect: Effect) -> bool:
    lasting, subject = apply.lasting, apply.lasting.subject
    is_open = isinstance(subject, v.Phrase) and subject.quantifier is v.Quantifier.ALL
    subjects = selection.select(game, effect, subject)
    if not subjects and not is_open:
        game.record(Aside.NOTHING(RULE))
        return False
    amount = lasting.sign * selection.amount(game, effect, lasting.amount)
    in_force = InForce(lasting, amount, apply.duration, effect, None if is_open else subjects)
    game.in_force.append(in_force)
    rule = {v.Duration.LASTING: RULE, v.Duration.TURN: "403.5(1)"}.get(apply.duration, "403.5(4)")
    on = _all_of(subject) if is_open and isinstance(subject, v.Phrase) else list(subjects)
    game.record(Change.LASTING(rule, subjects=on, what=worded(in_force), duration=apply.duration))
    return True


def _all_of(phrase: v.Phrase) -> str:
    kinds = listed(sorted(f"{kind}s".replace("wonder", "Wonder") for kind in phrase.types))
    words = ["all", *sorted(phrase.filters), phrase.orbital, kinds if phrase.types else "cards"]
    return " ".join(filter(None, words)) + " that fit" * bool(phrase.where or phrase.power)


def worded(each: InForce) -> str:
    detail = each.lasting.detail
    where = {None: "", "here": f" in {each.effect.realm}"}.get(detail, f" in realm {detail}")  # type: ignore[arg-type]
    return {
        v.Trait.POWER: f"{each.amount:+} power",
        v.Trait.POWER_EQUALS: f"power {each.amount}",
        v.Trait.COST: f"{each.amount:+} cost",
        v.Trait.NULLIFIED: "nullified",
        v.Trait.CANNOT_ATTACK: f"cannot attack{where}",
        v.Trait.KEYWORD: str(detail),
        v.Trait.STONE: "a stone",
        v.Trait.LINK: f"a link to {detail}",
        v.Trait.PLAYS_FROM_DECK: "may play from the top of the deck",
    }[each.lasting.trait]


@_perform.register
def _for_player(order: v.ForPlayer, game: Game, effect: Effect) -> bool:
    found = selection.select(game, effect, order.players)
    players = [thing for thing in found if isinstance(thing, Player)]
    count = max(0, selection.amount(game, effect, order.amount))
    if order.verb == "draw":
        return zones.draw_together(game, players, count, RULE)
    if order.verb == "discard":
        chosen = [zones.choose_discards(game, player, count, RULE) for player in players]
        done = [zones.discard(game, *pair, RULE) for pair in zip(players, chosen, strict=True)]
        return any(done)
    for player in players:
        held = order.verb.replace(" ", "_")
        setattr(player, held, total := bounded(getattr(player, held) + count))
        what = order.verb.removesuffix("s") if count == 1 else order.verb
        game.record(Change.GAINS("403.3", player=player, amount=count, what=what, total=total))
    return bool(players and count)


@_perform.register
def _do(do: v.Do, game: Game, effect: Effect) -> bool:
    found = _cards(game, effect, do.cards, in_play=do.verb != "return")
    done = [_do_to(game, do.verb, card) for card in found]
    return any(done)


def _do_to(game: Game, verb: str, card: Card) -> bool:
    if verb == "destroy":
        return zones.destroy(game, card, Change.DESTROYED(RULE, card=card))
    if verb == "return":
        zones.leave(
            game, card, card.owner.hand, Change.RETURNED(RULE, card=card, player=card.owner)
        )
        return True
    was, card.tapped = card.tapped, verb == "tap"
    state = f"{'already ' * (was == card.tapped)}{verb}ped"
    game.record(Change.TURNED("404.4(1)", card=card, state=state))
    return was != card.tapped


@_perform.register
def _move(move: v.Move, game: Game, effect: Effect) -> bool:
    moved = False
    for card in _cards(game, effect, move.cards):
        named = None if move.to == "adjacent" else selection.realm(game, effect, move.to)
        realms = [named] if named else battle.adjacent(game, card)
        about = Ask.REALM(RULE, card=card)
        active = [realm for realm in realms if realm in game.active_realms]
        for realm in game.pick(effect.controller, about, active, why_not=battle.not_adjacent):
            game.place(card, realm.side(card.holder))
            game.record(Change.MOVES(RULE, card=card, realm=realm))
            moved = True
        if not active:
            why = Why.REALM_CLOSED(realm=named or "realm 2", round=game.round)
            game.record(Aside.NO_SUCH_REALM("403(1)", card=card, why=why))
    return moved


@_perform.register
def _put_counters(put: v.PutCounters, game: Game, effect: Effect) -> bool:
    for card in (found := _cards(game, effect, put.cards)):
        card.counters[put.value] += put.count
        game.record(Change.COUNTERS(RULE, card=card, count=put.count, kind=f"{put.value:+}"))
    return bool(found)


@_perform.register
def _add_stone(add: v.AddStone, game: Game, effect: Effect) -> bool:
    realm = selection.realm(game, effect, add.where)
    realm.stones.append(Stone())
    game.record(Change.NEW_STONE("404.3.1(7)", realm=realm))
    return True


@_perform.register
def _attack(attack: v.StartAttack, game: Game, effect: Effect) -> bool:
    player = effect.controller
    realm = None if attack.where is None else selection.realm(game, effect, attack.where)
    if reasons := battle.objections(game, player, realm):
        game.record(Aside.NO_ATTACK(reasons=reasons))
        return False
    battle.fight(game, player, realm or battle.choose_realm(game, player))
    return True


@_perform.register
def _play(play: v.PlayCard, game: Game, effect: Effect) -> bool:
    player, way = effect.controller, playing.Way(play.free, play.as_from_hand)
    found = [c for c in selection.candidates(game, effect, play.card) if isinstance(c, Card)]
    barred = {c: playing.objections(game, player, c, way) for c in found if not c.pile.in_play}
    legal = [card for card, reasons in barred.items() if not reasons]
    about = Ask.CARD(RULE, effect=effect)
    for card in game.pick(player, about, legal, why_not=lambda card: barred.get(card, [])):
        effect.it = [card]
        with game.under(Flow.PLAYS("404.2(2)", player=player, card=card)):
            playing.play(game, player, card, way)
    for card, reasons in () if legal else barred.items():
        game.record(Aside.NOT_PLAYED(card=card, reasons=reasons))
    if not barred:
        game.record(Aside.NOTHING(RULE))
    return bool(legal)
