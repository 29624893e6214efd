"""Refuses events, replacements and delayed instructions that the engine would not see through."""

from collections.abc import Iterator

from engine.kernel import (
    AllOf,
    AnyOf,
    Either,
    If,
    Instruction,
    May,
    Not,
    Senseless,
    Unless,
    parts_of,
)
from engine.kravestorm.vocabulary import event_forms, lasting_checks, trees
from engine.kravestorm.vocabulary.event_forms import DAMAGE_EVENTS, OF_AN_ATTACK, TURNED_TO
from engine.kravestorm.vocabulary.labels import ORDINALS
from engine.kravestorm.vocabulary.trees import Named, Noun, Phrase, Quantifier, Variable, When
from engine.kravestorm.vocabulary.words import Ethos, Happening, Keyword, Position, Stat, Zone

_OF_PHASES = (Happening.PHASE_STARTS, Happening.PHASE_ENDS)
_NOBODY_DOES = (
    *(*_OF_PHASES, Happening.TURN_STARTS, Happening.TURN_ENDS, Happening.LOSES_THE_GAME),
    *(Happening.ATTACKS, Happening.DEALS_ATTACK_DAMAGE),
)
_SIZED = (
    *(*DAMAGE_EVENTS, Happening.HEALED, Happening.LOSES_HP),
    *(Happening.BURNS, Happening.PRODUCES),
)
_WITH_AN_AMOUNT = (*_SIZED, Happening.DEALS_ATTACK_DAMAGE, Happening.FORECASTS, Happening.ROLLS)
#: Each card drawn or discarded is an event of its own (9.3.5), whose amount is 1.
_CARD_BY_CARD = (Happening.DRAWS, Happening.DISCARDS)
_LEAVING = (Happening.DESTROYED, Happening.BURIED, Happening.RETURNED, Happening.LEAVES)
_OUT_OF_ANY_ZONE = (Happening.BURIED, Happening.RETURNED, Happening.PLAYED, Happening.TARGETED)
_REPLACEABLE = (
    *(*_SIZED, *_CARD_BY_CARD, *_LEAVING, *TURNED_TO.values()),
    *(Happening.DISCARDED, Happening.BURNED, Happening.LOSES_THE_GAME),
)
#: The fields of `When` that only some happenings have, each with what a refusal calls it.
_ONLY_FOR: dict[str, tuple[str, tuple[Happening, ...]]] = {
    "by": ("who or what does it", tuple(h for h in Happening if h not in _NOBODY_DOES)),
    "against": ("who is attacked", OF_AN_ATTACK),
    "damage": ("a kind of damage", (Happening.DESTROYED,)),
    "phase": ("a step or phase", _OF_PHASES),
    "least": ("an amount", _WITH_AN_AMOUNT),
    "most": ("an amount", _WITH_AN_AMOUNT),
}
_PARTICULAR = (Named.THIS, Named.IT, Named.THE_ATTACK, Named.THE_ATTACKER, Named.THE_ATTACHED_CARD)
_OUTCOMES = (trees.Alter, trees.Redirect, trees.Proceed)
_PRINTED = (Stat.TOTAL_COST, Stat.PRINTED_ATTACK)
_FIXED_QUALITIES = (trees.Noun, trees.Side, trees.OfSpecies, trees.Called)


def check(text: object) -> None:
    """A whole ability, or an `in effect:` line, in normal form."""
    parts = parts_of(text)
    for part in parts:
        match part:
            case When():
                _check_event(part)
            case trees.Occurrences():
                _check_count(part)
            case trees.Triggered() | trees.Replacement():
                _check_standing(part)
            case trees.Later() | trees.Instead():
                _check_duration(part, _is_in_an_attack(text))
            case trees.Activated(condition=condition) if condition:
                _check_activation(condition)
            case trees.Granted(ability):
                check(ability)
            case trees.EthosText(Ethos.PERMANENT):
                raise Senseless("A Permanent Ethos must say when it happens (16.3.2).")
    replacements = [part for part in parts if isinstance(part, trees.Replacement | trees.Instead)]
    for replacement in replacements:
        _check_replacement(replacement)
    placed = [outcome for each in replacements for outcome in _outcomes(each.then)]
    if any(isinstance(part, _OUTCOMES) and part not in placed for part in parts):
        advice = "Write, for example: if this would be healed, instead change the amount to 1"
        raise Senseless("Only a replacement has an event to change.", advice)
    known = sum(_readings_after_prevention(each) for each in replacements)
    known += lasting_checks.readings_in_defense(text)
    if sum(part is Variable.DAMAGE_PREVENTED for part in parts) > known:
        advice = (
            "Write: the next time this would be dealt damage, instead (prevent that damage; ...)"
        )
        raise Senseless("No damage has been prevented by the time that this is read.", advice)


def _check_event(when: When) -> None:
    for field, (what, happenings) in _ONLY_FOR.items():
        if getattr(when, field) is not None and when.happening not in happenings:
            raise Senseless(f"“{when.happening}” cannot be narrowed by {what}.", "Leave that out.")
    if when.happening in _OF_PHASES and when.phase is None:
        raise Senseless("Say which step or phase.", "Write, for example: your draw step starts")
    ends = [end for end in (when.least, when.most) if end is not None]
    if ends != sorted(ends) or any(end < 0 for end in ends):
        raise Senseless("A range starts at 0 or more, and the lower number comes first.")
    for selector in (when.by, when.against):
        if isinstance(selector, Phrase) and not trees.is_target(selector) and _picks(selector):
            raise Senseless("An event is done by one thing at a time.", "Write, say: by a kraver")
    if when.for_each_player and when.nth is None:
        raise Senseless("Say which time of each player's counts.")
    if when.nth is not None:
        if not 1 <= when.nth <= len(ORDINALS):
            raise Senseless(f"Events are counted from the first to the {ORDINALS[-1]} of a turn.")
        _check_can_look_back(when)


def _picks(phrase: Phrase) -> bool:
    by_luck_or_place = phrase.quantifier in (Quantifier.RANDOM, Quantifier.TOP)
    return by_luck_or_place or phrase.count != 1 or phrase.up_to or phrase.exactly


def _check_count(counted: trees.Occurrences) -> None:
    when = counted.when
    if when.nth is not None:
        raise Senseless("What is counted has no first or second time of its own.")
    if counted.summed and when.happening not in (*_WITH_AN_AMOUNT, *_CARD_BY_CARD):
        advice = "Write: the number of times that ..."
        raise Senseless(f"“{when.happening}” has no amount to add up.", advice)
    _check_can_look_back(when)


def _check_can_look_back(when: When) -> None:
    """The turn's history keeps who and what, but not how the board stood at each event."""
    about_the_time = (trees.During, Not, AllOf, AnyOf)
    if when.condition and not all(isinstance(c, about_the_time) for c in _joined(when.condition)):
        advice = "Test it as the effect resolves, with `if`."
        raise Senseless("Of an earlier event, only the turn and phase can be tested.", advice)
    # A card that has left is remembered as it was (28.3.8).
    for selector, has_left in (
        (when.subject, when.happening in _LEAVING),
        (when.by, False),
        (when.against, False),
    ):
        described = isinstance(selector, Phrase) and not trees.is_target(selector)
        if isinstance(selector, Phrase) and described and not _stays_true(selector, has_left):
            advice = "Describe it by its type, side, Species, name or printed figures."
            raise Senseless("How a card stood at an earlier event of the turn is not kept.", advice)


def _joined(tree: object) -> Iterator[object]:
    """A condition or a quality, and all that `not`, `and` and `or` join in it."""
    yield tree
    if isinstance(tree, Not):
        yield from _joined(tree.inner)
    elif isinstance(tree, AllOf | AnyOf):
        for part in tree.parts:
            yield from _joined(part)


def _stays_true(phrase: Phrase, has_left: bool) -> bool:
    if phrase.quantifier in (Quantifier.LEFTMOST, Quantifier.RIGHTMOST):
        return has_left
    given = (phrase.position, phrase.keyword, phrase.test, *phrase.qualities)
    return all(_is_kept(each, has_left) for one in given if one for each in _joined(one))


def _is_kept(quality: object, has_left: bool) -> bool:
    match quality:
        case trees.Test(stat, _, int()):
            return has_left or stat in _PRINTED
        case Position():
            return has_left
        case Keyword():
            return False
    return isinstance(quality, (Not, AllOf, AnyOf, *_FIXED_QUALITIES))


def _check_standing(ability: trees.Triggered | trees.Replacement) -> None:
    when = ability.when
    if ability.zone not in (None, Zone.HAND, Zone.DISCARD, Zone.BURIED):
        raise Senseless("Text works in play, or from a Hand, a Discard Pile or a Buried Zone.")
    own = ability.zone and when.subject in (Named.THIS, Named.IT)
    from_the_hand = (ability.zone, when.happening) == (Zone.HAND, Happening.DISCARDED)
    if own and not from_the_hand and when.happening not in _OUT_OF_ANY_ZONE:
        raise Senseless(f"A card in a {ability.zone} never {when.happening}.", "Check the zone.")
    if when.happening is Happening.REROLLS and event_forms.acts_on_a_roll(ability.then):
        advice = "Write: when you roll, ..."
        raise Senseless("By the time that this resolves, the result is final (27.6.9).", advice)
    own_loss = when.happening is Happening.LOSES_THE_GAME and when.subject is Named.YOU
    if own_loss and isinstance(ability, trees.Triggered):
        advice = "Write: if you would lose the game, instead ..."
        raise Senseless("The effects of a player who has lost never resolve (30.4.3).", advice)


def _check_activation(condition: trees.Condition) -> None:
    for part in parts_of(condition):
        picks = isinstance(part, Phrase) and part.quantifier in (
            Quantifier.TARGET,
            Quantifier.RANDOM,
        )
        if picks or isinstance(part, Variable | trees.That | trees.ThisWay):
            advice = "Test it as the effect resolves, with `if`."
            raise Senseless(
                "Whether it can be activated is known before any choice is made.", advice
            )


def _is_in_an_attack(ability: object) -> bool:
    return isinstance(ability, trees.EthosText) and ability.category is not Ethos.DEPLOYMENT


def _check_duration(text: trees.Later | trees.Instead, in_an_attack: bool) -> None:
    when = text.when
    states_one = text.this_turn or text.until or text.permanently
    ends_with_a_thing = _is_particular(when.subject) or _is_particular(when.by)
    has_an_end = states_one or ends_with_a_thing or in_an_attack
    is_an_attacks_end = when.happening is Happening.ATTACK_ENDS and when.by and not text.every_time
    is_for_the_next = isinstance(text, trees.Later) and text.next_attack
    if is_for_the_next and (not is_an_attacks_end or when.by is Named.THE_ATTACK):
        advice = "Write, for example: after the next attack of this, draw 1"
        raise Senseless("Only a Kraver or a player has a next attack.", advice)
    if text.every_time and not has_an_end:
        advice = "Say how long it lasts, as in: whenever a kraver enters this turn, draw 1"
        raise Senseless("With no duration, that would end as the effect does (28.7.2).", advice)


def _is_particular(selector: trees.Selector | None) -> bool:
    """Whether words mean some card or pending event, and not a player or all of a kind."""
    if isinstance(selector, Phrase | trees.That) and selector.noun in (Noun.PLAYER, Noun.OPPONENT):
        return False
    if type(selector) is Phrase:
        return trees.is_target(selector)
    return isinstance(selector, trees.That | trees.Particular) or selector in _PARTICULAR


# Replacements


def _branches(text: Instruction) -> list[Instruction]:
    """The instructions in one, of which just one is carried out, and at most once."""
    match text:
        case May(then):
            return [then]
        case If(_, then, otherwise):
            return [then, otherwise] if otherwise else [then]
        case Either(options):
            return list(options)
        case trees.RollDie(rows):
            return [row.then for row in rows if isinstance(row.then, Instruction)]
    return []


def _outcomes(text: Instruction) -> list[Instruction]:
    """The instructions of a replacement that have its event happen after all."""
    if isinstance(text, _OUTCOMES):
        return [text]
    steps = event_forms.steps_of(text)
    if steps == (text,):
        return [outcome for branch in _branches(text) for outcome in _outcomes(branch)]
    found = [outcomes for step in steps if (outcomes := _outcomes(step))]
    if len(found) > 1:
        raise Senseless("A replacement changes its event just once.", "Keep one of the changes.")
    return found[0] if found else []


def _check_replacement(text: trees.Replacement | trees.Instead) -> None:
    happening, first = text.when.happening, event_forms.steps_of(text.then)[0]
    if happening not in _REPLACEABLE:
        raise Senseless(f"Rulesite cannot replace “{happening}”.", "Write a trigger, with `when`.")
    if isinstance(first, Unless | trees.TheyMay):
        advice = "Open it with `you may`, which lets the event happen if it is declined."
        raise Senseless("That does not say whether the event is still replaced.", advice)
    for outcome in _outcomes(text.then):
        if isinstance(outcome, trees.Alter) and happening not in (*_SIZED, Happening.DRAWS):
            raise Senseless(f"“{happening}” has no amount to change.", "Say what happens instead.")
        if isinstance(outcome, trees.Redirect):
            _check_redirect(happening, outcome)
    if happening is Happening.PRODUCES:
        _check_production(text)


def _check_redirect(happening: Happening, text: trees.Redirect) -> None:
    if happening not in DAMAGE_EVENTS:
        raise Senseless("Only damage can be redirected.", "Say what happens instead.")
    to = text.subject
    if type(to) is Phrase and (to.quantifier is Quantifier.ALL or to.count != 1):
        raise Senseless("Damage is redirected to one card.", "Write, say: to a friendly kraver")


def _check_production(text: trees.Replacement | trees.Instead) -> None:
    """Whether a cost can be paid must be known before any Nekthery is Exhausted (12.3.3)."""
    when = text.when
    rationed = text.limit if isinstance(text, trees.Replacement) else not text.every_time
    varies = any(
        isinstance(p, trees.ValueOf | trees.Occurrences | trees.Is) for p in parts_of(text)
    )
    outcomes = [step for step in event_forms.steps_of(text.then) if _outcomes(step)]
    is_plain = all(isinstance(step, _OUTCOMES) for step in outcomes)
    makes_more = any(isinstance(part, trees.Produce | May) for part in parts_of(text.then))
    if rationed or when.nth or varies or makes_more or not is_plain:
        advice = "Write, for example: if you would produce, instead change the amount to 2"
        raise Senseless("Nekthar can be changed only in the same way every time.", advice)


def _readings_after_prevention(text: trees.Replacement | trees.Instead) -> int:
    if text.when.happening not in DAMAGE_EVENTS:
        return 0
    words = parts_of(text.then)
    alters = [word for word in words if isinstance(word, trees.Alter)]
    if not alters:
        return 0
    after = words[words.index(alters[0]) + len(parts_of(alters[0])) :]
    return sum(word is Variable.DAMAGE_PREVENTED for word in after)
