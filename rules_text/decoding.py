"""Bytes to text, for every file that users bring."""

from rules_text.errors import InputError


def decode(data: bytes, file: str | None = None) -> str:
    # Imported here because it is slow to load and text sent to the site never needs it.
    from charset_normalizer import from_bytes

    # With no sample to judge, the first encoding in which the whole file is valid wins. Given
    # one, the library goes by how it looks, and takes "ÑANDÚ ÜBER" in UTF-8 for Windows-1252.
    encodings = ["utf_8", "utf_16", "cp1252"]
    best = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=encodings, preemptive_behaviour=False
    ).best()
    # UTF-16 without its mark is valid in the other two, with a zero beside every letter.
    if best is None or "\0" in str(best)[:2]:
        raise InputError(
            "This is not text in UTF-8, UTF-16 or Windows-1252.",
            file=file,
            suggestion="UTF-16 needs its byte order mark. If this is text, save it as UTF-8.",
        )
    return str(best)
