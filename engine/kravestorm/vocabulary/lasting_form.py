"""The one form of modifiers and durations, and those of them that could never be carried out."""

from dataclasses import replace
from typing import TypeVar

from engine.kernel import Senseless, parts_of
from engine.kravestorm.vocabulary import object_kinds, trees
from engine.kravestorm.vocabulary.trees import Decree, Edge, Named, Noun, Quantifier, Selector
from engine.kravestorm.vocabulary.words import Happening, Stat

Lasting = TypeVar("Lasting", bound=trees.Apply | trees.Control | trees.Later | trees.Instead)

#: The prohibitions that can be limited to some of those who might do the thing.
GUARDS = (
    *(Decree.CANNOT_ATTACK, Decree.CANNOT_READY, Decree.CANNOT_BE_TARGETED),
    *(Decree.CANNOT_BE_DESTROYED, Decree.CANNOT_BE_BURIED, Decree.CANNOT_BE_RETURNED),
    *(Decree.CANNOT_BE_EXHAUSTED, Decree.CANNOT_BE_WASTED, Decree.CANNOT_BE_OVERDOSED),
    *(Decree.CANNOT_BE_NEGATED, Decree.CANNOT_BE_RELOCATED, Decree.CANNOT_BE_CONTROLLED),
    *(Decree.CANNOT_BE_HEALED, Decree.CANNOT_BE_REROLLED, Decree.CANNOT_BE_DEPLOYED),
)
_CHANGEABLE = (
    *(Stat.MAX_HP, Stat.ATTACK, Stat.COST, Stat.ATTACK_COST),
    *(Stat.GARRISON_LIMIT, Stat.NEKTHERY_LIMIT, Stat.DAMAGE, Stat.RESULT),
    *object_kinds.ONLY_ADDED_TO,
)
_IN_NEKTHAR = (Stat.COST, Stat.ATTACK_COST, Stat.ACTIVATION_COST, Stat.PRODUCTION)
_ATTACKS, _ROLLS = (Noun.ATTACK, Named.THE_ATTACK), (Noun.ROLL, Named.THE_ROLL)
_GIVEN = (trees.Activated, trees.Triggered, trees.Replacement, trees.EthosText, trees.SideEffect)


def normal_apply(text: trees.Apply) -> trees.Apply:
    subject = text.subject
    modifiers = tuple(normal_modifier(subject, each) for each in text.modifiers)
    if len(modifiers) > 1 and any(map(object_kinds.is_used_up, modifiers)):
        raise Senseless("What is used up needs an instruction of its own.", "Join them with “;”.")
    if isinstance(subject, trees.That) and Decree.ENTERS_EXHAUSTED in modifiers:
        raise Senseless("By then it may have entered.", "Write: deploy ... as exhausted")
    text = normal_duration(replace(text, modifiers=modifiers))
    _check_what_comes(text)
    if trees.is_this_attack(text.until) and _noun(subject) in _ATTACKS and not text.next_only:
        text = replace(text, until=None)
    return _of_the_next(text) if text.next_only else text


def _check_what_comes(text: trees.Apply) -> None:
    """An effect on what is yet to come is worked out once, with none of those things at hand."""
    until = None if text.is_by_their_turns else text.until
    subject, rest = text.subject, parts_of((text.modifiers, text.condition, until))
    future = [object_kinds.is_for_what_comes(text, modifier) for modifier in text.modifiers]
    if not isinstance(subject, trees.Phrase) or not any(future):
        return
    if len({noun in trees.PENDING_NOUNS for noun in subject.nouns}) > 1:
        raise Senseless("Cards and what is pending each need an instruction of their own.")
    phrases = (part for part in parts_of(subject) if isinstance(part, trees.Phrase))
    unpicked = {phrase.label for phrase in phrases if not trees.is_target(phrase)}
    if any(isinstance(part, trees.That) and part.label in unpicked for part in rest):
        advice = "Write a standing ability, or name the player or card in another way."
        raise Senseless("That refers to something which is yet to come.", advice)


def _noun(subject: Selector) -> object:
    return subject.noun if isinstance(subject, trees.Phrase | trees.That) else subject


def _of_the_next(text: trees.Apply) -> trees.Apply:
    subject = text.subject
    advice = "Write, for example: the next friendly action gets -1 cost this turn"
    unpicked = (Quantifier.ALL, Quantifier.CHOSEN)
    if type(subject) is not trees.Phrase or subject.quantifier not in unpicked:
        raise Senseless("“The next” takes a description.", advice)
    if subject.zone or subject.other or subject.position or subject.up_to or subject.count != 1:
        raise Senseless("“The next” is one card that is played, one attack or one roll.", advice)
    if not all(_suits_the_next(subject, modifier) for modifier in text.modifiers):
        raise Senseless("That cannot be kept for the next card played, attack or roll.", advice)
    return replace(text, subject=replace(subject, quantifier=Quantifier.ALL, every=False))


def _suits_the_next(subject: trees.Phrase, modifier: trees.Modifier) -> bool:
    """A permanent enters as a new object, so only what concerns its being played can count."""
    if object_kinds.is_used_up(modifier) or modifier is Decree.CANNOT_BE_PLAYED:
        return False
    nouns = set(subject.nouns)
    on_its_play = getattr(modifier, "stat", None) is Stat.COST
    on_its_play |= modifier in (Decree.CAN_BE_PLAYED_IN_RESPONSE, Decree.ENTERS_EXHAUSTED)
    if on_its_play:
        return nouns.isdisjoint(trees.PENDING_NOUNS)
    on_its_effect = isinstance(modifier, trees.Deals) or modifier in (
        Decree.CANNOT_BE_NEGATED,
        Decree.CANNOT_BE_PREVENTED,
    )
    one_time = nouns <= {Noun.ACTION, Noun.WHISPER}
    return nouns <= {Noun.ATTACK, Noun.ROLL} or (one_time and on_its_effect)


# Modifiers


def normal_modifier(subject: Selector, modifier: trees.Modifier) -> trees.Modifier:
    if getattr(modifier, "least", 0) and (_noun(subject) in _ROLLS or not _reduces(modifier)):
        message = "Only a reduction, of a card's value or of damage, can have a minimum."
        raise Senseless(message)
    match modifier:
        case trees.Bonus(amount, stat, least, kind) | trees.Gets(stat, amount, least, kind):
            if kind and stat not in _IN_NEKTHAR:
                raise Senseless("Only a cost, or what a Nekthery produces, has a type of Nekthar.")
            return trees.Gets(_stat_changed(subject, stat, modifier), amount, least, kind)
        case trees.Sets(stat, amount):
            if _noun(subject) in _ROLLS:
                raise Senseless("A roll's result is set once.", "Write: set the result of ...")
            return trees.Sets(_stat_changed(subject, stat, modifier), amount)
        case trees.Guarded(Decree.CANNOT_BE_DEALT_DAMAGE, by):
            return trees.Takes(trees.Taking.AT_MOST, 0, None, by)
        case trees.Guarded(decree) if decree not in GUARDS:
            raise Senseless(f"“{decree.lower()}” cannot be limited to some sources.")
        case trees.Takes(how) if how not in (trees.Taking.EXTRA, trees.Taking.AT_MOST):
            return replace(modifier, amount=0)
        case trees.Granted(ability):
            _check_given(ability)
    return modifier


def _reduces(modifier: trees.Modifier) -> bool:
    how, amount = getattr(modifier, "how", trees.Taking.EXTRA), getattr(modifier, "amount", 0)
    if how is not trees.Taking.EXTRA:
        return how in (trees.Taking.HALF, trees.Taking.HALF_UP)
    return not isinstance(amount, int) or amount < 0


def _stat_changed(subject: Selector, stat: Stat | None, piece: trees.Modifier) -> Stat:
    """What `gets +2` changes depends on what gets it."""
    is_roll = _noun(subject) in _ROLLS
    if is_roll and stat in (None, Stat.RESULT):
        return Stat.RESULT
    if _noun(subject) in _ATTACKS:
        if stat in (None, Stat.DAMAGE, Stat.ATTACK):
            return Stat.DAMAGE
        raise Senseless("An attack has only its damage to change.", "Write: gets +2 damage", piece)
    if is_roll or stat is None or stat in (Stat.DAMAGE, Stat.RESULT):
        advice = "A card gets attack, max hp, cost or attack cost; a roll gets a bare number."
        raise Senseless("Say which value this changes.", advice, piece)
    if stat not in _CHANGEABLE:
        advice = "For current HP write `heal` or `loses`; otherwise name the current value."
        raise Senseless(f"The {stat} of a card cannot be changed in this way.", advice, piece)
    return stat


def _check_given(ability: object) -> None:
    if isinstance(ability, trees.Continuous):
        of_text = isinstance(ability.modifier, trees.Granted | trees.Copies)
        can_be_given = not of_text and not object_kinds.works_out_of_play(
            ability, object_kinds.Kind.KRAVER_CARD
        )
    else:
        can_be_given = isinstance(ability, _GIVEN) and not getattr(ability, "gamma", False)
    if not can_be_given:
        advice = "A card can gain a keyword, or one ability that works while it is in play."
        raise Senseless("That cannot be gained.", advice)
    parts = parts_of(ability)
    if any(isinstance(part, trees.Particular) for part in parts):
        raise Senseless("A gained ability cannot point at one card on the board.", "Write `this`.")
    own_x = any(isinstance(part, trees.Let) or getattr(part, "has_x", False) for part in parts)
    if trees.Variable.X in parts and not own_x:
        raise Senseless("Nothing gives X a value in the ability that is gained.", "Write a number.")


def normal_continuous(text: trees.Continuous) -> trees.Continuous:
    if isinstance(text.modifier, trees.Copies):
        advice = "Start it with `when`, or put it in a Deployment Ethos."
        raise Senseless("A copy is made at one moment, so it cannot be always on.", advice)
    modifier = normal_modifier(text.subject, text.modifier)
    return trees.Continuous(text.subject, modifier, text.condition)


# Durations


def normal_duration(text: Lasting) -> Lasting:
    until = text.until
    stated = [text.this_turn, until is not None, getattr(text, "permanently", False)]
    if isinstance(until, trees.When) and vars(until) == vars(
        trees.When(until.happening, until.subject)
    ):
        text = _plainly(text, until)
    until = text.until
    is_span = until is None or trees.is_this_attack(until)
    is_span |= isinstance(until, trees.Next) and until.edge is not Edge.DURING
    mixed = getattr(text, "condition", None) and (not is_span or stated[-1])
    if mixed or stated.count(True) > 1:
        raise Senseless("It has two durations.", "Keep one of them.")
    if isinstance(until, trees.Next):
        _check_whose(until)
    return text


def _plainly(text: Lasting, until: trees.When) -> Lasting:
    """Some events end a duration that has words of its own."""
    match until.happening, until.subject:
        case Happening.ATTACK_ENDS, Named.THE_ATTACK:
            return replace(text, until=trees.When(Happening.ATTACK_ENDS))
        case Happening.TURN_ENDS, None:
            return replace(text, until=None, this_turn=True)
        case Happening.TURN_STARTS, Named.YOU:
            return replace(text, until=trees.Next(Edge.UNTIL_START))
    return text


def _check_whose(until: trees.Next) -> None:
    whose = until.whose
    if type(whose) is not trees.Phrase or trees.is_target(whose):
        return
    if whose.quantifier is not Quantifier.ALL or until.edge is not Edge.DURING:
        advice = "Write, for example: until the next turn of target opponent"
        raise Senseless("Say which one player's turn is meant.", advice)
