"""Spares the explorer orders of triggered effects that cannot differ.

It only ever rules out what is plainly safe to rule out. Whatever it cannot vouch for is tried.
"""

from collections import Counter
from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from engine.kernel import parts_of
from engine.kravestorm import state
from engine.kravestorm import vocabulary as v
from engine.kravestorm.queries import matching, occurrences, values
from engine.kravestorm.state import Effect, EffectKind, Game, GameObject, Player, Thing, fingerprint
from engine.kravestorm.vocabulary import Decree, Happening, Keyword, Position, Stat

#: What the simple instructions can cause. If an ability waits for one, every order is tried.
_CAUSED = {
    Happening.DEALT_DAMAGE,
    Happening.DEALT_EFFECT_DAMAGE,
    Happening.HEALED,
    Happening.LOSES_HP,
    Happening.DRAWS,
    Happening.DISCARDS,
    *v.TURNED_TO.values(),
    *(Happening.DISCARDED, Happening.BURNS, Happening.BURNED),
    Happening.PRODUCES,
    Happening.ROLLS,
}
_HARMLESS = (Decree.CANNOT_ATTACK, Keyword.HARDENED, Keyword.STEADY, Keyword.MOBILE)
_VERBS = {v.Verb.HEAL: "heal", v.Verb.LOSE_HP: "harm", v.Verb.DRAW: "draw", v.Verb.BURN: "burn"}


class _Impact(NamedTuple):
    """One change that an instruction would make."""

    thing: Thing
    aspect: str  # its hp, deck or position
    way: str  # impacts of one aspect in one way commute
    amount: int = 0


def contenders(game: Game, waiting: list[Effect], all_open: bool) -> list[Effect]:
    """The effects worth trying first. With `all_open`, no later answer is given yet."""
    if _history_matters(game):
        return waiting
    if independent := _independent(game, waiting, all_open):
        return independent
    first_of_each = {_sameness_key(effect): effect for effect in reversed(waiting)}
    return list(reversed(first_of_each.values()))


def _history_matters(game: Game) -> bool:
    """Whether some text can tell which of two like events came first, or from which card."""
    by_source = any(when.by or when.condition for when in _waits(game))
    return by_source or bool(game.remembered or game.uses)


def _waits(game: Game) -> list[v.When]:
    waits = [text.when for _, text in occurrences.abilities(game, v.Triggered)]
    waits += [text.when for _, text in occurrences.abilities(game, v.Replacement)]
    waits += [term.until for term in game.terms if isinstance(term.until, v.When)]
    return waits + [later.when for later in game.delayed]


def _independent(game: Game, waiting: list[Effect], all_open: bool) -> list[Effect]:
    """One effect that may as well go first, since it commutes with all the others."""
    if not _nothing_reacts(game, waiting):
        return []
    impacts = []
    for effect in waiting:
        asks = any(
            isinstance(p, v.RollDie | v.May) or p is v.Verb.DISCARD for p in parts_of(effect.then)
        )
        own = None if asks and not all_open else _impacts(game, effect, effect.then)
        if own is None:
            return []
        impacts.append(own)
    everything = [impact for own in impacts for impact in own]
    if not _stays_clear_of_zero(everything):
        return []
    for effect, own in zip(waiting, impacts, strict=True):
        others = [impact for theirs in impacts if theirs is not own for impact in theirs]
        if not any(_clash(impact, other, everything) for impact in own for other in others):
            return [effect]
    return []


def _sameness_key(effect: Effect) -> Hashable:
    """Equal for effects that would do exactly the same, though from different cards."""
    words = set(parts_of(effect.then))
    says_other = any(isinstance(word, v.Phrase) and word.other for word in words)
    if says_other or words & {v.Named.THIS, v.Named.THE_ATTACHED_CARD, v.Verb.RECOIL}:
        return fingerprint.event_key(effect)
    if effect.source.lasting or effect.kind is EffectKind.DEPLOYMENT_ETHOS or effect.negated:
        return id(effect)
    it = effect.it if words & {v.Named.IT, v.Named.ITS_CONTROLLER, v.Named.ITS_OWNER} else ()
    targets = (tuple(effect.chosen.values()), fingerprint.labels_key(effect))
    return (_wording(effect.then), effect.controller, targets, it, effect.that_much, effect.x)


_wording = lru_cache(maxsize=256)(repr)


def _nothing_reacts(game: Game, waiting: list[Effect]) -> bool:
    standing = [text for _, text in values.abilities(game, v.Continuous)]
    return not (
        any(when.happening in _CAUSED for when in _waits(game))
        or any(_reads_the_board(text) for text in standing)
        or any(effect.kind is EffectKind.DEPLOYMENT_ETHOS for effect in waiting)
        or any(_has_unsteady_modifier(card.now) for card in game.cards if card.now.lasting)
    )


def _reads_the_board(text: v.Continuous) -> bool:
    reads_board = text.condition or not isinstance(getattr(text.modifier, "amount", 0), int)
    depends = isinstance(text.modifier, v.Takes | v.Deals | v.Guarded | v.Granted)
    return bool(reads_board) or depends or not _is_fixed(text.subject)


def _has_unsteady_modifier(card: GameObject) -> bool:
    return any(e.condition or not isinstance(e.modifier, v.Gets | Keyword) for e in card.lasting)


def _is_fixed(selector: v.Selector) -> bool:
    """Whether simple instructions leave what a selector covers as it is."""
    if not isinstance(selector, v.Phrase):
        return _is_fixed(selector.subject) if isinstance(selector, v.PlayerOf) else True
    if selector.qualities or selector.label or not _is_fixed(selector.whose or v.Named.YOU):
        return False
    chosen = selector.quantifier in (v.Quantifier.CHOSEN, v.Quantifier.RANDOM)
    reads = selector.test or selector.position or selector.keyword or selector.zone
    return not (chosen or reads or any(noun in v.PENDING_NOUNS for noun in selector.nouns))


def _inside(text: v.Group | v.RollDie | v.May) -> list[v.Instruction]:
    """Every instruction that may be carried out, whatever the die or the player decides."""
    if isinstance(text, v.RollDie):
        results = (row.then for row in text.rows)
        return [v.Turn(v.Named.THIS, t) if isinstance(t, Position) else t for t in results]
    return [text.then] if isinstance(text, v.May) else list(text.parts)


def _fixed_amount(game: Game, effect: Effect, amount: v.Amount) -> int | None:
    """An amount, if simple instructions cannot change it."""
    if isinstance(amount, v.ValueOf) and amount.stat is None and _is_fixed(amount.subject):
        return len(matching.matching(game, effect, amount.subject))
    if amount is v.Variable.THAT_MUCH and not isinstance(effect.then, v.Group | v.RollDie | v.May):
        return effect.that_much
    return amount if isinstance(amount, int) else None


def _impacts(game: Game, effect: Effect, text: v.Instruction) -> list[_Impact] | None:
    """What an instruction changes, or None if it is not simple enough to say."""
    if getattr(text, "plus", 0) != 0 or getattr(text, "subject", None) is v.Named.THE_CHOSEN_DECK:
        return None
    if isinstance(text, v.Group | v.RollDie | v.May):
        inner = _inside(text)
        parts = [_impacts(game, effect, part) for part in inner]
        if None in parts or (len(inner) > 1 and v.Named.IT in parts_of(text)):
            return None
        return [impact for part in parts for impact in part or []]
    amount = _fixed_amount(game, effect, getattr(text, "amount", 0))
    subject = getattr(text, "subject", v.Named.YOU)
    if amount is None or not _is_fixed(subject):
        return None
    things = matching.matching(game, effect, subject)
    cards = [state.capital_for(thing) for thing in things]
    match text:
        case v.Produce():
            return []
        case v.Apply(_, modifiers, _, None) if all(map(_is_inert, modifiers)):
            return []
        case v.Apply(_, (v.Gets(Stat.MAX_HP, int(rise)),), _, None) if rise > 0:
            return [_Impact(card, "hp", "raise") for card in cards]
        case v.Deal(spillover=False, divided=False):
            return [_Impact(card, "hp", "harm", amount) for card in cards]
        case v.Do(v.Verb.HEAL | v.Verb.LOSE_HP as verb):
            return [_Impact(card, "hp", _VERBS[verb], amount) for card in cards]
        case v.Do(v.Verb.DRAW | v.Verb.BURN as verb):
            return [_Impact(state.player_of(t), "deck", _VERBS[verb], amount) for t in things]
        case v.Do(v.Verb.DISCARD):
            return [_Impact(state.player_of(thing), "deck", "discard") for thing in things]
        case v.Turn(_, position) if not any(map(_has_standing_text, cards)):
            return [_Impact(card, "position", position) for card in cards]
    return None


def _is_inert(modifier: object) -> bool:
    if isinstance(modifier, v.Gets):
        counted = modifier.stat not in (Stat.MAX_HP, Stat.GARRISON_LIMIT)
        return counted and isinstance(modifier.amount, int)
    return modifier in _HARMLESS


def _has_standing_text(thing: Thing) -> bool:
    return not isinstance(thing, GameObject) or bool(thing.definition.text(v.Continuous))


def _stays_clear_of_zero(impacts: list[_Impact]) -> bool:
    """Whether nothing can die and no Deck can run out, in any order."""
    taken: Counter[Thing] = Counter()
    for impact in impacts:
        if impact.way in ("harm", "draw", "burn"):
            taken[impact.thing] += impact.amount
    return all(
        amount <= len(thing.deck) if isinstance(thing, Player) else amount < getattr(thing, "hp", 0)
        for thing, amount in (+taken).items()
    )


def _clash(one: _Impact, other: _Impact, everything: list[_Impact]) -> bool:
    if one.thing is not other.thing or one.aspect != other.aspect or one.way == other.way:
        return False
    if isinstance(one.thing, GameObject) and {one.way, other.way} == {"heal", "harm"}:
        # Healing and harm commute as long as no healing can be lost to the maximum.
        healing = sum(t.amount for t in everything if t.thing is one.thing and t.way == "heal")
        return one.thing.hp + healing > one.thing.last_maximum
    return True
