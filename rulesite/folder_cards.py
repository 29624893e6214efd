"""The cards that a data folder knows by name: its event's pool, then those that were imported."""

from functools import partial
from pathlib import Path

from rulesite.data_folder import LOG_FILE
from scenario_dsl.loading import OutsideCards


def folder_cards(data_dir: Path) -> OutsideCards:
    return OutsideCards(data_dir, partial(_pool, data_dir))


def _pool(data_dir: Path, game: str) -> dict[str, str]:
    if not any(data_dir.glob(f"{LOG_FILE}*")):
        return {}
    from rulesite.event.log import Log  # Slow to import, and most runs need no pool.

    return Log(data_dir).cards(game)
