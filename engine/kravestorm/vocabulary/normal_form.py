"""Card text as it is worded, brought to the one form that the engine reads."""

from collections.abc import Callable
from dataclasses import is_dataclass, replace
from itertools import combinations
from typing import TypeVar

from engine.kernel import Senseless
from engine.kravestorm.vocabulary import event_forms, labels, lasting_form, phrase_forms, trees
from engine.kravestorm.vocabulary.trees import Decree, Named, Quantifier, Selector, Verb
from engine.kravestorm.vocabulary.words import IN_PLAY, Position, Zone

T = TypeVar("T")

TURNING_VERBS = {
    Position.READY: "ready",
    Position.EXHAUSTED: "exhaust",
    Position.WASTED: "waste",
    Position.OVERDOSED: "overdose",
}
STOPPED_BY = {
    "ready": Decree.CANNOT_READY,
    "exhaust": Decree.CANNOT_BE_EXHAUSTED,
    "waste": Decree.CANNOT_BE_WASTED,
    "overdose": Decree.CANNOT_BE_OVERDOSED,
    Verb.ACTIVATE: Decree.CANNOT_BE_ACTIVATED,
    Verb.BURY: Decree.CANNOT_BE_BURIED,
    Verb.DESTROY: Decree.CANNOT_BE_DESTROYED,
    Verb.HEAL: Decree.CANNOT_BE_HEALED,
    Verb.NEGATE: Decree.CANNOT_BE_NEGATED,
    Verb.PLAY: Decree.CANNOT_BE_PLAYED,
    Verb.REROLL: Decree.CANNOT_BE_REROLLED,
    Verb.RETURN: Decree.CANNOT_BE_RETURNED,
}


def with_parts(text: T, change: Callable[[object], object]) -> T:
    """Text with each piece directly inside it changed. If none changes, it is the same object."""
    if not is_dataclass(text) or isinstance(text, type):
        return text
    changed = {}
    for name, old in vars(text).items():
        if old is None or isinstance(old, int | str):
            continue
        new = tuple(map(change, old)) if type(old) is tuple else change(old)
        if new != old:
            changed[name] = new
    return replace(text, **changed) if changed else text


def normalised(text: object) -> object:
    """The text in the engine's form, or `Senseless` for the first piece that cannot be."""
    if isinstance(text, trees.Row):
        _check_range(text)
    whole = with_parts(text, normalised)
    _check(text)
    whole = event_forms.normalised(whole)
    if isinstance(whole, trees.Control | trees.Later | trees.Instead):
        whole = lasting_form.normal_duration(whole)
    match whole:
        case trees.Apply():
            return lasting_form.normal_apply(whole)
        case trees.Continuous():
            return lasting_form.normal_continuous(whole)
        case trees.Discard(cards, by):
            return _discard(cards, by)
        case trees.Do(Verb.SHUFFLE):
            return replace(whole, whose=None)
        case trees.Do(Verb.SEARCH, trees.Phrase(zone=None) as phrase):
            return replace(whole, subject=replace(phrase, zone=Zone.DECK, whose=Named.YOU))
        case trees.Do(overriding=Decree()) | trees.Turn(overriding=Decree()):
            return replace(whole, overriding=True)
    return phrase_forms.normal(whole)


def in_normal_form(text: object) -> object:
    """A whole ability. Its form depends on what each `That` means, and changes how it is said."""
    return labels.resolved(normalised(labels.resolved(text)))


def _discard(cards: Selector, by: Selector | None) -> trees.Do:
    """A number of cards that a player picks, or else particular cards from a Hand."""
    if not isinstance(cards, trees.Phrase):
        return trees.Do(Verb.DISCARD, cards, 0)
    player = by or Named.YOU
    narrowing = (cards.describes, cards.other, cards.whose, cards.chooser, cards.label)
    filtered = any(narrowing) or cards.requirements
    if cards.quantifier is Quantifier.CHOSEN and not (filtered or cards.up_to or cards.exactly):
        return trees.Do(Verb.DISCARD, player, cards.count)
    return trees.Do(Verb.DISCARD, replace(cards, zone=Zone.HAND, whose=cards.whose or player))


def _check(text: object) -> None:
    match text:
        case trees.Limited(_, least, most) if least > most:
            raise Senseless("The lower limit comes first.", f"Did you mean {most}-{least}?", text)
        case trees.RollDie(rows):
            _check_overlaps(rows)
        case trees.Move(_, zone) if zone in IN_PLAY:
            raise Senseless("A card is not moved into play.", "Write `deploy` or `control`.", text)
        case trees.Discard():
            _check_discard(text)
        case trees.Do(Verb.SHUFFLE, subject, whose=whose) if whose not in (None, subject):
            advice = "Write `shuffle your deck`, or for example: target opponent shuffles"
            raise Senseless("Each player shuffles their own Deck.", advice, text)
        case trees.Do(verb, overriding=Decree() as prohibition):
            _check_overriding(text, verb, prohibition)
        case trees.Turn(_, position, Decree() as prohibition):
            _check_overriding(text, TURNING_VERBS[position], prohibition)


def _check_range(row: trees.Row) -> None:
    if row.low is not None and row.high is not None and row.low > row.high:
        raise Senseless("The lower number comes first.", f"Did you mean {row.high}-{row.low}?", row)


def _check_overlaps(rows: tuple[trees.Row, ...]) -> None:
    for one, other in combinations(rows, 2):
        ends = (one.low, one.high, other.low, other.high)
        if any(end is not None and one.covers(end) and other.covers(end) for end in ends):
            raise Senseless("This range overlaps an earlier one.", piece=other)


def _check_discard(text: trees.Discard) -> None:
    cards = text.cards
    holder = cards.whose if isinstance(cards, trees.Phrase) else None
    by_its_holder = text.by in (None, holder, Named.ITS_OWNER, Named.ITS_CONTROLLER)
    if (holder or not isinstance(cards, trees.Phrase)) and not by_its_holder:
        advice = "Write, for example: target opponent discards a whisper"
        raise Senseless("A player discards only from their own Hand (3.5.10).", advice, text)
    if isinstance(cards, trees.Phrase) and cards.zone not in (None, Zone.HAND):
        advice = "From anywhere else, write `destroy`, `burn` or `move`."
        raise Senseless("Only a card in a Hand can be discarded (3.5.10).", advice, text)


def _check_overriding(text: trees.Do | trees.Turn, verb: str, prohibition: Decree) -> None:
    if STOPPED_BY.get(verb) is not prohibition:
        message = f"“{prohibition.lower()}” would not stop the instruction to {verb.lower()}."
        raise Senseless(message, piece=text)
