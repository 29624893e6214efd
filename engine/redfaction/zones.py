"""Moving cards: the shared decks and their discard piles (2), deaths, Points and Wounds (7)."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from engine.kernel import CannotRule, Pile, counted
from engine.redfaction import queries
from engine.redfaction.events import Aside, Change, Gap, Question
from engine.redfaction.game import Card, Game, Player
from engine.redfaction.vocabulary import CardType, Stat

POINTS_TO_WIN = 7
WOUNDS_TO_LOSE = 3


def take(game: Game, deck: Pile[Card], count: int, to: Pile[Card]) -> list[Card]:
    is_main = deck is game.main_deck
    discard = game.main_discard if is_main else game.room_discard
    rule = "2(main-deck)" if is_main else "2(room-deck)"
    taken: list[Card] = []
    while len(taken) < count:
        _refill(game, deck, discard, rule)
        if not deck:
            game.record(Gap.EMPTY_DECK(rule, deck=deck))
            break
        taken += game.top(deck, 1, rule)
        game.place(taken[-1], to)
        _refill(game, deck, discard, rule)
    return taken


def _refill(game: Game, deck: Pile[Card], discard: Pile[Card], rule: str) -> None:
    if discard and not deck:
        for card in list(discard):
            game.place(card, deck)
        game.shuffle(deck)
        game.record(Aside.RESHUFFLED(rule, deck=deck, discard=discard))


def draw(game: Game, player: Player, count: int, rules: str) -> list[Card]:
    if drawn := take(game, game.main_deck, count, player.hand):
        game.record(Change.DRAWS(rules, player=player, cards=counted(drawn)))
    return drawn


def note_draw_order(game: Game, counts: Mapping[Player, int], rule: str, order: str) -> None:
    """Who draws first matters if a named card is among those drawn, or if too few are left."""
    drawing = [count for count in counts.values() if count > 0]
    needed = sum(drawing)
    in_sight = any(card.definition and not card.shuffled for card in game.main_deck[:needed])
    if len(drawing) > 1 and (in_sight or needed > len(game.main_deck)):
        game.record(Gap.DRAW_ORDER(rule, order=order))


def put_away(game: Game, card: Card, pile: Pile[Card] | None = None) -> None:
    """Take a card out of play, to its discard pile unless another is given."""
    is_room = card in game.looked_at or card in game.rooms()
    is_room = is_room or (card.definition is not None and card.definition.type is CardType.ROOM)
    home = game.room_discard if is_room else game.main_discard
    game.place(card, home if pile is None else pile)
    card.damage, card.modifiers, card.host, card.played_by = 0, (), None, None


def discard_nanos(game: Game, character: Card) -> None:
    for nano in game.nanos_on(character):
        put_away(game, nano)
        game.record(Gap.ORPHANED_NANO("3(nano-enhancements)", card=nano))


def note_last_stats(game: Game, cards: Iterable[Card]) -> None:
    """Call this before any of the cards leaves, since one may add to the stats of another."""
    for card in (card for card in cards if card.definition and card.pile.in_play):
        with suppress(CannotRule):  # It may never be needed.
            card.last_stats = {
                s: queries.current(game, card, s).total for s, _ in card.printed.stats
            }


# Deaths, Points and Wounds (7)


def _is_dying(game: Game, card: Card) -> bool:
    at_risk = (card.damage or game.is_attacking(card)) and card.definition
    if not at_risk or Stat.CON not in dict(card.printed.stats):
        return False
    return card.damage >= queries.current(game, card, Stat.CON).total


def check_deaths(game: Game) -> None:
    """One death can bring another, by taking a Nano Enhancement's text with it."""
    while dying := [card for card in game.characters() if _is_dying(game, card)]:
        note_last_stats(game, dying)
        for card in dying:
            if game.is_attacking(card):
                _point(game, card, card.holder)
            else:
                put_away(game, card)
                game.record(Gap.DEATH_OUTSIDE_A_BASE("6.5(6) 7(points)", card=card))
                discard_nanos(game, card)


def _point(game: Game, card: Card, player: Player) -> None:
    put_away(game, card, player.points)
    count = len(player.points)
    game.record(Change.POINT("6.5(6) 7(points)", card=card, player=player, count=count))
    discard_nanos(game, card)
    if count >= POINTS_TO_WIN:
        if game.reads_otherwise(Question.SEVEN_POINT_TIMING):
            game.record(Aside.POINTS_WAIT("1(1)", player=player))
        else:
            game.end(player, Change.WINS("1(1)", player=player, how="with 7 Points"))


def check_points(game: Game) -> None:
    winners = [player for player in game.remaining if len(player.points) >= POINTS_TO_WIN]
    if len(winners) > 1:
        raise CannotRule("More than one player has 7 Points, and the book does not say who wins.")
    if winners:
        game.end(winners[0], Change.WINS("1(1)", player=winners[0], how="with 7 Points"))


def wound(game: Game, card: Card, player: Player) -> None:
    put_away(game, card, player.wounds)
    count = len(player.wounds)
    game.record(Change.WOUND("6.5(7) 7(wounds)", card=card, player=player, count=count))
    discard_nanos(game, card)
    check_wounds(game, player)


def check_wounds(game: Game, player: Player) -> None:
    if len(player.wounds) < WOUNDS_TO_LOSE:
        return
    player.lost = True
    game.record(Change.ELIMINATED("7(wounds) 1(2)", player=player))
    if len(game.remaining) == 1:
        (survivor,) = game.remaining
        game.end(survivor, Change.WINS("1(2)", player=survivor, how="as the last survivor"))
    for card in list(player.attackers):
        if game.reads_otherwise(Question.ELIMINATED_QUEUE):
            game.place(card, game.barracks)
        else:
            put_away(game, card)
        game.record(Aside.UNREACHED("7(wounds) 6.5(order)", card=card, pile=card.pile))
        if card not in game.barracks:
            discard_nanos(game, card)
