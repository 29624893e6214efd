"""What must be true of any game, whatever its cards say and its players do."""

import re

from engine.kravestorm.queries import stats, values
from engine.kravestorm.rules import entering, state_checks
from engine.kravestorm.vocabulary import Decree, Happening, Keyword, Replacement, Stat, Zone
from rules_text.books.plain import plain_edition

from .random_play import RandomPlay

CITATIONS = set(plain_edition("kravestorm").citations())
PYTHON_SHOWING = re.compile(r"[{}\[\]_]|<\w|\b(None|True|False)\b|\w\(|  | [,.:;]|\.\.")


def each_card_is_in_one_zone(game):
    places = {}
    for player in game.players:
        for zone, row in player.zones.items():
            for card in row:
                assert card.card not in places, f"{card} is in two places"
                assert card.card.now is card, f"a former {card} is still in the {zone}"
                places[card.card] = (player, zone)
    for card in game.cards:
        assert places.get(card) == (card.now.controller, card.now.zone), f"{card.now} is astray"


def cards_out_of_play_are_with_their_owners(game):
    for player in game.players:
        for zone in (Zone.HAND, Zone.DECK, Zone.DISCARD, Zone.BURIED):
            for card in player.zones[zone]:
                assert card.card.owner is player, f"{card} is in the wrong player's {zone} (9.1.7)"


def hp_is_within_bounds(game):
    for card in _in_play(game):
        if card.has_hp:
            most = stats.current(game, card, Stat.MAX_HP)
            assert 0 <= card.hp <= most, f"{card} has {card.hp} HP of {most} (7.4)"


def no_state_check_is_outstanding(game):
    """The list of 28.9.2, read off the board without the engine's own checks."""
    assert len(game.remaining) > 1, "the game goes on with one player (4.3)"
    for player in game.players:
        if player.lost:
            assert not player.in_play(), "an eliminated player controls a card (4.4.3)"
            continue
        assert player.capital.hp > 0, "a player with no Capital HP plays on (4.1)"
        assert not player.decked, "a player who could not draw plays on (4.2)"
        for upgrade in player.zones[Zone.UPGRADES]:
            assert upgrade.host.in_play, f"{upgrade} is attached to nothing"
        for cards in entering.name_violations(game, player):
            assert any(_is_held(game, card) for card in cards), f"two of {cards[0]} (13.2.1)"
        sizes = {kraver: _slots(game, kraver) for kraver in player.garrison}
        if sum(sizes.values()) > stats.current(game, player.capital, Stat.GARRISON_LIMIT):
            held = all(_is_held(game, kraver) for kraver, size in sizes.items() if size)
            assert held, "a Garrison is over capacity (21.3.5)"
    for card in _in_play(game):
        if card.has_hp and not card.hp:
            # A roll opens a window in the middle of a replacement, whose source may then leave.
            is_spared = _is_held(game, card) or card in game.being_replaced or _may_be_saved(game)
            assert is_spared, f"{card} stands at 0 HP"


def checking_again_does_nothing(game):
    before = len(game.trace.steps)
    game.needs_full_check = True
    with game.at_once():
        state_checks._one_round(game, 1)  # `check_state` may skip a round that it believes idle.
    game.checking = 0
    assert not game.trace.steps[before:], f"left undone: {game.trace.steps[before].text}"


def nothing_is_pending(game):
    pending = game.stack + game.windows + game.triggered + game.waiting + game.replacing
    pending += game.readied
    assert not pending, "something is pending between actions"
    assert not game.attack, "an attack outlasts its action"
    assert not any(card.now.pending for card in game.cards), "a card is still being played"


def step_is_worded_and_cited(step):
    assert not PYTHON_SHOWING.search(step.text), f"badly worded: {step.text}"
    assert step.rules, f"no rule is cited: {step.text}"
    assert set(step.rules) <= CITATIONS, f"no such rule: {set(step.rules) - CITATIONS}"


def _in_play(game):
    return [card for player in game.remaining for card in player.in_play()]


def _slots(game, kraver):
    slender, robust = (values.has(game, kraver, k) for k in (Keyword.SLENDER, Keyword.ROBUST))
    return 0 if slender else 1 + robust


def _is_held(game, card):
    decrees = (Decree.CANNOT_BE_DESTROYED, Decree.CANNOT_BE_RETURNED)
    protected = any(values.decreed(game, card, decree) for decree in decrees)
    return protected or values.has(game, card, Keyword.STUBBORN)


def _may_be_saved(game):
    replacements = values.abilities(game, Replacement)
    return any(text.when.happening is Happening.DESTROYED for _, text in replacements)


def snapshot(game):
    """Every attribute of the game, its players and its cards, less the last action's tallies."""
    things = (game, *game.players, *(card.now for card in game.cards))
    return {
        (thing, name): _copy(value)
        for thing in things
        for name, value in vars(thing).items()
        if name not in ("dealt", "windows_opened") and value is not getattr(type(thing), name, ...)
    }


def _copy(value):
    if isinstance(value, dict):
        return {key: _copy(part) for key, part in value.items()}
    return list(value) if isinstance(value, list) else value


class WatchedPlay(RandomPlay):
    """Holds the invariants at every step, and whenever a player may act."""

    def __init__(self, board, seed):
        super().__init__(board, seed)
        self.buried = set()

    def after_step(self, step):
        step_is_worded_and_cited(step)
        if self.game:
            buried = {card.card for p in self.game.players for card in p.zones[Zone.BURIED]}
            for card in self.buried - buried:
                # 4.4.3 takes an eliminated player's cards out of the game, buried or not.
                assert card.owner.lost, f"{card.now} has left the Buried Zone (9.8.3)"
            self.buried = buried

    def before_acting(self):
        game = self.game
        each_card_is_in_one_zone(game)
        cards_out_of_play_are_with_their_owners(game)
        hp_is_within_bounds(game)
        no_state_check_is_outstanding(game)
        checking_again_does_nothing(game)
        if not game.windows:
            nothing_is_pending(game)

    def take(self, action):
        before, steps = snapshot(self.game), len(self.trace.steps)
        foreseen = self.objections(action)
        reasons = super().take(action)
        assert list(map(str, reasons)) == list(map(str, foreseen)), "objections misled"
        if reasons:
            assert snapshot(self.game) == before, "a refusal changed the game"
            assert len(self.trace.steps) == steps + 1, "a refusal is not one step"
            assert all(reason.rules for reason in reasons), f"no rule: {self.trace.steps[-1].text}"
        each_card_is_in_one_zone(self.game)
        return reasons
