"""Which objects the words of card text describe."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy

from engine.fab import conditions, properties
from engine.fab import vocabulary as v
from engine.fab.game import Game
from engine.fab.objects import Card, Effect, Held, Link, Player, Proxy, Seen
from engine.fab.vocabulary import Named
from engine.fab.vocabulary.words import FACELESS, NAMED, STATES
from engine.kernel.amounts import holds_between
from engine.kernel.pieces import Pile


def about(effect: Effect, it: list[Held]) -> Effect:
    """The same effect, with something else as `it`."""
    other = copy(effect)
    other.it = it
    return other


def link_for(game: Game, effect: Effect) -> Link | None:
    """What "this chain link" means (7.0.3d)."""
    return game.link_of(effect.source) or game.link


def named(game: Game, effect: Effect, name: Named) -> list[Card]:
    """An object that has ceased to exist is not among them."""
    source, it = effect.source, [held.card for held in effect.it if held.exists]
    match name:
        case Named.THIS:
            return [source] * (source.existence == effect.existence)
        case Named.THIS_ATTACK:
            return _attack_of(game, source)
        case Named.CARD_ABOVE:
            return [source.host] if source.host else []
        case Named.IT:
            return it
        case Named.THE_WEAPON:
            hits = (held.card for held in effect.it if isinstance(held.card, Proxy) or held.exists)
            return [getattr(card, "source", card) for card in hits]
        case Named.THEM | Named.YOU | Named.ITS_CONTROLLER:
            its = effect.it[0].card.controller if effect.it else None
            player = {Named.THEM: effect.them, Named.YOU: effect.controller}.get(name, its)
            return [player.hero] if player and not player.lost else []
    if not (link := link_for(game, effect)):
        return []
    if name is Named.THE_ATTACK:
        return [link.attack.card] * link.attack.exists
    player = link.last_seen.controller if name is Named.ATTACKING_HERO else link.defending_hero
    return [player.hero] * (not player.lost)


def _attack_of(game: Game, card: Card) -> list[Card]:
    proxies = [proxy for proxy in game.proxies() if getattr(proxy, "source", None) is card]
    return proxies[-1:] or [card] * (card.home is None)


def holders(game: Game, effect: Effect, whose: str) -> list[Player]:
    if whose == "their":
        return [player for player in [effect.instructed or effect.them] if player]
    if whose == "own":
        return [effect.actor]
    if whose == "your":
        return [effect.controller]
    return (
        game.clockwise_from(effect.controller)
        if whose == "any"
        else game.opponents(effect.controller)
    )


def _zone_of(description: v.Description) -> v.InZone | None:
    return next((each for each in description.qualifiers if isinstance(each, v.InZone)), None)


def _piles(game: Game, effect: Effect, zone: v.InZone) -> list[Pile[Card]]:
    players = holders(game, effect, zone.whose)
    return [player.zone(name) for player in players for name in zone.zone.split(" or ")]


def pool(game: Game, effect: Effect, description: v.Description) -> list[Card]:
    """Where to look: the zone named, or else the arena and the stack (1.8.6b)."""
    if zone := _zone_of(description):
        return [card for pile in _piles(game, effect, zone) for card in pile]
    if any(getattr(each, "words", "") == "among them" for each in description.qualifiers):
        return named(game, effect, Named.IT)
    heroes = [player.hero for player in game.clockwise_from(effect.controller)]
    wants_attacks = any("an-attack" in words for words in description.words)
    proxies = game.proxies() if wants_attacks else []
    return list(dict.fromkeys([*heroes, *game.arena(), *game.stack_zone, *proxies]))


def candidates(
    game: Game, effect: Effect, description: v.Description, among: Iterable[Card] | None = None
) -> list[Card]:
    cards = pool(game, effect, description) if among is None else among
    return [card for card in cards if fits(game, effect, description, card)]


def count(game: Game, effect: Effect, description: v.Description) -> int:
    if frozenset(["link"]) not in description.words:
        return len(candidates(game, effect, description))
    # A chain link has the properties of its attack, as last known (7.0.3c).
    attacks = (k.attack.card if k.attack.exists else k.last_seen for k in game.links)
    return sum(fits(game, effect, description, attack) for attack in attacks)


def reaches(
    game: Game, effect: Effect, description: v.Description, card: Card, *, anywhere: bool
) -> bool:
    is_present = (
        anywhere or _zone_of(description) or card.pile.in_play or card.pile is game.stack_zone
    )
    # What is on a weapon is inherited by its attack (1.4.3d), which must not get it twice.
    twice = (
        isinstance(card, Proxy)
        and not anywhere
        and all("an-attack" not in w for w in description.words)
    )
    return bool(is_present) and not twice and fits(game, effect, description, card)


def needs_face(description: v.Description) -> bool:
    words = (word.removeprefix("non-") for options in description.words for word in options)
    reads = (
        q
        for q in description.qualifiers
        if isinstance(q, v.Test) or getattr(q, "words", "").startswith("with")
    )
    return any(word not in FACELESS for word in words) or any(reads)


def fits(game: Game, effect: Effect, description: v.Description, thing: Card | Seen) -> bool:
    card = thing if isinstance(thing, Card) else thing.card
    # Where it is comes first: that needs no properties, which may be what is being worked out.
    zone = _zone_of(description)
    if zone and all(thing.pile is not pile for pile in _piles(game, effect, zone)):
        return False
    seen = properties.identity(game, card) if isinstance(thing, Card) else thing
    groups = sorted(description.words, key=lambda words: not words <= STATES)
    if not all(any(_is(game, effect, seen, word) for word in words) for words in groups):
        return False
    details = (each for each in description.qualifiers if not isinstance(each, v.InZone))
    return all(_qualifies(game, effect, each, thing, seen) for each in details)


def _readable(seen: Seen) -> bool:
    """A face-down card has no properties to find (3.0.4e); an unknown one must be named."""
    return (seen.card.face_down or seen.card.printed is not None) and seen.known


def _is(game: Game, effect: Effect, seen: Seen, word: str) -> bool:
    if word.startswith("non-"):
        word = word.removeprefix("non-")
        return (word in STATES or _readable(seen)) and not _is(game, effect, seen, word)
    match word:
        case "friendly" | "opposing":
            return (seen.controller is effect.controller) == (word == "friendly")
        case "other":
            return seen.card is not (effect.controller.hero if seen.card.is_hero else effect.source)
        case "frozen":
            return properties.ruled(game, seen.card, v.Rule.FROZEN) is not None
        case "link":
            return True
        case _ if word in STATES:
            return word in seen.states
        case "same-color":
            return _readable(seen) and effect.source.printed.color in seen.words
        case _ if word.startswith(NAMED):
            return _readable(seen) and _has_name(seen, word.removeprefix(NAMED))
    return _readable(seen) and word in seen.words


def _has_name(seen: Seen, name: str | None) -> bool:
    return name is not None and name.casefold() in (own.casefold() for own in seen.names)


def _qualifies(
    game: Game, effect: Effect, qualifier: v.Test | v.Detail, thing: Card | Seen, seen: Seen
) -> bool:
    if isinstance(qualifier, v.Detail) and not qualifier.words.startswith("with"):
        return _is_placed(game, effect, qualifier.words, seen)
    if not _readable(seen):
        return False
    whole = properties.of(game, thing) if isinstance(thing, Card) else thing
    if isinstance(qualifier, v.Test):
        return _passes(game, effect, qualifier, whole)
    if qualifier.words == "with the chosen name":
        return _has_name(seen, effect.chosen or effect.source.chosen)
    if qualifier.words == "with name part":  # Whole words, in order (2.7.5).
        part = _spaced(qualifier.value)
        return any(part in _spaced(name) for name in seen.names)
    return whole.has(qualifier.value)


def _spaced(name: str) -> str:
    return f" {' '.join(name.casefold().replace(':', ' ').replace(',', ' ').split())} "


def _passes(game: Game, effect: Effect, test: v.Test, seen: Seen) -> bool:
    value = properties.life(game, seen.card) if test.stat == "life" else seen.value(test.stat)
    if value is None:  # 1.8.7
        return False
    if test.stat == "cost":
        value += seen.card.printed.xs * seen.card.x
    other = (
        seen.base[test.stat]
        if test.amount is None
        else conditions.amount(game, effect, test.amount)
    )
    return holds_between(value, test.relation, other)


def _has_controller(game: Game, seen: Seen) -> bool:
    """Only in the arena or on the stack (1.3.1b), which includes a card being announced."""
    is_layer = seen.pile is game.stack_zone or any(k.card is seen.card for k in game.stack)
    return seen.pile.in_play or is_layer or isinstance(seen.card, Proxy)


def _is_placed(game: Game, effect: Effect, words: str, seen: Seen) -> bool:
    card, link = seen.card, link_for(game, effect)
    if words.endswith("this link"):
        link = game.link if effect.source.home is not None else link
        return (link is not None and game.link_of(card) is link) != words.startswith("not")
    match words:
        case "you control":
            return _has_controller(game, seen) and seen.controller is effect.controller
        case "they control":
            return _has_controller(game, seen) and seen.controller in holders(game, effect, "their")
        case "on the chain":
            return seen.pile is game.chain
        case "defending this":
            own = game.link_of(effect.source)
            return own is not None and card in own.defenders and effect.source not in own.defenders
        case "played from arsenal":
            return card.came_from == "Arsenal"
    return any(held.card is card for held in effect.it)
