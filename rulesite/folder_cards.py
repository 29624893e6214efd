"""The cards that a data folder knows by name: its event's pool, then those that were imported."""

from functools import partial
from pathlib import Path

from scenario_dsl.loading import OutsideCards


def folder_cards(data_dir: Path) -> OutsideCards:
    return OutsideCards(data_dir, partial(_pool, data_dir))


def _pool(data_dir: Path, game: str) -> dict[str, str]:
    from rulesite.event.log import Log  # A scenario that defines all its cards never waits for it.

    return Log(data_dir).cards(game)
