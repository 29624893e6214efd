"""Positions and statuses (chapter 19)."""

from collections.abc import Collection, Sequence

from engine.kernel import Note
from engine.kravestorm.events import Aside, Change, Flow, Gap, Question
from engine.kravestorm.queries import explanations, occurrences, values
from engine.kravestorm.rules import replacements, triggers
from engine.kravestorm.state import Game, GameObject, Watcher
from engine.kravestorm.vocabulary import (
    TURNED_TO,
    CardType,
    Continuous,
    Decree,
    Happening,
    Position,
    Turn,
)

_FORBIDDING = {
    Position.READY: Decree.CANNOT_READY,
    Position.EXHAUSTED: Decree.CANNOT_BE_EXHAUSTED,
    Position.WASTED: Decree.CANNOT_BE_WASTED,
    Position.OVERDOSED: Decree.CANNOT_BE_OVERDOSED,
}


class BeforeTurning:
    """How things stand as several cards turn together, since turning switches text on and off."""

    def __init__(self, game: Game, cards: Collection[GameObject], *rules: str) -> None:
        #: Cards that turn together trigger on one another's turning, so their text is noted first.
        self.watchers = triggers.watchers(game) if len(cards) > 1 else None
        self.forbidden = {
            (card, position): values.forbidden(game, card, decree, *rules)
            for card in cards
            for position, decree in _FORBIDDING.items()
        }


def set_position(
    game: Game,
    card: GameObject,
    position: Position,
    note: Note,
    *,
    committing: bool = False,
    watchers: list[Watcher] | None = None,
    progressing: bool = False,
) -> bool:
    """Turn a card, and record `note` and all that follows from it. False if that is replaced."""
    happening = _turning(game, card, position, progressing)
    turned: list[bool] = []

    def go_on(*_: object) -> None:
        turned.append(
            set_position(game, card, position, note, committing=committing, progressing=progressing)
        )

    events = [occurrences.now(game, happening, card)] if happening else []
    if replacements.replaced(game, events, go_on):
        return any(turned)
    # An attacker's text is off before triggers are checked (17.2.1), so it does not trigger.
    own = (
        []
        if committing or watchers is not None or not happening
        else triggers.own_watchers(game, card, happening)
    )
    was, was_ready, card.position = card.position, card.is_ready, position
    game.record(note)
    switches = was_ready != card.is_ready and values.texts(game, card, Continuous)
    if switches and not values.decreed(game, card, Decree.ETHOS_STAYS_ACTIVE):
        if card.is_ready:
            game.record(Flow.TEXT_RESUMES("16.3.7" if card.is_kraver else "23.5.3", card=card))
        else:
            rules = "16.3.6 28.4.3" if card.is_kraver else "23.5.3 28.4.3"
            rules += " 23.2.3" if card.definition.type is CardType.GARRISON_UPGRADE else ""
            game.record(Aside.TEXT_STOPS(rules, card=card))
    if happening:
        seen_by = triggers.watchers(game, happening) if watchers is None else watchers
        seen_by = triggers.including(seen_by, own)
        triggers.notice(game, happening, card, seen_by=seen_by, was=was)
    return True


def _turning(
    game: Game, card: GameObject, position: Position, progressing: bool
) -> Happening | None:
    """The event of a card's being turned. An Upgrade is never Wasted or Overdosed (19.1.8)."""
    happening = TURNED_TO[position]
    if position.quarter_turns > 1 and not card.is_kraver:
        return None
    if not progressing or position is Position.READY:
        return happening
    events = [occurrences.now(game, happening, card)]
    if not (triggers.would_trigger(game, happening, card) or replacements.any_for(game, events)):
        return None
    if game.reads_otherwise(Question.READY_STEP_STATUS):
        return happening
    game.record(Aside.STATUS_BY_READY_STEP("11.3.3 3.5.12", card=card, position=position))
    return None


def turn(
    game: Game,
    card: GameObject,
    position: Position,
    earlier: BeforeTurning,
    *,
    overriding: bool = False,
    instead_of: Collection[Position] = (),
) -> bool:
    """The verbs Ready and Exhaust, and making a card Wasted or Overdosed.

    `instead_of` are the statuses that the text says are to be replaced, though they are worse.
    """
    is_eased = card.position in instead_of and card.position.quarter_turns > position.quarter_turns
    explanations.explain_lack(game, card, _FORBIDDING.get(position))
    if card.is_capital or (position.quarter_turns > 1 and not card.can_be_wasted):
        game.record(Aside.NO_SUCH_POSITION("34.8 2.2", card=card, position=position))
    elif position is Position.EXHAUSTED and not (card.is_ready or is_eased):
        game.record(Aside.ONLY_READY_EXHAUSTS("3.5.12", card=card, position=card.position))
    elif not overriding and (reasons := earlier.forbidden.get((card, position))):
        _held_back(game, card, reasons)
    elif position is Position.READY:
        return place(game, card, position, "3.5.23 29.2(ready)")
    elif is_eased:
        return place(game, card, position, "2.1 19.1.7", earlier)
    else:
        rules = "3.5.12" if position is Position.EXHAUSTED else "19.1.7"
        return impose(game, card, position, rules, earlier)
    return False


def after_attacking(game: Game, card: GameObject, position: Position, rules: str) -> None:
    """The status that an attack gives its own Kraver: by a Status Roll, Lifesteal or Pierce."""
    severe = position.quarter_turns > 1
    reasons = values.forbidden(game, card, _FORBIDDING[position], "" if severe else "17.5.4")
    if severe:
        explanations.explain_lack(game, card, _FORBIDDING[position])
    if reasons and (severe or card.is_ready):
        game.record(Aside.STAYS_TURNED(rules, card=card, position=card.position, reasons=reasons))
    else:
        impose(game, card, position, rules)


def impose(
    game: Game,
    card: GameObject,
    position: Position,
    rules: str,
    earlier: BeforeTurning | None = None,
) -> bool:
    """Give a status outright, unless the card is already further from Ready."""
    is_milder = position.quarter_turns < card.position.quarter_turns
    if is_milder and not game.reads_otherwise(Question.STATUS_DOWNGRADE):
        game.record(Aside.KEEPS_WORSE(rules, "19.1.5", card=card, has=card.position, new=position))
        return False
    return place(game, card, position, rules, earlier)


def place(
    game: Game,
    card: GameObject,
    position: Position,
    rules: str,
    earlier: BeforeTurning | None = None,
) -> bool:
    if card.position is position:
        game.record(Flow.ALREADY_TURNED(rules, card=card, position=position))
        return False
    if position.quarter_turns > 1 and not card.is_kraver:
        note = Change.UPGRADE_TURNED("23.4.4 19.1.8", card=card, position=position)
    else:
        had_status = card.is_kraver and not card.is_ready
        replaces = "19.1.5" if had_status and position is not Position.READY else ""
        note = Change.TURNED(rules, replaces, card=card, position=position)
    return set_position(game, card, position, note, watchers=earlier.watchers if earlier else None)


def turn_at_once(
    game: Game, card: GameObject, texts: Sequence[Turn], earlier: BeforeTurning
) -> bool:
    """Several statuses for one card at the same moment (2.4.1)."""
    positions = {text.position for text in texts}
    harshest, *milder = sorted(positions, key=lambda position: -position.quarter_turns)
    overriding = any(text.overriding for text in texts if text.position is harshest)
    if not milder:
        return turn(game, card, harshest, earlier, overriding=overriding)
    if not overriding and (reasons := earlier.forbidden[card, harshest]):  # 28.6.2 goes first.
        _held_back(game, card, reasons)
        return turn_at_once(game, card, [t for t in texts if t.position is not harshest], earlier)
    rules = "2.4.1 28.6.4 19.1.6" if card.is_kraver else "28.6.5"
    with game.under(Aside.STATUSES_AT_ONCE(rules, card=card, positions=[harshest, *milder])):
        turned = turn(game, card, harshest, earlier, overriding=overriding)
        if card.is_kraver and game.reads_otherwise(Question.SIMULTANEOUS_STATUSES):
            for position in (each for each in milder if not earlier.forbidden[card, each]):
                turned |= place(game, card, position, "2.4.1")
    return turned


def _held_back(game: Game, card: GameObject, reasons: list[Note]) -> None:
    game.record(Aside.STAYS_TURNED(card=card, position=card.position, reasons=reasons))
    by = reasons[0].facts["source"]
    if by.continuous and by.view.source is card and not card.is_ready:
        game.record(Gap.OWN_TEXT_TURNED("2.1", "16.1.4" if card.is_kraver else "23.5.3", card=card))


def turn_by(game: Game, card: GameObject, quarter_turns: int, earlier: BeforeTurning) -> bool:
    """Card text turns a card so many positions away from Ready or, below 0, toward it."""
    before, furthest = card.position, 3 if card.can_be_wasted else 1
    after = list(Position)[max(0, min(furthest, before.quarter_turns + quarter_turns))]
    if after is before:
        game.record(Flow.ALREADY_TURNED("11.3.2 2.2", card=card, position=before))
        return False
    if quarter_turns > 0:
        return turn(game, card, after, earlier)
    if reasons := earlier.forbidden[card, Position.READY]:
        _held_back(game, card, reasons)
        return False
    note = Change.PROGRESSES("11.3.2 19.1.7", card=card, before=before, after=after)
    return set_position(game, card, after, note, watchers=earlier.watchers, progressing=True)


def progress(game: Game, card: GameObject, earlier: BeforeTurning) -> None:
    """One position toward Ready, as in the Ready Step."""
    if reasons := earlier.forbidden[card, Position.READY]:
        _held_back(game, card, reasons)
        return
    explanations.explain_lack(game, card, Decree.CANNOT_READY)
    before, after = card.position, card.position.toward_ready
    rules = "11.3.3" if card.is_kraver else "11.3.4 23.4.5" if before.quarter_turns > 1 else ""
    event = Change.PROGRESSES if card.is_kraver else Flow.PROGRESSES
    set_position(
        game,
        card,
        after,
        event("11.3.1 11.3.2", rules, card=card, before=before, after=after),
        progressing=True,
    )


def exhaust_as_a_cost(game: Game, card: GameObject, note: Note) -> bool:
    """False if that is replaced, and so `note` has not been recorded."""
    turned = set_position(game, card, Position.EXHAUSTED, note)
    if not turned:
        game.record(Gap.COST_REPLACED("12.3.3 28.5.1", cards=[card]))
    return turned
