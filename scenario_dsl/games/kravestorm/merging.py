"""Joins what a card's printed text gives it with its own properties and ability lines."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import count

from lark import Token

from engine.kernel import Ability, Senseless, Unread
from engine.kravestorm import vocabulary as v
from scenario_dsl.syntax import AbilityLine, Mistake, PrintedLine
from scenario_dsl.table import may_work_anywhere, paragraphs_in

#: A card that has only its name, type and figures, with what some paragraphs give it.
Reader = Callable[[v.CardDefinition, Sequence[str]], v.CardDefinition]

#: A Whisper has so many (25.2.5).
_BOXES = 2
#: An unread paragraph of a Whisper with these words may be about the whole card, and not a box.
_OF_PLAYING_IT = re.compile(
    r"additional cost|\bto play\b|\bplay (?:this|only)|\bthis (?:card|whisper)\b", re.IGNORECASE
)
#: What both printed text and a card's own lines can say, but only one way.
_SAID_ONCE = ("produces", "attaches_to", "additional_costs")


def with_printed(
    own: v.CardDefinition,
    lines: Sequence[AbilityLine],
    places: Mapping[object, Token],
    read: Reader,
) -> v.CardDefinition:
    """The whole card, validated. `places` has the word for each part of `own`."""
    paragraphs = paragraphs_in(lines)
    unsaid = {field: getattr(v.UNKNOWN_CARD, field) for field in _SAID_ONCE}
    bare = replace(own, abilities=(), keywords=frozenset(), **unsaid)
    printed = read(bare, paragraphs)

    def effect_before(label: Token) -> bool:
        """Whether the printed effect comes before the line with this label, and not after."""
        at = next(place for place, line in enumerate(lines) if line.label is label)
        above, below = (_has_modes(read, bare, part) for part in (lines[:at], lines[at:]))
        if above and below:
            advice = "Put the whole of the effect on this line, and remove its printed paragraphs."
            raise Mistake(label, "This line stands in the middle of the printed effect.", advice)
        return above

    try:
        return _validated(_merged(own, printed, places, effect_before), places)
    except Senseless as fault:
        # If the card's own lines are at fault, they are so again. If not, the reading is.
        unread = replace(bare, abilities=all_unread(bare, paragraphs, fault.message))
        return _validated(_merged(own, unread, places, effect_before), places)


def all_unread(card: v.CardDefinition, paragraphs: Sequence[str], why: str) -> tuple[Unread, ...]:
    """Each paragraph as a whole, where no one word is at fault."""
    has_boxes = card.type is v.CardType.WHISPER and len(paragraphs) <= _BOXES
    return tuple(
        Unread(
            text,
            text,
            (0, len(text)),
            why,
            box if has_boxes else None,
            may_work_anywhere(card.name, text),
        )
        for box, text in enumerate(paragraphs, 1)
    )


def _has_modes(read: Reader, bare: v.CardDefinition, lines: Sequence[AbilityLine]) -> bool:
    paragraphs = [line.ability for line in lines if isinstance(line, PrintedLine)]
    return bool(paragraphs and read(bare, paragraphs).text(v.Mode))


def _validated(card: v.CardDefinition, places: Mapping[object, Token]) -> v.CardDefinition:
    known = tuple(ability for ability in card.abilities if not isinstance(ability, Unread))
    valid = v.validated(replace(card, abilities=known), written=places)
    if card.text(Unread) and "produces" not in places:
        valid = replace(valid, produces=card.produces)  # The default is not what the card says.
    return replace(valid, abilities=(*valid.abilities, *card.text(Unread)))


def _merged(
    own: v.CardDefinition,
    printed: v.CardDefinition,
    places: Mapping[object, Token],
    effect_before: Callable[[Token], bool],
) -> v.CardDefinition:
    for field in _SAID_ONCE:
        printed = _agreeing(printed, field, own, places)
    if own.type is v.CardType.WHISPER:
        abilities = (*own.abilities, *_in_free_boxes(own, printed))
    elif own.text(v.Mode) and printed.text(v.Mode):
        abilities = _with_one_effect(own, printed, effect_before(places[own.text(v.Mode)[0]]))
    else:
        abilities = (*own.abilities, *printed.abilities)
    keywords = own.keywords | printed.keywords
    return replace(printed, abilities=abilities, keywords=keywords)


def _agreeing(
    printed: v.CardDefinition, field: str, own: v.CardDefinition, places: Mapping[object, Token]
) -> v.CardDefinition:
    typed, read = getattr(own, field), getattr(printed, field)
    place = places.get(field) or places.get(typed)
    if place is None:
        return printed
    # Card text is equal only to itself, so it is compared as it is spelt out.
    if repr(read) not in (repr(typed), repr(getattr(v.UNKNOWN_CARD, field))):
        message = f"The card's printed text says otherwise than “{place}” does here."
        raise Mistake(place, message, "Keep one of the two.")
    return replace(printed, **{field: typed})


def _in_free_boxes(own: v.CardDefinition, printed: v.CardDefinition) -> list[Ability]:
    """A Whisper's printed boxes take the numbers that its own lines leave."""
    taken = {mode.number for mode in own.text(v.Mode)}
    free = (number for number in count(1) if number not in taken)
    boxes = {mode.number for mode in printed.text(v.Mode)}
    boxes |= {unread.mode for unread in printed.text(Unread) if unread.mode}
    doubtful = {u.mode for u in printed.text(Unread) if _OF_PLAYING_IT.search(u.paragraph)}
    if len(taken) + len(boxes) > _BOXES:
        boxes -= doubtful
    numbers = dict(zip(sorted(boxes), free, strict=False))
    # With too many, some paragraph is no box, and might bear on any of them.
    too_many = len(taken) + len(boxes) > _BOXES

    def renumbered(ability: Ability) -> Ability:
        if isinstance(ability, v.Mode):
            return replace(ability, number=numbers[ability.number])
        if isinstance(ability, Unread) and ability.mode:
            is_a_box = not too_many and ability.mode not in doubtful
            return replace(ability, mode=numbers[ability.mode] if is_a_box else None)
        return ability

    return list(map(renumbered, printed.abilities))


def _with_one_effect(
    own: v.CardDefinition, printed: v.CardDefinition, printed_first: bool
) -> tuple[Ability, ...]:
    """An Action's paragraphs are one effect, even if some of them have been reworded."""
    typed, read = own.text(v.Mode)[0], printed.text(v.Mode)[0]
    parts = (read.then, typed.then) if printed_first else (typed.then, read.then)
    rest = (each for each in (*own.abilities, *printed.abilities) if each not in (typed, read))
    return (v.Mode(v.Group(parts)), *rest)
