"""What phones, chats, forums and word processors put around a list's words."""

import re
import unicodedata
from collections.abc import Sequence

BULLET = re.compile(
    r"^(?:[-*+>]\s+|[•‣·→⇒]\s*|-(?=[^\W\d])|\[[ xX*]?\]\s*|:[a-z_]+:\s*|>(?=[>\w]))+"
)
_WHEN = r"[0-9][0-9/.,: -]{4,}(?:[ap]m)?[0-9/., ]*"
_SENDER = re.compile(rf"^(?:\[{_WHEN}\] |{_WHEN}- )[^:]{{1,40}}: ", re.I)
#: Each keeps its one group that matches, if any: links, wiki links, emphasis, and BBCode's tags.
_STYLE = re.compile(
    r"\[([^\[\]]+)\]\(\w+://[^()\s]*\)|\[\[([^\[\]]+)\]\]|^([*_`])(?!\3)(.+)\3$|\*\*|__"
    r"|\[/?(?:[biu]|cards?|c)\]|\[(?:deck|url|size|color)=[^\[\]]*\]|\[/\w+\]"
    r"|</?(?:[biup]|br|li) ?/?>"
)
_ORDINAL = re.compile(r"#?([0-9]+)(?:[.):]\s*| +|(?=[,;\t]))(?=.*[^\W\d])")
_BRACKETS = str.maketrans("【】〔〕", "[][]")


def removed(texts: Sequence[str]) -> list[str]:
    return _unnumbered(_uncommented([_undecorated(text) for text in texts]))


def _uncommented(texts: list[str]) -> list[str]:
    """Some programs write every card as a comment, above a code for the deck."""
    counted = [text for text in texts if re.match(r"(?:# |// ?)?[0-9]+x? ", text)]
    if not counted[9:] or any(text[0].isdigit() for text in counted):
        return texts
    return [re.sub(r"^(?:# |// ?)(?=[0-9]+x? )", "", text) for text in texts]


def _undecorated(text: str) -> str:
    """Tabs stay, since they part cells."""
    if not text.isascii():
        text = re.sub("[❌✗✘🚫]", "~~", text.translate(_BRACKETS))
        text = "".join(map(_as_text, text))
    text = BULLET.sub("", _SENDER.sub("", text.strip(" ")))
    return _STYLE.sub(lambda found: found[1] or found[2] or found[4] or "", text).strip(" ")


def _as_text(character: str) -> str:
    kind = unicodedata.category(character)
    if kind in ("Cf", "Me") or "\ufe00" <= character <= "\ufe0f":
        return ""
    if kind in ("So", "Cn", "Co") or "■" <= character <= "◿" or "🏻" <= character <= "🏿":
        return " "
    if kind == "Nd":
        return str(unicodedata.digit(character))
    return unicodedata.normalize("NFKC", character) if "！" <= character <= "～" else character


def _unnumbered(texts: Sequence[str]) -> list[str]:
    """Numbers that go up by one from line to line number the lines, and count no cards."""
    found = [(n, start) for n, text in enumerate(texts) if (start := _ORDINAL.match(text))]
    numbers = [int(start[1]) for _, start in found]
    follows = [n > 0 and number == numbers[n - 1] + 1 for n, number in enumerate(numbers)]
    # Counts of 1 and 2 also follow each other, so only the steps beyond those are evidence.
    beyond = sum(step and number > 2 for step, number in zip(follows, numbers, strict=True))
    if beyond < max(3, len(numbers) / 3):
        return list(texts)
    dotted = sum(start[0].strip()[-1] in ".)" for _, start in found) * 2 > len(found)
    result = list(texts)
    for n, (place, start) in enumerate(found):
        in_step = follows[n] or any(follows[n + 1 : n + 2])
        if start[0].strip()[-1] in ".)" if dotted else in_step:
            result[place] = texts[place][start.end() :]
    return result
