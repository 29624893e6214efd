"""The numbers and conditions in card text."""

from collections.abc import Sequence

from engine.kernel import CannotRule, Note, Undetermined, bounded, holds_between, parts_of
from engine.kravestorm import state
from engine.kravestorm import vocabulary as v
from engine.kravestorm.events import Aside, Flow, Gap, Question
from engine.kravestorm.queries import (
    attacks,
    descriptions,
    matching,
    occurrences,
    qualities,
    selection,
    stats,
    values,
)
from engine.kravestorm.state import Effect, Game, GameObject, Thing, Viewpoint
from engine.kravestorm.vocabulary import Keyword, Quantifier, Stat, Variable, Zone


def amount(game: Game, view: Viewpoint, wanted: v.Amount) -> int:
    match wanted:
        case int():
            return wanted
        case Variable():
            return _variable(view, wanted)
        case _ if wanted in view.read_ahead:
            return view.read_ahead[wanted]
        case v.ValueOf(None, subject):
            return _count(game, view, subject)
        case v.ValueOf(Stat() as stat, subject):
            return sum(_values(game, view, _measured(game, view, subject), stat))
        case v.Greatest(stat, subject, highest):
            found = _values(game, view, _covered(game, view, subject), stat)
            return max(found) if highest else min(found)
        case v.Occurrences():
            return occurrences.count(game, view, wanted)
        case v.Variety(trait, subject):
            return qualities.variety(view, trait, _covered(game, view, subject))
        case v.Scaled():
            return _scaled(game, view, wanted)
        case v.Limited(inner, least, most):
            given = amount(game, view, inner)
            limited = max(least, min(most, given))
            if limited != given and _narrating(game, view):
                game.record(Flow.LIMITED("29.3.3(limited-to-x-y)", given=given, limited=limited))
            return limited
        case v.Total(parts):
            total = sum(amount(game, view, part) for part in parts)
            if total < 0 and _narrating(game, view):
                game.record(Flow.NOT_BELOW_ZERO("29.3.3(minimum-value)", given=total))
            return bounded(max(0, total))
        case v.Times(each, count):
            return bounded(amount(game, view, each) * amount(game, view, count))
    raise AssertionError(wanted)


def _values(game: Game, view: Viewpoint, things: list[Thing], stat: Stat) -> list[int]:
    if not things:
        raise Undetermined(f"the {stat} of something that is not there")
    if not (able := [thing for thing in things if _has_value(thing, stat)]):
        raise Undetermined(f"the {stat} of {things[0]}")
    return [_value(game, view, thing, stat) for thing in able]


def _has_value(thing: Thing, stat: Stat) -> bool:
    return values.has_value(thing, Stat.HP if stat is Stat.MISSING_HP else stat)


def _measured(game: Game, view: Viewpoint, subject: v.Selector) -> list[Thing]:
    """In `the hp of a random kraver`, one is picked, and stays picked for that effect."""
    picks = getattr(subject, "quantifier", None) in (Quantifier.CHOSEN, Quantifier.RANDOM)
    if picks and isinstance(view, Effect) and _narrating(game, view) and subject not in view.chosen:
        it = view.it
        view.chosen[subject] = tuple(selection.select(game, view, subject))
        view.it = it
    return _covered(game, view, subject)


def _covered(game: Game, view: Viewpoint, subject: v.Selector) -> list[Thing]:
    """In `cards in an opponent's hand`, those of the one opponent who is chosen."""
    if isinstance(subject, v.Phrase) and len(matching.possible_owners(game, view, subject)) > 1:
        if not (isinstance(view, Effect) and _narrating(game, view)):
            what = subject.zone or "cards"
            raise CannotRule(f"{view} reads one player's {what}, and does not say whose.")
        selection.choose_whose(game, view, subject)
    things = matching.matching(game, view, subject)
    if isinstance(view, Effect) and _narrating(game, view):
        selection.note_meaning(game, view, subject, things)
    return things


def _narrating(game: Game, view: Viewpoint) -> bool:
    """Values are read all the time; only the reading by a resolving effect is worth a step."""
    return view.resolving and not game.being_derived


def _variable(view: Viewpoint, variable: Variable) -> int:
    is_incoming = view.incoming is not None and not view.has_event_amount
    given = {
        Variable.X: view.x,
        Variable.THAT_MUCH: view.incoming if is_incoming else view.that_much,
        Variable.INCOMING: view.incoming,
        Variable.THREATENED: view.threatened,
        Variable.EXCESS: view.excess,
        Variable.RESULT: view.result,
    }
    value = given.get(variable, view.totals[variable])
    if value is None:
        raise Undetermined(f"“{variable}”")
    return value


def _count(game: Game, view: Viewpoint, subject: v.Selector) -> int:
    things = _covered(game, view, subject)
    count = len(things)
    cards = [thing for thing in things if isinstance(thing, GameObject)]
    if not _narrating(game, view):
        return count
    if any(card.zone is Zone.BURIED for card in cards):
        game.record(Flow.COUNTS_BURIED("9.8.4"))
    for card in cards:
        is_resolving = card.pending and card is view.source
        if is_resolving and game.reads_otherwise(Question.RESOLVING_CARD_COUNT):
            count -= 1
        elif card.pending:
            game.record(Aside.STILL_COUNTED("13.3.5 3.5.21", card=card, zone=card.zone))
    return count


def _value(game: Game, view: Viewpoint, thing: Thing, stat: Stat) -> int:
    if isinstance(thing, state.Attack):
        return attacks.strength(game, thing).total
    card = in_play_as(view, qualities.card_of(thing))
    if card.is_unknown:
        raise CannotRule(f"{view} needs the {stat} of an unknown card. Name it on the board.")
    found = value(game, card, stat)
    if stat is Stat.COST and _narrating(game, view):
        note_changed_cost(game, [card])
    if card.last_known and stat in (*card.last_known, Stat.MISSING_HP):
        _note_last_known(game, view, card, stat, found)
    return found


def note_changed_cost(game: Game, things: Sequence[Thing]) -> None:
    for card in (thing for thing in things if isinstance(thing, GameObject)):
        if values.in_force(game, card, stats.changes_to(Stat.COST)):
            game.record(Gap.CHANGED_COST("12.4.2 7.3.1", card=card))


def value(game: Game, card: GameObject, stat: Stat) -> int:
    """As it is now or, for a card that has left play, as it was then."""
    player = card.controller
    match stat:
        case Stat.MISSING_HP:
            return max(0, value(game, card, Stat.MAX_HP) - value(game, card, Stat.HP))
        case Stat.NEKTHAR:
            return player.nekthar.total()
        case Stat.EMPTY_SLOTS:
            taken = sum(slots(game, kraver) for kraver in player.garrison)
            return max(0, value(game, card, Stat.GARRISON_LIMIT) - taken)
    known = card.last_known or {}
    return known[stat] if stat in known else stats.current(game, card, stat)


def slots(game: Game, kraver: GameObject) -> int:
    if values.has(game, kraver, Keyword.SLENDER):
        return 0
    return 2 if values.has(game, kraver, Keyword.ROBUST) else 1


def in_play_as(view: Viewpoint, card: GameObject) -> GameObject:
    """The card itself or, if the effect saw it come into play anew, what it became there."""
    now = card
    while now.became and now in view.saw_move:
        now = now.became
    return now if now.in_play else card


def _note_last_known(
    game: Game, view: Viewpoint, card: GameObject, stat: str, value: object
) -> None:
    if _narrating(game, view) and isinstance(view, Effect):
        game.record(last_known(view, card, stat, value))


def last_known(effect: Effect, card: GameObject, stat: str, value: object) -> Note:
    granted = not effect.was_declared and card is effect.source
    event = Aside.LAST_KNOWN if granted else Gap.LAST_KNOWN
    return event("28.3.8", card=card, stat=stat, value=value)


def _scaled(game: Game, view: Viewpoint, scaled: v.Scaled) -> int:
    given = amount(game, view, scaled.amount) * scaled.times
    whole, fraction = divmod(given, scaled.over)
    result = whole + 1 if fraction and scaled.round_up else whole
    if fraction and _narrating(game, view):
        event = Flow.ROUNDED if scaled.over == 2 else Flow.QUOTIENT_ROUNDED
        game.record(event("29.3.3(rounding)", given=given, over=scaled.over, result=result))
    return bounded(result)


def reads_departed(game: Game, view: Viewpoint, condition: v.Condition) -> bool:
    """Whether a condition is about one particular card, and that has left its zone."""
    about = (part for part in parts_of(condition) if isinstance(part, v.Is | v.Fits | v.ValueOf))
    subjects = (part.subject for part in about)
    fixed = (one for one in subjects if not isinstance(one, v.Phrase) or one in view.chosen)
    things = (thing for one in fixed for thing in matching.matching(game, view, one))
    return any(isinstance(t, GameObject) and in_play_as(view, t).became for t in things)


def holds(game: Game, view: Viewpoint, condition: v.Condition) -> bool:
    if condition in view.read_ahead:
        return bool(view.read_ahead[condition])
    match condition:
        case v.Is(subject, position, negated=True):
            return not any(_tested(game, view, subject, position))
        case v.Is(subject, quality) | v.Fits(subject, quality):
            so = _tested(game, view, subject, quality)
            return any(so) and (all(so) or not getattr(subject, "every", False))
        case v.Comparison(left, relation, right):
            return holds_between(amount(game, view, left), relation, amount(game, view, right))
        case v.During(whose, phases):
            theirs = matching.concerns(game, view, whose, game.active.capital)
            return theirs and (not phases or game.phase in phases)
        case v.Not(inner):
            return not holds(game, view, inner)
        case v.AllOf(parts):
            return not _any_is(game, view, parts, so=False)
        case v.AnyOf(parts):
            return _any_is(game, view, parts, so=True)


def _any_is(game: Game, view: Viewpoint, conditions: Sequence[v.Condition], *, so: bool) -> bool:
    """A part that rests on something missing does not matter if another settles the whole."""
    missing = None
    for condition in conditions:
        try:
            if holds(game, view, condition) == so:
                return True
        except Undetermined as error:
            missing = error
    if missing:
        raise missing
    return False


def _tested(game: Game, view: Viewpoint, subject: v.Selector, quality: v.Quality) -> list[bool]:
    """Whether each of the things has a quality."""
    things = _as_seen(game, view, matching.matching(game, view, subject), quality)
    answers = {}
    for thing in things:
        if isinstance(thing, GameObject) and thing.is_unknown and v.is_on_the_face(quality):
            raise CannotRule(matching.request_to_name(view, thing))
        with view.binding(subject, thing):
            answers[thing] = qualities.has(game, view, quality, thing)
        _note_departed(game, view, thing, quality, answers[thing])
    if isinstance(view, Effect) and _narrating(game, view):
        passed = [thing for thing in things if answers[thing]]
        selection.note_meaning(game, view, subject, passed)
        selection.note_undefined(game, view, quality, things)
    return list(answers.values())


def _as_seen(game: Game, view: Viewpoint, things: list[Thing], quality: v.Quality) -> list[Thing]:
    """A card that has left play counts as it last was, but not for text that is always on."""
    seen = [in_play_as(view, t) if isinstance(t, GameObject) else t for t in things]
    if isinstance(quality, v.Position):
        seen = [thing for thing in seen if state.kind_of(thing) & v.object_kinds.TURNING]
    if isinstance(view, Effect) or not (game.being_derived or isinstance(quality, v.Position)):
        return seen
    return [thing for thing in seen if not getattr(thing, "became", None)]


def _note_departed(game: Game, view: Viewpoint, card: Thing, quality: v.Quality, so: bool) -> None:
    if not isinstance(card, GameObject) or not card.became or card.zone not in v.IN_PLAY:
        return
    if isinstance(quality, v.Position):
        _note_last_known(game, view, card, "position", card.position)
    elif not isinstance(quality, v.Noun | v.OfSpecies | v.Called | v.ThisWay):
        words = descriptions.quality_of(view, quality if so else v.Not(quality))
        _note_last_known(game, view, card, "state", words)
