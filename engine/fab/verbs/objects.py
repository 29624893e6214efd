"""Instructions that change an object's state, or a player's assets."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from dataclasses import replace

from engine.fab import assets, conditions, damage, defending, properties, selection, triggers, zones
from engine.fab import vocabulary as v
from engine.fab.events import Ask, Change, Flow, Why
from engine.fab.game import Game
from engine.fab.objects import Card, Effect, Held, Occurrence
from engine.fab.verbs.cards import nothing_for
from engine.fab.verbs.dispatch import perform, performing, possible, uses_up
from engine.fab.vocabulary import Verb
from engine.fab.vocabulary.words import COLORS
from engine.kernel import CannotRule, Number
from engine.kernel.pieces import counted, so_many_counters

_AT_END_PHASE = v.Pattern(Verb.END_PHASE)
_UNSHARPEN = v.Delayed(_AT_END_PHASE, v.Counters(None, "+1 power", v.Named.IT, adding=False))
_GIVE_BACK = v.Delayed(_AT_END_PHASE, v.Move("put", v.Named.IT, "hand"))


def _usable(game: Game, effect: Effect, verb: str) -> selection.Usable:
    tests: dict[str, selection.Usable] = {
        "tap": lambda card: card.home is not None and not card.tapped,
        "untap": lambda card: card.tapped,
        "turn face-up": lambda card: not card.is_public,
        "turn face-down": lambda card: card.is_public and card.pile is not game.gone,
        "equip": lambda card: zones.equipment_zone(game, card, effect.actor) is not None,
        "defend with": lambda card: not defending.barred(game, [card]),
    }
    return tests.get(verb, lambda card: True)


@possible.register
def _can_do(do: v.Do, game: Game, effect: Effect) -> bool:
    return do.verb == "search for" or selection.is_available(
        game, effect, do.things, _usable(game, effect, do.verb)
    )


@uses_up.register
def _tapped(do: v.Do, game: Game, effect: Effect) -> list[list[Card]]:
    usable = _usable(game, effect, do.verb)
    return selection.needs(game, effect, do.things, usable) if do.verb == "tap" else []


@performing.register
def _do(do: v.Do, game: Game, effect: Effect) -> bool:
    things, usable = do.things, _usable(game, effect, do.verb)
    if do.verb == "search for" and isinstance(things, v.Phrase):  # A search may fail (8.5.19a).
        things = replace(things, up_to=True)
    cards = selection.select(game, effect, things, usable)
    if do.verb in _LOOKING:
        rule, verb = _LOOKING[do.verb]
        game.record(
            Flow.LOOKS(rule, effect.cites, player=effect.actor, verb=verb, cards=counted(cards))
        )
        return bool(cards)
    if not cards and not getattr(things, "up_to", False):
        zones.fails(game, effect, nothing_for(things))
    if do.verb == "defend with":
        return bool(cards) and defending.add(game, effect, cards)
    effect.that_much = sum(_VERBS[do.verb](game, effect, card, do.verb) for card in cards)
    return bool(effect.that_much)


def _turn(game: Game, effect: Effect, card: Card, verb: str) -> bool:
    state = {"tap": "tapped", "untap": "untapped"}.get(verb) or verb.removeprefix("turn ")
    rule = {"tap": "8.5.55", "untap": "8.5.56"}.get(verb, "8.5.24")
    if not _usable(game, effect, verb)(card):
        return zones.fails(game, effect, Why.ALREADY(f"{rule}a", card=card, state=state))
    if verb.endswith("tap"):
        card.tapped = verb == "tap"
    else:
        if state == "face-down" and not card.pile.in_play:  # 3.0.9
            zones.reset(game, card)
        card.face_down, card.shown_to_all = (
            state == "face-down" and card.pile.name != "Arsenal",
            state == "face-up",
        )
    game.record(
        Change.TURNED(
            rule, effect.cites, card=card, state=f"turned {state}" if "face" in state else state
        )
    )
    return True


def _equip(game: Game, effect: Effect, card: Card, _: str) -> bool:
    if (zone := zones.equipment_zone(game, card, effect.actor)) is None:
        return zones.fails(
            game, effect, Why.NO_ROOM("8.5.41c", card=card, pile="its equipment zone")
        )
    return zones.move(game, card, zone, effect, Verb.EQUIP)


def _later(game: Game, effect: Effect, card: Card, delayed: v.Delayed, rule: str) -> None:
    own = copy(effect)
    own.it, own.cites = [Held.of(card)], f"{rule} {effect.cites}"
    perform(game, own, delayed)


def _sharpen(game: Game, effect: Effect, card: Card, _: str) -> bool:
    game.record(Change.EVENT("8.5.58a", effect.cites, who=card, what="is sharpened"))
    _add_counters(game, effect, card, "+1 power", 1)
    _later(game, effect, card, _UNSHARPEN, "8.5.58")
    triggers.occur(game, Occurrence(Verb.SHARPEN, effect.actor, thing=properties.of(game, card)))
    return True


def _intimidate(game: Game, effect: Effect, hero: Card, _: str) -> bool:
    player = hero.controller
    game.record(Change.EVENT("8.5.10 8.5.10a", effect.cites, who=hero, what="is intimidated"))
    if player.hand:
        card, own = game.at_random(Ask.RANDOM("8.5.10"), list(player.hand)), copy(effect)
        own.instructed = player
        zones.move(game, card, player.banished, own, Verb.BANISH, face_down=True)
        _later(game, effect, card, _GIVE_BACK, "8.5.10c")
    triggers.occur(game, Occurrence(Verb.INTIMIDATE, effect.actor, thing=properties.of(game, hero)))
    return True


_LOOKING = {
    "search for": ("8.5.19 8.5.19a", "searches, and finds"),
    "look at": ("8.5.11", "looks at"),
    "reveal": ("8.5.17", "reveals"),
    "choose": ("1.8.6", "chooses"),
}
_VERBS: dict[str, Callable[[Game, Effect, Card, str], bool]] = {
    **dict.fromkeys(("tap", "untap", "turn face-up", "turn face-down"), _turn),
    "equip": _equip,
    "sharpen": _sharpen,
    "intimidate": _intimidate,
}


@performing.register
def _simple(simple: v.Simple, game: Game, effect: Effect) -> bool:
    player, words = effect.actor, simple.words
    if words == "shuffle":
        game.shuffle(player.deck)
        game.record(Flow.SHUFFLES("8.5.20", effect.cites, player=player))
    elif words == "transcend":
        zones.move(game, effect.source, effect.source.owner.hand, effect)
        game.record(Change.EVENT("8.5.48 8.5.48a", who=player, what="transcends"))
        triggers.occur(game, Occurrence(Verb.TRANSCEND, player))
    elif words == "the crowd cheers you":
        game.record(Change.EVENT("8.5.57", who=player, what="is cheered"))
        triggers.occur(game, Occurrence(Verb.CHEER, thing=properties.of(game, player.hero)))
    else:
        _name(game, effect, words)
    return True


def _name(game: Game, effect: Effect, words: str) -> None:
    if words == "choose a color" and effect.chosen:  # It was declared with the card.
        game.record(Flow.NAMES("5.1.2a", effect.cites, player=effect.actor, name=effect.chosen))
        return
    cards = [] if words == "choose a color" else game.nameable()
    if words == "name a living legend" and not (cards := [c for c in cards if c.living_legend]):
        raise CannotRule('Define the hero to be named, as in: card "Old Hero": hero, living legend')
    names = sorted({name for card in cards for name in (card.name, *card.other_names)})
    rule = "8.5.21" if names else "1.8.6"
    (name,) = game.pick(effect.actor, Ask.NAME(rule, card=effect.source), names or COLORS)
    effect.chosen = name
    effect.source.chosen = name if effect.source.home is not None else None
    game.record(Flow.NAMES(rule, effect.cites, player=effect.actor, name=name))


@performing.register
def _deal(deal: v.Deal, game: Game, effect: Effect) -> bool:
    sources = selection.select(game, effect, deal.source) if deal.source else [effect.source]
    amount = conditions.amount(game, effect, deal.amount)
    cards = [
        c
        for c in selection.select(game, effect, deal.things)
        if properties.life(game, c) is not None
    ]
    if not cards or not sources:
        return zones.fails(game, effect, nothing_for(deal.things))
    source = properties.of(game, sources[0])
    source.controller = effect.controller
    effect.that_much = sum(
        damage.deal(game, source, c, amount, deal.kind, effect.cites) for c in cards
    )
    return bool(effect.that_much)


def _price(kind: str, amount: int) -> assets.Price:
    return assets.Price(chi=amount) if kind == "chi" else assets.Price(amount)


@possible.register
def _can_pay(asset: v.Asset, game: Game, effect: Effect) -> bool:
    amount, player = conditions.amount(game, effect, asset.amount), effect.actor
    if asset.verb != "pay":
        return True
    if asset.kind == "life":
        return (properties.life(game, player.hero) or 0) >= amount
    return not assets.objections(game, player, _price(asset.kind, amount))


@performing.register
def _asset(asset: v.Asset, game: Game, effect: Effect) -> bool:
    amount, player = max(0, conditions.amount(game, effect, asset.amount)), effect.actor
    if asset.kind == "life":
        return damage.change_life(
            game, player.hero, amount if asset.verb == "gain" else -amount, effect.cites
        )
    if asset.verb == "gain":
        return assets.gain(game, effect, asset.kind, amount)
    if asset.verb == "pay up to":
        allowed = range(min(amount, assets.most(game, player)) + 1)
        amount = game.ask(
            Number(player, Ask.HOW_MUCH("1.12.1b 8.5.31a", card=effect.source), allowed)
        )
    elif reasons := assets.objections(game, player, _price(asset.kind, amount)):
        return zones.fails(game, effect, reasons[0])
    assets.pay(game, effect, _price(asset.kind, amount))
    game.record(Flow.PAYS("8.5.31", effect.cites, player=player, cost=_price(asset.kind, amount)))
    effect.that_much = amount
    return True


def _has_enough(game: Game, effect: Effect, counters: v.Counters) -> selection.Usable:
    needed = 1 if counters.amount is None else conditions.amount(game, effect, counters.amount)
    kind = counters.kind
    return lambda card: (
        counters.adding or (card.counters[kind] if kind else card.counters.total()) >= needed
    )


@possible.register
def _can_count(counters: v.Counters, game: Game, effect: Effect) -> bool:
    return selection.is_available(
        game, effect, counters.things, _has_enough(game, effect, counters)
    )


@performing.register
def _counters(counters: v.Counters, game: Game, effect: Effect) -> bool:
    cards = selection.select(game, effect, counters.things, _has_enough(game, effect, counters))
    count = None if counters.amount is None else conditions.amount(game, effect, counters.amount)
    if counters.adding:
        done = [_add_counters(game, effect, card, str(counters.kind), count or 0) for card in cards]
    else:
        done = [_remove_counters(game, effect, card, counters.kind, count) for card in cards]
    return any(done) if cards else zones.fails(game, effect, nothing_for(counters.things))


def _add_counters(game: Game, effect: Effect, card: Card, kind: str, count: int) -> bool:
    if ban := properties.ruled(game, card, v.Rule.NO_COUNTERS):
        return zones.fails(
            game,
            effect,
            Why.FORBIDDEN("1.0.2", card=card, rule=v.Rule.NO_COUNTERS, source=ban.source),
        )
    if count > 0:
        card.counters[kind] += count
        opposite = card.counters[kind.translate(str.maketrans("+-", "-+"))] and kind[0] in "+-"
        _note_counters(
            game, f"8.5.14 {effect.cites}" + " 1.15.4" * bool(opposite), card, "gets", count, kind
        )
    return count > 0


def _remove_counters(
    game: Game, effect: Effect, card: Card, kind: str | None, count: int | None
) -> bool:
    held = {k: n for k, n in card.counters.items() if n and kind in (None, k)}
    for each, there in held.items():
        card.counters[each] -= (removed := min(there, there if count is None else count))
        _note_counters(game, f"8.5.16 {effect.cites}", card, "loses", removed, each)
    return bool(held) or zones.fails(game, effect, Why.NOTHING("1.8.9"))


def _note_counters(game: Game, rules: str, card: Card, verb: str, count: int, kind: str) -> None:
    game.record(
        Change.COUNTERS(rules, card=card, verb=verb, counters=so_many_counters(count, kind))
    )
