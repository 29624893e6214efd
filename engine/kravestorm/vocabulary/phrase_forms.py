"""The one form of objects, amounts and conditions that mean the same."""

from dataclasses import replace

from engine.kernel import AllOf, AnyOf, Not, Senseless, Times, Total
from engine.kravestorm.vocabulary import trees
from engine.kravestorm.vocabulary.trees import Named, Noun, Phrase, Quantifier, Role, Side
from engine.kravestorm.vocabulary.words import Keyword, Phase, Position, Zone

PLAY_PHASES = (Phase.FIRST_PLAY, Phase.SECOND_PLAY)
#: The roles that are said before a noun. The others are things that it has.
ADJECTIVES = (Role.ATTACKING, Role.DEFENDING, Role.DAMAGED, Role.FLIPPED)


def normal(piece: object) -> object:
    """One piece in its normal form, given that those inside it are in theirs."""
    match piece:
        case trees.Particular():
            return piece
        case Phrase():
            return _phrase(piece)
        case trees.PlayerOf(Named.IT, owner):
            return Named.ITS_OWNER if owner else Named.ITS_CONTROLLER
        case Not(Not(inner)):
            return inner
        case Not(trees.Is() as inner) if not getattr(inner.subject, "every", False):
            return replace(inner, negated=not inner.negated)
        case AllOf() | AnyOf():
            return _joined(type(piece), piece.parts)
        case trees.Fits(subject, Position() as position):
            return trees.Is(subject, position)
        case trees.During():
            return _during(piece)
        case trees.Scaled():
            return _scaled(piece)
        case Times(each, count):
            return _times(each, count)
        case Total():
            return _total(piece)
    return piece


def _joined(kind: type[AllOf | AnyOf], parts: tuple[object, ...]) -> object:
    flat = [one for part in parts for one in (part.parts if isinstance(part, kind) else (part,))]
    if not flat:
        raise Senseless("There is nothing here to join.")
    return flat[0] if len(flat) == 1 else kind(tuple(flat))


# Objects


def is_adjective(quality: object) -> bool:
    """Whether it is said before the noun: `attacking`, `exhausted or wasted`."""
    if not isinstance(quality, AnyOf):
        return isinstance(quality, Role) and quality in ADJECTIVES
    words = all(isinstance(part, Position) or is_adjective(part) for part in quality.parts)
    # At the start of an instruction, that word would be the verb.
    return words and quality.parts[0] is not Position.READY


def is_a_link(quality: object) -> bool:
    """Whether it ends in an object of its own, and so is said last: `other than this`."""
    if isinstance(quality, Not):
        return isinstance(quality.inner, trees.Linked) and quality.inner.link is trees.Link.AMONG
    return isinstance(quality, trees.Linked)


def is_plain(selector: object, noun: Noun) -> bool:
    """Whether it is just `a NOUN` or `each NOUN`, with nothing that narrows it or refers to it."""
    if not isinstance(selector, Phrase) or isinstance(selector, trees.Particular):
        return False
    bare = replace(selector, quantifier=Quantifier.ALL, every=False)
    is_open = selector.quantifier in (Quantifier.ALL, Quantifier.CHOSEN)
    return is_open and vars(bare) == vars(Phrase(noun))


def _phrase(phrase: Phrase) -> Phrase:
    new = _with_fields_filled(_with_side(_with_nouns(phrase)))
    if new.quantifier is Quantifier.TOP:
        new = replace(new, zone=new.zone or Zone.DECK, whose=new.whose or Named.YOU)
    if isinstance(new.whose, Phrase) and new.whose.every:
        new = replace(new, whose=replace(new.whose, every=False))
    if isinstance(new.chooser, Phrase) and new.chooser.every:
        new = replace(new, chooser=replace(new.chooser, every=False))
    if new.chooser is Named.YOU:
        new = replace(new, chooser=None)
    if new.quantifier is not Quantifier.ALL:
        new = replace(new, every=False)
    return phrase if vars(new) == vars(phrase) else new


def _with_nouns(phrase: Phrase) -> Phrase:
    """`a card in your hand that is a kraver` is `a kraver in your hand`."""
    nouns = phrase.nouns
    qualities = [one for quality in phrase.qualities for one in _parts(quality, AllOf)]
    for quality in qualities:
        kinds = tuple(part for part in _parts(quality, AnyOf) if isinstance(part, Noun))
        if phrase.zone and nouns == (Noun.CARD,) and kinds == _parts(quality, AnyOf):
            nouns, qualities = kinds, [other for other in qualities if other is not quality]
    first, *others = dict.fromkeys(nouns)
    return replace(phrase, noun=first, or_nouns=tuple(others), qualities=tuple(qualities))


def _parts(quality: trees.Quality, kind: type[AllOf | AnyOf]) -> tuple[trees.Quality, ...]:
    return quality.parts if isinstance(quality, kind) else (quality,)


def _with_side(phrase: Phrase) -> Phrase:
    """`controlled by you` is `friendly`; of one pick, `controlled by an opponent` is `enemy`."""
    whose = phrase.whose
    if phrase.zone or phrase.quantifier is Quantifier.TOP:
        return phrase
    is_any = isinstance(whose, Phrase) and whose.quantifier is Quantifier.CHOSEN
    one_pick = phrase.is_single and phrase.quantifier in (Quantifier.CHOSEN, Quantifier.TARGET)
    if whose is Named.YOU:
        return replace(phrase, whose=None, qualities=(Side.FRIENDLY, *phrase.qualities))
    if is_any and one_pick and is_plain(whose, Noun.OPPONENT):
        return replace(phrase, whose=None, qualities=(Side.ENEMY, *phrase.qualities))
    return phrase


def _with_fields_filled(phrase: Phrase) -> Phrase:
    rest: list[trees.Quality] = []
    for quality in phrase.qualities:
        match quality:
            case Side() if phrase.side in (None, quality):
                phrase = replace(phrase, side=quality)
            case Position() if phrase.position in (None, quality):
                phrase = replace(phrase, position=quality)
            case Side() | Position():
                held = phrase.side if isinstance(quality, Side) else phrase.position
                message = f"Nothing is both {held} and {quality}."
                raise Senseless(message, "Keep one of them, or write an instruction for each.")
            case Keyword() if phrase.keyword in (None, quality):
                phrase = replace(phrase, keyword=quality)
            case trees.Test() if not phrase.test:
                phrase = replace(phrase, test=quality)
            case trees.OfSpecies(species) if not phrase.species:
                phrase = replace(phrase, species=species)
            case trees.Called(name) if not phrase.name:
                phrase = replace(phrase, name=name)
            case _:
                rest.append(quality)
    # In the order in which they are said.
    rest.sort(key=lambda quality: (not is_adjective(quality), is_a_link(quality)))
    return replace(phrase, qualities=tuple(rest))


# Conditions


def _during(during: trees.During) -> object:
    """It has one phase, both Play Phases or none."""
    whose = None if is_plain(during.whose, Noun.PLAYER) else during.whose
    if is_plain(whose, Noun.OPPONENT):
        whose = Phrase(Noun.OPPONENT, Quantifier.CHOSEN)
    phases = tuple(phase for phase in Phase if phase in during.phases)
    if whose is None and not phases:
        raise Senseless("It is always some player's turn.", "Say whose, or which phase.")
    if len(phases) < 2 or phases == PLAY_PHASES:
        return trees.During(whose, phases)
    any_phase = AnyOf(tuple(trees.During(None, (phase,)) for phase in phases))
    return AllOf((trees.During(whose), any_phase)) if whose else any_phase


# Amounts


def positive(amount: trees.Amount) -> trees.Amount | None:
    """For an amount that is taken away, how much that is."""
    if isinstance(amount, int):
        return -amount if amount < 0 else None
    return amount.amount if isinstance(amount, trees.Scaled) and amount.times == -1 else None


def _negated(amount: trees.Amount) -> trees.Amount:
    if isinstance(amount, int):
        return -amount
    return positive(amount) or trees.Scaled(amount, times=-1)


def _scaled(scaled: trees.Scaled) -> trees.Amount:
    """A `Scaled` either negates or divides."""
    if scaled.over < 1:
        raise Senseless("Nothing can be divided by 0.")
    product = _times(scaled.times, scaled.amount)
    return product if scaled.over == 1 else trees.Scaled(product, 1, scaled.over, scaled.round_up)


def _times(each: trees.Amount, count: trees.Amount) -> trees.Amount:
    if isinstance(count, int) and not isinstance(each, int):
        each, count = count, each
    if less := positive(each):
        return _negated(_times(less, count))
    return count if each == 1 else Times(each, count)


def _total(total: Total) -> trees.Amount:
    """A total is never below 0, so one inside another stays, unless it only adds."""
    parts: list[trees.Amount] = []
    for part in total.parts:
        only_adds = isinstance(part, Total) and not any(map(positive, part.parts))
        parts += part.parts if only_adds else (part,)
    if len(parts) < 2:
        return parts[0] if parts else 0
    if all(map(positive, parts)):
        return _negated(_total(Total(tuple(map(positive, parts)))))
    return Total(tuple(parts))
