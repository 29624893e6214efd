"""Whether an event is the one that card text describes, and how often it has come about."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from engine.kernel import CannotRule, Note, Undetermined
from engine.kravestorm import state
from engine.kravestorm import vocabulary as v
from engine.kravestorm.events import Flow, Question, Why
from engine.kravestorm.queries import amounts, matching, values
from engine.kravestorm.state import Attack, Game, GameObject, Occurrence, Player, Thing, Viewpoint
from engine.kravestorm.vocabulary import Happening, Named, Noun, Zone

Standing = TypeVar("Standing", v.Triggered, v.Replacement)

_BY_PLAYERS_TOO = (Happening.ATTACKS, Happening.DEALS_ATTACK_DAMAGE)
_BY_ITS_HOLDER = (Happening.DISCARDED, Happening.BURNED, Happening.DEPLOYED)


def now(
    game: Game,
    happening: Happening,
    subject: Thing,
    amount: int | None = None,
    by: Thing | None = None,
) -> Occurrence:
    """An event as things stand. Unless `by` says otherwise, what is acting does it."""
    event = Occurrence(happening, subject, game.phase, amount, attack=game.attack)
    event.by = state.behind(by or game.agent)
    if game.attack and happening in v.OF_AN_ATTACK:
        event.by, event.against = state.behind(game.attack), game.attack.defender
    elif isinstance(subject, GameObject) and happening in _BY_ITS_HOLDER:
        event.by = (*event.by[:-1], subject.controller)  # Whoever's effect makes them do it.
    elif isinstance(subject, GameObject) and happening in (Happening.DESTROYED, Happening.LEAVES):
        loss = subject.hp_loss
        if loss and not subject.hp and (game.agent is None or isinstance(game.agent, Attack)):
            event.by, event.damage = state.behind(subject.harmed_by), loss.damage
    return event


def abilities(game: Game, kind: type[Standing]) -> Iterator[tuple[GameObject, Standing]]:
    """The abilities of one kind that are where they could work, in play or out of it."""
    yield from ((card, text) for card, text in values.abilities(game, kind) if not text.zone)
    for card, text in game.texts.get(kind, ()):
        zone = card.now.zone
        if zone not in (*v.IN_PLAY, Zone.GONE) and v.may_work_from(
            text, zone, card.definition.type
        ):
            yield card.now, text


def switched_off(game: Game, source: GameObject, text: v.Triggered | v.Replacement) -> Note | None:
    return values.inactive(game, source, text) if source.zone in v.IN_PLAY else None


def must_be_in_play(
    game: Game, source: GameObject, text: v.Triggered | v.Replacement
) -> Note | None:
    """A permanent's “when this is buried” has a meaning in play, and so may override nothing."""
    doubtful = source.zone not in v.IN_PLAY and not v.works_out_of_play(
        text, source.definition.type
    )
    if doubtful and not game.reads_otherwise(Question.BURIED_FROM_HAND):
        return Why.WORKS_ONLY_IN_PLAY("16.1.3" if source.is_kraver else "23.5.3", card=source)
    return None


# One event


def is_about(game: Game, view: Viewpoint, when: v.When, event: Occurrence) -> bool:
    """Whether the right thing happens to the right card or player, whose label is then bound."""
    if when.happening is not event.happening or when.on_result != event.is_result:
        return False
    if when.phase not in (None, event.phase):
        return False
    any_card = getattr(when.subject, "noun", None) is Noun.CARD
    anywhere = any_card or event.happening in v.OUT_OF_PLAY_EVENTS
    with _as_it_was(event):
        return _binds(game, view, when.subject, _subjects(event), anywhere=anywhere)


@contextmanager
def _as_it_was(event: Occurrence) -> Iterator[None]:
    """“A Wasted Kraver becomes Ready” describes the card as the event found it, and so for HP."""
    card = event.subject
    if not isinstance(card, GameObject) or event.is_prospect:
        yield
        return
    present = card.hp, card.position
    if event.happening is Happening.HEALED:
        card.hp -= event.amount or 0
    elif event.happening in (*v.DAMAGE_EVENTS, Happening.LOSES_HP):
        card.hp += event.amount or 0
    card.position = event.was or card.position
    try:
        yield
    finally:
        card.hp, card.position = present


def _subjects(event: Occurrence) -> tuple[Thing, ...]:
    subject = event.subject
    if isinstance(subject, Player):
        return (subject,)
    if not isinstance(subject, GameObject):
        return (subject, subject.source) if event.happening is Happening.NEGATED else (subject,)
    if subject.is_capital or event.happening in _BY_PLAYERS_TOO:
        return (subject, subject.controller)
    if event.happening is Happening.PLAYED and subject.became and subject.became.in_play:
        return (subject, subject.became)
    return (subject,)


def _binds(
    game: Game,
    view: Viewpoint,
    selector: v.Selector | None,
    things: Sequence[Thing],
    *,
    anywhere: bool = True,
) -> bool:
    if selector is None:
        return True
    if selector is Named.THE_ATTACK:  # It is still “the attack” when it is no longer pending.
        return game.attack in things
    for thing in things:
        if matching.covers(game, view, selector, thing, anywhere=anywhere):
            if selector not in view.chosen:
                view.bind(selector, (thing,))
            return True
    return False


def mismatch(game: Game, view: Viewpoint, when: v.When, event: Occurrence) -> Note | None:
    """Why an event that `is_about` the right thing has the wrong circumstances."""
    if not _binds(game, view, when.by, event.by):
        return Why.DONE_BY(by=event.by[0]) if event.by else Why.DONE_BY_THE_RULES()
    if when.against and not _is_against(game, view, when.against, event):
        return Why.AGAINST_ANOTHER(player=event.against)
    if when.damage not in (None, event.damage):
        return Why.NOT_BY_DAMAGE(kind=when.damage)
    if not v.Row(when.least, when.most, v.Nothing()).covers(event.amount or 0):
        return Why.OTHER_AMOUNT(amount=event.amount)
    if when.condition and not _holds(game, view, when.condition, event):
        return Why.CONDITION_UNMET()
    return None


def _is_against(game: Game, view: Viewpoint, whom: v.Selector, event: Occurrence) -> bool:
    if event.against is None:
        raise CannotRule(f"{view} needs to know whom {event.subject} attacked. Play that attack.")
    return _binds(game, view, whom, (event.against, event.against.capital))


def _holds(game: Game, view: Viewpoint, condition: v.Condition, event: Occurrence) -> bool:
    before = view.it, view.that_much, game.phase
    view.it, view.that_much, game.phase = (event.subject,), event.amount, event.phase
    try:
        return amounts.holds(game, view, condition)
    except Undetermined:
        return False
    finally:
        view.it, view.that_much, game.phase = before


def meets(game: Game, view: Viewpoint, when: v.When, event: Occurrence) -> bool:
    """Whether an event is the one that a duration or a delayed instruction waits for."""
    if not is_about(game, view, when, event) or mismatch(game, view, when, event):
        return False
    return not out_of_turn(game, view, when, event)


# The turn's history


@contextmanager
def _looking_back(view: Viewpoint) -> Iterator[None]:
    """Earlier events bind no labels, and reading them is worth no step."""
    before = view.labelled, view.resolving
    view.resolving = False
    try:
        yield
    finally:
        view.labelled, view.resolving = before


def those_meeting(
    game: Game, view: Viewpoint, when: v.When, events: Sequence[Occurrence]
) -> list[Occurrence]:
    with _looking_back(view):
        return [
            event
            for event in events
            if is_about(game, view, when, event) and not mismatch(game, view, when, event)
        ]


def count(game: Game, view: Viewpoint, counted: v.Occurrences) -> int:
    if counted.this_attack and not game.attack:
        raise Undetermined("an attack that is under way")
    past = [event for event in game.history if not event.is_prospect]
    if counted.this_attack:
        past = [event for event in past if event.attack is game.attack]
    events = those_meeting(game, view, counted.when, past)
    total = sum(event.amount or 0 for event in events) if counted.summed else len(events)
    if view.resolving and not game.being_derived:
        note = Flow.COUNTED_THIS_ATTACK if counted.this_attack else Flow.COUNTED_THIS_TURN
        game.record(note("28.1.3", effect=view, happening=counted.when.happening, count=total))
    return total


def out_of_turn(
    game: Game, view: Viewpoint, when: v.When, event: Occurrence, witness: GameObject | None = None
) -> Note | None:
    """Why an event is not the first, or second, of the turn. `witness` has the standing ability."""
    if when.nth is None:
        return None
    same_event = [event, *(other for each in game.replacing for other in each.descriptions)]
    past = [
        other
        for other in game.history
        if other.is_prospect == event.is_prospect or other.is_stated
        if other not in same_event
        if not when.for_each_player or _doer(other) is _doer(event)
    ]
    earlier = those_meeting(game, view, when, past)
    seen = [other for other in earlier if other.is_stated or witness in other.witnesses]
    differs = witness is not None and (len(seen) + 1 == when.nth) != (len(earlier) + 1 == when.nth)
    if differs and game.reads_otherwise(Question.FIRST_TIME_EACH_TURN):
        earlier = seen
    if len(earlier) + 1 == when.nth:
        return None
    return Why.OTHER_TIME(count=len(earlier) + 1, nth=when.nth)


def _doer(event: Occurrence) -> Player:
    """Whose first or second time it is."""
    done_to_a_card = isinstance(event.subject, GameObject) and event.by
    return state.player_of(event.by[-1] if done_to_a_card else event.subject)


def used_up(game: Game, source: GameObject, ability: v.LimitedAbility) -> Note | None:
    """Why an ability that works once per turn, or per game, does not work again."""
    uses = [use for use in game.uses if use.ability is ability and use.source.card is source.card]
    if uses and all(use.was_forgone for use in uses):
        if not game.reads_otherwise(Question.DECLINED_USE):
            return None
    else:
        uses = [use for use in uses if not use.was_forgone]
    if not uses:
        return None
    # Text that only ever works for a new object would be no limit at all, unless on the card.
    on_entering = isinstance(ability, v.EthosText) and ability.category is v.Ethos.DEPLOYMENT
    is_new = source.in_play and not on_entering and all(use.source is not source for use in uses)
    if is_new and not game.reads_otherwise(Question.LIMIT_NEW_OBJECT):
        return None
    return Why.USED_UP("2.1", card=source, limit=ability.limit)
