"""Searching the log. A query has no syntax, so none is an error."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from rulesite.event.log.model import Ruling, Version

_WORD = re.compile(r"\w+(?:\.\d\w*)*")
_NAME_OR_RULE = re.compile(r"""["“][^"”\n]*["”]|\d+(?:\.\d+)+""")
_NUMBER = re.compile(r"(?:ruling|no\.?|number)?\s*#?\s*([0-9]{1,9})\.?")
_MOST_WORDS = 30


def matching(
    rulings: Iterable[Ruling], words: str = "", tag: str = "", event: str = "", judge: str = ""
) -> Iterator[Ruling]:
    """Those with all of the words, and with the tag, event and judge that are given."""
    typed = list(dict.fromkeys(_WORD.findall(re.sub(r"['’]s\b", "", _folded(words)))))
    patterns = [_pattern(word) for word in typed[:_MOST_WORDS] or _folded(words).split()[:1]]

    def fits(version: Version) -> bool:
        facets = ((tag, version.tags), (event, [version.event]), (judge, [version.judge]))
        if any(wanted and _folded(wanted) not in map(_folded, its) for wanted, its in facets):
            return False
        text = _searched_text(version) if patterns else ""
        return all(pattern.search(text) for pattern in patterns)

    return (ruling for ruling in rulings if fits(ruling.current))


def number_in(words: str) -> int | None:
    """The ruling that a query such as "12", "#12" or "ruling 12" asks for."""
    match = _NUMBER.fullmatch(_folded(words))
    return int(match[1]) if match else None


def distinct(names: Iterable[str]) -> list[str]:
    """One spelling of each, in alphabetical order."""
    spellings = {_folded(name): name for name in set(names) if name}
    return [spellings[folded] for folded in sorted(spellings)]


def _pattern(word: str) -> re.Pattern[str]:
    """The start of a word, singular or plural; but 15.1 does not find 15.10."""
    stem = word.removesuffix("s") if len(word) > 3 else word
    # The look behind comes second, since `re` scans far faster for a pattern's literal start.
    start = f"(?<![a-z0-9].{{{len(stem)}}})" if word[0].isascii() and word[0].isalnum() else ""
    return re.compile(re.escape(stem) + start + (r"(?!\d)" if word[-1].isdigit() else ""))


def _searched_text(version: Version) -> str:
    """Of the scenario, only its names and rules: its keywords are in every ruling."""
    typed = (
        version.question,
        version.answer,
        version.judge,
        version.event,
        version.note,
        version.editor,
    )
    return _folded(" ".join((*typed, *version.tags, *_NAME_OR_RULE.findall(version.scenario))))


def _folded(text: str) -> str:
    """Without case or accents."""
    if text.isascii():
        return text.lower().strip()
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold()).strip()
