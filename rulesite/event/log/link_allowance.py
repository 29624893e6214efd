"""How much of the store of short links may be taken by visitors with no key.

No link is ever dropped, so without this one script could fill the store for good. The count is in
the data folder, since every process must see it and a restart must not reset it.
"""

import sqlite3
from collections.abc import Mapping
from contextlib import closing
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from rules_text.errors import InputError
from rulesite.event.log.database import is_damage

FORMAT = 1
CLIENT_BYTES_A_DAY = 500_000
ADDRESS_BYTES_A_DAY = 5_000_000
#: Half of the store. The rest is kept for judges.
BYTES_IN_ALL = 25_000_000
_LEAST_BYTES = 1000  # As the store counts a link. It also bounds the rows here.

_TABLE = "links (digest PRIMARY KEY, size, day, address, client)"
_SPENT = """SELECT total(size), total(size * (day = :day AND address = :address)),
    total(size * (day = :day AND client = :client)) FROM links"""


def charge(data_dir: Path, text: str, address: str, client: str) -> None:
    """Raises `InputError` if the text may not be stored. A text is paid for only once."""
    data = text.encode()
    row = {
        "digest": sha256(data).digest(),
        "size": max(len(data), _LEAST_BYTES),
        "day": datetime.now(UTC).date().isoformat(),
        "address": sha256(address.encode()).digest()[:8],
        "client": client,
    }
    path = data_dir / "cache" / f"link-allowance.{FORMAT}.sqlite3"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            _count(path, row)
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
            path.unlink(missing_ok=True)  # The count begins again, as when the cache is deleted.
            _count(path, row)
    except (OSError, sqlite3.Error) as error:
        raise InputError(
            "A short link cannot be written in the data folder.",
            suggestion="Share the scenario as text.",
        ) from error


def _count(path: Path, row: Mapping[str, object]) -> None:
    with closing(sqlite3.connect(path, isolation_level=None)) as database, database:
        database.execute("BEGIN IMMEDIATE")
        database.execute(f"CREATE TABLE IF NOT EXISTS {_TABLE}")
        values = "(:digest, :size, :day, :address, :client)"
        if database.execute(f"INSERT OR IGNORE INTO links VALUES {values}", row).rowcount:
            _check(*database.execute(_SPENT, row).fetchone())


def _check(in_all: float, by_address: float, by_client: float) -> None:
    advice = "Share the scenario as text, or ask a judge to make the link."
    if in_all > BYTES_IN_ALL:
        raise InputError("The room for visitors’ short links is used up.", suggestion=advice)
    if by_address > ADDRESS_BYTES_A_DAY or by_client > CLIENT_BYTES_A_DAY:
        raise InputError("Too many short links have been made from here today.", suggestion=advice)
