"""Changing who controls a card (3.5.5), and exchanging what two cards have."""

from contextlib import suppress

from engine.kernel import Note, Undetermined
from engine.kravestorm import vocabulary as v
from engine.kravestorm.effects import health, subjects, together
from engine.kravestorm.effects.dispatch import performs
from engine.kravestorm.events import Aside, Ask, Change, Flow, Question, Why
from engine.kravestorm.queries import amounts, values
from engine.kravestorm.rules import durations, entering, garrison, loans, status, triggers
from engine.kravestorm.state import Effect, EffectKind, Game, GameObject, Loan, Player, Term
from engine.kravestorm.vocabulary import Decree, Happening, object_kinds
from engine.kravestorm.vocabulary.trees import Exchanged


@performs(v.Control)
def take_control(game: Game, effect: Effect, text: v.Control) -> int:
    if not (player := subjects.one_player(game, effect, text.player, "take control")):
        return 0
    cards = subjects.cards(game, effect, text.subject, "take control of")
    effect.saw_move += tuple(cards)
    term = durations.begin(game, effect, text.until) if text.until and cards else None
    if (text.until and not term) or (cards and _is_over_already(game, effect, text)):
        return 0
    kravers = [c for c in cards if c.is_kraver and c.in_play and c.controller is not player]
    if len(kravers) > 1:
        others = [card for card in cards if card not in kravers]
        cards = others + game.order(effect.controller, Ask.ENTRY_ORDER("21.5.3 21.3.8"), kravers)
    return sum(_take(game, effect, text, card, player, term) for card in cards if not card.became)


def _is_over_already(game: Game, effect: Effect, text: v.Control) -> bool:
    """A condition about the card itself can be judged only once it has changed control."""
    if not text.condition or v.refers_to(text.condition, text.subject):
        return False
    with suppress(Undetermined):
        departed = amounts.reads_departed(game, effect, text.condition)
        if not departed and amounts.holds(game, effect, text.condition):
            return False
    game.record(Aside.NO_SUCH_TIME("28.4.3 29.3.4(while)", why="its condition does not hold"))
    return True


def _take(
    game: Game,
    effect: Effect,
    text: v.Control,
    card: GameObject,
    player: Player,
    term: Term | None,
) -> bool:
    home = card.controller
    new: GameObject | None = card
    if home is player and effect.kind is EffectKind.EARLIER:  # The board shows it taken already.
        home = _lender(game, card)
        game.record(Change.CONTROL("3.5.5", card=card, player=player))
    elif home is player and any(loan.card is card for loan in game.loans):
        game.record(Flow.KEEPS_CONTROL("3.5.5 28.7.1", card=card, player=player))
    else:
        new = entering.give_control(game, card, player, position=text.position)
    if new:
        loan = Loan(new, home, text.this_turn, term, text.condition)
        _lend(game, effect, card, loan)
    return new is not None


def _lender(game: Game, card: GameObject) -> Player:
    """From whom a card was taken before the board was given: its owner, or the only opponent."""
    opponents = game.opponents(card.controller)
    if card.card.owner is card.controller and len(opponents) == 1:
        return opponents[0]
    if card.card.owner is card.controller:
        game.record(Aside.NO_LENDER("1.7", card=card))
    return card.card.owner


def _lend(game: Game, effect: Effect, was: GameObject, loan: Loan) -> None:
    """A change of control with no end outlives any earlier one that had."""
    if not (loan.this_turn or loan.term or loan.condition):
        loans.forget(game, was)
        return
    loans.follow(game, was, loan.card)
    loan.view = durations.view_for_later(game, effect)
    game.loans.append(loan)


@performs(v.Exchange)
def exchange(game: Game, effect: Effect, text: v.Exchange) -> int:
    verb, wanted = f"exchange {text.what} of", object_kinds.EXCHANGEABLE[text.what]
    named = (text.subject, text.other) if text.other else (text.subject,)
    cards = [card for one in named for card in subjects.cards(game, effect, one, verb, wanted)]
    effect.it = tuple(cards)
    effect.saw_move += tuple(cards)
    if text.what is Exchanged.CONTROL:
        return _exchange_control(game, effect, text, cards)
    if reasons := _not_a_pair(cards) or _against(game, text.what, *cards):
        game.record(_not_exchanged(cards, reasons))
        return 0
    one, other = cards
    with game.under(Flow.EXCHANGES("28.1.3", what=text.what, cards=cards)):
        if text.what is Exchanged.PLACES:
            _exchange_places(game, one, other)
        elif text.what is Exchanged.POSITIONS:
            earlier = status.BeforeTurning(game, cards)
            for card, position in ((one, other.position), (other, one.position)):
                status.place(game, card, position, "19.1.7", earlier)
        else:
            for card, hp in ((one, other.hp), (other, one.hp)):
                health.set_hp_of(game, card, hp)
    return 1


def _not_exchanged(cards: list[GameObject], reasons: list[Note]) -> Note:
    if not cards:
        return Aside.NOTHING_TO("28.2.4 2.2", verb="exchange")
    return Aside.NOT_EXCHANGED("2.2", cards=list(dict.fromkeys(cards)), reasons=reasons)


def _not_a_pair(cards: list[GameObject]) -> list[Note]:
    return [] if len(set(cards)) == len(cards) == 2 else [Why.NOT_TWO("2.2", count=len(set(cards)))]


def _against(game: Game, what: Exchanged, *cards: GameObject) -> list[Note]:
    """Why either of two cards cannot have what the other has."""
    one, other = cards
    if what is Exchanged.PLACES and one.controller is not other.controller:
        return [Why.OTHER_GARRISON("3.5.24", card=one, other=other)]
    return [
        *_cannot_have(game, what, one, other),
        *_cannot_have(game, what, other, one),
    ]


def _cannot_have(game: Game, what: Exchanged, card: GameObject, other: GameObject) -> list[Note]:
    if what is Exchanged.PLACES:
        reasons = values.forbidden(game, card, Decree.CANNOT_BE_RELOCATED)
        if garrison.place_of(other) > garrison.legal_places(game, card)[-1]:
            front = garrison.frontliners(game, card.controller)
            reasons.append(Why.FRONTLINERS_FIRST("15.11.1 15.11.4", front=front))
        return reasons
    if what is Exchanged.HP:
        return [] if card.has_hp else [Why.HAS_NO_HP("20.7.1", card=card)]
    if other.position.quarter_turns > 1 and not card.can_be_wasted:
        return [Why.HAS_NO_SUCH_POSITION("34.8", card=card, position=other.position)]
    if other.position is card.position:
        return []
    return status.BeforeTurning(game, [card]).forbidden[card, other.position]


def _exchange_places(game: Game, one: GameObject, other: GameObject) -> None:
    line = one.controller.garrison
    here, there = line.index(one), line.index(other)
    line[here], line[there] = other, one
    for kraver in (one, other):
        place = garrison.place_of(kraver)
        game.record(Change.RELOCATED("3.5.24 21.2.7", card=kraver, place=place))
    for kraver in (one, other):
        triggers.notice(game, Happening.RELOCATED, kraver)


def _exchange_control(game: Game, effect: Effect, text: v.Exchange, cards: list[GameObject]) -> int:
    """Both leave at the same moment, so each has the room of the other."""
    reasons = _not_a_pair(cards)
    if not reasons and cards[0].controller is cards[1].controller:
        reasons = [Why.ONE_CONTROLLER("2.2", player=cards[0].controller)]
    gains = {} if reasons else {cards[0]: cards[1].controller, cards[1]: cards[0].controller}
    stuck = {card: entering.cannot_change(game, card, to, cards) for card, to in gains.items()}
    reasons += [why for whys in stuck.values() for why in whys]
    is_half = len(cards) == 1 or (bool(gains) and not all(stuck.values()))
    if reasons and not (is_half and game.reads_otherwise(Question.HALF_AN_EXCHANGE)):
        game.record(_not_exchanged(cards, reasons))
        return 0
    gains = gains or {cards[0]: _other_side(game, effect, cards[0])}
    leaving = [card for card in cards if not stuck.get(card)]
    step = Flow.EXCHANGES("3.5.5", what=text.what, cards=cards)
    with game.under(step), game.at_once(), together.as_things_stand(game):
        for card, player in gains.items():
            home = card.controller
            if new := entering.give_control(game, card, player, leaving=leaving):
                _lend(game, effect, card, Loan(new, home, text.this_turn))
    return 1


def _other_side(game: Game, effect: Effect, card: GameObject) -> Player:
    """Who gets a card whose partner in an exchange is gone."""
    if card.controller is not effect.controller:
        return effect.controller
    about = Ask.ONE_OF("28.2.3", verb=f"give {card} to", effect=effect)
    return game.pick(effect.controller, about, game.opponents(effect.controller))[0]
