"""The Deck and the Hand: drawing, burning, discarding, shuffling and forecasting."""

from engine.kernel import Note
from engine.kravestorm.events import Aside, Ask, Change, Flow
from engine.kravestorm.queries import legality, selection, values
from engine.kravestorm.rules import replacements, triggers, zones
from engine.kravestorm.state import Effect, Game, GameObject, Player, deeds
from engine.kravestorm.vocabulary import Decree, Deed, Happening, Zone


def shuffle(game: Game, player: Player, rules: str = "3.5.29") -> None:
    game.shuffle(player.deck)
    game.record(Flow.SHUFFLES(rules, player=player))


def draw(game: Game, player: Player, count: int, rules: str = "3.5.11", if_empty: str = "") -> int:
    """Draw one card at a time (9.3.5), and say how many. An empty Deck also cites `if_empty`."""
    drawn = 0
    rules += " 9.3.5" if count > 1 else ""
    values.explain_lack(game, player.capital, Decree.CANNOT_DRAW)
    for _ in range(count):
        if instead := replacements.find(game, Happening.DRAWS, player, 1):
            replacements.apply(game, instead)
        elif reasons := values.forbidden(game, player.capital, Decree.CANNOT_DRAW):
            game.record(Aside.NO_DRAW(player=player, reasons=reasons))
            break
        elif not player.deck:
            player.decked = True
            game.record(Aside.DECK_EMPTY("4.2 9.3.4", rules, if_empty, player=player))
        else:
            card = zones.move(game, game.top(player.deck, 1)[0], Zone.HAND)
            game.record(Change.DRAWS(rules, "9.3.3", player=player, card=card))
            deeds.done(game, Deed.DRAWN, card)
            triggers.notice(game, Happening.DRAWS, player, 1)
            drawn += 1
        if player.decked:
            break
    return drawn


def burn(game: Game, player: Player, count: int) -> int:
    cards = game.top(player.deck, count)
    for card in cards:
        zones.move(game, card, Zone.DISCARD)
    if cards:
        game.record(Change.BURNS("3.5.4 29.2(burn)", player=player, cards=counted(cards)))
    if len(cards) < count:
        game.record(Aside.BURNS_OUT("28.2.6 3.5.4", player=player, count=count, found=len(cards)))
    return len(cards)


def counted(cards: list[GameObject]) -> list[object]:
    """Cards for a sentence, with the unknown ones as a number."""
    known: list[object] = [card for card in cards if not card.is_unknown]
    unknown = len(cards) - len(known)
    return [*known, Flow.UNKNOWN_CARDS(count=unknown)] if unknown else known


def spare_cards(game: Game, player: Player, effect: Effect | None = None) -> list[GameObject]:
    """The cards that can be taken from a Hand."""
    return [card for card in player.hand if selection.can_be_taken(game, effect, card)]


def choose_from_hand(
    game: Game, player: Player, count: int, about: Note, effect: Effect | None = None
) -> list[GameObject]:
    cards = spare_cards(game, player, effect)
    if len(cards) < count:
        rules = "28.2.6" if cards else "28.2.4 2.2"
        game.record(Aside.HAND_TOO_SMALL(rules, player=player, count=count, found=len(cards)))
    return list(game.pick(player, about, cards, count, legality.being_played))


def discard(game: Game, player: Player, cards: list[GameObject], rules: str = "3.5.10") -> None:
    for card in cards:
        zones.move(game, card, Zone.DISCARD)
    if cards:
        game.record(Change.DISCARDS(rules, player=player, cards=counted(cards)))
    for _ in cards:
        triggers.notice(game, Happening.DISCARDS, player, 1)


def forecast(game: Game, chooser: Player, player: Player, count: int) -> int:
    seen = game.top(player.deck, count)
    rule = "29.2(forecast)"
    ordered = game.order(chooser, Ask.FORECAST(rule, player=player), seen, GameObject.face)
    player.deck[: len(seen)] = ordered
    short = "28.2.6" if len(seen) < count else ""
    game.record(Change.FORECASTS(rule, short, chooser=chooser, player=player, cards=ordered))
    return len(seen)
