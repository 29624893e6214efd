"""Verbs of the Deck, the Hand and Nekthar, and of a player."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from engine.kravestorm import vocabulary as v
from engine.kravestorm.effects import subjects
from engine.kravestorm.effects.dispatch import performs
from engine.kravestorm.events import Aside, Ask, Change, Flow, Gap
from engine.kravestorm.queries import matching, selection
from engine.kravestorm.rules import (
    Removal,
    deck_and_hand,
    game_end,
    nekthar,
    state_checks,
    triggers,
    zones,
)
from engine.kravestorm.state import Effect, Game, GameObject, Player, capital_for, deeds, player_of
from engine.kravestorm.vocabulary import Happening, Noun, Quantifier, Verb, Zone, object_kinds


def _how_many(game: Game, effect: Effect, text: v.Do) -> int:
    if not (amount := subjects.how_much(game, effect, text.amount)):
        game.record(Aside.NO_CARDS("2.2", verb=text.verb))
    return amount


def _each_player(game: Game, effect: Effect, text: v.Do, act: Callable[[Player, int], int]) -> int:
    amount = _how_many(game, effect, text)
    done = [act(player, amount) for player in subjects.players(game, effect, text)]
    effect.that_much, effect.fell_short = sum(done), max(done, default=0) < amount
    return effect.that_much


@performs(Verb.DRAW)
def draw(game: Game, effect: Effect, text: v.Do) -> int:
    amount = _how_many(game, effect, text)
    players = subjects.players(game, effect, text)
    if amount > 1 and len(players) > 1 and any(len(player.deck) < amount for player in players):
        effect.that_much = _draw_in_rounds(game, players, amount)
    else:
        effect.that_much = sum(deck_and_hand.draw(game, player, amount) for player in players)
    effect.fell_short = effect.that_much < amount
    return effect.that_much


def _draw_in_rounds(game: Game, players: list[Player], count: int) -> int:
    """Draws in which somebody runs out, so that who draws when may decide the game."""
    game.record(Gap.DRAWS_IN_ROUNDS("9.3.5 4.2", players=players))
    drawn = 0
    for _ in range(count):
        drawn += sum(deck_and_hand.draw(game, p, 1, "3.5.11 9.3.5") for p in players if not p.lost)
        state_checks.check_state(game)
    return drawn


@performs(Verb.BURN)
def burn(game: Game, effect: Effect, text: v.Do) -> int:
    return _each_player(game, effect, text, partial(deck_and_hand.burn, game))


@performs(Verb.FORECAST)
def forecast(game: Game, effect: Effect, text: v.Do) -> int:
    def look(player: Player, count: int) -> int:
        chooser = player if text.themselves else effect.controller
        return deck_and_hand.forecast(game, chooser, player, count)

    return _each_player(game, effect, text, look)


@performs(Verb.DISCARD)
def discard(game: Game, effect: Effect, text: v.Do) -> int:
    def from_hand(player: Player, count: int) -> int:
        cards = deck_and_hand.choose_from_hand(game, player, count, Ask.DISCARD("3.5.10"), effect)
        return deck_and_hand.discard(game, player, cards)

    if not text.discards_its_subject:
        return _each_player(game, effect, text, from_hand)
    wanted = object_kinds.CARD
    things = subjects.fitting(game, effect, text.subject, text.verb, wanted, by_owner=True)
    found = [thing for thing in things if isinstance(thing, GameObject)]
    cards = [card for card in found if card.zone is Zone.HAND]
    if elsewhere := [card for card in found if card not in cards]:
        game.record(Aside.NOT_IN_A_HAND("3.5.10 2.2", cards=elsewhere))
    discarded = 0
    for player in game.remaining:
        own = [card for card in cards if card.controller is player]
        discarded += deck_and_hand.discard(game, player, own)
    effect.saw_move += tuple(cards)
    effect.that_much, effect.fell_short = discarded, effect.fell_short or discarded < len(cards)
    return discarded


@performs(Verb.SHUFFLE)
def shuffle(game: Game, effect: Effect, text: v.Do) -> int:
    players = subjects.players(game, effect, text)
    for player in players:
        deck_and_hand.shuffle(game, player)
    return len(players)


@performs(Verb.LOOK, Verb.REVEAL)
def show(game: Game, effect: Effect, text: v.Do) -> int:
    """Look and Reveal, which change nothing but what `it` means."""
    cards = subjects.cards(game, effect, text.subject, text.verb)
    shown = deck_and_hand.counted(cards)
    if cards and text.verb is Verb.REVEAL:
        game.record(Change.REVEALS("3.5.26 29.3.8(reveal)", cards=shown))
        deeds.done(game, v.Deed.REVEALED, *cards)
    elif cards:
        game.record(Change.LOOKS("3.5.16 29.3.8(look)", player=effect.controller, cards=shown))
    return len(cards)


@performs(Verb.CHOOSE)
def choose(game: Game, effect: Effect, text: v.Do) -> int:
    things = subjects.fitting(game, effect, text.subject, text.verb, object_kinds.ANYTHING)
    if things:
        game.record(Flow.CHOSEN("28.1.3", effect=effect, things=things))
    cards = (card for card in map(capital_for, things) if isinstance(card, GameObject))
    deeds.done(game, v.Deed.CHOSEN, *cards)
    return len(things)


@performs(Verb.SEARCH, Verb.FIND)
def search(game: Game, effect: Effect, text: v.Do) -> int:
    """A Deck is shuffled now, so that what is found can go on to be put on top of it."""
    phrase, player = text.subject, effect.controller
    assert isinstance(phrase, v.Phrase)
    hidden = phrase.zone in (Zone.DECK, Zone.HAND) and phrase.quantifier is Quantifier.CHOSEN
    selection.choose_whose(game, effect, phrase)
    optional = hidden and phrase.describes and not phrase.name
    things = selection.select(game, effect, phrase, optional=optional)
    cards = subjects.of_kind(game, things, text.verb, object_kinds.CARD)
    found = [card for card in cards if isinstance(card, GameObject)]
    rules = "3.5.28 29.3.8(search)"
    if not found:
        game.record(Aside.FINDS_NOTHING(rules, player=player))
    taken = found
    if text.verb is Verb.SEARCH:
        effect.saw_move += tuple(found)
        taken = zones.remove(game, found, Removal.FOUND, rules)
    elif found:
        game.record(Flow.FINDS(rules, cards=deck_and_hand.counted(found), zone=found[0].zone))
    if phrase.zone is Zone.DECK:
        for owner in matching.matching(game, effect, phrase.whose or v.Phrase(Noun.PLAYER)):
            deck_and_hand.shuffle(game, player_of(owner), "29.3.8(search) 3.5.29")
    return len(taken)


@performs(v.Produce)
def produce(game: Game, effect: Effect, text: v.Produce) -> int:
    player, amount = effect.controller, subjects.how_much(game, effect, text.amount)
    if reasons := nekthar.barren(game, player, effect.source):
        game.record(Aside.NO_NEKTHAR("29.3.7(produce)", player=player, reasons=reasons))
        effect.that_much = 0
        return 0
    amount = nekthar.as_replaced(game, player, Counter({text.kind: amount}), effect).total()
    player.nekthar[text.kind] += amount
    made = v.Nekthar(((text.kind, amount),))
    game.record(Change.GAINS_NEKTHAR("29.3.7(produce) 12.1.3", player=player, nekthar=made))
    if amount:
        triggers.notice(game, Happening.PRODUCES, player, amount)
    effect.that_much = amount
    return amount


@performs(Verb.HIJACK)
def hijack(game: Game, effect: Effect, text: v.Do) -> int:
    nektheries = subjects.cards(game, effect, text.subject, text.verb)
    if not nektheries:
        game.record(Flow.HIJACKS_NOTHING("29.2(hijack)"))
    effect.that_much = sum(nekthar.hijack(game, effect.controller, card) for card in nektheries)
    return effect.that_much


# The game itself


@performs(Verb.LOSE_THE_GAME)
def lose_the_game(game: Game, effect: Effect, text: v.Do) -> int:
    players = subjects.players(game, effect, text)
    for player in players:
        player.defeated = True
        game.record(Flow.MUST_LOSE("2.1", player=player, effect=effect))
    return len(players)


@performs(Verb.WIN_THE_GAME)
def win_the_game(game: Game, effect: Effect, text: v.Do) -> int:
    if players := subjects.players(game, effect, text):
        game_end.win_by_text(game, players)
    return 0


@performs(Verb.EXTRA_TURN)
def extra_turn(game: Game, effect: Effect, text: v.Do) -> int:
    players = subjects.players(game, effect, text)
    for player in players:
        game.record(Gap.EXTRA_TURN("2.1 11.8.4", player=player))
    game.extra_turns += reversed(players)
    return len(players)
