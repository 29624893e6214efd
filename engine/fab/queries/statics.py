"""When an ability is functional (1.7.4), and where a static one begins or ceases to apply."""

from __future__ import annotations

from collections.abc import Container, Hashable, Iterator
from functools import lru_cache

from engine.fab import vocabulary as v
from engine.fab.queries import conditions, properties
from engine.fab.state.events import Aside, Change, Flow
from engine.fab.state.game import Game
from engine.fab.state.objects import Card, Effect, InForce, Proxy, Snapshot
from engine.fab.vocabulary import keywords
from engine.fab.vocabulary.cards import is_play_static
from engine.kernel import parts_of

_PRIVATE = ("hand", "arsenal", "hand or arsenal", "deck")


def is_in_place(game: Game, card: Card) -> bool:
    """Public and in the arena, and not a card that is only there to defend."""
    if not card.pile.in_play or card.face_down:
        return False
    link = game.link_of(card) if card.pile is game.chain and card.home is None else None
    return link is None or card not in link.defenders


def is_functional(game: Game, card: Card, during: v.Condition | None) -> bool:
    if during is None:
        return is_in_place(game, card) or card is game.resolving
    if not card.is_public and not _works_in_private(during):  # 5.4.7a
        return False
    return conditions.holds(game, Effect(card, card.controller), during)


@lru_cache(maxsize=4096)
def _works_in_private(during: v.Condition) -> bool:
    parts = list(parts_of(during))
    face_down = any(isinstance(part, frozenset) and "face-down" in part for part in parts)
    return face_down or any(isinstance(part, v.InZone) and part.zone in _PRIVATE for part in parts)


def _definition(game: Game, card: Card) -> v.CardDefinition | None:
    """Whose text a card has. None if an effect has taken all its abilities."""
    definition = card.definition
    for each in game.in_force:
        if each.subject is card or getattr(each.subject, "source", None) is card:
            trait = getattr(each.what, "trait", None)
            if trait is v.Trait.LOSES and each.detail is None and each.subject is card:
                return None
            definition = each.detail if trait is v.Trait.BECOMES else definition
    return definition


@lru_cache(maxsize=4096)
def _printed(definition: v.CardDefinition, traits: tuple[v.Trait, ...]) -> list[v.Continuous]:
    abilities = (a for a in keywords.printed_abilities(definition) if isinstance(a, v.Continuous))
    return [a for a in abilities if any(m.trait in traits for m in a.lasting.modifiers)]


def _with_statics(game: Game, traits: tuple[v.Trait, ...]) -> list[Card]:
    """Cards are only ever added, so their number dates the answer. A hero may become another."""
    key = (traits, len(game.cards))
    if key not in game.with_statics:
        game.with_statics[key] = [
            card
            for card in game.cards
            if card.definition
            and ("hero" in card.definition.types or _printed(card.definition, traits))
        ]
    return game.with_statics[key]


def continuous(
    game: Game, traits: tuple[v.Trait, ...], rule: v.Rule | None = None
) -> Iterator[tuple[Card, v.Continuous]]:
    """The functional abilities that change any of the traits; with `rule`, only that rule."""
    for card in _with_statics(game, traits):
        if card.pile is game.gone:
            continue
        definition = _definition(game, card)
        for ability in _printed(definition, traits) if definition else ():
            if rule and all(modifier.detail is not rule for modifier in ability.lasting.modifiers):
                continue
            if _is_functional_now(game, card, ability) and not _is_silenced(game, card, traits):
                yield card, ability


def _is_silenced(game: Game, card: Card, traits: tuple[v.Trait, ...]) -> bool:
    """Whether an effect on whatever fits a description has taken all its abilities."""
    if traits == (v.Trait.LOSES,):
        return False
    with game.checking((card, v.Trait.LOSES)) as is_first:
        losses = properties.continuous_effects(game, (v.Trait.LOSES,)) if is_first else ()
        others = (part for part in losses if part.detail is None and part.effect.source is not card)
        return any(properties.applies(game, part, card) for part in others)


def _is_functional_now(game: Game, card: Card, ability: v.Continuous) -> bool:
    if ability.everywhere or not ability.during:
        return ability.everywhere or is_play_static(ability) or is_functional(game, card, None)
    with game.checking((card, id(ability))) as is_first:
        if is_first and is_play_static(ability):  # It is read as the card is played.
            return conditions.holds(game, Effect(card, card.controller), ability.during)
        return is_first and is_functional(game, card, ability.during)


def watch(game: Game, *, quietly: bool = False) -> None:
    """Effects that keep checking change nothing that a step would show, so say when they turn."""
    attacks = [link.attack.card for link in game.links if link.attack.exists]
    present = dict.fromkeys([*game.arena(), *attacks])
    cards = [card for card in present if card.definition and not card.face_down]
    for card in cards:
        seen = properties.of(game, card)
        before, card.affected_by = card.affected_by, seen.effects
        card.lapsed |= before.keys() - seen.effects.keys()
        for key, cites in () if quietly else {**before, **seen.effects}.items():
            if (key in before) != (key in seen.effects):
                _note(game, seen, key, cites)
    arrived = [card for card in cards if card.noted != card.timestamp and is_in_place(game, card)]
    for card in arrived:
        card.noted = card.timestamp
        if not quietly and not isinstance(card, Proxy):
            _note_idle(game, card, {key for each in cards for key in each.affected_by})


def note_resolving(game: Game, seen: Snapshot) -> None:
    """The static abilities of a card that only resolves are functional just then (1.7.4h)."""
    for key, cites in seen.effects.items():
        if isinstance(key, tuple) and key[0] == seen.card.number:
            _note(game, seen, key, f"1.7.4h {cites}")
    if "defense-reaction" not in seen.words:
        _note_idle(game, seen.card, seen.effects)


def _note_idle(game: Game, card: Card, applied: Container[Hashable]) -> None:
    """Say why a static ability that has just become functional shows in no object."""
    for ability in card.printed.abilities:
        if not isinstance(ability, v.Continuous) or is_play_static(ability):
            continue
        modifiers = ability.lasting.modifiers
        if any((card.number, id(modifier)) in applied for modifier in modifiers):
            continue
        if ability.condition and conditions.is_on_the_turn(ability.condition):
            game.record(Flow.STATIC_NOT_YET("6.2.3d", card=card))
            continue
        if ability.condition or ability.during:
            rule, how = "6.2.3d", "applies only while its condition is met"
        elif all(modifier.trait in (v.Trait.COST, v.Trait.RULE) for modifier in modifiers):
            rule, how = "6.2.3a", "changes what is allowed, or what it costs"
        else:
            rule, how = "6.2.3c", "there is nothing yet for it to change"
        game.record(Flow.STATIC_WAITS(rule, card=card, how=how))


def _note(game: Game, seen: Snapshot, key: object, cites: str) -> None:
    if isinstance(key, InForce):
        if key not in game.in_force or (isinstance(key.subject, Card) and not key.condition):
            return  # Its beginning and its end have steps of their own.
        source, rule = key.effect.source, "6.2.2d 6.3.5"
    elif key == "piercing":
        source, rule = seen.card, "6.2.3d"
    else:
        assert isinstance(key, tuple)
        source, rule = game.cards[key[0]], "6.2.3d 6.2.3"
    values = (
        f"{stat} {properties.shown(seen, stat)}"
        for stat in ("power", "defense")
        if stat in seen.terms
    )
    now = "".join(f": {value}" for value in list(values)[:1])
    verb = "applies" if key in seen.effects else "no longer applies"
    game.record(Change.STATIC(cites, rule, source=source, verb=verb, card=seen.card, now=now))
    if (link := game.link_of(seen.card)) and link.damage_calculated:
        game.record(Aside.TOO_LATE("7.5.2", number=link.number))
