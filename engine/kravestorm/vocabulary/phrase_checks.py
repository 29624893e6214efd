"""Refuses an object, amount or condition with a word that could never count."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from engine.kernel import AllOf, AnyOf, Not, Senseless
from engine.kravestorm.vocabulary import object_kinds, trees
from engine.kravestorm.vocabulary.object_kinds import Kind
from engine.kravestorm.vocabulary.placement import Place, places
from engine.kravestorm.vocabulary.trees import Link, Noun, Phrase, Quantifier, Role, Selector, Verb
from engine.kravestorm.vocabulary.words import Ethos, Keyword, Position, Stat, Zone

_NOUNS = {
    Noun.KRAVER: object_kinds.ANY_KRAVER,
    Noun.PERMANENT: object_kinds.PERMANENT | object_kinds.PERMANENT_CARD,
    Noun.NEKTHERY: object_kinds.ANY_UPGRADE | Kind.KIT_NEKTHERY,
    Noun.CAPITAL: Kind.CAPITAL,
    Noun.CARD: object_kinds.CARD,
    Noun.ATTACK: Kind.ATTACK,
    Noun.ROLL: Kind.ROLL,
    Noun.EVENT: object_kinds.EVENT,
    **dict.fromkeys(trees.EFFECT_NOUNS, Kind.EFFECT),
    **dict.fromkeys((Noun.CAPITAL_NEKTHERY, Noun.ALPHA_NEKTHERY), Kind.KIT_NEKTHERY),
    **dict.fromkeys((Noun.ACTION, Noun.WHISPER), Kind.ONE_TIME_CARD | Kind.EFFECT),
    **dict.fromkeys((Noun.PLAYER, Noun.OPPONENT), Kind.PLAYER),
}
_ZONES = {Zone.GARRISON: object_kinds.PERMANENT, Zone.NEKTHERIES: Kind.UPGRADE | Kind.KIT_NEKTHERY}
#: What has a card's face: a pending effect has that of its card.
_FACED = object_kinds.CARD | Kind.EFFECT
_ROLES = {
    Role.ATTACKING: Kind.KRAVER | Kind.PLAYER,
    Role.DEFENDING: Kind.KRAVER | object_kinds.PLAYER,
    Role.DAMAGED: object_kinds.DAMAGEABLE,
    Role.WITH_HP: object_kinds.CARD,
    Role.WITH_SOMA: object_kinds.ANY_KRAVER,
    Role.FLIPPED: object_kinds.IN_PLAY | Kind.PLAYER,
    Role.LEFTMOST: Kind.KRAVER,
    Role.RIGHTMOST: Kind.KRAVER,
    Role.SINGLE_TARGET: Kind.EFFECT,
    Role.DIFFERENT_NAMES: object_kinds.CARD,
}
#: What can stand at each end of a link.
_LINKS = {
    Link.AMONG: (object_kinds.ANYTHING, object_kinds.ANYTHING),
    **dict.fromkeys((Link.ADJACENT, Link.LEFT_OF, Link.RIGHT_OF), (Kind.KRAVER, Kind.KRAVER)),
    Link.ATTACHED_TO: (Kind.UPGRADE, object_kinds.IN_PLAY | Kind.PLAYER),
    Link.BEARING: (object_kinds.IN_PLAY | Kind.PLAYER, Kind.UPGRADE),
    Link.OWNED_BY: (object_kinds.CARD, object_kinds.PLAYER),
    **dict.fromkeys(
        (Link.SHARING_A_SPECIES, Link.SHARING_A_NAME, Link.SHARING_A_TYPE), (_FACED, _FACED)
    ),
    Link.FROM: (object_kinds.EVENT, object_kinds.CARD | Kind.PLAYER),
    Link.TARGETING: (Kind.EFFECT, object_kinds.ANYTHING),
    Link.AGAINST: (Kind.ATTACK, object_kinds.PLAYER),
}
_MEASURES = (trees.ValueOf, trees.Greatest, trees.Variety)
_READINGS = (*_MEASURES, trees.Is, trees.Fits, trees.During, trees.Linked)
_MOVING_VERBS = (Verb.BURY, Verb.DESTROY, Verb.DISCARD, Verb.REMOVE, Verb.RETURN, Verb.SEARCH)


def need(given: Kind, wanted: Kind, what: str, advice: str = "") -> None:
    if not given & wanted:
        message = f"That is {as_in_play(given)}, and only {wanted} {what}."
        raise Senseless(message, advice or "Name something else there.")


def as_in_play(kind: Kind) -> Kind:
    """A card that could be in play or out of it is spoken of as it is in play."""
    return kind & ~object_kinds.PERMANENT_CARD or kind


def is_counted(subject: Selector) -> bool:
    if not isinstance(subject, Phrase) or subject.quantifier in trees.ENDS:
        return False
    at_random = subject.quantifier is Quantifier.RANDOM
    return subject.count != 1 or subject.up_to or subject.exactly or at_random


def not_the_top(subject: Selector) -> None:
    if getattr(subject, "quantifier", None) is Quantifier.TOP:
        advice = "Act on it first (reveal it, say), then write `it`."
        raise Senseless("The top of a Deck is hidden, so nothing can be read from it.", advice)


def _kinds_of_noun(noun: Noun) -> Kind:
    return _NOUNS.get(noun, object_kinds.ANY_UPGRADE)


class Phrases:
    """Checks the phrases of one text, in which `named` says what fixed words stand for."""

    def __init__(self, named: Mapping[Selector, Kind]) -> None:
        self._named = named

    def kinds_of(self, selector: Selector, *, anywhere: bool = False) -> Kind:
        """What the words could mean. With no zone named, a card is one in play."""
        if isinstance(selector, trees.Named | trees.PlayerOf) or selector in self._named:
            return self._named.get(selector, Kind.PLAYER)
        if isinstance(selector, trees.That):
            return _kinds_of_noun(selector.noun) if selector.noun else object_kinds.ANYTHING
        kinds = Kind(0)
        for noun in map(_kinds_of_noun, selector.nouns):
            is_turned = selector.position and noun & object_kinds.IN_PLAY
            kinds |= noun & object_kinds.IN_PLAY if is_turned else noun
        if selector.zone:
            return kinds & _ZONES.get(selector.zone, object_kinds.OUT_OF_PLAY)
        return kinds if anywhere or selector.origins else kinds & ~object_kinds.OUT_OF_PLAY

    def check_phrases(self, text: object) -> None:
        for place in places(text):
            if isinstance(place.piece, Phrase) and place.piece not in self._named:
                self._phrase(place.piece)
                _check_choice(place, place.piece)
        for place in places(text):
            self._reading(place.piece)
            _check_standing_alone(place, places(text))

    def _phrase(self, phrase: Phrase) -> None:
        for noun in phrase.nouns:
            meant = self.kinds_of(replace(phrase, noun=noun, or_nouns=()), anywhere=True)
            if not meant:
                what = f"{phrase.position} {noun}" if phrase.position else noun
                raise Senseless(f"No {what} is ever in the {phrase.zone}.", "Check the zone.")
            for quality in phrase.requirements:
                self._can_have(meant, quality)
            if phrase.quantifier in trees.ENDS and not (
                noun is Noun.KRAVER and meant & Kind.KRAVER
            ):
                advice = "Write, for example: the leftmost enemy kraver"
                raise Senseless("Only the Kravers of a Garrison stand in a line (21.2.2).", advice)
        for quality in phrase.qualities:
            self._quality(self.kinds_of(phrase, anywhere=True), quality)
        for player, what in ((phrase.whose, "has cards"), (phrase.chooser, "can choose")):
            if player:
                advice = "Name a player, such as: its controller"
                need(self.kinds_of(player), object_kinds.PLAYER, what, advice)
        _check_count(phrase)

    def _can_have(self, meant: Kind, quality: trees.Quality) -> None:
        """In "Kraver or your Capital", each noun needs just one of the ways to be open to it."""
        match quality:
            case AnyOf(parts):
                for part in parts[1:]:
                    with suppress(Senseless):
                        self._can_have(meant, part)
                        return
                self._can_have(meant, parts[0])
            case AllOf(parts):
                for part in parts:
                    self._can_have(meant, part)
            case Not():
                pass
            case _:
                self._quality(meant, quality)

    def _quality(self, meant: Kind, quality: trees.Quality) -> None:
        match quality:
            case Position():
                need(meant, object_kinds.TURNING, "has a position")
            case Keyword() | Ethos():
                need(meant, object_kinds.ANY_KRAVER, "has a keyword or an Ethos to look for")
            case trees.Called():
                need(meant, _FACED, "has a name")
            case trees.OfSpecies():
                need(meant, _FACED, "has a Species")
            case trees.Test(stat) | trees.Extreme(stat):
                _has_to_be_read(meant, stat)
            case Noun():
                need(meant, _kinds_of_noun(quality), f"is ever “{quality}”")
            case Role():
                need(meant, _ROLES[quality], f"is ever “{quality}”")
            case trees.ThisWay(deed):
                need(meant, object_kinds.CARD | Kind.PLAYER, f"is ever {deed}")
            case trees.Linked(link, other):
                near, far = _LINKS[link]
                need(meant, near, f"is ever {link} something")
                anywhere = link is Link.FROM
                need(self.kinds_of(other, anywhere=anywhere), far, f"can follow “{link}”")
            case Not(inner):
                self._quality(meant, inner)
            case AllOf(parts) | AnyOf(parts):
                for part in parts:
                    self._quality(meant, part)

    def _reading(self, piece: object) -> None:
        match piece:
            case trees.ValueOf(None, subject):
                _read_whole(subject, "What is counted", "the number of kravers limited to 0-3")
            case trees.ValueOf(Stat.DAMAGE, subject) if _is_held(subject):
                need(self.kinds_of(subject), Kind.ATTACK, "has damage to read")
            case trees.ValueOf(Stat() as stat, subject):
                not_the_top(subject)
                _has_to_be_read(self.kinds_of(subject), stat)
            case trees.Greatest(stat, subject):
                _read_whole(subject, "What is compared", "the highest attack among kravers")
                _has_to_be_read(self.kinds_of(subject), stat)
            case trees.Variety(trait, subject):
                _read_whole(subject, "What is counted", "the number of different names among cards")
                need(self.kinds_of(subject), _FACED, f"has {trait} to count")
            case trees.Is(subject, quality) | trees.Fits(subject, quality):
                _read_whole(subject, "What is asked about", "the number of wasted kravers >= 2")
                self._quality(self.kinds_of(subject), quality)
            case trees.Linked(link, other):
                _read_whole(other, f"What follows “{link}”", "kravers adjacent to a wasted kraver")
            case trees.During(whose) if whose:
                _read_whole(whose, "Whose turn it is", "it is an opponent's turn")
                need(self.kinds_of(whose), object_kinds.PLAYER, "takes a turn")
            case trees.PlayerOf(subject):
                not_the_top(subject)


def _is_held(subject: Selector) -> bool:
    """Whether the words keep hold of an attack, as `the attack` does not once it is over."""
    return trees.is_target(subject) or isinstance(subject, trees.That)


def _has_to_be_read(meant: Kind, stat: Stat) -> None:
    if stat in (Stat.DAMAGE, Stat.RESULT):
        advice = "Write `the damage of target attack`, or after a roll `the result`."
        raise Senseless("Rulesite cannot read that from a pending attack or roll.", advice)
    if stat in (Stat.PRODUCTION, Stat.ACTIVATION_COST):
        raise Senseless(f"Rulesite can change the {stat} of a card, but cannot read it.")
    need(meant, object_kinds.HAS[stat], f"has {stat}")


def _read_whole(subject: Selector, what: str, example: str) -> None:
    not_the_top(subject)
    if is_counted(subject) and not trees.is_target(subject):
        raise Senseless(f"{what} takes no number of its own.", f"Write, for example: {example}")


def _check_count(phrase: Phrase) -> None:
    picks = phrase.quantifier in (Quantifier.CHOSEN, Quantifier.TARGET)
    is_bounded = phrase.up_to or phrase.exactly
    if (is_bounded and not picks) or (phrase.up_to and phrase.exactly):
        raise Senseless("Only what a player picks can be “up to” or “exactly” so many.")
    if isinstance(phrase.count, int) and phrase.count < 0:
        raise Senseless("Nothing is picked fewer than 0 times.")
    if phrase.quantifier is Quantifier.ALL and phrase.count != 1:
        raise Senseless("All of them are not a number of them.")
    if phrase.quantifier is Quantifier.TOP:
        plain = Phrase(Noun.CARD, Quantifier.TOP, phrase.count, zone=Zone.DECK)
        if vars(replace(phrase, whose=None, label=0)) != vars(plain):
            advice = "Reveal it first, and then ask what it is."
            raise Senseless("The top of a Deck is taken as it comes.", advice)


def _check_choice(place: Place, phrase: Phrase) -> None:
    """Only an instruction or an amount stops for a choice, and not a test of each thing in turn."""
    if trees.is_target(phrase):
        if isinstance(phrase.chooser, Phrase) and not phrase.chooser.is_single:
            raise Senseless("One player chooses a target.", "Write: chosen by an opponent")
        return
    outer = place.outer.piece if place.outer else None
    is_tested = place.around(*_READINGS, trees.When, trees.Continuous) or outer is None
    if phrase.chooser and (is_tested or phrase.quantifier is not Quantifier.CHOSEN):
        raise Senseless("Nothing is chosen there.", "Leave out `chosen by`.")
    picks = phrase.quantifier in (Quantifier.CHOSEN, Quantifier.RANDOM)
    in_a_test = any(field in ("test", "qualities", "quality") for _, field in place.outward())
    is_measured = isinstance(outer, trees.ValueOf) and outer.stat
    if picks and is_measured and in_a_test:
        advice = "Choose it first, as in: choose a kraver"
        raise Senseless("Nothing can be picked in the middle of a description.", advice)
    is_player_named = place.field == "whose" or isinstance(outer, trees.PlayerOf)
    if is_player_named and is_counted(phrase) and (place.field == "whose" or is_tested):
        raise Senseless("Say one player, each player, or targets.", "Choose them first.")


def _check_standing_alone(place: Place, everything: tuple[Place, ...]) -> None:
    piece = place.piece
    if isinstance(piece, trees.Extreme):
        outer = place.outer.piece if place.outer else None
        all_of = outer.qualities if isinstance(outer, Phrase) else ()
        if [each for each in all_of if isinstance(each, trees.Extreme)] != [piece]:
            advice = "Compare with an amount, such as: the highest attack among kravers"
            raise Senseless("A phrase can ask for one highest or lowest value, outright.", advice)
    if piece is Role.DIFFERENT_NAMES and not _is_of_a_free_pick(place):
        advice = "To count them, write: the number of different names among kravers"
        raise Senseless("Only cards picked as an instruction resolves can differ so.", advice)
    reads_damage = isinstance(piece, trees.ValueOf) and piece.stat is Stat.DAMAGE
    if reads_damage and place.around(trees.Continuous):
        raise Senseless("Text that is always on cannot read the damage of an attack.")
    if isinstance(piece, Phrase) and not piece.zone:
        origins = (origin for origin in piece.origins if isinstance(origin, trees.Linked))
        labels = {origin.other.label for origin in origins if isinstance(origin.other, trees.That)}
        if any(_is_moved(at) for at in everything if getattr(at.piece, "label", 0) in labels):
            advice = "Name the zone, or write for example: a kraver discarded this way"
            raise Senseless("Those cards have all left the zone in which they were named.", advice)


def _is_of_a_free_pick(quality: Place) -> bool:
    phrase = quality.outer.piece if quality.outer else None
    picks = isinstance(phrase, Phrase) and phrase.quantifier is Quantifier.CHOSEN
    return picks and not quality.around(*_READINGS, trees.When, trees.Continuous, trees.Costs)


def _is_moved(place: Place) -> bool:
    if isinstance(place.piece, Phrase) and place.piece.origins:
        deeds = (origin.deed for origin in place.piece.origins if isinstance(origin, trees.ThisWay))
        if any(deed in trees.SENDING_AWAY for deed in deeds):
            return True
    if not isinstance(place.piece, Phrase) or place.field != "subject" or not place.outer:
        return False
    text = place.outer.piece
    moves = isinstance(text, trees.Do) and text.verb in _MOVING_VERBS
    return moves or isinstance(text, trees.Move | trees.Deploy | trees.Control)
