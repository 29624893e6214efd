"""Amounts and conditions, and what the history says (1.8.4)."""

from collections.abc import Iterable

from engine.fab import vocabulary as v
from engine.fab.events import Why
from engine.fab.queries import matching, properties, selection
from engine.fab.state import Card, Effect, Game, Occurrence, Proxy, Reference, Snapshot
from engine.fab.vocabulary import Named, Place, Quantifier, Rider, Span, State, Verb, Whose, Zone
from engine.kernel import CannotRule, Note, bounded, holds_between, parts_of


def amount(game: Game, effect: Effect, words: v.Amount) -> int:
    match words:
        case v.Variable.X:
            return effect.x
        case v.Variable.THAT_MUCH:
            return effect.that_much
        case v.Variable.MODES:
            return effect.modes
        case v.Variable.LIFE_GAINED:
            gains = (e for e in game.history if e.verb is Verb.GAIN_LIFE and e.turn == game.turn)
            return sum(event.amount for event in gains if event.player is effect.controller)
        case v.ByColor():
            if effect.source.printed.color is None:
                raise CannotRule(f"The text of {effect.source} depends on its colour. Give it one.")
            return words.of(effect.source.printed.color)
        case v.NumberOf(things):
            return matching.count(game, effect, things)
        case v.Times(each, things):
            return bounded(amount(game, effect, each) * matching.count(game, effect, things))
        case v.StatOf(stat, thing):
            known = (s for s in snapshots(game, effect, thing) if matching.is_readable(effect, s))
            return sum(seen.value(stat) or 0 for seen in known)  # 1.8.7a
        case v.CountersOn(kind, thing):
            objects = matching.now_or_last_known(effect, matching.references(game, effect, thing))
            return sum(each.counters.get(kind, 0) for each in objects)
    return words


def snapshots(game: Game, effect: Effect, name: Named) -> list[Snapshot]:
    objects = matching.now_or_last_known(effect, matching.references(game, effect, name))
    return [matching.snapshot(game, each) for each in objects]


def _subjects(game: Game, effect: Effect, selector: v.Subject) -> list[Reference]:
    """All that the subject of a condition or an event could mean, with nothing chosen."""
    if isinstance(selector, Named):
        return matching.references(game, effect, selector)
    if selector.quantifier is Quantifier.TARGET:
        return selection.targets(game, effect, selector)
    return [Reference.of(card) for card in matching.candidates(game, effect, selector.description)]


def _any_or_all(selector: v.Subject, truths: Iterable[bool]) -> bool:
    """Of `a` thing, one is enough. Otherwise it must be so of all, and there must be some."""
    found = list(truths)
    is_any = selector is Named.IT or v.is_phrase(selector, Quantifier.CHOSEN)
    return any(found) if is_any else bool(found) and all(found)


def holds(game: Game, effect: Effect, condition: v.Condition) -> bool:
    match condition:
        case v.Comparison(left, relation, right):
            return holds_between(amount(game, effect, left), relation, amount(game, effect, right))
        case v.Happened(pattern, span, times):
            past = (event for event in _span(game, effect, span) if event.verb is pattern.verb)
            fitting = (event for event in past if is_about(game, effect, pattern, event))
            return sum(individual_events(pattern, event) for event in fitting) >= times
        case v.Exists(description) if description.says(State.LINK):
            return matching.count(game, effect, description) > 0
        case v.Exists(description):
            cards = matching.cards_to_search(game, effect, description)
            known_first = sorted(cards, key=lambda card: card.definition is None)
            return any(matching.fits(game, effect, description, card) for card in known_first)
        case v.Fits():
            return _fits(game, effect, condition)
        case v.LifeLead():
            return _has_life_lead(game, effect, condition)
        case v.Not(negated):
            return not holds(game, effect, negated)
        case v.AllOf(parts):
            return all(holds(game, effect, part) for part in parts)
    return effect.done


def asks_about_this_turn(condition: v.Condition) -> bool:
    """Whether a condition asks about earlier in the turn, which a board may have left out."""
    spans = (part.span for part in parts_of(condition) if isinstance(part, v.Happened))
    return Span.THIS_TURN in spans or v.Variable.LIFE_GAINED in parts_of(condition)


def unmet(condition: v.Condition, *rules: str) -> Note:
    return (Why.NOT_YET if asks_about_this_turn(condition) else Why.CONDITION)(*rules)


def _fits(game: Game, effect: Effect, condition: v.Fits) -> bool:
    """Which zone a card is in, and which way up, is asked of the card as it is now."""
    description, objects = condition.description, _subjects(game, effect, condition.thing)
    facing = description.says(State.FACE_UP) or description.says(State.FACE_DOWN)
    if description.in_zone or facing:
        things: list[Card | Snapshot] = [each.card for each in objects if each.exists]
    else:
        things = matching.now_or_last_known(effect, objects)
    truths = [matching.fits(game, effect, description, thing) for thing in things]
    if condition.negated and isinstance(condition.thing, Named):
        return not _any_or_all(condition.thing, truths)
    return _any_or_all(condition.thing, (truth != condition.negated for truth in truths))


def _has_life_lead(game: Game, effect: Effect, lead: v.LifeLead) -> bool:
    def living(selector: v.Subject) -> list[Card]:
        cards = (each.card for each in _subjects(game, effect, selector) if each.exists)
        return [card for card in cards if properties.life(game, card) is not None]

    def leads(one: Card) -> bool:
        pairs = ((one, other) if lead.more else (other, one) for other in living(lead.others))
        return _any_or_all(lead.others, (_has_more_life(game, effect, *pair) for pair in pairs))

    return _any_or_all(lead.hero, map(leads, living(lead.hero)))


def _has_more_life(game: Game, effect: Effect, hero: Card, other: Card) -> bool:
    lead = (properties.life(game, hero) or 0) - (properties.life(game, other) or 0)
    if lead == 0 and (tiebreak := properties.rule_change(game, hero, v.Rule.WINS_LIFE_TIES)):
        effect.tiebreaks[:] = [tiebreak]
        return True
    return lead > 0


def _span(game: Game, effect: Effect, span: Span) -> list[Occurrence]:
    history = game.history
    match span:
        case Span.THIS_WAY:
            return history[effect.since :]
        case Span.THIS_CHAIN:
            return [e for e in history if e.chain is not None and e.chain == game.chain_number]
        case Span.THIS_LINK:
            link = matching.this_chain_link(game, effect)
            return [event for event in history if link and event.link is link]
        case Span.FOR_THIS:
            own = [effect.this, *matching.references(game, effect, Named.THIS_ATTACK)]
            since = history[effect.activated_at :]
            return [e for e in since if e.pays_for and any(p.is_or_was(e.pays_for) for p in own)]
    return [event for event in history if event.turn == game.turn]


def individual_events(pattern: v.Pattern, event: Occurrence) -> int:
    """Text about drawing "a card" is about each card of a multi-event (1.9.2)."""
    is_for_each = event.verb is Verb.DRAW and pattern.thing and not pattern.measured
    return event.amount if is_for_each else 1


def is_about(game: Game, effect: Effect, pattern: v.Pattern, event: Occurrence) -> bool:
    if pattern.verb is not event.verb or event.amount < pattern.least:
        return False
    if not _is_of_kind(pattern.kind, event.kind) or not _has_riders(effect, pattern, event):
        return False
    moved = event.verb in v.MOVES
    if pattern.thing and not _refers_to(game, effect, pattern.thing, event.thing, moved=moved):
        return False
    return not pattern.actor or actor_of(game, effect, pattern.actor, event) is not None


def actor_of(game: Game, effect: Effect, actor: v.Subject, event: Occurrence) -> Snapshot | None:
    """The event's source or its player's hero (8.5.3a), whichever `actor` describes."""
    if _refers_to(game, effect, actor, event.source):
        return event.source
    words = actor.description if isinstance(actor, v.Phrase) else None
    names_hero = not words or words.says(v.Type.HERO) or words.says(v.Term.OPPONENT)
    if event.player is None or (event.source and not names_hero):
        return None
    hero = properties.identity(game, event.player.hero)
    return hero if _refers_to(game, effect, actor, hero) else None


def _is_of_kind(wanted: v.EventKind | None, kind: v.EventKind | None) -> bool:
    if wanted is Zone.DECK:
        return kind in (Zone.DECK, Place.TOP, Place.BOTTOM)
    return kind in wanted.each if isinstance(wanted, Zone) else wanted in (None, kind)


def _has_riders(effect: Effect, pattern: v.Pattern, event: Occurrence) -> bool:
    is_yours = event.origin is effect.controller.graveyard
    riders = {*event.riders, Rider.FROM_YOUR_GRAVEYARD if is_yours else Rider.BUT_YOUR_GRAVEYARD}
    if event.origin is not None and event.origin.in_play:
        riders.add(Rider.FROM_THE_ARENA)
    holder = event.thing.controller if event.thing else None
    whose = Whose.YOUR if holder is effect.controller else Whose.OPPOSING
    return pattern.riders <= riders and pattern.whose in (Whose.ANY, whose)


def _refers_to(
    game: Game, effect: Effect, selector: v.Subject, seen: Snapshot | None, *, moved: bool = False
) -> bool:
    if seen is None:
        return False
    if isinstance(selector, Named):
        objects = matching.references(game, effect, selector)
    elif selector.quantifier is Quantifier.TARGET:
        objects = effect.targets.get(selector, [])
    else:
        return matching.fits(game, effect, selector.description, seen)
    # Text about a weapon takes in its attack (1.4.3a); the move that made an object is its own
    # history (3.0.9c).
    card = seen.card
    same = [Reference(card, seen.existence)]
    if moved:
        same.append(Reference(card, seen.existence + 1))
    if isinstance(card, Proxy):
        same.append(card.source_object)
    return any(each.is_or_was(other) for each in objects for other in same)
