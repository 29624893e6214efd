"""The deck check as the command and the site share it, so that they give one answer."""

from collections.abc import Sequence
from dataclasses import asdict

from rulesite.event.log.log import Log
from scenario_dsl import decklists
from scenario_dsl.decklists import DeckReport

_MOST_LINES_NAMED = 8


def check_deck(log: Log, game: str, text: str) -> DeckReport:
    return decklists.check(game, text, log.cards(game))


def deck_json(report: DeckReport) -> dict[str, object]:
    legal = {"legal": True, "illegal": False}.get(report.status)
    return {"status": report.status, "legal": legal, "verdict": report.verdict, **asdict(report)}


def line_numbers(lines: Sequence[int]) -> str:
    """As in "line 3" or "lines 3, 9"."""
    more = len(lines) - _MOST_LINES_NAMED
    named = ", ".join(map(str, lines[:_MOST_LINES_NAMED])) + (f" and {more} more" * (more > 0))
    return f"line{'s' * (len(lines) > 1)} {named}" if lines else ""
