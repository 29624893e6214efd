"""What each instruction does, behind `Game.perform`. Each says whether it did anything.

`_objects` finds what an instruction acts on, and accounts for whatever does not fit, so that no
verb can pass over a thing in silence.
"""

from dataclasses import replace
from typing import Any

from engine.kernel import IgnoredText, Note, Pinned, bounded, do_by_hand, listed, parts_of
from engine.wonders import battle, playing, queries, zones
from engine.wonders import vocabulary as v
from engine.wonders.events import Aside, Ask, Change, Flow, Gap, Why
from engine.wonders.game import Card, Effect, Game, InForce, Player, Realm, Stage, Stone, performing

#: Card text is carried out under this rule, unless a more particular one applies.
RULE = "403.2(4)"


def _objects(game: Game, effect: Effect, instruction: v.Instruction) -> list[Any]:
    found = v.object_of(instruction)
    assert found, instruction
    selector, need = found
    # A card to be played is chosen later, among those that can be.
    find = _on_offer if isinstance(instruction, v.PlayCard) else _select
    if not (things := find(game, effect, selector)):
        _skip(effect, instruction)
        game.record(Aside.NOTHING(RULE, why=queries.why_none(effect, selector)))
    if need.before_play and not queries.was_in_play(effect, selector):
        need = need.in_any_zone()
    fitting = [thing for thing in things if _fits(thing, need)]
    for thing in (thing for thing in things if thing not in fitting):
        game.record(Aside.UNAFFECTED(RULE, thing=thing, what=need.what, verb=need.verb))
    return fitting


def _on_offer(game: Game, effect: Effect, selector: v.Selector) -> list[Any]:
    """The candidates; or, if a target was named with the action, only that."""
    named = effect.targets.get(selector) if isinstance(selector, v.Phrase) else None
    return [thing for thing in queries.candidates(game, effect, selector) if named in (None, thing)]


def _select(game: Game, effect: Effect, selector: v.Selector) -> list[Any]:
    """The effect's controller chooses, where the text leaves a choice."""
    found = _on_offer(game, effect, selector)
    if v.is_chosen(selector) and selector not in effect.targets:
        found = list(game.pick(effect.controller, Ask.CARD(RULE, effect=effect), found))
    if v.sets_it(selector):
        is_pinned_in_play = isinstance(selector, Pinned) and found[0].pile.in_play
        effect.name_it(found, in_play=is_pinned_in_play or queries.was_in_play(effect, selector))
    return found


def _fits(thing: Card | Player, need: v.Need) -> bool:
    if isinstance(thing, Player):
        return need.players
    any_type = need.types == v.ANY_CARD  # An unknown card need not be named for that.
    return thing.zone in need.zones and (any_type or thing.printed.type in need.types)


def _skip(effect: Effect, instruction: v.Instruction) -> None:
    """If a skipped instruction would have named a card, a later "it" means nothing."""
    objects = (v.object_of(p) for p in parts_of(instruction) if isinstance(p, v.Instruction))
    if any(found and v.sets_it(found[0]) for found in objects):
        effect.name_it(())


def _amount(game: Game, effect: Effect, words: v.Amount) -> int:
    amount = queries.amount(game, effect, words)
    queries.explain(game, effect, words)
    return amount


# Flow, and what acts on a realm


@performing.register
def _steps(steps: v.Steps, game: Game, effect: Effect) -> bool:
    done = [game.perform(effect, part) for part in steps.parts]
    return any(done)


@performing.register
def _ignored_text(_: IgnoredText, game: Game, effect: Effect) -> bool:
    return do_by_hand(game, effect.source, effect)


@performing.register
def _may(may: v.May, game: Game, effect: Effect) -> bool:
    if game.may(effect.controller, Ask.MAY(RULE, effect=effect)):
        return game.perform(effect, may.then)
    game.record(Flow.DECLINES(RULE, player=effect.controller))
    _skip(effect, may.then)
    return False


@performing.register
def _if(choice: v.If, game: Game, effect: Effect) -> bool:
    met = queries.holds(game, effect, choice.condition)
    queries.explain(game, effect, choice.condition)
    if not met:
        game.record(Aside.NOT_MET(RULE))
    if then := choice.then if met else choice.otherwise:
        return game.perform(effect, then)
    _skip(effect, choice.then)
    return False


@performing.register
def _later(later: v.Later, game: Game, effect: Effect) -> bool:
    battles = game.battles if later.moment is v.Moment.END_OF_BATTLE else 0
    waiting = replace(effect, then=later.then, name="later effect", outlives_source=True)
    game.delayed[waiting] = (later.moment, battles)
    game.record(Flow.DELAYED(RULE, moment=later.moment))
    period, is_under_way = {
        v.Moment.END_OF_BATTLE: ("battle", battles),
        v.Moment.TURN_END: ("turn", game.stage is Stage.TURN),
        v.Moment.ROUND_END: ("round", game.stage is not Stage.END_OF_ROUND),
    }.get(later.moment, ("", True))
    if not is_under_way:
        game.record(Gap.NEXT_SUCH(RULE, effect=effect, period=period))
    return True


@performing.register
def _add_stone(add: v.AddStone, game: Game, effect: Effect) -> bool:
    realm = queries.realm_named(game, effect, add.where)
    realm.stones.append(Stone())
    game.record(Change.NEW_STONE(RULE, realm=realm))
    return True


@performing.register
def _attack(attack: v.StartAttack, game: Game, effect: Effect) -> bool:
    player = effect.controller
    realm = None if attack.where is None else queries.realm_named(game, effect, attack.where)
    if reasons := battle.objections(game, player, realm):
        game.record(Aside.NO_ATTACK(reasons=reasons))
        return False
    battle.fight(game, player, realm or battle.choose_realm(game, player))
    return True


# What lasts


@performing.register
def _apply(apply: v.Apply, game: Game, effect: Effect) -> bool:
    words, subject = apply.modifier.amount, apply.subject
    if v.is_quantified(subject, v.Quantifier.ALL):
        _put_in_force(apply, game, effect, _amount(game, effect, words), None)
        _select(game, effect, subject)  # For a later "it".
        return True
    earlier = replace(effect)
    things = _objects(game, effect, apply)
    # In "each wonder gets + the power of it power", each gets its own, unless "it" came before.
    is_own = subject is v.Named.IT or (v.sets_it(subject) and not earlier.it_is_named)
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
    subject, modifier, duration = apply.subject, apply.modifier, apply.duration
    in_force = InForce(subject, modifier, modifier.sign * amount, duration, effect, things)
    game.in_force.append(in_force)
    if modifier.trait is v.Trait.POWER_EQUALS:
        game.power_setters.append(in_force)
    rule = {v.Duration.LASTING: RULE, v.Duration.TURN: "403.5(1)"}.get(duration, "403.5(4)")
    on = _all_of(subject) if not things and isinstance(subject, v.Phrase) else list(things or ())
    game.record(Change.LASTING(rule, subjects=on, what=str(in_force), duration=duration))
    if duration is v.Duration.TURN and game.stage is Stage.BEGINNING_OF_ROUND:
        game.record(Gap.NEXT_SUCH(RULE, effect=effect, period="turn"))


def _all_of(phrase: v.Phrase) -> str:
    kinds = listed(sorted(f"{kind}s".replace("wonder", "Wonder") for kind in phrase.types))
    words = ["all", *sorted(phrase.filters), phrase.orbital, kinds if phrase.types else "cards"]
    if phrase.where or phrase.power:
        words.append("that fit")
    return " ".join(filter(None, words))


# What acts on players


def _players_and_count(
    game: Game, effect: Effect, order: v.Draw | v.Discard | v.Gain
) -> tuple[list[Player], int]:
    players = _objects(game, effect, order)
    return players, max(0, _amount(game, effect, order.amount)) if players else 0


@performing.register
def _draw(draw: v.Draw, game: Game, effect: Effect) -> bool:
    players, count = _players_and_count(game, effect, draw)
    if not count:
        for player in players:
            game.record(Aside.NOTHING(RULE, why=Why.NO_CARDS(player=player, verb="draw")))
    return bool(players) and zones.draw_together(game, players, count, RULE)


@performing.register
def _discard(discard: v.Discard, game: Game, effect: Effect) -> bool:
    players, count = _players_and_count(game, effect, discard)
    for player in players:
        if not count or not player.hand:
            game.record(Aside.NOTHING(RULE, why=Why.NO_CARDS(player=player, verb="discard")))
    chosen = {player: zones.choose_discards(game, player, count, RULE) for player in players}
    for player, cards in chosen.items():
        if zones.discard(game, player, cards, RULE) and len(cards) < count:
            game.record(Gap.PARTLY_DONE(RULE, player=player, count=count))
    return any(0 < count == len(cards) for cards in chosen.values())


@performing.register
def _gain(gain: v.Gain, game: Game, effect: Effect) -> bool:
    players, count = _players_and_count(game, effect, gain)
    held = gain.resource.name.lower()
    what = gain.resource.removesuffix("s") if count == 1 else gain.resource
    for player in players:
        setattr(player, held, total := bounded(getattr(player, held) + count))
        game.record(Change.GAINS("403.3", player=player, amount=count, what=what, total=total))
    return bool(count)


# What acts on cards


@performing.register
def _do(do: v.Do, game: Game, effect: Effect) -> bool:
    if not (cards := _objects(game, effect, do)):
        return False
    if do.verb is v.Verb.DESTROY:
        return zones.destroy(game, {card: Change.DESTROYED(RULE, card=card) for card in cards})
    if do.verb is v.Verb.RETURN:
        zones.note_last_power(game, cards)
        for card in cards:
            note = Change.RETURNED(RULE, card=card, player=card.owner)
            zones.leave(game, card, card.owner.hand, note)
        return True
    tapping = do.verb is v.Verb.TAP
    state = "tapped" if tapping else "untapped"
    turned = [card for card in cards if card.tapped != tapping]
    for card in cards:
        card.tapped = tapping
        said = state if card in turned else f"already {state}"
        game.record(Change.TURNED(RULE, card=card, state=said))
    return bool(turned)


@performing.register
def _move(move: v.Move, game: Game, effect: Effect) -> bool:
    if not (cards := _objects(game, effect, move)):
        return False
    named = None if move.to is v.Nearby.ADJACENT else queries.realm_named(game, effect, move.to)
    moved = [_move_card(game, effect, card, named) for card in cards]
    return any(moved)


def _move_card(game: Game, effect: Effect, card: Card, named: Realm | None) -> bool:
    def why_not(realm: Realm) -> list[Note]:
        return [(Why.NOT_NAMED if named else Why.NOT_ADJACENT)(RULE, realm=realm)]

    realms = [named] if named else queries.adjacent(game, card)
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


@performing.register
def _put_counters(put: v.PutCounters, game: Game, effect: Effect) -> bool:
    cards = _objects(game, effect, put)
    for card in cards:
        card.counters[put.value] += put.count
        game.record(Change.COUNTERS(RULE, card=card, count=put.count, kind=f"{put.value:+}"))
    return bool(cards)


@performing.register
def _play(play: v.PlayCard, game: Game, effect: Effect) -> bool:
    """Play one card or, if the text is about several, each in the order that the player picks."""
    if not (cards := _objects(game, effect, play)):
        return False
    permission, played = playing.Permission(play.free, play.as_from_hand), []
    while cards and (card := _choose_to_play(game, effect, cards, permission)):
        played.append(card)
        piles = {other: other.pile for other in cards if other is not card}
        with game.under(Flow.PLAYS("404.2(2)", player=effect.controller, card=card)):
            playing.play(game, effect.controller, card, permission)
        cards = [c for c in piles if c.pile is piles[c] and not v.is_chosen(play.card)]
    if v.sets_it(play.card):
        effect.name_it(played)
    return bool(played)


def _choose_to_play(
    game: Game, effect: Effect, cards: list[Card], permission: playing.Permission
) -> Card | None:
    player, about = effect.controller, Ask.CARD(RULE, effect=effect)
    barred = {card: playing.objections(game, player, card, permission) for card in cards}
    if legal := [card for card, reasons in barred.items() if not reasons]:
        return game.pick(player, about, legal, why_not=lambda card: barred.get(card, []))[0]
    for card, reasons in barred.items():
        game.record(Aside.NOT_PLAYED(card=card, reasons=reasons))
    return None
