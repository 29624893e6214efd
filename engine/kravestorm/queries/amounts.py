"""The numbers and conditions in card text."""

from engine.kernel import CannotRule, Undetermined, bounded, holds_between, parts_of
from engine.kravestorm import state
from engine.kravestorm import vocabulary as v
from engine.kravestorm.events import Aside, Flow, Gap, Question
from engine.kravestorm.queries import matching, selection, values
from engine.kravestorm.state import Effect, Game, GameObject, Player, Thing, Viewpoint
from engine.kravestorm.vocabulary import IN_PLAY, Position, Quantifier, Stat, Variable, Zone

_HP = (Stat.HP, Stat.MAX_HP)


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
            if not (measured := _measured(game, view, subject)):
                raise Undetermined(f"the {stat} of something that is not there")
            if not (things := [thing for thing in measured if values.has_value(thing, stat)]):
                raise Undetermined(f"the {stat} of {measured[0]}")
            return sum(_value(game, view, thing, stat) for thing in things)
        case v.Scaled():
            return _scaled(game, view, wanted)
        case v.Limited(inner, least, most):
            given = amount(game, view, inner)
            limited = max(least, min(most, given))
            if limited != given and _narrating(game, view):
                game.record(Flow.LIMITED("29.3.3(limited-to-x-y)", given=given, limited=limited))
            return limited
        case v.Total(parts):
            return bounded(sum(amount(game, view, part) for part in parts))
        case v.Times(each, count):
            return bounded(amount(game, view, each) * amount(game, view, count))
    raise AssertionError(wanted)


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
            raise CannotRule(f"{view} reads one player's {subject.zone}, and does not say whose.")
        selection.choose_whose(game, view, subject)
    return matching.matching(game, view, subject)


def _narrating(game: Game, view: Viewpoint) -> bool:
    """Values are read all the time; only the reading by a resolving effect is worth a step."""
    return view.resolving and not game.being_derived


def _variable(view: Viewpoint, variable: Variable) -> int:
    value = {
        Variable.X: view.x,
        Variable.THAT_MUCH: view.that_much if view.incoming is None else view.incoming,
        Variable.INCOMING: view.incoming,
        Variable.EXCESS: view.excess,
        Variable.RESULT: view.result,
    }[variable]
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
    card = state.capital_for(thing)
    if not isinstance(card, GameObject):
        card = card.source
    card = in_play_as(view, card)
    if card.is_unknown:
        raise CannotRule(f"{view} needs the {stat} of an unknown card. Name it on the board.")
    if card.last_known is None or stat not in card.last_known:
        return values.current(game, card, stat)
    _note_last_known(game, view, card, stat, card.last_known[stat])
    return card.last_known[stat]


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
        granted = not view.was_declared and card is view.source
        event = Aside.LAST_KNOWN if granted else Gap.LAST_KNOWN
        game.record(event("28.3.8", card=card, stat=stat, value=value))


def _scaled(game: Game, view: Viewpoint, scaled: v.Scaled) -> int:
    given = amount(game, view, scaled.amount) * scaled.times
    whole, fraction = divmod(given, scaled.over)
    result = whole + 1 if fraction and scaled.round_up else whole
    if fraction and _narrating(game, view):
        game.record(Flow.ROUNDED("29.3.3(rounding)", given=given, result=result))
    return bounded(result)


def passes(game: Game, view: Viewpoint, test: v.Test, thing: GameObject | Player) -> bool:
    card = state.capital_for(thing)
    if not values.has_value(card, test.stat) or (test.stat in _HP and not card.has_hp):
        return False
    known = card.last_known or {}
    value = known[test.stat] if test.stat in known else values.current(game, card, test.stat)
    try:
        return holds_between(value, test.relation, amount(game, view, test.amount))
    except Undetermined:
        return False


def _positions(game: Game, view: Viewpoint, condition: v.Is) -> list[Position]:
    """A card that has left play counts, in its last position, only for a resolving effect."""
    things = matching.matching(game, view, condition.subject)
    cards = [in_play_as(view, thing) for thing in things if isinstance(thing, GameObject)]
    cards = [card for card in cards if card.zone in IN_PLAY and not card.is_capital]
    cards = [card for card in cards if card.in_play or isinstance(view, Effect)]
    for card in cards:
        if card.became:
            _note_last_known(game, view, card, "position", card.position)
    return [card.position for card in cards]


def reads_departed(game: Game, view: Viewpoint, condition: v.Condition) -> bool:
    """Whether a condition is about one particular card, and that has left its zone."""
    subjects = (part.subject for part in parts_of(condition) if isinstance(part, v.Is | v.ValueOf))
    fixed = (one for one in subjects if not isinstance(one, v.Phrase) or one in view.chosen)
    things = (thing for one in fixed for thing in matching.matching(game, view, one))
    return any(isinstance(t, GameObject) and in_play_as(view, t).became for t in things)


def holds(game: Game, view: Viewpoint, condition: v.Condition) -> bool:
    if condition in view.read_ahead:
        return bool(view.read_ahead[condition])
    match condition:
        case v.Is(subject, wanted, negated):
            so = [position is wanted for position in _positions(game, view, condition)]
            if negated:
                return not any(so)
            return any(so) and (all(so) or not getattr(subject, "every", False))
        case v.Comparison(left, relation, right):
            return holds_between(amount(game, view, left), relation, amount(game, view, right))
        case v.During(whose, phases):
            theirs = matching.concerns(game, view, whose, game.active.capital)
            return theirs and (not phases or game.phase in phases)
        case v.Not(inner):
            return not holds(game, view, inner)
        case v.AllOf(parts):
            return all(holds(game, view, part) for part in parts)
        case v.AnyOf(parts):
            return any(holds(game, view, part) for part in parts)
    raise AssertionError(condition)
