"""The one form of instructions and costs that mean the same."""

from collections import Counter
from dataclasses import replace

from engine.kernel import (
    Either,
    ForEach,
    If,
    Instruction,
    May,
    Modal,
    Senseless,
    Steps,
    Unless,
    parts_of,
)
from engine.kravestorm.vocabulary import phrase_forms, trees
from engine.kravestorm.vocabulary.placement import rewritten
from engine.kravestorm.vocabulary.trees import (
    Costs,
    Decree,
    Do,
    Named,
    Noun,
    Quantifier,
    Selector,
    Verb,
)
from engine.kravestorm.vocabulary.words import Position, Zone

_YOU = (Named.YOU, Named.YOUR_CAPITAL)


def normal(text: object) -> object:
    """Given that each piece inside it is in normal form."""
    match text:
        case Steps():
            return _steps(text)
        case Do():
            return _do(text)
        case Costs():
            return _costs(text)
        case trees.Discard(cards, by):
            return _do(_discard(cards, by))
        case If(otherwise=trees.Nothing()):
            return replace(text, otherwise=None)
        case Unless(_, player, costs):
            return replace(text, costs=_paid_by(player, costs))
        case trees.TheyMay(Named.YOU, then):
            return May(then)
        case trees.TheyMay(player, Costs() as costs):
            return replace(text, then=_paid_by(player, costs))
        case ForEach(trees.Phrase(Noun.PLAYER | Noun.OPPONENT, Quantifier.ALL) as players, then):
            return _for_each_player(players, then) or text
        case Either(player=None | Named.YOU):
            return _either(text)
        case trees.Turn(overriding=Decree()):
            return replace(text, overriding=True)
        case trees.Deal(source=Named.THIS):
            return replace(text, source=None)
        case trees.Control(player=Named.YOU) | trees.RollDie(player=Named.YOU):
            return replace(text, player=None)
        case trees.Deploy(player=Named.YOU):
            return normal(replace(text, player=None))
        case trees.Deploy(place=-1):
            return replace(text, place=None)
        case trees.Move(subject, Zone.GONE, False, None, False):
            return Do(Verb.REMOVE, subject)
    return text


def _steps(text: Steps) -> Instruction:
    if isinstance(text, trees.Group) and text.at_once:
        return text
    parts: list[Instruction] = []
    for part, after in zip(text.parts, (*text.parts[1:], None), strict=False):
        # Before `if you do`, brackets say that it asks about all that is in them.
        is_open = isinstance(part, trees.Group) and not part.at_once and not _asks_if_done(after)
        for inner in part.parts if is_open and isinstance(part, trees.Group) else (part,):
            both = _both_ways(parts[-1], inner) if parts else None
            parts = [*parts[:-1], both] if both else [*parts, inner]
    unchanged = isinstance(text, trees.Group) and len(parts) > 1 and tuple(parts) == text.parts
    return text if unchanged else trees.in_sequence(parts)


def _asks_if_done(text: Instruction | None) -> bool:
    return isinstance(text, If) and text.condition is None


def _both_ways(one: Instruction, other: Instruction) -> If | None:
    """`if you do` and `if you do not`, side by side, ask about the same instruction."""
    for did, did_not in ((one, other), (other, one)):
        match did, did_not:
            case If(None, then, None), If(None, trees.Nothing(), Instruction() as otherwise):
                return If(None, then, otherwise)
    return None


def _for_each_player(players: trees.Phrase, then: Instruction) -> Do | None:
    """`for each opponent, that opponent draws 2` is `each opponent draws 2`."""
    match then:
        case Do(Verb.DRAW | Verb.BURN | Verb.DISCARD | Verb.LOSE_HP, trees.That() as who, int()):
            return replace(then, subject=players) if who.label == players.label else None
    return None


def _either(text: Either) -> Instruction:
    """A choice that decides what is targeted is made with the targets (13.3.1(2))."""
    for place, option in enumerate(text.options):
        for target in parts_of(option):
            if not (isinstance(target, trees.Phrase) and trees.is_target(target)):
                continue
            if not trees.refers_to(text.options[place + 1 :], target):
                return Modal(text.options)
    return replace(text, player=None) if text.player else text


def _do(text: Do) -> Instruction:
    match text:
        case Do(overriding=Decree()):
            return _do(replace(text, overriding=True))
        case Do(Verb.SHUFFLE):
            return replace(text, whose=None)
        case Do(Verb.SEARCH | Verb.FIND, trees.Phrase(zone=None) as cards):
            whose = cards.whose or Named.YOU
            return replace(text, subject=replace(cards, zone=Zone.DECK, whose=whose))
        case Do(Verb.DISCARD, trees.That(), 1) if text.discards_its_subject:
            return replace(text, amount=0)
        case Do(Verb.DISCARD, trees.Phrase(zone=Zone.HAND, whose=None) as cards):
            return replace(text, subject=replace(cards, whose=Named.YOU))
        case Do(Verb.FORECAST, Named.YOU, themselves=True):
            return replace(text, themselves=False)
        case Do(Verb.BURN, trees.Phrase(quantifier=Quantifier.TOP) as top, 1):
            if top.label:
                return trees.Move(top, Zone.DISCARD)
            return replace(text, subject=top.whose or Named.YOU, amount=top.count)
        case Do(Verb.SECOND_SIGHT, roll) if not is_alike(roll, trees.ANY_TARGET_ROLL):
            return replace(text, verb=Verb.REROLL)
    return text


def is_alike(one: object, other: object) -> bool:
    """Whether two pieces have the same fields, where those hold no pieces of their own."""
    return type(one) is type(other) and vars(one) == vars(other)


def is_the_same_player(one: object, other: object) -> bool:
    match one, other:
        case trees.PlayerOf(), trees.PlayerOf():
            return one.owner == other.owner and is_the_same_player(one.subject, other.subject)
        case trees.That(label), trees.That() | trees.Phrase():
            return label == other.label
    return one is other


def _discard(cards: Selector, by: Selector | None) -> Do:
    """A number of cards that a player picks, or else particular cards from a Hand."""
    if not isinstance(cards, trees.Phrase):
        return Do(Verb.DISCARD, cards, 0)
    player = by or Named.YOU
    if is_alike(cards, trees.Phrase(trees.Noun.CARD, Quantifier.CHOSEN, cards.count)):
        return Do(Verb.DISCARD, player, cards.count)
    whose = player if is_the_same_player(cards.whose, by) else cards.whose or player
    return Do(Verb.DISCARD, replace(cards, zone=Zone.HAND, whose=whose))


# Costs


def _paid_by(player: Selector, costs: Costs) -> Costs:
    """In a cost, whoever pays is `you`."""

    def as_you(_: object, piece: object) -> object:
        return Named.YOU if is_the_same_player(piece, player) else phrase_forms.normal(piece)

    said = rewritten(costs, as_you)
    assert isinstance(said, Costs)
    return _costs(said)


def _costs(text: Costs) -> Costs:
    """Whatever a field of its own can hold is moved into that."""
    whole = replace(text, pay=_added(trees.Nekthar(), text.pay), others=())
    for cost in text.others:
        for part in cost.parts if isinstance(cost, trees.Group) else (cost,):
            more = _as_costs(part)
            whole = Costs(
                whole.exhaust or more.exhaust,
                _added(whole.pay, more.pay),
                whole.discard + more.discard,
                whole.bury + more.bury,
                whole.lose_hp + more.lose_hp,
                whole.destroy_this or more.destroy_this,
                (*whole.others, *more.others),
            )
    return text if is_alike(whole, text) else whole


def _as_costs(cost: Instruction) -> Costs:
    match cost:
        case Costs():
            return cost
        case Do(Verb.DISCARD | Verb.BURY as verb, trees.Phrase(count=count) as cards, 1, False):
            if is_alike(cards, trees.from_hand(verb, count).subject):
                if verb is Verb.DISCARD:
                    return _as_costs(Do(verb, Named.YOU, count))
                if isinstance(count, int):
                    return Costs(bury=count)
        case Do(Verb.DISCARD, Named.YOU, int(count), False):
            return Costs(discard=count)
        case Do(Verb.LOSE_HP, subject, int(amount), False) if subject in _YOU:
            return Costs(lose_hp=amount)
        case Do(Verb.DESTROY, Named.THIS, 1, False):
            return Costs(destroy_this=True)
        case trees.Turn(Named.THIS, Position.EXHAUSTED, False):
            return Costs(exhaust=True)
        case Do(Verb.BURN, Named.THE_CHOSEN_DECK):
            return Costs(others=(replace(cost, subject=Named.YOU),))
    return Costs(others=(cost,))


def _added(one: trees.Nekthar, other: trees.Nekthar) -> trees.Nekthar:
    """A cost in Nekthar of any type is a generic one (12.5.5)."""
    if one.x is not None and other.x is not None:
        raise Senseless("A cost can have only one X.")
    amounts: Counter[str] = Counter()
    for kind, count in (*one.amounts, *other.amounts):
        amounts[trees.GENERIC if kind == trees.ANY_TYPE else kind] += count
    x = other.x if one.x is None else one.x
    return trees.Nekthar(tuple((+amounts).items()), trees.GENERIC if x == trees.ANY_TYPE else x)
