"""Which instructions and costs can do what the words `this way` ask about."""

from functools import lru_cache
from itertools import pairwise

from engine.kernel import ForEach, Repeat, Senseless
from engine.kravestorm.vocabulary import trees
from engine.kravestorm.vocabulary.placement import Place, pieces, places
from engine.kravestorm.vocabulary.trees import Deed, Named, Noun, Variable, Verb
from engine.kravestorm.vocabulary.words import Position, Zone

#: A deed that is done to cards, or the total of one.
Asked = Deed | Variable

_TOTALS = (Variable.DAMAGE_DEALT, Variable.HP_HEALED, Variable.HP_LOST)
_DAMAGE: set[Asked] = {Deed.DEALT_DAMAGE, Variable.DAMAGE_DEALT, Deed.DESTROYED}
_LOSS: set[Asked] = {Variable.HP_LOST, Deed.DESTROYED}
_CAPITALS = (
    *(
        Named.YOU,
        Named.YOUR_CAPITAL,
        Named.THE_DEFENDER,
        Named.THE_ACTIVE_PLAYER,
    ),
    *(Named.ITS_CONTROLLER, Named.ITS_OWNER),
)
_TURNS = {
    Position.READY: Deed.READIED,
    Position.EXHAUSTED: Deed.EXHAUSTED,
    Position.WASTED: Deed.WASTED,
    Position.OVERDOSED: Deed.OVERDOSED,
}
_VERBS: dict[Verb, set[Asked]] = {
    Verb.BURN: {Deed.BURNED},
    Verb.BURY: {Deed.BURIED},
    Verb.CHOOSE: {Deed.CHOSEN},
    Verb.DEPLOY_COPY: {Deed.DEPLOYED},
    Verb.DESTROY: {Deed.DESTROYED},
    Verb.DISCARD: {Deed.DISCARDED},
    Verb.DRAW: {Deed.DRAWN},
    Verb.HEAL: {Deed.HEALED, Variable.HP_HEALED},
    Verb.HIJACK: {Deed.EXHAUSTED},
    Verb.LOSE_HP: _LOSS,
    Verb.PROGRESS: {Deed.READIED},
    Verb.RECOIL: _DAMAGE,
    Verb.RETURN: {Deed.RETURNED},
    Verb.REVEAL: {Deed.REVEALED},
    Verb.SET_HP: {Deed.DESTROYED},
}


def _done_by(piece: object) -> set[Asked]:
    match piece:
        case trees.Do(verb):
            return _VERBS.get(verb, set())
        case trees.Deal():
            return _DAMAGE
        case trees.Turn(position=position):
            return {_TURNS[position]}
        case trees.Deploy():
            return {Deed.DEPLOYED}
        case trees.Move(zone=Zone.BURIED):
            return {Deed.BURIED}
        case trees.Move(zone=Zone.HAND):
            return {Deed.RETURNED}
        case trees.Costs():
            costs: dict[Asked, int] = {
                Deed.EXHAUSTED: piece.exhaust,
                Deed.DISCARDED: piece.discard,
                Deed.BURIED: piece.bury,
                Deed.DESTROYED: piece.destroy_this,
                Variable.HP_LOST: piece.lose_hp,
            }
            return {deed for deed, is_paid in costs.items() if is_paid}
    return set()


def _asked(piece: object) -> Asked | None:
    if isinstance(piece, trees.ThisWay):
        return piece.deed
    return piece if isinstance(piece, Variable) and piece in _TOTALS else None


def _doers(asking: Place, everything: tuple[Place, ...]) -> list[Place]:
    """What may have done the deed by the time that the text asks about it."""
    earlier = everything[: everything.index(asking)]
    able = (place for place in earlier if _asked(asking.piece) in _done_by(place.piece))
    return [place for place in able if not asking.is_in(place)]


@lru_cache(maxsize=1024)
def asked_about(text: object, *, of_costs: bool = False) -> frozenset[Asked]:
    """What an effect must keep a record of. A cost counts only where no instruction is meant."""
    everything = places(text)
    asking = {place: asked for place in everything if (asked := _asked(place.piece))}
    instructed = {
        asked
        for place, asked in asking.items()
        for doer in _doers(place, everything)
        if not (asked is Deed.DESTROYED and _harms_only_capitals(doer.piece))
    }
    return frozenset(asking.values()) - (instructed if of_costs else set())


def _harms_only_capitals(text: object) -> bool:
    """No Capital is ever destroyed, so damage to one does not hide what a cost destroyed."""
    subject = getattr(text, "subject", None)
    if isinstance(subject, trees.Phrase):
        return set(subject.nouns) <= {Noun.PLAYER, Noun.OPPONENT, Noun.CAPITAL}
    return isinstance(subject, trees.PlayerOf) or subject in _CAPITALS


def check_this_way(ability: object, additional_costs: trees.Costs) -> None:
    """Refuses `this way` where it could only ever mean nothing, or too much."""
    everything = places(ability)
    is_paid_for = isinstance(ability, trees.Mode)
    paid = set().union(*map(_done_by, pieces(additional_costs))) if is_paid_for else set()
    for place in everything:
        if not (asked := _asked(place.piece)):
            continue
        words = f"{asked} this way" if isinstance(asked, Deed) else asked
        doers = [doer for doer in _doers(place, everything) if _is_same_effect(doer, place)]
        if not doers and asked not in paid:
            advice = "Put the instruction or the cost that does it first."
            raise Senseless(f"Nothing earlier in the ability gives “{words}” a meaning.", advice)
        if place.targets_around():
            message = f"Targets are chosen before “{words}” has a meaning (29.3.1)."
            raise Senseless(message, "Leave out the word `target`.")
        if _are_in_sequence(asked, doers):
            advice = "Write `that much` after the one, or join both with `at once`."
            raise Senseless(f"“{words}” could be about one earlier instruction, or two.", advice)
        if any(place.is_in(loop) for doer in doers for loop in _loops_around(doer)):
            raise Senseless(f"“{words}” could mean this time round, or every time so far.")


def _are_in_sequence(asked: Asked, doers: list[Place]) -> bool:
    """Choices add up, and harm adds up to one destruction, however many instructions there are."""
    if asked is Deed.CHOSEN:
        return False
    if asked is Deed.DESTROYED and not any(_done_by(d.piece) == {asked} for d in doers):
        return False
    shared = (one.shared_with(other) for one, other in pairwise(doers))
    return any(isinstance(at.piece, trees.Group) and not at.piece.at_once for at in shared)


def _is_same_effect(doer: Place, asking: Place) -> bool:
    """What a delayed instruction or a replacement does later is not yet done."""
    later = doer.around(trees.Later, trees.Instead)
    return later is None or asking.is_in(later)


def _loops_around(place: Place) -> list[Place]:
    return [at for at, _ in place.outward() if isinstance(at.piece, ForEach | Repeat)]
