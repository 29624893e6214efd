"""The scenarios that the site offers: a game's worked ruling, and its library by topic."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from rules_text.errors import InputError
from scenario_dsl import Scenario, load
from scenario_dsl.library import LIBRARY, library
from scenario_dsl.library.titles import first_cases, readable
from scenario_dsl.running.ruling_words import titled

_WORKED = LIBRARY / "worked"


@cache
def worked(game: str) -> Scenario | None:
    """The short scenario that a newcomer sees first."""
    path = _WORKED / f"{game}.scenario"
    return load(path)[0] if path.is_file() else None


def topics(game: str) -> dict[str, list[Scenario]]:
    """A topic is named after its file."""
    found: dict[str, list[Scenario]] = {}
    for scenario in library(game):
        words = Path(scenario.file or "").stem.replace("-", " ").capitalize()
        found.setdefault(words.replace("Hp ", "HP "), []).append(scenario)
    return found


def example(game: str, title: str) -> Scenario:
    """By its whole title, or by the one that readers see."""
    offered = [*filter(None, [worked(game)]), *library(game)]
    with suppress(InputError):
        return titled(offered, title)[0]
    shown = {readable(each.title): each for each in first_cases(offered)}
    [found, *_] = titled([replace(each, title=name) for name, each in shown.items()], title)
    return shown[found.title]
