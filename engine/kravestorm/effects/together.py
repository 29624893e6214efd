"""Instructions that happen together (2.3 to 2.5, 28.6)."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from engine.kernel import Undetermined, YesNo
from engine.kravestorm import state
from engine.kravestorm import vocabulary as v
from engine.kravestorm.effects import subjects
from engine.kravestorm.effects.dispatch import performs
from engine.kravestorm.events import Aside, Ask
from engine.kravestorm.queries import amounts, selection
from engine.kravestorm.rules import status
from engine.kravestorm.state import Effect, Game, GameObject, Thing
from engine.kravestorm.vocabulary import Verb, object_kinds

#: Burying goes before destroying (2.5.1). Where the others go is the active player's choice.
_REMOVALS = (Verb.RETURN, Verb.REMOVE, "move", Verb.BURY, Verb.DESTROY)
_SUBJECT_FIRST = (Verb.HEAL, Verb.LOSE_HP, Verb.SET_HP, Verb.PROGRESS, Verb.REGRESS)


Cards = dict[v.Instruction, list[GameObject]]


@performs(v.Group)
def at_once(game: Game, effect: Effect, group: v.Group) -> int:
    """Everything is chosen and read first, and no game-state check comes between."""
    cards: Cards = {}
    its: dict[v.Instruction, tuple[Thing, ...]] = {}
    for part in group.parts:
        its[part], cards[part] = effect.it, fix_subject(game, effect, part)
        read_ahead(game, effect, part, its[part])
    removals = sorted(filter(_removes, group.parts), key=lambda p: _REMOVALS.index(v.verb_of(p)))
    statuses = [part for part in group.parts if isinstance(part, v.Turn)]
    arrivals = [part for part in group.parts if _only_arrives(part, removals, cards)]
    others = [part for part in group.parts if part not in (*removals, *statuses, *arrivals)]
    with game.at_once(), as_things_stand(game):
        done = _turn(game, effect, {part: cards[part] for part in statuses})
        for batch in (others, *_upgrades_first(game, removals, cards), arrivals):
            for part in _as_ordered(game, effect, batch, cards):
                if part not in removals or _has_cards_left(game, part, removals, cards[part]):
                    effect.it, seen, effect.saw_move = its[part], effect.saw_move, ()
                    game.perform(effect, part)
                    effect.saw_move += seen
                    done += effect.did
    effect.read_ahead.clear()
    return done


@contextmanager
def as_things_stand(game: Game) -> Iterator[None]:
    """A card that one instruction removes or turns still protects from, and sees, the others."""
    outer = game.as_they_stood
    in_play = (card for player in game.remaining for card in player.in_play())
    game.as_they_stood = {card.card: (card, card.position) for card in in_play} | outer
    yield
    game.as_they_stood = outer


def read_ahead(game: Game, effect: Effect, part: v.Instruction, it: tuple[Thing, ...]) -> None:
    """Fix an instruction's amounts. Their "it" is `it`, unless the subject is worded first."""
    named = effect.it
    leads = isinstance(part, v.Apply) or getattr(part, "verb", None) in _SUBJECT_FIRST
    effect.it = named if leads else it
    for sized in part.modifiers if isinstance(part, v.Apply) else (part,):
        if not isinstance(amount := getattr(sized, "amount", 0), int | v.Variable):
            with suppress(Undetermined):
                effect.read_ahead[amount] = amounts.amount(game, effect, amount)
    if isinstance(part, v.If) and part.condition:
        with suppress(Undetermined):
            effect.read_ahead[part.condition] = amounts.holds(game, effect, part.condition)
    effect.it = named


def _removes(part: v.Instruction) -> bool:
    return isinstance(part, v.Do | v.Move) and v.verb_of(part) in _REMOVALS


def _only_arrives(part: v.Instruction, removals: list[v.Instruction], cards: Cards) -> bool:
    """Such an instruction goes last, so that its cards have the room of those that leave."""
    leaving = {card for removal in removals for card in cards[removal]}
    return isinstance(part, v.Deploy | v.Control) and leaving.isdisjoint(cards[part])


def fix_subject(game: Game, effect: Effect, part: v.Instruction) -> list[GameObject]:
    selector = getattr(part, "subject", None)
    if selector is None or _chooses_for_itself(part):
        return []
    discards = getattr(part, "verb", None) is Verb.DISCARD
    things = selection.select(game, effect, selector, by_owner=discards)
    if isinstance(selector, v.Phrase):
        effect.chosen[selector] = tuple(things)
    return [card for card in map(state.capital_for, things) if isinstance(card, GameObject)]


def _chooses_for_itself(part: v.Instruction) -> bool:
    """A search may fail to find, and a modifier of future cards has none to choose yet."""
    if isinstance(part, v.Apply):
        return any(object_kinds.is_for_what_comes(part, each) for each in part.modifiers)
    return getattr(part, "verb", None) in (Verb.SEARCH, Verb.FIND)


def _turn(game: Game, effect: Effect, statuses: dict[v.Turn, list[GameObject]]) -> int:
    texts: dict[GameObject, list[v.Turn]] = {}
    for part, cards in statuses.items():
        if not cards:
            subjects.note_none(game, effect, part.subject, v.verb_of(part))
        for card in subjects.of_kind(game, cards, v.verb_of(part), object_kinds.IN_PLAY):
            texts.setdefault(card, []).append(part)
    earlier = status.BeforeTurning(game, texts)
    return sum(status.turn_at_once(game, card, parts, earlier) for card, parts in texts.items())


def _upgrades_first(
    game: Game, removals: list[v.Instruction], cards: Cards
) -> list[list[v.Instruction]]:
    """An Upgrade that is sent its own way does not follow its host."""
    hosts = {card for part in removals for card in cards[part]}
    first = [p for p in removals if cards[p] and all(card.host in hosts for card in cards[p])]
    if first:
        upgrades = list(dict.fromkeys(card for part in first for card in cards[part]))
        game.record(Aside.GOES_ITS_OWN_WAY("21.4.5", cards=upgrades))
    return [first, [part for part in removals if part not in first]]


def _as_ordered(
    game: Game, effect: Effect, parts: list[v.Instruction], cards: Cards
) -> Iterator[v.Instruction]:
    """The active player orders any that do different things to one card (28.6.6)."""
    left = list(parts)
    while left:
        first = left[0]
        buried = {c for part in left if _is(part, Verb.BURY) for c in cards[part]}
        for other in left[1:]:
            shared = {card for card in cards[first] if card in cards[other] and not card.became}
            if _is(other, Verb.DESTROY):
                shared -= buried
            if shared and v.verb_of(first) != v.verb_of(other):
                first = _choose_first(game, effect, first, other)
        left.remove(first)
        yield first


def _is(part: v.Instruction, verb: Verb) -> bool:
    return isinstance(part, v.Do) and part.verb is verb


def _choose_first(
    game: Game, effect: Effect, one: v.Instruction, other: v.Instruction
) -> v.Instruction:
    rules = "9.9.2 28.6.6" if _removes(one) else "28.6.6 2.3.1"
    about = Ask.GOES_FIRST(rules, effect=effect, one=v.verb_of(one), other=v.verb_of(other))
    first = one if game.ask(YesNo(game.orderer, about)) else other
    game.record(Aside.GOES_FIRST(rules, player=game.orderer, verb=v.verb_of(first)))
    return first


def _has_cards_left(
    game: Game, part: v.Instruction, removals: list[v.Instruction], cards: list[GameObject]
) -> bool:
    gone = [card for card in cards if card.became]
    if gone:
        ranked = all(_is(other, Verb.BURY) or _is(other, Verb.DESTROY) for other in removals)
        rules = "2.5.1 28.6.3" if ranked else "9.9.2"
        game.record(Aside.ALREADY_REMOVED(rules, cards=gone, verb=v.verb_of(part)))
    return not gone or len(gone) < len(cards)
