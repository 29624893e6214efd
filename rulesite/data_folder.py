"""Where Rulesite keeps what users add and what it builds."""

import os
from pathlib import Path

LOG_FILE = "log.sqlite3"


def data_folder(chosen: str | Path | None = None) -> Path:
    """The chosen folder, else RULESITE_DATA, else the platform's. It may not exist yet."""
    if folder := chosen or os.environ.get("RULESITE_DATA"):
        return Path(folder).expanduser().absolute()
    # Imported here so that commands which keep no data start sooner.
    from platformdirs import user_data_path

    return user_data_path("rulesite", appauthor=False)
