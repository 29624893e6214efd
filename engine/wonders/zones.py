"""Moving cards: drawing, discarding, entering a realm and leaving it."""

from collections.abc import Iterable, Mapping, Sequence

from engine.kernel import Note, Pile, counted
from engine.wonders import queries, triggers, victory
from engine.wonders.events import Ask, Change, Gap, Question
from engine.wonders.game import Card, Game, Player, Realm
from engine.wonders.vocabulary import Happening, Moment, Trait


def draw_unchecked(game: Game, player: Player, count: int, rule: str) -> bool:
    """Draw, without yet checking whether the deck has run out."""
    drawn: list[Card] = []
    for _ in range(count):
        if not player.deck:
            break
        if found := triggers.replacements(game, Happening.DRAW, player):
            triggers.replace(game, player, found)
        else:
            drawn += game.top(player.deck, 1, "402(1)")
            game.place(drawn[-1], player.hand)
    if drawn:
        game.record(Change.DRAWS(rule, player=player, cards=counted(drawn)))
    return bool(drawn)


def draw(game: Game, player: Player, count: int, rule: str) -> bool:
    drew = draw_unchecked(game, player, count, rule)
    victory.check_decks(game)
    return drew


def draw_together(game: Game, players: Sequence[Player], count: int, rule: str) -> bool:
    """The first of `players` draws first, if they do not draw at once."""
    all_run_out = len(players) > 1 and all(len(player.deck) <= count for player in players)
    in_order = all_run_out and game.reads_otherwise(Question.DOUBLE_DECK_OUT)
    draw_for = draw if in_order else draw_unchecked
    drew = [draw_for(game, player, count, rule) for player in players]
    victory.check_decks(game)
    return any(drew)


def choose_discards(game: Game, player: Player, count: int, rule: str) -> tuple[Card, ...]:
    return game.pick(player, Ask.DISCARD(rule, count=count), list(player.hand), count)


def discard(game: Game, player: Player, cards: Sequence[Card], rule: str) -> bool:
    for card in cards:
        game.place(card, player.abyss)
        forget(game, card)
    if cards:
        game.record(Change.DISCARDS(rule, player=player, cards=counted(cards)))
        _note_destination(game, rule)
    return bool(cards)


def _note_destination(game: Game, rule: str) -> None:
    if not any(step.note.event is Gap.LEAVING_PLAY for step in game.trace.steps):
        game.record(Gap.LEAVING_PLAY(rule))


def enter(game: Game, card: Card, player: Player, realm: Realm) -> None:
    game.place(card, realm.side(player))
    crowded = "404.2(5)" if len(realm.side(player)) > 1 else ""
    game.record(Change.ENTERS("404.2(2) 403(1)", crowded, card=card, realm=realm))
    if card.printed.modifies(Trait.POWER_EQUALS):
        game.power_setters = [*(each for each in game.power_setters if each is not card), card]
    for each in game.in_force:
        is_open = each.subjects is None and each.modifier.trait is not Trait.COST
        if is_open and queries.covers(game, each.effect, each.subject, card):
            game.record(Gap.LATER_CARDS("403.5(3)", source=each.effect.source, card=card))
    note_undefined(game, card)


def note_undefined(game: Game, card: Card) -> None:
    for term in card.printed.undefined:
        rule = "403.1(3)" if term.lower() == "ascend" else "403.2(4)"
        game.record(Gap.DEFINED_ELSEWHERE(rule, card=card, term=term))


def forget(game: Game, card: Card) -> None:
    """End the effects that were on this very card."""
    for each in game.in_force:
        if each.subjects and card in each.subjects:
            each.subjects.remove(card)
    game.in_force = [each for each in game.in_force if each.subjects != []]


def note_last_power(game: Game, cards: Iterable[Card]) -> None:
    """Call this before any of the cards leaves, since one may add to the power of another."""
    for card in (card for card in cards if card.pile.in_play and card.is_wonder):
        card.last_power = queries.power(game, card)


def leave(game: Game, card: Card, to: Pile[Card], note: Note) -> None:
    if card.pile.in_play:
        forget(game, card)
    game.place(card, to)
    card.tapped = False
    card.counters.clear()
    game.record(note)
    if to is card.owner.abyss:
        _note_destination(game, note.rules[0])
    victory.check_decks(game)


def destroy(game: Game, notes: Mapping[Card, Note]) -> bool:
    """Destroy the cards at once, so that their order on the board makes no difference."""
    replaced = {card: triggers.replacements(game, Happening.BE_DESTROYED, card) for card in notes}
    doomed, saved = [c for c in notes if not replaced[c]], [c for c in notes if replaced[c]]
    witnesses = triggers.watching(game, Moment.DESTROYED, doomed, "403.2(4)")
    watchers = (e for e in witnesses if e.it[0] is not e.source)
    guards = (e for found in replaced.values() for e in found if e.it[0] is not e.source)
    if any(effect.source in notes for effect in (*watchers, *guards)):
        game.record(Gap.AT_ONCE("403.2(4)", cards=list(notes)))
    note_last_power(game, doomed)
    for card in doomed:
        leave(game, card, card.owner.abyss, notes[card])
    triggers.add(game, witnesses)
    about = Ask.FIRST_REPLACED("403.2(4)")
    for card in game.one_at_a_time(game.active, about, saved, game.likeness):
        triggers.replace(game, card, replaced[card])
    return bool(doomed)
