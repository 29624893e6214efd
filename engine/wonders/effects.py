"""Carrying out card text. Each instruction says whether it did anything.

`perform` is the one way in. It finds what an instruction acts on, and accounts for whatever does
not fit, so that no verb can pass over a thing in silence.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import singledispatch
from typing import Any

from engine.kernel import Note, Undetermined, bounded, listed, parts_of
from engine.wonders import battle, playing, scope, selection, zones
from engine.wonders import vocabulary as v
from engine.wonders.events import Aside, Ask, Change, Flow, Gap, Why
from engine.wonders.game import Card, Delayed, Effect, Game, InForce, Player, Realm, Stage, Stone

#: Card text is carried out under this rule, unless a more particular one applies.
RULE = "403.2(4)"


def perform(game: Game, effect: Effect, instruction: v.Instruction) -> bool:
    did_so = effect.done
    try:
        done = _perform(instruction, game, effect)
    except Undetermined as lack:
        game.record(Aside.NOTHING(RULE, why=lack.why))
        done = False
    # A second "if you do" is about the same deed as the first.
    asks_so = isinstance(instruction, v.If) and isinstance(instruction.condition, v.DidSo)
    effect.done = did_so if asks_so else done
    return done


def targets_in(*instructions: v.Instruction) -> Iterator[v.Phrase]:
    phrases = (part for part in parts_of(instructions) if isinstance(part, v.Phrase))
    return (phrase for phrase in phrases if phrase.quantifier is v.Quantifier.TARGET)


@singledispatch
def _perform(instruction: v.Instruction, game: Game, effect: Effect) -> bool:
    things = _objects(instruction, game, effect)
    return bool(things) and _act(instruction, game, effect, things)


def _objects(instruction: v.Instruction, game: Game, effect: Effect) -> list[Any]:
    found = scope.object_of(instruction)
    assert found, instruction
    selector, need = found
    # A card to be played is chosen later, among those that can be.
    find = selection.on_offer if isinstance(instruction, v.PlayCard) else selection.select
    if not (things := find(game, effect, selector)):
        _pass_over(effect, instruction)
        game.record(Aside.NOTHING(RULE, why=selection.why_none(effect, selector)))
    if need.waits and not selection.was_in_play(effect, selector):
        need = need._replace(zones=scope.ANYWHERE)
    fitting = [thing for thing in things if _fits(thing, need)]
    for thing in (thing for thing in things if thing not in fitting):
        game.record(Aside.UNAFFECTED(RULE, thing=thing, what=need.what, verb=need.verb))
    return fitting


def _fits(thing: Card | Player, need: scope.Need) -> bool:
    if isinstance(thing, Player):
        return need.players
    any_type = need.types == scope.ANY_CARD  # An unknown card need not be named for that.
    return thing.zone in need.zones and (any_type or thing.printed.type in need.types)


def _pass_over(effect: Effect, instruction: v.Instruction) -> None:
    """If it would have named a card, a later "it" must not fall back on an earlier one."""
    objects = (scope.object_of(p) for p in parts_of(instruction) if isinstance(p, v.Instruction))
    if any(found and selection.names_anew(found[0]) for found in objects):
        effect.name_it(())


def _amount(game: Game, effect: Effect, words: v.Amount) -> int:
    amount = selection.amount(game, effect, words)
    selection.explain(game, effect, words)
    return amount


# Flow, and what acts on a realm


@_perform.register
def _steps(steps: v.Steps, game: Game, effect: Effect) -> bool:
    done = [perform(game, effect, part) for part in steps.parts]
    return any(done)


@_perform.register
def _may(may: v.May, game: Game, effect: Effect) -> bool:
    if game.may(effect.controller, Ask.MAY(RULE, effect=effect)):
        return perform(game, effect, may.then)
    game.record(Flow.DECLINES(RULE, player=effect.controller))
    _pass_over(effect, may.then)
    return False


@_perform.register
def _if(choice: v.If, game: Game, effect: Effect) -> bool:
    met = selection.holds(game, effect, choice.condition)
    selection.explain(game, effect, choice.condition)
    if not met:
        game.record(Aside.NOT_MET(RULE))
    if then := choice.then if met else choice.otherwise:
        return perform(game, effect, then)
    _pass_over(effect, choice.then)
    return False


@_perform.register
def _later(later: v.Later, game: Game, effect: Effect) -> bool:
    waiting = replace(effect, then=later.then, name="later effect")
    battles = game.battles if later.moment is v.Moment.END_OF_BATTLE else 0
    game.delayed.append(Delayed(later.moment, waiting, battles))
    game.record(Flow.DELAYED(RULE, moment=later.moment))
    period, is_under_way = {
        v.Moment.END_OF_BATTLE: ("battle", battles),
        v.Moment.TURN_END: ("turn", game.stage is Stage.TURN),
        v.Moment.ROUND_END: ("round", game.stage is not Stage.END_OF_ROUND),
    }.get(later.moment, ("", True))
    if not is_under_way:
        game.record(Gap.NEXT_SUCH(RULE, effect=effect, period=period))
    return True


@_perform.register
def _add_stone(add: v.AddStone, game: Game, effect: Effect) -> bool:
    realm = selection.realm(game, effect, add.where)
    realm.stones.append(Stone())
    game.record(Change.NEW_STONE(RULE, realm=realm))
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


# What lasts


@_perform.register
def _apply(apply: v.Apply, game: Game, effect: Effect) -> bool:
    words, subject = apply.lasting.amount, apply.lasting.subject
    if getattr(subject, "quantifier", None) is v.Quantifier.ALL:
        _put_in_force(apply, game, effect, _amount(game, effect, words), None)
        selection.select(game, effect, subject)  # For a later "it".
        return True
    earlier = replace(effect)
    things = _objects(apply, game, effect)
    # In "each wonder gets + the power of it power", each gets its own, unless "it" came before.
    is_own = subject is v.Named.IT or (selection.names_anew(subject) and not earlier.it_is_named)
    if is_own and getattr(words, "card", None) is v.Named.IT:
        shares = [(_amount(game, replace(effect, it=[each]), words), [each]) for each in things]
    else:
        shares = [(_amount(game, earlier, words), things)] if things else []
    for amount, on in shares:
        _put_in_force(apply, game, effect, amount, on)
    return bool(things)


def _put_in_force(
    apply: v.Apply, game: Game, effect: Effect, amount: int, things: list[Any] | None
) -> None:
    lasting, subject = apply.lasting, apply.lasting.subject
    in_force = InForce(lasting, lasting.sign * amount, apply.duration, effect, things)
    game.in_force.append(in_force)
    if lasting.trait is v.Trait.POWER_EQUALS:
        game.by_age.append(in_force)
    rule = {v.Duration.LASTING: RULE, v.Duration.TURN: "403.5(1)"}.get(apply.duration, "403.5(4)")
    on = _all_of(subject) if not things and isinstance(subject, v.Phrase) else list(things or ())
    game.record(Change.LASTING(rule, subjects=on, what=worded(in_force), duration=apply.duration))
    if apply.duration is v.Duration.TURN and game.stage is Stage.BEGINNING_OF_ROUND:
        game.record(Gap.NEXT_SUCH(RULE, effect=effect, period="turn"))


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


# What acts on cards and players, each of which is known to fit


@singledispatch
def _act(instruction: v.Instruction, game: Game, effect: Effect, things: list[Any]) -> bool:
    raise NotImplementedError(instruction)


@_act.register(v.ForPlayer)
def _for_player(order: v.ForPlayer, game: Game, effect: Effect, players: list[Player]) -> bool:
    count = max(0, _amount(game, effect, order.amount))
    if order.verb in ("draw", "discard"):
        for player in players:
            if not count or (order.verb == "discard" and not player.hand):
                game.record(Aside.NOTHING(RULE, why=Why.NO_CARDS(player=player, verb=order.verb)))
        return (zones.draw_together if order.verb == "draw" else _discard)(
            game, players, count, RULE
        )
    for player in players:
        held = order.verb.replace(" ", "_")
        setattr(player, held, total := bounded(getattr(player, held) + count))
        what = order.verb.removesuffix("s") if count == 1 else order.verb
        game.record(Change.GAINS("403.3", player=player, amount=count, what=what, total=total))
    return bool(count)


def _discard(game: Game, players: list[Player], count: int, rule: str) -> bool:
    chosen = {player: zones.choose_discards(game, player, count, rule) for player in players}
    for player, cards in chosen.items():
        if zones.discard(game, player, cards, rule) and len(cards) < count:
            game.record(Gap.PARTLY_DONE(rule, player=player, count=count))
    return any(0 < count == len(cards) for cards in chosen.values())


@_act.register(v.Do)
def _do(do: v.Do, game: Game, effect: Effect, cards: list[Card]) -> bool:
    if do.verb == "destroy":
        return zones.destroy(game, {card: Change.DESTROYED(RULE, card=card) for card in cards})
    if do.verb == "return":
        zones.note_last_power(game, cards)
        for card in cards:
            note = Change.RETURNED(RULE, card=card, player=card.owner)
            zones.leave(game, card, card.owner.hand, note)
        return True
    turned = [card for card in cards if card.tapped != (do.verb == "tap")]
    for card in cards:
        card.tapped = do.verb == "tap"
        state = f"{'already ' * (card not in turned)}{do.verb}ped"
        game.record(Change.TURNED(RULE, card=card, state=state))
    return bool(turned)


@_act.register(v.Move)
def _move(move: v.Move, game: Game, effect: Effect, cards: list[Card]) -> bool:
    named = None if move.to == "adjacent" else selection.realm(game, effect, move.to)
    moved = [_move_card(game, effect, card, named) for card in cards]
    return any(moved)


def _move_card(game: Game, effect: Effect, card: Card, named: Realm | None) -> bool:
    def why_not(realm: Realm) -> list[Note]:
        return [(Why.NOT_NAMED if named else Why.NOT_ADJACENT)(RULE, realm=realm)]

    realms = [named] if named else battle.adjacent(game, card)
    if named is game.realm_of(card):
        game.record(Aside.STAYS(RULE, card=card, why=Why.ALREADY_THERE(realm=named)))
    elif not realms or realms[0] not in game.active_realms:
        game.record(Gap.CLOSED_REALM("403.1(1)", card=card))
    else:
        (realm,) = game.pick(effect.controller, Ask.REALM(RULE, card=card), realms, 1, why_not)
        game.place(card, realm.side(card.holder))
        game.record(Change.MOVES(RULE, card=card, realm=realm))
        return True
    return False


@_act.register(v.PutCounters)
def _put_counters(put: v.PutCounters, game: Game, effect: Effect, cards: list[Card]) -> bool:
    for card in cards:
        card.counters[put.value] += put.count
        game.record(Change.COUNTERS(RULE, card=card, count=put.count, kind=f"{put.value:+}"))
    return True


@_act.register(v.PlayCard)
def _play(play: v.PlayCard, game: Game, effect: Effect, cards: list[Card]) -> bool:
    """One of them or, if the text is about several, each in the order that the player picks."""
    way, played = playing.Way(play.free, play.as_from_hand), []
    while cards and (card := _choose_to_play(game, effect, cards, way)):
        played.append(card)
        piles = {other: other.pile for other in cards if other is not card}
        with game.under(Flow.PLAYS("404.2(2)", player=effect.controller, card=card)):
            playing.play(game, effect.controller, card, way)
        cards = [c for c in piles if c.pile is piles[c] and not selection.is_one(play.card)]
    if selection.names_anew(play.card):
        effect.name_it(played)
    return bool(played)


def _choose_to_play(game: Game, effect: Effect, cards: list[Card], way: playing.Way) -> Card | None:
    player, about = effect.controller, Ask.CARD(RULE, effect=effect)
    barred = {card: playing.objections(game, player, card, way) for card in cards}
    if legal := [card for card, reasons in barred.items() if not reasons]:
        return game.pick(player, about, legal, why_not=lambda card: barred.get(card, []))[0]
    for card, reasons in barred.items():
        game.record(Aside.NOT_PLAYED(card=card, reasons=reasons))
    return None
