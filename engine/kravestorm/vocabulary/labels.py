"""Which phrase each `That` refers back to, and whether that phrase will have a meaning by then."""

from dataclasses import replace

from engine.kernel import Ability, ForEach, If, Modal, Repeat, Senseless
from engine.kravestorm.vocabulary import object_kinds, trees
from engine.kravestorm.vocabulary.placement import Place, places, rewritten
from engine.kravestorm.vocabulary.trees import Noun, Phrase, That, Verb

#: How `That.nth` is said, from 1.
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
#: Nothing picks or counts the things that these describe; they only test whatever comes along.
_ONLY_TESTING = (trees.During, trees.Next, trees.Takes, trees.Deals, trees.Guarded, trees.PlayerOf)
_MEASURES = (trees.ValueOf, trees.Greatest, trees.Variety)


def resolved(text: object) -> object:
    """The text with its labels numbered from 1, and each `That` with its label and its wording."""
    everything = places(text)
    if not any(_bears_on_labels(place.piece) for place in everything):
        return text
    if repeated := [place for place in everything if _repeats_a_target(place, everything)]:
        return resolved(
            rewritten(text, lambda at, new: That(_phrase(at).label) if at in repeated else new)
        )
    links = {at: _referent(at, everything) for at in everything if isinstance(at.piece, That)}
    referred_to = [place for place in everything if place in links.values()]
    labels = {place: number for number, place in enumerate(referred_to, 1)}

    def relabelled(place: Place, piece: object) -> object:
        match piece:
            case That():
                return _said(place, links[place], labels[links[place]], everything)
            case Phrase(label=label) if label != labels.get(place, 0):
                return replace(piece, label=labels.get(place, 0))
            case trees.Granted(ability) if (own := resolved(ability)) is not ability:
                assert isinstance(own, Ability)
                return replace(piece, ability=own)
        return piece

    return rewritten(text, relabelled)


def is_referred_to_later(phrase: Phrase, text: object) -> bool:
    """Whether a `That` means it, outside the words that test one thing at a time."""
    here = next((place for place in places(text) if place.piece is phrase), None)
    if here and here.outer and isinstance(here.outer.piece, trees.Fits):
        here = here.outer
    references = (at for at in places(text) if isinstance(at.piece, That))
    own = (at for at in references if getattr(at.piece, "label", 0) == phrase.label)
    return any(here and not at.is_in(here) for at in own)


def _bears_on_labels(piece: object) -> bool:
    return isinstance(piece, That | trees.Granted) or bool(getattr(piece, "label", 0))


def _repeats_a_target(place: Place, everything: tuple[Place, ...]) -> bool:
    """In "Exhaust or Ready target Kraver", a reader gives both instructions the one target."""
    phrase = place.piece
    if not (isinstance(phrase, Phrase) and phrase.label and trees.is_target(phrase)):
        return False
    same = (at for at in everything if getattr(at.piece, "label", 0) == phrase.label)
    first = next(at for at in same if isinstance(at.piece, Phrase))
    return first is not place and not _are_other_modes(first, place)


def _are_other_modes(one: Place, other: Place) -> bool:
    return isinstance(one.shared_with(other).piece, Modal)


def _phrase(place: Place) -> Phrase:
    assert isinstance(place.piece, Phrase)
    return place.piece


def _noun(place: Place) -> Noun | None:
    return None if _phrase(place).or_nouns else _phrase(place).noun


def _called(noun: Noun | None, everything: tuple[Place, ...]) -> list[Place]:
    return [at for at in everything if isinstance(at.piece, Phrase) and _noun(at) is noun]


def _referent(at: Place, everything: tuple[Place, ...]) -> Place:
    that = at.piece
    assert isinstance(that, That)
    if that.label:
        found = [
            p for p in everything if isinstance(p.piece, Phrase) and p.piece.label == that.label
        ]
    elif that.nth:
        found = _called(that.noun, everything)[that.nth - 1 : that.nth]
    else:
        found = _nearest(at, that.noun, that.several, everything)
    name = f"those {that.noun or 'one'}s" if that.several else f"that {that.noun or 'one'}"
    if len(found) != 1:
        advice = "Use the noun of a phrase that comes earlier in the same ability."
        raise Senseless(f"There is nothing for “{name}” to refer to.", advice)
    if not _has_meaning(found[0], at, everything):
        advice = "Choose or target it first, as in: choose target kraver"
        raise Senseless(f"At that point in the text, “{name}” has no meaning.", advice)
    _check_not_each_its_own(found[0], at)
    return found[0]


def _nearest(
    at: Place, noun: Noun | None, several: bool, everything: tuple[Place, ...]
) -> list[Place]:
    """What `that kraver` or `those kravers` means, if anything."""
    named, position = _called(noun, everything), everything.index
    for such in (outer for outer, _ in at.outward() if isinstance(outer.piece, trees.Such)):
        if (tested := such.around(Phrase)) and tested in named:
            return [tested]
    known = [p for p in named if not at.is_in(p) and _has_meaning(p, at, everything)]
    earlier = [place for place in known if position(place) < position(at)]
    if several:
        fitting = [place for place in earlier if _is_several(place, at)]
    else:
        fitting = [
            place for place in known if not place.around(*_MEASURES) or _phrase(place).is_single
        ]
        earlier = [place for place in earlier if place in fitting or not fitting]
    best = [place for place in earlier if place in fitting]
    return best[-1:] or earlier[-1:] or (fitting or known)[:1]


def _said(at: Place, phrase: Place, label: int, everything: tuple[Place, ...]) -> That:
    noun = _noun(phrase)
    several = _is_several(phrase, at)
    # `that roll` has a meaning of its own: the innermost pending one.
    if noun is not Noun.ROLL and _nearest(at, noun, several, everything) == [phrase]:
        return That(label, noun, several=several)
    nth = _called(noun, everything).index(phrase) + 1
    if nth > len(ORDINALS):
        raise Senseless("The text refers back past too many phrases of one kind.")
    return That(label, noun, nth, several)


def _is_several(phrase: Place, at: Place) -> bool:
    """After a loop, a phrase in it stands for all that it stood for in any round."""
    loop = phrase.around(ForEach, Repeat)
    if loop and not at.is_in(loop):
        return True
    return not (_phrase(phrase).is_single or _is_one_at_a_time(phrase, at))


def _is_one_at_a_time(phrase: Place, at: Place) -> bool:
    outer = phrase.outer
    if at.is_in(phrase) or outer is None or isinstance(outer.piece, trees.When):
        return True
    each = isinstance(outer.piece, ForEach | trees.Continuous | trees.Fits)
    return (each or _is_for_each_alone(phrase)) and at.is_in(outer)


def _is_for_each_alone(phrase: Place) -> bool:
    """A modifier for all things of a description is worked out for one at a time."""
    of_all = _phrase(phrase).quantifier is trees.Quantifier.ALL and phrase.field == "subject"
    return of_all and phrase.outer is not None and isinstance(phrase.outer.piece, trees.Apply)


# Where a phrase has a meaning


def _has_meaning(phrase: Place, at: Place, everything: tuple[Place, ...]) -> bool:
    if at.is_in(phrase):
        return (phrase, "qualities") in at.outward() or (phrase, "test") in at.outward()
    if _are_other_modes(phrase, at):
        return False
    is_earlier = everything.index(phrase) < everything.index(at)
    targeting = [target for target in at.targets_around() if not phrase.is_in(target)]
    if trees.is_target(phrase.piece):
        return is_earlier or not (targeting or _is_in_the_trigger(at))
    # Targets are chosen before any cost is paid or instruction carried out (13.3.1).
    in_time = not targeting or _is_in_the_trigger(phrase)
    reach = _reach(phrase)
    return is_earlier and in_time and reach is not None and at.is_in(reach)


def _is_in_the_trigger(place: Place) -> bool:
    return any(isinstance(at.piece, Ability) and field == "when" for at, field in place.outward())


def _reach(phrase: Place) -> Place | None:
    """The piece in which a phrase that is not a target stands for something."""
    inner = phrase
    for outer, field in phrase.outward():
        if _hides(outer.piece, field):
            is_tested = phrase.outer and isinstance(phrase.outer.piece, trees.Fits)
            return phrase.outer if is_tested else None
        if field == "until":
            return inner
        if _confines(outer.piece):
            return outer
        inner = outer
    return inner


def _hides(piece: object, field: str) -> bool:
    match piece:
        case Phrase():
            return field not in ("whose", "chooser")
        case trees.Continuous():
            return field != "subject"
    is_standing = field == "condition" and not isinstance(piece, If)
    return is_standing or field in ("whose", "quality") or isinstance(piece, _ONLY_TESTING)


def _confines(piece: object) -> bool:
    if isinstance(piece, trees.Apply):
        return any(object_kinds.is_for_what_comes(piece, each) for each in piece.modifiers)
    return isinstance(piece, trees.Later | trees.Instead | trees.Occurrences)


def _check_not_each_its_own(phrase: Place, at: Place) -> None:
    """An instruction works out one amount for all that it acts on, and mostly does so first."""
    outer = phrase.outer
    if not outer or at.is_in(phrase) or not at.is_in(outer):
        return
    text = outer.piece
    if not isinstance(text, trees.Apply | trees.Deal | trees.Do) or phrase.field != "subject":
        return
    if _is_for_each_alone(phrase):
        return
    verb = text.verb if isinstance(text, trees.Do) else None
    is_known = trees.is_target(phrase.piece) or isinstance(text, trees.Apply)
    is_known = is_known or verb in (Verb.HEAL, Verb.LOSE_HP)
    if (outer, "whose") not in at.outward() and not (is_known and _phrase(phrase).is_single):
        advice = "Take them one at a time, with `for each`."
        raise Senseless("One instruction cannot treat each thing by its own values.", advice)
