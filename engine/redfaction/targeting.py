"""The Target Phase (6.4)."""

from __future__ import annotations

from engine.kernel import CannotRule, listed
from engine.redfaction import combat, playing, selection
from engine.redfaction.events import Aside, Change, Flow, Question
from engine.redfaction.game import Card, Game, Occasion, Player
from engine.redfaction.vocabulary import Moment, TargetingRule


def choose_targets(game: Game) -> None:
    for character in list(game.barracks):
        if character in game.barracks:  # An Interrupt may have removed it.
            _choose_target(game, character)


def _choose_target(game: Game, character: Card) -> None:
    attacks = character.printed.attacks
    if not attacks:
        raise CannotRule(f"The result depends on what {character} attacks. Add, say: attacks rf")
    is_neutral = attacks == ("neutral",)
    rule = "6.4(2)" if is_neutral else "6.4(1)"
    what, scores, best = (_by_its_rule if is_neutral else _by_alignment)(game, character)
    counts = [f"{player} {score}" for player, score in scores.items()]
    game.record(Flow.COUNTS(rule, card=character, what=what, counts=counts))
    targets = [player for player, score in scores.items() if score == best]
    if targets[1:]:
        game.record(Aside.TIED("6.4(tie-rule)", players=targets, card=character))
        return
    game.place(character, targets[0].attackers)
    game.record(Change.TARGETS(rule, card=character, player=targets[0]))
    combat.check_deaths(game)  # Text in that base may lower its CON.
    if character.pile.in_play:
        playing.window(game, Occasion(Moment.TARGETS, character, targets[0]))


def _by_alignment(game: Game, character: Card) -> tuple[str, dict[Player, int], int]:
    symbols = character.printed.attacks
    matches = {
        player: [
            symbol for room in player.base for symbol in symbols if symbol in room.printed.words
        ]
        for player in game.remaining
    }
    scores = {player: len(found) for player, found in matches.items()}
    kinds = {player: len(set(found)) for player, found in matches.items()}
    # With one alignment, "the highest number" of symbols can only mean rooms.
    if symbols[1:] and kinds != scores and game.reads_otherwise(Question.ALIGNMENT_COUNT):
        scores = kinds
    shown = listed(symbol.title() if symbol == "ultor" else symbol.upper() for symbol in symbols)
    return f"the most {shown} symbols", scores, max(scores.values())


def _by_its_rule(game: Game, character: Card) -> tuple[str, dict[Player, int], int]:
    rule = character.printed.targeting
    if rule is None:
        raise CannotRule(
            f"{character} is Neutral, and the book leaves its targeting rule to the card. "
            "Give it a line such as: targets: the most points"
        )
    scores = {player: _measure(player, rule) for player in game.remaining}
    what = " ".join(("the most" if rule.most else "the fewest", *sorted(rule.words), rule.measure))
    return what, scores, (max if rule.most else min)(scores.values())


def _measure(player: Player, rule: TargetingRule) -> int:
    if rule.measure == "rooms":
        return sum(selection.is_a(room, rule.words) for room in player.base)
    piles = {"points": player.points, "wounds": player.wounds, "cards in hand": player.hand}
    return len(piles[rule.measure])
