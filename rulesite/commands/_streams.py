"""Output in any encoding, such as the cp1252 that Windows gives a redirected command."""

import codecs
import io
import sys

#: Our own signs, and the typography of rulebooks.
_PLAIN = str.maketrans(
    {
        **dict.fromkeys("‘’‚′ʼ", "'"),
        **dict.fromkeys("“”„″«»", '"'),
        **dict.fromkeys("‐‑‒–−", "-"),
        **dict.fromkeys("•●▪◦‣·", "*"),
        **dict.fromkeys("\N{NO-BREAK SPACE}\N{THIN SPACE}\N{NARROW NO-BREAK SPACE}", " "),
        "\N{LEFT-TO-RIGHT MARK}": "",
        "→": "->",
        "←": "<-",
        "≤": "<=",
        "≥": ">=",
        "×": "x",
        "—": "--",
        "…": "...",
        "°": " degrees",
        "©": "(c)",
        "®": "(R)",
        "™": "(TM)",
        "\N{REPLACEMENT CHARACTER}": "?",
    }
)
_SPELLED = "rulesite.spelled"
_REALLY_ASCII = "rulesite_ascii"


def spell_for_any_encoding() -> None:
    """What a stream cannot hold is spelled or escaped, so no two names come to look alike."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Click takes a stream named ASCII for a mistake, and would write UTF-8 to it.
            is_ascii = codecs.lookup(stream.encoding).name == "ascii"
            stream.reconfigure(encoding=_REALLY_ASCII if is_ascii else None, errors=_SPELLED)


def _spelled(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(_PLAIN)
    return text.encode("ascii", "backslashreplace").decode(), error.end


def _codec(name: str) -> codecs.CodecInfo | None:
    if name != _REALLY_ASCII:
        return None
    real = codecs.lookup("ascii")
    return codecs.CodecInfo(
        real.encode,
        real.decode,
        incrementalencoder=real.incrementalencoder,
        incrementaldecoder=real.incrementaldecoder,
        name=name,
    )


codecs.register_error(_SPELLED, _spelled)
codecs.register(_codec)
