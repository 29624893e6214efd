"""Word's automatic numbering, which a file holds only as instructions (ECMA-376, 17.9).

python-docx does not work the numbers out, and they are the rules' ids.
"""

import re
from collections.abc import Iterable
from functools import cache

from docx.oxml.ns import qn
from lxml.etree import _Element as Element

from rules_text.errors import InputError
from rules_text.readers.flow import list_number
from rules_text.readers.numerals import Numerals

_NUMERALS = {
    "decimal": Numerals.DIGITS,
    "decimalZero": Numerals.DIGITS,
    "lowerLetter": Numerals.LETTERS,
    "upperLetter": Numerals.CAPITALS,
    "lowerRoman": Numerals.ROMAN,
    "upperRoman": Numerals.ROMAN_CAPITALS,
}
_LONGEST_FORM = 60  # characters


@cache
def _path(path: str) -> str:
    return "/".join(qn(f"w:{name}") for name in path.split("/"))


def setting(element: Element, path: str) -> str | None:
    found = element.find(_path(path))
    return None if found is None else found.get(qn("w:val"), "")


def _inherited(formats: Iterable[Element], path: str) -> str | None:
    return next((own for each in formats if (own := setting(each, path)) is not None), None)


def is_on(formats: Iterable[Element], path: str) -> bool:
    return _inherited(formats, path) not in (None, "0", "false", "off")


def _by(attribute: str, elements: Iterable[Element]) -> dict[str, Element]:
    return {element.get(qn(f"w:{attribute}"), ""): element for element in elements}


class Lists:
    """Counts paragraphs as Word does: lists that share a definition share their counts."""

    def __init__(self, numbering: Element | None) -> None:
        parts = [] if numbering is None else [*numbering]
        self._lists = _by("numId", (part for part in parts if part.tag == qn("w:num")))
        self._definitions = _by("abstractNumId", (p for p in parts if p.tag == qn("w:abstractNum")))
        self._by_style = {setting(each, "styleLink"): each for each in self._definitions.values()}
        self._counts: dict[Element, dict[int, int]] = {}
        self._begun: set[tuple[Element, int]] = set()
        self._levels = cache(self._levels_of)

    def next(self, formats: list[Element], style: str | None) -> tuple[str, int]:
        """The number and depth of the next paragraph. `formats` are it and its styles."""
        own = self._lists.get(_inherited(formats, "pPr/numPr/numId") or "0")
        if own is None:
            return "", 0
        definition, levels, restarts = self._levels(own)
        styled = (at for at, level in levels.items() if style and setting(level, "pStyle") == style)
        depth = int(_inherited(formats, "pPr/numPr/ilvl") or next(styled, 0))
        if depth not in levels:
            return "", 0
        counts = self._counts.setdefault(definition, {})
        if depth in restarts and (own, depth) not in self._begun:
            counts.pop(depth, None)
        self._begun.add((own, depth))
        for at, level in levels.items():
            if at <= depth:
                start = restarts.get(at, int(setting(level, "start") or 0))
                counts[at] = counts[at] + (at == depth) if at in counts else start
            elif depth < int(setting(level, "lvlRestart") or at):
                counts.pop(at, None)
        return _written(levels, counts, depth), depth

    def _levels_of(self, own: Element) -> tuple[Element, dict[int, Element], dict[int, int]]:
        """A list's definition, its levels, and the numbers at which it starts some afresh."""
        definition = self._definitions[setting(own, "abstractNumId") or ""]
        if linked := setting(definition, "numStyleLink"):
            definition = self._by_style[linked]
        levels = _by("ilvl", definition.findall(_path("lvl")))
        levels |= _by("ilvl", own.findall(_path("lvlOverride/lvl")))
        overrides = _by("ilvl", own.findall(_path("lvlOverride")))
        restarts = {at: setting(override, "startOverride") for at, override in overrides.items()}
        return (
            definition,
            {at: levels[str(at)] for at in range(9) if str(at) in levels},
            {int(at): int(start) for at, start in restarts.items() if start},
        )


def _written(levels: dict[int, Element], counts: dict[int, int], depth: int) -> str:
    """A level's form, such as "%1.%2.", filled in."""
    if setting(levels[depth], "numFmt") == "bullet":
        return "•" if (setting(levels[depth], "lvlText") or "").strip() else ""

    def number(place: re.Match[str]) -> str:
        at = int(place[1]) - 1
        form = setting(levels[at], "numFmt") or "decimal" if at in counts else "none"
        if form in ("none", "bullet"):
            return ""
        if form not in _NUMERALS:
            raise InputError(
                f'This Word file has a list in the style "{form[:40]}", which Rulesite cannot '
                "write out.",
                suggestion="Save it as a PDF or as text, which hold the numbers, and import that.",
            )
        numerals = Numerals.DIGITS if is_on([levels[depth]], "isLgl") else _NUMERALS[form]
        return list_number(counts[at], numerals).zfill(2 if form == "decimalZero" else 0)

    return re.sub(r"%([1-9])", number, (setting(levels[depth], "lvlText") or "")[:_LONGEST_FORM])
