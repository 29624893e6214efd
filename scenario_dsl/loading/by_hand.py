"""When a `by hand:` line is carried out: by itself, or as the card played above it resolves."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from engine.kernel import listed
from scenario_dsl.loading.scenario import ScriptPassage
from scenario_dsl.syntax import ByHandLine, Mistake, Ref, nodes, quote
from scenario_dsl.table import Setup, name_of


class _Play(NamedTuple):
    card: Ref
    line: int


def joined_to_their_cards(passages: list[ScriptPassage], setup: Setup[Any]) -> list[ScriptPassage]:
    """A line that does what an ignored effect says becomes one of its action's own lines."""
    joined = passages[:1]
    for passage in passages[1:]:
        above, line = joined[-1], passage.action
        assert line is not None
        by_hand = line.node.action
        follows = isinstance(by_hand, ByHandLine) and not above.expectations
        if follows and (play := _play_for(by_hand, above, setup)):
            line.node = nodes.AsItResolves(replace(by_hand, card=play.card), play.line)
            above.lines += passage.played
            above.expectations = passage.expectations
        else:
            joined.append(passage)
    return joined


def ignored_plays(passage: ScriptPassage, setup: Setup[Any]) -> list[Ref]:
    """The cards that are used in it, and that have an ignored effect to resolve."""
    return [play.card for play in _plays(passage, setup)]


def _plays(passage: ScriptPassage, setup: Setup[Any]) -> Iterator[_Play]:
    for line in passage.played:
        action = getattr(line.node, "action", None)
        if (
            action
            and action.verb in ("play", "activate")
            and action.card
            and setup.ignored_effects(action.card, activating=action.verb == "activate")
        ):
            yield _Play(action.card, line.line)


def _play_for(line: ByHandLine, above: ScriptPassage, setup: Setup[Any]) -> _Play | None:
    plays = list(_plays(above, setup))
    if card := line.card:
        meant = (play for play in reversed(plays) if _is_same(card, play.card, setup))
        return next((play._replace(card=card) for play in meant), None)
    earlier = [each for each in above.lines if isinstance(each.node, nodes.AsItResolves)]
    # A line goes with the card that is played between it and the last such line.
    since = [play for play in plays if not earlier or play.line > earlier[-1].line]
    leads = dict.fromkeys(f"“by hand for {written(play.card)}:”" for play in since)
    if len(leads) > 1:
        message = "This could be the effect of more than one card."
        raise Mistake(line.place, message, f"Start the line with {listed(leads, 'or')}.")
    if earlier and not since:
        return _Play(earlier[-1].node.action.card, earlier[-1].node.played_on)
    return since[-1] if since else None


def _is_same(one: Ref, other: Ref, setup: Setup[Any]) -> bool:
    return not setup.ignored_effects(one).isdisjoint(setup.ignored_effects(other))


def written(card: Ref) -> str:
    whose = f"{name_of(card.player)}'s " if card.player else ""
    if card.name is None:
        return f"{whose}{card.special}"
    name = str(card.place)  # As it was typed: `name` may have a colour added.
    return whose + quote(name) + (f" copy {card.copy}" if card.copy else "")
