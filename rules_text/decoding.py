"""Bytes to text, for every file that users bring."""

from rules_text.errors import InputError


def decode(data: bytes, file: str | None = None) -> str:
    # Imported here because it is slow to load and text sent to the site never needs it.
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if best is None:
        raise InputError("This is not text in UTF-8, UTF-16 or Windows-1252.", file=file)
    return str(best)
