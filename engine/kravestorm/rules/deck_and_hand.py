"""The Deck and the Hand: drawing, burning, discarding, shuffling and forecasting."""

from collections.abc import Callable
from functools import partial

from engine.kernel import Note, parts_of
from engine.kravestorm.events import Aside, Ask, Change, Flow, Gap
from engine.kravestorm.queries import explanations, legality, occurrences, selection, values
from engine.kravestorm.rules import replacements, triggers, zones
from engine.kravestorm.state import Effect, Game, GameObject, Player, deeds
from engine.kravestorm.vocabulary import Alter, Decree, Deed, Happening, Zone


def shuffle(game: Game, player: Player, rules: str = "3.5.29") -> None:
    game.shuffle(player.deck)
    for card in player.deck:
        card.lot = 0
    game.record(Flow.SHUFFLES(rules, player=player))


def draw(game: Game, player: Player, count: int, rules: str = "3.5.11", if_empty: str = "") -> int:
    """Draw one card at a time (9.3.5), and say how many. An empty Deck also cites `if_empty`."""
    drawn = 0
    rules += " 9.3.5" if count > 1 else ""
    explanations.explain_lack(game, player.capital, Decree.CANNOT_DRAW)

    def go_on(_: object, changed: int) -> None:
        nonlocal drawn
        drawn += draw(game, player, changed, rules, if_empty)

    for _ in range(count):
        if instead := replacements.find(game, [occurrences.now(game, Happening.DRAWS, player, 1)]):
            if count > 1 and any(isinstance(word, Alter) for word in parts_of(instead.effect.then)):
                game.record(Gap.EACH_DRAW_CHANGED("9.3.5", effect=instead.effect, count=count))
            replacements.apply(game, instead, go_on)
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
    again = partial(burn, game, player)
    if (burned := replacements.changed(game, Happening.BURNS, player, count, again)) is not None:
        return burned
    cards = game.top(player.deck, count)
    note = partial(Change.BURNS, "3.5.4 29.2(burn)", player=player)
    moved = _to_discard_pile(game, cards, Happening.BURNED, note)
    if moved:
        triggers.notice(game, Happening.BURNS, player, moved)
    if len(cards) < count:
        game.record(Aside.BURNS_OUT("28.2.6 3.5.4", player=player, count=count, found=len(cards)))
    return moved


def _to_discard_pile(
    game: Game, cards: list[GameObject], happening: Happening, note: Callable[..., Note]
) -> int:
    """Burn or discard cards at one moment, and say how many. Each is an event of its own."""
    going, replaced, late = [], [], []
    for card in cards:
        events = [occurrences.now(game, happening, card, 1)]
        if happening is Happening.DISCARDED:
            events.append(occurrences.now(game, Happening.DISCARDS, card.controller, 1))
        if instead := replacements.find(game, events):
            replaced.append((card, instead))
        else:
            going.append(card)

    def go_on(card: GameObject, *_: object) -> None:
        late.append(0 if card.became else _to_discard_pile(game, [card], happening, note))

    watchers = triggers.watchers(game)
    for card, instead in replaced:
        replacements.apply(game, instead, partial(go_on, card))
    going = [card for card in going if not card.became]
    for card in going:
        zones.move(game, card, Zone.DISCARD)
    if going:
        game.record(note(cards=counted(going)))
    for card in going:
        triggers.notice(game, happening, card, 1, seen_by=watchers)
        if happening is Happening.DISCARDED:
            triggers.notice(game, Happening.DISCARDS, card.controller, 1, seen_by=watchers)
    return len(going) + sum(late)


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


def discard(game: Game, player: Player, cards: list[GameObject], rules: str = "3.5.10") -> int:
    note = partial(Change.DISCARDS, rules, player=player)
    return _to_discard_pile(game, cards, Happening.DISCARDED, note)


def forecast(game: Game, chooser: Player, player: Player, count: int) -> int:
    seen = game.top(player.deck, count)
    rule = "29.2(forecast)"
    ordered = game.order(chooser, Ask.FORECAST(rule, player=player), seen, GameObject.face)
    player.deck[: len(seen)] = ordered
    short = "28.2.6" if len(seen) < count else ""
    game.record(Change.FORECASTS(rule, short, chooser=chooser, player=player, cards=ordered))
    triggers.notice(game, Happening.FORECASTS, chooser, count)
    return len(seen)
