"""Keeps an uploaded rulebook while its sender is asked something, so that it is chosen only once.

It is kept in the data folder, since the answer may come to another worker.
"""

import re
import time
from contextlib import suppress
from pathlib import Path
from secrets import token_hex

from werkzeug.datastructures import FileStorage

from rules_text.errors import writing_to
from rulesite.web.serving.site import site_of

_MOST = 5
_SECONDS = 60 * 60
_TOKEN = re.compile(r"[0-9a-f]{32}(?:\.[a-z0-9]{1,8})?")


def keep(upload: FileStorage) -> Path:
    """Its name is the token by which to ask for it. Of the sender's, only the suffix is used."""
    token = token_hex(16)
    hinted = token + Path(upload.filename or "").suffix.lower()
    file = _folder() / (hinted if _TOKEN.fullmatch(hinted) else token)
    with writing_to(file.parent):
        file.parent.mkdir(parents=True, exist_ok=True)
        upload.save(file)
    return file


def kept(token: str) -> Path | None:
    file = _folder() / token
    return file if _TOKEN.fullmatch(token) and file.is_file() else None


def clear_old() -> None:
    with suppress(OSError):  # Another worker may be doing the same.
        times = sorted(((file.stat().st_mtime, file) for file in _folder().iterdir()), reverse=True)
        for place, (written, file) in enumerate(times):
            if place >= _MOST or written < time.time() - _SECONDS:
                file.unlink()


def _folder() -> Path:
    return site_of().data_dir / "cache" / "uploads"
