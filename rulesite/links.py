"""A scenario's text as a token for a link. docs/interfaces.md gives the format.

People keep links, so a version's reader never changes: a new format takes a new version.
"""

import base64
import re
import zlib

from rules_text.errors import InputError

__all__ = ["decode", "encode"]

_VERSION = "1"
#: A link may hold as much text as the site will run.
_MAX_BYTES = 200_000
#: Three times the longest token that `encode` makes, which leaves room for any wrapping.
_MAX_CHARACTERS = 1_000_000
_TOO_LONG = f"A link holds at most {_MAX_BYTES:,} bytes of text."
_ASK_AGAIN = "Ask for the whole link again, or scan its QR code."
# What a sentence or a mail program puts round a link or into it. None of it is in a token.
_PADDING = re.compile(r"""\s|[.,;:!?)\]>*_'"’”]""")


def encode(text: str) -> str:
    """Only capitals and digits: no chat program trims them, and a QR code packs them tightly."""
    try:
        data = text.encode()
    except UnicodeEncodeError:
        raise InputError("This text has half of a character in it, so it has no link.") from None
    if len(data) > _MAX_BYTES:
        raise InputError(_TOO_LONG)
    return _VERSION + base64.b32encode(zlib.compress(data, 9)).decode().rstrip("=")


def decode(token: str) -> str:
    """The exact text that was encoded, or else an `InputError`."""
    if len(token) > _MAX_CHARACTERS:
        raise InputError(f"A link may have at most {_MAX_CHARACTERS:,} characters.")
    token = _PADDING.sub("", token)
    version, body = token[:1], token[1:]
    if version == _VERSION:
        return _version_1(body)
    if not token:
        raise _cut_short()
    if version in "23456789":
        advice = "Update Rulesite on this site, or ask for the link again."
        raise InputError("This link is from a later release, or is damaged.", suggestion=advice)
    raise _damaged()


def _version_1(body: str) -> str:
    if not re.fullmatch("[A-Za-z2-7]*", body):
        raise _damaged()
    if len(body) % 8 in (1, 3, 6):  # No whole number of bytes has such a length in base 32.
        body = body[:-1]
    stream = zlib.decompressobj()
    try:
        packed = base64.b32decode(body + "=" * (-len(body) % 8), casefold=True)
        data = stream.decompress(packed, _MAX_BYTES + 1)
        if len(data) > _MAX_BYTES:
            raise InputError(_TOO_LONG)
        if not stream.eof:
            raise _cut_short()
        return data.decode()
    except (UnicodeDecodeError, zlib.error):
        raise _damaged() from None


def _cut_short() -> InputError:
    return InputError("This link is cut short: its end is missing.", suggestion=_ASK_AGAIN)


def _damaged() -> InputError:
    return InputError("This link is damaged: part of it has changed.", suggestion=_ASK_AGAIN)
