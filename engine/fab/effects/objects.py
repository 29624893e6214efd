"""Instructions that change an object's state, show it, or have a player name something."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy

from engine.fab import vocabulary as v
from engine.fab.combat import defending
from engine.fab.effects.dispatch import (
    acts_on,
    follow,
    obstacle,
    order_matters,
    perform,
    performing,
    possible,
)
from engine.fab.effects.numbers import add_counters
from engine.fab.queries import matching, properties
from engine.fab.queries.selection import Wanted
from engine.fab.rules import triggers, zones
from engine.fab.state.events import Ask, Change, Flow, Why
from engine.fab.state.game import Game
from engine.fab.state.objects import Card, Effect, Occurrence, Proxy, Reference
from engine.fab.vocabulary import Verb
from engine.fab.vocabulary.words import COLORS
from engine.kernel import CannotRule, Note, counted

_AT_END_PHASE = v.Pattern(Verb.END_PHASE)
_UNSHARPEN = v.Delayed(_AT_END_PHASE, v.Counters(None, "+1 power", v.Named.IT, adding=False))
_GIVE_BACK = v.Delayed(_AT_END_PHASE, v.Move("put", v.Named.IT, "hand"))
_TURNING = {
    "tap": ("8.5.55", "tapped"),
    "untap": ("8.5.56", "untapped"),
    "turn face-up": ("8.5.24", "face-up"),
    "turn face-down": ("8.5.24", "face-down"),
}
_LOOKING = {
    "search for": ("8.5.19", "searches, and finds"),
    "look at": ("8.5.11", "looks at"),
    "reveal": ("8.5.17", "reveals"),
    "choose": ("1.8.6", "chooses"),
}


def _why_not(game: Game, effect: Effect, verb: str, card: Card) -> Note | None:
    is_card = not card.is_hero and not isinstance(card, Proxy)
    match verb:
        case "tap" | "untap" if card.home is None:
            return Why.IS_NOT(_TURNING[verb][0], "1.3.3b", card=card, what="a permanent")
        case "turn face-down" if not is_card or card.pile in (game.stack_zone, game.chain):
            return Why.IS_NOT("8.5.24", card=card, what="a card that can lie face-down")
        case _ if verb in _TURNING:
            rule, state = _TURNING[verb]
            is_so = state in properties.identity(game, card).states
            return Why.ALREADY(f"{rule}a", card=card, state=state) if is_so else None
        case "look at" | "reveal" if card.is_public:
            rule = "8.5.17d" if verb == "reveal" else "8.5.11c"
            return Why.ALREADY(rule, card=card, state="public")
        case "intimidate" if not card.is_hero:
            return Why.IS_NOT("8.5.10", card=card, what="a hero")
        case "sharpen" if not card.is_public:
            return Why.IS_NOT("1.15.1", card=card, what="public")
        case "equip" if not is_card or zones.equipment_zone(game, card, effect.actor) is None:
            return Why.NO_ROOM("8.5.41c", card=card, pile="an equipment or weapon zone")
        case "defend with" if not is_card or (
            card.pile is game.stack_zone and card is not game.resolving
        ):
            return Why.IS_NOT("8.5.32", card=card, what="a card that can be added to a chain link")
        case "defend with":
            return next(iter(defending.barred(game, [card])), None)
    return None


@acts_on.register
def _doable(do: v.Do, game: Game, effect: Effect) -> Wanted:
    def why_not(card: Card) -> Note | None:
        return _why_not(game, effect, do.verb, card)

    return Wanted(do.things, why_not, searching=do.verb == "search for")


@order_matters.register
def _compete(do: v.Do, game: Game, effect: Effect, cards: list[Card]) -> bool:
    if do.verb == "defend with":
        return any(getattr(each.what, "occasion", None) == "defend" for each in game.in_force)
    places = [
        zones.equipment_zone(game, card, effect.actor) for card in cards if do.verb == "equip"
    ]
    return len(set(places)) < len(places)


@possible.register
def _can_search(do: v.Do, game: Game, effect: Effect) -> bool:
    """A search may find nothing, but not in an empty zone (8.5.19d)."""
    if do.verb != "search for" or not isinstance(do.things, v.Phrase):
        return True
    where = v.Description(
        (), tuple(q for q in do.things.description.qualifiers if isinstance(q, v.InZone))
    )
    return bool(matching.pool(game, effect, where))


@performing.register
def _do(do: v.Do, game: Game, effect: Effect, cards: list[Card]) -> bool:
    if do.verb in _LOOKING:
        _look(game, effect, do.verb, cards)
    elif do.verb == "defend with":
        return defending.add(game, effect, cards)
    else:
        done = [card for card in cards if _VERBS[do.verb](game, effect, card, do.verb)]
        follow(effect, done)
        if do.things is not v.Named.THIS:
            effect.count(len(done))
        return bool(done)
    return True


def _look(game: Game, effect: Effect, verb: str, cards: list[Card]) -> None:
    """To choose a card is not to see it, unless it is one that the player may look at (3.0.3a)."""
    own = [card for card in cards if card.owner is effect.actor and card.pile.name != "Deck"]
    effect.shown |= {Reference.of(card) for card in (own if verb == "choose" else cards)}
    effect.mention(len(cards))
    rule, words = _LOOKING[verb]
    game.record(
        Flow.LOOKS(rule, effect.cites, player=effect.actor, verb=words, cards=counted(cards))
    )


def _turn(game: Game, effect: Effect, card: Card, verb: str) -> bool:
    rule, state = _TURNING[verb]
    if verb.endswith("tap"):
        card.tapped = verb == "tap"
    else:
        if state == "face-down" and not card.pile.in_play:  # 3.0.9
            zones.reset(game, card)
        is_private_zone = card.pile.name in ("Arsenal", "Deck", "Hand")
        card.face_down = state == "face-down" and not is_private_zone
        card.shown_to_all, state = state == "face-up", f"turned {state}"
    game.record(Change.TURNED(rule, effect.cites, card=card, state=state))
    return True


def _equip(game: Game, effect: Effect, card: Card, _: str) -> bool:
    if (zone := zones.equipment_zone(game, card, effect.actor)) is None:  # Another has taken it.
        return zones.fails(game, effect, Why.NO_ROOM("8.5.41c", card=card, pile="its zone"))
    return zones.move(game, card, zone, effect, Verb.EQUIP)


def _later(game: Game, effect: Effect, card: Card, delayed: v.Delayed, rule: str) -> None:
    own = copy(effect)
    own.it, own.cites = [Reference.of(card)], f"{rule} {effect.cites}"
    perform(game, own, delayed)


def _sharpen(game: Game, effect: Effect, card: Card, _: str) -> bool:
    game.record(Change.EVENT("8.5.58a", effect.cites, who=card, what="is sharpened"))
    add_counters(game, effect, card, "+1 power", 1)
    _later(game, effect, card, _UNSHARPEN, "8.5.58")
    triggers.occur(game, Occurrence(Verb.SHARPEN, effect.actor, thing=properties.of(game, card)))
    return True


def _intimidate(game: Game, effect: Effect, hero: Card, _: str) -> bool:
    player = hero.controller
    rule = "8.5.10" if player.hand else "8.5.10a 8.5.10"
    game.record(Change.EVENT(rule, effect.cites, who=hero, what="is intimidated"))
    if player.hand:
        card, own = game.at_random(Ask.RANDOM("8.5.10"), list(player.hand)), copy(effect)
        own.instructed = player
        zones.move(game, card, player.banished, own, Verb.BANISH, face_down=True)
        _later(game, effect, card, _GIVE_BACK, "8.5.10c")
    triggers.occur(game, Occurrence(Verb.INTIMIDATE, effect.actor, thing=properties.of(game, hero)))
    return True


_VERBS: dict[str, Callable[[Game, Effect, Card, str], bool]] = {
    **dict.fromkeys(_TURNING, _turn),
    "equip": _equip,
    "sharpen": _sharpen,
    "intimidate": _intimidate,
}


@obstacle.register
def _cannot_transcend(simple: v.Simple, game: Game, effect: Effect) -> Note | None:
    if simple.words != "transcend":
        return None
    if not effect.this.exists:
        return Why.CEASED("1.2.3c 3.0.9", card=effect.source)
    return zones.no_room(effect.source, effect.source.owner.hand)


@performing.register
def _simple(simple: v.Simple, game: Game, effect: Effect, _: list[Card]) -> bool:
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
    what, about = ("color", "1.8.6") if words == "choose a color" else ("name", "8.5.21")
    name, rule = effect.chosen.get("declared") if what == "color" else None, "5.1.2a"
    if not name:
        options = COLORS if what == "color" else _names(game, words)
        (name,), rule = game.pick(effect.actor, Ask.NAME(about, card=effect.source), options), about
    effect.chosen = {**effect.chosen, what: name}
    if effect.this.exists:
        effect.source.chosen = {**effect.source.chosen, what: name}
    game.record(Flow.NAMES(rule, effect.cites, player=effect.actor, name=name))


def _names(game: Game, words: str) -> tuple[str, ...]:
    cards = game.nameable()
    if words == "name a living legend" and not (cards := [c for c in cards if c.living_legend]):
        raise CannotRule('Define the hero to be named, as in: card "Old Hero": hero, living legend')
    return tuple(sorted({name for card in cards for name in (card.name, *card.other_names)}))
