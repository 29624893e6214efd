"""Durations that end with a later turn or phase, or with an event (28.4.3, 28.7.1).

Whatever lasts so long holds a `Term`, and works only while that `applies`. Modifiers are taken off
here. Any other holder lets go once it finds its term `over`: a game-state check always follows.
"""

from collections.abc import Iterable
from dataclasses import replace

from engine.kernel import Note
from engine.kravestorm import state
from engine.kravestorm import vocabulary as v
from engine.kravestorm.events import Aside, Change, Flow, Gap, Says
from engine.kravestorm.queries import descriptions, matching, selection, values
from engine.kravestorm.state import Effect, EffectKind, Game, GameObject, Player, Term, Thing
from engine.kravestorm.vocabulary import Edge, Happening, Named, Phase

_OF_THE_MOMENT = (Named.THE_ATTACKER, Named.THE_DEFENDER, Named.THE_ATTACHED_CARD)


def begin(game: Game, effect: Effect, until: v.Until) -> Term | None:
    """Start a duration. None if it is over already, which the trace then says."""
    view = view_for_later(game, effect)
    term = _next(game, view, until) if isinstance(until, v.Next) else _event(game, view, until)
    if term:
        game.terms.append(term)
    return term


def view_for_later(game: Game, effect: Effect) -> Effect:
    """A copy in which an effect's words go on meaning what they mean now."""
    view = effect.derive(effect.kind, effect.controller, effect.then)
    view.it = tuple(selection.followed(effect, thing) for thing in effect.it)
    view.response = effect.response
    for name in _OF_THE_MOMENT:
        if things := matching.matching(game, effect, name):
            view.chosen[name] = tuple(things)
    return view


def _next(game: Game, view: Effect, until: v.Next) -> Term | None:
    things = matching.matching(game, view, until.whose)
    players = [player for player in game.players if player in map(state.player_of, things)]
    if not players:
        game.record(Aside.NO_SUCH_TIME("28.7.1 1.7", why="there is no such player"))
        return None
    period = until.phase or "turn"
    is_now = game.active in players and until.phase in (None, game.phase)
    if view.kind is EffectKind.EARLIER and is_now and until.edge is not Edge.UNTIL_START:
        game.record(Gap.NEXT_ON_THE_BOARD("28.7.1", player=game.active, period=period))
    return Term(until, view, Says.NEXT(edge=until.edge, players=players, period=period), players)


def _event(game: Game, view: Effect, when: v.When) -> Term | None:
    if when.happening is Happening.ATTACK_ENDS and game.attack not in game.stack:
        game.record(Aside.NO_SUCH_TIME("28.7.1 28.1.7", why="no attack is pending"))
        return None
    if v.is_this_attack(when):
        return Term(when, view, Says.THIS_ATTACK())
    awaited = _awaited(game, view, when)
    gone = [thing for thing in awaited if isinstance(thing, GameObject) and not thing.in_play]
    if gone and when.happening is Happening.LEAVES:
        game.record(Aside.NO_SUCH_TIME("28.4.3 28.7.1", why=f"{gone[0]} is not in play"))
        return None
    return Term(when, view, _event_in_words(view, when, awaited))


def _awaited(game: Game, view: Effect, when: v.When) -> list[Thing]:
    """The particular things whose event is awaited. One that has just entered is its new self."""
    subject = when.subject
    if subject is None or (isinstance(subject, v.Phrase) and subject not in view.chosen):
        return []
    things = [selection.followed(view, each) for each in matching.matching(game, view, subject)]
    view.chosen[subject] = tuple(things)
    return things


def _event_in_words(view: Effect, when: v.When, awaited: list[Thing]) -> Note:
    is_plain = vars(when) == vars(v.When(when.happening, when.subject))
    if is_plain and awaited:
        return Says.UNTIL(subject=awaited, happening=when.happening)
    if is_plain and isinstance(when.subject, v.Phrase):
        subject = Says.EACH(wanted=descriptions.describe(view, when.subject))
        return Says.UNTIL(subject=subject, happening=when.happening)
    return Says.UNTIL_STATED()


def awaiting(game: Game, happening: Happening) -> list[tuple[Term, v.When]]:
    """The durations that an event of this kind may end."""
    return [
        (term, term.until)
        for term in game.terms
        if isinstance(term.until, v.When) and term.until.happening is happening
    ]


def end(game: Game, terms: Iterable[Term], rules: str = "") -> None:
    for term in list(terms):
        term.over = True
        game.terms.remove(term)
        game.on_groups = [effect for effect in game.on_groups if effect.term is not term]
        for bearer in (*modified_cards(game), *game.pending_events):
            _take_off(game, bearer, term, rules)


def _take_off(game: Game, bearer: GameObject | state.PendingEvent, term: Term, rules: str) -> None:
    if ended := state.end_modifiers(bearer, lambda effect: effect.term is term):
        facts = {"effect": ended[0], "card": bearer, "when": term.words}
        game.record(Change.DURATION_ENDS(rules, "28.7.1 28.4.3", **facts))


def modified_cards(game: Game) -> list[GameObject]:
    """With the Capitals of players who are out, which keep effects on cards yet to be played."""
    cards = [card.now for card in game.cards] + [p.capital for p in game.players if p.lost]
    return [card for card in cards if card.lasting]


def use_up_next(game: Game, subject: GameObject | state.PendingEvent) -> None:
    """Give a card that is played, or an attack or roll, what has waited for “the next” (28.1.6)."""
    for player in game.players if game.affects_future_cards else ():
        due = [
            e for e in player.capital.lasting if e.next_only and values.reaches(game, e, subject)
        ]
        for effect in state.end_modifiers(player.capital, due.__contains__):
            subject.lasting += (replace(effect, future_cards=None, next_only=False),)
            game.record(Flow.IS_THE_NEXT("28.1.6", thing=subject, effect=effect))


# The course of the turn. A phase of None is the whole turn.


def _about(game: Game, player: Player, phase: Phase | None) -> list[tuple[Term, Edge]]:
    return [
        (term, term.until.edge)
        for term in game.terms
        if isinstance(term.until, v.Next) and term.until.phase is phase and player in term.players
    ]


def period_starts(game: Game, phase: Phase | None) -> list[Term]:
    """The active player's turn, or a phase of it, begins. Returns the durations that this ends."""
    ending = []
    for term, edge in _about(game, game.active, phase):
        if edge is Edge.UNTIL_START:
            ending.append(term)
        else:
            term.under_way = True
            _note_beginning(game, term)
    end(game, ending)
    return ending


def _note_beginning(game: Game, term: Term) -> None:
    for card in modified_cards(game) if term.is_intermittent else ():
        if effect := next((each for each in card.lasting if each.term is term), None):
            game.record(Change.DURATION_BEGINS("28.7.1", effect=effect, card=card, when=term.words))


def ending_with(game: Game, phase: Phase | None) -> list[Term]:
    return [term for term, _ in _about(game, game.active, phase) if term.under_way]


def period_ends(game: Game, phase: Phase | None) -> None:
    for term in ending_with(game, phase):
        _done_with(game, term, game.active, "" if phase else "11.8.1 28.7.3")


def turn_is_missed(game: Game, player: Player) -> None:
    """The turn passes over a player who is out of the game."""
    for term in [term for term in game.terms if player in term.players]:
        game.record(Gap.NO_NEXT_TURN("28.7.1 30.4.1", player=player, effect=term.view))
        _done_with(game, term, player)


def _done_with(game: Game, term: Term, player: Player, rules: str = "") -> None:
    term.under_way = False
    term.players = [other for other in term.players if other is not player]
    if not (term.players and term.is_intermittent):
        end(game, [term], rules)
