"""Which objects the words of card text describe."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import replace

from engine.fab import vocabulary as v
from engine.fab.queries import conditions, properties
from engine.fab.state.game import Game
from engine.fab.state.objects import Card, Effect, Link, Player, Proxy, Reference, Snapshot
from engine.fab.vocabulary import Named
from engine.fab.vocabulary.words import FACELESS, NAMED, STATES
from engine.kernel import Pile, holds_between

#: Whether a player may look at a private card, to see if it fits.
Sees = Callable[[Card], bool]


def sees_none(card: Card) -> bool:
    return False


def about(effect: Effect, it: list[Reference]) -> Effect:
    """The same effect, with something else as `it`."""
    other = copy(effect)
    other.it = it
    return other


def own_link(game: Game, effect: Effect) -> Link | None:
    """The chain link that the source is on, or was on last."""
    was = effect.this.last_known
    link = was.link if was else game.link_of(effect.source)
    return link if link in game.links else None


def link_for(game: Game, effect: Effect) -> Link | None:
    """What "this chain link" means (7.0.3d)."""
    link = own_link(game, effect) or game.link or effect.link
    return link if link in game.links else None


def link_at_hand(game: Game, effect: Effect) -> Link | None:
    """A permanent that has attacked or defended goes on speaking of the attack being made."""
    was = effect.this.last_known
    is_permanent = "permanent" in was.states if was else effect.source.home is not None
    return game.link if is_permanent and game.link else link_for(game, effect)


def held(game: Game, effect: Effect, name: Named) -> list[Reference]:
    """What a name refers to, with those that have ceased to exist."""
    match name:
        case Named.THIS:
            return [effect.this]
        case Named.THIS_ATTACK:
            attacks = _attack_of(game, effect.source)
            return [
                effect.this if card is effect.source else Reference.of(card) for card in attacks
            ]
        case Named.CARD_ABOVE:
            return [Reference.of(effect.source.host)] if effect.source.host else []
        case Named.IT:
            return effect.it
        case Named.CREATED:
            return effect.created
        case Named.ITS_SOURCE:
            return [_source_of(each) for each in effect.it]
        case Named.THE_WEAPON | Named.ATTACKING_WEAPON:
            whose = Named.IT if name is Named.THE_WEAPON else Named.THE_ATTACK
            sources = map(_source_of, held(game, effect, whose))
            return [each for each in sources if "weapon" in each.card.printed.types]
        case Named.THE_ATTACK:
            link = link_at_hand(game, effect)
            return [link.attack] if link else []
    return [Reference.of(player.hero) for player in _players(game, effect, name)]


def _source_of(attack: Reference) -> Reference:
    card = attack.card
    return Reference(card.source, card.source_existence) if isinstance(card, Proxy) else attack


def _players(game: Game, effect: Effect, name: Named) -> list[Player]:
    if name is Named.YOU:
        return [effect.controller]
    if name is Named.THEM:
        return effect.them
    if name is Named.ITS_CONTROLLER:
        return list(dict.fromkeys((each.last_known or each.card).controller for each in effect.it))
    if not (link := link_for(game, effect)):  # 7.2.3a, 7.2.3b
        return []
    return [link.last_seen.controller if name is Named.ATTACKING_HERO else link.defending_hero]


def named(game: Game, effect: Effect, name: Named) -> list[Card]:
    """What can be acted on. An object that has ceased to exist is not among them (1.2.3c)."""
    return [each.card for each in held(game, effect, name) if each.exists]


def readings(effect: Effect, objects: Iterable[Reference]) -> list[Card | Snapshot]:
    """What can be read: each object, or else its last known information (1.2.3a)."""
    if effect.present_only:
        return [each.card for each in objects if each.exists]
    return [each.last_known or each.card for each in objects]


def whole(game: Game, thing: Card | Snapshot) -> Snapshot:
    return properties.of(game, thing) if isinstance(thing, Card) else thing


def _attack_of(game: Game, card: Card) -> list[Card]:
    proxies = [proxy for proxy in game.proxies() if getattr(proxy, "source", None) is card]
    return proxies[-1:] or [card] * (card.home is None)


def their(effect: Effect) -> list[Player]:
    return [effect.instructed] if effect.instructed else effect.them


def holders(game: Game, effect: Effect, whose: str) -> list[Player]:
    if whose == "their":
        return their(effect)
    if whose == "own":
        return [effect.actor]
    if whose == "your":
        return [effect.controller]
    return (
        game.clockwise_from(effect.controller)
        if whose == "any"
        else game.opponents(effect.controller)
    )


def zone_of(description: v.Description) -> v.InZone | None:
    return next((each for each in description.qualifiers if isinstance(each, v.InZone)), None)


def _piles(game: Game, effect: Effect, zone: v.InZone) -> list[Pile[Card]]:
    players = holders(game, effect, zone.whose)
    return [player.zone(name) for player in players for name in zone.zone.split(" or ")]


def says(description: v.Description, word: str) -> bool:
    return any(word in options for options in description.words)


def pool(game: Game, effect: Effect, description: v.Description) -> list[Card]:
    """Where to look: the zone named, or else the arena and the stack (1.8.6b).

    A card that lies face-down in a public zone is found only by text that says so (3.0.4e).
    """
    if zone := zone_of(description):
        cards = [card for pile in _piles(game, effect, zone) for card in pile]
    elif any(getattr(each, "words", "") == "among them" for each in description.qualifiers):
        return named(game, effect, Named.IT)
    else:
        heroes = [player.hero for player in game.clockwise_from(effect.controller)]
        proxies = game.proxies() if says(description, "an-attack") else []
        under = game.sub_cards if says(description, "sub-card") else ()
        cards = list(dict.fromkeys([*heroes, *game.arena(), *game.stack_zone, *proxies, *under]))
    return cards if says(description, "face-down") else [c for c in cards if not c.face_down]


def candidates(
    game: Game,
    effect: Effect,
    description: v.Description,
    among: Iterable[Card] | None = None,
    sees: Sees = sees_none,
) -> list[Card]:
    cards = pool(game, effect, description) if among is None else among
    return [card for card in cards if fits(game, effect, description, card, seeing=sees(card))]


def count(game: Game, effect: Effect, description: v.Description) -> int:
    if not says(description, "link"):
        return len(candidates(game, effect, description))
    # A chain link has the properties of its attack, as last known (7.0.3c).
    attacks = (k.attack.card if k.attack.exists else k.last_seen for k in game.links)
    return sum(fits(game, effect, description, attack) for attack in attacks)


def reaches(
    game: Game, effect: Effect, description: v.Description, card: Card, *, anywhere: bool
) -> bool:
    is_present = (
        anywhere or zone_of(description) or card.pile.in_play or card.pile is game.stack_zone
    )
    # What is on a weapon is inherited by its attack (1.4.3d), which must not get it twice.
    twice = isinstance(card, Proxy) and not anywhere and not says(description, "an-attack")
    if not is_present or twice or (card.face_down and not says(description, "face-down")):
        return False
    # Nothing comes of such an effect until the card is shown, so it may look.
    return fits(game, effect, description, card, seeing=True)


def needs_face(description: v.Description) -> bool:
    words = (word.removeprefix("non-") for options in description.words for word in options)
    reads = (
        q
        for q in description.qualifiers
        if isinstance(q, v.Test) or getattr(q, "words", "").startswith("with")
    )
    return any(word not in FACELESS for word in words) or any(reads)


def fits(
    game: Game,
    effect: Effect,
    description: v.Description,
    thing: Card | Snapshot,
    *,
    seeing: bool = False,
) -> bool:
    """Unless a player is `seeing` it, a private card has no properties to fit (3.0.3)."""
    # Where it is comes first: that needs no properties, which may be what is being worked out.
    zone = zone_of(description)
    if zone and all(thing.pile is not pile for pile in _piles(game, effect, zone)):
        return False
    seen = properties.identity(game, thing) if isinstance(thing, Card) else thing
    if seen.private and seeing:
        seen = replace(seen, private=False)
    groups = sorted(description.words, key=lambda words: not words <= STATES)
    if not all(any(_is(game, effect, seen, word) for word in words) for words in groups):
        return False
    details = (each for each in description.qualifiers if not isinstance(each, v.InZone))
    return all(_qualifies(game, effect, each, thing, seen) for each in details)


def is_shown(effect: Effect, card: Card, existence: int) -> bool:
    """A private card's own text knows what it is."""
    is_own = card is effect.source and existence == effect.this.existence and not card.face_down
    return is_own or Reference(card, existence) in effect.shown


def is_readable(effect: Effect, seen: Snapshot) -> bool:
    """The one test before any effect reads a property. An unknown card must then be named."""
    if seen.private and not is_shown(effect, seen.card, seen.existence):
        effect.unread[seen.pile] = None
        return False
    return seen.card.printed is not None


def _is(game: Game, effect: Effect, seen: Snapshot, word: str) -> bool:
    if word.startswith("non-"):
        word = word.removeprefix("non-")
        can_tell = word in FACELESS or is_readable(effect, seen)
        return can_tell and not _is(game, effect, seen, word)
    match word:
        case "friendly" | "opposing":
            return (seen.controller is effect.controller) == (word == "friendly")
        case "opponent":
            return seen.card.is_hero and seen.controller is not effect.controller
        case "other":
            return seen.card is not (effect.controller.hero if seen.card.is_hero else effect.source)
        case "frozen" if seen.frozen is not None:
            return seen.frozen
        case "frozen":
            return properties.ruled(game, seen.card, v.Rule.FROZEN) is not None
        case "link":
            return True
        case _ if word in STATES:
            return word in seen.states
        case "same-color":
            return is_readable(effect, seen) and effect.source.printed.color in seen.words
        case _ if word.startswith(NAMED):
            return is_readable(effect, seen) and _has_name(seen, word.removeprefix(NAMED))
    return is_readable(effect, seen) and word in seen.words


def chosen(effect: Effect, what: str) -> str | None:
    """The "name" or "color" that this effect, or another ability of its source, had chosen."""
    return effect.chosen.get(what) or effect.source.chosen.get(what)


def _has_name(seen: Snapshot, name: str | None) -> bool:
    return name is not None and name.casefold() in (own.casefold() for own in seen.names)


def _qualifies(
    game: Game, effect: Effect, qualifier: v.Test | v.Detail, thing: Card | Snapshot, seen: Snapshot
) -> bool:
    if isinstance(qualifier, v.Detail) and not qualifier.words.startswith("with"):
        return _is_placed(game, effect, qualifier.words, seen)
    if not is_readable(effect, seen):
        return False
    if isinstance(qualifier, v.Test):
        return _passes(game, effect, qualifier, whole(game, thing))
    if qualifier.words == "with the chosen name":
        return _has_name(seen, chosen(effect, "name"))
    if qualifier.words == "with name part":  # Whole words, in order (2.7.5).
        part = _spaced(qualifier.value)
        return any(part in _spaced(name) for name in seen.names)
    return whole(game, thing).has(qualifier.value)


def _spaced(name: str) -> str:
    return f" {' '.join(name.casefold().replace(':', ' ').replace(',', ' ').split())} "


def _passes(game: Game, effect: Effect, test: v.Test, seen: Snapshot) -> bool:
    if (value := seen.value(test.stat)) is None:  # 1.8.7
        return False
    other = (
        seen.base[test.stat]
        if test.amount is None
        else conditions.amount(game, effect, test.amount)
    )
    return holds_between(value, test.relation, other)


def _has_controller(game: Game, seen: Snapshot) -> bool:
    """A card that is being announced has one too."""
    is_announced = any(layer.card is seen.card for layer in game.stack)
    return seen.has_controller or is_announced or isinstance(seen.card, Proxy)


def _is_placed(game: Game, effect: Effect, words: str, seen: Snapshot) -> bool:
    if words.endswith("this link"):
        link = link_at_hand(game, effect)
        return (link is not None and seen.link is link) != words.startswith("not")
    match words:
        case "you control":
            return _has_controller(game, seen) and seen.controller is effect.controller
        case "they control":
            return _has_controller(game, seen) and seen.controller in holders(game, effect, "their")
        case "on the chain":
            return seen.pile is game.chain
        case "defending this":
            own = own_link(game, effect)
            is_attack = own is not None and effect.source not in own.defenders
            return is_attack and seen.link is own and "defending" in seen.states
        case "played from arsenal":
            return seen.came_from == "Arsenal"
    return any(each.is_or_was(seen) for each in effect.it)
